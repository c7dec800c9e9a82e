//! Reading and rewriting the texts of sheets, all of which are in Dicelette's notation.

use super::{Result, names, write_number};
use crate::dialects::{Dialect, dicelette};
use crate::draw::Dictated;
use crate::error::{Error, ErrorKind, Fix, Problem};
use crate::limits::{Limit, Limits};
use crate::number::Number;
use crate::reader::Reader;
use crate::reader::Roll;
use crate::span::Span;
use crate::text::brackets;
use crate::text::plain::PlainText;
use crate::words::{Phrase, Worded, phrase};

pub(super) fn read(text: &str, grammar: Dialect, limits: &Limits) -> Result<Roll> {
    read_any(text, &[grammar], limits)
}

/// Reads with the first grammar that can. The refusal is that of the one that read furthest.
pub(super) fn read_any(text: &str, grammars: &[Dialect], limits: &Limits) -> Result<Roll> {
    check_length(text.chars().count(), limits)?;
    let mut refusal = Problem::Empty.at(Span::default());
    for (index, grammar) in grammars.iter().enumerate() {
        match Reader::default().dialect(Some(*grammar)).limits(limits.for_expanded_text()).read(text) {
            Ok(roll) => return Ok(roll),
            Err(error) if index == 0 || error.span().end > refusal.span().end => refusal = error,
            Err(_) => {}
        }
    }
    Err(refused(text, refusal))
}

/// Reads the end of a plain text, from `start` on.
pub(super) fn read_part(text: &str, start: usize, grammar: Dialect, limits: &Limits) -> Result<Roll> {
    check_length(text[start..].chars().count(), limits)?;
    let reader = Reader::default().dialect(Some(grammar)).limits(limits.for_expanded_text());
    let plain = PlainText::new(text);
    reader.read_part(&plain, Span::new(start, plain.text.len())).map_err(|error| refused(&text[start..], error))
}

/// The value of a sum or a formula, unless it has dice.
pub(super) fn constant(roll: &Roll) -> Result<Option<Number>> {
    match roll.roll(&mut Dictated::new(&[])) {
        Ok(outcome) => Ok(outcome.totals().next()),
        Err(error) if error.kind() == ErrorKind::Faces => Ok(None),
        Err(error) => Err(refused(roll.notation(), error)),
    }
}

/// Replaces each `{{formula}}` by its value. One with dice or `&` is left for the roll to work out,
/// and a faulty one for the reader to refuse.
pub(super) fn work_out_formulas(text: &str, limits: &Limits) -> Result<String> {
    let is_formula = |rest: &str| rest.starts_with("{{") && dicelette::stands_at(rest);
    let value = |span: Span| {
        let number = constant(&read(span.of(text), dicelette::SUM, limits).ok()?).ok()??;
        let is_misread = touches_digit(text, span) || (number < Number::ZERO && parts_from_minus(text, span));
        let touches_another = text[..span.start].ends_with('}') || text[span.end..].starts_with("{{");
        (!is_misread && !touches_another).then(|| as_a_term(number, text, span).unwrap_or((span, write_number(number))))
    };
    splice(text, &braced(text, is_formula).into_iter().filter_map(value).collect::<Vec<_>>(), limits)
}

/// The outermost pairs of braces, outside labels, whose text starts as `opens` asks.
pub(super) fn braced(text: &str, opens: impl Fn(&str) -> bool) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    for (at, character, _) in brackets::outside(text) {
        if character == '{' && found.last().is_none_or(|last| at >= last.end) && opens(&text[at..]) {
            let Some(closing) = brackets::closing(&text[at..]) else { break };
            found.push(Span::new(at, at + closing + 1));
        }
    }
    found
}

pub(super) fn has_critical_block(text: &str) -> bool {
    !critical_blocks(text).is_empty()
}

/// Merges signs and removes spaces, outside labels.
pub(super) fn tidy(text: &str) -> String {
    let mut tidied = String::new();
    let mut after_space = false;
    for piece in pieces(text) {
        match (tidied.chars().next_back(), piece) {
            _ if piece.trim().is_empty() => {}
            (Some('+'), "+") => {}
            (Some(last @ ('+' | '-')), "-") => {
                tidied.pop();
                tidied.push(if last == '+' { '-' } else { '+' });
            }
            // Without its space, a test would become an explosion's point, and two groups a formula.
            (Some('!'), "<" | ">" | "=") | (Some('{'), "{") if after_space => tidied.extend([" ", piece]),
            _ => tidied.push_str(piece),
        }
        after_space = piece.trim().is_empty();
    }
    tidied
}

/// A roll without its labels and its critical blocks.
pub(super) fn bare(text: &str, limits: &Limits) -> Result<String> {
    let blocks: Vec<_> = critical_blocks(text).into_iter().map(|block| (block, String::new())).collect();
    Ok(pieces(&splice(text, &blocks, limits)?).filter(|piece| !piece.starts_with('[')).collect())
}

/// Where a stretch ends, less the labels that it ends with.
pub(super) fn end_before_labels(text: &str, span: Span) -> usize {
    let last = brackets::outside(span.of(text)).filter(|(_, character, _)| *character != '[').last();
    last.map_or(span.end, |(at, character, _)| span.start + at + character.len_utf8())
}

/// The sign that `text` starts with, or nothing, and what follows it.
pub(super) fn split_sign(text: &str) -> (&str, &str) {
    let sign = dicelette::SIGNS.iter().find(|(sign, _)| text.starts_with(sign));
    text.split_at(sign.map_or(0, |(sign, _)| sign.len()))
}

/// The words of a comment, without its mark.
pub(super) fn comment_words(comment: &str) -> &str {
    dicelette::ROLL.scanner().comment_from(comment, 0).words.of(comment).trim()
}

/// Whether a number put here would run into another, and the two be read as one.
pub(super) fn touches_digit(text: &str, span: Span) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text[..span.start].ends_with(is_digit) || text[span.end..].starts_with(is_digit)
}

/// Whether the minus of a number put here would be read apart from it.
pub(super) fn parts_from_minus(text: &str, span: Span) -> bool {
    let before = &text[..span.start];
    let after = &text[span.end..];
    let is_base = after.trim_start().starts_with('^') || after.trim_start().starts_with("**");
    is_base || after.starts_with(['d', 'D']) || before.ends_with(['d', 'D', 'k', 'K', 'h', 'H', 'l', 'L'])
}

/// A game's bonus has one sign, so `pbta +$charm` must not become `pbta +-1`.
pub(super) fn with_sign_merged(number: Number, text: &str, span: Span) -> Option<(Span, String)> {
    let before = text[..span.start].trim_end();
    let written = write_number(number);
    let start = before.strip_suffix(['+', '-'])?.len();
    let size = written.strip_prefix('-')?;
    Some((Span::new(start, span.end), format!("{}{size}", if before.ends_with('+') { '-' } else { '+' })))
}

/// A negative value after the sign of a sum, where Dice Maiden refuses `+-` and Rollem means something else by `--`.
pub(super) fn as_a_term(number: Number, text: &str, span: Span) -> Option<(Span, String)> {
    let before = text[..span.start].trim_end().strip_suffix(['+', '-'])?.trim_end();
    let follows_an_operand = before.ends_with(|c: char| c.is_alphanumeric() || ")]}!%".contains(c));
    let binds = parts_from_minus(text, span) || text[span.end..].trim_start().starts_with(['%', '/']);
    match follows_an_operand {
        true if binds => (number < Number::ZERO).then(|| (span, format!("({})", write_number(number)))),
        true => with_sign_merged(number, text, span),
        false => None,
    }
}

/// Replaces stretches of a text, which are in order, unless the result would be too long.
pub(super) fn splice(text: &str, edits: &[(Span, impl AsRef<str>)], limits: &Limits) -> Result<String> {
    splice_from(|span| span.of(text), text.len(), edits, limits)
}

/// As [`splice`], for a text that ends at `end` and whose stretches come from `source`.
pub(super) fn splice_from<'t>(
    source: impl Fn(Span) -> &'t str,
    end: usize,
    edits: &[(Span, impl AsRef<str>)],
    limits: &Limits,
) -> Result<String> {
    let mut parts = Vec::new();
    let mut at = 0;
    for (span, replacement) in edits {
        parts.extend([source(Span::new(at, span.start)), replacement.as_ref()]);
        at = span.end;
    }
    parts.push(source(Span::new(at, end)));
    check_length(parts.iter().map(|part| part.chars().count()).sum(), limits)?;
    Ok(parts.concat())
}

pub(super) fn check_length(characters: usize, limits: &Limits) -> Result<()> {
    match characters as u64 > limits.expanded_characters {
        true => Err(Problem::over(Limit::ExpandedCharacters, limits).phrase()),
        false => Ok(()),
    }
}

fn critical_blocks(text: &str) -> Vec<Span> {
    braced(text, |rest| dicelette::critical_opening(rest).is_some())
}

/// The characters of a text, but each label whole.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let starts = || brackets::outside(text).map(|(at, ..)| at);
    starts().zip(starts().skip(1).chain([text.len()])).map(|(start, end)| &text[start..end])
}

fn refused(text: &str, error: Error) -> Phrase {
    // A sheet's texts have one dialect, so it is no help that another reads this one.
    let fix = error.fix().filter(|fix| !matches!(fix, Fix::OtherDialect { .. })).cloned();
    let problem = error.with_fix(fix).phrase();
    if text.trim().is_empty() { problem } else { phrase!("sheet-in-text", text = names::quoted(text), problem) }
}
