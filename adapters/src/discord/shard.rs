//! The gateway's connections, and their events as messages.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use twilight_gateway::error::ReceiveMessageErrorType;
use twilight_gateway::{CloseFrame, Event, EventTypeFlags, Shard, ShardState, StreamExt};
use twilight_model::channel::message::{Message as DiscordMessage, MessageType};
use twilight_model::id::Id;
use twilight_model::id::marker::UserMarker;

use super::rest::{ReplyTo, Rest};
use crate::adapter::{Waits, root_cause};
use crate::{Addressing, Link, Message, Platform, Player};

const WANTED: EventTypeFlags =
    EventTypeFlags::READY.union(EventTypeFlags::RESUMED).union(EventTypeFlags::MESSAGE_CREATE);

const TIME_TO_CONNECT: Duration = Duration::from_secs(40);
/// Shards identify in turn, each about so long after the one before.
const TIME_TO_IDENTIFY: Duration = Duration::from_secs(6);

/// A shard ended in a way that cannot be resumed.
pub(super) struct Closed {
    pub code: Option<u16>,
}

pub(super) struct Shards<'a> {
    total: u32,
    connected: AtomicU32,
    rest: Arc<Rest>,
    link: &'a Link,
}

impl<'a> Shards<'a> {
    pub fn new(total: u32, rest: Arc<Rest>, link: &'a Link) -> Self {
        Self { total, connected: AtomicU32::new(0), rest, link }
    }

    /// Runs one shard until the link stops. The shard itself reconnects and resumes.
    pub async fn run(&self, mut shard: Shard) -> Result<(), Closed> {
        let ended = self.link.unless_stopped(self.listen(&mut shard)).await;
        if ended.is_none() && shard.state() == ShardState::Active {
            // Closing makes the bot show as offline at once. The frame leaves when the shard is polled,
            // and one more poll after the answer would connect again.
            shard.close(CloseFrame::NORMAL);
            while let Some(Ok(twilight_gateway::Message::Text(_))) = futures_util::StreamExt::next(&mut shard).await {}
        }
        ended.map_or(Ok(()), Err)
    }

    async fn listen(&self, shard: &mut Shard) -> Closed {
        let (mut own_id, mut connected, mut waits) = (None, false, Waits::new());
        // twilight would wait for ever on a gateway that takes the connection and says nothing.
        let time_to_connect = TIME_TO_CONNECT + TIME_TO_IDENTIFY * self.total;
        loop {
            let patience = if connected { Duration::MAX } else { time_to_connect };
            let Ok(Some(event)) = tokio::time::timeout(patience, shard.next_event(WANTED)).await else {
                return Closed { code: None };
            };
            match event {
                Ok(Event::Ready(ready)) => {
                    own_id = Some(ready.user.id);
                    self.set_connected(&mut connected, true);
                }
                Ok(Event::Resumed) => self.set_connected(&mut connected, true),
                Ok(Event::MessageCreate(created)) => {
                    if let Some(message) = own_id.and_then(|own_id| self.message(created.message, own_id)) {
                        self.link.deliver(message);
                    }
                }
                Ok(Event::GatewayClose(frame)) => {
                    self.set_connected(&mut connected, false);
                    let code = frame.map(|frame| frame.code);
                    if shard.state() == ShardState::FatallyClosed {
                        return Closed { code };
                    }
                    tracing::info!(platform = "discord", code, "the gateway closed; reconnecting");
                    tokio::time::sleep(waits.next()).await;
                }
                Ok(_) => {}
                Err(error) if matches!(error.kind(), ReceiveMessageErrorType::Reconnect) => {
                    tracing::warn!(
                        platform = "discord",
                        "cannot reach the gateway: {}; trying again",
                        root_cause(&error)
                    );
                }
                // The error's text holds the event, and so what players typed.
                Err(_) => tracing::warn!(platform = "discord", "an event could not be read, and was passed over"),
            }
        }
    }

    /// The adapter is connected when all its shards are.
    fn set_connected(&self, shard: &mut bool, connected: bool) {
        match (std::mem::replace(shard, connected), connected) {
            (false, true) => self.link.set_connected(self.connected.fetch_add(1, Ordering::Relaxed) + 1 == self.total),
            (true, false) => {
                self.connected.fetch_sub(1, Ordering::Relaxed);
                self.link.set_connected(false);
            }
            _ => {}
        }
    }

    fn message(&self, message: DiscordMessage, own_id: Id<UserMarker>) -> Option<Message> {
        let DiscordMessage { author, channel_id, content, guild_id, id, kind, member, .. } = message;
        if author.bot || author.id == own_id || !matches!(kind, MessageType::Regular | MessageType::Reply) {
            return None;
        }
        let mentions = [format!("<@{own_id}>"), format!("<@!{own_id}>")];
        let mentioned = mentions.iter().find_map(|mention| content.trim_start().strip_prefix(mention));
        let (addressing, text) = match mentioned {
            Some(rest) => (Addressing::Direct, rest.trim_start_matches([':', ',', ' '])),
            None => Addressing::of(&content, &[], guild_id.is_none()),
        };
        let name = member.and_then(|member| member.nick).or(author.global_name).unwrap_or(author.name);
        Some(Message {
            platform: Platform::Discord,
            place: guild_id
                .map_or_else(|| format!("discord:@me/{channel_id}"), |server| format!("discord:{server}/{channel_id}")),
            player: Player { id: format!("discord:{}", author.id), name },
            text: text.to_owned(),
            addressing,
            within: Vec::new(),
            private: false,
            rights: crate::Rights::Player,
            call: None,
            responder: Box::new(ReplyTo { rest: self.rest.clone(), channel: channel_id, message: id }),
        })
    }
}
