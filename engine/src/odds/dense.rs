//! The chances of consecutive whole numbers, in which the inner loops run.
//!
//! Chances are only ever added and multiplied, so small ones keep their precision. None falls below
//! [`TINY`]: what is possible stays possible, and the processor never meets its slow subnormals.

use super::cost::{Tried, Unsolved, require};
use crate::budget::Budget;
use crate::number::Number;

/// The least chance that is stored.
pub(super) const TINY: f64 = 1e-300;
/// Below this, a chance may be no more than a pile of [`TINY`] ones.
pub(super) const NEGLIGIBLE: f64 = 1e-280;
/// 2 to the 1000th. Scaled by it, the product of two stored chances is a normal double.
const SCALE: f64 = f64::from_bits((1023 + 1000) << 52);
/// Sums of values up to this size cannot overflow.
const LARGEST: u64 = 1 << 60;
/// How many multiplications and additions make one step of work.
pub(super) const PRODUCTS_PER_STEP: usize = 2;

/// The product of two chances.
pub(super) fn both(a: f64, b: f64) -> f64 {
    if a > 0.0 && b > 0.0 { unscaled(a * SCALE * b).max(TINY) } else { 0.0 }
}

fn unscaled(scaled: f64) -> f64 {
    if scaled > 0.0 { scaled.max(TINY * SCALE) * (1.0 / SCALE) } else { 0.0 }
}

#[derive(Clone, Default)]
pub(super) struct Dense {
    low: i64,
    chances: Vec<f64>,
}

/// A sum of products of [`Dense`]s, under way. Its chances are scaled.
#[derive(Default)]
pub(super) struct Accumulator(Dense);

/// How many whole numbers reach from the first point to the last, if all are whole and not huge.
pub(super) fn width(points: &[(Number, f64)]) -> Option<usize> {
    let fits = |value: Number| value.whole().filter(|whole| whole.unsigned_abs() < LARGEST);
    let low = fits(points.first()?.0)?;
    let high = fits(points.last()?.0)?;
    usize::try_from(high - low + 1).ok().filter(|_| points.iter().all(|(value, _)| value.whole().is_some()))
}

/// How many of the first chances stay within `most` together, and their sum. One is always left.
pub(super) fn tail(chances: impl ExactSizeIterator<Item = f64>, most: f64) -> (usize, f64) {
    let mut count = 0;
    let mut sum = 0.0;
    let spare = chances.len().saturating_sub(1);
    for chance in chances.take(spare) {
        if sum + chance > most {
            break;
        }
        count += 1;
        sum += chance;
    }
    (count, sum)
}

impl Dense {
    pub fn of(points: &[(Number, f64)], budget: &mut Budget) -> Tried<Self> {
        let width = width(points).ok_or(Unsolved)?;
        budget.room_for(width.saturating_mul(16))?;
        budget.compute(width + 10, 4)?;
        let low = points[0].0.require_whole()?;
        let mut chances = vec![0.0; width];
        for (value, chance) in points {
            chances[(value.require_whole()? - low) as usize] = *chance;
        }
        Ok(Self { low, chances })
    }

    /// Zero, with this chance.
    pub fn zero(chance: f64) -> Self {
        Self { low: 0, chances: vec![chance] }
    }

    pub fn mass(&self) -> f64 {
        self.chances.iter().sum()
    }

    pub fn into_points(self, budget: &mut Budget) -> Tried<Vec<(Number, f64)>> {
        let count = self.chances.iter().filter(|chance| **chance > 0.0).count();
        budget.store(count, size_of::<(Number, f64)>())?;
        let mut points = Vec::with_capacity(count);
        let values = (self.low..).map(Number::from);
        points.extend(values.zip(self.chances).filter(|(_, chance)| *chance > 0.0));
        Ok(points)
    }

    /// Cuts up to `most` off each end, and gives what was cut.
    pub fn trim(&mut self, most: f64) -> f64 {
        let (count, above) = tail(self.chances.iter().rev().copied(), most);
        self.chances.truncate(self.chances.len() - count);
        let (count, below) = tail(self.chances.iter().copied(), most);
        self.chances.drain(..count);
        self.low += count as i64;
        above + below
    }

    pub fn is_flat(&self) -> bool {
        self.chances.iter().all(|chance| *chance == self.chances[0])
    }

    /// The sum with a die whose values are all equally likely, in time that does not depend on how
    /// many they are. Each window is the end of one block and the start of the next, so that
    /// nothing is subtracted, as it would be with prefix sums.
    pub fn plus_flat(&self, flat: &Self, budget: &mut Budget) -> Tried<Self> {
        let sides = flat.chances.len();
        let low = self.low + flat.low;
        let length = self.chances.len() + sides - 1;
        require(low.unsigned_abs().saturating_add(length as u64) < LARGEST)?;
        budget.room_for(length * 16)?;
        budget.compute(length + 20, 4)?;
        let factor = flat.chances[0] * SCALE;
        let mut sums = vec![0.0; length + 1];
        for (index, block) in self.chances.chunks(sides).enumerate() {
            let (starts, ends) = sums[index * sides..].split_at_mut(sides);
            let mut rising = 0.0;
            for (sum, chance) in starts.iter_mut().zip(block) {
                rising += chance;
                *sum += rising;
            }
            starts[block.len()..].iter_mut().for_each(|sum| *sum += rising);
            let mut falling = 0.0;
            for (sum, chance) in ends.iter_mut().zip(&block[1..]).rev() {
                falling += chance;
                *sum = falling;
            }
        }
        sums.truncate(length);
        sums.iter_mut().for_each(|sum| *sum = unscaled(*sum * factor));
        Ok(Self { low, chances: sums })
    }
}

impl Accumulator {
    /// Adds the sum of `a` and `b`, which are independent, at `weight`. Gives the bytes it grew by.
    pub fn add(&mut self, a: &Dense, b: &Dense, weight: f64, budget: &mut Budget) -> Tried<usize> {
        let (short, long) = if a.chances.len() <= b.chances.len() { (a, b) } else { (b, a) };
        if short.chances.is_empty() || weight <= 0.0 {
            return Ok(0);
        }
        let rows = short.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        budget.compute(rows.clone().count(), 20 + long.chances.len() / PRODUCTS_PER_STEP)?;
        budget.compute(short.chances.len(), 2)?;
        let low = a.low + b.low;
        let grown = self.cover(low, a.chances.len() + b.chances.len() - 1, budget)?;
        let sums = &mut self.0.chances[(low - self.0.low) as usize..];
        for (offset, chance) in rows {
            let factor = both(*chance, weight) * SCALE;
            sums[offset..].iter_mut().zip(&long.chances).for_each(|(sum, chance)| *sum += factor * chance);
        }
        Ok(grown * size_of::<f64>())
    }

    pub fn finish(self) -> Dense {
        let Dense { low, mut chances } = self.0;
        chances.truncate(chances.iter().rposition(|chance| *chance > 0.0).map_or(0, |last| last + 1));
        let first = chances.iter().position(|chance| *chance > 0.0).unwrap_or(0);
        chances.drain(..first);
        chances.iter_mut().for_each(|chance| *chance = unscaled(*chance));
        Dense { low: low + first as i64, chances }
    }

    /// Makes room for `length` values from `low` on, and some to spare so that growing is rare.
    fn cover(&mut self, low: i64, length: usize, budget: &mut Budget) -> Tried<usize> {
        require(low.unsigned_abs().saturating_add(length as u64) < LARGEST)?;
        let old = &mut self.0;
        if old.chances.is_empty() {
            old.low = low;
        }
        let end = low + length as i64;
        let old_end = old.low + old.chances.len() as i64;
        if low >= old.low && end <= old_end {
            return Ok(0);
        }
        let spare = old.chances.len() as i64 / 2;
        let new_low = if low < old.low { low - spare } else { old.low };
        let new_end = if end > old_end { end + spare } else { old_end };
        let size = usize::try_from(new_end - new_low).map_err(|_| Unsolved)?;
        budget.room_for(size.saturating_mul(16))?;
        budget.compute(size + 30, 3)?;
        let mut chances = vec![0.0; size];
        chances[(old.low - new_low) as usize..][..old.chances.len()].copy_from_slice(&old.chances);
        let grown = size - old.chances.len();
        *old = Dense { low: new_low, chances };
        Ok(grown)
    }
}
