//! The chance of each state in which a game's dice can leave its counters.

use std::collections::BTreeMap;

use super::weights::{WORK_PER_STEP, WORK_TO_FILE, Weights, pay};
use crate::budget::Budget;
use crate::error::Unlocated;
use crate::games::dice::{Counters, Folds, MOST_COUNTERS, Set};
use crate::games::formula::{Scope, Seen};
use crate::games::test::{Lot, Test};
use crate::limits::Limit;

/// A group's explosions are followed until this much is left, so that all groups together leave under 1e-12.
const END_OF_A_CHAIN: f64 = 4e-14;
/// The steps that it takes to set up and keep one table of chances, however small.
const WORK_TO_START: usize = 2_000;

/// Only the `wanted` counters are filled, with those that the dice themselves depend on.
pub(super) fn of(test: &Test, wanted: u8, budget: &mut Budget) -> Unlocated<Weights<Counters>> {
    let rules = &test.rules;
    let folds = &rules.folds;
    let wanted = rules.groups.iter().fold(wanted, |wanted, group| wanted | group.reads().counters);
    let mut states = Weights::certain(folds.empty());
    for lot in test.lots().filter(|lot| rules.groups[lot.group].writes() & wanted != 0) {
        let group = &rules.groups[lot.group];
        let read = group.reads().counters;
        // The dice fall alike in all the states that agree on what the group reads.
        let mut alike = BTreeMap::new();
        pay(budget, states.len(), if read == 0 { WORK_TO_FILE } else { WORK_TO_START + group.size() * WORK_PER_STEP })?;
        for (state, chance) in states.iter() {
            alike.entry(folds.only(state, read)).or_insert_with(Weights::none).add(folds.only(state, !read), chance)?;
        }
        let mut next = Weights::none();
        next.cut = states.cut;
        for (counters, others) in alike {
            let scope = Scope { counters, ..test.scope() };
            let own = match group.set(lot.count, &scope)? {
                Some(set) => Falling { set, scope, wanted, folds }.all(lot, budget)?,
                None => Weights::certain(counters),
            };
            next.add_joined(&others, &own, folds, budget)?;
        }
        states = next;
    }
    Ok(states)
}

/// One set of dice, and the counters that it starts from.
struct Falling<'t> {
    set: Set<'t>,
    scope: Scope<'t>,
    wanted: u8,
    folds: &'t Folds,
}

impl Falling<'_> {
    fn all(&self, lot: Lot<'_>, budget: &mut Budget) -> Unlocated<Weights<Counters>> {
        budget.afford(Limit::Dice, self.set.count as u64)?;
        budget.afford(Limit::Sides, self.set.faces.sides())?;
        if self.set.group.is_ordered() {
            return self.in_order(&self.faces(budget)?, budget);
        }
        let mut start = self.scope;
        let kept: Vec<_> = lot.earlier.iter().filter_map(|die| die.kept()).collect();
        pay(budget, kept.len(), self.work())?;
        for &face in &kept {
            self.set.count_die(Seen { face, ..Seen::default() }, self.wanted, self.folds, &mut start)?;
        }
        let die = self.one_die(budget)?;
        (kept.len()..self.set.count).try_fold(Weights::certain(start.counters), |sum, _| {
            pay(budget, 1, WORK_TO_START)?;
            sum.joined(&die, self.folds, budget)
        })
    }

    /// What one die adds to the counters, with the dice that it brings.
    fn one_die(&self, budget: &mut Budget) -> Unlocated<Weights<Counters>> {
        let counted = |face, is_added| {
            let mut scope = self.scope;
            let own = self.set.group.writes();
            scope.counters = self.folds.only(&scope.counters, !own);
            self.set.count_die(Seen { face, is_added, ..Seen::default() }, self.wanted, self.folds, &mut scope)?;
            Ok(self.folds.only(&scope.counters, own))
        };
        if !self.set.group.compounds {
            return self.chain(counted, self.folds, budget);
        }
        let faces = self.faces(budget)?;
        pay(budget, faces.len(), self.work())?;
        let mut die = Weights::none();
        die.cut = faces.cut;
        faces.iter().try_for_each(|(face, chance)| die.add(counted(face[0], false)?, chance))?;
        Ok(die)
    }

    /// What one die shows, its explosions added up, as the first of some counters.
    fn faces(&self, budget: &mut Budget) -> Unlocated<Weights<Counters>> {
        self.chain(|face, _| Ok([face; MOST_COUNTERS]), &Folds::default(), budget)
    }

    /// The `worth` of a die's face, joined with that of each face that it brings.
    fn chain(
        &self,
        worth: impl Fn(i64, bool) -> Unlocated<Counters>,
        folds: &Folds,
        budget: &mut Budget,
    ) -> Unlocated<Weights<Counters>> {
        let [mut ended, mut going] = self.one_face(&worth, false, budget)?;
        if going.len() == 0 {
            return Ok(ended);
        }
        let [ending, exploding] = self.one_face(&worth, true, budget)?;
        if ending.len() == 0 {
            return Err(self.set.endless());
        }
        while going.mass() > END_OF_A_CHAIN / self.set.count as f64 {
            pay(budget, 1, WORK_TO_START)?;
            ended.add_joined(&going, &ending, folds, budget)?;
            going = going.joined(&exploding, folds, budget)?;
        }
        ended.cut = going.mass();
        Ok(ended)
    }

    /// The worth of the faces that end a chain, and of those that explode. Only a first face is rerolled.
    fn one_face(
        &self,
        worth: impl Fn(i64, bool) -> Unlocated<Counters>,
        is_added: bool,
        budget: &mut Budget,
    ) -> Unlocated<[Weights<Counters>; 2]> {
        let faces = self.set.faces.lowest()..=self.set.faces.highest();
        let sides = self.set.faces.sides();
        pay(budget, usize::try_from(sides).unwrap_or(usize::MAX), 2 * self.work())?;
        let rerolls = |face| Ok(!is_added && self.set.rerolls(face, &self.scope)?);
        let rerolled = faces.clone().map(|face| rerolls(face).map(u64::from)).sum::<Unlocated<u64>>()?;
        let mut both = [Weights::none(), Weights::none()];
        for face in faces {
            let chance = (f64::from(!rerolls(face)?) + rerolled as f64 / sides as f64) / sides as f64;
            both[usize::from(self.set.explodes(face, is_added, &self.scope)?)].add(worth(face, is_added)?, chance)?;
        }
        Ok(both)
    }

    /// Goes from the best face to the worst, and asks how many of the dice that are left show it.
    fn in_order(&self, faces: &Weights<Counters>, budget: &mut Budget) -> Unlocated<Weights<Counters>> {
        pay(budget, faces.len(), self.work())?;
        let placed = faces.iter().map(|(face, chance)| Ok((self.set.place_of(face[0], &self.scope)?, face[0], chance)));
        let mut faces_in_order = placed.collect::<Unlocated<Vec<_>>>()?;
        faces_in_order.sort_unstable_by_key(|(place, ..)| *place);
        // The chance of each face, among it and those after it.
        let mut later = 0.0;
        for (_, _, chance) in faces_in_order.iter_mut().rev() {
            later += *chance;
            *chance /= later;
        }
        let mut states = Weights::certain((0, self.scope.counters));
        states.cut = faces.cut * self.set.count as f64;
        for (_, face, share) in faces_in_order {
            states = self.with_face(&states, face, share, budget)?;
        }
        let mut counted = Weights::none();
        counted.cut = states.cut;
        states.iter().try_for_each(|((_, counters), chance)| counted.add(*counters, chance))?;
        Ok(counted)
    }

    /// A state is the number of dice that have been counted, and the counters.
    fn with_face(
        &self,
        states: &Weights<(usize, Counters)>,
        face: i64,
        share: f64,
        budget: &mut Budget,
    ) -> Unlocated<Weights<(usize, Counters)>> {
        let count = self.set.count;
        let chances = binomials(count, share, budget)?;
        let work = self.work();
        let mut next = Weights::none();
        next.cut = states.cut;
        for (&(done, counters), chance) in states.iter() {
            pay(budget, count - done + 1, work)?;
            let mut scope = Scope { counters, ..self.scope };
            for (showing, share) in chances[count - done].iter().enumerate() {
                if showing > 0 {
                    let die = Seen { face, position: (done + showing) as i64, is_repeat: showing > 1, is_added: false };
                    self.set.count_die(die, self.wanted, self.folds, &mut scope)?;
                }
                if *share > 0.0 && !next.cuts(chance * share) {
                    next.add((done + showing, scope.counters), chance * share)?;
                }
            }
        }
        Ok(next)
    }

    /// The steps that it takes to count one die and file the result.
    fn work(&self) -> usize {
        WORK_TO_FILE + self.set.group.size() * WORK_PER_STEP
    }
}

/// For each number of dice up to `most`, the chance that so many of them show a face that has this `share`.
fn binomials(most: usize, share: f64, budget: &mut Budget) -> Unlocated<Vec<Vec<f64>>> {
    pay(budget, most.saturating_mul(most), WORK_TO_FILE)?;
    pay(budget, most, WORK_TO_FILE)?;
    let next = |row: &Vec<f64>| {
        let pairs = [&0.0].into_iter().chain(row).zip(row.iter().chain([&0.0]));
        Some(pairs.map(|(fewer, same)| fewer * share + same * (1.0 - share)).collect())
    };
    Ok(std::iter::successors(Some(vec![1.0]), next).take(most + 1).collect())
}
