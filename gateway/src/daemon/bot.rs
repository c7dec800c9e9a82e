//! From a message to its reply.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, PoisonError, RwLock};

use backon::{ExponentialBuilder, Retryable};
use dicegate_adapters::{Addressing, Message, Place, Platform, Reply};
use futures_util::FutureExt;
use tokio::time::Instant;

use super::bridges::Bridges;
use super::intent::Intent;
use super::lanes::{LaneId, Lanes};
use super::pace::{Allowance, Pace};
use crate::command::Config;
use crate::command::{Context, Services};
use crate::monitor::{self, Outcome};
use crate::reply::Refusal;
use crate::words::phrase;

pub struct Bot {
    pub services: Arc<Services>,
    pace: RwLock<Arc<Pace>>,
    lanes: Arc<Lanes>,
    bridges: Bridges,
}

impl Bot {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        let pace = RwLock::new(Arc::new(Pace::new(services.config().quotas.user_commands_per_minute)));
        Arc::new(Self { services, pace, lanes: Arc::default(), bridges: Bridges::default() })
    }

    pub fn set_config(&self, config: Config) {
        if config.quotas.user_commands_per_minute != self.services.config().quotas.user_commands_per_minute {
            *self.pace.write().unwrap_or_else(PoisonError::into_inner) =
                Arc::new(Pace::new(config.quotas.user_commands_per_minute));
        }
        self.services.set_config(config);
    }

    /// Takes a message from an adapter, without waiting for anything. Whether it is for the bot is
    /// settled in its channel's turn, since the message before it may change the prefix.
    pub fn hear(self: &Arc<Self>, mut message: Message) {
        let heard = Instant::now();
        let platform = message.platform;
        // Every prefix has a sign, and every roll a sign or a digit.
        let is_mere_words = message.text.chars().all(|c| c.is_alphabetic() || c.is_whitespace());
        if is_mere_words && message.addressing == Addressing::Overheard && message.call.is_none() {
            return;
        }
        if self.bridges.is_own_line(&message) {
            return;
        }
        message.drop_reply_lead();
        // The console's player is the operator, or a script of theirs.
        if platform != Platform::Console && self.pace().is_flood(&message.player.id) {
            return monitor::rate_limited(platform);
        }
        let bot = Arc::clone(self);
        let lane = LaneId { place: message.place.clone(), is_express: message.responder.skips_the_queue() };
        // The inner box is made when its turn comes, so that a waiting message takes only its own room.
        if !self.lanes.queue(lane, async move { Box::pin(bot.handle(message, heard)).await }) {
            monitor::shed(platform);
        }
    }

    /// Gives a channel's settings and all else to the place where it goes on, ahead of any message there.
    pub fn carry_over(&self, from: Place, to: Place) {
        let services = Arc::clone(&self.services);
        self.lanes.queue(to.clone().into(), async move {
            let carry = || async {
                services.history.flush(None).await?;
                let mut change = services.store.begin().await?;
                change.carry_over(&from, &to).await?;
                change.commit().await
            };
            match carry.retry(ExponentialBuilder::new().with_max_times(6)).await {
                Ok(()) => tracing::info!("what was kept for {from} now belongs to {to}"),
                Err(error) => monitor::store_failed(&error),
            }
        });
    }

    /// How many messages wait for their turn.
    pub fn waiting(&self) -> usize {
        self.lanes.waiting()
    }

    /// Takes no more messages, and waits for the replies under way.
    pub async fn finish(&self) {
        self.lanes.finish().await;
    }

    async fn handle(self: Arc<Self>, message: Message, heard: Instant) {
        let mut context = Context::new(Arc::clone(&self.services), message).await;
        let Some(intent) = Box::pin(Intent::of(&mut context)).await else { return };
        match context.message.responder.accept().await {
            Ok(true) if self.bridges.claim(&context.message, heard).await => {}
            Ok(_) => return tracing::debug!(place = %context.message.place, "passed over a copy of a command"),
            Err(error) => return monitor::send_failed(&context.message, &error),
        }
        let allowance = if context.message.platform == Platform::Console {
            Allowance::Go
        } else {
            self.pace().allowance(context.player())
        };
        if allowance != Allowance::Go {
            monitor::rate_limited(context.message.platform);
            if let Allowance::Tell { per_minute } = allowance {
                send(&context, &personal(context.voice().remark(phrase!("too-fast", per_minute)))).await;
            }
        } else if !intent.is_slow() {
            Box::pin(self.answer(context, intent, heard)).await;
        } else if let Some(job) = self.lanes.slow_job() {
            job.run(self.answer(context, intent, heard)).await;
        } else {
            Box::pin(self.answer(context, Intent::Refused(phrase!("too-busy").into()), heard)).await;
        }
    }

    fn pace(&self) -> Arc<Pace> {
        Arc::clone(&self.pace.read().unwrap_or_else(PoisonError::into_inner))
    }

    async fn answer(self: Arc<Self>, context: Context, intent: Intent, heard: Instant) {
        let (reply, outcome) = match AssertUnwindSafe(intent.run(&context)).catch_unwind().await {
            Ok(Ok(reply)) => (reply, Outcome::Done),
            Ok(Err(refusal)) => {
                let outcome = match &refusal {
                    Refusal::Said(_) | Refusal::Roll(..) | Refusal::Problem(_) => Outcome::Refused,
                    Refusal::Denied(_) => Outcome::Denied,
                    Refusal::Store(error) => {
                        monitor::store_failed(error);
                        Outcome::Failed
                    }
                };
                (personal(context.refuse(&refusal)), outcome)
            }
            Err(_) => (personal(context.voice().remark(phrase!("internal-fault"))), Outcome::Failed),
        };
        if matches!(outcome, Outcome::Denied) {
            self.bridges.release(&context.message, heard);
        }
        monitor::command_ended(context.message.platform, outcome, heard.elapsed());
        send(&context, &reply).await;
        tracing::debug!(place = %context.message.place, "answered in {:?}", heard.elapsed());
    }
}

/// What was not done concerns only whoever asked for it.
fn personal(reply: Reply) -> Reply {
    Reply { personal: true, ..reply }
}

async fn send(context: &Context, reply: &Reply) {
    if let Err(error) = context.message.responder.send(reply).await {
        monitor::send_failed(&context.message, &error);
    }
}
