//! DiceParser's operators on pools.

use std::sync::Arc;

use nom::character::complete::{alphanumeric1, char, multispace0, one_of};
use nom::combinator::opt;

use super::DiceParser;
use super::validator::Validator;
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, at_least, separated};
use crate::error::{Problem, Result, Wanted};
use crate::number::Rounding;
use crate::text::token::{self, recognize};
use crate::tree::{
    AddTo, Alike, Choice, Comparison, End, Excess, Explode, Expr, ExprKind, Gather, Order, Pool, Replaces, Reroll,
    Select, Source, Step, Test, Total,
};

#[derive(Clone, Copy)]
enum Name {
    Keep { end: End, explodes: bool },
    Sort(Order),
    Count,
    Filter,
    Reroll { once: bool },
    Add,
    Explode,
    Doubles,
    Split,
    Deduplicate,
    Transform,
    Paint,
    Groups { as_text: bool },
    Occurrences,
    Join { absorbs: bool },
}

const NAMES: &[(&str, Name)] = &[
    ("kl", Name::Keep { end: End::Lowest, explodes: false }),
    ("k", Name::Keep { end: End::Highest, explodes: false }),
    ("Kl", Name::Keep { end: End::Lowest, explodes: true }),
    ("K", Name::Keep { end: End::Highest, explodes: true }),
    ("sl", Name::Sort(Order::Ascending)),
    ("s", Name::Sort(Order::Descending)),
    ("c", Name::Count),
    ("f", Name::Filter),
    ("r", Name::Reroll { once: true }),
    ("R", Name::Reroll { once: false }),
    ("a", Name::Add),
    ("e", Name::Explode),
    ("t", Name::Doubles),
    ("y", Name::Split),
    ("u", Name::Deduplicate),
    ("T", Name::Transform),
    ("p", Name::Paint),
    ("gs", Name::Groups { as_text: true }),
    ("g", Name::Groups { as_text: false }),
    ("o", Name::Occurrences),
    ("m", Name::Join { absorbs: true }),
    ("b", Name::Join { absorbs: false }),
];

pub(super) fn comes_next(c: &Cursor<'_>) -> bool {
    c.sees(token::exact_spelling(NAMES)) || c.sees(one_of("iS"))
}

impl DiceParser {
    /// Applies the operators that follow to `value`, which began at `start`: `i` and `S` too, if
    /// it `takes_branches`.
    pub(super) fn operators(
        &mut self,
        c: &mut Cursor<'_>,
        start: usize,
        mut value: Expr,
        takes_branches: bool,
    ) -> Result<Expr> {
        loop {
            let operator_start = c.at();
            if let Some(name) = c.take(token::exact_spelling(NAMES)) {
                let mut pool = into_pool(c, value, operator_start)?;
                self.operator(c, name, &mut pool)?;
                refuse_keeping_too_many(&pool)?;
                value = Pool { span: c.since(start), ..pool }.into_expr();
            } else if takes_branches && let Some(letter) = c.take(one_of("iS")) {
                c.deepen()?;
                let kind = if letter == 'i' { self.branch(c, value) } else { self.switch(c, value) }?;
                value = Expr::new(kind, c.since(start));
            } else {
                return Ok(value);
            }
        }
    }

    fn operator(&mut self, c: &mut Cursor<'_>, name: Name, pool: &mut Pool) -> Result<()> {
        let start = c.at();
        let step = match name {
            Name::Keep { end, explodes } => {
                pool.steps
                    .extend(explodes.then(|| Step::Explode(Explode::new(Test::Face(End::Highest), AddTo::SameDie))));
                pool.steps.push(Step::Sort(if end == End::Highest { Order::Descending } else { Order::Ascending }));
                Step::Select(Select { excess: Excess::Refused, ..Select::new(Choice::Keep(end), self.amount(c)?) })
            }
            Name::Sort(order) => Step::Sort(order),
            Name::Filter => Step::Filter(self.validator(c)?.on_any_roll()),
            Name::Reroll { once } => Step::Reroll(Reroll {
                replaces: Replaces::LastRoll,
                ..Reroll::new(self.validator(c)?.on_last_roll()?, once)
            }),
            Name::Add => Step::Explode(
                Explode::new(self.validator(c)?.on_last_roll()?, AddTo::SameDie).once_each(c.since(start)),
            ),
            Name::Explode => {
                let cap_each = self.parenthesised(c)?.map(|cap| cap.rounded(Rounding::TowardZero));
                Step::Explode(Explode { cap_each, ..Explode::new(self.validator(c)?.on_last_roll()?, AddTo::SameDie) })
            }
            Name::Doubles => Step::Doubles(AddTo::SameDie),
            Name::Split => {
                c.index();
                Step::Split
            }
            Name::Deduplicate => Step::Deduplicate,
            Name::Transform => self.transform(c)?,
            Name::Paint => paint(c)?,
            Name::Occurrences => Step::Sets(self.occurrences(c)?),
            Name::Join { absorbs } => {
                let instructions = (self.first..c.earlier).collect();
                self.first = if absorbs { c.earlier } else { self.first };
                Step::Join(Gather { instructions, all_sets: false, absorbs })
            }
            Name::Count => {
                pool.total = self.validator(c)?.counted();
                return Ok(());
            }
            Name::Groups { as_text } => {
                pool.total = Total::Groups { target: at_least(1, self.amount(c)?)?, of_rolls: true, as_text };
                return Ok(());
            }
        };
        pool.steps.push(step);
        Ok(())
    }

    /// `o`, `oW`, `oW,H` or `oWV`.
    fn occurrences(&mut self, c: &mut Cursor<'_>) -> Result<Alike> {
        if !c.sees(one_of("0123456789$[")) {
            return Ok(Alike { least: Expr::number(1, c.since(c.at())), test: None });
        }
        let least = self.amount(c)?;
        let ends_repeat =
            (char(','), multispace0, opt(char('$')), token::digits, multispace0, opt(char('+')), char(')'));
        let test = if !(self.in_repeat && c.sees(ends_repeat)) && c.eat(",") {
            c.spaces();
            Some(Test::Compare(Comparison::AtLeast, self.required_operand(c)?))
        } else {
            Validator::comes_next(c).then(|| self.validator(c)?.of_single_dice()).transpose()?.map(Validator::on_value)
        };
        Ok(Alike { least, test })
    }
}

/// The pool that an operator at `start` acts on.
fn into_pool(c: &Cursor<'_>, value: Expr, start: usize) -> Result<Pool> {
    match value.kind {
        ExprKind::Pool(pool) if matches!(pool.total, Total::Sum) => Ok(*pool),
        ExprKind::Reference(_) | ExprKind::Subject | ExprKind::If(_) | ExprKind::Picks(_) => {
            let span = value.span;
            Ok(Pool::new(Source::Copy(value), Vec::new(), span))
        }
        _ if c.sees(token::letter) => Err(c.unexpected()),
        _ => Err(Problem::NeedsDice.at(c.since(start))),
    }
}

/// Refuses while reading what the roller would, so that `auto` can offer it to other dialects.
fn refuse_keeping_too_many(pool: &Pool) -> Result<()> {
    let (Source::Dice(dice), Some(Step::Select(select))) = (&pool.source, pool.steps.last()) else { return Ok(()) };
    match (dice.count.whole_literal(), select.count.whole_literal()) {
        (Some(most), Some(wanted))
            if wanted > most && !pool.steps.iter().any(|step| matches!(step, Step::Split | Step::Join(_))) =>
        {
            Err(Problem::NotEnough { wanted: wanted.unsigned_abs(), most: most.unsigned_abs() }.at(select.count.span))
        }
        _ => Ok(()),
    }
}

/// `[2:blue,1:#ff28AC]`
fn paint(c: &mut Cursor<'_>) -> Result<Step> {
    c.expect("[")?;
    let coat = |c: &mut Cursor<'_>| {
        let count = c.index().ok_or_else(|| c.expected(Wanted::Number))?;
        c.expect(":")?;
        let colour = c.take_spaced(recognize((opt(char('#')), alphanumeric1)));
        Ok((Some(count), Arc::from(c.require(colour, Wanted::Text)?)))
    };
    separated(c, ",", "]", coat).map(Step::Paint)
}
