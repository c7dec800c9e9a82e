//! Reads a new macro.

use dicegate_engine::macros::{Kind, Macro};
use dicegate_engine::text::{Scanner, plain_text, without_full_stop};
use dicegate_engine::{Prefix, Start};

use crate::command::Scope;
use crate::command::argument::{Misread, Parsed, Source, choice};
use crate::command::text::{split_argument, unquoted};

choice!(IsRegex: bool, "True" => true, "False" => false);

/// DiceParser's guides leave out `add`, and end with `1` or `0`. Such a flag is then all that tells a
/// macro from a mistyped form.
pub fn read(text: &str, source: &Source<'_>) -> Parsed<(String, String, Option<bool>, Scope, Prefix)> {
    let (mut pattern, mut rest) = split_argument(text);
    // A pattern with arguments needs no quotes.
    while let (word, after) = split_argument(rest)
        && is_an_argument(&word)
        && !after.trim().is_empty()
    {
        pattern = format!("{pattern} {word}");
        rest = after;
    }
    let games = source.context.games();
    let is_assigned = |roll: &&str| roll.starts_with(' ') || Start::of(roll) == Start::Dice;
    let rest = rest.trim().strip_prefix('=').filter(is_assigned).unwrap_or(rest);
    let rest = games.scanner(None).without_stop_after_notation(rest.trim());
    let (one_word, after) = split_argument(rest);
    // A last `1` or `0` may also be a game's number, a bonus or a word of the comment.
    let may_end = |before: &str| {
        let is_closed = before.trim_end().ends_with(['"', ']', '}', '”']);
        !before.trim_end().ends_with(['+', '-', '*', '/']) && (source.is_implied || is_closed || before.contains("\\1"))
    };
    let last = rest
        .rsplit_once(char::is_whitespace)
        .filter(|(before, last)| flag(last).is_some() && (without_full_stop(last).len() > 1 || may_end(before)));
    let (replacement, is_regex) = match (flag(after), last) {
        (Some(flag), _) if !one_word.ends_with(['+', '-', '*', '/']) => (one_word, Some(flag)),
        (_, Some((before, last))) => (unquoted(before), flag(last)),
        _ => (unquoted(rest), None),
    };
    if is_regex.is_none() && (replacement.is_empty() || source.is_implied) {
        return Err(Misread::Usage);
    }
    Ok((pattern, replacement, is_regex, source.scope, source.prefix))
}

/// Groups and arguments are found before any reader makes the text plain, so full-width signs are made narrow here.
pub fn new_macro(pattern: String, replacement: String, is_regex: bool) -> Macro {
    let narrow = |text: &str| Scanner::for_arguments().narrow_notation(text);
    if is_regex {
        return Macro::new(pattern, narrow(&replacement), Kind::Regex);
    }
    let typed = Macro::typed(&narrow(&pattern), &narrow(&replacement));
    if typed.kind == Kind::Arguments { typed } else { Macro::plain(pattern, replacement) }
}

/// `{bonus}` or `{bonus=0}`, and not a group of dice such as `{d6}`.
fn is_an_argument(word: &str) -> bool {
    let name = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')?.split('=').next());
    name.is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
}

fn flag(word: &str) -> Option<bool> {
    match plain_text(without_full_stop(word)).trim().to_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}
