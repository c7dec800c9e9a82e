//! Where players' data is kept, and for how long.

use serde::Deserialize;

use crate::values::Secret;

/// `[store]`
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Store {
    /// `postgres://...` or `sqlite:PATH`; by default, `dicegate.db` in `state_dir`. It may hold a password.
    pub url: Option<Secret>,
}

/// `[history]`
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(default, deny_unknown_fields)]
pub struct History {
    /// How long a roll is kept; 0 keeps none.
    pub days: u32,
    /// The most rolls that are kept of one channel.
    pub rolls_per_channel: u32,
}

impl Default for History {
    fn default() -> Self {
        Self { days: 90, rolls_per_channel: 10_000 }
    }
}
