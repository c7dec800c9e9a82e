//! The words that ask for advantage or disadvantage.

use std::sync::LazyLock;

use super::token::spelling;
use crate::span::Span;
use crate::tree::End;
use crate::words::typed;

/// What may touch the end of such a word.
const PUNCTUATION: [char; 7] = [',', ';', ':', '.', '!', '?', '#'];

/// One of the words, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advantage {
    pub keeps: End,
    pub span: Span,
}

impl Advantage {
    /// The first `adv` or `dis` that stands by itself in `text`, from `from` on.
    pub fn find(text: &str, from: usize) -> Option<Self> {
        word_starts(text, from).find_map(|start| Self::at(text, start))
    }

    /// The word that starts here, if it is `adv` or `dis`.
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let word = text.get(start..)?.split(char::is_whitespace).next()?;
        Some(Self { keeps: Self::kept_by(word)?, span: Span::new(start, start + word.len()) })
    }

    /// The sign of a `+d20` or a `-d20` that starts a text.
    pub fn sign_of(text: &str) -> Option<Self> {
        let start = text.len() - text.trim_start().len();
        let (after, keeps) = spelling(&[("+d20", End::Highest), ("-d20", End::Lowest)])(&text[start..]).ok()?;
        (!after.starts_with(|c: char| c.is_ascii_digit())).then_some(Self { keeps, span: Span::new(start, start + 1) })
    }

    /// Any way to ask for it that starts here: a short or a long word, bare, in brackets or after `with`.
    pub(super) fn phrase_at(text: &str, start: usize) -> Option<Self> {
        static WITH: LazyLock<Vec<String>> = LazyLock::new(|| typed("typed-with"));
        let rest = text.get(start..)?;
        let closing = [('(', ')'), ('[', ']')].into_iter().find(|(opening, _)| rest.starts_with(*opening));
        let (mut word, mut after) = first_word(if closing.is_some() { rest[1..].trim_start() } else { rest });
        if WITH.iter().any(|with| with.eq_ignore_ascii_case(word)) {
            (word, after) = first_word(after.trim_start());
        }
        let keeps = Self::kept_by(word).or_else(|| Self::kept_by_long_word(word))?;
        let after = match closing {
            Some((_, closing)) => after.trim_start().strip_prefix(closing)?,
            None => Some(after).filter(|after| ends_a_word(after))?,
        };
        Some(Self { keeps, span: Span::new(start, text.len() - after.len()) })
    }

    /// Those in the comment that starts at `from`. Once other words have come, only `adv` and `dis` ask for it.
    pub(super) fn in_comment(text: &str, from: usize) -> Vec<Self> {
        let mut found = Vec::<Self>::new();
        let mut follows_the_roll = true;
        for start in word_starts(text, from) {
            if found.last().is_some_and(|last| start < last.span.end) {
                continue;
            }
            let is_short = |word: &Self| Self::kept_by(word.span.of(text)).is_some() && !word.is_a_verb(text);
            let word = Self::phrase_at(text, start).filter(|word| follows_the_roll || is_short(word));
            follows_the_roll &= word.is_some();
            found.extend(word);
        }
        found
    }

    /// The die that a word keeps, if it is `adv` or `dis`.
    pub fn kept_by(word: &str) -> Option<End> {
        [End::Highest, End::Lowest].into_iter().find(|keeps| Self::word(*keeps).eq_ignore_ascii_case(word))
    }

    /// The same for the longer words, in any language.
    pub fn kept_by_long_word(word: &str) -> Option<End> {
        static WORDS: LazyLock<[(End, Vec<String>); 2]> =
            LazyLock::new(|| [(End::Highest, typed("typed-advantage")), (End::Lowest, typed("typed-disadvantage"))]);
        let word = word.to_lowercase();
        WORDS.iter().find(|(_, words)| words.contains(&word)).map(|(keeps, _)| *keeps)
    }

    pub fn word(keeps: End) -> &'static str {
        if keeps == End::Highest { "adv" } else { "dis" }
    }

    /// In `je lui dis bonjour` the word is a verb.
    fn is_a_verb(self, text: &str) -> bool {
        static PRONOUNS: LazyLock<Vec<String>> = LazyLock::new(|| typed("typed-before-a-verb"));
        let before = text[..self.span.start].split_whitespace().next_back().unwrap_or_default();
        self.keeps == End::Lowest && PRONOUNS.contains(&before.to_lowercase())
    }
}

/// Two d20 as `auto` reads them, if a word is `adv` or `dis` in any letter case.
pub fn d20_with_advantage(word: &str) -> Option<&'static str> {
    Advantage::kept_by(&super::plain_text(word)).map(|keeps| if keeps == End::Highest { "2d20kh1" } else { "2d20kl1" })
}

fn word_starts(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let starts = text.get(from..).unwrap_or_default().char_indices().filter(|(_, first)| !first.is_whitespace());
    starts.map(move |(at, _)| from + at).filter(move |at| *at == from || text[..*at].ends_with(char::is_whitespace))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

/// The `.` of `dis.com` ends no word.
fn ends_a_word(after: &str) -> bool {
    after.starts_with([';', '#'])
        || after.trim_start_matches(PUNCTUATION).chars().next().is_none_or(char::is_whitespace)
}
