//! The words of refusals.

use super::{Error, Fix, Problem, Wanted};
use crate::limits::Limit;
use crate::words::{Argument, Phrase, Worded, display_in_english, phrase};

display_in_english!(Error, Fix, Limit, Problem, Wanted);

impl Worded for Error {
    fn phrase(&self) -> Phrase {
        let problem = self.problem().phrase();
        match self.fix() {
            Some(fix) => phrase!("problem-with-fix", problem, fix = fix.phrase()),
            None => problem,
        }
    }
}

impl Worded for Problem {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Empty => phrase!("problem-empty"),
            Self::Unexpected(text) => phrase!("problem-unexpected", text),
            Self::Expected(wanted) => phrase!("problem-expected", wanted = wanted.phrase()),
            Self::Unclosed(sign) => phrase!("problem-unclosed", sign),
            Self::UnknownFunction(name) => phrase!("problem-unknown-function", name),
            Self::Arguments(name) => phrase!("problem-arguments", name),
            Self::Twice(text) => phrase!("problem-twice", text),
            Self::NotApplicable(text) => phrase!("problem-not-applicable", text),
            Self::FailuresAlone => phrase!("problem-failures-alone"),
            Self::DiceNotAllowed => phrase!("problem-dice-not-allowed"),
            Self::NoDice => phrase!("problem-no-dice"),
            Self::NoSides => phrase!("problem-no-sides"),
            Self::Backwards => phrase!("problem-backwards"),
            Self::DashInRange => phrase!("problem-dash-in-range"),
            Self::NotWhole(found) => phrase!("problem-not-whole", found),
            Self::TooSmall { least, found } => phrase!("problem-too-small", least, found),
            Self::NotEnough { wanted, most } => phrase!("problem-not-enough", wanted, most),
            Self::NeedsDice => phrase!("problem-needs-dice"),
            Self::NeedsNumber => phrase!("problem-needs-number"),
            Self::NotANumber => phrase!("problem-not-a-number"),
            Self::NotRolled => phrase!("problem-not-rolled"),
            Self::PoolTest => phrase!("problem-pool-test"),
            Self::NotASum => phrase!("problem-not-a-sum"),
            Self::MixedWeights => phrase!("problem-mixed-weights"),
            Self::NoCase => phrase!("problem-no-case"),
            Self::Undefined => phrase!("problem-undefined"),
            Self::NeedsTable(text) => phrase!("problem-needs-table", text),
            Self::NeedsSheet(text) => phrase!("problem-needs-sheet", text),
            Self::Limit { limit, most } => {
                phrase!("problem-limit", most = Argument::grouped(*most), unit = limit.phrase())
            }
            Self::Endless => phrase!("problem-endless"),
            Self::TooLarge => phrase!("problem-too-large"),
            Self::DivisionByZero => phrase!("problem-division-by-zero"),
            Self::NoSuchResult(number) => phrase!("problem-no-such-result", number),
            Self::NoSuchItem(number) => phrase!("problem-no-such-item", number),
            Self::NoEarlierDice => phrase!("problem-no-earlier-dice"),
            Self::Circular => phrase!("problem-circular"),
            Self::TooFewFaces => phrase!("problem-too-few-faces"),
            Self::FacesLeftOver(count) => phrase!("problem-faces-left-over", count),
            Self::NoSuchFace(face) => phrase!("problem-no-such-face", face),
            Self::Other(_, phrase) => phrase.clone(),
        }
    }
}

impl Worded for Wanted {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Operand => phrase!("wanted-operand"),
            Self::Number => phrase!("wanted-number"),
            Self::Sides => phrase!("wanted-sides"),
            Self::Test => phrase!("wanted-test"),
            Self::Text => phrase!("wanted-text"),
            Self::Symbol(symbol) => Phrase::code(*symbol),
        }
    }
}

impl Worded for Fix {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Respell { typed, owner, dialect, write } => phrase!("fix-respell", typed, owner, dialect, write),
            Self::OtherDialect { title, name } => phrase!("fix-other-dialect", title, name),
            Self::Write(text) => phrase!("fix-write", text),
            Self::MarkStatistic(name) => phrase!("fix-mark-statistic", name),
            Self::Attach => phrase!("fix-attach"),
            Self::FlagFirst => phrase!("fix-flag-first"),
            Self::AddOrComment => phrase!("fix-add-or-comment"),
            Self::MarkComment => phrase!("fix-mark-comment"),
        }
    }
}

impl Worded for Limit {
    fn phrase(&self) -> Phrase {
        match self {
            Self::CommandCharacters => phrase!("limit-command-characters"),
            Self::ExpandedCharacters => phrase!("limit-expanded-characters"),
            Self::Dice => phrase!("limit-dice"),
            Self::Sides => phrase!("limit-sides"),
            Self::Nesting => phrase!("limit-nesting"),
            Self::Repeats => phrase!("limit-repeats"),
            Self::Work => phrase!("limit-work"),
            Self::SentenceBytes => phrase!("limit-sentence-bytes"),
            Self::OddsWork => phrase!("limit-odds-work"),
        }
    }
}
