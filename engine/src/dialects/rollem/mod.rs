//! Rollem's notation. `--` takes from each die, `>>` counts dice where `>` tests the total, and `!8` explodes on
//! 8 or more.
//!
//! ```text
//! roll  = [ digits "#" ] count [ comparison count ] [ space comment ]
//! count = sum [ (">>" | "<<") sum ]                  a sum has "++" and "--" too
//! term  = "(" sum ")" | dice | [ digits ] "dF" | ("B" | "G" | "W") digits [ "!" ] | [ "-" ] digits
//! dice  = [ digits ] "d" digits [ "!" [ digits ] ] [ pick digits ] [ "aro" | "daro" | "taro" ] [ "ns" ]
//! pick  = "k" | "kh" | "kl" | "d" | "dl" | "dh" | "c"
//! ```

mod members;
mod writer;

use nom::Parser;
use nom::character::complete::{char, one_of};
use nom::combinator::peek;

use super::{Claim, Definition};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, at_least, count_or_one, dice_pool, up_to};
use crate::dialects::kit::modifiers::KEEP_AND_DROP;
use crate::draw::Faces;
use crate::error::{Problem, Result, Wanted};
use crate::limits::Limit;
use crate::text::token::{self, COMPARISONS};
use crate::text::{Flag, Mark, SetView, Style, Words};
use crate::tree::{
    AddTo, Challenge, Comparison, Critical, Dice, End, Explode, Expr, Finish, Instruction, Operator, Pool, Program,
    Repeat, Select, Sides, Step, Test, Threshold, Total,
};

pub(super) const DIALECT: Definition = Definition {
    needs_no_prefix: true,
    starts_talk: "D",
    style: Style::Sorted,
    claim: Some(claim),
    ..Definition::new("rollem", "Rollem", WORDS, read, &writer::Rollem)
};

const WORDS: Words = Words {
    modifiers: &["kh", "kl", "dh", "dl", "k", "d", "c"],
    bare_modifiers: &["daro", "ns"],
    marks: &[Mark::HASH.after_a_space()],
    flags: &[
        ("s#", Flag::Spoiler),
        ("ore#", Flag::Sets(SetView::ByFace)),
        ("fortune#", Flag::Sets(SetView::Fortune)),
        ("group#", Flag::Sets(SetView::ByFace)),
        ("groupValue#", Flag::Sets(SetView::ByFace)),
        ("groupHeight#", Flag::Sets(SetView::ByFace)),
        ("groupCount#", Flag::Sets(SetView::BySize)),
        ("groupSize#", Flag::Sets(SetView::BySize)),
        ("groupWidth#", Flag::Sets(SetView::BySize)),
    ],
    starts_named_roll: starts_wheel,
    ..Words::USUAL
};

/// Burning Wheel's shades, and the face from which each succeeds.
const SHADES: &[(&str, i64)] = &[("b", 4), ("g", 3), ("w", 2)];
const ROLLOVER: &[(&str, ())] = &[("aro", ()), ("daro", ()), ("taro", ())];

/// In small letters `b4` is talk.
fn starts_wheel(text: &str) -> bool {
    let text = crate::text::repeated(text).map_or(text, |(_, roll)| roll);
    (one_of("BGW"), token::digits).parse(text).is_ok_and(|(rest, _)| !rest.starts_with(char::is_alphanumeric))
}

fn claim(notation: &str, _: &str) -> Claim {
    if notation.contains("--") || notation.contains("++") { Claim::Rival } else { Claim::None }
}

fn read(c: &mut Cursor<'_>) -> Result<Program> {
    let start = c.at();
    let times = c.sees((token::digits, char('#'))).then(|| at_least(1, c.required_integer()?)).transpose()?;
    if times.is_some() {
        c.expect("#")?;
    }
    let mut instruction = Instruction::new(count(c)?, Finish::Exact);
    let body_end = c.at();
    let dice = c.dice;
    let sign = c.next();
    if let Some(comparison) = c.pick_spaced(&[("==", Comparison::Equal)]).or_else(|| c.pick_spaced(COMPARISONS)) {
        let thresholds = vec![Threshold { comparison, sign: c.since(sign), value: count(c)? }];
        instruction.challenge = Some(Box::new(Challenge { thresholds, criticals: Vec::new(), span: c.since(sign) }));
    }
    let is_a_modifier = ["ns", "daro"].into_iter().any(|word| token::word(word)(c.ahead()).is_ok());
    if !is_a_modifier {
        c.unmarked_comment("+-*/<>=!,;^%", &["kh", "kl", "dh", "dl", "k", "d", "c", "r", "ro"]);
    }
    let Some(times) = times else { return Ok(instruction.into()) };
    if c.dice == dice {
        let span = crate::span::Span::new(start, body_end);
        return Ok(Instruction { value: Repeat::of(instruction.value, times).into_expr(span), ..instruction }.into());
    }
    // The runs of a repeat would share the dice of their test, and here each has its own.
    match times.whole_literal().map(i64::unsigned_abs).filter(|times| *times <= c.limits().get(Limit::Repeats)) {
        Some(times) => Ok(vec![instruction; times as usize].into()),
        None => Err(Problem::over(Limit::Repeats, c.limits()).at(times.span)),
    }
}

fn count(c: &mut Cursor<'_>) -> Result<Expr> {
    let sum = Rollem.expression(c)?;
    let Some(comparison) = c.pick_spaced(&[(">>", Comparison::AtLeast), ("<<", Comparison::AtMost)]) else {
        return Ok(members::summed(sum));
    };
    let test = Test::Compare(comparison, members::summed(Rollem.expression(c)?));
    let span = c.since(sum.span.start);
    Ok(members::counted(sum, test, span))
}

struct Rollem;

impl Grammar for Rollem {
    const SIGNS: &'static [(&'static str, Operator)] = &[
        ("++", Operator::AddToEach),
        ("--", Operator::SubtractFromEach),
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("*", Operator::Multiply),
        ("/", Operator::Divide(None)),
    ];
    const UNARY: &'static [(&'static str, bool)] = &[];

    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        if let Some(inner) = self.parenthesised(c)? {
            return Ok(inner);
        }
        let start = c.at();
        if let Some((least, _)) = c.take((token::spelling(SHADES), peek(token::digits))) {
            return wheel(c, start, least);
        }
        let number = c.number(token::signed_digits)?;
        if c.since(start).of(c.text()).starts_with('-') || !c.eat("d") {
            return c.require(number, Wanted::Operand);
        }
        let count = count_or_one(number, start)?;
        if c.eat("f") {
            return Ok(dice_pool(c, start, Dice::new(count, Sides::Fixed(Faces::FUDGE)), Vec::new()).into_expr());
        }
        let sides = c.integer()?;
        let dice = Dice::new(count, up_to(c, sides)?);
        let steps = modifiers(c)?;
        Ok(dice_pool(c, start, dice, steps).into_expr())
    }

    fn ends_here(&self, c: &Cursor<'_>) -> bool {
        c.sees_emphasis()
    }
}

fn wheel(c: &mut Cursor<'_>, start: usize, least: i64) -> Result<Expr> {
    let dice = Dice::new(c.required_integer()?, Sides::UpTo(Expr::number(6, c.since(start))));
    let steps = Vec::from_iter(c.eat("!").then(|| Step::Explode(Explode::new(Test::Face(End::Highest), AddTo::Pool))));
    let total = Total::Dice(Test::Compare(Comparison::AtLeast, Expr::number(least, c.since(start))));
    Ok(Pool { total, ..dice_pool(c, start, dice, steps) }.into_expr())
}

fn modifiers(c: &mut Cursor<'_>) -> Result<Vec<Step>> {
    let from = |face| Test::Compare(Comparison::AtLeast, face);
    let mut steps = Vec::new();
    if c.eat("!") {
        steps.push(Step::Explode(Explode::new(c.integer()?.map_or(Test::Face(End::Highest), from), AddTo::Pool)));
    }
    let pick = if c.sees(token::spelling(ROLLOVER)) {
        None
    } else if let Some(choice) = c.pick(KEEP_AND_DROP) {
        Some(Step::Select(Select::new(choice, c.required_integer()?)))
    } else {
        c.eat("c").then(|| c.required_integer().map(|face| Step::Mark(Critical::Success, from(face)))).transpose()?
    };
    let rolls_over = c.pick(ROLLOVER).is_some();
    if c.eat("ns") || rolls_over {
        c.heading.flags.style = Some(Style::Full);
    }
    steps.extend(rolls_over.then_some(Step::Rollover).into_iter().chain(pick));
    Ok(steps)
}
