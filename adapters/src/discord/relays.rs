//! The bots and webhooks that the operator has listed as speaking for players.

use super::wire;
use crate::relay::Relayed;
use crate::{Platform, Player};

/// The id by which a message's author is listed: its own or, for a webhook, that of the bot that made it.
pub(super) fn listed(relays: &[u64], message: &wire::Message) -> Option<u64> {
    let ids = [Some(message.author.id.cast()), message.webhook_id, message.application_id.map(|id| id.cast())];
    ids.into_iter().flatten().map(|id| id.get()).find(|id| relays.contains(id))
}

/// The player for whom a relay speaks, and their words.
pub(super) fn read(relay: u64, message: &wire::Message) -> Option<(Player, &str)> {
    let in_text = Relayed::read(&message.content);
    if message.webhook_id.is_none() {
        return in_text.map(|relayed| (relayed.player(Platform::Discord, relay), relayed.text));
    }
    let username = &message.author.username;
    if let Some(relayed) = in_text {
        // The webhook may bear the name of a player who typed `<mira> ` to pass for her.
        return Some((relayed.player(Platform::Discord, format_args!("{relay}/{}", username.trim())), relayed.text));
    }
    // A bridge may name its webhook as it would start a line.
    let start = format!("{} ", username.trim());
    let relayed = Relayed::read(&start).or_else(|| Relayed::named(username, ""))?;
    Some((relayed.player(Platform::Discord, relay), &message.content))
}
