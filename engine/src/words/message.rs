//! A message with its values.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};

use super::{Catalog, Language};
use crate::number::Number;

/// Stands for a backtick in a value, which must not start or end code.
const BACKTICK_IN_A_VALUE: &str = "\0";

/// Makes a [`Phrase`] of a catalog's message: `phrase_of!(CATALOG, "between", low, high = 6)`.
#[macro_export]
macro_rules! phrase_of {
    ($catalog:path, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Phrase::new(&$catalog, $id)$(.with(stringify!($name), $crate::phrase_of!(@ $name $($value)?)))*
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

/// Words that are not yet in a language. It displays in English.
#[derive(Clone)]
pub struct Phrase(Kind);

#[derive(Clone)]
enum Kind {
    Message {
        catalog: &'static Catalog,
        id: Cow<'static, str>,
        values: Vec<(&'static str, Argument)>,
    },
    Text(String),
    Code(String),
    /// A text, and its translations.
    Translated(String, Vec<(Language, String)>),
    /// The same, in which backticks enclose what is to be typed.
    WithCode(String, Vec<(Language, String)>),
    Joined(Vec<Phrase>, &'static str),
}

impl Phrase {
    /// A catalog's message.
    pub fn new(catalog: &'static Catalog, id: impl Into<Cow<'static, str>>) -> Self {
        Self(Kind::Message { catalog, id: id.into(), values: Vec::new() })
    }

    /// Gives a message one of its values.
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        if let Kind::Message { values, .. } = &mut self.0 {
            values.push((name, value.into()));
        }
        self
    }

    /// Text that is the same in every language, such as a name.
    pub fn text(text: impl Into<String>) -> Self {
        Self(Kind::Text(text.into()))
    }

    /// Somebody's own text, with their translations of it.
    pub fn translated(text: String, translations: Vec<(Language, String)>) -> Self {
        Self(Kind::Translated(text, translations))
    }

    /// As [`translated`](Self::translated), where pairs of backticks enclose what is to be typed.
    pub(crate) fn with_code(text: String, translations: Vec<(Language, String)>) -> Self {
        Self(Kind::WithCode(text, translations))
    }

    /// Text that is to be typed.
    pub fn code(text: impl Into<String>) -> Self {
        Self(Kind::Code(text.into()))
    }

    /// Phrases one after the other, with `separator` between them.
    pub fn joined(phrases: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(Kind::Joined(phrases.into_iter().collect(), separator))
    }

    /// The id of its message, if it is one.
    pub fn id(&self) -> Option<&str> {
        if let Kind::Message { id, .. } = &self.0 { Some(id) } else { None }
    }

    /// The line and the problem of a message that says in which line a problem is.
    pub(crate) fn line_and_problem(&self) -> Option<(usize, &Self)> {
        let Kind::Message { values, .. } = &self.0 else { return None };
        match &values[..] {
            [("line", Argument(Value::Whole(line))), ("problem", Argument(Value::Phrase(problem)))] => {
                Some((usize::try_from(*line).ok()?, problem))
            }
            _ => None,
        }
    }

    /// Its text, with backticks around what is to be typed.
    pub fn say(&self, language: Language) -> String {
        self.marked(language).replace(BACKTICK_IN_A_VALUE, "`")
    }

    /// Its text in pieces, each with whether it is to be typed.
    pub fn pieces(&self, language: Language) -> Vec<(String, bool)> {
        let text = self.marked(language);
        let pieces = text.split('`').zip([false, true].into_iter().cycle()).filter(|(piece, _)| !piece.is_empty());
        pieces.map(|(piece, is_code)| (piece.replace(BACKTICK_IN_A_VALUE, "`"), is_code)).collect()
    }

    fn marked(&self, language: Language) -> String {
        match &self.0 {
            Kind::Message { catalog, id, values } => {
                let values: FluentArgs<'_> = values.iter().map(|(name, value)| (*name, value.of(language))).collect();
                catalog.format(language, id, &values)
            }
            Kind::Text(text) => as_a_value(text),
            Kind::Translated(text, translations) => as_a_value(translation(text, translations, language)),
            Kind::WithCode(text, translations) => match translation(text, translations, language) {
                paired if paired.matches('`').count() % 2 == 0 => paired.replace(BACKTICK_IN_A_VALUE, " "),
                unpaired => as_a_value(unpaired),
            },
            Kind::Code(text) => format!("`{}`", as_a_value(text)),
            Kind::Joined(phrases, separator) => {
                let separator = if *separator == "; " { &language.punctuation().semicolon } else { *separator };
                phrases.iter().map(|phrase| phrase.marked(language)).collect::<Vec<_>>().join(separator)
            }
        }
    }
}

fn translation<'t>(text: &'t str, translations: &'t [(Language, String)], language: Language) -> &'t str {
    translations.iter().find(|(known, _)| *known == language).map_or(text, |(_, text)| text)
}

fn as_a_value(text: &str) -> String {
    text.replace(BACKTICK_IN_A_VALUE, " ").replace('`', BACKTICK_IN_A_VALUE)
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Language::English))
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.say(Language::English).fmt(f)
    }
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.marked(Language::English) == other.marked(Language::English)
    }
}

impl std::error::Error for Phrase {}

/// A value in a message: a text, a number, which can choose a plural, or another phrase.
#[derive(Clone, Debug)]
pub struct Argument(Value);

#[derive(Clone, Debug)]
enum Value {
    Whole(i128),
    Grouped(u64),
    Decimal(String),
    Phrase(Phrase),
}

impl Argument {
    /// A number with its thousands set apart, as the language does it.
    pub fn grouped(number: u64) -> Self {
        Self(Value::Grouped(number))
    }

    /// A number as it is written in English, to be shown with the language's decimal mark.
    pub fn decimal(written: impl Into<String>) -> Self {
        Self(Value::Decimal(written.into()))
    }

    fn of(&self, language: Language) -> FluentValue<'static> {
        match &self.0 {
            // Fluent's numbers are doubles.
            Value::Whole(whole) => i32::try_from(*whole).map_or_else(|_| whole.to_string().into(), Into::into),
            Value::Grouped(small @ ..1000) => (*small).into(),
            Value::Grouped(number) => grouped(*number, &language.punctuation().thousands).into(),
            Value::Decimal(written) => written.replace('.', &language.punctuation().decimal).into(),
            Value::Phrase(phrase) => phrase.marked(language).into(),
        }
    }
}

fn grouped(number: u64, separator: &str) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{}{separator}{:03}", grouped(high, separator), number % 1000),
    }
}

macro_rules! arguments {
    ($($($kind:ty),* => $make:expr;)*) => {$($(
        impl From<$kind> for Argument {
            fn from(value: $kind) -> Self {
                let make: fn($kind) -> Value = $make;
                Self(make(value))
            }
        }

        impl From<&$kind> for Argument {
            fn from(value: &$kind) -> Self {
                <$kind>::clone(value).into()
            }
        }
    )*)*};
}

arguments! {
    i32, i64, u8, u32, u64 => |whole| Value::Whole(whole.into());
    usize => |count| Value::Whole(count as i128);
    &str, String => |text| Value::Phrase(Phrase::text(text));
    Phrase => Value::Phrase;
    Number => |number| number.whole().map_or_else(|| Value::Phrase(Phrase::text(number.to_string())), |whole| Value::Whole(whole.into()));
}
