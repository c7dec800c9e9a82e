//! Drives the built binary as players and operators do. The tests that need another
//! server are ignored by a plain `cargo test`; `scripts/test` starts the servers and runs them.
// matrix-sdk's futures nest deeper than the compiler's default allows.
#![recursion_limit = "256"]
// The support for a platform is not all used by a build that lacks another.
#![cfg_attr(not(all(feature = "discord", feature = "irc", feature = "matrix")), allow(dead_code))]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(all(feature = "irc", feature = "matrix"))]
mod abilities;
#[cfg(all(feature = "irc", feature = "matrix"))]
mod bridged;
mod cli;
mod console;
mod conversation;
#[cfg(feature = "discord")]
mod discord;
#[cfg(feature = "irc")]
mod games;
mod irc;
#[cfg(all(feature = "irc", feature = "matrix"))]
mod irc_network;
#[cfg(feature = "irc")]
mod irc_players;
#[cfg(feature = "irc")]
mod irc_rules;
mod layout;
mod limits;
mod manual;
#[cfg(feature = "matrix")]
mod matrix;
#[cfg(all(feature = "irc", feature = "matrix"))]
mod matrix_network;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod newcomer;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod operations;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod operator;
mod outage;
mod phones;
mod play;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod scenes;
#[cfg(feature = "discord")]
mod shares;
mod store;
mod store_faults;
mod support;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod together;
mod typing;
