//! Pools whose dice are tied together by an argument: a cap on the rerolls or explosions of the
//! whole pool, or a number that is rolled once for all of them.

use super::chances::{Chances, Mixer};
use super::cost::{Tried, Unsolved, require};
use super::mixture::{Mixture, Stepped};
use super::score::Scoring;
use super::solver::Solver;
use crate::draw::Faces;
use crate::number::Number;
use crate::roll::as_amount;
use crate::tree::{AddTo, Explode, Expr, Pool, Reroll, Step, Test};

/// What one roll of a die adds to the total, in each of its cases.
#[derive(Clone)]
struct Link {
    /// It asks for no further roll.
    stays: Chances,
    /// It asks for one, and gets it.
    goes: Chances,
    /// It asks for one, but the cap is used up.
    stuck: Chances,
}

impl Solver<'_> {
    /// Solves a pool once for each value of the argument of its step at `index`.
    pub fn for_each_argument(&mut self, pool: &Pool, index: usize, scoring: &Scoring<'_>) -> Tried<Chances> {
        // A copy of a pool is about as large as its notation is long.
        self.budget.store(pool.span.range().len(), 50)?;
        let mut pool = pool.clone();
        let values = self.expression(argument_mut(&mut pool.steps[index]).ok_or(Unsolved)?)?;
        let mut mixer = Mixer::after(values.lost);
        mixer.lost.widen([true; 2]);
        for (value, chance) in values.points {
            let argument = argument_mut(&mut pool.steps[index]).ok_or(Unsolved)?;
            *argument = Expr::number(value, argument.span);
            mixer.add(&self.pool_scored(&pool, scoring)?, chance, self.budget)?;
        }
        mixer.finish(self.budget)
    }

    /// The total of `count` dice whose first step has a cap, and whose other steps take them singly.
    pub fn capped(&mut self, faces: Faces, count: u64, steps: &[&Step], scoring: &Scoring<'_>) -> Tried<Chances> {
        let die = Mixture::fresh(faces, self.budget)?;
        let (cap, [first, added]) = self.each_of(count, |solver| match steps {
            [Step::Reroll(reroll), rest @ ..] => Ok((&reroll.cap, solver.reroll_links(die, reroll, rest, scoring)?)),
            [Step::Explode(explode), rest @ ..] => {
                Ok((&explode.cap, solver.explode_links(die, explode, rest, scoring)?))
            }
            _ => Err(Unsolved),
        })?;
        let cap = as_amount(self.constant(cap.as_ref().ok_or(Unsolved)?)?, 0)?;
        let sizes = usize::try_from(cap).map_err(|_| Unsolved)?.saturating_add(1);
        self.budget.store(sizes, size_of::<Chances>())?;
        // The sum so far, by how much of the cap is used.
        let mut sums = vec![Chances::default(); sizes];
        sums[0] = Chances::certain(Number::ZERO);
        for _ in 0..count {
            let mut going = Chances::default();
            for (used, sum) in (0..).zip(&mut sums) {
                let mut done = Mixer::default();
                let mut next = Mixer::default();
                for (so_far, link) in [(&*sum, &first), (&going, &added)] {
                    done.add(&so_far.plus(&link.stays, self.budget)?, 1.0, self.budget)?;
                    let (mixer, rest) = if used < cap { (&mut next, &link.goes) } else { (&mut done, &link.stuck) };
                    mixer.add(&so_far.plus(rest, self.budget)?, 1.0, self.budget)?;
                }
                *sum = done.finish(self.budget)?;
                going = next.finish(self.budget)?;
            }
        }
        let mut mixer = Mixer::default();
        sums.iter().try_for_each(|sum| mixer.add(sum, 1.0, self.budget))?;
        mixer.finish(self.budget)
    }

    /// The links for a die's first roll, and for those that replace it.
    fn reroll_links(
        &mut self,
        die: Mixture,
        reroll: &Reroll,
        rest: &[&Step],
        scoring: &Scoring<'_>,
    ) -> Tried<[Link; 2]> {
        let check = self.check(&reroll.test)?;
        self.pay_for_tests(&check, &die)?;
        let any = self.worth(die.clone(), rest, scoring)?;
        let [staying, going] = die.split(|die| check.rule.holds(die, die.value));
        let thrown_away = Some((Number::ZERO, going.weight())).filter(|(_, chance)| *chance > 0.0);
        let goes = Chances { points: thrown_away.into_iter().collect(), ..Chances::default() };
        let first = Link { stays: self.worth(staying, rest, scoring)?, goes, stuck: self.worth(going, rest, scoring)? };
        let last = Link { stays: any, goes: Chances::default(), stuck: Chances::default() };
        require(last.stays.is_whole())?;
        Ok([first.clone(), if reroll.once { last } else { first }])
    }

    /// The links for a die, and for those that it adds.
    fn explode_links(
        &mut self,
        die: Mixture,
        explode: &Explode,
        rest: &[&Step],
        scoring: &Scoring<'_>,
    ) -> Tried<[Link; 2]> {
        require(explode.adds_to == AddTo::Pool && explode.cap_each.is_none())?;
        let uncapped = Step::Explode(Explode { cap: None, ..explode.clone() });
        let Stepped::Chain(chain) = self.step(die, &uncapped, scoring.after(rest))? else { return Err(Unsolved) };
        let [first, added] = [chain.first, chain.added].map(|[staying, going]| {
            let stays = self.worth(staying, rest, scoring)?;
            let goes = self.worth(going, rest, scoring)?;
            require(stays.is_whole() && goes.is_whole())?;
            Tried::Ok(Link { stays, stuck: goes.clone(), goes })
        });
        Ok([first?, added?])
    }
}

pub(super) fn has_cap(step: &Step) -> bool {
    matches!(step, Step::Reroll(Reroll { cap: Some(_), .. }) | Step::Explode(Explode { cap: Some(_), .. }))
}

/// Writes a function that gives the number that a step works out once for all its dice.
macro_rules! argument {
    ($name:ident $(, $mutable:tt)?) => {
        pub(super) fn $name(step: &$($mutable)? Step) -> Option<&$($mutable)? Expr> {
            match step {
                Step::Explode(Explode { cap_each: Some(argument), .. })
                | Step::Select(crate::tree::Select { count: argument, .. })
                | Step::Count(Test::Compare(_, argument))
                | Step::AtLeast(argument)
                | Step::AtMost(argument) => Some(argument),
                _ => None,
            }
        }
    };
}
argument!(argument);
argument!(argument_mut, mut);
