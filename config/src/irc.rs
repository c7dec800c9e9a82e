//! The settings of an IRC network.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use crate::secrets::UNREAD;
use crate::values::{self, Secret};

/// `[irc.NAME]`
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Irc {
    /// The server's host name or address.
    #[serde(deserialize_with = "values::host")]
    pub server: String,
    #[serde(default, deserialize_with = "values::between::<_, 1, 65_535>")]
    port: Option<u64>,
    /// Whether the connection is encrypted.
    #[serde(default = "values::yes")]
    pub tls: bool,
    /// Certificates to trust beside the system's, in PEM.
    pub ca_file: Option<PathBuf>,
    /// The server's password.
    pub password: Option<Secret>,
    #[serde(default, deserialize_with = "values::irc_account")]
    sasl_account: Option<String>,
    sasl_password: Option<Secret>,
    /// The bot's own certificate, in PEM.
    pub certificate_file: Option<PathBuf>,
    /// The certificate's private key, if it is in a file of its own.
    pub certificate_key_file: Option<PathBuf>,
    /// Commands for the server, sent before any channel is joined.
    #[serde(default, deserialize_with = "values::irc_lines")]
    pub on_connect: Vec<Secret>,
    /// The bot's nick.
    #[serde(default = "usual_nick", deserialize_with = "values::nick")]
    pub nick: String,
    /// The channels to join.
    #[serde(default, deserialize_with = "values::channels")]
    pub channels: Vec<String>,
    channel_keys: Option<Secret>,
    /// The accounts and masks whose invitations to other channels are accepted, or `*`.
    #[serde(default, deserialize_with = "values::irc_inviters")]
    pub invites_from: Vec<String>,
    /// The nicks of bots that pass on what players say elsewhere.
    #[serde(default, deserialize_with = "values::nicks")]
    pub relays: Vec<String>,
    /// The most lines a second, beside the limit on what the server has not confirmed; 0 for neither.
    #[serde(default, deserialize_with = "values::rate")]
    pub lines_per_second: Option<f64>,
    /// Whether replies use bold and colours, which some channels forbid.
    #[serde(default = "values::yes")]
    pub formatting: bool,
    #[serde(default, deserialize_with = "values::between::<_, 1, 3_600>")]
    ping_seconds: Option<u64>,
}

impl Irc {
    /// The port that is set, or else the usual one with or without TLS.
    pub fn port(&self) -> u16 {
        self.port.and_then(|port| port.try_into().ok()).unwrap_or(if self.tls { 6697 } else { 6667 })
    }

    /// The account and the password for SASL PLAIN.
    pub fn sasl(&self) -> Option<(&str, &Secret)> {
        Some((self.sasl_account.as_ref().unwrap_or(&self.nick), self.sasl_password.as_ref()?))
    }

    /// Channels and their keys, which are secrets.
    pub fn channel_keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.key_entries().filter_map(channel_and_key)
    }

    /// The silence after which the server is pinged, which is also its time to answer.
    pub fn ping_interval(&self) -> Duration {
        Duration::from_secs(self.ping_seconds.unwrap_or(60))
    }

    /// The rules that span several keys.
    pub(crate) fn check(&self, name: &str) -> Result<(), String> {
        let fault = if self.ca_file.is_some() && !self.tls {
            "ca_file` is set, but `tls` is false; keep one"
        } else if self.certificate_file.is_some() && !self.tls {
            "certificate_file` is set, but `tls` is false; keep one"
        } else if self.certificate_key_file.is_some() && self.certificate_file.is_none() {
            "certificate_file` is missing; `certificate_key_file` needs it"
        } else if self.key_entries().any(|entry| entry != UNREAD && channel_and_key(entry).is_none()) {
            "channel_keys` must be channels, each with its key, such as \"#one key, #two key\""
        } else {
            return Ok(());
        };
        Err(format!("`irc.{name}.{fault}"))
    }

    /// Refuses an account that nothing logs in to. A command that reads no secrets does not ask.
    pub(crate) fn check_secrets(&self, name: &str) -> Result<(), String> {
        if self.sasl_account.is_some() && self.sasl_password.is_none() && self.certificate_file.is_none() {
            return Err(format!("`irc.{name}.sasl_password` is missing; add it, or remove `sasl_account`"));
        }
        Ok(())
    }

    fn key_entries(&self) -> impl Iterator<Item = &str> {
        self.channel_keys.iter().flat_map(|keys| keys.expose().split(','))
    }
}

fn channel_and_key(entry: &str) -> Option<(&str, &str)> {
    let mut words = entry.split_whitespace();
    let channel = words.next()?;
    let key = words.next()?;
    (channel.starts_with(['#', '&', '+', '!']) && key.len() <= 200 && words.next().is_none()).then_some((channel, key))
}

fn usual_nick() -> String {
    "dicegate".to_owned()
}
