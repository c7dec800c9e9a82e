//! Discord: messages come over the gateway, and replies go by REST.

mod rest;
mod shard;
mod style;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use twilight_gateway::queue::InMemoryQueue;
use twilight_gateway::{ConfigBuilder, Intents, Shard, ShardId};

use rest::Rest;
use shard::{Closed, Shards};

use crate::{Adapter, Ending, Failure, Link, Platform};

/// The Discord adapter.
pub struct Discord {
    settings: dicegate_config::Discord,
    intents: Intents,
}

impl Discord {
    /// Prepares the adapter.
    pub fn new(settings: &dicegate_config::Discord) -> Self {
        let intents = Intents::GUILDS | Intents::GUILD_MESSAGES | Intents::DIRECT_MESSAGES | Intents::MESSAGE_CONTENT;
        Self { settings: settings.clone(), intents }
    }

    fn explain(&mut self, closed: Closed) -> Failure {
        match closed.code {
            Some(4004) => refused_token(),
            Some(4014) if self.intents.contains(Intents::MESSAGE_CONTENT) => {
                self.intents.remove(Intents::MESSAGE_CONTENT);
                Failure::Passing(
                    "Discord withholds the Message Content intent, so only mentions and direct messages will be answered; \
                     turn it on under Bot in the developer portal, and restart dicegate"
                        .into(),
                )
            }
            Some(code @ (4010 | 4012..=4014)) => {
                Failure::Lasting(format!("Discord closed the gateway for good, with code {code}"))
            }
            _ => Failure::Passing("the gateway closed, or does not answer".into()),
        }
    }
}

fn refused_token() -> Failure {
    Failure::Lasting(
        "Discord refuses the token; reset it under Bot in the developer portal, and set `discord.token`".into(),
    )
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
        crate::crypto_provider();
        let rest = Arc::new(Rest::new(&self.settings));
        let Some(gateway) = link.unless_stopped(rest.gateway()).await.transpose()? else { return Ok(Ending::Stopped) };

        let starts = &gateway.session_start_limit;
        let reset_after = std::time::Duration::from_millis(starts.reset_after);
        let queue =
            InMemoryQueue::new(starts.max_concurrency, starts.remaining.min(starts.total), reset_after, starts.total);
        let config = ConfigBuilder::new(self.settings.token.expose().to_owned(), self.intents);
        let config = config.proxy_url(gateway.url.trim_end_matches('/').to_owned()).queue(queue).build();

        let total = gateway.shards.max(1);
        let shards = Shards::new(total, rest, link);
        let each = (0..total).map(|number| shards.run(Shard::with_config(ShardId::new(number, total), config.clone())));
        try_join_all(each).await.map(|_| Ending::Stopped).map_err(|closed| self.explain(closed))
    }
}
