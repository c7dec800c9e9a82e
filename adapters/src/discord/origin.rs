//! Who said something and where, which messages and interactions tell alike.

use super::bot::Bot;
use super::wire::{ChannelId, Member, ServerId, User, UserId};
use crate::{Addressing, Message, Place, Platform, Player, PlayerId, Responder, Rights};

pub(super) struct Origin {
    pub place: Place,
    pub within: Vec<Place>,
    pub player: Player,
    pub rights: Rights,
    private: bool,
}

/// A channel, with its server unless it is one of direct messages.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// The channel of which it is a thread, if the event says so.
    pub thread_of: Option<ChannelId>,
}

/// Somebody whom an event names.
pub(super) struct Person {
    pub user: User,
    pub nick: Option<String>,
}

impl Origin {
    pub fn new(bot: &Bot, location: Location, author: &Person, member: &Member) -> Self {
        let player = author.player();
        let channel = location.channel;
        let Some(server) = location.server else {
            let place = Place::new(Platform::Discord, format_args!("@me/{channel}"));
            return Self { place, within: Vec::new(), player, rights: Rights::Channel, private: true };
        };
        let servers = bot.servers();
        let parent = location.thread_of.or_else(|| servers.thread_of(server, channel));
        let place = |channel: ChannelId| Place::new(Platform::Discord, format_args!("{server}/{channel}"));
        Self {
            place: place(channel),
            within: parent.map(place).into_iter().chain([Place::new(Platform::Discord, server)]).collect(),
            player,
            rights: servers.rights(server, parent.unwrap_or(channel), author.user.id, member),
            private: false,
        }
    }

    pub fn message(self, text: String, addressing: Addressing, responder: Box<dyn Responder>) -> Message {
        let Self { place, within, player, rights, private } = self;
        let message = Message::new(Platform::Discord, place, player, text, responder);
        Message { addressing, within, private, rights, ..message }
    }
}

impl Person {
    pub fn player(&self) -> Player {
        player(self.user.id, self.names().next().unwrap_or_default())
    }

    /// The one that others see comes first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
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
