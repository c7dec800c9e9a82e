//! Prefixes: which messages are for the bot, on every platform.

use std::borrow::Cow;

use dicegate_adapters::Addressing;
use dicegate_engine::text::{SPOILER_BARS, Scanner, is_invisible};
use dicegate_engine::{Certainty, Prefix, Start, TypedRoll, plain_text};

use super::options::dialect_named;
use super::text::{command_word, first_word, split_word, without_code_span};
use super::{Command, Features};

pub enum Heard<'t> {
    /// A command, with the prefix before it and the text after it.
    Command(&'static Command, Prefix, Cow<'t, str>),
    Roll(TypedRoll),
    /// Several rolls, each with its prefix. Read as one, a later `!` would be an explosion.
    Several,
    /// A repeat such as `3#d20`, of which Discord has made a link to a channel.
    ChannelLink,
}

impl<'t> Heard<'t> {
    /// What a message may ask of the bot, in a channel whose prefix is `own`.
    pub fn of(text: &'t str, addressing: Addressing, own: &str, features: Features) -> Option<Self> {
        let text = without_code_span(text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)));
        let hidden = text.strip_prefix(SPOILER_BARS).and_then(|text| text.strip_suffix(SPOILER_BARS));
        if let Some(hidden) = hidden.filter(|hidden| !hidden.contains(SPOILER_BARS)) {
            let Self::Roll(roll) = Self::of(hidden, addressing, own, features)? else { return None };
            return Some(Self::Roll(roll.in_a_spoiler()));
        }
        if let Some((command, roll)) = slash_command(text, features) {
            return Some(Self::Command(command, Prefix::SlashR, roll.into()));
        }
        let is_direct = addressing == Addressing::Direct;
        // Whoever has forgotten the prefix can still use the usual one, with the bot's name.
        let (prefix, text, certainty) = match prefixed(text, own).or_else(|| prefixed(text, "!").filter(|_| is_direct))
        {
            Some((Prefix::Bang, rest)) => (Prefix::Bang, rest, Certainty::Overheard),
            Some((prefix, rest)) => (prefix, rest, Certainty::Certain),
            None if addressing == Addressing::Overheard => return None,
            None => {
                let certainty = if is_direct { Certainty::Invited } else { Certainty::Overheard };
                (Prefix::BangR, after_roll_word(text).unwrap_or(text), certainty)
            }
        };
        // A phone may have added the space, or the `!` may end somebody's sentence.
        let (prefix, text) = match after_roll_word(text.trim_start()) {
            _ if prefix != Prefix::Bang || !text.starts_with(char::is_whitespace) => (prefix, text),
            Some(roll) if roll.starts_with(char::is_whitespace) && Start::of(roll) == Start::Dice => {
                (Prefix::BangR, roll)
            }
            _ if Start::of(text) == Start::Dice => (prefix, text),
            _ => return None,
        };
        let (word, rest) = command_word(text);
        // Any other command with a question mark is a question about it, and must not run.
        if let Some(command) = features.command(if word == "help?" { "help" } else { &word }) {
            return Some(Self::Command(command, prefix, rest.into()));
        }
        if is_count_and_channel(text) {
            return Some(Self::ChannelLink);
        }
        let roll = TypedRoll::new(text, prefix);
        let certainty = if certainty == Certainty::Certain || Start::of(&roll.text) == Start::Dice {
            Certainty::Certain
        } else {
            certainty
        };
        Some(if certainty == Certainty::Certain && holds_another_roll(&roll.text, own) {
            Self::Several
        } else {
            Self::Roll(TypedRoll { certainty, ..roll })
        })
    }
}

/// The roll in a text that is certainly one, with or without a prefix.
pub fn certain_roll(text: &str) -> TypedRoll {
    let (prefix, text) = without_prefix(text);
    TypedRoll::new(text, prefix)
}

/// The usual prefix that a text starts with, or else `!r`, and the rest.
pub fn without_prefix(text: &str) -> (Prefix, &str) {
    prefixed(text, "!").unwrap_or((Prefix::BangR, text))
}

/// Another bot's word for one of our commands, such as `/gmroll`, and the dice that follow it.
fn slash_command(text: &str, features: Features) -> Option<(&'static Command, &str)> {
    let (word, roll) = first_word(strip(text, "/")?);
    let command = features.commands().find(|command| command.after_a_slash.contains(&word.as_str()))?;
    (Start::of(roll) == Start::Dice).then_some((command, roll))
}

fn is_count_and_channel(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.trim_start().len() && rest.starts_with("<#")
}

/// Whether a later word, outside a marked comment or a sentence, is a prefix with dice after it.
fn holds_another_roll(text: &str, own: &str) -> bool {
    // A prefix such as `+` is notation too.
    let own = if own.starts_with(|c: char| "+-*/^;,<>=$&(".contains(c)) { "!" } else { own };
    let is_prefixed_roll = |rest: &str| {
        let roll = prefixed(rest, own)
            .filter(|(prefix, roll)| *prefix != Prefix::Bang || !roll.starts_with(char::is_whitespace));
        roll.is_some_and(|(_, roll)| Start::of(split_word(roll).0) == Start::Dice)
    };
    text.lines().enumerate().filter(|(_, line)| line.contains(|c| c == '/' || own.starts_with(c))).any(
        |(number, line)| {
            let words = Scanner::for_arguments().words(line);
            words.into_iter().skip(usize::from(number == 0)).any(|word| is_prefixed_roll(&line[word.start..]))
        },
    )
}

/// The prefix that a text starts with, and what follows it. A channel's own stands for `!` or, if it
/// ends in a letter, for `!r`.
fn prefixed<'t>(text: &'t str, own: &str) -> Option<(Prefix, &'t str)> {
    if let Some(roll) = strip(text, "/").and_then(after_roll_word) {
        return Some((Prefix::SlashR, roll));
    }
    if !own.ends_with(char::is_alphanumeric) {
        let rest = strip(text, own)?;
        return Some(after_roll_word(rest).map_or((Prefix::Bang, rest), |roll| (Prefix::BangR, roll)));
    }
    let roll = match own.strip_suffix('r').filter(|stem| !stem.ends_with(char::is_alphanumeric)) {
        Some(stem) => after_roll_word(strip(text, stem)?),
        None => after(text, own),
    };
    roll.map(|roll| (Prefix::BangR, roll))
}

fn after_roll_word(text: &str) -> Option<&str> {
    ["roll", "r"].into_iter().find_map(|word| after(text, word))
}

/// What follows a word: after a space, or at once if it is a roll, as in `!r1d6`.
fn after<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    strip(text, word).filter(|rest| {
        let is_roll = || Start::of(rest) != Start::Prose && dialect_named(&first_word(text).0).is_none();
        rest.is_empty() || rest.starts_with(char::is_whitespace) || is_roll()
    })
}

/// What follows `start`, in any letter case and width.
fn strip<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let end = text.char_indices().nth(start.chars().count()).map_or(text.len(), |(end, _)| end);
    plain_text(&text[..end]).chars().flat_map(char::to_lowercase).eq(start.chars()).then(|| &text[end..])
}
