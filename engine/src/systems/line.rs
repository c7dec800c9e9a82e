//! A place in the text of a preset, and the pieces that it is made of.
//!
//! ```text
//! preset := WORD [main] option* ["#" comment]
//! POOL   := ["-"] number (("+"|"-") number)*
//! FACES  := number ("," number)*
//! ```

use super::System;
use super::modifier::Modifier;
use crate::error::{At, Error, ErrorKind, Problem, Result, Wanted};
use crate::span::Span;
use crate::words::{Phrase, phrase};

/// The largest number, and the furthest that a MOD may reach. A few of them add up without
/// overflow, so the rules need not check their sums.
pub(super) const LARGEST: i64 = i64::MAX / 4;
pub(super) const LARGEST_POOL: i64 = 100;
const LONGEST_QUOTE: usize = 24;

pub(super) struct Line<'a> {
    whole: &'a str,
    /// The text before any `#`.
    text: &'a str,
    at: usize,
    pub modifier: Modifier,
    /// The faces of an earlier roll were given.
    pub is_reroll: bool,
}

impl<'a> Line<'a> {
    /// The start of a text in plain characters.
    pub fn new(whole: &'a str) -> Self {
        let text = whole.split('#').next().unwrap_or(whole).trim_end();
        Self { whole, text, at: 0, modifier: Modifier::default(), is_reroll: false }
    }

    pub fn notation(&self) -> Span {
        Span::new(self.text.len() - self.text.trim_start().len(), self.text.len())
    }

    pub fn comment(&self) -> Option<Span> {
        let comment = self.whole.split_once('#')?.1.trim_start();
        let start = self.whole.len() - comment.len();
        Some(Span::new(start, start + comment.trim_end().len())).filter(|span| !span.is_empty())
    }

    /// Takes the word that starts a preset.
    pub fn system(&mut self) -> Option<System> {
        let system = System::named(self.run(|c| c.is_ascii_alphanumeric()))?;
        let after = self.whole.get(self.at..)?.chars().next();
        after.is_none_or(|c| c.is_whitespace() || c == '+' || c == '-').then_some(system)
    }

    /// Where the next piece starts, after any spaces.
    pub fn next(&self) -> usize {
        self.text.len() - self.ahead().len()
    }

    pub fn ahead(&self) -> &'a str {
        self.rest().trim_start()
    }

    pub fn is_at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start.min(self.at), self.at)
    }

    /// Takes letters, of which there may be none.
    pub fn word(&mut self) -> &'a str {
        self.run(char::is_alphabetic)
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let start = self.at;
        let found = self.word().eq_ignore_ascii_case(word);
        if !found {
            self.at = start;
        }
        found
    }

    /// Takes an ASCII character, in either case.
    pub fn take(&mut self, wanted: char) -> bool {
        let found = self.ahead().starts_with(|c: char| c.eq_ignore_ascii_case(&wanted));
        if found {
            self.at = self.next() + 1;
        }
        found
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

    /// Takes `d` and the sides that touch it. After a count, the `d` must touch that too.
    pub fn sides(&mut self, after_count: bool) -> Result<Option<i64>> {
        let text = if after_count { self.rest() } else { self.ahead() };
        let is_die = text.strip_prefix(['d', 'D']).is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()));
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
        let first = self.number()?.ok_or_else(|| self.fault(start, phrase!("system-no-pool")))?;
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
            _ => Err(self.fault(start, phrase!("system-pool-too-large", most = LARGEST_POOL, pool))),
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
        Problem::Expected(wanted).at(self.since(self.at))
    }

    /// The error for the text from `start` to the next space, which it quotes.
    pub fn unreadable(&self, start: usize, problem: fn(String) -> Problem) -> Error {
        let word = self.text.get(start..).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
        let mut quote: String = word.chars().take(LONGEST_QUOTE).collect();
        quote.extend((quote.len() < word.len()).then_some('…'));
        problem(quote).at(Span::new(start, start + word.len()))
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Takes the characters of one kind that come next.
    fn run(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let run = self.ahead().split(|c| !belongs(c)).next().unwrap_or_default();
        if !run.is_empty() {
            self.at = self.next() + run.len();
        }
        run
    }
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
        (true, true) => phrase!("system-takes-number", name),
        (false, true) => phrase!("system-takes-at-least", name, low),
        _ => phrase!("system-takes-between", name, low, high),
    })
}
