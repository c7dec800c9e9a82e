//! Direct messages that Discord has refused. It bans an address after 10,000 refusals in ten minutes.

use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::time::Instant;

use super::wire::UserId;

const USERS_REMEMBERED: usize = 4_096;
/// Somebody whose direct messages are closed is not tried again for so long, but at their own asking.
const CLOSED_FOR: Duration = Duration::from_secs(60);
/// One player's commands may cause so many refusals in this time.
const MOST_REFUSALS: u32 = 50;
const COUNTED_FOR: Duration = Duration::from_secs(600);

pub(super) struct Closed {
    since: Cache<UserId, Instant>,
    /// Since when each asker's refusals are counted, and how many there were.
    caused: Cache<Option<UserId>, (Instant, u32)>,
}

impl Closed {
    pub fn new() -> Self {
        Self { since: Cache::new(USERS_REMEMBERED), caused: Cache::new(USERS_REMEMBERED) }
    }

    /// All relayed players are one asker, who is none.
    pub fn may_try(&self, asker: Option<UserId>, user: UserId) -> bool {
        let is_closed = self.since.get(&user).is_some_and(|since| since.elapsed() < CLOSED_FOR);
        asker == Some(user) || !(is_closed || self.caused_by(asker).1 >= MOST_REFUSALS)
    }

    pub fn note_refusal(&self, asker: Option<UserId>, user: UserId) {
        self.since.insert(user, Instant::now());
        if asker != Some(user) {
            let (since, count) = self.caused_by(asker);
            self.caused.insert(asker, (since, count + 1));
        }
    }

    fn caused_by(&self, asker: Option<UserId>) -> (Instant, u32) {
        self.caused.get(&asker).filter(|(since, _)| since.elapsed() < COUNTED_FOR).unwrap_or((Instant::now(), 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_refusal_is_remembered_and_charged_to_whoever_asked() {
        let (closed, ann, tam) = (Closed::new(), UserId::new(1), UserId::new(2));
        let try_one =
            |user: &UserId| closed.may_try(Some(ann), *user) && (closed.note_refusal(Some(ann), *user), true).1;
        assert_eq!([tam; 9].into_iter().filter(try_one).count(), 1);
        assert!(closed.may_try(Some(tam), tam));
        assert_eq!((10..200).map(UserId::new).filter(try_one).count(), 49);
        tokio::time::sleep(CLOSED_FOR).await;
        assert!(closed.may_try(None, tam) && !closed.may_try(Some(ann), tam));
        tokio::time::sleep(COUNTED_FOR).await;
        assert!(closed.may_try(Some(ann), tam));
    }
}
