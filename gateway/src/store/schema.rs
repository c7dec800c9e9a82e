//! Opens a database, and migrates it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, Connection, Executor, SqlSafeStr};

use super::{Error, Location, Result, Store, in_time, private};

/// A released migration never changes: sqlx checks its sum.
const MIGRATIONS: &[(&str, &str)] = &[
    ("documents", include_str!("../../migrations/1_documents.sql")),
    ("history", include_str!("../../migrations/2_history.sql")),
    ("journal", include_str!("../../migrations/3_journal.sql")),
    ("faces", include_str!("../../migrations/4_faces.sql")),
];
pub const VERSION: i64 = MIGRATIONS.len() as i64;
/// The first version whose rolls have their faces.
pub(super) const WITH_FACES: i64 = 4;

const SQLITE_BUSY: &str = "5";
const TIME_TO_CONNECT: Duration = Duration::from_secs(3);

/// "Saved" must hold after a power cut, so each commit is synced. A cache of pages is emptied by every write
/// through another connection, so only the writer's is worth its memory.
const SQLITE_SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA cache_size = -128";
const WRITERS_CACHE: &str = "PRAGMA cache_size = -2000";

/// A daemon that is cut off in the middle of a change must not hold the lock against the others.
const POSTGRES_LIMITS: &str = "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '10s'";

/// PostgreSQL lets go of it when its connection ends. The number spells `dicegate`.
const LOCK_FOR_UPGRADING: &str = "SELECT 1 FROM pg_advisory_lock(x'6469636567617465'::bigint)";

pub(super) async fn open(store: &Store) -> Result<AnyPool> {
    let location = &store.location;
    if let Some(file) = location.file() {
        Box::pin(create(file)).await?;
        private::close_to_others(file);
    }
    let (pool, mut found) = connect(location).await?;
    // Another process may be halfway through the migrations, and its tables must not be copied then.
    let mut _upgrading = None;
    if found < VERSION && location.file().is_none() {
        let connection = _upgrading.insert(pool.acquire().await?.detach());
        connection.execute(LOCK_FOR_UPGRADING).await?;
        found = version_of(connection, location).await?;
    }
    if (1..VERSION).contains(&found) {
        let beside = location.file().map(Path::to_owned).or_else(|| Some(store.state.get()?.join("dicegate.db")));
        let beside =
            beside.ok_or_else(|| Error::Other("set `state_dir`, for a copy of it before it is upgraded".into()))?;
        let kept = beside.with_extension(format!("version-{found}.db"));
        fs::create_dir_all(kept.parent().unwrap_or(Path::new("")))?;
        store.back_up(&kept, &[]).await?;
        tracing::info!("the store is being upgraded; a copy of it as it was is in {}", kept.display());
    }
    let _turn = if found < VERSION { location.write_turn().await? } else { None };
    if location.file().is_some() {
        // Of two processes that try this at once, SQLite refuses one without letting it wait.
        let is_busy = |error: &sqlx::Error| {
            error.as_database_error().and_then(|error| error.code()).is_some_and(|code| code == SQLITE_BUSY)
        };
        let pauses = ConstantBuilder::new().with_delay(Duration::from_millis(20)).with_jitter().without_max_times();
        in_time((|| pool.execute("PRAGMA journal_mode = WAL")).retry(pauses).when(is_busy)).await?;
    }
    if found < VERSION {
        // With SQLite, two processes that start at once may both try a migration; the second then finds it done.
        let mut tries_left = if location.file().is_some() { VERSION - found } else { 0 };
        while let Err(error) = migrate(&pool, VERSION).await {
            if tries_left == 0 {
                return Err(Error::Other(format!("{error}; {}", location.advice(&error.to_string()))));
            }
            tries_left -= 1;
        }
    }
    Ok(pool)
}

/// Connects without changing anything, and gives the version, which is 0 for an empty database.
pub(super) async fn connect(location: &Location) -> Result<(AnyPool, i64)> {
    if location.file().is_some_and(is_empty) {
        return Err(Error::Other("its file is empty; restore a backup, or remove the file to start afresh".into()));
    }
    connect_to_any(location).await
}

pub(super) fn is_empty(file: &Path) -> bool {
    file.metadata().is_ok_and(|about| about.len() == 0)
}

/// Makes an empty file a store of this version.
pub(super) async fn fill(file: &Path, version: i64) -> Result<AnyPool> {
    let (pool, _) = connect_to_any(&Location::Sqlite(file.into())).await?;
    migrate(&pool, version).await?;
    Ok(pool)
}

async fn connect_to_any(location: &Location) -> Result<(AnyPool, i64)> {
    sqlx::any::install_default_drivers();
    let is_file = location.file().is_some();
    let options = AnyPoolOptions::new().max_connections(if is_file { 4 } else { 8 }).acquire_timeout(TIME_TO_CONNECT);
    let set_up = if is_file { SQLITE_SETTINGS } else { POSTGRES_LIMITS };
    // A pool would try until its time is up, and not say what is wrong.
    let url = location.url()?;
    let first = async {
        let mut first = AnyConnection::connect(&url).await?;
        first.execute(set_up).await?;
        first.close().await
    };
    tokio::time::timeout(TIME_TO_CONNECT, first).await.unwrap_or(Err(sqlx::Error::PoolTimedOut)).map_err(|cause| {
        Error::Other(match cause {
            sqlx::Error::PoolTimedOut => Error::from(cause).to_string(),
            _ => format!("{cause}; {}", location.advice(&cause.to_string())),
        })
    })?;
    let options =
        options.after_connect(move |connection, _| Box::pin(async move { connection.execute(set_up).await.map(drop) }));
    let pool = options.test_before_acquire(!is_file).connect(&url).await?;
    let found = version_of(&mut *pool.acquire().await?, location).await;
    if let Err(Error::TooNew { .. }) = found {
        pool.close().await;
    }
    Ok((pool, found?))
}

async fn version_of(connection: &mut AnyConnection, location: &Location) -> Result<i64> {
    if !in_time(has_table(connection, location, "_sqlx_migrations")).await? {
        return Ok(0);
    }
    let found = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations").fetch_one(connection);
    match in_time(found).await? {
        found if found > VERSION => Err(Error::TooNew { found, known: VERSION }),
        found => Ok(found),
    }
}

pub(super) async fn has_table(connection: &mut AnyConnection, location: &Location, name: &str) -> sqlx::Result<bool> {
    let count = match location.file() {
        Some(_) => "SELECT COUNT(*) FROM sqlite_master WHERE name = $1",
        None => "SELECT COUNT(to_regclass($1))",
    };
    Ok(sqlx::query_scalar::<_, i64>(count).bind(name).fetch_one(connection).await? > 0)
}

/// The one connection through which SQLite is written.
pub(super) fn writer_beside(pool: &AnyPool) -> AnyPool {
    let options = pool.options().clone().max_connections(1).after_connect(|connection, _| {
        Box::pin(async move {
            connection.execute(SQLITE_SETTINGS).await?;
            connection.execute(WRITERS_CACHE).await.map(drop)
        })
    });
    options.connect_lazy_with((*pool.connect_options()).clone())
}

async fn migrate(pool: &AnyPool, version: i64) -> Result<()> {
    let migration = |((name, sql), number): (&(&'static str, &'static str), i64)| {
        Migration::new(number, (*name).into(), MigrationType::Simple, (*sql).into_sql_str(), false)
    };
    let migrator = Migrator::with_migrations(MIGRATIONS.iter().zip(1..=version).map(migration).collect());
    let mut connection = pool.acquire().await?;
    // A failure would leave it holding PostgreSQL's lock on migrations.
    connection.close_on_drop();
    let run = migrator.run_direct(None, &mut *connection, false).await;
    run.map_err(|cause| Error::Other(format!("its tables cannot be brought up to date: {cause}")))
}

/// Makes the file if there is none. It appears whole, so an empty one is always one that has lost its content.
async fn create(file: &Path) -> Result<()> {
    if file.exists() {
        return Ok(());
    }
    let unwritable = |cause: std::io::Error| Error::Other(format!("{cause}; check `state_dir` and `store.url`"));
    let draft = private::draft_of(file).map_err(unwritable)?;
    fill(draft.path(), VERSION).await?.close().await;
    match draft.persist_noclobber(file) {
        Err(failed) if !file.exists() => Err(unwritable(failed.error)),
        _ => Ok(()),
    }
}
