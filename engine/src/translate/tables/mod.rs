//! A table for each dialect, and the spellings that several share.

mod avrae;
mod diceparser;
mod foundry;
mod kraken;
mod roll20;
mod tilttek;

use std::sync::Arc;

pub(super) use tilttek::Tilttek;

use super::set::{Die, Origin, Selection, Set};
use super::table::{Reason, Spelled, Table};
use crate::draw::Faces;
use crate::number::{Rounding, SignOf};
use crate::tree::{Choice, Critical, End, Function, Operator, Order, Picks};

const NOT_ON_THESE: Reason = Reason::Differs("not-on-these");

pub(super) fn all() -> Vec<Arc<dyn Table>> {
    vec![
        Arc::new(kraken::Kraken::Mini),
        Arc::new(kraken::Kraken::Dicelette),
        Arc::new(avrae::Avrae),
        Arc::new(roll20::Roll20),
        Arc::new(diceparser::DiceParser),
        Arc::new(foundry::Foundry),
        Arc::new(Tilttek),
    ]
}

fn usual_sign(operator: Operator, remainder: Option<SignOf>, power: Option<&'static str>) -> Option<&'static str> {
    match operator {
        Operator::Add => Some("+"),
        Operator::Subtract => Some("-"),
        Operator::Multiply => Some("*"),
        Operator::Divide(None) => Some("/"),
        Operator::Remainder(sign) if Some(sign) == remainder => Some("%"),
        Operator::Power(None) => power,
        _ => None,
    }
}

/// The name of a function, at a table whose `round` is `nearest` and which has these `others`.
fn usual_function(function: Function, nearest: Rounding, others: &[&str]) -> Option<&'static str> {
    let name = match function {
        Function::Round(Rounding::Down) => return Some("floor"),
        Function::Round(Rounding::Up) => return Some("ceil"),
        Function::Round(rounding) if rounding == nearest => return Some("round"),
        Function::Round(Rounding::TowardZero) => "trunc",
        Function::Abs => "abs",
        Function::Sign => "sign",
        Function::Sqrt => "sqrt",
        Function::Exp => "exp",
        Function::Log => "log",
        Function::Sin => "sin",
        Function::Cos => "cos",
        Function::Tan => "tan",
        Function::Min => "min",
        Function::Max => "max",
        Function::Round(_) | Function::Negate | Function::Pow | Function::Choose => return None,
    };
    others.contains(&name).then_some(name)
}

/// Numbered and Fudge dice as Roll20 and Foundry have them.
fn usual_dice(set: &Set) -> Spelled {
    let Origin::Dice { count, sides } = &set.origin else { return Err(set.origin.lacking()) };
    let sides = match sides {
        Die::UpTo(sides) => sides.amount(),
        Die::Other(Faces::FUDGE) => "F".to_owned(),
        Die::Other(_) => return Err(set.origin.lacking()),
    };
    let text = format!("{}d{sides}", count.amount());
    if set.follows_manual && text.contains('(') { Err(Reason::Differs("manual")) } else { Ok(text) }
}

/// A number for a table that reads no minus sign in a modifier.
fn unsigned(number: i64) -> Spelled<i64> {
    if number < 0 { Err(Reason::Lacks("negative")) } else { Ok(number) }
}

fn selection(selection: Selection) -> String {
    let name = match selection.choice {
        Choice::Keep(End::Highest) => "kh",
        Choice::Keep(End::Lowest) => "kl",
        Choice::Drop(End::Highest) => "dh",
        Choice::Drop(End::Lowest) => "dl",
    };
    format!("{name}{}", selection.count)
}

fn reroll(once: bool) -> &'static str {
    if once { "ro" } else { "r" }
}

fn unique(once: bool) -> &'static str {
    if once { "uo" } else { "u" }
}

fn mark(critical: Critical) -> &'static str {
    if critical == Critical::Success { "cs" } else { "cf" }
}

fn sort(order: Order) -> String {
    if order == Order::Ascending { "sa" } else { "sd" }.to_owned()
}

/// A list as tilttek and DiceParser both write it, given how to write the text of an entry.
fn list(count: &str, picks: &Picks, text: fn(&str) -> Spelled) -> Spelled {
    let entries = picks.entries.iter().map(|entry| match entry.weight {
        1 => text(&entry.text),
        weight => Ok(format!("{}[{weight}]", text(&entry.text)?)),
    });
    let unique = if picks.unique { "u" } else { "" };
    let joined = if picks.joined_by == Some("") { "n" } else { "" };
    Ok(format!("{count}L{unique}{joined}[{}]", entries.collect::<Spelled<Vec<_>>>()?.join(",")))
}

/// `$1` or `$1[0]`.
fn result(instruction: usize, item: Option<usize>) -> String {
    format!("${}{}", instruction + 1, item.map(|item| format!("[{item}]")).unwrap_or_default())
}
