//! What each die adds to the total of its pool.

use super::chances::{Chances, Mixer};
use super::cost::{Tried, Unsolved};
use super::mixture::{Ahead, Mixture};
use super::solver::Solver;
use crate::number::Number;
use crate::roll::check::Check;
use crate::roll::operate;
use crate::roll::outcome::die::{Die, Origin};
use crate::span::Span;
use crate::tree::{Operator, Step, Total};

/// The totals that are taken of one pool's dice, and put together.
pub(super) struct Scoring<'t> {
    totals: Vec<&'t Total>,
    /// For each total, whether it is added or taken away, and whether it is of a copy of the dice.
    uses: Vec<(Operator, bool)>,
    /// A group may first add this to each die, and judge it by these steps.
    pub with_bonus: Option<(Number, &'t [Step])>,
    pub span: Span,
}

impl<'t> Scoring<'t> {
    pub fn nothing(span: Span) -> Self {
        Self { totals: Vec::new(), uses: Vec::new(), with_bonus: None, span }
    }

    pub fn new(total: &'t Total, span: Span) -> Self {
        let mut scoring = Self::nothing(span);
        scoring.add(Operator::Add, total, false);
        scoring
    }

    pub fn add(&mut self, operator: Operator, total: &'t Total, is_of_copy: bool) {
        self.totals.push(total);
        self.uses.push((operator, is_of_copy));
    }

    /// What is ahead of a die that has these steps to go.
    pub fn after<'a>(&'a self, steps: &'a [&'a Step]) -> Ahead<'a> {
        Ahead { steps, totals: &self.totals, is_judged_whole: self.with_bonus.is_some() }
    }

    /// Whether a die just adds its worth.
    pub fn is_sum(&self) -> bool {
        matches!((&self.totals[..], &self.uses[..]), ([Total::Sum], [(Operator::Add, _)])) && self.with_bonus.is_none()
    }
}

impl Solver<'_> {
    /// What a die that is through its steps comes to.
    pub fn score(&mut self, mut die: Mixture, scoring: &Scoring<'_>) -> Tried<Chances> {
        self.budget.compute(die.dice.len() + 1, 100 * scoring.totals.len())?;
        if let Some((bonus, steps)) = scoring.with_bonus {
            for (die, _) in die.dice.iter_mut().filter(|(die, _)| die.kept) {
                *die = Die::new(0, die.value.plus(bonus)?, Origin::Given);
            }
            die = steps.iter().try_fold(die, |die, step| self.fixed_step(die, step))?;
        }
        let mut checks = Vec::new();
        for total in &scoring.totals {
            checks.push(match total {
                Total::Sum => None,
                Total::Rolls(test) | Total::Dice(test) => Some(self.check(test)?),
                _ => return Err(Unsolved),
            });
        }
        checks.iter().flatten().try_for_each(|check| self.pay_for_tests(check, &die))?;
        let mut mixer = Mixer::after(die.lost);
        mixer.lost.widen([!scoring.is_sum(); 2]);
        for (die, chance) in &die.dice {
            let mut worth = Number::ZERO;
            for (index, check) in checks.iter().enumerate().filter(|_| die.kept) {
                // A pool that counts the dice again has copies of them, without their marks.
                let (operator, is_copy) = scoring.uses[index];
                let copy = is_copy.then(|| die.copy());
                let counted = count(copy.as_ref().unwrap_or(die), scoring.totals[index], check.as_ref())?;
                worth = operate(operator, worth, counted)?;
            }
            mixer.put(Ok(worth), *chance, self.budget)?;
        }
        mixer.finish(self.budget)
    }
}

/// What a kept die adds to a total.
fn count(die: &Die, total: &Total, check: Option<&Check>) -> Tried<Number> {
    Ok(match (total, check) {
        (Total::Rolls(_), Some(check)) => {
            Number::from_count(die.rolls().iter().filter(|roll| check.rule.holds(die, **roll)).count())
        }
        (_, Some(check)) => check.rule.holds(die, die.value).into(),
        (_, None) => die.worth()?,
    })
}
