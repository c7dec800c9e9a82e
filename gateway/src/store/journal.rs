//! What each player's changes did, kept so that they can be undone. Every change through a
//! [signed](Store::signed) store is noted here as it is committed, whatever its kind of document.

use std::sync::atomic::{AtomicI64, Ordering};

use dicegate_adapters::{Place, Platform, PlayerId};

use super::change::Change;
use super::documents::{read_text, text_of};
use super::patch::Patch;
use super::{DAY, Document, Error, Kind, Owner, Result, Store, digest, in_time, now};

const KEPT_FOR: i64 = 7 * DAY;
/// What is kept of one player's changes in one place. The last two stay, however large.
const MOST_CHANGES: usize = 200;
const MOST_BYTES: i64 = 4_000_000;
const ALWAYS_KEPT: usize = 2;
/// Past this in all, the places that hold most lose their older half.
const MOST_BYTES_IN_ALL: i64 = 200_000_000;
/// Each row counts for this much more than its text, which bounds their number too.
const BYTES_A_ROW: i64 = 300;

/// Who makes a change, where, and by what command.
pub struct Author {
    pub account: PlayerId,
    pub place: Place,
    /// The place is their private conversation with the bot.
    pub is_alone: bool,
    /// Its words without its arguments, which may be secret.
    pub command: String,
    /// The rights that the command has relied on so far, a bit for each.
    pub needs: AtomicI64,
}

impl Author {
    /// What stands for them among the charges, which outlast their being forgotten. The operator is not charged.
    pub(super) fn payer(&self) -> Option<String> {
        (self.account.platform() != Some(Platform::Console)).then(|| digest(self.account.without_nick().as_str()))
    }
}

/// A change that has not been undone.
pub struct Entry {
    revision: i64,
    pub command: String,
    pub needs: i64,
    /// Its author has been told that it cannot be undone.
    pub was_refused: bool,
}

/// What undoing a change makes of one document.
pub struct Reversal {
    revision: i64,
    pub owner: Owner,
    pub kind: Kind,
    pub now: String,
    pub restored: String,
    /// The document has had other changes since, which stay.
    pub is_merged: bool,
}

impl Change<'_> {
    /// The changes that these accounts have made in a place, the last first.
    pub async fn entries(&mut self, place: &Place, accounts: &[PlayerId]) -> Result<Vec<Entry>> {
        let mut all = Vec::new();
        for account in accounts {
            let query = sqlx::query_as(
                "SELECT revision, command, needs, was_refused FROM journal WHERE player = $1 AND place = $2",
            );
            let query = query.bind(account.as_str()).bind(place.as_str());
            let rows: Vec<(i64, String, i64, i64)> = in_time(query.fetch_all(&mut *self.transaction)).await?;
            let entry =
                |(revision, command, needs, refused)| Entry { revision, command, needs, was_refused: refused != 0 };
            all.extend(rows.into_iter().map(entry));
        }
        all.sort_by_key(|entry| -entry.revision);
        Ok(all)
    }

    /// What would undo a change. It is none if that would overwrite a later one.
    pub async fn reversals(&mut self, entry: &Entry, kinds: &[Kind]) -> Result<Option<Vec<Reversal>>> {
        let query = sqlx::query_as("SELECT place, player, kind, digest, json FROM patches WHERE revision = $1");
        let mut rows: Vec<(String, String, String, String, String)> =
            in_time(query.bind(entry.revision).fetch_all(&mut *self.transaction)).await?;
        rows.sort();
        let mut reversals = Vec::new();
        for (place, player, kind, left, patch) in rows {
            let kind = kinds.iter().copied().find(|known| known.name == kind);
            let Some((owner, kind)) = Owner::from_columns(place, player).zip(kind) else { return Ok(None) };
            let now = read_text(&mut *self.transaction, &owner, kind.name).await?.map_or_else(kind.empty, Ok)?;
            let patch = read_patch(&patch)?;
            let later = self.patches_after(entry, &owner, kind).await?;
            let is_merged = digest(&now) != left;
            let is_free = match kind.has_separate_entries {
                true => !later.iter().any(|later| later.meets(&patch)),
                false => later.is_empty() && !is_merged,
            };
            let Some(restored) = patch.undo(&now).filter(|_| is_free) else { return Ok(None) };
            reversals.push(Reversal { revision: entry.revision, owner, kind, now, restored, is_merged });
        }
        Ok(Some(reversals).filter(|reversals| !reversals.is_empty()))
    }

    /// Writes a change's reversals, and takes it out of the journal.
    pub async fn undo(&mut self, entry: &Entry, reversals: &[Reversal]) -> Result<()> {
        for Reversal { owner, kind, restored, .. } in reversals {
            let is_empty = (kind.is_empty)(restored)?;
            self.write_text(owner, *kind, (!is_empty).then(|| restored.clone())).await?;
        }
        let removal = sqlx::query("DELETE FROM journal WHERE revision = $1").bind(entry.revision);
        in_time(removal.execute(&mut *self.transaction)).await.map(drop)
    }

    /// Those in a place whose document of some kind players have changed after the change that is being undone.
    pub async fn changed_since<D: Document>(&mut self, undone: &Reversal, place: &Place) -> Result<Vec<Owner>> {
        let query =
            sqlx::query_scalar("SELECT DISTINCT player FROM patches WHERE revision > $1 AND place = $2 AND kind = $3");
        let query = query.bind(undone.revision).bind(place.as_str()).bind(D::KIND);
        let players = in_time(query.fetch_all(&mut *self.transaction)).await?;
        Ok(players.into_iter().filter_map(|player| Owner::from_columns(place.to_string(), player)).collect())
    }

    pub async fn mark_refused(&mut self, entry: &Entry) -> Result<()> {
        let mark = sqlx::query("UPDATE journal SET was_refused = 1 WHERE revision = $1").bind(entry.revision);
        in_time(mark.execute(&mut *self.transaction)).await.map(drop)
    }

    /// Makes final what `author` has changed in a player's own documents.
    pub async fn make_final(&mut self, author: &PlayerId, owner: &PlayerId) -> Result<()> {
        let removal = "DELETE FROM patches WHERE revision IN (SELECT revision FROM journal WHERE player = $1) \
                       AND revision IN (SELECT revision FROM patches WHERE player = $2)";
        self.run(removal, &[author.as_str(), owner.as_str()]).await
    }

    pub(super) async fn add_to_journal(&mut self) -> Result<()> {
        let Some((author, written)) = self.store.author.as_deref().zip(self.written.take()) else { return Ok(()) };
        let mut patches = Vec::new();
        for ((owner, kind), (before, after)) in written.into_iter().filter(|(_, (before, after))| before != after) {
            patches.push((owner, kind, digest(&after), text_of(&Patch::between(&before, &after))?));
        }
        if patches.is_empty() {
            return Ok(());
        }
        let bytes = BYTES_A_ROW + patches.iter().map(|(.., json)| BYTES_A_ROW + json.len() as i64).sum::<i64>();
        let entry = sqlx::query(
            "INSERT INTO journal (revision, place, player, command, needs, at, bytes, was_refused) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        );
        let entry = entry.bind(self.revision).bind(author.place.as_str()).bind(author.account.as_str());
        let entry = entry.bind(&author.command).bind(author.needs.load(Ordering::Relaxed)).bind(now()).bind(bytes);
        in_time(entry.execute(&mut *self.transaction)).await?;
        for (owner, kind, digest, json) in patches {
            let (place, player) = owner.columns();
            let patch = sqlx::query(
                "INSERT INTO patches (revision, place, player, kind, digest, json) VALUES ($1, $2, $3, $4, $5, $6)",
            );
            let patch = patch.bind(self.revision).bind(place).bind(player).bind(kind).bind(digest).bind(json);
            in_time(patch.execute(&mut *self.transaction)).await?;
        }
        self.note_conversation(author).await?;
        self.trim_journal(author).await
    }

    /// A player who changes much pushes out only their own older changes.
    async fn trim_journal(&mut self, Author { account, place, .. }: &Author) -> Result<()> {
        let query = sqlx::query_as(
            "SELECT revision, bytes FROM journal WHERE player = $1 AND place = $2 ORDER BY revision DESC",
        );
        let query = query.bind(account.as_str()).bind(place.as_str());
        let kept: Vec<(i64, i64)> = in_time(query.fetch_all(&mut *self.transaction)).await?;
        let mut total = 0;
        let first_too_many = kept.iter().enumerate().find(|(index, (_, bytes))| {
            total += bytes;
            *index >= MOST_CHANGES || (*index >= ALWAYS_KEPT && total > MOST_BYTES)
        });
        let Some((_, (revision, _))) = first_too_many else { return Ok(()) };
        let removal = sqlx::query("DELETE FROM journal WHERE player = $1 AND place = $2 AND revision <= $3");
        let removal = removal.bind(account.as_str()).bind(place.as_str()).bind(*revision);
        in_time(removal.execute(&mut *self.transaction)).await.map(drop)
    }

    async fn patches_after(&mut self, entry: &Entry, owner: &Owner, kind: Kind) -> Result<Vec<Patch>> {
        let (place, player) = owner.columns();
        let query = sqlx::query_scalar(
            "SELECT json FROM patches WHERE player = $1 AND place = $2 AND kind = $3 AND revision > $4",
        );
        let query = query.bind(player).bind(place).bind(kind.name).bind(entry.revision);
        let texts: Vec<String> = in_time(query.fetch_all(&mut *self.transaction)).await?;
        texts.iter().map(|json| read_patch(json)).collect()
    }
}

impl Store {
    /// Removes the changes that are too old to undo, and brings the whole within its bound.
    pub(super) async fn tidy_journal(&self) -> Result<()> {
        self.execute(sqlx::query("DELETE FROM journal WHERE at < $1").bind(now() - KEPT_FOR)).await?;
        let pool = self.open().await?;
        let whole = || sqlx::query_scalar::<_, i64>("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM journal");
        while in_time(whole().fetch_one(pool)).await? > MOST_BYTES_IN_ALL {
            let older_halves = "DELETE FROM journal WHERE revision IN (SELECT revision FROM journal JOIN \
                 (SELECT place, AVG(revision) AS middle FROM journal GROUP BY place ORDER BY SUM(bytes) DESC LIMIT 5) \
                 AS largest ON journal.place = largest.place AND revision <= middle)";
            if self.execute(sqlx::query(older_halves)).await? == 0 {
                break;
            }
        }
        Ok(())
    }
}

fn read_patch(json: &str) -> Result<Patch> {
    serde_json::from_str(json).map_err(|_| Error::Other("the journal of changes is damaged; restore a backup".into()))
}
