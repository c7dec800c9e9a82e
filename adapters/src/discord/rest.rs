//! Discord's REST API.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use backon::{ExponentialBuilder, Retryable};
use serde_json::{Value, json};
use twilight_http::api_error::ApiError;
use twilight_http::error::ErrorType;
use twilight_http::response::ResponseFuture;
use twilight_http::{Client, Error};
use twilight_model::gateway::connection_info::BotConnectionInfo;
use twilight_model::id::Id;
use twilight_model::id::marker::{ChannelMarker, MessageMarker};

use super::{refused_token, style};
use crate::adapter::root_cause;
use crate::{Failure, Reply, Responder, SendError};

/// For a request with all its retries.
const DEADLINE: Duration = Duration::from_secs(90);
const SUPPRESS_EMBEDS: u32 = 1 << 2;
/// Discord's code for a reply in a channel whose history the bot may not read.
const CANNOT_REPLY: u64 = 160_002;

pub(super) struct Rest(Client);

impl Rest {
    pub fn new(settings: &dicegate_config::Discord) -> Self {
        let mut builder = Client::builder().token(settings.token.expose().to_owned());
        if let Some(url) = &settings.api_url {
            // twilight takes the address without its scheme, and adds `/api/v10/` to it.
            let base = url.as_str().split_once("://").map_or("", |(_, base)| base).trim_end_matches('/');
            builder = builder
                .proxy(base.trim_end_matches("/v10").trim_end_matches("/api").to_owned(), url.scheme() == "http");
        }
        Self(builder.build())
    }

    /// Where the gateway is, and how many shards to open.
    pub async fn gateway(&self) -> Result<BotConnectionInfo, Failure> {
        let ask = async {
            match sent_once(self.0.gateway().authed()).await {
                Ok(response) => {
                    response.model().await.map_err(|cause| Failure::passing("Discord's answer cannot be read", &cause))
                }
                Err(error) if status(&error) == Some(401) => Err(refused_token()),
                Err(error) => Err(Failure::Passing(format!("cannot reach Discord: {}", describe(&error)))),
            }
        };
        tokio::time::timeout(DEADLINE, ask).await.map_err(|late| Failure::passing("cannot reach Discord", &late))?
    }

    /// The nonce in `body` makes Discord post it once, however often it is sent.
    async fn post(&self, channel: Id<ChannelMarker>, body: &Value) -> Result<(), Error> {
        let body = body.to_string();
        let post = || async { sent_once(self.0.create_message(channel).payload_json(body.as_bytes())).await.map(drop) };
        let waits =
            ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_jitter().with_max_times(6);
        post.retry(waits).when(|error| status(error).is_none_or(|status| status >= 500)).await
    }
}

pub(super) struct ReplyTo {
    pub rest: Arc<Rest>,
    pub channel: Id<ChannelMarker>,
    pub message: Id<MessageMarker>,
}

#[async_trait]
impl Responder for ReplyTo {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let plain = json!({
            "content": style::render(reply).ok_or_else(SendError::too_long)?,
            "allowed_mentions": { "parse": [] },
            "flags": SUPPRESS_EMBEDS,
            "nonce": self.message.to_string(),
            "enforce_nonce": true,
        });
        let mut as_reply = plain.clone();
        as_reply["message_reference"] = json!({ "message_id": self.message, "fail_if_not_exists": false });
        let send = async {
            match self.rest.post(self.channel, &as_reply).await {
                Err(error) if code(&error) == Some(CANNOT_REPLY) => self.rest.post(self.channel, &plain).await,
                sent => sent,
            }
        };
        let sent = tokio::time::timeout(DEADLINE, send)
            .await
            .map_err(|_| SendError("Discord did not take it in time".into()))?;
        sent.map_err(|error| SendError(describe(&error)))
    }
}

/// Cancels a request that twilight would send again. After a global 429 it does so at once and
/// without end, and Discord bans an address for too many of those.
fn sent_once<T>(request: impl IntoFuture<IntoFuture = ResponseFuture<T>>) -> ResponseFuture<T> {
    let (mut response, sent) = (request.into_future(), AtomicBool::new(false));
    response.set_pre_flight(move || !sent.swap(true, Ordering::Relaxed));
    response
}

fn status(error: &Error) -> Option<u16> {
    match error.kind() {
        ErrorType::Response { status, .. } => Some(status.get()),
        ErrorType::Unauthorized => Some(401),
        _ => None,
    }
}

fn code(error: &Error) -> Option<u64> {
    match error.kind() {
        ErrorType::Response { error: ApiError::General(general), .. } => Some(general.code),
        _ => None,
    }
}

/// twilight's own text for an error holds the whole response, which may quote the request.
fn describe(error: &Error) -> String {
    match (status(error), code(error)) {
        (Some(403), _) => "Discord forbids it; give the bot View Channel and Send Messages there".to_owned(),
        (Some(status), Some(code)) => format!("Discord answered {status}, with error code {code}"),
        (Some(status), None) => format!("Discord answered {status}"),
        (None, _) if matches!(error.kind(), ErrorType::Parsing { .. }) => {
            "the answer was not Discord's JSON".to_owned()
        }
        (None, _) if matches!(error.kind(), ErrorType::RequestCanceled) => "Discord is limiting the rate".to_owned(),
        (None, _) => root_cause(error),
    }
}
