//! A stand-in for Discord, which speaks its gateway and REST protocols on loopback and refuses what
//! Discord refuses. A handle on it is also one player's seat in one channel.

mod gateway;
mod interactions;
mod rest;
mod rules;
mod world;

use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::extract::{DefaultBodyLimit, State, WebSocketUpgrade};
use axum::routing::get;
use dicegate_adapters::File;
use serde_json::{Value, json};
use tokio::net::TcpListener;

pub use interactions::Stage;
pub use rest::Refusal;
pub use world::*;

use super::{Seat, soon, until};

pub const TOKEN: &str = "stand-in.token.9d41";

type Shared = Arc<Mutex<World>>;

pub struct DiscordStandIn {
    pub port: u16,
    world: Shared,
    person: &'static Person,
    channel: String,
    /// How many of the bot's posts the player has gone past, in the channel and in private.
    read: usize,
    read_in_private: usize,
}

impl DiscordStandIn {
    /// Starts it, and gives Mira's seat in [`CHANNEL`].
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let world = Arc::new(Mutex::new(World::new(port)));
        let upgrade = async |State(world): State<Shared>, upgrade: WebSocketUpgrade| {
            upgrade.on_upgrade(|socket| gateway::serve(socket, world))
        };
        let routes = Router::new().route("/", get(upgrade)).fallback(rest::serve).layer(DefaultBodyLimit::disable());
        tokio::spawn(axum::serve(listener, routes.with_state(world.clone())).into_future());
        Self { port, world, person: &MIRA, channel: CHANNEL.into(), read: 0, read_in_private: 0 }
    }

    pub fn settings(port: u16) -> String {
        format!("[discord]\ntoken = \"{TOKEN}\"\napi_url = \"http://127.0.0.1:{port}\"\n")
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    /// Tam's seat in the same channel. Like every new seat, it sees the posts from now on.
    pub fn companion(&self) -> Self {
        self.seat(&TAM, &self.channel)
    }

    /// The same player's seat in another channel or a thread of the server.
    pub fn seat_in(&self, channel: &str) -> Self {
        self.seat(self.person, channel)
    }

    /// The same player's seat in their direct messages with the bot.
    pub fn in_private(&self) -> Self {
        self.seat_in(&private_channel(self.person.id))
    }

    /// It reads only what is posted from now on.
    pub fn seat(&self, person: &'static Person, channel: &str) -> Self {
        let (world, read) = (self.world.clone(), self.world().posts.borrow().len());
        Self { port: self.port, world, person, channel: channel.into(), read, read_in_private: read }
    }

    /// What others type to mention the player.
    pub fn mention(&self) -> String {
        format!("<@{}>", self.person.id)
    }

    /// The slash commands, once the bot has registered them.
    pub async fn commands(&self) -> Vec<Value> {
        until("slash commands", async || !self.world().commands.is_empty()).await;
        self.world().commands.clone()
    }

    pub fn close_direct_messages(&self) {
        self.world().closed_channels.insert(private_channel(self.person.id));
    }

    /// The player writes in their channel, unless `changes` to the message say otherwise. Gives the message.
    pub fn write(&self, content: &str, changes: Value) -> Value {
        self.world().create_message(self.person, &self.channel, content, changes)
    }

    /// The player sends a file, with `caption` as the message's text. Gives the message.
    pub fn attach(&self, name: &str, bytes: &[u8], caption: &str) -> Value {
        let attachment = self.world().upload(name, bytes);
        self.write(caption, json!({ "attachments": [attachment] }))
    }

    /// The bot's next post in the channel.
    pub async fn post(&mut self) -> Post {
        let (post, read) = self.next_post(&self.channel, self.read).await;
        self.read = read;
        post
    }

    /// The bot's next direct message to the player.
    pub async fn private_post(&mut self) -> Post {
        let (post, read) = self.next_post(&private_channel(self.person.id), self.read_in_private).await;
        self.read_in_private = read;
        post
    }

    pub async fn hear_private(&mut self) -> String {
        self.private_post().await.text()
    }

    async fn next_post(&self, channel: &str, read: usize) -> (Post, usize) {
        let is_visible = |post: &Post| post.channel == channel && post.only_for.is_none_or(|id| id == self.person.id);
        let next = |posts: &Vec<Post>| (read..posts.len()).find(|at| is_visible(&posts[*at]));
        let mut posts = self.world().posts.subscribe();
        let posts = soon("a message on Discord", posts.wait_for(|posts| next(posts).is_some())).await.unwrap();
        let at = next(&posts).unwrap();
        assert_eq!(posts[at].body["allowed_mentions"], json!({ "parse": [] }));
        (posts[at].clone(), at + 1)
    }
}

/// Something that the bot showed in a channel.
#[derive(Clone, Debug)]
pub struct Post {
    pub channel: String,
    /// The message, as the bot sent it.
    pub body: Value,
    pub file: Option<File>,
    /// The one user who sees it, if it is ephemeral.
    pub only_for: Option<&'static str>,
}

impl Post {
    /// Its plain text, in which a dropped die is `~1~`.
    pub fn text(&self) -> String {
        let (mut plain, mut in_code) = (String::new(), false);
        let content = self.body["content"].as_str().unwrap().replace("~~", "~");
        let mut characters = content.chars();
        while let Some(character) = characters.next() {
            in_code ^= character == '`';
            match character {
                '\\' if !in_code => plain.extend(characters.next()),
                '*' if !in_code => {}
                _ => plain.push(character),
            }
        }
        plain
    }
}

impl Seat for DiscordStandIn {
    fn name(&self) -> String {
        if is_private(&self.channel) { self.person.global_name } else { self.person.nick }.into()
    }

    async fn say(&mut self, text: &str) {
        self.write(text, Value::Null);
    }

    async fn hear(&mut self) -> String {
        self.post().await.text()
    }
}
