//! What is kept: SQLite or PostgreSQL, with one set of queries.
//!
//! All that players set up is a JSON [`Document`] under its [`Owner`], changed in a [`Change`], which the journal
//! can undo. Past rolls and the bot's own [notes](Note) have tables of their own.

mod batch;
mod change;
mod copy;
mod documents;
pub mod faces;
mod forgetting;
pub mod history;
mod history_writer;
mod journal;
mod location;
mod notes;
mod owner;
mod patch;
mod places;
pub mod private;
mod quota;
mod schema;
mod watch;

use std::collections::BTreeSet;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};
use sqlx::AnyPool;
use tokio::sync::{Mutex, MutexGuard, OnceCell};

pub use change::Change;
pub use documents::{Document, Kind, RawDocument, parse, text_of};
pub use forgetting::Trace;
pub use history_writer::HistoryWriter;
pub use journal::{Author, Entry, Reversal};
pub use location::Location;
pub use notes::{Note, NoteKey};
pub use owner::Owner;
pub use places::Usage;
pub use quota::Quota;
use quota::StoreSize;

/// Rows in one statement. Each is a round trip to PostgreSQL, or to the thread of SQLite.
const ROWS_AT_ONCE: usize = 64;

/// In the unit of [`now`].
pub const MINUTE: i64 = 60_000_000;
pub const DAY: i64 = 24 * 60 * MINUTE;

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
    #[error("an account would pass `limits.account_bytes`, {most}")]
    AccountFull { most: u64 },
    #[error("it has reached its limit of {most} bytes; raise `limits.store_bytes`")]
    Full { most: u64 },
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub fn damaged(owner: &Owner, kind: &str) -> Self {
        Self::Other(format!(
            "the document `{kind}` of {owner} is damaged; restore a backup, or remove its owner with `dicegate remove`"
        ))
    }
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

/// What a cache must learn.
#[derive(Clone, Copy)]
pub enum Changed<'a> {
    /// This process has written a document or, with no text, removed it.
    Written { owner: &'a Owner, kind: &'a str, json: Option<&'a str> },
    /// Any of an owner's documents may have changed.
    Documents(&'a Owner),
    /// Anybody's documents may have changed.
    Unknown,
    /// All that concerns the players and places of these [digests](Owner::is_among).
    Forgotten(&'a [String]),
}

type Listener = Box<dyn Fn(Changed<'_>) + Send + Sync>;

/// It opens when it is first used, and tries again at each use until it has. Its clones are the same store.
#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    /// The changes that are made through this clone are theirs to undo.
    author: Option<Arc<Author>>,
}

/// What the clones of a [`Store`] share.
pub struct Database {
    location: Location,
    /// With the file's identity when it was opened.
    pool: OnceCell<(AnyPool, Option<u64>)>,
    /// The one connection through which SQLite is written, under the write lock.
    writer: OnceLock<AnyPool>,
    is_failing: AtomicBool,
    /// Where a PostgreSQL store is copied before it is upgraded.
    state: OnceLock<PathBuf>,
    listener: OnceLock<Listener>,
    /// Writers wait here in order, and not each on a connection that readers need.
    write_lock: Mutex<StoreSize>,
    quota: RwLock<Quota>,
    /// The revisions of this process's changes that its watcher has yet to pass.
    own_revisions: std::sync::Mutex<BTreeSet<i64>>,
}

/// The right to write, among this process's tasks and among processes.
struct WriteLock<'s> {
    size: MutexGuard<'s, StoreSize>,
    _turn: Option<std::fs::File>,
}

impl Deref for Store {
    type Target = Database;

    fn deref(&self) -> &Database {
        &self.database
    }
}

impl Store {
    pub fn new(location: Location) -> Self {
        let database = Database {
            location,
            pool: OnceCell::new(),
            writer: OnceLock::new(),
            is_failing: AtomicBool::new(false),
            state: OnceLock::new(),
            listener: OnceLock::new(),
            write_lock: Mutex::default(),
            quota: RwLock::default(),
            own_revisions: Default::default(),
        };
        Self { database: Arc::new(database), author: None }
    }

    pub fn with_state_in(self, state: Option<PathBuf>) -> Self {
        if let Some(state) = state {
            let _ = self.state.set(state);
        }
        self
    }

    /// The same store, which notes its changes in the journal.
    pub fn signed(&self, author: Author) -> Self {
        Self { database: Arc::clone(&self.database), author: Some(Arc::new(author)) }
    }

    pub fn author(&self) -> Option<&Author> {
        self.author.as_deref()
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
    pub fn on_change(&self, listener: impl Fn(Changed<'_>) + Send + Sync + 'static) {
        let _ = self.listener.set(Box::new(listener));
    }

    async fn lock_for_writing(&self) -> Result<WriteLock<'_>> {
        // Opening may migrate, which takes a turn of its own.
        self.open().await?;
        self.check_file()?;
        let size = in_time(async { Ok(self.write_lock.lock().await) }).await?;
        Ok(WriteLock { size, _turn: self.location.write_turn().await? })
    }

    /// Runs one statement that changes rows, and tells how many.
    async fn execute(&self, statement: sqlx::query::Query<'_, sqlx::Any, sqlx::any::AnyArguments>) -> Result<u64> {
        let _lock = self.lock_for_writing().await?;
        Ok(in_time(statement.execute(self.writer().await?)).await?.rows_affected())
    }

    fn own_revisions(&self) -> std::sync::MutexGuard<'_, BTreeSet<i64>> {
        self.own_revisions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, changed: Changed<'_>) {
        if let Some(listener) = self.listener.get() {
            listener(changed);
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

/// Stands for a text that is not to be kept.
pub fn digest(text: &str) -> String {
    let whole = Sha256::digest(text);
    format!("{:032x}", whole.iter().take(16).fold(0, |number, byte| number << 8 | u128::from(*byte)))
}
