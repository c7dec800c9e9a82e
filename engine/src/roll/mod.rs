//! The roller: it runs a tree against a source of faces, and never asks which dialect it was.
//!
//! Dice are drawn left to right. For one set: any dice in its count, any in its sides, all of its
//! dice, and then each step in turn, die by die, a die's whole chain before the next die.

mod arithmetic;
mod branch;
mod challenge;
pub(crate) mod check;
mod cost;
mod groups;
pub(crate) mod guide;
mod instruction;
pub(crate) mod outcome;
mod placeholders;
mod pool;
mod pooled;
mod redraw;
mod select;
mod steps;
mod text;
mod total;
mod value;

pub(crate) use arithmetic::{call, operate};

use guide::Supply;
use instruction::Done;
pub(crate) use instruction::finished;
pub(crate) use select::chosen;
use value::Value;

use crate::budget::Budget;
use crate::draw::Faces;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::die::{Die, Origin};
use crate::roll::outcome::{Note, NoteKind, Results, Row, Set};
use crate::span::Span;
use crate::tree::{Expr, ExprKind, Program, Reference, Takes, Wording};

pub(crate) fn run<'a>(program: &Program, source: Supply<'a>, budget: &'a mut Budget) -> Result<Results> {
    Roller::new(source, budget).run(program)
}

/// A number as an argument that must be whole, and at least `least`.
pub(crate) fn as_amount(number: Number, least: u8) -> Unlocated<u64> {
    match number.require_whole()? {
        found if found < least.into() => Err(Problem::TooSmall { least: least.into(), found }),
        found => Ok(found.unsigned_abs()),
    }
}

pub(crate) struct Roller<'a> {
    source: Supply<'a>,
    budget: &'a mut Budget,
    wording: Wording,
    next_id: u32,
    /// Every pool that is complete. Everything else holds a pool by its index here.
    sets: Vec<Set>,
    lines: Vec<Row>,
    notes: Vec<Note>,
    /// The instructions that references can see.
    done: Vec<Done>,
    current: Current,
}

/// The state of the instruction under way.
#[derive(Default)]
struct Current {
    /// The sets that make its value: not those in a count, an argument or a group's member.
    outer_sets: Vec<usize>,
    latest: Option<usize>,
    /// For each enclosing branch, its current value and its sets.
    subjects: Vec<(Value, Vec<usize>)>,
    /// The formulas already worked out, by where they start, and their notes.
    formulas: Vec<(usize, Number, Vec<Note>)>,
    in_repeat: bool,
}

impl<'a> Roller<'a> {
    pub(crate) fn new(source: Supply<'a>, budget: &'a mut Budget) -> Self {
        Self {
            source,
            budget,
            wording: Wording::LastText,
            next_id: 0,
            sets: Vec::new(),
            lines: Vec::new(),
            notes: Vec::new(),
            done: Vec::new(),
            current: Current::default(),
        }
    }

    /// Rolls one die that is no part of a tree: a game's own.
    pub(crate) fn throw(&mut self, faces: Faces) -> Unlocated<Number> {
        self.budget.allow(faces)?;
        self.draw(faces)
    }

    /// Pays for a game's own work.
    pub(crate) fn pay(&mut self, steps: usize) -> Unlocated<()> {
        self.budget.work(steps)
    }

    /// Runs a program that another may follow, and gives the lines so far.
    pub(crate) fn run_first(&mut self, program: &Program) -> Result<&[Row]> {
        self.wording = program.wording;
        for instruction in &program.instructions {
            self.instruction(instruction)?;
        }
        Ok(&self.lines)
    }

    /// Runs a whole program, after which nothing more is drawn.
    pub(crate) fn run(mut self, program: &Program) -> Result<Results> {
        self.run_first(program)?;
        let text = self.text_from(0)?;
        self.source.finish().at(Span::default())?;
        self.notes.sort_by_key(|note| (note.line, note.span.end));
        Ok(Results { lines: self.lines, notes: self.notes, sets: self.sets, text, game: None })
    }

    fn value(&mut self, expr: &Expr) -> Result<Value> {
        let span = expr.span;
        self.budget.work(1).at(span)?;
        if let Some(total) = self.source.guide().and_then(|guide| guide.total(expr)) {
            return total.map(Value::Number);
        }
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Number(*number)),
            ExprKind::Pool(pool) => self.pool(pool),
            ExprKind::Pooled(group) => self.pooled(group, span).map(Value::Number),
            ExprKind::Chain(..) | ExprKind::Call(..) => self.arithmetic(expr).map(Value::Number),
            ExprKind::Inline(inner) => self.aside(inner).map(Value::Number),
            ExprKind::Formula(inner) => self.formula(inner).map(Value::Number),
            ExprKind::Reference(reference) => self.reference(*reference, span),
            ExprKind::Subject => self.subject().at(span),
            ExprKind::Picks(picks) => self.picks(picks, span),
            ExprKind::Sentence(parts) => self.sentence(parts, span),
            ExprKind::If(branch) => self.branch(branch),
            ExprKind::Switch(switch) => self.switch(switch, span),
            ExprKind::Repeat(repeat) => self.inner_repeat(repeat, span),
        }
    }

    fn number(&mut self, expr: &Expr) -> Result<Number> {
        if let Some(number) = expr.literal() {
            return Ok(number);
        }
        let value = self.value(expr)?;
        value.number(&self.sets).ok_or_else(|| Problem::NeedsNumber.at(expr.span))
    }

    /// Works out a number whose dice are no part of the instruction's own: an argument, say.
    fn aside(&mut self, expr: &Expr) -> Result<Number> {
        if let Some(number) = expr.literal() {
            return Ok(number);
        }
        let outer = self.current.outer_sets.len();
        let latest = self.current.latest;
        let number = self.number(expr)?;
        self.current.outer_sets.truncate(outer);
        self.current.latest = latest;
        Ok(number)
    }

    /// An argument that must be a whole number of at least `least`.
    fn amount(&mut self, expr: &Expr, least: u8) -> Result<u64> {
        as_amount(self.aside(expr)?, least).at(expr.span)
    }

    fn reference(&mut self, reference: Reference, span: Span) -> Result<Value> {
        let done = self.earlier(reference.instruction).at(span)?;
        let value = done.value.clone();
        let sets = done.outer_sets.clone();
        self.budget.hold(sets.len()).at(span)?;
        let value = match (reference.takes, value) {
            (Takes::Item(index), value) => self.item(&value, &sets, index).at(span)?,
            (Takes::Pool, Value::Pool(set)) => {
                self.current.latest = Some(set);
                Value::Pool(set)
            }
            (_, value) => value.number(&self.sets).map_or(value, Value::Number),
        };
        if let Some(number) = value.number(&self.sets) {
            self.note(span, NoteKind::Value(number));
        }
        self.current.outer_sets.extend(sets.iter().copied());
        Ok(value)
    }

    fn earlier(&self, instruction: usize) -> Unlocated<&Done> {
        self.done.get(instruction).ok_or(Problem::NoSuchResult(instruction.saturating_add(1)))
    }

    fn item(&mut self, value: &Value, sets: &[usize], index: usize) -> Unlocated<Value> {
        let item = match value {
            Value::List(items) => items.get(index).cloned(),
            Value::Text(_) => None,
            _ => self.kept_in(sets)?.get(index).map(|die| Value::Number(die.value)),
        };
        item.ok_or(Problem::NoSuchItem(index))
    }

    fn draw(&mut self, faces: Faces) -> Unlocated<Number> {
        self.budget.draw(1)?;
        self.source.draw(faces).map(Number::from)
    }

    fn new_die(&mut self, value: Number, origin: Origin) -> Die {
        self.next_id = self.next_id.wrapping_add(1);
        Die::new(self.next_id, value, origin)
    }

    /// Notes something for the line that is under way.
    fn note(&mut self, span: Span, kind: NoteKind) {
        self.notes.push(Note { line: self.lines.len(), span, kind });
    }
}
