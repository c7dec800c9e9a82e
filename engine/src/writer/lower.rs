//! From a pool's steps to a set's modifiers.

use super::clause::{Clause, Condition, NO_SUCH_TEST, fixed};
use super::habits::{Reason, Spelled};
use super::set::{Explosion, Held, Modifier, Selection, Set};
use super::walk::Writer;
use crate::span::Span;
use crate::tree::{
    AddTo, Alike, Aspect, Choice, Deduction, End, Excess, Explode, Ranking, Replaces, Select, Step, Test, Total,
    Transform,
};

/// Modifiers are compared in pairs, so their number is bounded.
const MOST_STEPS: usize = 64;

const NO_SUCH_MODIFIER: Reason = Reason::Lacks("modifier");

impl Writer<'_> {
    /// Gives `set` the modifiers that do what these steps and this total do.
    pub fn lower(&mut self, set: &mut Set, steps: &[Step], total: &Total, span: Span) {
        if steps.len() > MOST_STEPS {
            self.decline(span, Reason::Differs("many"));
            return;
        }
        for (index, step) in steps.iter().enumerate() {
            let modifier = self.step(step, steps.get(index + 1..).unwrap_or_default(), total, set);
            self.add(set, modifier, span);
        }
        let modifier = self.total(total, set.end());
        self.add(set, modifier, span);
        let ranks_all = |modifier: &Modifier| matches!(modifier, Modifier::Select(selection) if selection.ranks_all);
        if set.modifiers.iter().any(ranks_all) && !set.merge_selections() {
            self.decline(span, Reason::Differs("order"));
        }
    }

    fn add(&mut self, set: &mut Set, modifier: Spelled<Option<Modifier>>, span: Span) {
        match modifier {
            Ok(Some(modifier)) if modifier.counts() && set.end().counted => {
                self.decline(span, Reason::Differs("twice"));
            }
            Ok(modifier) => set.modifiers.extend(modifier),
            Err(reason) => drop(self.decline(span, reason)),
        }
    }

    fn step(&mut self, step: &Step, later: &[Step], total: &Total, set: &mut Set) -> Spelled<Option<Modifier>> {
        let dice = set.end();
        Ok(Some(match step {
            Step::Reroll(reroll) if reroll.cap.is_some() => return Err(Reason::Lacks("shared-cap")),
            Step::Reroll(reroll) if reroll.replaces == Replaces::LastRoll && dice.compound => {
                return Err(Reason::Lacks("rolls"));
            }
            Step::Reroll(reroll) => Modifier::Reroll { when: self.clause(&reroll.test, dice)?, once: reroll.once },
            Step::Explode(explode) => self.explosion(explode, later, total, set)?,
            Step::Cascade(_) => return Err(Reason::Differs("order")),
            Step::Unique { test, once } => {
                Modifier::Unique { when: test.as_ref().map(|test| self.clause(test, dice)).transpose()?, once: *once }
            }
            Step::Doubles(AddTo::Pool) => Modifier::Doubles,
            Step::Doubles(_) if set.modifiers.is_empty() && later.is_empty() && matches!(total, Total::Sum) => {
                set.start.parted = true;
                Modifier::Doubles
            }
            Step::AtLeast(bound) => Modifier::AtLeast(fixed(bound)?),
            Step::AtMost(bound) => Modifier::AtMost(fixed(bound)?),
            Step::Transform(transform) => transformation(transform, dice)?,
            Step::Select(select) => Modifier::Select(selection(select, dice)?),
            Step::Filter(test) => Modifier::Filter(Condition::of(test, dice)?),
            Step::Split if !dice.compound => return Ok(None),
            Step::Count(test) => Modifier::Successes(self.clause(test, dice)?),
            Step::Deduct(test, deduction) => self.failures(test, *deduction, set)?,
            Step::Mark(critical, Test::Of(Aspect::AsFallen, test)) if !set.modifiers.iter().any(changes_values) => {
                Modifier::Mark(*critical, self.clause(test, dice)?)
            }
            Step::Mark(critical, test) => Modifier::Mark(*critical, self.clause(test, dice)?),
            Step::MarkSets(_) if matches!(total, Total::Sets(_)) => return Ok(None),
            Step::Paint(coats) => Modifier::Paint(coats.clone()),
            // DiceParser's keep sorts by itself.
            Step::Sort(_) if matches!(later.first(), Some(Step::Select(select)) if select.excess == Excess::Refused) => {
                return Ok(None);
            }
            Step::Sort(order) => Modifier::Sort(*order),
            Step::Doubles(AddTo::SameDie) | Step::Split => return Err(Reason::Lacks("rolls")),
            Step::Join(_) => return Err(Reason::Lacks("earlier-dice")),
            // It changes no total, but the roll's own dialect can say it.
            Step::Report(_) if !self.roll.is_in_target => {
                self.notice("unreported");
                return Ok(None);
            }
            Step::Implode { .. } | Step::Rollover | Step::KeepMiddle(_) => return Err(NO_SUCH_MODIFIER),
            Step::Score(..) | Step::Spare { .. } | Step::Report(_) => return Err(NO_SUCH_MODIFIER),
            Step::AddOne(_) | Step::Deduplicate | Step::Sets(_) | Step::MarkSets(_) => return Err(NO_SUCH_MODIFIER),
        }))
    }

    fn total(&self, total: &Total, dice: Held) -> Spelled<Option<Modifier>> {
        Ok(Some(match total {
            Total::Sum => return Ok(None),
            Total::Rolls(_) | Total::Groups { of_rolls: true, .. } if dice.compound => {
                return Err(Reason::Lacks("rolls"));
            }
            Total::Rolls(test) | Total::Dice(test) => Modifier::Successes(self.clause(test, dice)?),
            Total::Holds(test) => Modifier::Holds(Condition::of(test, dice)?),
            Total::Sets(alike) => {
                let Alike { least, test } = &**alike;
                Modifier::Occurrences(fixed(least)?, test.as_ref().map(|test| self.clause(test, dice)).transpose()?)
            }
            Total::Groups { target, as_text: false, .. } => Modifier::Groups(fixed(target)?),
            Total::Groups { .. } | Total::SetsText(_) => return Err(NO_SUCH_MODIFIER),
        }))
    }

    fn clause(&self, test: &Test, dice: Held) -> Spelled<Clause> {
        Clause::of(test, dice).map(|clause| if self.follows_manual() { clause } else { clause.simplified(dice) })
    }

    fn explosion(&mut self, explode: &Explode, later: &[Step], total: &Total, set: &mut Set) -> Spelled<Modifier> {
        let dice = set.end();
        if explode.cap.is_some() {
            return Err(Reason::Lacks("shared-cap"));
        }
        if dice.compound {
            return Err(Reason::Lacks("rolls"));
        }
        // The sum of a die's rolls so far is not the roll that other targets test.
        if explode.test.contains(|test| matches!(test, Test::Of(Aspect::Value, _))) {
            return Err(NO_SUCH_TEST);
        }
        // DiceParser has no other way to explode than into the same die, but can go on roll by roll.
        let mut compounds = explode.adds_to == AddTo::SameDie;
        if matches!(explode.test, Test::Of(Aspect::LastRoll, _)) {
            let by_rolls = matches!(total, Total::Sum | Total::Rolls(_) | Total::Groups { of_rolls: true, .. });
            match later.iter().find(|step| !matches!(step, Step::Sort(_) | Step::Paint(_))) {
                Some(Step::Split) => compounds = false,
                None if by_rolls => (compounds, set.start.parted) = (false, true),
                _ => {}
            }
        }
        let when = self.clause(&explode.test, dice)?;
        let penetrates = explode.penetrates;
        let cap = explode.cap_each.as_ref().map(|cap| self.amount(cap));
        Ok(Modifier::Explode(Explosion { when, compounds, penetrates, cap }))
    }

    fn failures(&self, test: &Test, deduction: Deduction, set: &Set) -> Spelled<Modifier> {
        let dice = set.end();
        let Some(Modifier::Successes(successes)) = set.modifiers.last() else { return Err(NO_SUCH_MODIFIER) };
        let failures = self.clause(test, dice)?;
        match deduction {
            Deduction::MinusValue => Err(NO_SUCH_MODIFIER),
            _ if deduction != self.habits.deduction && failures.may_overlap(successes, dice) => {
                Err(Reason::Differs("overlap"))
            }
            _ => Ok(Modifier::Failures(failures)),
        }
    }
}

fn changes_values(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::AtLeast(_) | Modifier::AtMost(_) | Modifier::Transform(_))
}

fn transformation(transform: &Transform, dice: Held) -> Spelled<Modifier> {
    if transform.otherwise.is_some() {
        return Err(NO_SUCH_MODIFIER);
    }
    if transform.replaces == Replaces::LastRoll && dice.compound {
        return Err(Reason::Lacks("rolls"));
    }
    let cases = transform.cases.iter().map(|case| Ok((Clause::of(&case.test, dice)?, fixed(&case.then)?)));
    cases.collect::<Spelled<_>>().map(Modifier::Transform)
}

fn selection(select: &Select, dice: Held) -> Spelled<Selection> {
    let asked = fixed(&select.count)?;
    let is_strict = select.excess == Excess::Refused;
    let count = asked.unsigned_abs();
    Ok(match select.choice {
        choice if asked >= 0 => Selection { choice, count, is_strict, ranks_all: select.ranking == Ranking::AllDice },
        // Keeping a negative number keeps all but so many.
        Choice::Keep(End::Highest) if is_strict && count <= dice.least => {
            Selection::new(Choice::Drop(End::Lowest), count)
        }
        Choice::Keep(End::Lowest) if is_strict && count <= dice.least => {
            Selection::new(Choice::Drop(End::Highest), count)
        }
        _ => return Err(Reason::Differs("excess")),
    })
}
