//! Counts the places that have had a command lately.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use dicegate_adapters::{Place, Platform};
use metrics::gauge;

use super::catalog::ACTIVE_PLACES;

const LATELY_SECONDS: u32 = 3_600;

/// To take little room, each place is known by a hash, and its time by a count of seconds.
static LAST_USED: LazyLock<Mutex<HashMap<u64, (Platform, u32)>>> = LazyLock::new(Mutex::default);

fn seconds() -> u32 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs().try_into().unwrap_or(u32::MAX)
}

pub fn note_activity(platform: Platform, place: &Place) {
    let mut last_used = LAST_USED.lock().unwrap_or_else(PoisonError::into_inner);
    let hash = last_used.hasher().hash_one(place);
    if last_used.insert(hash, (platform, seconds())).is_none() {
        gauge!(ACTIVE_PLACES, "platform" => platform.name()).increment(1);
    }
}

pub fn forget_idle_places() {
    let now = seconds();
    let mut last_used = LAST_USED.lock().unwrap_or_else(PoisonError::into_inner);
    for (_, (platform, _)) in last_used.extract_if(|_, (_, used)| now.saturating_sub(*used) > LATELY_SECONDS) {
        gauge!(ACTIVE_PLACES, "platform" => platform.name()).decrement(1);
    }
}
