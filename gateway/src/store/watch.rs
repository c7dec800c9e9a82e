//! Hears of the changes that other processes make: the command line, and other daemons.

use std::sync::atomic::Ordering;
use std::time::Duration;

use sqlx::postgres::PgListener;

use super::{Changed, Location, Owner, Result, Store, in_time, now};

pub(super) const NOTIFY: &str = "NOTIFY dicegate";
/// SQLite tells nobody, so it is asked. PostgreSQL is asked as well, but seldom, in case a notice was lost.
const ASK_SQLITE_EVERY: Duration = Duration::from_millis(200);
const ASK_POSTGRES_EVERY: Duration = Duration::from_secs(5);
const KEEP_CHANGES: Duration = Duration::from_secs(60);

impl Store {
    /// Tells the [listener](Self::on_change) of every change, for ever. `on_failure` hears when the
    /// store stops answering.
    pub async fn watch(&self, on_failure: impl Fn(&super::Error)) {
        let mut seen = None;
        let mut notices = None;
        let mut is_failing = false;
        loop {
            if let (Location::Postgres(url), None) = (&self.location, &notices) {
                notices = in_time(listen(url.as_str())).await.ok();
            }
            match self.catch_up(&mut seen).await {
                Ok(()) if std::mem::take(&mut is_failing) => tracing::info!("the store answers again"),
                Err(error) if !std::mem::replace(&mut is_failing, true) => on_failure(&error),
                _ => {}
            }
            self.is_failing.store(is_failing, Ordering::Relaxed);
            match notices.as_mut().filter(|_| !is_failing) {
                Some(listener) => {
                    if let Ok(Err(_) | Ok(None)) = tokio::time::timeout(ASK_POSTGRES_EVERY, listener.try_recv()).await {
                        notices = None;
                    }
                }
                None => tokio::time::sleep(ASK_SQLITE_EVERY).await,
            }
        }
    }

    /// Waits until a daemon on the same store has heard of what this process changed.
    pub async fn settle(&self) {
        tokio::time::sleep(ASK_SQLITE_EVERY * 2).await;
    }

    /// Removes the notes of changes that every watcher has had time to read.
    pub async fn tidy_changes(&self) -> Result<()> {
        let old = sqlx::query("DELETE FROM changes WHERE at < $1").bind(now() - KEEP_CHANGES.as_micros() as i64);
        self.execute(old).await.map(drop)
    }

    async fn catch_up(&self, seen: &mut Option<i64>) -> Result<()> {
        let pool = self.open().await?;
        self.check_file()?;
        let latest: i64 = in_time(sqlx::query_scalar("SELECT number FROM revision").fetch_one(pool)).await?;
        if *seen == Some(latest) {
            return Ok(());
        }
        let since = seen.unwrap_or(latest);
        let query = sqlx::query_as("SELECT revision, place, player FROM changes WHERE revision > $1 ORDER BY revision");
        let changes: Vec<(i64, String, String)> = in_time(query.bind(since).fetch_all(pool)).await?;
        if seen.is_some() && changes.first().is_some_and(|(first, ..)| *first == since + 1) {
            let foreign = changes.into_iter().filter(|(revision, ..)| !self.own_revisions().contains(revision));
            let owners = foreign.filter_map(|(_, place, player)| Owner::from_columns(place, player));
            owners.for_each(|owner| self.tell(Changed::Documents(&owner)));
        } else {
            self.tell(Changed::Unknown);
        }
        let query = sqlx::query_scalar("SELECT digest FROM forgotten WHERE revision > $1 AND revision <= $2");
        let forgotten: Vec<String> = in_time(query.bind(since).bind(latest).fetch_all(pool)).await?;
        if !forgotten.is_empty() {
            self.tell(Changed::Forgotten(&forgotten));
        }
        self.own_revisions().retain(|revision| *revision > latest);
        *seen = Some(latest);
        Ok(())
    }
}

async fn listen(url: &str) -> sqlx::Result<PgListener> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen("dicegate").await?;
    Ok(listener)
}
