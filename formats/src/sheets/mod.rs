//! Dicelette's files: `template.json` and the characters' CSV.
//!
//! ```
//! use dicegate_engine::words::Language;
//! use dicegate_formats::sheets::{Kind, read_characters, read_template, recognise, write_characters};
//!
//! let template = read_template(br#"{"statistics": {"Force": {}}}"#)?;
//! let file = b"User,CharName,FORCE\n1001,Ysaure,2\n";
//! assert_eq!(recognise(file), Some(Kind::Characters));
//!
//! let rows = read_characters(file, &template).map_err(|faults| format!("{faults:?}"))?;
//! let written = write_characters(&template, rows.iter().map(|row| (&row.user, &row.sheet)), Language::English);
//! assert_eq!(written, "\u{feff}user;charName;avatar;channel;Force;dice\r\n'1001;Ysaure;;;2;");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod export;
mod grid;
mod import;
mod json;
mod numbers;

mod template;

pub(crate) use cells::guarded;
pub use export::write_characters;
pub(crate) use export::written;
pub use import::{Row, read_characters, read_characters_within};
pub use numbers::read_numbers;

pub use template::{read_template, write_template};

use dicegate_engine::words::Phrase;

type Result<T> = std::result::Result<T, Phrase>;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is for [`read_template`].
    Template,
    /// It is for [`read_characters`].
    Characters,
}

/// What a file is meant to be, even if it is faulty, so that its reader can say what is wrong.
/// Macros, and any other JSON, are neither.
pub fn recognise(file: &[u8]) -> Option<Kind> {
    let text = crate::text(file);
    match json::Json::read(&text) {
        Ok(json) => template::is_meant(&json).then_some(Kind::Template),
        Err(_) if grid::header_of(&text).is_some() => Some(Kind::Characters),
        Err(_) => template::is_attempted(&text).then_some(Kind::Template),
    }
}

/// Whether a file of characters has numbers that need no template.
pub fn has_own_numbers(file: &[u8]) -> bool {
    let header = grid::header_of(&crate::text(file));
    header.is_some_and(|header| header.names.iter().any(|name| cells::spells(name, cells::OTHERS)))
}

/// A part of a file, on one line and short enough for a message.
fn quoted(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(60).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
