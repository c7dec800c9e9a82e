//! `!hp`: the hit points of a character, which are on its sheet, or of a monster, which are in the fight.

use dicegate_engine::sheets::{Adjustment, Character, Moved, Name, Template};
use dicegate_engine::text::plain_text;
use dicegate_engine::words::{Phrase, Worded};

use super::turn_order::{Fighter, TurnOrder};
use super::view::{View, hit_points, in_words, is_game_master, with_secrets};
use super::{change, read, suggest_fighters};
use crate::command::argument::{Misread, Parsed, Rest, Source, Word};
use crate::command::text::unquoted;
use crate::command::{Answer, Command, Context, form};
use crate::features::sheets::adjustments::{Typed, after_working, read_adjustment, without_comment, worked_out};
use crate::features::sheets::{self, Access, OwnedSheet, numbers};
use crate::reply::{Refusal, cut};
use crate::words::phrase;

pub static HIT_POINTS: Command = Command::new(
    "hp",
    &[
        form!("", hp(name: Option<Word> [suggest_fighters], change: Option<Rest>), "[<name>] [-7|+1d8+3|=20]" => read_arguments),
    ],
).giving_way();

/// The name may stand before the change or after it. In `Goblin 2 -5` the number is part of the name.
fn read_arguments(text: &str, _: &Source<'_>) -> Parsed<(Option<String>, Option<String>)> {
    let words: Vec<_> = without_comment(text).split_whitespace().collect();
    let has_a_sign = |word: &&str| plain_text(word).starts_with(['+', '-', '=']);
    let is_a_value = |word: &&str| word.starts_with(char::is_numeric) && (words.len() == 1 || word.contains('/'));
    let start = words.iter().position(has_a_sign).or_else(|| words.iter().position(is_a_value)).unwrap_or(words.len());
    let goes_on = |at: &usize| {
        *at == start
            || !words[*at].starts_with(|c: char| c.is_alphabetic() || "@<\"“«".contains(c))
            || words[at - 1].ends_with(['+', '-', '*', '/', '='])
    };
    let end = start + (start..words.len()).take_while(goes_on).count();
    let joined = |words: &[&str]| (!words.is_empty()).then(|| unquoted(&words.join(" ")));
    match (joined(&words[..start]), joined(&words[end..])) {
        (Some(_), Some(_)) => Err(Misread::Usage),
        (before, after) => Ok((before.or(after), joined(&words[start..end]))),
    }
}

async fn hp(context: &Context, name: Option<String>, change: Option<String>) -> Answer {
    let unreadable = || phrase!("hp-unreadable", p = context.options.lead());
    let typed = change.map(|text| read_adjustment(&text).map(Typed::as_a_change).ok_or_else(unreadable)).transpose()?;
    let Some(name) = name else {
        return of_a_sheet(context, sheets::find(context, None, Access::Numbers).await?, typed).await;
    };
    let order = read(context).await?;
    let is_game_master = is_game_master(context).await?;
    let index = match order.find(name.trim_start_matches('@'), is_game_master) {
        Ok(index) => index,
        Err(no_fighter) => {
            let name = if name.starts_with('<') { format!("@{name}") } else { name };
            return match sheets::find(context, Some(&name), Access::See).await {
                Err(Refusal::Said(_)) if !order.fighters.is_empty() => Err(no_fighter.into()),
                found => of_a_sheet(context, found?, typed).await,
            };
        }
    };
    match View::of(context, &order).await?.sheet_of(&order.fighters[index]) {
        Some(owned) => of_a_sheet(context, Some(owned.clone()), typed).await,
        None => of_a_monster(context, &order.fighters[index], typed).await,
    }
}

async fn of_a_sheet(context: &Context, owned: Option<OwnedSheet>, typed: Option<Typed>) -> Answer {
    let known = owned.as_ref().and_then(|owned| hit_points(&owned.sheet)).map(|(name, level)| (name.to_owned(), level));
    let (name, typed) = match (&owned, known, typed) {
        (Some(owned), Some((name, level)), None) => {
            return numbers::show(context, owned, format!("{name} {level}")).await;
        }
        (_, Some((name, _)), Some(typed)) => (name, typed),
        (_, None, Some(typed @ (Adjustment::Set(_) | Adjustment::Counter(..)))) => {
            (context.voice().say(&phrase!("hp-name")), first_value(typed))
        }
        _ => return Err(phrase!("hp-none", example = context.typed("hp 12/12")).into()),
    };
    numbers::adjust(context, owned, &[(Name::Exact(name), typed)]).await
}

/// Hit points that are given for the first time are the maximum too, unless they have yet to be rolled.
fn first_value(typed: Typed) -> Typed {
    match typed {
        Adjustment::Set(value) if value.parse::<u32>().is_ok() => Adjustment::Counter(value.clone(), value),
        other => other,
    }
}

async fn of_a_monster(context: &Context, fighter: &Fighter, typed: Option<Typed>) -> Answer {
    let name = &fighter.name;
    let none = || phrase!("hp-none", example = context.typed(&format!("hp {} =12", cut(name, 40))));
    let Some(typed) = typed else {
        let level = fighter.level().ok_or_else(none)?;
        return tell(
            context,
            fighter,
            phrase!("hp-looks", name, state = in_words(level)),
            Phrase::text(format!("{name} {level}")),
        )
        .await;
    };
    let (adjustment, working) = worked_out(&typed, &Character::new(&Template::default(), None, context.config.limits))?;
    let adjust = |order: &mut TurnOrder| {
        let index = order.find(name, true)?;
        let old = order.fighters[index].level();
        let moved = match (old, adjustment) {
            (None, Adjustment::Set(max)) => Moved::of(name, None, Adjustment::Counter(max, max))?,
            (None, Adjustment::Add(_) | Adjustment::Subtract(_)) => return Err(none()),
            _ => Moved::of(name, old, adjustment)?,
        };
        order.fighters[index].set_level(moved.new);
        Ok(moved)
    };
    let moved = change(context, adjust).await?;
    let state = in_words(moved.new);
    // The working of a new value would tell the number.
    let open = match adjustment {
        Adjustment::Subtract(amount) => after_working(working.clone(), phrase!("hp-loses", name, amount, state)),
        Adjustment::Add(amount) => after_working(working.clone(), phrase!("hp-regains", name, amount, state)),
        _ => phrase!("hp-looks", name, state),
    };
    tell(context, fighter, open, after_working(working, moved.phrase())).await
}

async fn tell(context: &Context, fighter: &Fighter, open: Phrase, whole: Phrase) -> Answer {
    let open = if fighter.is_hidden { context.say_personally(phrase!("init-done-unseen")) } else { context.say(open) };
    with_secrets(context, open?, Some(context.voice().remark(whole))).await
}
