//! What a player said, and the way to answer.

use async_trait::async_trait;

use crate::channel::Channel;
use crate::ids::{Place, Platform, PlayerId};
use crate::menu::Call;
use crate::reply::{File, Reply};

/// A line of chat from a person: never from the bot itself, a notice, or a Discord bot that is no relay.
pub struct Message {
    /// Its platform.
    pub platform: Platform,
    /// Its channel.
    pub place: Place,
    /// Who wrote it.
    pub player: Player,
    /// On IRC, the id that they would have with no account and the nick of this moment.
    pub mask: Option<PlayerId>,
    /// Its text, less the bot's name if it began with that. A spoiler is `||text||` on every platform.
    pub text: String,
    /// Whether it was meant for the bot.
    pub addressing: Addressing,
    /// The places whose settings its channel inherits, nearest first: a thread's channel, and a
    /// Discord channel's server, `discord:SERVER_ID`.
    pub within: Vec<Place>,
    /// Whether only the player and the bot are there.
    pub private: bool,
    /// What the platform lets the player manage there.
    pub rights: Rights,
    /// Whether a relay spoke for the player, who is then known only by the name that it gave.
    pub relayed: bool,
    /// Whether the bot cannot read the channel's talk, so that commands there are chosen from its menu.
    pub menu_only: bool,
    /// The command and its options, if it was chosen from a menu. Then `text` is empty.
    pub call: Option<Call>,
    /// Answers it. Dropping this tells the adapter that the message is dealt with.
    pub responder: Box<dyn Responder>,
}

impl Message {
    /// A message in a public channel that lies within nothing, from a player with no rights.
    pub fn new(platform: Platform, place: Place, player: Player, text: String, responder: Box<dyn Responder>) -> Self {
        let addressing = Addressing::Overheard;
        let rights = Rights::Player;
        Self {
            platform,
            place,
            player,
            mask: None,
            text,
            addressing,
            within: Vec::new(),
            private: false,
            rights,
            relayed: false,
            menu_only: false,
            call: None,
            responder,
        }
    }

    /// Whose allowance and whose turn it takes. In private, IRC does not show that a new nick is the same person.
    pub fn payer(&self) -> PlayerId {
        if self.private { self.player.id.without_nick() } else { self.player.id.clone() }
    }
}

/// What a player may manage. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rights {
    /// Only what is their own.
    Player,
    /// The channel: an IRC operator or half-operator, Matrix's power level 50, Discord's Manage
    /// Channels, and anybody in private or on the console.
    Channel,
    /// The Discord server too: Manage Server.
    Server,
}

/// The author of a message.
#[derive(Clone, Debug)]
pub struct Player {
    /// Who they are.
    pub id: PlayerId,
    /// What others see. The player chose it, so it is no more to be trusted than a message.
    pub name: String,
}

impl Player {
    /// A player of this id and name.
    pub fn new(id: PlayerId, name: impl Into<String>) -> Self {
        Self { id, name: name.into() }
    }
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
    /// Asked before a command is run, which it is only on `true`. It is `false` for one that was answered in
    /// another form, and an error where no reply could be sent.
    async fn accept(&self) -> Result<bool, SendError> {
        Ok(true)
    }

    /// Returns once the reply has its turn, so that a channel's replies keep their order.
    async fn send(&self, reply: &Reply) -> Result<(), SendError>;

    /// Sends a reply to the player of this id alone, on the same network or account. If that cannot be
    /// done, or they are no longer in the message's channel, nobody sees it.
    async fn whisper(&self, _player: &PlayerId, _reply: &Reply) -> Result<(), SendError> {
        Err(SendError("this platform has no private messages".into()))
    }

    /// The player of the channel whom the message means by `name`: a mention, a nick, an id or a
    /// display name that nobody else there has.
    async fn find(&self, _name: &str) -> Option<Player> {
        None
    }

    /// The channel that a private message means by `name`, such as `#table`. There is none unless both
    /// the bot and the author are in it, and in no other of that name.
    async fn channel(&self, _name: &str) -> Option<Channel> {
        None
    }

    /// What people call the message's channel, such as `#table`. A private conversation has no name.
    async fn channel_name(&self) -> Option<String> {
        None
    }

    /// The places of a player's private conversations with the bot, where only the platform knows them.
    async fn conversations(&self, _player: &PlayerId) -> Vec<Place> {
        Vec::new()
    }

    /// The file that came with the message, or that it replies to. Of a file of more than
    /// `most_bytes`, it may give only the first `most_bytes + 1`.
    async fn attachment(&self, _most_bytes: u64) -> Result<Option<File>, SendError> {
        Ok(None)
    }

    /// Whether a reply's [file](Reply::file) can be sent.
    fn takes_files(&self) -> bool {
        false
    }

    /// Whether its replies go by a way of their own, and so need not wait for the channel's.
    fn skips_the_queue(&self) -> bool {
        false
    }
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
