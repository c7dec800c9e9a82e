//! The limit on how fast one player may send commands.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use dicegate_adapters::PlayerId;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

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
    commands: Option<DefaultKeyedRateLimiter<PlayerId>>,
    warnings: DefaultKeyedRateLimiter<PlayerId>,
    /// All that may be a command, which is counted before it takes a place in a queue.
    messages: DefaultKeyedRateLimiter<PlayerId>,
    seen: AtomicU32,
}

impl Pace {
    /// 0 is no limit.
    pub fn new(per_minute: u32) -> Self {
        let limiter = |per_minute| RateLimiter::keyed(Quota::per_minute(per_minute));
        Self {
            per_minute,
            commands: NonZeroU32::new(per_minute).map(limiter),
            warnings: limiter(NonZeroU32::MIN),
            messages: limiter(
                NonZeroU32::MIN.saturating_add(per_minute.saturating_mul(2)).saturating_add(TALK_PER_MINUTE),
            ),
            seen: AtomicU32::new(0),
        }
    }

    /// Whether the player is so far over the limit that their messages need not be read.
    pub fn is_flood(&self, player: &PlayerId) -> bool {
        let Some(commands) = &self.commands else { return false };
        if self.seen.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            [commands, &self.warnings, &self.messages].iter().for_each(|limiter| limiter.retain_recent());
        }
        self.messages.check_key(player).is_err()
    }

    pub fn allowance(&self, player: &PlayerId) -> Allowance {
        let Some(commands) = &self.commands else { return Allowance::Go };
        match commands.check_key(player) {
            Ok(()) => Allowance::Go,
            Err(_) if self.warnings.check_key(player).is_ok() => Allowance::Tell { per_minute: self.per_minute },
            Err(_) => Allowance::Ignore,
        }
    }
}
