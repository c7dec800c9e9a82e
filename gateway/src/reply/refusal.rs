//! Why a command did nothing, and the one line that says so.

use dicegate_adapters::{Part, Reply, Span, Style};
use dicegate_engine::text::spoilers;
use dicegate_engine::words::{Argument, Phrase, Worded};
use dicegate_engine::{Error, Limit, Problem, Refused};

use super::{Voice, cut, plain};
use crate::store;
use crate::words::phrase;

/// The characters shown of the fault, and on each side of it.
const FAULT: usize = 30;
const CONTEXT: usize = 20;

#[derive(Debug)]
pub enum Refusal {
    Said(Phrase),
    /// A fault in a roll's text, which is the text after macros.
    Roll(String, Error),
    /// A fault of the engine's that is in no one stretch of a text, such as a limit.
    Problem(Problem),
    /// The player lacks the rights.
    Denied(Phrase),
    Store(store::Error),
}

impl From<Phrase> for Refusal {
    fn from(phrase: Phrase) -> Self {
        Self::Said(phrase)
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<Refused> for Refusal {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::InText(text, error) => Self::Roll(text, error),
            Refused::Whole(problem) => Self::Problem(problem),
        }
    }
}

impl From<store::Error> for Refusal {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::PlaceFull { most } => phrase!("place-full", most = Argument::grouped(most)).into(),
            store::Error::AccountFull { most } => phrase!("account-full", most = Argument::grouped(most)).into(),
            store::Error::Full { most } => phrase!("store-full", most = Argument::grouped(most)).into(),
            other => Self::Store(other),
        }
    }
}

impl Refusal {
    /// The limit that was passed.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Roll(_, error) => error.limit(),
            Self::Problem(problem) => problem.limit(),
            _ => None,
        }
    }

    /// The refusal of an import, which says that nothing was saved.
    pub fn nothing_imported(self) -> Self {
        match self {
            Self::Said(cause) => phrase!("import-nothing", cause).into(),
            other => other,
        }
    }

    /// The same, unless it would repeat a word that this message has in a spoiler.
    pub fn without_spoilers_of(self, message: &str) -> Self {
        let (Self::Said(_) | Self::Denied(_) | Self::Problem(_)) = self else { return self };
        let said = self.to_string();
        let mut hidden = spoilers(message).flat_map(|spoiler| message[spoiler].split(|c: char| !c.is_alphanumeric()));
        let quoted = || said.split('`').skip(1).step_by(2);
        match hidden.any(|word| !word.is_empty() && quoted().any(|quote| quote.contains(word))) || said.contains("||") {
            true => phrase!("refusal-spoiler").into(),
            false => self,
        }
    }

    /// `lead` is what commands start with.
    pub fn reply(&self, voice: Voice<'_>, lead: &str) -> Reply {
        let mut reply = match self {
            Self::Roll(_, error) if *error.problem() == Problem::Empty => {
                let example = format!("{lead}{}1d20+5", if lead.ends_with(' ') { "" } else { "r " });
                voice.remark(phrase!("refusal-empty", problem = error.phrase(), example))
            }
            Self::Roll(text, error) if spoilers(text).any(|spoiler| spoiler.start < error.span().end) => {
                voice.remark(phrase!("refusal-spoiler"))
            }
            Self::Roll(text, error) => {
                let text = spoilers(text).next().map_or(&**text, |spoiler| text[..spoiler.start].trim_end());
                let pointer = Part::Whole(Span::new(point_at(text, error), Style::Code));
                let opening =
                    vec![plain(voice.say(&phrase!("refusal-cannot-roll"))), plain(" "), pointer, voice.colon()];
                voice.reply([opening, voice.sentence(&error.phrase())].concat(), Vec::new())
            }
            Self::Said(phrase) | Self::Denied(phrase) => voice.remark(phrase.clone()),
            Self::Problem(problem) => voice.remark(problem.phrase()),
            Self::Store(store::Error::Unconfirmed(_)) => voice.remark(phrase!("refusal-unconfirmed")),
            Self::Store(_) => voice.remark(phrase!("refusal-store")),
        };
        reply.refused = true;
        reply
    }
}

/// For the command line, whose user may know why the store failed.
impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Said(phrase) | Self::Denied(phrase) => phrase.fmt(f),
            Self::Roll(text, error) => write!(f, "`{}`: {error}", point_at(text, error)),
            Self::Problem(problem) => problem.fmt(f),
            Self::Store(error) => write!(f, "the store failed: {error}"),
        }
    }
}

impl std::error::Error for Refusal {}

/// The text around the fault, with the fault between arrows: `2d6+▸foo◂`, or `2d6+▸?◂` for a gap.
fn point_at(text: &str, error: &Error) -> String {
    let (before, rest) = text.split_at_checked(error.span().start).unwrap_or((text, ""));
    let (fault, after) = rest.split_at_checked(error.span().len()).unwrap_or((rest, ""));
    if before.is_empty() && after.is_empty() {
        return cut(fault, FAULT + CONTEXT);
    }
    let before = match before.char_indices().rev().nth(CONTEXT) {
        Some((start, dropped)) => format!("…{}", &before[start + dropped.len_utf8()..]),
        None => before.to_owned(),
    };
    format!("{before}▸{}◂{}", if fault.is_empty() { "?".to_owned() } else { cut(fault, FAULT) }, cut(after, CONTEXT))
}
