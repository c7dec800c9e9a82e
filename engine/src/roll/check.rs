//! Tests whose operands are worked out, ready to judge dice.

use super::Roller;
use crate::draw::Faces;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::{Number, Rounding, SignOf};
use crate::roll::outcome::die::{Die, Origin, kept};
use crate::span::Span;
use crate::tree::{Aspect, Comparison, End, Logic, Scope, Test};

/// Dice of up to this many sides are tried face by face when a test has a remainder.
const FEW_SIDES: u64 = 4_096;

#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub rule: Rule,
    /// The number of parts in the rule, which is what one use costs.
    pub size: usize,
}

/// A [`Test`] with numbers for operands, and with what it asks of the whole pool answered.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Compare(Comparison, Number),
    Between(i64, i64),
    Remainder {
        divisor: Number,
        comparison: Comparison,
        value: Number,
    },
    Face(End),
    /// As far toward that end as the last die to be chosen, given by its value and id.
    Ranked(End, Option<(Number, u32)>),
    Success,
    Not(Box<Self>),
    Joined(Box<Self>, Vec<(Logic, Self)>),
    Of(Aspect, Box<Self>),
    Whole {
        scope: Scope,
        rule: Box<Self>,
        holds: bool,
    },
}

/// What the tests of a whole pool look at.
#[derive(Clone, Copy)]
pub(super) struct Among<'a> {
    pub dice: &'a [Die],
    pub subject: Option<Number>,
    pub span: Span,
}

impl<'a> Among<'a> {
    pub fn dice(dice: &'a [Die], span: Span) -> Self {
        Self { dice, subject: None, span }
    }
}

impl Roller<'_> {
    pub(super) fn check(&mut self, test: &Test, among: Among<'_>) -> Result<Check> {
        let mut size = 0;
        test.visit(&mut |_| size += 1);
        self.budget.work(size).at(among.span)?;
        Ok(Check { rule: self.rule(test, among)?, size })
    }

    fn rule(&mut self, test: &Test, among: Among<'_>) -> Result<Rule> {
        Ok(match test {
            Test::Compare(comparison, value) => Rule::Compare(*comparison, self.aside(value)?),
            Test::Between(low, high) => Rule::Between(*low, *high),
            Test::Remainder { divisor, comparison, value } => match self.aside(divisor)? {
                zero if zero == Number::ZERO => return Err(Problem::DivisionByZero.at(divisor.span)),
                divisor => Rule::Remainder { divisor, comparison: *comparison, value: self.aside(value)? },
            },
            Test::Face(end) => Rule::Face(*end),
            Test::Rank(end, count) => {
                self.budget.work(among.dice.len() * 4).at(among.span)?;
                Rule::Ranked(*end, last_chosen(among.dice, *end, *count))
            }
            Test::Success => Rule::Success,
            Test::Not(inner) => Rule::Not(Box::new(self.rule(inner, among)?)),
            Test::Joined(first, rest) => {
                let first = Box::new(self.rule(first, among)?);
                let rest = rest.iter().map(|(logic, test)| Ok((*logic, self.rule(test, among)?)));
                Rule::Joined(first, rest.collect::<Result<_>>()?)
            }
            Test::Of(aspect, inner) => Rule::Of(*aspect, Box::new(self.rule(inner, among)?)),
            Test::Whole(scope, inner) => {
                let check = self.check(inner, among)?;
                let holds = self.holds_for_all(*scope, &check, among).at(among.span)?;
                Rule::Whole { scope: *scope, rule: Box::new(check.rule), holds }
            }
        })
    }

    fn holds_for_all(&mut self, scope: Scope, check: &Check, among: Among<'_>) -> Unlocated<bool> {
        self.budget.work(among.dice.len())?;
        match (scope, among.subject) {
            (Scope::Subject, Some(subject)) => Ok(check.holds_for(subject)),
            (Scope::Subject | Scope::Sum, _) => Ok(check.holds_for(Number::sum(kept(among.dice).map(Die::value))?)),
            (Scope::All | Scope::Any, _) => {
                let decisive = scope == Scope::Any;
                for die in kept(among.dice) {
                    if self.passes(check, die)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
        }
    }

    /// Judges a die by its value.
    pub(super) fn passes(&mut self, check: &Check, die: &Die) -> Unlocated<bool> {
        self.budget.work(die.rolls().len())?;
        self.passes_showing(check, die, die.value)
    }

    /// Judges a die by `shown`, where the test does not say what to look at.
    pub(super) fn passes_showing(&mut self, check: &Check, die: &Die, shown: Number) -> Unlocated<bool> {
        let rolls = if matches!(check.rule, Rule::Of(Aspect::AnyRoll, _)) { die.rolls().len().max(1) } else { 1 };
        self.budget.work(check.size.saturating_mul(rolls))?;
        Ok(check.rule.holds(die, shown))
    }

    /// Whether each face is known to pass at least one of the checks.
    pub(super) fn every_face_passes(&mut self, checks: &[&Check], faces: Faces) -> Unlocated<bool> {
        let passes = |roller: &mut Self, face: i64| {
            roller.budget.work(checks.iter().map(|check| check.size).sum())?;
            let die = Die::new(0, face.into(), Origin::Rolled(faces));
            Ok::<_, Problem>(checks.iter().any(|check| check.rule.holds(&die, die.value)))
        };
        if !passes(self, faces.lowest())? || !passes(self, faces.highest())? {
            return Ok(false);
        }
        let Some(candidates) = telling_faces(checks, faces) else { return Ok(false) };
        for face in candidates {
            if !passes(self, face)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Faces among which one fails if any does: a rule changes its answer only next to its numbers.
fn telling_faces(checks: &[&Check], faces: Faces) -> Option<Vec<i64>> {
    if faces.sides() <= FEW_SIDES {
        return Some((0..faces.sides()).map(|side| faces.on_side(side)).collect());
    }
    let mut edges = vec![faces.lowest(), faces.highest()];
    for check in checks {
        check.rule.edges(&mut edges)?;
    }
    let around = edges.into_iter().flat_map(|edge| [edge.saturating_sub(1), edge, edge.saturating_add(1)]);
    Some(around.filter(|face| faces.shows(*face)).collect())
}

fn last_chosen(dice: &[Die], end: End, count: usize) -> Option<(Number, u32)> {
    let mut ranked: Vec<_> = kept(dice).map(|die| (die.value, die.id)).collect();
    let last = count.min(ranked.len()).checked_sub(1)?;
    Some(*ranked.select_nth_unstable_by(last, |a, b| toward(end, a.0, b.0).then(a.1.cmp(&b.1))).1)
}

/// The order that puts that end first.
pub(crate) fn toward(end: End, a: Number, b: Number) -> std::cmp::Ordering {
    match end {
        End::Highest => b.cmp(&a),
        End::Lowest => a.cmp(&b),
    }
}

impl Check {
    /// Judges a number that is no die.
    pub(super) fn holds_for(&self, number: Number) -> bool {
        self.rule.holds(&Die::new(0, number, Origin::Given), number)
    }
}

impl Rule {
    /// Judges a die by `shown`, where the rule does not say what to look at.
    pub fn holds(&self, die: &Die, shown: Number) -> bool {
        match self {
            Self::Compare(comparison, value) => comparison.holds(shown, *value),
            Self::Face(End::Highest) => die.faces().is_some_and(|faces| shown == faces.highest().into()),
            _ => self.any_holds(die, shown),
        }
    }

    /// The commonest rules are judged in the caller's loop, and the others here.
    fn any_holds(&self, die: &Die, shown: Number) -> bool {
        match self {
            Self::Compare(..) | Self::Face(End::Highest) => self.holds(die, shown),
            Self::Between(low, high) => shown >= (*low).into() && shown <= (*high).into(),
            Self::Remainder { divisor, comparison, value } => {
                shown.remainder(*divisor, SignOf::Divisor).is_ok_and(|rest| comparison.holds(rest, *value))
            }
            Self::Face(End::Lowest) => die.faces().is_some_and(|faces| shown == faces.lowest().into()),
            Self::Ranked(end, last) => {
                last.is_some_and(|(value, id)| toward(*end, shown, value).then(die.id.cmp(&id)).is_le())
            }
            Self::Success => die.is_success(),
            Self::Not(inner) => !inner.holds(die, shown),
            Self::Joined(first, rest) => {
                rest.iter().fold(first.holds(die, shown), |so_far, (logic, rule)| match logic {
                    Logic::And => so_far && rule.holds(die, shown),
                    Logic::Or => so_far || rule.holds(die, shown),
                    Logic::ExactlyOne => so_far != rule.holds(die, shown),
                })
            }
            Self::Of(Aspect::Value, inner) => inner.holds(die, die.value),
            Self::Of(Aspect::AsFallen, inner) => inner.holds(die, die.as_fallen()),
            Self::Of(Aspect::LastRoll, inner) => die.last_roll().is_some_and(|roll| inner.holds(die, roll)),
            Self::Of(Aspect::AnyRoll, inner) => die.rolls().iter().any(|roll| inner.holds(die, *roll)),
            Self::Whole { holds, .. } => *holds,
        }
    }

    /// Adds the numbers next to which the answer can change; `None` if it can change anywhere.
    fn edges(&self, edges: &mut Vec<i64>) -> Option<()> {
        match self {
            Self::Compare(_, value) => edges.extend(value.rounded(Rounding::Down).whole()),
            Self::Between(low, high) => edges.extend([low, high]),
            Self::Remainder { .. } | Self::Ranked(..) => return None,
            Self::Face(_) | Self::Success | Self::Whole { .. } => {}
            Self::Not(inner) | Self::Of(_, inner) => inner.edges(edges)?,
            Self::Joined(first, rest) => {
                first.edges(edges)?;
                rest.iter().try_for_each(|(_, rule)| rule.edges(edges))?;
            }
        }
        Some(())
    }
}
