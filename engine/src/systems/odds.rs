//! The exact odds of a preset.

use super::chances::Chances;
use super::modifier::Modifier;
use super::tray::Tray;
use super::verdict::Verdict;
use crate::draw::{Draw, Faces};
use crate::error::{ErrorKind, Problem, Unplaced};
use crate::limits::{Limit, Limits};
use crate::odds::work::Work;
use crate::words::{Phrase, Worded, phrase};

/// The steps of work that it takes to judge one fall and file the result.
const WORK_TO_JUDGE: u64 = 24;

/// What a preset may come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Odds {
    /// The chance of each verdict, from the best to the worst. It is empty if the roll never has one.
    pub verdicts: Vec<(Phrase, f64)>,
    /// Chances that overlap with the verdicts and with each other, such as that of any Triumph.
    pub besides: Vec<(Phrase, f64)>,
    /// The chance of each total, rising.
    pub totals: Vec<(i64, f64)>,
    /// The chance of what was cut off an endless tail, and is in none of the lists. It is under 1e-12.
    pub tail: f64,
}

impl Odds {
    /// The [totals](Self::totals), with their mean, quantiles and the rest.
    pub fn distribution(&self) -> crate::odds::Distribution {
        crate::odds::Distribution::of_whole_numbers(&self.totals, self.tail > 0.0)
    }
}

/// Judges every fall with every value of the MOD.
pub(super) fn judged<F: Copy + Ord>(
    falls: &Chances<F>,
    modifier: &Modifier,
    work: &mut Work,
    judge: impl Fn(F, i64) -> (i64, Verdict),
) -> Unplaced<Odds> {
    let judging = modifier.values().saturating_mul(falls.iter().len() as u64 * WORK_TO_JUDGE);
    let steps = judging.saturating_add(modifier.work());
    if steps > work.limits.work {
        let problem = Problem::over(Limit::Work, &work.limits);
        return Err(match modifier.work() {
            0 => problem,
            _ => Problem::Other(ErrorKind::Limit, phrase!("system-odds-modifier", problem = problem.phrase())),
        });
    }
    work.pay(steps)?;
    let mut totals = Chances::none();
    let mut verdicts = Chances::none();
    for (value, value_chance) in modifier.chances() {
        for (fall, chance) in falls.iter() {
            let (total, verdict) = judge(fall, value);
            totals.add(total, chance * value_chance);
            verdicts.add(verdict, chance * value_chance);
        }
    }
    let has_verdicts = verdicts.iter().any(|(verdict, _)| verdict.phrase().is_some());
    let worded = |verdict: Verdict| verdict.phrase().unwrap_or_else(|| phrase!("system-odds-no-verdict"));
    let verdicts = verdicts.iter().rev().filter(|_| has_verdicts).map(|(verdict, chance)| (worded(verdict), chance));
    Ok(Odds { verdicts: verdicts.collect(), besides: Vec::new(), totals: totals.iter().collect(), tail: falls.cut })
}

/// Runs `throw` on every sequence of faces. It must draw only a few dice.
pub(super) fn of_every_throw<F: Copy + Ord>(throw: impl Fn(&mut Tray<'_>) -> Unplaced<F>) -> Unplaced<Chances<F>> {
    let mut sequence = Sequence::default();
    let mut falls = Chances::none();
    let limits = Limits::default();
    loop {
        let fall = throw(&mut Tray::new(&mut sequence, &limits))?;
        falls.add(fall, sequence.dice.iter().map(|(_, sides)| 1.0 / *sides as f64).product());
        if !sequence.advance() {
            return Ok(falls);
        }
    }
}

/// Dice that count through their sides, as the wheels of a meter do.
#[derive(Default)]
struct Sequence {
    /// The side that each die shows, and how many it has.
    dice: Vec<(u64, u64)>,
    drawn: usize,
}

impl Sequence {
    /// Moves on to the next sequence, if there is one.
    fn advance(&mut self) -> bool {
        self.drawn = 0;
        while let Some((side, sides)) = self.dice.pop() {
            if side + 1 < sides {
                self.dice.push((side + 1, sides));
                return true;
            }
        }
        false
    }
}

impl Draw for Sequence {
    fn draw(&mut self, faces: Faces) -> Unplaced<i64> {
        if self.drawn == self.dice.len() {
            self.dice.push((0, faces.sides()));
        }
        let side = self.dice.get(self.drawn).map_or(0, |(side, _)| *side);
        self.drawn += 1;
        Ok(faces.on_side(side))
    }
}
