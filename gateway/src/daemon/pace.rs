//! The limit on how fast one player may send commands.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

/// After so many commands, the players who have gone quiet are forgotten.
const SWEEP_EVERY: u32 = 4_096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Go,
    /// The player is over the limit, and has not been told in the last minute.
    Tell {
        per_minute: u32,
    },
    Ignore,
}

pub struct Pace {
    per_minute: u32,
    commands: Option<DefaultKeyedRateLimiter<String>>,
    warnings: DefaultKeyedRateLimiter<String>,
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
            seen: AtomicU32::new(0),
        }
    }

    pub fn turn(&self, player: &String) -> Turn {
        let Some(commands) = &self.commands else { return Turn::Go };
        if self.seen.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            commands.retain_recent();
            self.warnings.retain_recent();
        }
        match commands.check_key(player) {
            Ok(()) => Turn::Go,
            Err(_) if self.warnings.check_key(player).is_ok() => Turn::Tell { per_minute: self.per_minute },
            Err(_) => Turn::Ignore,
        }
    }
}
