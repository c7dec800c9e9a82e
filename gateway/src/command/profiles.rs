//! What every message may need of the store, kept in memory.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::record::Loaded;
use super::{Cached, Features};
use crate::store::{self, Changed, Owner, Store};
use crate::{monitor, work};

const MOST_BYTES: u64 = 96 << 20;
/// What an owner takes who has nothing.
const LEAST_BYTES: u64 = 600;
/// A roll waits no longer for a store that does not answer, and for a while the next do not wait at all.
const TIME_TO_LOAD: Duration = Duration::from_secs(3);
/// More bytes of documents than this may take long to get ready.
const QUICKLY_LOADED: usize = 400;
const LOADS_AT_ONCE: usize = 2;
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(2);

/// An owner's [`Cached`] documents.
#[derive(Default)]
pub struct Profile(Vec<Loaded>);

impl Profile {
    pub fn get<D: Cached>(&self) -> Option<&D::Ready> {
        self.0.iter().find(|loaded| loaded.kind == D::KIND)?.ready.downcast_ref()
    }
}

#[derive(Clone)]
struct Bytes;

impl Weighter<Owner, Arc<Profile>> for Bytes {
    fn weight(&self, _: &Owner, profile: &Arc<Profile>) -> u64 {
        LEAST_BYTES + profile.0.iter().map(|loaded| loaded.bytes as u64).sum::<u64>()
    }
}

pub struct Profiles {
    store: Arc<Store>,
    features: Features,
    /// Shared by the many owners who have nothing.
    empty: Arc<Profile>,
    cache: Cache<Owner, Arc<Profile>, Bytes>,
    /// Counts changes, so that what was read before one is not cached after it.
    changes: AtomicU64,
    failed_at: Mutex<Option<Instant>>,
    /// Thousands of channels may speak at once after a start. They wait here, so that the time
    /// in the queue is not taken for a failure of the store.
    loads: Semaphore,
}

impl Profiles {
    pub fn new(store: Arc<Store>, features: Features) -> Self {
        // In one shard, since no entry may be larger than a shard's part of the whole.
        let mut options = quick_cache::OptionsBuilder::new();
        let options = options.shards(1).estimated_items_capacity(10_000).weight_capacity(MOST_BYTES).build();
        let cache = match options {
            Ok(options) => Cache::with_options(options, Bytes, Default::default(), DefaultLifecycle::default()),
            Err(_) => Cache::with_weighter(10_000, MOST_BYTES, Bytes),
        };
        Self {
            store,
            features,
            empty: Arc::default(),
            cache,
            changes: AtomicU64::new(0),
            failed_at: Mutex::new(None),
            loads: Semaphore::new(LOADS_AT_ONCE),
        }
    }

    /// `None` when the store has failed.
    pub async fn of(&self, owner: Owner) -> Option<Arc<Profile>> {
        if let Some(profile) = self.cache.get(&owner) {
            return Some(profile);
        }
        let _turn = self.loads.acquire().await;
        if let Some(profile) = self.cache.get(&owner) {
            return Some(profile);
        }
        let failed_at = || self.failed_at.lock().unwrap_or_else(PoisonError::into_inner);
        if failed_at().is_some_and(|time| time.elapsed() < REST_AFTER_A_FAILURE) {
            return None;
        }
        let changes = self.changes.load(Ordering::SeqCst);
        let profile = match Box::pin(self.load(&owner)).await {
            Ok(None) => Arc::clone(&self.empty),
            Ok(Some(profile)) => Arc::new(profile),
            Err(error) => {
                *failed_at() = Some(Instant::now());
                monitor::store_failed(&error);
                return None;
            }
        };
        self.cache.insert(owner.clone(), Arc::clone(&profile));
        if self.changes.load(Ordering::SeqCst) != changes {
            self.cache.remove(&owner);
        }
        Some(profile)
    }

    async fn load(&self, owner: &Owner) -> store::Result<Option<Profile>> {
        let patience = if self.store.is_failing() { TIME_TO_LOAD / 12 } else { TIME_TO_LOAD };
        let loaders: Vec<_> =
            self.features.records().filter_map(|record| Some((record.kind.name, record.load?))).collect();
        let kinds: Vec<_> = loaders.iter().map(|(kind, _)| *kind).collect();
        let read = tokio::time::timeout(patience, self.store.read_kinds(owner, &kinds)).await;
        let rows = read.map_err(|_| sqlx::Error::PoolTimedOut)??;
        let load_all = async {
            let each = rows
                .iter()
                .filter_map(|(kind, json)| loaders.iter().find(|(known, _)| known == kind).map(|(_, load)| load(json)));
            each.collect::<store::Result<_>>().map(|loaded| Some(Profile(loaded)))
        };
        match rows.iter().map(|(_, json)| json.len()).sum() {
            0 => Ok(None),
            1..=QUICKLY_LOADED => load_all.await,
            _ => work::PROFILES.run(load_all).await,
        }
    }

    pub fn forget(&self, changed: Changed<'_>) {
        self.changes.fetch_add(1, Ordering::SeqCst);
        *self.failed_at.lock().unwrap_or_else(PoisonError::into_inner) = None;
        match changed {
            Changed::Documents(owner) => drop(self.cache.remove(owner)),
            Changed::Unknown => self.cache.clear(),
            Changed::Forgotten(digests) => self.cache.retain(|owner, _| !owner.is_among(digests)),
        }
    }
}
