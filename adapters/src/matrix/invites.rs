//! Joins the rooms that the bot is invited to, by those whom the operator allows, and those that replace its own.

use std::collections::HashSet;

use backon::{ExponentialBuilder, Retryable};
use matrix_sdk::ruma::{OwnedRoomId, UserId};
use matrix_sdk::{Client, Room};

use super::{Account, rooms};
use crate::adapter::root_cause;

pub(super) struct Invites {
    name: String,
    allowed: Vec<String>,
    /// The open invitations that have been seen to. One that is not allowed stays open, so that it
    /// is taken up if the operator allows it later.
    seen: HashSet<OwnedRoomId>,
}

impl Invites {
    pub fn new(account: &Account, settings: &dicegate_config::Matrix) -> Self {
        let allowed = settings.invites_from.clone().unwrap_or_else(|| vec![account.user.server_name().to_string()]);
        Self { name: account.name.clone(), allowed, seen: HashSet::new() }
    }

    /// `renewed` are the rooms whose invitations came with the last sync.
    pub async fn answer(&mut self, client: &Client, renewed: impl Iterator<Item = &OwnedRoomId>) {
        renewed.for_each(|room| _ = self.seen.remove(room));
        let rooms = client.invited_rooms();
        let seen = std::mem::replace(&mut self.seen, rooms.iter().map(|room| room.room_id().to_owned()).collect());
        for room in rooms.into_iter().filter(|room| !seen.contains(room.room_id())) {
            let Ok(invite) = room.invite_details().await else { continue };
            if self.allows(&invite.inviter_id) || rooms::is_successor(client, room.room_id()) {
                tokio::spawn(join(room, self.name.clone()));
            } else {
                let name = &self.name;
                let inviter = invite.inviter_id;
                tracing::info!(
                    name,
                    "not joining {}: {inviter} is not in `matrix.{name}.invites_from`",
                    room.room_id()
                );
            }
        }
    }

    fn allows(&self, inviter: &UserId) -> bool {
        let names = ["*", inviter.as_str(), inviter.server_name().as_str()];
        self.allowed.iter().any(|allowed| names.iter().any(|name| name.eq_ignore_ascii_case(allowed)))
    }
}

/// An invitation from another server can arrive before that server lets the bot in.
async fn join(room: Room, name: String) {
    match (|| room.join()).retry(ExponentialBuilder::new().with_jitter().with_max_times(6)).await {
        Ok(()) => tracing::info!(name, "joined {}", room.room_id()),
        Err(error) => {
            tracing::warn!(name, "cannot join {}: {}; invite the bot again", room.room_id(), root_cause(&error))
        }
    }
}
