//! The tree that every dialect is read into. It records meaning, never spelling: where dialects
//! differ (rounding, the order of modifiers, what a test looks at), a node says which is meant.

mod expr;
mod pool;
mod test;
mod text;

pub(crate) use expr::*;
pub(crate) use pool::*;
pub(crate) use test::*;
pub(crate) use text::*;

use std::sync::Arc;

use crate::span::Span;

/// All that a command rolls.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    pub wording: Wording,
}

impl From<Vec<Instruction>> for Program {
    fn from(instructions: Vec<Instruction>) -> Self {
        Self { instructions, wording: Wording::LastText }
    }
}

impl From<Instruction> for Program {
    fn from(instruction: Instruction) -> Self {
        Self { instructions: vec![instruction], wording: Wording::LastText }
    }
}

/// One result of a command or, when its value is a [`Repeat`], one for each run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruction {
    pub value: Expr,
    pub finish: Finish,
    /// It is rolled for later instructions to use, and has no line or total of its own.
    pub hidden: bool,
    pub challenge: Option<Box<Challenge>>,
}

impl Instruction {
    pub fn new(value: Expr, finish: Finish) -> Self {
        Self { value, finish, hidden: false, challenge: None }
    }

    pub fn has_natural_critical(&self) -> bool {
        self.challenge.iter().flat_map(|challenge| &challenge.criticals).any(|rule| rule.natural.is_some())
    }
}

/// What is done to a total once it is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Exact,
    Hundredths,
    TowardZero,
}

/// Passes or fails a total. Its dice are drawn once, after those of every run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Challenge {
    /// The total must meet all of these.
    pub thresholds: Vec<Threshold>,
    /// The first of these that holds replaces the verdict.
    pub criticals: Vec<CriticalRule>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Threshold {
    pub comparison: Comparison,
    pub sign: Span,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CriticalRule {
    pub gives: Gives,
    /// What it compares in place of the total.
    pub natural: Option<Natural>,
    pub comparison: Comparison,
    pub value: Expr,
}

/// The dice whose faces can be critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Natural {
    /// Any set of exactly one die, as in Dicelette's notation.
    AnyLoneDie,
    /// Any set that keeps one die, as one with advantage does, unless the first set's are larger: that is a bonus.
    MainDie,
}

/// What a critical makes of a verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gives {
    Critical(Critical),
    /// A template's custom critical. Its name is shown, and the verdict stays that of the test.
    Name(Arc<str>),
}

/// The two kinds of critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Critical {
    /// A critical success.
    Success,
    /// A critical failure.
    Failure,
}

impl Critical {
    /// The face that is this critical unless a roll names others.
    pub(crate) fn usual_face(self) -> Test {
        Test::Face(if self == Self::Success { End::Highest } else { End::Lowest })
    }
}
