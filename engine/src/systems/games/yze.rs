//! A pool of d6s that counts 6s and can be pushed, with stress dice that bring panic.

use super::kit::*;

#[derive(Debug)]
pub(super) struct YearZero {
    base: Vec<PoolDie>,
    stress: Vec<PoolDie>,
    vs: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    sixes: i64,
    panic: bool,
}

impl Rules for YearZero {
    const NAME: &str = "yze";
    const TITLE: &str = "Year Zero and Alien";
    const USAGE: &str = "yze POOL [stress N] [vs N] [push from FACES]";
    const REROLL: Option<&str> = Some("push");
    type Fall = Count;

    fn read(line: &mut Line<'_>) -> Result<Self> {
        let pool = line.pool()?;
        let options = Options::read(line, &[Offer::number("stress", 0, 20), VS, Offer::reroll("push")])?;
        let dice = pool + options.count("stress");
        let reroll = options.reroll(dice, 6)?;
        let mut base = PoolDie::pool(dice, reroll);
        let stress = base.split_off(pool);
        let mut roll = Self { base, stress, vs: options.number("vs").unwrap_or(1) };
        if let Some(reroll) = reroll {
            roll.push(reroll, options.has("stress"))?;
        }
        Ok(roll)
    }

    fn throw(&self, tray: &mut Tray<'_>) -> Unplaced<Count> {
        let base = PoolDie::throw(&self.base, 6, tray)?;
        let stress = PoolDie::throw(&self.stress, 6, tray)?;
        let count = Count::of_all(kept(&base).map(Count::base).chain(kept(&stress).map(Count::stress)));
        tray.lay(Group::new(base).marked(|face| Count::base(face).mark()));
        tray.lay(Group::new(stress).playing("stress").marked(|face| Count::stress(face).mark()));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Verdict) {
        (count.sixes, against(Some(self.vs), count.sixes).and(Part::new(-1, "panic").when(count.panic)))
    }

    fn falls(&self, work: &mut Work) -> Unplaced<Chances<Count>> {
        let base = PoolDie::chances(&self.base, 6, Count::base, work)?;
        base.and(&PoolDie::chances(&self.stress, 6, Count::stress, work)?, work)
    }
}

impl YearZero {
    fn push(&mut self, reroll: &Reroll, adds_stress: bool) -> Result<()> {
        if !reroll.named.is_empty() {
            return Err(reroll.fault(phrase!("system-push-names-no-dice")));
        }
        if self.stress.contains(&PoolDie::Kept(1)) {
            return Err(reroll.fault(phrase!("system-push-after-panic")));
        }
        let dice = self.base.iter_mut().chain(&mut self.stress);
        dice.filter(|die| **die != PoolDie::Kept(6)).for_each(PoolDie::reroll);
        self.stress.extend(adds_stress.then_some(PoolDie::New));
        let draws = self.base.iter().chain(&self.stress).any(PoolDie::is_drawn);
        if draws { Ok(()) } else { Err(reroll.fault(phrase!("system-push-no-die"))) }
    }
}

impl Count {
    fn base(face: i64) -> Self {
        Self { sixes: (face == 6).into(), panic: false }
    }

    fn stress(face: i64) -> Self {
        Self { panic: face == 1, ..Self::base(face) }
    }

    fn mark(self) -> Mark {
        match self {
            Self { panic: true, .. } => Mark::Low,
            Self { sixes: 0, .. } => Mark::Plain,
            _ => Mark::Success,
        }
    }
}

impl Tally for Count {
    fn plus(self, other: Self) -> Self {
        Self { sixes: self.sixes + other.sixes, panic: self.panic || other.panic }
    }
}
