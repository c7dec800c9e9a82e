//! Which database the settings name.

use std::fmt;
use std::path::{Path, PathBuf};

use dicegate_config::Settings;
use url::Url;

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
            None => {
                Url::parse(url).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql")).map(Self::Postgres)
            }
        }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::Sqlite(path) = self { Some(path) } else { None }
    }

    /// What tells its file from another of the same name, where the system lets one replace the other.
    pub(super) fn identity(&self) -> Option<u64> {
        #[cfg(unix)]
        return Some(std::os::unix::fs::MetadataExt::ino(&self.file()?.metadata().ok()?));
        #[cfg(not(unix))]
        None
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

/// It shows no password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => write!(f, "PostgreSQL at {}{}", url.host_str().unwrap_or("localhost"), url.path()),
        }
    }
}
