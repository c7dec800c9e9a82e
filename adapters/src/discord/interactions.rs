//! Slash commands and presses of buttons, as the gateway's messages, and autocomplete.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use serde_json::Value;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use twilight_model::application::command::CommandOptionChoice;

use super::answers::{Answers, Sight, TIME_TO_THINK};
use super::bot::{Bot, Event};
use super::commands::{MOST_CHOICES, choice, is_choice};
use super::origin::{Location, Origin, Person};
use super::responder::{ReplyTo, Route};
use super::wire::{Attachment, Filled, Interaction, InteractionData, option};
use crate::{Addressing, Call, Completion, Link, Menu, Rights};

// The kinds of interaction.
const COMMAND: u8 = 2;
const PRESS: u8 = 3;
const TYPING: u8 = 4;

/// What a player has filled in.
#[derive(Default)]
struct Form {
    call: Call,
    /// The field that they are typing in.
    focus: String,
    file: Option<Attachment>,
    people: Vec<Person>,
}

pub(super) fn handle(bot: &Arc<Bot>, link: &Link, mut interaction: Interaction) -> Option<()> {
    let id = interaction.id.get();
    let kind = interaction.kind;
    let location = location(&interaction).filter(|location| bot.membership.allows(location.server))?;
    let user = interaction.member.user.take().or(interaction.user).filter(|user| !user.bot)?;
    if ![COMMAND, PRESS, TYPING].contains(&kind) || !bot.is_new(Event::Interaction(id)) {
        return None;
    }
    let author = Person { user, nick: interaction.member.nick.take() };
    let mut origin = Origin::new(bot, location, &author, &interaction.member);
    if interaction.channel.is_some_and(|channel| channel.group_owner() == Some(author.user.id)) {
        origin.rights = Rights::Channel;
    }
    let application = interaction.application_id.or_else(|| Some(bot.identity.get()?.application))?;
    let answers = Arc::new(Answers::new(bot, id, application, interaction.token));
    let pressed = (kind == PRESS).then(|| bot.buttons.command(&interaction.data.custom_id));
    let Form { call, focus, file, people } = Form::read(interaction.data);

    if kind == TYPING {
        let Origin { place, within, player, rights, .. } = origin;
        let menu = link.menu().cloned();
        let completion = Completion { place, within, player, rights, call, field: focus };
        return bot.attend(async move { answers.suggest(suggestions(menu, completion).await).await });
    }
    if pressed == Some(None) {
        let note = link.menu().map(|menu| menu.button_is_too_old(&interaction.locale)).unwrap_or_default();
        return bot.attend(async move { answers.note(&note).await });
    }
    let done = CancellationToken::new();
    let route = Route::Interaction { answers: Arc::clone(&answers), _done: done.clone().drop_guard() };
    let is_open = kind == PRESS || location.is_private() || link.menu().is_some_and(|menu| menu.is_open(&call));
    let sight = if is_open { Sight::All } else { Sight::Asker };
    bot.attend(async move { answers.watch(&done, kind == PRESS, sight).await })?;
    let responder = Box::new(ReplyTo::new(bot, location, route, Some(author), people, file));
    let mut message = origin.message(pressed.flatten().unwrap_or_default(), Addressing::Direct, responder);
    message.call = (kind == COMMAND).then_some(call);
    link.deliver(message);
    Some(())
}

fn location(interaction: &Interaction) -> Option<Location> {
    let channel = interaction.channel.as_ref();
    Some(Location {
        server: interaction.guild_id,
        channel: channel.map(|channel| channel.id).or(interaction.channel_id)?,
        thread: channel.and_then(|channel| channel.thread()),
        has_bot: interaction.has_bot(),
    })
}

/// None, if the menu is slow or panics: the player can still type the value.
async fn suggestions(menu: Option<Arc<dyn Menu>>, completion: Completion) -> Vec<CommandOptionChoice> {
    let Some(menu) = menu else { return Vec::new() };
    let values = timeout(TIME_TO_THINK, AssertUnwindSafe(menu.complete(completion)).catch_unwind()).await;
    let values = values.ok().and_then(Result::ok).unwrap_or_default();
    values.iter().filter(|value| is_choice(value)).take(MOST_CHOICES).map(|value| choice(value)).collect()
}

impl Form {
    fn read(data: InteractionData) -> Self {
        let InteractionData { name, mut options, mut resolved, .. } = data;
        let mut form = Self { call: Call { path: vec![name], fields: Vec::new() }, ..Self::default() };
        while let Some(subcommand) = options.pop_if(|filled| filled.kind == option::SUBCOMMAND) {
            form.call.path.push(subcommand.name);
            options = subcommand.options;
        }
        for Filled { name, kind, value, focused, .. } in options {
            let text = match value {
                Value::String(text) => text,
                Value::Null => String::new(),
                other => other.to_string(),
            };
            if focused {
                form.focus.clone_from(&name);
            }
            match kind {
                option::FILE => form.file = resolved.attachments.remove(&text),
                option::USER => form.call.fields.push((name, format!("<@{text}>"))),
                _ => form.call.fields.push((name, text)),
            }
        }
        let person = |(id, user)| Person { user, nick: resolved.members.remove(&id).and_then(|member| member.nick) };
        form.people = resolved.users.into_iter().map(person).collect();
        form
    }
}
