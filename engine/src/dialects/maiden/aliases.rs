//! Dice Maiden's short names for the rolls of games. In their patterns, `#` is a number.

use super::games;
use crate::dialects::kit::cursor::Cursor;
use crate::draw::Faces;
use crate::error::{ErrorKind, Problem, Result};
use crate::notice::Notice;
use crate::span::Span;
use crate::text::token;
use crate::tree::{Comparison, End, Expr, Logic, Report, Scope, Test};
use crate::words::{Worded, phrase};

/// The roll that an alias stands for.
pub(super) struct Alias {
    pub roll: String,
    pub span: Span,
    pub times: Option<i64>,
    /// What is said of its first dice, and the faces that those have where no notation spells them.
    pub report: Option<Report>,
    pub faces: Option<Faces>,
}

/// Makes a roll of an alias's numbers, unless they are out of its range.
type Make = fn(&[i64]) -> Option<String>;

/// Each `#` of a roll takes the next number.
const PLAIN: &[(&str, &str)] = &[
    ("+d%", "2d10 kl1 - 1 * 10 + 1d10"),
    ("-d%", "2d10 k1 - 1 * 10 + 1d10"),
    ("+d#", "2d# k1"),
    ("-d#", "2d# kl1"),
    ("dndstats", "4d6 k3"),
    ("attack", "1d20"),
    ("skill", "1d20"),
    ("save", "1d20"),
    ("dheartgm", "1d20"),
    ("age", "2d6 + 1d6"),
    ("#cod", "#d10 t8 ie10"),
    ("#cod9", "#d10 t8 ie9"),
    ("#cod8", "#d10 t8 ie8"),
    ("#codr", "#d10 t8 ie10 r7"),
    ("#wod#", "#d10 f1 t#"),
    ("#wod#c", "#d10 f1 t# c"),
    ("ex#", "#d10 t7ds10"),
    ("ex#t#", "#d10 t#ds10"),
    ("sp#", "#d10 t8 ie10"),
    ("sp#t#", "#d10 t# ie10"),
    ("sr#", "#d6 t5"),
    ("#yz", "#d6 t6"),
    ("#wh#+", "#d6 t#"),
    ("snm#", "#d6 ie6 t4"),
    ("#df", "#d3"),
    ("dh #d#", "#d# ie"),
];

const WORKED_OUT: &[(&str, Make)] = &[
    ("dd#", |numbers| {
        (11..100).contains(&numbers[0]).then(|| format!("1d{} * 10 + 1d{}", numbers[0] / 10, numbers[0] % 10))
    }),
    ("ed#", |numbers| first_edition_step(numbers[0])),
    ("ed4e#", |numbers| step(numbers[0])),
    ("ol#", |numbers| open_legend(numbers[0], "adv", 0)),
    ("ol#a#", |numbers| open_legend(numbers[0], "adv", numbers[1])),
    ("ol#d#", |numbers| open_legend(numbers[0], "dis", numbers[1])),
];

/// Level Up's d20, and what may follow it, the longest first.
const LEVEL_UP: [(&str, &str); 3] = [("a5e", "1d20"), ("+a5e", "2d20 k1"), ("-a5e", "2d20 kl1")];
const EXPERTISE: [(&str, &str); 4] = [(" + # ex#", " + #"), (" - # ex#", " - #"), (" ex#", ""), ("", "")];

/// Those that are everyday words, which with no dialect named are labels.
const WORDS: [&str; 4] = ["attack", "skill", "save", "age"];

/// The numbers of the pattern that `text` starts with, and the text after it. A space stands for any number of them.
pub(super) fn matched<'t>(pattern: &str, text: &'t str) -> Option<(Vec<i64>, &'t str)> {
    let mut numbers = Vec::new();
    let mut rest = text;
    for wanted in pattern.chars() {
        rest = match wanted {
            '#' => {
                let (after, digits) = token::digits(rest).ok()?;
                numbers.push(digits.parse().ok()?);
                after
            }
            ' ' => rest.trim_start(),
            _ => rest.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?,
        };
    }
    // A modifier may touch the sides of `+d20`.
    (matches!(pattern, "+d#" | "-d#") || !rest.starts_with(char::is_alphanumeric)).then_some((numbers, rest))
}

/// A text with a number in place of each `#`.
pub(super) fn filled(text: &str, numbers: &[i64]) -> String {
    numbers.iter().fold(text.to_owned(), |text, number| text.replacen('#', &number.to_string(), 1))
}

/// Whether a text starts with an alias of any kind.
pub(super) fn starts(text: &str) -> bool {
    // Most rolls start with dice, and need not be held against a hundred patterns. Only `3d6l` and `d6s4` look like those.
    let is_dice = token::dice(text).is_ok_and(|(rest, dice)| {
        dice.ends_with(|c: char| c.is_ascii_digit()) && !rest.starts_with(['l', 'L', 's', 'S'])
    });
    !is_dice && (find(text).is_some() || games::starts(text))
}

/// The advantage that nobody types for another reason.
pub(super) fn starts_common_advantage(text: &str) -> bool {
    text.starts_with(['+', '-'])
        && find(text).is_some_and(|found| found.pattern.ends_with('%') || found.numbers == [20])
}

struct Found<'t> {
    pattern: &'static str,
    numbers: Vec<i64>,
    roll: Option<String>,
    rest: &'t str,
}

fn find(text: &str) -> Option<Found<'_>> {
    let found = |pattern, make: &dyn Fn(&[i64]) -> Option<String>| {
        matched(pattern, text).map(|(numbers, rest)| Found { pattern, roll: make(&numbers), numbers, rest })
    };
    let level_up = |&(pattern, d20): &(&'static str, &str)| {
        let (_, after) = matched(pattern, text)?;
        let ((numbers, rest), bonus) = EXPERTISE.iter().find_map(|(end, bonus)| Some((matched(end, after)?, bonus)))?;
        let die = match numbers.last() {
            None => Some(String::new()),
            Some(level @ 1..=3) => Some(format!(" + 1d{}", 2 + 2 * level)),
            Some(sides @ (4 | 6 | 8 | 10 | 12 | 20 | 100)) => Some(format!(" + 1d{sides}")),
            Some(_) => None,
        };
        Some(Found {
            pattern,
            roll: die.map(|die| [d20, &filled(bonus, &numbers), &die].concat()),
            numbers: Vec::new(),
            rest,
        })
    };
    (PLAIN.iter().find_map(|(pattern, roll)| found(pattern, &|numbers| Some(filled(roll, numbers)))))
        .or_else(|| WORKED_OUT.iter().find_map(|(pattern, make)| found(pattern, make)))
        .or_else(|| LEVEL_UP.iter().find_map(level_up))
}

/// Takes the alias that comes next, if it is a plain roll. Any other is refused, since a plan rolls those of games.
pub(super) fn take(c: &mut Cursor<'_>) -> Result<Option<Alias>> {
    let start = c.at();
    let Some(Found { pattern, numbers, roll, rest }) = find(c.rest()) else {
        return games::refuse(c).map(|()| None);
    };
    let is_advantage = pattern.starts_with(['+', '-']) && pattern.contains('d');
    let is_a_modifier = c.text()[..start].trim_start().starts_with(char::is_alphabetic);
    if c.guessing && (WORDS.contains(&pattern) || is_advantage && (is_a_modifier || !starts_common_advantage(c.rest())))
    {
        return Ok(None);
    }
    c.move_to(c.text().len() - rest.len());
    let span = c.since(start);
    let out_of_range =
        || Problem::Other(ErrorKind::Invalid, phrase!("reading-alias-out-of-range", alias = c.quote(span)));
    let roll = roll.ok_or_else(|| out_of_range().at(span))?;
    if is_advantage && (c.guessing || pattern.ends_with('%')) {
        let done = if pattern.starts_with('+') { Notice::Advantage } else { Notice::Disadvantage }.phrase();
        let words = if c.guessing { phrase!("reading-as-in", done, dialect = super::DIALECT.title) } else { done };
        c.notices.push(Notice::Other(words));
    }
    let report = match (pattern, &numbers[..]) {
        ("sr#", [dice]) => Some(critical_glitch(*dice, span)),
        ("dh #d#", _) => Some(Report { test: Test::Face(End::Highest), least: 1, message: "tally-righteous-fury" }),
        _ => None,
    };
    let times = (pattern == "dndstats").then_some(6);
    Ok(Some(Alias { roll, span, times, report, faces: (pattern == "#df").then_some(Faces::FUDGE) }))
}

/// More than half of the dice show 1, and none is a hit.
fn critical_glitch(dice: i64, span: Span) -> Report {
    let no_hit = Test::Compare(Comparison::Less, Expr::number(5, span)).over(Scope::All);
    let least = usize::try_from(dice / 2 + 1).unwrap_or(usize::MAX);
    Report { test: Test::Face(End::Lowest).joined(vec![(Logic::And, no_hit)]), least, message: "tally-critical-glitch" }
}

fn exploding(sets: &str) -> String {
    sets.split(' ').map(|set| format!("{set} ie")).collect::<Vec<_>>().join(" + ")
}

/// Earthdawn's dice. From step 19 on, a d20 stands for 11 steps.
fn step(step: i64) -> Option<String> {
    const FROM_3: [&str; 16] = [
        "1d4",
        "1d6",
        "1d8",
        "1d10",
        "1d12",
        "2d6",
        "1d8 1d6",
        "2d8",
        "1d10 1d8",
        "2d10",
        "1d12 1d10",
        "2d12",
        "1d12 2d6",
        "1d12 1d8 1d6",
        "1d12 2d8",
        "1d12 1d10 1d8",
    ];
    if matches!(step, 1 | 2) {
        return Some(format!("1d4 ie - {}", 3 - step));
    }
    let d20s = (step - 8).max(0) / 11;
    let others = FROM_3.get(usize::try_from(step - 11 * d20s - 3).ok()?)?;
    Some(exploding(&if d20s > 0 { format!("{d20s}d20 {others}") } else { (*others).to_owned() }))
}

/// The first edition goes its own way from step 21 on, and ends at 50.
fn first_edition_step(number: i64) -> Option<String> {
    const FROM_21: &str = "1d20 1d10 1d6, 1d20 1d10 1d8, 1d20 2d10, 1d20 1d12 1d10, 1d20 1d12 1d8 1d4, 1d20 1d12 1d8 1d6, \
        1d20 1d12 2d8, 1d20 2d10 1d8, 1d20 1d12 1d10 1d8, 1d20 1d12 1d10 1d8, 1d20 1d10 2d8 1d6, 1d20 2d10 1d8 1d6, \
        1d20 2d10 2d8, 1d20 3d10 1d8, 1d20 1d12 2d10 1d8, 2d20 1d10 1d8 1d4, 2d20 1d10 1d8 1d6, 2d20 1d10 2d8, \
        2d20 2d10 1d8, 2d20 1d12 1d10 1d8, 2d20 1d10 1d8 2d6, 2d20 1d10 2d8 1d6, 2d20 2d10 1d8 1d6, 2d20 3d10 1d8, \
        2d20 3d10 1d8, 2d20 1d12 2d10 1d8, 2d20 2d10 2d8 1d4, 2d20 2d10 2d8 1d6, 2d20 2d10 3d8, 2d20 3d10 2d8";
    match usize::try_from(number - 21) {
        Ok(index) => FROM_21.split(", ").nth(index).map(exploding),
        Err(_) => step(number),
    }
}

/// With no attribute dice, the d20 itself has the advantage, of one die at most.
fn open_legend(score: i64, modifier: &str, level: i64) -> Option<String> {
    const DICE: [&str; 11] = ["", "1d4", "1d6", "1d8", "1d10", "2d6", "2d8", "2d10", "3d8", "3d10", "4d8"];
    let dice = exploding(format!("1d20 {}", DICE.get(usize::try_from(score).ok()?)?).trim_end());
    let level = if score == 0 { level.min(1) } else { level };
    Some(if level == 0 { dice } else { format!("{dice} {modifier}{level}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_alias_passes_for_plain_dice() {
        let own = PLAIN.iter().map(|(pattern, _)| *pattern).chain(WORKED_OUT.iter().map(|(pattern, _)| *pattern));
        let of_games = games::GAMES.iter().map(|(pattern, ..)| *pattern);
        let unsupported = games::UNSUPPORTED.iter().flat_map(|(_, patterns)| patterns.iter().copied());
        for alias in own.chain(of_games).chain(unsupported).map(|pattern| pattern.replace('#', "4")) {
            assert!(starts(&alias) && starts(&alias.to_uppercase()), "{alias}");
        }
    }
}
