//! DiceParser: operators run as written, a count ends its pool, and added rolls join their die.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Choice, Comparison, End, Logic, Order, Picks, Scope};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, Condition, NO_SUCH_TEST, logic_symbol};
use crate::writer::habits::{Branch, Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Held, Modifier, Origin, Selection, Set};
use crate::writer::spelling::{NOT_ON_THESE, list, operation, result};
use crate::writer::text::{NO_SUCH_TEXT, Piece, as_read};
use crate::writer::written::{Level, Written, joined};

const BY_ROLLS: Reason = Reason::Differs("by-rolls");

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::DivideTowardZero, "|"),
    (Operation::Power, "**"),
    (Operation::Floor, "floor"),
    (Operation::Ceil, "ceil"),
    (Operation::RoundHalfAway, "round"),
];

pub(super) struct DiceParser;

impl Target for DiceParser {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn prefix(&self) -> &str {
        "!"
    }

    fn habits(&self) -> Habits {
        Habits {
            separator: Some(";"),
            decimals: false,
            signs_only_numbers: true,
            encloses_powers: true,
            needs_a_die: true,

            refuses_negative_powers: true,
            ..Habits::USUAL
        }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        if let Some((value, _)) = as_branch(set) {
            return Ok(value.at(Level::Atom));
        }
        Ok(match &set.origin {
            Origin::Dice { count, sides } => {
                let sides = match sides {
                    Die::UpTo(sides) if sides.literal().is_some() => sides.text.clone(),
                    Die::UpTo(_) | Die::Other(Faces::TENS | Faces::SPARSE_FUDGE) => return Err(set.origin.lacking()),
                    Die::Other(faces) => format!("[{}..{}]", faces.lowest(), faces.highest()),
                };
                let distinct = matches!(set.modifiers.first(), Some(Modifier::Unique { .. }));
                format!("{}d{}{sides}", count.amount(), if distinct { "u" } else { "" })
            }
            Origin::Members(members) if members.iter().all(is_operand) => format!("[{}]", joined(members, ",")),
            Origin::Latest => "@".to_owned(),
            Origin::Earlier(instruction) => result(*instruction, None),
            origin => return Err(origin.lacking()),
        })
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        set.put_in_order(|modifier| u8::from(modifier.counts() || matches!(modifier, Modifier::Failures(_))), |_| true)
    }

    fn refuses_excess(&self, _: &Set, choice: Choice) -> bool {
        matches!(choice, Choice::Keep(_))
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        if let Some((_, clause)) = as_branch(set) {
            return Ok(format!("i:{}{{1}}{{0}}", validator(clause, "")?));
        }
        let modifier = &set.modifiers[index];
        let dice = set.before(index);
        let text = operator(set, index, dice)?;
        // `y` parts the rolls that `e` has added to their die.
        let is_merged = set.modifiers.iter().take(index).fold(set.start.grown, |is_merged, earlier| match earlier {
            Modifier::Explode(explosion) => !explosion.compounds,
            _ => is_merged && !needs_single_rolls(earlier),
        });
        match is_merged && needs_single_rolls(modifier) {
            _ if modifier.draws() && !set.is_rolled() => Err(NOT_ON_THESE),
            _ if dice.compound && dice.grown => Err(BY_ROLLS),
            true => Ok(format!("y{text}")),
            false => Ok(text),
        }
    }

    fn assemble(&self, set: &Set, source: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        Ok((source + &modifiers.concat(), if as_branch(set).is_some() { Level::Branch } else { Level::Atom }))
    }

    fn notices(&self, set: &Set) -> Vec<&'static str> {
        let notice = |modifier: &Modifier| match modifier {
            Modifier::Occurrences(..) => Some("shows-sets"),
            Modifier::Paint(_) => Some("colours"),
            _ => None,
        };
        set.modifiers.iter().filter_map(notice).collect()
    }

    fn reference(&self, instruction: usize) -> Spelled {
        Ok(result(instruction, None))
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        if is_operand(times) { Ok(format!("repeat({body},{})", times.text)) } else { Err(Reason::Lacks("such-repeat")) }
    }

    fn picks(&self, count: &Written, picks: &Picks) -> Spelled {
        list(&count.amount(), picks, |text| {
            let read = as_read(text);
            let is_misread = read.contains([',', '[', ']']) || read.trim() != read || read.is_empty();
            if is_misread { Err(NO_SUCH_TEXT) } else { Ok(text.to_owned()) }
        })
    }

    fn sentence(&self, pieces: &[Piece<'_>]) -> Spelled {
        let written = pieces.iter().enumerate().map(|(index, piece)| match piece {
            Piece::Text(text) => escaped(text, index > 0),
            Piece::Result(instruction, item) => Ok(result(*instruction, *item)),
            Piece::Dice(instruction) => Ok(format!("@{}", instruction + 1)),
            Piece::Subject => Err(Reason::Lacks("placeholder")),
        });
        Ok(format!("\"{}\"", written.collect::<Spelled>()?))
    }

    fn branch(&self, branch: &Branch) -> Spelled<(String, Level)> {
        let block = |block: &String| match block.starts_with('-') {
            true => Err(Reason::Differs("minus")),
            false => Ok(format!("{{{block}}}")),
        };
        let mut text = format!("{}{}", branch.subject, branch.switch.unwrap_or("i"));
        for (condition, then) in &branch.cases {
            let method = if branch.switch.is_some() { "" } else { method(condition.scope.unwrap_or(Scope::Subject)) };
            text += &format!("{method}{}{}", validator(&condition.clause, "")?, block(then)?);
        }
        text += &branch.otherwise.as_ref().map(block).transpose()?.unwrap_or_default();
        Ok((text, Level::Branch))
    }
}

fn is_operand(value: &Written) -> bool {
    value.text.strip_prefix('$').unwrap_or(&value.text).parse::<i64>().is_ok()
}

/// Only numbers can be listed, so any other value that is tested becomes a branch.
fn as_branch(set: &Set) -> Option<(&Written, &Clause)> {
    set.as_comparison().filter(|(value, _)| !is_operand(value))
}

fn needs_single_rolls(modifier: &Modifier) -> bool {
    match modifier {
        Modifier::Holds(condition) => matches!(condition.scope, Some(Scope::All | Scope::Any)),
        Modifier::Successes(_) | Modifier::Groups(_) | Modifier::Paint(_) | Modifier::Sort(_) => false,
        _ => true,
    }
}

fn operator(set: &Set, index: usize, dice: Held) -> Spelled {
    let modifier = &set.modifiers[index];
    let of_each_die = if dice.compound { "?" } else { "" };
    Ok(match modifier {
        Modifier::Reroll { .. } | Modifier::Transform(_) | Modifier::Groups(_) if dice.compound => {
            return Err(BY_ROLLS);
        }
        Modifier::Reroll { when, once } => format!("{}{}", if *once { "r" } else { "R" }, validator(when, "")?),
        // It is written with the dice.
        Modifier::Unique { when: None, once: false } if index == 0 => String::new(),
        Modifier::Unique { when: None, once: false } => return Err(Reason::Differs("order")),
        Modifier::Explode(explosion @ Explosion { penetrates: false, when, cap, .. }) => match cap {
            _ if explosion.compounds && explosion.is_once() => format!("a{}", validator(when, "")?),
            _ if explosion.compounds => return Err(Reason::Lacks("compound")),
            Some(cap) => format!("e({}){}", cap.text, validator(when, "")?),
            None => format!("e{}", validator(when, "")?),
        },
        Modifier::Doubles if set.modifiers.len() == 1 => "t".to_owned(),
        Modifier::Doubles => return Err(BY_ROLLS),
        Modifier::Transform(cases) => {
            let cases = cases.iter().map(|(clause, value)| Ok(format!("{}{{{value}}}", validator(clause, "")?)));
            format!("T{}", cases.collect::<Spelled>()?)
        }
        Modifier::Filter(Condition { scope: None, clause }) => format!("f{}", validator(clause, of_each_die)?),
        Modifier::Filter(condition) => format!("f{}", scoped(condition, dice)?),
        Modifier::Select(selection) => keep(*selection, dice)?,
        Modifier::Successes(clause) => format!("c{}", validator(clause, of_each_die)?),
        Modifier::Holds(condition) => format!("c{}", scoped(condition, dice)?),
        Modifier::Occurrences(..) if !set.is_whole_instruction => return Err(Reason::Differs("sets")),
        Modifier::Occurrences(least, None) => format!("o{least}"),
        Modifier::Occurrences(least, Some(clause)) => match clause.inclusive_point()? {
            (Comparison::AtLeast, value) if set.has_whole_values() => format!("o{least},{value}"),
            _ => return Err(NO_SUCH_TEST),
        },
        Modifier::Groups(target) => format!("g{target}"),
        Modifier::Paint(coats) => {
            let count = |count: &Option<usize>| count.map(|count| count as u64).or(dice.exactly());
            let coats = coats.iter().map(|(dice, name)| Some(format!("{}:{name}", count(dice)?)));
            format!("p[{}]", coats.collect::<Option<Vec<_>>>().ok_or(Reason::Differs("how-many"))?.join(","))
        }
        Modifier::Sort(order) => if *order == Order::Descending { "s" } else { "sl" }.to_owned(),
        _ => return Err(modifier.lacking()),
    })
}

fn keep(selection: Selection, dice: Held) -> Spelled {
    let (highest, count) = match selection.choice {
        Choice::Keep(end) => (end == End::Highest, selection.count),
        Choice::Drop(end) => {
            (end == End::Lowest, dice.exactly().ok_or(Reason::Differs("how-many"))?.saturating_sub(selection.count))
        }
    };
    Ok(format!("{}{count}", if highest { "k" } else { "kl" }))
}

fn method(scope: Scope) -> &'static str {
    match scope {
        Scope::All => "*",
        Scope::Any => ".",
        Scope::Sum | Scope::Subject => ":",
    }
}

/// A method covers one test, so it can be repeated only where that means the same.
fn scoped(condition: &Condition, dice: Held) -> Spelled {
    let scope = condition.scope.unwrap_or(Scope::Sum);
    let only = match scope {
        Scope::All => Logic::And,
        Scope::Any => Logic::Or,
        Scope::Sum | Scope::Subject => return validator(&condition.clause, method(scope)),
    };
    match &condition.clause {
        _ if dice.compound => Err(BY_ROLLS),
        Clause::Joined(_, rest) if rest.iter().any(|(logic, _)| *logic != only) => Err(NO_SUCH_TEST),
        clause => validator(clause, method(scope)),
    }
}

/// Tests are joined strictly from the left, with no parentheses.
fn validator(clause: &Clause, method: &str) -> Spelled {
    let Clause::Joined(first, rest) = clause else { return Ok(format!("[{method}{}]", clause.simple_text()?)) };
    let rest = rest.iter().map(|(logic, next)| Ok(format!("{}{method}{}", logic_symbol(*logic), next.simple_text()?)));
    Ok(format!("[{method}{}{}]", first.simple_text()?, rest.collect::<Spelled>()?))
}

/// Nothing protects what looks like a placeholder, or like more of the one before.
fn escaped(text: &str, after_placeholder: bool) -> Spelled {
    let opens = |pair: &[u8]| match pair {
        [b'$', b'0'..=b'9' | b'{'] | [b'@', b'0'..=b'9' | b'-'] | [b'%', b'1'..=b'3'] => true,
        pair => matches!(pair, [b'\\', b'n' | b'"' | b'\n']),
    };
    let read = as_read(text);
    let extends_it = after_placeholder && matches!(read.as_bytes(), [b'0'..=b'9', ..] | [b'[' | b'{', b'0'..=b'9', ..]);
    if extends_it || read.ends_with('\\') || read.as_bytes().windows(2).any(opens) {
        return Err(NO_SUCH_TEXT);
    }
    Ok(text.replace('"', "\\\"").replace('\n', "\\n"))
}
