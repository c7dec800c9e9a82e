//! A way to the test homeserver that loses, delays, repeats and misdates what it is told to.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, DATE};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{http, matrix};

/// A message with this in its content is dated so many seconds later than it was sent.
pub const MISDATED: &str = "test.misdated";

pub struct Meddler {
    pub port: u16,
    mischief: Arc<Mutex<Mischief>>,
}

#[derive(Default)]
pub struct Mischief {
    /// The next messages are posted, but these are given for the homeserver's answers.
    pub false_answers: Vec<StatusCode>,
    /// While it is set, room keys are kept here and not passed on.
    pub held_keys: Option<Vec<reqwest::RequestBuilder>>,
    /// While it is set, messages are kept here, and come again with each later event.
    pub repeated: Option<Vec<Value>>,
    /// Syncs bring only two events of a room.
    pub shortens_syncs: bool,
    /// A room's history goes on past the token at which it should stop, as on Tuwunel and Continuwuity.
    pub pages_past_the_end: bool,
    /// How many pages of history have been fetched.
    pub pages: usize,
    /// How far the homeserver's clock is behind.
    pub clock_lag: Duration,
    /// Requests whose paths end so get these answers, and are not passed on.
    pub answers: Vec<(&'static str, StatusCode, Value)>,
    /// The address that the answer to a login tells its client to use.
    pub public_address: Option<String>,
    /// The token that the last sync came with, until that is answered.
    pub syncing: Option<String>,
    /// The tokens whose time is up.
    pub lapsed: Vec<String>,
}

impl Meddler {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let meddler = Self { port: listener.local_addr().unwrap().port(), mischief: Arc::default() };
        let routes = Router::new().fallback(pass_on).with_state((http(), meddler.mischief.clone()));
        tokio::spawn(async { axum::serve(listener, routes).await });
        meddler
    }

    pub fn mischief(&self) -> MutexGuard<'_, Mischief> {
        self.mischief.lock().unwrap()
    }
}

async fn pass_on(
    State((http, mischief)): State<(reqwest::Client, Arc<Mutex<Mischief>>)>,
    method: Method,
    uri: Uri,
    mut headers: HeaderMap,
    body: Bytes,
) -> Response {
    let token = headers.remove(AUTHORIZATION);
    let bearer = token.as_ref().map(|token| token.to_str().unwrap().to_owned());
    let url = match mischief.lock().unwrap().before(&uri, bearer) {
        Ok(url) => url,
        Err((status, answer)) => return (status, answer.to_string()).into_response(),
    };
    let request = http.request(method, &url).headers(token.map(|token| (AUTHORIZATION, token)).into_iter().collect());
    let request = request.body(body);
    if let Some(held) = mischief.lock().unwrap().held_keys.as_mut().filter(|_| url.contains("/sendToDevice/")) {
        held.push(request);
        return "{}".into_response();
    }
    let response = request.send().await.unwrap();
    let (status, body) = (response.status(), response.bytes().await.unwrap());
    let mischief = &mut *mischief.lock().unwrap();
    let date = [(DATE, httpdate::fmt_http_date(SystemTime::now() - mischief.clock_lag))];
    if url.contains("/send/")
        && let Some(status) = mischief.false_answers.pop()
    {
        return (status, r#"{"errcode":"M_UNKNOWN","error":"not now"}"#).into_response();
    }
    match serde_json::from_slice(&body) {
        Ok(answer) => (status, date, mischief.after(uri.path(), answer).to_string()).into_response(),
        Err(_) => (status, date, body).into_response(),
    }
}

impl Mischief {
    /// Where a request goes, or else its answer.
    fn before(&mut self, uri: &Uri, token: Option<String>) -> Result<String, (StatusCode, Value)> {
        if let Some((_, status, answer)) = self.answers.iter().find(|(end, ..)| uri.path().ends_with(end)) {
            return Err((*status, answer.clone()));
        }
        if token.as_ref().is_some_and(|token| self.lapsed.contains(token)) {
            let answer = json!({ "errcode": "M_UNKNOWN_TOKEN", "error": "expired", "soft_logout": true });
            return Err((StatusCode::UNAUTHORIZED, answer));
        }
        if uri.path().ends_with("/sync") {
            self.syncing = token;
        }
        self.pages += usize::from(uri.path().ends_with("/messages"));
        let mut url = format!("http://127.0.0.1:{}{uri}", matrix::port());
        if self.shortens_syncs {
            url = url.replace("limit%22%3A500", "limit%22%3A2");
        }
        if self.pages_past_the_end {
            url = url.replace("&to=", "&ignored=").replace("limit=100", "limit=4");
        }
        Ok(url)
    }

    fn after(&mut self, path: &str, mut answer: Value) -> Value {
        misdate(&mut answer, self.clock_lag.as_secs().cast_signed());
        if path.ends_with("/sync") {
            self.syncing = None;
            self.repeated.iter_mut().for_each(|earlier| repeat(&mut answer, earlier));
        }
        if let Some(address) = self.public_address.as_ref().filter(|_| path.ends_with("/login")) {
            answer["well_known"] = json!({ "m.homeserver": { "base_url": address } });
        }
        answer
    }
}

fn misdate(value: &mut Value, lag: i64) {
    if let Some(date) = value["origin_server_ts"].as_i64() {
        value["origin_server_ts"] = json!(date + (value["content"][MISDATED].as_i64().unwrap_or(0) - lag) * 1000);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| misdate(item, lag)),
        Value::Object(fields) => fields.values_mut().for_each(|field| misdate(field, lag)),
        _ => {}
    }
}

fn repeat(sync: &mut Value, earlier: &mut Vec<Value>) {
    let rooms = sync.pointer_mut("/rooms/join").and_then(Value::as_object_mut);
    for room in rooms.into_iter().flat_map(|rooms| rooms.values_mut()) {
        let events = room["timeline"]["events"].as_array_mut().unwrap();
        events.splice(..0, earlier.drain(..));
        earlier.extend(events.iter().filter(|event| event["type"] == "m.room.message").cloned());
    }
}
