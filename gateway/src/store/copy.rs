//! Whole copies of a store: backups, and moving between databases.

use std::io::Read;
use std::path::Path;

use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, Row};

use super::history::{self, COLUMNS};
use super::private::folder_of;
use super::{Error, Location, Owner, ROWS_AT_ONCE, Result, Store, schema};

const KEYS: &str = "CREATE TABLE IF NOT EXISTS backed_up_keys (name TEXT PRIMARY KEY, key TEXT NOT NULL)";

const TABLES_OF_VERSION_3: [(&str, &str); 4] = [
    ("charges", "place, player, kind, payer, bytes"),
    ("journal", "revision, place, player, command, needs, at, bytes, was_refused"),
    ("patches", "revision, place, player, kind, digest, json"),
    ("notes", "place, kind, name, player, value, expires"),
];

/// How many documents and rolls were copied.
pub struct Copied {
    pub documents: u64,
    pub rolls: u64,
}

impl Store {
    /// Tries reading and writing without changing anything, and tells whether it has anything to upgrade.
    pub async fn probe(&self) -> Result<bool> {
        if let Some(file) = self.location.file() {
            let folder = folder_of(file).ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
            let unwritable = |cause: std::io::Error| {
                format!("cannot write in {}: {}; check `state_dir`", folder.display(), cause.kind())
            };
            tempfile::tempfile_in(folder).map_err(|cause| Error::Other(unwritable(cause)))?;
            if !file.exists() {
                return Ok(false);
            }
        }
        let (pool, found) = schema::connect(&self.location).await?;
        if self.location.file().is_some()
            && sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&pool).await? != "ok"
        {
            return Err(Error::Other("the file is damaged; restore a backup".into()));
        }
        let write = if found < schema::VERSION {
            "CREATE TABLE probe (number BIGINT)"
        } else {
            "UPDATE revision SET number = number + 1"
        };
        let mut trial = pool.begin().await?;
        trial.execute(write).await?;
        trial.rollback().await?;
        pool.close().await;
        Ok((1..schema::VERSION).contains(&found))
    }

    /// The documents whose kind and text are not `is_sound`. It changes nothing, and upgrades nothing.
    pub async fn damaged(&self, is_sound: impl Fn(&str, &str) -> bool) -> Result<Vec<Error>> {
        if self.location.file().is_some_and(|file| !file.exists()) {
            return Ok(Vec::new());
        }
        let (pool, 1..) = schema::connect(&self.location).await? else { return Ok(Vec::new()) };
        let all = sqlx::query_as("SELECT place, player, kind, json FROM documents").fetch(&pool);
        let fault = |(place, player, kind, json): (String, String, String, String)| {
            let owner = Owner::from_columns(place, player).filter(|_| !is_sound(&kind, &json));
            std::future::ready(Ok(owner.map(|owner| Error::damaged(&owner, &kind))))
        };
        let damaged = all.try_filter_map(fault).try_collect().await?;
        pool.close().await;
        Ok(damaged)
    }

    /// Writes the store as it is at one moment to a SQLite file, which appears only once it is whole.
    /// Named `keys` go with it. The store is not upgraded for this.
    pub async fn back_up(&self, file: &Path, keys: &[(String, String)]) -> Result<()> {
        let refuse = |cause: &str| Err(Error::Other(cause.into()));
        match self.location.file() {
            Some(own) if !own.exists() => return refuse("there is none yet; check `--config` and `state_dir`"),
            Some(own) if is_part_of(file, own) => return refuse("that file is the store itself; name another"),
            _ if !may_be_replaced(file).await => {
                return refuse("that file is there already, and is no backup; name another");
            }
            _ => {}
        }
        match schema::connect(&self.location).await? {
            (_, 0) => refuse("it is not a store of dicegate's"),
            (pool, _) if self.location.file().is_some() => snapshot(&pool, file, keys).await,
            (pool, version) => {
                let draft = tempfile::NamedTempFile::new_in(folder_of(file))?;
                let location = Location::Sqlite(draft.path().into());
                let copy = schema::fill(draft.path(), version).await?;
                let mut into = copy.begin().await?;
                self.copy_rows(&pool, &location, &mut into).await?;
                into.commit().await?;
                snapshot(&copy, file, keys).await
            }
        }
    }

    /// The keys that went with a backup.
    pub async fn backed_up_keys(&self) -> Result<Vec<(String, String)>> {
        let pool = self.open().await?;
        pool.execute(KEYS).await?;
        Ok(sqlx::query_as("SELECT name, key FROM backed_up_keys").fetch_all(pool).await?)
    }

    /// Copies the store as it is at one moment into an empty one, whole or not at all.
    pub async fn copy_into(&self, target: &Self) -> Result<Copied> {
        let pool = self.open().await?;
        if let Some(file) = target.location.file().filter(|file| schema::is_empty(file)) {
            std::fs::remove_file(file)?;
        }
        let _lock = target.lock_for_writing().await?;
        let mut into = target.writer().await?.begin().await?;
        // A revision with no note of its changes makes running daemons drop all that they have cached.
        into.execute("UPDATE revision SET number = number + 1").await?;
        let rows =
            sqlx::query_scalar::<_, i64>("SELECT (SELECT COUNT(*) FROM documents) + (SELECT COUNT(*) FROM rolls)");
        if rows.fetch_one(&mut *into).await? > 0 {
            return Err(Error::Other(format!(
                "{} is not empty; stop the bot and move it away, or name a new database",
                target.location
            )));
        }
        into.execute("DELETE FROM journal; DELETE FROM notes").await?;
        let copied = self.copy_rows(pool, &target.location, &mut into).await?;
        into.commit().await?;
        Ok(copied)
    }

    async fn copy_rows(&self, pool: &AnyPool, target: &Location, into: &mut AnyConnection) -> Result<Copied> {
        let mut from = pool.begin().await?;
        if self.location.file().is_none() {
            from.execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0",
            )
            .await?;
        }
        let documents = copy_table(&mut from, into, target, "documents", "place, player, kind, json").await?;
        let mut copied = Copied { documents, rolls: 0 };
        // The copy that is kept before an upgrade has only the tables of its version.
        if !schema::has_table(&mut from, &self.location, "rolls").await? {
            return Ok(copied);
        }
        if schema::has_table(&mut from, &self.location, "journal").await? {
            for (table, columns) in TABLES_OF_VERSION_3 {
                copy_table(&mut from, into, target, table, columns).await?;
            }
            // Later changes must come after those in the journal.
            into.execute("UPDATE revision SET number = number + (SELECT COALESCE(MAX(revision), 0) FROM journal)")
                .await?;
        }
        let version = sqlx::query_scalar::<_, i64>("SELECT MAX(version) FROM _sqlx_migrations").fetch_one(&mut *from);
        if version.await? < schema::WITH_FACES {
            copied.rolls = copy_table(&mut from, into, target, "rolls", COLUMNS.trim_end_matches(", faces")).await?;
            return Ok(copied);
        }
        let mut batches = sqlx::query_as(AssertSqlSafe(format!("SELECT {COLUMNS} FROM rolls")))
            .fetch(&mut *from)
            .chunks(ROWS_AT_ONCE);
        while let Some(rows) = batches.next().await {
            let rolls = rows.into_iter().map(|row| row.map(history::from_row)).collect::<sqlx::Result<Vec<_>>>()?;
            history::insert(into, target, &rolls).await?;
            copied.rolls += rolls.len() as u64;
        }
        Ok(copied)
    }
}

/// Copies columns that hold texts and whole numbers, and tells how many rows.
async fn copy_table(
    from: &mut AnyConnection,
    into: &mut AnyConnection,
    target: &Location,
    table: &str,
    columns: &str,
) -> Result<u64> {
    let insert = format!("INSERT INTO {table} ({columns}) VALUES {}", target.rows_of_slots(1, columns));
    let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT {columns} FROM {table}"))).fetch(from);
    let mut count = 0;
    while let Some(row) = rows.try_next().await? {
        let mut query = sqlx::query(AssertSqlSafe(insert.as_str()));
        for column in 0..row.len() {
            query = match row.try_get::<i64, _>(column) {
                Ok(number) => query.bind(number),
                Err(_) => query.bind(row.try_get::<String, _>(column)?),
            };
        }
        query.execute(&mut *into).await?;
        count += 1;
    }
    Ok(count)
}

/// Has SQLite copy itself, into a file that only its owner can read.
async fn snapshot(pool: &AnyPool, file: &Path, keys: &[(String, String)]) -> Result<()> {
    let unwritable = |cause: std::io::Error| Error::Other(format!("cannot write {}: {}", file.display(), cause.kind()));
    let new = tempfile::NamedTempFile::new_in(folder_of(file)).map_err(unwritable)?;
    sqlx::query("VACUUM INTO $1").bind(new.path().to_string_lossy().into_owned()).execute(pool).await?;
    let mut copy = AnyConnection::connect(&Location::Sqlite(new.path().into()).url()?).await?;
    for (name, key) in keys {
        copy.execute(KEYS).await?;
        sqlx::query("REPLACE INTO backed_up_keys VALUES ($1, $2)").bind(name).bind(key).execute(&mut copy).await?;
    }
    copy.close().await?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|failed| unwritable(failed.error))
}

/// Whether a file is a store, or one that SQLite keeps beside it.
fn is_part_of(file: &Path, store: &Path) -> bool {
    let whole = |file: &Path| {
        file.canonicalize().ok().or_else(|| Some(folder_of(file).canonicalize().ok()?.join(file.file_name()?)))
    };
    let beside = |end| {
        whole(store).map(|mut store| {
            store.as_mut_os_string().push(end);
            store
        })
    };
    ["", "-wal", "-shm", "-journal"].into_iter().any(|end| beside(end) == whole(file))
}

/// Whether a file is missing, empty or a backup. A store in use is none: only that is in WAL mode.
async fn may_be_replaced(file: &Path) -> bool {
    const START_OF_A_BACKUP: usize = 20;
    let mut start = Vec::new();
    match std::fs::File::open(file).and_then(|file| file.take(START_OF_A_BACKUP as u64).read_to_end(&mut start)) {
        Err(cause) => cause.kind() == std::io::ErrorKind::NotFound,
        Ok(0) => true,
        // The last two bytes are 2 in WAL mode.
        Ok(_) if !start.ends_with(&[1, 1]) => false,
        Ok(_) => {
            let Ok((pool, _)) = schema::connect(&Location::Sqlite(file.into())).await else { return false };
            let is_ours =
                pool.execute("SELECT place, player, kind, json FROM documents, revision LIMIT 0").await.is_ok();
            pool.close().await;
            is_ours
        }
    }
}
