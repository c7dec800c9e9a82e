//! A roll of any kind that is ready.

use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::draw::Draw;
use crate::error::{Error, Refused};
use crate::games::{Game, GameRoll, Games, Play, Reroll, Thrown};
use crate::odds::Odds;
use crate::reader::{Reader, Roll};
use crate::roll::Roller;
use crate::roll::guide::Supply;
use crate::roll::outcome::Outcome;
use crate::sheets::{Character, SheetRoll};
use crate::words::{Phrase, Worded};

/// A plain roll, a sheet's or a game's, which can be rolled any number of times.
#[derive(Clone, Debug)]
pub struct Plan {
    /// After macros and a sheet's values. Errors point into it.
    text: String,
    heading: String,
    roll: Roll,
    play: Option<Play>,
    name: Option<String>,
    character: Option<String>,
    notices: Vec<Phrase>,
}

impl Plan {
    /// Reads a text as it stands, with no macros and no sheet: as a game's roll, or else as `reader` does.
    pub fn read(text: &str, games: &Games, reader: Reader) -> Result<Self, Refused> {
        Self::of_game_or(text, games, reader, || reader.read(text))
    }

    /// The plan of a reroll, from the dice that it rerolls.
    pub fn reroll(reroll: &Reroll, earlier: &Thrown) -> Result<Self, Refused> {
        reroll.complete(earlier).map(Self::from)
    }

    /// Rolls it, with faces from `source`.
    pub fn roll(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Outcome<'_>, Refused> {
        let roller = Roller::new(Supply::Dice(source), budget);
        let results = match &self.play {
            Some(play) => play.test.roll(play, &self.roll, roller),
            None => roller.run(self.roll.program()),
        };
        self.roll.outcome(results).map_err(Refused::in_text(&self.text))
    }

    /// Works out its odds. Faces are drawn from `source` only if they have to be simulated.
    pub fn odds(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds, Refused> {
        let odds = match &self.play {
            Some(play) => play.test.odds(play, &self.roll, source, budget),
            None => self.roll.odds_within(source, budget),
        };
        odds.map_err(Refused::in_text(&self.text))
    }

    /// What to keep of one of its outcomes, if its game lets the player reroll those dice.
    pub fn thrown(&self, outcome: &Outcome<'_>) -> Option<Thrown> {
        Thrown::of(self.play.as_ref()?, &self.roll, outcome)
    }

    /// The whole text, after macros and a sheet's values.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is rolled, without its comment.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// What the player wrote beside the roll.
    pub fn comment(&self) -> Option<&str> {
        self.roll.comment()
    }

    /// The statistic or the saved die that it rolls.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The character whose sheet it uses.
    pub fn character(&self) -> Option<&str> {
        self.character.as_deref()
    }

    /// What the player should know about how it was read.
    pub fn notices(&self) -> impl Iterator<Item = Phrase> {
        self.roll.notices().iter().map(Worded::phrase).chain(self.notices.iter().cloned())
    }

    /// Its game, if it has one.
    pub fn game(&self) -> Option<&Game> {
        self.play.as_ref().map(|play| &play.game)
    }

    /// Whether it rerolls the dice of an earlier roll.
    pub fn is_reroll(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.is_reroll)
    }

    /// The roll, unless it is a game's.
    pub fn in_a_dialect(&self) -> Option<&Roll> {
        self.play.is_none().then_some(&self.roll)
    }

    /// The dialect that read it, unless it is a game's that throws dice of its own.
    pub fn dialect(&self) -> Option<Dialect> {
        self.play.as_ref().is_none_or(|play| !play.test.has_own_dice()).then(|| self.roll.dialect())
    }

    /// The dialect that read its notation, where the player did not choose that.
    pub fn guessed_dialect(&self) -> Option<Dialect> {
        self.roll.dialect_was_guessed().then(|| self.roll.dialect())
    }

    pub(super) fn of_game_or(
        text: &str,
        games: &Games,
        reader: Reader,
        in_a_dialect: impl FnOnce() -> Result<Roll, Error>,
    ) -> Result<Self, Refused> {
        match games.at_start_of(text) {
            Some(game) => game.read(text, reader).map(Self::from),
            None => in_a_dialect()
                .map(|roll| Self::new(text.to_owned(), roll.heading(), roll))
                .map_err(Refused::in_text(text)),
        }
    }

    pub(super) fn with_criticals_of(self, character: &Character<'_>) -> Result<Self, Refused> {
        let SheetRoll { roll, notices, .. } = character.with_template_criticals(self.roll)?;
        Ok(Self { roll, notices, ..self })
    }

    pub(super) fn rolled_by(self, character: Option<&str>) -> Self {
        Self { character: character.map(str::to_owned), ..self }
    }

    fn new(text: String, heading: String, roll: Roll) -> Self {
        Self { text, heading, roll, play: None, name: None, character: None, notices: Vec::new() }
    }
}

impl From<SheetRoll> for Plan {
    fn from(SheetRoll { roll, text, name, notices }: SheetRoll) -> Self {
        Self { name, notices, ..Self::new(text.clone(), text, roll) }
    }
}

impl From<GameRoll> for Plan {
    fn from(GameRoll { play, roll, text }: GameRoll) -> Self {
        let plan = Self::new(text, play.heading.clone(), roll);
        Self { play: Some(play), ..plan }
    }
}
