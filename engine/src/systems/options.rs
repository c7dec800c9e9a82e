//! The options that follow a preset's main argument, in any order.

use super::line::{LARGEST, Line, invalid};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::span::Span;
use crate::words::{Phrase, phrase};

pub(super) const ADV: Offer = Offer::flag("adv");
pub(super) const DIS: Offer = Offer::flag("dis");
pub(super) const VS: Offer = Offer::at_least("vs", 0);
const OTHER_NAMES_OF_VS: [&str; 4] = ["dc", "dv", "tn", "diff"];

/// An option that a system offers.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    name: &'static str,
    /// What it decides. Two options that decide the same thing exclude each other.
    decides: &'static str,
    takes: Takes,
}

#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    Number { low: i64, high: i64 },
    Reroll,
}

impl Offer {
    pub const fn flag(name: &'static str) -> Self {
        Self { name, decides: name, takes: Takes::Nothing }
    }

    pub const fn number(name: &'static str, low: i64, high: i64) -> Self {
        Self { takes: Takes::Number { low, high }, ..Self::flag(name) }
    }

    pub const fn at_least(name: &'static str, low: i64) -> Self {
        Self::number(name, low, LARGEST)
    }

    /// `NAME [FACES] from FACES`.
    pub const fn reroll(name: &'static str) -> Self {
        Self { takes: Takes::Reroll, ..Self::flag(name) }
    }

    pub const fn instead_of(self, other: &'static str) -> Self {
        Self { decides: other, ..self }
    }
}

/// The options that a player gave.
pub(super) struct Options(Vec<Given>);

struct Given {
    offer: Offer,
    span: Span,
    number: Option<i64>,
    reroll: Option<Reroll>,
}

/// A reroll, as it was typed.
#[derive(Clone, Debug)]
pub(super) struct Reroll {
    /// The faces before `from`.
    pub named: Vec<i64>,
    pub earlier: Vec<i64>,
    span: Span,
}

/// What is left of `adv` and `dis` once they have cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    Highest,
    Lowest,
}

impl Options {
    /// Reads the rest of the line.
    pub fn read(line: &mut Line<'_>, offers: &[Offer]) -> Result<Self> {
        let mut options = Self(Vec::new());
        while !line.is_at_end() {
            let start = line.next();
            let word = line.word().to_ascii_lowercase();
            let name = if OTHER_NAMES_OF_VS.contains(&word.as_str()) { VS.name } else { &word };
            let Some(&offer) = offers.iter().find(|offer| offer.name == name) else {
                return Err(line.unreadable(start, if word.is_empty() { Problem::Unexpected } else { unknown }));
            };
            if let Some(earlier) = options.0.iter().find(|given| given.offer.decides == offer.decides) {
                return Err(line.fault(start, clash(earlier.offer.name, offer.name)));
            }
            let (number, reroll) = match offer.takes {
                Takes::Nothing => (None, None),
                Takes::Number { low, high } => (Some(line.number_between(&word, low, high)?), None),
                Takes::Reroll => (None, Some(Reroll::read(line, start, offer.name)?)),
            };
            options.0.push(Given { offer, span: line.since(start), number, reroll });
        }
        Ok(options)
    }

    pub fn has(&self, name: &str) -> bool {
        self.given(name).is_some()
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        self.given(name)?.number
    }

    /// An option's number of dice.
    pub fn count(&self, name: &str) -> usize {
        self.number(name).and_then(|count| count.try_into().ok()).unwrap_or(0)
    }

    pub fn advantage(&self) -> Option<Keep> {
        match (self.has(ADV.name), self.has(DIS.name)) {
            (true, false) => Some(Keep::Highest),
            (false, true) => Some(Keep::Lowest),
            _ => None,
        }
    }

    /// The reroll, if one was asked for, of an earlier roll of `count` dice.
    pub fn reroll(&self, count: usize, sides: i64) -> Result<Option<&Reroll>> {
        let Some(reroll) = self.0.iter().find_map(|given| given.reroll.as_ref()) else { return Ok(None) };
        if reroll.earlier.len() != count {
            return Err(reroll.fault(phrase!("system-wrong-count", count, found = reroll.earlier.len())));
        }
        match reroll.earlier.iter().find(|face| !(1..=sides).contains(face)) {
            Some(face) => Err(reroll.fault(phrase!("system-impossible-face", sides, face))),
            None => Ok(Some(reroll)),
        }
    }

    /// The error for an option that was given.
    pub fn fault(&self, name: &str, phrase: Phrase) -> Error {
        invalid(phrase).at(self.given(name).map(|given| given.span).unwrap_or_default())
    }

    fn given(&self, name: &str) -> Option<&Given> {
        self.0.iter().find(|given| given.offer.name == name)
    }
}

impl Reroll {
    pub fn fault(&self, phrase: Phrase) -> Error {
        invalid(phrase).at(self.span)
    }

    fn read(line: &mut Line<'_>, start: usize, name: &str) -> Result<Self> {
        let named = line.faces()?;
        if !line.take_word("from") {
            return Err(line.fault(start, phrase!("system-needs-from", name)));
        }
        line.is_reroll = true;
        Ok(Self { named, earlier: line.faces()?, span: line.since(start) })
    }
}

fn unknown(text: String) -> Problem {
    Problem::Other(ErrorKind::Syntax, phrase!("system-unknown-option", text))
}

fn clash(first: &str, second: &str) -> Phrase {
    if first == second {
        phrase!("system-option-twice", name = first)
    } else {
        phrase!("system-options-clash", first, second)
    }
}
