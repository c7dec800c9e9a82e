//! A long list, a message at a time.

use dicegate_adapters::Platform;
use dicegate_engine::words::Phrase;

use crate::words::phrase;

/// So many lines, once shortened, fit every platform.
const LINES: usize = 10;

pub struct Page<'a, T> {
    pub items: &'a [T],
    /// The place of its first item among all.
    pub start: usize,
    number: usize,
    pages: usize,
}

impl<'a, T> Page<'a, T> {
    /// Pages count from 1. The console has room for all at once.
    pub fn of(all: &'a [T], number: Option<usize>, platform: Platform) -> Self {
        Self::sized(all, number, if platform == Platform::Console { all.len().max(1) } else { LINES })
    }

    pub fn sized(all: &'a [T], number: Option<usize>, size: usize) -> Self {
        let pages = all.len().div_ceil(size).max(1);
        let number = number.unwrap_or(1).clamp(1, pages);
        Self { items: all.chunks(size).nth(number - 1).unwrap_or_default(), start: (number - 1) * size, number, pages }
    }

    /// Says which page it is, and the `command` for the next, unless it is the only one.
    pub fn next(&self, command: impl FnOnce(usize) -> String) -> Option<Phrase> {
        let Self { number, pages, .. } = *self;
        (pages > 1).then(|| phrase!("page", number, pages, command = command(number % pages + 1)))
    }
}
