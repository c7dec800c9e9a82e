//! What every roll needs of the store, kept in memory: settings, compiled macros and the template.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use dicegate_engine::macros::Macros;
use dicegate_engine::sheets::Template;
use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::{MacroList, Preferences, StoredTemplate};
use crate::monitor;
use crate::store::{self, Owner, Store};

const MOST_BYTES: u64 = 96 << 20;
/// What an owner takes who has nothing.
const LEAST_BYTES: u64 = 600;
/// A roll waits no longer for a store that does not answer, and for a while the next do not wait at all.
const TIME_TO_LOAD: Duration = Duration::from_secs(3);
const LOADS_AT_ONCE: usize = 2;
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub struct Profile {
    pub preferences: Preferences,
    pub macros: Macros,
    pub template: Template,
}

#[derive(Clone)]
struct Bytes;

impl Weighter<Owner, Arc<Profile>> for Bytes {
    fn weight(&self, _: &Owner, profile: &Arc<Profile>) -> u64 {
        let Template { statistics, dice, custom_criticals, .. } = &profile.template;
        LEAST_BYTES
            + (profile.macros.memory() + (statistics.len() + dice.len() + custom_criticals.len()) * 1_000) as u64
    }
}

pub struct Profiles {
    store: Arc<Store>,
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
    pub fn new(store: Arc<Store>) -> Arc<Self> {
        // In one shard, since no entry may be larger than a shard's part of the whole.
        let mut options = quick_cache::OptionsBuilder::new();
        let options = options.shards(1).estimated_items_capacity(10_000).weight_capacity(MOST_BYTES).build();
        let cache = match options {
            Ok(options) => Cache::with_options(options, Bytes, Default::default(), DefaultLifecycle::default()),
            Err(_) => Cache::with_weighter(10_000, MOST_BYTES, Bytes),
        };
        let profiles = Arc::new(Self {
            store,
            empty: Arc::default(),
            cache,
            changes: AtomicU64::new(0),
            failed_at: Mutex::new(None),
            loads: Semaphore::new(LOADS_AT_ONCE),
        });
        let listener = Arc::downgrade(&profiles);
        profiles.store.on_change(move |owner| listener.upgrade().iter().for_each(|profiles| profiles.forget(owner)));
        profiles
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
        let read = tokio::time::timeout(patience, self.store.read_three(owner)).await;
        let (preferences, MacroList(list), StoredTemplate(template)) =
            read.map_err(|_| sqlx::Error::PoolTimedOut)??;
        if preferences == Preferences::default() && list.is_empty() && template == Template::default() {
            return Ok(None);
        }
        let macros = match list.len() {
            ..=4 => Macros::compile(&list),
            _ => tokio::task::block_in_place(|| Macros::compile(&list)),
        };
        let macros = macros.map_err(|_| store::Error::Other("a stored macro is damaged".into()))?;
        Ok(Some(Profile { preferences, macros, template }))
    }

    fn forget(&self, owner: Option<&Owner>) {
        self.changes.fetch_add(1, Ordering::SeqCst);
        *self.failed_at.lock().unwrap_or_else(PoisonError::into_inner) = None;
        match owner {
            Some(owner) => drop(self.cache.remove(owner)),
            None => self.cache.clear(),
        }
    }
}
