//! The gateway's connections: each is kept open, and resumes its session when it is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use twilight_gateway::error::ReceiveMessageErrorType;
use twilight_gateway::{CloseFrame, ConfigBuilder, Message, Shard, ShardState};
use twilight_model::gateway::OpCode;
use twilight_model::gateway::event::GatewayEventDeserializer;

use super::bot::Bot;
use super::events;
use crate::Link;
use crate::adapter::{Waits, root_cause};

/// twilight notices a silent gateway by its heartbeats, but those start only with the greeting, and
/// end when it begins to close.
const TIME_TO_GREET: Duration = Duration::from_secs(15);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);
const TIME_TO_BE_READY: Duration = Duration::from_secs(40);
/// Shards identify in turn, each about so long after the one before.
const TIME_TO_IDENTIFY: Duration = Duration::from_secs(6);
/// A connection that lasted so long is opened again at once, since interactions expire meanwhile.
const STEADY: Duration = Duration::from_secs(60);
/// After so many failures in a row, Discord is asked again where its gateway is.
const MOST_FAILURES_TO_CONNECT: u32 = 6;
/// The close codes of a session that cannot be resumed.
const SESSION_LOST: [u16; 2] = [4007, 4009];

/// How a connection ended.
pub(super) enum Lost {
    Closed(Option<u16>),
    Silent,
    Unreachable(String),
}

pub(super) struct Shards<'a> {
    count: u32,
    connected: AtomicU32,
    bot: &'a Arc<Bot>,
    link: &'a Link,
}

impl<'a> Shards<'a> {
    pub fn new(count: u32, bot: &'a Arc<Bot>, link: &'a Link) -> Self {
        Self { count, connected: AtomicU32::new(0), bot, link }
    }

    /// Runs one shard until the link stops, or it is lost in a way that reconnecting does not mend.
    pub async fn run(&self, mut shard: Shard) -> Result<(), Lost> {
        let ended = self.link.unless_stopped(self.keep_open(&mut shard)).await;
        if ended.is_none() && shard.state() == ShardState::Active {
            // Closing makes the bot show as offline at once. The frame leaves when the shard is polled,
            // and one more poll after the answer would connect again.
            shard.close(CloseFrame::NORMAL);
            let closing = async { while let Some(Ok(Message::Text(_))) = shard.next().await {} };
            let _ = timeout(TIME_TO_CLOSE, closing).await;
        }
        ended.map_or(Ok(()), Err)
    }

    async fn keep_open(&self, shard: &mut Shard) -> Lost {
        let mut waits = Waits::new();
        let mut failures = 0;
        loop {
            let opened = Instant::now();
            let mut connected = false;
            let lost = self.listen(shard, &mut connected).await;
            if connected {
                self.connected.fetch_sub(1, Ordering::Relaxed);
                self.link.set_connected(false);
            }
            failures = if matches!(lost, Lost::Unreachable(_)) { failures + 1 } else { 0 };
            if shard.state() == ShardState::FatallyClosed || failures == MOST_FAILURES_TO_CONNECT {
                return lost;
            }
            let wait = if connected && opened.elapsed() >= STEADY { Duration::ZERO } else { waits.next() };
            let number = shard.id().number();
            tracing::info!(platform = "discord", shard = number, "{lost}; reconnecting in {:.1} s", wait.as_secs_f32());
            *shard = reopened(shard, !matches!(lost, Lost::Closed(Some(code)) if SESSION_LOST.contains(&code)));
            sleep(wait).await;
        }
    }

    /// Handles the events of one connection.
    async fn listen(&self, shard: &mut Shard, connected: &mut bool) -> Lost {
        let mut deadline = Some(Instant::now() + TIME_TO_GREET);
        loop {
            let next = match deadline {
                Some(deadline) => timeout_at(deadline, next_event(shard)).await.unwrap_or(Err(Lost::Silent)),
                None => next_event(shard).await,
            };
            let event = match next {
                Ok(event) => event,
                Err(lost) => return lost,
            };
            let Some(head) = GatewayEventDeserializer::from_json(&event) else { continue };
            match (OpCode::from(head.op()), head.event_type()) {
                (Some(OpCode::Dispatch), Some(name)) => {
                    events::handle(self.bot, self.link, shard.id().number(), name, &event);
                    if matches!(name, "READY" | "RESUMED") && !std::mem::replace(connected, true) {
                        deadline = None;
                        // The adapter is connected when all its shards are.
                        self.link.set_connected(self.connected.fetch_add(1, Ordering::Relaxed) + 1 == self.count);
                    }
                }
                (Some(OpCode::Hello), _) if !*connected => {
                    deadline = Some(Instant::now() + TIME_TO_BE_READY + TIME_TO_IDENTIFY * self.count);
                }
                (Some(OpCode::Reconnect | OpCode::InvalidSession), _) => {
                    deadline = Some(Instant::now() + TIME_TO_CLOSE);
                }
                _ => {}
            }
        }
    }
}

impl std::fmt::Display for Lost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Closed(None) => f.write_str("the gateway closed"),
            // twilight's code for a connection that broke, or whose heartbeats got no answer.
            Self::Closed(Some(1006)) | Self::Silent => f.write_str("the gateway does not answer"),
            Self::Closed(Some(code)) => write!(f, "the gateway closed with code {code}"),
            Self::Unreachable(cause) => write!(f, "cannot reach the gateway: {cause}"),
        }
    }
}

async fn next_event(shard: &mut Shard) -> Result<String, Lost> {
    match shard.next().await {
        Some(Ok(Message::Text(event))) => Ok(event),
        Some(Ok(Message::Close(frame))) => Err(Lost::Closed(frame.map(|frame| frame.code))),
        Some(Err(error)) => match error.kind() {
            // It lacks a field that twilight wants, and may still have all that we want.
            ReceiveMessageErrorType::Deserializing { event } => Ok(event.clone()),
            _ => Err(Lost::Unreachable(root_cause(&error))),
        },
        None => Err(Lost::Closed(None)),
    }
}

/// A shard in place of one whose connection is lost. Left to itself, twilight would reconnect with no
/// wait after a close, and with no jitter after a failure.
fn reopened(shard: &Shard, resume: bool) -> Shard {
    let mut config = ConfigBuilder::from(shard.config().clone());
    if let Some(session) = shard.session().filter(|_| resume) {
        config = config.session(session.clone());
    }
    if let Some(url) = shard.resume_url() {
        config = config.resume_url(url.to_owned());
    }
    Shard::with_config(shard.id(), config.build())
}
