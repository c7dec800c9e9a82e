//! A way to the test homeserver that loses, delays and repeats what it is told to.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use serde_json::Value;
use tokio::net::TcpListener;

use super::{http, matrix};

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
) -> (StatusCode, Bytes) {
    let mut url = format!("http://127.0.0.1:{}{uri}", matrix::port());
    if mischief.lock().unwrap().shortens_syncs {
        url = url.replace("limit%22%3A500", "limit%22%3A2");
    }
    let token = headers.remove(AUTHORIZATION).map(|token| (AUTHORIZATION, token));
    let request = http.request(method, &url).headers(token.into_iter().collect()).body(body);
    if let Some(held) = mischief.lock().unwrap().held_keys.as_mut().filter(|_| url.contains("/sendToDevice/")) {
        held.push(request);
        return (StatusCode::OK, "{}".into());
    }
    let response = request.send().await.unwrap();
    let (status, body) = (response.status(), response.bytes().await.unwrap());
    let mischief = &mut *mischief.lock().unwrap();
    if url.contains("/send/")
        && let Some(status) = mischief.false_answers.pop()
    {
        return (status, r#"{"errcode":"M_UNKNOWN","error":"not now"}"#.into());
    }
    match &mut mischief.repeated {
        Some(earlier) if url.contains("/sync") => (status, repeat(&body, earlier)),
        _ => (status, body),
    }
}

fn repeat(sync: &[u8], earlier: &mut Vec<Value>) -> Bytes {
    let mut sync: Value = serde_json::from_slice(sync).unwrap();
    let rooms = sync.pointer_mut("/rooms/join").and_then(Value::as_object_mut);
    for room in rooms.into_iter().flat_map(|rooms| rooms.values_mut()) {
        let events = room["timeline"]["events"].as_array_mut().unwrap();
        events.splice(..0, earlier.drain(..));
        earlier.extend(events.iter().filter(|event| event["type"] == "m.room.message").cloned());
    }
    sync.to_string().into()
}
