//! Tells a fighter's name from their roll.

use dicegate_engine::macros::Reading;
use dicegate_engine::sheets::fold;
use dicegate_engine::text::{d20_with_advantage, plain_text, without_full_stop};
use dicegate_engine::{ErrorKind, Plan, Prefix, Request, Start, TypedRoll};

use crate::command::Context;
use crate::command::text::{split_word, unquoted};
use crate::features::macros::macros_in_scope;
use crate::features::rolls::{self, any_roll};
use crate::reply::Refusal;
use crate::words::phrase;

pub const LONGEST_NAME: usize = 40;

pub async fn plan(context: &Context, roll: &str, prefix: Prefix) -> Result<Plan, Refusal> {
    let request =
        d20_with(context, roll, prefix).map_or_else(|| any_roll(roll, prefix), |roll| Ok(Request::Typed(roll)))?;
    rolls::plan(context, &request).await
}

/// A name of several words needs no quotes: it goes on until what is left can be read.
pub async fn name_and_plan(
    context: &Context,
    mut name: String,
    mut rest: &str,
    prefix: Prefix,
) -> Result<(String, Plan), Refusal> {
    // Avrae has the bonus first. In `3 goblins +2` and `3 goblins 1d20`, the roll comes last.
    let ends_in_a_roll = |word: &str| word.starts_with(['+', '-']) || Start::of(word) == Start::Dice;
    let is_a_count = name.starts_with(char::is_numeric) && plain_text(rest).split_whitespace().any(ends_in_a_roll);
    let is_bonus_first = !is_a_count && rest.starts_with(char::is_alphabetic) && Start::of(rest) != Start::Dice;
    let bonus = plain_text(&name).parse::<i32>().ok().filter(|_| is_bonus_first).map(|bonus| format!("{bonus:+}"));
    if let Some(bonus) = &bonus {
        name = unquoted(rest);
        rest = bonus;
    }
    while name.chars().count() <= LONGEST_NAME {
        let (word, after) = split_word(rest);
        if let Some(roll) = d20_with(context, rest, prefix) {
            return Ok((name, rolls::plan(context, &Request::Typed(roll)).await?));
        }
        if !is_numbering(word, after) {
            let request = any_roll(rest, prefix)?;
            let may_be_a_name = matches!(request, Request::Typed(_)) && is_a_word(word);
            match rolls::plan(context, &request).await {
                Err(Refusal::Roll(_, error)) if error.kind() == ErrorKind::Syntax && may_be_a_name => {}
                planned => return Ok((name, planned?)),
            }
        }
        name = format!("{name} {word}");
        rest = after.trim_start();
    }
    Err(phrase!("too-long-name", most = LONGEST_NAME).into())
}

/// With no roll, or only a bonus or advantage, the roll is a d20. A bare number stands.
fn d20_with(context: &Context, text: &str, prefix: Prefix) -> Option<TypedRoll> {
    if text.is_empty() || plain_text(text).starts_with(['+', '-']) {
        // `+dex` is a statistic.
        let (sign, bonus) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
        let mut macros = macros_in_scope(context);
        let is_a_macro = macros.any(|macros| macros.names().any(|name| fold(bonus).starts_with(&fold(name))));
        let is_a_name = bonus.starts_with(char::is_alphabetic) && Start::of(bonus) != Start::Dice;
        return Some(TypedRoll::new(
            &format!("1d20{sign}{}{bonus}", if is_a_name && !is_a_macro { "$" } else { "" }),
            prefix,
        ));
    }
    let (word, rest) = split_word(text);
    // Some dialects read no roll without dice.
    if plain_text(without_full_stop(text)).parse::<i64>().is_ok() {
        return Some(TypedRoll { dialect: Some(Reading::Auto), ..TypedRoll::new(text, prefix) });
    }
    let dice = d20_with_advantage(without_full_stop(word))?;
    Some(TypedRoll { dialect: Some(Reading::Auto), ..TypedRoll::new(&format!("{dice} {rest}"), prefix) })
}

/// As in `Goblin 2 1d20` and `Goblin 2 +1`, and in `Goblin D +2`, where some dialect would read a die.
fn is_numbering(word: &str, after: &str) -> bool {
    let is_before_a_roll =
        Start::of(after) == Start::Dice || plain_text(without_full_stop(after)).trim().parse::<i32>().is_ok();
    (plain_text(word).parse::<u16>().is_ok() && is_before_a_roll)
        || (word.len() == 1 && word.starts_with(|c: char| c.is_ascii_uppercase()))
}

fn is_a_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && without_full_stop(word).chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
}
