//! `dicegate roll`, `odds` and `translate`.

use std::cell::RefCell;
use std::future::ready;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;
use dicegate_adapters::console;
use dicegate_engine::translate::Targets;
use dicegate_engine::words::Language;
use dicegate_engine::{Budget, Dialect, Fair, Plan, Request, Rounding, Seed};
use futures_util::FutureExt;

use super::json;
use crate::command::Config;
use crate::command::options::{Options, rounding_named};
use crate::command::{certain_roll, without_prefix};
use crate::features::odds::{self, Bars, Report};
use crate::features::rolls::{self, Dice, Sheetless};
use crate::features::translate::translatable;
use crate::reply::{Refusal, Voice, decimal, percent};
use crate::words::phrase;

const VOICE: Voice<'static> = Voice { language: Language::English, player: None, style: None };
/// The chart in a terminal: its rows, and the columns of its longest bar.
const ROWS: usize = 30;
const COLUMNS: f64 = 50.0;

#[derive(Args)]
pub struct Roll {
    /// The notation to read
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = dialect_names(true))]
    dialect: String,
    #[command(flatten)]
    text: Text,
}

#[derive(Args)]
pub struct Translate {
    /// The notation to read
    #[arg(long, alias = "dialect", default_value = "auto", ignore_case = true, value_parser = dialect_names(true))]
    from: String,
    /// The notation to write
    #[arg(long, ignore_case = true, value_parser = dialect_names(false))]
    to: String,
    #[command(flatten)]
    text: Text,
}

#[derive(Args)]
struct Text {
    /// How tilttek's divisions round: down, up, toward-zero, nearest or half-up
    #[arg(long, default_value = "down", value_parser = rounding)]
    rounding: Rounding,
    /// Print one JSON object, as `batch` does
    #[arg(long)]
    json: bool,
    /// The roll, such as '4d6kh3+2 # strength'
    #[arg(allow_hyphen_values = true)]
    roll: String,
    /// The rest of the roll, when it is not in quotes
    #[arg(hide = true, allow_negative_numbers = true)]
    rest: Vec<String>,
}

impl Roll {
    pub fn roll(self, config: &Config) -> io::Result<ExitCode> {
        let budget = &mut Budget::new(config.limits);
        let rolled = self.text.plan(&self.dialect, config, budget).and_then(|plan| match self.text.json {
            true => json::played(&plan, &mut Fair::from_system(), budget).map(|answer| answer.to_string()),
            false => rolls::show(&plan, &mut Dice::new(Seed::from_system()), budget, VOICE)
                .map(|shown| console::render(&shown.reply(VOICE), &io::stdout())),
        });
        self.text.print(rolled)
    }

    pub fn odds(self, config: &Config) -> io::Result<ExitCode> {
        let answer = self.reports(config).and_then(|reports| {
            Ok(match self.text.json {
                true => json::compared(&reports).to_string(),
                false => {
                    format!("{}{}", console::render(&odds::reply(&reports, VOICE)?, &io::stdout()), chart(&reports))
                }
            })
        });
        self.text.print(answer)
    }

    fn reports(&self, config: &Config) -> Result<Vec<Report>, Refusal> {
        let planner = self.text.planner(&self.dialect, config);
        let budget = RefCell::new(Budget::new(config.limits));
        let whole = self.text.whole();
        let (prefix, text) = without_prefix(&whole);
        let sides = odds::sides(text, prefix, |roll| ready(planner.expand(&roll, &mut budget.borrow_mut())));
        // Nothing here waits.
        let sides = sides.now_or_never().unwrap_or_else(|| Err(phrase!("internal-fault").into()))?;
        let budget = &mut budget.into_inner();
        let plans: Vec<_> = sides.iter().map(|side| planner.plan(side, budget)).collect::<Result<_, _>>()?;
        Report::of_each(&plans, budget)
    }
}

impl Translate {
    pub fn run(self, config: &Config) -> io::Result<ExitCode> {
        let plan = self.text.plan(&self.from, config, &mut Budget::new(config.limits));
        let translated = plan.and_then(|plan| Ok(Targets::default().translate(translatable(&plan)?, &self.to)));
        let translated = match translated {
            Ok(translated) => translated,
            Err(refusal) => return self.text.print(Err(refusal)),
        };
        match &translated {
            _ if self.text.json => writeln!(io::stdout(), "{}", json::translation(&translated))?,
            Ok(translation) => {
                translation.commands().iter().try_for_each(|command| writeln!(io::stdout(), "{command}"))?;
                translation.notices().iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?;
            }
            Err(declined) => writeln!(io::stderr(), "{declined}")?,
        }
        Ok(if translated.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Text {
    fn whole(&self) -> String {
        [std::slice::from_ref(&self.roll), &self.rest].concat().join(" ")
    }

    /// The operator's macros and games apply.
    fn planner<'a>(&self, dialect: &str, config: &'a Config) -> Sheetless<'a> {
        Sheetless::new(
            config,
            Options { dialect: Dialect::named(dialect), rounding: self.rounding, ..Options::default() },
        )
    }

    fn plan(&self, dialect: &str, config: &Config, budget: &mut Budget) -> Result<Plan, Refusal> {
        self.planner(dialect, config).plan(&Request::Typed(certain_roll(&self.whole())), budget)
    }

    fn print(&self, answer: Result<String, Refusal>) -> io::Result<ExitCode> {
        match &answer {
            Ok(text) => writeln!(io::stdout(), "{text}"),
            Err(refusal) if self.json => writeln!(io::stdout(), "{}", json::refusal(refusal)),
            Err(refusal) => writeln!(io::stderr(), "{}", console::render(&refusal.reply(VOICE, "!"), &io::stderr())),
        }?;
        Ok(if answer.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// A row for each total, or for each of two rolls' totals in turn.
fn chart(reports: &[Report]) -> String {
    let totals: Option<Vec<_>> = reports.iter().map(Report::main).collect();
    let Some(bars) = totals.and_then(|totals| Bars::of(&totals, ROWS)).filter(|bars| bars.count() > 1) else {
        return String::new();
    };
    let number = |value: f64| phrase!("odds-number", number = decimal(value, 2)).to_string();
    let label = |bar| match bars.span(bar) {
        (low, high) if bars.width > bars.step => format!("{} to {}", number(low), number(high)),
        (only, _) => number(only),
    };
    let width = (0..bars.count()).map(|bar| label(bar).len()).max().unwrap_or(0);
    let mut chart = "\n".to_owned();
    for bar in 0..bars.count() {
        for ((chances, block), label) in bars.series.iter().zip(["█", "░"]).zip([label(bar), String::new()]) {
            let chance = percent(chances[bar]).to_string();
            let length = (chances[bar] / bars.tallest() * COLUMNS).round() as usize;
            chart.push_str(format!("\n{label:>width$} {chance:>8} {}", block.repeat(length)).trim_end());
        }
    }
    chart
}

pub fn dialect_names(with_auto: bool) -> PossibleValuesParser {
    PossibleValuesParser::new(with_auto.then_some("auto").into_iter().chain(Dialect::all().map(Dialect::name)))
}

fn rounding(name: &str) -> Result<Rounding, &'static str> {
    rounding_named(name).ok_or("it must be down, up, toward-zero, nearest or half-up")
}
