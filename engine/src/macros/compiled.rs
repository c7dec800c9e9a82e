//! One macro, ready to be applied.

use std::borrow::Cow;
use std::ops::Range;

use super::arguments::{self, Piece, Shape};
use super::calls::{Folded, is_digit};
use super::pattern::{Characters, Pattern};
use super::{Kind, Macro, Reading};
use crate::dialects::vocabulary;
use crate::text::{Scanner, name_length, plain_spaces, plain_text};
use crate::words::{Argument, Phrase, phrase};

pub(super) const LONGEST_PATTERN: usize = 1_000;
const LONGEST_REPLACEMENT: usize = 16_000;
const LONGEST_COMMENT: usize = 1_000;

/// A piece of notation whose pattern has this many letters is a word, which players type in any letter case.
const LETTERS_OF_A_WORD: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Compiled {
    pub needs: Characters,
    pub kind: Kind,
    pub dialect: Option<Reading>,
    /// The pattern as it was written.
    pub written: String,
    /// Its [name](Self::name), [folded](Folded), or nothing.
    pub key: String,
    /// It stands for a whole roll, and is no piece of notation.
    pub is_a_name: bool,
    /// Its replacement has its own name in it, so it applies only once.
    pub calls_itself: bool,
    /// Whether a digit may touch its start, as the count of its dice does, and whether one may touch its end.
    pub takes_digits: [bool; 2],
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
                let regex = shape.regex();
                // Only the word is in any letter case.
                let word = shape.name().map(regex_syntax::escape).filter(|word| word.len() >= LETTERS_OF_A_WORD);
                let regex =
                    word.and_then(|word| Some(format!("(?i:{word}){}", regex.strip_prefix(&word)?))).unwrap_or(regex);
                (Some(Pattern::new(&regex)?), shape.replacement.clone(), shape.name().map(str::to_owned))
            }
        };
        let name = if *kind == Kind::Plain { written } else { word.as_deref().unwrap_or_default() };
        let key = Folded::of(name).text;
        let needs =
            pattern.as_ref().filter(|_| key.is_empty()).map_or(Characters::of(key.as_bytes()), |pattern| pattern.needs);
        let mut compiled = Self {
            needs,
            kind: *kind,
            dialect: *dialect,
            written: written.clone(),
            is_a_name: false,
            calls_itself: has_word(&Folded::of(&source.replacement).text, &key),
            takes_digits: [true; 2],
            key,
            pattern: pattern.map(Box::new),
            word,
            replacement,
        };
        compiled.classify();
        Ok(compiled)
    }

    /// Tells a name from a piece of notation, by how its replacement starts and ends.
    fn classify(&mut self) {
        let Some(name) = self.name() else { return };
        let sample = self.sample("2");
        let plain = plain_text(&sample);
        let notation = plain[..Scanner::default().scan(&plain).end].trim();
        let words = vocabulary();
        let lacks_count = words.starts_draw(notation) && !notation.starts_with(is_digit);
        let stem = notation.trim_end_matches(|c: char| c.is_ascii_alphabetic() || "<>=".contains(c));
        let lacks_number =
            (stem.len() < notation.len() && stem.ends_with(is_digit)) || notation.ends_with(['+', '-', '*', '/']);
        let goes_on = !words.starts_operand(notation)
            && (words.is_notation(&format!("{notation}2")) && !notation.starts_with(['$', '{'])
                || notation.starts_with(['"', ':']) && self.key.len() < LETTERS_OF_A_WORD);
        let is_a_piece = goes_on || (lacks_count && lacks_number) || words.starts_draw(name);
        let takes_before = if is_a_piece { !notation.starts_with(is_digit) } else { lacks_count };
        let takes_after =
            self.kind == Kind::Arguments || if is_a_piece { !notation.ends_with(is_digit) } else { lacks_number };
        self.takes_digits = [takes_before && !name.starts_with(is_digit), takes_after && !name.ends_with(is_digit)];
        self.is_a_name = !is_a_piece;
        // What is made of half a roll says nothing of the whole.
        self.dialect = self.dialect.filter(|_| !(lacks_count && lacks_number && is_a_piece));
    }

    /// Whether its name is found in any letter case, and with or without accents.
    pub fn has_any_case(&self) -> bool {
        self.is_a_name || self.key.chars().filter(|c| c.is_alphabetic()).count() >= LETTERS_OF_A_WORD
    }

    /// Whether it applies again to what other macros have made.
    pub fn has_no_order(&self) -> bool {
        self.is_a_name && !self.calls_itself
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
        size_of::<Self>() + self.written.len() + self.key.len() + pattern + pieces.sum::<usize>()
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
        with_numbers_for_values(&self.replace(|_| Some(number), usize::MAX), number)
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

/// A text with `number` for each of a sheet's values.
pub(crate) fn with_numbers_for_values(text: &str, number: &str) -> String {
    let mut sample = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let formula = rest.starts_with("{{").then(|| rest.find("}}").map(|end| end + 2)).flatten();
        let value = formula.or_else(|| name_length(rest).filter(|_| next == '$'));
        sample.push_str(if value.is_some() { number } else { &rest[..next.len_utf8()] });
        rest = &rest[value.unwrap_or(next.len_utf8())..];
    }
    sample
}

fn has_word(text: &str, word: &str) -> bool {
    let is_apart = |at: usize| {
        !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '$')
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    !word.is_empty() && text.match_indices(word).any(|(at, _)| is_apart(at))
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
