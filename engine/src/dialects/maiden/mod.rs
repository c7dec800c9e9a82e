//! Dice Maiden's notation. Modifiers are words after a space, `!` opens the comment, `+d20` is advantage, and
//! arithmetic runs from left to right.
//!
//! ```text
//! command = roll { ";" roll }
//! roll    = [ integer space ] [ "(" label ")" ] chain [ "!" comment ]
//! chain   = (alias | operand) { modifiers | ("+" | "-" | "*" | "/") operand }
//! operand = integer | [ integer ] "d" (integer | "%")
//! ```

mod aliases;
mod chain;
mod games;
mod modifiers;
mod writer;

use nom::Parser;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, multispace0, multispace1};
use nom::sequence::{delimited, terminated};

use super::{Claim, Definition, vocabulary};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::at_least;
use crate::error::{Error, Fix, Result};
use crate::notice::Notice;
use crate::span::Span;
use crate::text::token::{self, Token};
use crate::text::{Flag, Mark, Style, Words, without_spoilers};
use crate::tree::{Expr, Finish, Instruction, Program, Repeat};
use crate::words::phrase;
use crate::writer::excerpt;
use chain::Chain;

pub(super) const DIALECT: Definition = Definition {
    respellings: &[("kh", "Kraken", "k"), ("dl", "Kraken", "d"), (">=", "Kraken", "t")],
    style: Style::Sorted,
    parts_at_semicolons: true,
    claim: Some(claim),
    game: games::call,
    ..Definition::new("maiden", "Dice Maiden", WORDS, read, &writer::Maiden)
};

const WORDS: Words = Words {
    // After its dice the flag is refused, since as a comment it would leave the roll public.
    bare_modifiers: &["p"],
    marks: &[Mark::new("!"), Mark::HASH.after_a_space()],
    flags: &[
        ("p", Flag::Private),
        ("s", Flag::Style(Style::Short)),
        ("ul", Flag::Style(Style::Full)),
        ("nr", Flag::NoTotal),
    ],
    starts_modifiers: modifiers::start,
    starts_named_roll: |text| aliases::starts(heading(text).roll),
    ..Words::USUAL
};

/// What stands before a chain.
struct Heading<'a> {
    times: Option<&'a str>,
    label: Option<&'a str>,
    roll: &'a str,
}

fn heading(text: &str) -> Heading<'_> {
    let text = text.trim_start();
    // `3 +d6` is three rolls, and `3 + d6` a sum.
    let starts_roll = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_digit() || c == '(') || token::dice(rest).is_ok() || aliases::starts(rest)
    };
    let counted: Token<'_, _> = terminated(token::digits, multispace1).parse(text);
    let (rest, times) = counted.ok().filter(|(rest, _)| starts_roll(rest)).unzip();
    let rest = rest.unwrap_or(text);
    let labelled: Token<'_, _> = delimited(char('('), is_not(")"), (char(')'), multispace0)).parse(rest);
    // Nobody means `(1d6+2)` as a label.
    let (roll, label) = labelled.ok().filter(|(_, label)| !vocabulary().is_all_notation(label)).unzip();
    Heading { times, label, roll: roll.unwrap_or(rest) }
}

fn read(c: &mut Cursor<'_>) -> Result<Program> {
    let mut instructions = vec![roll(c)?];
    // With no dialect named, the scanner has parted the rolls that have headings of their own.
    while (!c.guessing || c.heading.label.is_none()) && c.eat_spaced(";") {
        c.spaces();
        instructions.push(roll(c)?);
    }
    c.heading.flags.adds_up &= instructions.len() == 1 || !c.guessing;
    Ok(instructions.into())
}

fn roll(c: &mut Cursor<'_>) -> Result<Instruction> {
    let start = c.at();
    let heading = heading(c.rest());
    let times = heading.times.map(|_| at_least(1, c.required_integer()?)).transpose()?;
    let chain_start = c.text().len() - heading.roll.len();
    if let Some(label) = heading.label {
        let opening = c.next();
        let typed = c.as_typed(Span::new(opening + 1, opening + 1 + label.len()));
        c.heading.label = Some(typed.trim().to_owned());
        c.skip(Span::new(opening, chain_start));
    }
    c.move_to(chain_start);
    let chain = Chain::read(c).map_err(|error| with_comment_offered(error, c, start))?;
    let times = match (times, chain.times) {
        (Some(_), Some(_)) => return Err(c.fault(start, crate::error::Problem::Twice)),
        (times, own) => times.or(own.map(|times| Expr::number(times, Span::new(start, start)))),
    };
    let mut value = chain.into_expr(c)?;
    if let Some(times) = times {
        c.heading.flags.adds_up = times.whole_literal() > Some(1);
        value = Repeat::of(value, times).into_expr(c.since(start));
    }
    comment(c);
    Ok(Instruction::new(value, Finish::Exact))
}

/// Takes the comment, up to any `;`. With no dialect named it is set aside already, and a `!` explodes.
fn comment(c: &mut Cursor<'_>) {
    let start = c.next();
    let touches = start == c.at();
    if c.guessing || !(c.ahead().starts_with('!') || c.ahead().starts_with('#') && !touches) {
        return;
    }
    let end = without_spoilers(c.ahead()).find(';').map_or(c.text().len(), |length| start + length);
    let words = Span::new(start + 1, end);
    let text = words.of(c.text()).trim();
    if touches && (text.is_empty() || vocabulary().is_notation(text)) {
        c.notices.push(Notice::Other(phrase!("reading-bang-is-a-comment")));
    }
    c.add_comment(words);
    c.skip(Span::new(start, end));
}

/// Offers `1d20 ! stealth` for `1d20 stealth`.
fn with_comment_offered(error: Error, c: &Cursor<'_>, start: usize) -> Error {
    let roll = Span::new(start, error.at().start).of(c.text());
    let words = c.text().get(error.at().start..).unwrap_or_default();
    let is_complete = roll.ends_with(' ') && !roll.trim_end().ends_with(['+', '-', '*', '/']);
    if c.guessing || !is_complete || !words.starts_with(char::is_alphabetic) || vocabulary().is_notation(words) {
        return error;
    }
    let word = words.split_whitespace().next().unwrap_or_default();
    error.with_fix(Some(Fix::Write(excerpt(&format!("{roll}! {word}")))))
}

/// A modifier after a space, a `!` before the comment, and a sign before a lone d20 or d% are Dice Maiden's.
fn claim(notation: &str, comment: &str) -> Claim {
    let notation = notation.trim_start();
    if aliases::starts_common_advantage(notation) {
        return Claim::Only;
    }
    let mut has_dice = false;
    let mut follows_dice = false;
    for word in notation.split_whitespace() {
        if follows_dice && modifiers::run(word).is_some() {
            return Claim::First;
        }
        has_dice |= word.contains(['d', 'D']);
        follows_dice = has_dice && !word.ends_with(['+', '-', '*', '/', ';']);
    }
    let has_own_meaning = || {
        notation.split(';').any(|roll| heading(roll).times.is_some() || aliases::starts(roll.trim_start()))
            || notation.contains("km")
    };
    match comment.starts_with('!') {
        true => Claim::First,
        false if has_own_meaning() => Claim::Rival,
        false => Claim::None,
    }
}
