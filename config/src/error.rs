//! Faults in the settings, in words that name the key and where it was set, and never its value.

use figment::error::Kind;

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

    /// `fallback` is the origin of a fault that no source owns, such as a missing key.
    pub(crate) fn from_figment(error: &figment::Error, fallback: &str) -> Self {
        let key = error.path.join(".");
        let message = match &error.kind {
            Kind::UnknownField(name, known) => format!("`{key}` is not a setting; {}", suggest(name, known)),
            Kind::UnknownVariant(_, known) => format!("`{key}` must be one of {}", known.join(", ")),
            Kind::MissingField(name) => format!("`{key}.{name}` is missing; add it"),
            Kind::InvalidType(_, wanted) | Kind::InvalidValue(_, wanted) => {
                format!("`{key}` must be {}", in_words(wanted, &error.path))
            }
            Kind::Message(rule) => format!("`{key}` {rule}"),
            _ => format!("`{key}` has a value of the wrong kind"),
        };
        Self::new(error.metadata.as_ref().map_or(fallback, |metadata| &metadata.name), message)
    }
}

fn suggest(unknown: &str, known: &[&str]) -> String {
    let unknown = unknown.to_lowercase();
    let twins = known.iter().filter(|key| ["password", "token"].contains(key)).map(|secret| format!("{secret}_file"));
    let known: Vec<_> = known.iter().map(|key| (*key).to_owned()).chain(twins).collect();
    let nearest = known.iter().map(|key| (strsim::damerau_levenshtein(&unknown, key), key)).min();
    match nearest.filter(|(distance, _)| *distance <= 2) {
        Some((_, key)) => format!("did you mean `{key}`?"),
        None => format!("the keys here are {}", known.join(", ")),
    }
}

/// What serde expected, as an operator would say it.
fn in_words(wanted: &str, path: &[String]) -> String {
    match (wanted, path) {
        (_, [platform, ..]) if wanted.starts_with("struct") && path.len() == 2 => {
            format!("inside a section with a name of your choice, such as [{platform}.main]")
        }
        _ if wanted.starts_with("struct") || wanted == "a map" => format!("a section, written [{}]", path.join(".")),
        ("a boolean", _) => "true or false".to_owned(),
        ("a string" | "path string", _) => "text, in quotes".to_owned(),
        ("u32", _) => format!("a whole number from 0 to {}", u32::MAX),
        _ => wanted.to_owned(),
    }
}
