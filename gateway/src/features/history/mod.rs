//! `!history` and `!stats`.

use dicegate_engine::sheets::fold;
use dicegate_engine::words::{Argument, Phrase};

use super::settings;
use crate::command::argument::{Confirm, PlayerName, Whole};
use crate::command::options::Key;
use crate::command::{Answer, Command, Context, Feature, Needs, Scope, form};
use crate::reply::{cut, name, percent, plain, quoted};
use crate::store::history::{Luck, PlayerLuck};
use crate::store::now;
use crate::words::phrase;

const USUAL_ROLLS: u32 = 5;
const MOST_ROLLS: u32 = 10;
const MOST_PLAYERS: usize = 6;
/// With fewer dice than this, the normal curve says little.
const ENOUGH_DICE: i64 = 10;

pub static FEATURE: Feature = Feature { commands: &[&HISTORY, &STATISTICS], records: &[] };

static HISTORY: Command = Command::new(
    "history",
    &[
        form!("list", list(count: Option<Whole<u32>>)),
        form!("on", turn_on()).needs(Needs::Manager),
        form!("off", turn_off()).needs(Needs::Manager),
        form!("clear", clear(confirm: Option<Confirm>)).needs(Needs::Manager),
    ],
)
.otherwise("list");
static STATISTICS: Command = Command::new("stats", &[form!("", statistics(player: Option<PlayerName>))]);

async fn turn_on(context: &Context) -> Answer {
    settings::set(context, Scope::Channel, Key::History, Some("on")).await
}

async fn turn_off(context: &Context) -> Answer {
    settings::set(context, Scope::Channel, Key::History, Some("off")).await
}

async fn list(context: &Context, count: Option<u32>) -> Answer {
    let place = &context.message.place;
    let voice = context.voice();
    let count = count.unwrap_or(USUAL_ROLLS).clamp(1, MOST_ROLLS);
    context.services.history.flush(Some(place)).await?;
    let rolls = context.store().last_rolls(place, count).await?;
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
    let heading = [phrase!("history-heading", count = rolls.len())]
        .into_iter()
        .chain((!context.keeps_history()).then(|| phrase!("history-now-off")));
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

async fn statistics(context: &Context, player: Option<String>) -> Answer {
    let place = &context.message.place;
    let voice = context.voice();
    context.services.history.flush(Some(place)).await?;
    let mut records = context.store().luck_by_player(place).await?;
    if let Some(typed) = player.as_deref() {
        let present = context.player_named(typed).await.ok();
        records.retain(|record| {
            present.as_ref().map_or_else(|| fold(&record.name) == fold(typed), |player| player.id == record.player)
        });
    }
    records.retain(|record| record.luck.dice > 0);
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
    let score = luck.deviation as f64 / 1e6 / (luck.dice.max(1) as f64).sqrt();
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
