//! What a player means by the words after `!help`.

use dicegate_engine::Dialect;
use dicegate_engine::games::{Game, Games};
use dicegate_engine::sheets::fold;
use dicegate_engine::words::Phrase;

use crate::command::options::dialect_named;
use crate::command::text::command_word;
use crate::command::{Command, Context, Form};
use crate::features::shorthands;
use crate::reply::cut;
use crate::words::{is_typed, phrase};

/// The words that players have for a subject, and the topic that explains it.
const SYNONYMS: &[(&str, &str)] = &[
    ("typed-topic-commands", "commands"),
    ("typed-topic-rolls", "rolls"),
    ("typed-topic-dialects", "dialects"),
    ("typed-topic-games", "systems"),
    ("typed-topic-sheets", "char"),
    ("typed-topic-counters", "set"),
    ("typed-topic-health", "hp"),
    ("typed-topic-fights", "init"),
    ("typed-topic-conditions", "init note"),
    ("typed-topic-secrets", "sr"),
    ("typed-topic-macros", "macro"),
    ("typed-topic-odds", "odds"),
    ("typed-topic-language", "lang"),
    ("typed-topic-cards", "deck"),
];

pub enum Topic<'g> {
    Overview,
    Commands,
    Rolls,
    Dialects,
    Dialect(Option<Dialect>),
    Command(&'static Command, Option<&'static Form>),
    /// At least one.
    Games(Vec<&'g Game>),
}

impl<'g> Topic<'g> {
    /// A game's whole title comes first, then a name, a usual word for the subject, a part of a title, and a command's form.
    pub fn named(context: &Context, games: &'g Games, typed: &str) -> Result<Self, Phrase> {
        let folded = fold(typed.trim_end_matches(['?', '.', ' ']));
        let titled = |fits: &dyn Fn(String) -> bool| {
            let found: Vec<_> = games.all().filter(|game| fits(fold(game.title()))).collect();
            (!found.is_empty()).then_some(Self::Games(found))
        };
        let exactly = |text: &str| Self::exactly(context, games, text);
        let (word, _) = command_word(typed);
        let is_meant = |id: &str| is_typed(id, &folded.replace(' ', "")) || is_typed(id, &fold(&word));
        let with_that_form = || {
            let mut all = context.services.features.commands();
            all.find_map(|command| Some(Self::Command(command, Some(command.form(&word)?))))
        };
        let found = titled(&|title| folded.contains(' ') && title.starts_with(&folded))
            .or_else(|| exactly(typed))
            .or_else(|| exactly(SYNONYMS.iter().find(|(id, _)| is_meant(id))?.1))
            .or_else(|| exactly(word.strip_suffix('s')?))
            .or_else(|| titled(&|title| format!(" {title}").contains(&format!(" {folded}"))))
            .or_else(with_that_form);
        found.ok_or_else(|| {
            let topic = cut(&word, 30);
            let near = all(context).into_iter().min_by_key(|known| strsim::damerau_levenshtein(known, &topic));
            let [near, help] =
                [&near.unwrap_or_default(), "commands"].map(|topic| context.typed(&format!("help {topic}")));
            phrase!("help-unknown", topic, near, help)
        })
    }

    fn exactly(context: &Context, games: &'g Games, typed: &str) -> Option<Self> {
        let (word, rest) = command_word(typed);
        let meant = shorthands::meaning(context, &word).unwrap_or(&word);
        let (name, form) = meant.split_once(' ').unwrap_or((meant, rest));
        let command = context.services.features.command(name);
        match &*word {
            "" => Some(Self::Overview),
            "commands" => Some(Self::Commands),
            "rolls" | "dice" => Some(Self::Rolls),
            "dialects" => Some(Self::Dialects),
            _ => command
                .map(|command| Self::Command(command, command.form(&command_word(form).0)))
                .or_else(|| dialect_named(&word).map(Self::Dialect))
                .or_else(|| Some(Self::Games(vec![games.named(&word)?]))),
        }
    }
}

/// The name of every topic.
pub fn all(context: &Context) -> Vec<String> {
    let commands = context.services.features.commands().map(|command| command.name);
    let fixed = ["commands", "rolls", "dialects"].into_iter().chain(commands).chain(Dialect::all().map(Dialect::name));
    fixed.chain(["auto"]).map(str::to_owned).chain(context.games().all().map(|game| game.name().to_owned())).collect()
}
