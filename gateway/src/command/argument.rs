//! The types of arguments. Each is read alike from a chat message and from a menu, so that a handler gets values.

use std::marker::PhantomData;
use std::str::FromStr;

use dicegate_engine::words::Phrase;
use dicegate_engine::{Prefix, plain_text};

use super::text::unquoted;
use super::{Context, Scope};

/// A type of argument, which gives a handler its `Value`.
pub trait Argument {
    type Value: Clone + Send + Sync + 'static;
    const TAKES: Takes;
    const IS_REQUIRED: bool = true;
    /// The word that a menu offers, besides the choices, for going back to the default.
    const RESET: Option<&'static str> = None;

    /// The words that it takes; none if it takes any text.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    fn parse(text: &str, source: &Source<'_>) -> Parsed<Self::Value>;

    /// Its value when nothing was given.
    fn missing(_: &Source<'_>) -> Parsed<Self::Value> {
        Err(Misread::Usage)
    }
}

/// The part of a message that an argument takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    /// One word, or several in quotes.
    Word,
    /// All that is left.
    Rest,
    /// All that is left, which names a player.
    Player,
    /// Typed last, after the field's name and a colon: `character:Ysaure`.
    Tagged,
    /// The same, in a form with a syntax of its own, which has a shorter way too.
    Named,
    /// An attachment.
    File,
    /// It is no field, and its value comes from elsewhere.
    Nothing,
}

/// What was said around the arguments.
pub struct Source<'a> {
    pub context: &'a Context,
    pub scope: Scope,
    pub prefix: Prefix,
    /// The form's word was left out.
    pub is_implied: bool,
}

pub type Parsed<T> = Result<T, Misread>;

pub enum Misread {
    /// The reply shows how the form is typed.
    Usage,
    Said(Phrase),
}

impl From<Phrase> for Misread {
    fn from(phrase: Phrase) -> Self {
        Self::Said(phrase)
    }
}

impl Source<'_> {
    /// Reads one field.
    pub fn read<A: Argument>(&self, text: Option<&str>) -> Parsed<A::Value> {
        text.map(str::trim)
            .filter(|text| !text.is_empty())
            .map_or_else(|| A::missing(self), |text| A::parse(text, self))
    }
}

impl<A: Argument> Argument for Option<A> {
    type Value = Option<A::Value>;
    const TAKES: Takes = A::TAKES;
    const IS_REQUIRED: bool = false;
    const RESET: Option<&'static str> = A::RESET;

    fn choices() -> Vec<&'static str> {
        A::choices()
    }

    fn parse(text: &str, source: &Source<'_>) -> Parsed<Self::Value> {
        A::parse(text, source).map(Some)
    }

    fn missing(_: &Source<'_>) -> Parsed<Self::Value> {
        Ok(None)
    }
}

/// Declares a type of argument: `argument!(Even: u32, Word, |text, _| …)`.
macro_rules! argument {
    ($(#[$doc:meta])* $name:ident: $value:ty, $takes:ident, $parse:expr) => {
        $(#[$doc])*
        pub enum $name {}

        impl $crate::command::argument::Argument for $name {
            type Value = $value;
            const TAKES: $crate::command::argument::Takes = $crate::command::argument::Takes::$takes;

            fn parse(text: &str, source: &$crate::command::argument::Source<'_>) -> $crate::command::argument::Parsed<$value> {
                let parse: fn(&str, &$crate::command::argument::Source<'_>) -> _ = $parse;
                parse(text, source)
            }
        }
    };
}
pub(crate) use argument;

/// Declares an argument that is one of a few words: `choice!(Switch: bool, "on" => true, "off" => false)`.
macro_rules! choice {
    ($name:ident: $value:ty, $($word:literal => $meaning:expr),+) => {
        pub enum $name {}

        impl $crate::command::argument::Argument for $name {
            type Value = $value;
            const TAKES: $crate::command::argument::Takes = $crate::command::argument::Takes::Word;

            fn choices() -> Vec<&'static str> {
                vec![$($word),+]
            }

            fn parse(text: &str, _: &$crate::command::argument::Source<'_>) -> $crate::command::argument::Parsed<$value> {
                let text = dicegate_engine::plain_text(text);
                let found = [$(($word, $meaning)),+].into_iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
                found.map(|(_, meaning)| meaning).ok_or($crate::command::argument::Misread::Usage)
            }
        }
    };
}
pub(crate) use choice;

argument!(Word: String, Word, |text, _| Ok(text.to_owned()));
argument!(Rest: String, Rest, |text, _| Ok(text.to_owned()));
argument! {
    /// All that is left, less any quotes around it.
    Name: String, Rest, |text, _| Ok(unquoted(text))
}
argument! {
    /// What [`Context::player_named`] looks for.
    PlayerName: String, Player, |text, _| Ok(text.to_owned())
}
argument!(Tagged: String, Tagged, |text, _| Ok(text.to_owned()));
argument!(Named: String, Named, |text, _| Ok(text.to_owned()));
argument! {
    /// It comes as the message's attachment.
    File: (), File, |_, _| Ok(())
}
choice!(Switch: bool, "on" => true, "off" => false);
choice!(Confirm: (), "confirm" => ());

/// A whole number of this type.
pub struct Whole<N>(PhantomData<N>);

impl<N: FromStr + Clone + Send + Sync + 'static> Argument for Whole<N> {
    type Value = N;
    const TAKES: Takes = Takes::Word;

    fn parse(text: &str, _: &Source<'_>) -> Parsed<N> {
        plain_text(text).parse().map_err(|_| Misread::Usage)
    }
}

/// What only a form's own syntax can give. From a menu it is the default.
pub struct TypedOnly<T>(PhantomData<T>);

impl<T: Default + Clone + Send + Sync + 'static> Argument for TypedOnly<T> {
    type Value = T;
    const TAKES: Takes = Takes::Nothing;

    fn parse(_: &str, source: &Source<'_>) -> Parsed<T> {
        Self::missing(source)
    }

    fn missing(_: &Source<'_>) -> Parsed<T> {
        Ok(T::default())
    }
}

/// The scope that is named before the form, and the prefix before the command.
macro_rules! from_the_source {
    ($($kind:ty => $field:ident),*) => {$(
        impl Argument for $kind {
            type Value = Self;
            const TAKES: Takes = Takes::Nothing;

            fn parse(_: &str, source: &Source<'_>) -> Parsed<Self> {
                Self::missing(source)
            }

            fn missing(source: &Source<'_>) -> Parsed<Self> {
                Ok(source.$field)
            }
        }
    )*};
}
from_the_source!(Scope => scope, Prefix => prefix);
