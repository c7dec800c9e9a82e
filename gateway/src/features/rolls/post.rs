//! Play by post: the rolls that stand on lines of their own among a player's prose.

use std::ops::Range;

use dicegate_adapters::Addressing;
use dicegate_engine::{Limit, Plan, Planned, Request, Start, TypedRoll};
use futures_util::future::BoxFuture;

use super::{planning, publish, roll_with, show};
use crate::command::{Again, Answer, Context, Heard, Shape, action};
use crate::features::shorthands;
use crate::reply::{Refusal, Shown};
use crate::words::phrase;

/// A line of no more words than these goes on from a roll, as its label, its `adv` or a macro.
const WORDS_OF_A_LABEL: usize = 2;

/// The lines of a text that are its author's own: those that are neither quoted nor in a block of code.
pub fn own_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let mut is_in_code = false;
    let lines = text.split_inclusive('\n').take_while(|line| !line.starts_with(">>> "));
    lines.filter_map(move |line| {
        start += line.len();
        let is_a_fence = line.matches("```").count() % 2 == 1;
        is_in_code ^= is_a_fence;
        (!is_in_code && !is_a_fence && !line.trim_start().starts_with('>')).then(|| start - line.len()..start)
    })
}

/// Each line that `is_for_us`, with those after it that go on from its roll.
pub fn commands<'t>(text: &'t str, is_for_us: impl Fn(&'t str) -> bool) -> Vec<&'t str> {
    let mut found = Vec::<Range<usize>>::new();
    for line in own_lines(text) {
        let words = text[line.clone()].trim();
        match found.last_mut() {
            Some(last) if last.end == line.start && is_unclosed(&text[last.clone()]) => last.end = line.end,
            _ if is_for_us(words) => found.push(line),
            Some(last) if last.end == line.start && goes_on(words) => last.end = line.end,
            _ => {}
        }
    }
    found.into_iter().map(|command| text[command].trim()).collect()
}

fn is_unclosed(roll: &str) -> bool {
    let count = |signs: &[char]| roll.matches(signs).count();
    count(&['"']) % 2 == 1
        || count(&['(', '[', '{']) > count(&[')', ']', '}'])
        || roll.trim_end().ends_with(['+', '-', ';'])
}

fn goes_on(line: &str) -> bool {
    let is_notation = Start::of(line) == Start::Dice || line.starts_with(['+', ';', '$']);
    is_notation || (1..=WORDS_OF_A_LABEL).contains(&line.split_whitespace().count())
}

/// The rolls of one post.
pub struct Post {
    /// Their lines, as they were typed.
    text: String,
    rolls: Vec<TypedRoll>,
    plans: Vec<Plan>,
}

impl Post {
    /// It is none if each line is talk, or another bot's command.
    pub async fn of(context: &Context, text: String, rolls: Vec<TypedRoll>) -> Result<Option<Self>, Refusal> {
        context.budget().afford(Limit::Repeats, rolls.len() as u64)?;
        let mut plans = Vec::new();
        for roll in &rolls {
            let request = Request::Typed(roll.clone());
            match planning::start(context, &request).await? {
                Planned::NotARoll => {}
                planned => plans.push(planning::finish(context, &request, planned).await?),
            }
        }
        Ok((!plans.is_empty()).then_some(Self { text, rolls, plans }))
    }

    pub async fn answer(self, context: &Context) -> Answer {
        let Self { text, rolls, plans } = self;
        let voice = context.voice();
        let (shown, dice) = roll_with(context, |dice, budget| {
            plans.iter().map(|plan| show(plan, dice, budget, voice).map(Shown::among_many)).collect()
        })
        .await?;
        let message = text.clone();
        let action = action(move |context| again(context, text.clone(), rolls.clone()));
        let context = context.remembering(Again { action, message, shape: Shape::Post });
        publish(&context, Shown::together(shown, voice), &dice).await
    }
}

/// Rolls a post of which only the text has been kept. Its first line may have followed the bot's name.
pub(super) async fn roll_anew(context: &Context, text: &str) -> Answer {
    let hear = |line| {
        let addressing = if text.starts_with(line) { Addressing::Direct } else { Addressing::Overheard };
        Heard::of(line, addressing, &context.options.prefix, context.services.features)
    };
    let lines = commands(text, |line| hear(line).is_some());
    let rolls = lines.into_iter().filter_map(|line| match shorthands::settled(context, hear(line)?) {
        Heard::Roll(roll) => Some(roll),
        _ => None,
    });
    let rolls = rolls.collect();
    again(context, text.to_owned(), rolls).await
}

fn again(context: &Context, text: String, rolls: Vec<TypedRoll>) -> BoxFuture<'_, Answer> {
    Box::pin(async move {
        let post = Post::of(context, text, rolls).await?;
        post.ok_or_else(|| phrase!("again-nothing"))?.answer(context).await
    })
}
