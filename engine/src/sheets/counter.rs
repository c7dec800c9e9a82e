//! Numbers that go up and down in play, such as hit points.

use std::fmt;

use super::Result;
use crate::number::Number;
use crate::words::{Phrase, Worded, phrase};

/// A number and, if it is a counter, its maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// Where it stands.
    pub value: Number,
    /// What it stops at.
    pub max: Option<Number>,
}

/// What a player does to a number. `N` is a number or, before it is rolled, its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment<N = Number> {
    /// `=7`, or a bare `7`.
    Set(N),
    /// `7/12`
    Counter(N, N),
    /// `+=2`
    Add(N),
    /// `-=2`
    Subtract(N),
    /// A bare `+2`, which changes a counter and sets a new number.
    Plus(N),
    /// A bare `-2`.
    Minus(N),
}

/// A number before and after an adjustment.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    /// Its name.
    pub name: String,
    /// It is none for a new number.
    pub old: Option<Level>,
    /// What it has become.
    pub new: Level,
}

impl<N> Adjustment<N> {
    /// The same, with no doubt that a sign is a change.
    pub fn as_a_change(self) -> Self {
        match self {
            Self::Plus(amount) => Self::Add(amount),
            Self::Minus(amount) => Self::Subtract(amount),
            other => other,
        }
    }
}

impl Level {
    /// A counter at its maximum.
    pub fn full(max: Number) -> Self {
        Self { value: max, max: Some(max) }
    }
}

impl Moved {
    /// Adjusts the number of this name. A counter stays between 0 and its maximum.
    pub fn of(name: &str, old: Option<Level>, adjustment: Adjustment) -> Result<Self> {
        let max = old.and_then(|old| old.max);
        let from = || old.map(|old| old.value).ok_or_else(|| phrase!("sheet-nothing-to-change", name));
        let doubt = |sign: &str, size: Number| phrase!("sheet-sign-in-doubt", name, sign, size);
        let value = match adjustment {
            Adjustment::Plus(size) if old.is_some() && max.is_none() => return Err(doubt("+", size)),
            Adjustment::Minus(size) if old.is_some() && max.is_none() => return Err(doubt("-", size)),
            Adjustment::Plus(value) if old.is_none() => Ok(value),
            Adjustment::Minus(size) if old.is_none() => size.negated(),
            Adjustment::Set(value) | Adjustment::Counter(value, _) => Ok(value),
            // A roll of less than nothing does not turn damage into healing.
            Adjustment::Add(amount) | Adjustment::Plus(amount) => from()?.plus(amount.max(Number::ZERO)),
            Adjustment::Subtract(amount) | Adjustment::Minus(amount) => from()?.minus(amount.max(Number::ZERO)),
        };
        let value = value.and_then(|value| value.to_decimals(9)).map_err(|problem| problem.phrase())?;
        let new = match if let Adjustment::Counter(_, max) = adjustment { Some(max) } else { max } {
            Some(max) if max <= Number::ZERO => return Err(phrase!("sheet-maximum-too-low", name)),
            Some(max) => Level { value: value.clamp(Number::ZERO, max), max: Some(max) },
            None => Level { value, max: None },
        };
        Ok(Self { name: name.to_owned(), old, new })
    }
}

impl Worded for Moved {
    fn phrase(&self) -> Phrase {
        let Self { name, old, new } = self;
        let change = match old.filter(|old| old != new) {
            Some(old) if old.max == new.max => Phrase::text(format!("{name} {} → {new}", old.value)),
            Some(old) => Phrase::text(format!("{name} {old} → {new}")),
            None => Phrase::text(format!("{name} {new}")),
        };
        let has_run_out =
            new.max.is_some() && new.value == Number::ZERO && old.is_some_and(|old| old.value > new.value);
        if has_run_out { phrase!("sheet-run-out", change) } else { change }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value)?;
        self.max.map_or(Ok(()), |max| write!(f, "/{max}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Adjustment::*;
    use super::*;

    #[test]
    fn a_counter_stays_in_its_bounds_and_a_bare_sign_is_never_guessed_at() {
        let level = |value: i64, max: Option<i64>| Some(Level { value: value.into(), max: max.map(Into::into) });
        let (counter, plain, three) = (level(5, Some(6)), level(5, None), Number::from(3));
        for (old, adjustment, expected) in [
            (counter, Minus(three), "N 5 → 2/6"),
            (counter, Plus(three), "N 5 → 6/6"),
            (counter, Subtract(9.into()), "N 5 → 0/6 (down to 0)"),
            (counter, Subtract((-2).into()), "N 5/6"),
            (counter, Counter(three, 8.into()), "N 5/6 → 3/8"),
            (plain, Add(three), "N 5 → 8"),
            (plain, Subtract(9.into()), "N 5 → -4"),
            (plain, Minus(three), "that could set `N` or change it; write `N=-3` to set it, or `N-=3` to change it"),
            (None, Minus(three), "N -3"),
        ] {
            let said = Moved::of("N", old, adjustment).map_or_else(|refusal| refusal, |moved| moved.phrase());
            assert_eq!(said.to_string(), expected);
        }
        assert!([Add(three), Counter(three, Number::ZERO)].iter().all(|each| Moved::of("N", None, *each).is_err()));
    }
}
