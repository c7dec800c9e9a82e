//! Discord, against the stand-in.

mod adapter;
mod channels;

use serde_json::{Value, json};

use crate::conversation::{self, UNHURRIED};
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::{BOT_ID, DiscordStandIn, Refusal, TOKEN};
use crate::support::relay::Relay;

const CONNECTED: &str = "dicegate_adapter_connected{platform=\"discord\",name=\"discord\"}";

async fn table(limits: &str) -> (DiscordStandIn, Daemon) {
    let discord = DiscordStandIn::start().await;
    let daemon = Daemon::ready(&format!("{limits}{}", DiscordStandIn::settings(discord.port))).await;
    (discord, daemon)
}

#[tokio::test]
async fn holds_the_conversation() {
    let (mut discord, mut daemon) = table(UNHURRIED).await;
    conversation::hold(&mut discord).await;
    daemon.stop().await;
    assert_eq!(discord.world().identified.len(), 1);
    assert!(!daemon.log().contains(TOKEN) && !daemon.log().contains("épée"));
}

#[tokio::test]
async fn a_reply_is_markdown_that_answers_the_command_and_pings_nobody() {
    let (mut discord, _daemon) = table("").await;
    let member = json!({ "nick": "!ban **me**", "roles": [], "deaf": false, "mute": false, "flags": 0 });
    let id = discord.write("/r 2d1kh1 # @everyone\n# loud", json!({ "member": member }))["id"].take();
    let post = discord.post().await.body;
    assert_eq!(post["content"], "🎲 **!ban \\*\\*me\\*\\***, *@\u{200b}everyone # loud*: 2d1kh1 [1, ~~1~~] = **1**");
    assert_eq!(post["message_reference"], json!({ "message_id": id, "fail_if_not_exists": false }));
}

#[tokio::test]
async fn mentions_and_direct_messages_need_no_prefix_and_bots_get_no_answer() {
    let (mut discord, _daemon) = table("").await;
    assert_eq!(discord.answer(&format!("<@{BOT_ID}> 2d1")).await, "2d1 [1, 1] = 2");
    assert_eq!(discord.in_private().ask("3d1").await, "🎲 Mira Global: 3d1 [1, 1, 1] = 3");

    for (id, bot) in [("31", true), (BOT_ID, false)] {
        discord.write("!1d1", json!({ "author": { "id": id, "username": "other", "discriminator": "0", "bot": bot } }));
    }
    discord.say("2d1").await;
    discord.expect_quiet().await;
}

#[tokio::test]
async fn a_player_over_the_limit_is_told_once_and_others_still_roll() {
    let (mut discord, _daemon) = table("limits.user_commands_per_minute = 1\n").await;
    assert_eq!(discord.answer("!1d1").await, "1d1 [1] = 1");
    assert!(discord.answer("!1d1").await.starts_with("that is over the limit of 1 commands a minute"));
    discord.say("!1d1").await;
    discord.write("!2d1", json!({ "author": { "id": "32", "username": "tam", "discriminator": "0" }, "member": null }));
    assert_eq!(discord.hear().await, "🎲 tam: 2d1 [1, 1] = 2");
}

#[tokio::test]
async fn a_closed_gateway_resumes_and_misses_nothing() {
    let (mut discord, _daemon) = table("").await;
    discord.world().close_gateway(4000);
    assert_eq!(discord.answer("!2d1").await, "2d1 [1, 1] = 2");
    discord.expect_quiet().await;
    let world = discord.world();
    assert_eq!((world.identified.len(), world.resumes), (1, 1));
}

#[tokio::test]
async fn a_failed_send_is_tried_again_and_posted_once() {
    let (mut discord, _daemon) = table("").await;
    discord.world().refusals.push_back(Refusal::new(500, 0, "Internal Server Error"));
    discord.world().lost_answers = 1;
    assert_eq!(discord.answer("!2d1").await, "2d1 [1, 1] = 2");
    discord.expect_quiet().await;

    discord.world().refusals.push_back(Refusal::new(400, 160_002, "Cannot reply without permission"));
    discord.say("!3d1").await;
    assert_eq!(discord.post().await.body["message_reference"], Value::Null);
}

#[tokio::test]
async fn a_global_rate_limit_is_waited_out() {
    let (mut discord, _daemon) = table("").await;
    let limited = Refusal {
        body: json!({ "code": 0, "message": "You are being rate limited.", "retry_after": 1.0, "global": true }),
        ..Refusal::page(429)
    };
    discord.world().refusals.extend([limited.clone(), limited]);
    let asked = std::time::Instant::now();
    discord.expect_quiet().await;
    assert!(asked.elapsed().as_secs() >= 1, "it sent again without waiting");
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
}

#[tokio::test]
async fn without_the_content_intent_it_says_so_and_answers_mentions() {
    let mut discord = DiscordStandIn::start().await;
    discord.world().withholds_message_content = true;
    let daemon = Daemon::ready(&DiscordStandIn::settings(discord.port)).await;
    assert!(daemon.log().contains("Message Content intent"));
    assert_eq!(discord.answer(&format!("<@{BOT_ID}> 1d1")).await, "1d1 [1] = 1");
}
