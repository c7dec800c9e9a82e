//! What a player said, and the way to answer.

use async_trait::async_trait;

use crate::reply::Reply;

/// Where a message comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Platform {
    Console,
    Discord,
    Irc,
    Matrix,
}

impl Platform {
    /// Its name in metrics and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Console => "console",
            Self::Discord => "discord",
            Self::Irc => "irc",
            Self::Matrix => "matrix",
        }
    }
}

/// A line of chat from a person: never from the bot itself, another Discord bot, or a notice.
#[non_exhaustive]
pub struct Message {
    /// Its platform.
    pub platform: Platform,
    /// Its channel: `console`, `discord:SERVER_ID/CHANNEL_ID`, `irc:NETWORK/#channel` or `matrix:ROOM_ID`.
    pub place: String,
    /// Who wrote it.
    pub player: Player,
    /// Its text, less the bot's name if it began with that.
    pub text: String,
    /// Whether it was meant for the bot.
    pub addressing: Addressing,
    /// Answers it. Dropping this tells the adapter that the message is dealt with.
    pub responder: Box<dyn Responder>,
}

/// The author of a message.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Unique across platforms, and not to be had by taking somebody's name.
    pub id: String,
    /// What others see. The player chose it, so it is no more to be trusted than a message.
    pub name: String,
}

/// How sure it is that a message is for the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    /// It was said to the channel, and needs a prefix.
    Overheard,
    /// It needs no prefix, but may be idle talk: a line on the console, or one that merely starts
    /// with the bot's name.
    Likely,
    /// It was said in private, or to the bot by name.
    Direct,
}

impl Addressing {
    /// Takes any of the bot's `names` off the start of `text`, and tells how it was addressed.
    pub(crate) fn of<'t>(text: &'t str, names: &[&str], private: bool) -> (Self, &'t str) {
        let after = |name: &&str| {
            let text = text.trim_start();
            let (start, rest) = text
                .strip_prefix('@')
                .filter(|_| !name.starts_with('@'))
                .unwrap_or(text)
                .split_at_checked(name.len())?;
            let is_named = !name.is_empty() && start.eq_ignore_ascii_case(name);
            (is_named && (rest.is_empty() || rest.starts_with([':', ',', ' ', '\u{a0}']))).then(|| rest.trim_start())
        };
        match names.iter().filter_map(after).min_by_key(|rest| rest.len()) {
            Some(rest) if private || rest.starts_with([':', ',']) => {
                (Self::Direct, rest.trim_start_matches([':', ',']).trim_start())
            }
            Some(rest) => (Self::Likely, rest),
            None => (if private { Self::Direct } else { Self::Overheard }, text),
        }
    }
}

/// Sends a reply to where a message came from.
#[async_trait]
pub trait Responder: Send + Sync {
    /// Returns once the reply has its turn, so that a channel's replies keep their order.
    async fn send(&self, reply: &Reply) -> Result<(), SendError>;
}

/// Why a reply was not delivered. It holds no secret and nothing that a player typed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SendError(pub String);

impl SendError {
    pub(crate) fn too_long() -> Self {
        Self("even the shortest form of the reply is too long".into())
    }
}
