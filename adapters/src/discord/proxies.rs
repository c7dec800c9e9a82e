//! Proxies such as PluralKit, which post a player's message again under a character's name and delete the
//! first. Only that deletion tells their copy from another player who says the same through a bridge.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::select_all;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::wire::{ChannelId, MessageId};

/// A proxy posts its copy within the first of these, and then deletes the original within the second.
const TIME_TO_COPY: Duration = Duration::from_secs(5);
const TIME_TO_DELETE: Duration = Duration::from_secs(3);
const MOST_REMEMBERED: usize = 2_000;

/// What people wrote in the last moments, the oldest first.
#[derive(Default)]
pub(super) struct Originals(Mutex<VecDeque<Arc<Original>>>);

pub(super) struct Original {
    id: MessageId,
    channel: ChannelId,
    content: String,
    written: Instant,
    is_answered: AtomicBool,
    deleted: CancellationToken,
}

/// A webhook's message, by the messages that it may be a copy of.
pub(super) struct Suspect {
    originals: Vec<Arc<Original>>,
    heard: Instant,
}

impl Originals {
    pub fn note(&self, id: MessageId, channel: ChannelId, content: &str) -> Arc<Original> {
        let original = Arc::new(Original {
            id,
            channel,
            content: content.to_owned(),
            written: Instant::now(),
            is_answered: AtomicBool::new(false),
            deleted: CancellationToken::new(),
        });
        let mut all = self.lock();
        let is_full = all.len() == MOST_REMEMBERED;
        all.pop_front_if(|_| is_full);
        while all.pop_front_if(|oldest| oldest.written.elapsed() > TIME_TO_COPY + TIME_TO_DELETE).is_some() {}
        all.push_back(Arc::clone(&original));
        original
    }

    pub fn note_deletion(&self, id: MessageId) {
        if let Some(original) = self.lock().iter().rfind(|original| original.id == id) {
            original.deleted.cancel();
        }
    }

    /// A copy lacks the tags around the original's text.
    pub fn suspect(&self, channel: ChannelId, content: &str) -> Suspect {
        let is_alike = |original: &&Arc<Original>| {
            original.channel == channel
                && original.written.elapsed() <= TIME_TO_COPY
                && original.content.contains(content.trim())
        };
        Suspect { originals: self.lock().iter().filter(is_alike).cloned().collect(), heard: Instant::now() }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Arc<Original>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Original {
    pub fn note_answer(&self) {
        self.is_answered.store(true, Ordering::Relaxed);
    }
}

impl Suspect {
    /// Whether it stands for a message that was answered. Each of those has one copy.
    pub async fn is_answered(&self) -> bool {
        let answered: Vec<_> = self.originals.iter().filter(|each| each.is_answered.load(Ordering::Relaxed)).collect();
        if answered.is_empty() {
            return false;
        }
        let deletions = select_all(answered.iter().map(|original| Box::pin(original.deleted.cancelled())));
        let deleted = timeout_at(self.heard + TIME_TO_DELETE, deletions).await;
        deleted.is_ok_and(|((), index, _)| answered[index].is_answered.swap(false, Ordering::Relaxed))
    }
}
