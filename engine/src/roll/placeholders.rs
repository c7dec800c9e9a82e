//! The text of a whole command, with its placeholders filled in.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};

use super::Roller;
use super::text::InSentence;
use super::value::{Fragment, Value};
use crate::error::{At, Problem, Result, Unlocated};
use crate::limits::Limit;
use crate::number::Number;
use crate::roll::outcome::die::Die;
use crate::span::Span;
use crate::tree::{Placeholder, Wording};

impl Roller<'_> {
    /// The text that the instructions from `first` on give together, if any gives one.
    pub(super) fn text_from(&mut self, first: usize) -> Result<Option<String>> {
        if !self.done[first..].iter().any(|done| done.value.has_text() && !done.absorbed) {
            return Ok(None);
        }
        self.chosen_texts(first).map(Some)
    }

    fn chosen_texts(&mut self, first: usize) -> Result<String> {
        let mut chosen: Vec<_> = (first..self.done.len()).filter(|index| !self.done[*index].absorbed).collect();
        match self.wording {
            Wording::LastText => {
                chosen = chosen.into_iter().rfind(|index| self.done[*index].value.has_text()).into_iter().collect()
            }
            Wording::AllTexts if chosen.iter().any(|index| self.done[*index].value.is_templated()) => {
                chosen.retain(|index| self.done[*index].value.is_templated());
            }
            Wording::AllTexts => {}
        }
        let texts = chosen.into_iter().map(|index| self.result_text(index, self.done[index].span, &mut Vec::new()));
        Ok(texts.collect::<Result<Vec<_>>>()?.join(self.wording.separator()))
    }

    /// The result of an instruction, as text. `open` holds those whose sentences are being filled.
    fn result_text(&mut self, instruction: usize, span: Span, open: &mut Vec<usize>) -> Result<String> {
        let value = self.earlier(instruction).at(span)?.value.clone();
        let Value::Text(text) = &value else { return self.written(&value).at(span) };
        if open.contains(&instruction) {
            // A branch's sentence may quote the number that the branch judged.
            return Ok(InSentence(text.before.ok_or(Problem::Circular).at(span)?).to_string());
        }
        if open.len() as u64 >= self.budget.limits().get(Limit::Nesting) {
            return Err(Problem::over(Limit::Nesting, self.budget.limits()).at(span));
        }
        open.push(instruction);
        let mut filled = String::new();
        for fragment in text.fragments.iter() {
            self.budget.hold(1).at(span)?;
            filled += &match fragment {
                Fragment::Plain(plain) => self.join([plain], "").at(span)?,
                Fragment::Later(placeholder, span) => self.fill(*placeholder, *span, open)?,
            };
        }
        open.pop();
        Ok(filled)
    }

    fn fill(&mut self, placeholder: Placeholder, span: Span, open: &mut Vec<usize>) -> Result<String> {
        match placeholder {
            Placeholder::Result { instruction, field, width } => {
                let whole = self.result_text(instruction, span, open)?;
                let text = field.and_then(|field| whole.split(',').nth(field)).unwrap_or(&whole);
                let padding = width.saturating_sub(text.chars().count());
                self.budget.write(padding).at(span)?;
                Ok("0".repeat(padding) + text)
            }
            Placeholder::Dice(instruction) => self.dice_by_size(instruction).at(span),
            Placeholder::AllNumbers => self.numbers().and_then(|numbers| self.join(numbers, ",")).at(span),
            Placeholder::LastNumber => self.numbers().and_then(|mut numbers| self.join(numbers.pop(), "")).at(span),
            Placeholder::AllDice => self.all_dice().at(span),
        }
    }

    fn numbers(&mut self) -> Unlocated<Vec<InSentence>> {
        self.budget.work(self.done.iter().map(|done| done.value.items().len()).sum())?;
        let items = self.done.iter().filter(|done| !done.absorbed).flat_map(|done| done.value.items());
        Ok(items.filter_map(|item| item.last_number(&self.sets)).map(InSentence).collect())
    }

    /// Every die of an instruction, each once and as its last pool left it.
    fn dice_of(&mut self, instruction: usize) -> Unlocated<Vec<Die>> {
        let done = self.earlier(instruction)?;
        let sets: Vec<_> = if done.sets.is_empty() { done.outer_sets.to_vec() } else { done.sets.clone().collect() };
        self.budget.hold(sets.iter().map(|set| 1 + self.sets[*set].dice.len()).sum())?;
        let mut seen = HashSet::new();
        let latest_first = sets.iter().rev().flat_map(|set| self.sets[*set].dice.iter().rev());
        let mut dice: Vec<_> = latest_first.filter(|die| seen.insert(die.id)).map(Die::copy).collect();
        dice.reverse();
        Ok(dice)
    }

    fn all_dice(&mut self) -> Unlocated<String> {
        let mut dice = Vec::new();
        let mut seen = HashSet::new();
        for instruction in 0..self.done.len() {
            self.budget.work(1)?;
            if !self.done[instruction].absorbed {
                dice.extend(self.dice_of(instruction)?.into_iter().filter(|die| seen.insert(die.id)));
            }
        }
        self.join(dice.iter().map(WithRolls), ",")
    }

    fn dice_by_size(&mut self, instruction: usize) -> Unlocated<String> {
        let dice = self.dice_of(instruction)?;
        let mut sizes = BTreeMap::<_, Vec<_>>::new();
        for die in &dice {
            sizes.entry(die.faces().map_or(0, |faces| faces.sides())).or_default().push(WithRolls(die));
        }
        if sizes.len() < 2 {
            return self.join(dice.iter().map(WithRolls), ",");
        }
        let groups = sizes.into_iter().map(|(sides, dice)| Ok(format!("d{sides} [{}]", self.join(dice, ",")?)));
        Ok(groups.collect::<Unlocated<Vec<_>>>()?.join(","))
    }
}

/// A die in a sentence: `16 [6,6,4]` when it has several rolls.
struct WithRolls<'a>(&'a Die);

impl Display for WithRolls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        InSentence(self.0.value()).fmt(f)?;
        if let rolls @ [_, _, ..] = self.0.rolls() {
            write!(f, " [{}]", rolls.iter().map(Number::to_string).collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
}
