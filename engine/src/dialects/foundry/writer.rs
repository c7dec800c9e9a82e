//! Foundry: modifiers run as written, and a point always has its sign.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Comparison, Deduction};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, NO_SUCH_TEST, symbol};
use crate::writer::habits::{Habits, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{NOT_ON_THESE, operation, selection, unsigned, usual_dice};
use crate::writer::written::joined;

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::Remainder, "%"),
    (Operation::Power, "**"),
    (Operation::Floor, "floor"),
    (Operation::Ceil, "ceil"),
    (Operation::Round, "round"),
    (Operation::Trunc, "trunc"),
    (Operation::Abs, "abs"),
    (Operation::Sign, "sign"),
    (Operation::Sqrt, "sqrt"),
    (Operation::Min, "min"),
    (Operation::Max, "max"),
];

pub(super) struct Foundry;

impl Target for Foundry {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn prefix(&self) -> &str {
        "/r "
    }

    fn habits(&self) -> Habits {
        Habits {
            encloses_powers: true,
            deduction: Deduction::MinusOne,
            comma: ", ",
            refuses_negative_powers: true,
            ..Habits::USUAL
        }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Members(members) => Ok(format!("{{{}}}", joined(members, ","))),
            Origin::Dice { count, sides: Die::Other(Faces::COIN) }
                if set.modifiers.is_empty() && !set.follows_manual =>
            {
                Ok(format!("{}dc", count.amount()))
            }
            _ => usual_dice(set),
        }
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let modifier = &set.modifiers[index];
        let text = match modifier {
            Modifier::Reroll { when, once } => format!("{}{}", if *once { "r" } else { "rr" }, point(when)?),
            Modifier::Explode(explosion @ Explosion { when, compounds: false, penetrates: false, cap })
                if cap.is_none() || explosion.is_once() =>
            {
                let name = if cap.is_some() { "xo" } else { "x" };
                let is_bare = when.is_highest_face() && index + 1 == set.modifiers.len();
                if is_bare { name.to_owned() } else { format!("{name}{}", point(when)?) }
            }
            Modifier::AtLeast(bound) => format!("min{}", unsigned(*bound)?),
            Modifier::AtMost(bound) => format!("max{}", unsigned(*bound)?),
            Modifier::Select(one) => selection(*one),
            Modifier::Successes(Clause::Remainder(2, Comparison::Equal, rest @ (0 | 1)))
                if set.is_rolled() && !set.follows_manual =>
            {
                if *rest == 0 { "even" } else { "odd" }.to_owned()
            }
            Modifier::Successes(clause) => format!("cs{}", point(clause)?),
            Modifier::Failures(clause) => format!("df{}", point(clause)?),
            _ => return Err(modifier.lacking()),
        };
        let applies = match &set.origin {
            Origin::Dice { sides: Die::Other(_), .. } => {
                matches!(modifier, Modifier::Reroll { .. } | Modifier::Select(_))
            }
            Origin::Members(_) => matches!(modifier, Modifier::Select(_) | Modifier::Successes(_)),
            _ => true,
        };
        if applies { Ok(text) } else { Err(NOT_ON_THESE) }
    }
}

fn point(clause: &Clause) -> Spelled {
    match clause.point()? {
        (Comparison::NotEqual, _) => Err(NO_SUCH_TEST),
        (comparison, value) => Ok(format!("{}{}", symbol(comparison), unsigned(value)?)),
    }
}
