//! The menu as slash commands. Discord refuses the whole list for one fault, so what breaks a rule is
//! mended, or else left out.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use twilight_model::application::command::{
    Command, CommandOption, CommandOptionChoice, CommandOptionChoiceValue, CommandOptionType, CommandType,
};
use twilight_model::application::interaction::InteractionContextType;
use twilight_model::id::Id;
use twilight_model::oauth::ApplicationIntegrationType;

use super::application::NO_USER_INSTALL;
use super::body::Body;
use super::limits::Bucket;
use super::rest::{Error, Request, Rest};
use super::wire::ApplicationId;
use crate::render::discord::{cut, length};
use crate::{Entry, Field, FieldKind, Label, Translation};

pub(super) const MOST_CHOICES: usize = 25;
const LONGEST_CHOICE: usize = 100;
const MOST_COMMANDS: usize = 100;
const MOST_OPTIONS: usize = 25;
const LONGEST_NAME: usize = 32;
const LONGEST_DESCRIPTION: usize = 100;
/// All the names, descriptions and choices of one command.
const LONGEST_COMMAND: usize = 8_000;
const LONGEST_COMPLAINT: usize = 1_000;
const TIME_BETWEEN_ROUNDS: Duration = Duration::from_secs(5 * 60);

/// Makes these the application's commands, in place of all that it had.
pub(super) async fn register(rest: &Rest, application: ApplicationId, entries: &[Entry]) {
    let path = format!("applications/{application}/commands");
    let commands = declare(entries);
    while let Err(error) = put(rest, &path, &commands).await {
        let cause = match &error {
            Error::Invalid(errors) => format!("{error}: {}", complaints(errors, &commands)),
            _ => error.to_string(),
        };
        tracing::warn!(platform = "discord", "cannot register slash commands: {cause}; text commands work");
        if !error.may_pass() && !matches!(error, Error::Limited) {
            return;
        }
        tokio::time::sleep(TIME_BETWEEN_ROUNDS).await;
    }
    tracing::info!(platform = "discord", "registered {} slash commands", commands.len());
}

/// An application that users may not install still gets its commands in servers.
async fn put(rest: &Rest, path: &str, commands: &[Command]) -> Result<Vec<u8>, Error> {
    let request = |commands: &[Command]| Request {
        method: Method::PUT,
        path,
        bucket: Bucket::Commands,
        body: Some(Body::json(&json!(commands))),
    };
    match rest.send(&request(commands)).await {
        Err(error) if matches!(error, Error::Invalid(_) | Error::Refused { status: 400, .. }) => {
            let mut in_servers = commands.to_vec();
            for command in &mut in_servers {
                command.contexts = Some(vec![InteractionContextType::Guild, InteractionContextType::BotDm]);
                command.integration_types = Some(vec![ApplicationIntegrationType::GuildInstall]);
            }
            let answer =
                rest.send(&request(&in_servers)).await.map_err(|again| if again.may_pass() { again } else { error })?;
            tracing::warn!(platform = "discord", "{NO_USER_INSTALL}");
            Ok(answer)
        }
        sent => sent,
    }
}

/// Each of Discord's complaints, after the command and the field that it is about.
fn complaints(errors: &Value, commands: &[Command]) -> String {
    fn gather(errors: &Value, path: &str, found: &mut Vec<String>) {
        let messages = errors["_errors"].as_array().into_iter().flatten().filter_map(|error| error["message"].as_str());
        found.extend(messages.map(|message| format!("{path}: {message}")));
        for (field, inner) in errors.as_object().into_iter().flatten() {
            gather(inner, &format!("{path}.{field}"), found);
        }
    }
    let mut found = Vec::new();
    gather(&json!({ "_errors": errors["_errors"] }), "the list", &mut found);
    for (index, inner) in errors.as_object().into_iter().flatten() {
        let command = index.parse().ok().and_then(|index: usize| commands.get(index));
        gather(inner, &command.map_or_else(|| index.clone(), |command| format!("/{}", command.name)), &mut found);
    }
    cut(&found.join("; ").replace(char::is_control, " "), LONGEST_COMPLAINT)
}

fn declare(entries: &[Entry]) -> Vec<Command> {
    let mut commands: Vec<_> = siblings(entries.iter().map(|entry| (&entry.label, subcommand(entry))), MOST_COMMANDS);
    commands.extract_if(.., |command| size(command) > LONGEST_COMMAND).for_each(|command| left_out(&command.name));
    commands.into_iter().map(command).collect()
}

/// A command has what a subcommand has, and is offered wherever a server or a user has added the bot.
#[allow(deprecated)]
fn command(declared: CommandOption) -> Command {
    Command {
        application_id: None,
        contexts: Some(vec![
            InteractionContextType::Guild,
            InteractionContextType::BotDm,
            InteractionContextType::PrivateChannel,
        ]),
        default_member_permissions: None,
        description: declared.description,
        description_localizations: declared.description_localizations,
        dm_permission: None,
        guild_id: None,
        id: None,
        integration_types: Some(vec![
            ApplicationIntegrationType::GuildInstall,
            ApplicationIntegrationType::UserInstall,
        ]),
        kind: CommandType::ChatInput,
        name: declared.name,
        name_localizations: declared.name_localizations,
        nsfw: None,
        options: declared.options.unwrap_or_default(),
        version: Id::new(1),
    }
}

/// It has no label yet.
fn option(kind: CommandOptionType) -> CommandOption {
    CommandOption {
        autocomplete: None,
        channel_types: None,
        choices: None,
        description: String::new(),
        description_localizations: None,
        file_types: None,
        kind,
        max_length: None,
        max_value: None,
        min_length: None,
        min_value: None,
        name: String::new(),
        name_localizations: None,
        options: None,
        required: None,
    }
}

fn subcommand(entry: &Entry) -> CommandOption {
    let mut fields: Vec<_> = entry.fields.iter().collect();
    fields.sort_by_key(|field| Reverse(field.required));
    let options = match entry.subcommands.as_slice() {
        [] => siblings(fields.into_iter().map(|each| (&each.label, field(each))), MOST_OPTIONS),
        subcommands => siblings(subcommands.iter().map(|each| (&each.label, subcommand(each))), MOST_OPTIONS),
    };
    CommandOption { options: Some(options), ..option(CommandOptionType::SubCommand) }
}

fn field(field: &Field) -> CommandOption {
    let text = option(CommandOptionType::String);
    let declared = match &field.kind {
        FieldKind::Completed => CommandOption { autocomplete: Some(true), ..text },
        FieldKind::Choice(words) if words.len() <= MOST_CHOICES && words.iter().all(|word| is_choice(word)) => {
            CommandOption { choices: Some(words.iter().map(|word| choice(word)).collect()), ..text }
        }
        FieldKind::Player => option(CommandOptionType::User),
        FieldKind::File => option(CommandOptionType::Attachment),
        FieldKind::Text | FieldKind::Choice(_) => text,
    };
    CommandOption { required: Some(field.required), ..declared }
}

/// Whether Discord takes it as a choice. One that is too long cannot be cut, as it would be another value.
pub(super) fn is_choice(text: &str) -> bool {
    !text.trim().is_empty() && length(text) <= LONGEST_CHOICE
}

pub(super) fn choice(text: &str) -> CommandOptionChoice {
    CommandOptionChoice {
        name: text.to_owned(),
        name_localizations: None,
        value: CommandOptionChoiceValue::String(text.to_owned()),
    }
}

/// Labels the members of one list, where no name may stand for two of them in any language.
fn siblings<'a>(members: impl Iterator<Item = (&'a Label, CommandOption)>, most: usize) -> Vec<CommandOption> {
    let members: Vec<_> = members.collect();
    let names: Vec<_> = members.iter().map(|(label, _)| &label.name).collect();
    let mut taken = HashSet::new();
    let mut list = Vec::<CommandOption>::new();
    for (label, mut member) in members {
        if !is_name(&label.name) || list.len() == most || list.iter().any(|other| other.name == label.name) {
            left_out(&label.name);
            continue;
        }
        member.name.clone_from(&label.name);
        member.description = description(&label.description).unwrap_or_else(|| label.name.clone());
        for Translation { locale, name, description: text } in &label.translations {
            if is_name(name) && !names.contains(&name) && taken.insert((locale, name)) {
                member.name_localizations.get_or_insert_default().insert((*locale).to_owned(), name.clone());
            }
            if let Some(text) = description(text) {
                member.description_localizations.get_or_insert_default().insert((*locale).to_owned(), text);
            }
        }
        list.push(member);
    }
    list
}

fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_".contains(c);
    (1..=LONGEST_NAME).contains(&length(name)) && name.chars().all(is_allowed) && name == name.to_lowercase()
}

fn description(text: &str) -> Option<String> {
    Some(cut(text.trim(), LONGEST_DESCRIPTION)).filter(|text| !text.is_empty())
}

/// Of a text in several languages, Discord counts the longest.
fn size(declared: &CommandOption) -> usize {
    let longest = |text: &String, others: &Option<HashMap<String, String>>| {
        others.iter().flat_map(HashMap::values).map(|text| length(text)).fold(length(text), usize::max)
    };
    // A choice's value is its name.
    let choices = declared.choices.iter().flatten().map(|choice| 2 * length(&choice.name));
    let inner: usize = choices.chain(declared.options.iter().flatten().map(size)).sum();
    longest(&declared.name, &declared.name_localizations)
        + longest(&declared.description, &declared.description_localizations)
        + inner
}

fn left_out(name: &str) {
    tracing::warn!(platform = "discord", "{name} breaks Discord's rules for slash commands, and is left out");
}
