//! The code by which one account lets another be linked to it. The store has only its digest.

use dicegate_adapters::PlayerId;
use dicegate_engine::plain_text;
use rand::seq::IndexedRandom;

use crate::store::{self, MINUTE, Note, NoteKey, Store};

pub const MINUTES: i64 = 10;
const KIND: &str = "link code";
/// None of them looks like another. Sixteen of these thirty give 78 bits.
const SIGNS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 16;

/// It takes the place of the account's earlier code.
pub async fn issue(store: &Store, account: &PlayerId) -> store::Result<String> {
    let code: String = (0..LENGTH).filter_map(|_| SIGNS.choose(&mut rand::rng()).copied().map(char::from)).collect();
    let expires = Some(store::now() + MINUTES * MINUTE);
    let mut change = store.begin_for_good().await?;
    change.erase_notes_of(account, KIND).await?;
    change.write_note(&key(&code), &Note { player: Some(account.clone()), value: String::new(), expires }).await?;
    change.commit().await?;
    Ok(code)
}

/// The account that a code was given to. The code is spent whatever comes of it, since others may have seen it typed.
pub async fn redeem(store: &Store, typed: &str) -> store::Result<Option<PlayerId>> {
    let key = key(typed);
    if store.read_note(&key).await?.is_none() {
        return Ok(None);
    }
    let mut change = store.begin_for_good().await?;
    let note = change.take_note(&key).await?;
    change.commit().await?;
    Ok(note.and_then(|note| note.player))
}

/// Letter case, spaces and marks make no difference.
fn key(typed: &str) -> NoteKey {
    let code: String = plain_text(typed).to_uppercase().chars().filter(char::is_ascii_alphanumeric).collect();
    NoteKey { place: String::new(), kind: KIND, name: store::digest(&code) }
}
