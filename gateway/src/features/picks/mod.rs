//! `!flip` and `!choose`.

use dicegate_engine::Seed;
use dicegate_engine::text::{SPOILER_BARS, spoilers};
use rand::seq::IndexedRandom;

use super::rolls::{Dice, publish};
use crate::command::argument::Rest;
use crate::command::argument::argument;
use crate::command::{Answer, Command, Context, Feature, form};
use crate::reply::{Shown, cut, strong};
use crate::words::{is_typed, phrase};

pub static FEATURE: Feature = Feature { commands: &[&FLIP, &CHOOSE], records: &[] };

static FLIP: Command = Command::new("flip", &[form!("", flip(comments: Option<Rest>)).rolling()]).giving_way();
static CHOOSE: Command = Command::new("choose", &[form!("", choose(choices: Choices)).rolling()]).giving_way();

const LONGEST_CHOICE: usize = 200;

argument! {
    /// Two or more, and whether any is in a spoiler.
    Choices: (Vec<String>, bool), Rest, |text, source| {
        let choices = parted(&text.replace(SPOILER_BARS, "").replace('，', ","));
        if choices.len() < 2 {
            let example = source.context.typed(&source.context.voice().say(&phrase!("choose-example")));
            return Err(phrase!("choose-too-few", example).into());
        }
        Ok((choices, spoilers(text).next().is_some()))
    }
}

/// By `|` or commas, with an `or` before the last; failing those by `or`; failing that by spaces.
fn parted(text: &str) -> Vec<String> {
    let text = text.trim_end_matches([' ', '?']);
    let by_or = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        words.split(|word| is_typed("typed-or", &word.to_lowercase())).map(|words| words.join(" ")).collect::<Vec<_>>()
    };
    let choices: Vec<_> = match text.rsplit_once(',') {
        _ if text.contains('|') => text.split('|').map(str::to_owned).collect(),
        Some((others, last)) => others.split(',').map(str::to_owned).chain(by_or(last)).collect(),
        None if by_or(text).len() > 1 => by_or(text),
        None => text.split_whitespace().map(str::to_owned).collect(),
    };
    choices.iter().map(|choice| cut(choice.trim(), LONGEST_CHOICE)).filter(|choice| !choice.is_empty()).collect()
}

async fn flip(context: &Context, comment: Option<String>) -> Answer {
    let side = if rand::random() { phrase!("flip-heads") } else { phrase!("flip-tails") };
    announce(context, Shown { comment, ..result(context.voice().say(&side)) }).await
}

async fn choose(context: &Context, (choices, is_hidden): (Vec<String>, bool)) -> Answer {
    let choice = choices.choose(&mut rand::rng()).cloned().unwrap_or_default();
    let shown = Shown { remarks: vec![phrase!("choose-among", count = choices.len())], ..result(choice) };
    announce(context, if is_hidden { shown.hidden() } else { shown }).await
}

fn result(text: String) -> Shown {
    let results = vec![strong(text)];
    Shown { lines: vec![results.clone()], results, source: "pick", ..Shown::default() }
}

async fn announce(context: &Context, shown: Shown) -> Answer {
    publish(context, shown, &Dice::new(Seed::from_system())).await
}

#[test]
fn choices_are_parted_as_people_list_them() {
    for text in [
        "ale, red wine, tea",
        "ale | red wine|tea",
        "ale, red wine, or tea?",
        "ale ou red wine OR tea",
        "ale,red wine or tea",
    ] {
        assert_eq!(parted(text), ["ale", "red wine", "tea"], "{text}");
    }
    assert_eq!(parted("left right"), ["left", "right"]);
}
