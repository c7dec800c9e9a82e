//! The settings of a Matrix account.

use serde::Deserialize;
use url::Url;

use crate::values::{self, Secret};

/// `[matrix.NAME]`. Exactly one of `password` and `token` is set.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Matrix {
    /// The address of the client API, or of the server whose `.well-known` gives that.
    #[serde(deserialize_with = "values::homeserver")]
    pub homeserver: Url,
    /// The bot's full user id.
    #[serde(deserialize_with = "values::matrix_user")]
    pub user: String,
    /// The account's password.
    pub password: Option<Secret>,
    /// An access token.
    pub token: Option<Secret>,
    /// Opens the account's cross-signing keys to a new install.
    pub recovery_key: Option<Secret>,
    /// The servers and users whose invitations are accepted, or `*`; by default, its own server.
    #[serde(default, deserialize_with = "values::inviters")]
    pub invites_from: Option<Vec<String>>,
    /// The users that pass on what players say elsewhere.
    #[serde(default, deserialize_with = "values::matrix_users")]
    pub relays: Vec<String>,
    /// Whether replies are `m.notice`, which some bridges drop, or else `m.text`.
    #[serde(default = "values::yes")]
    pub notices: bool,
}

impl Matrix {
    /// The rules that span several keys.
    pub(crate) fn check(&self, name: &str, needs_secrets: bool) -> Result<(), String> {
        match (&self.password, &self.token) {
            (None, None) if needs_secrets => Err(format!("`matrix.{name}.password` is missing; add it, or a `token`")),
            (Some(_), Some(_)) => Err(format!("`matrix.{name}.password` and `token` are both set; keep one")),
            _ => Ok(()),
        }
    }
}
