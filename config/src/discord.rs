//! `[discord]`

use std::collections::BTreeSet;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use url::Url;

use crate::values::{self, Secret};

/// `[discord]`
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Discord {
    /// The bot's token.
    pub token: Secret,
    /// A proxy or a stand-in for `https://discord.com`.
    #[serde(default, deserialize_with = "values::optional_web_address")]
    pub api_url: Option<Url>,
    /// The number of shards over all daemons; by default, as many as Discord recommends.
    #[serde(default, deserialize_with = "shards")]
    pub shards: Option<u32>,
    /// The shards that this daemon runs, each below `shards`; by default, all.
    #[serde(default, deserialize_with = "shard_ids")]
    pub shard_ids: Option<BTreeSet<u32>>,
    /// The ids of the bots and webhooks that speak for players.
    #[serde(default, deserialize_with = "ids")]
    pub relays: Vec<u64>,
    /// The only servers that the bot stays in. With none, it stays in all.
    #[serde(default, deserialize_with = "ids")]
    pub servers: Vec<u64>,
}

impl Discord {
    /// The rules that span several keys.
    pub(crate) fn check(&self) -> Result<(), String> {
        match (self.shard_ids.as_ref().and_then(BTreeSet::last), self.shards) {
            (Some(_), None) => {
                Err("`discord.shard_ids` needs `discord.shards`, the total, which every daemon must agree on".into())
            }
            (Some(&last), Some(total)) if last >= total => {
                Err(format!("`discord.shard_ids` must be from 0 to {}, since `discord.shards` is {total}", total - 1))
            }
            _ => Ok(()),
        }
    }
}

fn shards<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    Ok(values::between::<_, 1, 4_096>(from)?.and_then(|total| total.try_into().ok()))
}

/// A list or, as the environment gives it, one text with commas.
fn shard_ids<'de, D: Deserializer<'de>>(from: D) -> Result<Option<BTreeSet<u32>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        List(BTreeSet<u32>),
        Text(String),
    }
    let ids = Written::deserialize(from).ok().and_then(|written| match written {
        Written::List(ids) => Some(ids),
        Written::Text(text) => text.trim_matches(['[', ']', ' ']).split(',').map(|id| id.trim().parse().ok()).collect(),
    });
    let ids = ids.filter(|ids| !ids.is_empty());
    ids.map(Some).ok_or_else(|| Error::custom("must be a list of one or more shard numbers, such as [0, 1]"))
}

/// Discord's ids, with or without quotes: a list or, as the environment gives it, one text with commas.
fn ids<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u64>, D::Error> {
    const RULE: &str = "must be a list of ids as Discord's \"Copy ID\" gives them, such as [\"1290000000000000900\"]";
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        Number(u64),
        Text(String),
        List(Vec<Written>),
    }
    fn read(written: Written) -> Option<Vec<u64>> {
        match written {
            Written::Number(id) => Some(vec![id]),
            Written::Text(text) => values::split_list(&text).map(|id| id.parse().ok()).collect(),
            Written::List(items) => Some(items.into_iter().map(read).collect::<Option<Vec<_>>>()?.concat()),
        }
    }
    let ids = Written::deserialize(from).ok().and_then(read);
    ids.filter(|ids| !ids.contains(&0)).ok_or_else(|| Error::custom(RULE))
}
