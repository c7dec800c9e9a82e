//! Instructions that only add, subtract and recount earlier results, as in
//! `12d10e10;$1c[>6];$1c[=1];$2-$3`. Each total is then a sum over the dice of its pools, however
//! often it looks at each die, and can be solved at any size.

use super::chances::Chances;
use super::cost::{Tried, Unsolved, require};
use super::score::Scoring;
use super::solver::Solver;
use super::tabulation::Tabulation;
use crate::number::Number;
use crate::tree::{Expr, ExprKind, Finish, Operator, Program, Reference, Source, Takes, Total};

/// References to references can double the terms at each instruction.
const MOST_TERMS: usize = 64;

#[derive(Clone, Copy)]
struct Term<'t> {
    is_added: bool,
    /// What is rolled. Terms with the same one share its dice.
    roll: &'t Expr,
    /// The total of a copy of its dice, in place of its own.
    recount: Option<&'t Total>,
}

pub(super) fn odds(program: &Program, solver: &mut Solver<'_>) -> Tried<Tabulation> {
    let mut sums: Vec<Vec<Term<'_>>> = Vec::new();
    for instruction in &program.instructions {
        require(instruction.finish == Finish::Exact && instruction.challenge.is_none() && !instruction.hidden)?;
        let mut terms = Vec::new();
        add_terms(&instruction.value, true, program, &sums, &mut terms)?;
        sums.push(terms);
    }
    let mut tabulation = Tabulation { mass: 1.0, ..Tabulation::default() };
    for (terms, instruction) in sums.iter().zip(&program.instructions) {
        let total = solver.each_of((sums.len() * terms.len()) as u64, |solver| sum(terms, solver))?;
        // A failure would take the other totals with it.
        require(total.lost.error.is_none())?;
        tabulation.lost.cut += total.lost.cut;
        tabulation.order.push(tabulation.columns.len());
        tabulation.columns.extend(Tabulation::of_one_total(total, instruction.value.span).columns);
    }
    Ok(tabulation)
}

fn add_terms<'t>(
    expr: &'t Expr,
    is_added: bool,
    program: &'t Program,
    earlier: &[Vec<Term<'t>>],
    terms: &mut Vec<Term<'t>>,
) -> Tried<()> {
    let adds = |operator| matches!(operator, Operator::Add | Operator::Subtract);
    match &expr.kind {
        ExprKind::Chain(first, links) if links.iter().all(|link| adds(link.operator)) => {
            add_terms(first, is_added, program, earlier, terms)?;
            for link in links {
                add_terms(&link.operand, is_added == (link.operator == Operator::Add), program, earlier, terms)?;
            }
        }
        ExprKind::Reference(Reference { instruction, takes: Takes::Result | Takes::Pool }) => {
            let known = earlier.get(*instruction).ok_or(Unsolved)?;
            terms.extend(known.iter().map(|term| Term { is_added: term.is_added == is_added, ..*term }));
        }
        _ => terms.push(match recount(expr, program, earlier.len()) {
            Some((roll, total)) => Term { is_added, roll, recount: Some(total) },
            None => Term { is_added, roll: expr, recount: None },
        }),
    }
    require(terms.len() <= MOST_TERMS)
}

/// The pool whose dice `expr` counts again, among the first `done` instructions, and how.
fn recount<'t>(expr: &'t Expr, program: &'t Program, done: usize) -> Option<(&'t Expr, &'t Total)> {
    let ExprKind::Pool(copy) = &expr.kind else { return None };
    let Source::Copy(Expr { kind: ExprKind::Reference(reference), .. }) = &copy.source else { return None };
    let roll = &program.instructions.get(..done)?.get(reference.instruction)?.value;
    let is_pool = matches!(&roll.kind, ExprKind::Pool(pool) if matches!(pool.total, Total::Sum));
    (is_pool && reference.takes == Takes::Pool && copy.steps.is_empty()).then_some((roll, &copy.total))
}

fn sum(terms: &[Term<'_>], solver: &mut Solver<'_>) -> Tried<Chances> {
    let mut total = Chances::certain(Number::ZERO);
    let mut left = terms.to_vec();
    while let Some(&Term { roll, .. }) = left.first() {
        let shared: Vec<_> = left.extract_if(.., |term| std::ptr::eq(term.roll, roll)).collect();
        let part = match (&roll.kind, &shared[..]) {
            (_, [Term { is_added: true, recount: None, .. }]) => solver.expression(roll)?,
            (_, [Term { is_added: false, recount: None, .. }]) => solver.expression(roll)?.negated()?,
            (ExprKind::Pool(pool), _) => {
                let mut scoring = Scoring::nothing(pool.span);
                for term in shared {
                    let operator = if term.is_added { Operator::Add } else { Operator::Subtract };
                    scoring.add(operator, term.recount.unwrap_or(&pool.total), term.recount.is_some());
                }
                solver.pool_scored(pool, &scoring)?
            }
            _ => return Err(Unsolved),
        };
        // The terms are out of order, which only whole numbers allow.
        require(part.is_whole())?;
        total = total.plus(&part, solver.budget)?;
    }
    Ok(total)
}
