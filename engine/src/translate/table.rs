//! What the writer asks of a table. A table only spells; the writer decides what keeps the odds.

use super::clause::Condition;
use super::set::Set;
use super::text::Piece;
use super::written::{Level, Written};
use crate::dialects::Dialect;
use crate::tree::{Choice, Comparison, Deduction, Finish, Function, Operator, Picks};
use crate::words::{CATALOG, Phrase, phrase};

/// Why something cannot be written, as the end of a message's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    /// The table has no such thing: `translate-a-…`.
    Lacks(&'static str),
    /// It has, but means something else by it: `translate-but-…`.
    Differs(&'static str),
}

impl Reason {
    pub fn phrase(self, target: &str) -> Phrase {
        match self {
            Self::Lacks(id) => {
                phrase!("translate-lacks", target, what = Phrase::new(&CATALOG, format!("translate-a-{id}")))
            }
            Self::Differs(id) => Phrase::new(&CATALOG, format!("translate-but-{id}")).with("target", target),
        }
    }
}

pub(super) type Spelled<T = String> = Result<T, Reason>;

/// How a table behaves, where tables differ.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub finish: Finish,
    /// What stands between the instructions of one command, if it can have several.
    pub separator: Option<&'static str>,
    /// A repeat must be the whole command.
    pub repeats_alone: bool,
    pub fractions: bool,
    pub decimals: bool,
    /// A minus sign may follow another sign only as part of a number.
    pub signs_only_numbers: bool,
    pub encloses_powers: bool,
    /// A computed count of 0 is an error.
    pub needs_a_die: bool,
    /// What a die that is both a success and a failure comes to.
    pub deduction: Deduction,
    /// tilttek's manual says what may be written for this table, and a tilttek roll gets no more.
    pub in_manual: bool,
    /// What stands between the arguments of a function, and how many it takes at most.
    pub comma: &'static str,
    pub most_arguments: usize,
}

impl Habits {
    pub const USUAL: Self = Self {
        finish: Finish::Exact,
        separator: None,
        repeats_alone: false,
        fractions: true,
        decimals: true,
        signs_only_numbers: false,
        encloses_powers: false,
        needs_a_die: false,
        deduction: Deduction::UnlessSuccess,
        in_manual: false,
        comma: ",",
        most_arguments: usize::MAX,
    };
}

pub(super) trait Table: Send + Sync {
    fn name(&self) -> &str;
    fn prefix(&self) -> &str;
    fn habits(&self) -> Habits;
    fn sign(&self, operator: Operator) -> Option<&str>;
    fn function(&self, function: Function) -> Option<&str>;

    /// A set without its modifiers.
    fn source(&self, set: &Set) -> Spelled;

    fn modifier(&self, set: &Set, index: usize) -> Spelled;

    /// The dialect that reads what this table writes.
    fn dialect(&self) -> Option<Dialect> {
        Dialect::named(self.name())
    }

    fn title(&self) -> &str {
        self.dialect().map_or(self.name(), |dialect| dialect.title())
    }

    /// Puts the modifiers in the order in which this table runs them.
    fn arrange(&self, _: &mut Set) -> Spelled<()> {
        Ok(())
    }

    /// Whether selecting more dice than there are is an error.
    fn refuses_excess(&self, _: &Set, _: Choice) -> bool {
        false
    }

    fn assemble(&self, _: &Set, source: String, modifiers: Vec<String>) -> Spelled<(String, Level)> {
        Ok((source + &modifiers.concat(), Level::Atom))
    }

    /// The ends of the ids of the notices that a set calls for.
    fn notices(&self, _: &Set) -> Vec<&'static str> {
        Vec::new()
    }

    /// The result of an instruction, counted from 0.
    fn reference(&self, _: usize) -> Spelled {
        Err(Reason::Lacks("reference"))
    }

    fn repeat(&self, _body: &str, _times: &Written) -> Spelled {
        Err(Reason::Lacks("repeat"))
    }

    fn verdict(&self, _value: &str, _thresholds: &[(Comparison, Written)]) -> Spelled {
        Err(Reason::Differs("verdict"))
    }

    fn picks(&self, _count: &Written, _: &Picks) -> Spelled {
        Err(Reason::Lacks("text-list"))
    }

    fn sentence(&self, _: &[Piece<'_>]) -> Spelled {
        Err(Reason::Lacks("sentence"))
    }

    fn branch(&self, _: &Branch) -> Spelled<(String, Level)> {
        Err(Reason::Lacks("branch"))
    }
}

/// An `if` or a switch whose parts are written.
pub(super) struct Branch {
    pub subject: String,
    /// A condition with no scope tests the subject's value.
    pub cases: Vec<(Condition, String)>,
    pub otherwise: Option<String>,
    /// `S` or `S^`, for a switch.
    pub switch: Option<&'static str>,
}
