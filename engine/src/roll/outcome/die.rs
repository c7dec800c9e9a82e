//! One die, and what happened to it.

use std::sync::Arc;

use crate::draw::Faces;
use crate::error::Problem;
use crate::number::Number;
use crate::tree::{Critical, Replaces};
use crate::words::Phrase;

/// A die as a roll left it. The total of a group's member, or a listed value, is a die too.
#[derive(Clone, Debug)]
pub struct Die {
    /// Shared by copies of the die, and rising in the order of drawing.
    pub(crate) id: u32,
    pub(crate) value: Number,
    pub(crate) origin: Origin,
    pub(crate) kept: bool,
    pub(crate) exploded: bool,
    pub(crate) score: Option<Score>,
    pub(crate) critical: Option<Critical>,
    /// Most dice have no history, and a million of them should stay small.
    history: Option<Box<History>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Rolled(Faces),
    /// A number that stands as a die of one roll.
    Given,
    /// A pick from a list, which has a value and no roll.
    Picked,
}

/// How a die was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// It is worth this in place of its value.
    Worth(i8),
    MinusValue,
    /// It is only marked: it passed a test, or belongs to a set.
    Noted,
}

#[derive(Clone, Debug, Default)]
struct History {
    /// The rolls that add up to the value, when there are several.
    rolls: Vec<Number>,
    rerolled: Vec<Number>,
    fallen: Option<Number>,
    paint: Option<Arc<str>>,
    symbols: Option<Arc<Phrase>>,
}

impl Die {
    pub(crate) fn new(id: u32, value: Number, origin: Origin) -> Self {
        Self { id, value, origin, kept: true, exploded: false, score: None, critical: None, history: None }
    }

    /// What the die shows in the end.
    pub fn value(&self) -> Number {
        self.value
    }

    /// What the die showed before a bound or a transformation changed it.
    pub fn as_fallen(&self) -> Number {
        self.history.as_ref().and_then(|history| history.fallen).unwrap_or(self.value)
    }

    /// The rolls that add up to the die: several when it exploded into itself.
    pub fn rolls(&self) -> &[Number] {
        match &self.history {
            Some(history) if !history.rolls.is_empty() => &history.rolls,
            _ if self.origin == Origin::Picked => &[],
            _ => std::slice::from_ref(&self.value),
        }
    }

    /// The values that rerolls threw away, oldest first.
    pub fn rerolled(&self) -> &[Number] {
        self.history.as_ref().map_or(&[], |history| &history.rerolled)
    }

    /// Its faces, if it was rolled.
    pub fn faces(&self) -> Option<Faces> {
        match self.origin {
            Origin::Rolled(faces) => Some(faces),
            Origin::Given | Origin::Picked => None,
        }
    }

    /// Whether it counts toward the total.
    pub fn is_kept(&self) -> bool {
        self.kept
    }

    /// Whether it brought another die into the pool.
    pub fn exploded(&self) -> bool {
        self.exploded
    }

    /// Whether it was counted as a success.
    pub fn is_success(&self) -> bool {
        matches!(self.score, Some(Score::Worth(1..) | Score::Noted))
    }

    /// Whether it was taken off the total as a failure.
    pub fn is_failure(&self) -> bool {
        matches!(self.score, Some(Score::Worth(..0) | Score::MinusValue))
    }

    /// Whether it is marked as a critical.
    pub fn critical(&self) -> Option<Critical> {
        self.critical
    }

    /// The name or code of its colour.
    pub fn paint(&self) -> Option<&str> {
        self.history.as_ref()?.paint.as_deref()
    }

    /// What stands on its face, where that is not its number.
    pub fn symbols(&self) -> Option<&Phrase> {
        self.history.as_ref()?.symbols.as_deref()
    }

    pub(crate) fn showing(mut self, symbols: Phrase) -> Self {
        self.history().symbols = Some(Arc::new(symbols));
        self
    }

    pub(crate) fn last_roll(&self) -> Option<Number> {
        self.rolls().last().copied()
    }

    pub(crate) fn worth(&self) -> Result<Number, Problem> {
        match self.score {
            None | Some(Score::Noted) => Ok(self.value),
            Some(Score::Worth(worth)) => Ok(i64::from(worth).into()),
            Some(Score::MinusValue) => self.value.negated(),
        }
    }

    /// Changes what it is worth in a count. Readers allow too few such steps to reach the bounds.
    pub(crate) fn add_worth(&mut self, more: i8) {
        let worth = if let Some(Score::Worth(worth)) = self.score { worth } else { 0 };
        self.score = Some(Score::Worth(worth.saturating_add(more)));
    }

    /// The same die for another pool to judge: its rolls, and none of its marks.
    pub(crate) fn copy(&self) -> Self {
        let mut copy = Self::new(self.id, self.value, self.origin);
        if let Some(history) = &self.history {
            *copy.history() = History {
                rolls: history.rolls.clone(),
                rerolled: Vec::new(),
                fallen: history.fallen,
                paint: history.paint.clone(),
                symbols: history.symbols.clone(),
            };
        }
        copy
    }

    pub(crate) fn add_roll(&mut self, roll: Number) -> Result<(), Problem> {
        let first = self.value;
        self.value = first.plus(roll)?;
        let rolls = &mut self.history().rolls;
        if rolls.is_empty() {
            rolls.push(first);
        }
        rolls.push(roll);
        Ok(())
    }

    /// Replaces a value, and remembers the old one as thrown away.
    pub(crate) fn reroll(&mut self, face: Number, replaces: Replaces) -> Result<(), Problem> {
        let old = self.replace(face, replaces)?;
        let history = self.history();
        history.rerolled.push(old);
        history.fallen = None;
        Ok(())
    }

    /// Replaces a value, and remembers how the die fell.
    pub(crate) fn change(&mut self, value: Number, replaces: Replaces) -> Result<(), Problem> {
        let fallen = self.as_fallen();
        if self.replace(value, replaces)? != value {
            self.history().fallen = Some(fallen);
        }
        Ok(())
    }

    /// Replaces the die's value or its last roll, and gives the old one.
    pub(crate) fn replace(&mut self, new: Number, replaces: Replaces) -> Result<Number, Problem> {
        if let Some(history) = &mut self.history {
            match (replaces, history.rolls.last_mut()) {
                (Replaces::LastRoll, Some(last)) => {
                    self.value = self.value.minus(*last)?.plus(new)?;
                    return Ok(std::mem::replace(last, new));
                }
                _ => history.rolls.clear(),
            }
        }
        Ok(std::mem::replace(&mut self.value, new))
    }

    pub(crate) fn note_rerolled(&mut self, values: Vec<Number>) {
        if !values.is_empty() {
            self.history().rerolled.extend(values);
        }
    }

    pub(crate) fn set_paint(&mut self, paint: Arc<str>) {
        self.history().paint = Some(paint);
    }

    fn history(&mut self) -> &mut History {
        self.history.get_or_insert_default()
    }
}

/// The dice that still count.
pub(crate) fn kept(dice: &[Die]) -> impl Iterator<Item = &Die> + Clone {
    dice.iter().filter(|die| die.kept)
}

pub(crate) fn kept_mut(dice: &mut [Die]) -> impl Iterator<Item = &mut Die> {
    dice.iter_mut().filter(|die| die.kept)
}
