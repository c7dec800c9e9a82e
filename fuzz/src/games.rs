//! The games, and the rerolls that follow them.

use dicegate_engine::games::{Games, Thrown};
use dicegate_engine::odds::Method;
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Budget, Outcome, Plan, Refused};

use crate::odds::{SLACK, adds_up};
use crate::{dice, limits, refused, rolls, worded};

/// The odds of a pool are bounded by its size, not by the limits, and those of a large one are slow.
const MOST_DICE_FOR_ODDS: usize = 8;

/// Tells whether the text is a game's roll. What follows a `|` is a later command, which may reroll it.
pub fn check(text: &str) -> bool {
    let games = Games::built_in();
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
    if outcome.dice().count() <= MOST_DICE_FOR_ODDS {
        check_odds(&plan, &outcome);
    }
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
    // A verdict may go on to say what the odds list besides, such as a number of threats.
    let is_foreseen =
        |verdict: &Phrase| verdicts.iter().any(|(start, _)| verdict.to_string().starts_with(&start.to_string()));
    assert!(outcome.game_verdict().is_none_or(is_foreseen), "{outcome} is not in {odds:?}");
}
