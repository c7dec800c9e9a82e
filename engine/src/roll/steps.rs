//! Runs a pool's steps, and holds those that neither draw nor rank dice.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Roller;
use super::check::{Among, Check};
use super::pool::Tray;
use crate::error::{At, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::Tally;
use crate::roll::outcome::die::{Die, Origin, Score, kept, kept_mut};
use crate::tree::{Alike, Deduction, Expr, Replaces, Step, Test, Transform};

impl Roller<'_> {
    pub(super) fn steps(&mut self, steps: &[Step], tray: &mut Tray) -> Result<()> {
        for (index, step) in steps.iter().enumerate() {
            self.budget.work(tray.dice.len() + 1).at(tray.span)?;
            self.step(step, &steps[..index], tray)?;
        }
        Ok(())
    }

    fn step(&mut self, step: &Step, earlier: &[Step], tray: &mut Tray) -> Result<()> {
        let span = tray.span;
        match step {
            Step::Reroll(reroll) => self.reroll(reroll, tray),
            Step::Explode(explode) => self.explode(explode, tray),
            Step::Cascade(cascade) => self.cascade(cascade, tray),
            Step::AddOne(test) => self.add_one(test, tray),
            Step::Implode { test, subtracts } => self.implode(test, *subtracts, tray),
            Step::Rollover => self.rollover(tray).at(span),
            Step::Unique { test, once } => self.unique(test.as_ref(), *once, tray),
            Step::Doubles(adds_to) => self.doubles(*adds_to, earlier, tray),
            Step::AtLeast(bound) => self.bound(bound, Number::max, tray),
            Step::AtMost(bound) => self.bound(bound, Number::min, tray),
            Step::Transform(transform) => self.transform(transform, tray),
            Step::Select(select) => self.select(select, tray),
            Step::KeepMiddle(count) => self.keep_middle(*count, tray).at(span),
            Step::Sort(order) => self.sort(*order, tray).at(span),
            Step::Filter(test) => self.judge(test, tray, |die, passes| die.kept = passes).map(drop),
            Step::Deduplicate => self.deduplicate(tray).at(span),
            Step::Split => self.split(tray).at(span),
            Step::Sets(alike) => self.one_die_for_each_set(alike, tray),
            Step::Join(gather) => {
                let mut dice = self.gather(gather).at(span)?;
                let taken: HashSet<_> = dice.iter().map(|die| die.id).collect();
                dice.extend(tray.dice.drain(..).filter(|die| !taken.contains(&die.id)));
                tray.dice = dice;
                Ok(())
            }
            Step::Count(test) => {
                let (hits, check) =
                    self.judge(test, tray, |die, passes| die.score = Some(Score::Worth(passes.into())))?;
                tray.tallies = vec![Tally::successes(hits, check)];
                Ok(())
            }
            Step::Deduct(test, deduction) => self.deduct(test, *deduction, tray),
            Step::Score(test, more) => {
                let (hits, check) =
                    self.judge(test, tray, |die, passes| die.add_worth(if passes { *more } else { 0 }))?;
                tray.tallies.push(if *more < 0 { Tally::failures(hits, check) } else { Tally::successes(hits, check) });
                Ok(())
            }
            Step::Spare { by, spared } => {
                let most = kept(&tray.dice).filter(|die| die.value == (*by).into()).count();
                let spared = kept_mut(&mut tray.dice).filter(|die| die.value == (*spared).into()).take(most);
                let count = spared.map(|die| die.add_worth(1)).count();
                tray.tallies.extend((count > 0).then(|| Tally::said("tally-spared", count)));
                Ok(())
            }
            Step::Report(report) => {
                let (count, _) = self.judge(&report.test, tray, |_, _| {})?;
                tray.tallies.extend((count >= report.least).then(|| Tally::said(report.message, count)));
                Ok(())
            }
            Step::Mark(critical, test) => self
                .judge(test, tray, |die, passes| die.critical = die.critical.or(passes.then_some(*critical)))
                .map(drop),
            Step::MarkSets(alike) => self.mark_sets(alike, tray).map(drop),
            Step::Paint(coats) => self.paint(coats, tray).at(span),
        }
    }

    /// Tells `act` whether each kept die passes. Gives how many did, and the test as it was applied.
    pub(super) fn judge(
        &mut self,
        test: &Test,
        tray: &mut Tray,
        mut act: impl FnMut(&mut Die, bool),
    ) -> Result<(usize, Check)> {
        let check = self.check(test, Among::dice(&tray.dice, tray.span))?;
        let mut hits = 0;
        for die in kept_mut(&mut tray.dice) {
            let passes = self.passes(&check, die).at(tray.span)?;
            hits += usize::from(passes);
            act(die, passes);
        }
        Ok((hits, check))
    }

    fn deduct(&mut self, test: &Test, deduction: Deduction, tray: &mut Tray) -> Result<()> {
        let mut spared = 0;
        let (hits, check) = self.judge(test, tray, |die, fails| match deduction {
            _ if !fails => {}
            Deduction::UnlessSuccess if die.is_success() => spared += 1,
            Deduction::OneLess if die.is_success() => die.score = Some(Score::Worth(0)),
            Deduction::MinusValue => die.score = Some(Score::MinusValue),
            _ => die.score = Some(Score::Worth(-1)),
        })?;
        tray.tallies.push(Tally::failures(hits - spared, check));
        Ok(())
    }

    fn bound(&mut self, bound: &Expr, limit: fn(Number, Number) -> Number, tray: &mut Tray) -> Result<()> {
        let bound = self.aside(bound)?;
        for die in kept_mut(&mut tray.dice).filter(|die| limit(die.value, bound) != die.value) {
            self.budget.work(4).and_then(|()| die.change(bound, Replaces::Die)).at(tray.span)?;
        }
        Ok(())
    }

    fn transform(&mut self, transform: &Transform, tray: &mut Tray) -> Result<()> {
        let among = Among::dice(&tray.dice, tray.span);
        let checks = self.checks(&transform.cases, among)?;
        for die in kept_mut(&mut tray.dice) {
            let mut chosen = transform.otherwise.as_ref();
            for (check, case) in checks.iter().zip(&transform.cases) {
                if self.passes(check, die).at(tray.span)? {
                    chosen = Some(&case.then);
                    break;
                }
            }
            if let Some(expr) = chosen {
                let value = self.aside(expr)?;
                self.budget.work(4).and_then(|()| die.change(value, transform.replaces)).at(tray.span)?;
            }
        }
        Ok(())
    }

    fn deduplicate(&mut self, tray: &mut Tray) -> Unlocated<()> {
        self.budget.work(tray.dice.len() * 4)?;
        let mut seen = HashSet::new();
        kept_mut(&mut tray.dice).for_each(|die| die.kept = seen.insert(die.value));
        Ok(())
    }

    fn split(&mut self, tray: &mut Tray) -> Unlocated<()> {
        self.budget.work(tray.dice.len() * 4)?;
        for mut die in std::mem::take(&mut tray.dice) {
            let rolls = if die.kept && die.rolls().len() > 1 { die.rolls().to_vec() } else { Vec::new() };
            let origin = die.origin;
            if let Some(first) = rolls.first() {
                die.replace(*first, Replaces::Die)?;
            }
            tray.dice.push(die);
            tray.dice.extend(rolls.iter().skip(1).map(|roll| self.new_die(*roll, origin)));
        }
        Ok(())
    }

    fn paint(&mut self, coats: &[(Option<usize>, Arc<str>)], tray: &mut Tray) -> Unlocated<()> {
        let mut dice = kept_mut(&mut tray.dice);
        for (count, paint) in coats {
            for die in dice.by_ref().take(count.unwrap_or(usize::MAX)) {
                self.budget.hold(1)?;
                die.set_paint(paint.clone());
            }
        }
        Ok(())
    }

    /// Marks the dice that belong to a set. Gives the least size, and each set's value and size.
    pub(super) fn mark_sets(&mut self, alike: &Alike, tray: &mut Tray) -> Result<(u64, BTreeMap<Number, usize>)> {
        let least = self.amount(&alike.least, 0)?;
        let check = alike.test.as_ref().map(|test| self.check(test, Among::dice(&tray.dice, tray.span))).transpose()?;
        self.budget.hold(tray.dice.len()).at(tray.span)?;
        let mut sets = BTreeMap::new();
        for die in kept(&tray.dice) {
            if check.as_ref().map_or(Ok(true), |check| self.passes(check, die)).at(tray.span)? {
                *sets.entry(die.value).or_insert(0) += 1;
            }
        }
        sets.retain(|_, size| *size as u64 >= least);
        let is_choosy = least > 1 || check.is_some();
        for die in kept_mut(&mut tray.dice).filter(|die| is_choosy && sets.contains_key(&die.value)) {
            die.score.get_or_insert(Score::Noted);
        }
        Ok((least, sets))
    }

    fn one_die_for_each_set(&mut self, alike: &Alike, tray: &mut Tray) -> Result<()> {
        let (_, sets) = self.mark_sets(alike, tray)?;
        tray.dice.iter_mut().for_each(|die| die.kept = false);
        for (value, size) in sets {
            let worth = value.times(Number::from_count(size)).at(tray.span)?;
            tray.dice.push(self.new_die(worth, Origin::Given));
        }
        Ok(())
    }
}
