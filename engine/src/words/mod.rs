//! What players read, in English and French.
//!
//! A [`Phrase`] is a message of a [`Catalog`] with its values, and is put into a [`Language`] only
//! when it is shown. The messages are [Fluent](https://projectfluent.org) files, in the crate's
//! `words/` folder. In them, backticks enclose what is to be typed.
//!
//! ```
//! use dicegate_engine::Reader;
//! use dicegate_engine::words::{Language, Worded};
//!
//! let error = Reader::default().read("1d20+").unwrap_err();
//! assert_eq!(error.phrase().say(Language::French), "il manque un nombre ou des dés");
//! ```

mod catalog;
mod message;
mod refusals;

pub use catalog::Catalog;
pub use message::{Argument, Phrase};

pub(crate) static CATALOG: Catalog = crate::catalog!("macros", "odds", "rolls", "sheets", "systems", "translate");

/// A phrase of the engine's own catalog: `phrase!("rule-between", low, high = 6)`.
macro_rules! phrase {
    ($($message:tt)*) => { $crate::phrase_of!($crate::words::CATALOG, $($message)*) };
}
pub(crate) use phrase;

/// A language that replies come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    English,
    French,
}

impl Language {
    /// Every language.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::English, Self::French].into_iter()
    }

    /// Its two letters.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
        }
    }

    /// The language of a code such as `fr` or `en-GB`, or of its name in either language.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().split(['-', '_']).next()? {
            "en" | "english" | "anglais" => Some(Self::English),
            "fr" | "french" | "français" | "francais" => Some(Self::French),
            _ => None,
        }
    }
}

/// Something that can be said in every language.
pub trait Worded {
    /// Its words.
    fn phrase(&self) -> Phrase;
}

/// Makes these [`Worded`] types display as their English words.
macro_rules! display_in_english {
    ($($worded:ty),*) => {$(
        impl std::fmt::Display for $worded {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::words::Worded::phrase(self).fmt(f)
            }
        }
    )*};
}
pub(crate) use display_in_english;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_are_complete() {
        assert_eq!(CATALOG.faults(), [""; 0]);
    }

    #[test]
    fn a_value_is_never_code_and_numbers_are_exact() {
        let phrase = phrase!("problem-unexpected", text = "a`b");
        let pieces = [(String::new(), false), ("a`b".to_owned(), true), (" cannot be read here".to_owned(), false)];
        assert_eq!(phrase.pieces(Language::English), pieces[1..]);
        assert_eq!(phrase!("rule-between", low = i64::MIN, high = 1_u64).to_string(), "from -9223372036854775808 to 1");
        let grouped = phrase!("rule-equal", value = Argument::grouped(1_234_000));
        assert_eq!([grouped.to_string(), grouped.say(Language::French)], ["at 1,234,000", "à 1\u{a0}234\u{a0}000"]);
    }
}
