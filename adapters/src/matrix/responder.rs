//! Replies as notices, each posted once however often it has to be sent.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use backon::{ExponentialBuilder, Retryable};
use matrix_sdk::Room;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::ruma::events::relation::Thread;
use matrix_sdk::ruma::events::room::message::{
    AddMentions, FileMessageEventContent, ForwardThread, MessageType, ReplyMetadata, RoomMessageEventContent,
};
use matrix_sdk::ruma::events::{AnySyncMessageLikeEvent, AnySyncTimelineEvent, Mentions, SyncMessageLikeEvent};
use matrix_sdk::ruma::{OwnedEventId, OwnedUserId};
use tokio::sync::oneshot;

use super::direct::DirectRooms;
use super::{media, members};
use crate::adapter::root_cause;
use crate::{File, Player, PlayerId, Reply, Responder, SendError};

/// A reply outwaits a restart or a rate limit, but one later than this would only confuse.
const TIME_TO_SEND: Duration = Duration::from_secs(300);
/// A whisper's command waits for it, and the room with that.
const TIME_TO_WHISPER: Duration = Duration::from_secs(90);
const TIME_TO_ANSWER: Duration = Duration::from_secs(20);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// The SDK's own attempts, which heed the wait that a homeserver asks for.
const SEND_ATTEMPTS: usize = 30;

/// A command's place in its room, which an edit of it keeps.
#[derive(Clone)]
pub(super) struct Anchor {
    pub event: OwnedEventId,
    pub sender: OwnedUserId,
    pub thread: Option<Thread>,
    pub replies_to: Option<OwnedEventId>,
}

pub(super) struct ReplyTo {
    pub room: Room,
    pub direct_rooms: DirectRooms,
    pub anchor: Anchor,
    /// The command, or the edit of it that is being answered.
    pub event: OwnedEventId,
    pub file: Option<FileMessageEventContent>,
    pub mentioned: Vec<OwnedUserId>,
    /// Is told if the first reply refuses the command, and is dropped if not.
    pub refusal: Mutex<Option<oneshot::Sender<()>>>,
    pub posted: AtomicU32,
}

impl ReplyTo {
    async fn post_reply(&self, room: &Room, reply: &Reply) -> Result<(), SendError> {
        let (plain, html) = crate::render::matrix::render(reply).ok_or_else(SendError::too_long)?;
        self.post(room, MessageType::notice_html(plain, html)).await?;
        let Some(file) = &reply.file else { return Ok(()) };
        self.post(room, persist(|| media::upload(room, file)).await?).await
    }

    async fn post(&self, room: &Room, message: MessageType) -> Result<(), SendError> {
        let mut content = RoomMessageEventContent::new(message);
        if room.room_id() == self.room.room_id() {
            let command = ReplyMetadata::new(&self.anchor.event, &self.anchor.sender, self.anchor.thread.as_ref());
            content = content.make_reply_to(command, ForwardThread::Yes, AddMentions::No);
        }
        let content = content.add_mentions(Mentions::new());
        // With the command's id in the transaction's, a send that is retried is posted once.
        let transaction = format!("reply-{}-{}", self.event, self.posted.fetch_add(1, Ordering::Relaxed));
        let config =
            RequestConfig::new().timeout(TIME_TO_ANSWER).retry_limit(SEND_ATTEMPTS).max_retry_time(LONGEST_WAIT);
        let send = || room.send(content.clone()).with_transaction_id(transaction.as_str().into());
        persist(|| send().with_request_config(config).into_future()).await.map(drop)
    }

    fn settle(&self, reply: &Reply) {
        let refusal = self.refusal.lock().unwrap_or_else(PoisonError::into_inner).take();
        let _ = refusal.filter(|_| reply.refused).map(|refusal| refusal.send(()));
    }

    async fn file_replied_to(&self) -> Result<Option<FileMessageEventContent>, SendError> {
        let Some(id) = &self.anchor.replies_to else { return Ok(None) };
        let event = self.room.event(id, None).await.map_err(|error| SendError(root_cause(&error)))?;
        match event.raw().deserialize() {
            Ok(AnySyncTimelineEvent::MessageLike(AnySyncMessageLikeEvent::RoomMessage(
                SyncMessageLikeEvent::Original(event),
            ))) => Ok(if let MessageType::File(file) = event.content.msgtype { Some(file) } else { None }),
            Ok(AnySyncTimelineEvent::MessageLike(AnySyncMessageLikeEvent::RoomEncrypted(_))) => {
                Err(SendError("the message that it replies to cannot be decrypted".into()))
            }
            _ => Ok(None),
        }
    }
}

#[async_trait]
impl Responder for ReplyTo {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        self.settle(reply);
        self.post_reply(&self.room, reply).await
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        // A secret roll is a roll even if it reaches only some, so no edit may repeat it.
        self.settle(reply);
        let user = members::user_of(player).ok_or_else(|| SendError("the player is not on Matrix".into()))?;
        let whisper = async { self.post_reply(&self.direct_rooms.with(&user, &self.room).await?, reply).await };
        tokio::time::timeout(TIME_TO_WHISPER, whisper).await.unwrap_or_else(|_| Err(late()))
    }

    async fn find(&self, name: &str) -> Option<Player> {
        members::find(&self.room, name, &self.mentioned).await
    }

    async fn attachment(&self, most_bytes: u64) -> Result<Option<File>, SendError> {
        let file = if self.file.is_some() { self.file.clone() } else { self.file_replied_to().await? };
        let Some(file) = file else { return Ok(None) };
        media::download(&self.room.client(), &file, most_bytes).await.map(Some)
    }

    fn takes_files(&self) -> bool {
        true
    }
}

/// Repeats work that the network or a busy homeserver failed, for some minutes. The SDK repeats a
/// request, but gives up early on those that prepare it, such as the sharing of a room's key.
pub(super) async fn persist<T, Work>(work: impl FnMut() -> Work) -> Result<T, SendError>
where
    Work: Future<Output = matrix_sdk::Result<T>>,
{
    let waits = ExponentialBuilder::new().with_jitter().with_max_delay(LONGEST_WAIT).without_max_times();
    let done = tokio::time::timeout(TIME_TO_SEND, work.retry(waits).when(may_pass)).await.map_err(|_| late())?;
    done.map_err(|error| SendError(root_cause(&error)))
}

fn may_pass(error: &matrix_sdk::Error) -> bool {
    match (error, error.as_client_api_error()) {
        (_, Some(answer)) => answer.status_code.is_server_error() || answer.status_code == 429,
        (matrix_sdk::Error::Http(_) | matrix_sdk::Error::ConcurrentRequestFailed, None) => true,
        _ => false,
    }
}

fn late() -> SendError {
    SendError("the homeserver did not take it in time".into())
}
