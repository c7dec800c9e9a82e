//! How a game shows its dice: in groups by role, and marked by what each face means to it.

use crate::roll::outcome::die::{Origin, Score};
use crate::roll::outcome::{Die, Group, Sign};
use crate::tree::Critical;
use crate::words::phrase;

/// What a face means to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    /// It is counted as a success.
    Success,
    /// It takes a success away.
    Failure,
    /// It is the best that can come up, as a natural 20 is.
    High,
    /// It is a success, and may be more than that.
    HighSuccess,
    /// It may bring trouble, as a natural 1 does.
    Low,
}

impl Group {
    pub(super) fn new(dice: impl IntoIterator<Item = Die>) -> Self {
        Self { role: None, sign: None, dice: dice.into_iter().collect() }
    }

    pub(super) fn of_faces(faces: impl IntoIterator<Item = i64>) -> Self {
        Self::new(faces.into_iter().map(Die::of_face))
    }

    pub(super) fn playing(self, role: &str) -> Self {
        Self { role: Some(phrase!(format!("game-role-{role}"))), ..self }
    }

    pub(super) fn signed(self, sign: i64) -> Self {
        Self { sign: Some(if sign < 0 { Sign::Minus } else { Sign::Plus }), ..self }
    }

    /// Marks the dice that count, by their faces.
    pub(super) fn marked(mut self, mark: impl Fn(i64) -> Mark) -> Self {
        for die in self.dice.iter_mut().filter(|die| die.kept) {
            let mark = mark(die.face());
            die.score = match mark {
                Mark::Success | Mark::HighSuccess => Some(Score::Worth(1)),
                Mark::Failure => Some(Score::Worth(-1)),
                _ => None,
            };
            die.critical = match mark {
                Mark::High | Mark::HighSuccess => Some(Critical::Success),
                Mark::Low => Some(Critical::Failure),
                _ => None,
            };
        }
        self
    }
}

impl Die {
    pub(super) fn of_face(face: i64) -> Self {
        Self::new(0, face.into(), Origin::Given)
    }

    /// A game's dice show only whole numbers.
    pub(super) fn face(&self) -> i64 {
        self.value.whole().unwrap_or_default()
    }

    pub(super) fn dropped(mut self) -> Self {
        self.kept = false;
        self
    }

    pub(super) fn exploding(mut self) -> Self {
        self.exploded = true;
        self
    }
}
