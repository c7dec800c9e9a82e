//! IRC, one adapter for each network.
//!
//! Messages are the `irc` crate's. Its client is not used: that has no flood control, an unbounded
//! queue and no timeout on connecting, and it hides the bytes that tell Latin-1 from UTF-8.

mod session;
mod style;
mod wire;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use irc::proto::Command;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use session::{Heard, Session};
use wire::Wire;

use crate::{Adapter, Ending, Failure, Link, Message, Platform, Reply, Responder, SendError};

/// After this much silence the server is pinged, and after as much again it is given up on.
const PATIENCE: Duration = Duration::from_secs(60);

/// How often a channel or the nick that the bot lacks is asked for again.
const MEND_EVERY: Duration = Duration::from_secs(60);

/// The adapter for one network.
pub struct Irc {
    name: String,
    settings: dicegate_config::Irc,
    tls: Option<Arc<rustls::ClientConfig>>,
    /// It holds one reply, and channels wait their turn for it, so a busy one starves no other.
    /// It outlives a connection: a reply that missed one goes out on the next.
    outbox: (mpsc::Sender<Vec<Command>>, mpsc::Receiver<Vec<Command>>),
    sending: VecDeque<Command>,
}

impl Irc {
    /// Prepares the adapter. It fails if the certificates to trust cannot be read.
    pub fn new(name: &str, settings: &dicegate_config::Irc) -> Result<Self, Failure> {
        let tls = settings.tls.then(|| wire::tls(name, settings.ca_file.as_deref())).transpose()?;
        Ok(Self {
            name: name.to_owned(),
            settings: settings.clone(),
            tls,
            outbox: mpsc::channel(1),
            sending: VecDeque::new(),
        })
    }

    async fn converse(&mut self, wire: &mut Wire, link: &Link) -> Result<Ending, Failure> {
        let mut session = Session::new(&self.name, &self.settings);
        wire.send(session.greeting()).await?;
        let rate = self.settings.lines_per_second;
        let pace = if rate > 0.0 { Duration::from_secs_f64(rate.recip()) } else { Duration::ZERO };
        let (mut next_line, mut deadline, mut pinged) = (Instant::now(), Instant::now() + PATIENCE, false);
        let mut mending = tokio::time::interval_at(Instant::now() + MEND_EVERY, MEND_EVERY);
        loop {
            tokio::select! {
                message = wire.receive() => {
                    (deadline, pinged) = (Instant::now() + PATIENCE, false);
                    match session.hear(message?)? {
                        Heard::Answer(commands) => wire.send(commands).await?,
                        Heard::Ready => link.set_connected(true),
                        Heard::Chat(chat) => link.deliver(self.message(chat)),
                    }
                }
                Some(lines) = self.outbox.1.recv(), if session.is_ready() && self.sending.is_empty() => self.sending = lines.into(),
                () = turn(next_line), if session.is_ready() && !self.sending.is_empty() => {
                    wire.send(self.sending.pop_front()).await?;
                    next_line = Instant::now() + pace;
                }
                _ = mending.tick(), if session.is_ready() => wire.send(session.mend()).await?,
                () = sleep_until(deadline) => {
                    if std::mem::replace(&mut pinged, true) {
                        return Err(Failure::Passing("the server has stopped answering".into()));
                    }
                    wire.send([Command::PING("alive".into(), None)]).await?;
                    deadline = Instant::now() + PATIENCE;
                }
                () = link.stopped() => {
                    let unsent = self.sending.drain(..).chain(self.outbox.1.try_recv().into_iter().flatten());
                    wire.send(unsent.chain([Command::QUIT(Some("dicegate is stopping".into()))]).collect::<Vec<_>>()).await?;
                    return Ok(Ending::Stopped);
                }
            }
        }
    }

    fn message(&self, chat: session::Chat) -> Message {
        let session::Chat { place, player, text, addressing, reply_to, room } = chat;
        let target =
            Target { name: reply_to, room, formatting: self.settings.formatting, outbox: self.outbox.0.clone() };
        Message { addressing, ..Message::new(Platform::Irc, place, player, text, Box::new(target)) }
    }
}

/// Waits until `time`. A timer would add up to a millisecond even when that has passed.
async fn turn(time: Instant) {
    if time > Instant::now() {
        sleep_until(time).await;
    }
}

#[async_trait]
impl Adapter for Irc {
    fn platform(&self) -> Platform {
        Platform::Irc
    }

    fn name(&self) -> &str {
        &self.name
    }

    async fn run(&mut self, link: &Link) -> Result<Ending, Failure> {
        match link.unless_stopped(Wire::connect(&self.settings.server, self.settings.port(), self.tls.clone())).await {
            Some(wire) => self.converse(&mut wire?, link).await,
            None => Ok(Ending::Stopped),
        }
    }
}

/// A channel, or a player in private.
struct Target {
    name: String,
    /// The bytes of text that fit in a line to it.
    room: usize,
    formatting: bool,
    outbox: mpsc::Sender<Vec<Command>>,
}

#[async_trait]
impl Responder for Target {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let lines = style::render(reply, self.room, self.formatting).ok_or_else(SendError::too_long)?;
        let commands = lines.into_iter().map(|line| Command::PRIVMSG(self.name.clone(), line)).collect();
        self.outbox.send(commands).await.map_err(|_| SendError("the network's adapter has stopped".into()))
    }
}
