//! The roller at the service of the odds, which run it many times, or on a part of a roll.

use super::Roller;
use super::check::{Among, Check};
use super::pool::Tray;
use crate::budget::Budget;
use crate::draw::{Dictated, Draw, Faces};
use crate::error::{Result, Unlocated};
use crate::number::Number;

use crate::roll::outcome::die::Die;
use crate::span::Span;
use crate::tree::{Expr, Step, Test};

/// A source that leads the roller through every way in which a roll can go. The roller tells it
/// what is coming, so that it can take many ways at once.
pub(crate) trait Guide: Draw {
    /// A total to use in place of rolling `expr`.
    fn total(&mut self, expr: &Expr) -> Option<Result<Number>>;

    /// The next `count` draws are the dice of one set.
    fn expect_batch(&mut self, count: u64, faces: Faces) -> Unlocated<()>;

    /// Draws one of the faces that stand, as drawing until one does would.
    fn draw_among(&mut self, faces: Faces, stands: &dyn Fn(Number) -> bool) -> Unlocated<i64>;
}

/// Where the roller's faces come from.
pub(crate) enum Supply<'a> {
    Dice(&'a mut dyn Draw),
    Guided(&'a mut dyn Guide),
}

/// Works out the operands of a test. It fails if they need dice or earlier results.
pub(crate) fn fixed_check(test: &Test, budget: &mut Budget) -> Result<Check> {
    without_dice(budget, |roller| roller.check(test, Among::dice(&[], Span::default())))
}

/// Puts dice through a step. It fails if the step needs more dice or earlier results.
pub(crate) fn fixed_step(step: &Step, dice: Vec<Die>, budget: &mut Budget) -> Result<Vec<Die>> {
    let mut tray = Tray::new(dice, Span::default());
    without_dice(budget, |roller| roller.steps(std::slice::from_ref(step), &mut tray).map(|()| tray.dice))
}

fn without_dice<T>(budget: &mut Budget, act: impl FnOnce(&mut Roller<'_>) -> Result<T>) -> Result<T> {
    act(&mut Roller::new(Supply::Dice(&mut Dictated::new(&[])), budget))
}

impl Supply<'_> {
    pub(super) fn draw(&mut self, faces: Faces) -> Unlocated<i64> {
        match self {
            Self::Dice(source) => source.draw(faces),
            Self::Guided(guide) => guide.draw(faces),
        }
    }

    pub(super) fn finish(&mut self) -> Unlocated<()> {
        match self {
            Self::Dice(source) => source.finish(),
            Self::Guided(guide) => guide.finish(),
        }
    }

    pub(super) fn guide(&mut self) -> Option<&mut dyn Guide> {
        match self {
            Self::Dice(_) => None,
            Self::Guided(guide) => Some(*guide),
        }
    }
}

impl Roller<'_> {
    /// One draw of a loop that goes on until a face `stands`, which takes `work` to tell. Real dice
    /// show any face; a guide skips to the end of the loop.
    pub(super) fn draw_until(
        &mut self,
        faces: Faces,
        work: usize,
        stands: impl Fn(Number) -> bool,
    ) -> Unlocated<Number> {
        let Some(guide) = self.source.guide() else { return self.draw(faces) };
        self.budget.draw(1)?;
        self.budget.work(usize::try_from(faces.sides()).unwrap_or(usize::MAX).saturating_mul(work + 8))?;
        guide.draw_among(faces, &stands).map(Number::from)
    }
}
