//! The one expression loop. A dialect gives it its signs and its atoms.

use std::iter::Peekable;

use nom::character::complete::{char, space0};

use super::cursor::Cursor;
use crate::draw::Faces;
use crate::error::{At, Fix, Problem, Result, Wanted};
use crate::number::{Number, SignOf};
use crate::roll::{call, operate};
use crate::span::Span;
use crate::text::token::{function_name, signed_digits};
use crate::tree::{Dice, Expr, ExprKind, Function, Link, Operator, Pool, Sides, Source, Step};

/// `+ - * / %` as JavaScript has them.
pub(crate) const USUAL_SIGNS: &[(&str, Operator)] = &[
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide(None)),
    ("%", Operator::Remainder(SignOf::Dividend)),
];

/// A function's name, meaning, and least and most arguments.
pub(crate) type Signature = (&'static str, Function, usize, usize);

/// ```text
/// expression = signed { sign signed }        by the usual precedence, each level from the left
/// signed     = { "+" | "-" } atom [ power signed ]
/// ```
pub(crate) trait Grammar {
    const SIGNS: &'static [(&'static str, Operator)] = USUAL_SIGNS;
    const POWERS: &'static [(&'static str, Operator)] = &[];
    /// The signs that may stand before an operand, and whether each negates it.
    const UNARY: &'static [(&'static str, bool)] = &[("-", true), ("+", false)];

    /// Reads an operand. The spaces before it are passed already.
    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr>;

    /// Whether what comes next ends the expression, though it may look like a sign.
    fn ends_here(&self, _: &Cursor<'_>) -> bool {
        false
    }

    /// What a sign means here, for a dialect in which that depends on what is around it.
    fn meaning(&self, operator: Operator) -> Operator {
        operator
    }

    fn expression(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        self.arithmetic(c)
    }

    fn arithmetic(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let first = self.signed(c)?;
        let mut links = Vec::new();
        while let Some((operator, sign)) = self.sign(c, Self::SIGNS) {
            links.push(Link { operator, sign, operand: self.signed(c)? });
        }
        Ok(by_precedence(first, links))
    }

    fn sign(&self, c: &mut Cursor<'_>, signs: &[(&str, Operator)]) -> Option<(Operator, Span)> {
        let start = c.next();
        if self.ends_here(c) {
            return None;
        }
        let operator = c.pick_spaced(signs)?;
        Some((self.meaning(operator), c.since(start)))
    }

    fn signed(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.next();
        let mut negated = false;
        while let Some(minus) = c.pick_spaced(Self::UNARY) {
            negated ^= minus;
        }
        c.spaces();
        let mut value = self.atom(c)?;
        if let Some((operator, sign)) = self.sign(c, Self::POWERS) {
            value = value.chain(vec![Link { operator, sign, operand: c.nested(|c| self.signed(c))? }]);
        }
        if negated { negate(value, c.since(start)) } else { Ok(value) }
    }

    /// Reads an expression between two brackets, if the first comes next.
    fn between(&mut self, c: &mut Cursor<'_>, open: &str, close: &'static str) -> Result<Option<Expr>> {
        let start = c.token_start();
        if !c.eat(open) {
            return Ok(None);
        }
        let inner = c.nested(|c| self.expression(c))?;
        c.close(close)?;
        Ok(Some(Expr { span: c.since(start), ..inner }))
    }

    fn parenthesised(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        self.between(c, "(", ")")
    }

    /// Reads expressions between commas, up to a closing bracket.
    fn members(&mut self, c: &mut Cursor<'_>, close: &'static str) -> Result<Vec<Expr>> {
        separated(c, ",", close, |c| self.expression(c))
    }

    /// Reads a call, if a name of three letters or more and a `(` come next.
    fn call(&mut self, c: &mut Cursor<'_>, functions: &[Signature]) -> Result<Option<Expr>> {
        let start = c.token_start();
        let Some(name) = c.take(function_name) else { return Ok(None) };
        let name_span = Span::new(start, start + name.len());
        let known = functions.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let &(_, function, least, most) =
            known.ok_or_else(|| Problem::UnknownFunction(c.quote(name_span))).at(name_span)?;
        let arguments = self.members(c, ")")?;
        if !(least..=most).contains(&arguments.len()) {
            return Err(Problem::Arguments(c.quote(name_span)).at(c.since(start)));
        }
        Ok(Some(Expr::new(ExprKind::Call(function, arguments), c.since(start))))
    }
}

/// Reads one item or more, a level deeper, up to a closing bracket.
pub(crate) fn separated<'a, T>(
    c: &mut Cursor<'a>,
    separator: &str,
    close: &'static str,
    mut item: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    loop {
        c.spaces();
        items.push(c.nested(&mut item)?);
        if !c.eat_spaced(separator) {
            return c.close(close).map(|()| items);
        }
    }
}

pub(crate) fn negate(value: Expr, span: Span) -> Result<Expr> {
    Ok(match value.literal() {
        Some(number) => Expr::number(number.negated().at(span)?, span),
        None => value.apply(Function::Negate, span),
    })
}

/// Builds the tree of a run of operands and signs.
pub(crate) fn by_precedence(first: Expr, links: Vec<Link>) -> Expr {
    climb(first, &mut links.into_iter().peekable(), 0)
}

fn climb(mut left: Expr, links: &mut Peekable<impl Iterator<Item = Link>>, loosest: u8) -> Expr {
    while let Some(this) = links.peek().map(level).filter(|level| *level >= loosest) {
        let mut chain = Vec::new();
        while let Some(link) = links.next_if(|link| level(link) == this) {
            chain.push(Link { operand: climb(link.operand, links, this + 1), ..link });
        }
        left = left.chain(chain);
    }
    left
}

fn level(link: &Link) -> u8 {
    match link.operator {
        Operator::Or => 0,
        Operator::And => 1,
        Operator::Compare(_) => 2,
        Operator::Add | Operator::Subtract | Operator::AddToEach | Operator::SubtractFromEach => 3,
        Operator::Multiply | Operator::Divide(_) | Operator::Remainder(_) => 4,
        Operator::Power(_) => 5,
    }
}

/// The count before a `d` or an `L`, which is 1 if left out. One written out must be whole.
pub(crate) fn count_or_one(count: Option<Expr>, start: usize) -> Result<Expr> {
    let count = count.unwrap_or_else(|| Expr::number(1, Span::new(start, start)));
    count.literal().map(|number| number.require_whole().at(count.span)).transpose()?;
    Ok(count)
}

/// The value of arithmetic that holds nothing but numbers.
fn constant(expr: &Expr) -> Option<Number> {
    match &expr.kind {
        ExprKind::Chain(first, links) => links
            .iter()
            .try_fold(constant(first)?, |total, link| operate(link.operator, total, constant(&link.operand)?).ok()),
        ExprKind::Call(function, arguments) => {
            call(*function, &arguments.iter().map(constant).collect::<Option<Vec<_>>>()?).ok()
        }
        _ => expr.literal(),
    }
}

/// Whether a dialect that wants at least one die insists on it. With no dialect named it does not
/// where the count works out to 0, as `0d6` is read by others.
pub(crate) fn insists_on_a_die(c: &Cursor<'_>, count: &Expr) -> bool {
    !c.guessing || constant(count) != Some(Number::ZERO)
}

/// Refuses a number that is written out and is below `least`. Others are checked when rolled.
pub(crate) fn at_least(least: i64, amount: Expr) -> Result<Expr> {
    match amount.whole_literal() {
        Some(found) if found < least => Err(Problem::TooSmall { least, found }.at(amount.span)),
        _ => Ok(amount),
    }
}

/// Faces from 1 up to `sides`, which must be there.
pub(crate) fn up_to(c: &Cursor<'_>, sides: Option<Expr>) -> Result<Sides> {
    match c.require(sides, Wanted::Sides)? {
        sides if sides.whole_literal().is_some_and(|sides| sides < 1) => Err(Problem::NoSides.at(sides.span)),
        sides => Ok(Sides::UpTo(sides)),
    }
}

/// As [`up_to`], but `0d0` is no dice at all.
pub(crate) fn up_to_or_none(c: &Cursor<'_>, count: &Expr, sides: Option<Expr>) -> Result<Sides> {
    match sides {
        Some(sides) if count.whole_literal() == Some(0) => Ok(Sides::UpTo(sides)),
        sides => up_to(c, sides),
    }
}

/// Reads `[low..high]` as faces, if a bracket comes next.
pub(crate) fn face_range(c: &mut Cursor<'_>) -> Result<Option<Sides>> {
    let start = c.token_start();
    if !c.eat("[") {
        return Ok(None);
    }
    if let Some((low, .., high, _, _)) =
        c.take_spaced((signed_digits, space0, char('-'), space0, signed_digits, space0, char(']')))
    {
        let before = c.text()[..start].trim_end();
        let dice = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
        let fix = Fix::Write(format!("{dice}[{low}..{high}]"));
        return Err(Problem::DashInRange.at(c.since(start)).with_fix(Some(fix)));
    }
    let range = c.range()?;
    let (low, high) = c.require(range, Wanted::Symbol("low..high"))?;
    c.close("]")?;
    Faces::range(low, high).map(|faces| Some(Sides::Fixed(faces))).ok_or(Problem::TooLarge).at(c.since(start))
}

/// The pool of the dice and modifiers that have been read since `start`.
pub(crate) fn dice_pool(c: &mut Cursor<'_>, start: usize, dice: Dice, steps: Vec<Step>) -> Pool {
    c.dice += 1;
    Pool::new(Source::Dice(dice), steps, c.since(start))
}
