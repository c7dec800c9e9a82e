//! Which command a word stands for. A shorthand gives way to a macro or a game of its name, so that a new one breaks no group's rolls.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use dicegate_engine::macros::expand;
use dicegate_engine::sheets::fold;
use dicegate_engine::words::Language;
use dicegate_engine::{Certainty, Prefix, Start, TypedRoll};

use super::macros::macros_in_scope;
use crate::command::text::command_word;
use crate::command::{Command, Context, Heard};

/// Each word, and the command that it stands for, with any form.
const SHORTHANDS: &[(&str, &str)] =
    &[("dice", "r"), ("d", "r"), ("gmroll", "sr"), ("coin", "flip"), ("i", "init"), ("next", "init next")];

/// Those of one language, besides the names that its menus give the commands.
const IN_ONE_LANGUAGE: &[(Language, &str, &str)] = &[(Language::French, "fiche", "char")];

/// So much of a text is shown to the macros.
const LONGEST_CALL: usize = 200;

/// What a word in lower case stands for here, if it is a shorthand or a command that gives way.
pub fn meaning(context: &Context, word: &str) -> Option<&'static str> {
    static TRANSLATED: LazyLock<Vec<(Language, HashMap<String, &str>)>> = LazyLock::new(|| {
        let names = |language| {
            let own = IN_ONE_LANGUAGE
                .iter()
                .filter(|(each, ..)| *each == language)
                .map(|(_, word, name)| (fold(word), *name));
            let of_menus =
                super::ALL.commands().map(|command| (fold(&command.words("name", None).say(language)), command.name));
            of_menus.filter(|(word, _)| super::ALL.command(word).is_none()).chain(own).collect()
        };
        Language::all()
            .filter(|language| *language != Language::default())
            .map(|language| (language, names(language)))
            .collect()
    });
    let language = context.options.language;
    let translated = || TRANSLATED.iter().find(|(each, _)| *each == language)?.1.get(&fold(word));
    let found = SHORTHANDS.iter().find(|(known, _)| *known == word).map(|(_, meaning)| meaning);
    let own =
        || context.services.features.command(word).filter(|command| command.gives_way).map(|command| &command.name);
    found.or_else(own).or_else(|| (language != Language::default()).then(translated)?).copied()
}

/// The command that a text starts with, by its name or a shorthand, and what follows that.
pub fn command_in<'t>(context: &Context, text: &'t str) -> Option<(&'static Command, Cow<'t, str>)> {
    let features = context.services.features;
    let (word, rest) = command_word(text);
    let Some(meaning) = meaning(context, &word) else { return Some((features.command(&word)?, rest.into())) };
    // `d 20` and `d adv` are rolls in Kraken.
    if (word == "d" && Start::of(rest) != Start::Dice) || is_taken(context, &word, text) {
        return None;
    }
    let (name, form) = meaning.split_once(' ').unwrap_or((meaning, ""));
    Some((features.command(name)?, if form.is_empty() { rest.into() } else { format!("{form}{rest}").into() }))
}

/// What was heard, now that the player's macros are known.
pub fn settled<'t>(context: &Context, heard: Heard<'t>) -> Heard<'t> {
    match heard {
        Heard::Command(command, prefix, rest) if command.gives_way => {
            let text = format!("{}{rest}", command.name);
            match is_taken(context, command.name, &text) {
                true => Heard::Roll(TypedRoll::new(&text, prefix)),
                false => Heard::Command(command, prefix, rest),
            }
        }
        Heard::Roll(roll) if roll.dialect.is_none() && meaning(context, &command_word(&roll.text).0).is_some() => {
            match command_in(context, &roll.text) {
                // As after `!r`, so that it can be one of several in a post. In private, `dice` may be just a word.
                Some((command, rest)) if ["r", "roll"].contains(&command.name) => {
                    let is_talk = roll.certainty == Certainty::Invited && Start::of(&rest) == Start::Prose;
                    let certainty = if is_talk { roll.certainty } else { Certainty::Certain };
                    Heard::Roll(TypedRoll { certainty, ..TypedRoll::new(&rest, Prefix::BangR) })
                }
                Some((command, rest)) if !starts_with_a_pronoun(&roll, command) => {
                    Heard::Command(command, roll.prefix, rest.into_owned().into())
                }
                _ => Heard::Roll(roll),
            }
        }
        other => other,
    }
}

/// `I swing` is talk, and `!r I swing 1d20` a roll with its label.
fn starts_with_a_pronoun(roll: &TypedRoll, command: &Command) -> bool {
    let (word, rest) = command_word(&roll.text);
    let is_prose = rest.trim_start().starts_with(char::is_alphabetic) && command.form(&command_word(rest).0).is_none();
    word.chars().count() == 1 && roll.prefix != Prefix::Bang && (roll.certainty != Certainty::Certain || is_prose)
}

fn is_taken(context: &Context, word: &str, text: &str) -> bool {
    let scopes = || macros_in_scope(context);
    let start = text[..text.floor_char_boundary(LONGEST_CALL)].trim_start();
    context.games().named(word).is_some()
        || scopes().flat_map(|macros| macros.names()).any(|name| fold(name) == fold(word))
        || expand(start, scopes(), &mut context.budget()).is_ok_and(|made| made.at_start)
}
