//! From a message to its reply.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use dicegate_adapters::{Message, Platform, Reply};
use dicegate_engine::Limits;
use futures_util::FutureExt;

use super::lanes::Lanes;
use super::monitor;
use super::pace::{Pace, Turn};
use super::roller::Roller;
use crate::command::Command;
use crate::{limits, replies};

pub struct Bot {
    limits: Limits,
    pace: Pace,
    roller: Roller,
    lanes: Arc<Lanes>,
}

impl Bot {
    pub fn new(settings: &dicegate_config::Limits) -> Arc<Self> {
        let limits = limits::from_settings(settings);
        Arc::new(Self {
            limits,
            pace: Pace::new(settings.user_commands_per_minute),
            roller: Roller::new(limits),
            lanes: Arc::default(),
        })
    }

    /// Takes a message from an adapter, without waiting for anything.
    pub fn hear(self: &Arc<Self>, message: Message) {
        let heard = Instant::now();
        let Some(command) = Command::in_message(&message.text, message.addressing, self.limits) else { return };
        // The console's player is the operator, or a script of theirs.
        let turn = if message.platform == Platform::Console { Turn::Go } else { self.pace.turn(&message.player.id) };
        if turn == Turn::Ignore {
            return;
        }
        let (bot, place) = (Arc::clone(self), message.place.clone());
        self.lanes.queue(place, async move {
            let player = &message.player.name;
            let reply = match turn {
                Turn::Tell { per_minute } => replies::too_fast(player, per_minute),
                _ => AssertUnwindSafe(bot.answer(command, &message))
                    .catch_unwind()
                    .await
                    .unwrap_or_else(|_| replies::internal_fault(player)),
            };
            monitor::command_took(heard.elapsed());
            match message.responder.send(&reply).await {
                Ok(()) => tracing::debug!(place = message.place, "answered in {:?}", heard.elapsed()),
                Err(error) => tracing::warn!(place = message.place, "a reply was not delivered: {error}"),
            }
        });
    }

    /// Takes no more messages, and waits for the replies under way.
    pub async fn finish(&self) {
        self.lanes.finish().await;
    }

    async fn answer(&self, command: Command, message: &Message) -> Reply {
        match command {
            Command::Help => replies::help(&message.player.name),
            Command::Several => replies::several(&message.player.name),
            Command::Roll(request) => {
                let (reply, dialect) = self.roller.roll(request, &message.player.name).await;
                if let Some(dialect) = dialect {
                    monitor::rolled(message.platform, dialect);
                }
                reply
            }
        }
    }
}
