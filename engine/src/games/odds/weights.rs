//! The chance of each of some values. All work on them is paid for, and their number is bounded.

use std::hash::Hash;

use indexmap::IndexMap;

use crate::budget::Budget;
use crate::error::{ErrorKind, Problem, Unlocated};
use crate::games::dice::{Counters, Folds};
use crate::limits::Limit;
use crate::words::{Argument, phrase};

/// Where a tail is cut anyway, so are values as rare as this, or there would be no end of them.
const NEGLIGIBLE: f64 = 1e-21;
const MOST_VALUES: usize = 200_000;
/// The steps that it takes to make one value and file it.
pub(super) const WORK_TO_FILE: usize = 60;
/// The steps that it takes to work out one step of a formula.
pub(super) const WORK_PER_STEP: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Weights<T> {
    /// They stay in the order of their coming, so that sums of them come out the same each time.
    values: IndexMap<T, f64, foldhash::fast::RandomState>,
    /// The chance of all that was cut off an endless tail.
    pub cut: f64,
}

impl<T: Copy + Eq + Hash> Weights<T> {
    pub fn none() -> Self {
        Self { values: IndexMap::default(), cut: 0.0 }
    }

    pub fn certain(value: T) -> Self {
        Self { values: [(value, 1.0)].into_iter().collect(), cut: 0.0 }
    }

    pub fn add(&mut self, value: T, chance: f64) -> Unlocated<()> {
        *self.values.entry(value).or_insert(0.0) += chance;
        if self.len() > MOST_VALUES {
            let most = Argument::grouped(MOST_VALUES as u64);
            return Err(Problem::Other(ErrorKind::Limit, phrase!("game-odds-too-many", most)));
        }
        Ok(())
    }

    /// Cuts off a chance that is too small to follow, and tells whether it did.
    pub fn cuts(&mut self, chance: f64) -> bool {
        let is_cut = self.cut > 0.0 && chance < NEGLIGIBLE;
        self.cut += if is_cut { chance } else { 0.0 };
        is_cut
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn mass(&self) -> f64 {
        self.values.values().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&T, f64)> {
        self.values.iter().map(|(value, chance)| (value, *chance))
    }

    /// The values, rising.
    pub fn sorted(&self) -> Vec<(T, f64)>
    where
        T: Ord,
    {
        let mut all: Vec<_> = self.iter().map(|(value, chance)| (*value, chance)).collect();
        all.sort_unstable_by_key(|(value, _)| *value);
        all
    }
}

impl Weights<Counters> {
    /// Adds the counters of two independent lots of dice together.
    pub fn add_joined(&mut self, one: &Self, other: &Self, folds: &Folds, budget: &mut Budget) -> Unlocated<()> {
        pay(budget, one.len().saturating_mul(other.len()), WORK_TO_FILE)?;
        if other.cut > 0.0 {
            self.cut += other.cut * one.mass();
        }
        self.cut += one.cut;
        for (first, chance) in one.iter() {
            for (second, other_chance) in other.iter() {
                if !self.cuts(chance * other_chance) {
                    let Some(both) = folds.join(first, second) else { return Err(Problem::TooLarge) };
                    self.add(both, chance * other_chance)?;
                }
            }
        }
        Ok(())
    }

    pub fn joined(&self, other: &Self, folds: &Folds, budget: &mut Budget) -> Unlocated<Self> {
        let mut both = Self::none();
        both.add_joined(self, other, folds, budget).map(|()| both)
    }
}

/// Pays beforehand for `count` things of `cost` steps each.
pub(super) fn pay(budget: &mut Budget, count: usize, cost: usize) -> Unlocated<()> {
    budget.spend(Limit::OddsWork, (count as u64).saturating_mul(cost.max(1) as u64))
}
