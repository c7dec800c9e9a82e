//! Draws a game's own dice from the roller, and counts them.
//!
//! The first faces of all the groups are drawn, then their rerolls, then each die's whole chain of explosions.
//! A group that depends on earlier dice waits until those are finished.

use super::dice::{EVERY_COUNTER, Folds, Set};
use super::formula::{Reads, Scope, Seen};
use super::push::PoolDie;
use super::test::Test;
use crate::error::{Problem, Unlocated};
use crate::roll::Roller;

/// The work of keeping one die in memory.
const WORK_TO_HOLD: usize = 64;

pub(super) struct Throw<'t> {
    pub sets: Vec<(Set<'t>, Vec<Fallen>)>,
    /// With the counters of all the dice.
    pub scope: Scope<'t>,
}

#[derive(Default)]
pub(super) struct Fallen {
    pub seen: Seen,
    /// The face that it showed before it was thrown again.
    pub replaced: Option<i64>,
    /// The faces that it is the sum of, if it exploded into itself.
    pub rolls: Vec<i64>,
    /// It brought another die.
    pub exploded: bool,
    pub is_kept: bool,
}

impl<'t> Throw<'t> {
    pub fn of(test: &'t Test, roller: &mut Roller<'_>) -> Unlocated<Self> {
        let mut throw = Self { sets: Vec::new(), scope: test.scope() };
        let mut finished = 0;
        for lot in test.lots() {
            let group = &test.rules.groups[lot.group];
            let unfinished = throw.sets[finished..].iter().fold(0, |bits, (set, _)| bits | set.group.writes());
            if Reads::of(group.drawing()).counters & unfinished != 0 {
                throw.finish_from(finished, &test.rules.folds, roller)?;
                finished = throw.sets.len();
            }
            if let Some(set) = group.set(lot.count, &throw.scope)? {
                let each = (0..set.count).map(|index| first(&set, lot.earlier.get(index), roller));
                throw.sets.push((set, each.collect::<Unlocated<_>>()?));
            }
        }
        throw.finish_from(finished, &test.rules.folds, roller).map(|()| throw)
    }

    fn finish_from(&mut self, start: usize, folds: &Folds, roller: &mut Roller<'_>) -> Unlocated<()> {
        let sets = &mut self.sets[start..];
        for (set, dice) in &mut *sets {
            for die in dice {
                if set.rerolls(die.seen.face, &self.scope)? {
                    die.replaced = Some(std::mem::replace(&mut die.seen.face, draw(set, roller)?));
                }
            }
        }
        for (set, dice) in sets.iter_mut().filter(|(set, _)| set.group.explode.is_some()) {
            check_for_an_end(set, &self.scope, roller)?;
            for die in std::mem::take(dice) {
                explode(set, die, dice, &self.scope, roller)?;
            }
        }
        sets.iter_mut().try_for_each(|(set, dice)| count(set, dice, folds, &mut self.scope))
    }
}

fn draw(set: &Set<'_>, roller: &mut Roller<'_>) -> Unlocated<i64> {
    let face = roller.throw(set.faces)?.require_whole()?;
    roller.pay(WORK_TO_HOLD + set.group.size() + set.group.look.size()).map(|()| face)
}

fn first(set: &Set<'_>, earlier: Option<&PoolDie>, roller: &mut Roller<'_>) -> Unlocated<Fallen> {
    let (face, replaced) = match earlier {
        Some(PoolDie::Kept(face)) => (*face, None),
        Some(PoolDie::Rerolled(face)) => (draw(set, roller)?, Some(*face)),
        Some(PoolDie::New) | None => (draw(set, roller)?, None),
    };
    Ok(Fallen { seen: Seen { face, ..Seen::default() }, replaced, ..Fallen::default() })
}

fn check_for_an_end(set: &Set<'_>, scope: &Scope<'_>, roller: &mut Roller<'_>) -> Unlocated<()> {
    for face in set.faces.lowest()..=set.faces.highest() {
        roller.pay(set.group.size())?;
        if !set.explodes(face, true, scope)? {
            return Ok(());
        }
    }
    Err(set.endless())
}

/// Adds a die to `dice`, with its whole chain.
fn explode(
    set: &Set<'_>,
    mut die: Fallen,
    dice: &mut Vec<Fallen>,
    scope: &Scope<'_>,
    roller: &mut Roller<'_>,
) -> Unlocated<()> {
    let mut last = die.seen.face;
    while set.explodes(last, die.seen.is_added || !die.rolls.is_empty(), scope)? {
        let face = draw(set, roller)?;
        if set.group.compounds {
            die.rolls.extend(die.rolls.is_empty().then_some(last).into_iter().chain([face]));
            die.seen.face = die.seen.face.checked_add(face).ok_or(Problem::TooLarge)?;
        } else {
            dice.push(Fallen { exploded: true, ..die });
            die = Fallen { seen: Seen { face, is_added: true, ..Seen::default() }, ..Fallen::default() };
        }
        last = face;
    }
    dice.push(die);
    Ok(())
}

/// Counts the dice from the best down. Of equal ones, the first drawn comes first.
fn count(set: &Set<'_>, dice: &mut [Fallen], folds: &Folds, scope: &mut Scope<'_>) -> Unlocated<()> {
    let places = dice.iter().enumerate().map(|(index, die)| Ok((set.place_of(die.seen.face, scope)?, index)));
    let mut places = places.collect::<Unlocated<Vec<_>>>()?;
    places.sort_unstable();
    let mut last = None;
    for ((_, index), position) in places.into_iter().zip(1..) {
        let die = &mut dice[index];
        die.seen = Seen { position, is_repeat: last == Some(die.seen.face), ..die.seen };
        die.is_kept = set.count_die(die.seen, EVERY_COUNTER, folds, scope)?;
        last = Some(die.seen.face);
    }
    Ok(())
}
