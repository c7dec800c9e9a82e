//! One die of a pool, as all that it may be, on its way through the steps that take dice one by one.

use std::collections::HashMap;

use super::chances::Lost;
use super::cost::{Tried, Unsolved, require};
use super::dense::both;
use super::solver::{Solver, is_of_one_die};
use super::survey;
use crate::budget::Budget;
use crate::draw::Faces;
use crate::number::Number;
use crate::roll::check::Check;
use crate::roll::outcome::die::{Die, Origin};
use crate::roll::{as_amount, guide};
use crate::tree::{AddTo, Aspect, Explode, Replaces, Step, Test, Total};

/// An explosion with a cap up to this is followed to its end, however unlikely that is.
const LONGEST_WHOLE_CHAIN: u64 = 100;
/// A die with its history, and its entry in a [`Merger`].
const BYTES_PER_DIE: usize = 240;
const WORK_PER_DIE: usize = 250;

/// The states that one die may be in, and their chances. All have the same faces.
#[derive(Clone, Default)]
pub(super) struct Mixture {
    pub dice: Vec<(Die, f64)>,
    pub lost: Lost,
}

/// A die after a step.
pub(super) enum Stepped {
    One(Mixture),
    Chain(Box<Chain>),
}

/// A die that may explode into further dice. Each pair is the states that end the chain, and those
/// that go on.
pub(super) struct Chain {
    pub first: [Mixture; 2],
    pub added: [Mixture; 2],
    /// The most added dice, at least 1.
    pub cap: u64,
}

/// What is still to come for a die.
#[derive(Clone, Copy)]
pub(super) struct Ahead<'a> {
    pub steps: &'a [&'a Step],
    pub totals: &'a [&'a Total],
    /// In the end a group judges the die by its value.
    pub is_judged_whole: bool,
}

impl Mixture {
    /// A die that shows these values.
    pub fn showing(points: &[(Number, f64)], origin: Origin, budget: &mut Budget) -> Tried<Self> {
        budget.store(points.len(), size_of::<(Die, f64)>())?;
        let dice = points.iter().map(|(value, chance)| (Die::new(0, *value, origin), *chance)).collect();
        Ok(Self { dice, lost: Lost::default() })
    }

    pub fn fresh(faces: Faces, budget: &mut Budget) -> Tried<Self> {
        Self::showing(&points_of(faces, budget)?, Origin::Rolled(faces), budget)
    }

    /// The chance of being in one of its states, or cut.
    pub fn weight(&self) -> f64 {
        self.dice.iter().map(|(_, chance)| chance).sum::<f64>() + self.lost.cut
    }

    /// The states that fail, with what was lost, and the kept ones that pass.
    pub fn split(self, passes: impl Fn(&Die) -> bool) -> [Self; 2] {
        let (passing, failing) = self.dice.into_iter().partition(|(die, _)| die.kept && passes(die));
        [Self { dice: failing, lost: self.lost }, Self { dice: passing, lost: Lost::default() }]
    }
}

/// The values of a die, and their chances.
pub(super) fn points_of(faces: Faces, budget: &mut Budget) -> Tried<Vec<(Number, f64)>> {
    budget.store(usize::try_from(faces.sides()).unwrap_or(usize::MAX), size_of::<(Number, f64)>())?;
    let sides: Vec<_> = (0..faces.sides()).map(|side| faces.on_side(side)).collect();
    let alike = sides.chunk_by(|a, b| a == b);
    Ok(alike.map(|alike| (alike[0].into(), alike.len() as f64 / sides.len() as f64)).collect())
}

/// Whether to cut a chain that gets this far with this chance.
pub(super) fn is_cut(chance: f64, tolerance: f64, cap: u64) -> bool {
    chance < tolerance && cap > LONGEST_WHOLE_CHAIN
}

impl Solver<'_> {
    pub fn step(&mut self, mut die: Mixture, step: &Step, ahead: Ahead<'_>) -> Tried<Stepped> {
        self.budget.compute(die.dice.len() + 1, 40)?;
        // What was cut has not been through this step, and so may end up anywhere.
        die.lost.widen([true; 2]);
        let Some((sample, _)) = die.dice.first() else { return Ok(Stepped::One(die)) };
        let faces = sample.faces().ok_or(Unsolved);
        let die = match step {
            Step::Reroll(reroll) if reroll.cap.is_none() => {
                let check = self.check(&reroll.test)?;
                let again = Some(&check).filter(|_| !reroll.once);
                self.reroll(die, faces?, &[&check], again, reroll.replaces)?
            }
            Step::Explode(explode) => {
                let fresh = Mixture::fresh(faces?, self.budget)?;
                return self.explode(die, fresh, explode, ahead);
            }
            Step::Cascade(cascade) => {
                let mut check = |test: &Option<Test>| test.as_ref().map(|test| self.check(test)).transpose();
                let until = check(&cascade.reroll)?;
                let once = check(&cascade.reroll_once)?;
                let either: Vec<_> = until.iter().chain(&once).collect();
                let die = self.reroll(die, faces?, &either, until.as_ref(), Replaces::Die)?;
                let Some(explode) = &cascade.explode else { return Ok(Stepped::One(die)) };
                let fresh = Mixture::fresh(faces?, self.budget)?;
                let fresh = self.reroll(fresh, faces?, &either, until.as_ref(), Replaces::Die)?;
                return self.explode(die, fresh, explode, ahead);
            }
            Step::Split if die.dice.iter().all(|(die, _)| die.rolls().len() <= 1) => die,
            _ => self.fixed_step(die, step)?,
        };
        Ok(Stepped::One(die))
    }

    /// A step that draws nothing. The roller does it, to all the states as if they were a pool.
    pub fn fixed_step(&mut self, die: Mixture, step: &Step) -> Tried<Mixture> {
        use Step::{AtLeast, AtMost, Count, Deduct, Filter, Score, Transform};
        require(matches!(step, AtLeast(_) | AtMost(_) | Count(_) | Deduct(..) | Score(..) | Filter(_) | Transform(_)))?;
        require(survey::tests_of(step).into_iter().all(is_of_one_die))?;
        self.budget.compute(die.dice.len(), WORK_PER_DIE)?;
        self.budget.room_for(die.dice.len() * BYTES_PER_DIE)?;
        let (dice, chances): (Vec<_>, Vec<_>) = die.dice.into_iter().unzip();
        let dice = self.budget.roller(|budget| guide::fixed_step(step, dice, budget))??;
        Ok(Mixture { dice: dice.into_iter().zip(chances).collect(), lost: die.lost })
    }

    /// Rerolls a die that passes one of `checks`, and goes on while it passes `again`. That leaves
    /// the other faces equally likely, so there is no tail to cut.
    fn reroll(
        &mut self,
        die: Mixture,
        faces: Faces,
        checks: &[&Check],
        again: Option<&Check>,
        replaces: Replaces,
    ) -> Tried<Mixture> {
        let fresh = Mixture::fresh(faces, self.budget)?;
        let stands = |die: &Die| !again.is_some_and(|check| check.rule.holds(die, die.value));
        checks.iter().try_for_each(|check| self.pay_for_tests(check, &die).and(self.pay_for_tests(check, &fresh)))?;
        require(fresh.dice.iter().any(|(die, _)| stands(die)))?;
        let [staying, going] = die.split(|die| checks.iter().any(|check| check.rule.holds(die, die.value)));

        // Dice that differ only in what the reroll throws away are rerolled as one.
        let mut emptied = Merger::new(true);
        for (mut die, chance) in going.dice {
            die.reroll(Number::ZERO, replaces)?;
            emptied.put(die, chance, self.budget)?;
        }
        let mut result = Merger::new(true);
        staying.dice.into_iter().try_for_each(|(die, chance)| result.put(die, chance, self.budget))?;
        for (die, chance) in emptied.dice {
            let size = again.map_or(1, |check| check.size) * die.rolls().len();
            self.budget.compute(fresh.dice.len(), WORK_PER_DIE + 10 * size)?;
            self.budget.room_for(fresh.dice.len() * (BYTES_PER_DIE + 16 * die.rolls().len()))?;
            let mut rerolled = Mixture::default();
            for (face, chance) in &fresh.dice {
                let mut die = die.clone();
                die.replace(face.value, replaces)?;
                rerolled.dice.extend(stands(&die).then_some((die, *chance)));
            }
            let standing = rerolled.weight();
            require(standing > 0.0)?;
            for (die, share) in rerolled.dice {
                result.put(die, both(chance, share / standing), self.budget)?;
            }
        }
        Ok(Mixture { dice: result.dice, lost: staying.lost })
    }

    /// Explodes a die. `fresh` is an added roll as it falls.
    fn explode(&mut self, die: Mixture, fresh: Mixture, explode: &Explode, ahead: Ahead<'_>) -> Tried<Stepped> {
        require(explode.cap.is_none())?;
        let check = self.check(&explode.test)?;
        let cap = match &explode.cap_each {
            Some(cap) => as_amount(self.constant(cap)?, 0)?,
            None => u64::MAX,
        };
        if cap == 0 {
            return Ok(Stepped::One(die));
        }
        self.pay_for_tests(&check, &die).and(self.pay_for_tests(&check, &fresh))?;
        require(cap < u64::MAX || fresh.dice.iter().any(|(die, _)| !check.rule.holds(die, die.value)))?;
        let is_unscored = die.dice.iter().all(|(die, _)| die.score.is_none());
        let first = die.split(|die| check.rule.holds(die, die.last_roll().unwrap_or(die.value)));

        let penalty = Number::from(explode.penetrates);
        if explode.adds_to == AddTo::SameDie && !(is_unscored && ahead.takes_rolls_apart(&explode.test)) {
            let rolls_matter = ahead.looks_at_rolls() || looks_at(&explode.test, &[Aspect::AnyRoll]);
            return self
                .compound(
                    first,
                    &fresh,
                    Fuse { check, penalty, cap, rolls_matter, looks_back: looks_back(&explode.test) },
                )
                .map(Stepped::One);
        }
        let mut added = [Mixture::default(), Mixture::default()];
        for (mut die, chance) in fresh.dice {
            let face = die.value;
            die.value = face.minus(penalty)?;
            added[usize::from(check.rule.holds(&die, face))].dice.push((die, chance));
        }
        require(cap < u64::MAX || !added[0].dice.is_empty())?;
        Ok(Stepped::Chain(Box::new(Chain { first, added, cap })))
    }

    /// Adds rolls to the die itself, round by round.
    fn compound(&mut self, [stopped, mut going]: [Mixture; 2], fresh: &Mixture, fuse: Fuse) -> Tried<Mixture> {
        let mut result = Merger::new(fuse.rolls_matter);
        let mut lost = stopped.lost;
        stopped.dice.into_iter().try_for_each(|(die, chance)| result.put(die, chance, self.budget))?;
        let mut added = 0;
        while !going.dice.is_empty() {
            if added > 0 && is_cut(going.weight(), self.tolerance, fuse.cap) {
                let may_fall = fresh.dice.iter().any(|(face, _)| face.value < fuse.penalty);
                lost.cut_off(going.weight(), [may_fall || fuse.cap < u64::MAX || fuse.looks_back, true]);
                break;
            }
            added += 1;
            let mut next = Merger::new(fuse.rolls_matter);
            for (die, chance) in &going.dice {
                self.budget.compute(fresh.dice.len(), 100 + 5 * fuse.check.size * die.rolls().len())?;
                for (face, face_chance) in &fresh.dice {
                    let mut die = die.clone();
                    die.add_roll(face.value.minus(fuse.penalty)?)?;
                    let goes_on = added < fuse.cap && fuse.check.rule.holds(&die, face.value);
                    if goes_on { &mut next } else { &mut result }.put(die, both(*chance, *face_chance), self.budget)?;
                }
            }
            going.dice = next.dice;
        }
        Ok(Mixture { dice: result.dice, lost })
    }

    pub fn pay_for_tests(&mut self, check: &Check, die: &Mixture) -> Tried<()> {
        self.budget.compute(die.dice.iter().map(|(die, _)| die.rolls().len() + 1).sum(), 10 * check.size)
    }
}

/// An explosion into the same die.
struct Fuse {
    check: Check,
    /// What each added roll is worth less.
    penalty: Number,
    cap: u64,
    rolls_matter: bool,
    /// Its test looks at more than the last roll.
    looks_back: bool,
}

impl Ahead<'_> {
    /// Whether an explosion on `test` may as well add new dice, which is far quicker to solve.
    fn takes_rolls_apart(self, test: &Test) -> bool {
        let is_of_rolls = |total: &&Total| match total {
            Total::Rolls(test) => !test.contains(|test| matches!(test, Test::Of(..))),
            total => matches!(total, Total::Sum),
        };
        !looks_back(test)
            && !self.is_judged_whole
            && self
                .steps
                .first()
                .map_or_else(|| self.totals.iter().all(is_of_rolls), |step| matches!(step, Step::Split))
    }

    /// Whether two dice of the same value may yet be told apart by their rolls.
    fn looks_at_rolls(self) -> bool {
        let by_test = |test: &Test| looks_at(test, &[Aspect::LastRoll, Aspect::AnyRoll]);
        let by_step = |step: &&Step| match step {
            Step::Select(_) | Step::AtLeast(_) | Step::AtMost(_) => false,
            Step::Count(test) | Step::Deduct(test, _) | Step::Filter(test) => by_test(test),
            _ => true,
        };
        self.steps.iter().any(by_step) || !self.totals.iter().all(|total| matches!(total, Total::Sum))
    }
}

fn looks_back(test: &Test) -> bool {
    looks_at(test, &[Aspect::Value, Aspect::AnyRoll, Aspect::AsFallen])
}

fn looks_at(test: &Test, aspects: &[Aspect]) -> bool {
    test.contains(|test| matches!(test, Test::Of(aspect, _) if aspects.contains(aspect)))
}

/// A die's value, how it fell, its worth, its marks and its rolls.
type Likeness = (Number, Number, Number, [bool; 4], Vec<Number>);

/// Gathers states, and lets one die stand for all those that no later step can tell from it.
struct Merger {
    dice: Vec<(Die, f64)>,
    places: HashMap<Likeness, usize>,
    rolls_matter: bool,
}

impl Merger {
    fn new(rolls_matter: bool) -> Self {
        Self { dice: Vec::new(), places: HashMap::new(), rolls_matter }
    }

    fn put(&mut self, die: Die, chance: f64, budget: &mut Budget) -> Tried<()> {
        let mut rolls = if self.rolls_matter { die.rolls().to_vec() } else { Vec::new() };
        budget.compute(1, WORK_PER_DIE + 25 * rolls.len())?;
        if let [earlier @ .., _] = &mut rolls[..] {
            earlier.sort_unstable();
        }
        let marks = [die.kept, die.score.is_some(), die.is_success(), die.is_failure()];
        let key = (die.value, die.as_fallen(), die.worth()?, marks, rolls);
        let place = *self.places.entry(key).or_insert(self.dice.len());
        match self.dice.get_mut(place) {
            Some((_, sum)) => *sum += chance,
            None => {
                budget.store(1, BYTES_PER_DIE + 48 * die.rolls().len())?;
                self.dice.push((die, chance));
            }
        }
        Ok(())
    }
}
