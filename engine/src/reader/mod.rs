//! From a text to its tree, in a dialect that is named or worked out.

pub(crate) mod auto;
mod comment;
mod hints;
mod roll;

pub use roll::Roll;

use crate::dialects::kit::cursor::{Cursor, Parsed};
use crate::dialects::{Claim, Dialect, Prefix};
use crate::error::{Problem, Result};
use crate::limits::Limits;
use crate::number::Rounding;
use crate::span::Span;
use crate::text::plain::PlainText;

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
        self.limits.check_length(text)?;
        let plain = PlainText::new(text);
        let read = match self.dialect {
            Some(_) => self.read_part(&plain, Span::new(0, plain.text.len())),
            None => auto::read(self, &plain),
        };
        match read {
            Ok(mut roll) => {
                roll.notices.extend(comment::unheeded_beside(&roll, &plain.text));
                Ok(Roll { offsets: plain.offsets, ..roll })
            }
            Err(error) => Err(plain.offsets.locate(error)),
        }
    }

    /// Reads a part of a longer text. All spans are of the whole plain text.
    pub(crate) fn read_part(&self, plain: &PlainText<'_>, part: Span) -> Result<Roll> {
        let text = &plain.text[..part.end];
        match self.dialect {
            Some(dialect) => match self.parse(dialect, plain, text, part.start) {
                Ok(parsed) => Ok(Roll::new(parsed, dialect, self)),
                Err(error) => Err(hints::for_dialect(error, dialect, self, plain)),
            },
            None => auto::read_notation(self, plain, text, part.start, ""),
        }
    }

    /// The same reader, but the dialect that it names is only tried first.
    pub(crate) fn guessing(self) -> Self {
        Self { dialect: None, preferred: self.dialect, ..self }
    }

    /// What other dialects make of a roll's notation, unless they doubt it. Of a plain one, only those that claim it are asked.
    pub(crate) fn other_readings(self, roll: &Roll, is_plain: bool) -> impl Iterator<Item = Roll> {
        let notation = roll.notation();
        Dialect::all().filter(|dialect| *dialect != roll.dialect()).filter_map(move |dialect| {
            let is_claimed = dialect.definition().claim.is_some_and(|claim| claim(notation, "") != Claim::None);
            let reader = (is_claimed || !is_plain).then(|| self.dialect(is_claimed.then_some(dialect)))?;
            let parsed = reader.parse(dialect, &PlainText::new(notation), notation, 0).ok()?;
            (!parsed.doubtful).then(|| Roll::new(parsed, dialect, &self))
        })
    }

    pub(crate) fn named_dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    pub(crate) fn own_limits(&self) -> &Limits {
        &self.limits
    }

    /// Reads `text`, which is the start of the plain text or all of it, from `start` on, in one dialect.
    fn parse(&self, dialect: Dialect, plain: &PlainText<'_>, text: &str, start: usize) -> Result<Parsed> {
        if text[start..].trim().is_empty() {
            return Err(Problem::Empty.at(Span::new(text.len(), text.len())));
        }
        let mut cursor = Cursor::new(text, plain, &self.limits, self.rounding);
        cursor.guessing = self.dialect.is_none();
        cursor.move_to(start);
        cursor.spaces();
        let program = (dialect.definition().read)(&mut cursor)?;
        cursor.finish(program)
    }
}
