//! The sum of a Hope and a Fear d12, the higher of which colours the result.

use std::cmp::Ordering;

use super::kit::*;

#[derive(Debug)]
pub(super) struct Daggerheart {
    advantage: Option<Keep>,
    vs: Option<i64>,
}

impl Rules for Daggerheart {
    const NAME: &str = "daggerheart";
    const TITLE: &str = "Daggerheart";
    const USAGE: &str = "daggerheart [MOD] [adv] [dis] [vs N]";
    const OPTIONS: &[Offer] = &[ADV, DIS, VS];
    /// The sum of the dice, and how Hope compares with Fear.
    type Fall = (i64, Ordering);

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        arguments.read_modifier();
        let options = Given::read(arguments)?;
        Ok(Self { advantage: options.advantage(), vs: options.number("vs") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Self::Fall> {
        let hope = thrower.die(12)?;
        let fear = thrower.die(12)?;
        let mark = if hope == fear { Mark::High } else { Mark::Plain };
        thrower.lay(Group::of_faces([hope]).playing("hope").marked(|_| mark));
        thrower.lay(Group::of_faces([fear]).playing("fear").signed(1).marked(|_| mark));
        let mut sum = hope + fear;
        if let Some(keep) = self.advantage {
            let (sign, role) = if keep == Keep::Highest { (1, "advantage") } else { (-1, "disadvantage") };
            let face = thrower.die(6)?;
            thrower.lay(Group::of_faces([face]).playing(role).signed(sign));
            sum += sign * face;
        }
        Ok((sum, hope.cmp(&fear)))
    }

    fn judge(&self, (sum, hope): Self::Fall, modifier: i64) -> (i64, Judgement) {
        let total = sum + modifier;
        let part = match (hope, self.vs.map(|vs| total >= vs)) {
            (Ordering::Equal, _) => CRITICAL_SUCCESS,
            (Ordering::Greater, Some(true)) => Part::new(3, "success-with-hope"),
            (Ordering::Less, Some(true)) => Part::new(2, "success-with-fear"),
            (Ordering::Greater, None) => Part::new(1, "with-hope"),
            (Ordering::Less, None) => Part::new(-1, "with-fear"),
            (Ordering::Greater, Some(false)) => Part::new(-2, "failure-with-hope"),
            (Ordering::Less, Some(false)) => Part::new(-3, "failure-with-fear"),
        };
        (total, part.alone())
    }
}
