//! The bot's own words. Each feature has its own, and those that several use are here.

use std::collections::HashMap;
use std::sync::LazyLock;

use dicegate_engine::words::Catalog;

pub static CATALOG: Catalog = dicegate_engine::catalog!(
    "src/words",
    "src/features/clocks",
    "src/features/deck",
    "src/features/fights",
    "src/features/games",
    "src/features/help",
    "src/features/history",
    "src/features/link",
    "src/features/macros",
    "src/features/mute",
    "src/features/odds",
    "src/features/picks",
    "src/features/privacy",
    "src/features/rolls",
    "src/features/secrets",
    "src/features/settings",
    "src/features/sheet_rolls",
    "src/features/sheets",
    "src/features/tables",
    "src/features/translate",
    "src/features/undo"
);
/// It is small, as it is read in every language.
static TYPED: Catalog = dicegate_engine::catalog!("src/words/typed");

/// Whether a word in lower case is among those of a `typed-` message, in any language.
pub fn is_typed(id: &str, word: &str) -> bool {
    static WORDS: LazyLock<HashMap<&str, Vec<String>>> =
        LazyLock::new(|| TYPED.messages().into_keys().map(|id| (id, TYPED.words_of(id))).collect());
    WORDS.get(id).is_some_and(|words| words.iter().any(|known| known == word))
}

/// A phrase of the gateway's catalog: `phrase!("saved", count, name = "x")`.
macro_rules! phrase {
    ($($message:tt)*) => { dicegate_engine::phrase_of!($crate::words::CATALOG, $($message)*) };
}
pub(crate) use phrase;

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn sources(folder: &Path) -> String {
        let read = |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
        folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }

    #[test]
    fn every_language_is_complete() {
        assert_eq!(TYPED.faults(), [""; 0]);
        assert_eq!(CATALOG.faults(), [""; 0]);
    }

    /// Messages that are named after commands are checked with the commands.
    #[test]
    fn every_message_that_is_named_exists_and_every_message_is_used() {
        let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let named = sources.split("phrase!(").filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
        assert_eq!(named.filter(|id| id.contains('-') && !CATALOG.has(id)).collect::<Vec<_>>(), [""; 0]);

        let is_built = |id: &str| ["about-", "name-", "field-", "topic-"].iter().any(|stem| id.starts_with(stem));

        let is_named = |id: &str| sources.contains(&format!("\"{id}\"")) || sources.contains(&format!("{{ {id} }}"));
        let unused = CATALOG.messages().into_keys().filter(|id| !is_built(id) && !is_named(id));
        assert_eq!(unused.collect::<Vec<_>>(), [""; 0]);
    }
}
