//! One test of a game, with the arguments that the player gave it.

use std::sync::Arc;

use super::arguments::{bounded, invalid};
use super::damage::Damage;
use super::formula::{Reads, Scope, Seen, Value, size_of_all, whole_or};
use super::given::Given;
use super::parameters::Kind;
use super::push::{self, EarlierFaces, PoolDie};
use super::rules::Rules;
use super::throw::Throw;
use super::{Play, layout, modifier};
use crate::error::{At, Problem, Result, Unlocated};
use crate::reader::Roll;
use crate::roll::Roller;
use crate::roll::outcome::{GameResult, Results, Sign, Working};
use crate::span::Span;
use crate::tree::Program;

#[derive(Debug)]
pub(crate) struct Test {
    pub(super) rules: Arc<Rules>,
    pub(super) given: Given,
    /// The arguments, and then the values that follow from them.
    fixed: Vec<Value>,
    /// For a second throw, what becomes of each die of each lot.
    pushed: Vec<Vec<PoolDie>>,
    pub(super) damage: Option<Damage>,
}

/// Dice of one group that are drawn together.
#[derive(Clone, Copy)]
pub(super) struct Lot<'t> {
    pub group: usize,
    /// Their number, unless the group's formula gives it.
    pub count: Option<usize>,
    /// For a second throw, what becomes of each.
    pub earlier: &'t [PoolDie],
}

impl Test {
    /// A fault that is in no one argument is put at `heading`.
    pub(super) fn new(rules: &Arc<Rules>, given: Given, heading: Span) -> Result<Self> {
        let mut test =
            Self { rules: Arc::clone(rules), fixed: given.values.clone(), given, pushed: Vec::new(), damage: None };
        for formula in &rules.fixed {
            let value = formula.value(&test.scope()).at(heading)?;
            test.fixed.push(value);
        }
        for refusal in &rules.refusals {
            if refusal.applies(&test.scope()).at(heading)? {
                let read = Reads::of(refusal.formulas()).arguments;
                let spans = test.given.spans.iter().enumerate().filter(|(index, _)| read >> index & 1 == 1);
                let last = spans.filter_map(|(_, span)| *span).max_by_key(|span| span.start);
                return Err(invalid(refusal.phrase(&test.scope()).at(heading)?).at(last.unwrap_or(heading)));
            }
        }
        if let Some(faces) = &test.given.push {
            test.pushed = push::choose(&test, faces).at(faces.span)?;
        }
        Ok(test)
    }

    /// The same test on dice that have fallen already, some of which are thrown again.
    pub(super) fn pushing(&self, faces: EarlierFaces) -> Result<Self> {
        let span = faces.span;
        let (index, _) = self.rules.parameters.of_kind(Kind::Push).ok_or(Problem::NoEarlierDice).at(span)?;
        let mut given = Given { push: Some(faces), ..self.given.clone() };
        given.values[index] = true.into();
        given.spans[index] = Some(span);
        Ok(Self { damage: self.damage.clone(), ..Self::new(&self.rules, given, span)? })
    }

    /// Otherwise all its dice are those of the notation.
    pub(crate) fn has_own_dice(&self) -> bool {
        self.rules.roll.is_none()
    }

    /// Whether the notation that it judges leaves out something that the player typed.
    pub(super) fn has_unseen_arguments(&self) -> bool {
        let modifier = self.rules.parameters.of_kind(Kind::Modifier).map_or(0, |(index, _)| 1 << index);
        self.given.bits() & !(self.rules.in_the_roll() | modifier) != 0
    }

    /// What is known before any die is drawn.
    pub(super) fn scope(&self) -> Scope<'_> {
        let counters = self.rules.folds.empty();
        Scope { fixed: &self.fixed, given: self.given.bits(), counters, rolled: Value::Missing, die: Seen::default() }
    }

    /// Its dice in the order of drawing: those that were typed as letters, and then the other groups.
    pub(super) fn lots(&self) -> impl Iterator<Item = Lot<'_>> {
        let typed = self.given.lettered.iter().map(|(group, count)| (*group, Some(*count)));
        let others = self.rules.groups.iter().enumerate().filter(|(_, group)| group.letter.is_none());
        let all = typed.chain(others.map(|(group, _)| (group, None)));
        all.enumerate().map(|(index, (group, count))| match self.pushed.get(index) {
            Some(earlier) => Lot { group, count: Some(earlier.len()), earlier },
            None => Lot { group, count, earlier: &[] },
        })
    }

    pub(crate) fn roll(&self, play: &Play, roll: &Roll, mut roller: Roller<'_>) -> Result<Results> {
        let verdict = &self.rules.verdict;
        roller.pay(size_of_all(verdict.formulas(false).chain(&self.rules.fixed))).at(play.span())?;
        if !self.has_own_dice() {
            return self.judge_notation(play, roller.run(roll.program())?).at(play.span());
        }
        let throw = Throw::of(self, &mut roller).at(play.span())?;
        let added = modifier::total_in(roller.run_first(roll.program())?).at(play.span())?;
        let scope = Scope { rolled: Value::Whole(added), ..throw.scope };
        let damage = self.damage.as_ref().map(|damage| damage.roll_for(&scope)).transpose().at(play.span())?;
        let mut results = match damage.flatten() {
            Some(damage) => roller.run(damage.program()).map_err(|error| error.moved_to(play.span()))?,
            None => roller.run(&Program::from(Vec::new()))?,
        };
        let (total, game) = self.judge_dice(play, roll, &throw, &scope).at(play.span())?;
        results.lines.iter_mut().take(1).for_each(|line| line.totals = vec![total.into()]);
        Ok(Results { game: Some(game), ..results })
    }

    fn judge_dice(
        &self,
        play: &Play,
        roll: &Roll,
        throw: &Throw<'_>,
        scope: &Scope<'_>,
    ) -> Unlocated<(i64, GameResult)> {
        let verdict = &self.rules.verdict;
        let mut working = modifier::working(roll, play.heading.clone(), layout::groups(throw, scope)?);
        working.constant = bounded(working.constant.checked_add(whole_or(self.rules.adjustment.as_ref(), 0, scope)?))?;
        let words = verdict.phrase(&verdict.judge(scope, false)?);
        let total = verdict.total.whole(scope)?;
        working.uncapped = Some(whole_or(self.rules.uncapped.as_ref(), total, scope)?).filter(|sum| *sum != total);
        Ok((total, GameResult { working: Some(working), verdict: words }))
    }

    /// Judges the last total of an ordinary roll.
    fn judge_notation(&self, play: &Play, results: Results) -> Unlocated<Results> {
        let last = results.lines.iter().filter(|row| row.counts).flat_map(|row| &row.totals).next_back();
        let scope = last.map(|total| Scope { rolled: Value::of_total(*total), ..self.scope() });
        let judgement = scope.map(|scope| self.rules.verdict.judge(&scope, false)).transpose()?;
        let verdict = judgement.and_then(|judgement| self.rules.verdict.phrase(&judgement));
        let working = match &results.lines[..] {
            [only] if self.has_unseen_arguments() && only.totals.len() == 1 => {
                let terms = vec![(Sign::Plus, only.span)];
                Some(Working { heading: play.heading.clone(), groups: Vec::new(), terms, constant: 0, uncapped: None })
            }
            _ => None,
        };
        Ok(Results { game: Some(GameResult { working, verdict }), ..results })
    }
}
