//! Applies macros to a text, within the limits.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::compiled::{Compiled, cuts_letters};
use super::own_words::OwnWords;
use super::pattern::Characters;
use super::{Kind, Macros, Reading};
use crate::error::{At, ErrorKind, Problem, Result, Unlocated};
use crate::games::Games;
use crate::span::Span;
use crate::text::{Scanner, plain_text};
use crate::words::phrase;
use crate::{Budget, Limit, Limits};

/// What a search for a plain pattern passes in a step of work.
const BYTES_A_STEP: u64 = 8;
/// What a macro adds has yet to be read, and is paid for here.
const STEPS_TO_READ_A_BYTE: u64 = 16;

/// A text after macros.
#[derive(Clone, Debug)]
pub struct Expansion<'t> {
    /// What to read, with [`Limits::for_expanded_text`].
    pub text: Cow<'t, str>,
    /// Whether the text began with a macro, and so is meant for the bot.
    pub at_start: bool,
    /// What the first macro remembers that stood as a whole operand, with the roll that it made.
    pub dialect: Option<(Reading, String)>,
}

/// Applies the macros of each scope, the nearest first. An error spans the whole text.
pub fn expand<'t, 'm>(
    text: &'t str,
    scopes: impl IntoIterator<Item = &'m Macros, IntoIter: Clone>,
    budget: &mut Budget,
) -> Result<Expansion<'t>> {
    expand_with(text, scopes, Games::built_in().scanner(None), budget)
}

pub(crate) fn expand_with<'t, 'm>(
    text: &'t str,
    scopes: impl IntoIterator<Item = &'m Macros, IntoIter: Clone>,
    scanner: Scanner<'_>,
    budget: &mut Budget,
) -> Result<Expansion<'t>> {
    let limits = *budget.limits();
    limits.check_length(text)?;
    let macros = scopes.into_iter().flat_map(|scope| &scope.0);
    Run { macros, scanner, limits, budget: RefCell::new(budget), found_as_typed: Cell::new(false) }
        .expand_as_typed(text)
}

struct Run<'a, M> {
    macros: M,
    scanner: Scanner<'a>,
    limits: Limits,
    budget: RefCell<&'a mut Budget>,
    /// A macro has applied whose pattern is not in its plain form.
    found_as_typed: Cell<bool>,
}

impl<'m, M: Iterator<Item = &'m Compiled> + Clone> Run<'_, M> {
    fn expand_as_typed<'t>(&self, text: &'t str) -> Result<Expansion<'t>> {
        let whole = Span::new(0, text.len());
        let expansion = self.expand_signs(text.into()).at(whole)?;
        // A phone starts a message with a capital.
        let mut characters = text.chars();
        if let Some(first) = characters.next().filter(|first| first.is_uppercase() && !expansion.at_start)
            && characters.as_str().starts_with(char::is_lowercase)
        {
            let lowered = self.expand_signs(first.to_lowercase().chain(characters).collect()).at(whole)?;
            if lowered.at_start {
                return Ok(lowered);
            }
        }
        Ok(expansion)
    }

    /// A phone's signs, digits and accents are changed only if a macro needs that, as in `hit −2`, since the comment
    /// changes too. A macro that was saved with such signs, and is found as typed, settles it.
    fn expand_signs<'t>(&self, text: Cow<'t, str>) -> Unlocated<Expansion<'t>> {
        if text.is_ascii() {
            return self.expand(text);
        }
        self.found_as_typed.set(false);
        let typed = self.expand(text.clone());
        let plain = composed(&text);
        if self.found_as_typed.get() {
            return typed;
        }
        // In files from a Mac, an accent may be a character of its own.
        let decomposed = Some(plain.nfd().collect::<String>()).filter(|decomposed| *decomposed != plain);
        let is_new = |made: &str| !typed.as_ref().is_ok_and(|typed| composed(&typed.text) == composed(made));
        for form in [plain].into_iter().chain(decomposed).filter(|form| *form != text) {
            if let Ok(Expansion { text: Cow::Owned(made), at_start, dialect }) = self.expand(form.as_str().into())
                && is_new(&made)
                && (form == composed(&form) || self.found_as_typed.get())
            {
                return Ok(Expansion { text: made.into(), at_start, dialect });
            }
        }
        typed
    }

    fn expand<'t>(&self, text: Cow<'t, str>) -> Unlocated<Expansion<'t>> {
        let mut present = Characters::of(text.as_bytes());
        let mut lacking = None;
        let mut expansion = Expansion { text, at_start: false, dialect: None };
        let mut rest = self.macros.clone();
        while let Some(each) = rest.find(|each| present.includes(each.needs)) {
            if present.includes_pairs(each.needs) && self.apply(each, rest.clone(), &mut expansion)? {
                present = Characters::of(expansion.text.as_bytes());
                if !each.written.is_ascii() && composed(&each.written) != each.written {
                    self.found_as_typed.set(true);
                }
            } else if each.word.as_deref().is_some_and(|word| is_first_word(word, &expansion.text)) {
                lacking = lacking.or(Some(each));
            }
        }
        match lacking.filter(|each| each.word.as_deref() == expansion.text.split_whitespace().next()) {
            Some(each) => Err(Problem::Other(ErrorKind::Invalid, phrase!("macro-usage", pattern = &each.written))),
            None => Ok(expansion),
        }
    }

    /// Replaces every match of one macro, and tells whether there was any.
    fn apply(&self, each: &'m Compiled, later: M, expansion: &mut Expansion<'_>) -> Unlocated<bool> {
        let text = &*expansion.text;
        let longest = usize::try_from(self.limits.for_expanded_text().command_characters).unwrap_or(usize::MAX);
        let most_bytes = longest.saturating_mul(4);
        let too_long = || Problem::Limit { limit: Limit::ExpandedCharacters, most: longest as u64 };
        let mut search = each.pattern.as_ref().map(|pattern| (pattern.cost, pattern.searcher(text)));
        let mut out = String::new();
        let mut done = 0;
        let mut from = 0;
        let mut own_words = None;
        let mut last_end = None;
        let mut comments = String::new();
        while let Some(rest) = text.get(from..) {
            let (found, captures) = match &mut search {
                Some((cost, search)) => {
                    self.spend(cost.saturating_mul(rest.len() as u64 + 1))?;
                    let Some(captures) = search(from) else { break };
                    (captures.get_match().map_or(from..from, |found| found.range()), Some(captures))
                }
                None => {
                    let at = rest.find(&each.written);
                    self.spend(at.unwrap_or(rest.len()) as u64 / BYTES_A_STEP)?;
                    let Some(at) = at else { break };
                    (from + at..from + at + each.written.len(), None)
                }
            };
            from = text.ceil_char_boundary(found.start + 1).max(found.start + 1);
            let is_barred = match each.kind {
                Kind::Regex => found.is_empty() && last_end == Some(found.start),
                _ if cuts_letters(text, &found) => true,
                _ => match &own_words {
                    Some(known) => known,
                    None => own_words.insert(self.own_words(text, std::iter::once(each).chain(later.clone()))?),
                }
                .cover(found.start),
            };
            self.spend(1)?;
            if is_barred {
                continue;
            }
            let group = |number| text.get(captures.as_ref()?.get_group(number)?.range());
            let mut made = each.replace(group, most_bytes);
            // The macro's own comment would swallow the rest of the roll.
            if text[found.end..].trim_start().starts_with(['+', '-', '*', '/', ';', ')', '<', '>', '='])
                && each.kind != Kind::Regex
                && let Some(start) = self.own_words(&made, later.clone())?.comment()
            {
                comments.extend([" ", &made[start..]]);
                made.truncate(made[..start].trim_end().len());
            }
            out.extend([&text[done..found.start], &made]);
            if out.len() + comments.len() > most_bytes {
                return Err(too_long());
            }
            expansion.at_start |= found.start == 0 && !found.is_empty() && !cuts_letters(text, &found);
            if expansion.dialect.is_none() && stands_alone(text, &found) {
                expansion.dialect = each.dialect.map(|reading| (reading, made));
            }
            done = found.end;
            from = from.max(found.end);
            last_end = Some(found.end);
        }
        drop(search);
        if last_end.is_some() {
            out.extend([&text[done..], &comments]);
            if out.chars().count() > longest {
                return Err(too_long());
            }
            self.spend(out.len() as u64 + STEPS_TO_READ_A_BYTE * out.len().saturating_sub(text.len()) as u64)?;
            expansion.text = out.into();
        }
        Ok(last_end.is_some())
    }

    fn own_words(&self, text: &str, macros: impl Iterator<Item = &'m Compiled> + Clone) -> Unlocated<OwnWords> {
        self.spend(text.len() as u64)?;
        Ok(OwnWords::of(text, &self.scanner, |rest| self.macro_at(rest, macros.clone())))
    }

    /// The one of `macros` whose name a text starts with.
    fn macro_at(&self, text: &str, macros: impl Iterator<Item = &'m Compiled>) -> Option<&'m Compiled> {
        let calls = |each: &&Compiled| {
            !each.plain_name.is_empty()
                && text.starts_with(&each.plain_name)
                && !cuts_letters(text, &(0..each.plain_name.len()))
        };
        // Past the limit the answer no longer matters, since the next step is refused.
        macros.take_while(|_| self.spend(1).is_ok()).find(calls)
    }

    fn spend(&self, steps: u64) -> Unlocated<()> {
        self.budget.borrow_mut().spend(Limit::Work, steps)
    }
}

fn composed(text: &str) -> String {
    plain_text(text).nfc().collect()
}

fn is_first_word(word: &str, text: &str) -> bool {
    text.trim_start().starts_with(word) && text.split_whitespace().next() == Some(word)
}

fn stands_alone(text: &str, found: &Range<usize>) -> bool {
    !text[..found.start].ends_with(char::is_alphanumeric) && !text[found.end..].starts_with(char::is_alphanumeric)
}
