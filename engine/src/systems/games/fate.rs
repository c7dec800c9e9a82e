//! Four Fudge dice and a skill, on the ladder.

use super::kit::*;
use crate::draw::Faces;
use crate::systems::line::LARGEST;

#[derive(Debug)]
pub(super) struct Fate {
    vs: Option<i64>,
}

impl Rules for Fate {
    const NAME: &str = "fate";
    const TITLE: &str = "Fate Core";
    const USAGE: &str = "fate [MOD] [vs N]";
    type Fall = i64;

    fn read(line: &mut Line<'_>) -> Result<Self> {
        line.read_modifier()?;
        Ok(Self { vs: Options::read(line, &[Offer::at_least("vs", -LARGEST)])?.number("vs") })
    }

    fn throw(&self, tray: &mut Tray<'_>) -> Unplaced<i64> {
        let dice = (0..4).map(|_| tray.draw(Faces::FUDGE).map(shown)).collect::<Unplaced<Vec<_>>>()?;
        let sum = kept(&dice).sum();
        tray.lay(Group::new(dice));
        Ok(sum)
    }

    fn judge(&self, sum: i64, modifier: i64) -> (i64, Verdict) {
        let total = sum + modifier;
        let outcome = self.vs.map_or(NOTHING, |vs| match total - vs {
            3.. => Part::new(9, "success-with-style"),
            1.. => SUCCESS,
            0 => Part::new(1, "tie"),
            _ => FAILURE,
        });
        (total, Part::new(1, "rung").counting(total.clamp(-2, 8)).and(outcome))
    }
}

fn shown(face: i64) -> ShownDie {
    let symbol = match face {
        1 => "+",
        0 => "0",
        _ => "-",
    };
    ShownDie::new(face).showing(Phrase::text(symbol))
}
