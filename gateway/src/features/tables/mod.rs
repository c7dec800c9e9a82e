//! `!table`: named random tables.

mod entries;
mod printed;
mod records;

use dicegate_adapters::{Reply, Span};
use dicegate_engine::sheets::{find, fold, is_whole_name};
use dicegate_engine::text::{plain_text, without_full_stop};
use dicegate_engine::words::Phrase;
use rand::seq::IndexedRandom;

use entries::Entries;
use printed::Dice;
use records::{Table, TableEntry, Tables};

use super::rolls::inline::Sentence;
use super::rolls::{publish, roll_with};
use crate::command::argument::{Whole, Word, argument};
use crate::command::{Answer, Command, Context, Feature, Filling, Needs, Record, Scope, Suggestions, form};
use crate::reply::{Page, Refusal, Shown, cut, list, percent, plain, quoted, spoilers};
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
        form!("hide", hide(table: Word [suggest])).needs(Needs::GameMaster),
        form!("unhide", unhide(table: Word [suggest])).needs(Needs::GameMaster),
    ],
)
.also(&["tables"])
.otherwise("roll");

argument! {
    /// The rest of a name of several words, which needs no quotes, and how many entries to pick or what to add.
    Picks: (String, Pick), Rest, |text, _| {
        let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        let last = plain_text(without_full_stop(last));
        let pick = if last.starts_with(['+', '-']) { last.parse().ok().map(Pick::Adding) } else { last.parse().ok().map(Pick::Times) };
        Ok(pick.map_or((text.to_owned(), Pick::Times(1)), |pick| (before.to_owned(), pick)))
    }
}

#[derive(Clone, Copy)]
pub enum Pick {
    Times(usize),
    /// A modifier of a printed table's dice.
    Adding(i32),
}

/// The tables that the player may know of: the channel's, then those of a thread's channel.
async fn all(context: &Context) -> Result<Vec<Table>, Refusal> {
    let mut all = Vec::new();
    for place in context.places() {
        all.extend(context.store().read::<Tables>(&place.into()).await?.0);
    }
    if all.iter().any(|Table(.., is_hidden)| *is_hidden)
        && !context.manages(Scope::Channel)?
        && !context.is_game_master().await?
    {
        all.retain(|Table(.., is_hidden)| !is_hidden);
    }
    Ok(all)
}

async fn suggest(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(all(context).await?.into_iter().map(|Table(name, ..)| name).collect())
}

async fn named(context: &Context, name: &str) -> Result<Table, Refusal> {
    let mut all = all(context).await?;
    Ok(all.swap_remove(position(&all, context, name)?))
}

fn position(all: &[Table], context: &Context, name: &str) -> Result<usize, Phrase> {
    if all.is_empty() {
        return Err(none(context));
    }
    // A refusal lists names, in the open.
    let open = || all.iter().filter(|Table(.., is_hidden)| !is_hidden).map(|Table(name, ..)| name);
    find(name, all.iter().map(|Table(name, ..)| name)).map_err(|_| match find(name, open()) {
        Err(refusal) if open().next().is_some() => refusal,
        _ => phrase!("table-whole-name", typed = cut(name, LONGEST_NAME)),
    })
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
    let listing = |tables: &[&Table]| {
        let each =
            list(tables.iter().map(|Table(name, entries, _)| vec![Span::plain(format!("{name} ({})", entries.len()))]));
        let heading = voice.words(&phrase!("table-list", count = tables.len()));
        let each = if tables.is_empty() { Vec::new() } else { vec![voice.colon(), each] };
        voice.reply([heading, each, vec![plain(".")]].concat(), Vec::new())
    };
    let open: Vec<_> = all.iter().filter(|Table(.., is_hidden)| !is_hidden).collect();
    if open.len() < all.len() {
        return in_private(context, listing(&all.iter().collect::<Vec<_>>())).await;
    }
    Ok(listing(&open))
}

/// What tells of a hidden table goes to the game master alone.
async fn in_private(context: &Context, reply: Reply) -> Answer {
    if context.message.private {
        return Ok(reply);
    }
    let is_sent = context.whisper(context.account(), &reply).await;
    context.say_personally(if is_sent { phrase!("table-in-private") } else { phrase!("table-not-in-private") })
}

/// The entries that are picked.
fn pick<'t>(entries: &'t [TableEntry], pick: Pick, context: &Context) -> Result<Vec<&'t TableEntry>, Phrase> {
    match pick {
        Pick::Times(times @ 1..=MOST_PICKS) => {
            let one = |_| {
                entries.choose_weighted(&mut rand::rng(), |entry| u64::from(entry.weight)).map_err(|_| none(context))
            };
            (0..times).map(one).collect()
        }
        Pick::Times(_) => Err(phrase!("table-picks", most = MOST_PICKS)),
        Pick::Adding(modifier) => {
            let dice = Dice::of(entries).ok_or_else(|| phrase!("table-no-modifier"))?;
            Ok(printed::entry_for(entries, i64::from(dice.roll()) + i64::from(modifier)).into_iter().collect())
        }
    }
}

async fn roll(context: &Context, name: String, picks: Option<(String, Pick)>) -> Answer {
    let (more, wanted) = picks.unwrap_or((String::new(), Pick::Times(1)));
    let words: Vec<_> = [&*name].into_iter().chain(more.split_whitespace()).collect();
    let Table(name, entries, _) = named(context, &words.join(" ")).await?;
    let mut picks = Vec::new();
    for entry in pick(&entries, wanted, context)? {
        picks.push(Sentence::read(context, &entry.text).await?);
    }
    let times = picks.len();
    let name = if let Pick::Adding(modifier) = wanted { format!("{name} {modifier:+}") } else { name };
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
        let is_hidden = picks.iter().any(|pick| pick.is_hidden);
        let lines = picks.into_iter().map(line).collect();
        Shown { headline: Some(Vec::new()), results: results.join(&plain("; ")), lines, is_hidden, ..Shown::default() }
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
        let index = all.iter().position(|Table(known, ..)| fold(known) == fold(&name)).unwrap_or(all.len());
        if index == all.len() && index >= most_tables as usize {
            return Err(Refusal::from(phrase!("table-limit", most = most_tables)));
        }
        all.extend((index == all.len()).then(|| Table(name.to_owned(), Vec::new(), false)));
        let Table(name, entries, is_hidden) = &mut all[index];
        // A number that does not go on from a book's table would count as a weight.
        let last = Dice::of(entries).and(entries.iter().filter_map(|entry| entry.numbers).max());
        let next = new.iter().find_map(|entry| entry.numbers);
        entries.extend(new);
        if let (Some((_, last)), Some((next, _)), None) = (last, next, Dice::of(entries)) {
            return Err(phrase!("table-gap", last, next).into());
        }
        if entries.len() > most as usize {
            return Err(phrase!("entries-limit", most).into());
        }
        let dice = printed::weigh(entries).map(|dice| phrase!("table-dice", dice = dice.notation()));
        let saved = phrase!("table-saved", name = &*name, count = entries.len());
        let voice = context.voice();
        let each = entries
            .iter()
            .zip(chances(entries))
            .map(|(entry, chance)| vec![Span::plain(format!("{} {}", cut(&entry.text, 20), voice.say(&chance)))]);
        let chances = (!*is_hidden).then(|| vec![list(each)]);
        Ok(voice.reply(
            voice.sentence(&Phrase::joined([saved].into_iter().chain(dice), ", ")),
            chances.into_iter().collect(),
        ))
    };
    context.store().update(&context.channel(), change).await
}

fn chances(entries: &[TableEntry]) -> impl Iterator<Item = Phrase> {
    let all: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
    entries.iter().map(move |entry| percent(f64::from(entry.weight) / all))
}

async fn hide(context: &Context, name: String) -> Answer {
    set_hidden(context, &name, true).await
}

async fn unhide(context: &Context, name: String) -> Answer {
    set_hidden(context, &name, false).await
}

async fn set_hidden(context: &Context, typed: &str, is_hidden: bool) -> Answer {
    let change = |Tables(all): &mut Tables| {
        let index = position(all, context, typed)?;
        let Table(name, _, hidden) = &mut all[index];
        *hidden = is_hidden;
        Ok::<_, Refusal>(if is_hidden {
            phrase!("table-hidden", name = &*name)
        } else {
            phrase!("table-open", name = &*name)
        })
    };
    context.say(context.store().update(&context.channel(), change).await?)
}

async fn show(context: &Context, name: String, page: Option<usize>) -> Answer {
    let Table(name, entries, is_hidden) = named(context, &name).await?;
    let voice = context.voice();
    let page = Page::of(&entries, page, context.message.platform);
    let chances: Vec<_> = chances(&entries).collect();
    let line = |(entry, number): (&TableEntry, usize)| {
        let chance = voice.say(&chances[number - 1]);
        vec![plain(format!("{number}. ")), quoted(&entry.text), plain(format!(" ({chance})"))]
    };
    let next = page.next(|number| context.typed(&format!("table show \"{name}\" {number}")));
    let heading =
        Phrase::joined([phrase!("table-heading", name = &name, count = entries.len())].into_iter().chain(next), ". ");
    let mut reply = voice.reply(voice.sentence(&heading), page.items.iter().zip(page.start + 1..).map(line).collect());
    reply.lines.iter_mut().for_each(spoilers::restore);
    if is_hidden { in_private(context, reply).await } else { Ok(reply) }
}

async fn remove(context: &Context, typed: String, entry: Option<usize>) -> Answer {
    let change = |Tables(all): &mut Tables| {
        let index = position(all, context, &typed)?;
        let Table(name, entries, is_hidden) = &mut all[index];
        let said = match entry {
            Some(number) if (1..=entries.len()).contains(&number) => {
                let text = entries.remove(number - 1).text;
                let text = if *is_hidden { number.to_string() } else { spoilers::left_out(&text) };
                phrase!("table-entry-removed", text, name = &*name)
            }
            Some(_) => return Err(Refusal::from(phrase!("table-no-entry", name = &*name, count = entries.len()))),
            None if !is_whole_name(&typed, name) => {
                return Err(phrase!("whole-name", name = &*name).into());
            }
            None => phrase!("table-removed", name = &*name, count = std::mem::take(entries).len()),
        };
        all.retain(|Table(_, entries, _)| !entries.is_empty());
        Ok(said)
    };
    context.say(context.store().update(&context.channel(), change).await?)
}
