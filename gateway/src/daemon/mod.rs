//! The running bot: it starts the store, the monitoring and the adapters, reloads them, and stops them in order.

mod adapters;
mod bot;
mod bridges;
mod endpoints;
mod gauges;
mod intent;
mod lanes;
mod locks;
mod pace;
mod supervisor;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use dicegate_adapters::Ending;
use dicegate_adapters::console::Console;
use dicegate_config::{Loaded, Log, LogFormat, LogLevel, Settings, Sources};
use tokio::time::timeout;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use adapters::{Adapters, Prepared};
use bot::Bot;
use endpoints::Connections;
use locks::Locks;
use supervisor::{Signal, Signals, State};

use crate::command::Config;
use crate::command::Services;
use crate::features;
use crate::monitor;
use crate::store::{self, Location, Store};

/// A stop waits for the replies under way while one goes out in this time, and so many times over. Synapse
/// by default takes one in five seconds.
const TIME_FOR_A_REPLY: Duration = Duration::from_secs(6);
const MOST_WAITS: usize = 5;
const TIME_TO_SAVE: Duration = Duration::from_secs(2);

const GREETING: &str = "dicegate: type a roll, such as 1d20+5 or 4d6kh3, or help. Ctrl-D ends.";

/// Why the program ends, which decides the exit status.
pub enum Fatal {
    Settings(String),
    Other(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Fatal {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

pub fn origin(loaded: &Loaded) -> String {
    loaded
        .file
        .as_ref()
        .map_or("the environment (no settings file was found)".to_owned(), |file| file.display().to_string())
}

/// Settings of which everything has been checked that can be without connecting.
pub struct Startup {
    pub loaded: Loaded,
    pub location: Location,
    pub adapters: Vec<Prepared>,
    config: Config,
}

impl Startup {
    pub fn new(sources: &Sources) -> Result<Self, String> {
        let loaded = sources.load().map_err(|error| error.to_string())?;
        let blame = |cause: String| format!("{}: {cause}", origin(&loaded));
        let config = Config::new(&loaded.settings, features::ALL).map_err(blame)?;
        let location = Location::of(&loaded.settings).map_err(blame)?;
        let adapters = adapters::configured(&loaded.settings).map_err(|cause| blame(cause.to_string()))?;
        Ok(Self { loaded, location, adapters, config })
    }
}

pub async fn run(sources: Sources, console: bool) -> Result<(), Fatal> {
    let Startup { loaded, location, adapters: mut prepared, config } =
        Startup::new(&sources).map_err(Fatal::Settings)?;
    start_log(&loaded.settings.log);
    for variable in &loaded.ignored_variables {
        tracing::warn!("the variable {variable} is not a setting, and is ignored");
    }
    let console_only = prepared.is_empty();
    store::private::make_all_private();
    let mut locks = Locks::new(loaded.settings.state_dir.clone());
    locks.claim(&prepared).map_err(Fatal::Settings)?;
    if let Some(file) = loaded.file.as_ref().filter(|_| console_only && !console) {
        tracing::info!("{} configures no platform, so only the console is open", file.display());
    }
    prepared.extend((console || console_only).then(|| Prepared::new(Console::new(GREETING), |_| true)));

    let mut signals = Signals::new().context("cannot listen for signals")?;
    let connections = Arc::<Connections>::default();
    let endpoints = match loaded.settings.metrics.listen {
        Some(address) => Some(endpoints::bind(address, Arc::clone(&connections)).await?),
        None => None,
    };
    let store = open(Store::new(location).with_state_in(loaded.settings.state_dir.clone())).await?;
    let bot = Bot::new(Services::new(config, Arc::clone(&store), features::ALL));
    let watched = Arc::clone(&store);
    let watcher = tokio::spawn(async move { watched.watch(monitor::store_failed).await });
    let gauges = tokio::spawn(gauges::keep_current(Arc::clone(&bot.services)));
    let mut adapters = Adapters::new(Arc::clone(&bot), connections);
    prepared.into_iter().for_each(|each| adapters.start(each));
    endpoints.map(tokio::spawn);
    tokio::spawn(supervisor::feed_watchdog());
    supervisor::tell(State::Ready);

    let mut ends_with_the_console = console_only;
    let ending = loop {
        tokio::select! {
            request = signals.next() => match request {
                Signal::Stop => break Ending::Stopped,
                Signal::Reload => ends_with_the_console &= !reload(&sources, &loaded.settings, &bot, &mut adapters, &mut locks).await,
            },
            ending = adapters.ending() => if ends_with_the_console || ending == Ending::Interrupted {
                break ending;
            },
        }
    };
    supervisor::tell(State::Stopping);
    finish(&bot).await;
    watcher.abort();
    gauges.abort();
    // An adapter writes its last notes as it leaves.
    adapters.stop_all().await;
    let saved = timeout(TIME_TO_SAVE, bot.services.history.flush(None)).await;
    if !matches!(saved, Ok(Ok(()))) {
        tracing::warn!("stopping with the last rolls missing from the history");
    }
    store.close().await;
    if ending == Ending::GaveUp { Err(anyhow::anyhow!("the console failed").into()) } else { Ok(()) }
}

async fn finish(bot: &Bot) {
    for _ in 0..MOST_WAITS {
        let before = bot.progress();
        if timeout(TIME_FOR_A_REPLY, bot.finish()).await.is_ok() {
            return;
        }
        if bot.progress() == before {
            break;
        }
    }
    tracing::warn!("stopping with replies unsent");
}

/// Plain rolls need no store, so only one that this program must not touch keeps it from starting.
async fn open(store: Store) -> Result<Arc<Store>, Fatal> {
    let store = Arc::new(store);
    match store.open().await {
        Err(error @ store::Error::TooNew { .. }) => {
            return Err(Fatal::Settings(format!("{}: {error}", store.location())));
        }
        Err(error) => tracing::error!(
            "cannot open the store, {}: {error}; until it opens, only plain dice are rolled",
            store.location()
        ),
        Ok(_) => {}
    }
    Ok(store)
}

/// Applies the settings as they are now or, if they are wrong, changes nothing. It tells whether they have a platform.
async fn reload(sources: &Sources, at_start: &Settings, bot: &Bot, adapters: &mut Adapters, locks: &mut Locks) -> bool {
    supervisor::tell(State::Reloading);
    let startup =
        Startup::new(sources).and_then(|startup| match startup.loaded.settings.state_dir == at_start.state_dir {
            true => locks.claim(&startup.adapters).map(|()| startup),
            false => Err("`state_dir` has changed, which takes a restart".into()),
        });
    let is_applied = startup.is_ok();
    let has_platforms = startup.as_ref().is_ok_and(|startup| !startup.adapters.is_empty());
    match startup {
        Ok(Startup { loaded: Loaded { settings, .. }, location, adapters: wanted, config }) => {
            for (key, has_changed) in [
                ("store.url", location != *bot.services.store.location()),
                ("metrics.listen", settings.metrics.listen != at_start.metrics.listen),
                ("log", (settings.log.level, settings.log.format) != (at_start.log.level, at_start.log.format)),
            ] {
                if has_changed {
                    tracing::warn!("`{key}` has changed, and takes effect at the next restart");
                }
            }
            bot.set_config(config);
            let accounts: Vec<_> = wanted.iter().filter_map(|each| each.account.clone()).collect();
            adapters.reload(&settings, wanted).await;
            locks.keep_only(&accounts);
            tracing::info!("the settings are reloaded");
        }
        Err(cause) => tracing::error!("the settings were not reloaded, and the old ones stay: {cause}"),
    }
    monitor::reloaded(is_applied);
    supervisor::tell(State::Ready);
    has_platforms
}

/// Only dicegate's own messages are logged. Its libraries' may hold secrets and chat.
fn start_log(settings: &Log) {
    let level = match settings.level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    let format = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let format = match settings.format {
        LogFormat::Json => format.json().flatten_event(true).boxed(),
        _ => format.with_ansi(std::io::stderr().is_terminal()).boxed(),
    };
    tracing_subscriber::registry().with(format).with(Targets::new().with_target("dicegate", level)).init();
}
