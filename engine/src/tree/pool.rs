//! Pools: where dice come from, and the steps that they go through, in running order.

use std::sync::Arc;

use super::{Case, Critical, Expr, ExprKind, Test};
use crate::draw::Faces;
use crate::span::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pool {
    pub source: Source,
    pub steps: Vec<Step>,
    pub total: Total,
    pub span: Span,
}

impl Pool {
    pub fn new(source: Source, steps: Vec<Step>, span: Span) -> Self {
        Self { source, steps, total: Total::Sum, span }
    }

    pub fn into_expr(self) -> Expr {
        let span = self.span;
        Expr::new(ExprKind::Pool(Box::new(self)), span)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Dice(Dice),
    /// One die for each member, showing its total. Such dice cannot be rolled again.
    Totals(Vec<Expr>),
    /// One die for each member of some arithmetic. Dice give their kept dice, and anything else is one member. Adding
    /// joins two lists, subtracting adds one negative member, and any other operation acts on each member.
    Members(Expr),
    /// The kept dice of an expression that gives a pool.
    Copy(Expr),
    /// The kept dice of the instruction's latest pool.
    Latest,
    Earlier(Gather),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dice {
    pub count: Expr,
    pub sides: Sides,
    /// A count of 0 is an error, and not an empty pool.
    pub at_least_one: bool,
    /// A die that equals an earlier one is drawn again at once.
    pub distinct: bool,
}

impl Dice {
    pub fn new(count: Expr, sides: Sides) -> Self {
        Self { count, sides, at_least_one: false, distinct: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sides {
    /// From 1 up to this.
    UpTo(Expr),
    Fixed(Faces),
}

impl Sides {
    /// The faces, when they are known before anything is rolled.
    pub fn known(&self) -> Option<Faces> {
        match self {
            Self::UpTo(sides) => Faces::range(1, sides.whole_literal()?),
            Self::Fixed(faces) => Some(*faces),
        }
    }
}

/// The kept dice of earlier instructions, each die once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gather {
    pub instructions: Vec<usize>,
    /// It takes every set of an instruction, and needs one. Otherwise an instruction whose result
    /// is a pool gives just that.
    pub all_sets: bool,
    /// Those instructions lose their totals, and their dice cannot be taken again.
    pub absorbs: bool,
}

/// One pass over the dice. Unless it says otherwise, a step sees only those still kept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Reroll(Reroll),
    Explode(Explode),
    /// Rerolls and an explosion in one pass: each face is rerolled until it stands, and then
    /// explodes; added dice are treated alike.
    Cascade(Box<Cascade>),
    /// Adds one die in all, if any die passes.
    AddOne(Test),
    /// Each die of the first throw that passes draws one more, which no later step sees. Unless it `subtracts`
    /// from the total, that die is dropped.
    Implode {
        test: Test,
        subtracts: bool,
    },
    /// If there are several dice and all are alike, adds one, and another for as long as it is like them.
    Rollover,
    /// Rerolls a die that passes and equals an earlier one.
    Unique {
        test: Option<Test>,
        once: bool,
    },
    /// While the latest batch is all alike, rolls another. As new dice, a batch goes through
    /// the earlier steps too.
    Doubles(AddTo),
    AtLeast(Expr),
    AtMost(Expr),
    Transform(Box<Transform>),
    Select(Select),
    /// Keeps so many in the middle. Of an odd number to drop, the odd one is high.
    KeepMiddle(usize),
    /// Drops the dice that fail.
    Filter(Test),
    /// Drops every die that equals an earlier one.
    Deduplicate,
    /// Makes each roll a die of its own.
    Split,
    /// Replaces the dice by one for each set, worth the whole set.
    Sets(Alike),
    /// Puts the dice of earlier instructions in front.
    Join(Gather),
    /// A die that passes is worth 1, and any other 0.
    Count(Test),
    Deduct(Test, Deduction),
    /// A die that passes is worth so much more, in a count. One that is not counted yet starts at 0.
    Score(Test, i8),
    /// For each die that shows `by`, one that shows `spared` is worth 1 more, in a count.
    Spare {
        by: i64,
        spared: i64,
    },
    Report(Box<Report>),
    Mark(Critical, Test),
    /// Marks the dice that belong to a set.
    MarkSets(Alike),
    /// Paints so many dice in turn; with no number, all the rest.
    Paint(Vec<(Option<usize>, Arc<str>)>),
    /// Sorts the kept dice, and puts the others last.
    Sort(Order),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reroll {
    pub test: Test,
    pub once: bool,
    pub replaces: Replaces,
    /// The most rerolls in the whole pool.
    pub cap: Option<Expr>,
}

impl Reroll {
    pub fn new(test: Test, once: bool) -> Self {
        Self { test, once, replaces: Replaces::Die, cap: None }
    }
}

/// What a new value takes the place of, in a die of several rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replaces {
    Die,
    LastRoll,
}

/// Its test looks at the last roll, as it fell, unless the test says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explode {
    pub test: Test,
    pub adds_to: AddTo,
    /// Each added roll is worth 1 less.
    pub penetrates: bool,
    /// The most added rolls for each die.
    pub cap_each: Option<Expr>,
    /// The most added rolls in the whole pool.
    pub cap: Option<Expr>,
}

impl Explode {
    pub fn new(test: Test, adds_to: AddTo) -> Self {
        Self { test, adds_to, penetrates: false, cap_each: None, cap: None }
    }

    pub fn once_each(self, span: Span) -> Self {
        Self { cap_each: Some(Expr::number(1, span)), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AddTo {
    Pool,
    SameDie,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cascade {
    pub reroll: Option<Test>,
    pub reroll_once: Option<Test>,
    pub explode: Option<Explode>,
}

/// Each die takes the value of the first case that it passes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transform {
    pub cases: Vec<Case>,
    pub otherwise: Option<Expr>,
    pub replaces: Replaces,
}

/// Keeps or drops the highest or the lowest dice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Select {
    pub choice: Choice,
    pub count: Expr,
    pub ranking: Ranking,
    pub excess: Excess,
}

impl Select {
    pub fn new(choice: Choice, count: Expr) -> Self {
        Self { choice, count, ranking: Ranking::KeptDice, excess: Excess::TakesAll }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Keep(End),
    Drop(End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    /// Of equal dice, the earlier is chosen first.
    KeptDice,
    /// Dropped dice take places too, and of equal dice the earlier is the lower.
    AllDice,
}

/// What a selection does with a count that the dice cannot meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    TakesAll,
    /// Too many is an error, as is dropping all; a negative count means all but so many.
    Refused,
}

/// What a failure does to a die's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deduction {
    /// It is worth -1, unless it is a success.
    UnlessSuccess,
    /// It is worth 1 less, so that a success comes to 0.
    OneLess,
    /// It is worth -1, whatever it was.
    MinusOne,
    /// It is worth minus its value.
    MinusValue,
}

/// Says something if at least so many dice pass, and changes none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    pub test: Test,
    pub least: usize,
    /// The id of its message, which is given their `count`.
    pub message: &'static str,
}

/// The values that enough dice show, and that pass a test.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Alike {
    pub least: Expr,
    pub test: Option<Test>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Ascending,
    Descending,
}

/// What a pool comes to. Only a sum is still a pool afterwards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Total {
    /// The worth of the kept dice.
    Sum,
    /// How many rolls pass.
    Rolls(Test),
    /// How many dice pass.
    Dice(Test),
    /// 1 if a test of the whole pool holds, else 0.
    Holds(Test),
    /// How many sets there are.
    Sets(Box<Alike>),
    /// The sets, as a text.
    SetsText(Box<Alike>),
    /// The most groups that each add up to a target; of rolls if `of_rolls`, else of dice.
    Groups { target: Expr, of_rolls: bool, as_text: bool },
}

/// A group of one member: its steps act on all the dice in the member's arithmetic, as one pool.
/// The member is then worked out with what each set is worth.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pooled {
    pub member: Expr,
    pub steps: Vec<Step>,
    /// If there are any, the group is their count, for which each die shows what the member
    /// would come to with that die alone.
    pub counts_with_arithmetic: Vec<Step>,
}

impl Pooled {
    pub fn into_expr(self, span: Span) -> Expr {
        Expr::new(ExprKind::Pooled(Box::new(self)), span)
    }
}
