//! The adapters that the settings ask for.

use dicegate_adapters::{Adapter, Failure};
use dicegate_config::Settings;

pub type Adapters = Vec<Box<dyn Adapter>>;

/// Prepares them without connecting, so that `check` finds all that can be found beforehand.
pub fn configured(settings: &Settings) -> Result<Adapters, Failure> {
    for (platform, wanted, built) in [
        ("irc", !settings.irc.is_empty(), cfg!(feature = "irc")),
        ("matrix", !settings.matrix.is_empty(), cfg!(feature = "matrix")),
        ("discord", settings.discord.is_some(), cfg!(feature = "discord")),
    ] {
        if wanted && !built {
            return Err(Failure::Lasting(format!(
                "`{platform}` is set, but this build lacks it; build with `--features {platform}`"
            )));
        }
    }
    #[allow(unused_mut, reason = "a build with no platform adds none")]
    let mut adapters = Adapters::new();
    #[cfg(feature = "irc")]
    for (name, network) in &settings.irc {
        adapters.push(Box::new(dicegate_adapters::irc::Irc::new(name, network)?));
    }
    #[cfg(feature = "matrix")]
    for (name, account) in &settings.matrix {
        let state_dir = settings.state_dir.clone().unwrap_or_default();
        adapters.push(Box::new(dicegate_adapters::matrix::Matrix::new(name, account, &state_dir)?));
    }
    #[cfg(feature = "discord")]
    if let Some(discord) = &settings.discord {
        adapters.push(Box::new(dicegate_adapters::discord::Discord::new(discord)));
    }
    Ok(adapters)
}
