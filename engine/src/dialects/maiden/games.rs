//! The aliases that are more than a plain roll: those of the built-in games, and those of games that there are not.

use super::aliases::{filled, matched};
use super::heading;
use crate::dialects::GameCall;
use crate::dialects::kit::cursor::Cursor;
use crate::error::{ErrorKind, Problem, Result};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::words::phrase;

/// A game's arguments, of an alias's numbers. A bonus may stand at a `…`.
type Arguments = fn(&[i64]) -> String;

/// An alias, its game and that game's arguments.
pub(super) const GAMES: &[(&str, &str, Arguments)] = &[
    ("sw#", "swade", |numbers| filled("d#…", numbers)),
    ("vtm#h#", "vtm", |numbers| filled("# hunger #", numbers)),
    ("fitd#", "blades", |numbers| filled("#", numbers)),
    ("alien#", "yze", |numbers| filled("#", numbers)),
    ("alien#s#", "yze", |numbers| filled("# stress #", numbers)),
    ("alien#s#p", "yze", |numbers| format!("{} stress {}", numbers[0], numbers[1].saturating_add(1))),
    ("cpr", "cpr", |_| "…".to_owned()),
    ("dheart", "daggerheart", |_| "…".to_owned()),
    ("wit", "witcher", |_| "…".to_owned()),
    ("wfrp#", "wfrp", |numbers| filled("#", numbers)),
    ("wng w# dn# #d6", "wng", |numbers| format!("{} wrath {} dn {}", numbers[2], numbers[0], numbers[1])),
    ("wng w# #d6", "wng", |numbers| format!("{} wrath {}", numbers[1], numbers[0])),
    ("wng dn# #d6", "wng", |numbers| format!("{} dn {}", numbers[1], numbers[0])),
    ("wng #d6", "wng", |numbers| filled("#", numbers)),
    ("ms#", "mothership", |numbers| filled("#", numbers)),
    ("+ms#", "mothership", |numbers| filled("# adv", numbers)),
    ("-ms#", "mothership", |numbers| filled("# dis", numbers)),
    ("ms", "mothership", |_| "50".to_owned()),
    ("+ms", "mothership", |_| "50 adv".to_owned()),
    ("-ms", "mothership", |_| "50 dis".to_owned()),
    ("cs #", "cypher", |numbers| filled("#", numbers)),
    ("mnm", "mnm", |_| "… vs 10".to_owned()),
    ("d6s#", "opend6", |numbers| format!("{}d…", numbers[0].saturating_add(1))),
    ("ww#", "wildsea", |numbers| filled("#", numbers)),
    ("ww#c#", "wildsea", |numbers| filled("# cut #", numbers)),
];

/// The comments that make another roll of `wng`.
const OTHER_ROLLS: [&str; 3] = ["soak", "exempt", "dmg"];

pub(super) const UNSUPPORTED: &[(&str, &[&str])] = &[
    ("Cyberpunk RED", &["cpd#"]),
    ("Marvel Multiverse", &["mm"]),
    ("Hero System", &["#hsn", "#hsk", "#hsk#", "#hsh", "#.5hsn", "#.5hsk", "hsn", "hsk", "hsh"]),
    ("Godbound", &["gb", "gbs"]),
    ("Conan", &["conan", "conan#", "conan#cd#", "cd", "cd#"]),
    ("D6 Legends", &["#d6l"]),
    ("Silhouette", &["sil", "sil#"]),
    ("Brave New World", &["bnw#"]),
    ("Lasers & Feelings", &["#lf#", "#lf#l", "#lf#f"]),
    ("Essence20", &["ess#d#", "ess#d#s", "essd#", "essd#s", "+ess#d#", "+ess#d#s", "-ess#d#", "-ess#d#s"]),
    ("The Darkest House", &["tdh", "tdh#", "tdh#b", "tdh#n", "tdh#c", "tdh#bc", "tdh#nc"]),
    ("Cosmere", &["#dp"]),
];

fn game_at(text: &str) -> Option<&str> {
    GAMES.iter().find_map(|(pattern, ..)| Some(matched(pattern, text)?.1))
}

fn unsupported_at(text: &str) -> Option<(&'static str, &str)> {
    UNSUPPORTED
        .iter()
        .find_map(|(game, patterns)| Some((*game, patterns.iter().find_map(|each| matched(each, text))?.1)))
}

pub(super) fn starts(text: &str) -> bool {
    game_at(text).is_some() || unsupported_at(text).is_some()
}

/// Refuses such an alias, if one comes next. With no dialect named, one that has no digit is just a word.
pub(super) fn refuse(c: &Cursor<'_>) -> Result<()> {
    let (game, rest) = match (game_at(c.rest()), unsupported_at(c.rest())) {
        (Some(rest), _) => (None, rest),
        (None, Some((game, rest))) => (Some(game), rest),
        (None, None) => return Ok(()),
    };
    let span = Span::new(c.at(), c.text().len() - rest.len());
    let alias = c.quote(span);
    if c.guessing && !alias.contains(|c: char| c.is_ascii_digit()) {
        return Ok(());
    }
    let words = match game {
        Some(game) => phrase!("reading-alias-unsupported", alias, game),
        None => phrase!("reading-alias-alone", alias),
    };
    Err(Problem::Other(ErrorKind::Unsupported, words).at(span))
}

/// The game's roll that a text stands for. A sum may follow an alias whose game takes one, and that game's options may.
pub(super) fn call(text: &str) -> Option<GameCall> {
    let plain = PlainText::new(text);
    let heading = heading(&plain.text);
    let (pattern, game, make, (numbers, rest)) =
        GAMES.iter().find_map(|(pattern, game, make)| Some((pattern, *game, make, matched(pattern, heading.roll)?)))?;
    let (rest, words) = rest.split_at(rest.find(['!', '#']).unwrap_or(rest.len()));
    let comment = plain.as_typed(Span::new(plain.text.len() - words.len().saturating_sub(1), plain.text.len())).trim();
    let (bonus, options) = rest.split_at(
        rest.match_indices(' ').map(|(at, _)| at).find(|at| starts_option(&rest[*at..])).unwrap_or(rest.len()),
    );
    let arguments = make(&numbers);
    let fits = bonus.trim().is_empty() || arguments.contains('…') && !bonus.contains(['*', '/']);
    // With its own options after it, the game's own word means what it does everywhere.
    let is_own_word = *pattern == game && !options.is_empty();
    if !fits || is_own_word || game == "wng" && OTHER_ROLLS.iter().any(|word| comment.eq_ignore_ascii_case(word)) {
        return None;
    }
    let mut arguments = arguments.replace('…', &bonus.replace(' ', "")) + options;
    if !comment.is_empty() {
        arguments.extend([" # ", comment]);
    }
    let times = heading.times.map_or(1, |times| times.parse().unwrap_or(u64::MAX));
    Some(GameCall { times, label: heading.label.map(|label| label.trim().to_owned()), game, arguments })
}

fn starts_option(text: &str) -> bool {
    let word = text.trim_start();
    word.starts_with(char::is_alphabetic) && crate::text::token::dice(word).is_err()
}
