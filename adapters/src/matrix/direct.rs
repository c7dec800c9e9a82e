//! The direct room in which a player can be told something that nobody else may read.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::api::client::room::create_room::v3::{Request, RoomPreset};
use matrix_sdk::ruma::events::InitialStateEvent;
use matrix_sdk::ruma::events::room::encryption::RoomEncryptionEventContent;
use matrix_sdk::ruma::events::room::history_visibility::HistoryVisibility;
use matrix_sdk::{Client, Room, RoomMemberships};
use tokio::sync::Mutex;

use super::members;
use crate::SendError;
use crate::adapter::root_cause;

/// How long a sync may take to bring a room that was just made.
const TIME_TO_APPEAR: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(25);

/// Rooms are made one at a time, so that two whispers to one player make one.
#[derive(Clone, Default)]
pub(super) struct DirectRooms(Arc<Mutex<()>>);

impl DirectRooms {
    /// The room for a whisper to `user` that comes of a command in `origin`.
    pub async fn with(&self, user: &UserId, origin: &Room) -> Result<Room, SendError> {
        let client = origin.client();
        if user == origin.own_user_id() || !members::is_in(origin, user).await {
            return Err(SendError("the player is not in the room".into()));
        }
        if origin.is_direct().await.unwrap_or(false) && is_only_for(origin, user).await {
            return Ok(origin.clone());
        }
        // A player with no client that encrypts could read nothing in an encrypted room.
        let encrypted = has_keys(&client, user).await?;
        if !encrypted && origin.latest_encryption_state().await.map_err(failed)?.is_encrypted() {
            return Err(SendError("the player has no device that can decrypt".into()));
        }
        if let Some(room) = existing(&client, user, encrypted).await {
            return Ok(room);
        }
        let _turn = self.0.lock().await;
        match existing(&client, user, encrypted).await {
            Some(room) => Ok(room),
            None => create(&client, user, encrypted).await,
        }
    }

    /// Completes when no room is half made.
    pub async fn settled(&self) {
        drop(self.0.lock().await);
    }
}

/// The direct rooms, left ones too, in which nobody but `user` and the bot has ever been.
pub(super) async fn all_with(client: &Client, user: &UserId) -> Vec<Room> {
    let mut rooms = Vec::new();
    let is_direct = |room: &Room| room.direct_targets().iter().any(|target| target.as_user_id() == Some(user));
    for room in client.rooms().into_iter().filter(is_direct) {
        let members = room.members_no_sync(RoomMemberships::empty()).await;
        let is_one_of_the_two = |id: &UserId| id == user || id == room.own_user_id();
        if members.is_ok_and(|members| members.iter().all(|member| is_one_of_the_two(member.user_id()))) {
            rooms.push(room);
        }
    }
    rooms
}

async fn has_keys(client: &Client, user: &UserId) -> Result<bool, SendError> {
    let encryption = client.encryption();
    encryption.request_user_identity(user).await.map_err(failed)?;
    Ok(encryption.get_user_devices(user).await.map_err(failed)?.devices().next().is_some())
}

async fn existing(client: &Client, user: &UserId, encrypted: bool) -> Option<Room> {
    let mut rooms: Vec<_> = client.get_dm_rooms(user).collect();
    // Of several, it is always the same.
    rooms.sort_by(|one, other| one.room_id().cmp(other.room_id()));
    for room in rooms {
        if room.encryption_state().is_encrypted() == encrypted && is_only_for(&room, user).await {
            return Some(room);
        }
    }
    None
}

/// Whether just the bot and `user` are in it or invited, and nobody else can walk in or look in.
async fn is_only_for(room: &Room, user: &UserId) -> bool {
    let is_open = room.is_public() == Some(true) || room.history_visibility() == Some(HistoryVisibility::WorldReadable);
    let members = room.members_no_sync(RoomMemberships::ACTIVE).await.unwrap_or_default();
    !is_open && !room.is_tombstoned() && members.len() == 2 && members.iter().any(|member| member.user_id() == user)
}

async fn create(client: &Client, user: &UserId, encrypted: bool) -> Result<Room, SendError> {
    let mut request = Request::new();
    request.invite = vec![user.to_owned()];
    request.is_direct = true;
    request.preset = Some(RoomPreset::TrustedPrivateChat);
    let encryption = InitialStateEvent::with_empty_state_key(RoomEncryptionEventContent::with_recommended_defaults());
    request.initial_state.extend(encrypted.then(|| encryption.to_raw_any()));
    client.create_room(request).await.map_err(failed)?;
    // A sync can bring half of a new room, and what is sent then is not encrypted, or not for the player.
    let appear = async {
        loop {
            match existing(client, user, encrypted).await {
                Some(room) => return room,
                None => tokio::time::sleep(LOOK_EVERY).await,
            }
        }
    };
    tokio::time::timeout(TIME_TO_APPEAR, appear).await.map_err(|_| SendError("the player cannot be invited".into()))
}

fn failed(error: matrix_sdk::Error) -> SendError {
    SendError(format!("cannot open a direct room: {}", root_cause(&error)))
}
