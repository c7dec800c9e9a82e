//! `!settings`, and the command of each setting.

use dicegate_engine::text::without_full_stop;
use dicegate_engine::words::Phrase;

use crate::command::argument::{Argument, Parsed, Source, Takes};
use crate::command::options::{Key, Options, Preferences};
use crate::command::{Answer, Command, Context, Feature, Needs, Scope, form};
use crate::reply::Refusal;
use crate::words::phrase;

pub static FEATURE: Feature =
    Feature { commands: &[&SETTINGS, &DIALECT, &PREFIX, &LANGUAGE, &INLINE, &ROUNDING, &STYLE], records: &[] };

/// The value that makes a setting inherit again.
const RESET: &str = "default";

macro_rules! setting {
    ($name:literal, $field:ident, $key:ident, $scopes:expr) => {
        setting!($name, $field, $key, $scopes, Needs::ManagerToChange)
    };
    ($name:literal, $field:ident, $key:ident, $scopes:expr, $needs:expr) => {
        Command::new($name, &[form!("", show_or_set($field: Value<{ Key::$key as usize }>, scope: Scope)).needs($needs)]).scoped($scopes)
    };
}

static SETTINGS: Command = Command::new("settings", &[form!("", show_all())]);
static DIALECT: Command = setting!("dialect", dialect, Dialect, &[Scope::My, Scope::Server]);
static PREFIX: Command = setting!("prefix", prefix, Prefix, &[Scope::Server]);
static LANGUAGE: Command = setting!("lang", language, Lang, &[Scope::Server]).also(&["language"]);
static INLINE: Command = setting!("inline", switch, Inline, &[Scope::Server], Needs::GameMasterToChange);
static ROUNDING: Command = setting!("rounding", rounding, Rounding, &[Scope::Server]);
static STYLE: Command =
    setting!("style", style, Style, &[Scope::My, Scope::Server], Needs::GameMasterToChange).giving_way();

/// What a player asks of one setting.
#[derive(Clone)]
enum Wish {
    Show,
    Reset,
    /// The value as it is stored.
    Set(String),
}

/// A value of the setting that has this index among the keys.
struct Value<const KEY: usize>;

impl<const KEY: usize> Argument for Value<KEY> {
    type Value = (Key, Wish);
    const TAKES: Takes = Takes::Word;
    const IS_REQUIRED: bool = false;
    const RESET: Option<&'static str> = Some(RESET);

    fn choices() -> Vec<&'static str> {
        Key::ALL[KEY].values()
    }

    fn parse(text: &str, _: &Source<'_>) -> Parsed<(Key, Wish)> {
        let key = Key::ALL[KEY];
        let word = dicegate_engine::plain_text(without_full_stop(text));
        if [RESET, "reset"].iter().any(|reset| reset.eq_ignore_ascii_case(&word)) {
            return Ok((key, Wish::Reset));
        }
        let mut options = Options::default();
        options.set(key, text)?;
        Ok((key, Wish::Set(options.get(key).to_owned())))
    }

    fn missing(_: &Source<'_>) -> Parsed<(Key, Wish)> {
        Ok((Key::ALL[KEY], Wish::Show))
    }
}

async fn show_all(context: &Context) -> Answer {
    let is_listed = |key: &Key| *key != Key::Style || source(context, *key, Scope::Channel).is_some();
    let each = Key::ALL.into_iter().filter(is_listed).map(|key| current(context, key, Scope::Channel));
    let own = source(context, Key::Dialect, Scope::My).filter(|(scope, _)| *scope == Scope::My);
    let own = own.map(|(_, dialect)| phrase!("settings-own-dialect", dialect));
    let settings = Phrase::joined(each.chain(own), ", ");
    let place = context.message.place.as_str();
    context.say(unless_unsure(context, phrase!("settings-all", place, settings))?)
}

async fn show_or_set(context: &Context, (key, wish): (Key, Wish), scope: Scope) -> Answer {
    match wish {
        Wish::Show => show(context, scope, key),
        Wish::Reset => set(context, scope, key, None).await,
        Wish::Set(value) => set(context, scope, key, Some(&value)).await,
    }
}

fn show(context: &Context, scope: Scope, key: Key) -> Answer {
    context.owner(scope)?;
    let setting = current(context, key, if scope == Scope::Channel { Scope::My } else { scope });
    let command = context.typed(key.name());
    let said = match key.values() {
        values if values.is_empty() => phrase!("settings-prefix", setting, command),
        values => phrase!(
            "settings-one",
            setting,
            command,
            values = Phrase::joined(values.into_iter().map(Phrase::code), ", ")
        ),
    };
    context.say(unless_unsure(context, said)?)
}

/// Sets it or, with no value, has it inherit again. It answers under the new settings.
pub async fn set(context: &Context, scope: Scope, key: Key, value: Option<&str>) -> Answer {
    let change = |Preferences(all): &mut Preferences| {
        let name = key.name().to_owned();
        Ok::<_, Refusal>(match value {
            Some(value) => all.insert(name, value.to_owned()),
            None => all.remove(&name),
        })
    };
    context.store().update(&context.owner(scope)?, change).await?;

    let context = context.read_anew().await;
    let value = value.unwrap_or_else(|| value_from(&context, key, scope));
    let mut sentences = vec![phrase!("settings-saved", scope = scope.word(), key = key.name(), value)];
    let nearer = source(&context, key, Scope::My).filter(|(nearer, own)| *nearer < scope && *own != value);
    sentences.extend(nearer.map(|(scope, value)| phrase!("settings-overridden", scope = scope.word(), value)));
    sentences.extend(match (key, context.options.get(key)) {
        (Key::Prefix, _) => {
            Some(phrase!("settings-try-prefix", roll = context.typed("1d20"), help = context.typed("help")))
        }
        (Key::Inline, "on") => Some(phrase!("settings-try-inline")),
        (Key::History, "off") => Some(phrase!("settings-history-kept", command = context.typed("history clear"))),
        _ => None,
    });
    context.say(Phrase::joined(sentences, ". "))
}

/// Defaults must not pass for what is stored.
fn unless_unsure(context: &Context, phrase: Phrase) -> Result<Phrase, Phrase> {
    if context.is_unsure { Err(phrase!("settings-unknown")) } else { Ok(phrase) }
}

/// A setting as it holds from `scope` outward, and whose it is if not the channel's.
fn current(context: &Context, key: Key, scope: Scope) -> Phrase {
    let from = source(context, key, scope).map_or(Scope::Channel, |(from, _)| from);
    phrase!("settings-value", key = key.name(), value = value_from(context, key, scope), scope = from.word())
}

fn value_from(context: &Context, key: Key, scope: Scope) -> &str {
    // A style that nobody has set is the dialect's.
    let is_the_dialects = key == Key::Style && context.options.style.is_none();
    let defaults = if is_the_dialects { &context.options } else { &context.config.defaults };
    source(context, key, scope).map_or(defaults.get(key), |(_, value)| value)
}

fn source(context: &Context, key: Key, from: Scope) -> Option<(Scope, &str)> {
    let mut outward = context.cached::<Preferences>().filter(|(scope, _)| *scope >= from);
    outward.find_map(|(scope, preferences)| Some((scope, preferences.get(key)?)))
}
