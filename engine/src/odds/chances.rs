//! The chances of a number, and their arithmetic.

use super::cost::Tried;
use super::dense::{self, Accumulator, Dense, PRODUCTS_PER_STEP, both};
use crate::budget::Budget;
use crate::error::{At, Error, Result};
use crate::number::Number;
use crate::span::Span;

/// The work of making one point, and of sorting it in among the others.
const PER_POINT: usize = 70;
/// The most work that a sum of many dice may take before its far ends are cut to save some.
const WHOLE_SUM_WORK: f64 = 5e8;

/// Values and their chances. These need not add up to 1: it may be one branch of a larger whole.
#[derive(Clone, Default)]
pub(super) struct Chances {
    /// In rising order of value. No chance is 0.
    pub points: Vec<(Number, f64)>,
    pub lost: Lost,
}

/// The rolls that give no value.
#[derive(Clone, Default)]
pub(super) struct Lost {
    /// The chance of those that were left out as too unlikely.
    pub cut: f64,
    /// Whether they may lie below, and above, all the values that were kept.
    pub open: [bool; 2],
    pub failed: f64,
    pub error: Option<Error>,
}

/// Gathers [`Chances`] from points that come in any order.
#[derive(Default)]
pub(super) struct Mixer {
    points: Vec<(Number, f64)>,
    /// How many points there were when they were last sorted and merged.
    tidy: usize,
    pub lost: Lost,
}

impl Lost {
    pub fn add(&mut self, other: &Self, weight: f64) {
        if weight > 0.0 {
            self.cut_off(both(other.cut, weight), other.open);
            other.error.iter().for_each(|error| self.fail(both(other.failed, weight), error));
        }
    }

    pub fn cut_off(&mut self, chance: f64, open: [bool; 2]) {
        self.cut += chance;
        self.widen(open);
    }

    pub fn fail(&mut self, chance: f64, error: &Error) {
        self.failed += chance;
        self.error.get_or_insert_with(|| error.clone());
    }

    /// Allows that what was cut, if anything was, lies beyond these ends.
    pub fn widen(&mut self, open: [bool; 2]) {
        self.open = [0, 1].map(|end| self.cut > 0.0 && (self.open[end] || open[end]));
    }

    pub fn chance(&self) -> f64 {
        self.cut + self.failed
    }
}

impl Chances {
    pub fn certain(value: Number) -> Self {
        Self { points: vec![(value, 1.0)], lost: Lost::default() }
    }

    /// The value, if there can be no other.
    pub fn constant(&self) -> Option<Number> {
        match self.points[..] {
            [(value, _)] if self.lost.chance() == 0.0 => Some(value),
            _ => None,
        }
    }

    /// The chance of having a value.
    pub fn mass(&self) -> f64 {
        self.points.iter().map(|(_, chance)| chance).sum()
    }

    pub fn is_whole(&self) -> bool {
        self.points.iter().all(|(value, _)| value.whole().is_some())
    }

    pub fn ends(&self) -> Option<[Number; 2]> {
        Some([self.points.first()?.0, self.points.last()?.0])
    }

    /// The chances of a function of the value. Unless it never falls, the caller widens the ends.
    pub fn map(&self, budget: &mut Budget, function: impl Fn(Number) -> Result<Number>) -> Tried<Self> {
        budget.compute(self.points.len(), PER_POINT)?;
        let mut mixer = Mixer::after(self.lost.clone());
        for (value, chance) in &self.points {
            mixer.put(function(*value), *chance, budget)?;
        }
        mixer.finish(budget)
    }

    /// As [`Self::map`], for a function of two independent values.
    pub fn pair(
        &self,
        other: &Self,
        budget: &mut Budget,
        function: impl Fn(Number, Number) -> Result<Number>,
    ) -> Tried<Self> {
        budget.compute(self.points.len().saturating_mul(other.points.len()), PER_POINT)?;
        let mut mixer = Mixer::after(self.lost_with(other));
        for (left, chance) in &self.points {
            for (right, other_chance) in &other.points {
                mixer.put(function(*left, *right), both(*chance, *other_chance), budget)?;
            }
        }
        mixer.finish(budget)
    }

    pub fn negated(mut self) -> Tried<Self> {
        self.points.reverse();
        self.lost.open.reverse();
        for (value, _) in &mut self.points {
            *value = value.negated()?;
        }
        Ok(self)
    }

    /// The sum of two independent values. It declines where that may be too large.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Tried<Self> {
        let sizes = [self.points.len(), other.points.len()];
        budget.compute(sizes[0] + sizes[1] + 20, 5)?;
        let widths = dense::width(&self.points).zip(dense::width(&other.points));
        let pair_work = sizes[0].saturating_mul(sizes[1]).saturating_mul(PER_POINT);
        let is_compact = |(a, b): &(usize, usize)| {
            let rows = if a <= b { sizes[0] } else { sizes[1] };
            (rows / PRODUCTS_PER_STEP + 20).saturating_mul(*a.max(b)) <= pair_work
        };
        if widths.filter(is_compact).is_none() {
            for (a, b) in self.ends().into_iter().flatten().zip(other.ends().into_iter().flatten()) {
                a.plus(b)?;
            }
            return self.pair(other, budget, |a, b| a.plus(b).at(Span::default()));
        }
        let a = Dense::of(&self.points, budget)?;
        let b = Dense::of(&other.points, budget)?;
        let sum = match (a.is_flat(), b.is_flat()) {
            (_, true) => a.plus_flat(&b, budget)?,
            (true, _) => b.plus_flat(&a, budget)?,
            _ => {
                let mut sum = Accumulator::default();
                sum.add(&a, &b, 1.0, budget)?;
                sum.finish()
            }
        };
        Ok(Self { points: sum.into_points(budget)?, lost: self.lost_with(other) })
    }

    /// The sum of `count` independent values, of which no more than `tolerance` is newly cut.
    pub fn repeated(&self, count: u64, tolerance: f64, budget: &mut Budget) -> Tried<Self> {
        let zero = Self::certain(Number::ZERO);
        let Some(width) = dense::width(&self.points).filter(|_| count > 1) else {
            // Fractions round, so they are added in the roller's order.
            return (0..count).try_fold(zero, |sum, _| sum.plus(self, budget));
        };
        let length = count as f64 * width as f64;
        let by_squaring = |length: f64| length * length / 3.0 / PRODUCTS_PER_STEP as f64;
        let one_by_one = |length: f64| 2.5 * count as f64 * length;
        let is_fair = width == self.points.len()
            && self.lost.chance() == 0.0
            && self.points.iter().all(|(_, chance)| *chance == self.points[0].1);
        let least_work = if is_fair { by_squaring(length).min(one_by_one(length)) } else { by_squaring(length) };
        let is_long = self.points.len() > 1 && least_work > WHOLE_SUM_WORK && count > 100;
        // What is left of a long sum is about 17 standard deviations wide.
        let length = if is_long { 5.0 * width as f64 * (count as f64).sqrt() } else { length };
        if is_fair && one_by_one(length) < by_squaring(length) {
            return self.added_one_by_one(count, if is_long { tolerance } else { 0.0 }, budget);
        }
        let ends = if is_long { [true; 2] } else { self.lost.open };
        let mut sum = self.clone();
        for bit in (0..count.ilog2()).rev() {
            sum = sum.plus(&sum, budget)?;
            if count >> bit & 1 == 1 {
                sum = sum.plus(self, budget)?;
            }
            // Each later squaring doubles what is cut here.
            sum.trim(ends, tolerance / 128.0 / (1u64 << bit) as f64);
        }
        Ok(sum)
    }

    /// As [`Self::repeated`], for a die whose values are all equally likely.
    fn added_one_by_one(&self, count: u64, tolerance: f64, budget: &mut Budget) -> Tried<Self> {
        let die = Dense::of(&self.points, budget)?;
        let mut sum = die.clone();
        let mut lost = Lost::default();
        for _ in 1..count {
            sum = sum.plus_flat(&die, budget)?;
            lost.cut_off(sum.trim(tolerance / 2.0 / count as f64), [true; 2]);
        }
        Ok(Self { points: sum.into_points(budget)?, lost })
    }

    /// Cuts up to `most` off each of these ends.
    pub fn trim(&mut self, ends: [bool; 2], most: f64) {
        for end in (0..2).filter(|end| ends[*end]) {
            let chances = self.points.iter().map(|(_, chance)| *chance);
            let length = self.points.len();
            let (count, cut) = if end == 0 { dense::tail(chances, most) } else { dense::tail(chances.rev(), most) };
            self.points.drain(if end == 0 { 0..count } else { length - count..length });
            self.lost.cut_off(cut, [0, 1].map(|other| other == end && count > 0));
        }
    }

    /// What is lost when this is rolled and then `other`.
    pub fn lost_with(&self, other: &Self) -> Lost {
        let mut lost = Lost::default();
        lost.add(&self.lost, other.mass() + other.lost.chance());
        lost.add(&other.lost, self.mass());
        lost
    }
}

impl Mixer {
    /// Starts from what is lost before any branch is taken.
    pub fn after(lost: Lost) -> Self {
        Self { lost, ..Self::default() }
    }

    /// Adds one branch, which is taken with the chance `weight`.
    pub fn add(&mut self, branch: &Chances, weight: f64, budget: &mut Budget) -> Tried<()> {
        if weight <= 0.0 {
            return Ok(());
        }
        budget.compute(branch.points.len() + 1, PER_POINT)?;
        self.lost.add(&branch.lost, weight);
        branch.points.iter().try_for_each(|(value, chance)| self.put(Ok(*value), both(*chance, weight), budget))
    }

    /// Adds one point, which the caller has paid for.
    pub fn put(&mut self, value: Result<Number>, chance: f64, budget: &mut Budget) -> Tried<()> {
        match (value, self.points.last_mut()) {
            (Ok(value), Some((last, sum))) if *last == value => *sum += chance,
            (Ok(value), _) => self.points.push((value, chance)),
            (Err(error), _) => self.lost.fail(chance, &error),
        }
        if self.points.len() > 2 * self.tidy + 4_096 { self.merge(budget) } else { Ok(()) }
    }

    pub fn finish(mut self, budget: &mut Budget) -> Tried<Chances> {
        self.merge(budget)?;
        self.points.shrink_to_fit();
        Ok(Chances { points: self.points, lost: self.lost })
    }

    fn merge(&mut self, budget: &mut Budget) -> Tried<()> {
        // Sorting takes a buffer, and the list may double before it is merged again.
        budget.room_for(self.points.len() * 2 * size_of::<(Number, f64)>())?;
        self.points.sort_by_key(|(value, _)| *value);
        self.points.dedup_by(|next, first| {
            first.1 += if next.0 == first.0 { next.1 } else { 0.0 };
            next.0 == first.0
        });
        budget.store(self.points.len() - self.tidy, size_of::<(Number, f64)>())?;
        self.tidy = self.points.len();
        Ok(())
    }
}

/// The chances that a value of `left` is above, equal to and below an independent one of `right`.
pub(super) fn contest(left: &[(Number, f64)], right: &[(Number, f64)]) -> [f64; 3] {
    let wins_and_ties = |ours: &[(Number, f64)], theirs: &[(Number, f64)]| {
        let mut theirs = theirs.iter().peekable();
        let mut below = 0.0;
        let mut wins = 0.0;
        let mut ties = 0.0;
        for (value, chance) in ours {
            while let Some((_, other)) = theirs.next_if(|(other, _)| other < value) {
                below += other;
            }
            wins += both(*chance, below);
            ties += theirs.peek().filter(|(other, _)| other == value).map_or(0.0, |(_, other)| both(*chance, *other));
        }
        (wins, ties)
    };
    let (above, equal) = wins_and_ties(left, right);
    [above, equal, wins_and_ties(right, left).0]
}
