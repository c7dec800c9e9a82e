//! The commands as a platform's menu offers them.

use std::sync::Arc;

use async_trait::async_trait;
use dicegate_adapters::{Completion, Entry, FieldKind, Label, Menu, Message, Platform, Reply, Responder, SendError};
use dicegate_engine::words::{Language, Phrase};

use super::{Command, Field, Form, Scope, Services, Takes, Turn};
use crate::commands;
use crate::words::phrase;

pub struct SlashCommands(pub Arc<Services>);

#[async_trait]
impl Menu for SlashCommands {
    fn entries(&self) -> Vec<Entry> {
        commands::ALL.iter().map(|command| entry(command)).collect()
    }

    async fn complete(&self, completion: Completion) -> Vec<String> {
        let Completion { place, within, player, rights, call, field } = completion;
        let word = |index: usize| call.path.get(index).map_or("", String::as_str);
        let form = commands::named(word(0)).and_then(|command| command.form(word(1)));
        let Some(offers) = form.and_then(|form| form.fields.iter().find(|known| known.name == field)?.offers) else {
            return Vec::new();
        };
        let mut message = Message::new(Platform::Discord, place, player, String::new(), Box::new(Nobody));
        (message.within, message.rights) = (within, rights);
        let mut turn = Turn::new(Arc::clone(&self.0), message).await;
        turn.meet_player().await;
        commands::suggestions(&turn, offers, &call, &field).await.unwrap_or_default()
    }
}

/// A completion has no reply.
struct Nobody;

#[async_trait]
impl Responder for Nobody {
    async fn send(&self, _: &Reply) -> Result<(), SendError> {
        Err(SendError("there is nobody to answer".into()))
    }
}

fn entry(command: &Command) -> Entry {
    let of_form = |form: &Form| {
        let scopes = [Scope::Channel].iter().chain(command.scopes).filter(|scope| **scope != Scope::Operator);
        let scope = (!command.scopes.is_empty()).then(|| {
            menu_field("scope", false, FieldKind::Choice(scopes.map(|scope| scope.word().to_owned()).collect()))
        });
        Entry {
            label: label(command.words("name", Some(form)), command.words("about", Some(form))),
            fields: form.fields.iter().map(field).chain(scope).collect(),
            subcommands: Vec::new(),
        }
    };
    match command.forms {
        [only] => of_form(only),
        forms => Entry {
            label: label(command.words("name", None), command.words("about", None)),
            fields: Vec::new(),
            subcommands: forms.iter().map(of_form).collect(),
        },
    }
}

fn field(field: &Field) -> dicegate_adapters::Field {
    let mut choices: Vec<_> = field.choices().into_iter().map(str::to_owned).collect();
    let kind = match field.takes {
        Takes::Player => FieldKind::Player,
        Takes::File => FieldKind::File,
        Takes::Setting(_) if !choices.is_empty() && !field.is_required => {
            choices.push(commands::RESET.into());
            FieldKind::Choice(choices)
        }
        _ if !choices.is_empty() => FieldKind::Choice(choices),
        _ if field.offers.is_some() => FieldKind::Completed,
        _ => FieldKind::Text,
    };
    menu_field(field.name, field.is_required, kind)
}

fn menu_field(name: &str, required: bool, kind: FieldKind) -> dicegate_adapters::Field {
    let label = label(phrase!(format!("field-{name}")), phrase!(format!("field-{name}-about")));
    dicegate_adapters::Field { label, required, kind }
}

fn label(name: Phrase, about: Phrase) -> Label {
    let describe = |language| {
        let text = about.say(language).replace('`', "");
        let mut characters = text.chars();
        characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
    };
    Label {
        name: name.say(Language::English),
        description: describe(Language::English),
        french_name: name.say(Language::French),
        french_description: describe(Language::French),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn check<'a>(labels: impl Iterator<Item = &'a Label>, names: impl Iterator<Item = &'a str>) {
        let mut seen = HashSet::new();
        for (label, name) in labels.zip(names) {
            assert!(label.name == name && seen.insert(&label.french_name), "{label:?}");
            assert!(
                [&label.description, &label.french_description].iter().all(|text| text.chars().count() <= 100),
                "{label:?}"
            );
        }
    }

    #[test]
    fn every_command_form_and_field_has_its_words_in_both_languages() {
        let entries: Vec<_> = commands::ALL.iter().map(|command| entry(command)).collect();
        check(entries.iter().map(|entry| &entry.label), commands::ALL.iter().map(|command| command.name));
        for (entry, command) in entries.iter().zip(commands::ALL) {
            check(entry.subcommands.iter().map(|entry| &entry.label), command.forms.iter().map(|form| form.word));
            let leaves = if entry.subcommands.is_empty() { std::slice::from_ref(entry) } else { &entry.subcommands };
            for (leaf, form) in leaves.iter().zip(command.forms) {
                check(
                    leaf.fields.iter().map(|field| &field.label),
                    form.fields.iter().map(|field| field.name).chain(["scope"]),
                );
            }
        }
    }
}
