//! What a pool counted, in words.

use std::fmt;

use crate::roll::check::{Check, Rule};
use crate::tree::{Aspect, Comparison, End, Logic, Scope};

/// What a pool counted and how many it found. It displays as, say, "3 at 8 or more".
#[derive(Clone, Debug)]
pub struct Tally(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Successes(usize, Check),
    Failures(usize, Check),
    Holds(bool, Check),
    Sets { count: usize, least: u64 },
    Groups { count: usize, target: u64, is_best: bool },
}

impl Tally {
    pub(crate) fn successes(count: usize, check: Check) -> Self {
        Self(Kind::Successes(count, check))
    }

    pub(crate) fn failures(count: usize, check: Check) -> Self {
        Self(Kind::Failures(count, check))
    }

    pub(crate) fn holds(holds: bool, check: Check) -> Self {
        Self(Kind::Holds(holds, check))
    }

    pub(crate) fn sets(count: usize, least: u64) -> Self {
        Self(Kind::Sets { count, least })
    }

    pub(crate) fn groups(count: usize, target: u64, is_best: bool) -> Self {
        Self(Kind::Groups { count, target, is_best })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        match &self.0 {
            Kind::Successes(count, check) => write!(f, "{count} {}", check.rule),
            Kind::Failures(count, check) => write!(f, "less {count} {}", check.rule),
            Kind::Holds(holds, check) => write!(f, "{}: {}", check.rule, if *holds { "yes" } else { "no" }),
            Kind::Sets { count, least } => write!(f, "{count} set{} of {least} or more alike", plural(count)),
            Kind::Groups { count, target, is_best } => {
                let hedge = if *is_best { "" } else { "at least " };
                write!(f, "{hedge}{count} group{} of {target} or more", plural(count))
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compare(Comparison::Equal, value) => write!(f, "at {value}"),
            Self::Compare(Comparison::NotEqual, value) => write!(f, "other than {value}"),
            Self::Compare(Comparison::Less, value) => write!(f, "below {value}"),
            Self::Compare(Comparison::AtMost, value) => write!(f, "at {value} or less"),
            Self::Compare(Comparison::Greater, value) => write!(f, "above {value}"),
            Self::Compare(Comparison::AtLeast, value) => write!(f, "at {value} or more"),
            Self::Between(low, high) => write!(f, "from {low} to {high}"),
            Self::Remainder { divisor, comparison, value } => match (divisor.whole(), comparison, value.whole()) {
                (Some(2), Comparison::Equal, Some(0)) => f.write_str("even"),
                (Some(2), Comparison::Equal, Some(1)) => f.write_str("odd"),
                _ => write!(f, "with a remainder by {divisor} {}", Self::Compare(*comparison, *value)),
            },
            Self::Face(End::Highest) => f.write_str("at the highest face"),
            Self::Face(End::Lowest) => f.write_str("at the lowest face"),
            Self::Ranked(End::Highest, _) => f.write_str("among the highest"),
            Self::Ranked(End::Lowest, _) => f.write_str("among the lowest"),
            Self::Success => f.write_str("successful"),
            Self::Not(inner) => write!(f, "not {inner}"),
            Self::Joined(first, rest) => {
                write!(f, "{first}")?;
                rest.iter().try_for_each(|(logic, rule)| match logic {
                    Logic::And => write!(f, " and {rule}"),
                    Logic::Or => write!(f, ", or {rule}"),
                    Logic::ExactlyOne => write!(f, " or else {rule}"),
                })
            }
            Self::Of(Aspect::AsFallen, inner) => write!(f, "{inner} as rolled"),
            Self::Of(_, inner) => inner.fmt(f),
            Self::Whole { scope: Scope::All, rule, .. } => write!(f, "every die {rule}"),
            Self::Whole { scope: Scope::Any, rule, .. } => write!(f, "some die {rule}"),
            Self::Whole { scope: Scope::Sum | Scope::Subject, rule, .. } => write!(f, "the sum {rule}"),
        }
    }
}
