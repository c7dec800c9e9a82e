//! Whether a message is anything like a roll.

use super::{Flags, Scanner, plain_text};

/// So much of a message is looked at.
const CHARACTERS: usize = 400;

/// How a message begins, for a bot that must choose between answering and keeping quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// With dice or a pick from a list: it is meant as a roll, even if it is faulty.
    Dice,
    /// With arithmetic, listed values or a quoted sentence: it is a roll if it can be read.
    Other,
    /// With nothing like a roll, as `play`, `!!`, `f` and `8ball` are.
    Prose,
}

impl Scanner<'_> {
    pub(crate) fn start(&self, text: &str) -> Start {
        let text = text.trim_start_matches(['(', '{', ' ']);
        let plain = plain_text(text.char_indices().nth(CHARACTERS).map_or(text, |(end, _)| &text[..end]));
        let (flags, text) = self.vocabulary.flags(plain.trim_start());
        let is_sentence = text.starts_with('"');
        if !(is_sentence || self.vocabulary.is_notation(text))
            || text.starts_with(['!', '=', '<', '>', ',', ';', '*', '/', '^', '%'])
        {
            return Start::Prose;
        }
        let roll = &text[..self.scan(text).end];
        let mut starts = roll.char_indices().filter(|(at, _)| !roll[..*at].ends_with(char::is_alphanumeric));
        if !is_sentence && starts.any(|(at, _)| self.vocabulary.starts_draw(&roll[at..])) {
            return Start::Dice;
        }
        let numbers = roll.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|number| !number.is_empty()).count();
        let is_other = numbers > 1 || is_sentence || self.vocabulary.starts_call(roll);
        if is_other && flags == Flags::default() { Start::Other } else { Start::Prose }
    }
}
