//! Picks from lists, and sentences.

use std::fmt::{Display, Write};

use super::Roller;
use super::pool::Tray;
use super::value::{Fragment, Value};
use crate::draw::Faces;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::die::{Die, Origin};
use crate::span::Span;
use crate::tree::{Entry, Expr, Part, Picks};

impl Roller<'_> {
    pub(super) fn picks(&mut self, picks: &Picks, span: Span) -> Result<Value> {
        let count = self.amount(&picks.count, 1)?;
        let picked = self.pick(picks, count).at(span)?;
        let numbers = picked.iter().map(|text| text.parse::<i64>().ok().filter(|_| picks.numbers_are_dice));
        if let Some(numbers) = numbers.collect::<Option<Vec<_>>>() {
            let dice = numbers.into_iter().map(|number| self.new_die(number.into(), Origin::Picked)).collect();
            return self.keep_set(Tray::new(dice, span)).map(Value::Pool);
        }
        match picks.joined_by {
            Some(separator) => self.join(picked, separator).map(Value::plain).at(span),
            None => {
                self.budget.write(picked.iter().map(|text| text.len()).sum()).at(span)?;
                self.budget.hold(picked.len()).at(span)?;
                Ok(Value::List(picked.into_iter().map(|text| Value::plain(text.to_owned())).collect()))
            }
        }
    }

    /// A pick is one die, on which each entry still available has as many sides as its weight.
    fn pick<'t>(&mut self, picks: &'t Picks, count: u64) -> Unlocated<Vec<&'t str>> {
        let mut available: Vec<&Entry> = picks.entries.iter().collect();
        if picks.unique && count > available.len() as u64 {
            return Err(Problem::NotEnough { wanted: count, most: available.len() as u64 });
        }
        self.budget.expect_draws(count)?;
        let mut sides = Number::sum(available.iter().map(|entry| entry.weight.into()))?.require_whole()?;
        let mut picked = Vec::new();
        for _ in 0..count {
            self.budget.work(available.len())?;
            let faces = Faces::range(1, sides).ok_or(Problem::NoSides)?;
            self.budget.allow(faces)?;
            let mut beyond = self.draw(faces)?.require_whole()?;
            let reached = available.iter().position(|entry| {
                beyond -= entry.weight;
                beyond <= 0
            });
            let index = reached.ok_or(Problem::NoSuchFace(beyond))?;
            picked.push(available[index].text.as_str());
            if picks.unique {
                sides -= available.remove(index).weight;
            }
        }
        Ok(picked)
    }

    pub(super) fn sentence(&mut self, parts: &[Part], span: Span) -> Result<Value> {
        self.budget.hold(parts.len()).at(span)?;
        let mut fragments = Vec::new();
        for part in parts {
            fragments.push(match part {
                Part::Later(placeholder, span) => Fragment::Later(*placeholder, *span),
                Part::Text(text) => Fragment::Plain(self.join([text], "").at(span)?),
                Part::Value(expr) => {
                    let (value, _) = self.quote(expr)?;
                    Fragment::Plain(self.written(&value).at(span)?)
                }
                Part::DiceOf(expr) => {
                    let (_, sets) = self.quote(expr)?;
                    let dice = self.kept_in(&sets).at(span)?;
                    Fragment::Plain(self.join(dice.iter().map(Die::value), self.wording.separator()).at(span)?)
                }
                Part::EarlierResults => {
                    let earlier: Vec<_> =
                        self.done.iter().filter(|done| !done.absorbed).map(|done| done.value.clone()).collect();
                    Fragment::Plain(self.list(&earlier).and_then(|list| self.written(&list)).at(span)?)
                }
            });
        }
        Ok(Value::text(fragments))
    }

    /// A value that a sentence quotes, and its sets. Quoting shows nothing beside the roll.
    fn quote(&mut self, expr: &Expr) -> Result<(Value, Vec<usize>)> {
        let outer = self.current.outer_sets.len();
        let noted = self.notes.len();
        let value = self.value(expr)?;
        self.notes.truncate(noted);
        let sets = self.current.outer_sets[outer..].to_vec();
        self.current.outer_sets.truncate(outer);
        Ok((value, sets))
    }

    pub(super) fn add_fragments(&mut self, value: &Value, fragments: &mut Vec<Fragment>) -> Unlocated<()> {
        for (index, item) in value.items().iter().enumerate() {
            if index > 0 {
                fragments.push(Fragment::Plain(self.join([self.wording.separator()], "")?));
            }
            match (item, item.number(&self.sets)) {
                (Value::Text(text), _) => {
                    self.budget.hold(text.fragments.len())?;
                    self.budget.write(text.fragments.iter().map(|fragment| fragment.plain().len()).sum())?;
                    fragments.extend_from_slice(&text.fragments);
                }
                (_, number) => fragments.push(Fragment::Plain(self.join(number.map(InSentence), "")?)),
            }
        }
        Ok(())
    }

    /// A value that has no open placeholders, as text.
    pub(super) fn written(&mut self, value: &Value) -> Unlocated<String> {
        let mut fragments = Vec::new();
        self.add_fragments(value, &mut fragments)?;
        Ok(fragments.iter().map(Fragment::plain).collect())
    }

    /// Writes items out, and stops as soon as that passes the limit on text.
    pub(super) fn join(&mut self, items: impl IntoIterator<Item = impl Display>, separator: &str) -> Unlocated<String> {
        let mut text = String::new();
        for (index, item) in items.into_iter().enumerate() {
            let before = text.len();
            write!(text, "{}{item}", if index == 0 { "" } else { separator }).map_err(|_| Problem::Undefined)?;
            self.budget.write(text.len() - before)?;
        }
        Ok(text)
    }
}

/// A number as a sentence shows it: a fraction has six significant digits.
pub(super) struct InSentence(pub Number);

impl Display for InSentence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.write(f, 0)
    }
}
