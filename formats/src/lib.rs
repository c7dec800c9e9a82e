//! The files that players bring and take away, however an editor or a spreadsheet saved them.
//! A file is read whole or refused, and a refusal names the entry and the cause.

pub mod macros;
pub mod sheets;

use std::borrow::Cow;

use dicegate_engine::words::Catalog;
use encoding_rs::{UTF_8, WINDOWS_1252};

static CATALOG: Catalog = dicegate_engine::catalog!("macros", "sheets");

/// A phrase of this crate's catalog.
macro_rules! phrase {
    ($($message:tt)*) => { dicegate_engine::phrase_of!($crate::CATALOG, $($message)*) };
}
use phrase;

/// A file's text: in the encoding that its byte order mark names, else UTF-8, else Windows-1252.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes).0
}

#[test]
fn both_languages_are_complete() {
    assert_eq!(CATALOG.faults(), [""; 0]);
}
