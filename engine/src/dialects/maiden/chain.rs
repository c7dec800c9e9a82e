//! A chain: numbers and sets of dice, from left to right. A modifier belongs to the nearest dice on its left.

use super::aliases::{self, Alias};
use super::modifiers::{self, MOST_MODIFIERS, Modifier, Name};
use crate::dialects::kit::cursor::Cursor;
use crate::draw::Faces;
use crate::error::{At, Error, ErrorKind, Problem, Result, Wanted};
use crate::notice::Notice;
use crate::number::Rounding;
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::tree::{Dice, Expr, Link, Operator, Pool, Pooled, Report, Sides, Source, Step};
use crate::words::{Phrase, phrase};

const SIGNS: &[(&str, Operator)] = &[
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide(Some(Rounding::TowardZero))),
];

#[derive(Default)]
pub(super) struct Chain {
    terms: Vec<Term>,
    /// How many rolls its alias stands for.
    pub times: Option<i64>,
}

struct Term {
    operator: Operator,
    sign: Span,
    span: Span,
    /// The number itself, or the count of its dice.
    number: i64,
    dice: Option<Set>,
}

struct Set {
    faces: Faces,
    modifiers: Vec<Modifier>,
    /// The first term after its first `t`, `tl` or `f`. The numbers before that one act on each die.
    counted_at: Option<usize>,
    report: Option<Report>,
}

impl Chain {
    pub fn read(c: &mut Cursor<'_>) -> Result<Self> {
        let mut chain = match aliases::take(c)? {
            Some(alias) => Self::of_alias(c, alias)?,
            None => Self::starting(c)?,
        };
        chain.go_on(c)?;
        Ok(chain)
    }

    fn starting(c: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self { terms: vec![operand(c, Operator::Add, Span::default())?], times: None })
    }

    /// All its terms stand where the alias does.
    fn of_alias(c: &mut Cursor<'_>, Alias { roll, span, times, report, faces }: Alias) -> Result<Self> {
        let plain = PlainText::new(&roll);
        let mut own = Cursor::new(&roll, &plain, c.limits(), c.rounding);
        let read = Self::starting(&mut own).and_then(|mut chain| chain.go_on(&mut own).map(|()| chain));
        let mut chain = read.map_err(|error| error.moved_to(span))?;
        for term in &mut chain.terms {
            term.span = span;
            term.sign = Span::default();
        }
        if let Some(set) = &mut chain.terms[0].dice {
            set.report = report;
            set.faces = faces.unwrap_or(set.faces);
        }
        if chain.terms.len() > 1 && c.notices.is_empty() {
            c.notices.push(Notice::Other(phrase!("reading-alias", alias = c.quote(span), roll = roll.as_str())));
        }
        Ok(Self { times, ..chain })
    }

    fn go_on(&mut self, c: &mut Cursor<'_>) -> Result<()> {
        loop {
            let start = c.next();
            if let Some(operator) = c.pick_spaced(SIGNS) {
                let sign = c.since(start);
                c.spaces();
                self.terms.push(operand(c, operator, sign)?);
            } else if c.ahead().starts_with(char::is_alphabetic) {
                self.modify(c)?;
            } else {
                return Ok(());
            }
        }
    }

    fn modify(&mut self, c: &mut Cursor<'_>) -> Result<()> {
        let start = c.next();
        let next = self.terms.len();
        let set = self.terms.iter_mut().rev().find_map(|term| term.dice.as_mut());
        let (Some(set), Some((found, length))) = (set, modifiers::run(c.ahead())) else { return Err(c.unexpected()) };
        let span = Span::new(start, start + length);
        let mut before = None;
        for modifier in found {
            modifier.check(before.replace(modifier), &c.quote(span)).at(span)?;
            set.counted_at = set.counted_at.or(modifier.counts().then_some(next));
            set.modifiers.push(modifier);
        }
        if set.modifiers.len() > MOST_MODIFIERS {
            return Err(invalid(phrase!("reading-too-many-modifiers", most = MOST_MODIFIERS), span));
        }
        self.terms[next - 1].span.end = span.end;
        c.move_to(span.end);
        Ok(())
    }

    pub fn into_expr(self, c: &mut Cursor<'_>) -> Result<Expr> {
        let whole = Span::new(self.terms[0].span.start, c.at());
        let sets = || self.terms.iter().filter_map(|term| Some((term.span, term.dice.as_ref()?)));
        // With no dialect named, `1!1!1` is no notation at all.
        let no_dice = if c.guessing { Problem::Unexpected(c.quote(whole)) } else { Problem::NoDice };
        let first = self.terms.iter().position(|term| term.dice.is_some()).ok_or(no_dice).at(whole)?;
        if sets().any(|(_, set)| set.counted_at.is_some())
            && let Some((span, _)) = sets().find(|(_, set)| set.counted_at.is_none())
        {
            return Err(invalid(phrase!("reading-count-and-sum"), span));
        }
        let cancels_nothing = |set: &Set| {
            set.modifiers.iter().any(|each| each.name == Name::Cancel) && !modifiers::cancels(&set.modifiers)
        };
        if sets().any(|(_, set)| cancels_nothing(set)) {
            c.notices.push(Notice::Other(phrase!("reading-cancel-alone")));
        }
        if c.guessing && self.terms[1..].windows(2).any(is_sum_then_product) {
            c.ambiguity = Some(invalid(phrase!("reading-left-to-right"), whole));
        }

        let mut links = Vec::new();
        let mut at = 0;
        while let Some(term) = self.terms.get(at) {
            let set = self.terms[at.max(first)].dice.as_ref();
            let group = &self.terms[at..set.and_then(|set| set.counted_at).unwrap_or(at + 1)];
            links.push(Link { operator: term.operator, sign: term.sign, operand: grouped(group)? });
            at += group.len();
        }
        c.dice += sets().count();
        Ok(chained(links))
    }
}

fn operand(c: &mut Cursor<'_>, operator: Operator, sign: Span) -> Result<Term> {
    let start = c.at();
    let whole = |number: Option<Expr>| number.and_then(|number| number.whole_literal());
    let count = whole(c.integer()?);
    if !c.eat("d") {
        return Ok(Term {
            operator,
            sign,
            span: c.since(start),
            number: c.require(count, Wanted::Operand)?,
            dice: None,
        });
    }
    let sides = if c.eat("%") { Some(100) } else { whole(c.integer()?) };
    let span = c.since(start);
    let faces = Faces::range(1, c.require(sides, Wanted::Sides)?).ok_or(Problem::NoSides).at(span)?;
    if count == Some(0) {
        return Err(Problem::NoDice.at(span));
    }
    let dice = Some(Set { faces, modifiers: Vec::new(), counted_at: None, report: None });
    Ok(Term { operator, sign, span, number: count.unwrap_or(1), dice })
}

/// One term, or a set that is counted and the numbers that act on each of its dice.
fn grouped(terms: &[Term]) -> Result<Expr> {
    let mut counts = Vec::new();
    let mut links = Vec::new();
    for Term { operator, sign, span, number, dice } in terms {
        let mut operand = Expr::number(*number, *span);
        if let Some(set) = dice {
            let (count, mut steps) = modifiers::before_counting(*number, &set.modifiers, *span).at(*span)?;
            counts = modifiers::counting(&set.modifiers, *span);
            counts.extend(set.report.clone().map(|report| Step::Report(Box::new(report))));
            if terms.len() == 1 {
                steps.append(&mut counts);
            }
            let dice = Dice::new(Expr::number(count, *span), Sides::Fixed(set.faces));
            operand = Pool::new(Source::Dice(dice), steps, *span).into_expr();
        }
        links.push(Link { operator: *operator, sign: *sign, operand });
    }
    let member = chained(links);
    let span = member.span;
    Ok(match counts.is_empty() {
        true => member,
        false => Pooled { member, steps: Vec::new(), counts_with_arithmetic: counts }.into_expr(span),
    })
}

/// The first link, of which there is always one, loses its sign.
fn chained(mut links: Vec<Link>) -> Expr {
    links.remove(0).operand.chain(links)
}

fn is_sum_then_product(pair: &[Term]) -> bool {
    let is_sum = |term: &Term| matches!(term.operator, Operator::Add | Operator::Subtract);
    matches!(pair, [first, second] if is_sum(first) && !is_sum(second) && !second.sign.is_empty())
}

fn invalid(words: Phrase, span: Span) -> Error {
    Problem::Other(ErrorKind::Invalid, words).at(span)
}
