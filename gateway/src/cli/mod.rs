//! The command line.

mod backup;
mod batch;
mod check;
mod json;
mod places;
mod roll;
mod transfer;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, CommandFactory, Parser, Subcommand};
use dicegate_config::{Loaded, Settings, Sources};

use crate::command::Config;
use crate::daemon::{self, Fatal, origin};
use crate::features;
use crate::store::{Location, Quota, Store, private};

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
    /// Write a settings file to start from, as --config or dicegate.toml
    Init,
    /// Check the settings and exit
    Check {
        /// Also try the store and each platform, and say what to fix
        #[arg(long)]
        connect: bool,
    },
    /// Roll once and print the result
    Roll(roll::Roll),
    /// Work out the odds of a roll, or compare two with 'A vs B'
    Odds(roll::Roll),
    /// Write a roll in another dialect
    Translate(roll::Translate),
    /// Answer JSON requests, one a line, from standard input
    Batch,
    /// Bring macros, a template, sheets or a game into a place
    Import(transfer::Import),
    /// Write a place's macros, template or sheets, or a game's file
    Export(transfer::Export),
    /// Copy the store to a SQLite file, even while the bot runs
    Backup {
        /// The file to write
        file: PathBuf,
    },
    /// Copy a backup, or any SQLite store, into the empty store that the settings name
    #[command(visible_alias = "copy-store")]
    Restore {
        /// The file to read
        file: PathBuf,
    },
    /// List each place with its stored bytes, its rolls and its last use, the largest first
    Places {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show, and with --yes remove, all that is stored for a place or a player
    Remove(places::Remove),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manpages { folder: PathBuf },
}

/// What a subcommand that uses the store works with.
struct Data {
    settings: Settings,
    config: Config,
    store: Store,
}

impl Arguments {
    pub fn run(self) -> ExitCode {
        let (status, message) = match self.act() {
            Ok(status) => return status,
            Err(Fatal::Other(error)) if is_broken_pipe(&error) => return ExitCode::SUCCESS,
            Err(Fatal::Other(error)) => (ExitCode::FAILURE, format!("{error:#}")),
            Err(Fatal::Settings(message)) => (WRONG_SETTINGS.into(), message),
        };
        // It may quote a file that somebody else wrote.
        let _ = writeln!(io::stderr(), "dicegate: {}", message.replace(char::is_control, " "));
        status
    }

    fn act(self) -> Result<ExitCode, Fatal> {
        let sources = Sources::of_this_process(self.config.clone());
        let config = || load(sources.clone().without_secrets()).map(|(_, config)| config);
        match self.action.unwrap_or(Action::Run(Run { console: false })) {
            Action::Run(run) => on_threads(daemon::run(sources, run.console || self.run.console))?,
            Action::Init => init(self.config.unwrap_or("dicegate.toml".into()))?,
            Action::Check { connect } => return check::run(&sources, connect),
            Action::Roll(roll) => return Ok(roll.roll(&config()?)?),
            Action::Odds(roll) => return Ok(roll.odds(&config()?)?),
            Action::Translate(translate) => return Ok(translate.run(&config()?)?),
            Action::Batch => batch::run(&config()?)?,
            Action::Import(import) => with_data(sources, async |data| import.run(data).await)?,
            Action::Export(export) => with_data(sources, async |data| export.run(data).await)?,
            Action::Backup { file } => with_data(sources, async |data| backup::back_up(data, &file).await)?,
            Action::Restore { file } => with_data(sources, async |data| backup::restore(data, &file).await)?,
            Action::Places { json } => with_data(sources, async |data| places::list(data, json).await)?,
            Action::Remove(remove) => with_data(sources, async |data| remove.run(data).await)?,
            Action::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "dicegate", &mut script);
                io::stdout().write_all(&script)?;
            }
            Action::Manpages { folder } => clap_mangen::generate_to(Self::command(), &folder)
                .with_context(|| format!("cannot write in {}", folder.display()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn init(path: PathBuf) -> anyhow::Result<()> {
    private::make_all_private();
    let written = File::create_new(&path).and_then(|mut file| file.write_all(dicegate_config::EXAMPLE.as_bytes()));
    match written {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            anyhow::bail!("{} is there already; edit it, or name another file with --config", path.display())
        }
        other => other.with_context(|| format!("cannot write {}", path.display()))?,
    }
    Ok(writeln!(
        io::stdout(),
        "Wrote {}. Fill in your platforms, then run `dicegate check --connect`.",
        path.display()
    )?)
}

fn load(sources: Sources) -> Result<(Loaded, Config), Fatal> {
    let loaded = sources.load().map_err(|error| Fatal::Settings(error.to_string()))?;
    let config = Config::new(&loaded.settings, features::ALL)
        .map_err(|cause| Fatal::Settings(format!("{}: {cause}", origin(&loaded))))?;
    Ok((loaded, config))
}

fn with_data(sources: Sources, work: impl AsyncFnOnce(&Data) -> anyhow::Result<()>) -> Result<(), Fatal> {
    private::make_all_private();
    let (loaded, config) = load(sources.for_the_store())?;
    let location =
        Location::of(&loaded.settings).map_err(|cause| Fatal::Settings(format!("{}: {cause}", origin(&loaded))))?;
    let store = Store::new(location).with_state_in(loaded.settings.state_dir.clone());
    store.set_quota(Quota::of(&config.quotas));
    let data = Data { settings: loaded.settings, config, store };
    on_threads(async {
        let done = work(&data).await;
        data.store.close().await;
        Ok(done?)
    })
}

fn on_threads<T>(work: impl Future<Output = Result<T, Fatal>>) -> Result<T, Fatal> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start the threads")?;
    let done = runtime.block_on(work);
    // A long roll may still hold a thread, and nobody is left to hear its result.
    runtime.shutdown_background();
    done
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
