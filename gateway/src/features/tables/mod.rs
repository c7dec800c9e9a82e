//! `!table`: named random tables.

mod entries;

use dicegate_adapters::Span;
use dicegate_engine::sheets::{find, fold, is_whole_name};
use dicegate_engine::text::{plain_text, without_full_stop};
use dicegate_engine::words::Phrase;
use rand::seq::IndexedRandom;

use entries::{Entries, TableEntry, Tables};

use super::rolls::inline::Sentence;
use super::rolls::{publish, roll_with};
use crate::command::argument::{Whole, Word, argument};
use crate::command::{Answer, Command, Context, Feature, Filling, Needs, Record, Suggestions, form};
use crate::reply::{Page, Refusal, Shown, list, percent, plain, quoted};
use crate::words::phrase;

const LONGEST_NAME: usize = 40;
/// More picks than this would not fit a reply.
const MOST_PICKS: usize = 10;

pub static FEATURE: Feature = Feature {
    commands: &[&TABLE],
    records: &[Record::of::<Tables>()
        .summarised(|texts| Record::counting(texts, |Tables(all)| all.len(), phrase!("mydata-tables")))],
};

static TABLE: Command = Command::new(
    "table",
    &[
        form!("list", names()),
        form!("roll", roll(table: Word [suggest], times: Option<Picks>)).rolling(),
        form!("add", add(table: Word [suggest], entries: Entries)).needs(Needs::GameMaster),
        form!("show", show(table: Word [suggest], page: Option<Whole<usize>>)),
        form!("rm", remove(table: Word [suggest], entry: Option<Whole<usize>>))
            .needs(Needs::GameMaster)
            .also(&["remove"]),
    ],
)
.also(&["tables"])
.otherwise("roll");

argument! {
    /// The rest of a name of several words, which needs no quotes, and how many entries to pick.
    Picks: (String, usize), Rest, |text, _| {
        let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        Ok(plain_text(without_full_stop(last)).parse().map_or((text.to_owned(), 1), |times| (before.to_owned(), times)))
    }
}

type Table = (String, Vec<TableEntry>);

/// The channel's tables, then those of a thread's channel.
async fn all(context: &Context) -> Result<Vec<Table>, Refusal> {
    let mut all = Vec::new();
    for place in context.places() {
        all.extend(context.services.store.read::<Tables>(&place.into()).await?.0);
    }
    Ok(all)
}

async fn suggest(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(all(context).await?.into_iter().map(|(name, _)| name).collect())
}

async fn named(context: &Context, name: &str) -> Result<Table, Refusal> {
    let mut all = all(context).await?;
    Ok(all.swap_remove(position(&all, context, name)?))
}

fn position(all: &[Table], context: &Context, name: &str) -> Result<usize, Phrase> {
    if all.is_empty() { Err(none(context)) } else { find(name, all.iter().map(|(name, _)| name)) }
}

fn none(context: &Context) -> Phrase {
    phrase!("table-none", p = context.options.lead())
}

async fn names(context: &Context) -> Answer {
    let all = all(context).await?;
    let voice = context.voice();
    if all.is_empty() {
        return context.say(none(context));
    }
    let each = list(all.iter().map(|(name, entries)| vec![Span::plain(format!("{name} ({})", entries.len()))]));
    Ok(voice.reply(
        [voice.words(&phrase!("table-list", count = all.len())), vec![voice.colon(), each, plain(".")]].concat(),
        Vec::new(),
    ))
}

async fn roll(context: &Context, name: String, picks: Option<(String, usize)>) -> Answer {
    let (more, times) = picks.unwrap_or((String::new(), 1));
    let words: Vec<_> = [&*name].into_iter().chain(more.split_whitespace()).collect();
    let (name, entries) = named(context, &words.join(" ")).await?;
    if !(1..=MOST_PICKS).contains(&times) {
        return Err(phrase!("table-picks", most = MOST_PICKS).into());
    }
    let mut picks = Vec::new();
    for _ in 0..times {
        let entry =
            entries.choose_weighted(&mut rand::rng(), |entry| u64::from(entry.weight)).map_err(|_| none(context))?;
        picks.push(Sentence::read(context, &entry.text).await?);
    }
    let (mut picks, dice) = roll_with(context, |dice, budget| {
        picks.iter().map(|pick| pick.play(dice, budget, context.voice())).collect::<Result<Vec<_>, _>>()
    })
    .await?;
    let shown = picks.pop_if(|_| times == 1).unwrap_or_else(|| {
        let results: Vec<_> = picks.iter().map(|pick| pick.results.clone()).collect();
        let line = |pick: Shown| {
            let dice =
                (!pick.lines.is_empty()).then(|| [vec![plain(" (")], pick.in_one_line(), vec![plain(")")]].concat());
            [pick.headline.unwrap_or_default(), dice.unwrap_or_default()].concat()
        };
        Shown { results: results.join(&plain("; ")), lines: picks.into_iter().map(line).collect(), ..Shown::default() }
    });
    publish(context, Shown { comment: Some(name), source: "table", ..shown }, &dice).await
}

async fn add(context: &Context, name: String, new: Vec<TableEntry>) -> Answer {
    if name.chars().count() > LONGEST_NAME {
        return Err(phrase!("too-long-name", most = LONGEST_NAME).into());
    }

    for entry in &new {
        Sentence::read(context, &entry.text).await?;
    }
    let most_tables = context.config.quotas.tables;
    let most = context.config.quotas.entries;
    let change = |Tables(all): &mut Tables| {
        let index = all.iter().position(|(known, _)| fold(known) == fold(&name)).unwrap_or(all.len());
        if index == all.len() && index >= most_tables as usize {
            return Err(Refusal::from(phrase!("table-limit", most = most_tables)));
        }
        all.extend((index == all.len()).then(|| (name.to_owned(), Vec::new())));
        let (name, entries) = &mut all[index];
        entries.extend(new);
        match entries.len() {
            count if count > most as usize => Err(phrase!("entries-limit", most).into()),
            count => Ok(phrase!("table-saved", name = &*name, count)),
        }
    };
    context.say(context.services.store.update(&context.channel(), change).await?)
}

async fn show(context: &Context, name: String, page: Option<usize>) -> Answer {
    let (name, entries) = named(context, &name).await?;
    let voice = context.voice();
    let page = Page::of(&entries, page, context.message.platform);
    let all: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
    let line = |(entry, number): (&TableEntry, usize)| {
        let chance = voice.say(&percent(f64::from(entry.weight) / all));
        vec![plain(format!("{number}. ")), quoted(&entry.text), plain(format!(" ({chance})"))]
    };
    let next = page.next(|number| context.typed(&format!("table show \"{name}\" {number}")));
    let heading =
        Phrase::joined([phrase!("table-heading", name = &name, count = entries.len())].into_iter().chain(next), ". ");
    Ok(voice.reply(voice.sentence(&heading), page.items.iter().zip(page.start + 1..).map(line).collect()))
}

async fn remove(context: &Context, typed: String, entry: Option<usize>) -> Answer {
    let change = |Tables(all): &mut Tables| {
        let index = position(all, context, &typed)?;
        let (name, entries) = &mut all[index];
        let said = match entry {
            Some(number) if (1..=entries.len()).contains(&number) => {
                phrase!("table-entry-removed", text = entries.remove(number - 1).text, name = &*name)
            }
            Some(_) => return Err(Refusal::from(phrase!("table-no-entry", name = &*name, count = entries.len()))),
            None if !is_whole_name(&typed, name) => {
                return Err(phrase!("whole-name", name = &*name).into());
            }
            None => phrase!("table-removed", name = &*name, count = std::mem::take(entries).len()),
        };
        all.retain(|(_, entries)| !entries.is_empty());
        Ok(said)
    };
    context.say(context.services.store.update(&context.channel(), change).await?)
}
