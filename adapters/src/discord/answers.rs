//! The answers to one interaction. Discord wants a first one within three seconds, and only one.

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
const DELETED_ALREADY: u32 = 10_008;
const EPHEMERAL: u64 = 1 << 6;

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

/// Who sees an answer. That of the first is fixed when it is deferred.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    All,
    Asker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unanswered,
    /// Discord shows that the bot is thinking, until that is edited or deleted.
    Deferred(Sight),
    Answered,
}

impl Sight {
    fn flags(self) -> u64 {
        if self == Self::Asker { EPHEMERAL } else { 0 }
    }
}

impl Answers {
    pub fn new(bot: &Arc<Bot>, id: u64, application: ApplicationId, token: String) -> Self {
        Self { bot: Arc::clone(bot), id, application, token, stage: Mutex::new(Stage::Unanswered) }
    }

    /// Sends the next reply. Gives `false` if the interaction has expired, and nothing was shown.
    pub async fn send(&self, post: &Post<'_>, sight: Sight) -> Result<bool, Error> {
        if post.file_bytes() > LARGEST_QUICK_FILE {
            self.defer(sight).await;
        }
        let mut stage = self.stage.lock().await;
        let is_misplaced = matches!(*stage, Stage::Deferred(deferred) if deferred != sight);
        if is_misplaced {
            if !self.end_thinking(post, sight).await? {
                return Ok(false);
            }
            *stage = Stage::Answered;
        }
        let sent = self.send_at(*stage, post, sight).await;
        // Thinking lasts until an edit succeeds. A first answer is tried once, since a lost one may stand.
        if *stage == Stage::Unanswered || matches!(sent, Ok(true)) {
            *stage = Stage::Answered;
        }
        if is_misplaced && sight == Sight::All && matches!(sent, Ok(true)) {
            self.delete_first().await;
        }
        sent
    }

    /// Makes this the first answer, for the asker alone, if there is none yet. It tells whether it did.
    pub async fn open_in_private(&self, post: &Post<'_>) -> Result<bool, Error> {
        let is_answered = *self.stage.lock().await == Stage::Answered;
        Ok(!is_answered && self.send(&post.text_alone(), Sight::Asker).await?)
    }

    pub async fn delete_first(&self) {
        report(self.delete().await);
    }

    /// Defers a reply that is slow. If none has come when the gateway is `done`, it sees to it that
    /// the player is shown neither a failure nor endless thinking.
    pub async fn watch(&self, done: &CancellationToken, is_press: bool, sight: Sight) {
        if timeout(TIME_TO_THINK, done.cancelled()).await.is_err() {
            self.defer(sight).await;
            done.cancelled().await;
        }
        let stage = *self.stage.lock().await;
        match stage {
            Stage::Answered => return,
            Stage::Unanswered if is_press => return self.first(json!({ "type": NO_CHANGE })).await,
            Stage::Unanswered => self.defer(Sight::Asker).await,
            Stage::Deferred(_) => {}
        }
        self.delete_first().await;
    }

    pub async fn suggest(&self, choices: Vec<twilight_model::application::command::CommandOptionChoice>) {
        self.first(json!({ "type": SUGGESTIONS, "data": { "choices": choices } })).await;
    }

    /// Answers with a fixed text, which only the player sees.
    pub async fn note(&self, text: &str) {
        let message = json!({ "content": text, "allowed_mentions": { "parse": [] }, "flags": EPHEMERAL });
        self.first(json!({ "type": MESSAGE, "data": message })).await;
    }

    /// A follow-up would take the place of the thinking, and be seen by whoever sees that. So before a reply
    /// for others, open thinking is deleted, and hidden thinking becomes a copy of the reply.
    async fn end_thinking(&self, post: &Post<'_>, sight: Sight) -> Result<bool, Error> {
        match sight {
            Sight::All => self.send_at(Stage::Deferred(Sight::Asker), &post.text_alone(), Sight::Asker).await,
            Sight::Asker => unless_expired(self.delete().await),
        }
    }

    async fn send_at(&self, stage: Stage, post: &Post<'_>, sight: Sight) -> Result<bool, Error> {
        let rest = &self.bot.rest;
        let flagged = |mut message: Value| {
            message["flags"] = (message["flags"].as_u64().unwrap_or(0) | sight.flags()).into();
            message
        };
        if stage == Stage::Unanswered {
            let wrap = |message| json!({ "type": MESSAGE, "data": flagged(message) });
            match post.send(rest, Method::POST, &self.callback(), self.bucket(), wrap).await {
                Err(error) if error.code() == Some(ANSWERED_ALREADY) => return Ok(true),
                // An earlier try may have been in time. The edit finds that out, and changes nothing.
                Err(error) if has_expired(&error) => {}
                sent => return sent.map(|()| true),
            }
        }
        unless_expired(match stage {
            Stage::Answered => post.send(rest, Method::POST, &self.webhook(), self.bucket(), flagged).await,
            // An edit cannot change who sees a message.
            _ => post.send(rest, Method::PATCH, &self.original(), self.bucket(), |message| message).await,
        })
    }

    async fn delete(&self) -> Result<Vec<u8>, Error> {
        let request = Request { method: Method::DELETE, path: &self.original(), bucket: self.bucket(), body: None };
        match self.bot.rest.send_by(&request, Instant::now() + TIME_TO_ANSWER).await {
            Err(error) if error.code() == Some(DELETED_ALREADY) => Ok(Vec::new()),
            deleted => deleted,
        }
    }

    /// If this fails, the edit will tell whether Discord took it all the same.
    async fn defer(&self, sight: Sight) {
        let mut stage = self.stage.lock().await;
        if *stage == Stage::Unanswered {
            *stage = Stage::Deferred(sight);
            self.first(json!({ "type": THINKING, "data": { "flags": sight.flags() } })).await;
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

fn unless_expired<T>(sent: Result<T, Error>) -> Result<bool, Error> {
    match sent {
        Err(error) if has_expired(&error) => Ok(false),
        sent => sent.map(|_| true),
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
