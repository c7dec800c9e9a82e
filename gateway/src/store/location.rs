//! Which database the settings name.

use std::fmt;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dicegate_config::Settings;
use url::Url;

const TRY_FOR_A_TURN_EVERY: Duration = Duration::from_millis(2);

#[derive(Clone, PartialEq)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Location {
    pub fn of(settings: &Settings) -> Result<Self, String> {
        match (&settings.store.url, &settings.state_dir) {
            (Some(url), _) => Self::parse(url.expose())
                .ok_or_else(|| "`store.url` must be sqlite:PATH or postgres://USER:PASSWORD@HOST/DATABASE".to_owned()),
            (None, Some(folder)) => Ok(Self::Sqlite(folder.join("dicegate.db"))),
            (None, None) => Err("`state_dir` is missing, and so is `store.url`; set one".into()),
        }
    }

    pub fn parse(url: &str) -> Option<Self> {
        match url.strip_prefix("sqlite:") {
            Some(path) => {
                let path = path.strip_prefix("//").unwrap_or(path).split('?').next()?;
                (!path.is_empty() && !path.ends_with(":memory:")).then(|| Self::Sqlite(path.into()))
            }
            None => Url::parse(url)
                .ok()
                .or_else(|| without_a_host(url))
                .filter(|url| matches!(url.scheme(), "postgres" | "postgresql"))
                .map(Self::Postgres),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::Sqlite(path) = self { Some(path) } else { None }
    }

    /// `($1, $2), ($3, $4)`, for so many rows of these columns. SQLite gets `?`, since its time to bind numbered slots
    /// grows as their square.
    pub(super) fn rows_of_slots(&self, rows: usize, columns: &str) -> String {
        let width = columns.split(',').count();
        let row = |row: usize| match self {
            Self::Sqlite(_) => vec!["?"; width].join(", "),
            Self::Postgres(_) => {
                (1..=width).map(|column| format!("${}", row * width + column)).collect::<Vec<_>>().join(", ")
            }
        };
        format!("({})", (0..rows).map(row).collect::<Vec<_>>().join("), ("))
    }

    /// What tells its file from another of the same name, where the system lets one replace the other.
    pub(super) fn identity(&self) -> Option<u64> {
        #[cfg(unix)]
        return Some(std::os::unix::fs::MetadataExt::ino(&self.file()?.metadata().ok()?));
        #[cfg(not(unix))]
        None
    }

    /// Keeps other processes from writing to a SQLite store, until the result is dropped.
    ///
    /// SQLite before 3.51.3 can corrupt a store if one connection writes while another checkpoints, and a commit
    /// checkpoints after it has let go of SQLite's own lock. What is locked is the folder: closing a second
    /// handle on the file would drop SQLite's locks, and a lock file that root made would shut the daemon out.
    pub(super) async fn write_turn(&self) -> super::Result<Option<File>> {
        let folder = self.file().and_then(|file| File::open(file.canonicalize().ok()?.parent()?).ok());
        let Some(folder) = folder else { return Ok(None) };
        let wait = async {
            while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
                tokio::time::sleep(TRY_FOR_A_TURN_EVERY).await;
            }
        };
        match tokio::time::timeout(super::PATIENCE, wait).await {
            Ok(()) => Ok(Some(folder)),
            Err(_) => Err(super::Error::Other("another process has locked its folder, and does not let go".into())),
        }
    }

    /// What the operator can do about a failure to open it.
    pub(super) fn advice(&self, cause: &str) -> &'static str {
        match self {
            Self::Postgres(_) if cause.contains("extra_float_digits") => {
                "set `ignore_startup_parameters = extra_float_digits` in PgBouncer"
            }
            Self::Postgres(_) if cause.contains("schema public") => {
                "make the user the database's owner, with ALTER DATABASE name OWNER TO user"
            }
            _ => "check the database, and `store.url`",
        }
    }

    /// The address for sqlx, with any password.
    pub(super) fn url(&self) -> std::io::Result<String> {
        match self {
            Self::Sqlite(path) => {
                let url =
                    Url::from_file_path(std::path::absolute(path)?).map_err(|()| std::io::ErrorKind::InvalidInput)?;
                Ok(format!("sqlite://{}", url.path()))
            }
            Self::Postgres(url) => Ok(url.to_string()),
        }
    }
}

/// libpq lets a user or a port stand with no host, as in `postgres://dice@/db?host=/run/postgresql`, and a URL
/// does not. They move to the query, which leaves the choice of the host as it was.
fn without_a_host(address: &str) -> Option<Url> {
    let (scheme, rest) = address.split_once("://")?;
    let (authority, rest) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let (login, port) = authority.rsplit_once('@').unwrap_or(("", authority));
    let port = if port.is_empty() { port } else { port.strip_prefix(':')? };
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let mut url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
    let moved = [("user", user), ("password", password), ("port", port)].into_iter();
    let moved = moved.filter(|(_, value)| !value.is_empty());
    // They are percent-encoded already, but for the two signs that mean something only in a query.
    let moved = moved.map(|(key, value)| format!("{key}={}", value.replace('&', "%26").replace('+', "%2B")));
    let query: Vec<_> = moved.chain(url.query().map(str::to_owned)).collect();
    url.set_query(Some(&query.join("&")));
    Some(url)
}

/// It shows no password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => write!(f, "PostgreSQL at {}{}", url.host_str().unwrap_or("localhost"), url.path()),
        }
    }
}

#[cfg(test)]
mod tests {
    use sqlx::postgres::PgConnectOptions;

    use super::*;

    #[test]
    fn an_address_with_no_host_means_what_it_does_to_libpq() {
        let location = Location::parse("postgres://di+ce:hu%40sh&@:5433/db?host=/run/pg").unwrap();
        let options: PgConnectOptions = location.url().unwrap().parse().unwrap();
        assert_eq!((options.get_username(), options.get_port(), options.get_database()), ("di+ce", 5433, Some("db")));
        assert_eq!(options.get_socket(), Some(&PathBuf::from("/run/pg")));
        assert!(location.url().unwrap().contains("password=hu%40sh%26&") && !location.to_string().contains("hu"));
        assert!(Location::parse("postgres://dice@/db").is_some() && Location::parse("postgres://a@b c/db").is_none());
    }
}
