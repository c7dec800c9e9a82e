//! Adds a game to a place, within its limits.

use dicegate_engine::Budget;
use dicegate_engine::games::Game;
use dicegate_engine::text::plain_text;
use dicegate_engine::words::{Phrase, Worded};

use crate::command::{Cached, Features, GameFiles};
use crate::reply::Refusal;
use crate::store::{Owner, Store};
use crate::words::phrase;
use crate::work::FILES;

const MOST_GAMES: usize = 100;
/// The most memory that one place's games take, so that it cannot crowd the others out of the cache.
const MOST_BYTES: usize = 24 << 20;

/// Whether a file has the line that names a game.
pub fn recognises(bytes: &[u8]) -> bool {
    let names_it = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("name"));
    plain_text(&dicegate_formats::text(bytes)).split(['\n', '\r']).any(names_it)
}

pub fn load(bytes: &[u8], budget: &mut Budget) -> Result<Game, Phrase> {
    Game::load(&dicegate_formats::text(bytes), budget)
        .map_err(|fault| phrase!("import-nothing", cause = fault.phrase()))
}

/// Adds a game, and gives the one of its name that it replaces.
pub async fn save(store: &Store, owner: &Owner, game: &Game, features: Features) -> Result<Option<Game>, Refusal> {
    let name = game.name();
    if !features.leave_to_games(name) {
        return Err(phrase!("systems-name-taken", name).into());
    }
    let put = |GameFiles(all): &mut GameFiles| match all.insert(name.to_owned(), game.source().to_owned()) {
        None if all.len() > MOST_GAMES => Err(Refusal::from(phrase!("systems-limit", most = MOST_GAMES))),
        old => Ok(old.map(|file| Game::unread(name, file))),
    };
    // Reading every file is slow, so it is done on a copy while no other change has to wait.
    let mut copy = store.read(owner).await?;
    put(&mut copy)?;
    if FILES.run(async { GameFiles::bytes(&copy.games()) }).await > MOST_BYTES {
        return Err(phrase!("systems-too-costly").into());
    }
    store.update(owner, put).await
}
