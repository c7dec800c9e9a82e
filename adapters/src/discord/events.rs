//! What is done with each event of the gateway.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::bot::{Bot, Identity};
use super::{application, commands, interactions, membership, messages, wire};
use crate::Link;

/// An event that cannot be read, or that causes a panic, costs only itself.
pub(super) fn handle(bot: &Arc<Bot>, link: &Link, shard: u32, name: &str, event: &str) {
    match catch_unwind(AssertUnwindSafe(|| dispatch(bot, link, shard, name, event))) {
        Ok(Ok(())) => {}
        // The error's text may hold what players typed.
        Ok(Err(_)) => tracing::warn!(platform = "discord", "a {name} event could not be read, and was passed over"),
        Err(_) => tracing::error!(platform = "discord", "a {name} event was lost to a panic"),
    }
}

fn dispatch(bot: &Arc<Bot>, link: &Link, shard: u32, name: &str, event: &str) -> serde_json::Result<()> {
    membership::follow(bot, link, shard, name, event)?;
    match name {
        "MESSAGE_CREATE" => messages::read(bot, wire::data(event)?).into_iter().for_each(|read| link.deliver(read)),
        "MESSAGE_DELETE" => bot.originals.note_deletion(wire::data::<wire::Deleted>(event)?.id),
        "INTERACTION_CREATE" => interactions::handle(bot, link, wire::data(event)?).unwrap_or_default(),
        "READY" => ready(bot, link, wire::data(event)?),
        _ => bot.servers().update(name, event, bot.own_id())?,
    }
    Ok(())
}

/// Only the first session of the process has anything to set up.
fn ready(bot: &Arc<Bot>, link: &Link, ready: wire::Ready) {
    // A bot has the id of its application, unless it is very old.
    let application = ready.application.map_or(ready.user.id.cast(), |application| application.id);
    if bot.identity.set(Identity { user: ready.user.id, name: ready.user.username, application }).is_err() {
        return;
    }
    tracing::info!(platform = "discord", "{}", application::invitation(application));
    if let Some(menu) = link.menu().filter(|_| bot.registers_commands) {
        let bot = Arc::clone(bot);
        let link = link.clone();
        let entries = menu.entries();
        let set_up = async move {
            application::report(&bot.rest).await;
            commands::register(&bot.rest, application, &entries).await;
        };
        tokio::spawn(async move { link.unless_stopped(set_up).await });
    }
}
