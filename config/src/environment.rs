//! Settings from the environment: `DICEGATE_IRC__LIBERA__NICK` is `nick` in `[irc.libera]`.
//!
//! figment's own provider would miss `[irc.Libera]`, and read the password `012345` as a number.

use figment::value::{Dict, Value};

const PREFIX: &str = "DICEGATE_";
const TOP_KEYS: &[&str] = &[
    "state", "log", "metrics", "limits", "store", "history", "defaults", "macros", "systems", "irc", "matrix",
    "discord", "access",
];

pub(crate) enum Variable {
    Setting(Dict),
    /// It has our prefix, but is nothing like a setting. Kubernetes makes such variables for a
    /// service named dicegate.
    Stray,
    Foreign,
}

/// Reads one variable. Its keys take the spelling that they have in `file`.
pub(crate) fn read(name: &str, value: &str, file: &Dict) -> Variable {
    let Some(key) = name.strip_prefix(PREFIX).map(str::to_lowercase) else { return Variable::Foreign };
    if !key.contains("__") && !TOP_KEYS.iter().any(|top| key.starts_with(top)) {
        return Variable::Stray;
    }
    Variable::Setting(nest(&key, value, Some(file)))
}

fn nest(path: &str, value: &str, file: Option<&Dict>) -> Dict {
    let (first, rest) = path.split_once("__").map_or((path, None), |(first, rest)| (first, Some(rest)));
    let in_file =
        file.and_then(|file| file.iter().find(|(key, _)| key.to_lowercase().replace(['-', '.'], "_") == first));
    let value = match rest {
        Some(rest) => nest(rest, value, in_file.and_then(|(_, inner)| inner.as_dict())).into(),
        None => Value::from(value),
    };
    Dict::from([(in_file.map_or(first, |(key, _)| key).to_owned(), value)])
}
