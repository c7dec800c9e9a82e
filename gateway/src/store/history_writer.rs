//! Writes the history and the notes in batches, away from the replies, and removes what is too old.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use dicegate_adapters::Place;
use dicegate_config::History;
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::batch::Batch;
use super::history::PastRoll;
use super::{DAY, MINUTE, Note, NoteKey};
use crate::monitor;
use crate::store::{self, Store};

/// A roll is written within this time, or sooner once so many wait.
const WRITE_WITHIN: Duration = Duration::from_secs(1);
const BATCH: usize = 2_048;
/// The most rolls and notes that wait, while the store is slow and while it has failed. More are not kept.
const MOST_WAITING: usize = 32_768;
/// So many places that have had rolls are trimmed without waiting for the next tidying.
const MOST_GROWN: usize = 12_000;
const TIDY_EVERY: Duration = Duration::from_secs(60);

pub struct HistoryWriter {
    items: mpsc::Sender<Item>,
    /// Wakes the worker when a batch is full, so that it need not wake for each roll.
    batch_is_full: Arc<Notify>,
    flushes: mpsc::Sender<Flush>,
    retention: watch::Sender<History>,
}

enum Item {
    Roll(PastRoll),
    /// With the time at which it was written or erased.
    Note(NoteKey, Option<Note>, i64),
}

/// A place to trim, and who waits.
type Flush = (Option<Place>, oneshot::Sender<store::Result<()>>);

impl HistoryWriter {
    pub fn start(store: Arc<Store>, retention: History) -> Self {
        let (items, inbox) = mpsc::channel(MOST_WAITING);
        let (flushes, asked) = mpsc::channel(BATCH);
        let (retention, rule) = watch::channel(retention);
        let batch_is_full = Arc::new(Notify::new());

        let worker = Worker {
            store,
            rule,
            inbox,
            waiting: Batch::default(),
            grown: BTreeSet::new(),
            to_trim: BTreeSet::new(),
            latest: 0,
        };
        tokio::spawn(worker.run(asked, Arc::clone(&batch_is_full)));
        Self { items, batch_is_full, flushes, retention }
    }

    pub fn set_retention(&self, retention: History) {
        self.retention.send_replace(retention);
    }

    pub fn note(&self, roll: PastRoll) {
        self.send(Item::Roll(roll));
    }

    /// Writes a note or, with none, erases it.
    pub fn set_note(&self, key: NoteKey, note: Option<Note>) {
        self.send(Item::Note(key, note, store::now()));
    }

    fn send(&self, item: Item) {
        if self.items.try_send(item).is_err() {
            monitor::history_lost();
        }
        if MOST_WAITING - self.items.capacity() >= BATCH {
            self.batch_is_full.notify_one();
        }
    }

    /// Writes what waits, and brings a place's history within its bound.
    pub async fn flush(&self, place: Option<&Place>) -> store::Result<()> {
        let (done, result) = oneshot::channel();
        let _ = self.flushes.send((place.cloned(), done)).await;
        result.await.unwrap_or_else(|_| Err(store::Error::Other("the history's writer has stopped".into())))
    }
}

struct Worker {
    store: Arc<Store>,
    rule: watch::Receiver<History>,
    inbox: mpsc::Receiver<Item>,
    waiting: Batch,
    /// The places that have had rolls since they were last trimmed.
    grown: BTreeSet<Place>,
    /// Those whose turn has come. There may be thousands, so they are trimmed one by one, between batches.
    to_trim: BTreeSet<Place>,
    latest: i64,
}

impl Worker {
    async fn run(mut self, mut flushes: mpsc::Receiver<Flush>, batch_is_full: Arc<Notify>) {
        let mut due = Instant::now();
        let mut tidying = interval(TIDY_EVERY);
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
                () = batch_is_full.notified() => {
                    // A full batch that is still here has failed, and waits until it is due.
                    if self.waiting.len() >= BATCH {
                        self.gather();
                        Ok(())
                    } else {
                        self.write().await
                    }
                }
                flush = flushes.recv() => {
                    let Some((place, done)) = flush else { return };
                    let _ = done.send(self.flush(place).await);
                    Ok(())
                }
                Some(first) = self.inbox.recv(), if self.waiting.is_empty() => {
                    due = Instant::now() + WRITE_WITHIN;
                    self.take(first);
                    Ok(())
                }
                () = std::future::ready(()), if !self.to_trim.is_empty() => self.trim_one().await,
            };
            done.unwrap_or_else(|error| monitor::store_failed(&error));
        }
    }

    fn gather(&mut self) {
        for _ in 0..self.inbox.len() {
            self.inbox.try_recv().into_iter().for_each(|item| self.take(item));
        }
    }

    fn take(&mut self, item: Item) {
        match item {
            _ if self.waiting.len() >= MOST_WAITING => monitor::history_lost(),
            Item::Roll(mut roll) => {
                // A clock that was set back by much is believed.
                let is_close = (roll.at..roll.at + MINUTE).contains(&self.latest);
                self.latest = if is_close { self.latest + 1 } else { roll.at };
                roll.at = self.latest;
                self.waiting.rolls.push(roll);
            }
            Item::Note(key, note, at) => drop(self.waiting.notes.insert(key, (note, at))),
        }
    }

    async fn write(&mut self) -> store::Result<()> {
        self.gather();
        if !self.waiting.is_empty() {
            self.store.write_batch(&mut self.waiting).await?;
            self.grown.extend(self.waiting.rolls.drain(..).map(|roll| roll.place));
            self.waiting.notes.clear();
            if self.grown.len() >= MOST_GROWN {
                self.to_trim.append(&mut self.grown);
            }
        }
        Ok(())
    }

    async fn flush(&mut self, place: Option<Place>) -> store::Result<()> {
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
        self.store.tidy_forgotten().await?;
        self.store.tidy_notes().await?;
        self.store.tidy_journal().await?;
        self.to_trim.append(&mut self.grown);
        self.store.expire_rolls(store::now().saturating_sub(DAY.saturating_mul(days.into()))).await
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
