//! Solves pools. Where nothing ranks the dice, a pool is the sum of what each die comes to.

use super::capped::{argument, has_cap};
use super::chances::{Chances, Lost, Mixer};
use super::cost::{Tried, Unsolved, require};
use super::mixture::{Chain, Mixture, Stepped, is_cut, points_of};
use super::score::Scoring;
use super::solver::Solver;
use crate::draw::Faces;
use crate::error::Problem;
use crate::number::Number;
use crate::roll::as_amount;
use crate::roll::outcome::die::Origin;
use crate::span::Span;
use crate::tree::{Dice, Expr, ExprKind, Operator, Picks, Pool, Pooled, Sides, Source, Step, Total};

/// Each explosion recurses, so this bounds the stack.
const MOST_STEPS: usize = 32;
/// So does each argument that has to be worked out.
const MOST_ARGUMENTS: usize = 3;

/// Dice that are all alike and independent.
pub(super) struct Batch<'t> {
    pub die: Mixture,
    pub count: Counts,
    pub steps: Vec<&'t Step>,
}

/// How many dice there may be, in rising order.
#[derive(Clone)]
pub(super) struct Counts {
    pub chances: Vec<(u64, f64)>,
    pub lost: Lost,
}

impl Counts {
    fn exactly(count: u64) -> Self {
        Self { chances: vec![(count, 1.0)], lost: Lost::default() }
    }

    fn fixed(&self) -> Option<u64> {
        match self.chances[..] {
            [(count, _)] if self.lost.chance() == 0.0 => Some(count),
            _ => None,
        }
    }

    pub fn most(&self) -> u64 {
        self.chances.last().map_or(0, |(count, _)| *count)
    }
}

impl Solver<'_> {
    /// A pool, with any totals of copies of its dice that are added to it or taken away.
    pub fn pool(&mut self, pool: &Pool, recounts: &[(Operator, &Total)]) -> Tried<Chances> {
        let mut scoring = Scoring::new(&pool.total, pool.span);
        recounts.iter().for_each(|(operator, total)| scoring.add(*operator, total, true));
        self.pool_scored(pool, &scoring)
    }

    pub fn pool_scored(&mut self, pool: &Pool, scoring: &Scoring<'_>) -> Tried<Chances> {
        let steps = self.telling(&pool.steps)?;
        let is_worked_out = |step| argument(step).is_some_and(|argument| argument.literal().is_none());
        if let Some(index) = pool.steps.iter().position(is_worked_out) {
            require(pool.steps.iter().filter(|step| is_worked_out(step)).count() <= MOST_ARGUMENTS)?;
            return self.for_each_argument(pool, index, scoring);
        }
        let batches = match &pool.source {
            Source::Dice(dice) => return self.dice(dice, steps, scoring),
            Source::Totals(members) => {
                // With no member to carry the steps, only the roller sees which of them are refused.
                require(!members.is_empty())?;
                members.iter().map(|member| self.member(member, &steps)).collect::<Tried<_>>()?
            }
            Source::Copy(Expr { kind: ExprKind::Picks(picks), .. }) => vec![self.picked(picks, steps)?],
            Source::Members(_) | Source::Copy(_) | Source::Latest | Source::Earlier(_) => return Err(Unsolved),
        };
        self.batches(batches, scoring)
    }

    pub fn picks(&mut self, picks: &Picks) -> Tried<Chances> {
        let batch = self.picked(picks, Vec::new())?;
        self.batches(vec![batch], &Scoring::new(&Total::Sum, Span::default()))
    }

    /// A group whose one member is a sum of sets and other terms.
    pub fn pooled(&mut self, group: &Pooled) -> Tried<Chances> {
        let member = &group.member;
        let terms: Vec<_> = match &member.kind {
            ExprKind::Chain(first, links) => [(Operator::Add, &**first)]
                .into_iter()
                .chain(links.iter().map(|link| (link.operator, &link.operand)))
                .collect(),
            _ => vec![(Operator::Add, member)],
        };
        let shared = self.telling(&group.steps)?;
        require(shared.iter().all(|step| matches!(step, Step::Select(_) | Step::Count(_) | Step::Deduct(..))))?;
        let mut batches = Vec::new();
        let mut bonus = Chances::certain(Number::ZERO);
        for (operator, term) in terms {
            let term = match (operator, &term.kind) {
                (Operator::Add, ExprKind::Pool(pool)) if !term.sets().is_empty() => {
                    batches.push(self.set_of_group(pool, &shared)?);
                    continue;
                }
                _ if !term.sets().is_empty() => return Err(Unsolved),
                (Operator::Add, _) => self.expression(term)?,
                (Operator::Subtract, _) => self.expression(term)?.negated()?,
                _ => return Err(Unsolved),
            };
            require(term.is_whole())?;
            bonus = bonus.plus(&term, self.budget)?;
        }
        let mut scoring = Scoring::new(&Total::Sum, member.span);
        if group.counts_with_arithmetic.is_empty() {
            return self.batches(batches, &scoring)?.plus(&bonus, self.budget);
        }
        scoring.with_bonus = Some((bonus.constant().ok_or(Unsolved)?, &group.counts_with_arithmetic));
        self.batches(batches, &scoring)
    }

    /// What one die comes to after these steps, with the dice that it explodes into.
    pub fn worth(&mut self, mut die: Mixture, steps: &[&Step], scoring: &Scoring<'_>) -> Tried<Chances> {
        for (index, step) in steps.iter().enumerate() {
            let rest = &steps[index + 1..];
            match self.step(die, step, scoring.after(rest))? {
                Stepped::One(next) => die = next,
                Stepped::Chain(chain) => return self.worth_of_chain(*chain, rest, scoring),
            }
        }
        self.score(die, scoring)
    }

    /// The steps that bear on the total.
    fn telling<'t>(&mut self, steps: &'t [Step]) -> Tried<Vec<&'t Step>> {
        require(steps.len() <= MOST_STEPS)?;
        let mut telling = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Sort(_) | Step::Paint(_) | Step::Report(_) => {}
                Step::Mark(_, test) => drop(self.check(test)?),
                // To a later step, a die of a set would look like a success.
                Step::MarkSets(alike) if steps[index + 1..].iter().all(|step| matches!(step, Step::Sort(_))) => {
                    as_amount(self.constant(&alike.least)?, 0)?;
                    alike.test.iter().try_for_each(|test| self.check(test).map(drop))?;
                }
                _ => telling.push(step),
            }
        }
        Ok(telling)
    }

    fn dice(&mut self, dice: &Dice, steps: Vec<&Step>, scoring: &Scoring<'_>) -> Tried<Chances> {
        // Such dice come to the same as rerolling those that repeat.
        let unique = Step::Unique { test: None, once: false };
        let steps: Vec<_> = dice.distinct.then_some(&unique).into_iter().chain(steps).collect();
        let count = self.counts(&dice.count, dice.at_least_one.into())?;
        let sides = match &dice.sides {
            Sides::UpTo(sides) if dice.sides.known().is_none() => sides,
            sides => return self.dice_with(sides.known().ok_or(Unsolved)?, count, steps, scoring),
        };
        // `0d0` is an empty pool.
        require(sides.literal().is_none())?;
        let sizes = self.expression(sides)?;
        let mut mixer = Mixer::after(sizes.lost);
        mixer.lost.widen([true; 2]);
        for (size, chance) in sizes.points {
            match size.require_whole().and_then(|size| Faces::range(1, size).ok_or(Problem::NoSides)) {
                Ok(faces) => {
                    mixer.add(&self.dice_with(faces, count.clone(), steps.clone(), scoring)?, chance, self.budget)?
                }
                Err(problem) => mixer.lost.fail(chance, &problem.at(sides.span)),
            }
        }
        mixer.finish(self.budget)
    }

    fn dice_with(&mut self, faces: Faces, count: Counts, steps: Vec<&Step>, scoring: &Scoring<'_>) -> Tried<Chances> {
        require(faces.sides() <= self.budget.limits().sides)?;
        match (&steps[..], count.fixed(), scoring.is_sum()) {
            ([], _, true) => {
                let die = Chances { points: points_of(faces, self.budget)?, lost: Lost::default() };
                self.sum(die, &count)
            }
            ([Step::Doubles(_)], Some(dice), true) => self.doubles(faces, dice),
            ([Step::Unique { test: None, once: false }], Some(dice), true) => self.all_different(faces, dice),
            ([first, ..], Some(dice), _) if has_cap(first) => self.capped(faces, dice, &steps, scoring),
            _ => {
                let die = Mixture::fresh(faces, self.budget)?;
                self.batches(vec![Batch { die, count, steps }], scoring)
            }
        }
    }

    fn counts(&mut self, count: &Expr, least: u8) -> Tried<Counts> {
        let Chances { points, mut lost } = self.expression(count)?;
        let mut chances = Vec::new();
        for (value, chance) in points {
            match as_amount(value, least) {
                Ok(amount) => chances.push((amount, chance)),
                Err(problem) => lost.fail(chance, &problem.at(count.span)),
            }
        }
        let counts = Counts { chances, lost };
        require(counts.most() <= self.budget.limits().dice)?;
        Ok(counts)
    }

    fn member<'t>(&mut self, member: &Expr, steps: &[&'t Step]) -> Tried<Batch<'t>> {
        let Chances { points, lost } = self.expression(member)?;
        require(lost.error.is_none())?;
        let die = Mixture { lost, ..Mixture::showing(&points, Origin::Given, self.budget)? };
        Ok(Batch { die, count: Counts::exactly(1), steps: steps.to_vec() })
    }

    fn picked<'t>(&mut self, picks: &Picks, steps: Vec<&'t Step>) -> Tried<Batch<'t>> {
        require(picks.numbers_are_dice && !picks.unique && picks.entries.iter().all(|entry| entry.weight >= 0))?;
        let sides = Number::sum(picks.entries.iter().map(|entry| entry.weight.into()))?.to_f64();
        let mut points = Vec::new();
        for entry in picks.entries.iter().filter(|entry| entry.weight > 0) {
            points.push((entry.text.parse::<i64>().map_err(|_| Unsolved)?.into(), entry.weight as f64 / sides));
        }
        require(!points.is_empty())?;
        let die = Mixture::showing(&points, Origin::Picked, self.budget)?;
        Ok(Batch { die, count: self.counts(&picks.count, 1)?, steps })
    }

    fn set_of_group<'t>(&mut self, pool: &'t Pool, shared: &[&'t Step]) -> Tried<Batch<'t>> {
        let (Source::Dice(dice), Total::Sum) = (&pool.source, &pool.total) else { return Err(Unsolved) };
        let mut steps = self.telling(&pool.steps)?;
        require(!dice.distinct && (shared.is_empty() || !steps.iter().any(|step| matches!(step, Step::Select(_)))))?;
        require(shared.is_empty() || !pool.steps.iter().any(|step| matches!(step, Step::MarkSets(_))))?;
        steps.extend(shared);
        let die = Mixture::fresh(dice.sides.known().ok_or(Unsolved)?, self.budget)?;
        let count = self.counts(&dice.count, dice.at_least_one.into())?;
        Ok(Batch { die, count, steps })
    }

    /// Batches are ranked together if they share a selection, and are otherwise added up.
    fn batches(&mut self, batches: Vec<Batch<'_>>, scoring: &Scoring<'_>) -> Tried<Chances> {
        let selection = |batch: &Batch<'_>| {
            batch.steps.iter().find(|step| matches!(step, Step::Select(_))).map(|step| std::ptr::from_ref(*step))
        };
        let first = batches.first().and_then(selection);
        if first.is_some() && batches.iter().all(|batch| selection(batch) == first) {
            return self.ranked(batches, scoring);
        }
        let mut total = Chances::certain(Number::ZERO);
        for batch in batches {
            let sum = if selection(&batch).is_some() {
                self.ranked(vec![batch], scoring)?
            } else {
                let Batch { die, count, steps } = batch;
                let worth = self.each_of(count.most(), |solver| solver.worth(die, &steps, scoring))?;
                // How fractions round depends on the order of the dice.
                require(count.most() <= 1 || worth.is_whole())?;
                self.sum(worth, &count)?
            };
            total = total.plus(&sum, self.budget)?;
        }
        Ok(total)
    }

    /// The sum of a number of dice, which may itself be rolled.
    fn sum(&mut self, die: Chances, count: &Counts) -> Tried<Chances> {
        match count.fixed() {
            Some(1) => return Ok(die),
            Some(dice) => return die.repeated(dice, self.tolerance, self.budget),
            None => {}
        }
        let mut mixer = Mixer::after(count.lost.clone());
        mixer.lost.widen([may_fall(&die), true]);
        let mut sum = Chances::certain(Number::ZERO);
        let mut so_far = 0;
        let tolerance = self.tolerance / count.chances.len() as f64;
        for &(dice, chance) in &count.chances {
            sum = sum.plus(&die.repeated(dice - so_far, tolerance, self.budget)?, self.budget)?;
            sum.trim(die.lost.open, tolerance);
            so_far = dice;
            mixer.add(&sum, chance, self.budget)?;
        }
        mixer.finish(self.budget)
    }

    fn worth_of_chain(&mut self, chain: Chain, steps: &[&Step], scoring: &Scoring<'_>) -> Tried<Chances> {
        let [stays, goes] = chain.first.map(|die| self.worth(die, steps, scoring));
        let [added_stays, added_goes] = chain.added.map(|die| self.worth(die, steps, scoring));
        self.series([&stays?, &goes?], [&added_stays?, &added_goes?], chain.cap)
    }

    /// The sum along a chain. Each pair is what a link adds if it ends the chain, and if it goes on.
    pub fn series(&mut self, first: [&Chances; 2], [stays, goes]: [&Chances; 2], cap: u64) -> Tried<Chances> {
        let mut mixer = Mixer::default();
        mixer.add(first[0], 1.0, self.budget)?;
        let mut going = first[1].clone();
        for added in 1..=cap {
            if going.points.is_empty() {
                break;
            }
            if added > 1 && is_cut(going.mass(), self.tolerance, cap) {
                let may_rise = goes.lost.open[1] || goes.ends().is_some_and(|[_, high]| high > Number::ZERO);
                going.lost.cut_off(going.mass(), [may_fall(goes) || cap < u64::MAX, may_rise || cap < u64::MAX]);
                going.points.clear();
                break;
            }
            mixer.add(&going.plus(stays, self.budget)?, 1.0, self.budget)?;
            going = going.plus(goes, self.budget)?;
        }
        mixer.add(&going, 1.0, self.budget)?;
        mixer.finish(self.budget)
    }
}

/// Whether adding it may lower a sum.
fn may_fall(term: &Chances) -> bool {
    term.lost.open[0] || term.ends().is_some_and(|[low, _]| low < Number::ZERO)
}
