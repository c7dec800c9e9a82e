//! Dice Maiden: no parentheses, thresholds only, and stages in a fixed order.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Choice, Deduction, End};
use crate::writer::clause::{Clause, NO_SUCH_TEST};
use crate::writer::habits::{Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Selection, Set};
use crate::writer::written::{Level, Written};
use crate::writer::{Operation, Target};

pub(super) struct Maiden;

impl Target for Maiden {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn prefix(&self) -> &str {
        "/roll "
    }

    fn habits(&self) -> Habits {
        Habits {
            separator: Some("; "),
            fractions: false,
            decimals: false,
            deduction: Deduction::OneLess,
            ..Habits::USUAL
        }
    }

    fn operation(&self, operation: Operation) -> Option<&str> {
        match operation {
            Operation::Add => Some("+"),
            Operation::Subtract => Some("-"),
            Operation::Multiply => Some("*"),
            Operation::DivideTowardZero => Some("/"),
            _ => None,
        }
    }

    /// Only the left operand can be more than one term, and a number before a count would act on each die.
    fn infix(&self, left: &Written, sign: &str, right: &Written) -> Option<Spelled> {
        let fault = |left: &Written, right: &Written| match right.level {
            Level::Atom if !left.rolls && right.text.contains(" t") => Some(Reason::Differs("each-die")),
            Level::Atom => None,
            _ => Some(Reason::Differs("left-to-right")),
        };
        Some(match fault(left, right) {
            None => Ok([&left.text, sign, &right.text].concat()),
            Some(_) if matches!(sign, "+" | "*") && fault(right, left).is_none() => {
                Ok([&right.text, sign, &left.text].concat())
            }
            Some(reason) => Err(reason),
        })
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Dice { count, sides } if count.literal().is_some() => match sides {
                Die::UpTo(sides) if sides.literal().is_some() => Ok(format!("{}d{}", count.text, sides.text)),
                Die::Other(Faces::FUDGE) if set.is_whole_instruction && set.modifiers.is_empty() => {
                    Ok(format!("{}df", count.text))
                }
                _ => Err(set.origin.lacking()),
            },
            origin => Err(origin.lacking()),
        }
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        let stage = |modifier: &Modifier| match modifier {
            _ if modifier.draws() => 0,
            Modifier::Select(_) => 1,
            _ => 2,
        };
        set.put_in_order(stage, |_| true)
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let dice = set.before(index);
        let toward = |clause: &Clause, highest: &str, lowest: &str| match clause.threshold(dice)? {
            (End::Highest, number) if !highest.is_empty() => Ok(format!(" {highest}{number}")),
            (End::Lowest, number) if !lowest.is_empty() => Ok(format!(" {lowest}{number}")),
            _ => Err(NO_SUCH_TEST),
        };
        match &set.modifiers[index] {
            Modifier::Reroll { when, once: true } => toward(when, "rg", "r"),
            Modifier::Reroll { when, once: false } => toward(when, "irg", "ir"),
            Modifier::Explode(Explosion { when, compounds: false, penetrates: false, cap: None }) => {
                toward(when, "ie", "")
            }
            Modifier::Explode(once @ Explosion { compounds: false, penetrates: false, .. }) if once.is_once() => {
                toward(&once.when, "e", "")
            }
            Modifier::Select(Selection { choice, count, .. }) => Ok(match choice {
                Choice::Keep(End::Highest) => format!(" k{count}"),
                Choice::Keep(End::Lowest) => format!(" kl{count}"),
                Choice::Drop(End::Lowest) => format!(" d{count}"),
                Choice::Drop(End::Highest) => {
                    format!(" kl{}", dice.exactly().ok_or(Reason::Differs("how-many"))?.saturating_sub(*count))
                }
            }),
            Modifier::Successes(clause) => toward(clause, "t", "tl"),
            Modifier::Failures(clause) => toward(clause, "", "f"),
            modifier => Err(modifier.lacking()),
        }
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        // After the count, a minus sign would subtract from it.
        times
            .literal()
            .filter(|_| !body.starts_with('-'))
            .map(|times| format!("{times} {body}"))
            .ok_or(Reason::Lacks("such-repeat"))
    }
}
