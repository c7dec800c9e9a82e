//! A room's members as players.

use matrix_sdk::room::RoomMember;
use matrix_sdk::ruma::events::room::power_levels::UserPowerLevel;
use matrix_sdk::ruma::{MatrixToUri, OwnedUserId, UserId, int, matrix_uri::MatrixId};
use matrix_sdk::{Room, RoomMemberships};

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

/// The users that the pills of a message's HTML link to.
pub(super) fn pills(html: &str) -> impl Iterator<Item = OwnedUserId> {
    html.split("href=").skip(1).filter_map(|rest| linked(rest.split(['"', '\'']).nth(1)?))
}

/// The member whom `name` means, in a message that mentions the users `mentioned`.
pub(super) async fn find(room: &Room, name: &str, mentioned: &[OwnedUserId]) -> Option<Player> {
    let mut members = room.members_no_sync(RoomMemberships::JOIN).await.ok()?;
    members.retain(|member| member.user_id() != room.own_user_id());
    let name = name.trim().trim_end_matches([':', ',']);
    // Some clients write a pill as a Markdown link.
    let link = name.rsplit_once("](").map_or(name, |(_, link)| link.trim_end_matches(')'));
    // An id is never taken for a display name, which anybody can set to somebody else's id.
    if let Some(user) = name.parse::<OwnedUserId>().ok().or_else(|| linked(link)) {
        return members.iter().find(|member| member.user_id() == user).map(as_player);
    }
    let bare = |name: &str| name.trim_start_matches('@').to_lowercase();
    let mut named: Vec<_> = members.iter().filter(|member| bare(member.name()) == bare(name)).collect();
    if named.len() > 1 {
        named.retain(|member| mentioned.iter().any(|user| user == member.user_id()));
    }
    if let [only] = named[..] { Some(as_player(only)) } else { None }
}

fn linked(link: &str) -> Option<OwnedUserId> {
    if let MatrixId::User(user) = MatrixToUri::parse(link).ok()?.id() { Some(user.clone()) } else { None }
}

fn as_player(member: &RoomMember) -> Player {
    let user = member.user_id();
    Player::new(
        PlayerId::new(Platform::Matrix, user),
        if member.name_ambiguous() { user.as_str() } else { member.name() },
    )
}
