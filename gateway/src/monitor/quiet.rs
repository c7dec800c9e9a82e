//! Keeps what players can cause from filling the log.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use dicegate_adapters::PlayerId;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

const LINES_A_MINUTE: NonZeroU32 = NonZeroU32::new(30).unwrap();
const MOST_PLAYERS: usize = 10_000;

/// The allowance of one kind of line.
pub struct Lines {
    all: LazyLock<DefaultDirectRateLimiter>,
    of_each: LazyLock<DefaultKeyedRateLimiter<PlayerId>>,
}

impl Lines {
    pub const fn new() -> Self {
        Self {
            all: LazyLock::new(|| RateLimiter::direct(Quota::per_minute(LINES_A_MINUTE))),
            of_each: LazyLock::new(|| RateLimiter::keyed(Quota::per_minute(NonZeroU32::MIN))),
        }
    }

    pub fn allows_one(&self) -> bool {
        self.all.check().is_ok()
    }

    /// A player is named once a minute, so that one cannot hide the others.
    pub fn allows_one_about(&self, player: &PlayerId) -> bool {
        if self.of_each.len() > MOST_PLAYERS {
            self.of_each.retain_recent();
        }
        self.of_each.check_key(player).is_ok() && self.allows_one()
    }
}
