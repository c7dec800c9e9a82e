//! A player's Matrix client, on a real Synapse.

use std::sync::Mutex;
use std::time::Duration;

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::media::{MediaFormat, MediaRequestParameters};
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::{RoomId, UserId};
use matrix_sdk::{Client, Room, SessionMeta, SessionTokens};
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
    device: String,
    port: u16,
    http: reqwest::Client,
}

impl Account {
    pub async fn register(stem: &str) -> Self {
        Self::register_on(port(), stem).await
    }

    pub async fn register_on(port: u16, stem: &str) -> Self {
        let nobody = Self { id: String::new(), token: String::new(), device: String::new(), port, http: http() };
        let request = json!({ "username": unique(stem), "password": PASSWORD, "auth": { "type": "m.login.dummy" } });
        let answer = nobody.call(Method::POST, "register", request).await;
        Self {
            id: answer["user_id"].as_str().unwrap().into(),
            token: answer["access_token"].as_str().unwrap().into(),
            device: answer["device_id"].as_str().unwrap().into(),
            ..nobody
        }
    }

    pub async fn call(&self, method: Method, path: &str, body: Value) -> Value {
        let mut request = self.http.request(method, format!("http://127.0.0.1:{}/_matrix/client/v3/{path}", self.port));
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

    /// The ids of the devices that the bot has made.
    pub async fn bot_devices(&self) -> Vec<String> {
        let devices = self.get("devices").await;
        let others = devices["devices"].as_array().unwrap().iter().map(|device| device["device_id"].as_str().unwrap());
        others.filter(|id| *id != self.device).map(Into::into).collect()
    }

    /// The settings that make this account the bot's, logging in by password.
    pub fn settings(&self, port: u16) -> String {
        format!(
            "[matrix.home]\nhomeserver = \"http://127.0.0.1:{port}\"\nuser = \"{}\"\npassword = \"{PASSWORD}\"\n",
            self.id
        )
    }
}

/// A player whose client can encrypt, as most can. The bot's account must be named `dice…`.
pub struct MatrixPlayer {
    pub account: Account,
    pub room: String,
    name: &'static str,
    client: Client,
    is_encrypted: bool,
    /// The contents of the bot's messages that no test has asked for yet, with their rooms.
    unheard: Mutex<Vec<(String, Value)>>,
}

impl MatrixPlayer {
    /// A new player called Mira, alone in a new room, and so its moderator.
    pub async fn new() -> Self {
        Self::with_room(json!({})).await
    }

    /// The same in an encrypted room, where all that the bot says must be encrypted.
    pub async fn encrypted() -> Self {
        Self::encrypted_on(port()).await
    }

    pub async fn encrypted_on(port: u16) -> Self {
        let encryption = json!({ "type": "m.room.encryption", "content": { "algorithm": "m.megolm.v1.aes-sha2" } });
        Self { is_encrypted: true, ..Self::on(port, json!({ "initial_state": [encryption] })).await }
    }

    pub async fn with_room(settings: Value) -> Self {
        Self::on(port(), settings).await
    }

    pub async fn on(port: u16, settings: Value) -> Self {
        let mut player = Self::named(port, "Mira").await;
        player.room =
            player.account.call(Method::POST, "createRoom", settings).await["room_id"].as_str().unwrap().into();
        player
    }

    /// A second player, called Tam, in the same room, with no rights.
    pub async fn companion(&self) -> Self {
        self.companion_on(self.account.port).await
    }

    pub async fn companion_on(&self, port: u16) -> Self {
        let tam = Self::named(port, "Tam").await;
        self.invite(&tam.account).await;
        tam.account.call(Method::POST, &format!("join/{}", self.room), json!({})).await;
        while tam.client.joined_rooms().is_empty() {
            tam.sync(Duration::from_secs(1)).await;
        }
        Self { room: self.room.clone(), is_encrypted: self.is_encrypted, unheard: Mutex::default(), ..tam }
    }

    async fn named(port: u16, name: &'static str) -> Self {
        let account = Account::register_on(port, &name.to_lowercase()).await;
        account.call(Method::PUT, &format!("profile/{}/displayname", account.id), json!({ "displayname": name })).await;
        Self::on_device(account, name).await
    }

    /// Sets up cross-signing, which signs this device.
    pub async fn sign_device(&self) {
        self.client.encryption().bootstrap_cross_signing(None).await.unwrap();
    }

    /// The same player on a new device, which is not signed.
    pub async fn log_in_again(&self) -> Self {
        let user = json!({ "type": "m.id.user", "user": self.account.id });
        let login = json!({ "type": "m.login.password", "identifier": user, "password": PASSWORD });
        let answer = self.account.call(Method::POST, "login", login).await;
        let [token, device] = ["access_token", "device_id"].map(|key| answer[key].as_str().unwrap().to_owned());
        let again = Self::on_device(Account { token, device, ..self.account.clone() }, self.name).await;
        Self { room: self.room.clone(), is_encrypted: self.is_encrypted, ..again }
    }

    async fn on_device(account: Account, name: &'static str) -> Self {
        let builder =
            Client::builder().homeserver_url(format!("http://127.0.0.1:{}", account.port)).http_client(http());
        let client = builder.build().await.unwrap();
        let meta = SessionMeta { user_id: account.id.parse().unwrap(), device_id: account.device.as_str().into() };
        let tokens = SessionTokens { access_token: account.token.clone(), refresh_token: None };
        client.restore_session(MatrixSession { meta, tokens }).await.unwrap();
        let player =
            Self { account, room: String::new(), name, client, is_encrypted: false, unheard: Mutex::default() };
        // This publishes the device's keys.
        player.sync(Duration::ZERO).await;
        player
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
        if self.is_encrypted {
            let sent = self.current_room().await.send_raw("m.room.message", content).await.unwrap();
            return json!(sent.response.event_id);
        }
        let path = format!("rooms/{}/send/m.room.message/{}", self.room, unique("t"));
        self.account.call(Method::PUT, &path, content).await["event_id"].take()
    }

    /// Sends a file, with a caption unless that is empty, and gives the event's id.
    pub async fn attach(&self, name: &str, bytes: &[u8], caption: &str) -> Value {
        let body = if caption.is_empty() { name } else { caption };
        let mut content = json!({ "msgtype": "m.file", "filename": name, "body": body });
        if self.is_encrypted {
            content["file"] = json!(self.client.upload_encrypted_file(&mut &*bytes).await.unwrap());
        } else {
            let kind = "application/octet-stream".parse().unwrap();
            content["url"] = json!(self.client.media().upload(&kind, bytes.to_vec(), None).await.unwrap().content_uri);
        }
        self.send(content).await
    }

    /// The content of the bot's next message in the room, other than a file.
    pub async fn message(&mut self) -> Value {
        self.next(|room, content| room == self.room && !is_file(content)).await
    }

    /// The bot's next message in any other room. The player accepts every invitation meanwhile.
    pub async fn hear_private(&mut self) -> String {
        notice(&self.next(|room, content| room != self.room && !is_file(content)).await)
    }

    /// The name and the bytes of the next file or picture that the bot sent, in any room.
    pub async fn hear_file(&mut self) -> (String, Vec<u8>) {
        let content = self.next(|_, content| is_file(content)).await;
        assert!(!self.is_encrypted || content["file"].is_object(), "{content}");
        let source = serde_json::from_value(content.clone()).unwrap();
        let request = MediaRequestParameters { source, format: MediaFormat::File };
        let bytes = self.client.media().get_media_content(&request, false).await.unwrap();
        (content["body"].as_str().unwrap().to_owned(), bytes)
    }

    /// Whether each of an account's devices that has keys is signed by it, as this client judges.
    pub async fn signed_devices(&self, account: &Account) -> Vec<bool> {
        let (encryption, user) = (self.client.encryption(), UserId::parse(&account.id).unwrap());
        encryption.request_user_identity(&user).await.unwrap();
        let devices = encryption.get_user_devices(&user).await.unwrap();
        devices.devices().map(|device| device.is_cross_signed_by_owner()).collect()
    }

    /// The room, with its members and their devices as they are now.
    async fn current_room(&self) -> Room {
        self.sync(Duration::ZERO).await;
        self.client.get_room(&RoomId::parse(&self.room).unwrap()).unwrap()
    }

    async fn next(&self, is_wanted: impl Fn(&str, &Value) -> bool) -> Value {
        let take = || {
            let mut unheard = self.unheard.lock().unwrap();
            let index = unheard.iter().position(|(room, content)| is_wanted(room, content))?;
            Some(unheard.remove(index).1)
        };
        let next = async {
            loop {
                if let Some(content) = take() {
                    return content;
                }
                for room in self.client.invited_rooms() {
                    // An invitation reaches another server before the one that sent it has stored it.
                    until("the join", async || room.join().await.is_ok()).await;
                }
                self.sync(Duration::from_secs(20)).await;
            }
        };
        soon("a message from the bot", next).await
    }

    async fn sync(&self, wait: Duration) {
        let mut filter = FilterDefinition::default();
        filter.room.timeline.limit = Some(1000_u32.into());
        let sync = self.client.sync_once(SyncSettings::new().timeout(wait).filter(filter.into())).await.unwrap();
        for (room, update) in sync.rooms.joined {
            for event in update.timeline.events {
                let mut fields: Value = serde_json::from_str(event.raw().json().get()).unwrap();
                if fields["type"] == "m.room.message" && fields["sender"].as_str().unwrap().starts_with("@dice") {
                    let must_be_encrypted = if room == self.room { self.is_encrypted } else { !self.room.is_empty() };
                    assert!(!must_be_encrypted || event.encryption_info().is_some(), "not encrypted: {fields}");
                    self.unheard.lock().unwrap().push((room.to_string(), fields["content"].take()));
                }
            }
        }
    }
}

fn is_file(content: &Value) -> bool {
    content["msgtype"] == "m.file" || content["msgtype"] == "m.image"
}

fn notice(content: &Value) -> String {
    assert_eq!((&content["msgtype"], &content["m.mentions"]), (&json!("m.notice"), &json!({})));
    content["body"].as_str().unwrap().to_owned()
}

impl Seat for MatrixPlayer {
    fn name(&self) -> String {
        self.name.into()
    }

    async fn say(&mut self, text: &str) {
        self.send(json!({ "msgtype": "m.text", "body": text })).await;
    }

    async fn hear(&mut self) -> String {
        notice(&self.message().await)
    }
}
