//! A stand-in for Discord, which speaks its gateway and REST protocols on loopback. Like Discord,
//! it checks the token, refuses long messages, posts a nonce once, and shows the bot its own messages.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::{Seat, soon};

pub const TOKEN: &str = "stand-in.token.9d41";
pub const BOT_ID: &str = "900";
const MESSAGE_CONTENT: u64 = 1 << 15;

pub struct DiscordStandIn {
    pub port: u16,
    world: Shared,
    posts: mpsc::UnboundedReceiver<Value>,
}

type Shared = Arc<Mutex<World>>;

pub struct World {
    pub grants_message_content: bool,
    /// Answers to give to the next posts, in place of taking them.
    pub refusals: VecDeque<(u16, Value)>,
    /// How many of the next posts are taken, and answered with a proxy's 502 all the same.
    pub lost_answers: u32,
    pub identifies: u32,
    pub resumes: u32,
    port: u16,
    /// Every event of the session, for a resume to replay.
    events: Vec<Value>,
    socket: Option<mpsc::UnboundedSender<Message>>,
    nonces: HashSet<String>,
    last_id: u64,
    posts: mpsc::UnboundedSender<Value>,
}

impl DiscordStandIn {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, (sender, posts)) = (listener.local_addr().unwrap().port(), mpsc::unbounded_channel());
        let world = Arc::new(Mutex::new(World {
            grants_message_content: true,
            refusals: VecDeque::new(),
            lost_answers: 0,
            identifies: 0,
            resumes: 0,
            port,
            events: Vec::new(),
            socket: None,
            nonces: HashSet::new(),
            last_id: 1000,
            posts: sender,
        }));
        let routes = Router::new()
            .route("/api/v10/gateway/bot", get(gateway_bot))
            .route("/api/v10/channels/{channel}/messages", post(create_message))
            .route(
                "/",
                get(async |State(world), upgrade: WebSocketUpgrade| {
                    upgrade.on_upgrade(|socket| gateway(socket, world))
                }),
            );
        tokio::spawn(axum::serve(listener, routes.with_state(world.clone())).into_future());
        Self { port, world, posts }
    }

    pub fn settings(port: u16) -> String {
        format!("[discord]\ntoken = \"{TOKEN}\"\napi_url = \"http://127.0.0.1:{port}\"\n")
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    /// Mira writes in the server's channel 20, unless `changes` to the message say otherwise. Gives its id.
    pub fn write(&self, content: &str, changes: Value) -> Value {
        self.world().create(content, changes)["id"].take()
    }

    pub fn close_gateway(&self, code: u16) {
        self.world().socket.take().unwrap().send(close(code)).unwrap();
    }

    /// The next request that posted a message, with its `channel` added.
    pub async fn post(&mut self) -> Value {
        soon("a message on Discord", self.posts.recv()).await.unwrap()
    }
}

impl World {
    fn create(&mut self, content: &str, changes: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({
            "id": self.last_id.to_string(), "type": 0, "guild_id": "10", "channel_id": "20", "content": content,
            "author": { "id": "30", "username": "mira_1987", "discriminator": "0", "global_name": "Mira Global" },
            "member": { "nick": "Mira", "roles": [], "deaf": false, "mute": false, "flags": 0 },
            "timestamp": "2026-01-01T00:00:00.000000+00:00", "tts": false, "pinned": false, "mention_everyone": false,
            "attachments": [], "embeds": [], "mentions": [], "mention_roles": [],
        });
        message.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap_or_default());
        self.dispatch("MESSAGE_CREATE", message.clone());
        message
    }

    fn dispatch(&mut self, name: &str, data: Value) {
        let event = json!({ "op": 0, "s": self.events.len() + 1, "t": name, "d": data });
        if let Some(socket) = &self.socket {
            let _ = socket.send(text(&event));
        }
        self.events.push(event);
    }

    fn receive(&mut self, command: &Value, socket: &mpsc::UnboundedSender<Message>) {
        let data = &command["d"];
        let send = |message| drop(socket.send(message));
        match command["op"].as_u64().unwrap() {
            1 => send(text(&json!({ "op": 11 }))),
            2 | 6 if data["token"].as_str().unwrap().trim_start_matches("Bot ") != TOKEN => send(close(4004)),
            2 if data["intents"].as_u64().unwrap() & MESSAGE_CONTENT != 0 && !self.grants_message_content => {
                send(close(4014))
            }
            2 => {
                (self.identifies, self.events, self.socket) = (self.identifies + 1, Vec::new(), Some(socket.clone()));
                let user = json!({ "id": BOT_ID, "username": "dicegate", "discriminator": "0", "bot": true, "mfa_enabled": false });
                let url = format!("ws://127.0.0.1:{}", self.port);
                let application = json!({ "id": BOT_ID, "flags": 0 });
                let ready = json!({ "v": 10, "user": user, "guilds": [], "session_id": "s", "resume_gateway_url": url, "application": application });
                self.dispatch("READY", ready);
            }
            6 => {
                (self.resumes, self.socket) = (self.resumes + 1, Some(socket.clone()));
                self.events[data["seq"].as_u64().unwrap() as usize..].iter().for_each(|missed| send(text(missed)));
                self.dispatch("RESUMED", Value::Null);
            }
            other => panic!("the bot sent opcode {other}"),
        }
    }
}

async fn gateway(mut socket: WebSocket, world: Shared) {
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    sender.send(text(&json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } }))).unwrap();
    loop {
        tokio::select! {
            Some(message) = outgoing.recv() => drop(socket.send(message).await),
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(command))) => world.lock().unwrap().receive(&serde_json::from_str(&command).unwrap(), &sender),
                Some(Ok(_)) => {}
                _ => return,
            },
        }
    }
}

async fn gateway_bot(State(world): State<Shared>, headers: HeaderMap) -> Response {
    let url = format!("ws://127.0.0.1:{}", world.lock().unwrap().port);
    let limit = json!({ "total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1 });
    unauthorized(&headers)
        .unwrap_or_else(|| Json(json!({ "url": url, "shards": 1, "session_start_limit": limit })).into_response())
}

async fn create_message(
    State(world): State<Shared>,
    Path(channel): Path<String>,
    headers: HeaderMap,
    Json(mut body): Json<Value>,
) -> Response {
    let mut world = world.lock().unwrap();
    if let Some(refusal) =
        unauthorized(&headers).or_else(|| world.refusals.pop_front().map(|(status, body)| answer(status, body)))
    {
        return refusal;
    }
    let (content, nonce) = (body["content"].as_str().unwrap().to_owned(), body["nonce"].as_str().unwrap().to_owned());
    if !(1..=2_000).contains(&content.chars().count()) || nonce.len() > 25 {
        return answer(400, json!({ "code": 50_035, "message": "Invalid Form Body" }));
    }
    let mut message = json!({});
    if world.nonces.insert(nonce) || body["enforce_nonce"] != true {
        let author = json!({ "id": BOT_ID, "username": "dicegate", "discriminator": "0", "bot": true });
        message = world.create(&content, json!({ "author": author, "channel_id": channel, "member": null }));
        body["channel"] = channel.into();
        world.posts.send(body).unwrap();
    }
    match world.lost_answers.checked_sub(1) {
        Some(left) => {
            world.lost_answers = left;
            (StatusCode::BAD_GATEWAY, "<html>Bad gateway</html>").into_response()
        }
        None => answer(200, message),
    }
}

fn unauthorized(headers: &HeaderMap) -> Option<Response> {
    (headers["authorization"] != format!("Bot {TOKEN}"))
        .then(|| answer(401, json!({ "code": 0, "message": "401: Unauthorized" })))
}

fn answer(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

fn text(payload: &Value) -> Message {
    Message::Text(payload.to_string().into())
}

fn close(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}

impl Seat for DiscordStandIn {
    fn name(&self) -> String {
        "Mira".into()
    }

    async fn say(&mut self, text: &str) {
        self.write(text, Value::Null);
    }

    async fn hear(&mut self) -> String {
        let post = self.post().await;
        assert_eq!((&post["channel"], &post["allowed_mentions"]), (&json!("20"), &json!({ "parse": [] })));
        let (mut plain, mut in_code) = (String::new(), false);
        let content = post["content"].as_str().unwrap().replace("~~", "~");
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
