//! What the writer asks of a target. A target only spells; the writer decides what keeps the odds.

use super::Operation;
use super::clause::Clause;
use super::habits::{Branch, Habits, Reason, Spelled};
use super::set::{self, Die, Explosion, Origin, Selection, Set};
use super::text::Piece;
use super::written::{Level, Written};
use crate::tree::{Choice, Comparison, End, Picks};

/// A notation to write rolls in. Each dialect's writer is one. Whatever it does not spell is declined.
///
/// The engine places parentheses, by the usual precedence, and rewrites what it safely can: a
/// division that rounds down needs [`Operation::Divide`] and [`Operation::Floor`], say. It takes
/// the target to keep fractions, and gives it a command for each instruction.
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
#[allow(unused_variables, private_interfaces)]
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

    /// The text to append to dice, for a modifier that acts after the `earlier` ones. A target that
    /// runs modifiers in an order of its own must decline any other order.
    fn modifier(&self, modifier: Modifier, earlier: &[Modifier]) -> Option<String> {
        None
    }

    /// The sign of an operator, or the name of a function.
    fn operation(&self, operation: Operation) -> Option<&str> {
        None
    }

    /// Its name in a sentence.
    fn title(&self) -> &str {
        self.name()
    }

    // The dialects need more than the above. These methods speak of the engine's tree, so only it can define them.

    #[doc(hidden)]
    fn habits(&self) -> Habits {
        Habits { encloses_powers: true, most_arguments: 2, ..Habits::USUAL }
    }

    /// A set without its modifiers.
    #[doc(hidden)]
    fn source(&self, set: &Set) -> Spelled {
        let dice = || {
            let Origin::Dice { count, sides: Die::UpTo(sides) } = &set.origin else { return None };
            self.dice(count.literal()?.try_into().ok()?, sides.literal()?.try_into().ok()?)
        };
        dice().ok_or(set.origin.lacking())
    }

    /// One of a set's modifiers.
    #[doc(hidden)]
    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let earlier: Vec<_> = set.modifiers.iter().take(index).filter_map(view).collect();
        let modifier = &set.modifiers[index];
        view(modifier).and_then(|view| self.modifier(view, &earlier)).ok_or(modifier.lacking())
    }

    /// Puts the modifiers in the order in which this target runs them.
    #[doc(hidden)]
    fn arrange(&self, _: &mut Set) -> Spelled<()> {
        Ok(())
    }

    /// Whether selecting more dice than there are is an error.
    #[doc(hidden)]
    fn refuses_excess(&self, _: &Set, _: Choice) -> bool {
        false
    }

    #[doc(hidden)]
    fn assemble(&self, _: &Set, source: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        Ok((source + &modifiers.concat(), Level::Atom))
    }

    /// Two operands and their sign, where the usual precedence would be misread.
    #[doc(hidden)]
    fn infix(&self, _left: &Written, _sign: &str, _right: &Written) -> Option<Spelled> {
        None
    }

    /// The ends of the ids of the notices that a set calls for.
    #[doc(hidden)]
    fn notices(&self, _: &Set) -> Vec<&'static str> {
        Vec::new()
    }

    /// The result of an instruction, counted from 0.
    #[doc(hidden)]
    fn reference(&self, _: usize) -> Spelled {
        Err(Reason::Lacks("reference"))
    }

    #[doc(hidden)]
    fn repeat(&self, _body: &str, _times: &Written) -> Spelled {
        Err(Reason::Lacks("repeat"))
    }

    #[doc(hidden)]
    fn verdict(&self, _value: &str, _thresholds: &[(Comparison, Written)]) -> Spelled {
        Err(Reason::Differs("verdict"))
    }

    #[doc(hidden)]
    fn picks(&self, _count: &Written, _: &Picks) -> Spelled {
        Err(Reason::Lacks("text-list"))
    }

    #[doc(hidden)]
    fn sentence(&self, _: &[Piece<'_>]) -> Spelled {
        Err(Reason::Lacks("sentence"))
    }

    #[doc(hidden)]
    fn branch(&self, _: &Branch) -> Spelled<(String, Level)> {
        Err(Reason::Lacks("branch"))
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
