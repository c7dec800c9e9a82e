//! A channel's turn order.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::store::Document;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnOrder {
    /// In the order of their turns.
    pub fighters: Vec<Fighter>,
    /// 0 until the fight starts.
    pub round: u32,
    /// Whose turn it is, once it has.
    pub turn: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub total: f64,
    /// What the total owes to anything but dice. It settles a tie, and then a lot does.
    pub bonus: f64,
    pub lot: u32,
}

impl Document for TurnOrder {
    const KIND: &'static str = "turn order";
    const IS_SMALL: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        let turn = self.fighters.get(self.turn).filter(|_| self.round > 0);
        let fighters = self.fighters.iter().map(|fighter| (fighter.name.clone(), fighter.total.to_string()));
        fighters.chain(turn.map(|fighter| ("▶".into(), fighter.name.clone()))).collect()
    }
}

impl TurnOrder {
    /// Whoever has the turn keeps it.
    pub fn insert(&mut self, fighter: Fighter) -> usize {
        let key = |fighter: &Fighter| (fighter.total, fighter.bonus, fighter.lot);
        let index =
            self.fighters.partition_point(|other| key(other).partial_cmp(&key(&fighter)) != Some(Ordering::Less));
        self.turn += usize::from(self.round > 0 && index <= self.turn);
        self.fighters.insert(index, fighter);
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
    }
}
