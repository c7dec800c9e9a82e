//! Tells notation from prose, without reading either.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag};
use nom::character::complete::{char, digit0, digit1, multispace0, one_of};
use nom::combinator::{not, opt, value};
use nom::multi::many1_count;

use super::expression::function_name;
use super::token::{Token, any_case, letter, recognize, strip_any_case, word};
use super::{plain_text, scan};
use crate::span::Span;

/// The modifiers of all dialects that take a number or a test, longest first.
const MODIFIERS: &[&str] = &[
    "min", "max", "kh", "kl", "km", "dh", "dl", "ph", "pl", "rr", "ro", "ra", "ei", "xo", "mi", "ma", "cs", "cf", "df",
    "sf", "ms", "mt", "k", "d", "p", "r", "e", "x", "f", "c", "a", "g",
];
/// Those that mean something alone, and are nobody's word.
const BARE_MODIFIERS: &[&str] = &["kh", "kl", "km", "dh", "dl", "ro", "cs", "cf", "k", "d", "x"];
const FUNCTIONS: &[&str] = &[
    "floor", "ceil", "round", "trunc", "abs", "sign", "sqrt", "exp", "log", "sin", "cos", "tan", "pow", "min", "max",
    "repeat",
];

/// How a message begins, for a bot that must choose between answering and keeping quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// With dice or a pick from a list: it is meant as a roll, even if it is faulty.
    Dice,
    /// With arithmetic, listed values or a quoted sentence: it is a roll if it can be read.
    Other,
    /// With nothing like a roll, as `play`, `!!`, `f` and `8ball` are.
    Prose,
}

impl Start {
    /// How `text` begins.
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches(['(', '{', ' ']);
        let plain = plain_text(text.char_indices().nth(400).map_or(text, |(end, _)| &text[..end]));
        let text = plain.trim_start();
        if !(is_notation(text) || text.starts_with('"'))
            || text.starts_with(['!', '=', '<', '>', ',', ';', '*', '/', '^', '%'])
        {
            return Self::Prose;
        }
        let roll = &text[..roll_length(text)];
        let mut starts = roll.char_indices().filter(|(at, _)| !roll[..*at].ends_with(char::is_alphanumeric));
        if !roll.starts_with('"') && starts.any(|(at, _)| dice(&roll[at..]).is_ok() || picks(&roll[at..]).is_ok()) {
            return Self::Dice;
        }
        let numbers = roll.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|number| !number.is_empty()).count();
        if numbers > 1 || roll.starts_with('"') || is_call(roll) { Self::Other } else { Self::Prose }
    }
}

/// Where the roll ends and prose begins: at the first word, outside quotes and the roll's own
/// brackets, that is no piece of notation. The first word always belongs to the roll.
pub(crate) fn roll_length(text: &str) -> usize {
    let mut end = 0;
    let mut unmatched = scan::Unmatched::default();
    loop {
        let roll = &text[..end];
        let rest = text[end..].trim_start();
        if rest.is_empty() || (end > 0 && !continues(roll, rest)) {
            return end;
        }
        end = text.len() - rest.len() + word_length(rest, &mut unmatched);
    }
}

fn word_length(text: &str, unmatched: &mut scan::Unmatched) -> usize {
    let from = if text.starts_with("/*") { text.find("*/").unwrap_or(0) } else { 0 };
    let space = scan::outside_knowing(&text[from..], unmatched).find(|(_, c, depth)| *depth == 0 && c.is_whitespace());
    space.map_or(text.len(), |(at, ..)| from + at)
}

fn continues(roll: &str, rest: &str) -> bool {
    if let Some(repeated) = rest.strip_prefix('#') {
        let is_count = roll.trim_start().bytes().all(|byte| byte.is_ascii_digit());
        return is_count && dice(repeated.trim_start_matches(['(', '{', ' '])).is_ok();
    }
    let wants_operand = roll.ends_with(['+', '-', '*', '/', '^', ';', ',', '<', '>', '=', '#', '|']);
    let is_operand =
        || rest.starts_with(['"', '@']) || (digit0, word("f")).parse(rest).is_ok() || function_name(rest).is_ok();
    is_notation(rest) || (wants_operand && is_operand())
}

/// Whether the first word of `text` is a piece of notation.
pub(crate) fn is_notation(text: &str) -> bool {
    let inside = text.trim_start_matches(['(', ' ']);
    if inside.len() < text.len() {
        let end = scan::closing(text).unwrap_or(text.len());
        return text[..end]
            .split_whitespace()
            .map(|word| word.trim_start_matches('('))
            .all(|word| word.is_empty() || is_notation(word));
    }
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some('/'), Some('/')) => starts_operand(text[2..].trim_start()),
        (Some('/'), Some('*')) => text
            .split_once("*/")
            .is_some_and(|(_, after)| after.trim_start().starts_with(['+', '-', '*', '/', '<', '>'])),
        (Some('*'), Some(next)) if next.is_alphabetic() => starts_operand(&text[1..]),
        // Arrows, mentions and emoji.
        (Some('-'), Some('>')) | (Some('<'), Some('@' | '#' | ':')) => false,
        (Some('.'), Some(next)) => next.is_ascii_digit(),
        (Some('0'..='9'), _) => {
            let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
            !after.starts_with(char::is_alphabetic)
                || dice(text).is_ok()
                || picks(text).is_ok()
                || are_modifiers(after, MODIFIERS)
        }
        (Some(first), _) if "+-*/%^<>=!,;&µ|$[]{})".contains(first) => true,
        _ => {
            let first_word = text.split(|c: char| c.is_whitespace() || "+*/)".contains(c)).next().unwrap_or_default();
            starts_operand(text)
                || are_modifiers(text, MODIFIERS)
                || BARE_MODIFIERS.iter().any(|bare| bare.eq_ignore_ascii_case(first_word))
        }
    }
}

/// Whether a label or a comment holds nothing but notation, as `[0..9]` and `// 2` do.
pub(crate) fn is_all_notation(text: &str) -> bool {
    let is_part =
        |word: &str| is_notation(word.trim_start_matches(['?', ':', '.', '*', '/'])) && !word.starts_with('[');
    text.contains(|c: char| c.is_ascii_digit()) && text.split_whitespace().all(is_part)
}

pub(crate) fn starts_operand(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '(')
        || dice(text).is_ok()
        || picks(text).is_ok()
        || is_call(text)
}

fn is_call(text: &str) -> bool {
    function_name(text).is_ok_and(|(_, name)| {
        FUNCTIONS.iter().any(|known| known.eq_ignore_ascii_case(name)) && text[name.len()..].starts_with('(')
    })
}

/// The start of dice: `d8`, `2d(`, `4dF`, `3d`, but not the start of `dance` or `3days`.
pub(crate) fn dice(input: &str) -> Token<'_, &str> {
    let numbered = value((), (opt(one_of("uU")), alt((digit1, recognize(one_of("%([{$"))))));
    let counted =
        alt((value((), not(letter)), value((), one_of("fFkK")), word("c"), value((), (any_case("cc"), digit1))));
    let unsided = (digit1, one_of("dD"), counted);
    alt((recognize((digit0, one_of("dD"), alt((numbered, word("f"))))), recognize(unsided))).parse(input)
}

fn picks(input: &str) -> Token<'_, &str> {
    recognize((digit0, one_of("lL"), opt(is_a("unUN")), char('['))).parse(input)
}

/// Whether a word is made of some of these modifiers, each with its number or test.
pub(crate) fn are_modifiers(text: &str, names: &[&str]) -> bool {
    let argument = |input| -> Token<'_, _> {
        alt((digit1, recognize((multispace0, is_a("<>="), multispace0, digit1)), tag("["))).parse(input)
    };
    let modifier = |input| {
        let mut found = names.iter().filter_map(|name| argument(strip_any_case(input, name)?).ok());
        found.next().ok_or(nom::Err::Error(()))
    };
    (many1_count(modifier), not(letter)).parse(text).is_ok()
}

/// The first place in a comment where dice are added or taken away, as in `fire + 1d6 cold`.
pub(crate) fn added_dice(comment: &str) -> Option<&str> {
    comment.match_indices(['+', '-']).find_map(|(at, _)| {
        recognize((one_of("+-"), multispace0, dice)).parse(&comment[at..]).ok().map(|(_, found)| found)
    })
}

/// Adds words to a comment.
pub(crate) fn append(comment: &mut String, words: &str) {
    let words = words.trim();
    if !comment.is_empty() && !words.is_empty() {
        comment.push(' ');
    }
    comment.push_str(words);
}

/// The comment that starts at `from`, less any marker, and whether it had one.
pub(crate) fn comment_in(text: &str, from: usize) -> (Span, bool) {
    let comment = text[from..].trim();
    let start = text.len() - text[from..].trim_start().len();
    let (before, after) = match comment.as_bytes() {
        [b'/', b'*', .., b'*', b'/'] => (2, 2),
        [b'/', b'/', ..] => (2, 0),
        [b'#' | b'\\', ..] => (1, 0),
        _ => (0, 0),
    };
    (Span::new(start + before, start + comment.len() - after), before > 0)
}
