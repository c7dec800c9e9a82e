//! The commands as a platform's menu offers them.

use std::collections::HashSet;
use std::sync::Arc;

use async_trait::async_trait;
use dicegate_adapters::{
    Call, Completion, Entry, FieldKind, Label, Menu, Message, Reply, Responder, SendError, Translation,
};
use dicegate_engine::sheets::fold;
use dicegate_engine::words::{Language, Phrase};

use super::argument::Takes;
use super::{Command, Context, Field, Filling, Form, Scope, Services};
use crate::words::phrase;

const MOST_SUGGESTIONS: usize = 25;

pub struct SlashCommands(pub Arc<Services>);

#[async_trait]
impl Menu for SlashCommands {
    fn entries(&self) -> Vec<Entry> {
        self.0.features.commands().map(menu_entry).collect()
    }

    async fn complete(&self, completion: Completion) -> Vec<String> {
        let Completion { place, within, player, rights, call, field } = completion;
        let word = |index: usize| call.path.get(index).map_or("", String::as_str);
        let Some(command) = self.0.features.command(word(0)) else { return Vec::new() };
        let Some(suggest) =
            command.form(word(1)).and_then(|form| form.fields.iter().find(|known| known.name == field)?.suggest)
        else {
            return Vec::new();
        };
        let mut message =
            Message::new(dicegate_adapters::Platform::Discord, place, player, String::new(), Box::new(Nobody));
        message.within = within;
        message.rights = rights;
        if self.0.config().ignores(&message) {
            return Vec::new();
        }
        let scope = call.field("scope").and_then(|word| command.scope(word)).unwrap_or_default();
        let filling = Filling { typed: call.field(&field), scope, call: &call };
        let claim = self.0.turns.claim(&message.payer());
        let names = claim.run(|| {}, async {
            let mut context = Context::new(Arc::clone(&self.0), message).await;
            context.read_player().await;
            suggest(&context, &filling).await
        });
        matching(names.await.unwrap_or_default(), filling.typed.unwrap_or_default())
    }

    fn is_open(&self, call: &Call) -> bool {
        let word = |index: usize| call.path.get(index).map_or("", String::as_str);
        let form = self.0.features.command(word(0)).and_then(|command| command.form(word(1)));
        form.is_some_and(|form| form.rolls || form.is_open)
    }

    fn button_is_too_old(&self, locale: &str) -> String {
        format!("🎲 {}", phrase!("button-too-old").say(Language::named(locale).unwrap_or_default()))
    }
}

/// The names that hold what was typed, those that start with it first.
fn matching(names: Vec<String>, typed: &str) -> Vec<String> {
    let typed = fold(typed);
    let mut found: Vec<_> = names.into_iter().filter_map(|name| Some((fold(&name).find(&typed)? > 0, name))).collect();
    found.sort_by_key(|(is_inside, _)| *is_inside);
    let mut seen = HashSet::new();
    found.into_iter().map(|(_, name)| name).filter(|name| seen.insert(name.clone())).take(MOST_SUGGESTIONS).collect()
}

/// A completion has no reply.
struct Nobody;

#[async_trait]
impl Responder for Nobody {
    async fn send(&self, _: &Reply) -> Result<(), SendError> {
        Err(SendError("there is nobody to answer".into()))
    }
}

pub fn menu_entry(command: &Command) -> Entry {
    let of_form = |form: &Form| {
        let scopes = [Scope::Channel].iter().chain(command.scopes).filter(|scope| **scope != Scope::Operator);
        let scope = (!command.scopes.is_empty()).then(|| {
            menu_field("scope", false, FieldKind::Choice(scopes.map(|scope| scope.word().to_owned()).collect()))
        });
        Entry {
            label: label(command.words("name", Some(form)), command.words("about", Some(form))),
            fields: form.shown_fields().map(field).chain(scope).collect(),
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
    let choices = (field.choices)();
    let kind = match field.takes {
        Takes::Player => FieldKind::Player,
        Takes::File => FieldKind::File,
        _ if !choices.is_empty() => {
            FieldKind::Choice(choices.into_iter().chain(field.reset).map(str::to_owned).collect())
        }
        _ if field.suggest.is_some() => FieldKind::Completed,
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
    let translation = |language: Language| Translation {
        locale: language.code(),
        name: name.say(language),
        description: describe(language),
    };
    Label {
        name: name.say(Language::default()),
        description: describe(Language::default()),
        translations: Language::all().skip(1).map(translation).collect(),
    }
}
