//! The odds of a game: the judge that decides a roll, on every state of the counters.

mod falls;
mod weights;

use indexmap::IndexMap;

use weights::{WORK_PER_STEP, WORK_TO_FILE, Weights, pay};

use super::damage::Damage;
use super::formula::{Reads, Scope, Value, size_of_all};
use super::test::Test;
use super::verdict::{Judgement, Row};
use super::{Play, modifier};
use crate::budget::Budget;
use crate::draw::Draw;
use crate::error::{At, ErrorKind, Problem, Result, Unlocated};
use crate::limits::Limit;
use crate::odds::{Distribution, Method, Odds};
use crate::reader::Roll;
use crate::roll::outcome::Verdict;
use crate::words::{Language, Phrase, Worded, phrase};

/// The steps that it takes to put one verdict into words, and to keep a byte of those.
const WORK_TO_WORD: usize = 2_000;
const WORK_PER_BYTE: usize = 50;
/// Where a tail was cut, an end that is rarer than this is taken to be the cut, and no true end.
const RAREST_END: f64 = 1e-11;

/// What came of judging every case.
struct Tally {
    totals: Weights<i64>,
    judgements: Weights<Judgement>,
    /// The chance of the usual damage, of the doubled one, and of none.
    hits: [f64; 3],
}

impl Test {
    pub(crate) fn odds(&self, play: &Play, roll: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
        if !self.has_own_dice() {
            let odds = budget.at_most(Limit::OddsWork, budget.left(Limit::OddsWork) / 10 * 8, |budget| {
                roll.odds_within(source, budget)
            })?;
            return self.judge_all(Odds { texts: Vec::new(), ..odds }, budget).map(|(odds, _)| odds).at(play.span());
        }
        let modifier = modifier::odds(roll, source, budget)?;
        let (mut odds, hits) = self.judge_all(modifier, budget).at(play.span())?;
        if let Some(damage) = &self.damage {
            add_damage(&mut odds, damage, hits, source, budget).at(play.span())?;
            odds.totals[0] = odds.totals[0].clone().of_notation(play.game.name());
        }
        Ok(odds)
    }

    /// `rolled` are the odds of the notation: of the modifier, or of all of an ordinary roll.
    fn judge_all(&self, mut rolled: Odds, budget: &mut Budget) -> Unlocated<(Odds, [f64; 3])> {
        if self.has_own_dice() {
            exact_total(&rolled, budget)?;
        }
        let Some(values) = rolled.totals.pop() else { return Ok((rolled, [0.0; 3])) };
        let tally = self.tally(&values, budget)?;
        let besides = self.rules.besides.iter().map(|row| self.chance_of(row, &values, budget));
        rolled.besides = besides.filter(|row| !matches!(row, Ok((_, 0.0)))).collect::<Unlocated<_>>()?;
        rolled.verdicts = self.verdicts(&tally.judgements, budget)?;
        let mut totals = values.clone();
        if self.has_own_dice() {
            totals = distribution(&tally.totals, [values.lowest().is_some(), values.highest().is_some()]);
            rolled.method = with_tail(rolled.method, tally.totals.cut);
        }
        if tally.judgements.iter().all(|(judgement, _)| judgement.outcome != 0) {
            let chance = |outcome| {
                tally
                    .judgements
                    .iter()
                    .filter(|(it, _)| it.outcome == outcome)
                    .fold(0.0, |sum, (_, chance)| sum + chance)
            };
            totals = totals.judged(vec![
                (Verdict::Success, f64::min(chance(1), 1.0)),
                (Verdict::Failure, f64::min(chance(-1), 1.0)),
            ]);
        }
        rolled.totals.push(totals);
        Ok((rolled, tally.hits))
    }

    fn tally(&self, values: &Distribution, budget: &mut Budget) -> Unlocated<Tally> {
        let verdict = &self.rules.verdict;
        let of_damage = || self.damage.iter().flat_map(|damage| damage.rule.test.iter().chain(&damage.rule.critical));
        let formulas = || verdict.formulas(true).chain(of_damage());
        let mut tally = Tally { totals: Weights::none(), judgements: Weights::none(), hits: [0.0; 3] };
        let cut = self.each_case(Reads::of(formulas()), size_of_all(formulas()), values, budget, |scope, chance| {
            if self.has_own_dice() {
                tally.totals.add(verdict.total.whole(scope)?, chance)?;
            }
            if let Some(damage) = &self.damage {
                tally.hits[damage.choice(scope)?.unwrap_or(2)] += chance;
            }
            tally.judgements.add(verdict.judge(scope, true)?, chance)
        })?;
        tally.totals.cut = cut;
        Ok(tally)
    }

    fn chance_of(&self, row: &Row, values: &Distribution, budget: &mut Budget) -> Unlocated<(Phrase, f64)> {
        let mut sum = 0.0;
        self.each_case(Reads::of(row.formulas()), size_of_all(row.formulas()), values, budget, |scope, chance| {
            sum += if row.applies(scope)? { chance } else { 0.0 };
            Ok(())
        })?;
        Ok((row.phrase(&self.scope())?, sum))
    }

    /// Visits every state of the counters that are read, with every value of the notation, and gives the chance that was cut off.
    fn each_case(
        &self,
        reads: Reads,
        size: usize,
        values: &Distribution,
        budget: &mut Budget,
        mut visit: impl FnMut(&Scope<'_>, f64) -> Unlocated<()>,
    ) -> Unlocated<f64> {
        let falls = falls::of(self, reads.counters, budget)?;
        let cases = falls.len().saturating_mul(values.chances().len());
        pay(budget, cases, 2 * WORK_TO_FILE + size * WORK_PER_STEP).map_err(|problem| {
            match values.chances().len() {
                2.. if self.has_own_dice() => of_modifier(&problem),
                _ => problem,
            }
        })?;
        let mut scope = self.scope();
        for (value, value_chance) in values.chances() {
            scope.rolled =
                if self.has_own_dice() { Value::Whole(modifier::as_whole(*value)?) } else { Value::of_total(*value) };
            for (counters, chance) in falls.iter() {
                scope.counters = *counters;
                visit(&scope, chance * value_chance)?;
            }
        }
        Ok(falls.cut)
    }

    /// From the best to the worst. Rows that have the same words count as one.
    fn verdicts(&self, judgements: &Weights<Judgement>, budget: &mut Budget) -> Unlocated<Vec<(Phrase, f64)>> {
        pay(budget, judgements.len(), WORK_TO_WORD)?;
        let mut by_words = IndexMap::<_, _, foldhash::fast::RandomState>::default();
        for (judgement, chance) in judgements.sorted().into_iter().rev() {
            let phrase = self.rules.verdict.phrase(&judgement);
            let in_every_language = phrase.iter().flat_map(|words| Language::all().map(|language| words.say(language)));
            pay(budget, in_every_language.map(|text| text.len()).sum(), WORK_PER_BYTE)?;
            by_words.entry(phrase.as_ref().map(Phrase::to_string)).or_insert((phrase, 0.0)).1 += chance;
        }
        if by_words.keys().all(Option::is_none) {
            return Ok(Vec::new());
        }
        let nothing =
            || if self.has_own_dice() { phrase!("game-odds-no-verdict") } else { phrase!("game-odds-no-band") };
        Ok(by_words.into_values().map(|(phrase, chance)| (phrase.unwrap_or_else(nothing), chance)).collect())
    }
}

/// Adds the damage as a second total, which is 0 on a miss.
fn add_damage(
    odds: &mut Odds,
    damage: &Damage,
    hits: [f64; 3],
    source: &mut dyn Draw,
    budget: &mut Budget,
) -> Unlocated<()> {
    let mut totals = Weights::none();
    let mut ends = [true; 2];
    for (roll, hit) in damage.rolls.iter().zip(hits).filter(|(_, hit)| *hit > 0.0) {
        let own = modifier::odds(roll, source, budget).map_err(|error| error.problem().clone())?;
        let values = exact_total(&own, budget)?;
        pay(budget, values.chances().len(), WORK_TO_FILE)?;
        values
            .chances()
            .iter()
            .try_for_each(|(value, chance)| totals.add(modifier::as_whole(*value)?, chance * hit))?;
        ends = [ends[0] && values.lowest().is_some(), ends[1] && values.highest().is_some()];
        if let Method::Cut { tail } = own.method {
            odds.method = with_tail(odds.method, tail * hit);
        }
    }
    if hits[2] > 0.0 {
        totals.add(0, hits[2])?;
    }
    odds.totals.push(distribution(&totals, ends).of_notation(&damage.text));
    Ok(())
}

/// The one total of a modifier, whose odds must not be simulated.
fn exact_total<'o>(odds: &'o Odds, budget: &Budget) -> Unlocated<&'o Distribution> {
    match (&odds.totals[..], &odds.texts[..], odds.method) {
        (_, _, Method::Simulated { .. }) => Err(of_modifier(&Problem::over(Limit::OddsWork, budget.limits()))),
        ([only], [], _) => Ok(only),
        _ => Err(Problem::NeedsNumber),
    }
}

fn of_modifier(problem: &Problem) -> Problem {
    Problem::Other(ErrorKind::Limit, phrase!("game-odds-modifier", problem = problem.phrase()))
}

fn distribution(totals: &Weights<i64>, [has_lowest, has_highest]: [bool; 2]) -> Distribution {
    let sorted = totals.sorted();
    let is_an_end = |end: Option<&(i64, f64)>| totals.cut == 0.0 || end.is_some_and(|(_, chance)| *chance > RAREST_END);
    Distribution::of_whole_numbers(
        &sorted,
        has_lowest && is_an_end(sorted.first()),
        has_highest && is_an_end(sorted.last()),
    )
}

fn with_tail(method: Method, more: f64) -> Method {
    match method {
        Method::Cut { tail } => Method::Cut { tail: tail + more },
        Method::Exact if more > 0.0 => Method::Cut { tail: more },
        other => other,
    }
}
