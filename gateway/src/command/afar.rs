//! A game master who acts in a channel from private: `#table coc spot @Harvey`.

use std::sync::Arc;

use dicegate_adapters::Addressing;

use super::text::split_word;
use super::{Audience, Context};
use crate::reply::{Refusal, cut};
use crate::words::phrase;

/// No command's word is as long as the id of a Matrix room that names no server.
const SHORTEST_BARE_ROOM_ID: usize = 40;

impl Context {
    /// Becomes the context of the rest of a private message, in the channel that it starts with, if it does.
    pub async fn enter_named_channel(&mut self) -> Result<(), Refusal> {
        if !self.message.private || self.message.addressing != Addressing::Direct {
            return Ok(());
        }
        let asked = Arc::clone(&self.message);
        let (name, rest) = split_word(&asked.text);
        let name = name.trim_end_matches([':', ',']);
        let is_certain = name.starts_with('#') || name.starts_with("<#");
        let is_room_id = name.starts_with('!') && (name.contains(':') || name.len() >= SHORTEST_BARE_ROOM_ID);
        if !is_certain && !is_room_id && !name.starts_with('&') {
            return Ok(());
        }
        // The same words for both, so that nobody learns where the bot is.
        let refusal = phrase!("afar-refused", channel = cut(name, 60));
        let Some(channel) = asked.responder.channel(name).await else {
            return if is_certain { Err(Refusal::Denied(refusal)) } else { Ok(()) };
        };
        let message = channel.message(&asked, rest.trim_start().to_owned());
        let there = Box::pin(Self::new(Arc::clone(&self.services), message)).await;
        if !there.is_game_master().await? {
            return Err(Refusal::Denied(refusal));
        }
        *self = Self { is_from_afar: true, audience: Audience::Player, ..there };
        Ok(())
    }
}
