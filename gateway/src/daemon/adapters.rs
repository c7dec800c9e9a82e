//! The adapters that the settings ask for, and those that are running.

use std::sync::Arc;
use std::time::Duration;

use dicegate_adapters::{Adapter, Ending, Failure, Link, Platform, supervise};
use dicegate_config::Settings;
use futures_util::future::{join_all, select_all};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::bot::Bot;
use super::endpoints::Connections;
use crate::command::{Presence, SlashCommands, StoredNotebook};
use crate::monitor;

/// How long an adapter's goodbye may take.
const TIME_TO_LEAVE: Duration = Duration::from_secs(2);
/// IRC still sends the replies that wait for the network's pace.
const TIME_TO_LEAVE_IRC: Duration = Duration::from_secs(28);

/// An adapter that has not connected yet.
pub struct Prepared {
    pub adapter: Box<dyn Adapter>,
    /// Tells whether it can go on under new settings, and takes them up if so.
    adapts_to: Box<dyn Fn(&Settings) -> bool + Send + Sync>,
    /// Who it is on its platform, where a second daemon could log in as the same.
    pub(super) account: Option<String>,
}

impl Prepared {
    pub fn new(adapter: impl Adapter + 'static, adapts_to: impl Fn(&Settings) -> bool + Send + Sync + 'static) -> Self {
        Self { adapter: Box::new(adapter), adapts_to: Box::new(adapts_to), account: None }
    }
}

/// Prepares them without connecting, so that `check` finds all that can be found beforehand.
pub fn configured(settings: &Settings) -> Result<Vec<Prepared>, Failure> {
    for (platform, wanted, built) in [
        ("irc", !settings.irc.is_empty(), cfg!(feature = "irc")),
        ("matrix", !settings.matrix.is_empty(), cfg!(feature = "matrix")),
        ("discord", settings.discord.is_some(), cfg!(feature = "discord")),
    ] {
        if wanted && !built {
            return Err(Failure::Lasting(format!(
                "`{platform}` is set, but this build lacks it; build with `--features {platform}`"
            )));
        }
    }
    #[allow(unused_mut, reason = "a build with no platform adds none")]
    let mut adapters = Vec::new();
    #[cfg(feature = "irc")]
    for (name, network) in settings.irc.clone() {
        let adapter = dicegate_adapters::irc::Irc::new(&name, &network)?;
        let remote = adapter.remote();
        let account = Some(format!("irc.{name} as {}", network.nick));
        let adapts_to = move |new: &Settings| new.irc.get(&name).is_some_and(|network| remote.apply(network));
        adapters.push(Prepared { account, ..Prepared::new(adapter, adapts_to) });
    }
    #[cfg(feature = "matrix")]
    for (name, account) in settings.matrix.clone() {
        let adapter =
            dicegate_adapters::matrix::Matrix::new(&name, &account, &settings.state_dir.clone().unwrap_or_default())?;
        let remote = adapter.remote();
        let account = Some(format!("matrix.{name}"));
        let adapts_to = move |new: &Settings| new.matrix.get(&name).is_some_and(|account| remote.apply(account));
        adapters.push(Prepared { account, ..Prepared::new(adapter, adapts_to) });
    }
    #[cfg(feature = "discord")]
    if let Some(discord) = settings.discord.clone() {
        adapters.push(Prepared::new(dicegate_adapters::discord::Discord::new(&discord), move |new| {
            new.discord.as_ref() == Some(&discord)
        }));
    }
    Ok(adapters)
}

pub struct Adapters {
    bot: Arc<Bot>,
    connections: Arc<Connections>,
    running: Vec<Running>,
}

struct Running {
    platform: Platform,
    name: String,
    adapts_to: Box<dyn Fn(&Settings) -> bool + Send + Sync>,
    stop: CancellationToken,
    /// None once it has ended.
    task: Option<JoinHandle<Ending>>,
}

impl Adapters {
    pub fn new(bot: Arc<Bot>, connections: Arc<Connections>) -> Self {
        Self { bot, connections, running: Vec::new() }
    }

    pub fn start(&mut self, Prepared { adapter, adapts_to, .. }: Prepared) {
        let platform = adapter.platform();
        let name = adapter.name().to_owned();
        let stop = CancellationToken::new();
        self.connections.add(platform, &name);
        let hearer = Arc::clone(&self.bot);
        let mover = Arc::clone(&self.bot);
        let connections = Arc::clone(&self.connections);
        let own_name = name.clone();
        let link = Link::new(
            move |message| hearer.hear(message),
            move |now| connections.set(platform, &own_name, now),
            stop.clone(),
        );
        let (services, own_name) = (Arc::clone(&self.bot.services), name.clone());
        let link = link
            .with_presence(move |shard, places| Presence::note(&services, platform, &own_name, shard, places))
            .with_menu(Arc::new(SlashCommands(Arc::clone(&self.bot.services))))
            .with_notebook(Arc::new(StoredNotebook::new(Arc::clone(&self.bot.services), platform, &name)))
            .with_losses(move || monitor::reply_lost(platform))
            .with_moves(move |from, to| mover.carry_over(from, to));
        self.running.push(Running {
            platform,
            name,
            adapts_to,
            stop,
            task: Some(tokio::spawn(supervise(adapter, link))),
        });
    }

    /// Keeps the connections that the new settings allow, and makes the others anew. One that had given up tries again.
    pub async fn reload(&mut self, settings: &Settings, wanted: Vec<Prepared>) {
        let is_outdated = |each: &mut Running| {
            each.platform != Platform::Console && !(each.task.is_some() && (each.adapts_to)(settings))
        };
        let outdated: Vec<_> = self.running.extract_if(.., is_outdated).collect();
        self.stop(outdated).await;
        for new in wanted {
            if !self
                .running
                .iter()
                .any(|each| each.platform == new.adapter.platform() && each.name == new.adapter.name())
            {
                self.start(new);
            }
        }
    }

    /// Waits for one to end by itself.
    pub async fn ending(&mut self) -> Ending {
        let ends = self.running.iter_mut().filter(|each| each.task.is_some()).map(|each| {
            Box::pin(async {
                let ending = match &mut each.task {
                    Some(task) => task.await.unwrap_or(Ending::GaveUp),
                    None => Ending::Stopped,
                };
                each.task = None;
                ending
            })
        });
        let ends: Vec<_> = ends.collect();
        if ends.is_empty() { std::future::pending().await } else { select_all(ends).await.0 }
    }

    pub async fn stop_all(mut self) {
        let all = std::mem::take(&mut self.running);
        self.stop(all).await;
    }

    async fn stop(&self, adapters: Vec<Running>) {
        join_all(adapters.into_iter().map(async |Running { platform, name, stop, task, .. }| {
            stop.cancel();
            let patience = if platform == Platform::Irc { TIME_TO_LEAVE_IRC } else { TIME_TO_LEAVE };
            if let Some(mut task) = task
                && tokio::time::timeout(patience, &mut task).await.is_err()
            {
                task.abort();
            }
            self.connections.set(platform, &name, false);
            self.connections.remove(platform, &name);
        }))
        .await;
    }
}
