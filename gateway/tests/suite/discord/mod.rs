//! Discord, against the stand-in.

mod adapter;
mod channels;
mod ephemeral;
mod installs;
mod menu;
mod network;
mod permissions;
mod relays;
mod slash;
mod stand_in;

use serde_json::json;

use crate::conversation::{self, UNHURRIED};
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::{BOT_ID, BOTS_ROLE, DiscordStandIn, TOKEN};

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
async fn mentions_channels_and_emoji_come_back_as_they_were_written() {
    let (mut discord, _daemon) = table("").await;
    let comment = "at <@32> and <@&41> in <#20> <:big_hit:77>";
    discord.say(&format!("!1d1+5 {comment}")).await;
    assert_eq!(discord.post().await.body["content"], format!("🎲 **Mira**, *{comment}*: 1d1 [1] + 5 = **6**"));
}

#[tokio::test]
async fn a_spoiler_comes_back_in_one_and_is_in_no_refusal_and_no_history() {
    let (mut discord, _daemon) = table(UNHURRIED).await;
    discord.ask("!inline on").await;
    for text in
        ["!1d1+5 ||the gem||", "!r 1d1 # I take ||the gem||", "||I pocket the gem [[1d1+5]]||", "||!r 1d1 gem||"]
    {
        let reply = discord.ask(text).await;
        let in_the_clear: String = reply.split("||").step_by(2).collect();
        assert!(reply.contains("gem") && !in_the_clear.contains("gem"), "{reply}");
    }
    for text in ["!r 1d20+ ||the gem||", "!r ||1d20+gem+||", "!history"] {
        let reply = discord.ask(text).await;
        assert!(!reply.contains("gem"), "{reply}");
    }
}

#[tokio::test]
async fn signs_that_were_escaped_against_italics_are_read() {
    let (mut discord, _daemon) = table("").await;
    assert!(discord.answer(r"!r 2d1\*10").await.ends_with(" = 20"));
}

#[tokio::test]
async fn mentions_and_direct_messages_need_no_prefix_and_bots_get_no_answer() {
    let (mut discord, _daemon) = table("").await;
    assert_eq!(discord.answer(&format!("<@{BOT_ID}> 2d1")).await, "2d1 [1, 1] = 2");
    assert_eq!(discord.answer(&format!("<@&{BOTS_ROLE}>: 1d1")).await, "1d1 [1] = 1");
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
