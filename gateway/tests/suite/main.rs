//! Drives the built binary as players and operators do. The tests that need an IRC or a Matrix
//! server are ignored by a plain `cargo test`; `scripts/test` starts the servers and runs them.
// matrix-sdk's futures nest deeper than the compiler's default allows.
#![recursion_limit = "256"]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(all(feature = "irc", feature = "matrix"))]
mod abilities;
mod cli;
mod console;
mod conversation;
#[cfg(feature = "discord")]
mod discord;
#[cfg(feature = "irc")]
mod irc;
#[cfg(feature = "matrix")]
mod matrix;
mod support;
#[cfg(all(feature = "discord", feature = "irc", feature = "matrix"))]
mod together;
