//! The stand-in's REST API.

use std::time::Instant;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Response};
use dicegate_adapters::File;
use serde_json::{Value, json};

use super::{BOT, BOT_ID, PEOPLE, Person, Post, Shared, TOKEN, World, merged, private_channel, rules};

/// The body of a success, where `null` is none at all.
pub type Answer = Result<Value, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: u16,
    pub headers: Vec<(&'static str, &'static str)>,
    /// A string is sent as it is, as a proxy's page would be.
    pub body: Value,
}

impl Refusal {
    pub fn new(status: u16, code: u32, message: &str) -> Self {
        Self { status, headers: Vec::new(), body: json!({ "code": code, "message": message }) }
    }

    pub fn page(status: u16) -> Self {
        Self { status, headers: Vec::new(), body: "<html>Something went wrong</html>".into() }
    }
}

pub async fn serve(State(world): State<Shared>, method: Method, uri: Uri, headers: HeaderMap, body: Bytes) -> Response {
    let stalls = method == Method::POST && std::mem::take(&mut world.lock().unwrap().stalls_an_answer);
    let response = respond(&mut world.lock().unwrap(), &method, &uri, &headers, &body);
    if stalls { std::future::pending().await } else { response }
}

fn respond(world: &mut World, method: &Method, uri: &Uri, headers: &HeaderMap, body: &[u8]) -> Response {
    if let Some(file) = uri.path().strip_prefix("/attachments/") {
        assert!(!headers.contains_key("authorization"), "the token went to the file server");
        return match world.files.get(file) {
            Some(bytes) => bytes.clone().into_response(),
            None => (StatusCode::FOUND, [("location", file.trim_start_matches("moved-"))]).into_response(),
        };
    }
    let (path, (body, file)) = (uri.path().trim_start_matches("/api/v10"), read(headers, body));
    world.requests.push((format!("{method} {path}"), body.clone(), Instant::now()));
    assert!(
        headers["user-agent"].to_str().unwrap().starts_with("DiscordBot (https://"),
        "Discord may block this agent"
    );
    // The one request with a query is the search for members.
    let query = uri.query().and_then(|query| query.split_once("query=")).map(|(_, name)| json!(name));
    let body = query.unwrap_or(body);
    let is_authorized = headers["authorization"] == format!("Bot {TOKEN}") && !world.has_revoked_the_token;
    let answer = match is_authorized {
        true => world.take(method.as_str(), path, &body, file),
        false => Err(Refusal::new(401, 0, "401: Unauthorized")),
    };
    let Refusal { status, headers, body: answer } = match answer {
        Ok(body) => Refusal { status: if body.is_null() { 204 } else { 200 }, headers: world.headers.clone(), body },
        Err(refusal) => refusal,
    };
    eprintln!("discord: {}", json!([method.as_str(), path, body, status, answer]));
    let answer = match answer {
        Value::Null => ().into_response(),
        Value::String(page) => page.into_response(),
        json => axum::Json(json).into_response(),
    };
    (StatusCode::from_u16(status).unwrap(), AppendHeaders(headers), answer).into_response()
}

impl World {
    /// Carries a request out, but for the faults that the test has asked for.
    fn take(&mut self, method: &str, path: &str, body: &Value, file: Option<File>) -> Answer {
        if self.unknown_routes.iter().any(|route| path.contains(route)) {
            return Err(Refusal::page(404));
        }
        let posts = matches!(method, "POST" | "PATCH");
        if let Some(refusal) = self.refusals.pop_front_if(|_| posts) {
            return Err(refusal);
        }
        let answer = self.route(method, &path.split('/').skip(1).collect::<Vec<_>>(), body, file);
        if posts && self.lost_answers > 0 {
            self.lost_answers -= 1;
            return Err(Refusal::page(502));
        }
        answer
    }

    fn route(&mut self, method: &str, path: &[&str], body: &Value, file: Option<File>) -> Answer {
        let person = |id: &str| PEOPLE.iter().find(|person| person.id == id);
        let member = |person: &Person| merged(person.member(), json!({ "user": person.user() }));
        let unknown_member = Refusal::new(404, 10_007, "Unknown Member");
        match (method, path) {
            ("GET", ["gateway", "bot"]) => Ok(json!({
                "url": format!("ws://127.0.0.1:{}", self.port), "shards": self.recommended_shards,
                "session_start_limit": {
                    "total": 1000, "remaining": 999, "reset_after": 86_400_000, "max_concurrency": 16,
                },
            })),
            ("GET", ["applications", "@me"]) => Ok(json!({
                "id": BOT_ID, "flags": if self.withholds_message_content { 0 } else { 1 << 19 },
                "interactions_endpoint_url": self.interactions_endpoint,
                "integration_types_config":
                    if self.forbids_user_installs { json!({ "0": {} }) } else { json!({ "0": {}, "1": {} }) },
            })),
            ("GET", ["guilds", _, "members", "search"]) => {
                let start = body.as_str().unwrap().to_lowercase();
                let starts_so = |name: &&str| name.to_lowercase().starts_with(&start);
                Ok(PEOPLE
                    .into_iter()
                    .filter(|one| [one.username, one.nick].iter().any(starts_so))
                    .map(member)
                    .collect())
            }
            ("GET", ["guilds", _, "members", id]) if self.departed.contains(id) => Err(unknown_member),
            ("GET", ["guilds", _, "members", id]) => Ok(member(person(id).ok_or(unknown_member)?)),
            ("GET", ["channels", thread, "thread-members", id]) => {
                self.thread_members.contains(id).then(|| json!({ "id": thread, "user_id": id })).ok_or(unknown_member)
            }
            ("POST", ["users", "@me", "channels"]) => {
                let id = body["recipient_id"].as_str().unwrap_or_default();
                let person = person(id).ok_or(Refusal::new(400, 50_033, "Invalid Recipient(s)"))?;
                Ok(json!({ "id": private_channel(id), "type": 1, "flags": 0, "recipients": [person.user()] }))
            }
            ("DELETE", ["users", "@me", "guilds", _]) => Ok(Value::Null),
            ("POST", ["channels", channel, "messages"]) => self.post_in_channel(channel, body, file),
            ("PUT", ["applications", BOT_ID, "commands"]) => self.register(body),
            ("POST", ["interactions", id, token, "callback"]) => self.first_answer(id, token, body, file),
            ("POST", ["webhooks", BOT_ID, token]) => self.follow_up(token, body, file),
            ("PATCH", ["webhooks", BOT_ID, token, "messages", "@original"]) => self.edit_answer(token, body, file),
            ("DELETE", ["webhooks", BOT_ID, token, "messages", "@original"]) => self.delete_answer(token),
            _ => Err(Refusal::new(404, 0, "404: Not Found")),
        }
    }

    fn register(&mut self, commands: &Value) -> Answer {
        rules::commands(commands)?;
        if let Some(errors) = &self.command_errors {
            let body = json!({ "code": 50_035, "message": "Invalid Form Body", "errors": errors });
            return Err(Refusal { body, ..Refusal::page(400) });
        }
        if self.forbids_user_installs && commands[0]["integration_types"] != json!([0]) {
            return Err(Refusal::new(400, 50_035, "Invalid Form Body"));
        }
        self.commands = commands.as_array().unwrap().clone();
        let mut stored = |command: &Value| {
            let id = self.new_id();
            merged(
                command.clone(),
                json!({ "id": id, "application_id": BOT_ID, "version": id, "default_member_permissions": null }),
            )
        };
        Ok(commands.as_array().unwrap().iter().map(&mut stored).collect())
    }

    fn post_in_channel(&mut self, channel: &str, body: &Value, file: Option<File>) -> Answer {
        rules::message(body, file.as_ref())?;
        if self.closed_channels.contains(channel) {
            return Err(Refusal::new(403, 50_007, "Cannot send messages to this user"));
        }
        if file.is_some() && self.forbids_files {
            return Err(Refusal::new(403, 50_013, "Missing Permissions"));
        }
        let nonce = body["nonce"].to_string();
        if let Some(first) = self.nonces.get(&nonce).filter(|_| body["enforce_nonce"] == true) {
            return Ok(first.clone());
        }
        let message = self.show(Post { channel: channel.into(), body: body.clone(), file, only_for: None });
        self.nonces.insert(nonce, message.clone());
        Ok(message)
    }

    /// Shows a post to the players and, as Discord does, to the bot itself.
    pub(super) fn show(&mut self, post: Post) -> Value {
        let message = self.create_message(&BOT, &post.channel, post.body["content"].as_str().unwrap(), Value::Null);
        self.posts.send_modify(|posts| posts.push(post));
        message
    }
}

/// The JSON of a request, and its file if it is a form.
fn read(headers: &HeaderMap, body: &[u8]) -> (Value, Option<File>) {
    let kind = headers.get("content-type").map_or("", |kind| kind.to_str().unwrap());
    let Some(boundary) = kind.strip_prefix("multipart/form-data; boundary=") else {
        return (if kind == "application/json" { serde_json::from_slice(body).unwrap() } else { Value::Null }, None);
    };
    // As Latin-1, any bytes are text.
    let form: String = b"\r\n".iter().chain(body).copied().map(char::from).collect();
    let bytes = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let part = |name: &str| {
        let form = form.strip_suffix(&format!("\r\n--{boundary}--\r\n")).unwrap();
        let parts: Vec<_> = form.split(&format!("\r\n--{boundary}\r\n")).collect();
        let head = format!("Content-Disposition: form-data; name=\"{name}\"");
        parts.iter().find_map(|part| part.strip_prefix(&head)).unwrap().split_once("\r\n\r\n").unwrap()
    };
    let (head, content) = part("files[0]");
    let name = String::from_utf8(bytes(head.split('"').nth(1).unwrap())).unwrap();
    (serde_json::from_slice(&bytes(part("payload_json").1)).unwrap(), Some(File { name, bytes: bytes(content) }))
}
