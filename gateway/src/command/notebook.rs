//! An adapter's notes, kept in the store.

use std::sync::Arc;

use async_trait::async_trait;
use dicegate_adapters::{Note, Notebook, Platform, PlayerId};

use super::Services;
use crate::monitor;
use crate::store::{self, NoteKey};

const KIND: &str = "adapter";

pub struct StoredNotebook {
    services: Arc<Services>,
    /// The adapter, as the settings name it: `irc.libera`.
    adapter: String,
}

impl StoredNotebook {
    pub fn new(services: Arc<Services>, platform: Platform, name: &str) -> Self {
        Self { services, adapter: format!("{}.{name}", platform.name()) }
    }

    fn key(&self, key: &str) -> NoteKey {
        NoteKey { place: self.adapter.clone(), kind: KIND, name: storable(key) }
    }
}

#[async_trait]
impl Notebook for StoredNotebook {
    async fn read(&self) -> Option<Vec<Note>> {
        let read = async {
            self.services.history.flush(None).await?;
            self.services.store.read_notes(&self.adapter, KIND).await
        };
        let notes = read.await.inspect_err(monitor::store_failed).ok()?;
        Some(notes.into_iter().map(|(key, store::Note { player, value, .. })| Note { key, value, player }).collect())
    }

    fn write(&self, Note { key, value, player }: Note) {
        let note = store::Note { player, value: storable(&value), expires: None };
        self.services.history.set_note(self.key(&key), Some(note));
    }

    fn erase(&self, key: &str) {
        self.services.history.set_note(self.key(key), None);
    }

    async fn knows(&self, player: &PlayerId) -> Option<bool> {
        self.services.store.has_any_of(player).await.ok()
    }
}

/// PostgreSQL refuses NUL in a text, and with it the whole batch.
fn storable(text: &str) -> String {
    text.replace('\0', " ")
}
