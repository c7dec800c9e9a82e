//! Single values, each checked as it is read, so that a fault is reported with its key.
//! No message here repeats the value: it may be a secret in the wrong place.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use secrecy::{ExposeSecret, SecretString};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use url::Url;

/// A password or a token. It does not show in debugging output.
#[derive(Clone)]
pub struct Secret(SecretString);

impl Secret {
    /// The secret itself, for the platform that it belongs to and for nothing else.
    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.expose() == other.expose()
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let is_one_line = |text: &str| !text.trim().is_empty() && !text.contains(is_invisible);
        text(from, is_one_line, "must be one line of text, not empty, and with no invisible character")
            .map(|text| Self(text.into()))
    }
}

/// Copying from a web page can bring a zero-width character along.
fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

/// Lines for an IRC server, as one text or as a list. Blank ones are skipped.
pub(crate) fn irc_lines<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Secret>, D::Error> {
    const RULE: &str = "must be at most 20 IRC commands, a line each, of at most 400 bytes and with no invisible \
        character, such as \"PRIVMSG NickServ :IDENTIFY password\"";
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        List(Vec<String>),
        Text(String),
    }
    let text = match Written::deserialize(from).map_err(|_| Error::custom(RULE))? {
        Written::List(lines) => lines.join("\n"),
        Written::Text(text) => text,
    };
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_command = |line: &&str| {
        let name = line.strip_prefix('/').unwrap_or(line).split(' ').next().unwrap_or_default();
        let is_named = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
        is_named && line.len() <= 400 && !line.contains(is_invisible)
    };
    if lines.len() > 20 || !lines.iter().all(is_command) {
        return Err(Error::custom(RULE));
    }
    Ok(lines.into_iter().map(|line| Secret(line.into())).collect())
}

fn text<'de, D: Deserializer<'de>>(from: D, is_right: impl Fn(&str) -> bool, rule: &str) -> Result<String, D::Error> {
    Some(String::deserialize(from)?).filter(|text| is_right(text)).ok_or_else(|| Error::custom(rule))
}

/// A list or, as the environment gives it, one text with commas.
fn list<'de, D: Deserializer<'de>>(from: D, is_right: fn(&str) -> bool, rule: &str) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        List(Vec<String>),
        Text(String),
    }
    let items = match Written::deserialize(from).map_err(|_| Error::custom(rule))? {
        Written::List(items) => items,
        Written::Text(text) => split_list(&text).map(str::to_owned).collect(),
    };
    if items.iter().all(|item| is_word(item) && is_right(item)) { Ok(items) } else { Err(Error::custom(rule)) }
}

/// The items of a list that is one text, with or without its brackets and quotes.
pub(crate) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let inside = text.trim().strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    inside.split(',').map(|item| item.trim().trim_matches(['"', '\''])).filter(|item| !item.is_empty())
}

pub(crate) fn yes() -> bool {
    true
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c.is_control() || c == ',')
}

pub(crate) fn between<'de, D: Deserializer<'de>, const LEAST: u64, const MOST: u64>(
    from: D,
) -> Result<Option<u64>, D::Error> {
    let number = u64::deserialize(from).ok().filter(|number| (LEAST..=MOST).contains(number));
    number.map(Some).ok_or_else(|| Error::custom(format!("must be a whole number from {LEAST} to {MOST}")))
}

pub(crate) fn rate<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    let rate = f64::deserialize(from).ok().filter(|rate| *rate == 0.0 || (0.01..=1e6).contains(rate));
    rate.map(Some).ok_or_else(|| Error::custom("must be a number from 0.01 to 1000000, or 0 for no pacing"))
}

pub(crate) fn address<'de, D: Deserializer<'de>>(from: D) -> Result<Option<SocketAddr>, D::Error> {
    let text = String::deserialize(from).unwrap_or_default().replace("localhost:", "127.0.0.1:");
    text.parse().map(Some).map_err(|_| Error::custom("must be an address and a port, such as \"127.0.0.1:9464\""))
}

pub(crate) fn host<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let is_host = |text: &str| text.parse::<IpAddr>().is_ok() || (is_word(text) && !text.contains([':', '/', '@']));
    text(from, is_host, "must be a host name alone, such as \"irc.libera.chat\"; the port is the key `port`")
}

pub(crate) fn nick<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    text(from, is_nick, "must be an IRC nick: a letter, then letters, digits, `-` or `_`")
}

pub(crate) fn nicks<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    list(from, is_nick, "must be a list of nicks, such as [\"bridge\"]")
}

fn is_nick(text: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || "-_[]\\`^{}|".contains(c);
    text.starts_with(|c: char| !c.is_ascii_digit() && c != '-') && text.len() <= 50 && text.chars().all(allowed)
}

pub(crate) fn irc_account<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    text(from, is_word, "must be an account's name, with no space").map(Some)
}

pub(crate) fn irc_inviters<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let is_inviter =
        |text: &str| text == "*" || !text.contains(['!', '@', '*']) || text.contains('!') && text.contains('@');
    list(from, is_inviter, "must be a list of accounts or masks, such as [\"mira\", \"*!*@example.org\"], or [\"*\"]")
}

pub(crate) fn masks<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let is_id = |text: &str| ["discord:", "irc:", "matrix:"].iter().any(|start| text.to_lowercase().starts_with(start));
    list(from, is_id, "must be a list of players and places, such as [\"discord:666\", \"irc:libera/*!*@example.org\"]")
}

pub(crate) fn channels<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let is_channel = |text: &str| text.starts_with(['#', '&', '+', '!']) && text.len() <= 200;
    list(from, is_channel, "must be a list of channels, each with its `#` and no space, such as [\"#my-table\"]")
}

fn web_address(text: &str) -> Option<Url> {
    let is_web =
        |url: &Url| matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
    Url::parse(text).ok().filter(is_web)
}

pub(crate) fn optional_web_address<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Url>, D::Error> {
    let rule = "must be an address that starts with https:// or http://, with no password in it";
    web_address(&String::deserialize(from)?).map(Some).ok_or_else(|| Error::custom(rule))
}

/// An address, or a server's name, which stands for its HTTPS address.
pub(crate) fn homeserver<'de, D: Deserializer<'de>>(from: D) -> Result<Url, D::Error> {
    let rule = "must be a server's name, or an address that starts with https:// or http://, with no password in it";
    let text = String::deserialize(from)?;
    let address = if text.contains(['/', '@']) { text } else { format!("https://{text}") };
    web_address(&address).ok_or_else(|| Error::custom(rule))
}

pub(crate) fn matrix_user<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    text(from, is_matrix_user, "must be a full user id, such as \"@dice:example.org\"")
}

pub(crate) fn matrix_users<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    list(from, is_matrix_user, "must be a list of full user ids, such as [\"@bridge:example.org\"]")
}

fn is_matrix_user(text: &str) -> bool {
    let parts = text.strip_prefix('@').and_then(|id| id.split_once(':'));
    parts.is_some_and(|(name, server)| is_word(name) && is_word(server))
}

pub(crate) fn inviters<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<String>>, D::Error> {
    let is_inviter = |text: &str| is_matrix_user(text) || !text.contains(['@', '/']);
    list(from, is_inviter, "must be a list of servers or users, such as [\"example.org\", \"@mira:example.net\"]")
        .map(Some)
}
