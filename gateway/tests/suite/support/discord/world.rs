//! The stand-in's state: one server, its people, and what the bot has done.

use std::collections::{HashMap, HashSet, VecDeque};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::gateway::Session;
use super::interactions::Interaction;
use super::{Post, Refusal};

pub const BOT_ID: &str = "900";
pub const SERVER: &str = "10";
pub const CHANNEL: &str = "20";
pub const OTHER_CHANNEL: &str = "22";
/// A thread of [`CHANNEL`].
pub const THREAD: &str = "23";
/// A group of direct messages that Mira started, and a channel of another server. The bot is in neither.
pub const GROUP: &str = "60";
pub const FOREIGN_CHANNEL: &str = "61";
pub const OWNER_ID: &str = "39";
/// It has Manage Server and Manage Channels.
pub const KEEPERS_ROLE: &str = "40";
/// It has no permission of its own.
pub const PLAYERS_ROLE: &str = "41";
pub const BOTS_ROLE: &str = "42";

pub static MIRA: Person = Person {
    id: "30",
    username: "mira_1987",
    global_name: "Mira Global",
    nick: "Mira",
    role: KEEPERS_ROLE,
    locale: "en-GB",
};
pub static TAM: Person =
    Person { id: "32", username: "tam_o", global_name: "Tam", nick: "Tam", role: PLAYERS_ROLE, locale: "fr" };
pub static BOT: Person =
    Person { id: BOT_ID, username: "dicegate", global_name: "dicegate", nick: "dicegate", role: BOTS_ROLE, locale: "" };
/// More players with no rights.
pub static GUESTS: [Person; 3] = [guest("34", "Ines"), guest("35", "Kofi"), guest("36", "Lena")];
pub static PEOPLE: [&Person; 6] = [&MIRA, &TAM, &BOT, &GUESTS[0], &GUESTS[1], &GUESTS[2]];

const fn guest(id: &'static str, name: &'static str) -> Person {
    Person { id, username: name, global_name: name, nick: name, role: PLAYERS_ROLE, locale: "en-US" }
}

pub struct Person {
    pub id: &'static str,
    pub username: &'static str,
    pub global_name: &'static str,
    pub nick: &'static str,
    pub role: &'static str,
    pub locale: &'static str,
}

impl Person {
    pub fn user(&self) -> Value {
        json!({
            "id": self.id, "username": self.username, "global_name": self.global_name, "bot": self.id == BOT_ID,
            "discriminator": "0", "avatar": null, "public_flags": 0, "flags": 0, "primary_guild": null,
        })
    }

    pub fn member(&self) -> Value {
        json!({ "nick": self.nick, "roles": [self.role], "deaf": false, "mute": false, "flags": 0 })
    }
}

#[derive(Default)]
pub struct World {
    pub withholds_message_content: bool,
    pub forbids_files: bool,
    pub forbids_user_installs: bool,
    pub interactions_endpoint: Option<&'static str>,
    /// The `errors` with which every registration is refused.
    pub command_errors: Option<Value>,
    /// Who has left the server, and who has been added to its private threads.
    pub departed: Vec<&'static str>,
    pub thread_members: Vec<&'static str>,
    pub has_revoked_the_token: bool,
    /// Headers for each success.
    pub headers: Vec<(&'static str, &'static str)>,
    pub heartbeat_interval: u64,
    pub recommended_shards: u64,
    /// Answers to give to the next requests that post something, in place of taking them.
    pub refusals: VecDeque<Refusal>,
    /// How many of the next such requests are taken, and answered with a proxy's 502 all the same.
    pub lost_answers: u32,
    /// The next request that posts something is taken, and never answered.
    pub stalls_an_answer: bool,
    /// Requests whose path holds one of these get a bare 404, as from a proxy that does not know them.
    pub unknown_routes: Vec<&'static str>,
    /// Every request, as its method and path, with its body and when it came.
    pub requests: Vec<(String, Value, std::time::Instant)>,
    /// The `shard` of each identification.
    pub identified: Vec<Value>,
    /// When each came, with those that were refused.
    pub identifications: Vec<std::time::Instant>,
    pub resumes: u32,
    pub commands: Vec<Value>,
    /// By token.
    pub(super) interactions: HashMap<String, Interaction>,
    pub(super) port: u16,
    pub(super) connections: u32,
    /// The connections up to this number get nothing back.
    pub(super) deaf_connections: u32,
    pub(super) sessions: HashMap<u64, Session>,
    pub(super) closed_channels: HashSet<String>,
    pub(super) files: HashMap<String, Vec<u8>>,
    pub(super) nonces: HashMap<String, Value>,
    pub(super) posts: watch::Sender<Vec<Post>>,
    last_id: u64,
}

impl World {
    pub(super) fn new(port: u16) -> Self {
        Self { port, heartbeat_interval: 41_250, recommended_shards: 1, last_id: 1000, ..Self::default() }
    }

    /// The bodies of the requests whose method and path hold `words`.
    pub fn requests_for(&self, words: &str) -> Vec<Value> {
        self.requests.iter().filter(|(line, ..)| line.contains(words)).map(|(_, body, _)| body.clone()).collect()
    }

    /// Keeps a file, and describes it as an attachment.
    pub fn upload(&mut self, name: &str, bytes: &[u8]) -> Value {
        let id = self.new_id();
        self.files.insert(id.clone(), bytes.to_vec());
        let url = format!("http://127.0.0.1:{}/attachments/{id}", self.port);
        json!({ "id": id, "filename": name, "size": bytes.len(), "url": url, "proxy_url": url })
    }

    pub(super) fn new_id(&mut self) -> String {
        self.last_id += 1;
        self.last_id.to_string()
    }

    pub(super) fn create_message(&mut self, author: &Person, channel: &str, content: &str, changes: Value) -> Value {
        let mentioned = PEOPLE.iter().filter(|person| content.contains(&format!("<@{}>", person.id)));
        let mentions: Vec<_> = mentioned.map(|one| merged(one.user(), json!({ "member": one.member() }))).collect();
        let mut message = json!({
            "id": self.new_id(), "type": 0, "channel_id": channel, "content": content, "author": author.user(),
            "timestamp": "2026-01-01T00:00:00.000000+00:00", "edited_timestamp": null, "flags": 0, "tts": false,
            "pinned": false, "mention_everyone": false, "mentions": mentions, "mention_roles": [],
            "attachments": [], "embeds": [], "components": [],
        });
        if !is_private(channel) {
            message = merged(message, json!({ "guild_id": SERVER, "member": author.member() }));
        }
        let message = merged(message, changes);
        let mut shown = message.clone();
        if self.withholds_message_content && !is_private(channel) && !content.contains(&format!("<@{BOT_ID}>")) {
            shown = merged(shown, json!({ "content": "", "attachments": [] }));
        }
        self.dispatch("MESSAGE_CREATE", shown);
        message
    }
}

/// The server, as the bot is told of it at the start of a session.
pub fn server() -> Value {
    json!({
        "id": SERVER, "name": "The table", "owner_id": OWNER_ID,
        "roles": [
            { "id": SERVER, "name": "@everyone", "permissions": "3072" },
            { "id": KEEPERS_ROLE, "name": "Keepers", "permissions": "48" },
            { "id": PLAYERS_ROLE, "name": "Players", "permissions": "0" },
            { "id": BOTS_ROLE, "name": "dicegate", "permissions": "274878008320", "tags": { "bot_id": BOT_ID } },
        ],
        "members": [merged(BOT.member(), json!({ "user": BOT.user() }))],
        "channels": [
            { "id": "19", "type": 4, "name": "Games", "permission_overwrites": [] },
            { "id": CHANNEL, "type": 0, "name": "table", "parent_id": "19", "permission_overwrites": [] },
            { "id": OTHER_CHANNEL, "type": 0, "name": "annex", "parent_id": null, "permission_overwrites": [] },
        ],
        "threads": [{ "id": THREAD, "type": 11, "parent_id": CHANNEL, "thread_metadata": { "archived": false } }],
    })
}

pub fn private_channel(user: &str) -> String {
    format!("7{user}")
}

pub fn is_private(channel: &str) -> bool {
    channel.starts_with('7')
}

/// An object with the fields of `changes` in place of its own.
pub fn merged(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap_or_default());
    object
}
