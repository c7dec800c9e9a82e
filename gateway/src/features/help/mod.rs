//! `!help`.

use dicegate_adapters::Reply;
use dicegate_engine::translate::Targets;
use dicegate_engine::words::Phrase;
use dicegate_engine::{Dialect, Reader};

use crate::command::argument::Rest;
use crate::command::options::dialect_named;
use crate::command::text::command_word;
use crate::command::{Answer, Command, Context, Feature, Filling, Form, Suggestions, form};
use crate::reply::cut;
use crate::words::{CATALOG, phrase};

pub static FEATURE: Feature = Feature { commands: &[&HELP], records: &[] };

static HELP: Command = Command::new("help", &[form!("", help(topic: Option<Rest> [suggest_topics]))]);

/// Everyday rolls as `auto` reads them, each with the message that says what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("example-add", "1d20+5"),
    ("example-keep", "4d6kh3"),
    ("example-explode", "3d6!"),
    ("example-count", "5d10>=8"),
    ("example-advantage", "d20 adv"),
    ("example-test", "1d20+5>=15"),
    ("example-reroll", "2d6ro<3"),
    ("example-repeat", "3#1d6"),
];

/// How to roll here, and what else there is.
pub fn overview(context: &Context) -> Reply {
    let voice = context.voice();
    let dialect = context.options.dialect;
    let mut rolls: Vec<_> = examples(dialect).into_iter().take(5).map(|(_, roll)| context.typed(&roll)).collect();
    if let (Some(first), None) = (rolls.first_mut(), dialect) {
        *first = format!("{first} {}", voice.say(&phrase!("help-comment")));
    }
    let rolls = Phrase::joined(rolls.into_iter().map(Phrase::code), ", ");
    let first = match dialect {
        Some(dialect) => phrase!(
            "help-rolls-in",
            rolls,
            dialect = dialect.title(),
            more = context.typed(&format!("help {}", dialect.name()))
        ),
        None => phrase!("help-rolls", rolls),
    };
    let dialects = Phrase::joined(Dialect::all().map(|dialect| Phrase::text(dialect.name())), ", ");
    let commands =
        Phrase::joined(context.services.features.commands().skip(2).map(|command| Phrase::text(command.name)), ", ");
    let rest = [
        phrase!("help-dialects", example = context.typed("roll20 6d10>7"), dialects),
        phrase!("help-commands", help = context.typed("help macro"), commands),
    ];
    for_the_asker(context, [first].into_iter().chain(rest))
}

fn for_the_asker(context: &Context, lines: impl IntoIterator<Item = Phrase>) -> Reply {
    let voice = context.voice();
    let mut lines = lines.into_iter().map(|line| voice.sentence(&line));
    Reply { personal: true, ..voice.reply(lines.next().unwrap_or_default(), lines.collect()) }
}

pub async fn help(context: &Context, topic: Option<String>) -> Answer {
    let typed = topic.as_deref().unwrap_or_default();
    let (word, rest) = command_word(typed.strip_prefix(&context.options.lead()).unwrap_or(typed));
    let meant = super::shorthands::meaning(context, &word).and_then(|meaning| meaning.split(' ').next());
    let lines = if word.is_empty() {
        return Ok(overview(context));
    } else if let Some(command) = context.services.features.command(meant.unwrap_or(&word)) {
        of_command(context, command, command.form(&command_word(rest).0))
    } else if let Some(dialect) = dialect_named(&word) {
        of_dialect(context, dialect)
    } else if let Some(game) = context.games().named(&word) {
        vec![phrase!("help-system", title = game.title(), usage = context.typed(game.usage()), help = game.help())]
    } else {
        let near = topics(context)
            .into_iter()
            .min_by_key(|topic| strsim::damerau_levenshtein(topic, &word))
            .unwrap_or_default();
        let near = context.typed(&format!("help {near}"));
        let help = context.typed("help");
        return Err(phrase!("help-unknown", topic = cut(&word, 30), near, help).into());
    };
    Ok(for_the_asker(context, lines))
}

async fn suggest_topics(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(topics(context))
}

fn topics(context: &Context) -> Vec<String> {
    let commands = context.services.features.commands().map(|command| command.name);
    let fixed = commands.chain(Dialect::all().map(Dialect::name)).map(str::to_owned);
    fixed.chain(context.games().all().map(|game| game.name().to_owned())).chain(["auto".to_owned()]).collect()
}

/// A command's usage, and the message `topic-COMMAND` if it has one. That is given the prefix as `$p`.
fn of_command(context: &Context, command: &Command, form: Option<&Form>) -> Vec<Phrase> {
    let language = context.options.language;
    let first = match form.or(command.forms.first().filter(|_| command.forms.len() == 1)) {
        Some(form) => phrase!(
            "help-form",
            usage = context.typed(&command.usage(form, language)),
            about = command.words("about", Some(form))
        ),
        None => {
            let forms = Phrase::joined(command.forms.iter().map(|form| Phrase::code(form.usage(language))), ", ");
            phrase!("help-forms", command = context.typed(command.name), about = command.words("about", None), forms)
        }
    };
    let has_topic = form.is_none_or(|form| form.word.is_empty()) && CATALOG.has(&format!("topic-{}", command.name));
    [first]
        .into_iter()
        .chain(has_topic.then(|| command.words("topic", None).with("p", context.options.lead())))
        .collect()
}

fn of_dialect(context: &Context, dialect: Option<Dialect>) -> Vec<Phrase> {
    let name = dialect.map_or("auto", Dialect::name);
    let lead =
        if dialect == context.options.dialect { context.options.lead() } else { context.typed(&format!("{name} ")) };
    let example = |(meaning, roll): (&'static str, _)| {
        phrase!("help-example", roll = format!("{lead}{roll}"), meaning = phrase!(meaning))
    };
    let examples = Phrase::joined(examples(dialect).into_iter().map(example), ", ");
    vec![
        phrase!("help-dialect", title = dialect.map_or("auto", Dialect::title), examples),
        phrase!(
            "help-choose-dialect",
            channel = context.typed(&format!("dialect {name}")),
            own = context.typed(&format!("dialect my {name}"))
        ),
    ]
}

/// The examples that a dialect can say in one command, translated.
fn examples(dialect: Option<Dialect>) -> Vec<(&'static str, String)> {
    let targets = Targets::default();
    let written = |roll: &str| {
        let Some(dialect) = dialect else { return Some(roll.to_owned()) };
        let translation = targets.translate(&Reader::default().read(roll).ok()?, dialect.name()).ok()?;
        if let [only] = translation.expressions() { Some(only.clone()) } else { None }
    };
    EXAMPLES.iter().filter_map(|(meaning, roll)| Some((*meaning, written(roll)?))).collect()
}
