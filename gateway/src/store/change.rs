//! Changes documents, one change at a time.

use dicegate_adapters::{Place, PlayerId};
use indexmap::IndexMap;
use sqlx::{Any, AssertSqlSafe, Executor, Transaction};

use super::documents::{parse_of, read_players, read_text, text_of};
use super::quota::{self, Growth};
use super::{Author, Changed, Document, Error, Kind, Owner, Result, Store, WriteLock, in_time, now, watch};
use crate::turn;

/// Each document that a change has written, with its text before and after.
type Written = IndexMap<(Owner, &'static str), (String, String)>;

/// A change to any number of documents, which is made whole or not at all. No other is under way.
pub struct Change<'s> {
    pub(super) store: &'s Store,
    pub(super) transaction: Transaction<'static, Any>,
    pub(super) revision: i64,
    /// It is none if the change is not to be undone.
    pub(super) written: Option<Written>,
    /// The digests of the ids that it forgets.
    pub(super) forgotten: Vec<String>,
    touched: Vec<(Owner, Option<NewText>)>,
    growth: Growth,
    write_lock: WriteLock<'s>,
}

/// A kind of document, and the text that it now has.
type NewText = (&'static str, Option<String>);

impl Store {
    pub async fn begin(&self) -> Result<Change<'_>> {
        turn::take().await;
        let write_lock = self.lock_for_writing().await?;
        let mut transaction = in_time(self.writer().await?.begin()).await?;
        let raise = sqlx::query_scalar("UPDATE revision SET number = number + 1 RETURNING number");
        let revision = in_time(raise.fetch_one(&mut *transaction)).await?;
        Ok(Change {
            store: self,
            transaction,
            revision,
            written: self.author.is_some().then(IndexMap::new),
            forgotten: Vec::new(),
            touched: Vec::new(),
            growth: Growth::default(),
            write_lock,
        })
    }

    /// A change that cannot be undone.
    pub async fn begin_for_good(&self) -> Result<Change<'_>> {
        let mut change = self.begin().await?;
        change.written = None;
        Ok(change)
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

impl Change<'_> {
    pub async fn read<D: Document>(&mut self, owner: &Owner) -> Result<D> {
        parse_of(owner, read_text(&mut *self.transaction, owner, D::KIND).await?).await
    }

    pub async fn read_players<D: Document>(&mut self, place: &Place) -> Result<Vec<(PlayerId, D)>> {
        read_players(&mut *self.transaction, place).await
    }

    /// The places where a player has a document of this kind.
    pub async fn places_of<D: Document>(&mut self, player: &PlayerId) -> Result<Vec<Place>> {
        let query = sqlx::query_scalar("SELECT place FROM documents WHERE player = $1 AND kind = $2 AND place <> ''");
        let places = in_time(query.bind(player.as_str()).bind(D::KIND).fetch_all(&mut *self.transaction)).await?;
        Ok(places.into_iter().map(Place::stored).collect())
    }

    pub async fn write<D: Document>(&mut self, owner: &Owner, document: &D) -> Result<()> {
        let json = (*document != D::default()).then(|| text_of(document)).transpose()?;
        self.write_text(owner, Kind::of::<D>(), json).await
    }

    /// With no text, the document is removed.
    pub(super) async fn write_text(&mut self, owner: &Owner, kind: Kind, json: Option<String>) -> Result<()> {
        let old = read_text(&mut *self.transaction, owner, kind.name).await?;
        let (place, player) = owner.columns();
        match &json {
            None => {
                self.run(
                    "DELETE FROM documents WHERE place = $1 AND player = $2 AND kind = $3",
                    &[place, player, kind.name],
                )
                .await?
            }
            Some(json) => {
                let upsert = "INSERT INTO documents (place, player, kind, json) VALUES ($1, $2, $3, $4) \
                              ON CONFLICT (place, player, kind) DO UPDATE SET json = excluded.json";
                self.run(upsert, &[place, player, kind.name, json]).await?
            }
        }
        let payer = self.store.author().and_then(Author::payer);
        let added = self.growth.count(owner, kind, old.as_deref(), json.as_deref());
        if let Some(json) = &json {
            quota::charge(&mut self.transaction, owner, kind, payer.as_deref(), added, json).await?;
        }
        if let Some(written) = &mut self.written {
            let before = old.map_or_else(kind.empty, Ok)?;
            let (_, after) = written.entry((owner.clone(), kind.name)).or_insert((before, String::new()));
            *after = json.clone().map_or_else(kind.empty, Ok)?;
        }
        self.touched.push((owner.clone(), Some((kind.name, json))));
        Ok(())
    }

    /// Gives all that is in one place to another, but for what that has already.
    pub async fn carry_over(&mut self, from: &Place, to: &Place) -> Result<()> {
        for statement in [
            "UPDATE documents SET place = $2 WHERE place = $1 AND NOT EXISTS (SELECT 1 FROM documents AS newer \
             WHERE newer.place = $2 AND newer.player = documents.player AND newer.kind = documents.kind)",
            "UPDATE notes SET place = $2 WHERE place = $1 AND NOT EXISTS (SELECT 1 FROM notes AS newer \
             WHERE newer.place = $2 AND newer.kind = notes.kind AND newer.name = notes.name)",
            "UPDATE rolls SET place = $2 WHERE place = $1",
            "UPDATE journal SET place = $2 WHERE place = $1",
            "UPDATE patches SET place = $2 WHERE place = $1",
        ] {
            self.run(statement, &[from.as_str(), to.as_str()]).await?;
        }
        self.touched.extend([from, to].map(|place| (place.into(), None)));
        Ok(())
    }

    /// Returns once the change is on the disk, and this process's caches have heard of it.
    pub async fn commit(mut self) -> Result<()> {
        self.add_to_journal().await?;
        let Self { store, mut transaction, revision, forgotten, touched, growth, mut write_lock, .. } = self;
        let payer = store.author().and_then(Author::payer);
        growth.check(&mut transaction, store.quota(), payer.as_deref(), &mut write_lock.size).await?;
        // Every revision has a row, so that a watcher can tell when it has missed one.
        let nobody = touched.is_empty().then_some(("", ""));
        for (place, player) in touched.iter().map(|(owner, _)| owner.columns()).chain(nobody) {
            let note = sqlx::query("INSERT INTO changes (revision, place, player, at) VALUES ($1, $2, $3, $4)");
            in_time(note.bind(revision).bind(place).bind(player).bind(now()).execute(&mut *transaction)).await?;
        }
        if store.location.file().is_none() {
            in_time(transaction.execute(watch::NOTIFY)).await?;
        }
        store.own_revisions().insert(revision);
        let committed = in_time(transaction.commit()).await;
        if committed.is_err() {
            store.own_revisions().remove(&revision);
        }
        growth.add_to(&mut write_lock.size);
        for (owner, text) in &touched {
            store.tell(match text.as_ref().filter(|_| committed.is_ok()) {
                Some((kind, json)) => Changed::Written { owner, kind, json: json.as_deref() },
                None => Changed::Documents(owner),
            });
        }
        if !forgotten.is_empty() {
            *write_lock.size = Default::default();
            store.tell(Changed::Forgotten(&forgotten));
            store.empty_log().await;
        }
        // PostgreSQL may have made the change, and only its answer be lost.
        committed.map_err(
            |cause| if store.location.file().is_none() { Error::Unconfirmed(cause.to_string()) } else { cause },
        )
    }

    /// Runs a statement whose values are all texts.
    pub(super) async fn run(&mut self, statement: &str, values: &[&str]) -> Result<()> {
        let query = values.iter().fold(sqlx::query(AssertSqlSafe(statement)), |query, value| query.bind(*value));
        in_time(query.execute(&mut *self.transaction)).await.map(drop)
    }
}
