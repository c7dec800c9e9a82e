//! `!systems`: the games that can be rolled.

use dicegate_engine::words::Phrase;

use super::help::{help, suggest_topics};
use crate::command::argument::Rest;
use crate::command::{Answer, Command, Context, Feature, form};
use crate::words::phrase;

pub static FEATURE: Feature = Feature { commands: &[&SYSTEMS], records: &[] };

static SYSTEMS: Command = Command::new("systems", &[form!("", list(topic: Option<Rest> [suggest_topics]))]);

async fn list(context: &Context, topic: Option<String>) -> Answer {
    if topic.is_some() {
        return help(context, topic).await;
    }
    let each =
        context.config.games.all().map(|game| phrase!("help-system-entry", word = game.name(), title = game.title()));
    let voice = context.voice();
    let first = phrase!("help-systems", example = context.typed("coc 65 bonus 1"), help = context.typed("help coc"));
    Ok(voice.reply(voice.sentence(&first), vec![voice.sentence(&Phrase::joined(each, ", "))]))
}
