//! Games: each rolls its own test, and says the result in its own words.
//!
//! ```
//! use dicegate_engine::games::Games;
//! use dicegate_engine::{Budget, Dictated, Limits, Plan, Reader};
//!
//! let plan = Plan::read("dnd +2 dc 25 Stealth", Games::built_in(), Reader::default()).unwrap();
//! let outcome = plan.roll(&mut Dictated::new(&[20]), &mut Budget::new(Limits::default())).unwrap();
//! assert_eq!(outcome.to_string(), "dnd +2 dc 25 → [20★] + 2 = 22: Failure, natural 20");
//! assert_eq!(plan.comment(), Some("Stealth"));
//! ```
//!
//! A game is a TOML file, as `docs/writing-games.md` describes it. `file/` turns that into `Rules`, `read.rs` makes a
//! `Test` of those and what a player typed, and `throw.rs` and `odds/` count its dice for the one judge, `verdict.rs`.
//! To add a built-in game, write its file in the crate's `games/` folder, and list it in `built_in.rs`.

mod arguments;
mod built_in;
mod comment;
mod damage;
mod dice;
mod file;
mod formula;
mod game;
mod given;
mod layout;
mod modifier;
mod odds;
mod parameters;
mod push;
mod read;
mod reroll;
mod rules;
mod short;
mod test;
mod throw;
mod trial;
mod verdict;

use std::sync::Arc;

pub use file::Fault;
pub use game::Game;
pub use reroll::{Reroll, Thrown};
pub use short::Band;

use crate::dialects::Dialect;
use crate::reader::Roll;
use crate::span::Span;
use crate::text::{Keywords, Options, Scanner, plain_text};

/// The games that can be rolled: the built-in ones, and any that were added to them.
#[derive(Clone, Debug)]
pub struct Games {
    /// An earlier one hides a later one of its name, and any hides a built-in one.
    added: Vec<Game>,
}

/// A game's roll that has been read.
pub(crate) struct GameRoll {
    pub play: Play,
    /// What is in a dialect: the modifier, or all of a roll that the game only judges.
    pub roll: Roll,
    /// The text that errors point into.
    pub text: String,
}

/// What a game does with a roll.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub game: Game,
    pub test: Arc<test::Test>,
    /// The roll in plain characters, without its comment.
    pub heading: String,
    pub is_reroll: bool,
}

impl Games {
    /// Those that come with the engine. A game's file is read when it is first needed.
    pub fn built_in() -> &'static Self {
        static ONLY: Games = Games { added: Vec::new() };
        &ONLY
    }

    /// Adds a game, which hides any other of its name.
    pub fn add(&mut self, game: Game) {
        self.added.insert(0, game);
    }

    /// These games, after some that hide any of the same names. Of those, an earlier one hides a later one.
    pub fn after<'g>(&'g self, nearer: impl IntoIterator<Item = &'g Game>) -> Self {
        Self { added: nearer.into_iter().chain(&self.added).cloned().collect() }
    }

    /// Every game that is not hidden, the built-in ones last.
    pub fn all(&self) -> impl Iterator<Item = &Game> + Clone {
        let each = self.added.iter().chain(built_in::all()).enumerate();
        each.filter(|(index, game)| !self.added.iter().take(*index).any(|nearer| nearer == *game)).map(|(_, game)| game)
    }

    /// The game of this word, in any letter case.
    pub fn named(&self, word: &str) -> Option<&Game> {
        let word = word.to_lowercase();
        self.added.iter().chain(built_in::all()).find(|game| game.name() == word)
    }

    /// The game whose word starts the text, and is followed by a space, a sign or the end.
    pub fn at_start_of(&self, text: &str) -> Option<&Game> {
        let plain = plain_text(text);
        let word = first_word(plain.trim_start())?;
        self.named(word)
    }

    /// The scanner for a roll of these games, or else in this dialect.
    pub fn scanner(&self, dialect: Option<Dialect>) -> Scanner<'_> {
        Scanner { games: Some(self), ..dialect.map_or_else(Scanner::default, Dialect::scanner) }
    }
}

impl Keywords for Games {
    fn game_at(&self, text: &str) -> Option<(usize, &dyn Options)> {
        let word = first_word(text)?;
        Some((word.len(), self.named(word)?))
    }
}

impl Keywords for Game {
    fn game_at(&self, text: &str) -> Option<(usize, &dyn Options)> {
        Some((first_word(text)?.len(), self))
    }
}

impl Play {
    /// Where a fault of the whole roll is.
    fn span(&self) -> Span {
        Span::new(0, self.heading.len())
    }
}

/// The word that a plain text starts with, if a game's word could end as it does.
fn first_word(text: &str) -> Option<&str> {
    let (word, after) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
    let is_ended = after.chars().next().is_none_or(|next| next.is_whitespace() || next == '+' || next == '-');
    (is_ended && word.starts_with(char::is_alphabetic)).then_some(word)
}
