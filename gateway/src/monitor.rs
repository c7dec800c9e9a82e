//! The metrics. No label holds a player, a channel or a roll.

use std::time::Duration;

use dicegate_adapters::{Message, Platform, SendError};
use dicegate_engine::Dialect;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram};

use crate::store;

const ROLLS: &str = "dicegate_rolls_total";
const DICE: &str = "dicegate_dice_total";
const COMMANDS: &str = "dicegate_commands_total";
const DURATION: &str = "dicegate_command_duration_seconds";
const QUEUED: &str = "dicegate_queue_depth";
const SHED: &str = "dicegate_messages_shed_total";
const LIMITED: &str = "dicegate_messages_rate_limited_total";
const UNSENT: &str = "dicegate_send_failures_total";
const CONNECTED: &str = "dicegate_adapter_connected";
const CONFIGURED: &str = "dicegate_adapter_configured";
const RECONNECTIONS: &str = "dicegate_reconnections_total";
const STORE_ERRORS: &str = "dicegate_store_errors_total";
const HISTORY_LOST: &str = "dicegate_history_lost_total";
const RELOADS: &str = "dicegate_reloads_total";
const BUILD: &str = "dicegate_build_info";

const COUNTERS: &[(&str, &str)] = &[
    (ROLLS, "Roll commands that gave a result, by the dialect that read them."),
    (DICE, "Dice drawn by those commands."),
    (COMMANDS, "Commands, rolls among them, by how they ended."),
    (SHED, "Messages dropped unread because their channel's queue, or all queues, were full."),
    (LIMITED, "Commands not run because their player was over the rate limit."),
    (UNSENT, "Replies and private messages that could not be delivered."),
    (RECONNECTIONS, "Times that an adapter has connected again."),
    (STORE_ERRORS, "Reads and writes of the store that failed."),
    (HISTORY_LOST, "Rolls left out of the history because the store could not keep up."),
    (RELOADS, "Reloads of the settings, by whether they were applied."),
    ("process_cpu_seconds_total", "Processor time used."),
];
const GAUGES: &[(&str, &str)] = &[
    (QUEUED, "Messages that wait behind another of their channel."),
    (CONNECTED, "1 while the adapter can hear and answer, else 0."),
    (CONFIGURED, "1 for an adapter in the settings, and 0 for one that a reload removed."),
    (BUILD, "Always 1, with the version as a label."),
    ("process_resident_memory_bytes", "Memory in use."),
    ("process_start_time_seconds", "When the process started, since 1970."),
];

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
    COUNTERS.iter().for_each(|(name, help)| describe_counter!(*name, *help));
    GAUGES.iter().for_each(|(name, help)| describe_gauge!(*name, *help));
    describe_histogram!(
        DURATION,
        "Time from hearing a command to having its reply ready, with its wait in the channel's queue."
    );
    let _ = (histogram!(DURATION), gauge!(QUEUED), counter!(STORE_ERRORS), counter!(HISTORY_LOST));
    let _ = ["applied", "refused"].map(|result| counter!(RELOADS, "result" => result));
    gauge!(BUILD, "version" => env!("CARGO_PKG_VERSION")).set(1);
    gauge!("process_start_time_seconds").set((store::now() / 1_000_000) as f64);
}

/// Starts an adapter's series at 0, so that a rate sees their first step.
pub fn declare(platform: Platform, name: &str) {
    connected(platform, name, false);
    configured(platform, name, true);
    let platform = platform.name();
    let _ = counter!(RECONNECTIONS, "platform" => platform, "name" => name.to_owned());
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

pub fn shed(platform: Platform) {
    counter!(SHED, "platform" => platform.name()).increment(1);
}

pub fn rate_limited(platform: Platform) {
    counter!(LIMITED, "platform" => platform.name()).increment(1);
}

pub fn reply_lost(platform: Platform) {
    counter!(UNSENT, "platform" => platform.name()).increment(1);
}

pub fn send_failed(message: &Message, error: &SendError) {
    reply_lost(message.platform);
    tracing::warn!(place = message.place, "a reply was not delivered: {error}");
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

pub fn store_failed(error: &store::Error) {
    counter!(STORE_ERRORS).increment(1);
    tracing::error!("the store failed: {error}");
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
        gauge!("process_resident_memory_bytes").set((state.rss * procfs::page_size()) as f64);
        counter!("process_cpu_seconds_total").absolute((state.utime + state.stime) / procfs::ticks_per_second().max(1));
    }
}
