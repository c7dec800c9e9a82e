//! A player's last rolls in a place. They are at hand in memory, and saved with the history's next batch.

use dicegate_engine::games::{Game, Thrown};
use dicegate_engine::{Plan, Reader};
use quick_cache::Weighter;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Again, Audience, Context, Shape};
use crate::store::{self, DAY, Note, NoteKey, Owner};

/// A game by post may wait weeks for its next roll.
const KEPT_FOR: i64 = 30 * DAY;

#[derive(Clone, Default)]
pub struct Memory {
    pub last: Option<(Again, Audience)>,
    /// For each game that allows a reroll after the dice are seen, what that needs.
    pub thrown: Vec<Rerollable>,
}

#[derive(Clone)]
pub struct Rerollable {
    pub thrown: Thrown,
    pub audience: Audience,
    /// They were rolled in a spoiler.
    pub is_hidden: bool,
}

/// The last roll, as it is saved. It is read anew from its message.
#[derive(Serialize, Deserialize)]
pub struct SavedRoll {
    pub message: String,
    pub shape: Shape,
    pub audience: Audience,
}

#[derive(Serialize, Deserialize)]
struct SavedDice {
    roll: String,
    faces: Vec<i64>,
    audience: Audience,
    is_hidden: bool,
}

/// Which of a player's notes: their last roll or, by a game's name, their dice.
type Slot<'a> = Option<&'a str>;

#[derive(Clone)]
pub struct Bytes;

impl Weighter<Owner, Memory> for Bytes {
    fn weight(&self, _: &Owner, memory: &Memory) -> u64 {
        // An action holds about as much as the message that it was read from.
        let last = memory.last.iter().map(|(again, _)| 2 * again.message.len());
        (700 + last.chain(memory.thrown.iter().map(|each| each.thrown.memory())).sum::<usize>()) as u64
    }
}

impl Memory {
    /// The text of each note that it is saved in.
    fn notes(&self) -> Vec<(Slot<'_>, String)> {
        let last = self.last.iter().map(|(again, audience)| {
            let saved = SavedRoll { message: again.message.clone(), shape: again.shape, audience: *audience };
            (None, store::text_of(&saved))
        });
        let dice = self.thrown.iter().map(|&Rerollable { ref thrown, audience, is_hidden }| {
            let saved = SavedDice { roll: thrown.text(), faces: thrown.faces().to_vec(), audience, is_hidden };
            (Some(thrown.game().name()), store::text_of(&saved))
        });
        last.chain(dice).filter_map(|(slot, text)| Some((slot, text.ok()?))).collect()
    }
}

impl Context {
    /// What is at hand of the player's last rolls here. The store may have more.
    pub fn memory(&self) -> Memory {
        self.services.memories.get(&self.account_here()).unwrap_or_default()
    }

    /// It waits for nothing, and a roll that is like the last one is not saved again.
    pub fn remember(&self, change: impl FnOnce(&mut Memory)) {
        let old = self.memory();
        let mut new = old.clone();
        change(&mut new);
        let before = old.notes();
        for (slot, value) in new.notes().into_iter().filter(|note| !before.contains(note)) {
            let note = Note { player: Some(self.account().clone()), value, expires: Some(store::now() + KEPT_FOR) };
            self.services.history.set_note(self.note_key(slot), (self.config.history.days > 0).then_some(note));
        }
        self.services.memories.insert(self.account_here(), new);
    }

    pub async fn saved_roll(&self) -> store::Result<Option<SavedRoll>> {
        self.saved(None).await
    }

    /// The dice of the player's last roll of a game here, unless they have been rerolled.
    pub async fn rerollable(&self, game: &Game) -> store::Result<Option<Rerollable>> {
        if let Some(dice) = self.memory().thrown.into_iter().find(|each| each.thrown.game() == game) {
            return Ok(Some(dice));
        }
        Ok(self.saved(Some(game.name())).await?.and_then(|SavedDice { roll, faces, audience, is_hidden }| {
            let thrown = Plan::read(&roll, &self.games(), Reader::default()).ok()?.fallen(faces)?;
            Some(Rerollable { thrown, audience, is_hidden })
        }))
    }

    /// Dice are rerolled only once.
    pub fn forget_dice(&self, game: &Game) {
        self.remember(|memory| memory.thrown.retain(|each| each.thrown.game() != game));
        self.services.history.set_note(self.note_key(Some(game.name())), None);
    }

    async fn saved<T: DeserializeOwned>(&self, slot: Slot<'_>) -> store::Result<Option<T>> {
        self.services.history.flush(None).await?;
        let note = self.store().read_note(&self.note_key(slot)).await?;
        Ok(note.and_then(|note| serde_json::from_str(&note.value).ok()))
    }

    fn note_key(&self, slot: Slot<'_>) -> NoteKey {
        let place = self.message.place.to_string();
        match slot {
            None => NoteKey { place, kind: "last roll", name: self.account().to_string() },
            Some(game) => NoteKey { place, kind: "dice to reroll", name: format!("{} {game}", self.account()) },
        }
    }

    fn account_here(&self) -> Owner {
        Owner::PlayerIn(self.message.place.clone(), self.account().clone())
    }
}
