//! The one scanner. It tells the notation of a roll from the player's own words, and reads neither.
//!
//! It knows no dialect, macro, statistic or game. Dialects give it their words and comment marks,
//! games their options, and its caller the names that are yet to be replaced.

mod advantage;
pub(crate) mod brackets;
mod flags;
pub(crate) mod plain;
mod scanner;
mod spoilers;
mod start;
pub(crate) mod token;
mod vocabulary;
mod walk;

pub(crate) use advantage::Advantage;
pub use advantage::d20_with_advantage;
pub(crate) use flags::{Flag, SetView};
pub use flags::{Flags, Style};
pub use plain::{QUOTES, is_invisible, narrow, plain_spaces, plain_text, with_or_without_full_stop, without_full_stop};
pub use scanner::Scanner;
pub(crate) use scanner::{Comment, Keywords, Known, Options, Role, Scan, Segment, SegmentKind, before_hash};
pub(crate) use spoilers::without_spoilers;
pub use spoilers::{SPOILER_BARS, spoilers};
pub use start::Start;
pub(crate) use vocabulary::{Mark, Vocabulary, Words, are_modifiers};
pub(crate) use walk::{name_length, repeated};
