//! Bounds what one place, one player and the whole store can hold, and what one account can add to all of them.
//!
//! Only a change that adds to them is refused, so what is over a limit can still be read and made smaller.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sqlx::{Any, AnyConnection, AssertSqlSafe, Executor};

use super::{Error, Kind, Owner, Result, Store, in_time};

/// Each document counts for this much more than its text, which bounds their number too.
pub(super) const BYTES_A_DOCUMENT: i64 = 1_000;
/// What a full store still has for small documents.
const RESERVE: u64 = 100_000_000;
/// The same, for an account that has used its share.
const SMALL_RESERVE: u64 = 1_000_000;
/// The whole is counted anew so often, to take in removals and other processes' changes.
const RECOUNT_AFTER: Duration = Duration::from_secs(60);

/// The limits, in bytes.
#[derive(Clone, Copy)]
pub struct Quota {
    place: u64,
    account: u64,
    whole: u64,
}

impl Quota {
    pub fn of(limits: &dicegate_config::Limits) -> Self {
        Self { place: limits.place_bytes, account: limits.account_bytes(), whole: limits.store_bytes }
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
    /// Counts a document that changes from one text to another. One that is not there has none. It gives what was added.
    pub fn count(&mut self, owner: &Owner, kind: Kind, old: Option<&str>, new: Option<&str>) -> i64 {
        let bytes = |json: Option<&str>| json.map_or(0, |json| json.len() as i64 + BYTES_A_DOCUMENT);
        let added = bytes(new) - bytes(old);
        // A place's share holds what its players have there.
        let holder = owner.place().map_or_else(|| owner.clone(), Owner::from);
        *self.shares.entry(holder).or_default() += added;
        self.is_bulky |= added > 0 && !kind.is_small;
        added
    }

    /// Refuses a change that is written, but not yet committed, if it has added more than there is room for.
    pub async fn check(
        &self,
        store: &mut AnyConnection,
        quota: Quota,
        payer: Option<&str>,
        whole: &mut StoreSize,
    ) -> Result<()> {
        for (holder, _) in self.shares.iter().filter(|(_, grown)| self.is_bulky && **grown > 0) {
            let now = match holder.columns() {
                ("", player) => size(&mut *store, "place = '' AND player = $1", &[player]).await?,
                (place, _) => size(&mut *store, "place = $1", &[place]).await?,
            };
            if passes(now, quota.place) {
                return Err(Error::PlaceFull { most: quota.place });
            }
        }
        if self.total() <= 0 {
            return Ok(());
        }
        if let Some(payer) = payer {
            let sum =
                sqlx::query_scalar("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM charges WHERE payer = $1");
            let most = quota.account.saturating_add(if self.is_bulky { 0 } else { SMALL_RESERVE });
            if passes(in_time(sum.bind(payer).fetch_one(&mut *store)).await?, most) {
                return Err(Error::AccountFull { most: quota.account });
            }
        }
        whole.recount_if_due(store, self.total()).await?;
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

impl StoreSize {
    /// `uncommitted` is what the connection sees that is not yet in the store.
    async fn recount_if_due<'e>(&mut self, store: impl Executor<'e, Database = Any>, uncommitted: i64) -> Result<()> {
        if self.0.is_none_or(|(counted, _)| counted.elapsed() > RECOUNT_AFTER) {
            self.0 = Some((Instant::now(), size(store, "1 = 1", &[]).await? - uncommitted));
        }
        Ok(())
    }
}

impl Store {
    /// The bytes that count toward `limits.store_bytes`.
    pub async fn size(&self) -> Result<i64> {
        let pool = self.open().await?;
        let mut size = self.write_lock.lock().await;
        size.recount_if_due(pool, 0).await?;
        Ok(size.0.map_or(0, |(_, bytes)| bytes))
    }
}

/// Notes who has made a document larger or smaller. Nobody pays for more of it than there is.
pub(super) async fn charge(
    store: &mut AnyConnection,
    owner: &Owner,
    kind: Kind,
    payer: Option<&str>,
    added: i64,
    json: &str,
) -> Result<()> {
    let (place, player) = owner.columns();
    let query = |sql: &'static str| sqlx::query(sql).bind(place).bind(player).bind(kind.name);
    if let Some(payer) = payer.filter(|_| added != 0) {
        let add = "INSERT INTO charges (place, player, kind, payer, bytes) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (place, player, kind, payer) DO UPDATE SET bytes = charges.bytes + excluded.bytes";
        in_time(query(add).bind(payer).bind(added).execute(&mut *store)).await?;
    }
    if added < 0 {
        let cap = "UPDATE charges SET bytes = $4 WHERE place = $1 AND player = $2 AND kind = $3 AND bytes > $4";
        in_time(query(cap).bind(json.len() as i64 + BYTES_A_DOCUMENT).execute(&mut *store)).await?;
        let settled = "DELETE FROM charges WHERE place = $1 AND player = $2 AND kind = $3 AND bytes <= 0";
        in_time(query(settled).execute(store)).await?;
    }
    Ok(())
}

fn passes(bytes: i64, most: u64) -> bool {
    u64::try_from(bytes).is_ok_and(|bytes| bytes > most)
}

async fn size<'e>(store: impl Executor<'e, Database = Any>, condition: &'static str, values: &[&str]) -> Result<i64> {
    let sql = format!(
        "SELECT CAST(COALESCE(SUM(OCTET_LENGTH(json) + {BYTES_A_DOCUMENT}), 0) AS BIGINT) FROM documents WHERE {condition}"
    );
    let query = values.iter().fold(sqlx::query_scalar(AssertSqlSafe(sql)), |query, value| query.bind(*value));
    in_time(query.fetch_one(store)).await
}
