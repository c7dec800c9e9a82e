//! A game's whole-number expressions. They have no loops, so each has a known cost.

use std::cmp::Ordering;
use std::ops::BitOr;
use std::sync::Arc;

use super::dice::{Counters, Fold};
use crate::error::{ErrorKind, Problem, Unlocated};
use crate::number::{Number, Rounding};
use crate::words::{Phrase, phrase};

/// What a formula comes to. A test gives 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// An option that was left out, and all that depends on it.
    Missing,
    Whole(i64),
    /// A total with a fraction, by the whole number below it. It is compared exactly, and is otherwise rounded down.
    Above(i64),
}

#[derive(Clone, Debug)]
pub(super) struct Formula {
    node: Arc<Node>,
    pub reads: Reads,
    /// The most steps that it takes.
    pub size: usize,
    pub depth: usize,
    /// Its line in the game's file.
    pub line: usize,
}

#[derive(Debug)]
pub(super) enum Node {
    Missing,
    Number(i64),
    /// An argument, or a value that depends on nothing else.
    Fixed(usize),
    /// Whether an argument was typed.
    Given(usize),
    Counter(usize, Fold),
    /// What the notation came to: the modifier, or all of an ordinary roll.
    Rolled,
    Face,
    Position,
    Repeat,
    Added,
    Apply(Operation, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Abs,
    /// Whether two values compare so or, with `false`, do not.
    Compare(Ordering, bool),
    And,
    Or,
    Not,
    If,
    Pick,
}

/// What a formula depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reads {
    /// A bit for each argument.
    pub arguments: u32,
    /// A bit for each counter.
    pub counters: u8,
    pub rolled: bool,
    /// Anything about one die.
    pub die: bool,
    /// How that die stands among the others.
    pub order: bool,
}

/// All that a formula can read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope<'a> {
    pub fixed: &'a [Value],
    /// A bit for each argument that was typed.
    pub given: u32,
    pub counters: Counters,
    pub rolled: Value,
    pub die: Seen,
}

/// One die, as a formula sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub face: i64,
    /// Among the dice of its group, from 1 for the best.
    pub position: i64,
    /// The die before it in that order has the same face.
    pub is_repeat: bool,
    /// An explosion brought it.
    pub is_added: bool,
}

#[derive(Clone, Copy)]
enum Flaw {
    Overflow,
    DivisionByZero,
    Missing,
}

type Worked = Result<Value, (Flaw, usize)>;

impl Formula {
    pub fn new(node: Node, line: usize) -> Self {
        let none = Reads::default();
        let (reads, operands) = match &node {
            Node::Missing | Node::Number(_) | Node::Fixed(_) | Node::Given(_) => (none, &[][..]),
            Node::Counter(index, _) => (Reads { counters: 1 << index, ..none }, &[][..]),
            Node::Rolled => (Reads { rolled: true, ..none }, &[][..]),
            Node::Face | Node::Added => (Reads { die: true, ..none }, &[][..]),
            Node::Position | Node::Repeat => (Reads { die: true, order: true, ..none }, &[][..]),
            Node::Apply(_, operands) => (Reads::of(operands), &operands[..]),
        };
        let size = operands.iter().fold(1, |size: usize, operand| size.saturating_add(operand.size));
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        Self { node: Arc::new(node), reads, size, depth, line }
    }

    pub fn reading_arguments(mut self, arguments: u32) -> Self {
        self.reads.arguments |= arguments;
        self
    }

    /// Whether it tests that the roll is at most something which depends on an argument.
    pub fn rolls_under(&self, argument: usize) -> bool {
        let Node::Apply(operation, operands) = &*self.node else { return false };
        match (operation, &operands[..]) {
            (Operation::Compare(Ordering::Greater, false), [roll, bound]) => {
                roll.reads.rolled && bound.reads.arguments >> argument & 1 == 1
            }
            (Operation::And | Operation::Or, _) => operands.iter().any(|each| each.rolls_under(argument)),
            _ => false,
        }
    }

    pub fn value(&self, scope: &Scope<'_>) -> Unlocated<Value> {
        self.work_out(scope).map_err(problem)
    }

    /// Its number, which must not be missing.
    pub fn whole(&self, scope: &Scope<'_>) -> Unlocated<i64> {
        self.value(scope)?.whole().ok_or_else(|| problem((Flaw::Missing, self.line)))
    }

    /// Whether it is a number other than 0.
    pub fn holds(&self, scope: &Scope<'_>) -> Unlocated<bool> {
        Ok(self.value(scope)?.truth() == Some(true))
    }

    fn work_out(&self, scope: &Scope<'_>) -> Worked {
        Ok(match &*self.node {
            Node::Missing => Value::Missing,
            Node::Number(number) => Value::Whole(*number),
            Node::Fixed(index) => scope.fixed.get(*index).copied().unwrap_or(Value::Missing),
            Node::Given(index) => (scope.given >> index & 1 == 1).into(),
            Node::Counter(index, fold) => Value::Whole(fold.read(scope.counters[*index])),
            Node::Rolled => scope.rolled,
            Node::Face => Value::Whole(scope.die.face),
            Node::Position => Value::Whole(scope.die.position),
            Node::Repeat => scope.die.is_repeat.into(),
            Node::Added => scope.die.is_added.into(),
            Node::Apply(operation, operands) => return self.apply(*operation, operands, scope),
        })
    }

    fn apply(&self, operation: Operation, operands: &[Self], scope: &Scope<'_>) -> Worked {
        let operand = |index: usize| operands.get(index).map_or(Ok(Value::Missing), |it| it.work_out(scope));
        let first = operand(0)?;
        Ok(match operation {
            Operation::If => operand(if first.truth() == Some(true) { 1 } else { 2 })?,
            Operation::Pick => match first.whole().and_then(|place| usize::try_from(place).ok()) {
                Some(place @ 1..) => operand(place)?,
                _ => Value::Missing,
            },
            Operation::Not => first.truth().map_or(Value::Missing, |truth| (!truth).into()),
            // A missing value is unknown, so it matters only if the other side does not settle the answer.
            Operation::And | Operation::Or => {
                let settling = operation == Operation::Or;
                match first.truth() {
                    Some(truth) if truth == settling => settling.into(),
                    first => match operand(1)?.truth() {
                        Some(truth) if truth == settling || first.is_some() => truth.into(),
                        _ => Value::Missing,
                    },
                }
            }
            Operation::Compare(ordering, is_wanted) => match first.place().zip(operand(1)?.place()) {
                Some((left, right)) => ((left.cmp(&right) == ordering) == is_wanted).into(),
                None => Value::Missing,
            },
            _ => match first.whole().zip(if operation == Operation::Abs { Some(0) } else { operand(1)?.whole() }) {
                Some((left, right)) => Value::Whole(operation.of(left, right).map_err(|flaw| (flaw, self.line))?),
                None => Value::Missing,
            },
        })
    }
}

impl Operation {
    fn of(self, left: i64, right: i64) -> Result<i64, Flaw> {
        let rounded_down =
            || Some(left.checked_div(right)? - i64::from(left % right != 0 && (left < 0) != (right < 0)));
        let result = match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(Flaw::DivisionByZero),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => rounded_down(),
            Self::Remainder => rounded_down().and_then(|quotient| left.checked_sub(quotient.checked_mul(right)?)),
            Self::Power => u32::try_from(right).ok().and_then(|exponent| left.checked_pow(exponent)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            _ => left.checked_abs(),
        };
        result.ok_or(Flaw::Overflow)
    }
}

fn problem((flaw, line): (Flaw, usize)) -> Problem {
    match flaw {
        Flaw::Overflow => in_line(ErrorKind::Overflow, line, phrase!("game-overflows")),
        Flaw::DivisionByZero => in_line(ErrorKind::DivisionByZero, line, phrase!("game-divides-by-zero")),
        Flaw::Missing => in_line(ErrorKind::Reference, line, phrase!("game-no-value")),
    }
}

/// A problem that a roll meets in a line of its game's file.
pub(super) fn in_line(kind: ErrorKind, line: usize, problem: Phrase) -> Problem {
    Problem::Other(kind, phrase!("game-in-line", line, problem))
}

impl Value {
    pub fn of_total(total: Number) -> Self {
        let below = || total.rounded(Rounding::Down).whole().map_or(Self::Missing, Self::Above);
        total.whole().map_or_else(below, Self::Whole)
    }

    pub fn whole(self) -> Option<i64> {
        self.place().map(|(whole, _)| whole)
    }

    pub fn truth(self) -> Option<bool> {
        self.place().map(|place| place != (0, false))
    }

    fn place(self) -> Option<(i64, bool)> {
        match self {
            Self::Missing => None,
            Self::Whole(whole) => Some((whole, false)),
            Self::Above(whole) => Some((whole, true)),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Whole(truth.into())
    }
}

impl Reads {
    pub fn of<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> Self {
        formulas.into_iter().fold(Self::default(), |reads, formula| reads | formula.reads)
    }

    /// Whether it is known before any die is drawn.
    pub fn is_fixed(self) -> bool {
        self.counters == 0 && !self.rolled && !self.die
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            arguments: self.arguments | other.arguments,
            counters: self.counters | other.counters,
            rolled: self.rolled || other.rolled,
            die: self.die || other.die,
            order: self.order || other.order,
        }
    }
}

impl Scope<'_> {
    pub fn with_die(&self, die: Seen) -> Self {
        Self { die, ..*self }
    }

    pub fn with_face(&self, face: i64) -> Self {
        self.with_die(Seen { face, ..Seen::default() })
    }
}

/// The steps that it takes to work out all of these.
pub(super) fn size_of_all<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> usize {
    formulas.into_iter().map(|formula| formula.size).sum()
}

/// Whether there is a test, and it holds.
pub(super) fn holds(test: Option<&Formula>, scope: &Scope<'_>) -> Unlocated<bool> {
    test.map_or(Ok(false), |test| test.holds(scope))
}

/// The number of a formula that may be left out.
pub(super) fn whole_or(formula: Option<&Formula>, default: i64, scope: &Scope<'_>) -> Unlocated<i64> {
    formula.map_or(Ok(default), |formula| formula.whole(scope))
}
