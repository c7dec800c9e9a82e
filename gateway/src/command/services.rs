//! What all commands share.

use std::sync::{Arc, PoisonError, RwLock};

use quick_cache::sync::Cache;

use super::memory::{Bytes, Memory};
use super::profiles::Profiles;
use super::{Config, Features};
use crate::store::{Changed, HistoryWriter, Owner, Quota, Store};
use crate::turn::Turns;

/// The last rolls of some thousands of players. The store has the others.
const MEMORY_BYTES: u64 = 2 << 20;

pub struct Services {
    config: RwLock<Arc<Config>>,
    pub store: Arc<Store>,
    pub profiles: Profiles,
    pub history: HistoryWriter,
    pub(super) memories: Cache<Owner, Memory, Bytes>,
    pub features: Features,
    pub turns: Turns,
}

impl Services {
    pub fn new(config: Config, store: Arc<Store>, features: Features) -> Arc<Self> {
        store.set_quota(Quota::of(&config.quotas));
        let services = Arc::new(Self {
            history: HistoryWriter::start(Arc::clone(&store), config.history),
            config: RwLock::new(Arc::new(config)),
            profiles: Profiles::new(Arc::clone(&store), features),
            store,
            memories: Cache::with_weighter(1_000, MEMORY_BYTES, Bytes),
            features,
            turns: Turns::default(),
        });
        let listener = Arc::downgrade(&services);
        services.store.on_change(move |changed| listener.upgrade().iter().for_each(|services| services.hear(changed)));
        services
    }

    fn hear(&self, changed: Changed<'_>) {
        self.profiles.hear(changed);
        if let Changed::Forgotten(digests) = changed {
            self.memories.retain(|owner, _| !owner.is_among(digests));
        }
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
