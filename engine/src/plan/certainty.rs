//! Whether a text is meant as a roll, or is talk or another bot's command.

use super::{Expanded, Plan};
use crate::error::{ErrorKind, Refused};
use crate::text::Start;

/// How sure it is, before macros, that a text is a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It follows a command that rolls.
    Certain,
    /// It was said to the bot.
    Invited,
    /// It follows a prefix that other bots use too.
    Overheard,
    /// It stands in single square brackets, as any aside may, and is a roll only if it starts with dice.
    Aside,
}

/// What a text must still show, once its macros are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    None,
    /// Arithmetic or a sentence is a roll if it is notation, even with a fault of another kind.
    MustBeNotation,
    /// Words that were said to the bot are a roll if they can be read.
    MustBeRead,
    /// Other words are one only if the dialect in force reads them, as Kraken does `d+5`.
    MustBeDialect,
    NoRoll,
}

impl Certainty {
    pub(super) fn doubt_about(self, expanded: &Expanded, names_a_dialect: bool) -> Doubt {
        let text = &expanded.text;
        let is_invited = self == Self::Invited || names_a_dialect;
        match self {
            Self::Certain => Doubt::None,
            _ if expanded.dialect.is_some_and(|dialect| dialect.starts_named_roll(text)) => Doubt::None,
            Self::Aside if Start::of(text) == Start::Dice => Doubt::None,
            Self::Aside => Doubt::NoRoll,
            _ if expanded.began_with_a_macro || expanded.is_a_game || text.starts_with("${") => Doubt::None,
            _ if is_invited && text.contains(|c: char| c.is_ascii_digit()) => Doubt::None,
            _ => match Start::of(text) {
                Start::Dice => Doubt::None,
                Start::Other => Doubt::MustBeNotation,
                Start::Prose if is_invited && !text.is_empty() => Doubt::MustBeRead,
                Start::Prose if expanded.dialect.is_some() && has_letter_and_digit(text) => Doubt::MustBeDialect,
                Start::Prose => Doubt::NoRoll,
            },
        }
    }
}

impl Doubt {
    pub fn rules_out_a_roll(self) -> bool {
        self == Self::NoRoll
    }

    /// Talk must not wait for the store, nor be told of a missing statistic.
    pub fn allows_a_sheet(self) -> bool {
        self == Self::None
    }

    /// Whether the reading of a text shows that it was meant as a roll.
    pub fn is_settled_by(self, read: &Result<Plan, Refused>, expanded: &Expanded) -> bool {
        let is_dialect = || expanded.dialect.is_some() && reads_first_word(read, &expanded.text);
        match self {
            Self::None => true,
            Self::MustBeNotation => {
                !read.as_ref().is_err_and(|refused| refused.problem().kind() == ErrorKind::Syntax) || is_dialect()
            }
            Self::MustBeRead => read.is_ok(),
            Self::MustBeDialect => is_dialect(),
            Self::NoRoll => false,
        }
    }
}

/// Whether all of a text was notation, or at least a first word of letters and digits.
fn reads_first_word(read: &Result<Plan, Refused>, text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    match read {
        Ok(plan) => plan.comment().is_none() || (has_letter_and_digit(first) && plan.heading().starts_with(first)),
        Err(Refused::InText(_, error)) => has_letter_and_digit(first) && error.span().start > first.len(),
        Err(Refused::Whole(_)) => false,
    }
}

fn has_letter_and_digit(text: &str) -> bool {
    text.contains(char::is_alphabetic) && text.contains(char::is_numeric)
}
