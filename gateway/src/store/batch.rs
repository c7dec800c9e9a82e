//! What rolls leave to be written later, in one transaction: past rolls, and notes.

use std::collections::HashMap;

use super::forgetting::Forgotten;
use super::history::{self, PastRoll};
use super::notes::{self, Note, NoteKey};
use super::{ROWS_AT_ONCE, Result, Store, in_time};

#[derive(Default)]
pub(super) struct Batch {
    pub rolls: Vec<PastRoll>,
    /// What each note last became, and when. It is erased if that is none.
    pub notes: HashMap<NoteKey, (Option<Note>, i64)>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.rolls.len() + self.notes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Store {
    /// Writes a batch, less what another process has been asked to forget meanwhile.
    pub(super) async fn write_batch(&self, batch: &mut Batch) -> Result<()> {
        let _lock = self.lock_for_writing().await?;
        let mut transaction = in_time(self.writer().await?.begin()).await?;
        let forgotten = Forgotten::read(&mut transaction).await?;
        batch.rolls.retain(|roll| !forgotten.covers(&roll.player, roll.at));
        batch.notes.retain(|_, (note, at)| {
            note.as_ref().and_then(|note| note.player.as_ref()).is_none_or(|player| !forgotten.covers(player, *at))
        });
        history::insert(&mut transaction, &self.location, &batch.rolls).await?;
        let mut written = Vec::new();
        for (key, (note, _)) in &batch.notes {
            match note {
                Some(note) => written.push((key, note)),
                None => drop(notes::take(&mut transaction, key).await?),
            }
        }
        for some in written.chunks(ROWS_AT_ONCE) {
            notes::write(&mut transaction, &self.location, some).await?;
        }
        in_time(transaction.commit()).await
    }
}
