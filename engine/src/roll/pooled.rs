//! Groups of one member, whose steps reach the dice inside it.

use super::Roller;
use super::arithmetic::Pending;
use super::pool::{Tray, worth};
use crate::error::{At, Result};
use crate::number::Number;
use crate::roll::outcome::die::{Die, Origin, kept};
use crate::span::Span;
use crate::tree::{Pooled, Step};

impl Roller<'_> {
    pub(super) fn pooled(&mut self, group: &Pooled, span: Span) -> Result<Number> {
        let member = self.pending(&group.member)?;
        let mut sets = Vec::new();
        let mut size = 0;
        member.visit(&mut |part| {
            size += 1;
            if let Pending::Set(set) = part {
                sets.push(*set);
            }
        });
        for step in &group.steps {
            self.step_across(step, &sets, span)?;
        }
        if group.counts_with_arithmetic.is_empty() {
            return member.work_out(&|set| self.sets[set].total);
        }

        let mut tray = Tray::new(Vec::new(), span);
        for &set in &sets {
            let dice = &self.sets[set].dice;
            self.budget.work(dice.len().saturating_mul(size + 16)).at(span)?;
            for die in kept(dice) {
                let shown = member.work_out(&|other| if other == set { die.value } else { Number::ZERO })?;
                tray.dice.push(Die::new(die.id, shown, Origin::Given));
            }
        }
        self.steps(&group.counts_with_arithmetic, &mut tray)?;
        let mut scores = tray.dice.iter().map(|die| die.score);
        for &set in &sets {
            let dice = self.sets[set].dice.iter_mut().filter(|die| die.kept);
            dice.zip(scores.by_ref()).for_each(|(die, score)| die.score = score);
        }
        self.note_tallies(span, tray.tallies);
        worth(&tray.dice).at(span)
    }

    /// Runs a step on the dice of several sets as one pool, and hands each set its dice back.
    fn step_across(&mut self, step: &Step, sets: &[usize], span: Span) -> Result<()> {
        // Sorting across sets would move dice from one to another.
        if matches!(step, Step::Sort(_)) && sets.len() > 1 {
            return sets.chunks(1).try_for_each(|set| self.step_across(step, set, span));
        }
        let sizes: Vec<_> = sets.iter().map(|set| self.sets[*set].dice.len()).collect();
        let dice = sets.iter().flat_map(|set| std::mem::take(&mut self.sets[*set].dice)).collect();
        let mut tray = Tray::new(dice, span);
        self.budget.work(tray.dice.len() * 4).at(span)?;
        self.steps(std::slice::from_ref(step), &mut tray)?;
        let mut dice = tray.dice.into_iter();
        for (&set, size) in sets.iter().zip(sizes) {
            let set = &mut self.sets[set];
            set.dice = dice.by_ref().take(size).collect();
            set.total = worth(&set.dice).at(span)?;
        }
        self.note_tallies(span, tray.tallies);
        Ok(())
    }
}
