//! When the slowest of the common servers would handle a line.
//!
//! That is ircu. It charges a client two seconds a line and one more for each 120 bytes, and leaves the lines
//! in its queue while the client owes about ten. This only orders turns and saves pings: what is safe to write
//! never rests on it.

use std::time::Duration;

use tokio::time::Instant;

const PER_LINE: Duration = Duration::from_secs(2);
const BYTES_PER_SECOND: usize = 120;
/// A client that owes no more than this has its next line handled at once.
const CREDIT: Duration = Duration::from_secs(8);

/// When all that has been written is paid for.
#[derive(Clone, Copy)]
pub(super) struct Lag(Instant);

impl Lag {
    /// That of a client that has just spent its credit, as logging in does.
    pub fn spent(now: Instant) -> Self {
        Self(now + CREDIT + PER_LINE)
    }

    /// A server that has just handled a line was not owed more than its credit.
    pub fn at_most_spent(self, now: Instant) -> Self {
        Self(self.0.min(Self::spent(now).0))
    }

    /// Charges for a line that is written now, and gives how long it would wait.
    pub fn charge(&mut self, bytes: usize, now: Instant) -> Duration {
        let owed = self.0.saturating_duration_since(now);
        self.0 = now + owed + PER_LINE + Duration::from_secs((bytes / BYTES_PER_SECOND) as u64);
        owed.saturating_sub(CREDIT)
    }
}
