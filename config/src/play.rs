//! The operator's part in play: what channels start with, macros and game systems. The names of
//! dialects and the rolls in here are checked by whoever knows dice.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{Settings, file};

/// `[defaults]`: the settings of a channel that has not set its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Defaults {
    /// `auto`, or a dialect's name.
    pub dialect: Option<String>,
    /// What commands start with.
    pub prefix: Option<String>,
    /// `en` or `fr`.
    pub lang: Option<String>,
    /// How tilttek's divisions round.
    pub rounding: Option<String>,
    /// Whether rolls inside a sentence are answered.
    pub inline: Option<bool>,
    /// Whether rolls are kept for `!history` and `!stats`.
    pub history: Option<bool>,
}

/// `[[macros]]`: a macro for every channel.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Macro {
    /// What it looks for.
    pub pattern: String,
    /// What it puts there.
    #[serde(alias = "cmd")]
    pub replacement: String,
    /// Whether the pattern is a regular expression.
    #[serde(default)]
    pub regexp: bool,
    /// The dialect of the replacement; by default, the one that reads it under `[defaults]`.
    pub dialect: Option<String>,
}

/// `[systems.WORD]`: a game system that is a roll and a table of verdicts.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    /// The game's name.
    pub title: Option<String>,
    /// The roll. `{n}` in it stands for a number that the player gives.
    pub roll: String,
    /// The roll's dialect; by default `auto`.
    pub dialect: Option<String>,
    /// The first that the total fits is the verdict.
    #[serde(default)]
    pub verdicts: Vec<Band>,
}

/// A row of a [`System`]'s table.
#[derive(Clone, Debug, Deserialize)]
pub struct Band {
    /// The lowest total that fits.
    pub from: Option<i64>,
    /// The highest.
    pub to: Option<i64>,
    /// What to say.
    pub text: String,
    /// What to say in other languages, by their codes.
    #[serde(flatten)]
    pub translations: BTreeMap<String, String>,
}

impl Settings {
    /// The path and the text of each `.toml` file in `systems_dir`, in order of their names. Hidden ones are left out.
    pub fn system_files(&self) -> Result<Vec<(PathBuf, String)>, String> {
        let Some(folder) = &self.systems_dir else { return Ok(Vec::new()) };
        let unreadable = |path: &Path, cause| format!("`systems_dir`: {} cannot be read: {cause}", path.display());
        let paths = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<_> = paths.map_err(|cause: io::Error| unreadable(folder, cause))?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.ends_with(".toml") && !name.starts_with('.')
        });
        paths.sort();
        let read = |path: PathBuf| match file::read_text(&path) {
            Ok(text) => Ok((path, text)),
            Err(cause) => Err(unreadable(&path, cause)),
        };
        paths.into_iter().map(read).collect()
    }
}
