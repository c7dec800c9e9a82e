//! The metrics. No label holds a player, a channel or a roll.

mod activity;
mod catalog;
mod quiet;

use std::time::{Duration, UNIX_EPOCH};

use dicegate_adapters::{Message, Place, Platform, PlayerId, SendError};
use dicegate_engine::Dialect;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram};

pub use self::activity::{forget_idle_places, note_activity};
use self::catalog::*;
use self::quiet::Lines;

/// How a command ended.
#[derive(Clone, Copy)]
pub enum Outcome {
    Done,
    /// It was mistyped, or passed a limit.
    Refused,
    /// The player lacks the rights.
    Denied,
    /// The store failed, or the bot has a fault.
    Failed,
}

const OUTCOMES: [&str; 4] = ["done", "refused", "denied", "failed"];
/// What stands for the dialect of a game system's roll, a table's and a card's.
const OTHER_SOURCES: [&str; 3] = ["system", "table", "deck"];

pub fn describe() {
    for &(name, kind, _, help) in ALL {
        match kind {
            Kind::Counter => describe_counter!(name, help),
            Kind::Gauge => describe_gauge!(name, help),
            Kind::Histogram => describe_histogram!(name, help),
        }
    }
    let _ = (histogram!(DURATION), gauge!(QUEUED), gauge!(STORE_BYTES), counter!(STORE_ERRORS), counter!(HISTORY_LOST));
    let _ = ["applied", "refused"].map(|result| counter!(RELOADS, "result" => result));
    gauge!(BUILD, "version" => env!("CARGO_PKG_VERSION")).set(1);
    gauge!(START).set(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as f64);
}

/// Starts an adapter's series at 0, so that a rate sees their first step.
pub fn declare(platform: Platform, name: &str) {
    connected(platform, name, false);
    configured(platform, name, true);
    let platform = platform.name();
    let _ = counter!(RECONNECTIONS, "platform" => platform, "name" => name.to_owned());
    let _ = gauge!(ACTIVE_PLACES, "platform" => platform);
    let _ = [SHED, LIMITED, UNSENT].map(|metric| counter!(metric, "platform" => platform));
    let _ = OUTCOMES.map(|outcome| counter!(COMMANDS, "platform" => platform, "outcome" => outcome));
    for dialect in Dialect::all().map(Dialect::name).chain(OTHER_SOURCES) {
        let _ = [ROLLS, DICE].map(|metric| counter!(metric, "platform" => platform, "dialect" => dialect));
    }
}

pub fn rolled(platform: Platform, dialect: &'static str, dice: u64) {
    counter!(ROLLS, "platform" => platform.name(), "dialect" => dialect).increment(1);
    counter!(DICE, "platform" => platform.name(), "dialect" => dialect).increment(dice);
}

pub fn command_ended(platform: Platform, outcome: Outcome, took: Duration) {
    counter!(COMMANDS, "platform" => platform.name(), "outcome" => OUTCOMES[outcome as usize]).increment(1);
    histogram!(DURATION).record(took);
}

pub fn queued(messages: usize) {
    gauge!(QUEUED).set(messages as f64);
}

pub fn shed(platform: Platform, place: &Place, player: &PlayerId) {
    static LINES: Lines = Lines::new();
    counter!(SHED, "platform" => platform.name()).increment(1);
    if LINES.allows_one_about(player) {
        tracing::warn!(%place, %player, "commands come faster than they can be answered; shedding some");
    }
}

pub fn rate_limited(platform: Platform, place: &Place, player: &PlayerId) {
    static LINES: Lines = Lines::new();
    counter!(LIMITED, "platform" => platform.name()).increment(1);
    if LINES.allows_one_about(player) {
        tracing::warn!(%place, %player, "a player is over the rate limit; `access.ignore` can shut them out");
    }
}

pub fn reply_lost(platform: Platform) {
    counter!(UNSENT, "platform" => platform.name()).increment(1);
}

pub fn send_failed(message: &Message, error: &SendError) {
    static LINES: Lines = Lines::new();
    reply_lost(message.platform);
    if LINES.allows_one() {
        tracing::warn!(place = %message.place, player = %message.player.id, "a reply was not delivered: {error}");
    }
}

pub fn connected(platform: Platform, name: &str, is_connected: bool) {
    gauge!(CONNECTED, "platform" => platform.name(), "name" => name.to_owned()).set(u8::from(is_connected));
}

pub fn configured(platform: Platform, name: &str, is_configured: bool) {
    gauge!(CONFIGURED, "platform" => platform.name(), "name" => name.to_owned()).set(u8::from(is_configured));
}

pub fn reconnected(platform: Platform, name: &str) {
    counter!(RECONNECTIONS, "platform" => platform.name(), "name" => name.to_owned()).increment(1);
}

pub fn store_failed(error: &impl std::fmt::Display) {
    static LINES: Lines = Lines::new();
    counter!(STORE_ERRORS).increment(1);
    if LINES.allows_one() {
        tracing::error!("the store failed: {error}");
    }
}

pub fn store_state(is_up: bool, most_bytes: u64) {
    gauge!(STORE_UP).set(u8::from(is_up));
    gauge!(STORE_LIMIT).set(most_bytes as f64);
}

pub fn store_size(bytes: i64) {
    gauge!(STORE_BYTES).set(bytes as f64);
}

pub fn history_lost() {
    counter!(HISTORY_LOST).increment(1);
}

pub fn reloaded(is_applied: bool) {
    counter!(RELOADS, "result" => if is_applied { "applied" } else { "refused" }).increment(1);
}

/// Reads the process's memory and processor time, which only Linux tells.
pub fn measure_process() {
    #[cfg(target_os = "linux")]
    if let Ok(state) = procfs::process::Process::myself().and_then(|process| process.stat()) {
        gauge!(MEMORY).set((state.rss * procfs::page_size()) as f64);
        counter!(PROCESSOR).absolute((state.utime + state.stime) / procfs::ticks_per_second().max(1));
    }
}
