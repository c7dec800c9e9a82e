//! A room's new events as messages, and replies as notices.

use async_trait::async_trait;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::ruma::events::room::member::MembershipChange;
use matrix_sdk::ruma::events::room::message::sanitize::remove_plain_reply_fallback;
use matrix_sdk::ruma::events::room::message::{
    AddMentions, ForwardThread, MessageType, OriginalSyncRoomMessageEvent, Relation, RoomMessageEventContent,
};
use matrix_sdk::ruma::events::{
    AnySyncMessageLikeEvent, AnySyncStateEvent, AnySyncTimelineEvent, Mentions, SyncMessageLikeEvent, SyncStateEvent,
};
use matrix_sdk::ruma::{MilliSecondsSinceUnixEpoch, UserId};
use matrix_sdk::{Room, RoomMemberships};

use super::style;
use crate::adapter::root_cause;
use crate::{Addressing, Link, Message, Platform, Player, Reply, Responder, SendError};

/// With the SDK's growing waits, these outlast some minutes of a restart or a rate limit.
const SEND_ATTEMPTS: usize = 12;

/// Delivers what players wrote since the bot joined and, if it is given, since `started`.
pub(super) async fn deliver(
    room: &Room,
    events: &[TimelineEvent],
    started: Option<MilliSecondsSinceUnixEpoch>,
    link: &Link,
) {
    let (mut written, mut unreadable) = (Vec::new(), 0);
    for event in events.iter().filter_map(|event| event.raw().deserialize().ok()) {
        match event {
            AnySyncTimelineEvent::State(AnySyncStateEvent::RoomMember(SyncStateEvent::Original(member))) => {
                let joined = matches!(
                    member.membership_change(),
                    MembershipChange::Joined | MembershipChange::InvitationAccepted
                );
                if joined && member.state_key == room.own_user_id() {
                    (written, unreadable) = (Vec::new(), 0);
                }
            }
            AnySyncTimelineEvent::MessageLike(AnySyncMessageLikeEvent::RoomMessage(
                SyncMessageLikeEvent::Original(event),
            )) => {
                let is_new = started.is_none_or(|started| event.origin_server_ts >= started);
                written.extend((is_new && event.sender != room.own_user_id()).then_some(event));
            }
            AnySyncTimelineEvent::MessageLike(AnySyncMessageLikeEvent::RoomEncrypted(_)) if started.is_none() => {
                unreadable += 1
            }
            _ => {}
        }
    }
    if unreadable > 0 {
        tracing::warn!(room = %room.room_id(), "cannot decrypt {unreadable} message(s): their sender did not share the key");
    }
    if written.is_empty() {
        return;
    }
    let own_id = room.own_user_id();
    let names = [own_id.as_str(), own_id.localpart(), &display_name(room, own_id).await];
    let private = is_private(room).await;
    for event in written {
        if let Some(message) = message(room, event, &names, private).await {
            link.deliver(message);
        }
    }
}

async fn message(
    room: &Room,
    event: OriginalSyncRoomMessageEvent,
    own_names: &[&str],
    private: bool,
) -> Option<Message> {
    let MessageType::Text(content) = &event.content.msgtype else { return None };
    let body = match event.content.relates_to {
        // Were an edit answered, a player could edit until the roll suited.
        Some(Relation::Replacement(_)) => return None,
        Some(_) => remove_plain_reply_fallback(&content.body),
        None => &content.body,
    };
    let (addressing, text) = Addressing::of(body, own_names, private);
    Some(Message {
        platform: Platform::Matrix,
        place: format!("matrix:{}", room.room_id()),
        player: Player { id: format!("matrix:{}", event.sender), name: display_name(room, &event.sender).await },
        text: text.to_owned(),
        addressing,
        within: Vec::new(),
        private: false,
        rights: crate::Rights::Player,
        call: None,
        responder: Box::new(ReplyTo { room: room.clone(), event }),
    })
}

async fn display_name(room: &Room, user: &UserId) -> String {
    match room.get_member_no_sync(user).await {
        Ok(Some(member)) if member.name_ambiguous() => user.to_string(),
        Ok(Some(member)) => member.name().to_owned(),
        _ => user.localpart().to_owned(),
    }
}

/// A direct room of two.
async fn is_private(room: &Room) -> bool {
    room.is_direct().await.unwrap_or(false)
        && room.members_no_sync(RoomMemberships::ACTIVE).await.is_ok_and(|members| members.len() == 2)
}

struct ReplyTo {
    room: Room,
    event: OriginalSyncRoomMessageEvent,
}

#[async_trait]
impl Responder for ReplyTo {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let (plain, html) = style::render(reply).ok_or_else(SendError::too_long)?;
        let notice = RoomMessageEventContent::notice_html(plain, html).make_reply_to(
            &self.event,
            ForwardThread::Yes,
            AddMentions::No,
        );
        // With the command's id in the transaction's, a send that is retried is posted once.
        let transaction = format!("reply-{}", self.event.event_id);
        let send = self.room.send(notice.add_mentions(Mentions::new())).with_transaction_id(transaction.into());
        send.with_request_config(RequestConfig::new().retry_limit(SEND_ATTEMPTS))
            .await
            .map(drop)
            .map_err(|error| SendError(root_cause(&error)))
    }
}
