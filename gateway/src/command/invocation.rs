//! Reads what follows a command's word, or a menu's fields, by the command's declaration, and runs it once.

use std::sync::Arc;

use dicegate_adapters::{Call, Reply};
use dicegate_engine::Prefix;
use dicegate_engine::text::{plain_spaces, with_or_without_full_stop};
use dicegate_engine::words::{Language, Phrase};
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use super::argument::{Misread, Parsed, Source, Takes};
use super::text::{command_word, split_argument, split_tagged, unquoted};
use super::{Answer, Command, Context, Form, Scope};
use crate::words::phrase;

/// A handler with its arguments.
pub type Action = Arc<dyn for<'a> Fn(&'a Context) -> BoxFuture<'a, Answer> + Send + Sync>;

pub fn action(run: impl for<'a> Fn(&'a Context) -> BoxFuture<'a, Answer> + Send + Sync + 'static) -> Action {
    Arc::new(run)
}

/// A command, in one of its forms, that is ready to run.
#[derive(Clone)]
pub struct Invocation {
    pub form: &'static Form,
    pub command: &'static Command,
    pub(super) scope: Scope,
    pub(super) has_arguments: bool,
    again: Again,
}

/// What rolls the same again.
#[derive(Clone)]
pub struct Again {
    pub action: Action,
    /// A message that asks for the same. A button outlives the daemon, so it holds this and not the action.
    pub message: String,
    pub shape: Shape,
}

/// How a message holds its rolls.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// It is one command or one roll, after a usual prefix. Only such a message gets a button.
    Command,
    Sentence,
    /// Each roll starts a line, with the channel's prefix.
    Post,
}

impl Again {
    /// `typed` is what followed the prefix.
    pub fn new(action: Action, prefix: Prefix, typed: &str) -> Self {
        let lead = match prefix {
            Prefix::Bang => "!",
            Prefix::SlashR => "/r ",
            _ => "!r ",
        };
        // After any of those, the command `r` says nothing more, and `!r` would be read back as another prefix.
        let typed = ["r ", "roll "].iter().find_map(|word| typed.strip_prefix(word)).unwrap_or(typed);
        Self { action, message: format!("{lead}{typed}"), shape: Shape::Command }
    }

    /// Runs the action, as the roll to remember.
    pub async fn run(&self, context: &Context) -> Answer {
        (self.action)(&context.remembering(self.clone())).await
    }
}

impl Invocation {
    /// A final full stop is the last argument's own, unless that cannot be read with it.
    pub fn typed(command: &'static Command, text: &str, prefix: Prefix, context: &Context) -> Result<Self, Phrase> {
        with_or_without_full_stop(&plain_spaces(text), |text| Self::read(command, text, prefix, context))
    }

    pub fn called(command: &'static Command, call: &Call, context: &Context) -> Result<Self, Phrase> {
        let form =
            command.form(call.path.get(1).map_or("", String::as_str)).ok_or_else(|| no_form(command, context))?;
        let given =
            |name| call.field(name).map(|text| plain_spaces(text).trim().to_owned()).filter(|text| !text.is_empty());
        let texts: Vec<_> =
            form.fields.iter().map(|field| given(field.name).filter(|_| field.takes != Takes::Nothing)).collect();
        let scope = call.field("scope").and_then(|word| command.scope(word)).unwrap_or_default();
        let source = Source { context, scope, prefix: Prefix::SlashR, is_implied: false };
        let has_arguments = texts.iter().any(Option::is_some);
        Self::new(command, form, &source, (form.bind)(&texts, &source), has_arguments, &as_typed(form, &texts))
    }

    /// Checks the player's rights, and runs it.
    pub async fn run(&self, context: &Context) -> Answer {
        let context = &context.signing(self);
        context.check_rights(self).await?;
        let reply = if self.form.rolls { self.again.run(context).await } else { (self.again.action)(context).await }?;
        Ok(Reply { personal: reply.personal || self.scope == Scope::My, ..reply })
    }

    /// Its words, without its arguments.
    pub(super) fn title(&self) -> String {
        let scope = if self.scope == Scope::Channel { "" } else { self.scope.word() };
        let words = [self.command.name, scope, self.form.word];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn read(command: &'static Command, whole: &str, prefix: Prefix, context: &Context) -> Result<Self, Phrase> {
        let (word, rest) = command_word(whole);
        let (scope, text) = command.scope(&word).map_or((Scope::Channel, whole), |scope| (scope, rest));
        let (word, rest) = command_word(text);
        let otherwise =
            || command.otherwise.and_then(|word| command.form(word)).ok_or_else(|| no_form(command, context));
        let (form, is_implied, text) = match (command.forms, command.form_in(context.options.language, &word)) {
            ([only], _) => (only, false, text),
            (_, Some(form)) => (form, false, rest),
            ([first, ..], None) if word.is_empty() => (first, true, text),
            _ => (otherwise()?, true, text),
        };
        let source = Source { context, scope, prefix, is_implied };
        let bound = match form.own_syntax {
            Some((_, bind)) => bind(text.trim(), &source),
            None => split(form, text).and_then(|texts| (form.bind)(&texts, &source)),
        };
        Self::new(command, form, &source, bound, !text.trim().is_empty(), whole.trim())
    }

    fn new(
        command: &'static Command,
        form: &'static Form,
        source: &Source<'_>,
        bound: Parsed<Action>,
        has_arguments: bool,
        typed: &str,
    ) -> Result<Self, Phrase> {
        let context = source.context;
        let action = bound.map_err(|misread| match misread {
            Misread::Said(phrase) => phrase,
            Misread::Usage if source.is_implied => no_form(command, context),
            Misread::Usage => {
                let usage = context.typed(&command.usage(form, context.options.language));
                phrase!("usage-form", usage, help = context.typed(&format!("help {}", command.name)))
            }
        })?;
        let again = Again::new(action, source.prefix, &format!("{} {typed}", command.name));
        Ok(Self { form, command, scope: source.scope, has_arguments, again })
    }
}

/// The text of each field.
fn split(form: &Form, mut text: &str) -> Parsed<Vec<Option<String>>> {
    let mut texts = vec![None; form.fields.len()];
    for (field, slot) in form.fields.iter().zip(&mut texts).filter(|(field, _)| field.takes == Takes::Tagged) {
        if let Some((before, value)) = Language::all().find_map(|language| split_tagged(text, &field.title(language))) {
            *slot = Some(unquoted(value));
            text = before;
        }
    }
    for (field, slot) in form.fields.iter().zip(&mut texts) {
        let (value, rest) = match field.takes {
            Takes::Rest | Takes::Player => (text.to_owned(), ""),
            Takes::Word => split_argument(text),
            Takes::Tagged | Takes::Named | Takes::File | Takes::Nothing => continue,
        };
        *slot = Some(value);
        text = rest;
    }
    if text.trim().is_empty() { Ok(texts) } else { Err(Misread::Usage) }
}

/// A menu's fields, as they would be typed after the command's word.
fn as_typed(form: &Form, texts: &[Option<String>]) -> String {
    let last_positional = form.fields.iter().rposition(|field| matches!(field.takes, Takes::Word | Takes::Rest));
    let written = form.fields.iter().zip(texts).enumerate().filter_map(|(index, (field, text))| {
        let text = text.as_ref()?;
        Some(match field.takes {
            Takes::Tagged | Takes::Named => format!("{}:{text}", field.name),
            Takes::Rest if Some(index) == last_positional => text.clone(),
            _ if text.chars().all(char::is_alphanumeric) || text.parse::<i64>().is_ok() => text.clone(),
            _ => format!("\"{}\"", text.replace('"', "\\\"")),
        })
    });
    [form.word.to_owned()].into_iter().chain(written).collect::<Vec<_>>().join(" ").trim().to_owned()
}

fn no_form(command: &Command, context: &Context) -> Phrase {
    let words = Phrase::joined(command.forms.iter().map(|form| Phrase::code(form.word)), ", ");
    phrase!(
        "usage-forms",
        command = context.typed(command.name),
        words,
        help = context.typed(&format!("help {}", command.name))
    )
}
