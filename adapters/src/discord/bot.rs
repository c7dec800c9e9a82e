//! What the shards and the replies share, and what outlives a connection.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use quick_cache::sync::Cache;
use reqwest::Method;
use serde_json::json;
use tokio::sync::Semaphore;

use super::body::Body;
use super::buttons::Buttons;
use super::closed::Closed;
use super::limits::Bucket;
use super::membership::Membership;
use super::proxies::Originals;
use super::rest::{self, Error, Request, Rest};
use super::servers::Servers;
use super::wire::{self, ApplicationId, ChannelId, UserId};

const PRIVATE_CHANNELS_REMEMBERED: usize = 4_096;
/// Discord repeats an event soon or never.
const EVENTS_REMEMBERED: usize = 20_000;
/// Any more are shed, and Discord tells their players that the bot did not respond.
const MOST_OPEN_INTERACTIONS: usize = 10_000;

pub(super) struct Bot {
    pub rest: Rest,
    pub buttons: Buttons,
    /// Known from the first session on.
    pub identity: OnceLock<Identity>,
    /// Of several daemons, only the one that has shard 0 registers the commands.
    pub registers_commands: bool,
    pub relays: Vec<u64>,
    pub membership: Membership,
    pub closed: Closed,
    pub originals: Originals,
    reads_talk: AtomicBool,
    open_interactions: Arc<Semaphore>,
    servers: Mutex<Servers>,
    seen: Mutex<Seen>,
    private_channels: Cache<UserId, ChannelId>,
}

pub(super) struct Identity {
    pub user: UserId,
    pub name: String,
    pub application: ApplicationId,
}

/// An event that must be answered once, by its id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Message(u64),
    Interaction(u64),
}

#[derive(Default)]
struct Seen {
    events: HashSet<Event>,
    oldest_first: VecDeque<Event>,
}

impl Bot {
    pub fn new(rest: Rest, registers_commands: bool, settings: &dicegate_config::Discord) -> Self {
        Self {
            rest,
            buttons: Buttons::new(),
            identity: OnceLock::new(),
            registers_commands,
            relays: settings.relays.clone(),
            membership: Membership::new(settings.servers.clone()),
            closed: Closed::new(),
            originals: Originals::default(),
            reads_talk: AtomicBool::new(true),
            open_interactions: Arc::new(Semaphore::new(MOST_OPEN_INTERACTIONS)),
            servers: Mutex::default(),
            seen: Mutex::default(),
            private_channels: Cache::new(PRIVATE_CHANNELS_REMEMBERED),
        }
    }

    pub fn own_id(&self) -> Option<UserId> {
        self.identity.get().map(|identity| identity.user)
    }

    /// Whether it has the Message Content intent. It asks for that until Discord refuses.
    pub fn reads_talk(&self) -> bool {
        self.reads_talk.load(Ordering::Relaxed)
    }

    pub fn stop_reading_talk(&self) {
        self.reads_talk.store(false, Ordering::Relaxed);
    }

    pub fn servers(&self) -> MutexGuard<'_, Servers> {
        self.servers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes an event, and tells whether this is the first time.
    pub fn is_new(&self, event: Event) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if !seen.events.insert(event) {
            return false;
        }
        if seen.oldest_first.len() == EVENTS_REMEMBERED
            && let Some(oldest) = seen.oldest_first.pop_front()
        {
            seen.events.remove(&oldest);
        }
        seen.oldest_first.push_back(event);
        true
    }

    /// Does an interaction's work apart from the shard, or gives `None` if too many are open.
    pub fn attend(&self, work: impl Future<Output = ()> + Send + 'static) -> Option<()> {
        let Ok(place) = Arc::clone(&self.open_interactions).try_acquire_owned() else {
            metrics::counter!("dicegate_messages_shed_total", "platform" => "discord").increment(1);
            return None;
        };
        tokio::spawn(async move {
            work.await;
            drop(place);
        });
        Some(())
    }

    /// The channel of the bot's direct messages with a user.
    pub async fn private_channel(&self, user: UserId) -> Result<ChannelId, Error> {
        if let Some(channel) = self.private_channels.get(&user) {
            return Ok(channel);
        }
        let path = "users/@me/channels";
        let body = Some(Body::json(&json!({ "recipient_id": user })));
        let request = Request { method: Method::POST, path, bucket: Bucket::PrivateChannels, body };
        let channel: wire::Channel = rest::read(&self.rest.send(&request).await?)?;
        self.private_channels.insert(user, channel.id);
        Ok(channel.id)
    }
}
