//! What all of an account's replies have in common. They outlast a session.

use std::time::Duration;

use matrix_sdk::{Client, Room};
use tokio::sync::watch;

use super::devices::Screen;
use super::direct::DirectRooms;
use super::homeserver::{Homeserver, Standing};

/// A sync that is being held must end before the session's end is noticed.
const TIME_TO_RENEW: Duration = Duration::from_secs(60);

pub(super) struct Shared {
    /// As a reload has left them.
    pub settings: watch::Sender<dicegate_config::Matrix>,
    pub direct_rooms: DirectRooms,
    pub screen: Screen,
    /// The client of the latest session, from its first sync on. There is none between two sessions.
    pub client: watch::Sender<Option<Client>>,
}

impl Shared {
    pub fn new(settings: dicegate_config::Matrix) -> Self {
        let (direct_rooms, screen, client) = Default::default();
        Self { settings: watch::Sender::new(settings), direct_rooms, screen, client }
    }

    /// The room as the latest session has it.
    pub async fn current(&self, room: &Room) -> Room {
        self.await_client(room, |_| true).await.unwrap_or_else(|| room.clone())
    }

    /// The room in the next session, if its own has ended.
    pub async fn renewed(&self, room: &Room) -> Option<Room> {
        let token = room.client().access_token()?;
        match Homeserver::of(&room.client()).standing(&token).await.ok()? {
            Standing::Valid(_) => None,
            _ => self.await_client(room, |client| client.access_token().is_some_and(|new| new != token)).await,
        }
    }

    async fn await_client(&self, room: &Room, is_wanted: impl Fn(&Client) -> bool) -> Option<Room> {
        // Only a password gives another session.
        self.settings.borrow().password.as_ref()?;
        let mut clients = self.client.subscribe();
        let client = clients.wait_for(|client| client.as_ref().is_some_and(&is_wanted));
        let client = tokio::time::timeout(TIME_TO_RENEW, client).await.ok()?.ok()?;
        client.as_ref()?.get_room(room.room_id())
    }
}
