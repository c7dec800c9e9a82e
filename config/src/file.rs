//! Reads the settings file, however an editor saved it.

use std::path::Path;
use std::{fs, io};

use figment::providers::{Format, Toml};
use figment::value::Dict;

use crate::error::Error;

/// Far more than any settings take; it keeps a wrong path from filling the memory.
const LARGEST_FILE: u64 = 5_000_000;

pub(crate) fn read(path: &Path) -> Result<Dict, Error> {
    let text = read_text(path).map_err(|cause| Error::new(path.display(), format!("cannot be read: {cause}")))?;
    Toml::from_str(&text).map_err(|error| {
        // The error's own text quotes the line, which may hold a password.
        let fault = error.span().map_or(0, |span| span.start);
        // An unquoted channel starts a comment, and the fault then shows only on a later line.
        let unquoted = text.get(..fault).and_then(|before| before.find("[#"));
        let before = text.get(..unquoted.unwrap_or(fault)).unwrap_or_default();
        let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
        let is_key = |key: &&str| !key.is_empty() && key.chars().all(|c| c.is_ascii_lowercase() || "._".contains(c));
        let key = line.split_once('=').map(|(key, _)| key.trim()).filter(is_key).map(|key| format!(", at `{key}`"));
        let cause = match line {
            _ if unquoted.is_some() => "a channel needs quotes, as in [\"#my-table\"]".to_owned(),
            _ if line.starts_with("```") => "it is the mark of a Markdown code block; remove such lines".to_owned(),
            _ if line.contains(['“', '”', '‘', '’']) => {
                "it has curly quotes; use straight ones (\")".to_owned()
            }
            _ if line.contains('\u{a0}') => "it has a no-break space; use a plain one".to_owned(),
            _ => error.message().lines().collect::<Vec<_>>().join("; "),
        };
        let number = before.matches('\n').count() + 1;
        Error::new(path.display(), format!("line {number} is not TOML{}: {cause}", key.unwrap_or_default()))
    })
}

/// The text of a file, with LF ending its lines.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    io::copy(&mut io::Read::take(fs::File::open(path)?, LARGEST_FILE + 1), &mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("it is larger than 5 MB; check the path"));
    }
    let text = dicegate_encoding::decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
