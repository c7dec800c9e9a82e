//! `!help`.

mod topic;

use dicegate_adapters::Reply;
use dicegate_engine::games::Game;
use dicegate_engine::sheets::fold;
use dicegate_engine::translate::Targets;
use dicegate_engine::words::Phrase;
use dicegate_engine::{Dialect, Reader};

use crate::command::argument::Rest;
use crate::command::{Answer, Command, Context, Feature, Filling, Form, Suggestions, form};
use crate::reply::cut;
use crate::words::{CATALOG, is_typed, phrase};
use topic::Topic;

/// Of the games whose titles hold a word, so many are named.
const MOST_GAMES: usize = 8;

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

/// A roll, a game, a sheet and a macro, and where the rest is.
pub fn overview(context: &Context) -> Reply {
    let dialect = context.options.dialect;
    let mut rolls: Vec<_> = examples(dialect).into_iter().take(2).map(|(_, roll)| context.typed(&roll)).collect();
    if let (Some(first), None) = (rolls.first_mut(), dialect) {
        *first = format!("{first} {}", context.voice().say(&phrase!("help-comment")));
    }
    let rolls = Phrase::joined(rolls.into_iter().map(Phrase::code), ", ");
    let typed = |text: &str| context.typed(text);
    let lines = [
        phrase!("help-rolls", rolls, game = typed("dnd +5 adv")),
        phrase!(
            "help-own",
            sheet = typed("set Dex 3"),
            roll = typed("dnd +dex"),
            save = typed("macro my add axe 1d12+3")
        ),
        phrase!("help-more", rolls = typed("help rolls"), games = typed("systems"), commands = typed("help commands")),
    ];
    for_the_asker(context, lines)
}

/// What is said to the bot and is no command. Only a greeting or a question brings the help.
pub fn answer_to_talk(context: &Context, text: &str) -> Answer {
    let folded = fold(text);
    let words = || folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    if words().any(|word| is_typed("typed-thanks", word)) {
        context.say_personally(phrase!("help-welcome"))
    } else if text.is_empty() || text.contains('?') || words().any(|word| is_typed("typed-greeting", word)) {
        Ok(overview(context))
    } else {
        context.say_personally(phrase!("help-hint", roll = context.typed("1d20"), help = context.typed("help")))
    }
}

fn for_the_asker(context: &Context, lines: impl IntoIterator<Item = Phrase>) -> Reply {
    let voice = context.voice();
    let mut lines = lines.into_iter().map(|line| voice.sentence(&line));
    Reply { personal: true, ..voice.reply(lines.next().unwrap_or_default(), lines.collect()) }
}

pub async fn help(context: &Context, topic: Option<String>) -> Answer {
    let typed = topic.as_deref().unwrap_or_default();
    let typed = typed.strip_prefix(&context.options.lead()).unwrap_or(typed);
    let (games, features) = (context.games(), context.services.features);
    let names = |names: Vec<&str>| Phrase::joined(names.into_iter().map(Phrase::text), ", ");
    let dialects = || {
        let dialects = names(Dialect::all().map(Dialect::name).collect());
        phrase!("help-dialects", example = context.typed("roll20 6d10>7"), dialects)
    };
    let lines = match Topic::named(context, &games, typed)? {
        Topic::Overview => return Ok(overview(context)),
        Topic::Commands => {
            let commands =
                names(features.commands().map(|command| command.name).filter(|name| *name != "help").collect());
            vec![phrase!("help-commands", help = context.typed("help macro"), commands)]
        }
        Topic::Rolls => vec![examples_of(context, context.options.dialect), dialects()],
        Topic::Dialects => vec![dialects(), how_to_choose(context, "roll20")],
        Topic::Dialect(dialect) => {
            vec![examples_of(context, dialect), how_to_choose(context, dialect.map_or("auto", Dialect::name))]
        }
        Topic::Command(command, form) => of_command(context, command, form),
        Topic::Games(found) => match found[..] {
            [game] => {
                vec![phrase!(
                    "help-system",
                    title = game.title(),
                    usage = context.typed(game.usage()),
                    help = game.help()
                )]
            }
            _ => {
                let entry = |game: &&Game| phrase!("systems-entry", word = game.name(), title = cut(game.title(), 60));
                let games = Phrase::joined(found.iter().take(MOST_GAMES).map(entry), ", ");
                vec![phrase!("help-which-game", help = context.typed("help"), games)]
            }
        },
    };
    Ok(for_the_asker(context, lines))
}

async fn suggest_topics(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(topic::all(context))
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

fn examples_of(context: &Context, dialect: Option<Dialect>) -> Phrase {
    let name = dialect.map_or("auto", Dialect::name);
    let lead =
        if dialect == context.options.dialect { context.options.lead() } else { context.typed(&format!("{name} ")) };
    let example = |(meaning, roll): (&'static str, _)| {
        phrase!("help-example", roll = format!("{lead}{roll}"), meaning = phrase!(meaning))
    };
    let examples = Phrase::joined(examples(dialect).into_iter().map(example), ", ");
    phrase!("help-dialect", title = dialect.map_or("auto", Dialect::title), examples)
}

fn how_to_choose(context: &Context, dialect: &str) -> Phrase {
    let [channel, own] = ["dialect", "dialect my"].map(|command| context.typed(&format!("{command} {dialect}")));
    phrase!("help-choose-dialect", channel, own)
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
