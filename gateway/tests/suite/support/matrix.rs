//! A player's Matrix client, on a real Synapse.

use std::collections::VecDeque;

use reqwest::Method;
use serde_json::{Value, json};

use super::{Seat, from_script, http, soon, unique, until};

pub const PASSWORD: &str = "correct-horse-5521";

pub fn port() -> u16 {
    from_script("TEST_MATRIX_PORT").parse().unwrap()
}

#[derive(Clone)]
pub struct Account {
    pub id: String,
    pub token: String,
    http: reqwest::Client,
}

impl Account {
    pub async fn register(stem: &str) -> Self {
        let nobody = Self { id: String::new(), token: String::new(), http: http() };
        let request = json!({ "username": unique(stem), "password": PASSWORD, "auth": { "type": "m.login.dummy" } });
        let answer = nobody.call(Method::POST, "register", request).await;
        Self {
            id: answer["user_id"].as_str().unwrap().into(),
            token: answer["access_token"].as_str().unwrap().into(),
            ..nobody
        }
    }

    pub async fn call(&self, method: Method, path: &str, body: Value) -> Value {
        let mut request = self.http.request(method, format!("http://127.0.0.1:{}/_matrix/client/v3/{path}", port()));
        if !self.token.is_empty() {
            request = request.bearer_auth(&self.token);
        }
        let response = if body.is_null() { request } else { request.json(&body) }.send().await.unwrap();
        assert!(response.status().is_success(), "{path}: {}", response.text().await.unwrap());
        response.json().await.unwrap()
    }

    pub async fn get(&self, path: &str) -> Value {
        self.call(Method::GET, path, Value::Null).await
    }

    /// The settings that make this account the bot's, logging in by password.
    pub fn settings(&self, port: u16) -> String {
        format!(
            "[matrix.home]\nhomeserver = \"http://127.0.0.1:{port}\"\nuser = \"{}\"\npassword = \"{PASSWORD}\"\n",
            self.id
        )
    }
}

pub struct MatrixPlayer {
    pub account: Account,
    pub room: String,
    since: Option<String>,
    heard: VecDeque<Value>,
}

impl MatrixPlayer {
    /// A new player called Mira, alone in a new room.
    pub async fn new() -> Self {
        Self::with_room(json!({})).await
    }

    pub async fn with_room(settings: Value) -> Self {
        let account = Account::register("mira").await;
        account
            .call(Method::PUT, &format!("profile/{}/displayname", account.id), json!({ "displayname": "Mira" }))
            .await;
        let room = account.call(Method::POST, "createRoom", settings).await["room_id"].as_str().unwrap().to_owned();
        Self { account, room, since: None, heard: VecDeque::new() }
    }

    pub async fn invite(&self, bot: &Account) {
        self.account.call(Method::POST, &format!("rooms/{}/invite", self.room), json!({ "user_id": bot.id })).await;
    }

    pub async fn sees(&self, bot: &Account) -> bool {
        self.account.get(&format!("rooms/{}/joined_members", self.room)).await["joined"].get(&bot.id).is_some()
    }

    pub async fn welcome(&self, bot: &Account) {
        self.invite(bot).await;
        until("the bot to join", async || self.sees(bot).await).await;
    }

    /// Gives the event's id.
    pub async fn send(&self, content: Value) -> Value {
        let path = format!("rooms/{}/send/m.room.message/{}", self.room, unique("t"));
        self.account.call(Method::PUT, &path, content).await["event_id"].take()
    }

    /// The content of the next message from anybody else.
    pub async fn message(&mut self) -> Value {
        let next = async {
            while self.heard.is_empty() {
                let since = self.since.as_ref().map(|token| format!("&since={token}")).unwrap_or_default();
                let sync = self
                    .account
                    .get(&format!(r#"sync?timeout=20000&filter={{"room":{{"timeline":{{"limit":100}}}}}}{since}"#))
                    .await;
                self.since = sync["next_batch"].as_str().map(str::to_owned);
                let events = sync["rooms"]["join"][&self.room]["timeline"]["events"].as_array().into_iter().flatten();
                let replies =
                    events.filter(|event| event["type"] == "m.room.message" && event["sender"] != self.account.id);
                self.heard.extend(replies.map(|event| event["content"].clone()));
            }
            self.heard.pop_front().unwrap()
        };
        soon("a message in the room", next).await
    }
}

impl Seat for MatrixPlayer {
    fn name(&self) -> String {
        "Mira".into()
    }

    async fn say(&mut self, text: &str) {
        self.send(json!({ "msgtype": "m.text", "body": text })).await;
    }

    async fn hear(&mut self) -> String {
        let content = self.message().await;
        assert_eq!((&content["msgtype"], &content["m.mentions"]), (&json!("m.notice"), &json!({})));
        content["body"].as_str().unwrap().to_owned()
    }
}
