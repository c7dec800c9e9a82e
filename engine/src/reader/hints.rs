//! Finds the fix for a roll that could not be read.

use super::Reader;
use crate::dialects::{Dialect, vocabulary};
use crate::error::{Error, ErrorKind, Fix, Problem};
use crate::text::plain::PlainText;
use crate::text::token;
use crate::writer::excerpt;

/// Adds a fix that holds in every dialect.
pub(super) fn for_any(error: Error, text: &str) -> Error {
    let fix = error.fix().cloned().or_else(|| stray_word(&error, text)).or_else(|| bare_name(&error, text));
    error.with_fix(fix)
}

/// Adds a fix for a roll in a named dialect: its spelling there, or a dialect that reads it.
pub(super) fn for_dialect(error: Error, dialect: Dialect, reader: &Reader, typed: &PlainText<'_>) -> Error {
    if error.fix().is_some() || error.kind() != ErrorKind::Syntax {
        return error;
    }
    let text = &typed.text;
    let fix = stray_word(&error, text).or_else(|| respelling(&error, dialect, text)).or_else(|| {
        let reads = |other: &Dialect| reader.parse(*other, typed, text, 0).is_ok_and(|reading| !reading.doubtful);
        let other = Dialect::all().filter(|other| *other != dialect).find(reads)?;
        Some(Fix::OtherDialect { title: other.title(), name: other.name() })
    });
    error.with_fix(fix)
}

/// For a word that stands apart, after a roll that was complete.
fn stray_word(error: &Error, text: &str) -> Option<Fix> {
    let (before, word) = text.split_at_checked(error.at().start)?;
    let complete = before.trim_end().ends_with(|c: char| c.is_alphanumeric() || ")]}!%".contains(c));
    if !matches!(error.problem(), Problem::Unexpected(_)) || !before.ends_with(char::is_whitespace) || !complete {
        return None;
    }
    match word.chars().next()? {
        _ if vocabulary().flags(&format!("{word} 1")).0.is_private => Some(Fix::FlagFirst),
        _ if !vocabulary().is_notation(word) => Some(Fix::MarkComment),
        first if first.is_ascii_digit() || first == '(' || vocabulary().dice(word).is_some() => Some(Fix::AddOrComment),
        first => first.is_alphabetic().then_some(Fix::Attach),
    }
}

/// For a word where a number should be, as in `1d20+dex`.
fn bare_name(error: &Error, text: &str) -> Option<Fix> {
    let (before, rest) = text.split_at_checked(error.at().start)?;
    let word = rest.split(|c: char| !c.is_alphanumeric()).next()?;
    let is_a_name =
        word.chars().count() > 2 && word.chars().all(char::is_alphabetic) && !rest[word.len()..].starts_with('(');
    (error.kind() == ErrorKind::Syntax && before.trim_end().ends_with(['+', '-']) && is_a_name)
        .then(|| Fix::MarkStatistic(excerpt(word)))
}

/// Another dialect's spelling at the fault, for which this dialect has its own.
fn respelling(error: &Error, dialect: Dialect, text: &str) -> Option<Fix> {
    if !matches!(error.problem(), Problem::Unexpected(_) | Problem::Expected(_)) {
        return None;
    }
    let fault = error.at().start;
    dialect.definition().respellings.iter().find_map(|&(typed, owner, write)| {
        let mut starts = fault.saturating_sub(typed.len() - 1)..=fault;
        let spells =
            |start, spelling| text.get(start..).and_then(|rest| token::strip_any_case(rest, spelling)).is_some();
        let is_ours_already = |start| write.len() > typed.len() && spells(start, write);
        let found = starts.any(|start| spells(start, typed) && !is_ours_already(start));
        found.then_some(Fix::Respell { typed, owner, dialect: dialect.title(), write })
    })
}
