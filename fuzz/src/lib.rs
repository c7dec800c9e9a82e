//! What must hold for any input. A function here panics where it does not, and each target calls one.

pub mod games;
pub mod macros;
pub mod replies;
pub mod rolls;
pub mod sheets;

mod odds;

mod translations;

use dicegate_engine::words::{Language, Phrase, Worded};
use dicegate_engine::{Draw, Error, Fair, Limits, Seed};

/// Limits that take about a millisecond to reach, so that only work which escapes them takes seconds.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.dice, limits.work, limits.sentence_bytes, limits.odds_work) = (500, 25_000, 4_000, 1_000_000);
    limits
}

/// The same dice each time.
fn dice() -> impl Draw {
    Fair::from_seed(Seed([1; 32]))
}

/// A phrase has words in every language. The catalog itself asserts that no value is missing.
fn worded(phrase: &Phrase) {
    for language in Language::all() {
        assert!(!phrase.say(language).is_empty(), "a phrase is empty in {language:?}");
    }
}

/// An error has words, and points at whole characters of its text.
fn refused(error: &Error, text: &str) {
    assert!(text.get(error.span()).is_some(), "{error:?} points outside {text:?}");
    worded(&error.phrase());
}

/// The value, or nothing once its refusal is seen to have words.
fn accepted<T>(result: Result<T, Phrase>) -> Option<T> {
    result.inspect_err(worded).ok()
}

/// The same text as an editor may save it, with a byte order mark in UTF-8 or UTF-16.
fn saved_otherwise(file: &[u8]) -> Vec<u8> {
    let marked = format!("\u{feff}{}", dicegate_encoding::decode(file));
    match file.len() % 3 {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}
