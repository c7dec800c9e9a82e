//! The games that hold in a place: its own, those that it inherits, the operator's and the built-in ones.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dicegate_adapters::Addressing;
use dicegate_engine::games::{Game, Games};
use serde::{Deserialize, Serialize};

use super::{Cached, Context, Features, Heard};
use crate::store::{self, Document};

/// The file of each of a place's own games, by its name.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameFiles(pub BTreeMap<String, String>);

impl GameFiles {
    pub fn games(self) -> Vec<Game> {
        self.0.into_iter().map(|(name, file)| Game::unread(&name, file)).collect()
    }
}

impl Document for GameFiles {
    const KIND: &'static str = "games";
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        self.0.keys().map(|name| (name.clone(), String::new())).collect()
    }
}

impl Cached for GameFiles {
    type Ready = Vec<Game>;

    fn ready(self) -> store::Result<Vec<Game>> {
        Ok(self.games())
    }

    fn bytes(games: &Vec<Game>) -> usize {
        games.iter().map(Game::memory).sum()
    }
}

impl Context {
    /// Of games that have the same name, the nearest holds.
    pub fn games(&self) -> Cow<'_, Games> {
        let mut own = self.cached::<GameFiles>().flat_map(|(_, games)| games).peekable();
        match own.peek() {
            Some(_) => Cow::Owned(self.config.games.after(own)),
            None => Cow::Borrowed(&self.config.games),
        }
    }
}

impl Features {
    /// Whether a message that starts with this word gets as far as the games, which no command's or dialect's does.
    pub fn leave_to_games(self, word: &str) -> bool {
        let message = format!("!{word}");
        let heard = Heard::of(&message, Addressing::Overheard, "!", self);
        matches!(heard, Some(Heard::Roll(roll)) if roll.text == word && roll.dialect.is_none())
    }
}
