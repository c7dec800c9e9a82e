//! Verdicts: a total against its thresholds and criticals.

use super::Roller;
use super::instruction::finished;
use crate::error::{At, Result};
use crate::number::Number;
use crate::outcome::{Grounds, Note, NoteKind, Verdict};
use crate::tree::{Challenge, Critical, Expr, Finish};

impl Roller<'_> {
    /// Gives a verdict to every line from `first_line` on.
    pub(super) fn challenge(&mut self, challenge: &Challenge, finish: Finish, first_line: usize) -> Result<()> {
        let noted = self.notes.len();
        let mut work_out = |expr: &Expr| finished(self.aside(expr)?, finish).at(expr.span);
        let thresholds: Vec<Number> =
            challenge.thresholds.iter().map(|threshold| work_out(&threshold.value)).collect::<Result<_>>()?;
        let criticals: Vec<Number> =
            challenge.criticals.iter().map(|rule| work_out(&rule.value)).collect::<Result<_>>()?;
        challenge.thresholds.iter().for_each(|threshold| self.note(threshold.sign, NoteKind::Sign));
        let notes: Vec<_> = self.notes.drain(noted..).collect();

        for (index, line) in self.lines.iter_mut().enumerate().skip(first_line) {
            let [total] = line.totals[..] else { continue };
            self.budget.hold(notes.len() + criticals.len() * line.lone_faces.len()).at(challenge.span)?;
            let mut tests = challenge.thresholds.iter().zip(&thresholds);
            let passes = tests.all(|(threshold, value)| threshold.comparison.holds(total, *value));
            let critical = challenge.criticals.iter().zip(&criticals).find(|(rule, value)| {
                let compared = if rule.natural { &line.lone_faces[..] } else { &line.totals };
                compared.iter().any(|number| rule.comparison.holds(*number, **value))
            });
            let verdict = match critical.map(|(rule, _)| rule.critical) {
                Some(Critical::Success) => Verdict::CriticalSuccess,
                Some(Critical::Failure) => Verdict::CriticalFailure,
                None if passes => Verdict::Success,
                None => Verdict::Failure,
            };
            line.verdict = Some((verdict, challenge.span));
            let critical = critical.map(|(rule, _)| rule.value.span);
            let opposition = thresholds.get(1).copied();
            line.grounds = Grounds { passes, opposition, critical, name: None };
            self.notes.extend(notes.iter().map(|note| Note { line: index, ..note.clone() }));
        }
        Ok(())
    }
}
