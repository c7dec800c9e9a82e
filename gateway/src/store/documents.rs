//! Reads and changes documents.

use dicegate_adapters::{Place, PlayerId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{Any, AssertSqlSafe, Executor, Transaction};
use tokio::sync::MutexGuard;

use super::quota::{Growth, StoreSize};
use super::{Error, Owner, Result, Store, in_time, now, watch};

/// More bytes than this would hold up other channels.
const QUICKLY_PARSED: usize = 100_000;

/// A kind of thing that is stored whole. An owner who has none has the default.
pub trait Document: Serialize + DeserializeOwned + Default + PartialEq + Send + Sync + 'static {
    /// Its name in the store, for good.
    const KIND: &'static str;
    /// It has a few kilobytes at most, and a game needs it, so it is saved even in a place that is full.
    const IS_SMALL: bool = false;
    /// No entry of it depends on another, so a change to one can be undone after somebody has changed the next.
    /// An entry is a key of a map, or an item of a list whose first field is its name.
    const HAS_SEPARATE_ENTRIES: bool = false;

    /// The name and the value of each entry that anybody may see, from which `!undo` tells what came back.
    fn shown(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// A document of any kind, as it is stored.
pub struct RawDocument {
    pub place: Option<Place>,
    pub kind: String,
    pub json: String,
}

impl Store {
    pub async fn read<D: Document>(&self, owner: &Owner) -> Result<D> {
        read(self.open().await?, owner).await
    }

    /// The kind and the text of an owner's documents of these kinds, with one query.
    pub async fn read_kinds(&self, owner: &Owner, kinds: &[&str]) -> Result<Vec<(String, String)>> {
        let slots = (3..).take(kinds.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
        let sql = format!("SELECT kind, json FROM documents WHERE place = $1 AND player = $2 AND kind IN ({slots})");
        let (place, player) = owner.columns();
        let query = [place, player]
            .iter()
            .chain(kinds)
            .fold(sqlx::query_as(AssertSqlSafe(sql)), |query, value| query.bind(*value));
        in_time(query.fetch_all(self.open().await?)).await
    }

    /// Each player's document of one kind in a place, by player.
    pub async fn read_players<D: Document>(&self, place: &Place) -> Result<Vec<(PlayerId, D)>> {
        read_players(self.open().await?, place).await
    }

    /// All of a player's documents, in any place.
    pub async fn read_all_of(&self, player: &PlayerId) -> Result<Vec<RawDocument>> {
        self.read_raw("SELECT place, kind, json FROM documents WHERE player = $1 ORDER BY place, kind", player.as_str())
            .await
    }

    /// A place's own documents.
    pub async fn read_all_in(&self, place: &Place) -> Result<Vec<RawDocument>> {
        self.read_raw(
            "SELECT place, kind, json FROM documents WHERE place = $1 AND player = '' ORDER BY kind",
            place.as_str(),
        )
        .await
    }

    async fn read_raw(&self, sql: &'static str, owner: &str) -> Result<Vec<RawDocument>> {
        let rows: Vec<(String, String, String)> =
            in_time(sqlx::query_as(sql).bind(owner).fetch_all(self.open().await?)).await?;
        let raw = |(place, kind, json): (String, _, _)| RawDocument {
            place: (!place.is_empty()).then(|| Place::stored(place)),
            kind,
            json,
        };
        Ok(rows.into_iter().map(raw).collect())
    }

    pub async fn begin(&self) -> Result<Change<'_>> {
        let write_lock = self.lock_for_writing().await?;
        let mut transaction = in_time(self.writer().await?.begin()).await?;
        let raise = sqlx::query_scalar("UPDATE revision SET number = number + 1 RETURNING number");
        let revision = in_time(raise.fetch_one(&mut *transaction)).await?;
        Ok(Change { store: self, transaction, revision, touched: Vec::new(), growth: Growth::default(), write_lock })
    }

    /// Changes one document, unless `change` refuses.
    pub async fn update<D: Document, T, E: From<Error>>(
        &self,
        owner: &Owner,
        change: impl FnOnce(&mut D) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut transaction = self.begin().await?;
        let mut document = transaction.read(owner).await?;
        let result = change(&mut document)?;
        transaction.write(owner, &document).await?;
        transaction.commit().await?;
        Ok(result)
    }
}

/// A change to any number of documents, which is made whole or not at all. No other is under way.
pub struct Change<'s> {
    store: &'s Store,
    transaction: Transaction<'static, Any>,
    revision: i64,
    touched: Vec<Owner>,
    growth: Growth,
    write_lock: MutexGuard<'s, StoreSize>,
}

impl Change<'_> {
    pub async fn read<D: Document>(&mut self, owner: &Owner) -> Result<D> {
        read(&mut *self.transaction, owner).await
    }

    pub async fn read_players<D: Document>(&mut self, place: &Place) -> Result<Vec<(PlayerId, D)>> {
        read_players(&mut *self.transaction, place).await
    }

    pub async fn write<D: Document>(&mut self, owner: &Owner, document: &D) -> Result<()> {
        let json = serde_json::to_string(document).map_err(|cause| Error::Other(cause.to_string()))?;
        let is_empty = *document == D::default();
        self.growth.count::<D>(&mut self.transaction, owner, (!is_empty).then_some(&json)).await?;
        let query = sqlx::query(match is_empty {
            true => "DELETE FROM documents WHERE place = $1 AND player = $2 AND kind = $3",
            false => {
                "INSERT INTO documents (place, player, kind, json) VALUES ($1, $2, $3, $4) \
                 ON CONFLICT (place, player, kind) DO UPDATE SET json = excluded.json"
            }
        });
        let query = query.bind(owner.columns().0).bind(owner.columns().1).bind(D::KIND);
        in_time(if is_empty { query } else { query.bind(json) }.execute(&mut *self.transaction)).await?;
        self.touched.push(owner.clone());
        Ok(())
    }

    /// Removes a player's documents and rolls, everywhere.
    pub async fn forget(&mut self, player: &PlayerId) -> Result<()> {
        for statement in ["DELETE FROM documents WHERE player = $1", "DELETE FROM rolls WHERE player = $1"] {
            in_time(sqlx::query(statement).bind(player.as_str()).execute(&mut *self.transaction)).await?;
        }
        self.touched.push(Owner::from(player));
        Ok(())
    }

    /// Removes all that is in a place.
    pub async fn clear(&mut self, place: &Place) -> Result<()> {
        for statement in ["DELETE FROM documents WHERE place = $1", "DELETE FROM rolls WHERE place = $1"] {
            in_time(sqlx::query(statement).bind(place.as_str()).execute(&mut *self.transaction)).await?;
        }
        self.touched.push(Owner::from(place));
        Ok(())
    }

    /// Gives all that is in one place to another, but for what that has already.
    pub async fn carry_over(&mut self, from: &Place, to: &Place) -> Result<()> {
        for statement in [
            "UPDATE documents SET place = $2 WHERE place = $1 AND NOT EXISTS (SELECT 1 FROM documents AS newer \
             WHERE newer.place = $2 AND newer.player = documents.player AND newer.kind = documents.kind)",
            "UPDATE rolls SET place = $2 WHERE place = $1",
        ] {
            in_time(sqlx::query(statement).bind(from.as_str()).bind(to.as_str()).execute(&mut *self.transaction))
                .await?;
        }
        self.touched.extend([from, to].map(Owner::from));
        Ok(())
    }

    /// Returns once the change is on the disk, and this process's caches have heard of it.
    pub async fn commit(self) -> Result<()> {
        let Self { store, mut transaction, revision, touched, growth, mut write_lock } = self;
        growth.check(&mut transaction, store.quota(), &mut write_lock).await?;
        // Every revision has a row, so that a watcher can tell when it has missed one.
        let nobody = touched.is_empty().then_some(("", ""));
        for (place, player) in touched.iter().map(Owner::columns).chain(nobody) {
            let note = sqlx::query("INSERT INTO changes (revision, place, player, at) VALUES ($1, $2, $3, $4)");
            in_time(note.bind(revision).bind(place).bind(player).bind(now()).execute(&mut *transaction)).await?;
        }
        if store.location.file().is_none() {
            in_time(transaction.execute(watch::NOTIFY)).await?;
        }
        let committed = in_time(transaction.commit()).await;
        growth.add_to(&mut write_lock);
        touched.iter().for_each(|owner| store.tell(Some(owner)));
        // PostgreSQL may have made the change, and only its answer be lost.
        committed.map_err(
            |cause| if store.location.file().is_none() { Error::Unconfirmed(cause.to_string()) } else { cause },
        )
    }
}

async fn read<'e, D: Document>(from: impl Executor<'e, Database = Any>, owner: &Owner) -> Result<D> {
    let query = sqlx::query_scalar("SELECT json FROM documents WHERE place = $1 AND player = $2 AND kind = $3");
    let json: Option<String> =
        in_time(query.bind(owner.columns().0).bind(owner.columns().1).bind(D::KIND).fetch_optional(from)).await?;
    parse(json.as_deref())
}

async fn read_players<'e, D: Document>(
    from: impl Executor<'e, Database = Any>,
    place: &Place,
) -> Result<Vec<(PlayerId, D)>> {
    let query = sqlx::query_as("SELECT player, json FROM documents WHERE place = $1 AND kind = $2");
    let mut rows: Vec<(String, String)> = in_time(query.bind(place.as_str()).bind(D::KIND).fetch_all(from)).await?;
    // PostgreSQL's order would depend on its locale.
    rows.sort();
    let is_long = rows.iter().map(|(_, json)| json.len()).sum::<usize>() > QUICKLY_PARSED;
    let parse_all =
        || rows.into_iter().map(|(player, json)| Ok((PlayerId::stored(player), parse(Some(&json))?))).collect();
    if is_long { crate::work::FILES.run(async { parse_all() }).await } else { parse_all() }
}

/// A document that cannot be read is an error, so that nothing is ever written over it.
pub fn parse<D: Document>(json: Option<&str>) -> Result<D> {
    let damaged = |_| Error::Other(format!("a document of the kind `{}` is damaged; restore a backup", D::KIND));
    json.map_or_else(|| Ok(D::default()), |json| serde_json::from_str(json).map_err(damaged))
}
