//! Quoted sentences and lists of words. Their text is kept as the player typed it.

use super::cursor::Cursor;
use crate::error::{Problem, Result, Wanted};
use crate::span::Span;
use crate::text::brackets;
use crate::tree::{Expr, ExprKind, Part};

/// Reads a sentence, if a quote comes next. `escape` gives what a backslash makes of a character,
/// if anything; `placeholder` reads one that starts right here.
pub(crate) fn sentence<'a>(
    c: &mut Cursor<'a>,
    escape: fn(char) -> Option<char>,
    mut placeholder: impl FnMut(&mut Cursor<'a>) -> Result<Option<Part>>,
) -> Result<Option<Expr>> {
    let start = c.token_start();
    if !c.eat("\"") {
        return Ok(None);
    }
    let mut parts = Vec::new();
    let mut text = String::new();
    loop {
        let at = c.at();
        let mut next = c.rest().chars();
        let Some(first) = next.next() else { return Err(Problem::Unclosed("\"").at(c.since(start))) };
        if let Some(part) = placeholder(c)? {
            parts.extend([Part::Text(std::mem::take(&mut text)), part]);
        } else if let Some(escaped) = next.next().filter(|_| first == '\\').and_then(escape) {
            text.push(escaped);
            c.move_to(at + 2);
            // What is invisible goes with the character before it, as it does where that is not escaped.
            text.extend(c.as_typed(c.since(at + 1)).chars().skip(1));
        } else {
            c.move_to(at + first.len_utf8());
            if first == '"' {
                parts.push(Part::Text(text));
                return Ok(Some(Expr::new(ExprKind::Sentence(parts), c.since(start))));
            }
            text += c.as_typed(c.since(at));
        }
    }
}

/// Reads the entries of a list whose `[` has been taken, as trimmed stretches of text.
pub(crate) fn entries(c: &mut Cursor<'_>, quotes_protect: bool) -> Result<Vec<Span>> {
    let opening = c.at() - 1;
    let text = c.text();
    let mut entries = Vec::new();
    let mut start = c.at();
    let mut at = c.at();
    let mut depth = 0usize;
    loop {
        let Some(&byte) = text.as_bytes().get(at) else {
            return Err(Problem::Unclosed("]").at(Span::new(opening, at)));
        };
        match byte {
            b'"' if quotes_protect => at += brackets::quoted_length(&text[at..]).map_or(0, |length| length - 1),
            b'[' => depth += 1,
            b']' if depth > 0 => depth -= 1,
            b',' | b']' if depth == 0 => {
                entries.push(trimmed(text, Span::new(start, at))?);
                start = at + 1;
                if byte == b']' {
                    c.move_to(start);
                    return Ok(entries);
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// A stretch without the spaces around it; something must be left.
pub(crate) fn trimmed(text: &str, span: Span) -> Result<Span> {
    let start = span.end - span.of(text).trim_start().len();
    match span.of(text).trim().len() {
        0 => Err(Problem::Expected(Wanted::Text).at(span)),
        length => Ok(Span::new(start, start + length)),
    }
}

/// An entry less its `[weight]`, and that weight, if `read` takes what the bracket holds for one.
pub(crate) fn weighted(text: &str, entry: Span, read: fn(&str) -> Option<i64>) -> Result<(Span, Option<i64>)> {
    let split = entry.of(text).strip_suffix(']').and_then(|entry| entry.rsplit_once('['));
    match split.and_then(|(name, weight)| Some((name.len(), read(weight.trim())?))) {
        Some((_, found @ ..=0)) => Err(Problem::TooSmall { least: 1, found }.at(entry)),
        Some((length, weight)) => Ok((trimmed(text, Span::new(entry.start, entry.start + length))?, Some(weight))),
        None => Ok((entry, None)),
    }
}

/// How many whole numbers there are from `low` to `high`.
pub(crate) fn range_size((low, high): (&str, &str)) -> Option<i64> {
    high.parse::<i64>().ok()?.checked_sub(low.parse().ok()?)?.checked_add(1)
}
