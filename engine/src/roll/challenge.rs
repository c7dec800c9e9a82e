//! Verdicts: a total against its thresholds and criticals.

use super::Roller;
use super::instruction::finished;
use crate::error::{At, Result};
use crate::number::Number;
use crate::roll::outcome::{Die, Note, NoteKind, Verdict};
use crate::tree::{Challenge, Critical, Expr, Finish, Gives, Natural};
use crate::words::{Phrase, Worded};

impl Roller<'_> {
    pub(super) fn natural_faces(&self, sets: &[usize]) -> Vec<(Natural, Number)> {
        let sides = |die: &Die| die.faces().map(|faces| faces.sides());
        let least_sides = sets.first().and_then(|first| sides(self.sets[*first].dice.first()?));
        let mut faces = Vec::new();
        for dice in sets.iter().map(|set| &self.sets[*set].dice) {
            if let [only] = &dice[..] {
                faces.push((Natural::AnyLoneDie, only.as_fallen()));
            }
            let mut kept = dice.iter().filter(|die| die.kept);
            if let (Some(die), None) = (kept.next(), kept.next())
                && sides(die) >= least_sides
            {
                faces.push((Natural::MainDie, die.as_fallen()));
            }
        }
        faces
    }

    /// Gives a verdict to every line from `first_line` on.
    pub(super) fn challenge(&mut self, challenge: &Challenge, finish: Finish, first_line: usize) -> Result<()> {
        let noted = self.notes.len();
        let mut work_out = |expr: &Expr| finished(self.aside(expr)?, finish).at(expr.span);
        let thresholds: Vec<Number> =
            challenge.thresholds.iter().map(|threshold| work_out(&threshold.value)).collect::<Result<_>>()?;
        let criticals: Vec<Number> =
            challenge.criticals.iter().map(|rule| work_out(&rule.value)).collect::<Result<_>>()?;
        challenge.thresholds.iter().for_each(|threshold| self.note(threshold.sign, NoteKind::Sign));
        // An opposition that is a sum shows what it came to.
        let opposition = challenge.thresholds.iter().zip(&thresholds).nth(1);
        if let Some((opposition, value)) = opposition.filter(|(test, _)| test.value.operands().next().is_some()) {
            self.note(opposition.value.span, NoteKind::Value(*value));
        }
        let notes: Vec<_> = self.notes.drain(noted..).collect();

        for (index, line) in self.lines.iter_mut().enumerate().skip(first_line) {
            let [total] = line.totals[..] else { continue };
            self.budget.hold(notes.len() + criticals.len() * line.natural_faces.len()).at(challenge.span)?;
            let mut tests = challenge.thresholds.iter().zip(&thresholds);
            let passes = tests.all(|(threshold, value)| threshold.comparison.holds(total, *value));
            let critical = challenge.criticals.iter().zip(&criticals).find(|(rule, value)| {
                let holds = |number| rule.comparison.holds(number, **value);
                match rule.natural {
                    Some(wanted) => line.natural_faces.iter().any(|(kind, face)| *kind == wanted && holds(*face)),
                    None => holds(total),
                }
            });
            let gives = critical.map(|(rule, _)| &rule.gives);
            let verdict = match gives {
                Some(Gives::Critical(Critical::Success)) => Verdict::CriticalSuccess,
                Some(Gives::Critical(Critical::Failure)) => Verdict::CriticalFailure,
                _ if passes => Verdict::Success,
                _ => Verdict::Failure,
            };
            line.verdict = Some((verdict, challenge.span));
            line.verdict_words = Some(match gives {
                Some(Gives::Name(name)) => Phrase::text(&**name),
                _ => verdict.phrase(),
            });
            self.notes.extend(notes.iter().map(|note| Note { line: index, ..note.clone() }));
        }
        Ok(())
    }
}
