//! What an adapter needs again after a restart, which the gateway keeps for it.

use async_trait::async_trait;

use crate::ids::PlayerId;

/// A fact that an adapter needs again after a restart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What tells it from the adapter's other notes.
    pub key: String,
    /// The fact.
    pub value: String,
    /// Whom it is about. It goes when they ask to be forgotten.
    pub player: Option<PlayerId>,
}

/// One adapter's notes. The adapter bounds their number.
#[async_trait]
pub trait Notebook: Send + Sync {
    /// All of them, with every earlier write. It is `None` when they cannot be read just now.
    async fn read(&self) -> Option<Vec<Note>>;

    /// Replaces the note of that key. It never waits: writes are saved in order, within a second, and at a stop.
    fn write(&self, note: Note);

    /// Removes the note of that key, in its turn among the writes.
    fn erase(&self, key: &str);

    /// Whether anything is kept under this id: a macro, a sheet, a setting, a link to another account or a
    /// game master's role. Past rolls and notes do not count. It is `None` when that cannot be told just now.
    async fn knows(&self, player: &PlayerId) -> Option<bool>;
}
