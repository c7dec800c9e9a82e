//! A pool of d10s whose high faces add dice, or one chance die.

use super::kit::*;

/// No d10 shows this, so none adds a die.
const NEVER: i64 = 11;

#[derive(Debug)]
pub(super) struct Chronicles {
    dice: usize,
    is_chance_die: bool,
    again: i64,
    rote: bool,
}

impl Rules for Chronicles {
    const NAME: &str = "cofd";
    const TITLE: &str = "Chronicles of Darkness 2e";
    const USAGE: &str = "cofd POOL [again N|noagain] [rote]";
    const OPTIONS: &[Offer] =
        &[Offer::number("again", 8, 10), Offer::flag("noagain").instead_of("again"), Offer::flag("rote")];
    /// The successes, or -1 for a dramatic failure.
    type Fall = i64;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let pool = arguments.pool_or_none()?;

        let options = Given::read(arguments)?;
        let again = if pool == 0 || options.has("noagain") { NEVER } else { options.number("again").unwrap_or(10) };
        Ok(Self { dice: pool.max(1), is_chance_die: pool == 0, again, rote: options.has("rote") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<i64> {
        let first = thrower.dice(self.dice, 10)?;
        let rerolls = first.iter().map(|&face| self.rerolls(face).then(|| thrower.die(10)).transpose());
        let rerolls = rerolls.collect::<Unlocated<Vec<_>>>()?;
        let mut dice = Vec::new();
        for (face, reroll) in first.into_iter().zip(rerolls) {
            dice.extend(reroll.map(|_| Die::of_face(face).dropped()));
            dice.extend(thrower.chain(reroll.unwrap_or(face), 10, self.again)?);
        }
        let successes = kept(&dice).map(|face| self.worth(face)).sum();
        let group = Group::new(dice).marked(|face| match self.worth(face) {
            1 => Mark::Success,
            0 => Mark::Plain,
            _ => Mark::Low,
        });
        thrower.lay(if self.is_chance_die { group.playing("chance") } else { group });
        Ok(successes)
    }

    fn judge(&self, successes: i64, _: i64) -> (i64, Judgement) {
        let part = match successes {
            5.. => Part::new(9, "exceptional-success"),
            1.. => SUCCESS,
            0 => FAILURE,
            _ => Part::new(-9, "dramatic-failure"),
        };
        (successes.max(0), part.alone())
    }

    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<i64>> {
        let chain = Weights::chain(10, self.again, |face| self.worth(face));
        let die = Weights::die(10).then(|face| match face {
            _ if self.rerolls(face) => chain.clone(),
            _ if face >= self.again => chain.map(|added| self.worth(face) + added),
            _ => Weights::certain(self.worth(face)),
        });
        die.times(self.dice, budget)
    }
}

impl Chronicles {
    fn worth(&self, face: i64) -> i64 {
        if self.is_chance_die { i64::from(face == 10) - i64::from(face == 1) } else { (face >= 8).into() }
    }

    fn rerolls(&self, face: i64) -> bool {
        self.rote && self.worth(face) == 0
    }
}
