//! The one budget of a command, on which all that it plans, rolls and works out draws.

use std::sync::{MutexGuard, PoisonError};

use dicegate_engine::{Budget, Limit};

use super::Context;
use crate::reply::Refusal;
use crate::work;

/// Work within these takes well under a millisecond, and is done where it is.
const QUICK_DICE: u64 = 1_000;
const QUICK_WORK: u64 = 50_000;

impl Context {
    pub fn budget(&self) -> MutexGuard<'_, Budget> {
        self.budget.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a job that is usually quick. If it turns out long, it starts again among the long jobs, so it must
    /// change nothing but the budget.
    pub async fn spend<T: Send>(&self, job: impl Fn(&mut Budget) -> Result<T, Refusal> + Sync) -> Result<T, Refusal> {
        let mut budget = self.budget().clone();
        let mut result =
            budget.at_most(Limit::Dice, QUICK_DICE, |budget| budget.at_most(Limit::Work, QUICK_WORK, &job));
        if result.as_ref().is_err_and(|refusal| matches!(refusal.limit(), Some(Limit::Dice | Limit::Work))) {
            budget = self.budget().clone();
            result = work::ROLLS.run_aside(async { job(&mut budget) }).await;
        }
        *self.budget() = budget;
        result
    }
}
