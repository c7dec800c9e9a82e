//! What a game must pass before it is offered: its own examples, and a few rolls with each of its options.

use super::parameters::Kind;
use super::rules::{Example, Rules};
use super::{Fault, Game, GameRoll};
use crate::budget::Budget;
use crate::draw::{Dictated, Draw, Fair, Seed};
use crate::error::{ErrorKind, Problem, Refused};
use crate::number::Number;
use crate::reader::Reader;
use crate::roll::Roller;
use crate::roll::guide::Supply;
use crate::words::{Phrase, Worded, phrase};

/// The numbers that stand in for a player's. A game may be senseless with some, but not with all.
const SAMPLES: [i64; 3] = [2, 7, 50];
/// How often a game's own dice are thrown for each sample.
const THROWS: usize = 8;

pub(super) fn run(game: &Game, rules: &Rules, budget: &mut Budget) -> Result<(), Fault> {
    let options = rules.parameters.options().map(|(_, option)| option).filter(|option| option.kind != Kind::Push);
    for option in [None].into_iter().chain(options.map(Some)) {
        let mut faults = Vec::new();
        for number in SAMPLES {
            let option = option.map(|option| format!("{} {}", option.name, option.sample(number))).unwrap_or_default();
            let text = format!("{} {} {option}", game.name(), rules.parameters.sample(number));
            let roll = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let Err(problem) = try_out(game, rules, &roll, budget) else { break };
            let (line, problem) = problem.line_and_problem().unwrap_or((rules.line, &problem));
            faults.push(Fault::at(line, phrase!("game-file-roll-fails", roll, problem)));
        }
        if faults.len() == SAMPLES.len() {
            return Err(faults.swap_remove(0));
        }
    }
    rules.examples.iter().try_for_each(|example| check(game, example, budget).map_err(|it| Fault::at(example.line, it)))
}

fn try_out(game: &Game, rules: &Rules, text: &str, budget: &mut Budget) -> Result<(), Phrase> {
    let read = match read(game, text, budget) {
        Ok(read) => read,
        // The game's own refusals may forbid these arguments.
        Err(refused) if is_of_arguments(&refused, text) => return Ok(()),
        Err(refused) => return Err(refused.problem().phrase()),
    };
    if let Some(comment) = read.roll.comment() {
        return Err(phrase!("game-file-roll-comment", comment));
    }
    let mut dice = Fair::from_seed(Seed([0; 32]));
    let throws = if rules.roll.is_some() { 1 } else { THROWS };
    (0..throws).try_for_each(|_| play(&read, &mut dice, budget).map(drop)).map_err(|problem| problem.phrase())
}

fn is_of_arguments(refused: &Refused, typed: &str) -> bool {
    let is_in_typed = matches!(refused, Refused::InText(text, _) if text == typed);
    is_in_typed && matches!(refused.problem().kind(), ErrorKind::Invalid | ErrorKind::Syntax)
}

fn check(game: &Game, example: &Example, budget: &mut Budget) -> Result<(), Phrase> {
    let roll = format!("{} {}", game.name(), example.arguments).trim_end().to_owned();
    let read = read(game, &roll, budget).map_err(|refused| refused.problem().clone());
    let played = read.and_then(|read| play(&read, &mut Dictated::new(&example.faces), budget));
    let (total, verdict) =
        played.map_err(|problem| phrase!("game-file-example-fails", roll = &roll, problem = problem.phrase()))?;
    if example.total.is_some_and(|expected| total != Some(expected.into())) || verdict != example.verdict {
        return Err(phrase!("game-file-example-differs", roll, total = total.unwrap_or(Number::ZERO), verdict));
    }
    Ok(())
}

fn read(game: &Game, text: &str, budget: &Budget) -> Result<GameRoll, Refused> {
    game.read(text, Reader::default().limits(budget.limits().for_expanded_text()))
}

/// The total that is judged, and the verdict in the first language.
fn play(read: &GameRoll, source: &mut dyn Draw, budget: &mut Budget) -> Result<(Option<Number>, String), Problem> {
    let results = read.play.test.roll(&read.play, &read.roll, Roller::new(Supply::Dice(source), budget));
    let outcome = read.roll.outcome(results).map_err(|error| error.problem().clone())?;
    let total = if read.play.test.has_own_dice() { outcome.totals().next() } else { outcome.totals().last() };
    Ok((total, outcome.game_verdict().map(Phrase::to_string).unwrap_or_default()))
}
