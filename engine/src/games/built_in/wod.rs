//! A pool of d10s against a difficulty, in which each 1 takes a success away.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Darkness {
    pool: usize,
    difficulty: i64,
    speciality: bool,
    willpower: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    /// Successes less 1s.
    net: i64,
    any_success: bool,
}

impl Rules for Darkness {
    const NAME: &str = "wod";
    const TITLE: &str = "World of Darkness, 20th anniversary";
    const USAGE: &str = "wod POOL [vs N] [spec] [willpower]";
    const OPTIONS: &[Offer] = &[Offer::number("vs", 2, 10), Offer::flag("spec"), Offer::flag("willpower")];
    type Fall = Count;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let pool = arguments.pool()?;
        let options = Given::read(arguments)?;
        let difficulty = options.number("vs").unwrap_or(6);
        Ok(Self { pool, difficulty, speciality: options.has("spec"), willpower: options.has("willpower") })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Count> {
        let faces = thrower.dice(self.pool, 10)?;
        let count = Count::of_all(faces.iter().map(|&face| self.count(face)));
        thrower.lay(Group::of_faces(faces).marked(|face| match self.count(face).net {
            2 => Mark::HighSuccess,
            1 => Mark::Success,
            0 => Mark::Plain,
            _ => Mark::Failure,
        }));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Judgement) {
        let total = count.net.max(0) + i64::from(self.willpower);
        let part = match total {
            1.. => SUCCESS,
            _ if count.net < 0 && !count.any_success => Part::new(-9, "botch"),
            _ => FAILURE,
        };
        (total, part.alone())
    }

    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<Count>> {
        Weights::die(10).map(|face| self.count(face)).times(self.pool, budget)
    }
}

impl Darkness {
    fn count(&self, face: i64) -> Count {
        let net = match face {
            1 => -1,
            10 if self.speciality => 2,
            _ => (face >= self.difficulty).into(),
        };
        Count { net, any_success: net > 0 }
    }
}

impl Counter for Count {
    fn plus(self, other: Self) -> Self {
        Self { net: self.net + other.net, any_success: self.any_success || other.any_success }
    }
}
