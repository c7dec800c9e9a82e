//! The kinds of document that features store. Their fields are a format that later releases must read:
//! a field may be added, with a default, and anything else needs a migration.

use std::any::Any;

use dicegate_engine::words::Phrase;
use futures_util::future::BoxFuture;

use super::Context;
use crate::reply::Refusal;
use crate::store::{self, Change, Document, Kind, Reversal};

/// The most memory that one document may come to take by being merged with another.
const MOST_LOADED_BYTES: usize = 24 << 20;

type AfterUndo = for<'a> fn(&'a Context, &'a mut Change<'_>, &'a Reversal) -> BoxFuture<'a, Result<(), Refusal>>;

/// A kind of document, as the cache, `!undo` and `!mydata` know it.
pub struct Record {
    pub kind: Kind,
    /// Reads a document that is [`Cached`].
    pub(super) load: Option<fn(&str) -> store::Result<Loaded>>,
    /// What `!mydata` says of a player's documents of this kind, given their texts.
    pub summary: fn(&[&str]) -> Option<Phrase>,
    /// Brings up to date what is worked out from a document, once a change to that has been undone.
    pub after_undo: Option<AfterUndo>,
}

/// A document that every message may need, which is kept in memory in the form in which it is used.
pub trait Cached: Document {
    type Ready: Send + Sync + 'static;

    fn ready(self) -> store::Result<Self::Ready>;

    /// About how much memory it takes.
    fn bytes(ready: &Self::Ready) -> usize;
}

pub(super) struct Loaded {
    pub ready: Box<dyn Any + Send + Sync>,
    pub bytes: usize,
}

impl Record {
    pub const fn of<D: Document>() -> Self {
        Self { kind: Kind::of::<D>(), load: None, summary: |_| None, after_undo: None }
    }

    pub const fn cached<D: Cached>() -> Self {
        let load = |json: &str| {
            let ready = store::parse::<D>(Some(json))?.ready()?;
            Ok(Loaded { bytes: D::bytes(&ready), ready: Box::new(ready) })
        };
        Self { load: Some(load), ..Self::of::<D>() }
    }

    pub const fn summarised(self, summary: fn(&[&str]) -> Option<Phrase>) -> Self {
        Self { summary, ..self }
    }

    pub const fn followed_by(self, after_undo: AfterUndo) -> Self {
        Self { after_undo: Some(after_undo), ..self }
    }

    /// Whether a stored text can be read.
    pub fn can_read(&self, json: &str) -> bool {
        self.load.map_or_else(|| (self.kind.is_empty)(json).is_ok(), |load| load(json).is_ok())
    }

    /// Whether a text that no command has checked as a whole can be got ready for use.
    pub fn can_hold(&self, json: &str) -> bool {
        self.load.is_none_or(|load| load(json).is_ok_and(|loaded| loaded.bytes <= MOST_LOADED_BYTES))
    }

    /// A summary that gives `words` the `$count` of something in the documents, unless that is 0.
    pub fn counting<D: Document>(texts: &[&str], count: fn(D) -> usize, words: Phrase) -> Option<Phrase> {
        let count: usize = texts.iter().filter_map(|json| store::parse(Some(json)).ok()).map(count).sum();
        (count > 0).then(|| words.with("count", count))
    }
}
