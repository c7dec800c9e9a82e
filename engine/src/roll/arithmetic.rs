//! Operators and functions.

use super::Roller;
use super::value::Value;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::die::{Die, kept};
use crate::roll::outcome::{Note, NoteKind};
use crate::span::Span;
use crate::tree::{Expr, ExprKind, Function, Link, Operator, Source};

/// Arithmetic whose dice are all drawn, and which can be worked out later, or several times.
pub(super) enum Pending<'t> {
    Number(Number),
    Set(usize),
    Node(&'t Expr, Vec<Pending<'t>>),
}

impl Roller<'_> {
    pub(super) fn arithmetic(&mut self, expr: &Expr) -> Result<Number> {
        work_out(expr, |index, operand| {
            self.note_sign(expr, index)?;
            self.number(operand)
        })
    }

    /// Draws the dice of `expr`, and leaves its arithmetic for later.
    pub(super) fn pending<'t>(&mut self, expr: &'t Expr) -> Result<Pending<'t>> {
        match &expr.kind {
            ExprKind::Chain(..) | ExprKind::Call(..) => {
                let operands = expr.operands().enumerate().map(|(index, operand)| {
                    self.note_sign(expr, index)?;
                    self.pending(operand)
                });
                Ok(Pending::Node(expr, operands.collect::<Result<_>>()?))
            }
            ExprKind::Pool(pool) if matches!(pool.source, Source::Dice(_)) => match self.pool(pool)? {
                Value::Pool(set) => Ok(Pending::Set(set)),
                Value::Number(number) => Ok(Pending::Number(number)),
                _ => Err(Problem::NeedsNumber.at(expr.span)),
            },
            _ => self.number(expr).map(Pending::Number),
        }
    }

    pub(super) fn formula(&mut self, expr: &Expr) -> Result<Number> {
        let known = self.current.formulas.iter().find(|(start, ..)| *start == expr.span.start);
        if let Some((_, number, notes)) = known {
            self.notes.extend(notes.iter().map(|note| Note { line: self.lines.len(), ..note.clone() }));
            return Ok(*number);
        }
        let outer = self.current.outer_sets.len();
        let noted = self.notes.len();
        let number = self.pending(expr)?.work_out(&|set| self.sets[set].total)?;
        self.current.outer_sets.truncate(outer);
        self.current.formulas.push((expr.span.start, number, self.notes[noted..].to_vec()));
        Ok(number)
    }

    /// The [members](Source::Members) of some arithmetic.
    pub(super) fn members(&mut self, expr: &Expr) -> Result<Vec<Number>> {
        let ExprKind::Chain(first, links) = &expr.kind else {
            return match self.value(expr)? {
                Value::Pool(set) => Ok(kept(&self.sets[set].dice).map(Die::value).collect()),
                other => Ok(vec![other.number(&self.sets).ok_or(Problem::NeedsNumber).at(expr.span)?]),
            };
        };
        let mut members = self.members(first)?;
        for (index, link) in links.iter().enumerate() {
            self.note_sign(expr, index + 1)?;
            let mut right = self.members(&link.operand)?;
            let place = link.sign.to(link.operand.span);
            self.budget.work(members.len() + right.len()).at(place)?;
            let total = Number::sum(right.iter().copied()).at(place)?;
            match link.operator {
                Operator::Add => members.append(&mut right),
                Operator::Subtract => members.push(total.negated().at(place)?),
                operator => {
                    let each = members.iter().map(|member| operate(operator, *member, total));
                    members = each.collect::<Unlocated<_>>().at(place)?;
                }
            }
        }
        Ok(members)
    }

    /// Notes the sign that stands before an operand, if there is one, and any parentheses that the reply needs.
    fn note_sign(&mut self, expr: &Expr, operand: usize) -> Result<()> {
        let ExprKind::Chain(first, links) = &expr.kind else { return Ok(()) };
        let Some(index) = operand.checked_sub(1) else {
            for _ in (0..links.len()).filter(|index| takes_a_sum(links, *index)) {
                self.note(Span::new(first.span.start, first.span.start), NoteKind::Glue("("));
            }
            return Ok(());
        };
        self.budget.hold(1).at(expr.span)?;
        if let Some(sign) = links.get(index).map(|link| link.sign).filter(|sign| !sign.is_empty()) {
            if takes_a_sum(links, index) {
                self.note(Span::new(sign.start, sign.start), NoteKind::Glue(")"));
            }
            self.note(sign, NoteKind::Sign);
        }
        Ok(())
    }
}

/// Whether this link is a product of the whole sum before it, which the usual precedence would not make it.
fn takes_a_sum(links: &[Link], index: usize) -> bool {
    let Some([before, link]) = links.get(index.saturating_sub(1)..=index) else { return false };
    matches!(before.operator, Operator::Add | Operator::Subtract)
        && matches!(link.operator, Operator::Multiply | Operator::Divide(_))
        && !link.sign.is_empty()
}

impl Pending<'_> {
    pub fn work_out(&self, worth: &dyn Fn(usize) -> Number) -> Result<Number> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Set(set) => Ok(worth(*set)),
            Self::Node(expr, operands) => work_out(expr, |index, _| operands[index].work_out(worth)),
        }
    }

    pub fn visit(&self, visitor: &mut dyn FnMut(&Self)) {
        visitor(self);
        if let Self::Node(_, operands) = self {
            operands.iter().for_each(|operand| operand.visit(visitor));
        }
    }
}

/// Works out one arithmetic node. `operand` gives the value of an operand, from its place among
/// [`Expr::operands`] or from its tree.
fn work_out(expr: &Expr, mut operand: impl FnMut(usize, &Expr) -> Result<Number>) -> Result<Number> {
    match &expr.kind {
        ExprKind::Chain(first, links) => {
            let mut total = operand(0, first)?;
            for (index, link) in links.iter().enumerate() {
                let right = operand(index + 1, &link.operand)?;
                let place = if link.sign.is_empty() { expr.span } else { link.sign.to(link.operand.span) };
                total = operate(link.operator, total, right).at(place)?;
            }
            Ok(total)
        }
        ExprKind::Call(Function::Choose, arguments) if arguments.len() == 3 => {
            let chosen = if operand(0, &arguments[0])? == Number::ZERO { 2 } else { 1 };
            operand(chosen, &arguments[chosen])
        }
        ExprKind::Call(function, arguments) => {
            let values = arguments.iter().enumerate().map(|(index, argument)| operand(index, argument));
            call(*function, &values.collect::<Result<Vec<_>>>()?).at(expr.span)
        }
        _ => Err(Problem::NeedsNumber.at(expr.span)),
    }
}

pub(crate) fn operate(operator: Operator, left: Number, right: Number) -> Unlocated<Number> {
    match operator {
        Operator::Add | Operator::AddToEach => left.plus(right),
        Operator::Subtract | Operator::SubtractFromEach => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide(rounding) => left.over(right, rounding),
        Operator::Remainder(sign) => left.remainder(right, sign),
        Operator::Power(rounding) => left.power(right, rounding),
        Operator::Compare(comparison) => Ok(comparison.holds(left, right).into()),
        Operator::And => Ok((left != Number::ZERO && right != Number::ZERO).into()),
        Operator::Or => Ok((left != Number::ZERO || right != Number::ZERO).into()),
    }
}

pub(crate) fn call(function: Function, arguments: &[Number]) -> Unlocated<Number> {
    let real = |x: Number, f: fn(f64) -> f64| Number::from_f64(f(x.exact_f64()?));
    match (function, arguments) {
        (Function::Negate, &[x]) => x.negated(),
        (Function::Round(rounding), &[x]) => Ok(x.rounded(rounding)),
        (Function::Round(_), &[x, decimals]) => match decimals.require_whole()? {
            found @ ..0 => Err(Problem::TooSmall { least: 0, found }),
            decimals => x.to_decimals(decimals.min(15) as u8),
        },
        (Function::Abs, &[x]) => Ok(x.max(x.negated()?)),
        (Function::Sign, &[x]) => Ok((x.cmp(&Number::ZERO) as i64).into()),
        (Function::Sqrt, &[x]) => real(x, f64::sqrt),
        (Function::Exp, &[x]) => real(x, f64::exp),
        (Function::Log, &[x]) if x > Number::ZERO => real(x, f64::ln),
        (Function::Log, &[x, base]) if x > Number::ZERO && base > Number::ZERO && base != 1.into() => {
            Number::from_f64(x.to_f64().ln() / base.to_f64().ln())
        }
        (Function::Sin, &[x]) => real(x, f64::sin),
        (Function::Cos, &[x]) => real(x, f64::cos),
        (Function::Tan, &[x]) => real(x, f64::tan),
        (Function::Pow, &[base, exponent]) => base.power(exponent, None),
        (Function::Min, _) => arguments.iter().copied().min().ok_or(Problem::Undefined),
        (Function::Max, _) => arguments.iter().copied().max().ok_or(Problem::Undefined),
        _ => Err(Problem::Undefined),
    }
}
