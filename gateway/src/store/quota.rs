//! Bounds what one place, one player and the whole store can hold.
//!
//! Only a change that adds to them is refused, so what is over a limit can still be read and made smaller.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sqlx::{AnyConnection, AssertSqlSafe};

use super::{Error, Kind, Owner, Result, in_time};

/// Each document counts for this much more than its text, which bounds their number too.
const BYTES_A_DOCUMENT: i64 = 1_000;
/// What a full store still has for small documents.
const RESERVE: u64 = 100_000_000;
/// The whole is counted anew so often, to take in removals and other processes' changes.
const RECOUNT_AFTER: Duration = Duration::from_secs(60);

/// The limits, in bytes.
#[derive(Clone, Copy)]
pub struct Quota {
    place: u64,
    whole: u64,
}

impl Quota {
    pub fn of(limits: &dicegate_config::Limits) -> Self {
        Self { place: limits.place_bytes, whole: limits.store_bytes }
    }
}

impl Default for Quota {
    fn default() -> Self {
        Self::of(&Default::default())
    }
}

/// The size of all documents, as it was counted and then changed by this process.
#[derive(Default)]
pub(super) struct StoreSize(Option<(Instant, i64)>);

/// What one change has added.
#[derive(Default)]
pub(super) struct Growth {
    /// For each place or player, what has been added.
    shares: HashMap<Owner, i64>,
    /// It has added to something that is not [small](super::Document::IS_SMALL).
    is_bulky: bool,
}

impl Growth {
    /// Counts a document that changes from one text to another. One that is not there has none.
    pub fn count(&mut self, owner: &Owner, kind: Kind, old: Option<&str>, new: Option<&str>) {
        let bytes = |json: Option<&str>| json.map_or(0, |json| json.len() as i64 + BYTES_A_DOCUMENT);
        let added = bytes(new) - bytes(old);
        // A place's share holds what its players have there.
        let holder = owner.place().map_or_else(|| owner.clone(), Owner::from);
        *self.shares.entry(holder).or_default() += added;
        self.is_bulky |= added > 0 && !kind.is_small;
    }

    /// Refuses a change that is written, but not yet committed, if it has added more than there is room for.
    pub async fn check(&self, store: &mut AnyConnection, quota: Quota, whole: &mut StoreSize) -> Result<()> {
        for (holder, _) in self.shares.iter().filter(|(_, grown)| self.is_bulky && **grown > 0) {
            let now = match holder.columns() {
                ("", player) => size(store, "place = '' AND player = $1", &[player]).await?,
                (place, _) => size(store, "place = $1", &[place]).await?,
            };
            if passes(now, quota.place) {
                return Err(Error::PlaceFull { most: quota.place });
            }
        }
        if self.total() <= 0 {
            return Ok(());
        }
        if whole.0.is_none_or(|(counted, _)| counted.elapsed() > RECOUNT_AFTER) {
            whole.0 = Some((Instant::now(), size(store, "1 = 1", &[]).await? - self.total()));
        }
        let most = quota.whole.saturating_add(if self.is_bulky { 0 } else { RESERVE });
        if whole.0.is_some_and(|(_, before)| passes(before + self.total(), most)) {
            let full = Error::Full { most: quota.whole };
            crate::monitor::store_failed(&full);
            return Err(full);
        }
        Ok(())
    }

    /// Once the change is made.
    pub fn add_to(&self, whole: &mut StoreSize) {
        whole.0.iter_mut().for_each(|(_, bytes)| *bytes += self.total());
    }

    fn total(&self) -> i64 {
        self.shares.values().sum()
    }
}

fn passes(bytes: i64, most: u64) -> bool {
    u64::try_from(bytes).is_ok_and(|bytes| bytes > most)
}

async fn size(store: &mut AnyConnection, condition: &'static str, values: &[&str]) -> Result<i64> {
    let sql = format!(
        "SELECT CAST(COALESCE(SUM(OCTET_LENGTH(json) + {BYTES_A_DOCUMENT}), 0) AS BIGINT) FROM documents WHERE {condition}"
    );
    let query = values.iter().fold(sqlx::query_scalar(AssertSqlSafe(sql)), |query, value| query.bind(*value));
    in_time(query.fetch_one(store)).await
}
