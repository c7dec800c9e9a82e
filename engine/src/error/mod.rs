//! Refusals: what is wrong, where, and how to mend it.

mod wording;

use std::ops::Range;

use crate::limits::{Limit, Limits};
use crate::number::Number;
use crate::span::Span;
use crate::words::Phrase;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The result of code that does not know where in the text it is. [`At`] supplies the span.
pub(crate) type Unlocated<T> = std::result::Result<T, Problem>;

/// Why a roll was refused. It displays as its problem, then its fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    problem: Problem,
    span: Span,
    fix: Option<Fix>,
}

impl Error {
    /// The family of the problem.
    pub fn kind(&self) -> ErrorKind {
        self.0.problem.kind()
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The faulty bytes of the text as it was typed. It is empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.0.span.range()
    }

    /// How to mend it, where that is plain.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// The limit that the roll passed, if that is the problem.
    pub fn limit(&self) -> Option<Limit> {
        self.0.problem.limit()
    }

    pub(crate) fn at(&self) -> Span {
        self.0.span
    }

    pub(crate) fn moved_to(mut self, span: Span) -> Self {
        self.0.span = span;
        self
    }

    pub(crate) fn with_fix(mut self, fix: Option<Fix>) -> Self {
        self.0.fix = fix;
        self
    }
}

impl std::error::Error for Error {}

/// The families of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not notation.
    Syntax,
    /// The text is notation, but asks for something that makes no sense.
    Invalid,
    /// The roll needs a table or a character sheet.
    Unsupported,
    /// The roll passes one of the [`Limits`].
    Limit,
    /// The roll can never end.
    Endless,
    /// A number is too large to be exact.
    Overflow,
    /// A division by zero.
    DivisionByZero,
    /// A reference to nothing.
    Reference,
    /// Dictated faces do not fit the roll.
    Faces,
}

impl ErrorKind {
    /// A stable name, for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Invalid => "invalid",
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::Endless => "endless",
            Self::Overflow => "overflow",
            Self::DivisionByZero => "division_by_zero",
            Self::Reference => "reference",
            Self::Faces => "faces",
        }
    }
}

/// What is wrong with a roll. Each variant displays as the sentence that a player reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Problem {
    Empty,
    Unexpected(String),
    Expected(Wanted),
    Unclosed(&'static str),
    UnknownFunction(String),
    Arguments(String),

    Twice(String),
    NotApplicable(String),
    FailuresAlone,
    DiceNotAllowed,
    NoDice,
    NoSides,
    Backwards,
    DashInRange,
    NotWhole(Number),
    TooSmall {
        least: i64,
        found: i64,
    },
    NotEnough {
        wanted: u64,
        most: u64,
    },
    NeedsDice,
    NeedsNumber,
    NotANumber,
    NotRolled,
    PoolTest,
    NotASum,
    MixedWeights,
    NoCase,
    Undefined,

    NeedsTable(String),
    NeedsSheet(String),

    Limit {
        limit: Limit,
        most: u64,
    },
    Endless,
    TooLarge,
    DivisionByZero,

    NoSuchResult(usize),
    NoSuchItem(usize),
    NoEarlierDice,
    Circular,

    TooFewFaces,
    FacesLeftOver(usize),
    NoSuchFace(i64),

    /// A fault outside the notation, such as in a game system's options, with its own words.
    Other(ErrorKind, Phrase),
}

impl Problem {
    /// The family of this problem.
    pub fn kind(&self) -> ErrorKind {
        use Problem::*;
        match self {
            Empty | Unexpected(_) | Expected(_) | Unclosed(_) | UnknownFunction(_) | Arguments(_) => ErrorKind::Syntax,
            NeedsTable(_) | NeedsSheet(_) => ErrorKind::Unsupported,
            Limit { .. } => ErrorKind::Limit,
            Endless => ErrorKind::Endless,
            TooLarge => ErrorKind::Overflow,
            DivisionByZero => ErrorKind::DivisionByZero,
            NoSuchResult(_) | NoSuchItem(_) | NoEarlierDice | Circular => ErrorKind::Reference,
            TooFewFaces | FacesLeftOver(_) | NoSuchFace(_) => ErrorKind::Faces,
            Other(kind, _) => *kind,
            _ => ErrorKind::Invalid,
        }
    }

    /// The limit that was passed, if that is the problem.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Limit { limit, .. } = self { Some(*limit) } else { None }
    }

    /// The problem of passing one of these limits.
    pub fn over(limit: Limit, limits: &Limits) -> Self {
        Self::Limit { limit, most: limits.get(limit) }
    }

    pub(crate) fn at(self, span: Span) -> Error {
        Error(Box::new(Details { problem: self, span, fix: None }))
    }
}

/// Gives a problem its span in the text.
pub(crate) trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T> At<T> for Unlocated<T> {
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|problem| problem.at(span))
    }
}

/// What a reader looked for and did not find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Wanted {
    Operand,
    Number,
    Sides,
    Test,
    Text,
    Symbol(&'static str),
}

/// A way to mend a roll. Each variant displays as the advice that a player reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fix {
    Respell { typed: &'static str, owner: &'static str, dialect: &'static str, write: &'static str },
    OtherDialect { title: &'static str, name: &'static str },
    Write(String),
    Attach,
    FlagFirst,
    AddOrComment,
    MarkComment,
    MarkStatistic(String),
}

/// Why a request has no [`Plan`](crate::Plan).
#[derive(Clone, Debug, PartialEq)]
pub enum Refused {
    /// A fault in a text, which is the roll after macros and a sheet's values.
    InText(String, Error),
    /// A fault that is in no one stretch of the text.
    Whole(Problem),
}

impl Refused {
    /// For `map_err`.
    pub fn in_text(text: &str) -> impl FnOnce(Error) -> Self {
        move |error| Self::InText(text.to_owned(), error)
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::InText(_, error) => error.problem(),
            Self::Whole(problem) => problem,
        }
    }
}

impl From<Problem> for Refused {
    fn from(problem: Problem) -> Self {
        Self::Whole(problem)
    }
}

impl From<Phrase> for Refused {
    fn from(phrase: Phrase) -> Self {
        Self::Whole(Problem::Other(ErrorKind::Invalid, phrase))
    }
}
