//! From a message to its reply.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, PoisonError, RwLock};

use backon::{ExponentialBuilder, Retryable};
use dicegate_adapters::{Addressing, Message, Place, Platform, Reply};
use futures_util::FutureExt;
use tokio::time::Instant;

use super::bridges::Bridges;
use super::intent::Intent;
use super::lanes::{LaneId, Lanes, Pass};
use super::pace::{Allowance, LONGEST_WAIT, Pace};
use crate::command::Config;
use crate::command::{Context, Services};
use crate::monitor::{self, Outcome};
use crate::reply::Refusal;
use crate::turn;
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
        if self.services.config().ignores(&message) || self.bridges.is_own_line(&message) {
            return;
        }
        message.drop_reply_lead();
        let payer = message.payer();
        let claim = self.services.turns.claim(&payer);
        // The console's player is the operator, or a script of theirs.
        if platform != Platform::Console && self.pace().is_flood(&payer, claim.under_way()) {
            return monitor::rate_limited(platform, &message.place, &message.player.id);
        }
        let bot = Arc::clone(self);
        let lane = LaneId { place: message.place.clone(), is_express: message.responder.skips_the_queue() };
        let (place, player) = (message.place.clone(), message.player.id.clone());
        let job = move |pass: Pass| {
            let hold = pass.clone();
            claim.run(move || hold.step_aside(), bot.handle(message, heard, pass))
        };
        if !self.lanes.queue(lane, Some(payer), job) {
            monitor::shed(platform, &place, &player);
        }
    }

    /// Gives a channel's settings and all else to the place where it goes on, ahead of any message there.
    pub fn carry_over(&self, from: Place, to: Place) {
        let services = Arc::clone(&self.services);
        self.lanes.queue(to.clone().into(), None, move |_| async move {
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

    /// How many messages have been dealt with.
    pub fn progress(&self) -> u64 {
        self.lanes.progress()
    }

    /// Takes no more messages, and waits for the replies under way.
    pub async fn finish(&self) {
        self.lanes.finish().await;
    }

    /// A reply that is being sent keeps its place in the lane, so that a platform's pace leaves them in order.
    async fn handle(self: Arc<Self>, message: Message, heard: Instant, pass: Pass) {
        if heard.elapsed() > LONGEST_WAIT && message.platform != Platform::Console {
            return monitor::shed(message.platform, &message.place, &message.player.id);
        }
        let Some((context, reply)) = pass.unless_slow(self.reply_to(message, heard)).await else { return };
        // A file takes memory until it has gone.
        if reply.file.is_none() {
            turn::give_back();
        }
        if let Err(error) = context.message.responder.send(&reply).await {
            monitor::send_failed(&context.message, &error);
        }
        tracing::debug!(place = %context.message.place, "answered in {:?}", heard.elapsed());
    }

    async fn reply_to(&self, message: Message, heard: Instant) -> Option<(Context, Reply)> {
        let mut context = Context::new(Arc::clone(&self.services), message).await;
        let intent = Box::pin(Intent::of(&mut context)).await?;
        let message = &context.message;
        let is_accepted = message.responder.accept().await.inspect_err(|error| monitor::send_failed(message, error));
        if !(is_accepted.ok()? && self.bridges.claim(message, heard).await) {
            tracing::debug!(place = %message.place, "passed over a copy of a command");
            return None;
        }
        let allowance = match message.platform {
            Platform::Console => Allowance::Go,
            _ => self.pace().allowance(&message.payer(), heard),
        };
        if allowance != Allowance::Go {
            monitor::rate_limited(message.platform, &message.place, &message.player.id);
        }
        let reply = match allowance {
            Allowance::Go => Box::pin(self.answer(&context, intent, heard)).await,
            Allowance::Tell { per_minute } => personal(context.voice().remark(phrase!("too-fast", per_minute))),
            Allowance::Ignore => return None,
        };
        Some((context, reply))
    }

    fn pace(&self) -> Arc<Pace> {
        Arc::clone(&self.pace.read().unwrap_or_else(PoisonError::into_inner))
    }

    async fn answer(&self, context: &Context, intent: Intent, heard: Instant) -> Reply {
        let (reply, outcome) = match AssertUnwindSafe(intent.run(context)).catch_unwind().await {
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
        monitor::note_activity(context.message.platform, &context.message.place);
        monitor::command_ended(context.message.platform, outcome, heard.elapsed());
        reply
    }
}

/// What was not done concerns only whoever asked for it.
fn personal(reply: Reply) -> Reply {
    Reply { personal: true, ..reply }
}
