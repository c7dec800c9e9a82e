//! tilttek's tests.
//!
//! ```text
//! point     = number | ("=" | "<" | ">" | "<=" | ">=") int
//! trigger   = point | "[" test "]"
//! test      = both { ("|" | "^") both }
//! both      = one { "&" one }
//! one       = int | int ".." int | [ "%" number ] ("=" | "!=" | "<" | ">" | "<=" | ">=") int | "(" test ")"
//! condition = [ ("die" | "all" | "any" | "total") ":" ] test
//! ```

use nom::character::complete::{char, multispace0};

use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{at_least, negate};
use crate::error::{Result, Wanted};
use crate::text::token::{self, COMPARISONS};
use crate::tree::{Aspect, Comparison, Expr, Logic, Scope, Test};

/// `None` is the die as it fell.
const SCOPES: &[(&str, Option<Scope>)] =
    &[("die", None), ("all", Some(Scope::All)), ("any", Some(Scope::Any)), ("total", Some(Scope::Sum))];

pub(super) fn int(c: &mut Cursor<'_>) -> Result<Expr> {
    let start = c.next();
    if c.eat("-") { negate(c.required_integer()?, c.since(start)) } else { c.required_integer() }
}

pub(super) fn point(c: &mut Cursor<'_>) -> Result<Option<Test>> {
    Ok(match c.pick(COMPARISONS) {
        Some(comparison) => Some(Test::Compare(comparison, int(c)?)),
        None => c.integer()?.map(|value| Test::Compare(Comparison::Equal, value)),
    })
}

pub(super) fn trigger(c: &mut Cursor<'_>) -> Result<Option<Test>> {
    if c.sees(char('[')) { bracketed(c, test).map(Some) } else { point(c) }
}

pub(super) fn required_trigger(c: &mut Cursor<'_>) -> Result<Test> {
    trigger(c)?.ok_or_else(|| c.expected(Wanted::Test))
}

pub(super) fn bracketed(c: &mut Cursor<'_>, inside: fn(&mut Cursor<'_>) -> Result<Test>) -> Result<Test> {
    c.expect("[")?;
    let test = inside(c)?;
    c.close("]").map(|()| test)
}

/// A branch judges a value, so a test of single dice there asks whether any passes.
pub(super) fn of_a_branch(c: &mut Cursor<'_>) -> Result<Test> {
    bracketed(c, condition).map(|test| if matches!(test, Test::Of(..)) { test.over(Scope::Any) } else { test })
}

pub(super) fn condition(c: &mut Cursor<'_>) -> Result<Test> {
    let scope = c.take((token::spelling(SCOPES), multispace0, char(':')));
    let test = test(c)?;
    Ok(match scope {
        Some((Some(scope), ..)) => test.over(scope),
        Some((None, ..)) => test.of(Aspect::AsFallen),
        None => test,
    })
}

pub(super) fn test(c: &mut Cursor<'_>) -> Result<Test> {
    joined(c, &[("|", Logic::Or), ("^", Logic::ExactlyOne)], |c| joined(c, &[("&", Logic::And)], one))
}

fn joined(c: &mut Cursor<'_>, signs: &[(&str, Logic)], part: fn(&mut Cursor<'_>) -> Result<Test>) -> Result<Test> {
    let first = part(c)?;
    let mut rest = Vec::new();
    while let Some(logic) = c.pick(signs) {
        rest.push((logic, part(c)?));
    }
    Ok(first.joined(rest))
}

fn one(c: &mut Cursor<'_>) -> Result<Test> {
    if c.eat("(") {
        let inner = c.nested(test)?;
        return c.close(")").map(|()| inner);
    }
    if let Some((low, high)) = c.range()? {
        return Ok(Test::Between(low, high));
    }
    let divisor = if c.eat("%") { Some(at_least(1, c.required_integer()?)?) } else { None };
    let comparison = if c.eat("!=") { Some(Comparison::NotEqual) } else { c.pick(COMPARISONS) };
    Ok(match divisor {
        Some(divisor) => Test::remainder(divisor, c.require(comparison, Wanted::Test)?, int(c)?),
        None => Test::Compare(comparison.unwrap_or(Comparison::Equal), int(c)?),
    })
}
