//! A pool of d10s in which pairs of 10s count double, and hunger dice colour the result.

use super::kit::*;

const LOWEST_SUCCESS: i64 = 6;
const MOST_REROLLS: usize = 3;

#[derive(Debug)]
pub(super) struct Vampire {
    regular: Vec<PoolDie>,
    hunger: Vec<PoolDie>,
    vs: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    successes: i64,
    tens: i64,
    hunger_ten: bool,
    hunger_one: bool,
}

impl Rules for Vampire {
    const NAME: &str = "vtm";
    const TITLE: &str = "Vampire 5e";
    const USAGE: &str = "vtm POOL [hunger N] [vs N] [willpower [FACES] from FACES]";
    const OPTIONS: &[Offer] = &[Offer::number("hunger", 0, 5), Offer::at_least("vs", 1), Offer::reroll("willpower")];
    type Fall = Count;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let pool = arguments.pool()?;

        let options = Given::read(arguments)?;

        let mut regular = PoolDie::new_pool(pool);
        let hunger = regular.split_off(pool.saturating_sub(options.count("hunger")));

        Ok(Self { regular, hunger, vs: options.number("vs") })
    }

    fn reroll(&self, faces: &RerollFaces) -> Result<Self> {
        faces.check(self.regular.len() + self.hunger.len(), 10)?;
        let mut regular = PoolDie::earlier(faces);
        let hunger = regular.split_off(self.regular.len());
        spend_willpower(&mut regular, faces)?;
        Ok(Self { regular, hunger, vs: self.vs })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Count> {
        let regular = PoolDie::throw(&self.regular, 10, thrower)?;
        let hunger = PoolDie::throw(&self.hunger, 10, thrower)?;
        let count = Count::of_all(kept(&regular).map(Count::regular).chain(kept(&hunger).map(Count::hunger)));
        thrower.lay(Group::new(regular).marked(mark));
        thrower.lay(Group::new(hunger).playing("hunger").marked(|face| if face == 1 { Mark::Low } else { mark(face) }));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Judgement) {
        let total = count.successes + count.tens / 2 * 2;
        let wins = total >= self.vs.unwrap_or(1);
        let part = match wins {
            true if count.tens >= 2 && count.hunger_ten => Part::new(5, "messy-critical"),
            true if count.tens >= 2 => CRITICAL_SUCCESS,
            true => SUCCESS,
            false if count.hunger_one => Part::new(-9, "bestial-failure"),
            false if total == 0 => Part::new(-5, "total-failure"),
            false => FAILURE,
        };
        (total, part.and(Part::new(-1, "bestial-if-it-fails").when(wins && count.hunger_one && self.vs.is_none())))
    }

    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<Count>> {
        let regular = PoolDie::chances(&self.regular, 10, Count::regular, budget)?;
        regular.and(&PoolDie::chances(&self.hunger, 10, Count::hunger, budget)?, budget)
    }
}

/// Picks the regular dice to reroll: those that are named, or else the first few that failed.
fn spend_willpower(regular: &mut [PoolDie], reroll: &RerollFaces) -> Result<()> {
    if reroll.named.len() > MOST_REROLLS {
        return Err(reroll.fault(phrase!("game-willpower-too-many", most = MOST_REROLLS)));
    }
    for &face in &reroll.named {
        let die = regular.iter_mut().find(|die| **die == PoolDie::Kept(face));
        die.ok_or_else(|| reroll.fault(phrase!("game-willpower-no-such-die", face)))?.reroll();
    }
    if reroll.named.is_empty() {
        let failed = regular.iter_mut().filter(|die| matches!(die, PoolDie::Kept(..LOWEST_SUCCESS)));
        failed.take(MOST_REROLLS).for_each(PoolDie::reroll);
    }
    if regular.iter().any(PoolDie::is_drawn) { Ok(()) } else { Err(reroll.fault(phrase!("game-willpower-no-die"))) }
}

fn mark(face: i64) -> Mark {
    match face {
        10 => Mark::HighSuccess,
        LOWEST_SUCCESS.. => Mark::Success,
        _ => Mark::Plain,
    }
}

impl Count {
    fn regular(face: i64) -> Self {
        Self { successes: (face >= LOWEST_SUCCESS).into(), tens: (face == 10).into(), ..Self::default() }
    }

    fn hunger(face: i64) -> Self {
        Self { hunger_ten: face == 10, hunger_one: face == 1, ..Self::regular(face) }
    }
}

impl Counter for Count {
    fn plus(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            tens: self.tens + other.tens,
            hunger_ten: self.hunger_ten || other.hunger_ten,
            hunger_one: self.hunger_one || other.hunger_one,
        }
    }
}
