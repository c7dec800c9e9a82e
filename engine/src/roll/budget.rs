//! What is left of a command's limits.

use crate::draw::Faces;
use crate::error::{Problem, Unplaced};
use crate::limits::{Limit, Limits};

/// The work of keeping one more value in memory, set so that the default budget holds about
/// three million of them.
const WORK_TO_HOLD: usize = 16;

pub(super) struct Budget<'a> {
    pub limits: &'a Limits,
    dice: u64,
    repeats: u64,
    work: u64,
    sentence_bytes: u64,
    searched: u64,
}

/// What a roll used of its limits.
#[derive(Clone, Copy)]
pub(crate) struct Spent {
    pub dice: u64,
    pub work: u64,
    pub sentence_bytes: u64,
    /// The part of the work that went into searching for groups, whose steps are the slowest.
    pub searched: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let Limits { dice, repeats, work, sentence_bytes, .. } = *limits;
        Self { limits, dice, repeats, work, sentence_bytes, searched: 0 }
    }

    pub fn spent(&self) -> Spent {
        Spent {
            dice: self.limits.dice - self.dice,
            work: self.limits.work - self.work,
            sentence_bytes: self.limits.sentence_bytes - self.sentence_bytes,
            searched: self.searched,
        }
    }

    pub fn draw(&mut self, count: u64) -> Unplaced<()> {
        spend(&mut self.dice, count, Limit::Dice, self.limits)
    }

    /// Refuses at once a number of dice that would run out later.
    pub fn expect_draws(&self, count: u64) -> Unplaced<()> {
        spend(&mut { self.dice }, count, Limit::Dice, self.limits)
    }

    pub fn allow(&self, faces: Faces) -> Unplaced<()> {
        spend(&mut { self.limits.sides }, faces.sides(), Limit::Sides, self.limits)
    }

    pub fn repeat(&mut self, runs: u64) -> Unplaced<()> {
        spend(&mut self.repeats, runs, Limit::Repeats, self.limits)
    }

    pub fn work(&mut self, steps: usize) -> Unplaced<()> {
        spend(&mut self.work, steps as u64, Limit::Work, self.limits)
    }

    /// Pays for values that are copied, sorted or hashed rather than drawn.
    pub fn hold(&mut self, values: usize) -> Unplaced<()> {
        self.work(values.saturating_mul(WORK_TO_HOLD))
    }

    pub fn work_left(&self) -> usize {
        usize::try_from(self.work).unwrap_or(usize::MAX)
    }

    pub fn search(&mut self, steps: usize) -> Unplaced<()> {
        self.searched += steps as u64;
        self.work(steps)
    }

    pub fn write(&mut self, bytes: usize) -> Unplaced<()> {
        spend(&mut self.sentence_bytes, bytes as u64, Limit::SentenceBytes, self.limits)
    }
}

fn spend(left: &mut u64, amount: u64, limit: Limit, limits: &Limits) -> Unplaced<()> {
    *left = left.checked_sub(amount).ok_or_else(|| Problem::over(limit, limits))?;
    Ok(())
}
