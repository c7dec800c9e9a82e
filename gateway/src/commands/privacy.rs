//! `!mydata` and `!forgetme`.

use std::collections::BTreeSet;

use dicegate_adapters::{File, Platform, Reply};
use dicegate_engine::words::Phrase;
use serde_json::{Value, json};

use super::run;
use crate::chat::{Answer, Arguments, Command, Form, Turn};
use crate::records::{Characters, GameMaster, MacroList, Preferences, Tables};
use crate::replies::Refusal;
use crate::store::Document;
use crate::words::phrase;

/// The most rolls in the file; the count is of all.
const MOST_ROLLS: u32 = 10_000;

pub static MY_DATA: Command = Command::new("mydata", &[Form::new("", &[], run!(show))]);
pub static FORGET_ME: Command = Command::new("forgetme", &[Form::new("", &[], run!(forget))]);

/// The channel sees only how much there is. Where it is, and what it says, go in private.
async fn show(turn: &Turn, _: &Arguments) -> Answer {
    let (data, player) = (Data::of(turn).await?, &turn.message.player.id);
    let Some(held) = data.summary() else { return turn.say(phrase!("mydata-nothing", player)) };
    let summary = phrase!("mydata-summary", player, held, forget = turn.typed("forgetme"));
    if turn.message.private {
        return Ok(data.in_full(turn, &summary));
    }
    let is_sent = turn.whisper(player, &data.in_full(turn, &summary)).await;
    turn.say(Phrase::joined([summary, if is_sent { phrase!("mydata-sent") } else { phrase!("mydata-not-sent") }], ". "))
}

async fn forget(turn: &Turn, _: &Arguments) -> Answer {
    let (held, player) = (Data::of(turn).await?.summary(), &turn.message.player.id);
    let mut change = turn.services.store.begin().await?;
    change.forget(player).await?;
    if let Some(place) = own_place(turn) {
        change.clear(&place).await?;
    }
    change.commit().await?;
    turn.services.memories.retain(|owner, _| owner.player != *player);
    turn.say(held.map_or_else(|| phrase!("mydata-nothing", player), |held| phrase!("mydata-forgotten", held)))
}

/// The player's private talk with the bot, where it can be told. A Matrix room of two may be a group's
/// that others have left, so it is nobody's own.
fn own_place(turn: &Turn) -> Option<String> {
    let message = &turn.message;
    match message.platform {
        Platform::Irc => Some(message.player.id.replacen('/', "/@", 1)),
        Platform::Discord if message.private => Some(message.place.clone()),
        _ => None,
    }
}

struct Data {
    /// The place, the kind and the content of each document.
    documents: Vec<(String, String, Value)>,
    rolls: Vec<Value>,
    roll_count: i64,
}

impl Data {
    async fn of(turn: &Turn) -> Result<Self, Refusal> {
        let (store, player) = (&turn.services.store, &turn.message.player.id);
        turn.services.scribe.flush(None).await?;
        let parsed = |(place, kind, json): (_, _, String)| {
            (place, kind, serde_json::from_str(&json).unwrap_or(Value::String(json)))
        };
        let mut documents = store.read_all_of(player).await?;
        if let Some(place) = own_place(turn) {
            documents.extend(store.read_all_in(&place).await?);
        }
        let documents = documents.into_iter().map(parsed).collect();
        let (rolls, roll_count) = store.rolls_of(player, MOST_ROLLS).await?;
        let rolls = rolls.iter().map(
            |roll| json!({ "place": roll.place, "time": roll.at / 1_000_000, "name": roll.name, "roll": roll.summary }),
        );
        Ok(Self { documents, rolls: rolls.collect(), roll_count })
    }

    fn summary(&self) -> Option<Phrase> {
        let of_kind = |wanted: &'static str| {
            self.documents.iter().filter(move |(_, kind, _)| kind == wanted).map(|(.., content)| content)
        };
        let length = |list: &Value| list.as_array().map_or(0, Vec::len);
        let dialects = of_kind(Preferences::KIND).filter_map(|all| all["dialect"].as_str());
        let mut held: Vec<_> = dialects.map(|dialect| phrase!("mydata-dialect", dialect)).collect();
        for (count, words) in [
            (of_kind(MacroList::KIND).map(length).sum(), phrase!("mydata-macros")),
            (of_kind(Characters::KIND).map(|all| length(&all["sheets"])).sum(), phrase!("mydata-sheets")),
            (of_kind(GameMaster::KIND).count(), phrase!("mydata-game-master")),
            (of_kind(Tables::KIND).map(length).sum(), phrase!("mydata-tables")),
            (self.roll_count as usize, phrase!("mydata-rolls")),
        ] {
            held.extend((count > 0).then(|| words.with("count", count)));
        }
        (!held.is_empty()).then(|| Phrase::joined(held, ", "))
    }

    fn in_full(&self, turn: &Turn, summary: &Phrase) -> Reply {
        let (voice, in_rolls) = (turn.voice(), self.rolls.iter().filter_map(|roll| roll["place"].as_str()));
        let places: BTreeSet<_> = self.documents.iter().map(|(place, ..)| place.as_str()).chain(in_rolls).collect();
        let places: Vec<_> = places.into_iter().filter(|place| !place.is_empty()).map(Phrase::code).collect();
        let line = (!places.is_empty())
            .then(|| voice.sentence(&phrase!("mydata-places", places = Phrase::joined(places, ", "))));
        let mut reply = voice.reply(voice.sentence(summary), line.into_iter().collect());
        let documents: Vec<_> = self
            .documents
            .iter()
            .map(|(place, kind, content)| json!({ "place": place, "kind": kind, "content": content }))
            .collect();
        let all = json!({ "player": turn.message.player.id, "documents": documents, "rolls": self.rolls });
        reply.file = turn
            .message
            .responder
            .takes_files()
            .then(|| File { name: "mydata.json".into(), bytes: format!("{all:#}\n").into() });
        reply
    }
}
