//! A pool of d6s that counts 6s and can be pushed, with stress dice that bring panic.

use super::kit::*;

#[derive(Debug)]
pub(super) struct YearZero {
    base: Vec<PoolDie>,
    stress: Vec<PoolDie>,
    /// The game has stress, even if that is 0, so a push adds to it.
    has_stress: bool,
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
    const OPTIONS: &[Offer] = &[Offer::number("stress", 0, 20), VS, Offer::reroll("push")];
    type Fall = Count;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let pool = arguments.pool()?;
        let options = Given::read(arguments)?;
        Ok(Self {
            base: PoolDie::new_pool(pool),
            stress: PoolDie::new_pool(options.count("stress")),
            has_stress: options.has("stress"),
            vs: options.number("vs").unwrap_or(1),
        })
    }

    fn reroll(&self, faces: &RerollFaces) -> Result<Self> {
        faces.check(self.base.len() + self.stress.len(), 6)?;
        let mut base = PoolDie::earlier(faces);
        let stress = base.split_off(self.base.len());
        let mut pushed = Self { base, stress, ..*self };
        pushed.push(faces).map(|()| pushed)
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<Count> {
        let base = PoolDie::throw(&self.base, 6, thrower)?;
        let stress = PoolDie::throw(&self.stress, 6, thrower)?;
        let count = Count::of_all(kept(&base).map(Count::base).chain(kept(&stress).map(Count::stress)));
        thrower.lay(Group::new(base).marked(|face| Count::base(face).mark()));
        thrower.lay(Group::new(stress).playing("stress").marked(|face| Count::stress(face).mark()));
        Ok(count)
    }

    fn judge(&self, count: Count, _: i64) -> (i64, Judgement) {
        (count.sixes, against(Some(self.vs), count.sixes).and(Part::new(-1, "panic").when(count.panic)))
    }

    fn falls(&self, budget: &mut Budget) -> Unlocated<Weights<Count>> {
        let base = PoolDie::chances(&self.base, 6, Count::base, budget)?;
        base.and(&PoolDie::chances(&self.stress, 6, Count::stress, budget)?, budget)
    }
}

impl YearZero {
    fn push(&mut self, reroll: &RerollFaces) -> Result<()> {
        if !reroll.named.is_empty() {
            return Err(reroll.fault(phrase!("game-push-names-no-dice")));
        }
        if self.stress.contains(&PoolDie::Kept(1)) {
            return Err(reroll.fault(phrase!("game-push-after-panic")));
        }
        let dice = self.base.iter_mut().chain(&mut self.stress);
        dice.filter(|die| **die != PoolDie::Kept(6)).for_each(PoolDie::reroll);
        self.stress.extend(self.has_stress.then_some(PoolDie::New));
        let draws = self.base.iter().chain(&self.stress).any(PoolDie::is_drawn);
        if draws { Ok(()) } else { Err(reroll.fault(phrase!("game-push-no-die"))) }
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

impl Counter for Count {
    fn plus(self, other: Self) -> Self {
        Self { sixes: self.sixes + other.sixes, panic: self.panic || other.panic }
    }
}
