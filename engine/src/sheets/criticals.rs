//! A roll with the template's criticals.
//!
//! They join the roll's tree as rules of its tests, with their values written after its notation,
//! so that the one roller judges them and draws their dice from the one budget.

use super::in_games::lone_dollar;
use super::mentions::{self, Meaning, Mode};
use super::{Character, CustomCritical, Result, Statistic, notation};
use crate::dialects::dicelette;
use crate::limits::Limits;
use crate::reader::Roll;
use crate::span::Span;
use crate::text::plain_text;
use crate::tree::{Challenge, Comparison, Critical, CriticalRule, Expr, Gives, Instruction, Natural};
use crate::words::{Phrase, phrase};

/// A roll that a [`Character`] has made ready.
#[derive(Clone, Debug)]
pub struct SheetRoll {
    /// With the template's criticals. Dice are drawn for the value, the threshold, the opposition and the criticals, in that order.
    pub roll: Roll,
    /// What is rolled, such as `1d20+8>=15`: without labels, criticals or an added opposition.
    pub text: String,
    /// The saved name of the chosen statistic, or of the die.
    pub name: Option<String>,
    /// What the player should know, such as that a threshold was ignored.
    pub notices: Vec<Phrase>,
}

impl From<Roll> for SheetRoll {
    fn from(roll: Roll) -> Self {
        Self { text: roll.notation().trim().to_owned(), name: None, notices: Vec::new(), roll }
    }
}

/// Which of the template's criticals apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Criticals {
    All,
    OfSavedDice,
}

impl Character<'_> {
    /// Adds the criticals to each part of the roll that has a test, and to which they apply.
    pub(super) fn with_criticals(
        &self,
        mut built: SheetRoll,
        criticals: Criticals,
        chosen: Option<&Statistic>,
        applies: impl Fn(&Instruction) -> bool,
    ) -> Result<SheetRoll> {
        let faces = if criticals == Criticals::All { self.critical_faces() } else { Vec::new() };
        let mut tests = 0;
        for challenge in challenges(&mut built.roll, &applies) {
            challenge.criticals.splice(..0, faces.iter().cloned());
            tests += 1;
        }
        if tests == 0 || notation::has_critical_block(built.roll.notation()) {
            return Ok(built);
        }
        let own_length = built.roll.notation().len();
        let mut rules = Vec::new();

        let wanted = |critical: &&CustomCritical| criticals == Criticals::All || critical.on_saved_dice;
        for critical in self.template.custom_criticals.iter().filter(wanted) {
            let name = &critical.name;
            if self.needs_chosen(&critical.value, Mode::Value) && chosen.is_none_or(|it| self.value(it).is_err()) {
                continue;
            }
            match self
                .option(&critical.value, chosen)
                .and_then(|value| rule(&mut built.roll, critical, &value, &self.limits))
            {
                Ok(rule) => rules.push(rule),
                Err(problem) => built.notices.push(phrase!("sheet-critical-skipped", name, problem)),
            }
        }
        // Each test has its own copy of the rules, as if they were written after it.
        notation::check_length(tests * (built.roll.notation().len() - own_length), &self.limits)?;
        challenges(&mut built.roll, &applies).for_each(|challenge| challenge.criticals.extend_from_slice(&rules));
        Ok(built)
    }

    /// Whether a text has a `$` that stands alone.
    pub(super) fn needs_chosen(&self, text: &str, mode: Mode) -> bool {
        if let Some(game) = self.template.game_in(text).filter(|_| mode == Mode::Dice) {
            return lone_dollar(game).is_some();
        }
        let (mentions, _) = mentions::find(&plain_text(text), &self.template.statistics, mode, &self.scanner);
        mentions.iter().any(|mention| matches!(mention.meaning, Some(Meaning::Chosen)))
    }

    fn critical_faces(&self) -> Vec<CriticalRule> {
        let rule = |(critical, face): (Critical, Option<i64>)| {
            let value = Expr::number(face.filter(|face| *face != 0)?, Span::default());
            Some(CriticalRule {
                gives: Gives::Critical(critical),
                natural: Some(Natural::MainDie),
                comparison: Comparison::Equal,
                value,
            })
        };
        let failure = self.template.critical_failure;
        let success = self.template.critical_success;
        [(Critical::Failure, failure), (Critical::Success, success)].into_iter().filter_map(rule).collect()
    }
}

fn challenges(roll: &mut Roll, applies: impl Fn(&Instruction) -> bool) -> impl Iterator<Item = &mut Challenge> {
    let parts = roll.program.instructions.iter_mut();
    parts.filter(move |part| applies(part)).filter_map(|part| part.challenge.as_deref_mut())
}

/// Adds a custom critical's value after the roll's notation, and reads it there.
fn rule(roll: &mut Roll, critical: &CustomCritical, value: &str, limits: &Limits) -> Result<CriticalRule> {
    let comparison = critical.comparison()?;
    let whole = format!("{} {}", roll.notation(), plain_text(value));
    let mut read = notation::read_part(&whole, roll.notation().len(), dicelette::SUM, limits)?;
    notation::constant(&read)?;
    let value = read.program.instructions.pop().ok_or_else(|| phrase!("problem-empty"))?.value;
    roll.appendix.get_or_insert(roll.notation.len());
    roll.notation = read.notation;
    let natural = critical.natural.then_some(Natural::MainDie);
    Ok(CriticalRule { gives: Gives::Name(critical.name.as_str().into()), natural, comparison, value })
}
