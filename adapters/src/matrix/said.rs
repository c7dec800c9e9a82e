//! Who said what in a message, behind its fallbacks, its profile and its relay.

use matrix_sdk::Room;
use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::events::AnySyncTimelineEvent;
use matrix_sdk::ruma::events::room::message::sanitize::remove_plain_reply_fallback;
use matrix_sdk::ruma::events::room::message::{MessageType, RoomMessageEventContent};
use matrix_sdk::ruma::serde::Raw;
use serde::Deserialize;
use serde_json::Value;

use super::pills::{self, Pill};
use super::{markup, members};
use crate::relay::Relayed;
use crate::{Platform, Player, PlayerId, Rights};

const PROFILE_KEYS: [&str; 2] = ["m.per_message_profile", "com.beeper.per_message_profile"];

/// The name under which one message is sent (MSC4144): that of a bridge's user, or of a player's character.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Profile {
    id: String,
    displayname: String,
    has_fallback: Option<bool>,
}

impl Profile {
    /// A message that has none has an empty one.
    pub fn of(event: &Raw<AnySyncTimelineEvent>) -> Self {
        let content: Value = event.get_field("content").ok().flatten().unwrap_or_default();
        let contents = [&content["m.new_content"], &content];
        let mut profiles = contents.into_iter().flat_map(|content| PROFILE_KEYS.map(|key| &content[key]));
        profiles.find_map(|profile| Self::deserialize(profile).ok()).unwrap_or_default()
    }

    fn without_fallback<'t>(&self, body: &'t str) -> &'t str {
        let may_have_one = !self.displayname.is_empty() && self.has_fallback != Some(false);
        let rest = body.strip_prefix(&self.displayname).and_then(|rest| rest.strip_prefix(": "));
        rest.filter(|_| may_have_one).unwrap_or(body)
    }
}

pub(super) struct Said {
    pub player: Player,
    pub rights: Rights,
    pub text: String,
    pub pills: Vec<Pill>,
}

impl Said {
    /// There is none in a notice, a picture, or a relay's own words.
    pub async fn read(
        room: &Room,
        sender: &UserId,
        content: &RoomMessageEventContent,
        profile: &Profile,
        is_relay: bool,
    ) -> Option<Self> {
        let (body, html) = match &content.msgtype {
            MessageType::Text(text) => (text.body.as_str(), text.formatted.as_ref()),
            MessageType::Emote(emote) => (emote.body.as_str(), emote.formatted.as_ref()),
            MessageType::File(file) => (file.caption()?, file.formatted_caption()),
            _ => return None,
        };
        let body = if content.relates_to.is_some() { remove_plain_reply_fallback(body) } else { body };
        let markup = html.map(|html| markup::read(&html.body)).unwrap_or_default();
        let text = profile.without_fallback(markup.with_spoilers.as_deref().unwrap_or(body));
        let (player, rights, text) = if is_relay {
            let (player, text) = relayed(sender, profile, text)?;
            (player, Rights::Player, text)
        } else {
            let (player, rights) = in_person(room, sender, profile).await;
            (player, rights, text)
        };
        let (text, pills) = pills::spell_out(room, text, markup.pills).await;
        Some(Self { player, rights, text, pills })
    }
}

/// A profile's id is the player's on the other network, which lasts through a change of name.
fn relayed<'t>(relay: &UserId, profile: &Profile, text: &'t str) -> Option<(Player, &'t str)> {
    let Some(named) = Relayed::named(&profile.displayname, text) else {
        return Relayed::read(text).map(|relayed| (relayed.player(Platform::Matrix, relay), relayed.text));
    };
    let identity = Relayed::named(&profile.id, text).as_ref().unwrap_or(&named).identity(relay);
    Some((Player::new(PlayerId::new(Platform::Matrix, identity), named.name), text))
}

/// Anybody can send any profile, so it gives a name and no more, and never that of another member.
async fn in_person(room: &Room, sender: &UserId, profile: &Profile) -> (Player, Rights) {
    let (mut player, rights) = members::player(room, sender).await;
    if let Some(Relayed { name, .. }) = Relayed::named(&profile.displayname, "")
        && members::is_free(room, &name).await
    {
        player.name = name;
    }
    (player, rights)
}
