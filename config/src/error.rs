//! Faults in the settings, in words that name the key and where it was set, and never its value.

use figment::error::Kind;
use figment::value::Dict;

/// Why the settings were refused.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {message}")]
pub struct Error {
    /// The file or the environment variable.
    origin: String,
    message: String,
}

impl Error {
    pub(crate) fn new(origin: impl ToString, message: impl Into<String>) -> Self {
        Self { origin: origin.to_string(), message: message.into() }
    }

    /// A missing key is blamed on `file_name` if its section is in `file`, whatever else adds to it.
    pub(crate) fn from_figment(error: &figment::Error, file_name: &str, file: &Dict) -> Self {
        let key = error.path.join(".");
        let message = match &error.kind {
            _ if lacks_a_name(error) => {
                format!("`{key}` must be in a section with a name of your choice, such as [{}.main]", error.path[0])
            }
            Kind::UnknownField(name, known) => format!("`{key}` is not a setting; {}", suggest(name, known)),
            Kind::UnknownVariant(_, known) => format!("`{key}` must be one of {}", known.join(", ")),
            Kind::MissingField(name) => format!("`{key}.{name}` is missing; add it"),
            Kind::InvalidType(_, wanted) | Kind::InvalidValue(_, wanted) => {
                format!("`{key}` must be {}", in_words(wanted, &error.path))
            }
            Kind::Message(rule) => format!("`{key}` {rule}"),
            _ => format!("`{key}` has a value of the wrong kind"),
        };
        let in_file = error.path.iter().try_fold(file, |section, key| section.get(key)?.as_dict()).is_some();
        let source = error.metadata.as_ref().filter(|_| !(error.missing() && in_file));
        Self::new(source.map_or(file_name, |metadata| &metadata.name), message)
    }
}

/// Whether keys stand straight in `[irc]` or `[matrix]`, where a network or an account should.
fn lacks_a_name(error: &figment::Error) -> bool {
    let is_named = error.path.first().is_some_and(|section| section == "irc" || section == "matrix");
    is_named && error.path.len() <= 2 && matches!(error.kind, Kind::InvalidType(..) | Kind::InvalidLength(..))
}

fn suggest(unknown: &str, known: &[&str]) -> String {
    let unknown = unknown.to_lowercase();
    let twins = known.iter().filter(|key| crate::secrets::has_twin(key)).map(|secret| format!("{secret}_file"));
    let known: Vec<_> = known.iter().map(|key| (*key).to_owned()).chain(twins).collect();
    let nearest = known.iter().map(|key| (strsim::damerau_levenshtein(&unknown, key), key)).min();
    match nearest.filter(|(distance, _)| *distance <= 2) {
        Some((_, key)) => format!("did you mean `{key}`?"),
        None => format!("the keys here are {}", known.join(", ")),
    }
}

/// What serde expected, as an operator would say it.
fn in_words(wanted: &str, path: &[String]) -> String {
    match wanted {
        _ if wanted.starts_with("struct") || wanted == "a map" => format!("a section, written [{}]", path.join(".")),
        "a boolean" => "true or false".to_owned(),
        "a string" | "path string" => "text, in quotes".to_owned(),
        "enum LogLevel" => "one of error, warn, info, debug".to_owned(),
        "enum LogFormat" => "text or json".to_owned(),
        "i64" => "a whole number".to_owned(),
        "a sequence" => "a list, in [ and ]".to_owned(),
        "u32" => format!("a whole number from 0 to {}", u32::MAX),
        _ => wanted.to_owned(),
    }
}
