//! `!rr` and `!rrr`: one roll, several times.

use std::num::NonZeroU64;

use dicegate_adapters::{Line, Span, Style};
use dicegate_engine::text::{Scanner, plain_text, without_full_stop};
use dicegate_engine::{Limit, Number, Request};

use super::{AnyRoll, Times, plan, publish, roll_with, show};
use crate::command::argument::{Misread, Parsed, Source};
use crate::command::text::{split_word, unquoted};
use crate::command::{Answer, Context};
use crate::reply::{Shown, list, plain, strong};
use crate::words::phrase;

pub async fn repeat(context: &Context, times: NonZeroU64, roll: Request) -> Answer {
    roll_many(context, times, &roll, None).await
}

pub async fn repeat_against(context: &Context, times: NonZeroU64, roll: Request, dc: impl Into<Option<i64>>) -> Answer {
    roll_many(context, times, &roll, dc.into()).await
}

/// As in Avrae, the number to reach follows the roll, and `adv` or a comment may follow that.
pub fn read_against(text: &str, source: &Source<'_>) -> Parsed<(NonZeroU64, Request, Option<i64>)> {
    let (times, text) = split_word(text);
    let words = Scanner::for_arguments().words(text);
    let word =
        |index: usize| words.get(index).map(|word| plain_text(&text[word.clone()]).to_lowercase()).unwrap_or_default();
    let number = |index: usize| {
        let word = word(index);
        without_full_stop(&word).trim_start_matches("dc").parse::<i64>().ok().filter(|_| !word.starts_with('+'))
    };
    let first = words.first().ok_or(Misread::Usage)?;
    let games = source.context.games();
    let is_a_game = games.at_start_of(text).is_some();
    let awaits_a_number = games.named(&word(0)).is_some_and(|game| game.takes_a_number());
    // A game has numbers of its own, so the last of a run is the one to reach.
    let is_the_games = |index: usize| {
        (awaits_a_number && index == 1) || (is_a_game && without_full_stop(&word(index + 1)).parse::<u32>().is_ok())
    };
    let is_target = |index: &usize| {
        number(*index).is_some() && !word(index - 1).ends_with(['+', '-', '*', '/']) && !is_the_games(*index)
    };
    let index = (1..words.len()).find(is_target);
    let (end, resumes) = match index {
        Some(index) if index > 1 && word(index - 1) == "dc" => (words[index - 2].end, words[index].end),
        Some(index) => (words[index - 1].end, words[index].end),
        None => (text.len(), text.len()),
    };
    let roll = [&unquoted(&text[first.clone()]), &text[first.end..end], &text[resumes..]].concat();
    Ok((source.read::<Times>(Some(times))?, source.read::<AnyRoll>(Some(&roll))?, index.and_then(number)))
}

async fn roll_many(context: &Context, times: NonZeroU64, roll: &Request, target: Option<i64>) -> Answer {
    context.budget().afford(Limit::Repeats, times.get())?;
    let plan = plan(context, roll).await?;
    let (mut runs, dice): (Vec<_>, _) = roll_with(context, |dice, budget| {
        (0..times.get()).map(|_| show(&plan, dice, budget, context.voice()).map(Shown::among_many)).collect()
    })
    .await?;
    // A game's own total is its first. Damage follows it in some runs only.
    if plan.rolls().count() == 1 && plan.dialect().is_none() {
        runs.iter_mut().for_each(|run| run.totals.truncate(1));
    }
    publish(context, together(runs, target, plan.game().is_some(), context), &dice).await
}

/// A line for each run, under one that sums them up.
fn together(runs: Vec<Shown>, target: Option<i64>, is_a_game: bool, context: &Context) -> Shown {
    let voice = context.voice();
    let count = runs.len();
    let reaches =
        |run: &Shown| target.map(|target| run.totals.last().is_some_and(|total| *total >= Number::from(target)));
    let totals: Vec<_> = runs.iter().flat_map(|run| run.totals.last().copied()).collect();
    let mut headline: Line = match target {
        Some(target) => {
            let reached = runs.iter().filter(|run| reaches(run) == Some(true)).count();
            vec![strong(voice.say(&phrase!("repeat-reached", reached, count, target)))]
        }
        None => voice.words(&phrase!("repeat-count", count)),
    };
    if let Some(sum) = Number::checked_sum(totals.iter().copied()).filter(|_| totals.len() == count) {
        headline.extend([plain(format!(", {} ", voice.say(&phrase!("reply-sum")))), strong(sum.to_string())]);
    }
    let each = list(totals.iter().map(|total| vec![Span::new(total.to_string(), Style::Strong)]));
    let line = |run: &Shown| {
        // A game has given its own verdict.
        let mark = reaches(run).filter(|_| !is_a_game).map(|reaches| plain(if reaches { " ✓" } else { " ✗" }));
        run.in_one_line().into_iter().chain(mark).collect()
    };
    let lines = runs.iter().map(line).collect();
    let results = [headline.clone(), vec![voice.colon(), each]].concat();
    Shown {
        headline: Some(headline),
        lines,
        results,
        totals,
        thrown: None,
        ..runs.into_iter().next().unwrap_or_default()
    }
}
