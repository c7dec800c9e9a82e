//! Whole copies of a store: backups, and moving between databases.

use std::path::Path;

use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor};

use super::history::{self, COLUMNS};
use super::{Error, Location, Result, Store, schema};

const KEYS: &str = "CREATE TABLE IF NOT EXISTS backed_up_keys (name TEXT PRIMARY KEY, key TEXT NOT NULL)";

/// How many documents and rolls were copied.
pub struct Copied {
    pub documents: u64,
    pub rolls: u64,
}

impl Store {
    /// Tries the database without changing it, and tells whether it has anything to upgrade.
    pub async fn probe(&self) -> Result<bool> {
        if self.location.file().is_some_and(|file| !file.exists()) {
            return Ok(false);
        }
        let (pool, found) = schema::connect(&self.location).await?;
        pool.close().await;
        Ok((1..schema::VERSION).contains(&found))
    }

    /// Writes the store as it is at one moment to a SQLite file, which appears only once it is whole.
    /// Named `keys` go with it.
    pub async fn back_up(&self, file: &Path, keys: &[(String, String)]) -> Result<()> {
        match self.location.file() {
            Some(own) if !own.exists() => {
                Err(Error::Other("there is none yet; check `--config` and `state_dir`".into()))
            }
            Some(own) if file.canonicalize().ok() == own.canonicalize().ok() => {
                Err(Error::Other("that file is the store itself; name another".into()))
            }
            Some(_) => match schema::connect(&self.location).await? {
                (_, 0) => Err(Error::Other("it is not a store of dicegate's".into())),
                (pool, _) => snapshot(&pool, file, keys).await,
            },
            None => {
                let folder = tempfile::tempdir_in(folder_of(file))?;
                let copy = Self::new(Location::Sqlite(folder.path().join("copy.db")));
                self.copy_into(&copy).await?;
                snapshot(copy.open().await?, file, keys).await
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
        let mut from = self.open().await?.begin().await?;
        if self.location.file().is_none() {
            from.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").await?;
        }
        let mut into = target.open().await?.begin().await?;
        // A revision with no note of its changes makes running daemons drop all that they have cached.
        into.execute("UPDATE revision SET number = number + 1").await?;
        let held =
            sqlx::query_scalar::<_, i64>("SELECT (SELECT COUNT(*) FROM documents) + (SELECT COUNT(*) FROM rolls)");
        if held.fetch_one(&mut *into).await? > 0 {
            return Err(Error::Other(format!("{} is not empty; copy into a new database", target.location)));
        }
        let mut copied = Copied { documents: 0, rolls: 0 };
        let mut documents = sqlx::query_as("SELECT place, player, kind, json FROM documents").fetch(&mut *from);
        while let Some::<(String, String, String, String)>((place, player, kind, json)) = documents.try_next().await? {
            let insert = sqlx::query("INSERT INTO documents (place, player, kind, json) VALUES ($1, $2, $3, $4)");
            insert.bind(place).bind(player).bind(kind).bind(json).execute(&mut *into).await?;
            copied.documents += 1;
        }
        drop(documents);
        let mut batches =
            sqlx::query_as(AssertSqlSafe(format!("SELECT {COLUMNS} FROM rolls"))).fetch(&mut *from).chunks(64);
        while let Some(rows) = batches.next().await {
            let rolls = rows.into_iter().map(|row| row.map(history::from_row)).collect::<sqlx::Result<Vec<_>>>()?;
            history::insert(&mut *into, &rolls).await?;
            copied.rolls += rolls.len() as u64;
        }
        into.commit().await?;
        Ok(copied)
    }
}

/// Has SQLite copy itself, into a file that only its owner can read.
pub(super) async fn snapshot(pool: &AnyPool, file: &Path, keys: &[(String, String)]) -> Result<()> {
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

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
