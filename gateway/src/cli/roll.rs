//! `dicegate roll`

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;
use dicegate_adapters::console;
use dicegate_engine::{Dialect, Fair, Limits};

use super::json;
use crate::command::Request;
use crate::replies;

#[derive(Args)]
pub struct Roll {
    /// The notation to read
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = dialect_names())]
    dialect: String,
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
    pub fn run(self, limits: Limits) -> io::Result<ExitCode> {
        let mut request = Request::certain(&[vec![self.roll], self.rest].concat().join(" "));
        request.dialect = request.dialect.or(Dialect::named(&self.dialect));
        let answer = request.reader(limits).read(&request.text).and_then(|roll| {
            let outcome = roll.roll(&mut Fair::from_system())?;
            Ok(match self.json {
                true => json::outcome(&outcome).to_string(),
                false => console::render(&replies::outcome(None, &outcome), &io::stdout()),
            })
        });
        match &answer {
            Ok(text) => writeln!(io::stdout(), "{text}"),
            Err(error) if self.json => writeln!(io::stdout(), "{}", json::refusal(&request.text, error)),
            Err(error) => writeln!(
                io::stderr(),
                "{}",
                console::render(&replies::refusal(None, &request.text, error), &io::stderr())
            ),
        }?;
        Ok(if answer.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn dialect_names() -> PossibleValuesParser {
    PossibleValuesParser::new(["auto"].into_iter().chain(Dialect::all().map(Dialect::name)))
}
