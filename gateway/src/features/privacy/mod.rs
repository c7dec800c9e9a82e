//! `!mydata` and `!forgetme`.

use std::collections::BTreeSet;

use dicegate_adapters::{File, Place, Reply};
use dicegate_engine::words::Phrase;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::command::argument::Confirm;
use crate::command::{Answer, Command, Context, Feature, form};
use crate::reply::Refusal;
use crate::store::history::PastRoll;
use crate::store::{RawDocument, Trace};
use crate::words::phrase;
use crate::work::FILES;

/// The most rolls of one account in the file; the count is of all.
const MOST_ROLLS: u32 = 10_000;
/// The most bytes of documents in the file, and of its rolls. Discord takes no file of more than 10 MB.
const MOST_DOCUMENT_BYTES: usize = 6_000_000;
const MOST_ROLL_BYTES: usize = 3_000_000;
const BYTES_AROUND_AN_ITEM: usize = 150;

pub static FEATURE: Feature = Feature { commands: &[&MY_DATA, &FORGET_ME], records: &[] };

static MY_DATA: Command = Command::new("mydata", &[form!("", show())]);
static FORGET_ME: Command = Command::new("forgetme", &[form!("", forget(confirm: Option<Confirm>))]);

/// The channel sees only how much there is. Where it is, and what it says, go in private.
async fn show(context: &Context) -> Answer {
    let account = context.account();
    let gathered = FILES.run_aside(async {
        let data = Data::of(context).await?;
        Ok::<_, Refusal>(data.summary(context).map(|held| {
            let summary =
                phrase!("mydata-summary", player = account.as_str(), held, forget = context.typed("forgetme"));
            (data.in_full(context, &summary), summary)
        }))
    });
    let Some((in_full, summary)) = gathered.await? else { return nothing(context) };
    if context.message.private {
        return Ok(in_full);
    }
    let is_sent = context.whisper(account, &in_full).await;
    let sent = if is_sent { phrase!("mydata-sent") } else { phrase!("mydata-not-sent") };
    context.say_personally(Phrase::joined([summary, sent], ". "))
}

async fn forget(context: &Context, confirm: Option<()>) -> Answer {
    let gathered = async { Data::of(context).await.map(|data| (data.summary(context), data.conversations)) };
    let (held, conversations) = FILES.run(gathered).await?;
    if confirm.is_none() {
        let Some(held) = held else { return nothing(context) };
        return context.say_personally(phrase!("forgetme-asks", held, command = context.typed("forgetme confirm")));
    }
    // Even with nothing stored, another process may hold a roll that it has yet to write.
    let mut change = context.store().begin_for_good().await?;
    for account in context.accounts() {
        change.forget(account).await?;
    }
    for place in &conversations {
        change.clear(place).await?;
    }
    change.commit().await?;
    held.map_or_else(|| nothing(context), |held| context.say_personally(phrase!("mydata-forgotten", held)))
}

fn nothing(context: &Context) -> Answer {
    context.say_personally(phrase!("mydata-nothing", player = context.account().as_str()))
}

/// That of all the player's accounts.
#[derive(Default)]
struct Data {
    conversations: Vec<Place>,
    documents: Vec<RawDocument>,
    traces: Vec<Trace>,
    rolls: Vec<PastRoll>,
    roll_count: i64,
}

impl Data {
    async fn of(context: &Context) -> Result<Self, Refusal> {
        // The player's other accounts would be missed.
        if context.is_unsure {
            return Err(phrase!("settings-unknown").into());
        }
        let store = context.store();
        context.services.history.flush(None).await?;
        let here = context.is_alone().then_some(&context.message.place);
        let mut data =
            Self { conversations: store.conversations_of(context.accounts(), here).await?, ..Self::default() };
        for account in context.accounts() {
            data.documents.extend(store.read_all_of(account).await?);
            data.traces.extend(store.traces_of(account).await?);
            let (rolls, count) = store.rolls_of(account, MOST_ROLLS).await?;
            data.rolls.extend(rolls);
            data.roll_count += count;
        }
        for place in &data.conversations {
            data.documents.extend(store.read_all_in(place).await?);
        }
        Ok(data)
    }

    fn summary(&self, context: &Context) -> Option<Phrase> {
        let of_each_kind = context.services.features.records().filter_map(|record| {
            let documents = self.documents.iter().filter(|document| document.kind == record.kind.name);
            (record.summary)(&documents.map(|document| document.json.as_str()).collect::<Vec<_>>())
        });
        let rolls = (self.roll_count > 0).then(|| phrase!("mydata-rolls", count = self.roll_count));
        let held: Vec<_> = of_each_kind.chain(rolls).collect();
        match (held.is_empty(), self.traces.is_empty() && self.documents.is_empty()) {
            (false, _) => Some(Phrase::joined(held, ", ")),
            (true, false) => Some(phrase!("mydata-traces")),
            (true, true) => None,
        }
    }

    fn in_full(&self, context: &Context, summary: &Phrase) -> Reply {
        let voice = context.voice();
        let places: BTreeSet<_> = self
            .documents
            .iter()
            .flat_map(|document| &document.place)
            .chain(self.rolls.iter().map(|roll| &roll.place))
            .collect();
        let places: Vec<_> = places.into_iter().map(|place| Phrase::code(place.as_str())).collect();
        let line = (!places.is_empty())
            .then(|| voice.sentence(&phrase!("mydata-places", places = Phrase::joined(places, ", "))));
        let mut reply = voice.reply(voice.sentence(summary), line.into_iter().collect());
        if context.message.responder.takes_files() {
            let file = self.export(context);
            if file.documents.iter().any(|document| document.content.is_none()) {
                let rest = phrase!("mydata-too-much", export = context.typed("char export"));
                reply.lines.push(voice.sentence(&rest));
            }
            let bytes = serde_json::to_vec_pretty(&file).unwrap_or_default();
            reply.file = Some(File { name: "mydata.json".into(), bytes });
        }
        reply
    }

    fn export<'d>(&'d self, context: &'d Context) -> Export<'d> {
        let mut room = MOST_DOCUMENT_BYTES;
        let document = |RawDocument { place, kind, json }: &'d RawDocument| {
            let fits = room.checked_sub(json.len() + BYTES_AROUND_AN_ITEM).inspect(|left| room = *left).is_some();
            let content = || RawValue::from_string(json.clone()).or_else(|_| to_raw_value(json)).ok();
            Exported { place: place.as_ref().map_or("", Place::as_str), kind, content: fits.then(content).flatten() }
        };
        let mut bytes = 0;
        let rolls = self.rolls.iter().take_while(|roll| {
            bytes += roll.summary.len() + BYTES_AROUND_AN_ITEM;
            bytes <= MOST_ROLL_BYTES
        });
        // A note's text may hold the dice of a blind roll, which are not the player's to see.
        let trace = |(place, kind): &Trace| json!({ "place": place, "kind": kind });
        let roll = |roll: &PastRoll| json!({ "place": roll.place.as_str(), "time": roll.at / 1_000_000, "name": roll.name, "roll": roll.summary });
        Export {
            player: context.account().as_str(),
            documents: self.documents.iter().map(document).collect(),
            notes: self.traces.iter().map(trace).collect(),
            rolls: rolls.map(roll).collect(),
        }
    }
}

#[derive(Serialize)]
struct Export<'d> {
    player: &'d str,
    documents: Vec<Exported<'d>>,
    notes: Value,
    rolls: Value,
}

#[derive(Serialize)]
struct Exported<'d> {
    place: &'d str,
    kind: &'d str,
    /// It is none where the file has no more room.
    content: Option<Box<RawValue>>,
}
