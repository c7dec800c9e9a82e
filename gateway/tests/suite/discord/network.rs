//! Sessions, shards, rate limits and failures.

use std::time::Duration;

use dicegate_adapters::{Adapter, Failure};
use serde_json::{Value, json};

use super::adapter::adapter;
use super::table;
use crate::support::daemon::Daemon;
use crate::support::discord::*;
use crate::support::relay::Relay;
use crate::support::{Seat, until};

const CONNECTED: &str = "dicegate_adapter_connected{platform=\"discord\",name=\"discord\"}";
const INVITATION: &str =
    "https://discord.com/oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions=274879056896";

#[tokio::test]
async fn a_closed_gateway_resumes_and_misses_nothing() {
    let (mut discord, _daemon) = table("").await;
    discord.world().close_gateway(4000);
    assert_eq!(discord.answer("!2d1").await, "2d1 [1, 1] = 2");
    discord.world().dismiss(7);
    discord.expect_quiet().await;
    let world = discord.world();
    assert_eq!((world.identified.len(), world.resumes), (1, 2));
}

#[tokio::test]
async fn a_session_that_has_timed_out_is_started_afresh() {
    let (mut discord, _daemon) = table("").await;
    discord.world().close_gateway(4009);
    until("a new session", async || discord.world().identified.len() == 2).await;
    discord.expect_quiet().await;
    assert_eq!(discord.world().resumes, 0);
}

#[tokio::test]
async fn the_conversation_goes_on_after_the_gateway_restarts() {
    let (mut discord, _daemon) = table("").await;
    discord.expect_quiet().await;
    discord.world().restart_gateway();
    until("a new session", async || discord.world().identified.len() == 2).await;
    discord.expect_quiet().await;
}

#[tokio::test]
async fn a_stalled_send_is_given_up_and_tried_again_while_other_channels_go_on() {
    let (mut discord, _daemon) = table("").await;
    discord.world().stalls_an_answer = true;
    discord.ask("!1d1000000").await;
    discord.seat_in(OTHER_CHANNEL).expect_quiet().await;
    discord.expect_quiet().await;
    let tries = discord.world().requests_for("/channels/20/");
    assert!(tries.len() == 3 && tries[0] == tries[1], "{tries:?}");
}

#[tokio::test]
async fn a_silent_gateway_is_noticed() {
    let mut discord = DiscordStandIn::start().await;
    discord.world().heartbeat_interval = 1_000;
    let daemon = Daemon::ready(&DiscordStandIn::settings(discord.port)).await;
    discord.world().fall_silent();
    discord.expect_quiet().await;
    daemon.await_log("the gateway does not answer").await;
    assert_eq!(discord.world().identified.len(), 1);
}

#[tokio::test]
async fn shards_are_as_many_as_discord_recommends_or_as_the_settings_say() {
    let mut discord = DiscordStandIn::start().await;
    discord.world().recommended_shards = 3;
    let identified = |discord: &DiscordStandIn| {
        let mut shards: Vec<_> = discord.world().identified.drain(..).map(|shard| shard.to_string()).collect();
        shards.sort();
        shards
    };
    let mut daemon = Daemon::ready(&DiscordStandIn::settings(discord.port)).await;
    assert_eq!(identified(&discord), ["[0,3]", "[1,3]", "[2,3]"]);
    discord.expect_quiet().await;
    daemon.stop().await;

    let _daemon = Daemon::ready(&(DiscordStandIn::settings(discord.port) + "shards = 4\nshard_ids = [3, 1]\n")).await;
    assert_eq!(identified(&discord), ["[1,4]", "[3,4]"]);
}

#[test]
fn shard_settings_that_cannot_work_are_refused() {
    let load = |variables: &[(&str, &str)]| {
        let variables = variables.iter().chain(&[("TOKEN", TOKEN)]);
        let variables = variables.map(|(key, value)| (format!("DICEGATE_DISCORD__{key}"), value.to_string()));
        let loaded = dicegate_config::Sources::new(None, variables).load();
        loaded.map(|loaded| loaded.settings.discord.unwrap().shard_ids.unwrap()).map_err(|error| error.to_string())
    };
    assert_eq!(load(&[("SHARDS", "4"), ("SHARD_IDS", "3, 1")]), Ok([1, 3].into()));
    assert_eq!(load(&[("SHARDS", "4"), ("SHARD_IDS", "2")]), Ok([2].into()));
    for (variables, fault) in [
        (&[("SHARD_IDS", "0")][..], "`discord.shard_ids` needs `discord.shards`"),
        (&[("SHARDS", "2"), ("SHARD_IDS", "2")], "must be from 0 to 1"),
        (&[("SHARDS", "2"), ("SHARD_IDS", "")], "one or more shard numbers"),
        (&[("SHARDS", "0")], "from 1 to 4096"),
    ] {
        assert!(load(variables).unwrap_err().contains(fault), "{fault}");
    }
}

#[tokio::test]
async fn a_repeated_message_is_rolled_once_and_an_edit_not_again() {
    let (mut discord, _daemon) = table("").await;
    let message = discord.write("!2d1", Value::Null);
    discord.world().dispatch("MESSAGE_CREATE", message.clone());
    discord.world().dispatch("MESSAGE_UPDATE", merged(message, json!({ "content": "!3d1" })));
    discord.post().await;
    discord.expect_quiet().await;
    assert_eq!(discord.world().requests_for("/messages").len(), 2);
}

#[tokio::test]
async fn an_event_needs_only_what_is_used_and_one_that_cannot_be_read_costs_itself() {
    let (mut discord, daemon) = table("").await;
    discord.world().dispatch("MESSAGE_CREATE", json!({ "id": "not an id", "content": "!1d1 # private words" }));
    let author = json!({ "id": "33", "username": "zed" });
    let least = json!({ "id": "5", "channel_id": CHANNEL, "guild_id": "11", "author": author, "content": "!2d1" });
    discord.world().dispatch("MESSAGE_CREATE", least);
    assert_eq!(discord.hear().await, "🎲 zed: 2d1 [1, 1] = 2");
    daemon.await_log("a MESSAGE_CREATE event could not be read").await;
    assert!(!daemon.log().contains("private words"));
}

#[tokio::test]
async fn a_failed_send_is_tried_again_unchanged_and_posted_once() {
    let (mut discord, _daemon) = table("").await;
    discord.world().refusals.push_back(Refusal::new(500, 0, "Internal Server Error"));
    discord.world().lost_answers = 1;
    let post = discord.ask("!1d1000000").await;
    discord.expect_quiet().await;
    let tries = discord.world().requests_for("/messages");
    assert!(tries.len() == 4 && tries[0] == tries[1] && tries[0] == tries[2], "{post} after {tries:?}");

    discord.world().refusals.push_back(Refusal::new(400, 160_002, "Cannot reply without permission"));
    discord.say("!3d1").await;
    assert_eq!(discord.post().await.body["message_reference"], Value::Null);
}

fn limited(retry_after: f64, global: bool) -> Refusal {
    let body =
        json!({ "code": 0, "message": "You are being rate limited.", "retry_after": retry_after, "global": global });
    Refusal { body, ..Refusal::page(429) }
}

/// The time from the last post but one to the last.
fn last_gap(discord: &DiscordStandIn) -> Duration {
    let world = discord.world();
    let times: Vec<_> = world.requests.iter().filter(|(line, ..)| line.ends_with("/messages")).collect();
    times[times.len() - 1].2 - times[times.len() - 2].2
}

#[tokio::test]
async fn every_kind_of_rate_limit_is_waited_out() {
    let (mut discord, _daemon) = table("").await;
    let from_proxy = Refusal { headers: vec![("retry-after", "2")], ..Refusal::page(429) };
    let shared = Refusal { headers: vec![("x-ratelimit-scope", "shared")], ..limited(0.7, false) };
    for (refusal, wait) in [(limited(1.2, false), 1.2), (shared, 0.7), (limited(0.7, true), 0.7), (from_proxy, 2.0)] {
        discord.world().refusals.push_back(refusal);
        discord.expect_quiet().await;
        assert!(last_gap(&discord).as_secs_f64() >= wait, "it sent again before {wait} s");
    }

    discord.world().headers = vec![("x-ratelimit-remaining", "0"), ("x-ratelimit-reset-after", "0.7")];
    discord.expect_quiet().await;
    discord.expect_quiet().await;
    assert!(last_gap(&discord).as_secs_f64() >= 0.7, "it sent to an empty bucket");
}

#[tokio::test]
async fn a_channel_that_is_held_up_delays_no_other() {
    let (mut discord, daemon) = table("").await;
    discord.world().refusals.push_back(limited(85.0, false));
    discord.say("!1d1").await;
    daemon.await_log("Discord asks for a wait of 85s").await;
    discord.seat_in(OTHER_CHANNEL).expect_quiet().await;
    assert_eq!(discord.world().requests_for("/channels/20/").len(), 1);

    discord.world().refusals.push_back(limited(3_600.0, false));
    discord.seat_in(THREAD).say("!1d1").await;
    daemon.await_log("Discord is limiting the rate").await;
}

#[tokio::test]
async fn it_keeps_trying_until_discord_is_there() {
    let mut discord = DiscordStandIn::start().await;
    let relay = Relay::to(discord.port).await;
    let daemon = Daemon::start(&DiscordStandIn::settings(relay.port), &[]).await;
    daemon.await_log("cannot reach Discord").await;
    assert_eq!((daemon.metric(CONNECTED).await, daemon.get("/readyz").await.0), (0.0, 503));
    relay.set_up(true);
    daemon.await_ready().await;
    assert_eq!(daemon.metric(CONNECTED).await, 1.0);
    discord.expect_quiet().await;
    daemon.await_log(INVITATION).await;
}

#[tokio::test]
async fn a_refused_token_is_reported_and_the_console_goes_on() {
    let discord = DiscordStandIn::start().await;
    let mut daemon =
        Daemon::start(&DiscordStandIn::settings(discord.port).replace(TOKEN, "wrong-4471"), &["--console"]).await;
    daemon.await_log("set `discord.token`; not trying again").await;
    daemon.expect_quiet().await;
    assert_eq!(daemon.get("/readyz").await, (503, "discord discord: not connected\n".into()));
    assert!(!daemon.log().contains("wrong-4471"));
    assert_eq!(discord.world().requests.len(), 1);
}

#[tokio::test]
async fn a_token_that_is_reset_meanwhile_is_not_used_again() {
    let (mut discord, daemon) = table("").await;
    discord.world().has_revoked_the_token = true;
    for _ in 0..3 {
        discord.say("!1d1").await;
    }
    daemon.await_log("set `discord.token`; not trying again").await;
    assert!(discord.world().requests_for("/messages").len() <= 1);
    assert_eq!(daemon.get("/readyz").await.0, 503);
}

#[tokio::test]
async fn without_the_content_intent_it_says_so_and_answers_mentions() {
    let mut discord = DiscordStandIn::start().await;
    discord.world().withholds_message_content = true;
    let daemon = Daemon::ready(&DiscordStandIn::settings(discord.port)).await;
    daemon.await_log("Message Content intent").await;
    discord.say("!2d1").await;
    assert_eq!(discord.answer(&format!("<@{BOT_ID}> 1d1")).await, "1d1 [1] = 1");
    let starts = discord.world().identifications.clone();
    assert!(starts[1] - starts[0] > Duration::from_secs(4), "it started two sessions in one turn");
}

#[tokio::test]
async fn a_slash_command_does_not_wait_for_the_channels_rate_limit() {
    let (mut discord, daemon) = table("").await;
    discord.world().refusals.push_back(limited(85.0, false));
    discord.say("!1d1").await;
    daemon.await_log("Discord asks for a wait of 85s").await;
    discord.slash("r", &[("roll", "2d1")]).await;
    assert_eq!(discord.hear().await, "🎲 Mira: 2d1 [1, 1] = 2");
}

#[tokio::test]
async fn a_probe_gives_the_invitation_and_what_to_mend() {
    let discord = DiscordStandIn::start().await;
    let mut adapter = adapter(&discord);
    let remarks = adapter.probe().await.unwrap();
    assert_eq!(remarks[0], format!("invite the bot to a server with {INVITATION}"));
    assert!(remarks[1..].concat().ends_with("client_id=900&scope=applications.commands&integration_type=1"));
    discord.world().withholds_message_content = true;
    assert!(adapter.probe().await.unwrap()[1].contains("turn it on under Bot in the developer portal"));
    discord.world().unknown_routes.push("applications");
    assert!(adapter.probe().await.unwrap()[0].starts_with("cannot read the application"));
    discord.world().has_revoked_the_token = true;
    assert!(matches!(adapter.probe().await, Err(Failure::Lasting(cause)) if cause.contains("refuses the token")));
    assert!(discord.world().identified.is_empty());
}
