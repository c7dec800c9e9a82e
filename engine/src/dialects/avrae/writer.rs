//! Avrae: its selectors are strict, and neighbours of one name merge.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Comparison, Finish};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, Condition, NO_SUCH_TEST};
use crate::writer::habits::{Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{NOT_ON_THESE, operation, selection, unsigned};
use crate::writer::written::{Level, joined};

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::DivideDown, "//"),
    (Operation::Modulo, "%"),
    (Operation::Equal, "=="),
    (Operation::NotEqual, "!="),
    (Operation::Less, "<"),
    (Operation::AtMost, "<="),
    (Operation::Greater, ">"),
    (Operation::AtLeast, ">="),
];

pub(super) struct Avrae;

impl Target for Avrae {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn prefix(&self) -> &str {
        "!r "
    }

    fn habits(&self) -> Habits {
        Habits { finish: Finish::TowardZero, refuses_negative_powers: true, ..Habits::USUAL }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Dice { count, sides } if count.literal().is_some() => match sides {
                Die::UpTo(sides) if sides.literal().is_some() => Ok(format!("{}d{}", count.text, sides.text)),
                Die::Other(Faces::TENS) => Ok(format!("{}d%", count.text)),
                _ => Err(set.origin.lacking()),
            },
            Origin::Members(members) => {
                Ok(format!("({}{})", joined(members, ", "), if members.len() == 1 { "," } else { "" }))
            }
            origin => Err(origin.lacking()),
        }
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let modifier = &set.modifiers[index];
        let selector = |clause| selector(clause, set);
        let text = match modifier {
            Modifier::Select(one) => return Ok(selection(*one).replace('d', "p")),
            Modifier::Filter(Condition { scope: None, clause }) if !set.follows_manual => {
                return Ok(match clause {
                    Clause::Compare(Comparison::NotEqual, value) => format!("p{}", unsigned(*value)?),
                    _ => format!("k{}", selector(clause)?),
                });
            }
            Modifier::Reroll { when, once } => format!("{}{}", if *once { "ro" } else { "rr" }, selector(when)?),
            Modifier::Explode(Explosion { when, compounds: false, penetrates: false, cap: None }) => {
                format!("e{}", selector(when)?)
            }
            Modifier::AtLeast(bound) => format!("mi{}", unsigned(*bound)?),
            Modifier::AtMost(bound) => format!("ma{}", unsigned(*bound)?),
            _ => return Err(modifier.lacking()),
        };
        if matches!(set.origin, Origin::Members(_)) { Err(NOT_ON_THESE) } else { Ok(text) }
    }

    /// Parentheses keep two `k` or two `p` apart, but nothing else may follow them.
    fn assemble(&self, _: &Set, mut text: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        let mut last = "";
        let mut is_enclosed = false;
        for modifier in &modifiers {
            let name = ["k", "p", "ro", "rr", "e"].into_iter().find(|name| modifier.starts_with(name)).unwrap_or("");
            let merges = name == last && !name.is_empty();
            if (merges || is_enclosed) && !matches!(name, "k" | "p") {
                return Err(Reason::Differs("twice"));
            }
            text = if merges { format!("({text}){modifier}") } else { text + modifier };
            last = name;
            is_enclosed = is_enclosed || merges;
        }
        Ok((text, Level::Atom))
    }
}

fn selector(clause: &Clause, set: &Set) -> Spelled {
    let (sign, value) = match clause.point()? {
        (Comparison::Equal, value) => ("", value),
        (Comparison::Greater, value) => (">", value),
        (Comparison::Less, value) => ("<", value),
        (Comparison::AtLeast, value) if set.has_whole_values() => (">", value.saturating_sub(1)),
        (Comparison::AtMost, value) if set.has_whole_values() => ("<", value.saturating_add(1)),
        _ => return Err(NO_SUCH_TEST),
    };
    Ok(format!("{sign}{}", unsigned(value)?))
}
