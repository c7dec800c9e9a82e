//! A d20 with four degrees of success, which a natural 20 or 1 moves by a step.

use super::dnd::{d20, natural};
use super::kit::*;

#[derive(Debug)]
pub(super) struct Pathfinder {
    advantage: Option<Keep>,
    vs: Option<i64>,
}

impl Rules for Pathfinder {
    const NAME: &str = "pf2e";
    const TITLE: &str = "Pathfinder 2e";
    const USAGE: &str = "pf2e [MOD] [adv] [dis] [vs N]";
    type Fall = i64;

    fn read(line: &mut Line<'_>) -> Result<Self> {
        line.read_modifier()?;
        let options = Options::read(line, &[ADV, DIS, VS])?;
        Ok(Self { advantage: options.advantage(), vs: options.number("vs") })
    }

    fn throw(&self, tray: &mut Tray<'_>) -> Unplaced<i64> {
        d20(tray, self.advantage, 20)
    }

    fn judge(&self, die: i64, modifier: i64) -> (i64, Verdict) {
        let total = die + modifier;
        let Some(vs) = self.vs else { return (total, natural(die).alone()) };
        let degree = match total - vs {
            10.. => 3,
            0.. => 2,
            -9.. => 1,
            _ => 0,
        };
        let part = match degree + i64::from(die == 20) - i64::from(die == 1) {
            3.. => CRITICAL_SUCCESS,
            2 => SUCCESS,
            1 => FAILURE,
            _ => CRITICAL_FAILURE,
        };
        (total, part.alone())
    }
}
