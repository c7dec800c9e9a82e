//! A reply as a Discord message, and its sending by any route.

use reqwest::Method;
use serde_json::{Value, json};

use super::body::{Body, file_name};
use super::bot::Bot;
use super::limits::Bucket;
use super::rest::{Error, Request, Rest};
use super::wire::{ChannelId, MessageId};
use crate::{File, Reply, SendError};

const SUPPRESS_EMBEDS: u32 = 1 << 2;
/// Discord's code for a reply in a channel whose history the bot may not read.
const CANNOT_REPLY: u32 = 160_002;
/// Its codes for a permission that the bot lacks, and for a server whose uploads are limited.
const CANNOT_ATTACH: [u32; 2] = [50_013, 400_001];

pub(super) struct Post<'a> {
    content: String,
    components: Option<Value>,
    file: Option<&'a File>,
}

impl<'a> Post<'a> {
    pub fn new(reply: &'a Reply, bot: &Bot) -> Result<Self, SendError> {
        Ok(Self {
            content: crate::render::discord::render(reply).ok_or_else(SendError::too_long)?,
            components: reply.button.as_ref().and_then(|button| bot.buttons.components(button)),
            file: reply.file.as_ref(),
        })
    }

    pub fn text_alone(&self) -> Self {
        Self { content: self.content.clone(), components: None, file: None }
    }

    pub fn file_bytes(&self) -> usize {
        self.file.map_or(0, |file| file.bytes.len())
    }

    /// Posts it in a channel. Discord posts a nonce once, however often it is sent.
    pub async fn in_channel(
        &self,
        rest: &Rest,
        channel: ChannelId,
        nonce: &str,
        answers: Option<MessageId>,
    ) -> Result<(), Error> {
        let path = format!("channels/{channel}/messages");
        let send = |answers: Option<MessageId>| {
            self.send(rest, Method::POST, &path, Bucket::Messages(channel), move |mut message| {
                message["nonce"] = nonce.into();
                message["enforce_nonce"] = true.into();
                if let Some(command) = answers {
                    message["message_reference"] = json!({ "message_id": command, "fail_if_not_exists": false });
                }
                message
            })
        };
        match send(answers).await {
            Err(error) if answers.is_some() && error.code() == Some(CANNOT_REPLY) => send(None).await,
            sent => sent,
        }
    }

    /// Sends the message as `wrap` completes it. If Discord will not take its file, the text goes alone.
    pub async fn send(
        &self,
        rest: &Rest,
        method: Method,
        path: &str,
        bucket: Bucket,
        wrap: impl Fn(Value) -> Value,
    ) -> Result<(), Error> {
        if let Some(file) = self.file {
            let body = Some(Body::form(&wrap(self.message(Some(file))), file));
            match rest.send(&Request { method: method.clone(), path, bucket, body }).await {
                Err(error @ Error::Refused { status, code }) if status == 413 || CANNOT_ATTACH.contains(&code) => {
                    tracing::info!(platform = "discord", "sending a reply without its file: {error}");
                }
                sent => return sent.map(drop),
            }
        }
        let body = Some(Body::json(&wrap(self.message(None))));
        rest.send(&Request { method, path, bucket, body }).await.map(drop)
    }

    /// Every reply is built here, so that none can ping.
    fn message(&self, file: Option<&File>) -> Value {
        let mut message =
            json!({ "content": self.content, "allowed_mentions": { "parse": [] }, "flags": SUPPRESS_EMBEDS });
        if let Some(components) = &self.components {
            message["components"] = components.clone();
        }
        if let Some(file) = file {
            message["attachments"] = json!([{ "id": "0", "filename": file_name(file) }]);
        }
        message
    }
}
