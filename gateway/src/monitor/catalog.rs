//! Each metric's one declaration, which feeds `/metrics` and the reference page.

pub const ROLLS: &str = "dicegate_rolls_total";
pub const DICE: &str = "dicegate_dice_total";
pub const COMMANDS: &str = "dicegate_commands_total";
pub const DURATION: &str = "dicegate_command_duration_seconds";
pub const QUEUED: &str = "dicegate_queue_depth";
pub const SHED: &str = "dicegate_messages_shed_total";
pub const LIMITED: &str = "dicegate_messages_rate_limited_total";
pub const UNSENT: &str = "dicegate_send_failures_total";
pub const CONNECTED: &str = "dicegate_adapter_connected";
pub const CONFIGURED: &str = "dicegate_adapter_configured";
pub const RECONNECTIONS: &str = "dicegate_reconnections_total";
pub const STORE_ERRORS: &str = "dicegate_store_errors_total";
pub const STORE_UP: &str = "dicegate_store_up";
pub const STORE_BYTES: &str = "dicegate_store_bytes";
pub const STORE_LIMIT: &str = "dicegate_store_limit_bytes";
pub const ACTIVE_PLACES: &str = "dicegate_active_places";
pub const HISTORY_LOST: &str = "dicegate_history_lost_total";
pub const RELOADS: &str = "dicegate_reloads_total";
pub const BUILD: &str = "dicegate_build_info";
pub const MEMORY: &str = "process_resident_memory_bytes";
pub const PROCESSOR: &str = "process_cpu_seconds_total";
pub const START: &str = "process_start_time_seconds";

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Counter,
    Gauge,
    Histogram,
}

/// The name, the kind, the labels and the help.
pub const ALL: &[(&str, Kind, &[&str], &str)] = &[
    (
        ROLLS,
        Kind::Counter,
        &["platform", "dialect"],
        "Roll commands that gave a result, by the dialect that read them, or `system`, `table`, `deck` or `pick`.",
    ),
    (DICE, Kind::Counter, &["platform", "dialect"], "Dice drawn by those commands."),
    (
        COMMANDS,
        Kind::Counter,
        &["platform", "outcome"],
        "Commands that were `done`, `refused` as faulty, `denied` for lack of rights, or `failed`.",
    ),
    (
        DURATION,
        Kind::Histogram,
        &[],
        "Time from hearing a command to having its reply ready, with its wait in the queue.",
    ),
    (QUEUED, Kind::Gauge, &[], "Messages that wait behind another of their channel."),
    (
        SHED,
        Kind::Counter,
        &["platform"],
        "Messages dropped unread because their channel's queue, or all queues, were full, or after five minutes there.",
    ),
    (LIMITED, Kind::Counter, &["platform"], "Commands not run because their player was over the rate limit."),
    (UNSENT, Kind::Counter, &["platform"], "Replies and private messages that could not be delivered."),
    (CONNECTED, Kind::Gauge, &["platform", "name"], "1 while the adapter can hear and answer, else 0."),
    (
        CONFIGURED,
        Kind::Gauge,
        &["platform", "name"],
        "1 for an adapter in the settings, and 0 for one that a reload removed.",
    ),
    (RECONNECTIONS, Kind::Counter, &["platform", "name"], "Times that an adapter has connected again."),
    (STORE_ERRORS, Kind::Counter, &[], "Reads and writes of the store that failed, or found it full."),
    (STORE_UP, Kind::Gauge, &[], "1 while the store answers, else 0."),
    (STORE_BYTES, Kind::Gauge, &[], "What players have stored, as it counts toward the limit."),
    (STORE_LIMIT, Kind::Gauge, &[], "That limit, `limits.store_bytes`."),
    (ACTIVE_PLACES, Kind::Gauge, &["platform"], "Channels and conversations that had a command in the last hour."),
    (HISTORY_LOST, Kind::Counter, &[], "Rolls left out of the history because the store could not keep up."),
    (RELOADS, Kind::Counter, &["result"], "Reloads of the settings that were `applied` or `refused`."),
    (BUILD, Kind::Gauge, &["version"], "Always 1."),
    (MEMORY, Kind::Gauge, &[], "Memory in use, on Linux only."),
    (PROCESSOR, Kind::Counter, &[], "Processor time used, on Linux only."),
    (START, Kind::Gauge, &[], "When the process started, since 1970."),
];

#[test]
fn the_reference_page_is_current() {
    let mut page = "# Metrics

This page is generated. [Operating](operating.md#monitoring) says how to serve them. No label holds a player, a channel or a roll.

| metric | kind | meaning |
| --- | --- | --- |
"
    .to_owned();
    for (name, kind, labels, help) in ALL {
        let labels = if labels.is_empty() { String::new() } else { format!("{{{}}}", labels.join(",")) };
        page.push_str(&format!("| `{name}{labels}` | {} | {help} |\n", format!("{kind:?}").to_lowercase()));
    }
    crate::manual::check_generated("metrics.md", &page);
}
