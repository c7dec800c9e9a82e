//! Rerolls that are decided after the dice have been seen. The engine remembers nothing, so a roll
//! hands out what must be kept, and a later command is completed from that.

use std::sync::Arc;

use super::arguments::Arguments;
use super::parameters::Kind;
use super::push::EarlierFaces;
use super::read::with_usage;
use super::{Game, GameRoll, Games, Play};
use crate::error::{ErrorKind, Problem, Refused};
use crate::limits::Limits;
use crate::reader::Roll;
use crate::span::Span;
use crate::text::Scanner;
use crate::text::plain::PlainText;
use crate::words::phrase;

/// A reroll that names no earlier dice, such as `vtm willpower 10,3` or `yze push`.
#[derive(Clone, Debug)]
pub struct Reroll {
    game: Game,
    option: String,
    named: Vec<i64>,
    comment: String,
}

/// The dice of a roll that may yet be rerolled.
#[derive(Clone, Debug)]
pub struct Thrown {
    play: Play,
    roll: Roll,
    faces: Vec<i64>,
}

impl Games {
    /// The reroll that a text asks for, if it is one.
    pub fn reroll_in(&self, text: &str) -> Option<Reroll> {
        Reroll::of(self.at_start_of(text)?, text)
    }
}

impl Reroll {
    pub(super) fn of(game: &Game, text: &str) -> Option<Self> {
        let (_, option) = game.rules().ok()?.parameters.of_kind(Kind::Push)?;
        let plain = PlainText::new(text);
        let scan = Scanner { games: Some(game), ..Scanner::default() }.scan(&plain.text);
        let limits = Limits::default();
        let mut arguments = Arguments::new(&plain, Some(&scan), &limits);
        arguments.take_word(|word| option.is_called(word)).then_some(())?;
        let named = arguments.faces().ok()?;
        let comment = scan.comment.map_or("", |comment| plain.as_typed(comment.words)).trim().to_owned();
        arguments.is_at_end().then(|| Self { game: game.clone(), option: option.name.clone(), named, comment })
    }

    /// The game whose last roll it wants.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its refusal where no earlier roll can be at hand, as among other rolls.
    pub fn without_earlier_dice(&self) -> Refused {
        with_usage(&no_earlier_roll(), &self.game).into()
    }

    pub(crate) fn complete(&self, earlier: &Thrown) -> Result<GameRoll, Refused> {
        let named = self.named.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        let heading = format!("{} {} {named}", earlier.play.heading, self.option).trim_end().to_owned();
        let span = Span::new(earlier.play.heading.len() + 1, heading.len());
        let faces = EarlierFaces { named: self.named.clone(), earlier: earlier.faces.clone(), span, from: span.end };
        let test =
            earlier.play.test.pushing(faces).map_err(|error| with_usage(error.problem(), &self.game).at(error.at()));
        let test = Arc::new(test.map_err(Refused::in_text(&heading))?);
        let mut roll = earlier.roll.clone();
        if !self.comment.is_empty() {
            roll.comment.clone_from(&self.comment);
        }
        let play = Play { game: self.game.clone(), test, heading: heading.clone(), is_reroll: true };
        Ok(GameRoll { play, roll, text: heading })
    }
}

pub(super) fn no_earlier_roll() -> Problem {
    Problem::Other(ErrorKind::Reference, phrase!("game-no-earlier-roll"))
}

impl Thrown {
    /// What a reroll needs of a roll whose own dice showed these faces, if the game allows one.
    pub(crate) fn of(play: &Play, roll: &Roll, faces: impl Iterator<Item = i64>) -> Option<Self> {
        play.test.rules.parameters.of_kind(Kind::Push).filter(|_| !play.is_reroll)?;
        Some(Self { play: play.clone(), roll: roll.clone(), faces: faces.collect() })
    }

    /// Its game.
    pub fn game(&self) -> &Game {
        &self.play.game
    }

    /// The roll with its comment, from which [`Plan::fallen`](crate::Plan::fallen) makes it again.
    pub fn text(&self) -> String {
        self.roll
            .comment()
            .map_or_else(|| self.play.heading.clone(), |words| format!("{} # {words}", self.play.heading))
    }

    /// The faces that its dice show.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.play.test) + 3 * self.text().len() + size_of_val(&self.faces[..])
    }
}
