//! Rooms by the names that people call them.

use matrix_sdk::ruma::UserId;
use matrix_sdk::{Client, Room};

use super::members;

/// The one room of this name that `user` shares with the bot. Any room can take any name, so one of two is none.
pub(super) async fn find(client: &Client, name: &str, user: &UserId) -> Option<Room> {
    let name = name.trim().trim_end_matches([':', ',']);
    let mut found = Vec::new();
    for room in client.joined_rooms().into_iter().filter(|room| !room.is_tombstoned() && is_called(room, name)) {
        if members::is_in(&room, user).await && !members::is_private(&room).await {
            found.push(room);
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// As clients show it: its name, or else an alias, or else its members.
pub(super) async fn name(room: &Room) -> Option<String> {
    if members::is_private(room).await {
        return None;
    }
    room.display_name().await.ok().map(|name| name.to_string())
}

/// By its id, an alias with or without its server, or its name, which as one word has no spaces.
fn is_called(room: &Room, typed: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let mut aliases = room.canonical_alias().into_iter().chain(room.alt_aliases());
    if typed.starts_with('!') {
        return room.room_id() == typed;
    }
    if typed.starts_with('#') && typed.contains(':') {
        return aliases.any(|alias| alias.as_str().eq_ignore_ascii_case(typed));
    }
    let typed = letters(typed);
    let mut names = aliases.map(|alias| alias.alias().to_owned()).chain(room.name());
    !typed.is_empty() && names.any(|name| letters(&name) == typed)
}
