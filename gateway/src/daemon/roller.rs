//! Rolls without holding up the threads that serve the platforms.

use dicegate_adapters::Reply;
use dicegate_engine::{Dialect, Error, Fair, Limit, Limits, Problem, Seed};
use tokio::sync::Semaphore;

use crate::command::Request;
use crate::replies;

/// A roll within these takes well under a millisecond, and is made where it is.
const QUICK_DICE: u64 = 1_000;
const QUICK_WORK: u64 = 50_000;
/// Each of the others may take some hundred megabytes.
const LONG_ROLLS_AT_ONCE: usize = 2;

pub struct Roller {
    limits: Limits,
    long_rolls: Semaphore,
}

/// The reply, and the dialect of the roll if it was made.
type Rolled = (Reply, Option<Dialect>);

impl Roller {
    pub fn new(limits: Limits) -> Self {
        Self { limits, long_rolls: Semaphore::new(LONG_ROLLS_AT_ONCE) }
    }

    /// A roll that turns out long starts again on a thread of its own. It keeps its seed: fresh
    /// dice would make the results that take many draws less likely than they are.
    pub async fn roll(&self, request: Request, player: &str) -> Rolled {
        let (limits, seed) = (self.limits, Seed::from_system());
        let mut quick = limits;
        (quick.dice, quick.work) = (limits.dice.min(QUICK_DICE), limits.work.min(QUICK_WORK));
        match attempt(&request, player, quick, seed) {
            Err(error) if matches!(error.problem(), Problem::Limit { limit: Limit::Dice | Limit::Work, .. }) => {}
            done => return finish(done, &request, player),
        }
        let _turn = self.long_rolls.acquire().await;
        let name = player.to_owned();
        let long = tokio::task::spawn_blocking(move || finish(attempt(&request, &name, limits, seed), &request, &name));
        long.await.unwrap_or_else(|_| (replies::internal_fault(player), None))
    }
}

fn attempt(request: &Request, player: &str, limits: Limits, seed: Seed) -> Result<Rolled, Error> {
    let roll = request.reader(limits).read(&request.text)?;
    let outcome = roll.roll(&mut Fair::from_seed(seed))?;
    Ok((replies::outcome(Some(player), &outcome), Some(roll.dialect())))
}

fn finish(attempt: Result<Rolled, Error>, request: &Request, player: &str) -> Rolled {
    attempt.unwrap_or_else(|error| (replies::refusal(Some(player), &request.text, &error), None))
}
