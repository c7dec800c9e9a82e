//! What comes of writing a roll for a target.

use super::{Target, excerpt};
use crate::words::{Phrase, Worded, display_in_english, phrase};

/// A roll as another target writes it.
#[derive(Clone, Debug)]
pub struct Translation {
    commands: Vec<String>,
    expressions: Vec<String>,
    notices: Vec<Phrase>,
}

impl Translation {
    /// What to type there, prefix included: one message each.
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// The same commands without their prefix.
    pub fn expressions(&self) -> &[String] {
        &self.expressions
    }

    /// Warnings. The translation is complete all the same.
    pub fn notices(&self) -> &[Phrase] {
        &self.notices
    }

    pub(crate) fn new(target: &dyn Target, expressions: Vec<String>, notices: Vec<Phrase>) -> Self {
        let commands = expressions.iter().map(|expression| format!("{}{expression}", target.prefix())).collect();
        Self { commands, expressions, notices }
    }
}

/// Why a roll has no translation. It displays as its obstacles, a line each.
#[derive(Clone, Debug)]
pub struct Declined(pub(crate) Vec<Obstacle>);

impl Declined {
    /// Every construct that could not be written; there is at least one.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.0
    }
}

impl Worded for Declined {
    fn phrase(&self) -> Phrase {
        Phrase::joined(self.0.iter().map(Worded::phrase), "\n")
    }
}

impl std::error::Error for Declined {}

/// A part of a roll that a target cannot say. It displays as its construct and its reason.
#[derive(Clone, Debug)]
pub struct Obstacle {
    construct: String,
    reason: Phrase,
}

impl Obstacle {
    /// The notation at fault, in the roll's own dialect; a long one is cut short.
    pub fn construct(&self) -> &str {
        &self.construct
    }

    /// Why it cannot be written.
    pub fn reason(&self) -> &Phrase {
        &self.reason
    }

    pub(crate) fn new(construct: &str, reason: Phrase) -> Self {
        Self { construct: excerpt(construct), reason }
    }
}

impl Worded for Obstacle {
    fn phrase(&self) -> Phrase {
        phrase!("translate-obstacle", construct = &self.construct, reason = &self.reason)
    }
}

display_in_english!(Declined, Obstacle);
