//! Arithmetic, as a target is asked to spell it.

use super::Target;
use crate::number::{Rounding, SignOf};
use crate::tree::{Comparison, Function, Operator};

/// An operator, which is written between its operands, or a function, written as `name(a,b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// An operator.
    Add,
    /// An operator, whose sign also negates.
    Subtract,
    /// An operator.
    Multiply,
    /// An operator, which keeps fractions.
    Divide,
    /// An operator, whose result has the sign of the dividend.
    Remainder,
    /// An operator, which is always written in parentheses.
    Power,
    /// A function.
    Floor,
    /// A function.
    Ceil,
    /// A function, which takes halves upward.
    Round,
    /// A function.
    Abs,
    /// A function of two arguments.
    Min,
    /// A function of two arguments.
    Max,
    /// An operator, which rounds down.
    DivideDown,
    /// An operator, which drops the fraction.
    DivideTowardZero,
    /// An operator, whose result has the sign of the divisor.
    Modulo,
    /// An operator, which gives 1 or 0.
    Equal,
    /// An operator, which gives 1 or 0.
    NotEqual,
    /// An operator, which gives 1 or 0.
    Less,
    /// An operator, which gives 1 or 0.
    AtMost,
    /// An operator, which gives 1 or 0.
    Greater,
    /// An operator, which gives 1 or 0.
    AtLeast,
    /// A function, which takes halves away from zero.
    RoundHalfAway,
    /// A function.
    Trunc,
    /// A function.
    Sign,
    /// A function.
    Sqrt,
    /// A function.
    Exp,
    /// A function.
    Log,
    /// A function.
    Sin,
    /// A function.
    Cos,
    /// A function.
    Tan,
}

impl dyn Target + '_ {
    pub(crate) fn sign(&self, operator: Operator) -> Option<&str> {
        self.operation(match operator {
            Operator::Add => Operation::Add,
            Operator::Subtract => Operation::Subtract,
            Operator::Multiply => Operation::Multiply,
            Operator::Divide(None) => Operation::Divide,
            Operator::Divide(Some(Rounding::Down)) => Operation::DivideDown,
            Operator::Divide(Some(Rounding::TowardZero)) => Operation::DivideTowardZero,
            Operator::Remainder(SignOf::Dividend) => Operation::Remainder,
            Operator::Remainder(SignOf::Divisor) => Operation::Modulo,
            Operator::Power(None) => Operation::Power,
            Operator::Compare(Comparison::Equal) => Operation::Equal,
            Operator::Compare(Comparison::NotEqual) => Operation::NotEqual,
            Operator::Compare(Comparison::Less) => Operation::Less,
            Operator::Compare(Comparison::AtMost) => Operation::AtMost,
            Operator::Compare(Comparison::Greater) => Operation::Greater,
            Operator::Compare(Comparison::AtLeast) => Operation::AtLeast,
            Operator::Divide(_) | Operator::Power(_) | Operator::And | Operator::Or => return None,
            Operator::AddToEach | Operator::SubtractFromEach => return None,
        })
    }

    pub(crate) fn function(&self, function: Function) -> Option<&str> {
        self.operation(match function {
            Function::Round(Rounding::Down) => Operation::Floor,
            Function::Round(Rounding::Up) => Operation::Ceil,
            Function::Round(Rounding::TowardZero) => Operation::Trunc,
            Function::Round(Rounding::Nearest) => Operation::RoundHalfAway,
            Function::Round(Rounding::NearestHalfUp) => Operation::Round,
            Function::Abs => Operation::Abs,
            Function::Sign => Operation::Sign,
            Function::Sqrt => Operation::Sqrt,
            Function::Exp => Operation::Exp,
            Function::Log => Operation::Log,
            Function::Sin => Operation::Sin,
            Function::Cos => Operation::Cos,
            Function::Tan => Operation::Tan,
            Function::Min => Operation::Min,
            Function::Max => Operation::Max,
            Function::Negate | Function::Pow | Function::Choose => return None,
        })
    }
}
