//! Finds the sources, merges them and checks the whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use figment::value::{Dict, Map};
use figment::{Figment, Metadata, Profile, Provider};

use crate::environment::{self, Variable};
use crate::error::Error;
use crate::settings::Settings;
use crate::{file, secrets};

const USUAL_FILES: [&str; 2] = ["dicegate.toml", "/etc/dicegate/dicegate.toml"];

/// Where settings come from.
#[derive(Clone)]
pub struct Sources {
    file: Option<PathBuf>,
    environment: BTreeMap<String, String>,
    read_secrets: bool,
    read_store_url: bool,
}

/// Settings, with what an operator may want to know about their origin.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The settings.
    pub settings: Settings,
    /// The file that was read, if any.
    pub file: Option<PathBuf>,
    /// Variables that start with `DICEGATE_` and were left alone, being nothing like a setting.
    pub ignored_variables: Vec<String>,
}

impl Sources {
    /// This file and these variables, and nothing else.
    pub fn new(file: Option<PathBuf>, environment: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { file, environment: environment.into_iter().collect(), read_secrets: true, read_store_url: true }
    }

    /// The process's environment, and `file` or else the first of the usual files that exists.
    pub fn of_this_process(file: Option<PathBuf>) -> Self {
        let file = file.or_else(|| USUAL_FILES.iter().map(PathBuf::from).find(|path| path.exists()));
        let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self::new(file, std::env::vars_os().map(|(name, value)| (text(name), text(value))))
    }

    /// Neither reads the files of secrets nor asks for missing ones, for a command that connects to nothing.
    pub fn without_secrets(self) -> Self {
        Self { read_secrets: false, read_store_url: false, ..self }
    }

    /// As [`without_secrets`](Self::without_secrets), for a command that opens only the store.
    pub fn for_the_store(self) -> Self {
        Self { read_secrets: false, read_store_url: true, ..self }
    }

    /// Reads and checks the settings.
    pub fn load(&self) -> Result<Loaded, Error> {
        let origin = self.file.as_ref().map_or("the environment".to_owned(), |path| path.display().to_string());
        let mut from_file = Dict::new();
        if let Some(path) = &self.file {
            from_file = file::read(path)?;
            let credentials = self.environment.get("CREDENTIALS_DIRECTORY").map(Path::new);
            secrets::anchor_paths(&mut from_file, path.parent().unwrap_or(Path::new("")), credentials);
        }
        let mut figment = Figment::from(self.layer(&origin, from_file.clone())?);
        let mut ignored_variables = Vec::new();
        for (name, value) in &self.environment {
            match environment::read(name, value, &from_file) {
                Variable::Setting(dict) => figment = figment.merge(self.layer(&format!("the variable {name}"), dict)?),
                Variable::Stray => ignored_variables.push(name.clone()),
                Variable::Foreign => {}
            }
        }
        if !self.read_secrets && figment.contains("discord") {
            figment = figment.join(("discord.token", secrets::UNREAD));
        }
        let mut settings: Settings =
            figment.extract_lossy().map_err(|error| Error::from_figment(&error, &origin, &from_file))?;
        settings.state_dir = settings.state_dir.or_else(|| self.usual_state_dir());
        check(&settings, self.read_secrets).map_err(|message| Error::new(&origin, message))?;
        Ok(Loaded { settings, file: self.file.clone(), ignored_variables })
    }

    fn layer(&self, origin: &str, mut dict: Dict) -> Result<Layer, Error> {
        let read = |section: &str| if section == "store" { self.read_store_url } else { self.read_secrets };
        secrets::resolve(&mut dict, read).map_err(|message| Error::new(origin, message))?;
        Ok(Layer { origin: origin.to_owned(), dict })
    }

    fn usual_state_dir(&self) -> Option<PathBuf> {
        let from_systemd =
            self.environment.get("STATE_DIRECTORY").and_then(|paths| std::env::split_paths(paths).next());
        from_systemd.filter(|path| path.is_absolute()).or_else(|| Some(dirs::data_dir()?.join("dicegate")))
    }
}

/// The rules that span several keys.
fn check(settings: &Settings, needs_secrets: bool) -> Result<(), String> {
    let names =
        settings.irc.keys().map(|name| ("irc", name)).chain(settings.matrix.keys().map(|name| ("matrix", name)));
    for (platform, name) in names {
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
            return Err(format!("the name in `{platform}.{name}` must be letters, digits, `-` and `_`"));
        }
    }
    settings.discord.iter().try_for_each(crate::Discord::check)?;
    for (name, account) in &settings.matrix {
        account.check(name, needs_secrets)?;
        if settings.state_dir.is_none() {
            return Err("`state_dir` is missing; Matrix keeps its session there".into());
        }
    }
    for (name, network) in &settings.irc {
        network.check(name)?;
        if needs_secrets {
            network.check_secrets(name)?;
        }
    }
    Ok(())
}

/// One source, under the name by which faults in it are reported.
struct Layer {
    origin: String,
    dict: Dict,
}

impl Provider for Layer {
    fn metadata(&self) -> Metadata {
        Metadata::named(self.origin.clone())
    }

    fn data(&self) -> Result<Map<Profile, Dict>, figment::Error> {
        Ok(Profile::Default.collect(self.dict.clone()))
    }
}
