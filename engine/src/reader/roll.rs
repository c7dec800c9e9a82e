//! A roll that has been read.

use std::borrow::Cow;

use super::Reader;
use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::dialects::kit::cursor::{Heading, Parsed};
use crate::draw::Draw;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::notice::Notice;
use crate::roll::guide::Supply;
use crate::roll::outcome::{Outcome, Results};
use crate::span::Span;
use crate::text::plain::Offsets;
use crate::tree::{Expr, Finish, Gives, Instruction, Program};

/// A roll that has been read, and can be rolled any number of times.
#[derive(Clone, Debug)]
pub struct Roll {
    pub(crate) program: Program,
    /// The text that the program's spans are of, with its comments blanked.
    pub(crate) notation: String,
    /// Where the values of a template's custom criticals start, after what the player knows of the notation.
    pub(crate) appendix: Option<usize>,
    pub(crate) comment: String,
    pub(crate) heading: Heading,
    pub(crate) notices: Vec<Notice>,
    pub(crate) offsets: Offsets,
    pub(super) dialect: Dialect,
    pub(super) was_guessed: bool,
    pub(super) limits: Limits,
}

impl Roll {
    pub(super) fn new(parsed: Parsed, dialect: Dialect, reader: &Reader) -> Self {
        let Parsed { program, notation, comment, heading, notices, .. } = parsed;
        Self {
            program,
            notation,
            appendix: None,
            comment,
            heading,
            notices,
            offsets: Offsets::default(),
            dialect,
            was_guessed: reader.dialect.is_none(),
            limits: reader.limits,
        }
    }

    /// The modifier of a game's roll that has none.
    pub(crate) fn zero(reader: &Reader) -> Self {
        let program = Instruction::new(Expr::number(0, Span::default()), Finish::Exact).into();
        let parsed = Parsed {
            program,
            notation: String::new(),
            comment: String::new(),
            heading: Heading::default(),
            notices: Vec::new(),
            doubtful: false,
            ambiguity: None,
        };
        Self::new(parsed, Dialect::first(), reader)
    }

    /// Rolls it, with faces from `source`, as a command of its own.
    pub fn roll(&self, source: &mut dyn Draw) -> Result<Outcome<'_>> {
        self.roll_within(source, &mut Budget::new(self.limits))
    }

    /// Rolls it as a part of a larger command.
    pub fn roll_within(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Outcome<'_>> {
        self.outcome(crate::roll::run(&self.program, Supply::Dice(source), budget))
    }

    /// The dialect that read it.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Whether the reader chose the dialect, and not the player.
    pub fn dialect_was_guessed(&self) -> bool {
        self.was_guessed
    }

    /// What the player wrote beside the roll.
    pub fn comment(&self) -> Option<&str> {
        Some(self.comment.as_str()).filter(|comment| !comment.is_empty())
    }

    /// What the player should know about how it was read.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Its notation without comments, and any word that asked for advantage.
    pub(crate) fn heading(&self) -> String {
        let own = &self.notation[..self.appendix.unwrap_or(self.notation.len())];
        let advantage = self.notices.iter().find_map(|notice| match notice {
            Notice::Advantage => Some("adv"),
            Notice::Disadvantage => Some("dis"),
            Notice::AdvantageCancelled => Some("adv dis"),
            Notice::AdvantageIgnored(word) => Some(*word),
            _ => None,
        });
        own.split_whitespace().chain(advantage).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn outcome(&self, results: Result<Results>) -> Result<Outcome<'_>> {
        results.map(|results| Outcome::new(&self.notation, results)).map_err(|error| self.locate(error))
    }

    /// Makes an error point into the text as it was typed.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match self.appendix {
            Some(start) if error.at().start > start => error.moved_to(Span::default()),
            _ => self.offsets.locate(error),
        }
    }

    /// Custom criticals change no total and no verdict, so odds and translations leave them out.
    pub(crate) fn without_custom_criticals(&self) -> Cow<'_, Self> {
        let Some(start) = self.appendix else { return Cow::Borrowed(self) };
        let mut roll = Self { appendix: None, ..self.clone() };
        roll.notation.truncate(start);
        for challenge in roll.program.instructions.iter_mut().flat_map(|instruction| &mut instruction.challenge) {
            challenge.criticals.retain(|rule| matches!(rule.gives, Gives::Critical(_)));
        }
        Cow::Owned(roll)
    }

    pub(crate) fn notation(&self) -> &str {
        &self.notation
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }
}
