//! Tests of dice.

use super::{End, Expr};
use crate::number::Number;

/// A test of one die. By default it looks at the die's value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Compare(Comparison, Expr),
    /// Both ends are included.
    Between(i64, i64),
    /// Compares the remainder by `divisor`, which has the divisor's sign.
    Remainder {
        divisor: Box<Expr>,
        comparison: Comparison,
        value: Box<Expr>,
    },
    /// The die shows its own highest or lowest face.
    Face(End),
    /// The die is among so many highest or lowest of the pool; of equals, the earlier is first.
    Rank(End, usize),
    /// An earlier step counted the die as a success.
    Success,
    Not(Box<Self>),
    /// Tests joined strictly from the left.
    Joined(Box<Self>, Vec<(Logic, Self)>),
    /// Looks at something else than the die's value.
    Of(Aspect, Box<Self>),
    /// One answer for the whole pool, which then holds for each die.
    Whole(Scope, Box<Self>),
}

impl Test {
    pub fn remainder(divisor: Expr, comparison: Comparison, value: Expr) -> Self {
        Self::Remainder { divisor: Box::new(divisor), comparison, value: Box::new(value) }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn of(self, aspect: Aspect) -> Self {
        Self::Of(aspect, Box::new(self))
    }

    pub fn over(self, scope: Scope) -> Self {
        Self::Whole(scope, Box::new(self))
    }

    pub fn joined(self, rest: Vec<(Logic, Self)>) -> Self {
        if rest.is_empty() { self } else { Self::Joined(Box::new(self), rest) }
    }

    /// Passes when any of `tests` does.
    pub fn any(tests: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut tests = tests.into_iter();
        Some(tests.next()?.joined(tests.map(|test| (Logic::Or, test)).collect()))
    }

    /// Visits this test and every test inside it.
    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        match self {
            Self::Not(inner) | Self::Of(_, inner) | Self::Whole(_, inner) => inner.visit(visitor),
            Self::Joined(first, rest) => {
                first.visit(visitor);
                rest.iter().for_each(|(_, test)| test.visit(visitor));
            }
            _ => {}
        }
    }

    pub fn contains(&self, wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |test| found |= wanted(test));
        found
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    And,
    Or,
    ExactlyOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    Value,
    LastRoll,
    /// The die passes if one of its rolls does.
    AnyRoll,
    /// The value before bounds and transformations.
    AsFallen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Any,
    /// The sum of the dice.
    Sum,
    /// The value that a branch judges, bonuses included; elsewhere, the sum of the dice.
    Subject,
}

/// How two numbers are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn holds(self, left: Number, right: Number) -> bool {
        let order = left.cmp(&right);
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}
