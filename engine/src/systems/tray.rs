//! Where a preset's dice are drawn, counted against the limits, and laid out.

use super::options::Keep;
use super::played::{Group, ShownDie};
use crate::draw::{Draw, Faces};
use crate::error::{Problem, Unplaced};
use crate::limits::{Limit, Limits};

pub(super) struct Tray<'a> {
    source: &'a mut dyn Draw,
    limits: &'a Limits,
    pub drawn: u64,
    pub groups: Vec<Group>,
}

impl<'a> Tray<'a> {
    pub fn new(source: &'a mut dyn Draw, limits: &'a Limits) -> Self {
        Self { source, limits, drawn: 0, groups: Vec::new() }
    }

    pub fn draw(&mut self, faces: Faces) -> Unplaced<i64> {
        if faces.sides() > self.limits.sides {
            return Err(Problem::over(Limit::Sides, self.limits));
        }
        if self.drawn >= self.limits.dice {
            return Err(Problem::over(Limit::Dice, self.limits));
        }
        self.drawn += 1;
        let face = self.source.draw(faces)?;
        if faces.shows(face) { Ok(face) } else { Err(Problem::NoSuchFace(face)) }
    }

    pub fn die(&mut self, sides: i64) -> Unplaced<i64> {
        self.draw(Faces::range(1, sides).ok_or(Problem::NoSides)?)
    }

    pub fn dice(&mut self, count: usize, sides: i64) -> Unplaced<Vec<i64>> {
        (0..count).map(|_| self.die(sides)).collect()
    }

    /// A die that shows `face`, and those that it brings: each of `again` or more adds another.
    pub fn chain(&mut self, mut face: i64, sides: i64, again: i64) -> Unplaced<Vec<ShownDie>> {
        let mut dice = Vec::new();
        while face >= again {
            dice.push(ShownDie::new(face).exploding());
            face = self.die(sides)?;
        }
        dice.push(ShownDie::new(face));
        Ok(dice)
    }

    /// Draws `count` dice or, with advantage or disadvantage, one more, and drops one.
    pub fn with_advantage(&mut self, count: usize, sides: i64, keep: Option<Keep>) -> Unplaced<Vec<ShownDie>> {
        let faces = self.dice(count + usize::from(keep.is_some()), sides)?;
        let mut dice: Vec<_> = faces.into_iter().map(ShownDie::new).collect();
        keep.unwrap_or(Keep::Highest).only(count, &mut dice, ShownDie::face);
        Ok(dice)
    }

    /// Adds a group to those that the reply shows, unless it has no dice.
    pub fn lay(&mut self, group: Group) {
        if !group.dice().is_empty() {
            self.groups.push(group);
        }
    }
}

impl Keep {
    /// Drops all but `count` of the dice. Of equal ones, the first stay.
    pub fn only(self, count: usize, dice: &mut [ShownDie], worth: impl Fn(&ShownDie) -> i64) {
        let mut ranked: Vec<_> = dice.iter_mut().collect();
        ranked.sort_by_key(|die| if self == Self::Highest { -worth(die) } else { worth(die) });
        ranked.into_iter().skip(count).for_each(|die| die.kept = false);
    }
}

/// The faces of the dice that count.
pub(super) fn kept(dice: &[ShownDie]) -> impl Iterator<Item = i64> {
    dice.iter().filter(|die| die.is_kept()).map(ShownDie::face)
}
