//! Expressions: arithmetic, references, branches and repeats.

use super::{Comparison, Part, Picks, Pool, Pooled, Source, Test};
use crate::number::{Number, Rounding, SignOf};
use crate::span::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]

pub(crate) enum ExprKind {
    Number(Number),
    Pool(Box<Pool>),
    Pooled(Box<Pooled>),
    /// A first operand and operations on it, from the left. Being flat, a long sum is not deep.
    Chain(Box<Expr>, Vec<Link>),
    Call(Function, Vec<Expr>),
    /// A roll of its own, whose dice nothing around it can reach.
    Inline(Box<Expr>),
    /// As `Inline`, but all its dice are drawn before any arithmetic, even in a choice that is
    /// not taken, and it is worked out once for all the runs of its instruction.
    Formula(Box<Expr>),
    Reference(Reference),
    /// The current value of the nearest enclosing branch.
    Subject,
    Picks(Box<Picks>),
    Sentence(Vec<Part>),
    If(Box<If>),
    Switch(Box<Switch>),
    Repeat(Box<Repeat>),
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span }
    }

    pub fn number(number: impl Into<Number>, span: Span) -> Self {
        Self::new(ExprKind::Number(number.into()), span)
    }

    pub fn literal(&self) -> Option<Number> {
        match self.kind {
            ExprKind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn whole_literal(&self) -> Option<i64> {
        self.literal()?.whole()
    }

    pub fn apply(self, function: Function, span: Span) -> Self {
        Self::new(ExprKind::Call(function, vec![self]), span)
    }

    /// The same value, made whole if it may not be.
    pub fn rounded(self, rounding: Rounding) -> Self {
        let span = self.span;
        if self.whole_literal().is_some() { self } else { self.apply(Function::Round(rounding), span) }
    }

    pub fn chain(self, links: Vec<Link>) -> Self {
        match links.last() {
            Some(last) => {
                let span = self.span.to(last.operand.span);
                Self::new(ExprKind::Chain(Box::new(self), links), span)
            }
            None => self,
        }
    }

    /// The operands of an arithmetic node, in order; none for any other node.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (first, links): (&[Expr], &[Link]) = match &self.kind {
            ExprKind::Chain(first, links) => (std::slice::from_ref(first), links),
            ExprKind::Call(_, arguments) => (arguments, &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(links.iter().map(|link| &link.operand))
    }

    /// The sets of dice that stand in this arithmetic, which a group of one member pools.
    pub fn sets(&self) -> Vec<&Pool> {
        match &self.kind {
            ExprKind::Pool(pool) if matches!(pool.source, Source::Dice(_)) => vec![pool],
            _ => self.operands().flat_map(Self::sets).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub operator: Operator,
    /// The operator's sign. It is empty when the notation only implies the operation.
    pub sign: Span,
    pub operand: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    /// This and the next act on each of the [members](Source::Members) on their left, and stand nowhere else.
    AddToEach,
    SubtractFromEach,
    Multiply,
    /// Exact when it has no rounding.
    Divide(Option<Rounding>),
    Remainder(SignOf),
    /// The rounding is that of the division which a negative exponent makes.
    Power(Option<Rounding>),
    /// This and the next two give 1 or 0.
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Negate,
    /// A second argument is a number of decimals.
    Round(Rounding),
    Abs,
    Sign,
    Sqrt,
    Exp,
    /// Natural, unless a second argument gives the base.
    Log,
    Sin,
    Cos,
    Tan,
    Pow,
    Min,
    Max,
    /// The second argument if the first is not 0, else the third.
    Choose,
}

/// The result of an earlier instruction, counted from 0. Nothing is drawn again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reference {
    pub instruction: usize,
    pub takes: Takes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// The result; a pool counts as its total.
    Result,
    /// The result; a pool stays one, and becomes the latest.
    Pool,
    /// One item of a list, or one kept die of a number.
    Item(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub test: Test,
    pub then: Expr,
}

/// What a branch judges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judged {
    pub subject: Expr,
    pub dice: SubjectDice,
    /// The cases are tried once for each die, if there are dice, and not once for the value.
    pub each_die: bool,
}

/// The dice that a branch sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubjectDice {
    /// The subject, if it is a pool.
    Pool,
    /// The subject if it is a pool, else the instruction's latest pool.
    PoolOrLatest,
    /// Every set in the subject.
    AllSets,
}

/// Each block that runs replaces the current value, which starts as the subject's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct If {
    pub judged: Judged,
    pub case: Case,
    pub otherwise: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Switch {
    pub judged: Judged,
    pub cases: Vec<Case>,
    pub otherwise: Option<Expr>,
    pub first_only: bool,
    pub gives: SwitchGives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SwitchGives {
    /// One text of all the results. Having none is an error.
    Text,
    /// A list of the results, or the only one under `first_only`; with none, the subject.
    Results,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Repeat {
    /// Several expressions refer to each other; a single one refers to the command's instructions.
    pub body: Vec<Expr>,
    pub times: Expr,
    pub summed: bool,
}

impl Repeat {
    pub fn of(body: Expr, times: Expr) -> Self {
        Self { body: vec![body], times, summed: false }
    }

    pub fn into_expr(self, span: Span) -> Expr {
        Expr::new(ExprKind::Repeat(Box::new(self)), span)
    }
}
