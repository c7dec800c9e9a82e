//! Keeps a replacement one operand of the arithmetic around it.

use super::Reading;
use crate::dialects::vocabulary;
use crate::text::{brackets, plain_text};

/// How tightly notation holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Hold {
    Test,
    Sum,
    Product,
    Operand,
}

/// `notation`, in parentheses if what is before or after it would otherwise take only a part of it.
pub(super) fn where_needed(notation: &str, before: &str, after: &str) -> Option<String> {
    let (dialect, notation) = match notation.split_once(' ') {
        Some((word, rest)) if Reading::named(word).is_some() => (&notation[..=word.len()], rest),
        _ => ("", notation),
    };
    let plain = plain_text(notation);
    let before = before.trim_end();
    let is_operand_wanted = before.is_empty() || before.ends_with(|c| "+-*/%^(;,#{".contains(c));
    let is_complete = !plain.trim_end().ends_with(|c| "+-*/^<>=".contains(c));
    // A sign at the start before a bare die asks for advantage.
    let follows_sign = ['+', '-'].iter().any(|sign| before.ends_with(*sign) && plain.starts_with(*sign))
        || (before == "-" || before == "+") && plain.starts_with(['d', 'D']);
    let is_needed = follows_sign || hold(&plain) < needed_after(before, &plain).max(needed_before(after));
    (is_operand_wanted && is_complete && is_needed)
        .then(|| format!("{dialect}({})", notation.trim().trim_start_matches('+')))
}

fn hold(notation: &str) -> Hold {
    let signs = brackets::outside(notation.trim()).filter(|(at, _, depth)| *at > 0 && *depth == 0);
    let holds = signs.map(|(at, sign, _)| match sign {
        '<' | '>' | '=' => Hold::Test,
        '+' | '-' | ';' | ',' | '#' => Hold::Sum,
        '%' if notation.trim()[..at].ends_with(['d', 'D']) => Hold::Operand,
        '*' | '/' | '%' | '^' => Hold::Product,
        _ => Hold::Operand,
    });
    holds.min().unwrap_or(Hold::Operand)
}

fn needed_after(before: &str, notation: &str) -> Hold {
    match before.chars().next_back() {
        Some('+') => Hold::Sum,
        Some('-') => Hold::Product,
        Some('*') if !before.ends_with("**") && !notation.contains(['/', '%']) => Hold::Product,
        Some('*' | '/' | '%' | '^') => Hold::Operand,
        _ => Hold::Test,
    }
}

fn needed_before(after: &str) -> Hold {
    let after = after.trim_start();
    let has_operand =
        |sign: &str| after.strip_prefix(sign).is_some_and(|rest| vocabulary().starts_operand(rest.trim_start()));
    match after.chars().next() {
        _ if has_operand("**") || after.starts_with('^') => Hold::Operand,
        _ if after.starts_with("**") || after.starts_with("/*") || after.starts_with("->") => Hold::Test,
        _ if after.starts_with("//") => {
            if has_operand("//") {
                Hold::Product
            } else {
                Hold::Test
            }
        }
        Some('*' | '/' | '%') => Hold::Product,
        Some('x' | 'X') if has_operand(&after[..1]) => Hold::Product,
        Some('+' | '-') => Hold::Sum,
        _ => Hold::Test,
    }
}
