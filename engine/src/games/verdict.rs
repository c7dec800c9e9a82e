//! The one judge. It reads only arguments, the modifier and counters, so it serves a roll and its odds alike.

use super::formula::{Formula, Scope};
use crate::error::Unlocated;
use crate::words::{Language, Phrase};

pub(super) const MOST_PARTS: usize = 4;
/// The most numbers in the words of one row.
pub(super) const MOST_NUMBERS: usize = 3;

#[derive(Debug)]
pub(super) struct Verdict {
    pub total: Formula,
    pub success: Option<Formula>,
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub(super) struct Part {
    /// The first that applies is said.
    pub rows: Vec<Row>,
    /// Otherwise the odds leave it out, as it would split them into too many.
    pub is_in_odds: bool,
}

/// Words, and when they apply.
#[derive(Debug)]
pub(super) struct Row {
    pub test: Option<Formula>,
    /// How good it is beside the other rows. Of equal ones, the earlier is the better.
    pub rank: i64,
    /// In each language that has them. The first stands in for the others, and with none nothing is said.
    pub words: Vec<(Language, Vec<Piece>)>,
    pub numbers: Vec<Formula>,
}

#[derive(Debug)]
pub(super) enum Piece {
    Text(String),
    Number(usize),
    /// The words for when that number is 1, and for when it is not.
    Plural(usize, String, String),
}

/// A result in a form that is cheap to make and to rank: a better one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Judgement {
    /// 1 for a success, -1 for a failure, and 0 where that is not known.
    pub outcome: i8,
    parts: [Said; MOST_PARTS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Said {
    rank: i64,
    /// How many rows there are from this one on; 0 for no row.
    from_end: usize,
    /// Its first number, turned round where more is worse.
    degree: i64,
    numbers: [i64; MOST_NUMBERS],
}

impl Verdict {
    pub fn judge(&self, scope: &Scope<'_>, is_for_odds: bool) -> Unlocated<Judgement> {
        let success = self.success.as_ref().map(|success| success.value(scope)).transpose()?;
        let outcome = success.and_then(|value| value.truth()).map_or(0, |passes| if passes { 1 } else { -1 });
        let mut parts = [Said::default(); MOST_PARTS];
        for (said, part) in parts.iter_mut().zip(&self.parts).filter(|(_, part)| part.is_in_odds || !is_for_odds) {
            *said = part.judge(scope, outcome)?;
        }
        Ok(Judgement { outcome, parts })
    }

    /// The formulas that [`judge`](Self::judge) may work out, and that of the total.
    pub fn formulas(&self, is_for_odds: bool) -> impl Iterator<Item = &Formula> {
        let rows = self.parts.iter().filter(move |part| part.is_in_odds || !is_for_odds).flat_map(|part| &part.rows);
        rows.flat_map(Row::formulas).chain(&self.success).chain([&self.total])
    }

    pub fn phrase(&self, judgement: &Judgement) -> Option<Phrase> {
        let mut phrases = Vec::new();
        for (index, (part, said)) in self.parts.iter().zip(&judgement.parts).enumerate() {
            if let Some(row) = part.rows.get(part.rows.len() - said.from_end) {
                // A later part is written to follow a comma.
                phrases.push(row.say(&said.numbers, index > 0 && phrases.is_empty()));
            }
        }
        (!phrases.is_empty()).then(|| Phrase::joined(phrases, ", "))
    }
}

impl Part {
    fn judge(&self, scope: &Scope<'_>, outcome: i8) -> Unlocated<Said> {
        for (index, row) in self.rows.iter().enumerate() {
            match row.applies(scope)? {
                true if row.words.is_empty() => break,
                true => {
                    let numbers = row.numbers_in(scope)?;
                    let degree = if row.rank < 0 || outcome < 0 { !numbers[0] } else { numbers[0] };
                    return Ok(Said { rank: row.rank, from_end: self.rows.len() - index, degree, numbers });
                }
                false => {}
            }
        }
        Ok(Said::default())
    }
}

impl Row {
    pub fn applies(&self, scope: &Scope<'_>) -> Unlocated<bool> {
        self.test.as_ref().map_or(Ok(true), |test| test.holds(scope))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.test.iter().chain(&self.numbers)
    }

    pub fn phrase(&self, scope: &Scope<'_>) -> Unlocated<Phrase> {
        Ok(self.say(&self.numbers_in(scope)?, false))
    }

    fn numbers_in(&self, scope: &Scope<'_>) -> Unlocated<[i64; MOST_NUMBERS]> {
        let mut numbers = [0; MOST_NUMBERS];
        for (number, formula) in numbers.iter_mut().zip(&self.numbers) {
            *number = formula.whole(scope)?;
        }
        Ok(numbers)
    }

    fn say(&self, numbers: &[i64; MOST_NUMBERS], needs_capital: bool) -> Phrase {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Number(index) => numbers[*index].to_string(),
            Piece::Plural(index, one, many) => (if numbers[*index] == 1 { one } else { many }).clone(),
        };
        let mut each = self.words.iter().map(|(language, pieces)| {
            let text: String = pieces.iter().map(piece).collect();
            (*language, if needs_capital { capitalised(&text) } else { text })
        });
        Phrase::translated(each.next().map(|(_, text)| text).unwrap_or_default(), each.collect())
    }
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
