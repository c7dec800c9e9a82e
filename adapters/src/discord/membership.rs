//! Which servers the bot is in, and its leaving those that the operator does not allow.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use reqwest::Method;
use serde::Deserialize;

use super::bot::Bot;
use super::limits::Bucket;
use super::rest::Request;
use super::wire::{self, ServerId};
use crate::{Link, Place, Platform};

pub(super) struct Membership {
    /// With none, all are allowed.
    allowed: Vec<u64>,
    by_shard: Mutex<HashMap<u32, BTreeSet<ServerId>>>,
}

#[derive(Deserialize)]
struct Stub {
    id: ServerId,
    /// Discord has an outage there, and the bot is still a member.
    #[serde(default)]
    unavailable: Option<bool>,
}

#[derive(Deserialize)]
struct Ready {
    #[serde(default)]
    guilds: Vec<Stub>,
}

impl Membership {
    pub fn new(allowed: Vec<u64>) -> Self {
        Self { allowed, by_shard: Mutex::default() }
    }

    /// A private conversation has no server.
    pub fn allows(&self, server: Option<ServerId>) -> bool {
        self.allowed.is_empty() || server.is_none_or(|server| self.allowed.contains(&server.get()))
    }
}

/// Takes in a gateway event, if it tells where the bot is.
pub(super) fn follow(bot: &Arc<Bot>, link: &Link, shard: u32, name: &str, event: &str) -> serde_json::Result<()> {
    if !matches!(name, "READY" | "GUILD_CREATE" | "GUILD_DELETE") {
        return Ok(());
    }
    let mut by_shard = bot.membership.by_shard.lock().unwrap_or_else(PoisonError::into_inner);
    let servers = by_shard.entry(shard).or_default();
    let has_changed = if name == "READY" {
        *servers = wire::data::<Ready>(event)?.guilds.into_iter().map(|server| server.id).collect();
        true
    } else if name == "GUILD_CREATE" {
        let Stub { id, .. } = wire::data(event)?;
        if !bot.membership.allows(Some(id)) {
            tokio::spawn(leave(Arc::clone(bot), id));
        }
        servers.insert(id)
    } else {
        let Stub { id, unavailable } = wire::data(event)?;
        unavailable != Some(true) && servers.remove(&id)
    };
    if has_changed {
        link.is_in(shard, servers.iter().map(|server| Place::new(Platform::Discord, server)));
    }
    Ok(())
}

async fn leave(bot: Arc<Bot>, server: ServerId) {
    let path = format!("users/@me/guilds/{server}");
    match bot.rest.send(&Request { method: Method::DELETE, path: &path, bucket: Bucket::Leaving, body: None }).await {
        Ok(_) => tracing::info!(platform = "discord", "left the server {server}, which is not in `discord.servers`"),
        Err(error) => tracing::warn!(platform = "discord", "cannot leave the server {server}: {error}"),
    }
}
