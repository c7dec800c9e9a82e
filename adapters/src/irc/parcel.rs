//! What a responder hands to the connection: the lines of a reply, and whom they are for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout};

use crate::{PlayerId, SendError};

/// A reply outwaits a reconnection or a crowd, but one later than this would only confuse.
const TIME_TO_SEND: Duration = Duration::from_secs(300);
/// A whisper's command waits for it, and the channel with that.
const TIME_TO_WHISPER: Duration = Duration::from_secs(60);

pub(super) enum Request {
    Send(Vec<Piece>),
    /// Asks who the members of this channel are.
    Survey(String),
    /// Has the mask of whoever has this nick noted as theirs.
    KeepMask(String),
}

pub(super) enum Recipient {
    Channel(String),
    Player(Addressee),
}

pub(super) struct Addressee {
    pub identity: String,
    /// The nick that they are likely to have.
    pub nick: String,
    /// When they wrote the private message that this answers. A whisper answers none.
    pub asked: Option<Instant>,
    /// The channel that they must still be in.
    pub within: Option<String>,
}

/// What the lines of one reply share.
pub(super) struct Parcel {
    /// Whose command it answers, and so whose turn it takes.
    pub asker: PlayerId,
    pub to: Recipient,
    pub lines: usize,
    pub posted: Instant,
    is_counted: AtomicBool,
}

/// One line of a reply.
pub(super) struct Piece {
    pub parcel: Arc<Parcel>,
    pub text: String,
    /// Its number in the reply.
    pub index: usize,
    /// How often the server has refused it.
    pub refusals: u32,
    /// Who waits to hear of it, if it is part of a whisper.
    outcome: Option<oneshot::Sender<Result<(), SendError>>>,
}

impl Recipient {
    /// The channel, or the likely nick.
    pub fn name(&self) -> &str {
        match self {
            Self::Channel(name) => name,
            Self::Player(player) => &player.nick,
        }
    }
}

impl Parcel {
    pub fn new(asker: PlayerId, to: Recipient, lines: usize) -> Arc<Self> {
        Arc::new(Self { asker, to, lines, posted: Instant::now(), is_counted: AtomicBool::new(false) })
    }

    /// Returns once the reply is queued.
    pub async fn send(self: Arc<Self>, requests: &mpsc::Sender<Request>, lines: Vec<String>) -> Result<(), SendError> {
        let queued = timeout(TIME_TO_SEND, requests.send(Request::Send(self.pieces(lines)))).await;
        queued.map_err(|_| too_late())?.map_err(|_| cut_off())
    }

    /// Returns once the server has taken every line.
    pub async fn whisper(
        self: Arc<Self>,
        requests: &mpsc::Sender<Request>,
        lines: Vec<String>,
    ) -> Result<(), SendError> {
        let mut pieces = self.pieces(lines);
        let mut outcomes = Vec::new();
        for piece in &mut pieces {
            let (outcome, told) = oneshot::channel();
            piece.outcome = Some(outcome);
            outcomes.push(async { told.await.map_err(|_| cut_off())? });
        }
        let journey = async {
            requests.send(Request::Send(pieces)).await.map_err(|_| cut_off())?;
            try_join_all(outcomes).await.map(drop)
        };
        timeout(TIME_TO_WHISPER, journey).await.map_err(|_| too_late())?
    }

    pub fn pieces(self: Arc<Self>, lines: Vec<String>) -> Vec<Piece> {
        let piece = |(index, text)| Piece { parcel: Arc::clone(&self), text, index, refusals: 0, outcome: None };
        lines.into_iter().enumerate().map(piece).collect()
    }
}

impl Piece {
    pub fn is_whispered(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.parcel.lines
    }

    /// Whether it has waited too long, or its whisper has failed.
    pub fn is_stale(&self, now: Instant) -> bool {
        now >= self.parcel.posted + TIME_TO_SEND || self.outcome.as_ref().is_some_and(oneshot::Sender::is_closed)
    }

    /// Whether its reply is yet to be counted as a failure, which it now is. A whisper's sender counts that.
    pub fn count(&self) -> bool {
        !self.is_whispered() && !self.parcel.is_counted.swap(true, Ordering::Relaxed)
    }

    /// Tells whoever waits for it how it went.
    pub fn end(self, outcome: Result<(), SendError>) {
        if let Some(waiting) = self.outcome {
            let _ = waiting.send(outcome);
        }
    }
}

fn too_late() -> SendError {
    SendError("the network did not take it in time".into())
}

fn cut_off() -> SendError {
    SendError("the connection ended before the server took it".into())
}
