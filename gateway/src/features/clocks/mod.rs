//! `!clock`: the channel's own counters.

use dicegate_engine::sheets::{Adjustment, Character, Level, Moved, Template, find, fold, is_whole_name};
use dicegate_engine::words::{Phrase, Worded};
use serde::{Deserialize, Serialize};

use super::sheets::adjustments::{Typed, after_working, read_adjustment, without_comment, worked_out};
use crate::command::argument::{Misread, Parsed, Rest, Source, Word};
use crate::command::text::unquoted;
use crate::command::{Answer, Command, Context, Feature, Filling, Record, Suggestions, form};
use crate::reply::{Refusal, cut, list, plain};
use crate::store::Document;
use crate::words::{is_typed, phrase};

const LONGEST_NAME: usize = 40;
/// A clock of up to so many segments is drawn.
const MOST_DRAWN: i64 = 12;

pub static FEATURE: Feature = Feature { commands: &[&CLOCK], records: &[Record::of::<Clocks>()] };

static CLOCK: Command = Command::new(
    "clock",
    &[form!("", clock(name: Option<Word> [suggest], change: Option<Rest>), "[<name> [0/6|+1|rm]]" => read)],
)
.giving_way();

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Clocks(Vec<Clock>);

#[derive(PartialEq, Serialize, Deserialize)]
struct Clock {
    name: String,
    filled: i64,
    segments: i64,
}

impl Document for Clocks {
    const KIND: &'static str = "clocks";
    const IS_SMALL: bool = true;
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        self.0.iter().map(|clock| (clock.name.clone(), clock.level().to_string())).collect()
    }
}

impl Clock {
    fn level(&self) -> Level {
        Level { value: self.filled.into(), max: Some(self.segments.into()) }
    }

    /// After what is said of its numbers.
    fn drawn(&self, said: Phrase) -> Phrase {
        let segment = |index| if index < self.filled { '●' } else { '○' };
        let picture =
            (self.segments <= MOST_DRAWN).then(|| Phrase::text((0..self.segments).map(segment).collect::<String>()));
        let full = (self.filled == self.segments).then(|| phrase!("clock-full"));
        Phrase::joined([said].into_iter().chain(picture).chain(full), " ")
    }

    fn shown(&self) -> Phrase {
        self.drawn(Phrase::text(format!("{} {}", self.name, self.level())))
    }
}

impl Clocks {
    fn position(&self, typed: &str, context: &Context) -> Result<usize, Phrase> {
        let new = context.typed(&format!("clock {} 0/6", cut(typed, LONGEST_NAME)));
        find(typed, self.0.iter().map(|clock| &clock.name)).map_err(|problem| phrase!("clock-unknown", problem, new))
    }
}

/// A name of several words needs no quotes. `rm` may come first too.
fn read(text: &str, _: &Source<'_>) -> Parsed<(Option<String>, Option<String>)> {
    let words: Vec<_> = without_comment(text).split_whitespace().collect();
    let is_removal = |word: &str| is_typed("typed-remove", &fold(word));
    let is_a_number = |word: &str| word.starts_with(|c: char| c.is_numeric());
    let start = words
        .iter()
        .position(|word| word.starts_with(['+', '-', '=', '−', '＋']) || (is_a_number(word) && word.contains('/')));
    let (name, change) = match (&words[..], start) {
        ([first, name @ ..], None) if is_removal(first) => (name, &words[..1]),
        (_, Some(start)) => words.split_at(start),
        ([_, .., last], None) if is_removal(last) || is_a_number(last) => words.split_at(words.len() - 1),
        _ => (&words[..], &[][..]),
    };
    let joined = |words: &[&str]| (!words.is_empty()).then(|| unquoted(&words.join(" ")));
    if name.is_empty() && !change.is_empty() { Err(Misread::Usage) } else { Ok((joined(name), joined(change))) }
}

async fn clock(context: &Context, name: Option<String>, change: Option<String>) -> Answer {
    let (Some(name), Some(change)) = (&name, change) else { return show(context, name).await };
    let edit = |clocks: &mut Clocks| {
        Ok::<_, Refusal>(match read_adjustment(&change) {
            _ if is_typed("typed-remove", &fold(&change)) => remove(clocks, name, context)?,
            Some(typed) => turn(clocks, name, &typed, context)?,
            None => return Err(phrase!("clock-whole-numbers").into()),
        })
    };
    context.say(context.store().update(&context.channel(), edit).await?)
}

async fn show(context: &Context, name: Option<String>) -> Answer {
    let (clocks, voice) = (context.store().read::<Clocks>(&context.channel()).await?, context.voice());
    match name {
        Some(name) => context.say(clocks.0[clocks.position(&name, context)?].shown()),
        None if clocks.0.is_empty() => context.say(phrase!("clock-none", new = context.typed("clock Alarm 0/6"))),
        None => Ok(voice
            .reply(vec![list(clocks.0.iter().map(|it| voice.spans(&it.shown()).collect())), plain(".")], Vec::new())),
    }
}

fn remove(clocks: &mut Clocks, typed: &str, context: &Context) -> Result<Phrase, Phrase> {
    let clock = clocks.0.remove(clocks.position(typed, context)?);
    match is_whole_name(typed, &clock.name) {
        true => Ok(phrase!("clock-removed", clock = clock.shown())),
        false => Err(phrase!("whole-name", name = clock.name)),
    }
}

fn turn(clocks: &mut Clocks, name: &str, typed: &Typed, context: &Context) -> Result<Phrase, Phrase> {
    let (adjustment, working) = worked_out(typed, &Character::new(&Template::default(), None, context.config.limits))?;
    let whole = clocks.0.iter().position(|clock| is_whole_name(name, &clock.name));
    let (index, adjustment) = match adjustment {
        Adjustment::Counter(..) => (whole, adjustment),
        // A new clock of so many segments.
        Adjustment::Set(segments) if clocks.position(name, context).is_err() => {
            (None, Adjustment::Counter(0.into(), segments))
        }
        _ => (Some(clocks.position(name, context)?), adjustment),
    };
    let old = index.map(|index| &clocks.0[index]);
    let moved = Moved::of(old.map_or(name, |old| &old.name), old.map(Clock::level), adjustment)?;
    let numbers = moved.new.value.whole().zip(moved.new.max.and_then(|max| max.whole()));
    let (filled, segments) = numbers.ok_or_else(|| phrase!("clock-whole-numbers"))?;
    let clock = Clock { name: moved.name.clone(), filled, segments };
    let (said, most) = (after_working(working, clock.drawn(moved.phrase())), context.config.quotas.entries);
    match index {
        Some(index) => clocks.0[index] = clock,
        None if name.chars().count() > LONGEST_NAME => return Err(phrase!("too-long-name", most = LONGEST_NAME)),
        None if clocks.0.len() >= most as usize => return Err(phrase!("entries-limit", most)),
        None => clocks.0.push(clock),
    }
    Ok(said)
}

async fn suggest(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(context.store().read::<Clocks>(&context.channel()).await?.0.into_iter().map(|clock| clock.name).collect())
}
