//! Dicelette's notation: Kraken's dice, where a sign tests the total unless braces make it count.
//!
//! ```text
//! roll     = (shared | [ count "#" ] line) [ space comment ]
//! shared   = (line | "(" line ")") { ";" line }        "&" is the first part's total
//! line     = sum [ sign sum [ sign sum ] ]             value, threshold, opposition
//! critical = "{" [ "*" ] ("cs" | "cf") ":" sign sum "}"         anywhere between the terms of a line
//! ```

mod formula;
mod sum;
mod writer;

use nom::Parser;
use nom::character::complete::{char, multispace0};
use nom::combinator::opt;
use nom::sequence::terminated;

pub(crate) use formula::{is_exp, stands_at};
use sum::Sum;

use super::{Definition, Dialect, vocabulary};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, at_least};
use crate::error::{Problem, Result, Wanted};
use crate::span::Span;
use crate::text::brackets;
use crate::text::token;
use crate::text::{Mark, Words};
use crate::tree::{
    Challenge, Comparison, Critical, CriticalRule, Expr, Finish, Instruction, Natural, Program, Repeat, Threshold,
};

pub(super) const DIALECT: Definition = Definition {
    respellings: &[("<>", "Kraken", "!="), ("km", "Kraken", "kl1"), ("ei", "Kraken", "!")],
    needs_no_prefix: true,
    ..Definition::new("dicelette", "Dicelette", WORDS, read, &writer::WRITER)
};

const WORDS: Words = Words {
    modifiers: &["min", "max", "kh", "kl", "dh", "dl", "ro", "cs", "cf", "k", "d", "r", "f"],
    functions: &[
        "floor", "ceil", "round", "abs", "sign", "sqrt", "exp", "log", "sin", "cos", "tan", "pow", "min", "max",
    ],
    marks: &[Mark::HASH, Mark::SLASHES, Mark::BLOCK],
    ..Words::USUAL
};

/// The readers for the texts of a sheet: a whole roll, one sum, and a formula without its braces.
/// The last two need no die.
pub(crate) const ROLL: Dialect = Dialect(&DIALECT);
pub(crate) const SUM: Dialect = Dialect(&Definition { read: |c| Sum::default().expression(c).map(alone), ..DIALECT });
pub(crate) const FORMULA: Dialect = Dialect(&Definition { read: |c| formula::bare(c).map(alone), ..DIALECT });

pub(crate) const SIGNS: &[(&str, Comparison)] = &[
    (">=", Comparison::AtLeast),
    ("=>", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("=<", Comparison::AtMost),
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    (">", Comparison::Greater),
    ("<", Comparison::Less),
    ("=", Comparison::Equal),
];

fn read(c: &mut Cursor<'_>) -> Result<Program> {
    let start = c.at();
    let times = c.number(terminated(token::digits, char('#')))?;
    c.spaces();
    let ending = after_bracket(c, '(').filter(|after| ends_line(after));
    let hidden = times.is_none()
        && ending.is_some_and(|after| brackets::outside(after).any(|(_, c, _)| c == ';') && !is_comment(after));
    let mut first =
        if ending.is_some() && (hidden || times.is_some()) { enclosed_line(c, "(", ")")? } else { line(c)? };
    if c.dice == 0 && ends_line(c.rest()) {
        return Err(Problem::NoDice.at(c.since(start)));
    }
    first.hidden = hidden;

    let bulk = times.is_some();
    if let Some(times) = times {
        first.value = Repeat::of(first.value, at_least(1, times)?).into_expr(c.since(start));
    }
    let mut parts = vec![first];
    while !bulk && c.eat_spaced(";") {
        c.next_instruction();
        c.spaces();
        parts.push(line(c)?);
    }
    comment(c)?;
    Ok(parts.into())
}

fn alone(value: Expr) -> Program {
    Instruction::new(value, Finish::Exact).into()
}

fn line(c: &mut Cursor<'_>) -> Result<Instruction> {
    if is_test_in_braces(c) { enclosed_line(c, "{", "}") } else { bare_line(c) }
}

fn enclosed_line(c: &mut Cursor<'_>, open: &str, close: &'static str) -> Result<Instruction> {
    c.eat(open);
    c.spaces();
    let line = c.nested(if open == "(" { line } else { bare_line })?;
    c.close(close)?;
    c.labels()?;
    Ok(line)
}

fn bare_line(c: &mut Cursor<'_>) -> Result<Instruction> {
    let mut criticals = Vec::new();
    let mut value = Sum::of_a_line(c, &mut criticals)?;
    value.span.end = c.at();
    let mut thresholds = Vec::new();
    loop {
        while let Some(critical) = critical(c)? {
            criticals.push(critical);
        }
        let start = c.next();
        let Some(comparison) = (thresholds.len() < 2).then(|| sign(c)).flatten() else { break };
        let sign = c.since(start);
        thresholds.push(Threshold { comparison, sign, value: Sum::of_a_line(c, &mut criticals)? });
    }
    c.labels()?;
    let span = c.since(value.span.end);
    let challenge = (!thresholds.is_empty()).then(|| Box::new(Challenge { thresholds, criticals, span }));
    Ok(Instruction { challenge, ..Instruction::new(value, Finish::Hundredths) })
}

fn sign(c: &mut Cursor<'_>) -> Option<Comparison> {
    if c.ahead().starts_with("<>") { None } else { c.pick_spaced(SIGNS) }
}

/// Whether `text` starts with a `{cs:}` or `{cf:}` block, and if so the length of its opening.
pub(crate) fn critical_opening(text: &str) -> Option<usize> {
    opening(text).ok().map(|(rest, _)| text.len() - rest.len())
}

/// The kind of a critical, and whether it has a star.
fn opening(input: &str) -> token::Token<'_, (Critical, bool)> {
    let kind = token::spelling(&[("cs", Critical::Success), ("cf", Critical::Failure)]);
    let opening = (char('{'), opt(char('*')), kind, multispace0, char(':'));
    opening.map(|(_, star, critical, ..)| (critical, star.is_some())).parse(input)
}

fn critical(c: &mut Cursor<'_>) -> Result<Option<CriticalRule>> {
    let Some((critical, has_star)) = c.take_spaced(opening) else { return Ok(None) };
    let natural = has_star.then_some(Natural::AnyLoneDie);
    let comparison = sign(c);
    let comparison = c.require(comparison, Wanted::Test)?;
    let value = c.nested(|c| Sum::default().expression(c))?;
    c.close("}")?;
    Ok(Some(CriticalRule { gives: crate::tree::Gives::Critical(critical), natural, comparison, value }))
}

/// One pair of braces around a whole line, with arithmetic in it, leaves its sign a test.
fn is_test_in_braces(c: &Cursor<'_>) -> bool {
    let Some(after) = after_bracket(c, '{').filter(|after| ends_line(after)) else { return false };
    let braced = &c.rest()[..c.rest().len() - after.len()];
    if formula::stands_at(braced) {
        return false;
    }
    // What a formula holds is gone by the time that Dicelette looks for arithmetic.
    let mut arithmetic = false;
    let mut formula_end = 0;
    for (at, character, depth) in brackets::outside(braced).skip(1) {
        match character {
            _ if at < formula_end => {}
            '{' if formula::stands_at(&braced[at..]) => {
                formula_end = at + brackets::closing(&braced[at..]).unwrap_or(0)
            }
            ',' if depth == 1 => return false,
            _ => arithmetic |= "+-*/%^".contains(character),
        }
    }
    arithmetic
}

/// What follows the bracket that opens here.
fn after_bracket<'a>(c: &Cursor<'a>, open: char) -> Option<&'a str> {
    let rest = Some(c.rest()).filter(|rest| rest.starts_with(open))?;
    rest.get(brackets::closing(rest)? + 1..)
}

fn ends_line(after: &str) -> bool {
    let after = without_labels(after);
    after.trim().is_empty() || after.trim_start().starts_with(';') || is_comment(after)
}

fn without_labels(mut text: &str) -> &str {
    while let Ok((rest, _)) = token::bracketed(text.trim_start()) {
        text = rest;
    }
    text
}

fn is_comment(after: &str) -> bool {
    let after = without_labels(after);
    let words = after.trim_start();
    let block_then_notation = words.starts_with("/*") && (vocabulary().is_notation(words) || !words.contains("*/"));
    words.len() < after.len() && !block_then_notation && (words.starts_with("//") || !vocabulary().is_notation(words))
}

fn comment(c: &mut Cursor<'_>) -> Result<()> {
    if is_comment(c.rest()) {
        c.end_with_comment(ROLL.scanner().comment_from(c.text(), c.at()).words);
    } else if c.ahead().starts_with("/*") && !c.ahead().contains("*/") {
        return Err(Problem::Unclosed("*/").at(Span::new(c.next(), c.text().len())));
    }
    Ok(())
}
