//! Roll20's modifiers. However they are typed, rerolls and explosions act while the dice fall;
//! then come keep and drop, successes and failures, and sorting.
//!
//! ```text
//! modifier = ("!" | "!!" | "!p" | "r" | "ro" | "cs" | "cf") [ point ] | keep | point | "f" point
//!          | ("m" | "mt") [ integer ] [ point ] | "s" | "sa" | "sd"
//! keep     = ("k" | "kh" | "kl" | "d" | "dh" | "dl") [ amount ]
//! point    = [ ">" | "<" | "=" ] amount                   a success point needs its sign
//! ```

use super::{inline, whole};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::modifiers::{KEEP_AND_DROP, SORTS, Slots};
use crate::error::{Fix, Problem, Result, Wanted};
use crate::span::Span;
use crate::tree::{
    AddTo, Alike, Cascade, Comparison, Critical, Deduction, End, Explode, Expr, Reroll, Select, Step, Test, Total,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Falling,
    Select,
    Count,
    Deduct,
    Mark,
    Match,
    Sort,
}

#[derive(Clone, Copy)]
enum Name {
    Explode(AddTo, bool),
    Reroll { once: bool },
    Mark(Critical),
    Match { counts: bool },
}

const NAMES: &[(&str, Name)] = &[
    ("!!", Name::Explode(AddTo::SameDie, false)),
    ("!p", Name::Explode(AddTo::Pool, true)),
    ("!", Name::Explode(AddTo::Pool, false)),
    ("ro", Name::Reroll { once: true }),
    ("r", Name::Reroll { once: false }),
    ("cs", Name::Mark(Critical::Success)),
    ("cf", Name::Mark(Critical::Failure)),
    ("mt", Name::Match { counts: true }),
    ("m", Name::Match { counts: false }),
];

const SIGNS: &[(&str, Comparison)] = &[(">", Comparison::AtLeast), ("<", Comparison::AtMost), ("=", Comparison::Equal)];

#[derive(Default)]
pub(super) struct Modifiers {
    slots: Slots<Slot>,
    explode: Option<Explode>,
    reroll: Vec<Test>,
    reroll_once: Vec<Test>,
    marks: Vec<(Critical, Test)>,
    failures: Vec<Test>,
    failures_at: Span,
    counted_sets: Option<(Alike, Span)>,
}

impl Modifiers {
    pub fn of_dice(c: &mut Cursor<'_>) -> Result<(Vec<Step>, Total)> {
        let mut this = Self::default();
        while this.for_dice(c)? || this.for_any_pool(c)? {}
        this.add_failures()?;
        this.add_falling();
        this.add_marks();
        let total = match this.counted_sets {
            Some((_, span)) if this.slots.get(Slot::Count).is_some() => {
                return Err(Problem::Twice(c.quote(span)).at(span));
            }
            Some((alike, _)) => Total::Sets(Box::new(alike)),
            None => Total::Sum,
        };
        Ok((this.slots.into_steps(), total))
    }

    /// The steps that keep and drop, and those that count.
    pub fn of_group(c: &mut Cursor<'_>) -> Result<(Vec<Step>, Vec<Step>)> {
        let mut this = Self::default();
        while this.for_any_pool(c)? {}
        let stray = c.at();
        if this.for_dice(c)? {
            return Err(c.fault(stray, Problem::NotApplicable));
        }
        this.add_failures()?;
        Ok(this.slots.into_steps().into_iter().partition(|step| matches!(step, Step::Select(_))))
    }

    fn for_dice(&mut self, c: &mut Cursor<'_>) -> Result<bool> {
        let start = c.at();
        if let Some(order) = c.pick(SORTS) {
            return self.slots.put(c, start, Slot::Sort, Step::Sort(order)).map(|()| true);
        }
        let Some(name) = c.pick(NAMES) else { return Ok(false) };
        match name {
            Name::Explode(adds_to, penetrates) => {
                let test = point(c)?.unwrap_or(Test::Face(End::Highest));
                if self.explode.replace(Explode { penetrates, ..Explode::new(test, adds_to) }).is_some() {
                    return Err(c.fault(start, Problem::Twice));
                }
            }
            Name::Reroll { once: true } => self.reroll_once.push(point(c)?.unwrap_or(Test::Face(End::Lowest))),
            Name::Reroll { once: false } => self.reroll.push(point(c)?.unwrap_or(Test::Face(End::Lowest))),
            Name::Mark(critical) => self.marks.push((critical, point(c)?.unwrap_or(critical.usual_face()))),
            Name::Match { counts } => {
                let least = c.integer()?.unwrap_or(Expr::number(2, c.since(start)));
                let alike = Alike { least, test: point(c)? };
                self.slots.put(c, start, Slot::Match, Step::MarkSets(alike.clone()))?;
                self.counted_sets = counts.then_some((alike, c.since(start)));
            }
        }
        Ok(true)
    }

    fn for_any_pool(&mut self, c: &mut Cursor<'_>) -> Result<bool> {
        let start = c.at();
        if let Some(choice) = c.pick(KEEP_AND_DROP) {
            let count = amount(c)?.map_or(Expr::number(1, c.since(start)), whole);
            self.slots.add(Slot::Select, Step::Select(Select::new(choice, count)));
        } else if c.eat("f") {
            let test = point(c)?;
            self.failures.push(c.require(test, Wanted::Test)?);
            self.failures_at = c.since(start);
        } else if c.rest().starts_with(['<', '>', '='])
            && let Some(test) = point(c)?
        {
            self.slots.put(c, start, Slot::Count, Step::Count(test))?;
        }
        Ok(c.at() > start)
    }

    fn add_failures(&mut self) -> Result<()> {
        if let Some(test) = Test::any(self.failures.drain(..)) {
            if self.slots.get(Slot::Count).is_none() {
                return Err(Problem::FailuresAlone.at(self.failures_at));
            }
            self.slots.add(Slot::Deduct, Step::Deduct(test, Deduction::OneLess));
        }
        Ok(())
    }

    fn add_falling(&mut self) {
        let step = match (Test::any(self.reroll.drain(..)), Test::any(self.reroll_once.drain(..)), self.explode.take())
        {
            (None, None, None) => return,
            (Some(test), None, None) => Step::Reroll(Reroll::new(test, false)),
            (None, Some(test), None) => Step::Reroll(Reroll::new(test, true)),
            (None, None, Some(explode)) => Step::Explode(explode),
            (reroll, reroll_once, explode) => Step::Cascade(Box::new(Cascade { reroll, reroll_once, explode })),
        };
        self.slots.add(Slot::Falling, step);
    }

    /// Naming the faces of one critical leaves the other on its usual face.
    fn add_marks(&mut self) {
        let unnamed =
            |critical: &Critical| !self.marks.is_empty() && self.marks.iter().all(|(named, _)| named != critical);
        let usual = [Critical::Success, Critical::Failure].into_iter().find(unnamed);
        for (critical, test) in self.marks.drain(..).chain(usual.map(|critical| (critical, critical.usual_face()))) {
            self.slots.add(Slot::Mark, Step::Mark(critical, test));
        }
    }
}

fn point(c: &mut Cursor<'_>) -> Result<Option<Test>> {
    let start = c.at();
    let Some(comparison) = c.pick(SIGNS) else {
        return Ok(amount(c)?.map(|value| Test::Compare(Comparison::Equal, value)));
    };
    if comparison != Comparison::Equal && c.eat("=") {
        let typed = if comparison == Comparison::AtLeast { (">=", ">") } else { ("<=", "<") };
        let fix = Fix::Respell { typed: typed.0, owner: "Kraken", dialect: "Roll20", write: typed.1 };
        return Err(c.fault(start, Problem::Unexpected).with_fix(Some(fix)));
    }
    c.spaces();
    let value = amount(c)?;
    Ok(Some(Test::Compare(comparison, c.require(value, Wanted::Number)?)))
}

fn amount(c: &mut Cursor<'_>) -> Result<Option<Expr>> {
    inline(c)?.map_or_else(|| c.integer(), |value| Ok(Some(value)))
}
