//! What a pool counted, in words.

use crate::roll::check::{Check, Rule};
use crate::tree::{Aspect, Comparison, End, Logic, Scope};
use crate::words::{Phrase, Worded, phrase};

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
    Said(&'static str, usize),
}

impl Tally {
    pub(crate) fn successes(count: usize, check: Check) -> Self {
        Self(Kind::Successes(count, check))
    }

    pub(crate) fn failures(count: usize, check: Check) -> Self {
        Self(Kind::Failures(count, check))
    }

    /// A count in the words of this message.
    pub(crate) fn said(message: &'static str, count: usize) -> Self {
        Self(Kind::Said(message, count))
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

impl Worded for Tally {
    fn phrase(&self) -> Phrase {
        match &self.0 {
            Kind::Successes(count, check) => phrase!("tally-successes", count, rule = check.rule.phrase()),
            Kind::Failures(count, check) => phrase!("tally-failures", count, rule = check.rule.phrase()),
            Kind::Said(message, count) => phrase!(*message, count),
            Kind::Holds(true, check) => phrase!("tally-holds", rule = check.rule.phrase()),
            Kind::Holds(false, check) => phrase!("tally-does-not-hold", rule = check.rule.phrase()),
            Kind::Sets { count, least } => phrase!("tally-sets", count, least),
            Kind::Groups { count, target, is_best: true } => phrase!("tally-groups", count, target),
            Kind::Groups { count, target, .. } => phrase!("tally-groups-or-more", count, target),
        }
    }
}

impl Worded for Rule {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Compare(Comparison::Equal, value) => phrase!("rule-equal", value),
            Self::Compare(Comparison::NotEqual, value) => phrase!("rule-not-equal", value),
            Self::Compare(Comparison::Less, value) => phrase!("rule-less", value),
            Self::Compare(Comparison::AtMost, value) => phrase!("rule-at-most", value),
            Self::Compare(Comparison::Greater, value) => phrase!("rule-greater", value),
            Self::Compare(Comparison::AtLeast, value) => phrase!("rule-at-least", value),
            Self::Between(low, high) => phrase!("rule-between", low, high),
            Self::Remainder { divisor, comparison, value } => match (divisor.whole(), comparison, value.whole()) {
                (Some(2), Comparison::Equal, Some(0)) => phrase!("rule-even"),
                (Some(2), Comparison::Equal, Some(1)) => phrase!("rule-odd"),
                _ => phrase!("rule-remainder", divisor, rule = Self::Compare(*comparison, *value).phrase()),
            },
            Self::Face(End::Highest) => phrase!("rule-highest-face"),
            Self::Face(End::Lowest) => phrase!("rule-lowest-face"),
            Self::Ranked(End::Highest, _) => phrase!("rule-among-highest"),
            Self::Ranked(End::Lowest, _) => phrase!("rule-among-lowest"),
            Self::Success => phrase!("rule-successful"),
            Self::Not(inner) => phrase!("rule-not", rule = inner.phrase()),
            Self::Joined(first, rest) => {
                let joined = |(logic, rule): &(Logic, Self)| match logic {
                    Logic::And => phrase!("rule-and", rule = rule.phrase()),
                    Logic::Or => phrase!("rule-or", rule = rule.phrase()),
                    Logic::ExactlyOne => phrase!("rule-or-else", rule = rule.phrase()),
                };
                Phrase::joined([first.phrase()].into_iter().chain(rest.iter().map(joined)), "")
            }
            Self::Of(Aspect::AsFallen, inner) => phrase!("rule-as-rolled", rule = inner.phrase()),
            Self::Of(_, inner) => inner.phrase(),
            Self::Whole { scope: Scope::All, rule, .. } => phrase!("rule-every-die", rule = rule.phrase()),
            Self::Whole { scope: Scope::Any, rule, .. } => phrase!("rule-some-die", rule = rule.phrase()),
            Self::Whole { scope: Scope::Sum | Scope::Subject, rule, .. } => phrase!("rule-sum", rule = rule.phrase()),
        }
    }
}
