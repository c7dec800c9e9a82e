//! Kraken and Dicelette, which share their modifiers and the order in which those run.

use super::{NOT_ON_THESE, mark, reroll, selection, sort, unique, usual_function, usual_sign};
use crate::draw::Faces;
use crate::number::{Rounding, SignOf};
use crate::translate::clause::{Clause, symbol};
use crate::translate::set::{Die, Explosion, Modifier, Origin, Set};
use crate::translate::table::{Habits, Reason, Spelled, Table};
use crate::translate::written::{Level, Written, joined};
use crate::tree::{Choice, Comparison, Critical, End, Finish, Function, Operator};

const FUNCTIONS: &[&str] = &["abs", "sign", "sqrt", "exp", "log", "sin", "cos", "tan", "min", "max"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kraken {
    Mini,
    Dicelette,
}

impl Kraken {
    fn choose<T>(self, mini: T, dicelette: T) -> T {
        if self == Self::Mini { mini } else { dicelette }
    }

    /// In Dicelette two braces open a formula.
    fn braced(self, inside: &str) -> String {
        if self == Self::Dicelette && inside.starts_with('{') {
            format!("{{ {inside}}}")
        } else {
            format!("{{{inside}}}")
        }
    }

    /// Modifiers reach into a lone member, so one that is tested gets a companion that fails.
    fn group(self, set: &Set, members: &[Written]) -> Spelled {
        let Some((member, clause)) = set.as_comparison() else {
            return if members.len() > 1 { Ok(self.braced(&joined(members, ","))) } else { Err(set.origin.lacking()) };
        };
        let failing = match clause.point()? {
            (Comparison::Equal | Comparison::AtLeast, value) => value.saturating_sub(1),
            (Comparison::AtMost, value) => value.saturating_add(1),
            (_, value) => value,
        };
        Ok(self.braced(&format!("{},{failing}", member.text)))
    }
}

impl Table for Kraken {
    fn name(&self) -> &str {
        self.choose("kraken", "dicelette")
    }

    fn prefix(&self) -> &str {
        self.choose("!kraken ", "!dicelette ")
    }

    fn habits(&self) -> Habits {
        Habits {
            finish: Finish::Hundredths,
            separator: self.choose(None, Some(";")),
            repeats_alone: true,
            needs_a_die: true,
            most_arguments: 2,
            ..Habits::USUAL
        }
    }

    fn sign(&self, operator: Operator) -> Option<&str> {
        usual_sign(operator, Some(self.choose(SignOf::Dividend, SignOf::Divisor)), Some("^"))
    }

    fn function(&self, function: Function) -> Option<&str> {
        usual_function(function, self.choose(Rounding::NearestHalfUp, Rounding::Nearest), FUNCTIONS)
    }

    fn source(&self, set: &Set) -> Spelled {
        match &set.origin {
            Origin::Dice { count, sides } if !count.rolls => match sides {
                Die::UpTo(sides) if !sides.rolls => Ok(format!("{}d{}", count.amount(), sides.amount())),
                Die::Other(Faces::FUDGE) => Ok(format!("{}dF", count.amount())),
                Die::Other(Faces::SPARSE_FUDGE) => Ok(format!("{}dF.1", count.amount())),
                _ => Err(set.origin.lacking()),
            },
            Origin::Members(members) => self.group(set, members),
            Origin::Pooled(sum) => Ok(self.braced(&sum.text)),
            origin => Err(origin.lacking()),
        }
    }

    fn arrange(&self, set: &mut Set) -> Spelled<()> {
        if !set.merge_selections() {
            return Err(Reason::Differs("order"));
        }
        let place = |modifier: &Modifier| match modifier {
            Modifier::AtLeast(_) => 0,
            Modifier::AtMost(_) => 1,
            Modifier::Explode(_) => 2,
            Modifier::Reroll { .. } => 3,
            Modifier::Unique { .. } => 4,
            Modifier::Select(one) => 5 + u8::from(one.choice == Choice::Drop(End::Highest)),
            Modifier::Successes(_) => 7,
            Modifier::Failures(_) => 8,
            Modifier::Mark(critical, _) => 9 + u8::from(*critical == Critical::Failure),
            _ => 11,
        };
        set.put_in_order(place, |_| false)
    }

    fn modifier(&self, set: &Set, index: usize) -> Spelled {
        let modifier = &set.modifiers[index];
        let text = match modifier {
            Modifier::Select(one) => return Ok(selection(*one)),
            Modifier::Successes(clause) => return point(clause),
            Modifier::Failures(clause) => return Ok(format!("f{}", point(clause)?)),
            Modifier::Sort(order) => return Ok(sort(*order)),
            Modifier::AtLeast(bound) => format!("min{bound}"),
            Modifier::AtMost(bound) => format!("max{bound}"),
            Modifier::Explode(Explosion { cap: Some(_), .. }) => return Err(Reason::Lacks("cap")),
            Modifier::Explode(explosion) if explosion.when.is_highest_face() && !set.counts_after(index) => {
                explosion.bangs()
            }
            Modifier::Explode(explosion) => explosion.bangs() + &point(&explosion.when)?,
            Modifier::Reroll { when, once } => format!("{}{}", reroll(*once), point(when)?),
            Modifier::Unique { when, once } => {
                format!("{}{}", unique(*once), when.as_ref().map_or(Ok(String::new()), point)?)
            }
            Modifier::Mark(critical, clause) => format!("{}{}", mark(*critical), point(clause)?),
            _ => return Err(modifier.lacking()),
        };
        if set.is_rolled() { Ok(text) } else { Err(NOT_ON_THESE) }
    }

    fn assemble(&self, set: &Set, source: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        // A `u` would take a count's sign for its own, and Dicelette counts totals only straight after the brace.
        let counts_first = set.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Unique { .. }))
            || *self == Self::Dicelette && !set.is_rolled();
        let mut modifiers: Vec<_> = set.modifiers.iter().zip(modifiers).collect();
        modifiers
            .sort_by_key(|(one, _)| counts_first && !matches!(one, Modifier::Successes(_) | Modifier::Failures(_)));
        let has_signs = modifiers.iter().any(|(_, text)| text.contains(['<', '>', '=']));
        let text = modifiers.into_iter().fold(source, |text, (_, modifier)| text + &modifier);
        // Outside braces Dicelette's signs test the total, as they do inside braces that hold arithmetic.
        match *self == Self::Dicelette && set.is_rolled() && has_signs {
            true if text.contains(['+', '-', '*', '/', '%', '^']) => Err(Reason::Differs("braces")),
            true => Ok((self.braced(&text), Level::Atom)),
            false => Ok((text, Level::Atom)),
        }
    }

    fn reference(&self, instruction: usize) -> Spelled {
        (*self == Self::Dicelette && instruction == 0).then(|| "&".to_owned()).ok_or(Reason::Lacks("reference"))
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        times.literal().map(|times| format!("{times}#{body}")).ok_or(Reason::Lacks("such-repeat"))
    }

    fn verdict(&self, value: &str, thresholds: &[(Comparison, Written)]) -> Spelled {
        if *self == Self::Mini {
            return Err(Reason::Differs("verdict"));
        }
        // An explosion or a group would take the sign for its own.
        let closed = |text: &str| if text.ends_with(['!', 'p', '}']) { format!("({text})") } else { text.to_owned() };
        let tests = thresholds.iter().map(|(comparison, value)| symbol(*comparison).to_owned() + &closed(&value.text));
        Ok(closed(value) + &tests.collect::<String>())
    }
}

fn point(clause: &Clause) -> Spelled {
    let (comparison, value) = clause.point()?;
    Ok(format!("{}{value}", if comparison == Comparison::NotEqual { "<>" } else { symbol(comparison) }))
}
