//! A pool in the terms that targets share: its origin, and modifiers that look at each die's value.

use std::sync::Arc;

use super::clause::{Clause, Condition};
use super::habits::Reason;
use super::written::Written;
use crate::draw::Faces;
use crate::tree::{Choice, Critical, Order};

pub(crate) struct Set {
    pub origin: Origin,
    /// The dice before any modifier.
    pub start: Held,
    /// In running order.
    pub modifiers: Vec<Modifier>,
    pub is_whole_instruction: bool,
    /// Only what tilttek's manual writes may be written.
    pub follows_manual: bool,
}

pub(crate) enum Origin {
    Dice {
        count: Written,
        sides: Die,
    },
    /// One die for each value.
    Members(Vec<Written>),
    /// All the dice in a sum of plain dice.
    Pooled(Written),
    Latest,
    /// The dice of an instruction, counted from 0, that is one set.
    Earlier(usize),
}

pub(crate) enum Die {
    UpTo(Written),
    /// Faces that do not run up from 1.
    Other(Faces),
}

#[derive(Clone, Debug)]
pub(crate) enum Modifier {
    Reroll { when: Clause, once: bool },
    Unique { when: Option<Clause>, once: bool },
    Explode(Explosion),
    Doubles,
    AtLeast(i64),
    AtMost(i64),
    Transform(Vec<(Clause, i64)>),
    Filter(Condition),
    Select(Selection),
    Successes(Clause),
    Failures(Clause),
    Holds(Condition),
    Occurrences(i64, Option<Clause>),
    Groups(i64),
    Mark(Critical, Clause),
    Paint(Vec<(Option<usize>, Arc<str>)>),
    Sort(Order),
}

#[derive(Clone, Debug)]
pub(crate) struct Explosion {
    pub when: Clause,
    pub compounds: bool,
    pub penetrates: bool,
    /// The most added rolls for each die.
    pub cap: Option<Written>,
}

impl Explosion {
    pub fn is_once(&self) -> bool {
        self.cap.as_ref().and_then(Written::literal) == Some(1)
    }

    /// As all the targets that explode with a `!` write it.
    pub fn bangs(&self) -> String {
        format!("{}{}", if self.compounds { "!!" } else { "!" }, if self.penetrates { "p" } else { "" })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    pub choice: Choice,
    pub count: u64,
    /// Having too few dice is an error.
    pub is_strict: bool,
    /// Dice that are dropped already take places too.
    pub ranks_all: bool,
}

impl Selection {
    pub fn new(choice: Choice, count: u64) -> Self {
        Self { choice, count, is_strict: false, ranks_all: false }
    }

    pub fn may_run_short(self, dice: Held) -> bool {
        match self.choice {
            Choice::Keep(_) => dice.least < self.count,
            Choice::Drop(_) => dice.least <= self.count,
        }
    }
}

/// What is known of the kept dice of a set, at one point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    pub least: u64,
    /// There are exactly `least`.
    pub is_exact: bool,
    pub faces: Option<Faces>,
    /// A value may be something else than a face.
    pub altered: bool,
    pub fractional: bool,
    /// A die may be the sum of several rolls.
    pub compound: bool,
    /// Dice may have been added, which DiceParser adds to the die that brought them.
    pub grown: bool,
    /// Rolls that make one die in the roll are written as dice of their own.
    pub parted: bool,
    /// The set comes to a count, and not to a sum.
    pub counted: bool,
}

impl Held {
    pub fn of(count: u64) -> Self {
        Self { least: count, is_exact: true, ..Self::default() }
    }

    pub fn exactly(self) -> Option<u64> {
        self.is_exact.then_some(self.least)
    }

    /// Whether every target sees these same dice, each of one roll.
    pub fn is_plain(self) -> bool {
        !(self.compound || self.grown || self.parted)
    }

    /// Every value that a die can have, rising, if they are known and no more than `most`.
    pub fn few_faces(self, most: u64) -> Option<Vec<i64>> {
        let faces = self.faces.filter(|faces| !self.altered && faces.sides() <= most)?;
        Some((0..faces.sides()).map(|side| faces.on_side(side)).collect())
    }

    pub fn after(self, modifier: &Modifier) -> Self {
        match modifier {
            Modifier::Explode(explosion) if explosion.compounds => Self { compound: true, altered: true, ..self },
            Modifier::Explode(explosion) => {
                Self { is_exact: false, grown: true, altered: self.altered || explosion.penetrates, ..self }
            }
            Modifier::Doubles => Self { is_exact: false, grown: true, ..self },
            Modifier::AtLeast(_) | Modifier::AtMost(_) | Modifier::Transform(_) => Self { altered: true, ..self },
            Modifier::Filter(_) => Self { least: 0, is_exact: false, ..self },
            Modifier::Select(Selection { choice: Choice::Keep(_), count, .. }) => {
                Self { least: self.least.min(*count), is_exact: self.is_exact || self.least >= *count, ..self }
            }
            Modifier::Select(selection) => Self { least: self.least.saturating_sub(selection.count), ..self },
            _ => Self { counted: self.counted || modifier.counts(), ..self },
        }
    }
}

impl Set {
    pub fn new(origin: Origin, start: Held) -> Self {
        Self { origin, start, modifiers: Vec::new(), is_whole_instruction: false, follows_manual: false }
    }

    pub fn before(&self, index: usize) -> Held {
        self.modifiers.iter().take(index).fold(self.start, Held::after)
    }

    pub fn end(&self) -> Held {
        self.before(self.modifiers.len())
    }

    pub fn is_rolled(&self) -> bool {
        matches!(self.origin, Origin::Dice { .. })
    }

    pub fn has_whole_values(&self) -> bool {
        !matches!(&self.origin, Origin::Members(members) if !members.iter().all(Written::is_whole))
    }

    /// The value and the test of a set that only asks whether one value passes.
    pub fn as_comparison(&self) -> Option<(&Written, &Clause)> {
        let Origin::Members(members) = &self.origin else { return None };
        match (&members[..], &self.modifiers[..]) {
            ([member], [Modifier::Successes(clause)]) => Some((member, clause)),
            _ => None,
        }
    }

    pub fn counts_after(&self, index: usize) -> bool {
        matches!(self.modifiers.get(index + 1), Some(Modifier::Successes(_)))
    }
}

impl Origin {
    /// The reason of a target that has no such origin.
    pub fn lacking(&self) -> Reason {
        Reason::Lacks(match self {
            Self::Dice { sides: Die::Other(_), .. } => "faces",
            Self::Dice { count, sides: Die::UpTo(sides) } if count.literal().and(sides.literal()).is_some() => "dice",
            Self::Dice { .. } => "computed",
            Self::Members(_) => "group",
            Self::Pooled(_) => "pooled",
            Self::Latest | Self::Earlier(_) => "earlier-dice",
        })
    }
}

impl Modifier {
    pub fn counts(&self) -> bool {
        matches!(self, Self::Successes(_) | Self::Holds(_) | Self::Occurrences(..) | Self::Groups(_))
    }

    pub fn draws(&self) -> bool {
        matches!(self, Self::Reroll { .. } | Self::Unique { .. } | Self::Explode(_) | Self::Doubles)
    }

    /// The reason of a target that has no such modifier.
    pub fn lacking(&self) -> Reason {
        Reason::Lacks(match self {
            Self::Reroll { .. } => "reroll",
            Self::Unique { .. } => "unique",
            Self::Explode(Explosion { penetrates: true, .. }) => "penetration",
            Self::Explode(Explosion { cap: Some(_), .. }) => "cap",
            Self::Explode(Explosion { compounds: true, .. }) => "compound",
            Self::Explode(_) => "explosion",
            Self::Doubles => "doubles",
            Self::AtLeast(_) | Self::AtMost(_) => "bound",
            Self::Transform(_) => "transformation",
            Self::Filter(_) => "filter",
            Self::Select(_) => "selection",
            Self::Successes(_) => "successes",
            Self::Failures(_) => "failures",
            Self::Holds(_) => "scope",
            Self::Occurrences(..) => "occurrences",
            Self::Groups(_) => "grouping",
            Self::Mark(..) => "mark",
            Self::Paint(_) => "paint",
            Self::Sort(_) => "sort",
        })
    }
}
