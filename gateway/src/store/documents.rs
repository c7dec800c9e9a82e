//! What a document is, and how it is read.

use dicegate_adapters::{Place, PlayerId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{Any, AssertSqlSafe, Executor};

use super::{Error, Owner, Result, Store, in_time};
use crate::{monitor, turn};

/// More bytes than this would hold up other channels.
const QUICKLY_PARSED: usize = 100_000;

/// A kind of thing that is stored whole. An owner who has none has the default.
pub trait Document: Serialize + DeserializeOwned + Default + PartialEq + Send + Sync + 'static {
    /// Its name in the store, for good.
    const KIND: &'static str;
    /// It has a few kilobytes at most, and a game needs it, so it is saved even in a place that is full.
    const IS_SMALL: bool = false;
    /// No entry of it depends on another, so a change to one can be undone after somebody has changed the next.
    /// An entry is a key of a map, or an item of a list whose first field is its name.
    const HAS_SEPARATE_ENTRIES: bool = false;

    /// The name and the value of each entry that anybody may see, from which `!undo` tells what came back.
    fn shown(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// What there is to know of a [`Document`] where its type is not known.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    /// The entries of a text that anybody may see.
    pub shown: fn(&str) -> Vec<(String, String)>,
    pub is_small: bool,
    pub(super) has_separate_entries: bool,
    /// The text of the default, which is never stored.
    pub(super) empty: fn() -> Result<String>,
    pub is_empty: fn(&str) -> Result<bool>,
}

impl Kind {
    pub const fn of<D: Document>() -> Self {
        Self {
            name: D::KIND,
            shown: |json| parse::<D>(Some(json)).map(|document| document.shown()).unwrap_or_default(),
            is_small: D::IS_SMALL,
            has_separate_entries: D::HAS_SEPARATE_ENTRIES,
            empty: || text_of(&D::default()),
            is_empty: |json| Ok(parse::<D>(Some(json))? == D::default()),
        }
    }
}

/// A document of any kind, as it is stored.
pub struct RawDocument {
    pub place: Option<Place>,
    pub kind: String,
    pub json: String,
}

impl Store {
    pub async fn read<D: Document>(&self, owner: &Owner) -> Result<D> {
        parse_of(owner, read_text(self.open().await?, owner, D::KIND).await?).await
    }

    /// The kind and the text of an owner's documents of these kinds, with one query.
    pub async fn read_kinds(&self, owner: &Owner, kinds: &[&str]) -> Result<Vec<(String, String)>> {
        let slots = (3..).take(kinds.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
        let sql = format!("SELECT kind, json FROM documents WHERE place = $1 AND player = $2 AND kind IN ({slots})");
        let (place, player) = owner.columns();
        let query = [place, player]
            .iter()
            .chain(kinds)
            .fold(sqlx::query_as(AssertSqlSafe(sql)), |query, value| query.bind(*value));
        in_time(query.fetch_all(self.open().await?)).await
    }

    /// Each player's document of one kind in a place, by player.
    pub async fn read_players<D: Document>(&self, place: &Place) -> Result<Vec<(PlayerId, D)>> {
        read_players(self.open().await?, place).await
    }

    /// All of a player's documents, in any place.
    pub async fn read_all_of(&self, player: &PlayerId) -> Result<Vec<RawDocument>> {
        self.read_raw("SELECT place, kind, json FROM documents WHERE player = $1 ORDER BY place, kind", player.as_str())
            .await
    }

    /// Whether a player has any document.
    pub async fn has_any_of(&self, player: &PlayerId) -> Result<bool> {
        let query = sqlx::query("SELECT kind FROM documents WHERE player = $1 LIMIT 1").bind(player.as_str());
        Ok(in_time(query.fetch_optional(self.open().await?)).await?.is_some())
    }

    /// A place's own documents.
    pub async fn read_all_in(&self, place: &Place) -> Result<Vec<RawDocument>> {
        self.read_raw(
            "SELECT place, kind, json FROM documents WHERE place = $1 AND player = '' ORDER BY kind",
            place.as_str(),
        )
        .await
    }

    async fn read_raw(&self, sql: &'static str, owner: &str) -> Result<Vec<RawDocument>> {
        let rows: Vec<(String, String, String)> =
            in_time(sqlx::query_as(sql).bind(owner).fetch_all(self.open().await?)).await?;
        let raw = |(place, kind, json): (String, _, _)| RawDocument {
            place: (!place.is_empty()).then(|| Place::stored(place)),
            kind,
            json,
        };
        Ok(rows.into_iter().map(raw).collect())
    }
}

pub(super) async fn read_text<'e>(
    from: impl Executor<'e, Database = Any>,
    owner: &Owner,
    kind: &str,
) -> Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT json FROM documents WHERE place = $1 AND player = $2 AND kind = $3");
    let (place, player) = owner.columns();
    in_time(query.bind(place).bind(player).bind(kind).fetch_optional(from)).await
}

pub(super) async fn read_players<'e, D: Document>(
    from: impl Executor<'e, Database = Any>,
    place: &Place,
) -> Result<Vec<(PlayerId, D)>> {
    let query = sqlx::query_as("SELECT player, json FROM documents WHERE place = $1 AND kind = $2");
    let mut rows: Vec<(String, String)> = in_time(query.bind(place.as_str()).bind(D::KIND).fetch_all(from)).await?;
    // PostgreSQL's order would depend on its locale.
    rows.sort();
    let bytes = rows.iter().map(|(_, json)| json.len()).sum();
    // One that is damaged harms only its owner.
    let parse_one = |(player, json): (String, String)| {
        let player = PlayerId::stored(player);
        let report =
            |_: &_| monitor::store_failed(&Error::damaged(&Owner::PlayerIn(place.clone(), player.clone()), D::KIND));
        let document = parse(Some(&json)).inspect_err(report).ok()?;
        Some((player, document))
    };
    Ok(in_proportion(bytes, || rows.into_iter().filter_map(parse_one).collect()).await)
}

pub(super) async fn parse_of<D: Document>(owner: &Owner, json: Option<String>) -> Result<D> {
    let parsed = in_proportion(json.as_ref().map_or(0, String::len), || parse(json.as_deref())).await;
    parsed.map_err(|_| Error::damaged(owner, D::KIND))
}

/// Does work on so many bytes where it holds up no other player. It waits for no thread, since the store may be locked.
async fn in_proportion<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes <= QUICKLY_PARSED {
        return work();
    }
    turn::take().await;
    tokio::task::block_in_place(work)
}

/// A document that cannot be read is an error, so that nothing is ever written over it.
pub fn parse<D: Document>(json: Option<&str>) -> Result<D> {
    let damaged = |_| Error::Other(format!("a document of the kind `{}` is damaged; restore a backup", D::KIND));
    json.map_or_else(|| Ok(D::default()), |json| serde_json::from_str(json).map_err(damaged))
}

pub fn text_of(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::Other(cause.to_string()))
}
