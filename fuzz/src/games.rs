//! The games, their files, and the rerolls that follow them.

use dicegate_engine::games::{Game, Games, Thrown};
use dicegate_engine::odds::Method;
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Budget, Outcome, Plan, Refused};

use crate::odds::{SLACK, adds_up};
use crate::{dice, limits, refused, rolls, saved_otherwise, worded};

/// A file is a game or has a fault within it. What follows a form feed is typed after the game's word.
pub fn loaded(input: &[u8]) {
    let (file, typed) = input.split_at(input.iter().position(|byte| *byte == 0x0c).unwrap_or(input.len()));
    let load = |file: &[u8]| Game::load(&dicegate_formats::text(file), &mut Budget::new(limits()));
    let game = match load(file) {
        Ok(game) => game,
        Err(fault) => {
            worded(&fault.phrase());
            let lines = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count();
            return assert!(fault.line.is_none_or(|line| (1..=lines).contains(&line)), "{fault}");
        }
    };
    for again in [game.source().as_bytes(), &saved_otherwise(game.source().as_bytes())] {
        assert_eq!(load(again).unwrap().source(), game.source());
    }
    worded(&game.help());
    let games = Games::built_in().after([&game]);
    check_among(&games, &game.example());
    check_among(&games, &format!("{} {}", game.name(), dicegate_encoding::decode(typed).trim()));
}

/// Tells whether the text is a game's roll. What follows a `|` is a later command, which may reroll it.
pub fn check(text: &str) -> bool {
    check_among(Games::built_in(), text)
}

fn check_among(games: &Games, text: &str) -> bool {
    let (first, later) = text.split_once('|').unwrap_or((text, ""));
    let Some(game) = games.at_start_of(first) else { return false };
    if let Some(thrown) = play(Plan::read(first, games, rolls::reader()))
        && let Some(reroll) = games.reroll_in(later).filter(|reroll| reroll.game() == game)
    {
        let plan = Plan::reroll(&reroll, &thrown);
        assert!(plan.iter().all(Plan::is_reroll));
        play(plan);
    }
    true
}

fn allowed<T>(result: Result<T, Refused>) -> Option<T> {
    let check = |refusal: &Refused| match refusal {
        Refused::InText(text, error) => refused(error, text),
        Refused::Whole(problem) => worded(&problem.phrase()),
    };
    result.inspect_err(check).ok()
}

/// Checks a roll, and gives its dice if they can be rerolled.
fn play(plan: Result<Plan, Refused>) -> Option<Thrown> {
    let plan = allowed(plan)?;
    let roll = || plan.roll(&mut dice(), &mut Budget::new(limits()));
    let outcome = allowed(roll())?;
    assert_eq!(roll().unwrap().to_string(), outcome.to_string());
    outcome.game_verdict().into_iter().chain(outcome.dice().filter_map(|(role, _)| role)).for_each(worded);
    check_odds(&plan, &outcome);
    plan.thrown(&outcome)
}

fn check_odds(plan: &Plan, outcome: &Outcome<'_>) {
    let Some(odds) = allowed(plan.odds(&mut dice(), &mut Budget::new(limits()))) else { return };
    adds_up(&odds);
    let verdicts = odds.game_verdicts();
    verdicts.iter().chain(odds.besides()).for_each(|(phrase, _)| worded(phrase));
    if odds.failure().is_some() || matches!(odds.method(), Method::Simulated { .. }) {
        return;
    }
    assert!(verdicts.is_empty() || (verdicts.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < SLACK);
    for (total, foreseen) in outcome.totals().zip(odds.totals()) {
        assert!(foreseen.chances().iter().any(|(value, _)| *value == total), "{outcome} is not in {odds:?}");
    }
    // A game's file may have the odds leave out some parts of its verdict.
    if plan.game().is_some_and(|game| game.source().to_lowercase().contains("without")) {
        return;
    }
    let is_foreseen = |verdict: &Phrase| verdicts.iter().any(|(listed, _)| verdict.to_string() == listed.to_string());
    assert!(outcome.game_verdict().is_none_or(is_foreseen), "{outcome} is not in {odds:?}");
}
