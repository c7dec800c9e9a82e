//! The interface of an adapter, and the loop that keeps one connected.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::FutureExt;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::menu::Menu;
use crate::message::Message;
use crate::notebook::Notebook;
use crate::{Place, Platform};

/// Waits between attempts start at a second and double up to this, each with up to as much again
/// of jitter.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// After a connection that lasted this long, the waits start again from the shortest.
const STEADY: Duration = Duration::from_secs(60);

/// One account on one platform.
#[async_trait]
pub trait Adapter: Send {
    /// Its platform.
    fn platform(&self) -> Platform;

    /// Its name in the settings, which tells it from others of its platform.
    fn name(&self) -> &str;

    /// Connects, and passes messages to `link` until the connection fails or the link stops.
    async fn run(&mut self, link: &Link) -> Result<Ending, Failure>;

    /// Tries the platform once, and changes nothing there. It gives remarks for the operator.
    async fn probe(&mut self) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }
}

/// How an adapter came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was asked to stop.
    Stopped,
    /// The console's input has ended.
    InputEnded,
    /// The player pressed Ctrl-C on the console.
    Interrupted,
    /// The platform refuses the settings, and the log says why.
    GaveUp,
}

/// Why a connection failed. The text holds no secret.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It may work another time.
    #[error("{0}")]
    Passing(String),
    /// It will not work until the operator changes something.
    #[error("{0}")]
    Lasting(String),
}

impl Failure {
    /// A failure that may pass, from what was being done and what went wrong.
    pub fn passing(doing: &str, cause: &dyn std::error::Error) -> Self {
        Self::Passing(format!("{doing}: {}", root_cause(cause)))
    }
}

/// The innermost error, which is the one that says what to mend.
pub(crate) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

type PresenceListener = dyn Fn(u32, &[Place]) + Send + Sync;

/// An adapter's side of the gateway.
#[derive(Clone)]
pub struct Link {
    on_message: Arc<dyn Fn(Message) + Send + Sync>,
    on_connection: Arc<dyn Fn(bool) + Send + Sync>,
    on_move: Arc<dyn Fn(Place, Place) + Send + Sync>,
    on_loss: Arc<dyn Fn() + Send + Sync>,
    on_presence: Arc<PresenceListener>,
    menu: Option<Arc<dyn Menu>>,
    notebook: Option<Arc<dyn Notebook>>,
    stop: CancellationToken,
}

impl Link {
    /// Neither function may wait: an adapter calls them between reads.
    pub fn new(
        on_message: impl Fn(Message) + Send + Sync + 'static,
        on_connection: impl Fn(bool) + Send + Sync + 'static,
        stop: CancellationToken,
    ) -> Self {
        let on_message = Arc::new(on_message);
        let on_connection = Arc::new(on_connection);
        Self {
            on_message,
            on_connection,
            on_move: Arc::new(|_, _| {}),
            on_loss: Arc::new(|| {}),
            on_presence: Arc::new(|_, _| {}),
            menu: None,
            notebook: None,
            stop,
        }
    }

    /// Gives it the commands to offer, on a platform that has menus.
    pub fn with_menu(self, menu: Arc<dyn Menu>) -> Self {
        Self { menu: Some(menu), ..self }
    }

    /// Gives it somewhere to keep what must outlast a restart.
    pub fn with_notebook(self, notebook: Arc<dyn Notebook>) -> Self {
        Self { notebook: Some(notebook), ..self }
    }

    /// Has `on_move` told the old and the new place of a channel that [moved](Self::moved). It may not wait.
    pub fn with_moves(self, on_move: impl Fn(Place, Place) + Send + Sync + 'static) -> Self {
        Self { on_move: Arc::new(on_move), ..self }
    }

    /// Has `on_loss` told of each reply that was [lost](Self::lost). It may not wait.
    pub fn with_losses(self, on_loss: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_loss: Arc::new(on_loss), ..self }
    }

    /// Has `on_presence` told where the adapter [is](Self::is_in). It may not wait.
    pub fn with_presence(self, on_presence: impl Fn(u32, &[Place]) + Send + Sync + 'static) -> Self {
        Self { on_presence: Arc::new(on_presence), ..self }
    }

    /// Tells all the servers, rooms or channels that the bot is in. Only Discord has other shards than 0.
    pub fn is_in(&self, shard: u32, places: impl Iterator<Item = Place>) {
        (self.on_presence)(shard, &places.collect::<Vec<_>>());
    }

    /// Tells that the platform refused a reply after it was reported as sent.
    pub fn lost(&self) {
        (self.on_loss)();
    }

    /// The commands to offer.
    pub fn menu(&self) -> Option<&Arc<dyn Menu>> {
        self.menu.as_ref()
    }

    /// Where to keep what must outlast a restart.
    pub fn notebook(&self) -> Option<&Arc<dyn Notebook>> {
        self.notebook.as_ref()
    }

    /// Tells that a channel goes on under another place, as an upgraded Matrix room does. This comes
    /// before any message from the new place, and telling it twice does no harm.
    pub fn moved(&self, from: Place, to: Place) {
        (self.on_move)(from, to);
    }

    /// Hands a message over.
    pub fn deliver(&self, message: Message) {
        (self.on_message)(message);
    }

    /// Tells whether the adapter can hear and answer.
    pub fn set_connected(&self, connected: bool) {
        (self.on_connection)(connected);
    }

    /// Completes when the adapter should say goodbye and return.
    pub async fn stopped(&self) {
        self.stop.cancelled().await;
    }

    /// Does `work`, unless the link stops first.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.stop.run_until_cancelled(work).await
    }
}

/// Runs an adapter, and runs it again after each failure that may pass, or panic.
pub async fn supervise(mut adapter: Box<dyn Adapter>, link: Link) -> Ending {
    let platform = adapter.platform().name();
    let name = adapter.name().to_owned();
    let mut waits = Waits::new();
    loop {
        let run = AssertUnwindSafe(adapter.run(&link)).catch_unwind().await;
        link.set_connected(false);
        let cause = match run.unwrap_or_else(|_| Err(Failure::Passing("the adapter panicked".into()))) {
            Ok(ending) => return ending,
            Err(Failure::Passing(cause)) => cause,
            Err(Failure::Lasting(cause)) => {
                tracing::error!(platform, name, "{cause}; not trying again until the settings are reloaded");
                return Ending::GaveUp;
            }
        };
        let wait = waits.next();
        tracing::warn!(platform, name, "{cause}; trying again in {:.1} s", wait.as_secs_f32());
        if link.unless_stopped(tokio::time::sleep(wait)).await.is_none() {
            return Ending::Stopped;
        }
    }
}

/// The waits between attempts to connect.
pub(crate) struct Waits {
    backoff: backon::ExponentialBackoff,
    last_attempt: Instant,
}

impl Waits {
    pub fn new() -> Self {
        let backoff = ExponentialBuilder::new().with_jitter().with_max_delay(LONGEST_WAIT).without_max_times();
        Self { backoff: backoff.build(), last_attempt: Instant::now() }
    }

    pub fn next(&mut self) -> Duration {
        if self.last_attempt.elapsed() >= STEADY {
            *self = Self::new();
        }
        let wait = self.backoff.next().unwrap_or(LONGEST_WAIT);
        self.last_attempt = Instant::now() + wait;
        wait
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Fails in the scripted ways, and notes when it was run.
    struct Scripted(Vec<&'static str>, Arc<Mutex<Vec<Instant>>>);

    #[async_trait]
    impl Adapter for Scripted {
        fn platform(&self) -> Platform {
            Platform::Irc
        }

        fn name(&self) -> &str {
            "scripted"
        }

        async fn run(&mut self, _: &Link) -> Result<Ending, Failure> {
            self.1.lock().unwrap().push(Instant::now());
            match self.0.remove(0) {
                "panic" => panic!("scripted"),
                "lasting" => return Err(Failure::Lasting("refused".into())),
                "steady" => tokio::time::sleep(STEADY).await,
                _ => {}
            }
            Err(Failure::Passing("down".into()))
        }
    }

    #[tokio::test(start_paused = true)]
    async fn waits_grow_until_a_connection_holds_and_a_refusal_ends_them() {
        let runs = Arc::new(Mutex::new(Vec::new()));
        let script = vec!["down", "panic", "down", "down", "down", "down", "down", "steady", "lasting", "never run"];
        let link = Link::new(drop, drop, CancellationToken::new());
        assert_eq!(supervise(Box::new(Scripted(script, runs.clone())), link).await, Ending::GaveUp);

        let gaps: Vec<_> = runs.lock().unwrap().windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect();
        let wanted = [(1., 2.), (2., 4.), (4., 8.), (8., 16.), (16., 32.), (30., 60.), (30., 60.), (61., 62.)];
        assert_eq!(gaps.len(), wanted.len());
        assert!(gaps.iter().zip(wanted).all(|(gap, (least, most))| (least..most + 0.01).contains(gap)), "{gaps:?}");
    }
}
