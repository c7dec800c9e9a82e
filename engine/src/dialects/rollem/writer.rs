//! Rollem: one modifier of each kind, and a count or a test only of a whole roll.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Comparison, Critical, End};
use crate::writer::clause::{NO_SUCH_TEST, symbol};
use crate::writer::habits::{Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{operation, selection};
use crate::writer::written::{Level, Written};
use crate::writer::{Operation, Target};

pub(super) struct Rollem;

impl Target for Rollem {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn habits(&self) -> Habits {
        Habits { decimals: false, ..Habits::USUAL }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, &[])
    }

    /// Two minus signs would take from each die.
    fn infix(&self, left: &Written, sign: &str, right: &Written) -> Option<Spelled> {
        (sign == "-" && right.text.starts_with('-')).then(|| Ok(format!("{}-({})", left.at(Level::Sum), right.text)))
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Dice { count, sides } if count.literal().is_some() => match sides {
                Die::UpTo(sides) if sides.literal().is_some() => Ok(format!("{}d{}", count.text, sides.text)),
                Die::Other(Faces::FUDGE) => Ok(format!("{}dF", count.text)),
                _ => Err(set.origin.lacking()),
            },
            origin => Err(origin.lacking()),
        }
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        let place = |modifier: &Modifier| match modifier {
            _ if modifier.draws() => 0,
            Modifier::Select(_) | Modifier::Mark(..) => 1,
            _ => 2,
        };
        set.put_in_order(place, |_| false)
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let dice = set.before(index);
        let (name, clause) = match &set.modifiers[index] {
            Modifier::Select(one) => return Ok(selection(*one)),
            Modifier::Explode(Explosion { when, compounds: false, penetrates: false, cap: None }) => ("!", when),
            Modifier::Mark(Critical::Success, clause) => ("c", clause),
            Modifier::Successes(clause) => (">>", clause),
            modifier => return Err(modifier.lacking()),
        };
        match (name, clause.threshold(dice)?) {
            ("!", _) if clause.is_highest_face() => Ok(name.to_owned()),
            (_, (End::Highest, face)) => Ok(format!("{name}{face}")),
            (">>", (End::Lowest, face)) => Ok(format!("<<{face}")),
            _ => Err(NO_SUCH_TEST),
        }
    }

    fn assemble(&self, set: &Set, source: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        Ok((source + &modifiers.concat(), if set.end().counted { Level::Comparison } else { Level::Atom }))
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        // Dice after a comparison would be rolled for each run.
        if body.split_once(['<', '>', '=']).is_some_and(|(_, after)| after.contains('d')) {
            return Err(Reason::Lacks("shared-dice"));
        }
        times.literal().map(|times| format!("{times}#{body}")).ok_or(Reason::Lacks("such-repeat"))
    }

    fn verdict(&self, value: &str, thresholds: &[(Comparison, Written)]) -> Spelled {
        match thresholds {
            [(comparison, threshold)] if *comparison != Comparison::NotEqual => {
                Ok([value, symbol(*comparison), &threshold.text].concat())
            }
            _ => Err(NO_SUCH_TEST),
        }
    }
}
