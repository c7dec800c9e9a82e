//! Odds add up, and agree with the roller.

use std::collections::BTreeMap;

use dicegate_engine::odds::{Distribution, Method, Odds};
use dicegate_engine::{Budget, Draw, ErrorKind, Faces, Outcome, Problem, Roll};

use crate::{dice, limits, refused};

/// How far two chances may differ, and two fractions that were summed in different orders.
pub const SLACK: f64 = 1e-9;
/// A roll is tried on every sequence of faces if it has no more than so many.
const MOST_SEQUENCES: u64 = 100;

/// Odds in a form that can be compared, however they were found.
#[derive(Debug, Default)]
pub struct Table {
    /// For each total, its values and their chances.
    pub totals: Vec<Vec<(f64, f64)>>,
    pub texts: BTreeMap<String, f64>,
    pub failure: f64,
}

impl Table {
    /// It is `None` for an estimate, and where a limit may stop the roll.
    pub fn exact(odds: &Odds) -> Option<Self> {
        let is_limited = odds.failure().is_some_and(|(_, error)| error.kind() == ErrorKind::Limit);
        let points = |total: &Distribution| total.chances().iter().map(|(at, chance)| (at.to_f64(), *chance)).collect();
        (!is_limited && !matches!(odds.method(), Method::Simulated { .. })).then(|| Self {
            totals: odds.totals().iter().map(points).collect(),
            texts: odds.texts().iter().cloned().collect(),
            failure: odds.failure().map_or(0.0, |(chance, _)| chance),
        })
    }

    pub fn has_totals_of(&self, other: &Self) -> bool {
        (0..self.totals.len().max(other.totals.len())).all(|index| {
            let [ours, theirs] = [self, other].map(|table| table.totals.get(index).into_iter().flatten().copied());
            let mut differences: Vec<_> = ours.chain(theirs.map(|(value, chance)| (value, -chance))).collect();
            differences.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut by_value = differences.chunk_by(|a, b| are_close(a.0, b.0));
            by_value.all(|alike| alike.iter().map(|(_, chance)| chance).sum::<f64>().abs() < SLACK)
        })
    }

    pub fn has_texts_of(&self, other: &Self) -> bool {
        let chance = |table: &Self, text| table.texts.get(text).copied().unwrap_or(0.0);
        self.texts.keys().chain(other.texts.keys()).all(|text| (chance(self, text) - chance(other, text)).abs() < SLACK)
    }

    fn add(&mut self, outcome: &Outcome<'_>, chance: f64) {
        self.totals.resize(self.totals.len().max(outcome.totals().count()), Vec::new());
        self.totals.iter_mut().zip(outcome.totals()).for_each(|(points, total)| points.push((total.to_f64(), chance)));
        if let Some(text) = outcome.text() {
            *self.texts.entry(text.to_owned()).or_default() += chance;
        }
    }
}

/// Checks the odds of a roll of `text` that gave `outcome`, and gives them if they are exact.
pub fn check(roll: &Roll, text: &str, outcome: Option<&Outcome<'_>>) -> Option<Table> {
    let odds = roll.odds(&mut dice()).inspect_err(|error| refused(error, text)).ok()?;
    odds.failure().iter().for_each(|(_, error)| refused(error, text));
    adds_up(&odds);
    let exact = Table::exact(&odds)?;
    for (index, total) in outcome.iter().flat_map(|outcome| outcome.totals()).enumerate() {
        let is_foreseen = exact.totals[index].iter().any(|(value, _)| are_close(*value, total.to_f64()));
        assert!(is_foreseen, "{total} was rolled, and has no chance in {exact:?}");
    }
    if let Some(forced) = by_force(roll) {
        let agree = exact.has_totals_of(&forced) && exact.has_texts_of(&forced);
        assert!(agree && are_close(exact.failure, forced.failure), "the odds are {exact:?}, the rolls {forced:?}");
    }
    Some(exact)
}

pub fn adds_up(odds: &Odds) {
    let failure = odds.failure().map_or(0.0, |(chance, _)| chance);
    let texts: f64 = odds.texts().iter().map(|(_, chance)| chance).sum();
    assert!(texts + failure < 1.0 + SLACK, "{odds:?}");
    for (index, total) in odds.totals().iter().enumerate() {
        let chances = total.chances();
        let sum = failure + chances.iter().map(|(_, chance)| chance).sum::<f64>();
        // A roll may give a text in place of its first total, and later ones only sometimes.
        assert!(sum < 1.0 + SLACK && (index > 0 || sum + texts > 1.0 - SLACK), "{sum} is the sum of {odds:?}");
        assert!(chances.iter().all(|(_, chance)| *chance >= 0.0), "{total:?}");
        assert!(chances.is_sorted_by(|a, b| a.0 < b.0), "{total:?}");
        assert!(total.mean().is_finite() && total.deviation().is_finite(), "{total:?}");
        assert!(total.lowest().is_none_or(|lowest| lowest <= total.quantile(0.0)), "{total:?}");
        assert!(total.highest().is_none_or(|highest| highest >= total.quantile(1.0)), "{total:?}");
    }
}

fn are_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= SLACK * a.abs().max(1.0)
}

/// The odds from rolling every sequence of faces, if there are few.
fn by_force(roll: &Roll) -> Option<Table> {
    let (mut table, mut meter, mut limits) = (Table::default(), Meter::default(), limits());
    limits.work /= 10;
    loop {
        let result = roll.roll_within(&mut meter, &mut Budget::new(limits));
        let sequences = meter.wheels.iter().fold(1, |product: u64, (_, sides)| product.saturating_mul(*sides));
        match result {
            _ if sequences > MOST_SEQUENCES => return None,
            Ok(outcome) => table.add(&outcome, 1.0 / sequences as f64),
            Err(error) if error.kind() == ErrorKind::Limit => return None,
            Err(_) => table.failure += 1.0 / sequences as f64,
        }
        if !meter.advance() {
            return Some(table);
        }
    }
}

/// Dice that count through their sides, as the wheels of a meter do.
#[derive(Default)]
struct Meter {
    /// The side that each die shows, and how many it has.
    wheels: Vec<(u64, u64)>,
    drawn: usize,
}

impl Meter {
    fn advance(&mut self) -> bool {
        let Some(turning) = self.wheels.iter().rposition(|(side, sides)| side + 1 < *sides) else { return false };
        self.wheels.truncate(turning + 1);
        self.wheels[turning].0 += 1;
        self.drawn = 0;
        true
    }
}

impl Draw for Meter {
    fn draw(&mut self, faces: Faces) -> Result<i64, Problem> {
        if self.drawn == self.wheels.len() {
            self.wheels.push((0, faces.sides()));
        }
        self.drawn += 1;
        Ok(faces.on_side(self.wheels[self.drawn - 1].0))
    }
}
