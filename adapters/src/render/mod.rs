//! A [`Reply`](crate::Reply) as each platform's text: shortened to fit, styled and escaped.
//!
//! Nothing here needs a connection, so it is there whichever platforms are built. Each `render`
//! gives `None` for a reply that is too long even in its shortest form.

pub mod console;
pub mod discord;
pub mod irc;
pub mod matrix;

mod fit;

/// Each line starts with a mark of ours, so that nothing a player typed can pass for a command.
pub(crate) const FIRST_MARK: &str = "🎲 ";
pub(crate) const LATER_MARK: &str = "• ";
