//! The pieces of a game's roll.
//!
//! ```text
//! roll  := WORD main* option* [comment]
//! MOD   := notation that comes to one whole number
//! SUM   := [sign] number [label] (sign number [label])*
//! FACES := number ("," number)*
//! ```

use nom::bytes::complete::take_while1;

use super::parameters::Parameters;
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::vocabulary;
use crate::error::{At, Error, ErrorKind, Problem, Result, Wanted};
use crate::limits::Limits;
use crate::number::Rounding;
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Scan, brackets, token};
use crate::words::Phrase;

/// The largest number that a player may type, and the furthest that a MOD may reach.
pub(super) const LARGEST: i64 = i64::MAX / 4;
const LONGEST_QUOTE: usize = 24;
const SIGNS: [char; 4] = ['+', '-', '*', '/'];

pub(super) struct Arguments<'a> {
    cursor: Cursor<'a>,
    /// The comment has no mark, so a word before it may be its first.
    pub has_bare_comment: bool,
}

impl<'a> Arguments<'a> {
    /// What follows the game's word, up to the comment that `scan` found or else to the end.
    pub fn new(plain: &'a PlainText<'a>, scan: Option<&Scan>, limits: &'a Limits) -> Self {
        let comment = scan.and_then(|scan| scan.comment);
        let text = &plain.text[..scan.map_or(plain.text.len(), |scan| scan.end)];
        // People write `dnd +5, sneaking`.
        let text = text.strip_suffix([',', ':']).filter(|_| comment.is_some()).unwrap_or(text);
        let cursor = Cursor::new(text, plain, limits, Rounding::default());
        let mut arguments = Self { cursor, has_bare_comment: comment.is_some_and(|comment| !comment.is_marked) };
        arguments.run(char::is_alphanumeric);
        arguments
    }

    /// The game's word and all of these.
    pub fn heading(&self) -> Span {
        let text = self.cursor.text();
        Span::new(text.len() - text.trim_start().len(), text.len())
    }

    /// Takes a MOD, if there is one. It ends at an option, or at a space that no sign bridges.
    pub fn modifier(&mut self, needs_sign: bool, parameters: &Parameters) -> Option<Span> {
        let start = self.next();
        let text = self.ahead();
        let is_operand = || vocabulary().starts_operand(text) || text.starts_with(['{', '[']);
        if !(text.starts_with(['+', '-']) || (!needs_sign && is_operand() && parameters.word_at(text).is_none())) {
            return None;
        }
        let ends = |(at, character, depth): &(usize, char, usize)| {
            let (before, after) = text.split_at(*at);
            let is_bridged = || {
                before.trim_end().ends_with(SIGNS)
                    || after.trim_start().starts_with(SIGNS)
                    || after.trim_start().starts_with('[')
            };
            let is_option = || !before.ends_with(char::is_alphabetic) && parameters.word_at(after).is_some();
            *depth == 0 && if character.is_whitespace() { !is_bridged() } else { is_option() }
        };
        let length = brackets::outside(text).find(ends).map_or(text.len(), |(at, ..)| at);
        self.cursor.move_to(start + text[..length].trim_end().len());
        Some(self.since(start))
    }

    /// Where the next piece starts, after any spaces.
    pub fn next(&self) -> usize {
        self.cursor.next()
    }

    pub fn ahead(&self) -> &'a str {
        self.cursor.ahead()
    }

    /// The text that touches what has been read.
    pub fn rest(&self) -> &'a str {
        self.cursor.rest()
    }

    pub fn is_at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start.min(self.cursor.at()), self.cursor.at())
    }

    /// Takes letters, of which there may be none, and gives them in lower case.
    pub fn word(&mut self) -> String {
        self.run(char::is_alphabetic).to_lowercase()
    }

    /// Takes a whole word, if it is `wanted`.
    pub fn take_word(&mut self, wanted: impl Fn(&str) -> bool) -> bool {
        let start = self.cursor.at();
        let is_wanted = wanted(&self.word());
        if !is_wanted {
            self.cursor.move_to(start);
        }
        is_wanted
    }

    /// Takes ASCII text, in any letter case.
    pub fn take(&mut self, wanted: &str) -> bool {
        self.cursor.eat_spaced(wanted)
    }

    /// The same, with no space before it.
    pub fn take_touching(&mut self, wanted: &str) -> bool {
        self.cursor.eat(wanted)
    }

    pub fn number(&mut self) -> Result<Option<i64>> {
        let start = self.next();
        match self.run(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            digits => bounded(digits.parse().ok()).map(Some).at(self.since(start)),
        }
    }

    /// Takes a number, perhaps with a sign.
    pub fn signed_number(&mut self) -> Result<Option<i64>> {
        let sign = self.sign().unwrap_or(1);
        let number = self.number()?;
        self.cursor.take_spaced(token::bracketed);
        Ok(number.map(|number| sign * number))
    }

    /// Takes a SUM. A sign that follows a space goes on with it if `spaced` says so of the text from that sign on.
    pub fn sum(&mut self, spaced: impl Fn(&str) -> bool) -> Result<Option<i64>> {
        let start = self.next();
        let Some(mut sum) = self.signed_number()? else { return Ok(None) };
        while self.ahead().starts_with(['+', '-']) && (self.rest() == self.ahead() || spaced(self.ahead())) {
            let term = self.signed_number()?.ok_or_else(|| self.missing(Wanted::Number))?;
            sum = bounded(Some(sum + term)).at(self.since(start))?;
        }
        Ok(Some(sum))
    }

    /// The text from the sides on, if a die comes next. A `+` may join it to a die before it.
    pub fn sides_ahead(&self) -> Option<&'a str> {
        let die = self.ahead().strip_prefix('+').map_or(self.ahead(), str::trim_start);
        die.strip_prefix(['d', 'D']).filter(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Takes a die, and gives its sides.
    pub fn sides(&mut self) -> Result<Option<i64>> {
        let Some(sides) = self.sides_ahead() else { return Ok(None) };
        self.cursor.move_to(self.cursor.text().len() - sides.len());
        let sides = self.number();
        self.cursor.take_spaced(token::bracketed);
        sides
    }

    /// Takes FACES, of which there may be none.
    pub fn faces(&mut self) -> Result<Vec<i64>> {
        let mut faces = Vec::from_iter(self.number()?);
        while !faces.is_empty() && self.take(",") {
            faces.push(self.number()?.ok_or_else(|| self.missing(Wanted::Number))?);
        }
        Ok(faces)
    }

    /// The error for what has been read since `start`.
    pub fn fault(&self, start: usize, phrase: Phrase) -> Error {
        invalid(phrase).at(self.since(start))
    }

    pub fn missing(&self, wanted: Wanted) -> Error {
        Problem::Expected(wanted).at(self.since(self.cursor.at()))
    }

    /// The error for the text from `start` to the next space, which it quotes.
    pub fn unreadable(&self, start: usize, problem: impl Fn(String) -> Problem) -> Error {
        let word = self.cursor.text().get(start..).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
        problem(quote(word)).at(Span::new(start, start + word.len()))
    }

    /// Takes a sign, as 1 or -1. A negative value of a sheet brings a second one: `+-1`.
    fn sign(&mut self) -> Option<i64> {
        let (_, sign) = [("+", 1), ("-", -1)].into_iter().find(|(sign, _)| self.take(sign))?;
        Some(if self.take("-") { -sign } else { sign })
    }

    /// Takes the characters of one kind that come next.
    fn run(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.cursor.take_spaced(take_while1(belongs)).unwrap_or_default()
    }
}

/// The start of a word, short enough for a message.
pub(super) fn quote(word: &str) -> String {
    word.char_indices().nth(LONGEST_QUOTE).map_or_else(|| word.to_owned(), |(end, _)| format!("{}…", &word[..end]))
}

pub(super) fn invalid(phrase: Phrase) -> Problem {
    Problem::Other(ErrorKind::Invalid, phrase)
}

/// Refuses a number that overflowed, or that is beyond [`LARGEST`].
pub(super) fn bounded(number: Option<i64>) -> std::result::Result<i64, Problem> {
    number.filter(|number| (-LARGEST..=LARGEST).contains(number)).ok_or(Problem::TooLarge)
}
