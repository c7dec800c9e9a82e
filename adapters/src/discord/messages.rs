//! Chat messages, as the gateway's.

use std::sync::Arc;

use super::bot::{Bot, Event};
use super::origin::{Origin, Person};
use super::relays;
use super::responder::{Likeness, ReplyTo, Route};
use super::wire::{self, ServerId};
use crate::{Addressing, Message, Rights};

/// The kinds of message that a person writes: plain ones, and replies.
const WRITTEN: [u8; 2] = [0, 19];

pub(super) fn read(bot: &Arc<Bot>, message: wire::Message) -> Option<Message> {
    let identity = bot.identity.get();
    let relay = relays::listed(&bot.relays, &message).filter(|_| message.guild_id.is_some());
    let is_person = !message.author.bot && message.webhook_id.is_none();
    let is_own = identity.is_some_and(|own| own.user == message.author.id);
    // Without the Message Content intent, most messages come empty.
    let is_chat = WRITTEN.contains(&message.kind) && !message.content.is_empty();
    let is_chat = is_chat && bot.membership.allows(message.guild_id);
    if !(is_person || relay.is_some()) || is_own || !is_chat || !bot.is_new(Event::Message(message.id.get())) {
        return None;
    }
    let location = bot.servers().locate(message.guild_id, message.channel_id);
    let author = Person { user: message.author.clone(), nick: message.member.nick.clone() };
    let mut origin = Origin::new(bot, location, &author, &message.member);
    let mut content = message.content.as_str();
    if let Some(relay) = relay {
        let (player, words) = relays::read(relay, &message)?;
        if identity.is_some_and(|own| own.name.eq_ignore_ascii_case(&player.name)) {
            return None;
        }
        origin.player = player;
        origin.rights = Rights::Player;
        content = words;
    }
    let (addressing, text) = match after_mention(bot, message.guild_id, content) {
        Some(rest) => (Addressing::Direct, rest),
        None => Addressing::of(content, &[], location.is_private()),
    };
    let text = text.to_owned();
    let route = Route::Message(message.id, likeness(bot, &message));

    let mentioned =
        message.mentions.into_iter().map(|mention| Person { user: mention.user, nick: mention.member.nick });
    let replied_to = message.referenced_message.into_iter().flat_map(|message| message.attachments);
    let file = message.attachments.into_iter().chain(replied_to).next();
    let responder = ReplyTo::new(bot, location, route, relay.is_none().then_some(author), mentioned.collect(), file);
    Some(Message { relayed: relay.is_some(), ..origin.message(text, addressing, Box::new(responder)) })
}

/// With no relay, no proxy's copy is heard.
fn likeness(bot: &Bot, message: &wire::Message) -> Likeness {
    let wire::Message { id, channel_id, content, .. } = message;
    match message.webhook_id {
        _ if bot.relays.is_empty() => Likeness::Unique,
        Some(_) => Likeness::Suspect(bot.originals.suspect(*channel_id, content)),
        None => Likeness::Original(bot.originals.note(*id, *channel_id, content)),
    }
}

/// What follows, if the text starts with a mention of the bot or of its role.
fn after_mention<'t>(bot: &Bot, server: Option<ServerId>, text: &'t str) -> Option<&'t str> {
    let (mention, rest) = text.trim_start().strip_prefix("<@")?.split_once('>')?;
    let is_ours = match mention.strip_prefix('&') {
        Some(role) => bot.servers().get(server)?.managed_role? == role.parse::<u64>().ok()?,
        None => bot.own_id()? == mention.trim_start_matches('!').parse::<u64>().ok()?,
    };
    is_ours.then(|| rest.trim_start_matches([':', ',', ' ']))
}
