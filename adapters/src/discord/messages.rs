//! Chat messages, as the gateway's.

use std::sync::Arc;

use super::bot::{Bot, Event};
use super::origin::{Location, Origin, Person};
use super::responder::{ReplyTo, Route};
use super::wire::{self, ServerId};
use crate::{Addressing, Message};

/// The kinds of message that a person writes: plain ones, and replies.
const WRITTEN: [u8; 2] = [0, 19];

pub(super) fn read(bot: &Arc<Bot>, message: wire::Message) -> Option<Message> {
    let wire::Message { id, channel_id, guild_id, kind, author, mut member, content, .. } = message;
    // Without the Message Content intent, most messages come empty.
    let is_chat = !author.bot && Some(author.id) != bot.own_id() && WRITTEN.contains(&kind) && !content.is_empty();
    if !is_chat || !bot.is_new(Event::Message(id.get())) {
        return None;
    }
    let (addressing, text) = match after_mention(bot, guild_id, &content) {
        Some(rest) => (Addressing::Direct, rest),
        None => Addressing::of(&content, &[], guild_id.is_none()),
    };
    let location = Location { server: guild_id, channel: channel_id, thread_of: None };
    let author = Person { user: author, nick: member.nick.take() };
    let origin = Origin::new(bot, location, &author, &member);

    let mentioned =
        message.mentions.into_iter().map(|mention| Person { user: mention.user, nick: mention.member.nick });
    let replied_to = message.referenced_message.into_iter().flat_map(|message| message.attachments);
    let file = message.attachments.into_iter().chain(replied_to).next();
    let people = [author].into_iter().chain(mentioned).collect();
    let responder = ReplyTo::new(bot, location, Route::Message(id), people, file);
    Some(origin.message(text.to_owned(), addressing, Box::new(responder)))
}

/// What follows, if the text starts with a mention of the bot or of its role.
fn after_mention<'t>(bot: &Bot, server: Option<ServerId>, text: &'t str) -> Option<&'t str> {
    let (mention, rest) = text.trim_start().strip_prefix("<@")?.split_once('>')?;
    let is_ours = match mention.strip_prefix('&') {
        Some(role) => bot.servers().own_role(server?)? == role.parse::<u64>().ok()?,
        None => bot.own_id()? == mention.trim_start_matches('!').parse::<u64>().ok()?,
    };
    is_ours.then(|| rest.trim_start_matches([':', ',', ' ']))
}
