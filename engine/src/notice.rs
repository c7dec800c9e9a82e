//! Remarks on how a roll was read.

use crate::words::{Phrase, Worded, display_in_english, phrase};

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

impl Worded for Notice {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Advantage => phrase!("notice-advantage"),
            Self::Disadvantage => phrase!("notice-disadvantage"),
            Self::AdvantageIgnored(word) => phrase!("notice-advantage-ignored", word),
            Self::AdvantageTouched(word) => phrase!("notice-advantage-touched", word),
            Self::AdvantageInWords(word) => phrase!("notice-advantage-in-words", word),
            Self::NotationInComment(text) => phrase!("notice-notation-in-comment", text),
        }
    }
}

display_in_english!(Notice);
