//! What odds cost. The engine has no clock, so costs are counted in steps of about
//! a nanosecond, and memory is paid for in the same steps.

use crate::budget::Budget;
use crate::error::{Error, Problem, Result};
use crate::limits::Limit;

const PER_BYTE: usize = 8;
const PER_ROLL: u64 = 300;
const PER_DIE: u64 = 25;
/// For one step of the roller's own work.
const PER_ROLLER_STEP: u64 = 8;

const PER_SENTENCE_BYTE: u64 = 4;

/// A method does not apply to a roll, or does not fit the budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsolved;

pub(super) type Tried<T> = std::result::Result<T, Unsolved>;

impl From<Problem> for Unsolved {
    fn from(_: Problem) -> Self {
        Self
    }
}

impl From<Error> for Unsolved {
    fn from(_: Error) -> Self {
        Self
    }
}

/// Declines unless `condition` holds.
pub(super) fn require(condition: bool) -> Tried<()> {
    if condition { Ok(()) } else { Err(Unsolved) }
}

impl Budget {
    pub(super) fn odds_work_left(&self) -> u64 {
        self.left(Limit::OddsWork)
    }

    /// Pays beforehand for `count` things of `cost` steps each.
    pub(super) fn compute(&mut self, count: usize, cost: usize) -> Tried<()> {
        Ok(self.spend(Limit::OddsWork, count.saturating_mul(cost) as u64)?)
    }

    /// Pays for `count` things of `bytes` each, which may stay in memory to the end.
    pub(super) fn store(&mut self, count: usize, bytes: usize) -> Tried<()> {
        self.compute(count, bytes.saturating_mul(PER_BYTE))
    }

    /// Checks that there is room for memory that will soon be free again.
    pub(super) fn room_for(&self, bytes: usize) -> Tried<()> {
        Ok(self.afford(Limit::OddsWork, bytes.saturating_mul(PER_BYTE) as u64)?)
    }

    /// Lets `act` spend up to so many hundredths of what is left.
    pub(super) fn share<T>(&mut self, percent: u64, act: impl FnOnce(&mut Self) -> T) -> T {
        self.at_most(Limit::OddsWork, self.odds_work_left() / 100 * percent, act)
    }

    /// Runs the roller, and pays for it. Each run stands for a whole command, so it has that command's limits to itself.
    pub(super) fn roller<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Tried<Result<T>> {
        let limits = *self.limits();
        let left = self.odds_work_left();
        let affordable = left / PER_ROLLER_STEP;
        let mut own = Self::new(limits);
        let result = own.at_most(Limit::Work, affordable, run);
        let prices = [
            (Limit::Dice, PER_DIE),
            (Limit::Work, PER_ROLLER_STEP),
            (Limit::SentenceBytes, PER_SENTENCE_BYTE),
            (Limit::OddsWork, 1),
        ];
        let costs = prices.map(|(limit, price)| (limits.get(limit) - own.left(limit)).saturating_mul(price));
        let cost = costs.into_iter().fold(PER_ROLL, u64::saturating_add);
        self.spend(Limit::OddsWork, cost.min(left))?;
        let ran_out =
            affordable < limits.work && result.as_ref().is_err_and(|error| error.limit() == Some(Limit::Work));
        require(cost <= left && !ran_out)?;
        Ok(result)
    }
}
