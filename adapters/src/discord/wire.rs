//! The fields of Discord's objects that we use. All else is passed over, and little is required, so
//! that a change to something unused never costs a command. twilight's own models require much more.

use std::collections::HashMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use twilight_model::guild::Permissions;
use twilight_model::id::Id;
use twilight_model::id::marker::{
    ApplicationMarker, ChannelMarker, GenericMarker, GuildMarker, MessageMarker, RoleMarker, UserMarker,
};

pub(super) type ApplicationId = Id<ApplicationMarker>;
pub(super) type ChannelId = Id<ChannelMarker>;
pub(super) type MessageId = Id<MessageMarker>;
pub(super) type RoleId = Id<RoleMarker>;
pub(super) type ServerId = Id<GuildMarker>;
pub(super) type UserId = Id<UserMarker>;

// The ways to install an application.
const SERVER_INSTALL: &str = "0";
pub(super) const USER_INSTALL: &str = "1";

// The kinds of channel.
const GROUP: u8 = 3;
const CATEGORY: u8 = 4;
const THREADS: [u8; 3] = [10, 11, PRIVATE_THREAD];
const PRIVATE_THREAD: u8 = 12;

/// The context of an interaction in direct messages between users, where the bot is not.
const AMONG_USERS: u8 = 2;

/// The data of a gateway event.
pub(super) fn data<'a, T: Deserialize<'a>>(event: &'a str) -> serde_json::Result<T> {
    #[derive(Deserialize)]
    struct Envelope<T> {
        d: T,
    }
    serde_json::from_str(event).map(|envelope: Envelope<T>| envelope.d)
}

/// Reads `null` as the default.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

#[derive(Deserialize)]
pub(super) struct Ready {
    pub user: User,
    pub application: Option<Application>,
}

#[derive(Deserialize)]
pub(super) struct Application {
    pub id: ApplicationId,
    pub flags: Option<u64>,
    interactions_endpoint_url: Option<String>,
    /// By the ways in which it can be installed.
    pub integration_types_config: Option<HashMap<String, IgnoredAny>>,
}

impl Application {
    pub fn has_endpoint(&self) -> bool {
        self.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }
}

#[derive(Clone, Deserialize)]
pub(super) struct User {
    pub id: UserId,
    #[serde(default, deserialize_with = "or_default")]
    pub username: String,
    pub global_name: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub bot: bool,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Member {
    pub user: Option<User>,
    pub nick: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub roles: Vec<RoleId>,
    /// What they may do in the channel. Discord works it out for an interaction, but not for a message.
    pub permissions: Option<Permissions>,
}

#[derive(Deserialize)]
pub(super) struct MemberChange {
    pub guild_id: ServerId,
    #[serde(flatten)]
    pub member: Member,
}

#[derive(Deserialize)]
pub(super) struct Deleted {
    pub id: MessageId,
}

#[derive(Deserialize)]
pub(super) struct Message {
    pub id: MessageId,
    pub channel_id: ChannelId,
    pub guild_id: Option<ServerId>,
    #[serde(default, rename = "type")]
    pub kind: u8,
    pub author: User,
    pub webhook_id: Option<Id<GenericMarker>>,
    /// The bot that made the webhook.
    pub application_id: Option<ApplicationId>,
    #[serde(default, deserialize_with = "or_default")]
    pub member: Member,
    #[serde(default, deserialize_with = "or_default")]
    pub content: String,
    #[serde(default, deserialize_with = "or_default")]
    pub mentions: Vec<Mention>,
    #[serde(default, deserialize_with = "or_default")]
    pub attachments: Vec<Attachment>,
    pub referenced_message: Option<Referenced>,
}

#[derive(Deserialize)]
pub(super) struct Mention {
    #[serde(flatten)]
    pub user: User,
    #[serde(default, deserialize_with = "or_default")]
    pub member: Member,
}

#[derive(Deserialize)]
pub(super) struct Referenced {
    #[serde(default, deserialize_with = "or_default")]
    pub attachments: Vec<Attachment>,
}

#[derive(Deserialize)]
pub(super) struct Attachment {
    #[serde(default)]
    pub filename: String,
    #[serde(default)]
    pub url: String,
}

/// A server as it is created, updated or deleted. Only the first of these has channels and threads.
#[derive(Deserialize)]
pub(super) struct Server {
    pub id: ServerId,
    pub owner_id: Option<UserId>,
    pub roles: Option<Vec<Role>>,
    /// The bot is among them.
    #[serde(default, deserialize_with = "or_default")]
    pub members: Vec<Member>,
    #[serde(default, deserialize_with = "or_default")]
    pub channels: Vec<Channel>,
    #[serde(default, deserialize_with = "or_default")]
    pub threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub(super) struct Role {
    pub id: RoleId,
    pub permissions: Option<Permissions>,
    pub tags: Option<RoleTags>,
}

#[derive(Deserialize)]
pub(super) struct RoleTags {
    pub bot_id: Option<UserId>,
}

/// A role that is created or updated comes whole, and one that is deleted as its id.
#[derive(Deserialize)]
pub(super) struct RoleChange {
    pub guild_id: ServerId,
    pub role: Option<Role>,
    pub role_id: Option<RoleId>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub id: ChannelId,
    pub guild_id: Option<ServerId>,
    #[serde(default, rename = "type")]
    kind: u8,
    pub name: Option<Box<str>>,
    parent_id: Option<ChannelId>,
    owner_id: Option<UserId>,
    #[serde(default, deserialize_with = "or_default")]
    pub permission_overwrites: Vec<Overwrite>,
    thread_metadata: Option<ThreadMetadata>,
}

#[derive(Clone, Copy)]
pub(super) struct Thread {
    pub parent: ChannelId,
    /// Only those who were added to it see it, and those who manage threads.
    pub is_private: bool,
}

impl Channel {
    /// The parent of anything but a thread is a category, which gives it nothing.
    pub fn thread(&self) -> Option<Thread> {
        let parent = self.parent_id.filter(|_| THREADS.contains(&self.kind))?;
        Some(Thread { parent, is_private: self.kind == PRIVATE_THREAD })
    }

    pub fn is_category(&self) -> bool {
        self.kind == CATEGORY
    }

    /// Whoever started a group of direct messages.
    pub fn group_owner(&self) -> Option<UserId> {
        self.owner_id.filter(|_| self.kind == GROUP)
    }

    pub fn is_archived(&self) -> bool {
        self.thread_metadata.as_ref().is_some_and(|thread| thread.archived)
    }
}

#[derive(Deserialize)]
struct ThreadMetadata {
    #[serde(default)]
    archived: bool,
}

#[derive(Deserialize)]
pub(super) struct ThreadList {
    pub guild_id: ServerId,
    #[serde(default, deserialize_with = "or_default")]
    pub threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub(super) struct Overwrite {
    /// A role or a user. No two things on Discord share an id.
    pub id: Id<GenericMarker>,
    #[serde(default = "Permissions::empty")]
    pub allow: Permissions,
    #[serde(default = "Permissions::empty")]
    pub deny: Permissions,
}

#[derive(Deserialize)]
pub(super) struct Interaction {
    pub id: Id<GenericMarker>,
    pub application_id: Option<ApplicationId>,
    pub token: String,
    #[serde(rename = "type")]
    pub kind: u8,
    pub guild_id: Option<ServerId>,
    pub channel_id: Option<ChannelId>,
    pub channel: Option<Channel>,
    /// The player is its `user` in a server, and the interaction's own elsewhere.
    #[serde(default, deserialize_with = "or_default")]
    pub member: Member,
    pub user: Option<User>,
    #[serde(default, deserialize_with = "or_default")]
    pub locale: String,
    #[serde(default, deserialize_with = "or_default")]
    pub data: InteractionData,
    context: Option<u8>,
    /// By the ways of installing that allow it here.
    #[serde(default, deserialize_with = "or_default")]
    authorizing_integration_owners: HashMap<String, IgnoredAny>,
}

impl Interaction {
    /// Whether the bot is in its channel, and was not only brought along by a user.
    pub fn has_bot(&self) -> bool {
        let installs = &self.authorizing_integration_owners;
        match self.guild_id {
            Some(_) => installs.is_empty() || installs.contains_key(SERVER_INSTALL),
            None => self.context != Some(AMONG_USERS) && self.channel.as_ref().is_none_or(|each| each.kind != GROUP),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct InteractionData {
    pub name: String,
    pub custom_id: String,
    #[serde(deserialize_with = "or_default")]
    pub options: Vec<Filled>,
    #[serde(deserialize_with = "or_default")]
    pub resolved: Resolved,
}

/// An option that is filled in, or a subcommand that is chosen.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Filled {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: u8,
    pub value: serde_json::Value,
    #[serde(deserialize_with = "or_default")]
    pub focused: bool,
    #[serde(deserialize_with = "or_default")]
    pub options: Vec<Filled>,
}

/// What the options name by id.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Resolved {
    #[serde(deserialize_with = "or_default")]
    pub users: HashMap<String, User>,
    #[serde(deserialize_with = "or_default")]
    pub members: HashMap<String, Member>,
    #[serde(deserialize_with = "or_default")]
    pub attachments: HashMap<String, Attachment>,
}

/// The kinds of option.
pub(super) mod option {
    pub const SUBCOMMAND: u8 = 1;
    pub const USER: u8 = 6;
    pub const FILE: u8 = 11;
}
