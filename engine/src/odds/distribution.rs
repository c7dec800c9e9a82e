//! The odds of one total.

use std::sync::Arc;

use super::chances::contest;
use super::dense::NEGLIGIBLE;
use super::tabulation::Column;
use crate::number::Number;
use crate::roll::outcome::Verdict;

/// The odds of one total. Its mean, deviation and quantiles are among the rolls that give it.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// The runs of a repeat share it. Making a slice of it would copy what may be millions.
    chances: Arc<Vec<(Number, f64)>>,
    ends: [Option<Number>; 2],
    verdicts: Vec<(Verdict, f64)>,
    notation: Arc<str>,
    is_yes_or_no: bool,
}

/// How one total compares with another, rolled apart from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contest {
    /// The chance that the first is higher.
    pub higher: f64,
    /// The chance of a tie.
    pub equal: f64,
    /// The chance that the first is lower.
    pub lower: f64,
}

impl Distribution {
    /// Of whole totals in rising order. An end is not known where an endless tail was cut.
    pub(crate) fn of_whole_numbers(totals: &[(i64, f64)], has_lowest: bool, has_highest: bool) -> Self {
        let chances: Vec<_> = totals.iter().map(|(total, chance)| (Number::from(*total), *chance)).collect();
        let ends = [chances.first().filter(|_| has_lowest), chances.last().filter(|_| has_highest)]
            .map(|end| end.map(|(total, _)| *total));
        Self { chances: chances.into(), ends, verdicts: Vec::new(), notation: "".into(), is_yes_or_no: false }
    }

    /// With the chances of a game's success and failure.
    pub(crate) fn judged(self, verdicts: Vec<(Verdict, f64)>) -> Self {
        Self { verdicts, ..self }
    }

    pub(crate) fn of_notation(self, notation: &str) -> Self {
        Self { notation: notation.into(), ..self }
    }

    /// Each value and its chance, in rising order. Chances too small for a double are left out.
    pub fn chances(&self) -> &[(Number, f64)] {
        &self.chances
    }

    /// The chance of a total that is `wanted`.
    pub fn chance(&self, wanted: impl Fn(Number) -> bool) -> f64 {
        let chances = self.chances.iter().filter(|(value, _)| wanted(*value));
        chances.fold(0.0, |sum: f64, (_, chance)| sum + chance).min(1.0)
    }

    /// The average.
    pub fn mean(&self) -> f64 {
        let median = self.quantile(0.5).to_f64();
        median + self.average(|value| value - median)
    }

    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.average(|value| (value - mean).powi(2)).sqrt()
    }

    /// The least value that at least this share of the rolls stay at or below: 0.5 for the median.
    pub fn quantile(&self, share: f64) -> Number {
        // Rounding must not push a share that is met exactly on to the next value.
        let mut missing = share * self.chance(|_| true) * (1.0 - 1e-12);
        let reached = self.chances.iter().find(|(_, chance)| {
            missing -= chance;
            missing <= 0.0
        });
        reached.or(self.chances.last()).map_or(Number::ZERO, |(value, _)| *value)
    }

    /// The lowest total that can be rolled, if there is one and it is known.
    pub fn lowest(&self) -> Option<Number> {
        self.ends[0]
    }

    /// The highest total that can be rolled, if there is one and it is known.
    pub fn highest(&self) -> Option<Number> {
        self.ends[1]
    }

    /// Each verdict that the total can get, and its chance. There is none unless it has a test.
    pub fn verdicts(&self) -> &[(Verdict, f64)] {
        &self.verdicts
    }

    /// Whether the total is a comparison, which gives 1 for yes and 0 for no.
    pub fn is_yes_or_no(&self) -> bool {
        self.is_yes_or_no
    }

    /// The part of the roll that gives this total. It may be empty, as for the sum of a repeat.
    pub fn notation(&self) -> &str {
        &self.notation
    }

    /// How this total compares with an independent one.
    pub fn against(&self, other: &Self) -> Contest {
        let [higher, equal, lower] = contest(&self.chances, &other.chances).map(|chance| chance.min(1.0));
        Contest { higher, equal, lower }
    }

    pub(super) fn new(column: Column, notation: &str, is_yes_or_no: bool) -> Self {
        let Column { mut points, open, verdicts, .. } = column;
        let end = |point: Option<&(Number, f64)>, is_open: bool| point.filter(|_| !is_open).map(|(value, _)| *value);
        let ends = [end(points.first(), open[0]), end(points.last(), open[1])];
        if points.iter().any(|(_, chance)| *chance > NEGLIGIBLE) {
            points.retain(|(_, chance)| *chance > NEGLIGIBLE);
        }
        points.iter_mut().for_each(|(_, chance)| *chance = chance.min(1.0));
        let verdicts = verdicts.into_iter().map(|(verdict, chance)| (verdict, chance.min(1.0))).collect();
        Self { chances: points.into(), ends, verdicts, notation: notation.into(), is_yes_or_no }
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.chances.iter().map(|(value, chance)| of(value.to_f64()) * chance).sum::<f64>() / self.chance(|_| true)
    }
}
