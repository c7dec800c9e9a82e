//! A store of one test's own, of either kind, and a way to look into it.

use std::path::Path;
use std::sync::Arc;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

use super::daemon::{Daemon, dicegate};
use super::{from_script, soon, unique};
use crate::cli::Ran;

/// A folder with settings that name a store.
pub struct Site {
    pub folder: Arc<TempDir>,
    url: String,
}

impl Site {
    pub async fn on_sqlite() -> Self {
        let folder = Daemon::folder("");
        Self { url: format!("sqlite://{}", folder.path().join("state/dicegate.db").display()), folder }
    }

    pub async fn on_postgres() -> Self {
        Self::on_postgres_at(from_script("TEST_POSTGRES_PORT").parse().unwrap()).await
    }

    pub async fn on_postgres_at(port: u16) -> Self {
        let (name, server) = (unique("store"), format!("postgres://dice:hush-7731@127.0.0.1:{port}"));
        let mut first = None;
        super::until("PostgreSQL", async || first.insert(connect(&format!("{server}/postgres")).await).is_ok()).await;
        first.unwrap().unwrap().execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
        Self { url: format!("{server}/{name}"), folder: Daemon::folder(&format!("store.url = \"{server}/{name}\"\n")) }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn add_settings(&self, more: &str) {
        let file = self.path().join("dicegate.toml");
        std::fs::write(&file, format!("{}{more}\n", std::fs::read_to_string(&file).unwrap())).unwrap();
    }

    pub async fn daemon(&self) -> Daemon {
        let daemon = Daemon::start_in(self.folder.clone(), &[]).await;
        daemon.await_ready().await;
        daemon
    }

    pub async fn run(&self, arguments: &[&str]) -> Ran {
        Ran::from(soon("the command's end", dicegate(self.path()).args(arguments).output()).await.unwrap())
    }

    /// Runs a subcommand that must succeed, and gives what it printed.
    pub async fn output(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments).await;
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.output
    }

    pub async fn connection(&self) -> AnyConnection {
        connect(&self.url).await.unwrap()
    }

    pub async fn execute(&self, statements: &'static str) {
        let mut connection = self.connection().await;
        connection.execute(statements).await.unwrap();
        connection.close().await.unwrap();
    }

    /// Every document, as its owner, kind and text.
    pub async fn documents(&self) -> Vec<(String, String, String, String)> {
        let mut all: Vec<_> = sqlx::query_as("SELECT place, player, kind, json FROM documents")
            .fetch_all(&mut self.connection().await)
            .await
            .unwrap();
        all.sort();
        all
    }
}

async fn connect(url: &str) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await
}
