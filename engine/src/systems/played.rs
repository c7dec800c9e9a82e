//! What a preset's roll came to, and its dice by role.

use std::fmt;

use super::verdict::Verdict;
use crate::Critical;
use crate::words::{Phrase, phrase};

/// The result of a preset. It displays in English, as in `[~4~, 17] + 3 = 20: Success`.
#[derive(Clone, Debug)]
pub struct Played {
    pub(super) total: i64,
    pub(super) verdict: Verdict,
    pub(super) groups: Vec<Group>,
    pub(super) modifier: i64,
    pub(super) drawn: u64,
    pub(super) is_reroll: bool,
    pub(super) follow_up: Option<String>,
}

impl Played {
    /// The one total: a sum, or a count of successes.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// The result in the game's words, which start with a capital in every language.
    pub fn verdict(&self) -> Option<Phrase> {
        self.verdict.phrase()
    }

    /// Every die, by role. The dice of the MOD come last.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The sum of the plain numbers of the MOD.
    pub fn modifier(&self) -> i64 {
        self.modifier
    }

    /// How many dice were drawn. The faces after `from` are not among them.
    pub fn dice_drawn(&self) -> u64 {
        self.drawn
    }

    /// Whether it rerolled the dice of an earlier roll.
    pub fn is_reroll(&self) -> bool {
        self.is_reroll
    }

    /// What to remember for a later [`FollowUp`](super::FollowUp), if the game allows one.
    pub fn follow_up(&self) -> Option<&str> {
        self.follow_up.as_deref()
    }
}

/// Dice that play one role.
#[derive(Clone, Debug)]
pub struct Group {
    role: Option<Phrase>,
    sign: Option<char>,
    dice: Vec<ShownDie>,
}

impl Group {
    /// What the game calls these dice, or their notation in a MOD. Ordinary dice have no name.
    pub fn role(&self) -> Option<&Phrase> {
        self.role.as_ref()
    }

    /// `+` or `-`, where the dice are added to the roll or taken from it.
    pub fn sign(&self) -> Option<char> {
        self.sign
    }

    /// Its dice, of which there is one at least. A die that was rerolled, or exploded, is followed by the new one.
    pub fn dice(&self) -> &[ShownDie] {
        &self.dice
    }

    pub(super) fn new(dice: impl IntoIterator<Item = ShownDie>) -> Self {
        Self { role: None, sign: None, dice: dice.into_iter().collect() }
    }

    pub(super) fn of_faces(faces: impl IntoIterator<Item = i64>) -> Self {
        Self::new(faces.into_iter().map(ShownDie::new))
    }

    pub(super) fn named(self, role: Phrase) -> Self {
        Self { role: Some(role), ..self }
    }

    pub(super) fn playing(self, role: &str) -> Self {
        self.named(phrase!(format!("system-role-{role}")))
    }

    pub(super) fn signed(self, sign: i64) -> Self {
        Self { sign: Some(if sign < 0 { '-' } else { '+' }), ..self }
    }

    /// Marks the dice that count, by their faces.
    pub(super) fn marked(mut self, mark: impl Fn(i64) -> Mark) -> Self {
        self.dice.iter_mut().filter(|die| die.kept).for_each(|die| die.mark = mark(die.face));
        self
    }
}

/// One die of a [`Group`].
#[derive(Clone, Debug)]
pub struct ShownDie {
    face: i64,
    /// What stands on the face, where that is not its number.
    symbols: Option<Box<Phrase>>,
    pub(super) kept: bool,
    exploded: bool,
    mark: Mark,
}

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

impl ShownDie {
    /// The number that was drawn.
    pub fn face(&self) -> i64 {
        self.face
    }

    /// What to show: the number, or the digits or symbols that stand on that face.
    pub fn text(&self) -> Phrase {
        self.symbols.as_deref().cloned().unwrap_or_else(|| Phrase::text(self.face.to_string()))
    }

    /// Whether it counts, and was not dropped or rerolled.
    pub fn is_kept(&self) -> bool {
        self.kept
    }

    /// Whether it brought another die.
    pub fn exploded(&self) -> bool {
        self.exploded
    }

    /// Whether it was counted as a success.
    pub fn is_success(&self) -> bool {
        matches!(self.mark, Mark::Success | Mark::HighSuccess)
    }

    /// Whether it took a success away.
    pub fn is_failure(&self) -> bool {
        self.mark == Mark::Failure
    }

    /// Whether the game makes something of this face, for better or worse.
    pub fn critical(&self) -> Option<Critical> {
        match self.mark {
            Mark::High | Mark::HighSuccess => Some(Critical::Success),
            Mark::Low => Some(Critical::Failure),
            Mark::Plain | Mark::Success | Mark::Failure => None,
        }
    }

    pub(super) fn new(face: i64) -> Self {
        Self { face, symbols: None, kept: true, exploded: false, mark: Mark::Plain }
    }

    pub(super) fn showing(self, symbols: Phrase) -> Self {
        Self { symbols: Some(Box::new(symbols)), ..self }
    }

    pub(super) fn dropped(self) -> Self {
        Self { kept: false, ..self }
    }

    pub(super) fn exploding(self) -> Self {
        Self { exploded: true, ..self }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for group in &self.groups {
            group.sign.iter().try_for_each(|sign| write!(f, "{sign} "))?;
            group.role.iter().try_for_each(|role| write!(f, "{role} "))?;
            write!(f, "[{}] ", group.dice.iter().map(in_english).collect::<Vec<_>>().join(", "))?;
        }
        if self.modifier != 0 {
            write!(f, "{} {} ", if self.modifier < 0 { '-' } else { '+' }, self.modifier.unsigned_abs())?;
        }
        write!(f, "= {}", self.total)?;
        self.verdict().iter().try_for_each(|verdict| write!(f, ": {verdict}"))
    }
}

fn in_english(die: &ShownDie) -> String {
    let text = format!("{}{}", die.text(), if die.exploded { "!" } else { "" });
    if die.kept { text } else { format!("~{text}~") }
}
