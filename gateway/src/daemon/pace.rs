//! The limit on how fast one player may send commands.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dicegate_adapters::PlayerId;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::time::Instant;

const MINUTE: Duration = Duration::from_secs(60);
/// A command that has waited so long would only confuse, and is dropped.
pub const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// After so many commands, the players who have gone quiet are forgotten.
const SWEEP_EVERY: u32 = 4_096;
/// More than anybody types.
const TALK_PER_MINUTE: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    Go,
    /// The player is over the limit, and has not been told in the last minute.
    Tell {
        per_minute: u32,
    },
    Ignore,
}

pub struct Pace {
    per_minute: u32,
    /// When each player will have their whole allowance again. Whether a message is a command is known only in its
    /// turn, and it counts from when it came; `governor` can count only from now.
    rested_at: Mutex<HashMap<PlayerId, Instant>>,
    warnings: DefaultKeyedRateLimiter<PlayerId>,
    /// All that may be a command, which is counted before it takes a place in a queue.
    messages: DefaultKeyedRateLimiter<PlayerId>,
    most_messages: NonZeroU32,
    seen: AtomicU32,
}

impl Pace {
    /// 0 is no limit.
    pub fn new(per_minute: u32) -> Self {
        let limiter = |per_minute| RateLimiter::keyed(Quota::per_minute(per_minute));
        let most_messages =
            NonZeroU32::MIN.saturating_add(per_minute.saturating_mul(2)).saturating_add(TALK_PER_MINUTE);
        Self {
            per_minute,
            rested_at: Mutex::default(),
            warnings: limiter(NonZeroU32::MIN),
            messages: limiter(most_messages),
            most_messages,
            seen: AtomicU32::new(0),
        }
    }

    /// Whether the player is so far over the limit, or has so many messages `under_way`, that this one need not be read.
    pub fn is_flood(&self, player: &PlayerId, under_way: usize) -> bool {
        if self.per_minute == 0 {
            return false;
        }
        if self.seen.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            [&self.warnings, &self.messages].iter().for_each(|limiter| limiter.retain_recent());
            self.rested_at().retain(|_, time| time.elapsed() < LONGEST_WAIT);
        }
        under_way > self.most_messages.get() as usize || self.messages.check_key(player).is_err()
    }

    pub fn allowance(&self, player: &PlayerId, heard: Instant) -> Allowance {
        let Some(cost) = MINUTE.checked_div(self.per_minute) else { return Allowance::Go };
        let mut all = self.rested_at();
        let rested_at = all.entry(player.clone()).or_insert(heard);
        match heard.max(*rested_at) + cost {
            later if later <= heard + MINUTE => {
                *rested_at = later;
                Allowance::Go
            }
            _ if self.warnings.check_key(player).is_ok() => Allowance::Tell { per_minute: self.per_minute },
            _ => Allowance::Ignore,
        }
    }

    fn rested_at(&self) -> MutexGuard<'_, HashMap<PlayerId, Instant>> {
        self.rested_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn commands_count_from_when_they_came_however_slowly_they_are_answered() {
        let (pace, player, heard) = (Pace::new(60), PlayerId::stored("ann".into()), Instant::now());
        let mut allowed = 0;
        for _ in 0..200 {
            allowed += u32::from(pace.allowance(&player, heard) == Allowance::Go);
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        assert_eq!((allowed, pace.allowance(&player, Instant::now())), (60, Allowance::Go));
    }
}
