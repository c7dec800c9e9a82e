//! A game's groups of dice, and the counters that they fill. The roll and the odds both count with these.

use super::formula::{Formula, Reads, Scope, Seen, holds, in_line, size_of_all, whole_or};
use super::verdict::Row;
use crate::draw::Faces;
use crate::error::{ErrorKind, Problem, Unlocated};
use crate::words::{Phrase, phrase};

pub(super) const MOST_COUNTERS: usize = 8;
/// A bit for every counter.
pub(super) const EVERY_COUNTER: u8 = u8::MAX;
/// The work of keeping the longest symbols of a face in memory.
const WORK_TO_WORD_A_FACE: usize = 1_000;

/// All that the verdict knows of the dice.
pub(super) type Counters = [i64; MOST_COUNTERS];

/// How a counter takes in one more die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fold {
    #[default]
    Sum,
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Folds(pub [Fold; MOST_COUNTERS]);

#[derive(Debug)]
pub(super) struct Group {
    pub label: Option<Phrase>,
    /// What a player types for one of these dice.
    pub letter: Option<char>,
    pub count: Option<Formula>,
    pub sides: Formula,
    pub lowest: i64,
    /// So many more dice are drawn, and the best are kept; below 0, the worst.
    pub advantage: Option<Formula>,
    pub reroll: Option<Formula>,
    pub explode: Option<Formula>,
    /// An explosion adds to its die, and not to the group.
    pub compounds: bool,
    /// How good a face is.
    pub order: Option<Formula>,
    pub keep: Option<Formula>,
    /// Each counter that a die changes, and by what.
    pub terms: Vec<(usize, Formula)>,
    pub push: Push,
    pub look: Look,
}

/// What a second throw does with a group.
#[derive(Debug)]
pub(super) struct Push {
    /// The faces that are thrown again.
    pub faces: Option<Formula>,
    pub adds: Option<Formula>,
    /// The faces that forbid it.
    pub refusals: Vec<Row>,
}

/// How a group is shown. None of this changes a result.
#[derive(Debug)]
pub(super) struct Look {
    pub sign: Option<Formula>,
    /// What stands on each side.
    pub faces: Vec<Phrase>,
    pub show: Option<Formula>,
    pub tick: Option<Formula>,
    pub cross: Option<Formula>,
    pub star: Option<Formula>,
    pub skull: Option<Formula>,
    pub strike: Option<Formula>,
}

/// The dice of a group, once their number and sides are known.
#[derive(Clone, Copy)]
pub(super) struct Set<'r> {
    pub group: &'r Group,
    pub count: usize,
    pub faces: Faces,
    advantage: i64,
}

impl Fold {
    /// A counter that has seen no die reads as 0.
    pub fn read(self, counter: i64) -> i64 {
        if counter == self.empty() { 0 } else { counter }
    }

    fn empty(self) -> i64 {
        match self {
            Self::Sum => 0,
            Self::Max => i64::MIN,
            Self::Min => i64::MAX,
        }
    }

    fn join(self, one: i64, other: i64) -> Option<i64> {
        match self {
            Self::Sum => one.checked_add(other),
            Self::Max => Some(one.max(other)),
            Self::Min => Some(one.min(other)),
        }
    }
}

impl Folds {
    pub fn empty(&self) -> Counters {
        self.0.map(Fold::empty)
    }

    /// The counters of two lots of dice together, unless one overflows.
    pub fn join(&self, one: &Counters, other: &Counters) -> Option<Counters> {
        let mut both = *one;
        for index in 0..MOST_COUNTERS {
            both[index] = self.0[index].join(one[index], other[index])?;
        }
        Some(both)
    }

    /// Empties all but the `wanted` ones.
    pub fn only(&self, counters: &Counters, wanted: u8) -> Counters {
        std::array::from_fn(|index| if wanted >> index & 1 == 1 { counters[index] } else { self.0[index].empty() })
    }
}

impl Group {
    /// Its dice, unless it has none. `count` is their number where that is settled already.
    pub fn set(&self, count: Option<usize>, scope: &Scope<'_>) -> Unlocated<Option<Set<'_>>> {
        let count = match count {
            Some(count) => count,
            None => usize::try_from(whole_or(self.count.as_ref(), 1, scope)?).unwrap_or(0),
        };
        if count == 0 {
            return Ok(None);
        }
        let advantage = whole_or(self.advantage.as_ref(), 0, scope)?;
        let more = usize::try_from(advantage.unsigned_abs()).unwrap_or(usize::MAX);
        let highest = self.sides.whole(scope)?.saturating_add(self.lowest).saturating_sub(1);
        let faces = Faces::range(self.lowest, highest).ok_or(Problem::NoSides)?;
        Ok(Some(Set { group: self, count: count.saturating_add(more), faces, advantage }))
    }

    /// The formulas that decide which dice are drawn.
    pub fn drawing(&self) -> impl Iterator<Item = &Formula> {
        [&self.count, &self.advantage, &self.reroll, &self.explode].into_iter().flatten().chain([&self.sides])
    }

    /// The formulas that decide what a die counts.
    pub fn counting(&self) -> impl Iterator<Item = &Formula> {
        [&self.order, &self.keep].into_iter().flatten().chain(self.terms.iter().map(|(_, term)| term))
    }

    pub fn reads(&self) -> Reads {
        Reads::of(self.drawing().chain(self.counting()))
    }

    /// A bit for each counter that it changes.
    pub fn writes(&self) -> u8 {
        self.terms.iter().fold(0, |bits, (counter, _)| bits | 1 << counter)
    }

    /// Whether what a die counts depends on the others of its group.
    pub fn is_ordered(&self) -> bool {
        let reads = Reads::of(self.counting());
        self.advantage.is_some() || reads.order || reads.counters & self.writes() != 0
    }

    /// The most steps that one die takes.
    pub fn size(&self) -> usize {
        size_of_all(self.drawing().chain(self.counting()))
    }
}

impl Set<'_> {
    pub fn rerolls(&self, face: i64, scope: &Scope<'_>) -> Unlocated<bool> {
        holds(self.group.reroll.as_ref(), &scope.with_face(face))
    }

    pub fn explodes(&self, face: i64, is_added: bool, scope: &Scope<'_>) -> Unlocated<bool> {
        holds(self.group.explode.as_ref(), &scope.with_die(Seen { face, is_added, ..Seen::default() }))
    }

    /// The refusal of dice that explode on every face.
    pub fn endless(&self) -> Problem {
        let line = self.group.explode.as_ref().map_or(0, |explode| explode.line);
        in_line(ErrorKind::Endless, line, phrase!("game-endless"))
    }

    /// Dice are counted in the rising order of this.
    pub fn place_of(&self, face: i64, scope: &Scope<'_>) -> Unlocated<(i64, i64)> {
        let worth = whole_or(self.group.order.as_ref(), face, &scope.with_face(face))?;
        // `!` turns the order round, and cannot overflow.
        Ok(if self.advantage < 0 { (worth, face) } else { (!worth, !face) })
    }

    /// Adds a die to the `wanted` counters if it is kept, and tells whether it is.
    pub fn count_die(&self, die: Seen, wanted: u8, folds: &Folds, scope: &mut Scope<'_>) -> Unlocated<bool> {
        scope.die = die;
        let is_spare =
            self.advantage != 0 && die.position.unsigned_abs() + self.advantage.unsigned_abs() > self.count as u64;
        if is_spare || !self.group.keep.as_ref().map_or(Ok(true), |keep| keep.holds(scope))? {
            return Ok(false);
        }
        for (counter, term) in self.group.terms.iter().filter(|(counter, _)| wanted >> counter & 1 == 1) {
            let joined = folds.0[*counter].join(scope.counters[*counter], term.whole(scope)?);
            scope.counters[*counter] = joined.ok_or(Problem::TooLarge)?;
        }
        Ok(true)
    }
}

impl Look {
    /// The most steps that it takes to show one die.
    pub fn size(&self) -> usize {
        let formulas = [&self.show, &self.tick, &self.cross, &self.star, &self.skull, &self.strike];
        let has_words = !self.faces.is_empty() || self.show.is_some();
        size_of_all(formulas.into_iter().flatten()) + usize::from(has_words) * WORK_TO_WORD_A_FACE
    }
}
