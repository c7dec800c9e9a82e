//! Which events are news. An event is so once at most, whatever the homeserver sends: either it is dated
//! before the floor, or its id is here. The ids outlive a restart, since a sender's clock may run ahead.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use matrix_sdk::ruma::{EventId, OwnedEventId};

use super::session;

const MINUTE: u64 = 60_000;
/// How long another server may take to pass a message on. One that is older is history.
const LATEST: u64 = 60 * MINUTE;
/// A clock that is set to the wrong time zone is less wrong than this.
const EARLIEST: u64 = 48 * 60 * MINUTE;
const MOST_KEPT: usize = 20_000;
/// Of those that are dated over a minute ahead, which the floor cannot be raised to cover.
const MOST_AHEAD: usize = 2_000;
/// The file is written anew when it has so many lines more than it needs.
const MOST_STALE: usize = 5_000;

/// An event's date, in milliseconds since 1970, and its id.
type Entry = (u64, OwnedEventId);

pub(super) struct Ledger {
    file: PathBuf,
    floor: u64,
    ids: HashSet<OwnedEventId>,
    by_date: BTreeSet<Entry>,
    unsaved: Vec<Entry>,
    /// How many lines the file has, if this run has written it.
    lines: Option<usize>,
}

impl Ledger {
    /// Nothing from before `started` is news. A line that a crash cut short is passed over.
    pub fn open(file: PathBuf, started: u64) -> io::Result<Self> {
        let bytes = match fs::read(&file) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let entries = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let by_date: BTreeSet<Entry> = entries.collect();
        let ids = by_date.iter().map(|(_, id)| id.clone()).collect();
        Ok(Self { file, floor: started, ids, by_date, unsaved: Vec::new(), lines: None })
    }

    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// Whether the event is news, which it then never is again.
    pub fn admit(&mut self, id: &EventId, date: u64, now: u64) -> bool {
        if date < self.floor || self.ids.contains(id) || self.is_too_far_ahead(date, now) {
            return false;
        }
        self.ids.insert(id.to_owned());
        self.by_date.insert((date, id.to_owned()));
        self.unsaved.push((date, id.to_owned()));
        while self.by_date.len() > MOST_KEPT {
            self.drop_oldest();
        }
        true
    }

    /// Tells that all that the homeserver had at `now` has been seen. So the time of a cut makes nothing late.
    pub fn caught_up(&mut self, now: u64) {
        let limit = now.saturating_sub(LATEST);
        self.floor = self.floor.max(limit);
        while self.by_date.first().is_some_and(|(date, _)| *date < limit) {
            self.drop_oldest();
        }
    }

    /// Writes down what has been admitted. That comes before acting on it.
    pub async fn save(&mut self, now: u64) -> io::Result<()> {
        let unsaved = std::mem::take(&mut self.unsaved);
        if unsaved.is_empty() {
            return Ok(());
        }
        let file = self.file.clone();
        // Until the write is known to be whole, the file counts as spoiled.
        let Some(lines) = self.lines.take().filter(|lines| *lines < self.by_date.len() + MOST_STALE) else {
            let text = written(&self.by_date)?;
            tokio::task::spawn_blocking(move || session::write_secret(&file, &text)).await??;
            self.lines = Some(self.by_date.len());
            return Ok(());
        };
        // After a power cut the new floor covers all the others.
        let must_sync = unsaved.iter().any(|(date, _)| *date > now);
        let text = written(&unsaved)?;
        tokio::task::spawn_blocking(move || append(&file, &text, must_sync)).await??;
        self.lines = Some(lines + unsaved.len());
        Ok(())
    }

    fn is_too_far_ahead(&self, date: u64, now: u64) -> bool {
        let is_ahead = |date: u64| date.saturating_sub(now) > MINUTE;
        let is_full = || self.by_date.iter().nth_back(MOST_AHEAD - 1).is_some_and(|(date, _)| is_ahead(*date));
        date.saturating_sub(now) > EARLIEST || (is_ahead(date) && is_full())
    }

    fn drop_oldest(&mut self) {
        if let Some((date, id)) = self.by_date.pop_first() {
            self.ids.remove(&id);
            self.floor = self.floor.max(date.saturating_add(1));
        }
    }
}

fn written<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    for entry in entries {
        serde_json::to_writer(&mut text, entry)?;
        text.push(b'\n');
    }
    Ok(text)
}

fn append(file: &Path, text: &[u8], must_sync: bool) -> io::Result<()> {
    let mut file = fs::OpenOptions::new().append(true).open(file)?;
    file.write_all(text)?;
    if must_sync { file.sync_data() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: u64 = 1_000_000 * MINUTE;

    fn id(number: usize) -> OwnedEventId {
        format!("$event{number}").parse().unwrap()
    }

    fn open(folder: &tempfile::TempDir, started: u64) -> Ledger {
        Ledger::open(folder.path().join("heard"), started).unwrap()
    }

    #[test]
    fn a_late_event_is_news_for_an_hour_and_a_cut_does_not_count() {
        let mut ledger = open(&tempfile::tempdir().unwrap(), START);
        assert!(!ledger.admit(&id(0), START - 1, START));
        let now = START + 600 * MINUTE;
        ledger.caught_up(now);
        assert!(ledger.admit(&id(1), now - 59 * MINUTE, now));
        assert!(!ledger.admit(&id(2), now - 61 * MINUTE, now));
        assert!(ledger.admit(&id(3), now + MINUTE, now + 600 * MINUTE));
    }

    #[test]
    fn no_flood_makes_an_event_news_again_or_shuts_out_the_punctual() {
        let mut ledger = open(&tempfile::tempdir().unwrap(), START);
        let date = |number: usize| START + number as u64 + if number.is_multiple_of(10) { 600 * MINUTE } else { 0 };
        let numbers = 0..MOST_KEPT * 2;
        let admitted = numbers.clone().filter(|number| ledger.admit(&id(*number), date(*number), START)).count();
        assert_eq!((admitted, ledger.ids.len()), (numbers.len() / 10 * 9 + MOST_AHEAD, MOST_KEPT));
        assert!(!numbers.into_iter().any(|number| ledger.admit(&id(number), date(number), START)));
    }

    #[tokio::test]
    async fn an_event_dated_ahead_is_known_after_a_crash() {
        let folder = tempfile::tempdir().unwrap();
        let ahead = START + 30 * MINUTE;
        for run in 0..3 {
            let now = START + run as u64 * MINUTE;
            let mut ledger = open(&folder, now);
            for number in 0..(run + 1) * 2 {
                assert_eq!(ledger.admit(&id(number), ahead, now), number >= run * 2);
                ledger.save(now).await.unwrap();
            }
            append(&ledger.file, b"[17,\"$cut sh", false).unwrap();
        }
    }
}
