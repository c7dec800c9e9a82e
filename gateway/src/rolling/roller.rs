//! Rolls without holding up the threads that serve the platforms.

use dicegate_engine::{Limit, Limits, Seed};
use tokio::sync::Semaphore;
use tokio::task::block_in_place;

use super::Dice;
use crate::replies::Refusal;

/// Work within these takes well under a millisecond, and is done where it is.
const QUICK_DICE: u64 = 1_000;
const QUICK_WORK: u64 = 50_000;
/// Each of the others may take some hundred megabytes.
const LONG_ROLLS_AT_ONCE: usize = 2;

pub struct Roller {
    long_rolls: Semaphore,
}

impl Default for Roller {
    fn default() -> Self {
        Self { long_rolls: Semaphore::new(LONG_ROLLS_AT_ONCE) }
    }
}

impl Roller {
    /// Work that turns out long starts again on a thread of its own.
    pub async fn work<T>(&self, limits: Limits, work: impl Fn(Limits) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut quick = limits;
        (quick.dice, quick.work) = (limits.dice.min(QUICK_DICE), limits.work.min(QUICK_WORK));
        match work(quick) {
            Err(refusal) if matches!(refusal.limit(), Some(Limit::Dice | Limit::Work)) => {}
            done => return done,
        }
        let _turn = self.long_rolls.acquire().await;
        block_in_place(|| work(limits))
    }

    /// A roll that starts again keeps its seed: fresh dice would make the results that take many
    /// draws less likely than they are.
    pub async fn roll<T>(
        &self,
        limits: Limits,
        roll: impl Fn(&mut Dice) -> Result<T, Refusal>,
    ) -> Result<(T, Dice), Refusal> {
        let seed = Seed::from_system();
        self.work(limits, |limits| {
            let mut dice = Dice::new(seed, limits);
            roll(&mut dice).map(|rolled| (rolled, dice))
        })
        .await
    }
}
