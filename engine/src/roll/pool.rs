//! A pool from start to end: its dice, its steps, its total.

use std::collections::HashSet;

use super::Roller;
use super::value::Value;
use crate::draw::Faces;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::die::{Die, Origin, kept};
use crate::roll::outcome::{Note, NoteKind, Set, Tally};
use crate::span::Span;
use crate::tree::{Critical, Dice, Expr, Gather, Pool, Sides, Source, Step, Total};

/// A pool on its way through its steps.
pub(super) struct Tray {
    pub dice: Vec<Die>,
    pub span: Span,
    pub tallies: Vec<Tally>,
    /// The cap that the last explosion worked out, for further batches to share.
    pub cap_each: Option<u64>,
    pub is_further_batch: bool,
    /// The id of the last die of the first throw.
    pub last_thrown: u32,
    /// Dice that join the others after the last step.
    pub aside: Vec<Die>,
}

impl Tray {
    pub fn new(dice: Vec<Die>, span: Span) -> Self {
        let last_thrown = dice.last().map_or(0, |die| die.id);
        Self {
            dice,
            span,
            tallies: Vec::new(),
            cap_each: None,
            is_further_batch: false,
            last_thrown,
            aside: Vec::new(),
        }
    }
}

impl Roller<'_> {
    pub(super) fn pool(&mut self, pool: &Pool) -> Result<Value> {
        let outer = self.current.outer_sets.len();
        let mut tray = Tray::new(self.dice_from(&pool.source, pool.span)?, pool.span);
        self.steps(&pool.steps, &mut tray)?;
        let value = if matches!(pool.total, Total::Sum) { None } else { self.total(&pool.total, &mut tray)? };
        if !pool.steps.iter().any(|step| matches!(step, Step::Mark(..))) {
            mark_lone_d20(&mut tray.dice);
        }
        tray.dice.append(&mut tray.aside);
        self.current.outer_sets.truncate(outer);
        let set = self.keep_set(tray)?;
        Ok(value.unwrap_or(Value::Pool(set)))
    }

    /// Files a finished pool, as the instruction's latest.
    pub(super) fn keep_set(&mut self, tray: Tray) -> Result<usize> {
        self.budget.hold(2).at(tray.span)?;
        let set = self.sets.len();
        self.sets.push(Set { total: worth(&tray.dice).at(tray.span)?, dice: tray.dice });
        self.current.outer_sets.push(set);
        self.current.latest = Some(set);
        self.note(tray.span, NoteKind::Dice(set));
        self.note_tallies(tray.span, tray.tallies);
        Ok(set)
    }

    pub(super) fn note_tallies(&mut self, span: Span, tallies: Vec<Tally>) {
        if !tallies.is_empty() {
            self.note(span, NoteKind::Tallies(tallies.into()));
        }
    }

    fn dice_from(&mut self, source: &Source, span: Span) -> Result<Vec<Die>> {
        match source {
            Source::Dice(dice) => self.roll_dice(dice, span),
            Source::Totals(members) => members.iter().map(|member| self.member(member)).collect(),
            Source::Members(expr) => {
                let members = self.members(expr)?;
                self.budget.hold(members.len()).at(span)?;
                Ok(members.into_iter().map(|member| self.new_die(member, Origin::Given)).collect())
            }
            Source::Copy(expr) => match self.value(expr)? {
                Value::Pool(set) => {
                    // The dice will be shown, so the sum that a reference noted would say nothing more.
                    let is_its_sum = |note: &Note| note.span == expr.span && matches!(note.kind, NoteKind::Value(_));
                    if self.notes.last().is_some_and(is_its_sum) {
                        self.notes.pop();
                    }
                    self.kept_in(&[set]).at(span)
                }
                _ => Err(Problem::NeedsDice.at(span)),
            },
            Source::Latest => {
                let set = self.current.latest.ok_or(Problem::NoEarlierDice).at(span)?;
                self.kept_in(&[set]).at(span)
            }
            Source::Earlier(gather) => self.gather(gather).at(span),
        }
    }

    fn member(&mut self, member: &Expr) -> Result<Die> {
        self.budget.hold(1).at(member.span)?;
        self.current.latest = None;
        let total = self.number(member)?;
        Ok(self.new_die(total, Origin::Given))
    }

    fn roll_dice(&mut self, dice: &Dice, span: Span) -> Result<Vec<Die>> {
        let count = self.amount(&dice.count, dice.at_least_one.into())?;
        let faces = match &dice.sides {
            Sides::Fixed(faces) => *faces,
            Sides::UpTo(sides) => match Faces::range(1, self.aside(sides)?.require_whole().at(sides.span)?) {
                Some(faces) => faces,
                None if count == 0 && sides.whole_literal() == Some(0) => return Ok(Vec::new()),
                None => return Err(Problem::NoSides.at(sides.span)),
            },
        };
        self.budget.allow(faces).at(span)?;
        if dice.distinct { self.distinct_dice(count, faces) } else { self.batch(count, faces) }.at(span)
    }

    pub(super) fn batch(&mut self, count: u64, faces: Faces) -> Unlocated<Vec<Die>> {
        self.budget.expect_draws(count)?;
        if let Some(guide) = self.source.guide() {
            guide.expect_batch(count, faces)?;
        }
        let mut dice = Vec::with_capacity(count as usize);
        for _ in 0..count {
            let face = self.draw(faces)?;
            dice.push(self.new_die(face, Origin::Rolled(faces)));
        }
        Ok(dice)
    }

    fn distinct_dice(&mut self, count: u64, faces: Faces) -> Unlocated<Vec<Die>> {
        if count > faces.values() {
            return Err(Problem::NotEnough { wanted: count, most: faces.values() });
        }
        self.budget.expect_draws(count)?;
        let mut dice = Vec::new();
        let mut seen = HashSet::new();
        while (dice.len() as u64) < count {
            let face = self.draw_until(faces, 1, |face| !seen.contains(&face))?;
            if seen.insert(face) {
                dice.push(self.new_die(face, Origin::Rolled(faces)));
            }
        }
        Ok(dice)
    }

    pub(super) fn gather(&mut self, gather: &Gather) -> Unlocated<Vec<Die>> {
        let mut sets = Vec::new();
        for &instruction in &gather.instructions {
            let done = self.earlier(instruction)?;
            match done.value {
                _ if done.absorbed => return Err(Problem::NoEarlierDice),
                _ if gather.all_sets && done.outer_sets.is_empty() => return Err(Problem::NoEarlierDice),
                Value::Pool(set) if !gather.all_sets => sets.push(set),
                _ => sets.extend(&done.outer_sets),
            }
            self.budget.work(1 + sets.len())?;
        }
        if gather.absorbs {
            gather.instructions.iter().for_each(|instruction| self.absorb(*instruction));
        }
        self.kept_in(&sets)
    }

    /// Copies of the kept dice of these sets, each die once.
    pub(super) fn kept_in(&mut self, sets: &[usize]) -> Unlocated<Vec<Die>> {
        let mut dice = Vec::new();
        let mut seen = HashSet::new();
        for &set in sets {
            let source = &self.sets[set].dice;
            self.budget.hold(source.iter().map(|die| die.rolls().len().max(1)).sum())?;
            dice.reserve(kept(source).count());
            dice.extend(kept(source).filter(|die| sets.len() == 1 || seen.insert(die.id)).map(Die::copy));
        }
        Ok(dice)
    }
}

pub(super) fn worth(dice: &[Die]) -> Unlocated<Number> {
    let plain = |sum: i64, die: &Die| sum.checked_add(die.value.whole().filter(|_| die.score.is_none())?);
    match kept(dice).try_fold(0, plain) {
        Some(sum) => Ok(sum.into()),
        None => kept(dice).try_fold(Number::ZERO, |total, die| total.plus(die.worth()?)),
    }
}

/// Every table cares about a natural 20 or 1, so a lone d20 is marked without being asked.
fn mark_lone_d20(dice: &mut [Die]) {
    let mut kept = dice.iter_mut().filter(|die| die.kept);
    if let (Some(die), None) = (kept.next(), kept.next())
        && die.faces() == Some(Faces::D20)
        && die.rolls().len() == 1
    {
        die.critical = match die.value.whole() {
            Some(20) => Some(Critical::Success),
            Some(1) => Some(Critical::Failure),
            _ => None,
        };
    }
}
