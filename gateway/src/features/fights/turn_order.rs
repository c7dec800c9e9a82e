//! A channel's turn order.

use std::cmp::Ordering;

use dicegate_engine::Number;
use dicegate_engine::sheets::{Level, find, fold};
use dicegate_engine::words::Phrase;
use serde::{Deserialize, Serialize};

use crate::store::Document;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnOrder {
    /// In the order of their turns.
    pub fighters: Vec<Fighter>,
    /// 0 until the fight starts.
    pub round: u32,
    /// Whose turn it is, once it has.
    pub turn: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub total: f64,
    /// What the total owes to anything but dice. It settles a tie, and then a lot does.
    pub bonus: f64,
    pub lot: u32,
    /// A monster's, and their maximum. A character's are on its sheet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_points: Option<(f64, f64)>,
    /// The digest of the id of a player who joined, which finds their sheet where its name does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
}

/// A condition. One that has ended is kept for a round, so that a step back finds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    /// The last round in which it holds on its fighter's turn.
    pub last_round: Option<u32>,
}

impl Fighter {
    pub fn level(&self) -> Option<Level> {
        let (value, max) = self.hit_points?;
        Some(Level { value: Number::from_f64(value).ok()?, max: Number::from_f64(max).ok() })
    }

    pub fn set_level(&mut self, Level { value, max }: Level) {
        self.hit_points = Some((value.to_f64(), max.unwrap_or(value).to_f64()));
    }
}

impl Document for TurnOrder {
    const KIND: &'static str = "turn order";
    const IS_SMALL: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        let mut shown = Vec::new();
        for Fighter { name, total, notes, .. } in self.fighters.iter().filter(|fighter| !fighter.is_hidden) {
            shown.push((name.clone(), total.to_string()));
            shown.extend(notes.iter().map(|note| (format!("{name}: {}", note.text), String::new())));
        }
        shown.extend(self.current().filter(|now| !now.is_hidden).map(|now| ("▶".into(), now.name.clone())));
        shown
    }
}

impl TurnOrder {
    /// Whoever has the turn.
    pub fn current(&self) -> Option<&Fighter> {
        self.fighters.get(self.turn).filter(|_| self.round > 0)
    }

    /// The fighter of a whole name, in which spaces make no difference.
    pub fn position(&self, name: &str) -> Option<usize> {
        let key = |name: &str| fold(name).replace(' ', "");
        self.fighters.iter().position(|fighter| key(&fighter.name) == key(name))
    }

    /// The fighter whom a player means. A refusal names none that is hidden, and only a game master finds one.
    pub fn find(&self, typed: &str, is_game_master: bool) -> Result<usize, Phrase> {
        if let Some(index) = self.position(typed).filter(|index| is_game_master || !self.fighters[*index].is_hidden) {
            return Ok(index);
        }
        let open: Vec<_> = self.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.is_hidden).collect();
        find(typed, open.iter().map(|(_, fighter)| &fighter.name)).map(|found| open[found].0)
    }

    /// The round of a fighter's turn that is under way or last was, which is 0 before their first.
    pub fn round_of(&self, index: usize) -> u32 {
        self.round.saturating_sub(u32::from(index > self.turn))
    }

    /// The notes that hold for a fighter, each with the number of its turns that are left.
    pub fn notes_of(&self, index: usize) -> impl Iterator<Item = (&str, Option<u32>)> {
        let (now, is_theirs) = (self.round_of(index), self.round > 0 && index == self.turn);
        let holding =
            self.fighters[index].notes.iter().filter(move |note| note.last_round.is_none_or(|last| last >= now));
        holding.map(move |note| (&*note.text, note.last_round.map(|last| last - now + u32::from(is_theirs))))
    }

    /// Tells whether there was a turn to go back to.
    pub fn step_back(&mut self) -> bool {
        match (self.round, self.turn) {
            (0 | 1, 0) => return false,
            (_, 0) => (self.round, self.turn) = (self.round - 1, self.fighters.len().saturating_sub(1)),
            _ => self.turn -= 1,
        }
        true
    }

    /// Whoever has the turn keeps it.
    pub fn insert(&mut self, fighter: Fighter) -> usize {
        let key = |fighter: &Fighter| (fighter.total, fighter.bonus, fighter.lot);
        let index =
            self.fighters.partition_point(|other| key(other).partial_cmp(&key(&fighter)) != Some(Ordering::Less));
        self.turn += usize::from(self.round > 0 && index <= self.turn);
        self.fighters.insert(index, fighter);
        index
    }

    /// Gives a fighter another place. If it was their turn and they move, it passes to whoever was next.
    pub fn replace(&mut self, old: usize, fighter: Fighter) -> usize {
        let had_the_turn = self.round > 0 && old == self.turn;
        self.fighters.remove(old);
        self.turn -= usize::from(old < self.turn);
        let index = self.insert(fighter);
        if had_the_turn && index == old {
            self.turn = index;
        } else if self.turn == self.fighters.len() {
            (self.round, self.turn) = (self.round.saturating_add(1), 0);
        }
        index
    }

    /// If it was their turn, it passes to the next.
    pub fn remove(&mut self, index: usize) -> Fighter {
        let removed = self.fighters.remove(index);
        self.turn -= usize::from(index < self.turn);
        if self.fighters.is_empty() {
            *self = Self::default();
        } else if self.turn == self.fighters.len() {
            self.round = self.round.saturating_add(1);
            self.turn = 0;
        }
        removed
    }

    pub fn advance(&mut self) {
        self.turn += 1;
        if self.round == 0 || self.turn >= self.fighters.len() {
            self.round = self.round.saturating_add(1);
            self.turn = 0;
        }
        let round = self.round;
        for fighter in &mut self.fighters {
            fighter.notes.retain(|note| note.last_round.is_none_or(|last| round <= last.saturating_add(2)));
        }
    }
}
