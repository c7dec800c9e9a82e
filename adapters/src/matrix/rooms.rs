//! Follows rooms that are upgraded, and leaves those where the bot is alone.

use std::collections::HashSet;

use matrix_sdk::ruma::api::client::membership::leave_room;
use matrix_sdk::ruma::{OwnedRoomId, RoomId};
use matrix_sdk::sync::{JoinedRoomUpdate, SyncResponse};
use matrix_sdk::{Client, Room, RoomMemberships, RoomState};

use super::direct::DirectRooms;
use super::place;
use super::responder::persist;
use crate::Link;

/// The sets hold only rooms that the bot is in.
pub(super) struct Rooms {
    name: String,
    direct_rooms: DirectRooms,
    is_first_sync: bool,
    /// The upgraded rooms whose successors it has tried to join.
    followed: HashSet<OwnedRoomId>,
    /// The upgraded rooms that the gateway has been told of.
    told: HashSet<OwnedRoomId>,
    /// The rooms that it has last said it is in.
    joined: Option<HashSet<OwnedRoomId>>,
}

impl Rooms {
    pub fn new(name: &str, direct_rooms: DirectRooms) -> Self {
        Self {
            name: name.to_owned(),
            direct_rooms,
            is_first_sync: true,
            followed: HashSet::new(),
            told: HashSet::new(),
            joined: None,
        }
    }

    pub async fn tend(&mut self, client: &Client, sync: &SyncResponse, link: &Link) {
        for left in sync.rooms.left.keys() {
            self.followed.remove(left);
            self.told.remove(left);
        }
        let rooms = if std::mem::take(&mut self.is_first_sync) {
            client.joined_rooms()
        } else {
            let changed = sync.rooms.joined.iter().filter(|(_, update)| has_new_state(update));
            changed.filter_map(|(id, _)| client.get_room(id)).collect()
        };
        if self.joined.is_none() || !rooms.is_empty() || !sync.rooms.left.is_empty() {
            let joined: HashSet<_> = client.joined_rooms().iter().map(|room| room.room_id().to_owned()).collect();
            if self.joined.as_ref() != Some(&joined) {
                link.is_in(0, self.joined.insert(joined).iter().map(|room| place(room)));
            }
        }
        for room in rooms {
            let predecessor = room.predecessor_room().and_then(|old| client.get_room(&old.room_id));
            predecessor.iter().chain([&room]).for_each(|old| self.follow(old, link));
            if is_alone(&room).await {
                tokio::spawn(leave(room, self.direct_rooms.clone(), self.name.clone()));
            }
        }
    }

    fn follow(&mut self, old: &Room, link: &Link) {
        let Some(successor) = old.successor_room().map(|new| new.room_id) else { return };
        match old.client().get_room(&successor) {
            // Each room must name the other, or a moderator of one could take or replace the other's settings.
            Some(new) if new.state() == RoomState::Joined => {
                let is_mutual = new.predecessor_room().is_some_and(|named| named.room_id == old.room_id());
                if is_mutual && self.told.insert(old.room_id().to_owned()) {
                    link.moved(place(old.room_id()), place(&successor));
                }
            }
            // It is invited, and so will join, or it has been there and was sent away.
            Some(_) => {}
            None if self.followed.insert(old.room_id().to_owned()) => {
                tokio::spawn(join_successor(old.clone(), successor, self.name.clone()));
            }
            None => {}
        }
    }
}

/// Whether one of the bot's rooms was upgraded to this one.
pub(super) fn is_successor(client: &Client, room: &RoomId) -> bool {
    client.joined_rooms().iter().any(|old| old.successor_room().is_some_and(|new| new.room_id == room))
}

fn has_new_state(update: &JoinedRoomUpdate) -> bool {
    let mut events = update.timeline.events.iter();
    update.timeline.limited || events.any(|event| matches!(event.raw().get_field::<String>("state_key"), Ok(Some(_))))
}

async fn join_successor(old: Room, successor: OwnedRoomId, name: String) {
    // A room's id does not say where it is, but the old room's servers will know.
    let client = old.client();
    let servers = old.route().await.unwrap_or_default();
    match persist(|| client.join_room_by_id_or_alias((&*successor).into(), &servers)).await {
        Ok(_) => tracing::info!(name, "joined {successor}, which replaces {}", old.room_id()),
        Err(error) => {
            tracing::warn!(name, "cannot join {successor}, which replaces {}: {error}; invite the bot", old.room_id());
        }
    }
}

async fn is_alone(room: &Room) -> bool {
    let members = room.members_no_sync(RoomMemberships::ACTIVE).await.unwrap_or_default();
    matches!(&members[..], [only] if only.user_id() == room.own_user_id())
}

async fn leave(room: Room, direct_rooms: DirectRooms, name: String) {
    // The bot is alone for a moment in a direct room that it is making.
    direct_rooms.settled().await;
    if room.sync_members().await.is_err() || !is_alone(&room).await {
        return;
    }
    // `Room::leave` would also leave whatever room this one claims to replace.
    let client = room.client();
    let id = room.room_id();
    match persist(|| async { Ok(client.send(leave_room::v3::Request::new(id.to_owned())).await?) }).await {
        Ok(_) => tracing::info!(name, "left {id}, where nobody else is"),
        Err(error) => tracing::warn!(name, "cannot leave {id}, where nobody else is: {error}"),
    }
}
