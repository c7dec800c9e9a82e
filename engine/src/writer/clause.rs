//! Tests, reduced to fixed numbers and to the value of a die.

use super::habits::{Reason, Spelled};
use super::set::Held;
use crate::draw::Faces;
use crate::tree::{Aspect, Comparison, End, Expr, Logic, Scope, Test};

/// Dice of up to this many sides are tried face by face.
const FEW_SIDES: u64 = 1_000;

pub(crate) const NO_SUCH_TEST: Reason = Reason::Lacks("test");

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    Compare(Comparison, i64),
    /// A die's highest or lowest face, with its number if that is known.
    Face(End, Option<i64>),
    Between(i64, i64),
    Remainder(i64, Comparison, i64),
    /// Joined strictly from the left. The first clause is not itself joined.
    Joined(Box<Self>, Vec<(Logic, Self)>),
}

/// A clause, of each die or of them all.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub scope: Option<Scope>,
    pub clause: Clause,
}

impl Condition {
    pub fn of(test: &Test, dice: Held) -> Spelled<Self> {
        let (scope, inner) = match test {
            Test::Of(_, inner) if matches!(**inner, Test::Whole(..)) => return Self::of(inner, dice),
            Test::Whole(scope, inner) => (Some(*scope), &**inner),
            _ => (None, test),
        };
        Ok(Self { scope, clause: Clause::of(inner, dice)? })
    }
}

impl Clause {
    /// The clause that judges the value of these dice as `test` judges them.
    pub fn of(test: &Test, dice: Held) -> Spelled<Self> {
        Self::looking_at(Aspect::Value, test, dice)
    }

    fn looking_at(aspect: Aspect, test: &Test, dice: Held) -> Spelled<Self> {
        let inner = |test| Self::looking_at(aspect, test, dice);
        Ok(match test {
            Test::Of(Aspect::AsFallen, _) | Test::Whole(..) => return Err(Reason::Lacks("scope")),
            Test::Of(aspect, test) => Self::looking_at(*aspect, test, dice)?,
            Test::Joined(first, rest) => {
                let rest = rest.iter().map(|(logic, test)| Ok((*logic, inner(test)?)));
                inner(first)?.joined(rest.collect::<Spelled<_>>()?)
            }
            Test::Not(test) => inner(test)?.negated()?,
            _ if aspect != Aspect::Value && dice.compound => return Err(Reason::Lacks("rolls")),
            Test::Compare(comparison, value) => Self::Compare(*comparison, fixed(value)?),
            Test::Between(low, high) => Self::Between(*low, *high),
            Test::Remainder { divisor, comparison, value } => match fixed(divisor)? {
                divisor @ 1.. => Self::Remainder(divisor, *comparison, fixed(value)?),
                _ => return Err(NO_SUCH_TEST),
            },
            Test::Face(End::Highest) => Self::Face(End::Highest, dice.faces.map(Faces::highest)),
            Test::Face(End::Lowest) => Self::Face(End::Lowest, dice.faces.map(Faces::lowest)),
            Test::Rank(..) | Test::Success => return Err(NO_SUCH_TEST),
        })
    }

    fn joined(self, mut rest: Vec<(Logic, Self)>) -> Self {
        match self {
            Self::Joined(first, mut others) => {
                others.append(&mut rest);
                Self::Joined(first, others)
            }
            first => Self::Joined(Box::new(first), rest),
        }
    }

    fn negated(self) -> Spelled<Self> {
        match self {
            Self::Compare(comparison, value) => Ok(Self::Compare(opposite(comparison), value)),
            Self::Joined(first, rest) if rest.iter().all(|(logic, _)| *logic == Logic::Or) => {
                let rest = rest.into_iter().map(|(_, clause)| Ok((Logic::And, clause.negated()?)));
                Ok(first.negated()?.joined(rest.collect::<Spelled<_>>()?))
            }
            _ => Err(NO_SUCH_TEST),
        }
    }

    /// One sign and one number, if that is all it is.
    pub fn point(&self) -> Spelled<(Comparison, i64)> {
        match *self {
            Self::Compare(comparison, value) => Ok((comparison, value)),
            Self::Face(_, Some(face)) => Ok((Comparison::Equal, face)),
            Self::Face(_, None) => Err(Reason::Lacks("unknown-face")),
            _ => Err(NO_SUCH_TEST),
        }
    }

    /// The same point for whole values, with a sign that includes its number.
    pub fn inclusive_point(&self) -> Spelled<(Comparison, i64)> {
        match self.point()? {
            (Comparison::Greater, value) => value.checked_add(1).map(|value| (Comparison::AtLeast, value)),
            (Comparison::Less, value) => value.checked_sub(1).map(|value| (Comparison::AtMost, value)),
            (Comparison::NotEqual, _) => None,
            point => Some(point),
        }
        .ok_or(NO_SUCH_TEST)
    }

    /// The same as a number to reach, toward one end, for a target that cannot test for a single face.
    pub fn threshold(&self, dice: Held) -> Spelled<(End, i64)> {
        let faces = dice.faces.filter(|_| !dice.altered);
        match self.inclusive_point()? {
            (Comparison::AtLeast, value) => Ok((End::Highest, value)),
            (Comparison::AtMost, value) => Ok((End::Lowest, value)),
            (_, value) if faces.map(Faces::highest) == Some(value) => Ok((End::Highest, value)),
            (_, value) if faces.map(Faces::lowest) == Some(value) => Ok((End::Lowest, value)),
            _ => Err(NO_SUCH_TEST),
        }
    }

    pub fn is_highest_face(&self) -> bool {
        matches!(self, Self::Face(End::Highest, _))
    }

    /// A single point that picks the same faces, as `<=2` does for "1 or 2"; else the clause itself.
    pub fn simplified(self, dice: Held) -> Self {
        let is_plain = self.point().is_ok_and(|(comparison, _)| comparison != Comparison::NotEqual);
        let Some(faces) = dice.few_faces(FEW_SIDES).filter(|_| !is_plain) else { return self };
        let passing: Vec<_> = faces.iter().copied().filter(|face| self.holds(*face)).collect();
        match passing[..] {
            [only] => Self::Compare(Comparison::Equal, only),
            [_, .., last] if faces.starts_with(&passing) => Self::Compare(Comparison::AtMost, last),
            [first, ..] if faces.ends_with(&passing) => Self::Compare(Comparison::AtLeast, first),
            _ => self,
        }
    }

    /// Whether every value of these dice is known to pass one of the clauses.
    pub fn cover<'a>(clauses: impl Iterator<Item = &'a Self> + Clone, dice: Held) -> bool {
        let passes = |face: &i64| clauses.clone().any(|clause| clause.holds(*face));
        dice.few_faces(FEW_SIDES).is_some_and(|faces| faces.iter().all(passes))
    }

    /// Whether some value of these dice may pass both clauses.
    pub fn may_overlap(&self, other: &Self, dice: Held) -> bool {
        if let Some(faces) = dice.few_faces(FEW_SIDES) {
            return faces.iter().any(|face| self.holds(*face) && other.holds(*face));
        }
        let (Ok((first, a)), Ok((second, b))) = (self.point(), other.point()) else { return true };
        // Doubled, so that the values between two whole numbers are tried too.
        let a = a.saturating_mul(2);
        let b = b.saturating_mul(2);
        let mut tried = [a, b].into_iter().flat_map(|edge| [edge.saturating_sub(1), edge, edge.saturating_add(1)]);
        tried.any(|value| first.holds(value.into(), a.into()) && second.holds(value.into(), b.into()))
    }

    fn holds(&self, value: i64) -> bool {
        match self {
            Self::Compare(comparison, number) => comparison.holds(value.into(), (*number).into()),
            Self::Face(_, face) => *face == Some(value),
            Self::Between(low, high) => (*low..=*high).contains(&value),
            Self::Remainder(divisor, comparison, rest) => {
                comparison.holds(value.rem_euclid(*divisor).into(), (*rest).into())
            }
            Self::Joined(first, rest) => rest.iter().fold(first.holds(value), |so_far, (logic, clause)| match logic {
                Logic::And => so_far && clause.holds(value),
                Logic::Or => so_far || clause.holds(value),
                Logic::ExactlyOne => so_far != clause.holds(value),
            }),
        }
    }

    /// As tilttek and DiceParser both write a clause that is not joined, between brackets.
    pub fn simple_text(&self) -> Spelled {
        Ok(match self {
            Self::Between(low, high) => format!("{low}..{high}"),
            Self::Remainder(divisor, comparison, rest) => format!("%{divisor}{}{rest}", symbol(*comparison)),
            _ => match self.point()? {
                (Comparison::Equal, value) => value.to_string(),
                (comparison, value) => format!("{}{value}", symbol(comparison)),
            },
        })
    }
}

/// The whole number that a modifier is given.
pub(crate) fn fixed(expr: &Expr) -> Spelled<i64> {
    expr.whole_literal().ok_or(Reason::Lacks("argument"))
}

pub(crate) fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

pub(crate) fn logic_symbol(logic: Logic) -> char {
    match logic {
        Logic::And => '&',
        Logic::Or => '|',
        Logic::ExactlyOne => '^',
    }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}
