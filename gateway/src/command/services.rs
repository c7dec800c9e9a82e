//! What all commands share.

use std::sync::{Arc, PoisonError, RwLock};

use dicegate_engine::games::Thrown;
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::profiles::Profiles;
use super::{Again, Audience, Config, Features};
use crate::store::{HistoryWriter, Owner, Quota, Store};

const MEMORY_BYTES: u64 = 8 << 20;

pub struct Services {
    config: RwLock<Arc<Config>>,
    pub store: Arc<Store>,
    pub profiles: Arc<Profiles>,
    pub history: HistoryWriter,
    pub memories: Cache<Owner, Memory, Bytes>,
    pub features: Features,
}

/// A player's last rolls in a place, until the daemon stops or needs the memory.
#[derive(Clone, Default)]
pub struct Memory {
    pub last: Option<(Again, Audience)>,
    /// For each game that allows a reroll after the dice are seen, what that needs.
    pub thrown: Vec<(Thrown, Audience)>,
}

#[derive(Clone)]
pub struct Bytes;

impl Weighter<Owner, Memory> for Bytes {
    fn weight(&self, _: &Owner, memory: &Memory) -> u64 {
        // An action holds about as much as the message that it was read from.
        let last = memory.last.iter().map(|(again, _)| 2 * again.message.len());
        (300 + last.chain(memory.thrown.iter().map(|(thrown, _)| thrown.memory())).sum::<usize>()) as u64
    }
}

impl Services {
    pub fn new(config: Config, store: Arc<Store>, features: Features) -> Arc<Self> {
        store.set_quota(Quota::of(&config.quotas));
        Arc::new(Self {
            history: HistoryWriter::start(Arc::clone(&store), config.history),
            config: RwLock::new(Arc::new(config)),
            profiles: Profiles::new(Arc::clone(&store), features),
            store,
            memories: Cache::with_weighter(1_000, MEMORY_BYTES, Bytes),
            features,
        })
    }

    pub fn config(&self) -> Arc<Config> {
        Arc::clone(&self.config.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn set_config(&self, config: Config) {
        self.history.set_retention(config.history);
        self.store.set_quota(Quota::of(&config.quotas));
        *self.config.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(config);
    }
}
