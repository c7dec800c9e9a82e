//! What a target says of itself beyond its spellings, and why it cannot write something.

use super::clause::Condition;
use crate::tree::{Deduction, Finish};
use crate::words::{CATALOG, Phrase, phrase};

/// Why something cannot be written, as the end of a message's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    /// The target has no such thing: `translate-a-…`.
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

pub(crate) type Spelled<T = String> = Result<T, Reason>;

/// How a target behaves, where targets differ.
#[derive(Clone, Copy)]
pub(crate) struct Habits {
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
    /// A power whose exponent may be negative is declined, and not written inside a rounding.
    pub refuses_negative_powers: bool,
    /// A computed count of 0 is an error.
    pub needs_a_die: bool,
    /// What a die that is both a success and a failure comes to.
    pub deduction: Deduction,
    /// The targets for which this dialect's own library has a translator. Its manual says what may be written
    /// for them, and a roll in this dialect gets no more.
    pub translated_by_its_library: &'static [&'static str],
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
        refuses_negative_powers: false,
        needs_a_die: false,
        deduction: Deduction::UnlessSuccess,
        translated_by_its_library: &[],
        comma: ",",
        most_arguments: usize::MAX,
    };
}

/// An `if` or a switch whose parts are written.
pub(crate) struct Branch {
    pub subject: String,
    /// A condition with no scope tests the subject's value.
    pub cases: Vec<(Condition, String)>,
    pub otherwise: Option<String>,
    /// `S` or `S^`, for a switch.
    pub switch: Option<&'static str>,
}
