//! The parts of a roll that are the player's own words, which only a regular expression may change.

use std::ops::Range;

use crate::read::advantage::Advantage;
use crate::read::{prose, scan};

const OPENING_QUOTES: [char; 4] = ['“', '„', '«', '＂'];
const CLOSING_QUOTES: [char; 4] = ['”', '“', '»', '＂'];

/// Strings, labels, the names of a sheet's values, and the comment, in order.
pub(super) struct Zones(Vec<Range<usize>>);

impl Zones {
    /// `stands_for` gives the replacement of a plain macro that a text starts with.
    pub fn new<'m>(text: &str, stands_for: impl Fn(&str) -> Option<&'m str>) -> Self {
        let first = text.trim_start();
        // After a game system's word, or one that a macro reads, other words are arguments.
        let is_roll = prose::is_notation(stands_for(first).unwrap_or(first));
        let mut zones = Vec::new();
        let mut at = text.len() - first.len();
        let mut depth = 0_usize;
        while let Some(next) = text[at..].chars().next() {
            let (before, rest) = text.split_at(at);
            let is_later_word = !next.is_whitespace() && before.ends_with(char::is_whitespace) && rest != first;
            let is_prose = is_roll && depth == 0 && is_later_word && starts_prose(before.trim_end(), rest, &stands_for);
            let length = if is_prose { Some(rest.len()) } else { own_words(before, rest) };
            zones.extend(length.map(|length| at..at + length));
            depth = (depth + usize::from("([{".contains(next) && length.is_none()))
                .saturating_sub(")]}".contains(next).into());
            at += length.unwrap_or(next.len_utf8());
        }
        Self(zones)
    }

    /// Where the comment starts.
    pub fn comment(&self, text: &str) -> Option<usize> {
        let last = self.0.last().filter(|zone| zone.end == text.len())?;
        text[last.start..].starts_with(|c: char| c == '#' || c.is_alphabetic()).then_some(last.start)
    }

    /// Whether a match here would start in the player's own words. One that starts with their
    /// opening sign, as a pattern `@x` does, is meant.
    pub fn cover(&self, text: &str, at: usize) -> bool {
        let zone = self.0.get(self.0.partition_point(|zone| zone.end <= at));
        zone.is_some_and(|zone| zone.start < at || (zone.start == at && !text[at..].starts_with(['$', '@'])))
    }
}

/// A macro that goes on from a roll, as `+1d4` and `kh3` do, is notation; one that is a roll by
/// itself, with no sign before it, is a word of the comment.
fn starts_prose<'m>(roll: &str, rest: &str, stands_for: impl Fn(&str) -> Option<&'m str>) -> bool {
    if roll.ends_with(['+', '-', '*', '/', '^', ';', ',', '<', '>', '=', '#', '|']) && !roll.ends_with("//") {
        return false;
    }
    match stands_for(rest) {
        Some(replacement) => prose::starts_operand(replacement) || replacement.starts_with('"'),
        None => !rest.starts_with(['#', '"', '@']) && !prose::is_notation(rest) && !is_advantage(rest),
    }
}

fn is_advantage(rest: &str) -> bool {
    rest.split_whitespace().next().and_then(Advantage::kept_by).is_some()
}

/// The length of the string, label, name or marked comment that `rest` starts with.
fn own_words(before: &str, rest: &str) -> Option<usize> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    let inside = characters.as_str();
    let through = |ends: &[char]| {
        let end = inside.char_indices().find(|(_, c)| ends.contains(c));
        end.map_or(rest.len(), |(at, c)| first.len_utf8() + at + c.len_utf8())
    };
    let is_count = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    match first {
        '"' => Some(scan::quoted_length(rest).unwrap_or(rest.len())),
        _ if OPENING_QUOTES.contains(&first) => Some(through(&CLOSING_QUOTES)),
        '#' if !is_count(before.trim()) => Some(rest.len()),
        '/' if inside.starts_with('*') => Some(rest.find("*/").map_or(rest.len(), |end| end + 2)),
        '$' => statistic(rest),
        '@' => name(inside).map(|length| length + 1),
        '[' if inside.starts_with(char::is_alphabetic) => {
            let follows_an_operand = before.trim_end().ends_with(|c: char| c.is_ascii_digit() || ")]}%!".contains(c));
            (follows_an_operand || before.ends_with(' ')).then(|| through(&[']']))
        }
        _ => None,
    }
}

/// The length of the `$name` or `${name}` that a text starts with.
pub(super) fn statistic(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('$')?;
    let length =
        if inside.starts_with('{') { Some(inside.find('}').map_or(inside.len(), |end| end + 1)) } else { name(inside) };
    length.map(|length| length + 1)
}

fn name(text: &str) -> Option<usize> {
    text.starts_with(char::is_alphabetic).then(|| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()))
}
