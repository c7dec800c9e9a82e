//! What is added to a game's roll: any notation that comes to one whole number.

use super::arguments::{bounded, invalid};
use crate::budget::Budget;
use crate::draw::Draw;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::odds::Odds;
use crate::reader::{Reader, Roll};
use crate::roll::outcome::{Group, Row, Sign, Working};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::tree::{Expr, ExprKind, Function, Operator};
use crate::words::phrase;

/// Reads it as `auto` does, but in the reader's own dialect first.
pub(super) fn read(plain: &PlainText<'_>, modifier: Option<Span>, reader: Reader) -> Result<Roll> {
    let Some(span) = modifier else { return Ok(Roll::zero(&reader)) };
    let roll = reader.guessing().read_part(plain, span)?;
    let value = match &roll.program.instructions[..] {
        [only] if only.challenge.is_none() && is_a_number(&only.value) => &only.value,
        _ => return Err(invalid(phrase!("game-modifier-not-a-number")).at(span)),
    };
    let mut numbers = terms(value).into_iter().filter_map(|(_, term)| term.whole_literal());
    numbers.try_fold(0, |size: i64, number| bounded(size.checked_add(number.saturating_abs()))).at(span)?;
    value.literal().map(as_whole).transpose().at(span)?;
    Ok(roll)
}

pub(super) fn as_whole(modifier: Number) -> Unlocated<i64> {
    bounded(Some(modifier.require_whole()?))
}

/// What the modifier came to.
pub(super) fn total_in(lines: &[Row]) -> Unlocated<i64> {
    match lines {
        [only] if only.totals.len() == 1 => as_whole(only.totals[0]),
        _ => Err(Problem::NeedsNumber),
    }
}

/// A plain number costs no work.
pub(super) fn odds(modifier: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
    match working(modifier, String::new(), Vec::new()) {
        Working { terms, constant, .. } if terms.is_empty() => Ok(Odds::of_constant(constant)),
        _ => modifier.odds_within(source, budget),
    }
}

/// Its plain numbers are shown as one, after the other terms.
pub(super) fn working(modifier: &Roll, heading: String, groups: Vec<Group>) -> Working {
    let mut working = Working { heading, groups, terms: Vec::new(), constant: 0, uncapped: None };
    for (sign, term) in modifier.program.instructions.iter().flat_map(|instruction| terms(&instruction.value)) {
        match (sign, term.whole_literal()) {
            (Sign::Plus, Some(number)) => working.constant += number,
            (Sign::Minus, Some(number)) => working.constant -= number,
            (_, None) => working.terms.push((sign, term.span)),
        }
    }
    working
}

/// A comparison would add 1 or 0, where the player means a number to reach.
fn is_a_number(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Chain(_, links) => !links.iter().any(|link| matches!(link.operator, Operator::Compare(_))),
        kind => !matches!(kind, ExprKind::Repeat(_) | ExprKind::Sentence(_)),
    }
}

fn terms(value: &Expr) -> Vec<(Sign, &Expr)> {
    let sign = |operator| match operator {
        Operator::Add => Some(Sign::Plus),
        Operator::Subtract => Some(Sign::Minus),
        _ => None,
    };
    let sum = match &value.kind {
        ExprKind::Chain(first, links) => {
            let others = links.iter().map(|link| Some((sign(link.operator)?, &link.operand)));
            std::iter::once(Some((Sign::Plus, &**first))).chain(others).collect()
        }
        _ => None,
    };
    sum.unwrap_or_else(|| vec![(Sign::Plus, value)]).into_iter().map(without_negation).collect()
}

fn without_negation((sign, term): (Sign, &Expr)) -> (Sign, &Expr) {
    match &term.kind {
        ExprKind::Call(Function::Negate, operand) if let [operand] = &operand[..] => {
            (if sign == Sign::Plus { Sign::Minus } else { Sign::Plus }, operand)
        }
        _ => (sign, term),
    }
}
