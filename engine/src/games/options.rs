//! The options that follow a game's roll's main argument, in any order.

use super::arguments::{Arguments, LARGEST, invalid};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::span::Span;
use crate::text::{Known, Role};
use crate::words::{Phrase, phrase};

pub(super) const ADV: Offer = Offer::flag("adv");
pub(super) const DIS: Offer = Offer::flag("dis");
pub(super) const VS: Offer = Offer::at_least("vs", 0);
const FROM: &str = "from";
const OTHER_NAMES_OF_VS: [&str; 4] = ["dc", "dv", "tn", "diff"];

/// An option that a game offers.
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

    pub fn as_reroll(&self) -> Option<&'static str> {
        matches!(self.takes, Takes::Reroll).then_some(self.name)
    }

    /// Whether a word could be this option misspelt, cut short or written out.
    pub fn is_near(&self, word: &str) -> bool {
        let is_part =
            (word.len() >= 3 && self.name.starts_with(word)) || (self.name.len() >= 4 && word.starts_with(self.name));
        is_part || (word.len() >= 2 && strsim::damerau_levenshtein(word, self.name) <= 1 + self.name.len() / 7)
    }

    pub const fn instead_of(self, other: &'static str) -> Self {
        Self { decides: other, ..self }
    }
}

/// The options that a player gave.
pub(super) struct Given(Vec<Choice>);

struct Choice {
    offer: Offer,
    span: Span,
    number: Option<i64>,
}

/// The faces of a reroll.
#[derive(Clone, Debug, Default)]
pub(crate) struct RerollFaces {
    /// Those that the player wants rerolled.
    pub named: Vec<i64>,
    /// Those of the first roll, in the order of drawing.
    pub earlier: Vec<i64>,
    /// Where the option was typed, and where its word `from` is.
    pub span: Span,
    pub from: usize,
}

/// What is left of `adv` and `dis` once they have cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    Highest,
    Lowest,
}

impl Given {
    /// Reads the rest of the arguments.
    pub fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let mut options = Self(Vec::new());
        while !arguments.is_at_end() {
            let start = arguments.next();
            let word = arguments.word().to_ascii_lowercase();
            let Some(&offer) = offer_named(arguments.offers, &word) else {
                return Err(arguments.unreadable(start, if word.is_empty() { Problem::Unexpected } else { unknown }));
            };
            if let Some(earlier) = options.0.iter().find(|given| given.offer.decides == offer.decides) {
                return Err(arguments.fault(start, clash(earlier.offer.name, offer.name)));
            }
            let number = match offer.takes {
                Takes::Nothing => None,
                Takes::Number { low, high } => Some(arguments.number_between(&word, low, high)?),
                Takes::Reroll => {
                    arguments.reroll = Some(RerollFaces::read(arguments, start, offer.name)?);
                    None
                }
            };
            options.0.push(Choice { offer, span: arguments.since(start), number });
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

    /// The error for an option that was given.
    pub fn fault(&self, name: &str, phrase: Phrase) -> Error {
        invalid(phrase).at(self.given(name).map(|given| given.span).unwrap_or_default())
    }

    fn given(&self, name: &str) -> Option<&Choice> {
        self.0.iter().find(|given| given.offer.name == name)
    }
}

impl RerollFaces {
    pub(super) fn fault(&self, phrase: Phrase) -> Error {
        invalid(phrase).at(self.span)
    }

    /// Refuses earlier faces that are not those of so many dice of so many sides.
    pub(super) fn check(&self, count: usize, sides: i64) -> Result<()> {
        if self.earlier.len() != count {
            return Err(self.fault(phrase!("game-wrong-count", count, found = self.earlier.len())));
        }
        let impossible = self.earlier.iter().find(|face| !(1..=sides).contains(face));
        impossible.map_or(Ok(()), |face| Err(self.fault(phrase!("game-impossible-face", sides, face))))
    }

    fn read(arguments: &mut Arguments<'_>, start: usize, name: &str) -> Result<Self> {
        let named = arguments.faces()?;
        let from = arguments.next();
        if !arguments.take_word(FROM) {
            return Err(arguments.fault(start, phrase!("game-needs-from", name)));
        }
        Ok(Self { named, earlier: arguments.faces()?, span: arguments.since(start), from })
    }
}

/// The option that a text starts with.
pub(super) fn option_at(offers: &[Offer], text: &str) -> Option<Known> {
    let word = text.split(|c: char| !c.is_alphabetic()).next()?.to_ascii_lowercase();
    let is_from = word == FROM && offers.iter().any(|offer| offer.as_reroll().is_some());
    let takes_number = is_from || matches!(offer_named(offers, &word)?.takes, Takes::Number { .. });
    Some(Known { length: word.len(), role: if takes_number { Role::Prefix } else { Role::Suffix } })
}

fn offer_named<'o>(offers: &'o [Offer], word: &str) -> Option<&'o Offer> {
    let name = if OTHER_NAMES_OF_VS.contains(&word) { VS.name } else { word };
    offers.iter().find(|offer| offer.name == name)
}

pub(super) fn unknown(text: String) -> Problem {
    Problem::Other(ErrorKind::Syntax, phrase!("game-unknown-option", text))
}

fn clash(first: &str, second: &str) -> Phrase {
    if first == second {
        phrase!("game-option-twice", name = first)
    } else {
        phrase!("game-options-clash", first, second)
    }
}
