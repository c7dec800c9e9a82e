//! dicegate's settings, typed and checked. They come from a TOML file, which the environment
//! overrides. `dicegate.example.toml`, beside this crate's manifest, explains each one.

mod discord;
mod environment;
mod error;
mod file;
mod irc;
mod load;
mod matrix;
mod secrets;
mod settings;
mod values;

pub use discord::Discord;
pub use error::Error;
pub use irc::Irc;
pub use load::{Loaded, Sources};
pub use matrix::Matrix;
pub use settings::{Limits, Log, LogLevel, Metrics, Settings};
pub use values::Secret;
