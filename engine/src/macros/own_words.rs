//! The parts of a roll that are the player's own words, which only a regular expression may change.

use super::compiled::Compiled;
use crate::text::plain::{Offsets, PlainText};
use crate::text::{Known, Role, Scan, Scanner};

/// So many macros are followed, each at the start of the one before, to see what the first stands for.
const LONGEST_CHAIN: usize = 8;

/// Strings, labels, the names of a sheet's values, and the comment.
pub(super) struct OwnWords {
    scan: Scan,
    offsets: Offsets,
}

impl OwnWords {
    /// `macro_at` gives the macro whose name a text starts with.
    pub fn of<'m>(text: &str, scanner: &Scanner<'_>, macro_at: impl Fn(&str) -> Option<&'m Compiled>) -> Self {
        let plain = PlainText::new(text);
        let first = plain.text.len() - plain.text.trim_start().len();
        let name_at = |at: usize| {
            let rest = &plain.text[at..];
            let found = macro_at(rest);
            let length = found.map(|found| found.plain_name.len());
            let replacement = found.and_then(Compiled::plain_replacement);
            // After a word that a macro reads, or one that stands for a game, other words are arguments.
            if at == first && !scanner.vocabulary.is_notation(replacement.unwrap_or(rest)) {
                let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
                return Some(Known { length: length.unwrap_or(word), role: Role::Command });
            }
            Some(Known { length: length?, role: role(found?, scanner, &macro_at) })
        };
        let scan = scanner.scan_with(&plain.text, &name_at);
        Self { scan, offsets: plain.offsets }
    }

    /// Where the comment starts.
    pub fn comment(&self) -> Option<usize> {
        self.scan.comment.map(|comment| self.offsets.original(comment.start))
    }

    /// Whether a match here would start in them.
    pub fn cover(&self, at: usize) -> bool {
        self.scan.is_own_words(self.offsets.plain(at))
    }
}

/// A macro that goes on from a roll, as `+1d4`, `kh3` and `adv` do, is notation wherever it follows one.
fn role<'m>(first: &'m Compiled, scanner: &Scanner<'_>, macro_at: impl Fn(&str) -> Option<&'m Compiled>) -> Role {
    let is_notation = |text: &str| scanner.vocabulary.is_notation(text);
    let next = |each: &&'m Compiled| each.plain_replacement().filter(|text| !is_notation(text)).and_then(&macro_at);
    let last = std::iter::successors(Some(first), next).take(LONGEST_CHAIN).last();
    let Some(text) = last.and_then(Compiled::plain_replacement) else { return Role::Roll };
    let is_a_game = scanner.games.is_some_and(|games| games.game_at(text).is_some());
    match scanner.vocabulary.starts_operand(text) || text.starts_with('"') || is_a_game {
        true if text.bytes().all(|byte| byte.is_ascii_digit()) => Role::Number,
        true => Role::Roll,
        false => Role::Suffix,
    }
}
