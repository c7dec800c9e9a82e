//! Draws a game's own dice from the roller, and lays them out.

use super::options::Keep;
use crate::draw::Faces;
use crate::error::{Problem, Unlocated};
use crate::roll::Roller;
use crate::roll::outcome::{Die, Group};

pub(super) struct Thrower<'r, 'a> {
    roller: &'r mut Roller<'a>,
    pub groups: Vec<Group>,
}

impl<'r, 'a> Thrower<'r, 'a> {
    pub fn new(roller: &'r mut Roller<'a>) -> Self {
        Self { roller, groups: Vec::new() }
    }

    pub fn draw(&mut self, faces: Faces) -> Unlocated<i64> {
        self.roller.throw(faces)?.require_whole()
    }

    pub fn die(&mut self, sides: i64) -> Unlocated<i64> {
        self.draw(Faces::range(1, sides).ok_or(Problem::NoSides)?)
    }

    pub fn dice(&mut self, count: usize, sides: i64) -> Unlocated<Vec<i64>> {
        (0..count).map(|_| self.die(sides)).collect()
    }

    /// A die that shows `face`, and those that it brings: each of `again` or more adds another.
    pub fn chain(&mut self, mut face: i64, sides: i64, again: i64) -> Unlocated<Vec<Die>> {
        let mut dice = Vec::new();
        while face >= again {
            dice.push(Die::of_face(face).exploding());
            face = self.die(sides)?;
        }
        dice.push(Die::of_face(face));
        Ok(dice)
    }

    /// Draws `count` dice or, with advantage or disadvantage, one more, and drops one.
    pub fn with_advantage(&mut self, count: usize, sides: i64, keep: Option<Keep>) -> Unlocated<Vec<Die>> {
        let faces = self.dice(count + usize::from(keep.is_some()), sides)?;
        let mut dice: Vec<_> = faces.into_iter().map(Die::of_face).collect();
        keep.unwrap_or(Keep::Highest).only(count, &mut dice, Die::face);
        Ok(dice)
    }

    /// Adds a group to those that the reply shows, unless it has no dice.
    pub fn lay(&mut self, group: Group) {
        if !group.dice.is_empty() {
            self.groups.push(group);
        }
    }
}

impl Keep {
    /// Drops all but `count` of the dice. Of equal ones, the first stay.
    pub fn only(self, count: usize, dice: &mut [Die], worth: impl Fn(&Die) -> i64) {
        let mut ranked: Vec<_> = dice.iter_mut().collect();
        ranked.sort_by_key(|die| if self == Self::Highest { -worth(die) } else { worth(die) });
        ranked.into_iter().skip(count).for_each(|die| die.kept = false);
    }
}

/// The faces of the dice that count.
pub(super) fn kept(dice: &[Die]) -> impl Iterator<Item = i64> {
    dice.iter().filter(|die| die.is_kept()).map(Die::face)
}
