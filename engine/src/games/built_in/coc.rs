//! Percentile dice under a skill, with more tens dice for a bonus or a penalty.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Cthulhu {
    skill: i64,
    target: i64,
    bonus: usize,
    penalty: usize,
}

impl Rules for Cthulhu {
    const NAME: &str = "coc";
    const TITLE: &str = "Call of Cthulhu 7e";
    const USAGE: &str = "coc SKILL [bonus N] [penalty N] [hard|extreme]";
    const OPTIONS: &[Offer] = &[
        Offer::number("bonus", 0, 2),
        Offer::number("penalty", 0, 2),
        Offer::flag("hard"),
        Offer::flag("extreme").instead_of("hard"),
    ];
    type Fall = i64;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let skill = arguments.number_between("SKILL", 1, 999)?;

        let options = Given::read(arguments)?;
        let target = match (options.has("hard"), options.has("extreme")) {
            (true, _) => skill / 2,
            (_, true) => skill / 5,
            _ => skill,
        };
        Ok(Self { skill, target, bonus: options.count("bonus"), penalty: options.count("penalty") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<i64> {
        let tens = thrower.dice(1 + self.bonus.abs_diff(self.penalty), 10)?;
        let units = thrower.die(10)?;
        let number = |tens: i64| match tens % 10 * 10 + units % 10 {
            0 => 100,
            number => number,
        };
        let shown = |face: i64, zero| Die::of_face(face).showing(Phrase::text(format!("{}{zero}", face % 10)));
        let mut tens: Vec<_> = tens.into_iter().map(|face| shown(face, "0")).collect();
        let keep = if self.bonus > self.penalty { Keep::Lowest } else { Keep::Highest };
        keep.only(1, &mut tens, |die| number(die.face()));
        let total = kept(&tens).map(number).sum();
        thrower.lay(Group::new(tens).playing("tens"));
        thrower.lay(Group::new([shown(units, "")]).playing("units"));
        Ok(total)
    }

    fn judge(&self, total: i64, _: i64) -> (i64, Judgement) {
        let part = match total {
            1 => CRITICAL_SUCCESS,
            _ if total == 100 || (total >= 96 && self.target < 50) => Part::new(-9, "fumble"),
            _ if total > self.target => FAILURE,
            _ if total <= self.skill / 5 => Part::new(4, "extreme-success"),
            _ if total <= self.skill / 2 => Part::new(3, "hard-success"),
            _ => Part::new(2, "regular-success"),
        };
        (total, part.alone())
    }
}
