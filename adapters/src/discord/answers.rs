//! The answers to one interaction. Discord wants a first one within three seconds, and only one.

use std::convert::identity;
use std::sync::Arc;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::body::Body;
use super::bot::Bot;
use super::limits::Bucket;
use super::post::Post;
use super::rest::{Error, Request};
use super::wire::ApplicationId;

/// This leaves half of the three seconds for the event's journey and the answer's.
pub(super) const TIME_TO_THINK: Duration = Duration::from_millis(1_500);
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
/// A larger file may take too long to upload as a first answer.
const LARGEST_QUICK_FILE: usize = 256 << 10;
/// Discord's code for a second first answer, as when the receipt for the first was lost.
const ANSWERED_ALREADY: u32 = 40_060;
const EPHEMERAL: u32 = 1 << 6;

// The kinds of first answer.
const MESSAGE: u8 = 4;
const THINKING: u8 = 5;
const NO_CHANGE: u8 = 6;
const SUGGESTIONS: u8 = 8;

pub(super) struct Answers {
    bot: Arc<Bot>,
    pub id: u64,
    application: ApplicationId,
    token: String,
    stage: Mutex<Stage>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unanswered,
    /// Discord shows that the bot is thinking, until that is edited or deleted.
    Deferred,
    Answered,
}

impl Answers {
    pub fn new(bot: &Arc<Bot>, id: u64, application: ApplicationId, token: String) -> Self {
        Self { bot: Arc::clone(bot), id, application, token, stage: Mutex::new(Stage::Unanswered) }
    }

    /// Sends the next reply. Gives `false` if the interaction has expired, and nothing was shown.
    pub async fn send(&self, post: &Post<'_>) -> Result<bool, Error> {
        if post.file_bytes() > LARGEST_QUICK_FILE {
            self.defer().await;
        }
        let rest = &self.bot.rest;
        let bucket = self.bucket();
        let mut stage = self.stage.lock().await;
        let was = std::mem::replace(&mut *stage, Stage::Answered);
        if was == Stage::Unanswered {
            let wrap = |message| json!({ "type": MESSAGE, "data": message });
            match post.send(rest, Method::POST, &self.callback(), bucket, wrap).await {
                Err(error) if error.code() == Some(ANSWERED_ALREADY) => return Ok(true),
                // An earlier try may have been in time. The edit finds that out, and changes nothing.
                Err(error) if has_expired(&error) => {}
                sent => return sent.map(|()| true),
            }
        }
        let (method, path) = match was {
            Stage::Answered => (Method::POST, self.webhook()),
            Stage::Unanswered | Stage::Deferred => (Method::PATCH, self.original()),
        };
        match post.send(rest, method, &path, bucket, identity).await {
            Err(error) if has_expired(&error) => Ok(false),
            sent => sent.map(|()| true),
        }
    }

    /// Defers a reply that is slow. If none has come when the gateway is `done`, it sees to it that
    /// the player is shown neither a failure nor endless thinking.
    pub async fn watch(&self, done: &CancellationToken, is_press: bool) {
        if timeout(TIME_TO_THINK, done.cancelled()).await.is_err() {
            self.defer().await;
            done.cancelled().await;
        }
        let stage = *self.stage.lock().await;
        match stage {
            Stage::Answered => return,
            Stage::Unanswered if is_press => return self.first(json!({ "type": NO_CHANGE })).await,
            Stage::Unanswered => self.first(json!({ "type": THINKING, "data": { "flags": EPHEMERAL } })).await,
            Stage::Deferred => {}
        }
        let request = Request { method: Method::DELETE, path: &self.original(), bucket: self.bucket(), body: None };
        report(self.bot.rest.send_by(&request, Instant::now() + TIME_TO_ANSWER).await);
    }

    pub async fn suggest(&self, choices: Vec<twilight_model::application::command::CommandOptionChoice>) {
        self.first(json!({ "type": SUGGESTIONS, "data": { "choices": choices } })).await;
    }

    /// Answers with a fixed text, which only the player sees.
    pub async fn note(&self, text: &str) {
        let message = json!({ "content": text, "allowed_mentions": { "parse": [] }, "flags": EPHEMERAL });
        self.first(json!({ "type": MESSAGE, "data": message })).await;
    }

    /// If this fails, the edit will tell whether Discord took it all the same.
    async fn defer(&self) {
        let mut stage = self.stage.lock().await;
        if *stage == Stage::Unanswered {
            *stage = Stage::Deferred;
            self.first(json!({ "type": THINKING })).await;
        }
    }

    /// Sends a first answer that is worth nothing once it is late.
    async fn first(&self, answer: Value) {
        let path = self.callback();
        let body = Some(Body::json(&answer));
        let request = Request { method: Method::POST, path: &path, bucket: self.bucket(), body };
        report(self.bot.rest.send_by(&request, Instant::now() + TIME_TO_ANSWER).await);
    }

    fn bucket(&self) -> Bucket {
        Bucket::Interaction(self.id)
    }

    fn callback(&self) -> String {
        format!("interactions/{}/{}/callback", self.id, self.token)
    }

    fn webhook(&self) -> String {
        format!("webhooks/{}/{}", self.application, self.token)
    }

    fn original(&self) -> String {
        format!("{}/messages/@original", self.webhook())
    }
}

/// Or else a proxy does not know the route, which comes to the same.
fn has_expired(error: &Error) -> bool {
    matches!(error.status(), Some(401 | 404 | 405 | 501))
}

fn report(sent: Result<Vec<u8>, Error>) {
    if let Err(error) = sent {
        tracing::debug!(platform = "discord", "an interaction was not acknowledged: {error}");
    }
}
