//! Lists of words, and sentences.

use super::Expr;
use crate::span::Span;

/// How a command's text comes from the results of its instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    /// The last result that is a text. Lists are joined by a comma and a space.
    LastText,
    /// The texts that hold a [`Placeholder`], or else every result, joined by commas.
    AllTexts,
}

impl Wording {
    pub fn separator(self) -> &'static str {
        match self {
            Self::LastText => ", ",
            Self::AllTexts => ",",
        }
    }
}

/// Random picks from a list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picks {
    pub count: Expr,
    pub entries: Vec<Entry>,
    pub unique: bool,
    /// The picks become one text with this between them; without it, a list.
    pub joined_by: Option<&'static str>,
    /// When every pick is a whole number they make a pool, of dice that have no rolls.
    pub numbers_are_dice: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub text: String,
    pub weight: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Text(String),
    Value(Expr),
    /// The kept dice behind a value.
    DiceOf(Expr),
    /// The results of all earlier instructions.
    EarlierResults,
    /// Filled in once every instruction has run.
    Later(Placeholder, Span),
}

/// Instructions are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placeholder {
    /// A result or, with `field`, a part of it between commas; padded with zeros to `width`.
    Result {
        instruction: usize,
        field: Option<usize>,
        width: usize,
    },
    /// Every die of an instruction, dropped ones too.
    Dice(usize),
    AllNumbers,
    AllDice,
    LastNumber,
}
