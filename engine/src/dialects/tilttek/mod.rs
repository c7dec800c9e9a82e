//! The notation of the library tilttek/dice. All arithmetic is on whole numbers, and modifiers
//! apply in a fixed order. Letters have no case, and spaces may stand between any two pieces.
//!
//! ```text
//! input   = sum { ("," | ";") sum }
//! atom    = operand { branch | "[" label "]" }
//! operand = number | "(" sum ")" | name "(" sum { "," sum } ")" | set { modifier }
//!         | "$" number [ "[" number "]" ] | list | sentence
//! set     = [ count ] "d" sides | "[" int { "," int } "]" | "{" sum { "," sum } "}"
//!         | "@" [ number ] | ("b" | "m") "[" number { "," number } "]"
//! sides   = number | "%" | "F" | "F.1" | "F.2" | "[" int ".." int "]" | "(" sum ")"
//! branch  = "i[" condition "]" block [ block ] | "S" [ "^" ] { "[" condition "]" block } [ block ]
//! ```

mod condition;
mod modifiers;
mod text;
mod writer;

use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{opt, peek};
use nom::sequence::{delimited, preceded};

use super::Definition;
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, Signature, at_least, count_or_one, face_range, separated, up_to};
use crate::dialects::kit::modifiers::NAMED_SIDES;
use crate::error::{Problem, Result, Wanted};
use crate::number::{Rounding, SignOf};
use crate::span::Span;
use crate::text::brackets;
use crate::text::token;
use crate::text::token::function_name;
use crate::text::{Mark, Words};
use crate::tree::{
    Case, Dice, Expr, ExprKind, Finish, Function, Gather, If, Instruction, Judged, Operator, Program, Reference,
    Repeat, Sides, Source, SubjectDice, Switch, SwitchGives, Takes,
};

pub(super) const DIALECT: Definition = Definition {
    respellings: &[("**", "Roll20", "^"), ("rr", "Avrae", "r"), ("e", "Avrae", "!"), ("x", "Foundry", "!")],
    ..Definition::new("tilttek", "tilttek", WORDS, read, &writer::Tilttek)
};

const WORDS: Words = Words {
    lists: "l",
    modifiers: &["min", "max", "kh", "kl", "dh", "dl", "ro", "cs", "cf", "k", "d", "r", "f", "c", "g"],
    bare_modifiers: &["kh", "kl", "dh", "dl", "ro", "cs", "cf", "k", "d"],
    functions: &["floor", "ceil", "round", "abs", "min", "max", "repeat"],
    marks: &[Mark::HASH.to_end_of_line(), Mark::SLASHES.to_end_of_line()],
    ..Words::USUAL
};

const FUNCTIONS: &[Signature] = &[
    ("floor", Function::Round(Rounding::Down), 1, 1),
    ("ceil", Function::Round(Rounding::Up), 1, 1),
    ("round", Function::Round(Rounding::Nearest), 1, 1),
    ("abs", Function::Abs, 1, 1),
    ("min", Function::Min, 2, usize::MAX),
    ("max", Function::Max, 2, usize::MAX),
];

fn read(c: &mut Cursor<'_>) -> Result<Program> {
    c.loose = true;
    take_out_comments(c);
    let mut reader = Tilttek { rounding: c.rounding, in_branch: false };
    let mut instructions = vec![Instruction::new(reader.expression(c)?, Finish::Exact)];
    while c.take(one_of(",;")).is_some() {
        c.next_instruction();
        instructions.push(Instruction::new(reader.expression(c)?, Finish::Exact));
    }
    Ok(instructions.into())
}

/// `#` and `//` run to the end of their line. After a lone number, `#` is another dialect's repeat.
fn take_out_comments(c: &mut Cursor<'_>) {
    let text = c.text();
    let mut from = c.at();
    let opening = |from: usize| {
        brackets::outside(&text[from..]).map(|(at, ..)| from + at).find_map(|at| match &text.as_bytes()[at..] {
            [b'/', b'/', ..] => Some((at, 2)),
            [b'#', ..] if !text[..at].trim().bytes().all(|byte| byte.is_ascii_digit()) => Some((at, 1)),
            _ => None,
        })
    };
    while let Some((start, marker)) = opening(from) {
        from = text[start..].find('\n').map_or(text.len(), |length| start + length);
        c.add_comment(Span::new(start + marker, from));
        c.skip(Span::new(start, from));
    }
}

struct Tilttek {
    /// How a division rounds here: as the nearest `floor`, `ceil` or `round` around it says.
    rounding: Rounding,
    in_branch: bool,
}

impl Grammar for Tilttek {
    const POWERS: &'static [(&'static str, Operator)] = &[("^", Operator::Power(None))];
    const UNARY: &'static [(&'static str, bool)] = &[("-", true)];

    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.at();
        let mut value = self.operand(c)?;
        loop {
            c.labels()?;
            value.span = c.since(start);
            let kind = if c.take(delimited(token::any_case("i"), multispace0, peek(char('[')))).is_some() {
                self.branch(c, value)?
            } else if switch_comes_next(c) {
                self.switch(c, value)?
            } else {
                return Ok(value);
            };
            value = Expr::new(kind, c.since(start));
        }
    }

    fn meaning(&self, operator: Operator) -> Operator {
        match operator {
            Operator::Divide(_) => Operator::Divide(Some(self.rounding)),
            Operator::Power(_) => Operator::Power(Some(self.rounding)),
            Operator::Remainder(_) => Operator::Remainder(SignOf::Divisor),
            _ => operator,
        }
    }
}

impl Tilttek {
    fn operand(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.at();
        for read in [Self::function, Self::sentence, |_: &mut Self, c: &mut Cursor<'_>| reference(c)] {
            if let Some(value) = read(self, c)? {
                return Ok(value);
            }
        }
        if let Some(source) = self.given_set(c)? {
            return self.modifiers(c, start, source);
        }
        let first = self.parenthesised(c)?.map_or_else(|| c.integer(), |inner| Ok(Some(inner)))?;
        if let Some(flags) = c.take(text::list_opening) {
            return text::list(c, start, at_least(1, count_or_one(first, start)?)?, flags);
        }
        if !c.eat("d") {
            return c.require(first, Wanted::Operand);
        }
        let count = at_least(1, count_or_one(first, start)?)?;
        let dice = Dice { at_least_one: true, ..Dice::new(count, self.sides(c)?) };
        self.modifiers(c, start, Source::Dice(dice))
    }

    fn sides(&mut self, c: &mut Cursor<'_>) -> Result<Sides> {
        if let Some(sides) = c.pick(NAMED_SIDES).map_or_else(|| face_range(c), |faces| Ok(Some(Sides::Fixed(faces))))? {
            return Ok(sides);
        }
        let sides = self.parenthesised(c)?.map_or_else(|| c.integer(), |inner| Ok(Some(inner)))?;
        up_to(c, sides)
    }

    fn function(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        let start = c.at();
        let Ok((_, name)) = function_name(c.rest()) else { return Ok(None) };
        if name.eq_ignore_ascii_case("repeat") {
            c.take(function_name);
            let arguments = <[Expr; 2]>::try_from(self.members(c, ")")?);
            let [body, times] = arguments.map_err(|_| Problem::Arguments("repeat".into()).at(c.since(start)))?;
            return Ok(Some(Repeat::of(body, at_least(1, times)?).into_expr(c.since(start))));
        }
        let outside = self.rounding;
        if let Some((_, Function::Round(rounding), ..)) =
            FUNCTIONS.iter().find(|(known, ..)| name.eq_ignore_ascii_case(known))
        {
            self.rounding = *rounding;
        }
        let call = self.call(c, FUNCTIONS);
        self.rounding = outside;
        call
    }

    /// A set whose dice are not drawn: listed values, a group, or earlier dice.
    fn given_set(&mut self, c: &mut Cursor<'_>) -> Result<Option<Source>> {
        let gather = |instructions, absorbs| Source::Earlier(Gather { instructions, all_sets: true, absorbs });
        Ok(Some(if c.eat("[") {
            Source::Totals(separated(c, ",", "]", condition::int)?)
        } else if c.eat("{") {
            Source::Totals(self.members(c, "}")?)
        } else if c.eat("@") {
            match c.rest().starts_with(|c: char| c.is_ascii_digit()) {
                true => gather(vec![earlier(c)?], false),
                false => Source::Latest,
            }
        } else if let Some((letter, ..)) = c.take((one_of("bBmM"), multispace0, char('['))) {
            gather(separated(c, ",", "]", earlier)?, letter.eq_ignore_ascii_case(&'m'))
        } else {
            return Ok(None);
        }))
    }

    fn branch(&mut self, c: &mut Cursor<'_>, subject: Expr) -> Result<ExprKind> {
        c.deepen()?;
        let case = self.case(c)?;
        Ok(ExprKind::If(Box::new(If { judged: judged(subject), case, otherwise: self.block(c)? })))
    }

    fn switch(&mut self, c: &mut Cursor<'_>, subject: Expr) -> Result<ExprKind> {
        c.deepen()?;
        c.eat("s");
        let first_only = c.eat("^");
        let mut cases = vec![self.case(c)?];
        while c.sees((token::bracketed, multispace0, char('{'))) {
            cases.push(self.case(c)?);
        }
        let otherwise = self.block(c)?;
        Ok(ExprKind::Switch(Box::new(Switch {
            judged: judged(subject),
            cases,
            otherwise,
            first_only,
            gives: SwitchGives::Results,
        })))
    }

    fn case(&mut self, c: &mut Cursor<'_>) -> Result<Case> {
        let test = condition::of_a_branch(c)?;
        Ok(Case { test, then: self.block(c)?.ok_or_else(|| c.expected(Wanted::Symbol("{")))? })
    }

    fn block(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        let outside = std::mem::replace(&mut self.in_branch, true);
        let block = self.between(c, "{", "}");
        self.in_branch = outside;
        block
    }
}

fn judged(subject: Expr) -> Judged {
    Judged { subject, dice: SubjectDice::AllSets, each_die: false }
}

/// With no letter case, only its first block tells a switch from a sort with a label.
fn switch_comes_next(c: &Cursor<'_>) -> bool {
    c.sees((one_of("sS"), multispace0, opt(char('^')), multispace0, token::bracketed, multispace0, char('{')))
}

fn reference(c: &mut Cursor<'_>) -> Result<Option<Expr>> {
    let start = c.at();
    if c.take_here(preceded(char('$'), peek(token::digits))).is_none() {
        return Ok(None);
    }
    let instruction = earlier(c)?;
    let item = c.take_here(delimited((char('['), multispace0), token::digits, (multispace0, char(']'))));
    let takes = item.map_or(Takes::Result, |item| Takes::Item(token::index(item)));
    Ok(Some(Expr::new(ExprKind::Reference(Reference { instruction, takes }), c.since(start))))
}

/// Reads the number of an earlier instruction, and gives its place.
fn earlier(c: &mut Cursor<'_>) -> Result<usize> {
    let start = c.next();
    let number = c.index().ok_or_else(|| c.expected(Wanted::Number))?;
    number
        .checked_sub(1)
        .filter(|index| *index < c.earlier)
        .ok_or_else(|| Problem::NoSuchResult(number).at(c.since(start)))
}
