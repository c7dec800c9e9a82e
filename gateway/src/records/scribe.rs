//! Writes the history in batches, away from the replies, and removes what is too old.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use dicegate_config::History;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use crate::monitor;
use crate::store::history::PastRoll;
use crate::store::{self, Store};

/// A roll is written within this time, or sooner once so many wait.
const WRITE_WITHIN: Duration = Duration::from_secs(1);
const BATCH: usize = 1_024;
/// The most that wait, while the store is slow and while it has failed. More are not kept.
const MOST_WAITING: usize = 16_384;
const TIDY_EVERY: Duration = Duration::from_secs(60);
const MICROSECONDS_A_DAY: i64 = 86_400_000_000;

pub struct Scribe {
    notes: mpsc::Sender<Note>,
    retention: watch::Sender<History>,
}

enum Note {
    Roll(Box<PastRoll>),
    Flush(Option<String>, oneshot::Sender<store::Result<()>>),
}

impl Scribe {
    pub fn start(store: Arc<Store>, retention: History) -> Self {
        let ((notes, inbox), (retention, rule)) = (mpsc::channel(MOST_WAITING), watch::channel(retention));
        tokio::spawn(
            Desk { store, rule, waiting: Vec::new(), grown: BTreeSet::new(), to_trim: BTreeSet::new(), latest: 0 }
                .run(inbox),
        );
        Self { notes, retention }
    }

    pub fn set_retention(&self, retention: History) {
        self.retention.send_replace(retention);
    }

    pub fn note(&self, roll: PastRoll) {
        if self.notes.try_send(Note::Roll(Box::new(roll))).is_err() {
            monitor::history_lost();
        }
    }

    /// Writes what waits, and brings a place's history within its bound.
    pub async fn flush(&self, place: Option<&str>) -> store::Result<()> {
        let (done, result) = oneshot::channel();
        let _ = self.notes.send(Note::Flush(place.map(str::to_owned), done)).await;
        result.await.unwrap_or_else(|_| Err(store::Error::Other("the history's writer has stopped".into())))
    }
}

struct Desk {
    store: Arc<Store>,
    rule: watch::Receiver<History>,
    waiting: Vec<PastRoll>,
    /// The places that have had rolls since they were last trimmed.
    grown: BTreeSet<String>,
    /// Those whose turn has come. There may be thousands, so they are trimmed while no roll waits to be taken.
    to_trim: BTreeSet<String>,
    latest: i64,
}

impl Desk {
    async fn run(mut self, mut inbox: mpsc::Receiver<Note>) {
        let (mut due, mut tidying) = (Instant::now(), interval(TIDY_EVERY));
        tidying.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let done = tokio::select! {
                biased;
                _ = tidying.tick() => self.tidy().await,
                () = sleep_until(due), if !self.waiting.is_empty() => {
                    let written = self.write().await;
                    due = Instant::now() + WRITE_WITHIN * 5;
                    written
                }
                note = inbox.recv() => match note {
                    Some(Note::Roll(roll)) => {
                        due = if self.waiting.is_empty() { Instant::now() + WRITE_WITHIN } else { due };
                        self.take(*roll);
                        if self.waiting.len() == BATCH { self.write().await } else { Ok(()) }
                    }
                    Some(Note::Flush(place, done)) => {
                        let _ = done.send(self.flush(place).await);
                        Ok(())
                    }
                    None => return,
                },
                () = std::future::ready(()), if !self.to_trim.is_empty() => self.trim_one().await,
            };
            done.unwrap_or_else(|error| monitor::store_failed(&error));
        }
    }

    fn take(&mut self, mut roll: PastRoll) {
        if self.waiting.len() >= MOST_WAITING {
            return monitor::history_lost();
        }
        self.latest = roll.at.max(self.latest + 1);
        roll.at = self.latest;
        self.waiting.push(roll);
    }

    async fn write(&mut self) -> store::Result<()> {
        if !self.waiting.is_empty() {
            self.store.add_rolls(&self.waiting).await?;
            self.grown.extend(self.waiting.drain(..).map(|roll| roll.place));
        }
        Ok(())
    }

    async fn flush(&mut self, place: Option<String>) -> store::Result<()> {
        self.write().await?;
        let keep = self.rule.borrow().rolls_per_channel;
        match place {
            Some(place) => self.store.trim_rolls(&place, keep).await,
            None => Ok(()),
        }
    }

    async fn tidy(&mut self) -> store::Result<()> {
        let days = self.rule.borrow().days;
        self.store.tidy_changes().await?;
        self.to_trim.append(&mut self.grown);
        self.store.expire_rolls(store::now().saturating_sub(MICROSECONDS_A_DAY.saturating_mul(days.into()))).await
    }

    /// After a failure, it and the rest wait for the next tidying.
    async fn trim_one(&mut self) -> store::Result<()> {
        let keep = self.rule.borrow().rolls_per_channel;
        let Some(place) = self.to_trim.pop_first() else { return Ok(()) };
        self.store.trim_rolls(&place, keep).await.inspect_err(|_| {
            self.grown.insert(place);
            self.grown.append(&mut self.to_trim);
        })
    }
}
