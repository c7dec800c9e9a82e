//! Counts the places that have had a command lately.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use dicegate_adapters::{Place, Platform};
use metrics::gauge;

use super::catalog::ACTIVE_PLACES;

const LATELY: Duration = Duration::from_secs(3_600);

/// Each place is known by a hash, which takes less room than its id.
static LAST_USED: LazyLock<Mutex<HashMap<u64, (Platform, Instant)>>> = LazyLock::new(Mutex::default);

pub fn note_activity(platform: Platform, place: &Place) {
    let mut last_used = LAST_USED.lock().unwrap_or_else(PoisonError::into_inner);
    let hash = last_used.hasher().hash_one(place);
    if last_used.insert(hash, (platform, Instant::now())).is_none() {
        gauge!(ACTIVE_PLACES, "platform" => platform.name()).increment(1);
    }
}

pub fn forget_idle_places() {
    let now = Instant::now();
    let mut last_used = LAST_USED.lock().unwrap_or_else(PoisonError::into_inner);
    for (_, (platform, _)) in last_used.extract_if(|_, (_, used)| now.duration_since(*used) > LATELY) {
        gauge!(ACTIVE_PLACES, "platform" => platform.name()).decrement(1);
    }
}
