//! The last resort: rolling many times.

use super::Method;
use super::table::{Ledger, Table};
use super::work::{Tried, Work, require};
use crate::draw::{Draw, Fair, Seed};
use crate::error::Error;
use crate::roll::guide::Supply;
use crate::roll::run_counting;
use crate::tree::Program;

/// These give margins of error of 5% and of 0.2%.
const FEWEST_ROLLS: u64 = 385;
const MOST_ROLLS: u64 = 250_000;

/// Rolls once, with the same dice each time, and gives the error if there is one.
pub(super) fn trial(program: &Program, work: &mut Work) -> Tried<Option<Error>> {
    let mut dice = Fair::from_seed(Seed([0; 32]));
    Ok(work.roller(|limits| run_counting(program, Supply::Dice(&mut dice), limits))?.err())
}

pub(super) fn odds(program: &Program, source: &mut dyn Draw, work: &mut Work) -> Tried<(Table, Method)> {
    let mut ledger = Ledger::default();
    let mut rolls = 0;
    let allowed = work.left();
    // Stopping well short of the end leaves no roll unfinished, which would favour the cheap ones.
    while rolls < MOST_ROLLS && work.left() > allowed / 8 {
        let roll = work.share(90, |work| work.roller(|limits| run_counting(program, Supply::Dice(source), limits)))?;
        ledger.record(roll, 1.0, work)?;
        rolls += 1;
        let spent = allowed - work.left();
        let is_hopeless = spent > allowed / 20 && spent / rolls > allowed / FEWEST_ROLLS * 2;
        if is_hopeless && rolls < FEWEST_ROLLS {
            break;
        }
    }
    require(rolls >= FEWEST_ROLLS || rolls > 0 && ledger.mass == 0.0)?;
    // The error is greatest for an even chance.
    let margin = 1.96 * (0.25 / rolls as f64).sqrt();
    Ok((ledger.into_table(rolls as f64, false), Method::Simulated { rolls, margin }))
}
