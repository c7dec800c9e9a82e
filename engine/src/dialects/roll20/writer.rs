//! Roll20: its signs include their number, and dice are rerolled and exploded as they fall.

use super::DIALECT;
use crate::tree::{Comparison, Deduction};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, NO_SUCH_TEST};
use crate::writer::habits::{Habits, Reason, Spelled};
use crate::writer::set::{Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{NOT_ON_THESE, mark, operation, reroll, selection, sort, unsigned, usual_dice};
use crate::writer::written::Written;

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::Remainder, "%"),
    (Operation::Power, "**"),
    (Operation::Floor, "floor"),
    (Operation::Ceil, "ceil"),
    (Operation::Round, "round"),
    (Operation::Abs, "abs"),
];

pub(super) struct Roll20;

impl Target for Roll20 {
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
        Habits { encloses_powers: true, deduction: Deduction::OneLess, refuses_negative_powers: true, ..Habits::USUAL }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Members(members) => Ok(group(members)),
            Origin::Pooled(sum) => Ok(format!("{{{}}}", sum.text)),
            _ => usual_dice(set),
        }
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        let explodes = set.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Explode(_)));
        if explodes && set.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Reroll { .. })) {
            return Err(Reason::Differs("together"));
        }
        let place = |modifier: &Modifier| match modifier {
            Modifier::Select(_) => 1,
            Modifier::Successes(_) | Modifier::Occurrences(..) => 2,
            Modifier::Failures(_) => 3,
            Modifier::Mark(..) => 4,
            Modifier::Sort(_) => 5,
            _ => 0,
        };
        set.put_in_order(place, |modifier| matches!(modifier, Modifier::Select(_) | Modifier::Mark(..)))
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        let modifier = &set.modifiers[index];
        let point = |clause, equal| point(clause, equal, set);
        let text = match modifier {
            Modifier::Select(one) => return Ok(selection(*one)),
            Modifier::Successes(clause) => return point(clause, "="),
            Modifier::Failures(clause) => return Ok(format!("f{}", point(clause, "")?)),
            Modifier::Reroll { when, once } => format!("{}{}", reroll(*once), point(when, "")?),
            Modifier::Explode(Explosion { compounds: true, penetrates: true, .. }) => return Err(modifier.lacking()),
            Modifier::Explode(Explosion { cap: Some(_), .. }) => return Err(Reason::Lacks("cap")),
            Modifier::Explode(explosion) if explosion.when.is_highest_face() && !set.counts_after(index) => {
                explosion.bangs()
            }
            Modifier::Explode(explosion) => explosion.bangs() + &point(&explosion.when, "")?,
            Modifier::Occurrences(least, clause) if !set.follows_manual => {
                format!("mt{least}{}", clause.as_ref().map_or(Ok(String::new()), |clause| point(clause, "="))?)
            }
            Modifier::Mark(critical, clause) => format!("{}{}", mark(*critical), point(clause, "")?),
            Modifier::Sort(order) => sort(*order),
            _ => return Err(modifier.lacking()),
        };
        if set.is_rolled() { Ok(text) } else { Err(NOT_ON_THESE) }
    }
}

fn point(clause: &Clause, equal: &str, set: &Set) -> Spelled {
    let (comparison, value) = clause.inclusive_point()?;
    if !set.has_whole_values() && clause.point()?.0 != comparison {
        return Err(NO_SUCH_TEST);
    }
    let sign = match comparison {
        Comparison::AtLeast => ">",
        Comparison::AtMost => "<",
        _ => equal,
    };
    Ok(format!("{sign}{}", unsigned(value)?))
}

/// Roll20 reaches into a lone member and rejects members of different kinds, but an inline roll
/// is a plain number to it.
fn group(members: &[Written]) -> String {
    let are_sums =
        members.len() > 1 && members.iter().all(|member| member.rolls && !member.text.contains(['<', '>', '=']));
    let text =
        |member: &Written| if member.rolls && !are_sums { format!("[[{}]]", member.text) } else { member.text.clone() };
    format!("{{{}}}", members.iter().map(text).collect::<Vec<_>>().join(","))
}
