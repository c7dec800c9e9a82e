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
use crate::span::Span;
use crate::words::{Phrase, Worded, display_in_english, phrase};

/// The result of any roll: plain, from a sheet or of a game. It displays in English, a line for each of its lines.
#[derive(Clone, Debug)]
pub struct Outcome<'r> {
    /// The text that the spans are of.
    pub(crate) notation: &'r str,
    pub(crate) results: Results,
    /// Those of the rolls that were typed after it.
    pub(crate) further: Vec<Self>,
}

impl<'r> Outcome<'r> {
    pub(crate) fn new(notation: &'r str, results: Results) -> Self {
        Self { notation, results, further: Vec::new() }
    }

    /// One outcome for each of a plan's [rolls](crate::Plan::rolls).
    pub fn into_each(mut self) -> Vec<Self> {
        let further = std::mem::take(&mut self.further);
        [self].into_iter().chain(further).collect()
    }

    fn each(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.further)
    }

    /// One number for each instruction or repetition that has one.
    pub fn totals(&self) -> impl Iterator<Item = Number> {
        self.counted().flat_map(|line| line.totals.iter().copied())
    }

    /// The verdict, if any, beside each of the [totals](Self::totals).
    pub fn verdicts(&self) -> impl Iterator<Item = Option<Verdict>> {
        self.counted().flat_map(|line| line.totals.iter().map(|_| line.verdict.map(|(verdict, _)| verdict)))
    }

    /// Beside each of the [totals](Self::totals), the words that judge it: its verdict's, the name of a
    /// template's custom critical, or a game's.
    pub fn verdict_words(&self) -> impl Iterator<Item = Option<&Phrase>> {
        self.each().map(|each| &each.results).flat_map(|results| {
            let judged = results.judged_line();
            let lines = results.lines.iter().enumerate().filter(|(_, line)| line.counts);
            lines.flat_map(move |(index, line)| {
                let words = results.game_verdict().filter(|_| Some(index) == judged).or(line.verdict_words.as_ref());
                line.totals.iter().map(move |_| words)
            })
        })
    }

    /// For each count of dice that may have been meant as a test of their sum, that sum and its verdict.
    pub fn sum_verdicts(&self) -> impl Iterator<Item = (Number, Verdict)> {
        self.counted().filter_map(|line| line.sum.as_ref()).map(|sum| (sum.sum, sum.verdict))
    }

    /// Puts the dice of each pool of the first roll in order, from high to low.
    pub fn sort_dice(&mut self) {
        let sets = self.results.sets.iter_mut().map(|set| &mut set.dice);
        let groups = self.results.game.iter_mut().flat_map(|game| &mut game.working).flat_map(|game| &mut game.groups);
        // Up to three dice of a game may each have a part of their own, as those of The Dark Eye do.
        for dice in sets.chain(groups.map(|group| &mut group.dice).filter(|dice| dice.len() > 3)) {
            dice.sort_by_key(|die| std::cmp::Reverse(die.value));
        }
    }

    /// What a game makes of the first roll.
    pub fn game_verdict(&self) -> Option<&Phrase> {
        self.results.game_verdict()
    }

    /// What the first total owes to anything but dice.
    pub fn bonus(&self) -> f64 {
        if let Some(working) = self.working() {
            return working.constant as f64;
        }
        let dice = self.own_dice().filter(|(_, die)| die.is_kept()).map(|(_, die)| die.value().to_f64());
        self.totals().next().map_or(0.0, Number::to_f64) - dice.sum::<f64>()
    }

    /// Every die that is shown, with what its game calls it.
    pub fn dice(&self) -> impl Iterator<Item = (Option<&Phrase>, &Die)> {
        self.each().flat_map(Self::own_dice)
    }

    /// Those that its game threw, which leaves out a modifier's.
    pub(crate) fn game_dice(&self) -> impl Iterator<Item = (Option<&Phrase>, &Die)> {
        let groups = self.working().into_iter().flat_map(|working| &working.groups);
        groups.flat_map(|group| group.dice.iter().map(|die| (group.role.as_ref(), die)))
    }

    fn own_dice(&self) -> impl Iterator<Item = (Option<&Phrase>, &Die)> {
        let sets = self.results.notes.iter().filter_map(|note| match note.kind {
            NoteKind::Dice(set) => self.results.sets.get(set),
            _ => None,
        });
        self.game_dice().chain(sets.flat_map(|set| &set.dice).map(|die| (None, die)))
    }

    fn working(&self) -> Option<&Working> {
        self.results.game.as_ref()?.working.as_ref()
    }

    /// The sentence that the notation itself produces.
    pub fn text(&self) -> Option<&str> {
        self.each().find_map(|each| each.results.text.as_deref())
    }

    /// What each roll ends in, if anything: a game's verdict in English, or else its own sentence.
    pub fn conclusions(&self) -> impl Iterator<Item = String> {
        self.each().filter_map(|each| match &each.results.game {
            Some(game) => game.verdict.as_ref().map(ToString::to_string),
            None => each.results.text.clone(),
        })
    }

    fn counted(&self) -> impl Iterator<Item = &Row> {
        self.each().flat_map(|each| &each.results.lines).filter(|line| line.counts)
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
    pub lines: Vec<Row>,
    /// In an outcome, they are in order of their lines, and then of their ends.
    pub notes: Vec<Note>,
    pub sets: Vec<Set>,
    pub text: Option<String>,
    pub game: Option<GameResult>,
}

impl Results {
    fn game_verdict(&self) -> Option<&Phrase> {
        self.game.as_ref()?.verdict.as_ref()
    }

    /// The line that a game's verdict is about. After that of its own dice come those of any damage.
    fn judged_line(&self) -> Option<usize> {
        match self.game.as_ref()?.working {
            Some(_) => Some(0),
            None => self.lines.iter().rposition(|line| line.counts && !line.totals.is_empty()),
        }
    }

    fn lines_with_notes(&self) -> impl Iterator<Item = (&Row, &[Note])> {
        let mut rest = &self.notes[..];
        self.lines.iter().enumerate().map(move |(index, line)| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|note| note.line == index).count());
            (line, own)
        })
    }
}

impl Worded for Verdict {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Success => phrase!("verdict-success"),
            Self::Failure => phrase!("verdict-failure"),
            Self::CriticalSuccess => phrase!("verdict-critical-success"),
            Self::CriticalFailure => phrase!("verdict-critical-failure"),
        }
    }
}

display_in_english!(Tally, Verdict);

/// What a game adds to a roll.
#[derive(Clone, Debug)]
pub(crate) struct GameResult {
    /// None for a game that only judges an ordinary roll.
    pub working: Option<Working>,
    pub verdict: Option<Phrase>,
}

/// How a game came to its total. The roll's own line is that of the modifier.
#[derive(Clone, Debug)]
pub(crate) struct Working {
    /// The game's word and options.
    pub heading: String,
    pub groups: Vec<Group>,
    /// The sign and the notation of each term of the modifier that is no plain number.
    pub terms: Vec<(Sign, Span)>,
    /// The sum of the others.
    pub constant: i64,
    /// What all of that comes to, where the game holds its total within bounds.
    pub uncapped: Option<i64>,
}

/// Whether something is added to a total or taken from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

/// A game's dice that play one role.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub role: Option<Phrase>,
    pub sign: Option<Sign>,
    /// A die that was rerolled, or exploded, is followed by the new one.
    pub dice: Vec<Die>,
}

/// A finished pool.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub dice: Vec<Die>,
    pub total: Number,
}

/// One run of one instruction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The notation to show.
    pub span: Span,
    pub totals: Vec<Number>,
    /// The totals are the command's own, and not a part of some other total.
    pub counts: bool,
    /// The number that a branch turned into a text.
    pub judged: Option<Number>,
    /// The total is not quite what the notation comes to.
    pub is_rounded: bool,
    /// For dice that are counted, their sum and its verdict.
    pub sum: Option<SumVerdict>,
    /// Its dice as sets of equal ones, if the player asked for that.
    pub sets: Option<Phrase>,
    /// The faces that criticals of each kind look at, where one asks for them.
    pub natural_faces: Vec<(crate::tree::Natural, Number)>,
    /// With the notation of its test.
    pub verdict: Option<(Verdict, Span)>,
    pub verdict_words: Option<Phrase>,
}

/// What a comparison that counted dice makes of their sum.
#[derive(Clone, Debug)]
pub(crate) struct SumVerdict {
    pub sum: Number,
    /// The notation of the comparison.
    pub test: Span,
    pub verdict: Verdict,
    pub words: Phrase,
}

/// Something to show beside a stretch of notation.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Its index among the lines.
    pub line: usize,
    pub span: Span,
    pub kind: NoteKind,
}

#[derive(Clone, Debug)]
pub(crate) enum NoteKind {
    /// The stretch is an operator, to be set off by spaces.
    Sign,
    /// A parenthesis that nobody typed.
    Glue(&'static str),
    Dice(usize),
    Value(Number),
    /// What the subject of a branch came to.
    Subject(Number),
    Tallies(Arc<Vec<Tally>>),
}
