//! A room's new events as messages: each once, none from the past, and late ones when their key comes.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::events::room::member::MembershipChange;
use matrix_sdk::ruma::events::room::message::sanitize::remove_plain_reply_fallback;
use matrix_sdk::ruma::events::room::message::{MessageType, OriginalSyncRoomMessageEvent, Relation};
use matrix_sdk::ruma::events::{
    AnySyncMessageLikeEvent, AnySyncStateEvent, AnySyncTimelineEvent, SyncMessageLikeEvent, SyncStateEvent,
};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{MilliSecondsSinceUnixEpoch, OwnedEventId, OwnedRoomId, uint};
use matrix_sdk::sync::SyncResponse;
use matrix_sdk::{Client, Room};
use tokio::sync::oneshot::{self, error::TryRecvError};
use tokio::time::Instant;

use super::direct::DirectRooms;
use super::responder::{Anchor, ReplyTo};
use super::{members, place};
use crate::{Addressing, Link, Message, Platform, Rights};

const MOST_REMEMBERED: usize = 10_000;
const MOST_LOCKED: usize = 500;
const TIME_FOR_A_KEY: Duration = Duration::from_secs(300);
/// The most pages of a hundred events that are fetched when a sync leaves some out.
const MOST_PAGES: usize = 10;

pub(super) struct Timeline {
    direct_rooms: DirectRooms,
    /// When it was made. Only the first sync is held against this: later ones bring only news, so
    /// the server's clock does not have to agree with ours.
    started: MilliSecondsSinceUnixEpoch,
    last_sync: Option<String>,
    heard: HashMap<OwnedEventId, Option<Mendable>>,
    /// The keys of `heard`, oldest first.
    order: VecDeque<OwnedEventId>,
    locked: VecDeque<Locked>,
}

/// A message that may turn out to be a refused command.
struct Mendable {
    room: OwnedRoomId,
    anchor: Anchor,
    refusal: oneshot::Receiver<()>,
}

/// An event whose key has not come.
struct Locked {
    room: Room,
    event: Raw<AnySyncTimelineEvent>,
    since: Instant,
}

/// What all of a room's messages in one sync have in common.
struct Setting<'a> {
    room: &'a Room,
    own_name: String,
    private: bool,
}

impl Timeline {
    pub fn new(direct_rooms: DirectRooms) -> Self {
        let (heard, order, locked) = Default::default();
        Self { direct_rooms, started: MilliSecondsSinceUnixEpoch::now(), last_sync: None, heard, order, locked }
    }

    pub async fn deliver(&mut self, client: &Client, sync: &SyncResponse, link: &Link) {
        self.unlock(!sync.to_device.is_empty(), link).await;
        for (id, update) in &sync.rooms.joined {
            let Some(room) = client.get_room(id) else { continue };
            let timeline = &update.timeline;
            let mut events = update.timeline.events.clone();
            if timeline.limited && self.last_sync.is_some() && !events.iter().any(|event| is_own_join(&room, event)) {
                events.splice(..0, missed(&room, timeline.prev_batch.clone(), self.last_sync.clone()).await);
            }
            let joined = events.iter().rposition(|event| is_own_join(&room, event));
            events.drain(..joined.unwrap_or(0));
            self.read(&room, &events, link).await;
        }
        self.last_sync = Some(sync.next_batch.clone());
    }

    async fn read(&mut self, room: &Room, events: &[TimelineEvent], link: &Link) {
        let mut written = Vec::new();
        for raw in events.iter().map(TimelineEvent::raw) {
            let Ok(AnySyncTimelineEvent::MessageLike(event)) = raw.deserialize() else { continue };
            if event.sender() == room.own_user_id()
                || (self.last_sync.is_none() && event.origin_server_ts() < self.started)
            {
                continue;
            }
            match event {
                AnySyncMessageLikeEvent::RoomMessage(SyncMessageLikeEvent::Original(event)) => written.push(event),
                AnySyncMessageLikeEvent::RoomEncrypted(SyncMessageLikeEvent::Original(_)) => {
                    tracing::debug!(room = %room.room_id(), "a message waits for its key");
                    self.locked.push_back(Locked { room: room.clone(), event: raw.clone(), since: Instant::now() });
                }
                _ => {}
            }
        }
        if written.is_empty() {
            return;
        }
        let own_name = members::player(room, room.own_user_id()).await.0.name;
        let setting = Setting { room, own_name, private: members::is_private(room).await };
        for event in written {
            if self.is_news(&event.event_id) {
                self.hear(&setting, event, link).await;
            }
        }
    }

    /// Tries the locked events again if a key may have come, and gives up on the old.
    async fn unlock(&mut self, has_new_keys: bool, link: &Link) {
        let excess = self.locked.len().saturating_sub(MOST_LOCKED);
        let lost = self.locked.iter().take_while(|locked| locked.since.elapsed() > TIME_FOR_A_KEY).count().max(excess);
        if let Some(Locked { room, .. }) = self.locked.drain(..lost).next_back() {
            tracing::warn!(room = %room.room_id(), "cannot decrypt {lost} message(s): their sender did not share the key");
        }
        if !has_new_keys {
            return;
        }
        for locked in std::mem::take(&mut self.locked) {
            match locked.room.decrypt_event(locked.event.cast_ref_unchecked(), None).await {
                Ok(event) if !event.kind.is_utd() => self.read(&locked.room, &[event], link).await,
                _ => self.locked.push_back(locked),
            }
        }
    }

    fn is_news(&mut self, event: &OwnedEventId) -> bool {
        if self.heard.contains_key(event) {
            return false;
        }
        if self.order.len() >= MOST_REMEMBERED {
            self.order.pop_front().map(|oldest| self.heard.remove(&oldest));
        }
        self.order.push_back(event.clone());
        self.heard.insert(event.clone(), None);
        true
    }

    async fn hear(&mut self, setting: &Setting<'_>, mut event: OriginalSyncRoomMessageEvent, link: &Link) {
        let room = setting.room.room_id();
        let (anchor, earlier) = if let Some(Relation::Replacement(edit)) = event.content.relates_to.clone() {
            let is_own = |original: &mut Mendable| original.room == room && original.anchor.sender == event.sender;
            let Some(original) = self.heard.get_mut(&edit.event_id).and_then(|slot| slot.take_if(is_own)) else {
                return;
            };
            event.content.msgtype = edit.new_content.msgtype;
            event.content.mentions = edit.new_content.mentions;
            (original.anchor, Some(original.refusal))
        } else {
            (anchor(&event), None)
        };
        let (tell, refusal) = oneshot::channel();
        let Some(message) = self.message(setting, event, anchor.clone(), tell).await else { return };
        if let Some(slot) = self.heard.get_mut(&anchor.event) {
            *slot = Some(Mendable { room: room.to_owned(), anchor, refusal });
        }
        match earlier {
            Some(refusal) => deliver_if_refused(message, refusal, link),
            None => link.deliver(message),
        }
    }

    async fn message(
        &self,
        setting: &Setting<'_>,
        event: OriginalSyncRoomMessageEvent,
        anchor: Anchor,
        refusal: oneshot::Sender<()>,
    ) -> Option<Message> {
        let Setting { room, private, ref own_name } = *setting;
        let (body, html, file) = match &event.content.msgtype {
            MessageType::Text(text) => (text.body.as_str(), text.formatted.as_ref(), None),
            MessageType::File(file) => (file.caption()?, file.formatted_caption(), Some(file.clone())),
            _ => return None,
        };
        let body = if event.content.relates_to.is_some() { remove_plain_reply_fallback(body) } else { body };
        let own_id = room.own_user_id();
        let (addressing, text) = Addressing::of(body, &[own_id.as_str(), own_id.localpart(), own_name], private);
        let mentions = event.content.mentions.iter().flat_map(|mentions| mentions.user_ids.iter().cloned());
        let responder = ReplyTo {
            room: room.clone(),
            direct_rooms: self.direct_rooms.clone(),
            anchor,
            event: event.event_id.clone(),
            file,
            mentioned: mentions.chain(members::pills(html.map_or("", |html| &html.body))).collect(),
            refusal: Some(refusal).into(),
            posted: 0.into(),
        };
        let (player, rights) = members::player(room, &event.sender).await;
        let message =
            Message::new(Platform::Matrix, place(room.room_id()), player, text.to_owned(), Box::new(responder));
        Some(Message { addressing, private, rights: if private { Rights::Channel } else { rights }, ..message })
    }
}

/// Were any other edit answered, a player could edit until the roll suited.
fn deliver_if_refused(edit: Message, mut refusal: oneshot::Receiver<()>, link: &Link) {
    match refusal.try_recv() {
        Ok(()) => link.deliver(edit),
        Err(TryRecvError::Closed) => {}
        // The command is still waiting for its turn.
        Err(TryRecvError::Empty) => {
            let link = link.clone();
            tokio::spawn(async move { refusal.await.map(|()| link.deliver(edit)) });
        }
    }
}

fn anchor(event: &OriginalSyncRoomMessageEvent) -> Anchor {
    let (thread, replies_to) = match &event.content.relates_to {
        Some(Relation::Reply(reply)) => (None, Some(&reply.in_reply_to)),
        Some(Relation::Thread(thread)) => {
            (Some(thread.clone()), thread.in_reply_to.as_ref().filter(|_| !thread.is_falling_back))
        }
        _ => (None, None),
    };
    let replies_to = replies_to.map(|target| target.event_id.clone());
    Anchor { event: event.event_id.clone(), sender: event.sender.clone(), thread, replies_to }
}

fn is_own_join(room: &Room, event: &TimelineEvent) -> bool {
    let is_about_us =
        matches!(event.raw().get_field::<String>("state_key"), Ok(Some(key)) if key == room.own_user_id().as_str());
    is_about_us
        && matches!(
            event.raw().deserialize(),
            Ok(AnySyncTimelineEvent::State(AnySyncStateEvent::RoomMember(SyncStateEvent::Original(member))))
                if matches!(member.membership_change(), MembershipChange::Joined | MembershipChange::InvitationAccepted)
        )
}

/// The events between two syncs that the second left out, oldest first.
async fn missed(room: &Room, mut from: Option<String>, to: Option<String>) -> Vec<TimelineEvent> {
    let mut events = Vec::new();
    for _ in 0..MOST_PAGES {
        let mut options = MessagesOptions::backward();
        options.from = from.clone();
        options.to = to.clone();
        options.limit = uint!(100);
        let Some(page) = room.messages(options).await.ok().filter(|_| from.is_some()) else { break };
        from = page.end.filter(|_| !page.chunk.is_empty());
        events.extend(page.chunk);
        if from.is_none() {
            break;
        }
    }
    if from.is_some() {
        tracing::warn!(room = %room.room_id(), "some messages that came during a cut could not be fetched");
    }
    events.reverse();
    events
}
