//! An expression as text, with what its form shows about its value.

use crate::number::Number;

/// How tightly a text holds together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// A branch that takes all that is left of it, and so cannot be an operand.
    Branch,
    Comparison,
    Sum,
    Product,
    Signed,
    Power,
    Atom,
}

/// The most that the form of an expression promises about its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    Any,
    NeverNegative,
    Positive,
}

#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub text: String,
    pub level: Level,
    /// The value times this is whole.
    pub denominator: Option<u64>,
    pub sign: Sign,
    pub rolls: bool,
}

impl Written {
    /// A whole number of any sign.
    pub fn atom(text: String) -> Self {
        Self { text, level: Level::Atom, denominator: Some(1), sign: Sign::Any, rolls: false }
    }

    /// Stands for what was declined, and raises no further objection.
    pub fn declined() -> Self {
        Self::whole(1)
    }

    pub fn whole(number: i64) -> Self {
        Self::number(number.into())
    }

    pub fn number(number: Number) -> Self {
        let value = number.to_f64();
        let is_denominator = |parts: &u64| (value * *parts as f64).round() / *parts as f64 == value;
        Self {
            text: number.whole().map_or_else(|| value.to_string(), |whole| whole.to_string()),
            level: if value < 0.0 { Level::Signed } else { Level::Atom },
            denominator: [1, 2, 4, 5, 8, 10, 20, 25, 50, 100, 1_000, 1_000_000].into_iter().find(is_denominator),
            sign: match value {
                0.0 => Sign::NeverNegative,
                ..0.0 => Sign::Any,
                _ => Sign::Positive,
            },
            rolls: false,
        }
    }

    pub fn literal(&self) -> Option<i64> {
        self.text.parse().ok()
    }

    pub fn is_whole(&self) -> bool {
        self.denominator == Some(1)
    }

    pub fn is_never_negative(&self) -> bool {
        self.sign >= Sign::NeverNegative
    }

    /// Its text, in parentheses unless it holds together at least as tightly as `level`.
    pub fn at(&self, level: Level) -> String {
        if self.level >= level { self.text.clone() } else { format!("({})", self.text) }
    }

    /// As the count or the sides of dice, where only digits go without parentheses.
    pub fn amount(&self) -> String {
        if self.literal() >= Some(0) { self.text.clone() } else { format!("({})", self.text) }
    }
}

/// The least denominator that serves for all these values.
pub(crate) fn common_denominator<'a>(values: impl IntoIterator<Item = &'a Written>) -> Option<u64> {
    values.into_iter().try_fold(1, |common: u64, value| {
        let own = value.denominator?;
        let mut divisor = common;
        let mut rest = own;
        while rest != 0 {
            let next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        common.checked_div(divisor)?.checked_mul(own)
    })
}

pub(crate) fn joined(values: &[Written], separator: &str) -> String {
    values.iter().map(|value| value.text.as_str()).collect::<Vec<_>>().join(separator)
}
