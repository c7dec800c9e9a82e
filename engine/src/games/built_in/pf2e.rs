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
    const OPTIONS: &[Offer] = &[ADV, DIS, VS];
    type Fall = i64;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        arguments.read_modifier();
        let options = Given::read(arguments)?;
        Ok(Self { advantage: options.advantage(), vs: options.number("vs") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<i64> {
        d20(thrower, self.advantage, 20)
    }

    fn judge(&self, die: i64, modifier: i64) -> (i64, Judgement) {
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
