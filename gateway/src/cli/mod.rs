//! The command line.

mod batch;
mod json;
mod roll;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use dicegate_config::{Loaded, Sources};

use crate::{daemon, limits};

/// `EX_CONFIG`, on which the systemd unit does not restart.
const WRONG_SETTINGS: u8 = 78;

/// One dice bot for Discord, IRC and Matrix. With no platform configured, it opens a console.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// The settings file [default: dicegate.toml, else /etc/dicegate/dicegate.toml]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Args)]
struct Run {
    /// Open the console beside the configured platforms
    #[arg(long)]
    console: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Run the bot (the default)
    Run(Run),
    /// Check the settings and exit
    Check,
    /// Roll once and print the result
    Roll(roll::Roll),
    /// Answer JSON requests, one a line, from standard input
    Batch,
}

/// Why a subcommand failed, which decides the exit status.
pub enum Fault {
    Settings(String),
    Other(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl Arguments {
    pub fn run(self) -> ExitCode {
        let (status, message) = match self.act() {
            Ok(status) => return status,
            Err(Fault::Other(error)) if is_broken_pipe(&error) => return ExitCode::SUCCESS,
            Err(Fault::Other(error)) => (ExitCode::FAILURE, format!("{error:#}")),
            Err(Fault::Settings(message)) => (WRONG_SETTINGS.into(), message),
        };
        let _ = writeln!(io::stderr(), "dicegate: {message}");
        status
    }

    fn act(self) -> Result<ExitCode, Fault> {
        let sources = Sources::of_this_process(self.config);
        let load = |sources: Sources| sources.load().map_err(|error| Fault::Settings(error.to_string()));
        let limits = |sources: Sources| {
            load(sources.without_secrets()).map(|loaded| limits::from_settings(&loaded.settings.limits))
        };
        match self.action.unwrap_or(Action::Run(Run { console: false })) {
            Action::Run(run) => {
                let loaded = load(sources)?;
                daemon::run(&loaded, prepare(&loaded)?, run.console || self.run.console)?;
            }
            Action::Check => check(&load(sources)?)?,
            Action::Roll(roll) => return Ok(roll.run(limits(sources)?)?),
            Action::Batch => batch::run(limits(sources)?)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn prepare(loaded: &Loaded) -> Result<daemon::Adapters, Fault> {
    daemon::configured(&loaded.settings).map_err(|cause| Fault::Settings(format!("{}: {cause}", origin(loaded))))
}

fn check(loaded: &Loaded) -> Result<(), Fault> {
    let adapters = prepare(loaded)?;
    let mut out = io::stdout().lock();
    writeln!(out, "The settings in {} are valid.", origin(loaded))?;
    for adapter in &adapters {
        writeln!(out, "  {}: {}", adapter.platform().name(), adapter.name())?;
    }
    if adapters.is_empty() {
        writeln!(out, "No platform is configured, so dicegate will open the console.")?;
    }
    for variable in &loaded.ignored_variables {
        writeln!(out, "The variable {variable} is not a setting, and is ignored.")?;
    }
    Ok(())
}

fn origin(loaded: &Loaded) -> String {
    loaded
        .file
        .as_ref()
        .map_or("the environment (no settings file was found)".to_owned(), |file| file.display().to_string())
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
