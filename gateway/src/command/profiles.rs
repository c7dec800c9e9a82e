//! What every message may need of the store, kept in memory.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{UnitWeighter, Weighter};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::record::Loaded;
use super::{Cached, Features, Record};
use crate::store::{self, Changed, Owner, Store};
use crate::{monitor, work};

const MOST_BYTES: u64 = 96 << 20;
/// What an owner takes besides their documents.
const LEAST_BYTES: u64 = 600;
const MOST_WITH_NOTHING: u64 = 500_000;
/// A roll waits no longer for a store that does not answer, and for a while the next do not wait at all.
const TIME_TO_READ: Duration = Duration::from_secs(3);
const READS_AT_ONCE: usize = 2;
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(2);

/// An owner's [`Cached`] documents.
#[derive(Default)]
pub struct Profile(Vec<Arc<Slot>>);

/// A document, which is got ready by the first who needs it.
struct Slot {
    record: &'static Record,
    json: String,
    /// It holds none if the document is damaged.
    loaded: OnceLock<Option<Loaded>>,
}

impl Profile {
    pub fn get<D: Cached>(&self) -> Option<&D::Ready> {
        self.0.iter().find(|slot| slot.record.kind.name == D::KIND)?.loaded()?.ready.downcast_ref()
    }

    pub fn is_damaged(&self) -> bool {
        self.0.iter().any(|slot| slot.loaded().is_none())
    }

    fn unready(&self) -> impl Iterator<Item = &Arc<Slot>> {
        self.0.iter().filter(|slot| slot.loaded.get().is_none())
    }
}

impl Slot {
    fn new(record: &'static Record, json: String) -> Arc<Self> {
        Arc::new(Self { record, json, loaded: OnceLock::new() })
    }

    fn loaded(&self) -> Option<&Loaded> {
        self.loaded.get()?.as_ref()
    }

    fn get_ready(&self, owner: &Owner) {
        let report = |_: &_| monitor::store_failed(&store::Error::damaged(owner, self.record.kind.name));
        self.loaded.get_or_init(|| (self.record.load?)(&self.json).inspect_err(report).ok());
    }
}

#[derive(Clone)]
struct Bytes;

impl Weighter<Owner, Entry> for Bytes {
    fn weight(&self, _: &Owner, entry: &Entry) -> u64 {
        entry.bytes
    }
}

/// A profile grows as it is got ready, and the cache needs a weight that stays.
#[derive(Clone)]
struct Entry {
    profile: Arc<Profile>,
    bytes: u64,
}

impl From<Arc<Profile>> for Entry {
    fn from(profile: Arc<Profile>) -> Self {
        let slots = profile.0.iter().map(|slot| slot.json.len() + slot.loaded().map_or(0, |loaded| loaded.bytes));
        Self { bytes: LEAST_BYTES + slots.sum::<usize>() as u64, profile }
    }
}

pub struct Profiles {
    store: Arc<Store>,
    features: Features,
    cache: Cache<Owner, Entry, Bytes>,
    /// Most owners have nothing. They share one profile, and are known by a hash, which takes a quarter of the room.
    empty: Arc<Profile>,
    with_nothing: Cache<u64, ()>,
    keys: RandomState,
    /// Held from looking at an entry to replacing it.
    replacing: Mutex<()>,
    /// What was read before somebody was forgotten is not cached after.
    forgettings: AtomicU64,
    failed_at: Mutex<Option<Instant>>,
    /// Thousands of channels may speak at once after a start. They wait here, so that the time
    /// in the queue is not taken for a failure of the store.
    reads: Semaphore,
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
            with_nothing: Cache::with_weighter(10_000, MOST_WITH_NOTHING, UnitWeighter),
            keys: RandomState::new(),
            replacing: Mutex::new(()),
            forgettings: AtomicU64::new(0),
            failed_at: Mutex::new(None),
            reads: Semaphore::new(READS_AT_ONCE),
        }
    }

    /// `None` when the store has failed.
    pub async fn of(&self, owner: Owner) -> Option<Arc<Profile>> {
        let profile = match self.cache.get(&owner) {
            Some(entry) => entry.profile,
            None if self.with_nothing.get(&self.keys.hash_one(&owner)).is_some() => Arc::clone(&self.empty),
            None => Box::pin(self.fetch(&owner)).await?,
        };
        if profile.unready().next().is_some() {
            Box::pin(self.get_ready(&owner, &profile)).await;
        }
        Some(profile)
    }

    /// This process's own changes go into the cache, so that an outage just after one costs nothing.
    pub fn hear(&self, changed: Changed<'_>) {
        *lock(&self.failed_at) = None;
        let _replacing = lock(&self.replacing);
        match changed {
            Changed::Written { owner, kind, json } => {
                let Some(record) = self.records().find(|record| record.kind.name == kind) else { return };
                let had_nothing = self.with_nothing.remove(&self.keys.hash_one(owner)).map(|_| Arc::clone(&self.empty));
                let old = self.cache.peek(owner).map(|entry| entry.profile).or(had_nothing);
                // A reading that is under way may be from before the change.
                let Some(old) = old else { return drop(self.cache.remove(owner)) };
                let others = old.0.iter().filter(|slot| slot.record.kind.name != kind).cloned();
                let new = Profile(others.chain(json.map(|json| Slot::new(record, json.to_owned()))).collect());
                self.cache.insert(owner.clone(), Arc::new(new).into());
            }
            Changed::Documents(owner) => {
                self.cache.remove(owner);
                self.with_nothing.remove(&self.keys.hash_one(owner));
            }
            Changed::Unknown => {
                self.cache.clear();
                self.with_nothing.clear();
            }
            Changed::Forgotten(digests) => {
                self.forgettings.fetch_add(1, Ordering::SeqCst);
                self.cache.retain(|owner, _| !owner.is_among(digests));
            }
        }
    }

    fn records(&self) -> impl Iterator<Item = &'static Record> + use<> {
        self.features.records().filter(|record| record.load.is_some())
    }

    /// Those who ask for one owner at once share a reading.
    async fn fetch(&self, owner: &Owner) -> Option<Arc<Profile>> {
        let vacancy = match self.cache.get_value_or_guard_async(owner).await {
            Ok(entry) => return Some(entry.profile),
            Err(vacancy) => vacancy,
        };
        let _turn = self.reads.acquire().await;
        if lock(&self.failed_at).is_some_and(|time| time.elapsed() < REST_AFTER_A_FAILURE) {
            return None;
        }
        let forgettings = self.forgettings.load(Ordering::SeqCst);
        let failed = |error: &store::Error| {
            *lock(&self.failed_at) = Some(Instant::now());
            monitor::store_failed(error);
        };
        let profile = self.read(owner).await.inspect_err(failed).ok()?;
        let _replacing = lock(&self.replacing);
        // Inserting fails if a change has come meanwhile.
        let is_current = self.forgettings.load(Ordering::SeqCst) == forgettings
            && vacancy.insert(Arc::clone(&profile).into()).is_ok();
        if is_current && profile.0.is_empty() {
            self.with_nothing.insert(self.keys.hash_one(owner), ());
            self.cache.remove(owner);
        }
        Some(profile)
    }

    async fn read(&self, owner: &Owner) -> store::Result<Arc<Profile>> {
        let patience = if self.store.is_failing() { TIME_TO_READ / 12 } else { TIME_TO_READ };
        let kinds: Vec<_> = self.records().map(|record| record.kind.name).collect();
        let read = tokio::time::timeout(patience, self.store.read_kinds(owner, &kinds)).await;
        let slot =
            |(kind, json): (String, _)| Some(Slot::new(self.records().find(|record| record.kind.name == kind)?, json));
        let slots: Vec<_> = read.map_err(|_| sqlx::Error::PoolTimedOut)??.into_iter().filter_map(slot).collect();
        Ok(if slots.is_empty() { Arc::clone(&self.empty) } else { Arc::new(Profile(slots)) })
    }

    /// A few bytes of macros can take long to compile.
    async fn get_ready(&self, owner: &Owner, profile: &Arc<Profile>) {
        let all = async { profile.unready().for_each(|slot| slot.get_ready(owner)) };
        match profile.unready().all(|slot| slot.record.kind.is_small) {
            true => all.await,
            false => work::PROFILES.run(all).await,
        }
        let _replacing = lock(&self.replacing);
        if let Some(entry) = self.cache.peek(owner) {
            self.cache.insert(owner.clone(), entry.profile.into());
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
