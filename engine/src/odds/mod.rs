//! The odds of a roll: how likely each total, verdict and sentence is.
//!
//! ```
//! use dicegate_engine::odds::Method;
//! use dicegate_engine::{Fair, Reader};
//!
//! let odds = Reader::default().read("2d20kh1+5")?.odds(&mut Fair::from_system())?;
//! assert_eq!(odds.method(), Method::Exact);
//!
//! let total = &odds.totals()[0];
//! assert!((total.chance(|total| total >= 15.into()) - 0.7975).abs() < 1e-12);
//! assert_eq!((total.lowest(), total.highest()), (Some(6.into()), Some(25.into())));
//! # Ok::<(), dicegate_engine::Error>(())
//! ```
//!
//! Three methods are tried in turn, within one budget, [`Limits::odds_work`](crate::Limits):
//!
//! 1. Arithmetic and pools are solved from their shape: sums by convolution, and keeping and
//!    dropping face by face.
//! 2. The roller is led through every way in which the rest can go, with the solved parts standing
//!    as single draws. That is how references, branches, verdicts and sentences get their odds.
//! 3. The roll is simulated.
//!
//! Exact odds leave out the chance that an unusually long run of rerolls or explosions passes the
//! limits of a roll.

mod alike;
mod capped;
mod chances;
mod cost;
mod dense;
mod distribution;
mod enumerate;
mod exact;
mod linear;
mod mixture;
mod pool;
mod score;
mod select;
mod simulate;
mod solver;
mod survey;
mod tabulation;
mod turn;

pub use distribution::{Contest, Distribution};
use tabulation::Tabulation;

use crate::budget::Budget;
use crate::draw::Draw;
use crate::error::{Error, Problem, Result};
use crate::limits::Limit;
use crate::reader::Roll;
use crate::span::Span;
use crate::words::Phrase;

/// The result of [`Roll::odds`] and of [`Plan::odds`](crate::Plan::odds).
///
/// Every chance is a share of all rolls. So those of one total add up to 1, less the chance that
/// the roll [fails](Self::failure), is [cut](Method::Cut), or gives no such total.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) method: Method,
    pub(crate) totals: Vec<Distribution>,
    pub(crate) texts: Vec<(String, f64)>,
    pub(crate) verdicts: Vec<(Phrase, f64)>,
    pub(crate) besides: Vec<(Phrase, f64)>,
    pub(crate) failure: Option<(f64, Error)>,
}

/// How odds were found, and so how far they can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Exact, to the precision of doubles.
    Exact,
    /// Exact, but for rolls so unlikely that they were left out.
    Cut {
        /// The chance of those rolls, or a bound on it. It is below 1e-12.
        tail: f64,
    },
    /// Estimated by rolling.
    Simulated {
        /// How many rolls were made.
        rolls: u64,
        /// The most that any one chance is off by, 95 times in 100.
        margin: f64,
    },
}

impl Roll {
    /// Works out its odds. Faces are drawn from `source` only if they have to be simulated.
    ///
    /// It is an error if the roll always fails, or if not even a useful simulation fits the limits.
    pub fn odds(&self, source: &mut dyn Draw) -> Result<Odds> {
        self.odds_within(source, &mut Budget::new(*self.limits()))
    }

    /// The same as a part of a larger command.
    pub fn odds_within(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
        find(&self.without_custom_criticals(), source, budget).map_err(|error| self.locate(error))
    }
}

impl Odds {
    pub(crate) fn of_constant(value: i64) -> Self {
        let totals = vec![Distribution::of_whole_numbers(&[(value, 1.0)], true, true)];
        Self {
            method: Method::Exact,
            totals,
            texts: Vec::new(),
            verdicts: Vec::new(),
            besides: Vec::new(),
            failure: None,
        }
    }

    /// How they were found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The odds of each of an outcome's [totals](crate::Outcome::totals), each taken by itself.
    pub fn totals(&self) -> &[Distribution] {
        &self.totals
    }

    /// Each [text](crate::Outcome::text) that the roll can give and its chance, the likeliest first.
    pub fn texts(&self) -> &[(String, f64)] {
        &self.texts
    }

    /// The chance of each of a game's verdicts, from the best to the worst.
    pub fn game_verdicts(&self) -> &[(Phrase, f64)] {
        &self.verdicts
    }

    /// A game's chances that overlap with its verdicts and with each other, such as that of any Triumph.
    pub fn besides(&self) -> &[(Phrase, f64)] {
        &self.besides
    }

    /// The chance that the roll fails, if it can, and one of the errors that it then gives.
    pub fn failure(&self) -> Option<(f64, &Error)> {
        self.failure.as_ref().map(|(chance, error)| (*chance, error))
    }
}

fn find(roll: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
    let limits = *budget.limits();
    let program = roll.program();
    let too_much = |_| Problem::over(Limit::OddsWork, &limits).at(Span::new(0, roll.notation().len()));

    let trial = budget.share(15, |budget| simulate::trial(program, budget)).map_err(too_much)?;
    // Exact methods do not count dice, so they would not see that a roll passes a limit.
    let is_within_limits = !trial.as_ref().is_some_and(|error| matches!(error.problem(), Problem::Limit { .. }));
    let exact = is_within_limits.then(|| budget.share(60, |budget| exact::odds(program, budget)).ok()).flatten();
    let (tabulation, method) = match exact {
        Some(tabulation) if tabulation.lost.cut > 0.0 => {
            let tail = tabulation.lost.cut;
            (tabulation, Method::Cut { tail })
        }
        Some(tabulation) => (tabulation, Method::Exact),
        None => simulate::odds(program, source, budget).map_err(too_much)?,
    };
    match (tabulation.mass > 0.0, trial.or_else(|| tabulation.lost.error.clone())) {
        (false, Some(error)) => Err(error),
        _ => Ok(publish(tabulation, method, roll)),
    }
}

fn publish(tabulation: Tabulation, method: Method, roll: &Roll) -> Odds {
    let yes_or_no = survey::comparisons(roll.program());
    let mut distinct = Vec::new();
    for column in tabulation.columns {
        let notation = column.span.of(roll.notation());
        let is_yes_or_no = yes_or_no.contains(&column.span);
        distinct.push(Distribution::new(column, notation, is_yes_or_no));
    }
    let totals = tabulation.order.iter().filter_map(|column| distinct.get(*column).cloned()).collect();
    let mut texts = tabulation.texts;
    texts.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let failure = tabulation.lost.error.map(|error| (tabulation.lost.failed.min(1.0), roll.locate(error)));
    Odds { method, totals, texts, verdicts: Vec::new(), besides: Vec::new(), failure }
}
