//! A game's file, once it has been read and checked.

use super::damage;
use super::dice::{Folds, Group};
use super::formula::{Formula, Reads};
use super::parameters::{Kind, Parameters};
use super::verdict::{Row, Verdict};
use crate::dialects::Dialect;
use crate::text::{Known, Role};
use crate::words::Phrase;

#[derive(Debug)]
pub(super) struct Rules {
    pub name: String,
    pub title: String,
    pub usage: String,
    pub help: Phrase,
    pub parameters: Parameters,
    /// The values that depend on the arguments alone. Each may read those before it.
    pub fixed: Vec<Formula>,
    pub refusals: Vec<Row>,
    /// A game has this, or else groups of dice.
    pub roll: Option<Notation>,
    pub groups: Vec<Group>,
    pub folds: Folds,
    /// The line of the file on which its roll or its dice start.
    pub line: usize,
    /// What the game adds to the total, which is shown with the modifier.
    pub adjustment: Option<Formula>,
    /// What the dice and the modifier come to, where the total is held within bounds.
    pub uncapped: Option<Formula>,
    pub verdict: Verdict,
    /// Chances that the odds give beside those of the verdicts.
    pub besides: Vec<Row>,
    pub damage: Option<damage::Rule>,
    pub examples: Vec<Example>,
    /// How many pieces its formulas and its faces have.
    pub pieces: usize,
}

/// An ordinary roll, which the game only judges.
#[derive(Debug)]
pub(super) struct Notation {
    pub text: String,
    pub dialect: Option<Dialect>,
    /// Each `{name}` in the text, with its value.
    pub holes: Vec<(String, Formula)>,
}

#[derive(Debug)]
pub(super) struct Example {
    pub line: usize,
    /// What follows the game's word.
    pub arguments: String,
    pub faces: Vec<i64>,
    pub total: Option<i64>,
    /// It is empty for no verdict.
    pub verdict: String,
}

impl Rules {
    /// The word of the game's own notation that a text starts with.
    pub fn word_at(&self, text: &str) -> Option<Known> {
        self.parameters.word_at(text).or_else(|| self.letters_at(text))
    }

    /// A bit for each argument that is put into its roll.
    pub fn in_the_roll(&self) -> u32 {
        Reads::of(self.roll.iter().flat_map(|roll| &roll.holes).map(|(_, value)| value)).arguments
    }

    /// Whether an argument is a skill to roll under, which a bonus raises.
    pub fn rolls_under(&self, argument: usize) -> bool {
        let rows = self.verdict.parts.iter().flat_map(|part| &part.rows);
        rows.flat_map(|row| &row.test).chain(&self.verdict.success).any(|test| test.rolls_under(argument))
    }

    pub fn group_of_letter(&self, letter: char) -> Option<usize> {
        self.groups.iter().position(|group| group.letter == Some(letter.to_ascii_lowercase()))
    }

    fn letters_at(&self, text: &str) -> Option<Known> {
        self.parameters.of_kind(Kind::Letters)?;
        let word = text.split(|c: char| !c.is_alphanumeric()).next().filter(|word| !word.is_empty())?;
        // A word with a count in it is meant as dice, even if a letter is wrong.
        let has_count = word.contains(|c: char| c.is_ascii_digit());
        let is_meant = has_count || word.chars().all(|letter| self.group_of_letter(letter).is_some());
        is_meant.then_some(Known { length: word.len(), role: Role::Suffix })
    }
}
