//! A room's news: what is said after the bot came, each event once, and a locked one when its key comes.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::events::room::member::MembershipChange;
use matrix_sdk::ruma::events::{AnySyncStateEvent, AnySyncTimelineEvent, SyncStateEvent};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, OwnedUserId, uint};
use matrix_sdk::sync::{self, SyncResponse};
use matrix_sdk::{Client, Room};
use serde::Deserialize;
use tokio::time::Instant;

use super::ledger::Ledger;

const MOST_LOCKED: usize = 500;
const TIME_FOR_A_KEY: Duration = Duration::from_secs(300);
/// The most pages of a hundred events that are fetched when a sync leaves some out.
const MOST_PAGES: usize = 10;

/// A room's messages, oldest first.
pub(super) type News = (Room, Vec<Raw<AnySyncTimelineEvent>>);

pub(super) struct Timeline {
    ledger: Ledger,
    last_sync: Option<String>,
    rooms: HashMap<OwnedRoomId, Stay>,
    locked: VecDeque<Locked>,
}

/// The bot's time in a room.
struct Stay {
    joined: u64,
    last_event: Option<OwnedEventId>,
}

/// An event whose key has not come.
struct Locked {
    room: OwnedRoomId,
    event: Raw<AnySyncTimelineEvent>,
    since: Instant,
}

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "type")]
    kind: String,
    event_id: OwnedEventId,
    sender: OwnedUserId,
    #[serde(rename = "origin_server_ts")]
    date: u64,
}

impl Timeline {
    pub fn new(ledger: Ledger) -> Self {
        Self { ledger, last_sync: None, rooms: HashMap::new(), locked: VecDeque::new() }
    }

    /// `now` is the homeserver's time.
    pub async fn news(&mut self, client: &Client, sync: &SyncResponse, now: u64) -> Vec<News> {
        self.give_up_on_old_keys();
        let mut news = if sync.to_device.is_empty() { Vec::new() } else { self.unlock(client).await };
        self.rooms.retain(|room, _| !sync.rooms.left.contains_key(room));
        for (id, update) in &sync.rooms.joined {
            let Some(room) = client.get_room(id) else { continue };
            let events = self.with_what_was_left_out(&room, &update.timeline).await;
            let messages = self.admit(&room, &events, now).await;
            news.extend((!messages.is_empty()).then_some((room, messages)));
        }
        self.last_sync = Some(sync.next_batch.clone());
        self.ledger.caught_up(now);
        if let Err(error) = self.ledger.save(now).await {
            tracing::warn!("cannot note which Matrix messages were heard, under `state_dir`: {error}");
        }
        news
    }

    async fn admit(&mut self, room: &Room, events: &[TimelineEvent], now: u64) -> Vec<Raw<AnySyncTimelineEvent>> {
        let join = events.iter().rposition(|event| is_own_join(room, event));
        let joined = match (join.and_then(|join| header(&events[join])), self.rooms.get(room.room_id())) {
            (Some(join), stay) => join.date.min(now).max(stay.map_or(0, |stay| stay.joined)),
            (None, Some(stay)) => stay.joined,
            (None, None) => date_of_membership(room).await.unwrap_or(0).min(now),
        };
        let stay = self.rooms.entry(room.room_id().to_owned()).or_insert(Stay { joined, last_event: None });
        stay.joined = joined;
        let mut messages = Vec::new();
        for (index, event) in events.iter().enumerate() {
            let Some(Header { kind, event_id, sender, date }) = header(event) else { continue };
            let is_locked = kind == "m.room.encrypted";
            let is_said = (is_locked || kind == "m.room.message") && sender != room.own_user_id() && date >= joined;
            // A date that has yet to come cannot show that an event of the first sync was said after the start.
            let is_early = index < join.unwrap_or(0) || (self.last_sync.is_none() && date > now);
            // An early one is noted too, so that it is no news if it comes again.
            let is_news = is_said && self.ledger.admit(&event_id, date, now) && !is_early;
            stay.last_event = Some(event_id);
            if is_news && is_locked {
                tracing::debug!(room = %room.room_id(), "a message waits for its key");
                let room = room.room_id().to_owned();
                self.locked.push_back(Locked { room, event: event.raw().clone(), since: Instant::now() });
            } else if is_news {
                messages.push(event.raw().clone());
            }
        }
        messages
    }

    /// A sync's events, after those that it left out. Some homeservers page on past the last sync,
    /// so the paging also ends where the bot has been before.
    async fn with_what_was_left_out(&self, room: &Room, timeline: &sync::Timeline) -> Vec<TimelineEvent> {
        let mut newest_first: Vec<_> = timeline.events.iter().rev().cloned().collect();
        let has_gap = timeline.limited && self.last_sync.is_some() && !self.reaches_back(room, &timeline.events);
        let mut from = timeline.prev_batch.clone().filter(|_| has_gap);
        for _ in 0..MOST_PAGES {
            let Some(start) = &from else { break };
            let mut options = MessagesOptions::backward().from(start.as_str());
            options.to.clone_from(&self.last_sync);
            options.limit = uint!(100);
            let Ok(page) = room.messages(options).await else { break };
            from = page.end.filter(|_| !page.chunk.is_empty() && !self.reaches_back(room, &page.chunk));
            newest_first.extend(page.chunk);
        }
        if from.is_some() {
            tracing::warn!(room = %room.room_id(), "some messages that came during a cut could not be fetched");
        }
        newest_first.reverse();
        newest_first
    }

    /// Whether there can be no news before these events.
    fn reaches_back(&self, room: &Room, events: &[TimelineEvent]) -> bool {
        let mut headers = events.iter().filter_map(header);
        let is_known = match self.rooms.get(room.room_id()).and_then(|stay| stay.last_event.as_ref()) {
            Some(last) => headers.any(|header| header.event_id == *last),
            None => headers.map(|header| header.date).max().is_some_and(|newest| newest < self.ledger.floor()),
        };
        is_known || events.iter().any(|event| is_own_join(room, event))
    }

    fn give_up_on_old_keys(&mut self) {
        let excess = self.locked.len().saturating_sub(MOST_LOCKED);
        let lost = self.locked.iter().take_while(|locked| locked.since.elapsed() > TIME_FOR_A_KEY).count().max(excess);
        if let Some(Locked { room, .. }) = self.locked.drain(..lost).next_back() {
            tracing::warn!(%room, "cannot decrypt {lost} message(s): their sender did not share the key");
        }
    }

    async fn unlock(&mut self, client: &Client) -> Vec<News> {
        let mut news = Vec::new();
        for locked in std::mem::take(&mut self.locked) {
            let Some(room) = client.get_room(&locked.room) else { continue };
            match room.decrypt_event(locked.event.cast_ref_unchecked(), None).await {
                Ok(event) if !event.kind.is_utd() => news.push((room, vec![event.raw().clone()])),
                _ => self.locked.push_back(locked),
            }
        }
        news
    }
}

fn header(event: &TimelineEvent) -> Option<Header> {
    event.raw().deserialize_as_unchecked().ok()
}

async fn date_of_membership(room: &Room) -> Option<u64> {
    let member = room.get_member_no_sync(room.own_user_id()).await.ok()??;
    Some(member.event().origin_server_ts()?.get().into())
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
