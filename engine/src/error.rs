//! Refusals: what is wrong, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use crate::limits::{Limit, Limits};
use crate::number::Number;
use crate::span::Span;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The result of code that does not know where in the text it is. [`At`] supplies the place.
pub(crate) type Unplaced<T> = std::result::Result<T, Problem>;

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

    pub(crate) fn place(&self) -> Span {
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.problem)?;
        self.fix().map_or(Ok(()), |fix| write!(f, "; {fix}"))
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
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Problem {
    #[display("there is nothing to roll")]
    Empty,
    #[display("`{_0}` cannot be read here")]
    Unexpected(String),
    #[display("{_0} is missing")]
    Expected(Wanted),
    #[display("the closing `{_0}` is missing")]
    Unclosed(&'static str),
    #[display("there is no function `{_0}`")]
    UnknownFunction(String),
    #[display("`{_0}` cannot take that many values")]
    Arguments(String),

    #[display("`{_0}` repeats an earlier modifier; give each kind once, with one test")]
    Twice(String),
    #[display("`{_0}` does not apply to what stands before it")]
    NotApplicable(String),
    #[display("failures need a test for successes just before them, as in `6d10>7f=1`")]
    FailuresAlone,
    #[display("dice are not allowed here, only a fixed number")]
    DiceNotAllowed,
    #[display("a roll needs at least one die")]
    NoDice,
    #[display("a die needs at least one side")]
    NoSides,
    #[display("this range runs backwards; put the lower number first")]
    Backwards,
    #[display("this must be a whole number, and is {_0}")]
    NotWhole(Number),
    #[display("this must be at least {least}, and is {found}")]
    TooSmall { least: i64, found: i64 },
    #[display("this asks for {wanted}, where the most is {most}")]
    NotEnough { wanted: u64, most: u64 },
    #[display("this needs dice, and has a number or a text")]
    NeedsDice,
    #[display("this needs a number, and has a text or a list")]
    NeedsNumber,
    #[display("this formula gives true or false; give it numbers, as in `a > b ? 1 : 0`")]
    NotANumber,
    #[display("these values were not rolled, so they cannot be rolled again")]
    NotRolled,
    #[display("a test of the whole pool cannot be used here")]
    PoolTest,
    #[display("each die can be judged only in one set of dice, or a sum of sets, with fixed numbers")]
    NotASum,
    #[display("a list takes weights, or ranges that follow each other, and not both")]
    MixedWeights,
    #[display("no case fits the roll; end with a block that has no test")]
    NoCase,
    #[display("this has no numeric result")]
    Undefined,

    #[display("`{_0}` needs a game at its own table; write the number in its place")]
    NeedsTable(String),
    #[display("`{_0}` needs a character sheet; write the number in its place")]
    NeedsSheet(String),

    #[display("this passes the limit of {} {limit}", Thousands(*most))]
    Limit { limit: Limit, most: u64 },
    #[display("this would roll forever, since no face ends it")]
    Endless,
    #[display("this number is too large to be exact")]
    TooLarge,
    #[display("this divides by zero")]
    DivisionByZero,

    #[display("there is no earlier result {_0}")]
    NoSuchResult(usize),
    #[display("there is no item {_0}; items count from 0")]
    NoSuchItem(usize),
    #[display("there are no earlier dice to use here")]
    NoEarlierDice,
    #[display("this sentence quotes itself")]
    Circular,

    #[display("the roll needs more faces than were given")]
    TooFewFaces,
    #[display("the roll left {_0} of the given faces unused")]
    FacesLeftOver(usize),
    #[display("this die has no face {_0}")]
    NoSuchFace(i64),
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
            _ => ErrorKind::Invalid,
        }
    }

    pub(crate) fn over(limit: Limit, limits: &Limits) -> Self {
        Self::Limit { limit, most: limits.get(limit) }
    }

    #[cold]
    pub(crate) fn at(self, span: Span) -> Error {
        Error(Box::new(Details { problem: self, span, fix: None }))
    }
}

/// Gives a problem its place in the text.
pub(crate) trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T> At<T> for Unplaced<T> {
    #[inline]
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|problem| problem.at(span))
    }
}

/// What a reader looked for and did not find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Wanted {
    #[display("a number or dice")]
    Operand,
    #[display("a number")]
    Number,
    #[display("the number of sides")]
    Sides,
    #[display("a test such as `>4`")]
    Test,
    #[display("some text")]
    Text,
    #[display("`{_0}`")]
    Symbol(&'static str),
}

/// A way to mend a roll. Each variant displays as the advice that a player reads.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fix {
    #[display("`{typed}` is {owner}'s; in {dialect} write `{write}`")]
    Respell { typed: &'static str, owner: &'static str, dialect: &'static str, write: &'static str },
    #[display("{title} reads this: put `{name}` before the roll")]
    OtherDialect { title: &'static str, name: &'static str },
    #[display("write `{_0}`")]
    Write(String),
    #[display("put it straight after its dice, with no space")]
    Attach,
    #[display("put `+` before it to add it, or `#` to make it a comment")]
    AddOrComment,
    #[display("put `#` before a comment")]
    MarkComment,
}

struct Thousands(u64);

impl fmt::Display for Thousands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / 1000 {
            0 => write!(f, "{}", self.0),
            high => write!(f, "{},{:03}", Self(high), self.0 % 1000),
        }
    }
}
