//! `dicegate places` and `dicegate remove`.

use std::io::{self, Write};

use anyhow::Context;
use clap::Args;
use dicegate_adapters::{Place, PlayerId};
use serde_json::{Value, json};

use super::Data;
use crate::command::{Links, Presence};
use crate::store::{self, DAY, Store, Usage};

#[derive(Args)]
pub struct Remove {
    #[command(flatten)]
    target: Target,
    /// Remove it for good; without this, only show what would go
    #[arg(long)]
    yes: bool,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Target {
    /// A place as `dicegate places` shows it; a Discord server takes its channels with it
    #[arg(long, value_name = "PLACE")]
    place: Option<Place>,
    /// A player as the log or !mydata shows them, with their linked accounts
    #[arg(long, value_name = "ID")]
    player: Option<String>,
}

pub async fn list(data: &Data, as_json: bool) -> anyhow::Result<()> {
    let all = data.store.usage().await.with_context(|| format!("cannot read the store, {}", data.store.location()))?;
    let presence = Presence::read(&data.store).await?;
    let mut out = io::BufWriter::new(io::stdout());
    if as_json {
        let object = |Usage { place, bytes, rolls, last_use }: &Usage| {
            let (last_use, left) = (last_use.map(|time| time / 1_000_000), presence.has_left(place));
            json!({ "place": place.as_str(), "bytes": bytes, "rolls": rolls, "last_use": last_use, "left": left })
        };
        writeln!(out, "{:#}", all.iter().map(object).collect::<Value>())?;
    } else {
        writeln!(out, "{:>13} {:>9}  {:<14} place", "bytes", "rolls", "last use")?;
        for usage in &all {
            writeln!(out, "{}{}", row(usage), if presence.has_left(&usage.place) { " (left)" } else { "" })?;
        }
    }
    Ok(out.flush()?)
}

fn row(Usage { place, bytes, rolls, last_use }: &Usage) -> String {
    let last_use = match last_use.map(|time| (store::now() - time) / DAY) {
        None => "not on record".to_owned(),
        Some(..=0) => "today".to_owned(),
        Some(1) => "yesterday".to_owned(),
        Some(days) => format!("{days} days ago"),
    };
    format!("{bytes:>13} {rolls:>9}  {last_use:<14} {}", printable(place.as_str()))
}

/// A stranger may have named it.
fn printable(id: &str) -> String {
    id.replace(char::is_control, "\u{fffd}")
}

impl Remove {
    pub async fn run(self, data: &Data) -> anyhow::Result<()> {
        let store = &data.store;
        let (players, places, lines) = match (self.target.place, self.target.player) {
            (Some(place), _) => of_place(store, &place).await?,
            (None, player) => of_player(store, PlayerId::stored(player.unwrap_or_default())).await?,
        };
        let mut out = io::stdout();
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        if !self.yes {
            return Ok(writeln!(out, "Nothing was removed. To remove all that for good, add --yes.")?);
        }
        let mut change = store.begin_for_good().await?;
        for player in &players {
            change.forget(player).await?;
        }
        for place in &places {
            change.clear(place).await?;
        }
        change.commit().await?;
        store.settle().await;
        Ok(writeln!(out, "Removed all that.")?)
    }
}

/// The players and the places that go, and the lines that say what they have.
type Removal = (Vec<PlayerId>, Vec<Place>, Vec<String>);

async fn of_place(store: &Store, outer: &Place) -> anyhow::Result<Removal> {
    let places = store.places_within(outer).await?;
    anyhow::ensure!(!places.is_empty(), "nothing is stored for {outer}; `dicegate places` lists what is");
    let all = store.usage().await?;
    let line = |place: &Place| {
        let (bytes, rolls) = all.iter().find(|each| each.place == *place).map_or((0, 0), |it| (it.bytes, it.rolls));
        format!("{}: {bytes} bytes, with its players' sheets, and {rolls} roll(s)", printable(place.as_str()))
    };
    Ok((Vec::new(), places.clone(), places.iter().map(line).collect()))
}

async fn of_player(store: &Store, player: PlayerId) -> anyhow::Result<Removal> {
    anyhow::ensure!(player.platform().is_some(), "a player is written as !mydata shows them, such as discord:666");
    // Their links may be the damaged document for which they are being removed.
    let Links(linked) = store.read(&(&player).into()).await.unwrap_or_default();
    let accounts = if linked.is_empty() { vec![player.clone()] } else { linked };
    let conversations = store.conversations_of(&accounts, None).await?;
    let mut lines = Vec::new();
    for account in &accounts {
        for document in store.read_all_of(account).await? {
            let place = document.place.map_or_else(String::new, |place| format!(" in {place}"));
            lines.push(format!("{account}: {}{place}, {} bytes", document.kind, document.json.len()));
        }
        let (rolls, notes) = (store.rolls_of(account, 0).await?.1, store.traces_of(account).await?.len());
        lines.extend((rolls > 0 || notes > 0).then(|| format!("{account}: {rolls} roll(s) and {notes} note(s)")));
    }
    for place in &conversations {
        lines.extend(
            store.read_all_in(place).await?.iter().map(|it| format!("{place}: {}, {} bytes", it.kind, it.json.len())),
        );
    }
    anyhow::ensure!(!lines.is_empty(), "nothing is stored for {player}; check the id against the log or !mydata");
    Ok((accounts, conversations, lines.iter().map(|line| printable(line)).collect()))
}
