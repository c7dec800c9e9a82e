//! The languages, and how each writes.

use std::sync::OnceLock;

use super::{Catalog, Phrase};

/// Hands the list of languages to another macro. A new language is added here, and given a file
/// beside each `en.ftl`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_languages {
    ($then:ident $($more:tt)*) => { $crate::$then! { [English "en", French "fr"] $($more)* } };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_languages {
    ([$($name:ident $code:literal),*]) => {
        /// A language that replies come in. The first is the default, and has every message's original.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Language {
            $($name),*
        }

        const LANGUAGES: &[(Language, &str)] = &[$((Language::$name, $code)),*];
    };
}

with_languages!(declare_languages);

pub(super) const COUNT: usize = LANGUAGES.len();
/// It is small, as it is read in every language.
pub(super) static CATALOG: Catalog = crate::catalog!("words/language");

/// The words of a message in every language, for what players type.
pub(crate) fn typed(id: &str) -> Vec<String> {
    CATALOG.words_of(id)
}

/// The marks that differ between languages.
pub(super) struct Punctuation {
    pub decimal: String,
    pub thousands: String,
    pub colon: String,
    pub semicolon: String,
}

impl Default for Language {
    fn default() -> Self {
        LANGUAGES[0].0
    }
}

impl Language {
    /// Every language.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        LANGUAGES.iter().map(|(language, _)| *language)
    }

    /// Its code, such as `fr`.
    pub fn code(self) -> &'static str {
        LANGUAGES[self as usize].1
    }

    /// The language of a code such as `fr` or `en-GB`, or of its name.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let name = name.split(['-', '_']).next()?;
        let is_called = |language: &Self| language.say("language-names").split_whitespace().any(|known| known == name);
        Self::all().find(|language| language.code() == name).or_else(|| Self::all().find(is_called))
    }

    /// A colon, with the spaces that go around it.
    pub fn colon(self) -> &'static str {
        &self.punctuation().colon
    }

    pub(super) fn punctuation(self) -> &'static Punctuation {
        static EACH: [OnceLock<Punctuation>; COUNT] = [const { OnceLock::new() }; COUNT];
        EACH[self as usize].get_or_init(|| Punctuation {
            decimal: self.say("language-decimal-mark"),
            thousands: self.say("language-thousands-mark"),
            colon: self.say("language-colon"),
            semicolon: self.say("language-semicolon"),
        })
    }

    fn say(self, id: &'static str) -> String {
        Phrase::new(&CATALOG, id).say(self)
    }
}
