//! The arguments of a game's roll.
//!
//! ```text
//! roll  := WORD [main] option* [comment]
//! MOD   := notation that comes to one whole number
//! POOL  := ["-"] number (("+"|"-") number)*
//! FACES := number ("," number)*
//! ```

use nom::bytes::complete::take_while1;

use super::options::{Offer, RerollFaces, option_at};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::vocabulary;
use crate::error::{At, Error, ErrorKind, Problem, Result, Wanted};
use crate::limits::Limits;
use crate::number::Rounding;
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Scan, brackets, token};
use crate::words::{Phrase, phrase};

/// The largest number, and the furthest that a MOD may reach. A few of them add up without
/// overflow, so the rules need not check their sums.
pub(super) const LARGEST: i64 = i64::MAX / 4;
pub(super) const LARGEST_POOL: i64 = 100;
const LONGEST_QUOTE: usize = 24;
const SIGNS: [char; 4] = ['+', '-', '*', '/'];

pub(super) struct Arguments<'a> {
    cursor: Cursor<'a>,
    pub offers: &'static [Offer],
    /// The comment has no mark, so a word before it may be its first.
    pub has_bare_comment: bool,
    pub modifier: Option<Span>,
    pub reroll: Option<RerollFaces>,
}

impl<'a> Arguments<'a> {
    /// What follows the game's word, up to the comment.
    pub fn new(plain: &'a PlainText<'a>, scan: &Scan, offers: &'static [Offer], limits: &'a Limits) -> Self {
        let text = &plain.text[..scan.end];
        // People write `dnd +5, sneaking`.
        let text = text.strip_suffix([',', ':']).filter(|_| scan.comment.is_some()).unwrap_or(text);
        let cursor = Cursor::new(text, plain, limits, Rounding::default());
        let has_bare_comment = scan.comment.is_some_and(|comment| !comment.is_marked);
        let mut arguments = Self { cursor, offers, has_bare_comment, modifier: None, reroll: None };
        arguments.run(char::is_alphanumeric);
        arguments
    }

    /// The game's word and all of these.
    pub fn heading(&self) -> Span {
        let text = self.cursor.text();
        Span::new(text.len() - text.trim_start().len(), text.len())
    }

    /// Takes a MOD, and tells whether there was one.
    pub fn read_modifier(&mut self) -> bool {
        let ahead = self.ahead();
        let is_operand = vocabulary().starts_operand(ahead) || ahead.starts_with(['{', '[']);
        (is_operand && self.take_modifier()) || self.read_signed_modifier()
    }

    /// Takes a MOD that starts with its sign, and tells whether there was one.
    pub fn read_signed_modifier(&mut self) -> bool {
        self.ahead().starts_with(['+', '-']) && self.take_modifier()
    }

    /// It ends at an option, or at a space that no sign bridges.
    fn take_modifier(&mut self) -> bool {
        let start = self.next();
        let text = self.ahead();
        let ends = |(at, character, depth): &(usize, char, usize)| {
            let (before, after) = text.split_at(*at);
            let is_bridged = || {
                before.trim_end().ends_with(SIGNS)
                    || after.trim_start().starts_with(SIGNS)
                    || after.trim_start().starts_with('[')
            };
            let is_option = || !before.ends_with(char::is_alphabetic) && option_at(self.offers, after).is_some();
            *depth == 0 && if character.is_whitespace() { !is_bridged() } else { is_option() }
        };
        let length = brackets::outside(text).find(ends).map_or(text.len(), |(at, ..)| at);
        self.cursor.move_to(start + text[..length].trim_end().len());
        self.modifier = Some(self.since(start));
        true
    }

    /// Where the next piece starts, after any spaces.
    pub fn next(&self) -> usize {
        self.cursor.next()
    }

    pub fn ahead(&self) -> &'a str {
        self.cursor.ahead()
    }

    pub fn is_at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start.min(self.cursor.at()), self.cursor.at())
    }

    /// Takes letters, of which there may be none.
    pub fn word(&mut self) -> &'a str {
        self.run(char::is_alphabetic)
    }

    pub fn take_word(&mut self, word: &'static str) -> bool {
        self.cursor.take_spaced(token::word(word)).is_some()
    }

    /// Takes an ASCII character, in either case.
    pub fn take(&mut self, wanted: char) -> bool {
        self.cursor.eat_spaced(wanted.encode_utf8(&mut [0; 4]))
    }

    /// Takes a sign, as 1 or -1.
    pub fn sign(&mut self) -> Option<i64> {
        [('+', 1), ('-', -1)].into_iter().find(|&(sign, _)| self.take(sign)).map(|(_, value)| value)
    }

    /// Takes the sign of a term of a sum. A negative value of a sheet brings a second one: `+-1`.
    pub fn sign_of_term(&mut self) -> Option<i64> {
        let sign = self.sign()?;
        Some(if self.take('-') { -sign } else { sign })
    }

    pub fn number(&mut self) -> Result<Option<i64>> {
        let start = self.next();
        match self.run(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            digits => bounded(digits.parse().ok()).map(Some).at(self.since(start)),
        }
    }

    pub fn required_number(&mut self) -> Result<i64> {
        self.number()?.ok_or_else(|| self.missing(Wanted::Number))
    }

    /// Takes a number, perhaps with a sign, that is the value of `name`.
    pub fn number_between(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        let start = self.next();
        let sign = self.sign().unwrap_or(1);
        match self.number()?.map(|number| sign * number) {
            Some(number) if (low..=high).contains(&number) => Ok(number),
            _ => Err(out_of_range(name, low, high).at(self.since(start))),
        }
    }

    /// Takes `d` and the sides that touch it.
    pub fn sides(&mut self) -> Result<Option<i64>> {
        let is_die =
            self.ahead().strip_prefix(['d', 'D']).is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()));
        if is_die && self.take('d') { self.number() } else { Ok(None) }
    }

    /// Takes a POOL of one die or more.
    pub fn pool(&mut self) -> Result<usize> {
        self.pool_from(1)
    }

    /// Takes a POOL, where one below zero is as good as zero.
    pub fn pool_or_none(&mut self) -> Result<usize> {
        self.pool_from(-LARGEST)
    }

    fn pool_from(&mut self, least: i64) -> Result<usize> {
        let start = self.next();
        let sign = if self.take('-') { -1 } else { 1 };
        let first = self.number()?.ok_or_else(|| self.fault(start, phrase!("game-no-pool")))?;
        let mut pool = sign * first;
        while let Some(sign) = self.sign_of_term() {
            pool = bounded(Some(pool + sign * self.required_number()?)).at(self.since(start))?;
        }
        self.check_pool(start, pool, least)
    }

    /// Checks the number of dice that have been read since `start`.
    pub fn check_pool(&self, start: usize, pool: i64, least: i64) -> Result<usize> {
        match pool {
            _ if pool < least => Err(Problem::NoDice.at(self.since(start))),
            ..=LARGEST_POOL => Ok(usize::try_from(pool).unwrap_or(0)),
            _ => Err(self.fault(start, phrase!("game-pool-too-large", most = LARGEST_POOL, pool))),
        }
    }

    /// Takes FACES, of which there may be none.
    pub fn faces(&mut self) -> Result<Vec<i64>> {
        let mut faces = Vec::from_iter(self.number()?);
        while !faces.is_empty() && self.take(',') {
            faces.push(self.required_number()?);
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
    pub fn unreadable(&self, start: usize, problem: fn(String) -> Problem) -> Error {
        let word = self.cursor.text().get(start..).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
        problem(quote(word)).at(Span::new(start, start + word.len()))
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

fn out_of_range(name: &str, low: i64, high: i64) -> Problem {
    invalid(match (low == -LARGEST, high == LARGEST) {
        (true, true) => phrase!("game-takes-number", name),
        (false, true) => phrase!("game-takes-at-least", name, low),
        _ => phrase!("game-takes-between", name, low, high),
    })
}
