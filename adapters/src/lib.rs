//! The platforms that dicegate speaks, behind one interface.
//!
//! An [`Adapter`] turns a platform's events into [`Message`]s, and a [`Reply`] into the platform's
//! text: styled, escaped, fitted and paced. It knows nothing of dice or commands.
// matrix-sdk's futures nest deeper than the compiler's default allows.
#![recursion_limit = "256"]
// What the platforms share is not all used by a build that has only some of them.
#![cfg_attr(not(all(feature = "console", feature = "discord", feature = "irc", feature = "matrix")), allow(dead_code))]

#[cfg(feature = "console")]
pub mod console;
#[cfg(feature = "discord")]
pub mod discord;
#[cfg(feature = "irc")]
pub mod irc;
#[cfg(feature = "matrix")]
pub mod matrix;
pub mod render;

mod adapter;
mod bridge;
mod channel;
mod ids;
mod mask;
mod menu;
mod message;
mod notebook;
mod relay;
mod reply;

pub use adapter::{Adapter, Ending, Failure, Link, supervise};
pub use bridge::Mark;
pub use channel::Channel;
pub use ids::{Place, Platform, PlayerId};
pub use mask::matches_mask;
pub use menu::{Call, Completion, Entry, Field, FieldKind, Label, Menu, Translation};
pub use message::{Addressing, Message, Player, Responder, Rights, SendError};
pub use notebook::{Note, Notebook};
pub use reply::{Button, File, Line, Part, Reply, Span, Style};

/// Chooses rustls's provider for the process. Left to itself, it panics when there are two or none.
#[cfg(any(feature = "discord", feature = "irc", feature = "matrix"))]
fn crypto_provider() -> std::sync::Arc<rustls::crypto::CryptoProvider> {
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    // It fails only when one is installed already.
    let _ = provider.clone().install_default();
    provider.into()
}
