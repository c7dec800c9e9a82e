//! The bot's own words, from `words/`.

use dicegate_engine::words::Catalog;

pub static CATALOG: Catalog =
    dicegate_engine::catalog!("bot", "commands", "evening", "help", "macros", "odds", "settings", "sheets");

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
    fn both_languages_are_complete() {
        assert_eq!(CATALOG.faults(), [""; 0]);
    }

    /// Messages that are named after commands are checked with the commands.
    #[test]
    fn every_message_that_is_named_exists_and_every_message_is_used() {
        let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let named = sources.split("phrase!(").filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
        assert_eq!(named.filter(|id| id.contains('-') && !CATALOG.has(id)).collect::<Vec<_>>(), [""; 0]);

        let is_built = |id: &str| ["about-", "name-", "field-", "topic-"].iter().any(|stem| id.starts_with(stem));
        let messages = self::sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("words"));
        let is_named = |id: &str| sources.contains(&format!("\"{id}\"")) || messages.contains(&format!("{{ {id} }}"));
        let unused = CATALOG.messages().into_keys().filter(|id| !is_built(id) && !is_named(id));
        assert_eq!(unused.collect::<Vec<_>>(), [""; 0]);
    }
}
