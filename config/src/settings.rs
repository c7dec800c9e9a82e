//! What can be set, and the defaults.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use serde::Deserialize;
use url::Url;

use crate::discord::Discord;
use crate::values::{self, Secret};

/// All the settings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Where all that the daemon writes goes. It is `None` only if the system has no place for it.
    pub state_dir: Option<PathBuf>,
    /// The log.
    pub log: Log,
    /// The monitoring endpoints.
    pub metrics: Metrics,
    /// What a player may ask for.
    pub limits: Limits,
    /// IRC networks, by name.
    pub irc: BTreeMap<String, Irc>,
    /// Matrix accounts, by name.
    pub matrix: BTreeMap<String, Matrix>,
    /// The Discord bot.
    pub discord: Option<Discord>,
}

/// `[log]`
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Log {
    /// The least severe of dicegate's own messages that are written.
    pub level: LogLevel,
}

/// How much is logged.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum LogLevel {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
}

/// `[metrics]`
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Metrics {
    /// Where `/metrics`, `/healthz` and `/readyz` are served; nowhere, if it is not set.
    #[serde(deserialize_with = "values::address")]
    pub listen: Option<SocketAddr>,
}

/// `[limits]`. The engine has its own default for each limit on rolls that is not set.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Commands that one player may send in a minute; 0 for no limit.
    pub user_commands_per_minute: u32,
    /// Characters in a command.
    #[serde(deserialize_with = "values::between::<_, 1, 100_000>")]
    pub command_characters: Option<u64>,
    /// Dice drawn by a command.
    #[serde(deserialize_with = "values::between::<_, 1, 100_000_000>")]
    pub dice: Option<u64>,
    /// Sides of a die.
    #[serde(deserialize_with = "values::between::<_, 1, 1_000_000_000_000_000_000>")]
    pub sides: Option<u64>,
    /// Levels of nesting.
    #[serde(deserialize_with = "values::between::<_, 1, 128>")]
    pub nesting: Option<u64>,
    /// Repeats in a command.
    #[serde(deserialize_with = "values::between::<_, 1, 100_000>")]
    pub repeats: Option<u64>,
    /// Steps of work in a command.
    #[serde(deserialize_with = "values::between::<_, 1_000, 10_000_000_000>")]
    pub work: Option<u64>,
    /// Bytes of the sentences that a command builds.
    #[serde(deserialize_with = "values::between::<_, 1, 100_000_000>")]
    pub sentence_bytes: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        let [command_characters, dice, sides, nesting, repeats, work, sentence_bytes] = [None; 7];
        Self { user_commands_per_minute: 60, command_characters, dice, sides, nesting, repeats, work, sentence_bytes }
    }
}

/// `[irc.NAME]`
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Irc {
    /// The server's host name or address.
    #[serde(deserialize_with = "values::host")]
    pub server: String,
    #[serde(default, deserialize_with = "values::between::<_, 1, 65_535>")]
    port: Option<u64>,
    /// Whether the connection is encrypted.
    #[serde(default = "yes")]
    pub tls: bool,
    /// Certificates to trust beside the system's, in PEM.
    pub ca_file: Option<PathBuf>,
    /// The server's password.
    pub password: Option<Secret>,
    /// The bot's nick.
    #[serde(default = "usual_nick", deserialize_with = "values::nick")]
    pub nick: String,
    /// The channels to join.
    #[serde(default, deserialize_with = "values::channels")]
    pub channels: Vec<String>,
    /// How fast replies are sent; 0 for no pacing.
    #[serde(default = "usual_pace", deserialize_with = "values::rate")]
    pub lines_per_second: f64,
    /// Whether replies use bold and colours, which some channels forbid.
    #[serde(default = "yes")]
    pub formatting: bool,
}

impl Irc {
    /// The port that is set, or else the usual one with or without TLS.
    pub fn port(&self) -> u16 {
        self.port.and_then(|port| port.try_into().ok()).unwrap_or(if self.tls { 6697 } else { 6667 })
    }
}

/// `[matrix.NAME]`. Exactly one of `password` and `token` is set.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Matrix {
    /// The address of the client API.
    #[serde(deserialize_with = "values::web_address")]
    pub homeserver: Url,
    /// The bot's full user id.
    #[serde(deserialize_with = "values::matrix_user")]
    pub user: String,
    /// The account's password.
    pub password: Option<Secret>,
    /// An access token.
    pub token: Option<Secret>,
    /// The servers and users whose invitations are accepted, or `*`; by default, its own server.
    #[serde(default, deserialize_with = "values::inviters")]
    pub invites_from: Option<Vec<String>>,
}

fn yes() -> bool {
    true
}

fn usual_nick() -> String {
    "dicegate".to_owned()
}

fn usual_pace() -> f64 {
    2.0
}
