//! Numbers: whole ones are exact, fractions are doubles.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::error::Problem;

/// Doubles hold every whole number up to this size, and not all beyond it.
const EXACT_IN_A_DOUBLE: u64 = 1 << 53;

/// A total, or the value of a die. A whole number is exact; one too large for that is refused.
#[derive(Clone, Copy, Debug)]
pub struct Number(Repr);

#[derive(Clone, Copy, Debug)]
enum Repr {
    Whole(i64),
    /// Finite, and never a whole number.
    Fraction(f64),
}

/// How a fraction becomes a whole number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rounding {
    /// Toward minus infinity.
    #[default]
    Down,
    /// Toward plus infinity.
    Up,
    /// Toward zero.
    TowardZero,
    /// To the nearest, and halves away from zero.
    Nearest,
    /// To the nearest, and halves toward plus infinity.
    NearestHalfUp,
}

/// The operand whose sign a remainder takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SignOf {
    Dividend,
    Divisor,
}

type Worked = Result<Number, Problem>;

impl Number {
    pub(crate) const ZERO: Self = Self(Repr::Whole(0));

    /// The number, if it is whole.
    pub fn whole(self) -> Option<i64> {
        match self.0 {
            Repr::Whole(whole) => Some(whole),
            Repr::Fraction(_) => None,
        }
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Repr::Whole(whole) => whole as f64,
            Repr::Fraction(fraction) => fraction,
        }
    }

    /// The sum of some numbers, unless it is too large to be exact.
    pub fn checked_sum(numbers: impl IntoIterator<Item = Self>) -> Option<Self> {
        Self::sum(numbers).ok()
    }

    /// The number that a double stands for, unless it is undefined, or too large to be exact.
    pub fn from_f64(value: f64) -> Worked {
        if value.is_nan() {
            Err(Problem::Undefined)
        } else if value.abs() >= EXACT_IN_A_DOUBLE as f64 {
            Err(Problem::TooLarge)
        } else if value.fract() == 0.0 {
            Ok(Self::from(value as i64))
        } else {
            Ok(Self(Repr::Fraction(value)))
        }
    }

    pub(crate) fn from_count(count: usize) -> Self {
        Self::from(i64::try_from(count).unwrap_or(i64::MAX))
    }

    /// The same number as a double, unless that would round it.
    pub(crate) fn exact_f64(self) -> Result<f64, Problem> {
        match self.0 {
            Repr::Whole(whole) if whole.unsigned_abs() > EXACT_IN_A_DOUBLE => Err(Problem::TooLarge),
            _ => Ok(self.to_f64()),
        }
    }

    pub(crate) fn require_whole(self) -> Result<i64, Problem> {
        match self.0 {
            Repr::Whole(whole) => Ok(whole),
            Repr::Fraction(_) => Err(Problem::NotWhole(self)),
        }
    }

    fn combine(
        self,
        other: Self,
        whole: impl FnOnce(i64, i64) -> Option<i64>,
        fraction: impl FnOnce(f64, f64) -> f64,
    ) -> Worked {
        match (self.0, other.0) {
            (Repr::Whole(a), Repr::Whole(b)) => whole(a, b).map(Self::from).ok_or(Problem::TooLarge),
            _ => Self::from_f64(fraction(self.exact_f64()?, other.exact_f64()?)),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Worked {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub(crate) fn minus(self, other: Self) -> Worked {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    pub(crate) fn times(self, other: Self) -> Worked {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }

    pub(crate) fn negated(self) -> Worked {
        Self::ZERO.minus(self)
    }

    pub(crate) fn sum(numbers: impl IntoIterator<Item = Self>) -> Worked {
        numbers.into_iter().try_fold(Self::ZERO, Self::plus)
    }

    /// Divides, exactly when there is no rounding.
    pub(crate) fn over(self, divisor: Self, rounding: Option<Rounding>) -> Worked {
        if divisor == Self::ZERO {
            return Err(Problem::DivisionByZero);
        }
        if let (Some(a), Some(b)) = (self.whole(), divisor.whole()) {
            let a = i128::from(a);
            let b = i128::from(b);
            if let Some(rounding) = rounding.or((a % b == 0).then_some(Rounding::Down)) {
                let quotient = i64::try_from(rounding.divide(a, b));
                return quotient.map(Self::from).map_err(|_| Problem::TooLarge);
            }
        }
        let quotient = Self::from_f64(self.exact_f64()? / divisor.exact_f64()?)?;
        Ok(rounding.map_or(quotient, |rounding| quotient.rounded(rounding)))
    }

    pub(crate) fn remainder(self, divisor: Self, sign: SignOf) -> Worked {
        if divisor == Self::ZERO {
            return Err(Problem::DivisionByZero);
        }
        let rest = self.combine(divisor, |a, b| Some(a.wrapping_rem(b)), |a, b| a % b)?;
        let signs_differ = rest != Self::ZERO && (rest < Self::ZERO) != (divisor < Self::ZERO);
        if sign == SignOf::Divisor && signs_differ { rest.plus(divisor) } else { Ok(rest) }
    }

    /// Raises to a power. A negative exponent is a division, to which `rounding` applies.
    pub(crate) fn power(self, exponent: Self, rounding: Option<Rounding>) -> Worked {
        if self == Self::ZERO && exponent < Self::ZERO {
            return Err(Problem::DivisionByZero);
        }
        if let (Some(base), Some(exponent)) = (self.whole(), exponent.whole()) {
            // Past 64 only the exponent's parity can matter: any base but 0, 1 and -1 overflows.
            let size = exponent.unsigned_abs();
            let size = size.min(64 + size % 2) as u32;
            if exponent >= 0 {
                return base.checked_pow(size).map(Self::from).ok_or(Problem::TooLarge);
            }
            if rounding.is_some() {
                return Self::from(1).over(base.saturating_pow(size).into(), rounding);
            }
        }
        Self::from_f64(self.exact_f64()?.powf(exponent.exact_f64()?))
    }

    pub(crate) fn rounded(self, rounding: Rounding) -> Self {
        let Repr::Fraction(value) = self.0 else { return self };
        Self::from(match rounding {
            Rounding::Down => value.floor(),
            Rounding::Up => value.ceil(),
            Rounding::TowardZero => value.trunc(),
            Rounding::NearestHalfUp if value.fract() == -0.5 => value.ceil(),
            Rounding::Nearest | Rounding::NearestHalfUp => value.round(),
        } as i64)
    }

    /// Rounds to so many decimals, an exact half away from zero.
    pub(crate) fn to_decimals(self, decimals: u8) -> Worked {
        let Repr::Fraction(value) = self.0 else { return Ok(self) };
        let scale = 10f64.powi(decimals.into());
        let scaled = value.abs() * scale;
        // The product may have been rounded up to a half that the value itself does not reach.
        let false_half = scaled.fract() == 0.5 && value.abs().mul_add(scale, -scaled) < 0.0;
        let rounded = if false_half { scaled.floor() } else { scaled.round() };
        Self::from_f64((rounded / scale).copysign(value))
    }

    /// Writes six significant digits of a fraction, but no fewer decimals than `least_decimals`.
    pub(crate) fn write(self, out: &mut impl fmt::Write, least_decimals: usize) -> fmt::Result {
        match self.0 {
            Repr::Whole(whole) => write!(out, "{whole}"),
            Repr::Fraction(value) => {
                let decimals = (5.0 - value.abs().log10().floor()).max(0.0) as usize;
                let text = format!("{value:.*}", decimals.max(least_decimals));
                let padded = text.contains('.');
                out.write_str(if padded { text.trim_end_matches('0').trim_end_matches('.') } else { &text })
            }
        }
    }
}

impl Rounding {
    fn divide(self, a: i128, b: i128) -> i128 {
        let (a, b) = if b < 0 { (-a, -b) } else { (a, b) };
        match self {
            Self::Down => a.div_euclid(b),
            Self::Up => -(-a).div_euclid(b),
            Self::TowardZero => a / b,
            Self::Nearest => a.signum() * ((2 * a.abs() + b) / (2 * b)),
            Self::NearestHalfUp => (2 * a + b).div_euclid(2 * b),
        }
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self(Repr::Whole(whole))
    }
}

impl From<bool> for Number {
    fn from(holds: bool) -> Self {
        Self(Repr::Whole(holds.into()))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (Repr::Whole(a), Repr::Whole(b)) => a.cmp(&b),
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Repr::Whole(whole) => whole.hash(state),
            Repr::Fraction(fraction) => fraction.to_bits().hash(state),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 2)
    }
}
