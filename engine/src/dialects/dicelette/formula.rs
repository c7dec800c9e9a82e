//! What stands for a number in Dicelette: `{{formulas}}`, `{exp}` and `&`.
//!
//! ```text
//! formula = logic [ "?" formula ":" formula ]
//! logic   = arithmetic with "or", "and", comparisons and "mod", over numbers, calls and plain NdX
//! ```

use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of};

use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, Signature, at_least, count_or_one, dice_pool, up_to};
use crate::error::{Problem, Result, Wanted};
use crate::number::{Rounding, SignOf};
use crate::span::Span;
use crate::text::token::{self, recognize};
use crate::tree::{Comparison, Dice, Expr, ExprKind, Function, Operator, Reference, Takes};

const FUNCTIONS: &[Signature] = &[
    ("floor", Function::Round(Rounding::Down), 1, 1),
    ("ceil", Function::Round(Rounding::Up), 1, 1),
    ("fix", Function::Round(Rounding::TowardZero), 1, 1),
    ("round", Function::Round(Rounding::Nearest), 1, 2),
    ("abs", Function::Abs, 1, 1),
    ("sign", Function::Sign, 1, 1),
    ("sqrt", Function::Sqrt, 1, 1),
    ("pow", Function::Pow, 2, 2),
    ("exp", Function::Exp, 1, 1),
    ("log", Function::Log, 1, 2),
    ("min", Function::Min, 1, usize::MAX),
    ("max", Function::Max, 1, usize::MAX),
];

/// Whether `text` starts with a formula or `{exp}`. Of three braces, the first opens a group.
pub(crate) fn stands_at(text: &str) -> bool {
    match text.strip_prefix("{{") {
        Some(inside) => is_exp(inside) || !(inside.starts_with('{') || is_exp(&text[1..])),
        None => is_exp(text),
    }
}

/// Whether `text` starts with `{exp}` or `{exp||`.
pub(crate) fn is_exp(text: &str) -> bool {
    token::strip_any_case(text, "{exp").is_some_and(|rest| rest.starts_with(['}', '|']))
}

/// Reads a formula that has no braces around it.
pub(super) fn bare(c: &mut Cursor<'_>) -> Result<Expr> {
    let start = c.at();
    let formula = Formula.expression(c)?;
    standing_for_a_number(formula, c.since(start))
}

pub(super) fn stand_in(c: &mut Cursor<'_>) -> Result<Option<Expr>> {
    let start = c.at();
    if c.take(one_of("&µ")).is_some() {
        let first = ExprKind::Reference(Reference { instruction: 0, takes: Takes::Result });
        return if c.earlier == 0 {
            Err(Problem::NoSuchResult(1).at(c.since(start)))
        } else {
            Ok(Some(Expr::new(first, c.since(start))))
        };
    }
    if c.take(recognize((char('$'), take_while(char::is_alphabetic)))).is_some() {
        return Err(c.fault(start, Problem::NeedsSheet));
    }
    if !stands_at(c.rest()) {
        return Ok(None);
    }
    if let Some(formula) = Formula.between(c, "{{", "}}")? {
        return standing_for_a_number(formula, c.since(start)).map(Some);
    }
    // Only a sheet's command has an expression to put here.
    c.eat("{exp");
    let mut value = Expr::number(1, c.since(start));
    if c.eat("||") {
        value = c.nested(|c| Formula.signed(c))?;
    }
    c.close("}")?;
    Ok(Some(Expr { span: c.since(start), ..value }))
}

fn standing_for_a_number(formula: Expr, span: Span) -> Result<Expr> {
    if is_true_or_false(&formula) {
        return Err(Problem::NotANumber.at(formula.span));
    }
    Ok(Expr::new(ExprKind::Formula(Box::new(formula)), span))
}

struct Formula;

impl Grammar for Formula {
    const SIGNS: &'static [(&'static str, Operator)] = &[
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("*", Operator::Multiply),
        ("/", Operator::Divide(None)),
        ("%", Operator::Remainder(SignOf::Divisor)),
        ("mod", Operator::Remainder(SignOf::Divisor)),
        ("<=", Operator::Compare(Comparison::AtMost)),
        (">=", Operator::Compare(Comparison::AtLeast)),
        ("==", Operator::Compare(Comparison::Equal)),
        ("!=", Operator::Compare(Comparison::NotEqual)),
        ("<", Operator::Compare(Comparison::Less)),
        (">", Operator::Compare(Comparison::Greater)),
        ("and", Operator::And),
        ("or", Operator::Or),
    ];
    const POWERS: &'static [(&'static str, Operator)] = &[("^", Operator::Power(None))];

    fn expression(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let condition = self.arithmetic(c)?;
        refuse_chained_comparisons(c, &condition)?;
        if !c.eat_spaced("?") {
            return Ok(condition);
        }
        let yes = c.nested(|c| self.expression(c))?;
        c.expect(":")?;
        let no = c.nested(|c| self.expression(c))?;
        let span = condition.span.to(no.span);
        Ok(Expr::new(ExprKind::Call(Function::Choose, vec![condition, yes, no]), span))
    }

    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.at();
        for read in [Self::parenthesised, |this: &mut Self, c: &mut Cursor<'_>| this.call(c, FUNCTIONS)] {
            if let Some(value) = read(self, c)? {
                return Ok(value);
            }
        }
        let first = stand_in(c)?.map_or_else(|| c.number(token::loose_decimal), |value| Ok(Some(value)))?;
        if !c.sees((token::any_case("d"), token::digits)) {
            return c.require(first, Wanted::Operand);
        }
        c.eat("d");
        let sides = c.integer()?;
        let dice = Dice::new(at_least(1, count_or_one(first, start)?)?, up_to(c, sides)?);
        Ok(dice_pool(c, start, dice, Vec::new()).into_expr())
    }
}

/// Dicelette reads `1 < x < 5` as two comparisons, which grouping from the left would get wrong.
fn refuse_chained_comparisons(c: &Cursor<'_>, expr: &Expr) -> Result<()> {
    let ExprKind::Chain(_, links) = &expr.kind else { return Ok(()) };
    match links.as_slice() {
        [_, second, ..] if matches!(second.operator, Operator::Compare(_)) => {
            Err(Problem::Unexpected(c.quote(second.sign)).at(second.sign))
        }
        [first, ..] if matches!(first.operator, Operator::And | Operator::Or) => {
            expr.operands().try_for_each(|operand| refuse_chained_comparisons(c, operand))
        }
        _ => Ok(()),
    }
}

fn is_true_or_false(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Chain(_, links) => {
            links.iter().any(|link| matches!(link.operator, Operator::Compare(_) | Operator::And | Operator::Or))
        }
        ExprKind::Call(Function::Choose, arguments) => arguments.iter().skip(1).any(is_true_or_false),
        _ => false,
    }
}
