//! A room's members as players.

use matrix_sdk::deserialized_responses::DisplayName;
use matrix_sdk::room::RoomMember;
use matrix_sdk::ruma::events::room::member::MembershipState;
use matrix_sdk::ruma::events::room::power_levels::UserPowerLevel;
use matrix_sdk::ruma::{OwnedUserId, UserId, int};
use matrix_sdk::{Room, RoomMemberships, RoomState};

use super::pills::Pill;
use crate::{Platform, Player, PlayerId, Rights};

/// A user as a player of the room, and what the room lets them manage.
pub(super) async fn player(room: &Room, user: &UserId) -> (Player, Rights) {
    let Ok(Some(member)) = room.get_member_no_sync(user).await else {
        return (Player::new(PlayerId::new(Platform::Matrix, user), user.localpart()), Rights::Player);
    };
    // The creators of a room of version 12 are above every number.
    let moderates = member.power_level() >= UserPowerLevel::Int(int!(50));
    (as_player(&member), if moderates { Rights::Channel } else { Rights::Player })
}

pub(super) fn user_of(player: &PlayerId) -> Option<OwnedUserId> {
    player.on(Platform::Matrix)?.parse().ok()
}

/// A direct room of two.
pub(super) async fn is_private(room: &Room) -> bool {
    room.is_direct().await.unwrap_or(false)
        && room.members_no_sync(RoomMemberships::ACTIVE).await.is_ok_and(|members| members.len() == 2)
}

/// Whether both the user and the bot are in the room.
pub(super) async fn is_in(room: &Room, user: &UserId) -> bool {
    let member = room.get_member_no_sync(user).await.ok().flatten();
    room.state() == RoomState::Joined && member.is_some_and(|member| *member.membership() == MembershipState::Join)
}

/// Whether a name can be taken for no member's.
pub(super) async fn is_free(room: &Room, name: &str) -> bool {
    let name = DisplayName::new(name);
    let bearers = room.client().state_store().get_users_with_display_name(room.room_id(), &name).await;
    !name.is_inherently_ambiguous() && bearers.is_ok_and(|bearers| bearers.is_empty())
}

/// The member whom `name` means, in a message that has these pills and mentions these users.
pub(super) async fn find(room: &Room, name: &str, pills: &[Pill], mentioned: &[OwnedUserId]) -> Option<Player> {
    let mut members = room.members_no_sync(RoomMemberships::JOIN).await.ok()?;
    members.retain(|member| member.user_id() != room.own_user_id());
    let name = name.trim().trim_end_matches([':', ',']);
    let bare = |name: &str| name.trim_start_matches('@').to_lowercase();
    // An id is never taken for a display name, which anybody can set to somebody else's id.
    let meant: Vec<_> = match name.parse::<OwnedUserId>() {
        Ok(user) => vec![user],
        Err(_) => pills.iter().filter(|pill| bare(&pill.label) == bare(name)).map(|pill| pill.user.clone()).collect(),
    };
    if let Some(user) = meant.first() {
        let member = members.iter().find(|member| member.user_id() == user);
        return member.filter(|_| meant.iter().all(|other| other == user)).map(as_player);
    }
    let mut named: Vec<_> = members.iter().filter(|member| bare(member.name()) == bare(name)).collect();
    if named.len() > 1 {
        named.retain(|member| mentioned.iter().any(|user| user == member.user_id()));
    }
    if let [only] = named[..] { Some(as_player(only)) } else { None }
}

fn as_player(member: &RoomMember) -> Player {
    let user = member.user_id();
    Player::new(
        PlayerId::new(Platform::Matrix, user),
        if member.name_ambiguous() { user.as_str() } else { member.name() },
    )
}
