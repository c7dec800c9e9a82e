//! The `_file` twin of each secret, and paths that are relative to the settings file.

use std::path::Path;

use figment::value::{Dict, Value};

use crate::file;

/// The sections that hold secrets, whether they have a name, and their secrets.
const SECRETS: &[(&str, bool, &[&str])] = &[
    ("irc", true, &["password", "sasl_password", "channel_keys"]),
    ("matrix", true, &["password", "token", "recovery_key"]),
    ("discord", false, &["token"]),
];

/// Stands in for a secret that nothing will use.
pub(crate) const UNREAD: &str = "unread";

/// Whether a key of this name is a secret in some section.
pub(crate) fn has_twin(key: &str) -> bool {
    SECRETS.iter().any(|(_, _, secrets)| secrets.contains(&key))
}

/// Makes the paths of one source start from `folder`.
pub(crate) fn anchor_paths(dict: &mut Dict, folder: &Path) {
    for (key, value) in dict {
        match value {
            Value::Dict(_, inner) => anchor_paths(inner, folder),
            Value::String(_, path) if key.ends_with("_file") || key.ends_with("_dir") => {
                *path = folder.join(&*path).to_string_lossy().into_owned();
            }
            _ => {}
        }
    }
}

/// Replaces each `_file` twin in one source by its secret or, without `read`, by a stand-in.
pub(crate) fn resolve(dict: &mut Dict, read: bool) -> Result<(), String> {
    for &(platform, named, secrets) in SECRETS {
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
        if text.trim().is_empty() || text.contains('\n') {
            return Err(format!("{key} names a file that must hold one line, the {secret}"));
        }
        if section.insert(secret.to_owned(), text.into()).is_some() {
            return Err(format!("{key} and `{place}.{secret}` are both set; keep one"));
        }
    }
    Ok(())
}
