//! tilttek: whole numbers only, and each modifier once, in a fixed order. Every division is written
//! inside its own rounding, so the text means the same whatever the default rounding there.

use super::DIALECT;
use crate::draw::Faces;
use crate::tree::{Choice, Comparison, Critical, Logic, Picks, Scope};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, Condition, logic_symbol, symbol};
use crate::writer::habits::{Branch, Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{NOT_ON_THESE, list, mark, operation, reroll, result, selection, sort, unique};
use crate::writer::text::{NO_SUCH_TEXT, Piece, as_read};
use crate::writer::written::{Level, Written, joined};

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::Modulo, "%"),
    (Operation::Power, "^"),
    (Operation::Floor, "floor"),
    (Operation::Ceil, "ceil"),
    (Operation::RoundHalfAway, "round"),
    (Operation::Abs, "abs"),
    (Operation::Min, "min"),
    (Operation::Max, "max"),
];

pub(super) struct Tilttek;

impl Target for Tilttek {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn title(&self) -> &str {
        DIALECT.title
    }

    fn prefix(&self) -> &str {
        "!tilttek "
    }

    fn habits(&self) -> Habits {
        Habits {
            separator: Some(", "),
            fractions: false,
            decimals: false,
            needs_a_die: true,
            translated_by_its_library: &["roll20", "foundry", "avrae", "diceparser"],
            ..Habits::USUAL
        }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        Ok(match &set.origin {
            Origin::Dice { count, sides } => {
                let sides = match sides {
                    Die::UpTo(sides) => sides.amount(),
                    Die::Other(Faces::FUDGE) => "F".to_owned(),
                    Die::Other(Faces::SPARSE_FUDGE) => "F.1".to_owned(),
                    Die::Other(Faces::TENS) => return Err(set.origin.lacking()),
                    Die::Other(faces) => format!("[{}..{}]", faces.lowest(), faces.highest()),
                };
                format!("{}d{sides}", count.amount())
            }
            Origin::Members(members) if members.iter().all(|member| member.literal().is_some()) => {
                format!("[{}]", joined(members, ","))
            }
            Origin::Members(members) => format!("{{{}}}", joined(members, ",")),
            Origin::Latest => "@".to_owned(),
            Origin::Earlier(instruction) => format!("@{}", instruction + 1),
            Origin::Pooled(_) => return Err(set.origin.lacking()),
        })
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        set.merge_selections();
        let place = |modifier: &Modifier| match modifier {
            Modifier::Reroll { .. } => 0,
            Modifier::Unique { .. } => 1,
            Modifier::Explode(_) => 2,
            Modifier::Doubles => 3,
            Modifier::AtLeast(_) => 4,
            Modifier::AtMost(_) => 5,
            Modifier::Transform(_) => 6,
            Modifier::Filter(_) => 7,
            Modifier::Select(_) => 8,
            Modifier::Successes(_) | Modifier::Holds(_) | Modifier::Occurrences(..) | Modifier::Groups(_) => 9,
            Modifier::Failures(_) => 10,
            Modifier::Mark(critical, _) => 11 + u8::from(*critical == Critical::Failure),
            Modifier::Paint(_) => 13,
            Modifier::Sort(_) => 14,
        };
        set.put_in_order(place, |_| false)
    }

    fn refuses_excess(&self, set: &Set, _: Choice) -> bool {
        let filters = set.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Filter(_)));
        set.is_rolled() && !set.start.is_exact && !filters
    }

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
        Ok(match &set.modifiers[index] {
            modifier if modifier.draws() && !set.is_rolled() => return Err(NOT_ON_THESE),
            Modifier::Reroll { when, once } => format!("{}{}", reroll(*once), trigger(when)?),
            Modifier::Unique { when: None, once } => {
                // Without a space, `u` and `o` would be one modifier.
                let before_o = matches!(set.modifiers.get(index + 1), Some(Modifier::Occurrences(..)));
                format!("{}{}", unique(*once), if before_o { " " } else { "" })
            }
            modifier @ Modifier::Unique { .. } => return Err(modifier.lacking()),
            Modifier::Explode(one) => explosion(one, set.counts_after(index))?,
            Modifier::Doubles => "t".to_owned(),
            Modifier::AtLeast(bound) => format!("min{bound}"),
            Modifier::AtMost(bound) => format!("max{bound}"),
            Modifier::Transform(cases) => {
                let cases = cases.iter().map(|(clause, value)| Ok(format!("{}:{value}", test(clause)?)));
                format!("t[{}]", cases.collect::<Spelled<Vec<_>>>()?.join(","))
            }
            Modifier::Filter(one) => format!("f{}", condition(one)?),
            Modifier::Select(one) => selection(*one),
            Modifier::Successes(clause) => signed(clause).or_else(|_| Ok(format!("c[{}]", test(clause)?)))?,
            Modifier::Failures(clause) => format!("f{}", point(clause)?),
            Modifier::Holds(one) => format!("c{}", condition(one)?),
            Modifier::Occurrences(least, None) => format!("o{least}"),
            Modifier::Occurrences(least, Some(clause)) => format!("o{least}[{}]", test(clause)?),
            Modifier::Groups(target) => format!("g{target}"),
            Modifier::Mark(critical, Clause::Face(..)) => mark(*critical).to_owned(),
            Modifier::Mark(critical, clause) => format!("{}{}", mark(*critical), trigger(clause)?),
            Modifier::Paint(coats) => {
                let coats =
                    coats.iter().map(|(count, name)| count.map_or(name.to_string(), |count| format!("{count}:{name}")));
                format!("look[{}]", coats.collect::<Vec<_>>().join(","))
            }
            Modifier::Sort(order) => sort(*order),
        })
    }

    fn reference(&self, instruction: usize) -> Spelled {
        Ok(result(instruction, None))
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        Ok(format!("repeat({body},{})", times.text))
    }

    fn picks(&self, count: &Written, picks: &Picks) -> Spelled {
        list(&count.amount(), picks, |text| match as_read(text) {
            read if read.contains('\\') => Err(NO_SUCH_TEXT),
            read if read.contains([',', '[', ']', '"', ':']) || read.trim() != read || read.is_empty() => {
                Ok(format!("\"{}\"", text.replace('"', "\\\"")))
            }
            _ => Ok(text.to_owned()),
        })
    }

    fn sentence(&self, pieces: &[Piece<'_>]) -> Spelled {
        let written = pieces.iter().enumerate().map(|(index, piece)| match piece {
            Piece::Text(text) => escaped(text, index > 0),
            Piece::Result(instruction, item) => Ok(result(*instruction, *item)),
            Piece::Dice(instruction) => Ok(format!("@{}", instruction + 1)),
            Piece::Subject => Ok("%1".to_owned()),
        });
        Ok(format!("\"{}\"", written.collect::<Spelled>()?))
    }

    fn branch(&self, branch: &Branch) -> Spelled<(String, Level)> {
        let mut text = format!("{}{}", branch.subject, branch.switch.unwrap_or("i"));
        for (one, block) in &branch.cases {
            text += &format!("{}{{{block}}}", condition(one)?);
        }
        text.extend(branch.otherwise.iter().map(|block| format!("{{{block}}}")));
        Ok((text, Level::Atom))
    }
}

fn explosion(explosion: &Explosion, before_a_count: bool) -> Spelled {
    let is_bare = explosion.when.is_highest_face() && (explosion.cap.is_some() || !before_a_count);
    let when = if is_bare { String::new() } else { trigger(&explosion.when)? };
    let cap = explosion.cap.as_ref().map(|cap| format!("({})", cap.text)).unwrap_or_default();
    Ok(format!("{}{when}{cap}", explosion.bangs()))
}

fn signed(clause: &Clause) -> Spelled {
    match clause.point()? {
        (Comparison::NotEqual, _) => Err(Reason::Lacks("test")),
        (comparison, value) => Ok(format!("{}{value}", symbol(comparison))),
    }
}

fn point(clause: &Clause) -> Spelled {
    if let (Comparison::Equal, value @ 0..) = clause.point()? { Ok(value.to_string()) } else { signed(clause) }
}

fn trigger(clause: &Clause) -> Spelled {
    point(clause).or_else(|_| Ok(format!("[{}]", test(clause)?)))
}

fn condition(condition: &Condition) -> Spelled {
    let scope = match condition.scope {
        None => "",
        Some(Scope::All) => "all:",
        Some(Scope::Any) => "any:",
        Some(Scope::Sum | Scope::Subject) => "total:",
    };
    Ok(format!("[{scope}{}]", test(&condition.clause)?))
}

fn test(clause: &Clause) -> Spelled {
    let Clause::Joined(first, rest) = clause else { return clause.simple_text() };
    let mut text = test(first)?;
    let mut is_loose = false;
    for (logic, next) in rest {
        // Here `&` binds tighter than the others, and a clause is joined strictly from the left.
        if *logic == Logic::And && is_loose {
            text = format!("({text})");
        }
        is_loose = *logic != Logic::And;
        text.push(logic_symbol(*logic));
        text += &if matches!(next, Clause::Joined(..)) { format!("({})", test(next)?) } else { test(next)? };
    }
    Ok(text)
}

/// A backslash protects a full-width sign too, but then leaves the plain one in its place.
fn escaped(text: &str, after_placeholder: bool) -> Spelled {
    let mut written = String::new();
    for (at, character) in text.char_indices() {
        let read = as_read(&text[at..][..character.len_utf8()]);
        let rest = &text[at + character.len_utf8()..];
        let is_digit = |read: &str| read.starts_with(|first: char| first.is_ascii_digit());
        let extends_it = after_placeholder && at == 0 && (read == "[" || is_digit(&read));
        let opens = || ["%", "$", "@"].contains(&&*read) && is_digit(&as_read(&rest[..rest.floor_char_boundary(8)]));
        if !character.is_ascii() && (extends_it || read == "\\" || opens()) {
            return Err(NO_SUCH_TEXT);
        }
        if extends_it || "\\\"%$@\n".contains(character) {
            written.push('\\');
        }
        written.push(if character == '\n' { 'n' } else { character });
    }
    Ok(written)
}
