//! Targets that a user of the library adds.

use super::clause::Clause;
use super::set::{self, Die, Explosion, Origin, Selection, Set};
use super::table::{Habits, Spelled, Table};
use crate::dialects::Dialect;
use crate::number::{Rounding, SignOf};
use crate::tree::{Choice, Comparison, End, Function, Operator};

/// A table to write rolls for. Whatever it does not spell is declined.
///
/// The engine places parentheses, by the usual precedence, and rewrites what it safely can: a
/// division that rounds down needs [`Operation::Divide`] and [`Operation::Floor`], say. It takes
/// the table to keep fractions, and gives it a command for each instruction.
///
/// ```
/// use dicegate_engine::Reader;
/// use dicegate_engine::translate::{Modifier, Operation, Target, Targets};
///
/// struct Tavern(&'static str);
///
/// impl Target for Tavern {
///     fn name(&self) -> &str {
///         self.0
///     }
///     fn prefix(&self) -> &str {
///         ".throw "
///     }
///     fn dice(&self, count: u64, sides: u64) -> Option<String> {
///         Some(format!("{count}W{sides}"))
///     }
///     fn modifier(&self, modifier: Modifier, earlier: &[Modifier]) -> Option<String> {
///         match (modifier, earlier) {
///             (Modifier::KeepHighest(count), []) => Some(format!("best{count}")),
///             _ => None,
///         }
///     }
///     fn operation(&self, operation: Operation) -> Option<&str> {
///         (operation == Operation::Add).then_some("+")
///     }
/// }
///
/// // One new target, and one in place of a built-in one.
/// let targets = Targets::default().with(Tavern("tavern")).with(Tavern("roll20"));
/// let roll = Reader::default().read("4d6k3 + 2")?;
/// assert_eq!(targets.translate(&roll, "tavern")?.commands(), [".throw 4W6best3+2"]);
/// assert_eq!(targets.translate(&roll, "roll20")?.commands(), [".throw 4W6best3+2"]);
///
/// let declined = targets.translate(&Reader::default().read("3d6! * 2")?, "tavern").unwrap_err();
/// assert_eq!(declined.obstacles().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables)]
pub trait Target: Send + Sync {
    /// The name by which it is asked for, and which reasons give.
    fn name(&self) -> &str;

    /// What comes before a roll in a command, with any space.
    fn prefix(&self) -> &str {
        ""
    }

    /// So many dice, each numbered from 1 to `sides`.
    fn dice(&self, count: u64, sides: u64) -> Option<String> {
        None
    }

    /// The text to append to dice, for a modifier that acts after the `earlier` ones. A table that
    /// runs modifiers in an order of its own must decline any other order.
    fn modifier(&self, modifier: Modifier, earlier: &[Modifier]) -> Option<String> {
        None
    }

    /// The sign of an operator, or the name of a function.
    fn operation(&self, operation: Operation) -> Option<&str> {
        None
    }
}

/// What is done to the dice that are still kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Modifier {
    /// Rolls each die that meets the point again, once.
    RerollOnce(Point),
    /// Rolls each die again for as long as it meets the point.
    Reroll(Point),
    /// Adds a die for each that meets the point, added ones included.
    Explode(Point),
    /// Raises each die to this.
    AtLeast(i64),
    /// Lowers each die to this.
    AtMost(i64),
    /// Keeps so many of the highest, or all if there are fewer.
    KeepHighest(u64),
    /// Keeps so many of the lowest, or all if there are fewer.
    KeepLowest(u64),
    /// Drops so many of the highest.
    DropHighest(u64),
    /// Drops so many of the lowest.
    DropLowest(u64),
    /// The dice come to the number of those that meet the point.
    Successes(Point),
}

/// The values of a die that a modifier acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Point {
    Equal(i64),
    AtLeast(i64),
    AtMost(i64),
}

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
}

pub(super) struct Added<T>(pub T);

impl<T: Target> Table for Added<T> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn prefix(&self) -> &str {
        self.0.prefix()
    }

    fn dialect(&self) -> Option<Dialect> {
        None
    }

    fn habits(&self) -> Habits {
        Habits { encloses_powers: true, most_arguments: 2, ..Habits::USUAL }
    }

    fn sign(&self, operator: Operator) -> Option<&str> {
        self.0.operation(match operator {
            Operator::Add => Operation::Add,
            Operator::Subtract => Operation::Subtract,
            Operator::Multiply => Operation::Multiply,
            Operator::Divide(None) => Operation::Divide,
            Operator::Remainder(SignOf::Dividend) => Operation::Remainder,
            Operator::Power(None) => Operation::Power,
            _ => return None,
        })
    }

    fn function(&self, function: Function) -> Option<&str> {
        self.0.operation(match function {
            Function::Round(Rounding::Down) => Operation::Floor,
            Function::Round(Rounding::Up) => Operation::Ceil,
            Function::Round(Rounding::NearestHalfUp) => Operation::Round,
            Function::Abs => Operation::Abs,
            Function::Min => Operation::Min,
            Function::Max => Operation::Max,
            _ => return None,
        })
    }

    fn source(&self, set: &Set) -> Spelled {
        let dice = || {
            let Origin::Dice { count, sides: Die::UpTo(sides) } = &set.origin else { return None };
            self.0.dice(count.literal()?.try_into().ok()?, sides.literal()?.try_into().ok()?)
        };
        dice().ok_or(set.origin.lacking())
    }

    fn modifier(&self, set: &Set, index: usize) -> Spelled {
        let earlier: Vec<_> = set.modifiers.iter().take(index).filter_map(view).collect();
        let modifier = &set.modifiers[index];
        view(modifier).and_then(|view| self.0.modifier(view, &earlier)).ok_or(modifier.lacking())
    }
}

fn view(modifier: &set::Modifier) -> Option<Modifier> {
    Some(match modifier {
        set::Modifier::Reroll { when, once: true } => Modifier::RerollOnce(point(when)?),
        set::Modifier::Reroll { when, once: false } => Modifier::Reroll(point(when)?),
        set::Modifier::Explode(Explosion { when, compounds: false, penetrates: false, cap: None }) => {
            Modifier::Explode(point(when)?)
        }
        set::Modifier::AtLeast(bound) => Modifier::AtLeast(*bound),
        set::Modifier::AtMost(bound) => Modifier::AtMost(*bound),
        set::Modifier::Select(Selection { choice, count, .. }) => match choice {
            Choice::Keep(End::Highest) => Modifier::KeepHighest(*count),
            Choice::Keep(End::Lowest) => Modifier::KeepLowest(*count),
            Choice::Drop(End::Highest) => Modifier::DropHighest(*count),
            Choice::Drop(End::Lowest) => Modifier::DropLowest(*count),
        },
        set::Modifier::Successes(clause) => Modifier::Successes(point(clause)?),
        _ => return None,
    })
}

fn point(clause: &Clause) -> Option<Point> {
    Some(match clause.inclusive_point().ok()? {
        (Comparison::AtLeast, value) => Point::AtLeast(value),
        (Comparison::AtMost, value) => Point::AtMost(value),
        (_, value) => Point::Equal(value),
    })
}
