//! Kraken and Dicelette, which share their modifiers and the order in which those run.

use crate::draw::Faces;
use crate::tree::{Choice, Comparison, Critical, End, Finish};
use crate::writer::Operation;
use crate::writer::Target;
use crate::writer::clause::{Clause, symbol};
use crate::writer::habits::{Habits, Reason, Spelled};
use crate::writer::set::{Die, Explosion, Modifier, Origin, Set};
use crate::writer::spelling::{NOT_ON_THESE, mark, operation, reroll, selection, sort, unique};
use crate::writer::written::{Level, Written, joined};

const OPERATIONS: &[(Operation, &str)] = &[
    (Operation::Power, "^"),
    (Operation::Floor, "floor"),
    (Operation::Ceil, "ceil"),
    (Operation::Abs, "abs"),
    (Operation::Sign, "sign"),
    (Operation::Sqrt, "sqrt"),
    (Operation::Exp, "exp"),
    (Operation::Log, "log"),
    (Operation::Sin, "sin"),
    (Operation::Cos, "cos"),
    (Operation::Tan, "tan"),
    (Operation::Min, "min"),
    (Operation::Max, "max"),
];

pub(super) const WRITER: Kraken = Kraken {
    name: "kraken",
    title: "Kraken",
    prefix: "!kraken ",
    own_operations: &[(Operation::Remainder, "%"), (Operation::Round, "round")],
    tests_totals: false,
};

/// The writer of Kraken, and of its cousins.
#[derive(Clone, Copy)]
pub(in crate::dialects) struct Kraken {
    pub name: &'static str,
    pub title: &'static str,
    pub prefix: &'static str,
    pub own_operations: &'static [(Operation, &'static str)],
    /// As in Dicelette, a comparison outside braces tests the total, two braces open a formula, and `;` joins rolls.
    pub tests_totals: bool,
}

impl Kraken {
    /// In Dicelette two braces open a formula.
    fn braced(self, inside: &str) -> String {
        if self.tests_totals && inside.starts_with('{') { format!("{{ {inside}}}") } else { format!("{{{inside}}}") }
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

impl Target for Kraken {
    fn name(&self) -> &str {
        self.name
    }

    fn title(&self) -> &str {
        self.title
    }

    fn prefix(&self) -> &str {
        self.prefix
    }

    fn habits(&self) -> Habits {
        Habits {
            finish: Finish::Hundredths,
            separator: self.tests_totals.then_some(";"),
            repeats_alone: true,
            needs_a_die: true,
            most_arguments: 2,
            ..Habits::USUAL
        }
    }

    fn operation(&self, wanted: Operation) -> Option<&str> {
        operation(wanted, OPERATIONS).or_else(|| operation(wanted, self.own_operations))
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

    fn modifier_of(&self, set: &Set, index: usize) -> Spelled {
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
            || self.tests_totals && !set.is_rolled();
        let mut modifiers: Vec<_> = set.modifiers.iter().zip(modifiers).collect();
        modifiers
            .sort_by_key(|(one, _)| counts_first && !matches!(one, Modifier::Successes(_) | Modifier::Failures(_)));
        let has_signs = modifiers.iter().any(|(_, text)| text.contains(['<', '>', '=']));
        let text = modifiers.into_iter().fold(source, |text, (_, modifier)| text + &modifier);
        // Outside braces Dicelette's signs test the total, as they do inside braces that hold arithmetic.
        match self.tests_totals && set.is_rolled() && has_signs {
            true if text.contains(['+', '-', '*', '/', '%', '^']) => Err(Reason::Differs("braces")),
            true => Ok((self.braced(&text), Level::Atom)),
            false => Ok((text, Level::Atom)),
        }
    }

    fn reference(&self, instruction: usize) -> Spelled {
        (self.tests_totals && instruction == 0).then(|| "&".to_owned()).ok_or(Reason::Lacks("reference"))
    }

    fn repeat(&self, body: &str, times: &Written) -> Spelled {
        times.literal().map(|times| format!("{times}#{body}")).ok_or(Reason::Lacks("such-repeat"))
    }

    fn verdict(&self, value: &str, thresholds: &[(Comparison, Written)]) -> Spelled {
        if !self.tests_totals {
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
