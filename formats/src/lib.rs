//! The files that players bring and take away, however an editor or a spreadsheet saved them.
//! A file is read whole or refused, and a refusal names the entry and the cause.

pub mod history;
pub mod macros;
pub mod sheets;

use std::borrow::Cow;

use dicegate_engine::words::Catalog;

static CATALOG: Catalog = dicegate_engine::catalog!("words/macros", "words/sheets");

/// A phrase of this crate's catalog.
macro_rules! phrase {
    ($($message:tt)*) => { dicegate_engine::phrase_of!($crate::CATALOG, $($message)*) };
}
use phrase;

/// A file's text. A Markdown code block around it all, as copied from a chat, is left out; the lines keep their numbers.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let text = dicegate_encoding::decode(bytes);
    let fenced = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].trim_end().strip_suffix("```"));
    fenced.map(str::to_owned).map_or(text, Cow::Owned)
}

#[test]
fn a_code_block_is_unwrapped() {
    assert_eq!(text(b"```json\r\n[1]\r\n```\r\n"), "\n[1]\r\n");
    assert_eq!(text(b"```json\n[1]"), "```json\n[1]");
}

#[test]
fn every_language_is_complete() {
    assert_eq!(CATALOG.faults(), [""; 0]);
}
