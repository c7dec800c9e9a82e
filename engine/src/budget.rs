//! What is left of a command's limits.

use crate::error::Problem;
use crate::limits::{Limit, Limits};

/// What one command may still spend. Macros, sheets, rolls and odds all draw on the same one, and a
/// refusal names the whole limit, however little was left of it.
///
/// ```
/// use dicegate_engine::{Budget, Fair, Limit, Limits, Reader};
///
/// let roll = Reader::default().read("600000d6")?;
/// let mut budget = Budget::new(Limits::default());
/// assert!(roll.roll_within(&mut Fair::from_system(), &mut budget).is_ok());
/// let second = roll.roll_within(&mut Fair::from_system(), &mut budget);
/// assert_eq!(second.unwrap_err().limit(), Some(Limit::Dice));
/// # Ok::<(), dicegate_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    left: Limits,
}

impl Budget {
    /// A budget of which nothing is spent.
    pub fn new(limits: Limits) -> Self {
        Self { limits, left: limits }
    }

    /// The whole limits.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// What is left of one limit.
    pub fn left(&self, limit: Limit) -> u64 {
        self.left.get(limit)
    }

    /// Refuses an amount that could not be spent, and spends nothing.
    pub fn afford(&self, limit: Limit, amount: u64) -> Result<(), Problem> {
        if amount <= self.left(limit) { Ok(()) } else { Err(Problem::over(limit, &self.limits)) }
    }

    /// Pays beforehand. What cannot be paid costs nothing.
    pub fn spend(&mut self, limit: Limit, amount: u64) -> Result<(), Problem> {
        self.afford(limit, amount)?;
        *self.left.get_mut(limit) -= amount;
        Ok(())
    }

    /// Lets `act` spend no more than `most` of one limit.
    pub fn at_most<T>(&mut self, limit: Limit, most: u64, act: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.left(limit).saturating_sub(most);
        *self.left.get_mut(limit) -= held_back;
        let result = act(self);
        *self.left.get_mut(limit) += held_back;
        result
    }
}
