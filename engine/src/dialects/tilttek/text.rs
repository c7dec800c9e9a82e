//! tilttek's lists and sentences.
//!
//! ```text
//! list        = [ count ] "L" [ "u" ] [ "n" ] "[" item { "," item } "]"
//! item        = text [ "[" number "]" ] | int ".." int ":" text        a text may be quoted
//! placeholder = "$" number [ "[" number "]" ] | "@" number | "%1" | "%2" | "%3"
//! ```

use nom::Parser;
use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};

use super::{Tilttek, earlier, reference};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::sentence::{self, entries, range_size, trimmed, weighted};
use crate::error::{Problem, Result};
use crate::span::Span;
use crate::text::token::{self, Token};
use crate::tree::{Entry, Expr, ExprKind, Part, Picks, Reference, Takes};

/// Gives whether picks are unique, and whether they are joined into one text.
pub(super) fn list_opening(input: &str) -> Token<'_, (bool, bool)> {
    let opening = (one_of("lL"), opt(one_of("uU")), opt(one_of("nN")), char('['));
    opening.map(|(_, unique, joined, _)| (unique.is_some(), joined.is_some())).parse(input)
}

pub(super) fn list(c: &mut Cursor<'_>, start: usize, count: Expr, (unique, joined): (bool, bool)) -> Result<Expr> {
    let spans = entries(c, true)?;
    let by_ranges = spans.iter().any(|span| before_colon(token::range).parse(span.of(c.text())).is_ok());
    let mut next_in_range = None;
    let entry = |span: Span| {
        let (name, weight) = weighted(c.text(), span, |weight| weight.parse().ok())?;
        let (name, weight) = match (by_ranges, weight) {
            (true, None) => ranged(c.text(), name, &mut next_in_range)?,
            (true, Some(_)) => return Err(Problem::MixedWeights.at(span)),
            (false, weight) => (name, weight.unwrap_or(1)),
        };
        let quoted =
            name.end - name.start >= 2 && name.of(c.text()).starts_with('"') && name.of(c.text()).ends_with('"');
        let text = match quoted {
            true => c.as_typed(Span::new(name.start + 1, name.end - 1)).replace("\\\"", "\""),
            false => c.as_typed(name).to_owned(),
        };
        Ok(Entry { text, weight })
    };
    let entries = spans.into_iter().map(entry).collect::<Result<_>>()?;
    let picks = Picks { count, entries, unique, joined_by: joined.then_some(""), numbers_are_dice: false };
    Ok(Expr::new(ExprKind::Picks(Box::new(picks)), c.since(start)))
}

fn before_colon<'a, T>(
    token: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Parser<&'a str, Output = T, Error = ()> {
    terminated(token, (multispace0, char(':')))
}

/// An item's text and weight, in a list whose ranges must follow each other.
fn ranged(text: &str, item: Span, next: &mut Option<i64>) -> Result<(Span, i64)> {
    let range = token::range.or(token::signed_digits.map(|only| (only, only)));
    let (name, (low, high)) = before_colon(range).parse(item.of(text)).map_err(|_| Problem::MixedWeights.at(item))?;
    let weight = range_size((low, high)).filter(|size| *size > 0).ok_or_else(|| Problem::Backwards.at(item))?;
    if next.is_some() && *next != low.parse().ok() {
        return Err(Problem::MixedWeights.at(item));
    }
    *next = high.parse::<i64>().ok().map(|high| high.saturating_add(1));
    Ok((trimmed(text, Span::new(item.end - name.len(), item.end))?, weight))
}

impl Tilttek {
    pub(super) fn sentence(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        let escape = |escaped: char| match escaped {
            'n' => Some('\n'),
            _ => (escaped.is_ascii_digit() || "\\\"%$@[".contains(escaped)).then_some(escaped),
        };
        sentence::sentence(c, escape, |c| self.placeholder(c))
    }

    fn placeholder(&self, c: &mut Cursor<'_>) -> Result<Option<Part>> {
        let start = c.at();
        let result_of = |c: &Cursor<'_>, instruction| {
            Expr::new(ExprKind::Reference(Reference { instruction, takes: Takes::Result }), c.since(start))
        };
        if c.take_here(preceded(char('@'), peek(token::digits))).is_some() {
            let instruction = earlier(c)?;
            return Ok(Some(Part::DiceOf(result_of(c, instruction))));
        }
        let Some(number) = c.take_here(preceded(char('%'), one_of("123"))) else {
            return Ok(reference(c)?.map(Part::Value));
        };
        let subject = match c.earlier.checked_sub(1) {
            _ if number == '3' => return Ok(Some(Part::EarlierResults)),
            _ if self.in_branch => Expr::new(ExprKind::Subject, c.since(start)),
            Some(previous) => result_of(c, previous),
            None => return Err(Problem::NoSuchResult(1).at(c.since(start))),
        };
        Ok(Some(if number == '1' { Part::Value(subject) } else { Part::DiceOf(subject) }))
    }
}
