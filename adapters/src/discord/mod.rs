//! Discord: events come over the gateway, and replies go by REST.

mod answers;
mod application;
mod body;
mod bot;
mod buttons;
mod closed;
mod commands;
mod events;
mod interactions;
mod limits;
mod members;
mod membership;
mod messages;
mod origin;
mod post;
mod proxies;
mod relays;
mod responder;
mod rest;
mod server;
mod servers;
mod shard;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use serde::Deserialize;
use twilight_gateway::queue::InMemoryQueue;
use twilight_gateway::{ConfigBuilder, Intents, Shard, ShardId};

use bot::Bot;
use limits::Bucket;
use rest::Rest;
use shard::{Lost, Shards};

use crate::{Adapter, Ending, Failure, Link, Platform};

/// The Discord adapter.
pub struct Discord {
    settings: dicegate_config::Discord,
    /// It outlives a connection, since Discord limits how soon one session may start after another.
    starts: Option<InMemoryQueue>,
    bot: Option<Arc<Bot>>,
}

/// Where the gateway is, and how to open it.
#[derive(Deserialize)]
struct Gateway {
    url: String,
    #[serde(default)]
    shards: u16,
    session_start_limit: Option<Starts>,
}

/// How many sessions may start in a day, and at once.
#[derive(Deserialize)]
#[serde(default)]
struct Starts {
    total: u32,
    remaining: u32,
    /// In milliseconds.
    reset_after: u32,
    max_concurrency: u16,
}

impl Default for Starts {
    fn default() -> Self {
        Self { total: 1_000, remaining: 1_000, reset_after: 0, max_concurrency: 1 }
    }
}

impl Discord {
    /// Prepares the adapter.
    pub fn new(settings: &dicegate_config::Discord) -> Self {
        Self { settings: settings.clone(), starts: None, bot: None }
    }

    fn bot(&mut self) -> Result<Arc<Bot>, Failure> {
        let bot = match self.bot.take() {
            Some(bot) => bot,
            None => {
                let has_first_shard = self.settings.shard_ids.as_ref().is_none_or(|ids| ids.contains(&0));
                Arc::new(Bot::new(Rest::new(&self.settings)?, has_first_shard, &self.settings))
            }
        };
        Ok(Arc::clone(self.bot.insert(bot)))
    }

    /// This daemon's shards, none of them connected yet.
    fn shards(&mut self, gateway: Gateway, bot: &Bot) -> Vec<Shard> {
        let Starts { total, remaining, reset_after, max_concurrency } = gateway.session_start_limit.unwrap_or_default();
        let reset_after = Duration::from_millis(reset_after.into());
        if remaining == 0 {
            let minutes = reset_after.as_secs().div_ceil(60);
            tracing::warn!(platform = "discord", "Discord allows no more sessions for {minutes} minutes; waiting");
        }
        let queue = self.starts.get_or_insert_default().clone();
        queue.update(max_concurrency, remaining.min(total), reset_after, total);
        let mut intents = Intents::GUILDS | Intents::GUILD_MESSAGES | Intents::DIRECT_MESSAGES;
        intents.set(Intents::MESSAGE_CONTENT, bot.reads_talk());
        let config = ConfigBuilder::new(self.settings.token.expose().trim().to_owned(), intents);
        // The limit is on commands to the gateway, and we send none.
        let config = config.proxy_url(gateway.url.trim_end_matches('/').to_owned()).ratelimit_messages(false);
        let config = config.queue(queue).build();
        let total = self.settings.shards.unwrap_or(gateway.shards.max(1).into());
        let ours = (0..total).filter(|number| self.settings.shard_ids.as_ref().is_none_or(|ids| ids.contains(number)));
        ours.map(|number| Shard::with_config(ShardId::new(number, total), config.clone())).collect()
    }

    async fn connect(&mut self, bot: &Arc<Bot>, link: &Link) -> Result<Ending, Failure> {
        while let Some(gateway) = link.unless_stopped(gateway(&bot.rest)).await.transpose()? {
            let each = self.shards(gateway, bot);
            let shards = Shards::new(each.len().try_into().unwrap_or(u32::MAX), bot, link);
            match try_join_all(each.into_iter().map(|shard| shards.run(shard))).await {
                Ok(_) => break,
                Err(Lost::Closed(Some(4014))) if bot.reads_talk() => {
                    tracing::warn!(platform = "discord", "{}", application::NO_CONTENT);
                    bot.stop_reading_talk();
                    link.set_connected(false);
                }
                Err(lost) => return Err(self.explain(&lost)),
            }
        }
        Ok(Ending::Stopped)
    }

    fn explain(&self, lost: &Lost) -> Failure {
        match lost {
            Lost::Closed(Some(4004)) => refused_token(),
            Lost::Closed(Some(4010 | 4011)) if self.settings.shards.is_some() => Failure::Lasting(
                "Discord refuses this number of shards; raise `discord.shards`, or leave it unset".into(),
            ),
            Lost::Closed(Some(code @ (4010 | 4012..=4014))) => {
                Failure::Lasting(format!("Discord closed the gateway for good, with code {code}"))
            }
            _ => Failure::Passing(lost.to_string()),
        }
    }
}

#[async_trait]
impl Adapter for Discord {
    fn platform(&self) -> Platform {
        Platform::Discord
    }

    fn name(&self) -> &str {
        "discord"
    }

    async fn run(&mut self, link: &Link) -> Result<Ending, Failure> {
        let bot = self.bot()?;
        bot.rest.refused.run_until_cancelled(self.connect(&bot, link)).await.unwrap_or_else(|| Err(refused_token()))
    }

    async fn probe(&mut self) -> Result<Vec<String>, Failure> {
        let bot = self.bot()?;
        let recommended = u32::from(gateway(&bot.rest).await?.shards);
        let mut remarks = application::remarks(&bot.rest).await?;
        if let Some(shards) = self.settings.shards.filter(|shards| *shards < recommended) {
            remarks.push(format!("`discord.shards` is {shards}, and Discord recommends {recommended}"));
        }
        Ok(remarks)
    }
}

async fn gateway(rest: &Rest) -> Result<Gateway, Failure> {
    rest.get("gateway/bot", Bucket::Gateway).await.map_err(|error| match error.status() {
        Some(401) => refused_token(),
        _ => Failure::Passing(format!("cannot reach Discord: {error}")),
    })
}

fn refused_token() -> Failure {
    Failure::Lasting(
        "Discord refuses the token; reset it under Bot in the developer portal, and set `discord.token`".into(),
    )
}
