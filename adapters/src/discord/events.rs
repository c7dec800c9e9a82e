//! What is done with each event of the gateway.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::bot::{Bot, Identity};
use super::{application, messages, wire};
use crate::Link;

/// An event that cannot be read, or that causes a panic, costs only itself.
pub(super) fn handle(bot: &Arc<Bot>, link: &Link, name: &str, event: &str) {
    match catch_unwind(AssertUnwindSafe(|| dispatch(bot, link, name, event))) {
        Ok(Ok(())) => {}
        // The error's text may hold what players typed.
        Ok(Err(_)) => tracing::warn!(platform = "discord", "a {name} event could not be read, and was passed over"),
        Err(_) => tracing::error!(platform = "discord", "a {name} event was lost to a panic"),
    }
}

fn dispatch(bot: &Arc<Bot>, link: &Link, name: &str, event: &str) -> serde_json::Result<()> {
    match name {
        "MESSAGE_CREATE" => messages::read(bot, wire::data(event)?).into_iter().for_each(|read| link.deliver(read)),
        "READY" => ready(bot, wire::data(event)?),
        _ => bot.servers().update(name, event, bot.own_id())?,
    }
    Ok(())
}

fn ready(bot: &Bot, ready: wire::Ready) {
    // A bot has the id of its application, unless it is very old.
    let application = ready.application.map_or(ready.user.id.cast(), |application| application.id);
    if bot.identity.set(Identity { user: ready.user.id, application }).is_ok() {
        tracing::info!(platform = "discord", "{}", application::invitation(application));
    }
}
