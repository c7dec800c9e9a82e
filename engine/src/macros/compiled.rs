//! One macro, ready to be applied.

use std::borrow::Cow;
use std::ops::Range;

use super::arguments::{self, Piece, Shape};
use super::pattern::{Characters, Pattern};
use super::{Kind, Macro, Reading};
use crate::text::{name_length, plain_spaces, plain_text};
use crate::words::{Argument, Phrase, phrase};

const LONGEST_PATTERN: usize = 1_000;
const LONGEST_REPLACEMENT: usize = 16_000;
const LONGEST_COMMENT: usize = 1_000;

#[derive(Debug)]
pub(super) struct Compiled {
    pub needs: Characters,
    pub kind: Kind,
    pub dialect: Option<Reading>,
    /// The pattern as it was written.
    pub written: String,
    /// Its [name](Self::name) as the scanner sees it, or nothing.
    pub plain_name: String,
    /// A plain macro has none.
    pub pattern: Option<Box<Pattern>>,
    /// The word that calls a macro with arguments.
    pub word: Option<String>,
    replacement: Vec<Piece>,
}

impl Compiled {
    pub fn new(source: &Macro) -> Result<Self, Phrase> {
        let Macro { pattern: written, replacement, kind, comment, dialect } = source;
        for (text, most) in [(written, LONGEST_PATTERN), (replacement, LONGEST_REPLACEMENT), (comment, LONGEST_COMMENT)]
        {
            if text.chars().count() > most {
                return Err(phrase!("macro-too-long", most = Argument::grouped(most as u64)));
            }
        }
        if written.trim().is_empty() {
            return Err(phrase!("macro-no-pattern"));
        }
        // Commands lose their odd spaces before macros see them.
        let spaced = Some(plain_spaces(written)).filter(|spaced| *kind != Kind::Regex && !spaced.trim().is_empty());
        let written = &spaced.map_or_else(|| written.clone(), Cow::into_owned);
        let (pattern, replacement, word) = match kind {
            Kind::Plain => (None, vec![Piece::Text(replacement.clone())], None),
            Kind::Regex => {
                let pattern = Pattern::new(written)?;
                let replacement = with_groups(replacement, pattern.groups());
                (Some(pattern), replacement, None)
            }
            Kind::Arguments => {
                let shape = Shape::new(written, replacement)?;
                (Some(Pattern::new(&shape.regex())?), shape.replacement.clone(), shape.name().map(str::to_owned))
            }
        };
        let name = if *kind == Kind::Plain { written } else { word.as_deref().unwrap_or_default() };
        let plain_name = plain_text(name).into_owned();
        let needs = pattern.as_ref().map_or(Characters::of(written.as_bytes()), |pattern| pattern.needs);
        let kind = *kind;
        let dialect = *dialect;
        let pattern = pattern.map(Box::new);
        Ok(Self { needs, kind, dialect, written: written.clone(), plain_name, pattern, word, replacement })
    }

    pub fn name(&self) -> Option<&str> {
        if self.kind == Kind::Plain { Some(&self.written) } else { self.word.as_deref() }
    }

    pub fn memory(&self) -> usize {
        let pieces = self.replacement.iter().map(|piece| match piece {
            Piece::Text(text) | Piece::Argument(_, text) => size_of::<Piece>() + text.len(),
            Piece::Group(_) => size_of::<Piece>(),
        });
        let pattern = self.pattern.as_ref().map_or(0, |pattern| pattern.memory());
        size_of::<Self>() + self.written.len() + self.plain_name.len() + pattern + pieces.sum::<usize>()
    }

    /// The replacement of a plain macro.
    pub fn plain_replacement(&self) -> Option<&str> {
        match (self.kind, &self.replacement[..]) {
            (Kind::Plain, [Piece::Text(text)]) => Some(text),
            _ => None,
        }
    }

    /// The replacement, with `number` for each group and each of a sheet's values.
    pub fn sample(&self, number: &str) -> String {
        let text = self.replace(|_| Some(number), usize::MAX);
        let mut sample = String::new();
        let mut rest = text.as_str();
        while let Some(next) = rest.chars().next() {
            let formula = rest.starts_with("{{").then(|| rest.find("}}").map(|end| end + 2)).flatten();
            let value = formula.or_else(|| name_length(rest).filter(|_| next == '$'));
            sample.push_str(if value.is_some() { number } else { &rest[..next.len_utf8()] });
            rest = &rest[value.unwrap_or(next.len_utf8())..];
        }
        sample
    }

    /// The replacement, with what each `group` matched. It stops soon after `most` bytes.
    pub fn replace<'t>(&self, group: impl Fn(usize) -> Option<&'t str>, most: usize) -> String {
        let mut out = String::new();
        for (index, piece) in self.replacement.iter().enumerate() {
            match piece {
                _ if out.len() > most => break,
                Piece::Text(text) => out.push_str(text),
                Piece::Group(number) => out.push_str(group(*number).unwrap_or_default()),
                Piece::Argument(number, default) => {
                    let next = match self.replacement.get(index + 1) {
                        Some(Piece::Text(text)) => text.chars().next(),
                        _ => None,
                    };
                    arguments::write(&mut out, group(*number).unwrap_or(default), next);
                }
            }
        }
        out
    }
}

/// Whether a stretch of `text` starts or ends in the middle of a run of letters.
pub(super) fn cuts_letters(text: &str, stretch: &Range<usize>) -> bool {
    [stretch.start, stretch.end]
        .into_iter()
        .filter_map(|at| text.split_at_checked(at))
        .any(|(before, after)| before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic))
}

/// Only `\1` to `\99` mean anything, and only if there is such a group: `$1` and `\n` are notation.
fn with_groups(replacement: &str, groups: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (at, _) in replacement.match_indices('\\') {
        let group = |digits: usize| {
            let text = replacement.get(at + 1..at + 1 + digits).filter(|text| !text.starts_with(['0', '+']))?;
            text.parse().ok().filter(|group| *group <= groups).map(|group| (group, digits))
        };
        if let Some((group, digits)) = group(2).or_else(|| group(1)) {
            pieces.extend([Piece::Text(replacement[done..at].to_owned()), Piece::Group(group)]);
            done = at + 1 + digits;
        }
    }
    pieces.push(Piece::Text(replacement[done..].to_owned()));
    pieces
}
