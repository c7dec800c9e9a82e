//! A d20 and a modifier, as a check or as an attack.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Dnd {
    advantage: Option<Keep>,
    vs: Option<i64>,
    /// The lowest die that is a critical hit. Only an attack has one.
    crit: Option<i64>,
}

impl Rules for Dnd {
    const NAME: &str = "dnd";
    const TITLE: &str = "D&D 5e";
    const USAGE: &str = "dnd [MOD] [adv] [dis] [vs N] [attack] [ac N] [crit N]";
    const OPTIONS: &[Offer] =
        &[ADV, DIS, VS, Offer::flag("attack"), Offer::at_least("ac", 0).instead_of("vs"), Offer::number("crit", 2, 20)];
    type Fall = i64;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        arguments.read_modifier();

        let options = Given::read(arguments)?;
        Ok(Self {
            advantage: options.advantage(),
            vs: options.number("vs").or(options.number("ac")),
            crit: options.number("crit").or((options.has("attack") || options.has("ac")).then_some(20)),
        })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<i64> {
        d20(thrower, self.advantage, self.crit.unwrap_or(20))
    }

    fn judge(&self, die: i64, modifier: i64) -> (i64, Judgement) {
        let total = die + modifier;
        let miss = Part::new(-2, "attack-miss");
        let verdict = match (self.crit, self.vs) {
            (None, vs) => against(vs, total).and(natural(die)),
            (Some(crit), _) if die >= crit => Part::new(9, "critical-hit").alone(),
            _ if die == 1 => miss.and(NATURAL_1),
            (_, Some(vs)) if total >= vs => Part::new(2, "attack-hit").alone(),
            (_, vs) => miss.when(vs.is_some()).alone(),
        };
        (total, verdict)
    }
}

/// Draws one d20, or two, and gives the one that is kept.
pub(super) fn d20(thrower: &mut Thrower<'_, '_>, advantage: Option<Keep>, crit: i64) -> Unlocated<i64> {
    let dice = thrower.with_advantage(1, 20, advantage)?;
    let die = kept(&dice).sum();
    thrower.lay(Group::new(dice).marked(|face| match face {
        1 => Mark::Low,
        _ if face >= crit => Mark::High,
        _ => Mark::Plain,
    }));
    Ok(die)
}

pub(super) fn natural(die: i64) -> Part {
    if die == 20 { Part::new(1, "natural-20") } else { NATURAL_1.when(die == 1) }
}
