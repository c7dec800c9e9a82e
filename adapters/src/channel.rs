//! A channel that a player names in private, so as to act there unseen.

use std::sync::Arc;

use async_trait::async_trait;

use crate::ids::{Place, PlayerId};
use crate::message::{Addressing, Message, Player, Responder, Rights, SendError};
use crate::reply::{File, Reply};

/// A channel where both the bot and the asker are.
pub struct Channel {
    /// As in a [`Message`] said there.
    pub place: Place,
    /// As in a message.
    pub within: Vec<Place>,
    /// What the platform lets the asker manage there.
    pub rights: Rights,
    /// Finds players, whispers and tells the channel's name as that of a message said there would.
    pub responder: Box<dyn Responder>,
}

impl Channel {
    /// `text`, as if the author of `asked` had said it here. Its answer goes back to where they asked, so
    /// it is [private](Message::private).
    pub fn message(self, asked: &Arc<Message>, text: String) -> Message {
        let Self { place, within, rights, responder } = self;
        let responder = Box::new(FromAfar { asked: Arc::clone(asked), channel: responder });
        let message = Message::new(asked.platform, place, asked.player.clone(), text, responder);
        Message { addressing: Addressing::Direct, within, private: true, rights, ..message }
    }
}

struct FromAfar {
    asked: Arc<Message>,
    channel: Box<dyn Responder>,
}

#[async_trait]
impl Responder for FromAfar {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        self.asked.responder.send(reply).await
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        self.channel.whisper(player, reply).await
    }

    async fn find(&self, name: &str) -> Option<Player> {
        self.channel.find(name).await
    }

    async fn channel_name(&self) -> Option<String> {
        self.channel.channel_name().await
    }

    async fn conversations(&self, player: &PlayerId) -> Vec<Place> {
        self.asked.responder.conversations(player).await
    }

    async fn attachment(&self, most_bytes: u64) -> Result<Option<File>, SendError> {
        self.asked.responder.attachment(most_bytes).await
    }

    fn takes_files(&self) -> bool {
        self.asked.responder.takes_files()
    }
}
