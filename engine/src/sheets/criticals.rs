//! A roll with the template's criticals.
//!
//! They join the roll's tree as rules of its tests, with their values written after its notation,
//! so that the one roller judges them and draws their dice from the one budget.

use std::sync::Arc;

use super::mentions::{self, Meaning, Mode};
use super::{Context, CustomCritical, Result, Statistic, notation};
use crate::dialects::dicelette;
use crate::draw::Draw;
use crate::error::Error;
use crate::limits::Limits;
use crate::outcome::{Line, Note, NoteKind, Outcome, Results, Verdict};
use crate::read::{Roll, plain_text};
use crate::span::Span;
use crate::tree::{Challenge, Comparison, Critical, CriticalRule, Expr, Instruction};
use crate::words::{Phrase, phrase};

/// A roll that a [`Context`] has made ready. Any [`Roll`] converts into one that rolls as it does.
#[derive(Clone, Debug)]
pub struct SheetRoll {
    pub(super) text: String,
    pub(super) name: Option<String>,
    pub(super) notices: Vec<Phrase>,
    pub(super) roll: Roll,
    /// The roll with the custom criticals too.
    pub(super) custom: Option<(Roll, Vec<CriticalName>)>,
}

/// The notation of a custom critical's value, and the critical's name.
type CriticalName = (Span, Arc<str>);

impl SheetRoll {
    /// What is rolled, such as `1d20+8>=15`: without labels, criticals or an added opposition.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The saved name of the chosen statistic, or of the die.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The comment, which the outcome's roll has too.
    pub fn comment(&self) -> Option<&str> {
        self.roll.comment()
    }

    /// What the player should know, such as that a threshold was ignored.
    pub fn notices(&self) -> &[Phrase] {
        &self.notices
    }

    /// The roll with its opposition and its critical faces, to work out odds from. It lacks the
    /// custom criticals, which are neither success nor failure.
    pub fn for_odds(&self) -> &Roll {
        &self.roll
    }

    /// Rolls it. The outcome's verdicts are final, and its lines show the opposition's dice and
    /// value, and the name of a custom critical. Dice are drawn for the value, the threshold, the
    /// opposition and the criticals, in that order.
    pub fn roll(&self, source: &mut dyn Draw) -> std::result::Result<Outcome<'_>, Error> {
        self.roll_within(source, self.roll.limits())
    }

    /// Rolls it within other limits, as [`Roll::roll_within`] does.
    pub fn roll_within(
        &self,
        source: &mut dyn Draw,
        limits: &crate::Limits,
    ) -> std::result::Result<Outcome<'_>, Error> {
        let (roll, names) = self.custom.as_ref().map_or((&self.roll, &[][..]), |(roll, names)| (roll, names));
        // The text that the player knows does not have the criticals' values in it.
        let placed = |error: Error| match error.place().start > self.roll.notation().len() {
            true => error.moved_to(Span::default()),
            false => error,
        };
        let mut outcome = roll.roll_within(source, limits).map_err(placed)?;
        let challenges = || roll.reading.program.instructions.iter().filter_map(|part| part.challenge.as_deref());
        let Results { lines, notes, .. } = &mut outcome.results;
        for (index, line) in lines.iter_mut().enumerate() {
            name_critical(line, names);
            notes.extend(challenges().filter_map(|challenge| opposition_note(index, line, challenge)));
        }
        outcome.results.order_notes();
        Ok(outcome)
    }
}

impl From<Roll> for SheetRoll {
    fn from(roll: Roll) -> Self {
        Self { text: roll.notation().trim().to_owned(), name: None, notices: Vec::new(), roll, custom: None }
    }
}

/// Which of the template's criticals apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Criticals {
    All,
    OfSavedDice,
}

impl Context<'_> {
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
        let mut roll = built.roll.clone();
        let mut rules = Vec::new();
        let mut names = Vec::new();
        let wanted = |critical: &&CustomCritical| criticals == Criticals::All || critical.on_saved_dice;
        for critical in self.template.custom_criticals.iter().filter(wanted) {
            let name = &critical.name;
            if self.needs_chosen(&critical.value, Mode::Value) && chosen.is_none_or(|it| self.value(it).is_err()) {
                continue;
            }
            match self.option(&critical.value, chosen).and_then(|value| rule(&mut roll, critical, &value, self.limits))
            {
                Ok(rule) => {
                    names.push((rule.value.span, name.as_str().into()));
                    rules.push(rule);
                }
                Err(problem) => built.notices.push(phrase!("sheet-critical-skipped", name, problem)),
            }
        }
        // Each test has its own copy of the rules, as if they were written after it.
        notation::check_length(tests * (roll.notation().len() - built.roll.notation().len()), &self.limits)?;
        challenges(&mut roll, &applies).for_each(|challenge| challenge.criticals.extend_from_slice(&rules));
        Ok(SheetRoll { custom: Some((roll, names)), ..built })
    }

    /// Whether a text has a `$` that stands alone.
    pub(super) fn needs_chosen(&self, text: &str, mode: Mode) -> bool {
        let (mentions, _) = mentions::find(&plain_text(text), &self.template.statistics, mode);
        mentions.iter().any(|mention| matches!(mention.meaning, Some(Meaning::Chosen)))
    }

    fn critical_faces(&self) -> Vec<CriticalRule> {
        let rule = |(critical, face): (Critical, Option<i64>)| {
            let value = Expr::number(face.filter(|face| *face != 0)?, Span::default());
            Some(CriticalRule { critical, natural: true, comparison: Comparison::Equal, value })
        };
        let failure = self.template.critical_failure;
        let success = self.template.critical_success;
        [(Critical::Failure, failure), (Critical::Success, success)].into_iter().filter_map(rule).collect()
    }
}

fn challenges(roll: &mut Roll, applies: impl Fn(&Instruction) -> bool) -> impl Iterator<Item = &mut Challenge> {
    let parts = roll.reading.program.instructions.iter_mut();
    parts.filter(move |part| applies(part)).filter_map(|part| part.challenge.as_deref_mut())
}

/// Reads a custom critical's value as if it stood after the roll's notation, and adds it there.
fn rule(roll: &mut Roll, critical: &CustomCritical, value: &str, mut limits: Limits) -> Result<CriticalRule> {
    let comparison = critical.comparison()?;
    let end = roll.notation().len();
    limits.expanded_characters = limits.expanded_characters.saturating_add(end as u64);
    let read = notation::read(&(" ".repeat(end + 1) + value), dicelette::SUM, &limits)?;
    notation::constant(&read)?;
    let value = read.reading.program.instructions.last().ok_or_else(|| phrase!("problem-empty"))?.value.clone();
    roll.reading.notation.push_str(read.notation().get(end..).unwrap_or_default());

    // The kind is never shown: `name_critical` replaces it.
    Ok(CriticalRule { critical: Critical::Success, natural: critical.natural, comparison, value })
}

fn name_critical(line: &mut Line, names: &[CriticalName]) {
    let held = names.iter().find(|(span, _)| Some(*span) == line.grounds.critical);
    if let (Some((_, name)), Some((verdict, _))) = (held, &mut line.verdict) {
        *verdict = if line.grounds.passes { Verdict::Success } else { Verdict::Failure };
        line.grounds.name = Some(name.clone());
    }
}

/// Shows what an opposition that is a sum came to.
fn opposition_note(index: usize, line: &Line, challenge: &Challenge) -> Option<Note> {
    let opposition = &challenge.thresholds.get(1)?.value;
    let value = line.grounds.opposition?;
    let (_, span) = line.verdict?;
    let is_shown = span == challenge.span && opposition.operands().next().is_some();
    is_shown.then_some(Note { line: index, span: opposition.span, kind: NoteKind::Value(value) })
}
