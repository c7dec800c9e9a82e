//! The smallest pieces of notation, as nom parsers.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till};
use nom::character::complete::{alpha1, char, digit0, digit1, multispace0, one_of, satisfy, space0};
use nom::combinator::{not, opt, value};
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::tree::Comparison;

/// A token has nothing to say when it does not match: the reader knows what was wanted.
pub(crate) type Token<'a, T> = IResult<&'a str, T, ()>;

pub(crate) const COMPARISONS: &[(&str, Comparison)] = &[
    (">=", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    ("<", Comparison::Less),
    ("=", Comparison::Equal),
];

/// The text that a parser takes. It stands in for nom's own `recognize`, which in 8.0 cuts that
/// text short when a parser such as `digit0` reaches the end of the input, so that `1.5` is `1.`.
pub(crate) fn recognize<'a>(mut parser: impl Parser<&'a str, Error = ()>) -> impl FnMut(&'a str) -> Token<'a, &'a str> {
    move |input| parser.parse(input).map(|(rest, _)| (rest, &input[..input.len() - rest.len()]))
}

pub(crate) fn digits(input: &str) -> Token<'_, &str> {
    digit1(input)
}

/// Digits as a count or an index. One too large for memory is the largest there is.
pub(crate) fn index(digits: &str) -> usize {
    digits.parse().unwrap_or(usize::MAX)
}

pub(crate) fn signed_digits(input: &str) -> Token<'_, &str> {
    recognize((opt(char('-')), digit1)).parse(input)
}

/// `12` or `1.5`.
pub(crate) fn decimal(input: &str) -> Token<'_, &str> {
    recognize((digit1, opt((char('.'), digit1)))).parse(input)
}

/// As [`decimal`], and also `.5` and `1.`.
pub(crate) fn loose_decimal(input: &str) -> Token<'_, &str> {
    alt((recognize((digit1, opt((char('.'), digit0)))), recognize((char('.'), digit1)))).parse(input)
}

/// The two ends of `-1..1`.
pub(crate) fn range(input: &str) -> Token<'_, (&str, &str)> {
    separated_pair(signed_digits, (space0, tag(".."), space0), signed_digits).parse(input)
}

/// What stands between `[` and the first `]`.
pub(crate) fn bracketed(input: &str) -> Token<'_, &str> {
    delimited(char('['), take_till(|c| c == ']'), char(']')).parse(input)
}

pub(crate) fn letter(input: &str) -> Token<'_, char> {
    satisfy(char::is_alphabetic).parse(input)
}

/// A spelling in any letter case.
pub(crate) fn any_case<'a>(text: &'static str) -> impl Fn(&'a str) -> Token<'a, ()> {
    move |input| strip_any_case(input, text).map(|rest| (rest, ())).ok_or(nom::Err::Error(()))
}

/// A word in any letter case, which no letter follows.
pub(crate) fn word<'a>(word: &'static str) -> impl Fn(&'a str) -> Token<'a, ()> {
    move |input| {
        strip_any_case(input, word)
            .filter(|rest| letter(rest).is_err())
            .map(|rest| (rest, ()))
            .ok_or(nom::Err::Error(()))
    }
}

/// The meaning of the first spelling that the input starts with, in any letter case. A table
/// lists the longest spellings first.
pub(crate) fn spelling<'a, T: Copy>(table: &[(&str, T)]) -> impl Fn(&'a str) -> Token<'a, T> {
    move |input| {
        let found = table.iter().find_map(|(spelling, meaning)| Some((strip_any_case(input, spelling)?, *meaning)));
        found.ok_or(nom::Err::Error(()))
    }
}

/// As [`spelling`], where letter case matters.
pub(crate) fn exact_spelling<'a, T: Copy>(table: &[(&str, T)]) -> impl Fn(&'a str) -> Token<'a, T> {
    move |input| {
        let found = table.iter().find_map(|(spelling, meaning)| Some((input.strip_prefix(spelling)?, *meaning)));
        found.ok_or(nom::Err::Error(()))
    }
}

/// Only ASCII letters have a case here, so that no other letter can pass for notation.
pub(crate) fn strip_any_case<'a>(input: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = input.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A name of three letters or more, and the `(` after it.
pub(crate) fn function_name(input: &str) -> Token<'_, &str> {
    let name = nom::combinator::verify(alpha1, |name: &str| name.len() >= 3);
    terminated(name, (multispace0, char('('))).parse(input)
}

/// The start of dice: `d8`, `2d(`, `4dF`, `3d`, but not the start of `dance` or `3days`.
pub(crate) fn dice(input: &str) -> Token<'_, &str> {
    dice_with("d", input)
}

/// The same, with any of these letters for the `d`. Other letters start too many words to go without their sides.
pub(super) fn dice_with<'a>(letters: &str, input: &'a str) -> Token<'a, &'a str> {
    let d = || one_of("dD");
    let other = (digit0, satisfy(|c| letters.contains(c.to_ascii_lowercase())), digit1);
    let numbered = value((), (opt(one_of("uU")), alt((digit1, recognize(one_of("%([{$"))))));
    let counted =
        alt((value((), not(letter)), value((), one_of("fFkK")), word("c"), value((), (any_case("cc"), digit1))));
    alt((recognize((digit0, d(), alt((numbered, word("f"))))), recognize((digit1, d(), counted)), recognize(other)))
        .parse(input)
}

/// The start of a pick from a list, such as `2Lu[`, with any of these letters for the `L`.
pub(super) fn picks_with<'a>(letters: &str, input: &'a str) -> Token<'a, &'a str> {
    let list = satisfy(|c| letters.contains(c.to_ascii_lowercase()));
    recognize((digit0, list, opt(is_a("unUN")), char('['))).parse(input)
}
