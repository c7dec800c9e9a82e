//! Moving and merging modifiers, only where that cannot change the result.

use super::habits::{Reason, Spelled};
use super::set::{Modifier, Selection, Set};
use crate::tree::{Choice, End};

impl Set {
    /// Sorts the modifiers by `place`. Two may share a place only if they `repeat`.
    pub fn put_in_order(&mut self, place: fn(&Modifier) -> u8, repeats: fn(&Modifier) -> bool) -> Spelled<()> {
        for (index, first) in self.modifiers.iter().enumerate() {
            for second in self.modifiers.iter().skip(index + 1) {
                if place(first) == place(second) && !repeats(first) {
                    return Err(Reason::Differs("twice"));
                }
                if place(first) > place(second) && !commute(first, second) && !commute(second, first) {
                    return Err(Reason::Differs("order"));
                }
            }
        }
        self.modifiers.sort_by_key(place);
        Ok(())
    }

    /// Makes several selections into a drop at each end. Gives whether there is now one selection
    /// at most, or just such drops, which all targets take alike.
    pub fn merge_selections(&mut self) -> bool {
        let selections: Vec<_> = (self.modifiers.iter().enumerate())
            .filter_map(
                |(index, modifier)| if let Modifier::Select(one) = modifier { Some((index, *one)) } else { None },
            )
            .collect();
        let [(first, a), .., (last, b)] = selections[..] else { return true };
        if last - first + 1 != selections.len() {
            return false;
        }
        if selections.len() == 2 && are_opposite_drops(a, b) {
            return true;
        }
        let Some(size) = self.before(first).exactly() else { return false };
        let Some((low, high)) = selections.iter().try_fold((0, size), |kept, (_, one)| narrow(kept, *one, size)) else {
            return false;
        };
        let drops = [(End::Lowest, low), (End::Highest, size - high)].into_iter().filter(|(_, count)| *count > 0);
        self.modifiers
            .splice(first..=last, drops.map(|(end, count)| Modifier::Select(Selection::new(Choice::Drop(end), count))));
        true
    }
}

/// The ranks, from `low` up to `high`, that are left after one more selection among `size` dice.
fn narrow((low, high): (u64, u64), selection: Selection, size: u64) -> Option<(u64, u64)> {
    let (from, to) = if selection.ranks_all { (0, size) } else { (low, high) };
    if selection.is_strict && selection.count > to - from {
        return None;
    }
    let count = selection.count.min(to - from);
    let (from, to) = match selection.choice {
        Choice::Keep(End::Highest) => (to - count, to),
        Choice::Keep(End::Lowest) => (from, from + count),
        Choice::Drop(End::Highest) => (from, to - count),
        Choice::Drop(End::Lowest) => (from + count, to),
    };
    let low = low.max(from);
    Some((low, high.min(to).max(low)))
}

fn are_opposite_drops(a: Selection, b: Selection) -> bool {
    matches!((a.choice, b.choice), (Choice::Drop(one), Choice::Drop(other)) if one != other)
}

/// Whether the two give the same in either order. Each pair is listed one way round.
fn commute(a: &Modifier, b: &Modifier) -> bool {
    use Modifier::{AtLeast, AtMost, Failures, Mark, Paint, Select, Sort, Successes, Unique};
    match (a, b) {
        (Sort(_), other) => !matches!(other, Unique { .. } | Paint(_) | Sort(_)),
        (Paint(_), other) => other.counts(),
        (Mark(..), Mark(..) | Select(_) | Successes(_) | Failures(_)) => true,
        (AtLeast(least), AtMost(most)) => least <= most,
        // A bound keeps dice in their order, and a count leaves their values alone.
        (Select(_), AtLeast(_) | AtMost(_) | Successes(_) | Failures(_)) => true,
        (Select(a), Select(b)) => are_opposite_drops(*a, *b),
        _ => false,
    }
}
