//! Modifiers that several dialects spell alike.

use super::cursor::Cursor;
use crate::draw::Faces;
use crate::error::{Problem, Result};
use crate::tree::{Choice, End, Order, Step};

pub(crate) const KEEP_AND_DROP: &[(&str, Choice)] = &[
    ("kh", Choice::Keep(End::Highest)),
    ("kl", Choice::Keep(End::Lowest)),
    ("k", Choice::Keep(End::Highest)),
    ("dh", Choice::Drop(End::Highest)),
    ("dl", Choice::Drop(End::Lowest)),
    ("d", Choice::Drop(End::Lowest)),
];

pub(crate) const SORTS: &[(&str, Order)] =
    &[("sa", Order::Ascending), ("sd", Order::Descending), ("s", Order::Ascending)];

/// The sides that are a sign or a letter.
pub(crate) const NAMED_SIDES: &[(&str, Faces)] =
    &[("%", Faces::PERCENT), ("f.1", Faces::SPARSE_FUDGE), ("f.2", Faces::FUDGE), ("f", Faces::FUDGE)];

/// How many of `dice` these steps leave, unless that depends on how they fall.
pub(crate) fn dice_left(dice: i64, steps: &[Step]) -> Option<i64> {
    steps.iter().try_fold(dice, |dice, step| match step {
        Step::Select(select) => {
            let chosen = select.count.whole_literal()?.min(dice);
            Some(if matches!(select.choice, Choice::Keep(_)) { chosen } else { dice - chosen })
        }
        Step::Reroll(_) | Step::Implode { .. } | Step::Mark(..) => Some(dice),
        _ => None,
    })
}

/// The steps of a dialect whose modifiers apply in a fixed order, however they are typed.
/// That order is the order of `Slot`.
pub(crate) struct Slots<Slot> {
    steps: Vec<(Slot, Step)>,
}

impl<Slot> Default for Slots<Slot> {
    fn default() -> Self {
        Self { steps: Vec::new() }
    }
}

impl<Slot: Copy + Ord> Slots<Slot> {
    /// Adds the modifier that has been read since `start`, unless its slot is taken.
    pub fn put(&mut self, c: &Cursor<'_>, start: usize, slot: Slot, step: Step) -> Result<()> {
        if self.get(slot).is_some() {
            return Err(c.fault(start, Problem::Twice));
        }
        self.add(slot, step);
        Ok(())
    }

    /// Adds a step after any others of its slot.
    pub fn add(&mut self, slot: Slot, step: Step) {
        let index = self.steps.partition_point(|(taken, _)| *taken <= slot);
        self.steps.insert(index, (slot, step));
    }

    pub fn get(&self, slot: Slot) -> Option<&Step> {
        self.steps.iter().find(|(taken, _)| *taken == slot).map(|(_, step)| step)
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps.into_iter().map(|(_, step)| step).collect()
    }
}
