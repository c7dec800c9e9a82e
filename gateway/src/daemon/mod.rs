//! The running bot: it starts the adapters and the monitoring, and stops them in order.

mod adapters;
mod bot;
mod lanes;
mod monitor;
mod pace;
mod roller;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use dicegate_adapters::console::Console;
use dicegate_adapters::{Ending, Link, supervise};
use dicegate_config::{Loaded, LogLevel};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub use adapters::{Adapters, configured};
use bot::Bot;
use monitor::Monitor;

/// How long the replies under way, and then the goodbyes, may hold up a stop.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_LEAVE: Duration = Duration::from_secs(2);

const GREETING: &str = "dicegate: type a roll, such as 1d20+5 or 4d6kh3, or help. Ctrl-D ends.";

pub fn run(loaded: &Loaded, adapters: Adapters, console: bool) -> anyhow::Result<()> {
    start_log(loaded.settings.log.level);
    for variable in &loaded.ignored_variables {
        tracing::warn!("the variable {variable} is not a setting, and is ignored");
    }
    let runtime = tokio::runtime::Runtime::new().context("cannot start the threads")?;
    let served = runtime.block_on(serve(loaded, adapters, console));
    // A long roll may still hold a thread, and nobody is left to hear its result.
    runtime.shutdown_background();
    served
}

async fn serve(loaded: &Loaded, mut adapters: Adapters, console: bool) -> anyhow::Result<()> {
    let console_only = adapters.is_empty();
    if console_only
        && !console
        && let Some(file) = &loaded.file
    {
        tracing::info!("{} configures no platform, so only the console is open", file.display());
    }
    if console || console_only {
        adapters.push(Box::new(Console::new(GREETING)));
    }
    let mut asked_to_stop = std::pin::pin!(stop_signal().context("cannot listen for signals")?);
    let monitor = Monitor::start(loaded.settings.metrics.listen, &adapters).await?;
    let (bot, stop, mut running) = (Bot::new(&loaded.settings.limits), CancellationToken::new(), JoinSet::new());
    for (index, adapter) in adapters.into_iter().enumerate() {
        let (bot, monitor) = (Arc::clone(&bot), Arc::clone(&monitor));
        let link = Link::new(
            move |message| bot.hear(message),
            move |connected| monitor.set_connected(index, connected),
            stop.clone(),
        );
        running.spawn(supervise(adapter, link));
    }

    let ending = loop {
        tokio::select! {
            () = &mut asked_to_stop => break Ending::Stopped,
            Some(Ok(ending)) = running.join_next() => if console_only || ending == Ending::Interrupted {
                break ending;
            },
        }
    };
    if tokio::time::timeout(TIME_TO_FINISH, bot.finish()).await.is_err() {
        tracing::warn!("stopping with replies unsent");
    }
    stop.cancel();
    let _ = tokio::time::timeout(TIME_TO_LEAVE, async { while running.join_next().await.is_some() {} }).await;
    anyhow::ensure!(ending != Ending::GaveUp, "the console failed");
    Ok(())
}

/// Only dicegate's own messages are logged. Its libraries' may hold secrets and chat.
fn start_log(level: LogLevel) {
    let level = match level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    let format = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let format = format.with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(format).with(Targets::new().with_target("dicegate", level)).init();
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
