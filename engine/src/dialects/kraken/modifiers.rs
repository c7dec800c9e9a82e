//! The modifiers of Kraken, which Dicelette shares.
//!
//! ```text
//! modifier = ("min" | "max") value | ("!" | "!!") [ "p" ] [ point ] | "ei" [ integer | point ]
//!          | ("r" | "ro" | "u" | "uo" | "cs" | "cf") [ point ]
//!          | ("k" | "kh" | "kl" | "km") [ integer ] | ("d" | "dl" | "dh") integer
//!          | point [ "f" point ] | "s" | "sa" | "sd"
//! point    = ("=" | "<" | ">" | "<=" | ">=" | "<>" | "!=") value
//! ```

use nom::character::complete::{one_of, satisfy};
use nom::combinator::{not, peek};

use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{at_least, negate};
use crate::dialects::kit::modifiers::{KEEP_AND_DROP, SORTS, Slots};
use crate::error::{Error, Fix, Problem, Result, Wanted};
use crate::span::Span;
use crate::text::token::{self, COMPARISONS};
use crate::tree::{
    AddTo, Choice, Comparison, Critical, Deduction, End, Explode, Expr, Pool, Pooled, Ranking, Reroll, Select, Source,
    Step, Test,
};

/// How one of the two dialects reads them, at some place in a roll.
#[derive(Clone, Copy)]
pub(in crate::dialects) struct Modifiers {
    /// `ei`, `km`, and keeping with no number.
    pub shorthands: bool,
    /// A sign tests the total, so only an explosion, or a count with failures, can take it.
    pub signs_test: bool,
    /// Reads what else may stand where a number does.
    pub stand_in: fn(&mut Cursor<'_>) -> Result<Option<Expr>>,
}

/// The running order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Min,
    Max,
    Explode,
    Reroll,
    Unique,
    KeepHighest,
    KeepLowest,
    DropLowest,
    DropHighest,
    Target,
    Success,
    Failure,
    Sort,
}

#[derive(Clone, Copy)]
enum Name {
    Min,
    Max,
    Reroll { once: bool },
    Unique { once: bool },
    Mark(Critical),
}

const NAMES: &[(&str, Name)] = &[
    ("min", Name::Min),
    ("max", Name::Max),
    ("ro", Name::Reroll { once: true }),
    ("r", Name::Reroll { once: false }),
    ("uo", Name::Unique { once: true }),
    ("u", Name::Unique { once: false }),
    ("cs", Name::Mark(Critical::Success)),
    ("cf", Name::Mark(Critical::Failure)),
];

const NOT_EQUAL: &[(&str, Comparison)] = &[("<>", Comparison::NotEqual), ("!=", Comparison::NotEqual)];

/// After an explosion in Dicelette, these count every die.
const COUNTING_SIGNS: &[(&str, Comparison)] =
    &[(">>=", Comparison::AtLeast), (">>", Comparison::Greater), ("<<=", Comparison::AtMost), ("<<", Comparison::Less)];

impl Modifiers {
    pub const KRAKEN: Self = Self { shorthands: true, signs_test: false, stand_in: |_| Ok(None) };

    /// Reads the modifiers of dice, and gives their steps in running order.
    pub fn steps(self, c: &mut Cursor<'_>) -> Result<Vec<Step>> {
        if may_be_next(c) { self.some_steps(c) } else { Ok(Vec::new()) }
    }

    fn some_steps(self, c: &mut Cursor<'_>) -> Result<Vec<Step>> {
        let mut slots = Slots::default();
        while may_be_next(c) && (self.for_dice(c, &mut slots)? || self.for_any_pool(c, &mut slots, false)?) {}
        Ok(slots.into_steps())
    }

    /// Reads the modifiers of the group that opened at `start`.
    pub fn group(self, c: &mut Cursor<'_>, start: usize, members: Vec<Expr>) -> Result<Expr> {
        let mut slots = Slots::default();
        let mut counts_totals = members.len() > 1;
        while self.for_any_pool(c, &mut slots, std::mem::take(&mut counts_totals))? {}
        let stray = c.token_start();
        if self.for_dice(c, &mut Slots::default())? {
            return Err(c.fault(stray, Problem::NotApplicable));
        }
        let steps = slots.into_steps();
        let span = c.since(start);
        Ok(match <[Expr; 1]>::try_from(members) {
            Ok([member]) if steps.is_empty() => Expr { span, ..member },
            Ok([member]) if self.signs_test && steps.iter().any(is_count) => count_of_total(member, steps, span),
            Ok([member]) => Pooled { member, steps, counts_with_arithmetic: Vec::new() }.into_expr(span),
            Err(members) => Pool::new(Source::Totals(members), steps, span).into_expr(),
        })
    }

    fn for_dice(self, c: &mut Cursor<'_>, slots: &mut Slots<Slot>) -> Result<bool> {
        let start = c.token_start();
        if let Some(explode) = self.explosion(c)? {
            slots.put(c, start, Slot::Explode, Step::Explode(explode))?;
            if !self.shorthands
                && let Some(comparison) = c.pick(COUNTING_SIGNS)
            {
                let test = Test::Compare(comparison, self.value(c)?);
                slots.put(c, start, Slot::Target, Step::Count(test))?;
            }
            return Ok(true);
        }
        let Some(name) = c.pick(NAMES) else { return Ok(false) };
        let (slot, step) = match name {
            Name::Min => (Slot::Min, Step::AtLeast(self.value(c)?)),
            Name::Max => (Slot::Max, Step::AtMost(self.value(c)?)),
            Name::Reroll { once } => (
                Slot::Reroll,
                Step::Reroll(Reroll::new(self.own_point(c, start)?.unwrap_or(Test::Face(End::Lowest)), once)),
            ),
            Name::Unique { once } => (Slot::Unique, Step::Unique { test: self.own_point(c, start)?, once }),
            Name::Mark(critical) => {
                let slot = if critical == Critical::Success { Slot::Success } else { Slot::Failure };
                (slot, Step::Mark(critical, self.own_point(c, start)?.unwrap_or(critical.usual_face())))
            }
        };
        slots.put(c, start, slot, step).map(|()| true)
    }

    fn explosion(self, c: &mut Cursor<'_>) -> Result<Option<Explode>> {
        let start = c.token_start();
        let highest = Test::Face(End::Highest);
        if self.shorthands && c.eat("ei") {
            let from = c.integer()?.map(|face| Test::Compare(Comparison::AtLeast, face));
            let test = if from.is_some() { from } else { self.point(c)? };
            return Ok(Some(Explode::new(test.unwrap_or(highest), AddTo::Pool)));
        }
        // Where a sign tests the total, the last `!` of `!=` belongs to that test.
        let bang = |c: &mut Cursor<'_>| !(self.signs_test && c.rest().starts_with("!=")) && c.eat("!");
        if !bang(c) {
            return Ok(None);
        }
        let adds_to = if c.rest().starts_with('!') && bang(c) { AddTo::SameDie } else { AddTo::Pool };
        let penetrates = c.eat("p");
        let counts = !self.shorthands && c.sees(token::spelling(COUNTING_SIGNS));
        let test = match self.signs_test {
            _ if counts => None,
            true if !c.sees(one_of("<>")) => None,
            _ => Self { signs_test: false, ..self }.own_point(c, start)?,
        };
        Ok(Some(Explode { penetrates, ..Explode::new(test.unwrap_or(highest), adds_to) }))
    }

    /// Keep, drop, sort and the target. With `counts_totals`, a sign here is a target in any case.
    fn for_any_pool(self, c: &mut Cursor<'_>, slots: &mut Slots<Slot>, counts_totals: bool) -> Result<bool> {
        let start = c.token_start();
        if let Some(order) = c.pick(SORTS) {
            return slots.put(c, start, Slot::Sort, Step::Sort(order)).map(|()| true);
        }
        let lowest = (self.shorthands && c.eat("km")).then_some(Choice::Keep(End::Lowest));
        if let Some(choice) = lowest.or_else(|| c.pick(KEEP_AND_DROP)) {
            let (slot, step) = self.selection(c, choice, start)?;
            return slots.put(c, start, slot, step).map(|()| true);
        }
        if let Some((end, count)) = irc_drop(c)? {
            let (slot, step) = selected(Choice::Drop(end), at_least(1, count)?);
            return slots.put(c, start, slot, step).map(|()| true);
        }
        if c.sees((token::any_case("f"), one_of("<>=!0123456789"))) {
            return Err(Problem::FailuresAlone.at(Span::new(start, start + 1)));
        }
        if c.sees(one_of("!")) || (self.signs_test && !self.is_a_count(c, counts_totals)) {
            return Ok(false);
        }
        let Some(target) = self.point(c)? else { return Ok(false) };
        slots.put(c, start, Slot::Target, Step::Count(target))?;
        let failures = c.token_start();
        if c.eat("f") {
            let test = Self { signs_test: false, ..self }.own_point(c, failures)?;
            slots.add(Slot::Target, Step::Deduct(c.require(test, Wanted::Test)?, Deduction::UnlessSuccess));
        }
        Ok(true)
    }

    /// Whether the sign ahead counts dice, at a place where a sign otherwise tests the total.
    fn is_a_count(self, c: &mut Cursor<'_>, counts_totals: bool) -> bool {
        let start = c.at();
        let dice = c.dice;
        let is_point = !c.ahead().starts_with("!=") && self.point(c).is_ok_and(|point| point.is_some());
        let with_failures = c.sees((token::any_case("f"), one_of("<>=!")));
        let threshold_is_dice = c.sees((token::any_case("d"), one_of("0123456789%(fF{")));
        c.move_to(start);
        c.dice = dice;
        is_point && (with_failures || (counts_totals && !threshold_is_dice))
    }

    fn selection(self, c: &mut Cursor<'_>, choice: Choice, start: usize) -> Result<(Slot, Step)> {
        let written = (self.stand_in)(c)?.map_or_else(|| c.integer(), |count| Ok(Some(count)))?;
        // Under `auto`, `2d20kh+5>=15` needs Kraken's bare keep and Dicelette's test at once.
        let implied = ((self.shorthands || c.guessing) && matches!(choice, Choice::Keep(_)))
            .then(|| Expr::number(1, c.since(start)));
        let count = at_least(1, c.require(written.or(implied), Wanted::Number)?)?;
        Ok(selected(choice, count))
    }

    /// The point of the modifier that began at `start`.
    fn own_point(self, c: &mut Cursor<'_>, start: usize) -> Result<Option<Test>> {
        if c.sees(token::digits) {
            return Err(self.bare_number(c, start));
        }
        if self.signs_test { Ok(None) } else { self.point(c) }
    }

    fn bare_number(self, c: &mut Cursor<'_>, start: usize) -> Error {
        let error = c.unexpected();
        let name = c.quote(c.since(start));
        let fix = c.index().filter(|_| !self.signs_test).map(|number| Fix::Write(format!("{name}={number}")));
        error.with_fix(fix)
    }

    fn point(self, c: &mut Cursor<'_>) -> Result<Option<Test>> {
        let comparison = c.pick_spaced(NOT_EQUAL).or_else(|| c.pick_spaced(COMPARISONS));
        let Some(comparison) = comparison else { return Ok(None) };
        c.spaces();
        Ok(Some(Test::Compare(comparison, self.value(c)?)))
    }

    fn value(self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.token_start();
        let negative = c.pick(&[("-", true), ("+", false)]) == Some(true);
        let value = (self.stand_in)(c)?.map_or_else(|| c.number(token::decimal), |value| Ok(Some(value)))?;
        let value = c.require(value, Wanted::Number)?;
        if negative { negate(value, c.since(start)) } else { Ok(value) }
    }
}

fn selected(choice: Choice, count: Expr) -> (Slot, Step) {
    let slot = match choice {
        Choice::Keep(End::Highest) => Slot::KeepHighest,
        Choice::Keep(End::Lowest) => Slot::KeepLowest,
        Choice::Drop(End::Lowest) => Slot::DropLowest,
        Choice::Drop(End::Highest) => Slot::DropHighest,
    };
    (slot, Step::Select(Select { ranking: Ranking::AllDice, ..Select::new(choice, count) }))
}

/// With no dialect named, `v1`, `-L` and `-H` drop dice, as IRC's bots have it.
fn irc_drop(c: &mut Cursor<'_>) -> Result<Option<(End, Expr)>> {
    let start = c.at();
    if !c.guessing {
        return Ok(None);
    }
    if c.take_here((one_of("vV"), peek(token::digits))).is_some() {
        return Ok(Some((End::Lowest, c.required_integer()?)));
    }
    let ends = token::spelling(&[("-l", End::Lowest), ("-h", End::Highest)]);
    let found = c.take_here((ends, not(satisfy(|next| next.is_alphanumeric() || next == '['))));
    Ok(found.map(|(end, ())| (end, Expr::number(1, c.since(start)))))
}

fn is_count(step: &Step) -> bool {
    matches!(step, Step::Count(_) | Step::Deduct(..))
}

/// Where a sign tests a total, successes and failures after a group of one member judge its total too.
fn count_of_total(member: Expr, steps: Vec<Step>, span: Span) -> Expr {
    let (counts, steps): (Vec<_>, Vec<_>) = steps.into_iter().partition(is_count);
    let total = match steps.is_empty() {
        true => member,
        false => Pooled { member, steps, counts_with_arithmetic: Vec::new() }.into_expr(span),
    };
    Pool::new(Source::Totals(vec![total]), counts, span).into_expr()
}

/// Every modifier starts with a letter, a `!`, a `-` or a comparison, which spares trying each in turn.
fn may_be_next(c: &Cursor<'_>) -> bool {
    c.ahead()
        .bytes()
        .next()
        .is_some_and(|next| next.is_ascii_alphabetic() || matches!(next, b'!' | b'-' | b'<' | b'=' | b'>'))
}
