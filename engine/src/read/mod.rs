//! From text to tree: the entry point, and the kit that the dialects' readers share.

pub(crate) mod advantage;
mod auto;
pub(crate) mod cursor;
pub(crate) mod expression;
mod hints;
pub(crate) mod modifiers;
pub(crate) mod prose;
pub(crate) mod scan;
pub(crate) mod sentence;
pub(crate) mod token;
pub(crate) mod typed;

use std::borrow::Cow;

use cursor::{Cursor, Reading};
pub use prose::Start;
use typed::Typed;

use crate::dialects::{Dialect, Prefix};
use crate::draw::Draw;
use crate::error::{Problem, Result};
use crate::limits::{Limit, Limits};
use crate::number::Rounding;
use crate::outcome::Outcome;
use crate::span::Span;

/// Reads text as rolls. By default it works out the dialect, as after the prefix `!r`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    dialect: Option<Dialect>,
    preferred: Option<Dialect>,
    prefix: Prefix,
    limits: Limits,
    rounding: Rounding,
}

impl Reader {
    /// Reads one dialect exactly or, with `None`, whichever fits.
    pub fn dialect(self, dialect: Option<Dialect>) -> Self {
        Self { dialect, ..self }
    }

    /// With no dialect named, this one is tried before all others, and is believed.
    pub fn prefer(self, preferred: Option<Dialect>) -> Self {
        Self { preferred, ..self }
    }

    /// The prefix that the player typed. With no dialect named, its owners are tried first.
    pub fn prefix(self, prefix: Prefix) -> Self {
        Self { prefix, ..self }
    }

    /// The limits for reading, and for rolling what is read.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// How a division rounds in tilttek, whose numbers are all whole, when the roll does not say.
    pub fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    /// Reads a roll, without its prefix.
    pub fn read(&self, text: &str) -> Result<Roll> {
        let most = usize::try_from(self.limits.command_characters).unwrap_or(usize::MAX);
        if text.len() > most
            && let Some((over, _)) = text.char_indices().nth(most)
        {
            return Err(Problem::over(Limit::CommandCharacters, &self.limits).at(Span::new(over, text.len())));
        }
        let typed = Typed::new(text);
        let read = match self.dialect {
            Some(dialect) => self
                .read_as(dialect, &typed, &typed.text)
                .map_err(|error| hints::for_dialect(error, dialect, self, &typed)),
            None => auto::read(self, &typed),
        };
        match read {
            Ok(mut reading) => {
                reading.offsets = typed.offsets;
                Ok(Roll { reading })
            }
            Err(error) => Err(typed.offsets.place(error)),
        }
    }

    /// Reads `text`, which is the start of the typed text or all of it, in one dialect.
    fn read_as(&self, dialect: Dialect, typed: &Typed<'_>, text: &str) -> Result<Reading> {
        if text.chars().all(char::is_whitespace) {
            return Err(Problem::Empty.at(Span::new(text.len(), text.len())));
        }
        let mut cursor = Cursor::new(text, typed, &self.limits, self.rounding);
        cursor.guessing = self.dialect.is_none();
        cursor.spaces();
        let program = (dialect.definition().read)(&mut cursor)?;
        cursor.finish(program, dialect)
    }
}

/// A roll that has been read, and can be rolled any number of times.
#[derive(Clone, Debug)]
pub struct Roll {
    pub(crate) reading: Reading,
}

impl Roll {
    /// Rolls it, with faces from `source`.
    pub fn roll(&self, source: &mut dyn Draw) -> Result<Outcome<'_>> {
        self.roll_within(source, &self.reading.limits)
    }

    /// Rolls it within other limits than its reader's, such as its share of a larger command's.
    pub fn roll_within(&self, source: &mut dyn Draw, limits: &Limits) -> Result<Outcome<'_>> {
        match crate::roll::run(&self.reading.program, source, limits) {
            Ok(results) => Ok(Outcome { roll: self, results }),
            Err(error) => Err(self.place(error)),
        }
    }

    /// Moves an error from its place in the notation to its place in the text as it was typed.
    pub(crate) fn place(&self, error: crate::Error) -> crate::Error {
        self.reading.offsets.place(error)
    }

    /// The dialect that read it.
    pub fn dialect(&self) -> Dialect {
        self.reading.dialect
    }

    /// Whether the reader chose the dialect, and not the player.
    pub fn dialect_was_guessed(&self) -> bool {
        self.reading.guessed
    }

    /// What the player wrote beside the roll.
    pub fn comment(&self) -> Option<&str> {
        Some(self.reading.comment.as_str()).filter(|comment| !comment.is_empty())
    }

    /// What the player should know about how it was read.
    pub fn notices(&self) -> &[Notice] {
        &self.reading.notices
    }

    pub(crate) fn notation(&self) -> &str {
        &self.reading.notation
    }

    pub(crate) fn program(&self) -> &crate::tree::Program {
        &self.reading.program
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.reading.limits
    }
}

/// A remark on how a roll was read. It displays as its words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Notice {
    Advantage,
    Disadvantage,
    AdvantageIgnored(&'static str),
    AdvantageInWords(&'static str),
    NotationInComment(String),
    AdvantageTouched(&'static str),
}

/// Text with what phones and word processors make of it undone: curly quotes, `×`, `−`, dashes,
/// odd spaces, full-width characters and a wrapping code span. A [`Reader`] does this by itself.
pub fn plain_text(text: &str) -> Cow<'_, str> {
    Typed::new(text).text
}
