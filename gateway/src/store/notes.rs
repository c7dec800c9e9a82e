//! Small facts that the bot keeps for itself. No player sets them up, so they are neither weighed nor undone.

use dicegate_adapters::PlayerId;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::change::Change;
use super::{Location, ROWS_AT_ONCE, Result, Store, in_time, now};

/// Of the notes that expire, more than so many make those go early that would go first.
const MOST_THAT_EXPIRE: i64 = 200_000;
const COLUMNS: &str = "place, kind, name, player, value, expires";

/// What tells a note from all others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NoteKey {
    /// The place that it is about, or else any text.
    pub place: String,
    pub kind: &'static str,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// It goes when this player is forgotten.
    pub player: Option<PlayerId>,
    pub value: String,
    /// Microseconds since 1970.
    pub expires: Option<i64>,
}

type Row = (String, String, i64);

impl Store {
    pub async fn read_note(&self, key: &NoteKey) -> Result<Option<Note>> {
        let query =
            sqlx::query_as("SELECT player, value, expires FROM notes WHERE place = $1 AND kind = $2 AND name = $3");
        let query = query.bind(&key.place).bind(key.kind).bind(&key.name);
        Ok(in_time(query.fetch_optional(self.open().await?)).await?.and_then(unexpired))
    }

    /// The notes of one kind in a place, each with its name.
    pub async fn read_notes(&self, place: &str, kind: &str) -> Result<Vec<(String, Note)>> {
        let query = sqlx::query_as("SELECT name, player, value, expires FROM notes WHERE place = $1 AND kind = $2");
        let rows: Vec<(String, String, String, i64)> =
            in_time(query.bind(place).bind(kind).fetch_all(self.open().await?)).await?;
        let named = |(name, player, value, expires)| Some((name, unexpired((player, value, expires))?));
        Ok(rows.into_iter().filter_map(named).collect())
    }

    pub(super) async fn tidy_notes(&self) -> Result<()> {
        self.execute(sqlx::query("DELETE FROM notes WHERE expires BETWEEN 1 AND $1").bind(now())).await?;
        let surplus = sqlx::query(
            "DELETE FROM notes WHERE expires BETWEEN 1 AND \
             (SELECT expires FROM notes WHERE expires > 0 ORDER BY expires DESC LIMIT 1 OFFSET $1)",
        );
        self.execute(surplus.bind(MOST_THAT_EXPIRE)).await.map(drop)
    }
}

impl Change<'_> {
    pub async fn write_note(&mut self, key: &NoteKey, note: &Note) -> Result<()> {
        write(&mut self.transaction, &self.store.location, &[(key, note)]).await
    }

    /// Removes a note, and gives it unless it had expired.
    pub async fn take_note(&mut self, key: &NoteKey) -> Result<Option<Note>> {
        take(&mut self.transaction, key).await
    }

    pub async fn erase_notes_of(&mut self, player: &PlayerId, kind: &str) -> Result<()> {
        self.run("DELETE FROM notes WHERE player = $1 AND kind = $2", &[player.as_str(), kind]).await
    }
}

/// No two may have the same key.
pub(super) async fn write(store: &mut AnyConnection, location: &Location, notes: &[(&NoteKey, &Note)]) -> Result<()> {
    let mut query = sqlx::query(AssertSqlSafe(format!(
        "INSERT INTO notes ({COLUMNS}) VALUES {} ON CONFLICT (place, kind, name) \
         DO UPDATE SET player = excluded.player, value = excluded.value, expires = excluded.expires",
        location.rows_of_slots(notes.len(), COLUMNS)
    )))
    .persistent(matches!(notes.len(), 1 | ROWS_AT_ONCE));
    for (NoteKey { place, kind, name }, Note { player, value, expires }) in notes {
        query = query.bind(place).bind(*kind).bind(name).bind(player.as_ref().map_or("", PlayerId::as_str));
        query = query.bind(value).bind(expires.unwrap_or(0));
    }
    in_time(query.execute(store)).await.map(drop)
}

pub(super) async fn take(store: &mut AnyConnection, key: &NoteKey) -> Result<Option<Note>> {
    let query = sqlx::query_as(
        "DELETE FROM notes WHERE place = $1 AND kind = $2 AND name = $3 RETURNING player, value, expires",
    );
    let rows = in_time(query.bind(&key.place).bind(key.kind).bind(&key.name).fetch_all(store)).await?;
    Ok(rows.into_iter().find_map(unexpired))
}

fn unexpired((player, value, expires): Row) -> Option<Note> {
    let player = (!player.is_empty()).then(|| PlayerId::stored(player));
    let expires = (expires > 0).then_some(expires);
    expires.is_none_or(|time| time > now()).then_some(Note { player, value, expires })
}
