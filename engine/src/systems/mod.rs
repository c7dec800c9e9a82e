//! Game systems: presets that roll a game's own test and say the result in that game's words.
//!
//! ```
//! use dicegate_engine::systems::Preset;
//! use dicegate_engine::{Dictated, Limits};
//!
//! let preset = Preset::read("dnd +2 dc 25 # Stealth", &Limits::default()).unwrap()?;
//! let played = preset.roll(&mut Dictated::new(&[20]))?;
//! assert_eq!(played.total(), 22);
//! assert_eq!(played.verdict().unwrap().to_string(), "Failure, natural 20");
//! assert!(Preset::read("fated", &Limits::default()).is_none());
//! # Ok::<(), dicegate_engine::Error>(())
//! ```
//!
//! To add a system, write its `Rules` in a file of `games/`, list it in that folder's table, and
//! give it its words in `systems.ftl`.

mod chances;
mod follow_up;
mod games;
mod line;
mod modifier;
mod odds;
mod options;
mod played;
mod preset;
mod reroll;
mod rules;
mod tray;
mod verdict;

use std::fmt;

pub use follow_up::FollowUp;
pub use odds::Odds;
pub use played::{Group, Played, ShownDie};
pub use preset::Preset;

use crate::plain_text;
use crate::words::{Phrase, phrase};
use line::Line;
use rules::Definition;

/// One of the game systems.
#[derive(Clone, Copy)]
pub struct System(&'static Definition);

impl System {
    /// Every system.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        games::ALL.iter().map(Self)
    }

    /// The system of this word, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|system| system.name().eq_ignore_ascii_case(word))
    }

    /// The system whose word starts the text, and is followed by a space, a sign or the end.
    pub fn at_start_of(text: &str) -> Option<Self> {
        Line::new(&plain_text(text)).system()
    }

    /// The word that starts its rolls.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The name of the game.
    pub fn title(self) -> &'static str {
        self.0.title
    }

    /// The line to type, with what may be left out in brackets.
    pub fn usage(self) -> &'static str {
        self.0.usage
    }

    /// What its options do, with an example.
    pub fn help(self) -> Phrase {
        phrase!(format!("system-help-{}", self.name()))
    }
}

impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for System {}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
