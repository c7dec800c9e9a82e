//! Two d6s and a modifier, with three results.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Apocalypse {
    advantage: Option<Keep>,
}

impl Rules for Apocalypse {
    const NAME: &str = "pbta";
    const TITLE: &str = "Powered by the Apocalypse";
    const USAGE: &str = "pbta [MOD] [adv] [dis]";
    type Fall = i64;

    fn read(line: &mut Line<'_>) -> Result<Self> {
        line.read_modifier()?;
        Ok(Self { advantage: Options::read(line, &[ADV, DIS])?.advantage() })
    }

    fn throw(&self, tray: &mut Tray<'_>) -> Unplaced<i64> {
        let dice = tray.with_advantage(2, 6, self.advantage)?;
        let sum = kept(&dice).sum();
        tray.lay(Group::new(dice));
        Ok(sum)
    }

    fn judge(&self, sum: i64, modifier: i64) -> (i64, Verdict) {
        let total = sum + modifier;
        let part = match total {
            10.. => Part::new(2, "move-strong-hit"),
            7.. => Part::new(1, "move-weak-hit"),
            _ => Part::new(-2, "miss"),
        };
        (total, part.alone())
    }
}
