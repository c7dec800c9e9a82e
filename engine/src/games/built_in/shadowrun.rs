//! A pool of d6s that counts 5s and 6s, and glitches on too many 1s.

use super::kit::*;

#[derive(Debug)]
pub(super) struct Shadowrun {
    pool: usize,
    limit: Option<i64>,
    vs: Option<i64>,
    /// The lowest face that adds a die: none does, without Edge.
    again: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    hits: i64,
    /// Among the dice of the pool, and not those that were added.
    ones: usize,
}

impl Rules for Shadowrun {
    const NAME: &str = "shadowrun";
    const TITLE: &str = "Shadowrun 5 and 6";
    const USAGE: &str = "shadowrun POOL [limit N] [vs N] [edge]";
    const OPTIONS: &[Offer] = &[Offer::at_least("limit", 1), VS, Offer::flag("edge")];
    type Fall = Count;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let pool = arguments.pool()?;
        let options = Given::read(arguments)?;
        let edge = options.has("edge");
        let limit = options.number("limit").filter(|_| !edge);
        Ok(Self { pool, limit, vs: options.number("vs"), again: if edge { 6 } else { 7 } })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Count> {
        let mut count = Count::default();
        let mut dice = Vec::new();
        for face in thrower.dice(self.pool, 6)? {
            let chain = thrower.chain(face, 6, self.again)?;
            count = count.plus(Count::of(face, kept(&chain).skip(1).map(hits).sum()));
            dice.extend(chain);
        }
        let glitches = self.glitches(count);
        thrower.lay(Group::new(dice).marked(|face| match face {
            1 if glitches => Mark::Low,
            _ if hits(face) > 0 => Mark::Success,
            _ => Mark::Plain,
        }));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Judgement) {
        let total = count.hits.min(self.limit.unwrap_or(i64::MAX));
        let verdict = match self.glitches(count) {
            true if total == 0 => Part::new(-9, "critical-glitch").alone(),
            glitches => against(self.vs, total).and(Part::new(-1, "glitch").when(glitches)),
        };
        (total, verdict)
    }

    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<Count>> {
        let added = Weights::chain(6, self.again, hits);
        let die = Weights::die(6).then(|face| match face >= self.again {
            true => added.map(|added| Count::of(face, added)),
            false => Weights::certain(Count::of(face, 0)),
        });
        die.times(self.pool, budget)
    }
}

impl Shadowrun {
    fn glitches(&self, count: Count) -> bool {
        count.ones * 2 > self.pool
    }
}

fn hits(face: i64) -> i64 {
    (face >= 5).into()
}

impl Count {
    /// A die of the pool, with the hits of the dice that it added.
    fn of(face: i64, added: i64) -> Self {
        Self { hits: hits(face) + added, ones: (face == 1).into() }
    }
}

impl Counter for Count {
    fn plus(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, ones: self.ones + other.ones }
    }
}
