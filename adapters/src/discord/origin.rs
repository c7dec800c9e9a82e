//! Who said something and where, which messages and interactions tell alike.

use super::bot::Bot;
use super::wire::{ChannelId, Member, ServerId, Thread, User, UserId};
use crate::{Addressing, Message, Place, Platform, Player, PlayerId, Responder, Rights};

pub(super) struct Origin {
    pub place: Place,
    pub within: Vec<Place>,
    pub player: Player,
    pub rights: Rights,
    private: bool,
    menu_only: bool,
}

/// A channel, with its server unless it is one of direct messages.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    pub thread: Option<Thread>,
    /// A user who has installed the bot can call it where it is not. There it can only answer them.
    pub has_bot: bool,
}

/// Somebody whom an event names.
#[derive(Clone)]
pub(super) struct Person {
    pub user: User,
    pub nick: Option<String>,
}

impl Origin {
    pub fn new(bot: &Bot, location: Location, author: &Person, member: &Member) -> Self {
        let private = location.is_private();
        Self {
            place: location.place(),
            within: location.within(),
            player: author.player(),
            rights: if private { Rights::Channel } else { bot.servers().rights(location, author.user.id, member) },
            private,
            menu_only: !(private || (location.has_bot && bot.reads_talk())),
        }
    }

    pub fn message(self, text: String, addressing: Addressing, responder: Box<dyn Responder>) -> Message {
        let Self { place, within, player, rights, private, menu_only } = self;
        let message = Message::new(Platform::Discord, place, player, text, responder);
        Message { addressing, within, private, rights, menu_only, ..message }
    }
}

impl Location {
    /// Whether it is a user's direct messages with the bot.
    pub fn is_private(self) -> bool {
        self.server.is_none() && self.has_bot
    }

    /// The channel whose permissions hold here: a thread's channel, or else itself.
    pub fn outer_channel(self) -> ChannelId {
        self.thread.map_or(self.channel, |thread| thread.parent)
    }

    pub fn place(self) -> Place {
        self.place_of(self.channel)
    }

    pub fn within(self) -> Vec<Place> {
        let parent = self.thread.map(|thread| self.place_of(thread.parent));
        parent.into_iter().chain(self.server.map(|server| Place::new(Platform::Discord, server))).collect()
    }

    fn place_of(self, channel: ChannelId) -> Place {
        match self.server {
            Some(server) => Place::new(Platform::Discord, format_args!("{server}/{channel}")),
            None => Place::new(Platform::Discord, format_args!("@me/{channel}")),
        }
    }
}

impl Person {
    pub fn of(member: Member) -> Option<Self> {
        Some(Self { user: member.user?, nick: member.nick })
    }

    pub fn player(&self) -> Player {
        player(self.user.id, self.names().next().unwrap_or_default())
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own.to_lowercase() == name.to_lowercase())
    }

    /// The one that others see comes first.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.nick.iter().chain(&self.user.global_name).chain([&self.user.username]).map(String::as_str)
    }
}

pub(super) fn player(user: UserId, name: &str) -> Player {
    Player::new(PlayerId::new(Platform::Discord, user), name)
}

/// The user who is the player of this id.
pub(super) fn user_of(player: &PlayerId) -> Option<UserId> {
    player.on(Platform::Discord)?.parse().ok()
}
