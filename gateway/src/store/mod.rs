//! What is kept: SQLite or PostgreSQL, with one set of queries.
//!
//! All that players set up is a JSON [`Document`] under its [`Owner`], changed in a [`Change`].
//! Past rolls have a table of their own.

mod copy;
mod documents;
pub mod history;
mod history_writer;
mod location;
mod owner;
mod quota;
mod schema;
mod watch;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use sqlx::AnyPool;
use tokio::sync::{Mutex, MutexGuard, OnceCell};

pub use documents::{Document, RawDocument, parse};
pub use history_writer::HistoryWriter;
pub use location::Location;
pub use owner::Owner;
pub use quota::Quota;
use quota::StoreSize;

/// How long a query may take, or wait for a lock, before the store counts as failed.
const PATIENCE: Duration = Duration::from_secs(8);

/// Why the store failed. It holds no secret, and nothing that a player typed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the store is of version {found}, from a newer dicegate, and this one knows {known}; upgrade dicegate, or restore a backup"
    )]
    TooNew { found: i64, known: i64 },
    /// The change may have been made.
    #[error("a change was not confirmed: {0}")]
    Unconfirmed(String),
    #[error("a place would pass `limits.place_bytes`, {most}")]
    PlaceFull { most: u64 },
    #[error("it has reached its limit of {most} bytes; raise `limits.store_bytes`")]
    Full { most: u64 },
    #[error("{0}")]
    Other(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Other(match error {
            sqlx::Error::PoolTimedOut => "the database does not answer; check that it runs, and `store.url`".into(),
            other => other.to_string(),
        })
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// Told of an owner whose documents have changed or, with `None`, that anybody's may have.
type Listener = Box<dyn Fn(Option<&Owner>) + Send + Sync>;

/// It opens when it is first used, and tries again at each use until it has.
pub struct Store {
    location: Location,
    /// With the file's identity when it was opened.
    pool: OnceCell<(AnyPool, Option<u64>)>,
    /// The one connection through which SQLite is written, under the write lock.
    writer: OnceLock<AnyPool>,
    is_failing: AtomicBool,
    /// Where a PostgreSQL store is copied before it is upgraded.
    state: Option<PathBuf>,
    listener: OnceLock<Listener>,
    /// Writers wait here in order, and not each on a connection that readers need.
    write_lock: Mutex<StoreSize>,
    quota: RwLock<Quota>,
}

impl Store {
    pub fn new(location: Location) -> Self {
        Self {
            location,
            pool: OnceCell::new(),
            writer: OnceLock::new(),
            is_failing: AtomicBool::new(false),
            state: None,
            listener: OnceLock::new(),
            write_lock: Mutex::default(),
            quota: RwLock::default(),
        }
    }

    pub fn with_state_in(self, state: Option<PathBuf>) -> Self {
        Self { state, ..self }
    }

    pub fn set_quota(&self, quota: Quota) {
        *self.quota.write().unwrap_or_else(PoisonError::into_inner) = quota;
    }

    fn quota(&self) -> Quota {
        *self.quota.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Opens it, and brings its tables up to date.
    pub async fn open(&self) -> Result<&AnyPool> {
        let open = || async { Ok::<_, Error>((Box::pin(schema::open(self)).await?, self.location.identity())) };
        Ok(&self.pool.get_or_try_init(open).await?.0)
    }

    async fn writer(&self) -> Result<&AnyPool> {
        let pool = self.open().await?;
        Ok(if self.location.file().is_some() { self.writer.get_or_init(|| schema::writer_beside(pool)) } else { pool })
    }

    /// Whether the [watcher](Self::watch) got no answer when it last asked.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// SQLite would go on writing to a file that has been removed, and lose it all at the next start.
    fn check_file(&self) -> Result<()> {
        match self.pool.get() {
            Some((_, opened)) if *opened != self.location.identity() => {
                Err(Error::Other("its file was removed or replaced; restart dicegate".into()))
            }
            _ => Ok(()),
        }
    }

    /// Lets SQLite fold its log into its file.
    pub async fn close(&self) {
        for pool in self.writer.get().into_iter().chain(self.pool.get().map(|(pool, _)| pool)) {
            let _ = tokio::time::timeout(Duration::from_secs(1), pool.close()).await;
        }
    }

    /// A change through this store is told before it is confirmed; one through another, by [`watch`](Self::watch).
    pub fn on_change(&self, listener: impl Fn(Option<&Owner>) + Send + Sync + 'static) {
        let _ = self.listener.set(Box::new(listener));
    }

    async fn lock_for_writing(&self) -> Result<MutexGuard<'_, StoreSize>> {
        self.check_file()?;
        in_time(async { Ok(self.write_lock.lock().await) }).await
    }

    /// Runs one statement that changes rows, and tells how many.
    async fn execute(&self, statement: sqlx::query::Query<'_, sqlx::Any, sqlx::any::AnyArguments>) -> Result<u64> {
        let _lock = self.lock_for_writing().await?;
        Ok(in_time(statement.execute(self.writer().await?)).await?.rows_affected())
    }

    fn tell(&self, owner: Option<&Owner>) {
        if let Some(listener) = self.listener.get() {
            listener(owner);
        }
    }
}

/// A database that takes a query and says nothing must not hold up a channel for ever.
async fn in_time<T>(query: impl Future<Output = std::result::Result<T, sqlx::Error>>) -> Result<T> {
    Ok(tokio::time::timeout(PATIENCE, query).await.unwrap_or(Err(sqlx::Error::PoolTimedOut))?)
}

/// Microseconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as i64)
}
