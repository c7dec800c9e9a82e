//! Finds and removes all that is stored about a player.

use std::collections::{BTreeSet, HashMap};

use dicegate_adapters::{Place, PlayerId};
use sqlx::{AnyConnection, AssertSqlSafe, Executor};

use super::change::Change;
use super::journal::Author;
use super::notes::{Note, NoteKey};
use super::{MINUTE, Result, Store, digest, in_time, now};

/// The kind of note that says whose private conversation a place is.
const CONVERSATION: &str = "conversation";
/// Long enough for any other process to have written, or dropped, what it held.
const DIGESTS_KEPT_FOR: i64 = 10 * MINUTE;
/// The tables that have a `place` and a `player`, but for `patches`, which follow the journal.
pub(super) const TABLES: [&str; 4] = ["documents", "rolls", "notes", "journal"];

/// A last roll, a change that can be undone or the like: its place and its kind.
pub type Trace = (String, String);

impl Store {
    /// A player's private conversations with the bot: those that are known, and `here` if that is one.
    /// A room of two where another player has anything is a group's that the others have left.
    pub async fn conversations_of(&self, accounts: &[PlayerId], here: Option<&Place>) -> Result<Vec<Place>> {
        let pool = self.open().await?;
        let mut places: BTreeSet<_> =
            accounts.iter().filter_map(PlayerId::private_place).chain(here.cloned()).collect();
        for account in accounts {
            let query = sqlx::query_scalar("SELECT place FROM notes WHERE player = $1 AND kind = $2");
            let noted = in_time(query.bind(account.as_str()).bind(CONVERSATION).fetch_all(pool)).await?;
            places.extend(noted.into_iter().map(Place::stored));
        }
        let everybody = TABLES.map(|table| format!("SELECT player FROM {table} WHERE place = $1")).join(" UNION ");
        let is_own = |player: &String| player.is_empty() || accounts.iter().any(|account| account.as_str() == player);
        let mut own = Vec::new();
        for place in places {
            let query = sqlx::query_scalar(AssertSqlSafe(everybody.as_str())).bind(place.as_str());
            let players: Vec<String> = in_time(query.fetch_all(pool)).await?;
            own.extend(players.iter().all(is_own).then_some(place));
        }
        Ok(own)
    }

    /// What is kept of a player besides documents and past rolls.
    pub async fn traces_of(&self, player: &PlayerId) -> Result<Vec<Trace>> {
        let query = sqlx::query_as(
            "SELECT place, kind FROM notes WHERE player = $1 UNION SELECT place, 'changes' FROM journal WHERE player = $1",
        );
        in_time(query.bind(player.as_str()).fetch_all(self.open().await?)).await
    }

    pub(super) async fn tidy_forgotten(&self) -> Result<()> {
        self.execute(sqlx::query("DELETE FROM forgotten WHERE at < $1").bind(now() - DIGESTS_KEPT_FOR)).await.map(drop)
    }

    /// SQLite's log still holds the pages as they were. It is called under the write lock. A long reader,
    /// such as a backup, can keep the log from being emptied now; then later writes overwrite it.
    pub(super) async fn empty_log(&self) {
        if let Some(writer) = self.writer.get() {
            let _ = in_time(writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")).await;
        }
    }
}

impl Change<'_> {
    /// Removes all that is a player's, everywhere.
    pub async fn forget(&mut self, player: &PlayerId) -> Result<()> {
        // Half of a sheet's move from one player to another must not be undone. A template's change
        // stands without the sheets that followed it.
        let halves = "DELETE FROM patches WHERE revision IN (SELECT revision FROM patches WHERE player = $1) \
                      AND revision NOT IN (SELECT revision FROM patches WHERE player = '')";
        self.run(halves, &[player.as_str()]).await?;
        self.remove_where("player", player.as_str()).await
    }

    /// Removes all that is in a place.
    pub async fn clear(&mut self, place: &Place) -> Result<()> {
        self.remove_where("place", place.as_str()).await
    }

    /// A change in private shows whose conversation a place is, and one in public that it is nobody's.
    pub(super) async fn note_conversation(&mut self, author: &Author) -> Result<()> {
        let key = NoteKey { place: author.place.to_string(), kind: CONVERSATION, name: String::new() };
        if author.is_alone {
            self.write_note(&key, &Note { player: Some(author.account.clone()), value: String::new(), expires: None })
                .await
        } else {
            self.take_note(&key).await.map(drop)
        }
    }

    async fn remove_where(&mut self, column: &'static str, id: &str) -> Result<()> {
        for table in TABLES.iter().chain(&["patches"]) {
            self.run(&format!("DELETE FROM {table} WHERE {column} = $1"), &[id]).await?;
        }
        self.run(&format!("UPDATE changes SET place = '', player = '' WHERE {column} = $1"), &[id]).await?;
        let digest = digest(id);
        let insert = sqlx::query("INSERT INTO forgotten (revision, digest, at) VALUES ($1, $2, $3)");
        in_time(insert.bind(self.revision).bind(&digest).bind(now()).execute(&mut *self.transaction)).await?;
        self.forgotten.push(digest);
        Ok(())
    }
}

/// Who has lately been forgotten, and when.
pub(super) struct Forgotten(HashMap<String, i64>);

impl Forgotten {
    /// Nobody else is forgotten until the transaction ends.
    pub async fn read(transaction: &mut AnyConnection) -> Result<Self> {
        in_time(transaction.execute("UPDATE revision SET number = number")).await?;
        let query = sqlx::query_as("SELECT digest, MAX(at) FROM forgotten GROUP BY digest");
        Ok(Self(in_time(query.fetch_all(transaction)).await?.into_iter().collect()))
    }

    /// Whether what a player did at this time has been forgotten since.
    pub fn covers(&self, player: &PlayerId, at: i64) -> bool {
        !self.0.is_empty() && self.0.get(&digest(player.as_str())).is_some_and(|forgotten| at <= *forgotten)
    }
}
