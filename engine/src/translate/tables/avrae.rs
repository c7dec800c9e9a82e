//! Avrae: its selectors are strict, and neighbours of one name merge.

use super::{NOT_ON_THESE, selection, unsigned, usual_sign};
use crate::draw::Faces;
use crate::number::{Rounding, SignOf};
use crate::translate::clause::{Clause, Condition, NO_SUCH_TEST, symbol};
use crate::translate::set::{Die, Explosion, Modifier, Origin, Set};
use crate::translate::table::{Habits, Reason, Spelled, Table};
use crate::translate::written::{Level, joined};
use crate::tree::{Comparison, Finish, Function, Operator};

pub(super) struct Avrae;

impl Table for Avrae {
    fn name(&self) -> &str {
        "avrae"
    }

    fn prefix(&self) -> &str {
        "!r "
    }

    fn habits(&self) -> Habits {
        Habits { finish: Finish::TowardZero, in_manual: true, ..Habits::USUAL }
    }

    fn sign(&self, operator: Operator) -> Option<&str> {
        match operator {
            Operator::Divide(Some(Rounding::Down)) => Some("//"),
            Operator::Compare(Comparison::Equal) => Some("=="),
            Operator::Compare(comparison) => Some(symbol(comparison)),
            _ => usual_sign(operator, Some(SignOf::Divisor), None),
        }
    }

    fn function(&self, _: Function) -> Option<&str> {
        None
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

    fn modifier(&self, set: &Set, index: usize) -> Spelled {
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
