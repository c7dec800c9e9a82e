//! dicegate's settings, typed and checked. They come from a TOML file, which the environment
//! overrides. `dicegate.example.toml`, beside this crate's manifest, explains each one.

mod discord;
mod environment;
mod error;
mod file;
mod irc;
mod load;
mod matrix;
mod play;
mod secrets;
mod settings;
mod store;
mod values;

pub use discord::Discord;
pub use error::Error;
pub use irc::Irc;
pub use load::{Loaded, Sources};
pub use matrix::Matrix;
pub use play::{Band, Defaults, Macro, System};
pub use settings::{Access, Limits, Log, LogFormat, LogLevel, Metrics, Settings};
pub use store::{History, Store};
pub use values::Secret;

/// A settings file to start from, which explains every key.
pub const EXAMPLE: &str = include_str!("../dicegate.example.toml");
