//! Instructions and their repeats, each of which leaves a line.

use std::ops::Range;

use super::Roller;
use super::value::{Text, Value};
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::{Number, Rounding};
use crate::roll::outcome::{NoteKind, Row};
use crate::span::Span;
use crate::tree::{Expr, ExprKind, Finish, Instruction, Repeat, Wording};

/// An instruction that has run.
pub(super) struct Done {
    pub value: Value,
    pub span: Span,
    pub outer_sets: Vec<usize>,
    pub sets: Range<usize>,
    pub lines: Range<usize>,
    pub absorbed: bool,
}

impl Roller<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        let first_line = self.lines.len();
        let first_note = self.notes.len();
        self.current.formulas.clear();
        let natural = instruction.has_natural_critical();
        match &instruction.value.kind {
            ExprKind::Repeat(repeat) => self.repeat(repeat, instruction, natural)?,
            _ => self.line(&instruction.value, instruction.finish, natural)?,
        }
        if let Some(challenge) = &instruction.challenge {
            self.challenge(challenge, instruction.finish, first_line)?;
        }
        if instruction.hidden {
            self.lines.truncate(first_line);
            self.notes.truncate(first_note);
            if let Some(done) = self.done.last_mut() {
                done.lines.end = first_line;
            }
        }
        Ok(())
    }

    /// Takes an instruction's totals away, as its dice now count in another.
    pub(super) fn absorb(&mut self, instruction: usize) {
        if let Some(done) = self.done.get_mut(instruction) {
            done.absorbed = true;
            self.lines[done.lines.clone()].iter_mut().for_each(|line| line.counts = false);
        }
    }

    fn line(&mut self, expr: &Expr, finish: Finish, natural: bool) -> Result<()> {
        let first_set = self.sets.len();
        self.current.latest = None;
        let first_note = self.notes.len();
        let mut value = self.value(expr)?;
        let mut is_rounded = false;
        if let (Some(number), true) = (value.number(&self.sets), finish != Finish::Exact) {
            let total = finished(number, finish).at(expr.span)?;
            is_rounded = finish == Finish::TowardZero && total != number;
            value = Value::Number(total);
        }
        let has_text = value.has_text();
        let outer_sets = std::mem::take(&mut self.current.outer_sets);
        self.budget.hold(value.items().len()).at(expr.span)?;
        let totals = match value.number(&self.sets) {
            Some(number) => vec![number],
            None => value.items().iter().filter_map(|item| item.number(&self.sets)).collect(),
        };
        let span = if has_text { subject_of(expr) } else { expr.span };
        let judged = self.notes[first_note..].iter().rev().find_map(|note| match note.kind {
            NoteKind::Subject(number) if has_text && note.span == span => Some(number),
            _ => None,
        });
        self.lines.push(Row {
            span,
            totals,
            judged,
            is_rounded,
            natural_faces: if natural { self.natural_faces(&outer_sets) } else { Vec::new() },
            counts: true,
            ..Row::default()
        });
        let sets = first_set..self.sets.len();
        let lines = self.lines.len() - 1..self.lines.len();
        self.done.push(Done { value, span: expr.span, outer_sets, sets, lines, absorbed: false });
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, instruction: &Instruction, natural: bool) -> Result<()> {
        let span = instruction.value.span;
        let first_set = self.sets.len();
        let first_line = self.lines.len();
        let runs = self.runs(repeat)?;
        let mut values = Vec::new();
        let mut outer_sets = Vec::new();
        self.current.in_repeat = true;
        for _ in 0..runs {
            values.push(self.run_once(&repeat.body, instruction.finish, natural, &mut outer_sets)?);
        }
        self.current.in_repeat = false;

        let mut value = self.runs_value(values).at(span)?;
        if repeat.summed {
            let sum = self.sum_lines(first_line).at(span)?;
            value = if value.has_text() { value.made_from(Some(sum)) } else { Value::Number(sum) };
        }
        let sets = first_set..self.sets.len();
        let lines = first_line..self.lines.len();
        self.done.push(Done { value, span, outer_sets, sets, lines, absorbed: false });
        Ok(())
    }

    /// One run of a repeat, with its placeholders filled in.
    fn run_once(&mut self, body: &[Expr], finish: Finish, natural: bool, outer_sets: &mut Vec<usize>) -> Result<Value> {
        let outside = (body.len() > 1).then(|| std::mem::take(&mut self.done));
        let first = self.done.len();
        for expr in body {
            self.line(expr, finish, natural)?;
        }
        outer_sets.extend(self.done[first..].iter().flat_map(|done| done.outer_sets.iter().copied()));
        let value = self.run_value(first)?;
        self.done.truncate(first);
        if let Some(outside) = outside {
            self.done = outside;
        }
        Ok(value)
    }

    /// The result of the run made of the instructions from `first` on.
    fn run_value(&mut self, first: usize) -> Result<Value> {
        let results: Vec<_> =
            self.done[first..].iter().filter(|done| !done.absorbed).map(|done| done.value.clone()).collect();
        let templated = results.iter().any(Value::is_templated);
        match (self.wording, self.text_from(first)?) {
            (Wording::AllTexts, Some(text)) => Ok(filled(text, templated)),
            _ => self.list(&results).at(self.done[first].span),
        }
    }

    /// The result of all the runs: a list or, where each run is a text of its own, their lines.
    fn runs_value(&mut self, runs: Vec<Value>) -> Unlocated<Value> {
        if !runs.iter().any(|run| matches!(run, Value::Text(_))) {
            return self.list(&runs);
        }
        let lines: Vec<_> = runs.iter().map(|run| self.written(run)).collect::<Unlocated<_>>()?;
        Ok(filled(lines.join("\n"), runs.iter().any(Value::is_templated)))
    }

    /// Replaces the totals of the lines from `first_line` on by one line with their sum.
    fn sum_lines(&mut self, first_line: usize) -> Unlocated<Number> {
        let lines = &mut self.lines[first_line..];
        let totals: Vec<_> =
            lines.iter().filter(|line| line.counts).flat_map(|line| line.totals.iter().copied()).collect();
        if totals.is_empty() {
            return Err(Problem::NeedsNumber);
        }
        let sum = Number::sum(totals)?;
        lines.iter_mut().for_each(|line| line.counts = false);
        self.lines.push(Row { totals: vec![sum], counts: true, ..Row::default() });
        Ok(sum)
    }

    /// A repeat inside an expression: a list, with no lines of its own.
    pub(super) fn inner_repeat(&mut self, repeat: &Repeat, span: Span) -> Result<Value> {
        let runs = self.runs(repeat)?;
        let was_in_repeat = std::mem::replace(&mut self.current.in_repeat, true);
        let each_run = (0..runs).flat_map(|_| &repeat.body);
        let values = each_run.map(|expr| self.value(expr)).collect::<Result<Vec<_>>>()?;
        self.current.in_repeat = was_in_repeat;
        self.list(&values).at(span)
    }

    fn runs(&mut self, repeat: &Repeat) -> Result<u64> {
        let runs = self.amount(&repeat.times, 1)?;
        // The enclosing repeat has paid for the first run already.
        self.budget.repeat(runs - u64::from(self.current.in_repeat)).at(repeat.times.span)?;
        Ok(runs)
    }
}

pub(crate) fn finished(total: Number, finish: Finish) -> Unlocated<Number> {
    match finish {
        Finish::Exact => Ok(total),
        Finish::Hundredths => total.to_decimals(2),
        Finish::TowardZero => Ok(total.rounded(Rounding::TowardZero)),
    }
}

fn filled(text: String, templated: bool) -> Value {
    match Value::plain(text) {
        Value::Text(text) => Value::Text(Text { templated, ..text }),
        other => other,
    }
}

/// The part of an instruction that is worth showing when its result is a text.
fn subject_of(expr: &Expr) -> Span {
    match &expr.kind {
        ExprKind::If(branch) => branch.judged.subject.span,
        ExprKind::Switch(switch) => switch.judged.subject.span,
        ExprKind::Pool(_) => expr.span,
        _ => Span::default(),
    }
}
