//! The exact odds of a program: its independent parts one by one, each solved if it can be, and
//! otherwise enumerated.

use super::cost::{Tried, Unsolved, require};
use super::solver::Solver;
use super::survey::Survey;
use super::tabulation::Tabulation;
use super::{enumerate, linear};
use crate::budget::Budget;
use crate::tree::{ExprKind, Instruction, Program};

/// The most that may be cut from one set of odds.
pub(super) const MOST_CUT: f64 = 1e-12;

pub(super) fn odds(program: &Program, budget: &mut Budget) -> Tried<Tabulation> {
    // A roll of many endless chains may need each to be cut later than is usual.
    for tolerance in [MOST_CUT / 8.0, MOST_CUT / 1e5] {
        let tabulation = with_tolerance(program, &mut Solver { budget, tolerance })?;
        if tabulation.lost.cut < MOST_CUT {
            return Ok(tabulation);
        }
    }
    Err(Unsolved)
}

fn with_tolerance(program: &Program, solver: &mut Solver<'_>) -> Tried<Tabulation> {
    let survey = Survey::of(program);
    let parts: Vec<_> = program.instructions.iter().map(one_run).collect();
    let runs = parts.iter().fold(0, |sum: u64, (_, runs)| sum.saturating_add(*runs));
    if survey.has_references {
        return linear::odds(program, solver).or_else(|_| whole(program, solver));
    }
    if runs == 1 {
        return whole(program, solver);
    }
    solver.budget.store(usize::try_from(runs).unwrap_or(usize::MAX), 200)?;
    let mut tables = Vec::new();
    for (instruction, part_runs) in parts {
        // All the runs share a challenge's dice and a formula, and so would fail together.
        let shares_dice = part_runs > 1 && (survey.has_formula || instruction.challenge.is_some());
        let part = Program { wording: program.wording, ..instruction.into() };
        let tabulation = solver.each_of(runs, |solver| whole(&part, solver))?;
        if !tabulation.texts.is_empty() || tabulation.is_ragged || shares_dice && tabulation.lost.error.is_some() {
            return whole(program, solver);
        }
        tables.push((tabulation, part_runs));
    }
    Ok(side_by_side(tables))
}

/// One run of an instruction, and how many like it there are.
fn one_run(instruction: &Instruction) -> (Instruction, u64) {
    if let ExprKind::Repeat(repeat) = &instruction.value.kind
        && let ([body], Some(runs @ 1..), false) = (&repeat.body[..], repeat.times.whole_literal(), repeat.summed)
        && !matches!(body.kind, ExprKind::Repeat(_))
    {
        return (Instruction { value: body.clone(), ..instruction.clone() }, runs.unsigned_abs());
    }
    (instruction.clone(), 1)
}

fn whole(program: &Program, solver: &mut Solver<'_>) -> Tried<Tabulation> {
    let survey = Survey::of(program);
    let solved = |instruction: &Instruction, solver: &mut Solver<'_>| {
        let is_repeat = matches!(instruction.value.kind, ExprKind::Repeat(_));
        require(instruction.challenge.is_none() && !instruction.hidden && !(is_repeat && survey.has_formula))?;
        let span = if is_repeat { Default::default() } else { instruction.value.span };
        Tried::Ok(Tabulation::of_one_total(solver.instruction(instruction)?, span))
    };
    if let [instruction] = &program.instructions[..]
        && let Ok(tabulation) = solved(instruction, solver)
    {
        return Ok(tabulation);
    }
    enumerate::odds(program, &survey, solver)
}

/// Joins the tables of independent parts, each of which runs so many times.
fn side_by_side(parts: Vec<(Tabulation, u64)>) -> Tabulation {
    let mut all = Tabulation { mass: 1.0, ..Tabulation::default() };
    let mut unfailed = Vec::new();
    for (part, runs) in parts {
        let first = all.columns.len();
        for _ in 0..runs {
            all.order.extend(part.order.iter().map(|column| first + column));
            all.lost.add(&part.lost, all.mass);
            all.mass = super::dense::both(all.mass, part.mass);
        }
        unfailed.extend(part.columns.iter().map(|_| part.mass));
        all.columns.extend(part.columns);
    }
    // A total is given only if no other part fails.
    if all.lost.error.is_some() && all.mass > 0.0 {
        all.columns.iter_mut().zip(unfailed).for_each(|(column, own)| column.scale(all.mass / own));
    }
    all
}
