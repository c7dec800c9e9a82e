//! What a roll gave: its totals, its text, and every die.

pub(crate) mod die;
mod pieces;
mod plain;
mod tally;

use std::sync::Arc;

pub use die::Die;
pub use pieces::Piece;
pub use tally::Tally;

use crate::number::Number;
use crate::read::Roll;
use crate::span::Span;

/// The result of [`Roll::roll`]. It displays as plain text, a line for each of its lines.
#[derive(Clone, Debug)]
pub struct Outcome<'r> {
    pub(crate) roll: &'r Roll,
    pub(crate) results: Results,
}

impl<'r> Outcome<'r> {
    /// The roll that this came from.
    pub fn roll(&self) -> &'r Roll {
        self.roll
    }

    /// One number for each instruction or repetition that has one.
    pub fn totals(&self) -> impl Iterator<Item = Number> {
        self.counted().flat_map(|line| line.totals.iter().copied())
    }

    /// The verdict, if any, beside each of the [totals](Self::totals).
    pub fn verdicts(&self) -> impl Iterator<Item = Option<Verdict>> {
        self.counted().flat_map(|line| line.totals.iter().map(|_| line.verdict.map(|(verdict, _)| verdict)))
    }

    /// Beside each of the [totals](Self::totals), the name of the template's custom critical that
    /// holds for it. The name is shown in place of the verdict, which is then that of the test alone.
    pub fn custom_criticals(&self) -> impl Iterator<Item = Option<&str>> {
        self.counted().flat_map(|line| line.totals.iter().map(|_| line.grounds.name.as_deref()))
    }

    /// Beside each of the [totals](Self::totals), the value of the opposition that it faced.
    pub fn oppositions(&self) -> impl Iterator<Item = Option<Number>> {
        self.counted().flat_map(|line| line.totals.iter().map(|_| line.grounds.opposition))
    }

    /// The sentence that the notation itself produces.
    pub fn text(&self) -> Option<&str> {
        self.results.text.as_deref()
    }

    fn counted(&self) -> impl Iterator<Item = &Line> {
        self.results.lines.iter().filter(|line| line.counts)
    }
}

/// Whether a total passed its test. It displays as its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Verdict {
    Success,
    Failure,
    CriticalSuccess,
    CriticalFailure,
}

impl Verdict {
    /// Whether it is a success, critical or not.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Success | Self::CriticalSuccess)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub lines: Vec<Line>,
    /// In an outcome, they are in order of their lines, and then of their ends.
    pub notes: Vec<Note>,
    pub sets: Vec<Set>,
    pub text: Option<String>,
}

impl Results {
    pub fn order_notes(&mut self) {
        self.notes.sort_by_key(|note| (note.line, note.span.end));
    }

    fn lines_with_notes(&self) -> impl Iterator<Item = (&Line, &[Note])> {
        let mut rest = &self.notes[..];
        self.lines.iter().enumerate().map(move |(index, line)| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|note| note.line == index).count());
            (line, own)
        })
    }
}

/// A finished pool.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub dice: Vec<Die>,
    pub total: Number,
}

/// One run of one instruction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    /// The notation to show.
    pub span: Span,
    pub totals: Vec<Number>,
    /// The totals are the command's own, and not a part of some other total.
    pub counts: bool,
    /// The number that a branch turned into a text.
    pub judged: Option<Number>,
    /// The faces of its sets of one die, where a critical asks for them.
    pub lone_faces: Vec<Number>,
    /// With the notation of its test.
    pub verdict: Option<(Verdict, Span)>,
    pub grounds: Grounds,
}

/// What a verdict rests on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grounds {
    /// The total met its thresholds, whatever a critical then made of it.
    pub passes: bool,
    /// The value of the second threshold.
    pub opposition: Option<Number>,
    /// The notation of the value of the critical that held.
    pub critical: Option<Span>,
    /// The name that a template gives to that critical.
    pub name: Option<Arc<str>>,
}

/// Something to show beside a stretch of notation.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Its place among the lines.
    pub line: usize,
    pub span: Span,
    pub kind: NoteKind,
}

#[derive(Clone, Debug)]
pub(crate) enum NoteKind {
    /// The stretch is an operator, to be set off by spaces.
    Sign,
    Dice(usize),
    Value(Number),
    Tallies(Arc<Vec<Tally>>),
}
