//! What a built-in game has to say about itself, and how the engine reads and rolls it.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use super::arguments::Arguments;
use super::judgement::Judgement;
use super::odds::{self, Falls};
use super::options::{self, Offer, RerollFaces};
use super::thrower::Thrower;
use super::weights::Weights;
use super::{Definition, Game, GameRoll, Play, Reroll, Test, comment, modifier};
use crate::budget::Budget;
use crate::draw::Draw;
use crate::error::{At, Problem, Refused, Result, Unlocated};
use crate::odds::Odds;
use crate::reader::{Reader, Roll};
use crate::roll::Roller;
use crate::roll::outcome::{GameResult, Results};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Known, Options, Scanner};
use crate::words::{Phrase, Worded, phrase};

/// One test of a game, with the options that the player gave it.
///
/// A roll is `throw`, then the dice of the modifier, then `judge`. The odds are `judge` on each of
/// `falls`, so that no verdict is decided in two places.
pub(super) trait Rules: Debug + Send + Sync + Sized + 'static {
    const NAME: &str;
    const TITLE: &str;
    const USAGE: &str;
    const OPTIONS: &[Offer] = &[];

    /// All that the total and the verdict need to know of the dice.
    type Fall: Copy + Ord;

    /// Reads what follows the game's word.
    fn read(arguments: &mut Arguments<'_>) -> Result<Self>;

    /// The word of the game's own notation that a text starts with.
    fn word_at(text: &str) -> Option<Known> {
        options::option_at(Self::OPTIONS, text)
    }

    /// The same test on dice that have fallen, for a game that offers a reroll.
    fn reroll(&self, faces: &RerollFaces) -> Result<Self> {
        Err(Problem::NoEarlierDice.at(faces.span))
    }

    /// Draws the game's own dice, and lays them out.
    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Self::Fall>;

    /// The total and the verdict, given what the modifier came to.
    fn judge(&self, fall: Self::Fall, modifier: i64) -> (i64, Judgement);

    /// The chance of each fall. Trying every throw suits a few dice; pools and dice that explode
    /// need a way of their own.
    fn falls(&self, _: &mut Budget) -> Unlocated<Weights<Self::Fall>> {
        odds::of_every_throw(|thrower| self.throw(thrower))
    }

    /// Chances that overlap with the verdicts and with each other.
    fn besides(&self, _: &mut Budget) -> Unlocated<Vec<(Phrase, f64)>> {
        Ok(Vec::new())
    }
}

struct BuiltIn<R>(PhantomData<R>);

pub(super) fn game<R: Rules>() -> Game {
    Game(Arc::new(BuiltIn::<R>(PhantomData)))
}

impl<R: Rules> Options for BuiltIn<R> {
    fn option_at(&self, text: &str) -> Option<Known> {
        R::word_at(text)
    }
}

impl<R: Rules> Definition for BuiltIn<R> {
    fn name(&self) -> &str {
        R::NAME
    }

    fn title(&self) -> &str {
        R::TITLE
    }

    fn usage(&self) -> &str {
        R::USAGE
    }

    fn help(&self) -> Phrase {
        phrase!(format!("game-help-{}", R::NAME))
    }

    fn reroll_option(&self) -> Option<&'static str> {
        R::OPTIONS.iter().find_map(Offer::as_reroll)
    }

    fn read(&self, game: &Game, text: &str, reader: Reader) -> std::result::Result<GameRoll, Refused> {
        let plain = PlainText::new(text);
        match read::<R>(game, &plain, reader) {
            Ok((play, mut roll)) => {
                roll.offsets = plain.offsets;
                Ok(GameRoll { play, roll, text: text.to_owned() })
            }
            Err(error) if error.limit().is_some() => Err(Refused::in_text(text)(plain.offsets.locate(error))),
            Err(error) => Err(Refused::in_text(text)(
                with_usage(error.problem(), game).at(plain.offsets.original_span(error.at())),
            )),
        }
    }
}

fn read<R: Rules>(game: &Game, plain: &PlainText<'_>, reader: Reader) -> Result<(Play, Roll)> {
    let scan = Scanner { games: Some(game), ..Scanner::default() }.scan(&plain.text);
    let mut arguments = Arguments::new(plain, &scan, R::OPTIONS, reader.own_limits());
    let heading = arguments.heading();
    if Reroll::of(game, plain.as_typed(Span::new(0, plain.text.len()))).is_some() {
        return Err(super::reroll::no_earlier_roll().at(heading));
    }
    comment::check_labels(&plain.text, &scan, R::OPTIONS)?;
    let mut rules = R::read(&mut arguments)?;
    if let Some(faces) = &arguments.reroll {
        rules = rules.reroll(faces)?;
    }
    let mut roll = modifier::read(plain, arguments.modifier, reader)?;
    if let Some(found) = scan.comment {
        comment::add(&mut roll, plain, found, R::OPTIONS)?;
    }
    // The faces of the first roll are shown among the dice of a reroll.
    let shown = Span::new(heading.start, arguments.reroll.as_ref().map_or(heading.end, |faces| faces.from));
    let heading = shown.of(&plain.text).trim_end().to_owned();
    Ok((Play { game: game.clone(), test: Arc::new(rules), heading, is_reroll: arguments.reroll.is_some() }, roll))
}

pub(super) fn with_usage(problem: &Problem, game: &Game) -> Problem {
    Problem::Other(problem.kind(), phrase!("game-with-usage", problem = problem.phrase(), usage = game.usage()))
}

impl<R: Rules> Test for R {
    fn roll(&self, play: &Play, roll: &Roll, mut roller: Roller<'_>) -> Result<Results> {
        let mut thrower = Thrower::new(&mut roller);
        let fall = self.throw(&mut thrower).at(play.span())?;
        let groups = thrower.groups;
        let mut results = roller.run(roll.program())?;
        let added = modifier::total_in(&mut results).at(play.span())?;
        let (total, judgement) = self.judge(fall, modifier::as_whole(*added).at(play.span())?);
        *added = total.into();
        let working = Some(modifier::working(roll, play.heading.clone(), groups));
        Ok(Results { game: Some(GameResult { working, verdict: judgement.phrase() }), ..results })
    }

    fn odds(&self, play: &Play, roll: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
        let falls =
            Falls { weights: self.falls(budget).at(play.span())?, judge: |fall, added| self.judge(fall, added) };
        let besides = self.besides(budget).at(play.span())?;
        let modifier = modifier::odds(roll, source, budget)?;
        Ok(Odds { besides, ..falls.with(modifier, budget).at(play.span())? })
    }

    fn reroll(&self, faces: &RerollFaces) -> Result<Arc<dyn Test>> {
        Ok(Arc::new(Rules::reroll(self, faces)?))
    }
}
