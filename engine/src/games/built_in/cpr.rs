//! A d10 whose 10 adds a second die and whose 1 subtracts one, and which must beat its number.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Cyberpunk {
    vs: Option<i64>,
}

impl Rules for Cyberpunk {
    const NAME: &str = "cpr";
    const TITLE: &str = "Cyberpunk RED";
    const USAGE: &str = "cpr [MOD] [vs N]";
    const OPTIONS: &[Offer] = &[VS];
    /// The first die, and what the second adds.
    type Fall = (i64, i64);

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        arguments.read_modifier();
        Ok(Self { vs: Given::read(arguments)?.number("vs") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Self::Fall> {
        let first = thrower.die(10)?;
        let (sign, mark) = match first {
            10 => (1, Mark::High),
            1 => (-1, Mark::Low),
            _ => (0, Mark::Plain),
        };
        let second = thrower.dice(usize::from(sign != 0), 10)?;
        let added = sign * second.iter().sum::<i64>();
        thrower.lay(Group::of_faces([first]).marked(|_| mark));
        thrower.lay(Group::of_faces(second).signed(sign));
        Ok((first, added))
    }

    fn judge(&self, (first, added): Self::Fall, modifier: i64) -> (i64, Judgement) {
        let total = first + added + modifier;
        let natural = if first == 10 { Part::new(1, "natural-10") } else { NATURAL_1.when(first == 1) };
        (total, against(self.vs.map(|vs| vs + 1), total).and(natural))
    }
}
