//! What one command may cost.

use crate::error::{Problem, Result};
use crate::span::Span;

/// The most that one command may ask for, repeats included.
///
/// ```
/// let mut limits = dicegate_engine::Limits::default();
/// limits.dice = 1_000;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Characters of the roll, its comment included.
    pub command_characters: u64,
    /// Characters of the roll once macros and a sheet's values are put in.
    pub expanded_characters: u64,
    /// Dice drawn, rerolls and explosions included.
    pub dice: u64,
    /// Faces of one die.
    pub sides: u64,
    /// Levels of brackets, branches and powers. Values above [`Limits::DEEPEST`] act as that.
    pub nesting: u64,
    /// Runs of repeated rolls.
    pub repeats: u64,
    /// Elementary steps, such as one comparison of one die. It bounds time and memory where
    /// few dice are drawn but are copied, sorted or tested over and over.
    pub work: u64,
    /// Bytes of all the sentences that a roll builds.
    pub sentence_bytes: u64,
    /// Steps for one set of odds, exact attempts and simulation together. A step is about a
    /// nanosecond, and what is stored is paid for in steps, so the default is about 2 s and 256 MB.
    pub odds_work: u64,
}

impl Limits {
    /// The deepest nesting that is safe on a thread's usual stack of 2 MiB.
    pub const DEEPEST: u64 = 128;

    /// The value of one limit.
    pub fn get(&self, limit: Limit) -> u64 {
        match limit {
            Limit::CommandCharacters => self.command_characters,
            Limit::ExpandedCharacters => self.expanded_characters,
            Limit::Dice => self.dice,
            Limit::Sides => self.sides,
            Limit::Nesting => self.nesting.min(Self::DEEPEST),
            Limit::Repeats => self.repeats,
            Limit::Work => self.work,
            Limit::SentenceBytes => self.sentence_bytes,
            Limit::OddsWork => self.odds_work,
        }
    }

    pub(crate) fn get_mut(&mut self, limit: Limit) -> &mut u64 {
        match limit {
            Limit::CommandCharacters => &mut self.command_characters,
            Limit::ExpandedCharacters => &mut self.expanded_characters,
            Limit::Dice => &mut self.dice,
            Limit::Sides => &mut self.sides,
            Limit::Nesting => &mut self.nesting,
            Limit::Repeats => &mut self.repeats,
            Limit::Work => &mut self.work,
            Limit::SentenceBytes => &mut self.sentence_bytes,
            Limit::OddsWork => &mut self.odds_work,
        }
    }

    /// Refuses a text of more than [`Limits::command_characters`].
    pub(crate) fn check_length(&self, text: &str) -> Result<()> {
        let over = text.char_indices().nth(usize::try_from(self.command_characters).unwrap_or(usize::MAX));
        over.map_or(Ok(()), |(at, _)| Err(Problem::over(Limit::CommandCharacters, self).at(Span::new(at, text.len()))))
    }

    /// The limits for reading a text that macros or a sheet have made, which may be longer than a typed one.
    pub fn for_expanded_text(self) -> Self {
        Self { command_characters: self.expanded_characters.max(self.command_characters), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            command_characters: 4_000,
            expanded_characters: 16_000,
            dice: 1_000_000,
            sides: 1_000_000_000_000_000,
            nesting: 64,
            repeats: 100,
            work: 50_000_000,
            sentence_bytes: 1_000_000,
            odds_work: 2_000_000_000,
        }
    }
}

/// One of the [`Limits`]. It displays as its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Limit {
    CommandCharacters,
    Dice,
    Sides,
    Nesting,
    Repeats,
    Work,
    SentenceBytes,
    ExpandedCharacters,
    OddsWork,
}
