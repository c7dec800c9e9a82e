//! Replies, each posted once however often it has to be sent.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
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
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, OwnedUserId, UserId};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::pills::Pill;
use super::shared::Shared;
use super::{channels, direct, media, members, place};
use crate::adapter::root_cause;
use crate::{Channel, File, Place, Player, PlayerId, Reply, Responder, SendError};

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

/// The message that is being answered.
pub(super) struct Command {
    pub room: OwnedRoomId,
    pub anchor: Anchor,
    /// The command, or the edit of it that is being answered.
    pub event: OwnedEventId,
    pub file: Option<FileMessageEventContent>,
    pub pills: Vec<Pill>,
    pub mentioned: Vec<OwnedUserId>,
    /// Is told if the first reply refuses the command, and is dropped if not.
    pub refusal: Mutex<Option<oneshot::Sender<()>>>,
    pub posted: AtomicU32,
}

impl Command {
    /// Gives the reply's transaction. With the command's id in it, a send that is retried is posted once.
    fn begin(&self, reply: &Reply) -> String {
        let refusal = self.refusal.lock().unwrap_or_else(PoisonError::into_inner).take();
        let _ = refusal.filter(|_| reply.refused).map(|refusal| refusal.send(()));
        format!("reply-{}-{}", self.event, self.posted.fetch_add(1, Ordering::Relaxed))
    }
}

pub(super) struct ReplyTo {
    /// Where the command acts, which is not where it was said if it named a room in private.
    room: Room,
    shared: Arc<Shared>,
    command: Arc<Command>,
}

impl ReplyTo {
    pub fn new(room: &Room, shared: &Arc<Shared>, command: Arc<Command>) -> Self {
        Self { room: room.clone(), shared: Arc::clone(shared), command }
    }

    /// Does `work` in the room. A sync can bring a command after its session has lapsed, so work that fails
    /// for that is done again in the next.
    async fn in_session<T, Work>(&self, work: impl Fn(Room) -> Work) -> Result<T, SendError>
    where
        Work: Future<Output = Result<T, SendError>>,
    {
        let room = self.shared.current(&self.room).await;
        match work(room.clone()).await {
            Err(error) => work(self.shared.renewed(&room).await.ok_or(error)?).await,
            done => done,
        }
    }

    async fn post_reply(&self, room: Room, reply: &Reply, transaction: &str) -> Result<(), SendError> {
        let (plain, html) = crate::render::matrix::render(reply).ok_or_else(SendError::too_long)?;
        let is_a_notice = self.shared.settings.borrow().notices;
        let text = match is_a_notice {
            true => MessageType::notice_html(plain, html),
            false => MessageType::text_html(plain, html),
        };
        self.post(&room, text, transaction).await?;
        let Some(file) = &reply.file else { return Ok(()) };
        self.post(&room, persist(|| media::upload(&room, file)).await?, &format!("{transaction}-file")).await
    }

    async fn post(&self, room: &Room, message: MessageType, transaction: &str) -> Result<(), SendError> {
        let mut content = RoomMessageEventContent::new(message);
        if room.room_id() == self.command.room {
            let Anchor { event, sender, thread, .. } = &self.command.anchor;
            let command = ReplyMetadata::new(event, sender, thread.as_ref());
            content = content.make_reply_to(command, ForwardThread::Yes, AddMentions::No);
        }
        let content = content.add_mentions(Mentions::new());
        let config =
            RequestConfig::new().timeout(TIME_TO_ANSWER).retry_limit(SEND_ATTEMPTS).max_retry_time(LONGEST_WAIT);
        let send = || room.send(content.clone()).with_transaction_id(transaction.into());
        persist(|| send().with_request_config(config).into_future()).await.map(drop)
    }

    async fn post_secret(
        &self,
        origin: Room,
        user: &UserId,
        reply: &Reply,
        transaction: &str,
    ) -> Result<(), SendError> {
        let deadline = Instant::now() + TIME_TO_WHISPER;
        let room = timeout_at(deadline, self.shared.direct_rooms.with(user, &origin)).await.map_err(|_| late())??;
        let post = async { timeout_at(deadline, self.post_reply(room, reply, transaction)).await.map_err(|_| late())? };
        self.shared.screen.around(&origin.client(), user, Box::pin(post)).await
    }

    async fn fetch_file(&self, room: Room, most_bytes: u64) -> Result<Option<File>, SendError> {
        let file = match &self.command.file {
            Some(file) => Some(file.clone()),
            None => self.file_replied_to(&room).await?,
        };
        let Some(file) = file else { return Ok(None) };
        media::download(&room.client(), &file, most_bytes).await.map(Some)
    }

    async fn file_replied_to(&self, room: &Room) -> Result<Option<FileMessageEventContent>, SendError> {
        let Some(id) = &self.command.anchor.replies_to else { return Ok(None) };
        let event = room.event(id, None).await.map_err(|error| SendError(root_cause(&error)))?;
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
        let transaction = self.command.begin(reply);
        self.in_session(|room| Box::pin(self.post_reply(room, reply, &transaction))).await
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        // A secret roll is a roll even if it reaches only some, so no edit may repeat it.
        let transaction = self.command.begin(reply);
        let user = members::user_of(player).ok_or_else(|| SendError("the player is not on Matrix".into()))?;
        self.in_session(|room| Box::pin(self.post_secret(room, &user, reply, &transaction))).await
    }

    async fn find(&self, name: &str) -> Option<Player> {
        let room = self.shared.current(&self.room).await;
        members::find(&room, name, &self.command.pills, &self.command.mentioned).await
    }

    async fn channel(&self, name: &str) -> Option<Channel> {
        let asker = &self.command.anchor.sender;
        let room = channels::find(&self.shared.current(&self.room).await.client(), name, asker).await?;
        let (_, rights) = members::player(&room, asker).await;
        let responder = Box::new(Self::new(&room, &self.shared, Arc::clone(&self.command)));
        Some(Channel { place: place(room.room_id()), within: Vec::new(), rights, responder })
    }

    async fn channel_name(&self) -> Option<String> {
        channels::name(&self.shared.current(&self.room).await).await
    }

    async fn conversations(&self, player: &PlayerId) -> Vec<Place> {
        let Some(user) = members::user_of(player) else { return Vec::new() };
        let rooms = direct::all_with(&self.shared.current(&self.room).await.client(), &user).await;
        rooms.iter().map(|room| place(room.room_id())).collect()
    }

    async fn attachment(&self, most_bytes: u64) -> Result<Option<File>, SendError> {
        self.in_session(|room| Box::pin(self.fetch_file(room, most_bytes))).await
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
