//! The odds of all that a program gives, and their gathering from one roll after another.

use std::collections::HashMap;

use super::chances::{Chances, Lost};
use super::cost::Tried;
use super::dense::both;
use crate::budget::Budget;
use crate::error::Result;
use crate::number::Number;
use crate::roll::outcome::{Results, Verdict};
use crate::span::Span;

const VERDICTS: [Verdict; 4] = [Verdict::CriticalSuccess, Verdict::Success, Verdict::Failure, Verdict::CriticalFailure];
/// An entry of a hash map that may be half empty, and its copy in the result.
const BYTES_PER_ENTRY: usize = 100;

#[derive(Default)]
pub(super) struct Tabulation {
    pub columns: Vec<Column>,
    /// The column of each total. The runs of a repeat may share one.
    pub order: Vec<usize>,
    pub texts: Vec<(String, f64)>,
    /// The chance of a roll that neither fails nor is cut.
    pub mass: f64,
    pub lost: Lost,
    /// Not every roll has the same number of totals.
    pub is_ragged: bool,
}

/// The odds of one total.
pub(super) struct Column {
    pub points: Vec<(Number, f64)>,
    /// Whether there may be totals below, and above, all of the points.
    pub open: [bool; 2],
    pub verdicts: Vec<(Verdict, f64)>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Ledger {
    totals: Vec<Account>,
    texts: HashMap<String, f64>,
    fewest_totals: Option<usize>,
    pub mass: f64,
    pub lost: Lost,
}

struct Account {
    values: HashMap<Number, f64>,
    verdicts: [f64; VERDICTS.len()],
    span: Span,
}

impl Tabulation {
    pub fn of_one_total(total: Chances, span: Span) -> Self {
        let mass = total.mass();
        let column = Column { points: total.points, open: total.lost.open, verdicts: Vec::new(), span };
        Self { columns: vec![column], order: vec![0], mass, lost: total.lost, ..Self::default() }
    }
}

impl Column {
    /// Multiplies every chance by that of something independent.
    pub fn scale(&mut self, factor: f64) {
        self.points.iter_mut().for_each(|(_, chance)| *chance = both(*chance, factor));
        self.verdicts.iter_mut().for_each(|(_, chance)| *chance = both(*chance, factor));
    }
}

impl Ledger {
    pub fn record(&mut self, roll: Result<Results>, weight: f64, budget: &mut Budget) -> Tried<()> {
        let results = match roll {
            Ok(results) => results,
            Err(error) => {
                self.lost.fail(weight, &error);
                return Ok(());
            }
        };
        let counted = results.lines.iter().filter(|line| line.counts);
        let mut count = 0;
        for (line, total) in counted.flat_map(|line| line.totals.iter().map(move |total| (line, *total))) {
            if count == self.totals.len() {
                budget.store(8, BYTES_PER_ENTRY)?;
                self.totals.push(Account { values: HashMap::new(), verdicts: Default::default(), span: line.span });
            }
            let account = &mut self.totals[count];
            let sum = account.values.entry(total).or_default();
            if *sum == 0.0 { budget.store(1, BYTES_PER_ENTRY) } else { budget.compute(1, 80) }?;
            *sum += weight;
            let verdict = line.verdict.and_then(|(verdict, _)| VERDICTS.iter().position(|known| *known == verdict));
            verdict.into_iter().for_each(|verdict| account.verdicts[verdict] += weight);
            count += 1;
        }
        if let Some(text) = results.text {
            let bytes = text.capacity();
            let sum = self.texts.entry(text).or_default();
            if *sum == 0.0 { budget.store(1, 2 * BYTES_PER_ENTRY + bytes) } else { budget.compute(1, 80) }?;
            *sum += weight;
        }
        self.fewest_totals = Some(self.fewest_totals.map_or(count, |fewest| fewest.min(count)));
        self.mass += weight;
        Ok(())
    }

    /// The odds, where the weights add up to `whole`. Unless they are `complete`, no range is known.
    pub fn into_tabulation(self, whole: f64, complete: bool) -> Tabulation {
        let column = |account: Account| {
            let mut points: Vec<_> = account.values.into_iter().map(|(value, sum)| (value, sum / whole)).collect();
            points.sort_unstable_by_key(|(value, _)| *value);
            let verdicts = VERDICTS.into_iter().zip(account.verdicts.map(|sum| sum / whole));
            let verdicts = verdicts.filter(|(_, chance)| *chance > 0.0).collect();
            Column { points, open: [!complete; 2], verdicts, span: account.span }
        };
        Tabulation {
            order: (0..self.totals.len()).collect(),
            is_ragged: self.fewest_totals.is_some_and(|fewest| fewest < self.totals.len()),
            columns: self.totals.into_iter().map(column).collect(),
            texts: self.texts.into_iter().map(|(text, sum)| (text, sum / whole)).collect(),
            mass: self.mass / whole,
            lost: Lost { failed: self.lost.failed / whole, ..self.lost },
        }
    }
}
