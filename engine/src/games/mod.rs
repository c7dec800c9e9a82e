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
//! To add a game, write its `Rules` in a file of `built_in/`, list it in that folder's `mod.rs`, and
//! give it its words in `words/games/`.

mod arguments;
mod bands;
mod built_in;
mod comment;
mod dice;
mod judgement;
mod modifier;
mod odds;
mod options;
mod reroll;
mod rules;
mod thrower;
mod weights;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub use bands::Band;
pub use reroll::{Reroll, Thrown};

use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::draw::Draw;
use crate::error::{Problem, Refused, Result};
use crate::odds::Odds;
use crate::reader::{Reader, Roll};
use crate::roll::Roller;
use crate::roll::outcome::Results;
use crate::span::Span;
use crate::text::{Keywords, Options, Scanner, plain_text};
use crate::words::Phrase;

/// The games that can be rolled.
#[derive(Clone, Debug)]
pub struct Games(Vec<Game>);

/// One game: a built-in one, or a roll with [bands](Game::with_bands) of totals.
#[derive(Clone)]
pub struct Game(Arc<dyn Definition>);

trait Definition: Options + Send + Sync {
    fn name(&self) -> &str;
    fn title(&self) -> &str;
    fn usage(&self) -> &str;
    fn help(&self) -> Phrase;

    fn takes_a_number(&self) -> bool {
        true
    }

    /// The option that rerolls dice once they have been seen, if the game has one.
    fn reroll_option(&self) -> Option<&'static str> {
        None
    }

    /// Reads a text that starts with the game's word.
    fn read(&self, game: &Game, text: &str, reader: Reader) -> std::result::Result<GameRoll, Refused>;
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
    pub test: Arc<dyn Test>,
    /// The roll in plain characters, without its comment.
    pub heading: String,
    pub is_reroll: bool,
}

/// One test of a game, with the options that the player gave it.
pub(crate) trait Test: fmt::Debug + Send + Sync {
    /// Otherwise all its dice are those of the notation.
    fn has_own_dice(&self) -> bool {
        true
    }

    fn roll(&self, play: &Play, roll: &Roll, roller: Roller<'_>) -> Result<Results>;

    fn odds(&self, play: &Play, roll: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds>;

    /// The same test on dice that have fallen already, some of which are rolled again.
    fn reroll(&self, faces: &options::RerollFaces) -> Result<Arc<dyn Test>> {
        Err(Problem::NoEarlierDice.at(faces.span))
    }
}

impl Games {
    /// Those that come with the engine.
    pub fn built_in() -> &'static Self {
        static ALL: LazyLock<Games> = LazyLock::new(|| Games(built_in::all()));
        &ALL
    }

    /// Adds a game after the others.
    pub fn add(&mut self, game: Game) {
        self.0.push(game);
    }

    /// Every game.
    pub fn all(&self) -> impl Iterator<Item = &Game> + Clone {
        self.0.iter()
    }

    /// The game of this word, in any letter case.
    pub fn named(&self, word: &str) -> Option<&Game> {
        let word = word.to_lowercase();
        self.all().find(|game| game.name() == word)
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
        Some((word.len(), &*self.named(word)?.0))
    }
}

impl Game {
    /// The word that starts its rolls.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The name of the game.
    pub fn title(&self) -> &str {
        self.0.title()
    }

    /// The line to type, with what may be left out in brackets.
    pub fn usage(&self) -> &str {
        self.0.usage()
    }

    /// Whether a number straight after its word is its own.
    pub fn takes_a_number(&self) -> bool {
        self.0.takes_a_number()
    }

    /// What it rolls, and what its options do.
    pub fn help(&self) -> Phrase {
        self.0.help()
    }

    pub(crate) fn read(&self, text: &str, reader: Reader) -> std::result::Result<GameRoll, Refused> {
        reader.own_limits().check_length(text).map_err(Refused::in_text(text))?;
        self.0.read(self, text, reader)
    }
}

impl Keywords for Game {
    fn game_at(&self, text: &str) -> Option<(usize, &dyn Options)> {
        Some((first_word(text)?.len(), &*self.0))
    }
}

impl Play {
    /// Where a fault of the whole roll is.
    fn span(&self) -> Span {
        Span::new(0, self.heading.len())
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The word that a plain text starts with, if a game's word could end as it does.
fn first_word(text: &str) -> Option<&str> {
    let (word, after) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
    let is_ended = after.chars().next().is_none_or(|next| next.is_whitespace() || next == '+' || next == '-');
    (is_ended && word.starts_with(char::is_alphabetic)).then_some(word)
}
