//! `!translate`

use dicegate_adapters::{Part, Span, Style};
use dicegate_engine::translate::Targets;
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Dialect, Plan, Request, plain_text};

use super::rolls::{self, Roll, suggest};
use crate::command::argument::{Argument, Parsed, Source, Takes};
use crate::command::options::Key;
use crate::command::{Answer, Command, Context, Feature, form};
use crate::reply::Refusal;
use crate::words::phrase;
use crate::work;

pub static FEATURE: Feature = Feature { commands: &[&TRANSLATE], records: &[] };

static TRANSLATE: Command = Command::new("translate", &[form!("", translate(dialect: Target, roll: Roll [suggest]))]);

enum Target {}

impl Argument for Target {
    type Value = Dialect;
    const TAKES: Takes = Takes::Word;

    fn choices() -> Vec<&'static str> {
        Dialect::all().map(Dialect::name).collect()
    }

    fn parse(text: &str, _: &Source<'_>) -> Parsed<Dialect> {
        let values = || Phrase::joined(Self::choices().into_iter().map(Phrase::code), ", ");
        Ok(Dialect::named(&plain_text(text))
            .ok_or_else(|| phrase!("setting-unknown-value", key = Key::Dialect.name(), values = values()))?)
    }
}

/// The roll of a plan that can be translated.
pub fn translatable(plan: &Plan) -> Result<&dicegate_engine::Roll, Phrase> {
    let is_one_of_many = plan.rolls().nth(1).is_some();
    plan.in_a_dialect()
        .ok_or_else(|| if is_one_of_many { phrase!("translate-several") } else { phrase!("translate-system") })
}

async fn translate(context: &Context, target: Dialect, request: Request) -> Answer {
    let plan = rolls::plan(context, &request).await?;
    let voice = context.voice();
    let roll = translatable(&plan)?;
    let from = roll.dialect().title();
    let to = target.title();
    let translated = work::ROLLS.run_aside(async { Targets::default().translate(roll, target.name()) }).await;
    let translation = translated.map_err(|declined| {
        let obstacles = Phrase::joined(declined.obstacles().iter().map(Worded::phrase), "; ");
        Refusal::from(phrase!("translate-declined", from, to, obstacles))
    })?;

    // A command that was cut short would be another roll.
    let command = |command: &String| vec![Part::Whole(Span::new(command, Style::Code))];
    let mut first = voice.words(&phrase!("translate-heading", from, to));
    let mut lines = Vec::new();
    match translation.commands() {
        [only] => first.extend([vec![voice.colon()], command(only)].concat()),
        several => lines.extend(several.iter().map(command)),
    }
    lines.extend(translation.notices().iter().map(|notice| voice.words(notice)));
    let mut reply = voice.reply(first, lines);
    reply.brief = voice.remark(phrase!("translate-too-long")).lines.pop();
    Ok(reply)
}
