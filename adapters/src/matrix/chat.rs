//! A room's news as messages. An edit is one only if it mends a command that was refused.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use matrix_sdk::Room;
use matrix_sdk::ruma::events::room::message::{MessageType, OriginalSyncRoomMessageEvent, Relation};
use matrix_sdk::ruma::events::{AnySyncMessageLikeEvent, AnySyncTimelineEvent, SyncMessageLikeEvent};
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId};
use tokio::sync::oneshot::{self, error::TryRecvError};

use super::responder::{Anchor, Command, ReplyTo};
use super::said::{Profile, Said};
use super::shared::Shared;
use super::timeline::News;
use super::{members, place};
use crate::{Addressing, Link, Message, Platform, Rights};

const MOST_MENDABLE: usize = 10_000;

pub(super) struct Chat {
    shared: Arc<Shared>,
    mendable: HashMap<OwnedEventId, Mendable>,
    /// The keys that `mendable` has had, oldest first.
    order: VecDeque<OwnedEventId>,
}

/// A message that may turn out to be a refused command.
struct Mendable {
    room: OwnedRoomId,
    anchor: Anchor,
    refusal: oneshot::Receiver<()>,
}

/// What all of a room's messages in one sync have in common.
struct Setting<'a> {
    room: &'a Room,
    own_name: String,
    private: bool,
}

impl Chat {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, mendable: HashMap::new(), order: VecDeque::new() }
    }

    pub async fn deliver(&mut self, (room, events): &News, link: &Link) {
        let own_name = members::player(room, room.own_user_id()).await.0.name;
        let setting = Setting { room, own_name, private: members::is_private(room).await };
        for raw in events {
            if let Ok(AnySyncTimelineEvent::MessageLike(AnySyncMessageLikeEvent::RoomMessage(
                SyncMessageLikeEvent::Original(event),
            ))) = raw.deserialize()
            {
                self.hear(&setting, event, &Profile::of(raw), link).await;
            }
        }
    }

    async fn hear(
        &mut self,
        setting: &Setting<'_>,
        mut event: OriginalSyncRoomMessageEvent,
        profile: &Profile,
        link: &Link,
    ) {
        let room = setting.room.room_id();
        let (anchor, earlier) = if let Some(Relation::Replacement(edit)) = event.content.relates_to.clone() {
            let is_own = |original: &Mendable| original.room == room && original.anchor.sender == event.sender;
            let is_own = self.mendable.get(&edit.event_id).is_some_and(is_own);
            let Some(original) = is_own.then(|| self.mendable.remove(&edit.event_id)).flatten() else { return };
            event.content.msgtype = edit.new_content.msgtype;
            event.content.mentions = edit.new_content.mentions;
            (original.anchor, Some(original.refusal))
        } else {
            (anchor(&event), None)
        };
        let (tell, refusal) = oneshot::channel();
        let Some(message) = self.message(setting, event, profile, anchor.clone(), tell).await else { return };
        self.keep(Mendable { room: room.to_owned(), anchor, refusal });
        match earlier {
            Some(refusal) => deliver_if_refused(message, refusal, link),
            None => link.deliver(message),
        }
    }

    fn keep(&mut self, mendable: Mendable) {
        if self.order.len() >= MOST_MENDABLE {
            self.order.pop_front().map(|oldest| self.mendable.remove(&oldest));
        }
        self.order.push_back(mendable.anchor.event.clone());
        self.mendable.insert(mendable.anchor.event.clone(), mendable);
    }

    async fn message(
        &self,
        setting: &Setting<'_>,
        event: OriginalSyncRoomMessageEvent,
        profile: &Profile,
        anchor: Anchor,
        refusal: oneshot::Sender<()>,
    ) -> Option<Message> {
        let Setting { room, ref own_name, .. } = *setting;
        let content = event.content;
        let relayed = self.shared.settings.borrow().relays.iter().any(|relay| relay == event.sender.as_str());
        // Behind a relay there may be any number of readers.
        let private = setting.private && !relayed;
        let Said { player, rights, text, pills } = Said::read(room, &event.sender, &content, profile, relayed).await?;
        let own_id = room.own_user_id();
        // A bridge has brought back the bot's own words.
        if relayed && [own_name, own_id.localpart()].iter().any(|name| name.eq_ignore_ascii_case(&player.name)) {
            return None;
        }
        let own_pills = pills.iter().filter(|pill| pill.user == own_id).map(|pill| pill.label.as_str());
        let names: Vec<_> = own_pills.chain([own_id.as_str(), own_id.localpart(), own_name]).collect();
        // An emote tells of its author, and asks nothing of the bot merely by being in private.
        let is_emote = matches!(content.msgtype, MessageType::Emote(_));
        let (addressing, text) = Addressing::of(&text, &names, private && !is_emote);
        let command = Command {
            room: room.room_id().to_owned(),
            anchor,
            event: event.event_id,
            file: if let MessageType::File(file) = content.msgtype { Some(file) } else { None },
            mentioned: content.mentions.into_iter().flat_map(|mentions| mentions.user_ids).collect(),
            pills,
            refusal: Some(refusal).into(),
            posted: 0.into(),
        };
        let responder = Box::new(ReplyTo::new(room, &self.shared, Arc::new(command)));
        let message = Message::new(Platform::Matrix, place(room.room_id()), player, text.to_owned(), responder);
        Some(Message {
            addressing,
            private,
            relayed,
            rights: if private { Rights::Channel } else { rights },
            ..message
        })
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
