//! The traces that a bridge leaves on a message, whether it speaks through a relay or through a puppet: an
//! account of its own for each player.

use crate::ids::Platform;
use crate::message::{Addressing, Message};
use crate::relay::Relayed;
use crate::render::{FIRST_MARK, LATER_MARK};

/// What bridges to IRC put after a nick: `tam[m]`, `tam|d`, `tam~d`.
const NETWORKS: [&str; 8] = ["m", "d", "i", "mx", "matrix", "discord", "irc", "bridge"];
/// What bridges to Matrix start a user's id with. The specification advises the first.
const PUPPETS: [&str; 4] = ["@_", "@irc_", "@hbirc_", "@discord_"];
/// What IRC's later lines of a long one start with.
const CONTINUATION: char = '…';

/// How a line of the bot's own starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// As a reply does.
    First,
    /// As its later lines do, and as people's sometimes do.
    Later,
}

impl Message {
    /// Whether a relay spoke for its player, or they are named as a puppet is.
    pub fn seems_bridged(&self) -> bool {
        let name = &self.player.name;
        let is_puppet = match self.player.id.on(Platform::Matrix) {
            Some(id) => {
                let user = id.split(':').next().unwrap_or(id);
                PUPPETS.iter().any(|start| id.starts_with(start))
                    || user.ends_with(&format!("_{}", name.to_lowercase()))
            }
            // No nick has a slash but one that `draft/relaymsg` made up.
            None => self.platform == Platform::Irc && name.contains('/'),
        };
        !self.private && (self.relayed || is_puppet || without_network(name).len() < name.len())
    }

    /// What a bridge may call the player, less all that it adds or takes away: their name and, for a Matrix
    /// account, the start of its id.
    pub fn bare_names(&self) -> Vec<String> {
        let account = self.player.id.on(Platform::Matrix).filter(|_| !self.relayed);
        let mut names: Vec<_> = [self.player.name.as_str()].into_iter().chain(account).map(bare).collect();
        names.dedup();
        names
    }

    /// Takes off what a bridge to IRC puts before a reply: the name of whoever is answered, and perhaps
    /// their words. An answer to the bot starts with its name, and so may be mere talk.
    pub fn drop_reply_lead(&mut self) {
        if self.platform != Platform::Irc || !self.seems_bridged() {
            return;
        }
        if self.addressing == Addressing::Direct {
            self.addressing = Addressing::Likely;
        } else if let Some(words) = after_quotation(&self.text).or_else(|| after_nick(&self.text)) {
            self.text = words.to_owned();
        }
    }

    /// The bot's mark, if the text starts with it and has come over a bridge: a known one, or any that puts
    /// the speaker's name first.
    pub fn own_mark(&self) -> Option<Mark> {
        let text = match Relayed::read(&self.text) {
            Some(relayed) => relayed.text,
            None if self.seems_bridged() || (self.addressing != Addressing::Overheard && !self.private) => &self.text,
            None => return None,
        };
        match text.trim_start() {
            text if text.starts_with(FIRST_MARK) => Some(Mark::First),
            text => (text.starts_with(LATER_MARK) || text.starts_with(CONTINUATION)).then_some(Mark::Later),
        }
    }
}

/// What follows `<kit> "their words" <- `.
fn after_quotation(text: &str) -> Option<&str> {
    let quoted = Relayed::read(text)?.text.strip_prefix('"')?;
    quoted.rsplit_once("\" <- ").map(|(_, words)| words)
}

/// What follows `kit: `, if it starts as a prefix does. A sentence with a roll in it stays whole.
fn after_nick(text: &str) -> Option<&str> {
    let (nick, words) = text.split_once(": ")?;
    let is_nick = nick.starts_with(char::is_alphabetic) && !nick.contains(' ');
    (is_nick && words.starts_with(|sign: char| sign.is_ascii_punctuation() && sign != '[')).then_some(words)
}

/// The letters and digits of `Tam[m]`, `tam/m`, `@tam:example.org` or `Tam (@tam:example.org)`, up to the network.
fn bare(name: &str) -> String {
    let ends: &[char] = if name.starts_with('@') { &[':'] } else { &['/', '@'] };
    let name = without_network(name).split(ends).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name less an ending such as `[m]`, `|d` or ` (IRC)`.
fn without_network(name: &str) -> &str {
    let (inner, signs): (_, &[char]) = match name.strip_suffix([']', ')']) {
        Some(inner) => (inner, &['[', '(']),
        None => (name, &['|', '~']),
    };
    let is_network = |word: &str| NETWORKS.iter().any(|network| network.eq_ignore_ascii_case(word));
    inner.rsplit_once(signs).filter(|(_, word)| is_network(word)).map_or(name, |(name, _)| name.trim_end())
}
