//! One step of keeping and dropping face by face: how many of the dice that are left show a value.

use std::collections::BTreeMap;

use super::chances::{Chances, Lost};
use super::cost::Tried;
use super::dense::{Accumulator, Dense, TINY, both};
use crate::budget::Budget;

/// The work of finding an entry in a map of hands or states.
pub(super) const PER_LOOKUP: usize = 150;
pub(super) const BYTES_PER_ENTRY: usize = 200;

/// How many dice there are of each kind; kinds past its end have none.
pub(super) type Hand = Vec<u64>;

/// The dice that have not shown a value yet. Of the next to do so, some are skipped, and then some taken.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub hand: Hand,
    pub skip: u64,
    pub take: u64,
}

/// The turn of one kind of die to show one value.
pub(super) struct Turn<'a> {
    pub kind: usize,
    /// The chance that a die shows this value, and that it shows a later one.
    pub odds: [f64; 2],
    pub worth: &'a Chances,
    /// What 0, 1, 2... such dice come to, as far as that has been needed.
    pub sums: Vec<Dense>,
    pub lost: &'a mut Lost,
}

impl Turn<'_> {
    pub fn take(
        &mut self,
        states: BTreeMap<State, Dense>,
        done: &mut Accumulator,
        budget: &mut Budget,
    ) -> Tried<BTreeMap<State, Dense>> {
        let mut next = BTreeMap::<State, Accumulator>::new();
        let mut bytes = 0;
        for (state, sum) in states {
            let dice = state.hand.get(self.kind).copied().unwrap_or(0);
            let chances = binomial(dice, self.odds, budget)?;
            let (open, closing) = chances.split_at(chances.len().min((state.skip + state.take) as usize));
            for (showing, chance) in (0..).zip(open).filter(|(_, chance)| **chance > 0.0) {
                budget.compute(1, PER_LOOKUP + 4 * state.hand.len())?;
                let skipped = state.skip.min(showing);
                let taken = u64::saturating_sub(showing, state.skip);
                let mut after =
                    State { hand: state.hand.clone(), skip: state.skip - skipped, take: state.take - taken };
                after.hand.get_mut(self.kind).into_iter().for_each(|dice| *dice -= showing);
                bytes += self.add(next.entry(after).or_default(), &sum, taken, *chance, budget)?;
            }
            self.add(done, &sum, state.take, closing.iter().sum(), budget)?;
            budget.room_for(2 * (bytes + next.len() * (BYTES_PER_ENTRY + 8 * state.hand.len())))?;
        }
        Ok(next.into_iter().map(|(state, sum)| (state, sum.finish())).collect())
    }

    /// Adds to `into` a sum with so many more dice of this value.
    fn add(
        &mut self,
        into: &mut Accumulator,
        sum: &Dense,
        dice: u64,
        chance: f64,
        budget: &mut Budget,
    ) -> Tried<usize> {
        if chance <= 0.0 {
            return Ok(0);
        }
        while self.sums.len() as u64 <= dice {
            let mut more = Accumulator::default();
            let bytes = match self.sums.last() {
                Some(last) => more.add(last, &Dense::of(&self.worth.points, budget)?, 1.0, budget)?,
                None => more.add(&Dense::zero(1.0), &Dense::zero(1.0), 1.0, budget)?,
            };
            budget.store(1, bytes + 32)?;
            self.sums.push(more.finish());
        }
        if self.worth.lost.cut > 0.0 {
            let cut = -(dice as f64 * (-self.worth.lost.cut).ln_1p()).exp_m1();
            self.lost.cut_off(both(both(cut, chance), sum.mass()), self.worth.lost.open);
        }
        into.add(sum, &self.sums[dice as usize], chance, budget)
    }
}

/// The chances that 0, 1, 2... of `dice` dice go the first way, at these odds.
fn binomial(dice: u64, [hit, miss]: [f64; 2], budget: &mut Budget) -> Tried<Vec<f64>> {
    let dice = dice as usize;
    budget.compute(dice + 10, 15)?;
    let mut chances = vec![0.0; dice + 1];
    // Going outward from the likeliest number, nothing overflows.
    let likeliest = (((dice + 1) as f64 * hit / (hit + miss)) as usize).min(dice);
    chances[likeliest] = 1.0;
    if miss > 0.0 {
        for count in likeliest..dice {
            chances[count + 1] =
                both(chances[count], (dice - count) as f64 * hit / ((count + 1) as f64 * miss)).max(TINY);
        }
        for count in (0..likeliest).rev() {
            chances[count] =
                both(chances[count + 1], (count + 1) as f64 * miss / ((dice - count) as f64 * hit)).max(TINY);
        }
    }
    let scale = 1.0 / chances.iter().sum::<f64>();
    chances.iter_mut().for_each(|chance| *chance = both(*chance, scale));
    Ok(chances)
}
