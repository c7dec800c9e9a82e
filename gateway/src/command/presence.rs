//! Where the bot is, as its adapters last told, and so which places it has left.

use std::collections::HashSet;

use dicegate_adapters::{Place, Platform};

use super::Services;
use crate::store::{self, Note, NoteKey, Store};

const PRESENCE: &str = "presence";

pub struct Presence {
    /// The adapters that have told, as the settings name them: `irc.libera`.
    adapters: Vec<String>,
    places: HashSet<Place>,
}

impl Presence {
    /// Notes all the places of one shard of an adapter.
    pub fn note(services: &Services, platform: Platform, name: &str, shard: u32, places: &[Place]) {
        let key =
            NoteKey { place: PRESENCE.into(), kind: PRESENCE, name: format!("{}.{name} {shard}", platform.name()) };
        let value = store::text_of(&places.iter().map(Place::as_str).collect::<Vec<_>>()).unwrap_or_default();
        services.history.set_note(key, Some(Note { player: None, value, expires: None }));
    }

    pub async fn read(store: &Store) -> store::Result<Self> {
        let notes = store.read_notes(PRESENCE, PRESENCE).await?;
        let lists = notes.iter().filter_map(|(_, note)| serde_json::from_str::<Vec<String>>(&note.value).ok());
        Ok(Self {
            places: lists.flatten().map(Place::stored).collect(),
            adapters: notes.iter().filter_map(|(name, _)| Some(name.split_once(' ')?.0.to_owned())).collect(),
        })
    }

    /// It is not said of a place whose adapter has never told.
    pub fn has_left(&self, place: &Place) -> bool {
        let is_its_adapter = |adapter: &String| {
            let (platform, name) = adapter.split_once('.').unwrap_or_default();
            place.platform().map(Platform::name) == Some(platform) && place.irc_network().is_none_or(|it| it == name)
        };
        !place.is_a_conversation() && self.adapters.iter().any(is_its_adapter) && !self.places.contains(&place.home())
    }
}
