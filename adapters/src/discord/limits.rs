//! Discord's rate limits. Nothing waits until Discord has asked for it, by a header or a 429.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::time::{Instant, sleep_until};

use super::wire::{ChannelId, ServerId};

/// Discord allows 50 requests a second. After a global 429, they are spaced to stay under that for a while.
const SPACING: Duration = Duration::from_millis(22);
const SPACED_FOR: Duration = Duration::from_secs(60);
/// Forgetting that a bucket is empty costs one 429.
const BUCKETS_REMEMBERED: usize = 20_000;

/// Requests that share a limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bucket {
    Application,
    Commands,
    Gateway,
    /// The answers to one interaction, which the global limit does not count.
    Interaction(u64),
    Leaving,
    Members(ServerId),
    Messages(ChannelId),
    PrivateChannels,
}

impl Bucket {
    pub fn is_interaction(self) -> bool {
        matches!(self, Self::Interaction(_))
    }
}

pub(super) struct RateLimits {
    empty_until: Cache<Bucket, Instant>,
    global: Mutex<Global>,
}

struct Global {
    held_until: Instant,
    spaced_until: Instant,
    next_turn: Instant,
}

impl RateLimits {
    pub fn new() -> Self {
        let now = Instant::now();
        let global = Global { held_until: now, spaced_until: now, next_turn: now };
        Self { empty_until: Cache::new(BUCKETS_REMEMBERED), global: Mutex::new(global) }
    }

    pub fn hold(&self, bucket: Bucket, wait: Duration) {
        let until = Instant::now() + wait;
        self.empty_until.insert(bucket, self.empty_until.get(&bucket).map_or(until, |held| held.max(until)));
    }

    pub fn hold_all(&self, wait: Duration) {
        let mut global = self.global();
        global.held_until = global.held_until.max(Instant::now() + wait);
        global.spaced_until = global.held_until + SPACED_FOR;
    }

    pub fn is_held(&self, bucket: Bucket) -> bool {
        let now = Instant::now();
        self.empty_until.get(&bucket).is_some_and(|until| until > now)
            || (!bucket.is_interaction() && self.global().held_until > now)
    }

    /// Waits for a request's turn. If that would come after `deadline`, it gives `None` without waiting.
    pub async fn turn(&self, bucket: Bucket, deadline: Instant) -> Option<()> {
        if let Some(until) = self.empty_until.get(&bucket).filter(|until| *until > Instant::now()) {
            sleep_until(Some(until).filter(|until| *until < deadline)?).await;
        }
        if !bucket.is_interaction() {
            let turn = self.book(deadline)?;
            if turn > Instant::now() {
                sleep_until(turn).await;
            }
        }
        Some(())
    }

    fn book(&self, deadline: Instant) -> Option<Instant> {
        let mut global = self.global();
        let now = Instant::now();
        if now >= global.spaced_until {
            return Some(now);
        }
        let turn = Some(now.max(global.held_until).max(global.next_turn)).filter(|turn| *turn < deadline)?;
        global.next_turn = turn + SPACING;
        Some(turn)
    }

    fn global(&self) -> MutexGuard<'_, Global> {
        self.global.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn channel(id: u64) -> Bucket {
        Bucket::Messages(ChannelId::new(id))
    }

    /// How long so many requests wait in all.
    async fn wait(limits: &RateLimits, bucket: Bucket, requests: u32) -> Option<Duration> {
        let start = Instant::now();
        for _ in 0..requests {
            limits.turn(bucket, start + 90 * SECOND).await?;
        }
        Some(start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn an_empty_bucket_holds_up_only_its_own_requests() {
        let limits = RateLimits::new();
        limits.hold(channel(1), 5 * SECOND);
        limits.hold(channel(2), 100 * SECOND);
        assert_eq!(wait(&limits, channel(3), 1_000).await, Some(Duration::ZERO));
        assert_eq!(wait(&limits, channel(2), 1).await, None);
        assert_eq!(wait(&limits, channel(1), 10).await, Some(5 * SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn a_global_limit_holds_all_but_interactions_and_then_spaces_them_for_a_while() {
        let limits = RateLimits::new();
        limits.hold_all(2 * SECOND);
        assert_eq!(wait(&limits, Bucket::Interaction(1), 100).await, Some(Duration::ZERO));
        assert_eq!(wait(&limits, channel(1), 51).await, Some(2 * SECOND + 50 * SPACING));
        tokio::time::sleep(SPACED_FOR).await;
        assert_eq!(wait(&limits, channel(1), 1_000).await, Some(Duration::ZERO));
    }
}
