//! tilttek's modifiers. Each may be given once, and they apply in the order of [`Slot`].

use std::sync::Arc;

use nom::bytes::complete::take_while1;
use nom::character::complete::{char, multispace0, one_of};
use nom::sequence::terminated;

use super::condition::{bracketed, condition, int, point, required_trigger, test, trigger};
use super::{Tilttek, switch_comes_next};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, at_least, separated};
use crate::dialects::kit::modifiers::{KEEP_AND_DROP, SORTS, Slots};
use crate::error::{Problem, Result, Wanted};
use crate::span::Span;
use crate::text::token;
use crate::tree::{
    AddTo, Alike, Aspect, Case, Choice, Critical, Deduction, End, Excess, Explode, Expr, Order, Pool, Replaces, Reroll,
    Select, Source, Step, Test, Total, Transform,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Reroll,
    Unique,
    Explode,
    Doubles,
    Min,
    Max,
    Transform,
    Filter,
    Select,
    Count,
    Deduct,
    Success,
    Failure,
    Look,
    Sort,
}

#[derive(Clone, Copy)]
enum Name {
    Reroll { once: bool },
    Unique { once: bool },
    Explode(AddTo, bool),
    Add,
    T,
    Min,
    Max,
    F,
    Advantage(End),
    Select(Choice),
    Count,
    Occurrences,
    Groups,
    Mark(Critical),
    Look,
    Sort(Order),
}

const NAMES: &[(&str, Name)] = &[
    ("ro", Name::Reroll { once: true }),
    ("r", Name::Reroll { once: false }),
    ("uo", Name::Unique { once: true }),
    ("u", Name::Unique { once: false }),
    ("!!p", Name::Explode(AddTo::SameDie, true)),
    ("!!", Name::Explode(AddTo::SameDie, false)),
    ("!p", Name::Explode(AddTo::Pool, true)),
    ("!", Name::Explode(AddTo::Pool, false)),
    ("adv", Name::Advantage(End::Highest)),
    ("dis", Name::Advantage(End::Lowest)),
    ("a", Name::Add),
    ("t", Name::T),
    ("min", Name::Min),
    ("max", Name::Max),
    ("f", Name::F),
    ("cs", Name::Mark(Critical::Success)),
    ("cf", Name::Mark(Critical::Failure)),
    ("c", Name::Count),
    ("o", Name::Occurrences),
    ("g", Name::Groups),
    ("look", Name::Look),
];

/// A set with the modifiers read so far.
struct Set {
    source: Source,
    slots: Slots<Slot>,
    total: Total,
    failures: Option<Span>,
}

impl Tilttek {
    /// Reads the modifiers of the set that began at `start`.
    pub(super) fn modifiers(&mut self, c: &mut Cursor<'_>, start: usize, source: Source) -> Result<Expr> {
        let mut set = Set { source, slots: Slots::default(), total: Total::Sum, failures: None };
        while !switch_comes_next(c) {
            let from = c.next();
            let name = c
                .pick(NAMES)
                .or_else(|| c.pick(KEEP_AND_DROP).map(Name::Select))
                .or_else(|| c.pick(SORTS).map(Name::Sort));
            let Some(name) = name.or(c.sees(one_of("<>=")).then_some(Name::Count)) else { break };
            let counted = !matches!(set.total, Total::Sum) || set.slots.get(Slot::Count).is_some();
            let step = self.modifier(c, name, from, &mut set)?;
            if counted && matches!(name, Name::Count | Name::Occurrences | Name::Groups) {
                return Err(c.fault(from, Problem::Twice));
            }
            let Some((slot, step)) = step else { continue };
            if slot <= Slot::Doubles && !matches!(set.source, Source::Dice(_)) {
                return Err(Problem::NotRolled.at(c.since(from)));
            }
            set.slots.put(c, from, slot, step)?;
        }
        set.finish(c.since(start))
    }

    /// Gives the modifier's step, or else sets what the set comes to.
    fn modifier(&mut self, c: &mut Cursor<'_>, name: Name, from: usize, set: &mut Set) -> Result<Option<(Slot, Step)>> {
        let opens = c.sees(char('['));
        Ok(Some(match name {
            Name::Reroll { once } => (Slot::Reroll, Step::Reroll(Reroll::new(required_trigger(c)?, once))),
            Name::Unique { once } => (Slot::Unique, Step::Unique { test: None, once }),
            Name::Explode(adds_to, penetrates) => {
                let explode = Explode::new(trigger(c)?.unwrap_or(Test::Face(End::Highest)), adds_to);
                let cap_each = self.parenthesised(c)?.map(|cap| at_least(1, cap)).transpose()?;
                (Slot::Explode, Step::Explode(Explode { penetrates, cap_each, ..explode }))
            }
            Name::Add => (
                Slot::Explode,
                Step::Explode(Explode::new(required_trigger(c)?, AddTo::SameDie).once_each(c.since(from))),
            ),
            Name::T if opens => (Slot::Transform, transform(c)?),
            Name::T => (Slot::Doubles, Step::Doubles(AddTo::Pool)),
            Name::Min => (Slot::Min, Step::AtLeast(int(c)?)),
            Name::Max => (Slot::Max, Step::AtMost(int(c)?)),
            Name::F if opens => (Slot::Filter, Step::Filter(bracketed(c, condition)?)),
            Name::F => {
                let test = point(c)?.ok_or_else(|| c.expected(Wanted::Test))?;
                set.failures = Some(c.since(from));
                (Slot::Deduct, Step::Deduct(test, Deduction::UnlessSuccess))
            }
            Name::Advantage(end) => match &mut set.source {
                Source::Dice(dice) if dice.count.whole_literal() == Some(1) => {
                    let one = std::mem::replace(&mut dice.count, Expr::number(2, c.since(from)));
                    (Slot::Select, Step::Select(Select::new(Choice::Keep(end), one)))
                }
                _ => return Err(c.fault(from, Problem::NotApplicable)),
            },
            Name::Select(choice) => {
                (Slot::Select, Step::Select(Select::new(choice, at_least(1, c.required_integer()?)?)))
            }
            Name::Mark(critical) => {
                let slot = if critical == Critical::Success { Slot::Success } else { Slot::Failure };
                (slot, Step::Mark(critical, trigger(c)?.unwrap_or(critical.usual_face()).of(Aspect::AsFallen)))
            }
            Name::Look => (Slot::Look, look(c)?),
            Name::Sort(order) => (Slot::Sort, Step::Sort(order)),
            Name::Count | Name::Occurrences | Name::Groups => return count(c, name, from, set),
        }))
    }
}

fn count(c: &mut Cursor<'_>, name: Name, from: usize, set: &mut Set) -> Result<Option<(Slot, Step)>> {
    set.total = match name {
        Name::Occurrences => {
            let least = at_least(1, c.integer()?.unwrap_or(Expr::number(2, c.since(from))))?;
            Total::Sets(Box::new(Alike { least, test: c.sees(char('[')).then(|| bracketed(c, test)).transpose()? }))
        }
        Name::Groups => Total::Groups { target: at_least(1, c.required_integer()?)?, of_rolls: false, as_text: false },
        _ => match if c.at() > from { bracketed(c, condition)? } else { required_trigger(c)? } {
            test @ Test::Whole(..) => Total::Holds(test),
            test => return Ok(Some((Slot::Count, Step::Count(test)))),
        },
    };
    Ok(None)
}

/// `[>5:15,<=2:-1]`
fn transform(c: &mut Cursor<'_>) -> Result<Step> {
    c.expect("[")?;
    let case = |c: &mut Cursor<'_>| {
        let start = c.at();
        let test = condition(c)?;
        if matches!(test, Test::Whole(..)) {
            return Err(Problem::PoolTest.at(c.since(start)));
        }
        c.expect(":")?;
        Ok(Case { test, then: int(c)? })
    };
    Ok(Step::Transform(Box::new(Transform {
        cases: separated(c, ",", "]", case)?,
        otherwise: None,
        replaces: Replaces::Die,
    })))
}

/// `[2:accent,muted]`. Only the last entry may go without a number.
fn look(c: &mut Cursor<'_>) -> Result<Step> {
    c.expect("[")?;
    let entry = |c: &mut Cursor<'_>| {
        let count = c.take(terminated(token::digits, (multispace0, char(':')))).map(token::index);
        let name = c
            .take(take_while1(|c: char| c.is_alphanumeric() || "-_".contains(c)))
            .ok_or_else(|| c.expected(Wanted::Text))?;
        if count.is_none() && c.sees(char(',')) { Err(c.unexpected()) } else { Ok((count, Arc::from(name))) }
    };
    separated(c, ",", "]", entry).map(Step::Paint)
}

impl Set {
    fn finish(self, span: Span) -> Result<Expr> {
        if let (Some(failures), None) = (self.failures, self.slots.get(Slot::Count)) {
            return Err(Problem::FailuresAlone.at(failures));
        }
        if let (Some(Step::AtLeast(min)), Some(Step::AtMost(max))) =
            (self.slots.get(Slot::Min), self.slots.get(Slot::Max))
            && min.literal() > max.literal()
        {
            return Err(Problem::Backwards.at(span));
        }
        let filtered = self.slots.get(Slot::Filter).is_some();
        let mut steps = self.slots.into_steps();
        for step in &mut steps {
            if let Step::Select(select) = step {
                limit_to_the_count(select, &self.source, filtered)?;
            }
        }
        Ok(Pool { total: self.total, ..Pool::new(self.source, steps, span) }.into_expr())
    }
}

/// Keeping more than the count, or dropping all of it, is refused. Earlier dice have no count.
fn limit_to_the_count(select: &mut Select, source: &Source, filtered: bool) -> Result<()> {
    let count = match source {
        Source::Dice(dice) => dice.count.whole_literal().map(i64::unsigned_abs),
        Source::Totals(members) => Some(members.len() as u64),
        _ => return Ok(()),
    };
    let wanted = select.count.whole_literal().map_or(0, i64::unsigned_abs);
    match count.map(|count| count - u64::from(matches!(select.choice, Choice::Drop(_)))) {
        Some(most) if wanted > most => return Err(Problem::NotEnough { wanted, most }.at(select.count.span)),
        None if !filtered => select.excess = Excess::Refused,
        _ => {}
    }
    Ok(())
}
