//! The `_file` twin of each secret, and paths that are relative to the settings file.

use std::path::{Path, PathBuf};

use figment::value::{Dict, Value};

use crate::file;

/// The sections that hold secrets, whether they have a name, and their secrets.
const SECRETS: &[(&str, bool, &[&str])] = &[
    ("irc", true, &["password", "sasl_password", "channel_keys", SEVERAL_LINES]),
    ("matrix", true, &["password", "token", "recovery_key"]),
    ("discord", false, &["token"]),
    ("store", false, &["url"]),
];

/// The only secret that may have more than one line.
const SEVERAL_LINES: &str = "on_connect";

/// Stands in for a secret that nothing will use.
pub(crate) const UNREAD: &str = "unread";

/// Whether a key of this name is a secret in some section.
pub(crate) fn has_twin(key: &str) -> bool {
    SECRETS.iter().any(|(_, _, secrets)| secrets.contains(&key))
}

/// Makes the paths of one source start from `folder`.
///
/// Under systemd the daemon may not read a secret's own file, and is handed a copy among its
/// `credentials`: `secrets/discord` is there as `secrets_discord`, or else as `discord`.
pub(crate) fn anchor_paths(dict: &mut Dict, folder: &Path, credentials: Option<&Path>) {
    for (key, value) in dict {
        match value {
            Value::Dict(_, inner) => anchor_paths(inner, folder, credentials),
            Value::String(_, path) if key.ends_with("_file") || key.ends_with("_dir") => {
                let own = anchored(path, folder);
                let copy = credentials
                    .filter(|_| key.ends_with("_file"))
                    .and_then(|credentials| credential(&own, credentials));
                *path = copy.unwrap_or(own).to_string_lossy().into_owned();
            }
            Value::String(_, url) if key == "url" => {
                if let Some(path) = url.strip_prefix("sqlite:") {
                    *url = format!("sqlite:{}", anchored(path.strip_prefix("//").unwrap_or(path), folder).display());
                }
            }
            _ => {}
        }
    }
}

fn anchored(path: &str, folder: &Path) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| folder.join(path))
}

fn credential(file: &Path, credentials: &Path) -> Option<PathBuf> {
    let name = file.file_name()?.to_str()?;
    let folder = file.parent()?.file_name().unwrap_or_default().to_str()?;
    [format!("{folder}_{name}"), name.to_owned()]
        .map(|name| credentials.join(name))
        .into_iter()
        .find(|copy| copy.is_file())
}

/// Replaces each `_file` twin in one source by its secret or, in a section that it does not `read`,
/// by a stand-in.
pub(crate) fn resolve(dict: &mut Dict, read: impl Fn(&str) -> bool) -> Result<(), String> {
    for &(platform, named, secrets) in SECRETS {
        let read = read(platform);
        let Some(Value::Dict(_, section)) = dict.get_mut(platform) else { continue };
        if !named {
            resolve_section(section, platform, secrets, read)?;
            continue;
        }
        for (name, section) in section {
            if let Value::Dict(_, section) = section {
                resolve_section(section, &format!("{platform}.{name}"), secrets, read)?;
            }
        }
    }
    Ok(())
}

fn resolve_section(section: &mut Dict, place: &str, secrets: &[&str], read: bool) -> Result<(), String> {
    for &secret in secrets {
        let Some(twin) = section.remove(&format!("{secret}_file")) else { continue };
        let key = format!("`{place}.{secret}_file`");
        let path = twin.as_str().ok_or_else(|| format!("{key} must be a path, in quotes"))?;
        let text = if read { file::read_text(Path::new(path)) } else { Ok(UNREAD.to_owned()) };
        // The path is not repeated, as it may be the secret itself under the wrong key.
        let text = text.map_err(|cause| format!("{key} names a file that cannot be read: {cause}"))?;
        let text = text.trim_end_matches('\n');
        if secret == SEVERAL_LINES {
            if text.trim().is_empty() {
                return Err(format!("{key} names a file that is empty; it must hold IRC commands, a line each"));
            }
        } else if text.trim().is_empty() || text.contains('\n') {
            return Err(format!("{key} names a file that must hold one line, the {secret}"));
        }
        if section.insert(secret.to_owned(), text.into()).is_some() {
            return Err(format!("{key} and `{place}.{secret}` are both set; keep one"));
        }
    }
    Ok(())
}
