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
    const REROLL: Option<&str> = Some("willpower");
    type Fall = Count;

    fn read(line: &mut Line<'_>) -> Result<Self> {
        let pool = line.pool()?;
        let offers = [Offer::number("hunger", 0, 5), Offer::at_least("vs", 1), Offer::reroll("willpower")];
        let options = Options::read(line, &offers)?;
        let reroll = options.reroll(pool, 10)?;
        let mut regular = PoolDie::pool(pool, reroll);
        let hunger = regular.split_off(pool.saturating_sub(options.count("hunger")));
        if let Some(reroll) = reroll {
            spend_willpower(&mut regular, reroll)?;
        }
        Ok(Self { regular, hunger, vs: options.number("vs") })
    }

    fn throw(&self, tray: &mut Tray<'_>) -> Unplaced<Count> {
        let regular = PoolDie::throw(&self.regular, 10, tray)?;
        let hunger = PoolDie::throw(&self.hunger, 10, tray)?;
        let count = Count::of_all(kept(&regular).map(Count::regular).chain(kept(&hunger).map(Count::hunger)));
        tray.lay(Group::new(regular).marked(mark));
        tray.lay(Group::new(hunger).playing("hunger").marked(|face| if face == 1 { Mark::Low } else { mark(face) }));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Verdict) {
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

    fn falls(&self, work: &mut Work) -> Unplaced<Chances<Count>> {
        let regular = PoolDie::chances(&self.regular, 10, Count::regular, work)?;
        regular.and(&PoolDie::chances(&self.hunger, 10, Count::hunger, work)?, work)
    }
}

/// Picks the regular dice to reroll: those that are named, or else the first few that failed.
fn spend_willpower(regular: &mut [PoolDie], reroll: &Reroll) -> Result<()> {
    if reroll.named.len() > MOST_REROLLS {
        return Err(reroll.fault(phrase!("system-willpower-too-many", most = MOST_REROLLS)));
    }
    for &face in &reroll.named {
        let die = regular.iter_mut().find(|die| **die == PoolDie::Kept(face));
        die.ok_or_else(|| reroll.fault(phrase!("system-willpower-no-such-die", face)))?.reroll();
    }
    if reroll.named.is_empty() {
        let failed = regular.iter_mut().filter(|die| matches!(die, PoolDie::Kept(..LOWEST_SUCCESS)));
        failed.take(MOST_REROLLS).for_each(PoolDie::reroll);
    }
    if regular.iter().any(PoolDie::is_drawn) { Ok(()) } else { Err(reroll.fault(phrase!("system-willpower-no-die"))) }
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

impl Tally for Count {
    fn plus(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            tens: self.tens + other.tens,
            hunger_ten: self.hunger_ten || other.hunger_ten,
            hunger_one: self.hunger_one || other.hunger_one,
        }
    }
}
