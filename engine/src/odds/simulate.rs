//! The last resort: rolling many times.

use super::Method;
use super::cost::{Tried, require};
use super::tabulation::{Ledger, Tabulation};
use crate::budget::Budget;
use crate::draw::{Draw, Fair, Seed};
use crate::error::Error;
use crate::roll::guide::Supply;
use crate::roll::run;
use crate::tree::Program;

/// These give margins of error of 5% and of 0.2%.
const FEWEST_ROLLS: u64 = 385;
const MOST_ROLLS: u64 = 250_000;

/// Rolls once, with the same dice each time, and gives the error if there is one.
pub(super) fn trial(program: &Program, budget: &mut Budget) -> Tried<Option<Error>> {
    let mut dice = Fair::from_seed(Seed([0; 32]));
    Ok(budget.roller(|budget| run(program, Supply::Dice(&mut dice), budget))?.err())
}

pub(super) fn odds(program: &Program, source: &mut dyn Draw, budget: &mut Budget) -> Tried<(Tabulation, Method)> {
    let mut ledger = Ledger::default();
    let mut rolls = 0;
    let allowed = budget.odds_work_left();
    // Stopping well short of the end leaves no roll unfinished, which would favour the cheap ones.
    while rolls < MOST_ROLLS && budget.odds_work_left() > allowed / 8 {
        let roll = budget.share(90, |budget| budget.roller(|budget| run(program, Supply::Dice(source), budget)))?;
        ledger.record(roll, 1.0, budget)?;
        rolls += 1;
        let spent = allowed - budget.odds_work_left();
        let is_hopeless = spent > allowed / 20 && spent / rolls > allowed / FEWEST_ROLLS * 2;
        if is_hopeless && rolls < FEWEST_ROLLS {
            break;
        }
    }
    require(rolls >= FEWEST_ROLLS || rolls > 0 && ledger.mass == 0.0)?;
    // The error is greatest for an even chance.
    let margin = 1.96 * (0.25 / rolls as f64).sqrt();
    Ok((ledger.into_tabulation(rolls as f64, false), Method::Simulated { rolls, margin }))
}
