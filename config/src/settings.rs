//! What can be set, and the defaults.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use serde::Deserialize;

use crate::{Defaults, Discord, History, Irc, Macro, Matrix, Store, System, values};

/// All the settings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Where all that the daemon writes goes. It is `None` only if the system has no place for it.
    pub state_dir: Option<PathBuf>,
    /// The log.
    pub log: Log,
    /// The monitoring endpoints.
    pub metrics: Metrics,
    /// What a player may ask for.
    pub limits: Limits,
    /// Who gets no answer.
    pub access: Access,
    /// Where players' data is kept.
    pub store: Store,
    /// How many past rolls are kept.
    pub history: History,
    /// What channels start with.
    pub defaults: Defaults,
    /// The operator's macros, in order.
    pub macros: Vec<Macro>,
    /// The operator's game systems, by the word that rolls them.
    pub systems: BTreeMap<String, System>,
    /// A folder of files, each of which is a game system.
    pub systems_dir: Option<PathBuf>,
    /// IRC networks, by name.
    pub irc: BTreeMap<String, Irc>,
    /// Matrix accounts, by name.
    pub matrix: BTreeMap<String, Matrix>,
    /// The Discord bot.
    pub discord: Option<Discord>,
}

/// `[access]`
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Access {
    /// The ids of players and places, in which `*` stands for any text.
    #[serde(deserialize_with = "values::masks")]
    pub ignore: Vec<String>,
}

/// `[log]`
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Log {
    /// The least severe of dicegate's own messages that are written.
    pub level: LogLevel,
    /// How each message is written.
    pub format: LogFormat,
}

/// The form of the log.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    /// A line of text, with `key=value` fields.
    #[default]
    Text,
    /// A JSON object a line.
    Json,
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
pub struct Metrics {
    /// Where `/metrics`, `/healthz` and `/readyz` are served; nowhere, if it is not set.
    #[serde(deserialize_with = "values::address")]
    pub listen: Option<SocketAddr>,
}

/// `[limits]`. The engine has its own default for each limit on rolls that is not set.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    /// Characters in a command after macros.
    #[serde(deserialize_with = "values::between::<_, 1, 400_000>")]
    pub expanded_characters: Option<u64>,
    /// Steps of work for one set of odds.
    #[serde(deserialize_with = "values::between::<_, 1_000, 1_000_000_000_000>")]
    pub odds_work: Option<u64>,
    /// Macros in one scope.
    pub macros: u32,
    /// Sheets of one player in one place.
    pub sheets: u32,
    /// Bytes of an imported file.
    pub import_bytes: u32,
    /// Random tables in a channel.
    pub tables: u32,
    /// Entries in one random table or turn order, and game masters in a channel.
    pub entries: u32,
    /// Bytes stored for one place, with its players' sheets, or for one player apart from any place.
    pub place_bytes: u64,
    account_bytes: Option<u64>,
    /// Bytes stored for all places and players together, past rolls apart.
    pub store_bytes: u64,
}

impl Limits {
    /// Bytes that one account may add to the store, in all places together.
    pub fn account_bytes(&self) -> u64 {
        self.account_bytes.unwrap_or(self.store_bytes / 20)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            user_commands_per_minute: 60,
            command_characters: None,
            dice: None,
            sides: None,
            nesting: None,
            repeats: None,
            work: None,
            sentence_bytes: None,
            expanded_characters: None,
            odds_work: None,
            macros: 500,
            sheets: 100,
            import_bytes: 5_000_000,
            tables: 100,
            entries: 200,
            place_bytes: 10_000_000,
            account_bytes: None,
            store_bytes: 1_000_000_000,
        }
    }
}
