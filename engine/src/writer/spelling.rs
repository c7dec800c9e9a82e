//! The spellings that several dialects share.

use super::Operation;
use super::habits::{Reason, Spelled};
use super::set::{Die, Origin, Selection, Set};
use crate::draw::Faces;
use crate::tree::{Choice, Critical, End, Order, Picks};

pub(crate) const NOT_ON_THESE: Reason = Reason::Differs("not-on-these");

/// The spelling of an operation, in a target that has the four usual signs, and these others.
pub(crate) fn operation(wanted: Operation, others: &[(Operation, &'static str)]) -> Option<&'static str> {
    let usual =
        [(Operation::Add, "+"), (Operation::Subtract, "-"), (Operation::Multiply, "*"), (Operation::Divide, "/")];
    usual.iter().chain(others).find(|(operation, _)| *operation == wanted).map(|(_, spelling)| *spelling)
}

/// Numbered and Fudge dice as Roll20 and Foundry have them.
pub(crate) fn usual_dice(set: &Set) -> Spelled {
    let Origin::Dice { count, sides } = &set.origin else { return Err(set.origin.lacking()) };
    let sides = match sides {
        Die::UpTo(sides) => sides.amount(),
        Die::Other(Faces::FUDGE) => "F".to_owned(),
        Die::Other(_) => return Err(set.origin.lacking()),
    };
    let text = format!("{}d{sides}", count.amount());
    if set.follows_manual && text.contains('(') { Err(Reason::Differs("manual")) } else { Ok(text) }
}

/// A number for a target that reads no minus sign in a modifier.
pub(crate) fn unsigned(number: i64) -> Spelled<i64> {
    if number < 0 { Err(Reason::Lacks("negative")) } else { Ok(number) }
}

pub(crate) fn selection(selection: Selection) -> String {
    let name = match selection.choice {
        Choice::Keep(End::Highest) => "kh",
        Choice::Keep(End::Lowest) => "kl",
        Choice::Drop(End::Highest) => "dh",
        Choice::Drop(End::Lowest) => "dl",
    };
    format!("{name}{}", selection.count)
}

pub(crate) fn reroll(once: bool) -> &'static str {
    if once { "ro" } else { "r" }
}

pub(crate) fn unique(once: bool) -> &'static str {
    if once { "uo" } else { "u" }
}

pub(crate) fn mark(critical: Critical) -> &'static str {
    if critical == Critical::Success { "cs" } else { "cf" }
}

pub(crate) fn sort(order: Order) -> String {
    if order == Order::Ascending { "sa" } else { "sd" }.to_owned()
}

/// A list as tilttek and DiceParser both write it, given how to write the text of an entry.
pub(crate) fn list(count: &str, picks: &Picks, text: fn(&str) -> Spelled) -> Spelled {
    let entries = picks.entries.iter().map(|entry| match entry.weight {
        1 => text(&entry.text),
        weight => Ok(format!("{}[{weight}]", text(&entry.text)?)),
    });
    let unique = if picks.unique { "u" } else { "" };
    let joined = if picks.joined_by == Some("") { "n" } else { "" };
    Ok(format!("{count}L{unique}{joined}[{}]", entries.collect::<Spelled<Vec<_>>>()?.join(",")))
}

/// `$1` or `$1[0]`.
pub(crate) fn result(instruction: usize, item: Option<usize>) -> String {
    format!("${}{}", instruction + 1, item.map(|item| format!("[{item}]")).unwrap_or_default())
}
