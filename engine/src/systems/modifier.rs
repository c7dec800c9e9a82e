//! What is added to a roll.
//!
//! ```text
//! MOD  := ["+"|"-"] term (("+"|"-") term)*
//! term := number | [number] "d" number
//! ```

use super::line::{Line, bounded};
use super::played::{Group, ShownDie};
use super::tray::Tray;
use crate::error::{At, Problem, Result, Unplaced, Wanted};
use crate::limits::{Limit, Limits};
use crate::words::Phrase;

#[derive(Clone, Debug, Default)]
pub(super) struct Modifier {
    constant: i64,
    dice: Vec<Dice>,
    /// The sum of the largest sizes of its terms. It is bounded, so no sum of them overflows.
    reach: i64,
}

#[derive(Clone, Copy, Debug)]
struct Dice {
    sign: i64,
    count: i64,
    sides: i64,
}

impl Line<'_> {
    /// Takes a MOD, and tells whether there was one.
    pub fn read_modifier(&mut self) -> Result<bool> {
        let unsigned = self.term(1)?;
        Ok(self.read_signed_modifier()? || unsigned)
    }

    /// Takes a MOD that starts with its sign, and tells whether there was one.
    pub fn read_signed_modifier(&mut self) -> Result<bool> {
        let mut found = false;
        while let Some(sign) = self.sign_of_term() {
            found = self.term(sign)?;
            if !found {
                return Err(self.missing(Wanted::Operand));
            }
        }
        Ok(found)
    }

    fn term(&mut self, sign: i64) -> Result<bool> {
        let start = self.next();
        let number = self.number()?;
        let added = match (number, self.sides(number.is_some())?) {
            (None, None) => return Ok(false),
            (Some(number), None) => self.modifier.add_number(sign, number),
            (count, Some(sides)) => self.modifier.add_dice(Dice { sign, count: count.unwrap_or(1), sides }),
        };
        added.at(self.since(start)).map(|()| true)
    }
}

impl Modifier {
    /// The sum of its numbers.
    pub fn constant(&self) -> i64 {
        self.constant
    }

    /// Refuses at once dice that would pass a limit later.
    pub fn within(&self, limits: &Limits) -> Unplaced<()> {
        if self.dice.iter().any(|dice| dice.sides.unsigned_abs() > limits.sides) {
            return Err(Problem::over(Limit::Sides, limits));
        }
        if self.dice.iter().map(|dice| dice.count.unsigned_abs()).sum::<u64>() > limits.dice {
            return Err(Problem::over(Limit::Dice, limits));
        }
        Ok(())
    }

    pub fn roll(&self, tray: &mut Tray<'_>) -> Unplaced<i64> {
        let mut sum = self.constant;
        for &Dice { sign, count, sides } in &self.dice {
            let dice = (0..count).map(|_| tray.die(sides).map(ShownDie::new)).collect::<Unplaced<Vec<_>>>()?;
            sum += sign * dice.iter().map(ShownDie::face).sum::<i64>();
            tray.lay(Group::new(dice).named(Phrase::text(format!("{count}d{sides}"))).signed(sign));
        }
        Ok(sum)
    }

    /// How many different values it can have.
    pub fn values(&self) -> u64 {
        1 + self.dice.iter().map(|dice| (dice.count * (dice.sides - 1)).unsigned_abs()).sum::<u64>()
    }

    /// About the number of steps that [`Self::chances`] takes.
    pub fn work(&self) -> u64 {
        let faces: u64 = self.dice.iter().map(|dice| (dice.count * dice.sides).unsigned_abs()).sum();
        faces.saturating_mul(self.values()) / 2
    }

    /// Each of its values, rising, with its chance. The caller has made sure that they are few.
    pub fn chances(&self) -> impl Iterator<Item = (i64, f64)> {
        let mut lowest = self.constant;
        let mut chances = vec![1.0];
        for &Dice { sign, count, sides } in &self.dice {
            lowest += count * if sign > 0 { 1 } else { -sides };
            chances = (0..count).fold(chances, |chances, _| with_die(&chances, sides as usize));
        }
        (lowest..).zip(chances)
    }

    fn add_number(&mut self, sign: i64, number: i64) -> Unplaced<()> {
        self.reach = bounded(self.reach.checked_add(number))?;
        self.constant += sign * number;
        Ok(())
    }

    fn add_dice(&mut self, dice: Dice) -> Unplaced<()> {
        match dice {
            Dice { count: 0, .. } => return Err(Problem::NoDice),
            Dice { sides: 0, .. } => return Err(Problem::NoSides),
            Dice { count, sides, .. } => {
                self.reach = bounded(self.reach.checked_add(bounded(count.checked_mul(sides))?))?
            }
        }
        self.dice.push(dice);
        Ok(())
    }
}

fn with_die(chances: &[f64], sides: usize) -> Vec<f64> {
    let mut sums = vec![0.0; chances.len() + sides - 1];
    for (start, chance) in chances.iter().enumerate() {
        let share = chance / sides as f64;
        sums.iter_mut().skip(start).take(sides).for_each(|sum| *sum += share);
    }
    sums
}
