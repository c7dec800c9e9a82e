//! The chance of each of some values, and the ways to put such chances together.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::error::Unlocated;
use crate::limits::Limit;

/// A chain of explosions is followed until this much is left: a hundred of them leave under 1e-12.
const END_OF_A_CHAIN: f64 = 1e-16;
/// Where a tail is cut anyway, so are values as rare as this, or there would be no end of them.
const NEGLIGIBLE: f64 = 1e-20;

/// The steps that it takes to join two values and file the result.
const WORK_TO_JOIN: u64 = 40;

#[derive(Clone, Debug)]
pub(super) struct Weights<T> {
    values: BTreeMap<T, f64>,
    /// The chance of all that was cut off an endless tail.
    pub cut: f64,
}

impl<T: Copy + Ord> Weights<T> {
    pub fn none() -> Self {
        Self { values: BTreeMap::new(), cut: 0.0 }
    }

    pub fn certain(value: T) -> Self {
        Self { values: BTreeMap::from([(value, 1.0)]), cut: 0.0 }
    }

    pub fn add(&mut self, value: T, chance: f64) {
        *self.values.entry(value).or_insert(0.0) += chance;
    }

    /// The values, rising.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (T, f64)> + ExactSizeIterator {
        self.values.iter().map(|(value, chance)| (*value, *chance))
    }

    pub fn map<U: Copy + Ord>(&self, change: impl Fn(T) -> U) -> Weights<U> {
        self.with(&Weights::certain(()), |value, ()| change(value))
    }

    /// What comes of a second step that depends on the first.
    pub fn then<U: Copy + Ord>(&self, step: impl Fn(T) -> Weights<U>) -> Weights<U> {
        let mut all = Weights { cut: self.cut, ..Weights::none() };
        for (value, chance) in self.iter() {
            let next = step(value);
            next.iter().for_each(|(value, next)| all.add(value, chance * next));
            all.cut += chance * next.cut;
        }
        all
    }

    /// What comes of this and of something independent of it.
    pub fn with<U: Copy + Ord, V: Copy + Ord>(&self, other: &Weights<U>, join: impl Fn(T, U) -> V) -> Weights<V> {
        let mut all = Weights { cut: self.cut + other.cut - self.cut * other.cut, ..Weights::none() };
        let others: Vec<_> = other.iter().collect();
        let least = if all.cut > 0.0 { NEGLIGIBLE } else { 0.0 };
        for (first, chance) in self.iter() {
            for &(second, other_chance) in &others {
                match chance * other_chance {
                    both if both < least => all.cut += both,
                    both => all.add(join(first, second), both),
                }
            }
        }
        all
    }
}

impl Weights<i64> {
    pub fn die(sides: i64) -> Self {
        Self { values: (1..=sides).map(|face| (face, 1.0 / sides as f64)).collect(), cut: 0.0 }
    }

    /// The worth of a die and of those that it brings: each of `again` or more adds another.
    /// `again` is above 1.
    pub fn chain(sides: i64, again: i64, worth: impl Fn(i64) -> i64) -> Self {
        let mut chain = Self { cut: 1.0, ..Self::none() };
        while chain.cut > END_OF_A_CHAIN {
            chain = Self::die(sides).then(|face| match face >= again {
                true => chain.map(|rest| worth(face) + rest),
                false => Self::certain(worth(face)),
            });
        }
        chain
    }
}

impl<T: Counter> Weights<T> {
    /// This and another pool together.
    pub fn and(&self, other: &Self, budget: &mut Budget) -> Unlocated<Self> {
        budget.spend(Limit::OddsWork, (self.values.len() * other.values.len()) as u64 * WORK_TO_JOIN)?;
        Ok(self.with(other, T::plus))
    }

    /// This, and `count` more dice that each give `die`.
    pub fn plus(self, count: usize, die: &Self, budget: &mut Budget) -> Unlocated<Self> {
        (0..count).try_fold(self, |sum, _| sum.and(die, budget))
    }

    /// `count` dice that each give this.
    pub fn times(&self, count: usize, budget: &mut Budget) -> Unlocated<Self> {
        Self::certain(T::default()).plus(count, self, budget)
    }
}

/// What is counted in a pool. That of several dice is the sum of that of each, in any order.
pub(super) trait Counter: Copy + Ord + Default {
    fn plus(self, other: Self) -> Self;

    fn of_all(dice: impl IntoIterator<Item = Self>) -> Self {
        dice.into_iter().fold(Self::default(), Self::plus)
    }
}

impl Counter for i64 {
    fn plus(self, other: Self) -> Self {
        self + other
    }
}
