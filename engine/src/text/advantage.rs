//! The words `adv` and `dis`.

use std::sync::LazyLock;

use crate::span::Span;
use crate::tree::End;
use crate::words::typed;

/// One of the two words, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advantage {
    pub keeps: End,
    pub span: Span,
}

impl Advantage {
    /// The first that stands by itself in `text`, from `from` on.
    pub fn find(text: &str, from: usize) -> Option<Self> {
        let mut start = from;
        text.get(from..)?.split_inclusive(char::is_whitespace).find_map(|word| {
            start += word.len();
            Self::at(text, start - word.len())
        })
    }

    /// The word that starts here, if it is one of the two.
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let word = text.get(start..)?.split(char::is_whitespace).next()?;
        Some(Self { keeps: Self::kept_by(word)?, span: Span::new(start, start + word.len()) })
    }

    /// The die that a word keeps, if it is one of the two.
    pub fn kept_by(word: &str) -> Option<End> {
        [End::Highest, End::Lowest].into_iter().find(|keeps| Self::word(*keeps).eq_ignore_ascii_case(word))
    }

    /// The same for the words in full, in any language.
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
    pub(super) fn is_a_verb(self, text: &str) -> bool {
        static PRONOUNS: LazyLock<Vec<String>> = LazyLock::new(|| typed("typed-before-a-verb"));
        let before = text[..self.span.start].split_whitespace().next_back().unwrap_or_default();
        self.keeps == End::Lowest && PRONOUNS.contains(&before.to_lowercase())
    }
}

/// Two d20 as `auto` reads them, if a word is `adv` or `dis` in any letter case.
pub fn d20_with_advantage(word: &str) -> Option<&'static str> {
    Advantage::kept_by(&super::plain_text(word)).map(|keeps| if keeps == End::Highest { "2d20kh1" } else { "2d20kl1" })
}
