//! A roll that a command's options are changing. Its text is read again after each change, so that
//! the reader alone decides which sign is a test, and which belongs to an explosion or a count.

use super::{Result, names, notation};
use crate::dialects::dicelette;
use crate::limits::Limits;
use crate::reader::Roll;
use crate::span::Span;
use crate::text::brackets;
use crate::tree::{Expr, ExprKind, Instruction, Threshold};
use crate::words::phrase;

pub(super) struct Draft<'a> {
    pub roll: Roll,
    limits: &'a Limits,
}

impl<'a> Draft<'a> {
    pub fn read(text: &str, limits: &'a Limits) -> Result<Self> {
        // Read with its spaces first, or `1d20 5` would pass as `1d205`.
        let spaced = notation::read(text, dicelette::ROLL, limits)?;
        Ok(Self { roll: notation::read(&notation::tidy(spaced.notation()), dicelette::ROLL, limits)?, limits })
    }

    pub fn text(&self) -> &str {
        self.roll.notation()
    }

    /// The sign of the first test.
    pub fn sign(&self) -> Option<&str> {
        self.thresholds().first().map(|test| test.sign.of(self.text()))
    }

    /// Adds a term where it helps: to the number to stay under, in a test that has one.
    pub fn with_bonus(&self, term: &str) -> Result<Self> {
        let under = self.thresholds().first().filter(|_| self.is_under());
        let end = under.map_or(self.value().end, |test| self.place_of(test).end);
        self.replaced(Span::new(end, end), term)
    }

    /// Rolls its first single die twice, and keeps the better or the worse.
    pub fn with_advantage(&self, is_better: bool) -> Result<Self> {
        let (text, value) = (self.text(), self.value());
        let single = |at: usize| {
            let sides = text[at..].strip_prefix('1').unwrap_or(&text[at..]).strip_prefix(['d', 'D'])?;
            let after = sides.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_whole =
                !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')') && after.len() < sides.len();
            let is_plain = !after.starts_with(|c: char| c.is_alphabetic() || c == '!');
            (is_whole && is_plain)
                .then(|| (Span::new(at, text.len() - after.len()), &sides[..sides.len() - after.len()]))
        };
        let die = brackets::outside(value.of(text)).find_map(|(at, ..)| single(value.start + at));
        let (span, sides) = die.ok_or_else(|| phrase!("sheet-no-advantage", text = names::quoted(text)))?;
        self.replaced(span, &format!("2d{sides}k{}1", if is_better == self.is_under() { 'l' } else { 'h' }))
    }

    fn is_under(&self) -> bool {
        self.sign().is_some_and(|sign| sign.contains('<'))
    }

    /// Replaces the first test, or adds one.
    pub fn with_test(&self, test: &str) -> Result<Self> {
        let value = self.value();
        let place = self.thresholds().first().map_or(Span::new(value.end, value.end), |old| self.place_of(old));
        self.with_threshold(value, place, test)
    }

    /// Replaces the opposition of the first test, or adds one.
    pub fn with_opposition(&self, opposition: &str) -> Result<Self> {
        let [test, others @ ..] = self.thresholds() else { return Self::read(self.text(), self.limits) };
        let value = Span::new(test.sign.end, self.place_of(test).end);
        let place = others.first().map_or(Span::new(value.end, value.end), |old| self.place_of(old));
        self.with_threshold(value, place, opposition)
    }

    /// Puts a threshold at `place`. Where `value`, just before it, would take the sign for its own,
    /// as `2d6!` does, parentheses keep it a test.
    fn with_threshold(&self, value: Span, place: Span, threshold: &str) -> Result<Self> {
        let direct = self.replaced(place, threshold);
        let is_test = |draft: &Self| draft.thresholds().iter().any(|test| test.sign.start == place.start);
        if value.end != place.start || direct.as_ref().is_ok_and(is_test) {
            return direct;
        }
        self.replaced(value.to(place), &format!("({}){threshold}", value.of(self.text())))
    }

    fn replaced(&self, span: Span, with: &str) -> Result<Self> {
        Self::read(&notation::splice(self.text(), &[(span, with)], self.limits)?, self.limits)
    }

    /// The part that the options act on: the first that has a test, or else the last.
    fn part(&self) -> Option<&Instruction> {
        let parts = &self.roll.program.instructions;
        parts.iter().find(|part| part.challenge.is_some()).or(parts.last())
    }

    fn value(&self) -> Span {
        self.part().map_or(Span::default(), |part| value_of(part).span)
    }

    fn thresholds(&self) -> &[Threshold] {
        self.part().and_then(|part| part.challenge.as_ref()).map_or(&[], |challenge| &challenge.thresholds)
    }

    fn place_of(&self, threshold: &Threshold) -> Span {
        let end = notation::end_before_labels(self.text(), threshold.sign.to(threshold.value.span));
        Span::new(threshold.sign.start, end)
    }
}

/// What one line of a part adds up, be the part a bulk roll or not.
pub(super) fn value_of(part: &Instruction) -> &Expr {
    match &part.value.kind {
        ExprKind::Repeat(repeat) => repeat.body.first().unwrap_or(&part.value),
        _ => &part.value,
    }
}
