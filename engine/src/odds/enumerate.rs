//! Leads the roller through every way in which a roll can go, depth first. Each run replays the
//! choices of the one before, but for the last that has an option left.
//!
//! Three things keep the ways few. A part that is solved, and whose dice nothing looks at, is one
//! choice among its totals. The dice of a set fall in rising order only, where order cannot matter.
//! And a die that is rerolled until it stands shows only the faces that do.

use std::collections::BTreeMap;

use super::chances::Chances;
use super::cost::{Tried, require};
use super::dense::{TINY, both};
use super::exact::MOST_CUT;
use super::solver::Solver;
use super::survey::{self, Survey};
use super::tabulation::{Ledger, Tabulation};
use crate::draw::{Draw, Faces};
use crate::error::{Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::guide::{Guide, Supply};
use crate::roll::run;
use crate::tree::{Expr, ExprKind, Program};

/// The work of making or replaying one choice.
const PER_CHOICE: usize = 25;
/// A way is cut once its single draws are less likely than this share of the tolerance.
const SHARE_OF_TOLERANCE: f64 = 1e-5;
/// What stops the roller on a way that is cut.
const CUT: Problem = Problem::TooFewFaces;

/// Solved expressions, by their address in the program.
type Solved = BTreeMap<*const Expr, Chances>;

pub(super) fn odds(program: &Program, survey: &Survey, solver: &mut Solver<'_>) -> Tried<Tabulation> {
    let mut solved = Solved::new();
    for instruction in program.instructions.iter().filter(|_| !survey.reaches_for_dice) {
        let operands = survey::roots(instruction).skip(instruction.has_natural_critical().into());
        operands.for_each(|expr| solve_parts(expr, solver, &mut solved));
    }
    let least = solver.tolerance * SHARE_OF_TOLERANCE;
    let mut walk = Walk { solved, least, sorts: !survey.order_matters(), choices: Vec::new(), run: Run::default() };
    let budget = &mut *solver.budget;
    let mut ledger = Ledger::default();
    let allowed = budget.odds_work_left() as f64;
    let mut covered = 0.0;
    loop {
        walk.run = Run::default();
        let roll = budget.roller(|budget| run(program, Supply::Guided(&mut walk), budget))?;
        budget.compute(walk.choices.len() + walk.run.sorted_dice, PER_CHOICE)?;
        match walk.run.is_cut {
            true => ledger.lost.cut_off(walk.run.chance, [true; 2]),
            false => ledger.record(roll, walk.run.chance, budget)?,
        }
        require(ledger.lost.cut < MOST_CUT)?;
        covered += walk.run.share;
        if !walk.advance() {
            let is_complete = ledger.lost.cut == 0.0;
            return Ok(ledger.into_tabulation(1.0, is_complete));
        }
        // Give up early where the ways so far are a hopelessly small part of all.
        let spent = 1.0 - budget.odds_work_left() as f64 / allowed;
        require(spent < 0.05 || covered > spent / 30.0)?;
    }
}

/// Solves the largest parts of an expression that can be.
fn solve_parts(expr: &Expr, solver: &mut Solver<'_>, solved: &mut Solved) {
    if expr.literal().is_some() {
        return;
    }
    if let Ok(total) = solver.expression(expr) {
        solved.insert(expr, total);
    } else if !matches!(expr.kind, ExprKind::Pooled(_) | ExprKind::Formula(_)) {
        let judged = survey::judges_dice(expr).map(|judged| &judged.subject);
        for child in survey::children(expr) {
            if !judged.is_some_and(|subject| std::ptr::eq(subject, child)) {
                solve_parts(child, solver, solved);
            }
        }
    }
}

struct Walk {
    solved: Solved,
    least: f64,
    /// The dice of a set fall in rising order.
    sorts: bool,
    choices: Vec<Choice>,
    run: Run,
}

enum Choice {
    One {
        taken: u64,
        options: u64,
    },
    /// The side of each die of a set, never falling.
    Sorted {
        taken: Vec<u64>,
        sides: u64,
    },
}

/// The run under way.
struct Run {
    /// How many choices it has made.
    depth: usize,
    chance: f64,
    /// The part of that which comes from single draws, the only ones that can go on for ever.
    chance_of_draws: f64,
    /// Its share of all the ways, if the others branch as it does.
    share: f64,
    is_cut: bool,
    /// The sides still to be shown of a sorted set, the next one last.
    batch: Vec<u64>,
    sorted_dice: usize,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            depth: 0,
            chance: 1.0,
            chance_of_draws: 1.0,
            share: 1.0,
            is_cut: false,
            batch: Vec::new(),
            sorted_dice: 0,
        }
    }
}

impl Walk {
    /// Moves on to the next way, unless this was the last.
    fn advance(&mut self) -> bool {
        while let Some(choice) = self.choices.last_mut() {
            match choice {
                Choice::One { taken, options } if *taken + 1 < *options => {
                    *taken += 1;
                    return true;
                }
                Choice::Sorted { taken, sides } if taken.first().is_some_and(|side| side + 1 < *sides) => {
                    let last = taken.partition_point(|side| side + 1 < *sides) - 1;
                    let side = taken[last] + 1;
                    taken[last..].fill(side);
                    return true;
                }
                _ => drop(self.choices.pop()),
            }
        }
        false
    }

    /// The choice that an earlier run made here, or else `first`.
    fn next_choice(&mut self, first: impl FnOnce() -> Choice) -> &Choice {
        if self.run.depth == self.choices.len() {
            self.choices.push(first());
        }
        self.run.depth += 1;
        &self.choices[self.run.depth - 1]
    }

    fn choose(&mut self, options: u64) -> u64 {
        if options == 1 {
            return 0;
        }
        self.run.share /= options as f64;
        match self.next_choice(|| Choice::One { taken: 0, options }) {
            Choice::One { taken, .. } => *taken,
            Choice::Sorted { .. } => 0,
        }
    }

    /// One of so many equally likely options.
    fn choose_fairly(&mut self, options: u64) -> Unlocated<u64> {
        self.go_on()?;
        self.run.chance = both(self.run.chance, 1.0 / options as f64);
        self.run.chance_of_draws /= options as f64;
        Ok(self.choose(options))
    }

    fn go_on(&mut self) -> Unlocated<()> {
        self.run.is_cut = self.run.chance_of_draws < self.least;
        if self.run.is_cut { Err(CUT) } else { Ok(()) }
    }
}

impl Draw for Walk {
    fn draw(&mut self, faces: Faces) -> Unlocated<i64> {
        let side = self.run.batch.pop().map_or_else(|| self.choose_fairly(faces.sides()), Ok)?;
        Ok(faces.on_side(side))
    }
}

impl Guide for Walk {
    fn total(&mut self, expr: &Expr) -> Option<Result<Number>> {
        let key = std::ptr::from_ref(expr);
        let Chances { points, lost } = self.solved.get(&key)?;
        let options = points.len() + usize::from(lost.error.is_some()) + usize::from(lost.cut > 0.0);
        let taken = self.choose(options as u64) as usize;
        let Chances { points, lost } = self.solved.get(&key)?;
        let (total, chance) = match (points.get(taken), &lost.error) {
            (Some((value, chance)), _) => (Ok(*value), *chance),
            (None, Some(error)) if taken == points.len() => (Err(error.clone()), lost.failed),
            (None, _) => {
                self.run.is_cut = true;
                (Err(CUT.at(expr.span)), lost.cut)
            }
        };
        self.run.chance = both(self.run.chance, chance);
        Some(total)
    }

    fn expect_batch(&mut self, count: u64, faces: Faces) -> Unlocated<()> {
        if !self.sorts || count < 2 {
            return Ok(());
        }
        self.go_on()?;
        let sides = faces.sides();
        let Choice::Sorted { taken, .. } =
            self.next_choice(|| Choice::Sorted { taken: vec![0; count as usize], sides })
        else {
            return Ok(());
        };
        let batch: Vec<_> = taken.iter().rev().copied().collect();
        // The multinomial chance. Its powers of two are kept apart, as it may stray far on the way.
        let mut chance = 1.0;
        let mut doublings = 0;
        let mut place = 0.0;
        for alike in batch.chunk_by(|a, b| a == b) {
            for nth in 1..=alike.len() {
                place += 1.0;
                chance *= place / (nth as f64 * sides as f64);
                self.run.share = both(self.run.share, place / (sides as f64 - 1.0 + place));
                let step = if chance < 1e-100 {
                    -300
                } else if chance > 1e100 {
                    300
                } else {
                    continue;
                };
                chance /= 2f64.powi(step);
                doublings += step;
            }
        }
        let half = 2f64.powi(doublings / 2);
        let chance = (chance * half * half).max(TINY);
        self.run.chance = both(self.run.chance, chance);
        // Further batches, as for doubles, can go on for ever too; the first is never cut.
        self.run.chance_of_draws *= if self.run.sorted_dice > 0 { chance.max(1e-3) } else { 1.0 };
        self.run.sorted_dice += batch.len();
        self.run.batch = batch;
        Ok(())
    }

    fn draw_among(&mut self, faces: Faces, stands: &dyn Fn(Number) -> bool) -> Unlocated<i64> {
        let values = (0..faces.sides()).map(|side| faces.on_side(side));
        let standing: Vec<_> = values.filter(|value| stands((*value).into())).collect();
        if standing.is_empty() {
            return Err(Problem::Endless);
        }
        let taken = self.choose_fairly(standing.len() as u64)?;
        Ok(standing[taken as usize])
    }
}
