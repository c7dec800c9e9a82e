//! The parts of a roll that are the player's own words or a game's, which macros leave alone.

use std::ops::Range;

use super::calls::{Calls, word_start};
use super::compiled::Compiled;
use crate::text::plain::{Offsets, PlainText};
use crate::text::{Known, Role, Scan, Scanner, token};

/// So many macros are followed, each at the start of the one before, to see what the first stands for.
const LONGEST_CHAIN: usize = 8;

/// The macro whose name a text starts with.
pub(super) type MacroAt<'a, 'm> = &'a dyn Fn(&str) -> Option<&'m Compiled>;

/// Strings, labels, the names of a sheet's values, comments, and games with their options.
pub(super) struct OwnWords {
    scan: Scan,
    offsets: Offsets,
}

impl OwnWords {
    /// In what macros have `made`, a name that follows a game's bonus is a word of the comment.
    pub fn of<'m>(
        text: &str,
        scanner: &Scanner<'_>,
        calls: &Calls<'m>,
        macro_at: MacroAt<'_, 'm>,
        is_made: bool,
    ) -> Self {
        let plain = PlainText::new(text);
        let first = plain.text.len() - plain.text.trim_start().len();
        let name_at = |at: usize| {
            let rest = &plain.text[at..];
            let call = calls.at(plain.offsets.original(at));
            let length = call.map(|call| plain.offsets.plain(call.range.end) - at);
            let meant = call.map(|call| meant_by(call.called, scanner, macro_at));
            // After a word that a macro reads, or one that stands for a game, other words are arguments.
            let is_notation = |text| scanner.vocabulary.is_notation(text);
            if at == first && !meant.unwrap_or(Some(rest)).is_some_and(is_notation) {
                let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
                let is_a_game = call.is_none() && scanner.games.is_some_and(|games| games.game_at(rest).is_some());
                return (!is_a_game).then_some(Known { length: length.unwrap_or(word), role: Role::Command });
            }
            let role = role(meant?, scanner);
            let follows_a_number =
                plain.text[..at].strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_numeric));
            (!(is_made && matches!(role, Role::Roll | Role::Dice) && follows_a_number))
                .then_some(Known { length: length?, role })
        };
        let scan = scanner.scan_with(&plain.text, &name_at);
        Self { scan, offsets: plain.offsets }
    }

    /// Where the last comment starts, and whether it has a mark.
    pub fn comment(&self) -> Option<(usize, bool)> {
        self.scan.comment.map(|comment| (self.offsets.original(comment.start), comment.is_marked))
    }

    /// Whether a match here would start in the player's words.
    pub fn cover(&self, at: usize) -> bool {
        self.scan.is_own_words(self.offsets.plain(at))
    }

    /// Whether a match would change a game's word, one of its options, or its dice. One that takes the game's whole
    /// word takes its place.
    pub fn are_a_games(&self, text: &str, found: &Range<usize>, scanner: &Scanner<'_>) -> bool {
        let start = self.offsets.plain(found.start);
        let Some(game) = self.scan.games.iter().find(|game| game.range().contains(&start)) else { return false };
        let touches_start = text[..found.start].ends_with(char::is_alphanumeric);
        let touches_end = text[found.end..].starts_with(char::is_alphanumeric);
        if start == game.start {
            return touches_end;
        }
        let (before, word) = text.split_at(word_start(text, found.start));
        let is_an_argument = before.ends_with(char::is_whitespace)
            && (word.starts_with(char::is_numeric) || scanner.vocabulary.starts_draw(word) || touches_start);
        is_an_argument || self.scan.game_words.iter().any(|word| word.range().contains(&start))
    }
}

/// The notation that a macro starts with, through any others. One with arguments gives none.
pub(super) fn meant_by<'m>(first: &'m Compiled, scanner: &Scanner<'_>, macro_at: MacroAt<'_, 'm>) -> Option<&'m str> {
    let is_notation = |text: &&str| scanner.vocabulary.is_notation(text);
    let next = |each: &&'m Compiled| each.plain_replacement().filter(|text| !is_notation(text)).and_then(macro_at);
    std::iter::successors(Some(first), next).take(LONGEST_CHAIN).last()?.plain_replacement()
}

/// A macro that goes on from a roll, as `+1d4`, `kh3` and `adv` do, is notation wherever it follows one.
fn role(meant: Option<&str>, scanner: &Scanner<'_>) -> Role {
    let Some(text) = meant else { return Role::Roll };
    let is_a_game = scanner.games.is_some_and(|games| games.game_at(text).is_some());
    let has_dialect = text.split_once(' ').is_some_and(|(word, _)| super::Reading::named(word).is_some());
    match scanner.vocabulary.starts_operand(text) || text.starts_with(['"', '{']) || is_a_game || has_dialect {
        true if text.bytes().all(|byte| byte.is_ascii_digit()) => Role::Number,
        true if has_count_and_sides(text) => Role::Dice,
        true => Role::Roll,
        false => Role::Suffix,
    }
}

fn has_count_and_sides(text: &str) -> bool {
    text.starts_with(char::is_numeric) && token::dice(text).is_ok_and(|(_, dice)| dice.ends_with(char::is_numeric))
}
