//! `!history` and `!stats`.

mod faces;

use chrono::DateTime;
use dicegate_adapters::{Place, PlayerId};
use dicegate_engine::sheets::fold;
use dicegate_engine::text::without_full_stop;
use dicegate_engine::words::{Argument, Phrase};

use super::settings;
use crate::command::argument::{Confirm, Misread, Parsed, PlayerName, Source, Whole};
use crate::command::options::Key;
use crate::command::text::split_word;
use crate::command::{Answer, Command, Context, Feature, Needs, Scope, files, form};
use crate::reply::{Refusal, cut, name, percent, plain, quoted};
use crate::store::history::{Luck, PastRoll, PlayerLuck};
use crate::store::{self, Store, now};
use crate::words::phrase;

const USUAL_ROLLS: u32 = 5;
const MOST_ROLLS: u32 = 10;
/// A file of so many fits every platform.
const MOST_IN_CHAT: u32 = 10_000;
const MOST_PLAYERS: usize = 6;
/// With fewer dice than this, the normal curve says little.
const ENOUGH_DICE: i64 = 10;

pub static FEATURE: Feature = Feature { commands: &[&HISTORY, &STATISTICS], records: &[] };

static HISTORY: Command = Command::new(
    "history",
    &[
        form!("list", list(count: Option<Whole<u32>>, player: Option<PlayerName>), "[<player>] [<count>]" => read_list),
        form!("export", export()),
        form!("on", turn_on()).needs(Needs::Manager),
        form!("off", turn_off()).needs(Needs::Manager),
        form!("clear", clear(confirm: Option<Confirm>)).needs(Needs::Manager),
    ],
)
.otherwise("list");
static STATISTICS: Command = Command::new(
    "stats",
    &[
        form!("", statistics(faces: Option<faces::Die>, player: Option<PlayerName>), "[<faces>] [<player>]" => read_statistics),
    ],
);

/// The count may stand before the name or after it.
fn read_list(text: &str, source: &Source<'_>) -> Parsed<(Option<u32>, Option<String>)> {
    let count = |word| source.read::<Whole<u32>>(Some(without_full_stop(word))).ok();
    let (first, after) = split_word(text);
    let (before, last) = text.rsplit_once(' ').unwrap_or_default();
    let (count, player) = match (count(first), count(last)) {
        (Some(count), _) => (Some(count), after),
        (None, Some(count)) => (Some(count), before),
        (None, None) => (None, text),
    };
    Ok((count, source.read::<Option<PlayerName>>(Some(player))?))
}

fn read_statistics(text: &str, source: &Source<'_>) -> Parsed<(Option<Option<u64>>, Option<String>)> {
    let mut faces = None;
    let mut name = Vec::new();
    for word in text.split_whitespace() {
        match source.read::<faces::Die>(Some(without_full_stop(word))) {
            Ok(sides) => faces = Some(sides.or(faces.flatten())),
            Err(Misread::Usage) => name.push(word),
            Err(said) => return Err(said),
        }
    }
    Ok((faces, (!name.is_empty()).then(|| name.join(" "))))
}

/// The id and the name of somebody who has rolls here. One who has left is known by the name that they had.
async fn roller_named(context: &Context, typed: &str) -> Result<(PlayerId, String), Refusal> {
    let present = context.player_named(typed).await.ok();
    let is_named = |record: &PlayerLuck| {
        let has_name = || [typed, without_full_stop(typed)].iter().any(|typed| fold(&record.name) == fold(typed));
        present.as_ref().map_or_else(has_name, |player| player.id == record.player)
    };
    let found = context.store().luck_by_player(&context.message.place).await?.into_iter().find(is_named);
    Ok(found
        .map(|record| (record.player, record.name))
        .ok_or_else(|| phrase!("stats-nothing", name = cut(typed, 40)))?)
}

/// The last rolls of a place as CSV, the oldest first, and how many they are.
pub async fn file(store: &Store, place: &Place, most: u32) -> store::Result<(String, usize)> {
    let rolls = store.last_rolls(place, None, most).await?;
    let count = rolls.len();
    let row = |PastRoll { at, name, summary, .. }| {
        let time = DateTime::from_timestamp(at / 1_000_000, 0).unwrap_or_default();
        [time.naive_utc().to_string(), name, summary]
    };
    Ok((dicegate_formats::history::write(rolls.into_iter().rev().map(row)), count))
}

async fn export(context: &Context) -> Answer {
    let place = &context.message.place;
    context.services.history.flush(Some(place)).await?;
    match file(context.store(), place, MOST_IN_CHAT).await? {
        (_, 0) => context.say(nothing(context)),
        (text, count) => files::give(
            context,
            phrase!("history-exported", count),
            "history.csv",
            text,
            &format!("--from {place} history"),
        ),
    }
}

async fn turn_on(context: &Context) -> Answer {
    settings::set(context, Scope::Channel, Key::History, Some("on")).await
}

async fn turn_off(context: &Context) -> Answer {
    settings::set(context, Scope::Channel, Key::History, Some("off")).await
}

async fn list(context: &Context, count: Option<u32>, player: Option<String>) -> Answer {
    let place = &context.message.place;
    let voice = context.voice();
    let count = count.unwrap_or(USUAL_ROLLS).clamp(1, MOST_ROLLS);
    context.services.history.flush(Some(place)).await?;
    let player = match player {
        Some(typed) => Some(roller_named(context, &typed).await?),
        None => None,
    };
    let rolls = context.store().last_rolls(place, player.as_ref().map(|(id, _)| id), count).await?;
    if rolls.is_empty() {
        return context.say(nothing(context));
    }
    let lines = rolls.iter().rev().map(|roll| {
        vec![
            name(&cut(&roll.name, 24)),
            plain(format!(" ({})", voice.say(&ago(now() - roll.at)))),
            voice.colon(),
            quoted(&roll.summary),
        ]
    });
    let heading = match player {
        Some((_, name)) => phrase!("history-heading-of", count = rolls.len(), name),
        None => phrase!("history-heading", count = rolls.len()),
    };
    let heading = [heading].into_iter().chain((!context.keeps_history()).then(|| phrase!("history-now-off")));
    Ok(voice.reply(voice.sentence(&Phrase::joined(heading, ". ")), lines.collect()))
}

async fn clear(context: &Context, confirm: Option<()>) -> Answer {
    let place = &context.message.place;
    context.services.history.flush(Some(place)).await?;
    if confirm.is_none() {
        return context.say_personally(match context.store().count_rolls(place).await? {
            0 => nothing(context),
            count => phrase!("history-clear-asks", count, command = context.typed("history clear confirm")),
        });
    }
    context.store().trim_rolls(place, 0).await?;
    context.say(phrase!("history-cleared"))
}

async fn statistics(context: &Context, faces: Option<Option<u64>>, player: Option<String>) -> Answer {
    let place = &context.message.place;
    let voice = context.voice();
    context.services.history.flush(Some(place)).await?;
    let named = match &player {
        Some(typed) => Some(roller_named(context, typed).await?),
        None => None,
    };
    if let Some(sides) = faces {
        return faces::show(context, sides, named).await;
    }
    let mut records = context.store().luck_by_player(place).await?;
    records.retain(|record| record.luck.dice > 0 && named.as_ref().is_none_or(|(id, _)| *id == record.player));
    if records.is_empty() {
        return context.say(
            player.as_deref().map_or_else(|| nothing(context), |name| phrase!("stats-nothing", name = cut(name, 40))),
        );
    }
    let sum = |part: fn(&PlayerLuck) -> i64| records.iter().map(part).fold(0, i64::saturating_add);
    let all = Luck { dice: sum(|each| each.luck.dice), deviation: sum(|each| each.luck.deviation), ..Luck::default() };
    let heading = phrase!("stats-heading", dice = all.dice, rolls = sum(|each| each.rolls), verdict = verdict(all));
    // Whoever asks is among those shown.
    records.sort_by_key(|record| record.player != context.message.player.id);
    let line = |record: &PlayerLuck| {
        [vec![name(&cut(&record.name, 24)), voice.colon()], voice.sentence(&of_player(record.luck))].concat()
    };
    Ok(voice.reply(voice.sentence(&heading), records.iter().take(MOST_PLAYERS).map(line).collect()))
}

fn nothing(context: &Context) -> Phrase {
    match context.config.history.days {
        0 => phrase!("history-not-kept"),
        _ if context.keeps_history() => phrase!("history-empty"),
        _ => phrase!("history-off", command = context.typed("history on")),
    }
}

fn of_player(luck: Luck) -> Phrase {
    let Luck { dice, d20s, twenties, ones, .. } = luck;
    let tenths = |number: f64| Argument::decimal(format!("{number:.1}"));
    let overall = match dice {
        ..ENOUGH_DICE => phrase!("stats-few", dice),
        _ => phrase!("stats-luck", dice, share = percent((rank(luck) * 100.0).round().clamp(1.0, 99.0) / 100.0)),
    };
    let on_d20s = (d20s > 0).then(|| {
        phrase!(
            "stats-d20",
            d20s,
            mean = tenths(luck.d20_sum as f64 / d20s as f64),
            twenties,
            ones,
            fair = tenths(d20s as f64 / 20.0)
        )
    });
    Phrase::joined([overall].into_iter().chain(on_d20s), ". ")
}

/// Answers "the dice are rigged" with how often fair dice stray as far, either way.
fn verdict(luck: Luck) -> Phrase {
    let chance = 2.0 * rank(luck).min(1.0 - rank(luck));
    let side = if luck.deviation > 0 { "high" } else { "low" };
    let once_in = Argument::grouped((1.0 / chance.max(1e-6)).round() as u64);
    match chance {
        _ if luck.dice < ENOUGH_DICE => phrase!("stats-too-early"),
        0.1.. => phrase!("stats-ordinary"),
        0.001.. => phrase!("stats-streak", side, once_in),
        _ => phrase!("stats-rare", side, once_in),
    }
}

/// The share of fair dice that would have fallen lower, by the normal curve.
fn rank(luck: Luck) -> f64 {
    share_below(luck.deviation as f64 / 1e6 / (luck.dice.max(1) as f64).sqrt())
}

fn share_below(score: f64) -> f64 {
    libm::erfc(-score / std::f64::consts::SQRT_2) / 2.0
}

fn ago(microseconds: i64) -> Phrase {
    match microseconds / 60_000_000 {
        ..1 => phrase!("history-now"),
        minutes @ ..120 => phrase!("history-minutes", minutes),
        minutes @ ..2_880 => phrase!("history-hours", hours = minutes / 60),
        minutes => phrase!("history-days", days = minutes / 1_440),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_is_told_by_how_often_fair_dice_do_the_same() {
        let of = |dice, deviations: f64| Luck { dice, deviation: (deviations * 1e6) as i64, ..Luck::default() };
        assert_eq!(of_player(of(100, 10.0)).to_string(), "100 dice, luckier than 84% of fair runs");
        assert!(verdict(of(100, 10.0)).to_string().starts_with("just what fair dice do"));
        assert!(verdict(of(100, -19.6)).to_string().contains("low, as fair dice do about 1 time in 20"));
        assert!(verdict(of(100, 40.0)).to_string().contains("1 time in 15,787"));
        assert!(verdict(of(3, 5.0)).to_string().starts_with("too few"));
    }
}
