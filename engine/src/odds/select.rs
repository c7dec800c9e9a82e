//! Keeping and dropping, face by face: from one end, it asks how many of the dice that are left
//! show each value, and stops as soon as the kept dice are known.
//!
//! Dice come in kinds, and those of one kind are independent and alike. That covers explosions too:
//! once it is known how many dice exploded, those are one kind, and those that did not are another.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::chances::{Chances, Lost};
use super::cost::{Tried, Unsolved, require};
use super::dense::{Accumulator, Dense, both};
use super::mixture::{Chain, Mixture, Stepped, is_cut};
use super::pool::Batch;
use super::score::Scoring;
use super::solver::Solver;
use super::turn::{BYTES_PER_ENTRY, Hand, PER_LOOKUP, State, Turn};
use crate::budget::Budget;
use crate::error::Unlocated;
use crate::number::Number;
use crate::roll::check::toward;
use crate::roll::chosen;
use crate::tree::{Choice, End, Ranking, Select, Step};

type Hands = BTreeMap<Hand, f64>;

/// The values that a kind of die shows, with chances that add up to 1 once `cut` is set aside.
struct Kind {
    values: BTreeMap<Number, f64>,
    cut: f64,
}

/// A pool as its selections find it.
#[derive(Default)]
struct Ranked {
    kinds: Vec<Kind>,
    /// What a kept die of each value comes to.
    worths: BTreeMap<Number, Chances>,
    lost: Lost,
    /// Whether a die that was cut may lie below, and above, the others.
    open: [bool; 2],
    /// The number of dice has no bound, and so was cut.
    is_endless: bool,
}

/// A pool's steps, around its selections.
struct Stages<'a> {
    steps: &'a [&'a Step],
    /// Where the selections start, and where the steps after them do.
    selections: [usize; 2],
    scoring: &'a Scoring<'a>,
}

impl<'a> Stages<'a> {
    fn new(steps: &'a [&'a Step], scoring: &'a Scoring<'a>) -> Self {
        let is_selection = |step: &&&Step| matches!(step, Step::Select(_));
        let start = steps.iter().take_while(|step| !is_selection(step)).count();
        Self { steps, selections: [start, start + steps[start..].iter().take_while(is_selection).count()], scoring }
    }
}

impl Solver<'_> {
    /// The total of batches whose steps are the same from their first selection on.
    pub fn ranked(&mut self, batches: Vec<Batch<'_>>, scoring: &Scoring<'_>) -> Tried<Chances> {
        let mut selections = Vec::new();
        let stages = Stages::new(&batches.first().ok_or(Unsolved)?.steps, scoring);
        for step in &stages.steps[stages.selections[0]..stages.selections[1]] {
            if let Step::Select(select) = *step {
                selections.push((select.clone(), self.constant(&select.count)?.require_whole()?));
            }
        }
        let mut pool = Ranked::default();
        let mut hands = Hands::from([(Hand::new(), 1.0)]);
        let dice = batches.iter().map(|batch| batch.count.most()).sum();
        for batch in batches {
            hands = self.each_of(dice, |solver| solver.add_batch(&hands, batch, scoring, &mut pool))?;
        }
        let (end, states) = pool.first_states(hands, &selections, scoring)?;
        let takes = states.keys().map(|state| state.take);
        let takes = [takes.clone().min().unwrap_or(0), takes.max().unwrap_or(0)];
        let points = pool.face_by_face(end, states, takes[0], self.budget)?.into_points(self.budget)?;
        let mut total = Chances { points, lost: std::mem::take(&mut pool.lost) };
        if pool.is_endless {
            total.lost.widen(pool.unreached_ends(&total, takes, &selections));
        }
        Ok(total)
    }

    /// The hands that there may be once a batch joins them.
    fn add_batch(&mut self, hands: &Hands, batch: Batch<'_>, scoring: &Scoring<'_>, pool: &mut Ranked) -> Tried<Hands> {
        let Batch { die, count, steps } = batch;
        let (family, cut) = self.family(die, &Stages::new(&steps, scoring), pool)?;
        pool.is_endless |= cut > 0.0 || count.lost.cut > 0.0;
        pool.lost.add(&count.lost, hands.values().sum());
        let mut result = Hands::new();
        let mut grown = hands.clone();
        let mut so_far = 0;
        let mut lost = 0.0;
        for (dice, chance) in count.chances {
            if let ([(hand, _)], true) = (&family[..], cut == 0.0) {
                let all = hand.iter().map(|count| count * (dice - so_far)).collect();
                grown = join(&grown, &[(all, 1.0)], self.budget)?;
            } else {
                for _ in so_far..dice {
                    lost += cut * grown.values().sum::<f64>();
                    grown = join(&grown, &family, self.budget)?;
                    let least = if cut > 0.0 { self.tolerance / grown.len() as f64 } else { 0.0 };
                    lost += grown.extract_if(.., |_, chance| *chance < least).map(|(_, chance)| chance).sum::<f64>();
                }
            }
            so_far = dice;
            pool.lost.cut += both(lost, chance);
            self.budget.store(grown.len(), BYTES_PER_ENTRY)?;
            grown.iter().for_each(|(hand, share)| *result.entry(hand.clone()).or_default() += both(*share, chance));
        }
        Ok(result)
    }

    /// The hands that one die may have become when the selections start, and the chance that is cut.
    fn family(&mut self, mut die: Mixture, stages: &Stages<'_>, pool: &mut Ranked) -> Tried<(Vec<(Hand, f64)>, f64)> {
        for index in 0..stages.selections[0] {
            match self.step(die, stages.steps[index], stages.scoring.after(&stages.steps[index + 1..]))? {
                Stepped::One(next) => die = next,
                Stepped::Chain(chain) => return self.chain_family(*chain, index + 1, stages, pool),
            }
        }
        let (kind, _) = self.kind(die, stages.selections[0], stages, pool)?;
        Ok((vec![(with(&Hand::new(), kind), 1.0)], 0.0))
    }

    fn chain_family(
        &mut self,
        chain: Chain,
        from: usize,
        stages: &Stages<'_>,
        pool: &mut Ranked,
    ) -> Tried<(Vec<(Hand, f64)>, f64)> {
        let [stays, goes] = chain.first.map(|die| self.kind(die, from, stages, pool));
        let [added_stays, added_goes] = chain.added.map(|die| self.kind(die, from, stages, pool));
        let added_stays = added_stays?;
        let added_goes = added_goes?;
        let add = |(hand, chance): &(Hand, f64), (kind, share): (usize, f64)| (with(hand, kind), both(*chance, share));
        let nothing = (Hand::new(), 1.0);
        let mut family = vec![add(&nothing, stays?)];
        let mut going = add(&nothing, goes?);
        let mut cut = 0.0;
        for added in 1..=chain.cap {
            if going.1 == 0.0 || added > 1 && is_cut(going.1, self.tolerance, chain.cap) {
                cut = std::mem::take(&mut going.1);
                break;
            }
            self.budget.store(1, BYTES_PER_ENTRY + 8 * going.0.len())?;
            family.push(add(&going, added_stays));
            going = add(&going, added_goes);
        }
        family.push(going);
        family.retain(|(_, chance)| *chance > 0.0);
        Ok((family, cut))
    }

    /// Takes a die from the step `from` up to the selections. Gives its kind, and its weight.
    fn kind(&mut self, mut die: Mixture, from: usize, stages: &Stages<'_>, pool: &mut Ranked) -> Tried<(usize, f64)> {
        let weight = die.weight();
        if weight == 0.0 {
            return Ok((0, 0.0));
        }
        for index in from..stages.selections[0] {
            match self.step(die, stages.steps[index], stages.scoring.after(&stages.steps[index + 1..]))? {
                Stepped::One(next) => die = next,
                Stepped::Chain(_) => return Err(Unsolved),
            }
        }
        require(!die.dice.is_empty() && die.dice.iter().all(|(die, _)| die.kept))?;
        let mass: f64 = die.dice.iter().map(|(_, chance)| chance).sum();
        let mut kind = Kind { values: BTreeMap::new(), cut: die.lost.cut / weight };
        self.budget.store(die.dice.len(), BYTES_PER_ENTRY)?;
        for (state, chance) in die.dice {
            *kind.values.entry(state.value).or_default() += chance / mass;
            let value = state.value;
            let is_plain =
                state.score.is_none() && stages.scoring.is_sum() && stages.selections[1] == stages.steps.len();
            let kept = Mixture { dice: vec![(state, 1.0)], lost: Lost::default() };
            let worth = self.worth(kept, &stages.steps[stages.selections[1]..], stages.scoring)?;
            pool.open = [0, 1].map(|end| pool.open[end] || die.lost.open[end] || kind.cut > 0.0 && !is_plain);
            match pool.worths.entry(value) {
                Entry::Vacant(entry) => drop(entry.insert(worth)),
                // Which of two equal dice is kept depends on their order, so it must not matter.
                Entry::Occupied(entry) => require(entry.get().points == worth.points)?,
            }
        }
        self.budget.compute(pool.kinds.len(), 20 + kind.values.len())?;
        let known = pool.kinds.iter().position(|known| known.is_like(&kind));
        pool.kinds.extend(known.is_none().then_some(kind));
        Ok((known.unwrap_or(pool.kinds.len() - 1), weight))
    }
}

impl Kind {
    /// Whether they are the same but for rounding.
    fn is_like(&self, other: &Self) -> bool {
        let close = |a: f64, b: f64| (a - b).abs() <= a * 1e-14;
        let mut pairs = self.values.iter().zip(&other.values);
        self.values.len() == other.values.len()
            && close(self.cut, other.cut)
            && pairs.all(|(ours, theirs)| ours.0 == theirs.0 && close(*ours.1, *theirs.1))
    }
}

impl Ranked {
    /// Picks the end from which the kept dice are known soonest, and gives the states to start from.
    fn first_states(
        &mut self,
        hands: Hands,
        selections: &[(Select, i64)],
        scoring: &Scoring<'_>,
    ) -> Tried<(End, BTreeMap<State, Dense>)> {
        let mut windows = Vec::new();
        for (hand, chance) in hands {
            let uncut: f64 =
                hand.iter().zip(&self.kinds).map(|(count, kind)| *count as f64 * (-kind.cut).ln_1p()).sum();
            self.lost.cut += both(chance, -uncut.exp_m1());
            let chance = both(chance, uncut.exp());
            match window(hand.iter().sum(), selections) {
                Ok(window) => windows.push((hand, window, chance)),
                Err(problem) => self.lost.fail(chance, &problem.at(scoring.span)),
            }
        }
        self.lost.widen(self.open);
        let skipped = |side: usize| windows.iter().map(|(_, window, _)| window[side]).sum::<u64>();
        let (end, side) = if skipped(0) <= skipped(2) { (End::Highest, 0) } else { (End::Lowest, 2) };
        let state = |(hand, window, chance): (Hand, [u64; 3], f64)| {
            (State { hand, skip: window[side], take: window[1] }, Dense::zero(chance))
        };
        Ok((end, windows.into_iter().map(state).collect()))
    }

    fn face_by_face(
        &mut self,
        end: End,
        mut states: BTreeMap<State, Dense>,
        least_take: u64,
        budget: &mut Budget,
    ) -> Tried<Dense> {
        let spread = self.worth_ends().map_or(0.0, |[low, high]| high.to_f64() - low.to_f64());
        let values = self.worths.len() as f64;
        require(values < 3.0 || values * spread * (least_take as f64).powi(3) / 40.0 < budget.odds_work_left() as f64)?;

        // For each value and kind: the chance of that value, and of all that come after it.
        let mut turns = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            let mut values: Vec<_> = kind.values.iter().collect();
            if end == End::Lowest {
                values.reverse();
            }
            values.into_iter().fold(0.0, |after, (value, chance)| {
                turns.push((*value, index, [*chance, after]));
                after + chance
            });
        }
        turns.sort_by(|a, b| toward(end, a.0, b.0));

        let mut done = Accumulator::default();
        for (value, kind, odds) in turns {
            let worth = self.worths.get(&value).ok_or(Unsolved)?;
            let mut turn = Turn { kind, odds, worth, sums: Vec::new(), lost: &mut self.lost };
            states = turn.take(states, &mut done, budget)?;
        }
        // Only a pool that never had a die is left.
        states.values().try_for_each(|sum| done.add(sum, &Dense::zero(1.0), 1.0, budget).map(drop))?;
        Ok(done.finish())
    }

    fn worth_ends(&self) -> Option<[Number; 2]> {
        self.worths.values().filter_map(Chances::ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The ends at which a total falls short of what any number of dice could come to.
    fn unreached_ends(&self, total: &Chances, takes: [u64; 2], selections: &[(Select, i64)]) -> [bool; 2] {
        let (Some(worths), Some(ends), Ok([_, most, _])) =
            (self.worth_ends(), total.ends(), window(1 << 30, selections))
        else {
            return [true; 2];
        };
        let takes = [takes[0] as f64, takes[1].max(most) as f64];
        let [lows, highs] = worths.map(|worth| takes.map(|take| take * worth.to_f64()));
        [ends[0].to_f64() > lows[0].min(lows[1]), ends[1].to_f64() < highs[0].max(highs[1])]
    }
}

/// Of `dice` dice, how many the selections drop at the top, keep, and drop at the bottom.
fn window(dice: u64, selections: &[(Select, i64)]) -> Unlocated<[u64; 3]> {
    let mut start = 0;
    let mut end = dice;
    for (select, asked) in selections {
        let (from, to) = if select.ranking == Ranking::AllDice { (0, dice) } else { (start, end) };
        let count = chosen(select, *asked, (to - from) as usize)? as u64;
        let (from, to) = match select.choice {
            Choice::Keep(End::Highest) => (from, from + count),
            Choice::Keep(End::Lowest) => (to - count, to),
            Choice::Drop(End::Highest) => (from + count, to),
            Choice::Drop(End::Lowest) => (from, to - count),
        };
        start = start.max(from);
        end = end.min(to).max(start);
    }
    Ok(if start == end { [0; 3] } else { [start, end - start, dice - end] })
}

/// A hand with one more die.
fn with(hand: &Hand, kind: usize) -> Hand {
    let mut hand = hand.clone();
    hand.resize(hand.len().max(kind + 1), 0);
    hand[kind] += 1;
    hand
}

/// Every way of adding one of `family` to one of `hands`.
fn join(hands: &Hands, family: &[(Hand, f64)], budget: &mut Budget) -> Tried<Hands> {
    let mut joined = Hands::new();
    for (hand, chance) in hands {
        for (more, share) in family {
            let kinds = hand.len().max(more.len());
            budget.compute(1, PER_LOOKUP + 4 * kinds)?;
            budget.room_for(2 * joined.len() * (BYTES_PER_ENTRY + 8 * kinds))?;
            let both_hands = (0..kinds).map(|kind| hand.get(kind).unwrap_or(&0) + more.get(kind).unwrap_or(&0));
            *joined.entry(both_hands.collect()).or_default() += both(*chance, *share);
        }
    }
    Ok(joined)
}
