//! What the roller's steps cost.

use crate::budget::Budget;
use crate::draw::Faces;
use crate::error::Unlocated;
use crate::limits::Limit;

/// The work of keeping one more value in memory, set so that the default budget holds about
/// three million of them.
const WORK_TO_HOLD: usize = 16;
const ODDS_WORK_TO_SEARCH: u64 = 25;

impl Budget {
    pub(super) fn draw(&mut self, count: u64) -> Unlocated<()> {
        self.spend(Limit::Dice, count)
    }

    /// Refuses at once a number of dice that would run out later.
    pub(super) fn expect_draws(&self, count: u64) -> Unlocated<()> {
        self.afford(Limit::Dice, count)
    }

    pub(super) fn allow(&self, faces: Faces) -> Unlocated<()> {
        self.afford(Limit::Sides, faces.sides())
    }

    pub(super) fn repeat(&mut self, runs: u64) -> Unlocated<()> {
        self.spend(Limit::Repeats, runs)
    }

    pub(crate) fn work(&mut self, steps: usize) -> Unlocated<()> {
        self.spend(Limit::Work, steps as u64)
    }

    /// Pays for values that are copied, sorted or hashed rather than drawn.
    pub(super) fn hold(&mut self, values: usize) -> Unlocated<()> {
        self.work(values.saturating_mul(WORK_TO_HOLD))
    }

    pub(super) fn work_left(&self) -> usize {
        usize::try_from(self.left(Limit::Work)).unwrap_or(usize::MAX)
    }

    /// A search for groups has the slowest steps, so odds that roll it many times pay more for them.
    pub(super) fn search(&mut self, steps: usize) -> Unlocated<()> {
        self.work(steps)?;
        let surcharge = (steps as u64).saturating_mul(ODDS_WORK_TO_SEARCH);
        self.spend(Limit::OddsWork, surcharge.min(self.left(Limit::OddsWork)))
    }

    pub(super) fn write(&mut self, bytes: usize) -> Unlocated<()> {
        self.spend(Limit::SentenceBytes, bytes as u64)
    }
}
