//! Matrix, against Synapse.

use std::os::unix::fs::PermissionsExt;

use reqwest::Method;
use serde_json::json;

use crate::conversation::{self, UNHURRIED};
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer, PASSWORD, port};
use crate::support::relay::Relay;
use crate::support::{Seat, until};

async fn table() -> (MatrixPlayer, Account, Daemon) {
    let (player, bot) = (MatrixPlayer::new().await, Account::register("dice").await);
    let daemon = Daemon::ready(&format!("{UNHURRIED}{}", bot.settings(port()))).await;
    player.welcome(&bot).await;
    (player, bot, daemon)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn holds_the_conversation() {
    let (mut player, _, mut daemon) = table().await;
    conversation::hold(&mut player).await;
    daemon.stop().await;
    assert!(!daemon.log().contains(PASSWORD) && !daemon.log().contains("syt_"));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_reply_is_html_in_the_commands_thread() {
    let (mut player, _, _daemon) = table().await;
    let root = player.send(json!({ "msgtype": "m.text", "body": "the fight" })).await;
    let thread = json!({ "rel_type": "m.thread", "event_id": root });
    let command =
        player.send(json!({ "msgtype": "m.text", "body": "/r 2d1kh1 # <b> & @room", "m.relates_to": thread })).await;
    let reply = player.message().await;
    let html = "🎲 <strong>Mira</strong>, <em>&lt;b&gt; &amp; @\u{200b}room</em>: 2d1kh1 [1, <del>1</del>] = <strong>1</strong>";
    assert_eq!(reply["formatted_body"], html);
    assert_eq!(
        [&reply["m.relates_to"]["event_id"], &reply["m.relates_to"]["m.in_reply_to"]["event_id"]],
        [&root, &command]
    );
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn notices_edits_quotes_and_its_own_messages_are_not_commands() {
    let (mut player, bot, _daemon) = table().await;
    let talk = player.send(json!({ "msgtype": "m.text", "body": "soon" })).await;
    let roll = json!({ "msgtype": "m.text", "body": "!1d1" });
    let edit = json!({ "rel_type": "m.replace", "event_id": talk });
    player.send(json!({ "msgtype": "m.notice", "body": "!1d1" })).await;
    player.send(json!({ "msgtype": "m.text", "body": "!1d1", "m.new_content": roll, "m.relates_to": edit })).await;
    let quote = json!({ "m.in_reply_to": { "event_id": talk } });
    player.send(json!({ "msgtype": "m.text", "body": "> <@a:test> !1d1\n\nnice", "m.relates_to": quote })).await;
    bot.call(Method::PUT, &format!("rooms/{}/send/m.room.message/own", player.room), roll.clone()).await;
    assert_eq!(player.message().await, roll);
    assert_eq!(player.answer(&format!("{}: 2d1", bot.id)).await, "2d1 [1, 1] = 2");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn the_session_outlives_a_kill_and_history_is_not_answered() {
    let (mut player, bot) = (MatrixPlayer::new().await, Account::register("dice").await);
    let mut daemon = Daemon::ready(&bot.settings(port())).await;
    player.say("!1d1 # before the invitation").await;
    player.welcome(&bot).await;
    player.expect_quiet().await;
    let device = bot.bot_devices().await;

    daemon.kill().await;
    player.say("!1d1 # while it was away").await;
    let daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    player.expect_quiet().await;
    assert_eq!((device.len(), bot.bot_devices().await), (1, device));
    let session = std::fs::metadata(daemon.folder.path().join("state/matrix/home/session.json")).unwrap();
    assert_eq!(session.permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_logs_in_anew_when_its_session_is_ended() {
    let (mut player, bot, daemon) = table().await;
    bot.call(Method::POST, "logout/all", json!({})).await;
    player.say("anybody there?").await;
    daemon.await_log("the homeserver ended the session").await;
    daemon.await_ready().await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_token_works_and_a_direct_room_needs_no_prefix() {
    let bot = Account::register("dice").await;
    let mut player = MatrixPlayer::with_room(json!({ "is_direct": true, "invite": [bot.id] })).await;
    let daemon = Daemon::ready(&bot.settings(port()).replace("password", "token").replace(PASSWORD, &bot.token)).await;
    daemon.await_log("joined").await;
    assert_eq!(player.answer("2d1").await, "2d1 [1, 1] = 2");
    assert!(!daemon.log().contains(&bot.token));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn only_the_listed_may_invite_it() {
    let (stranger, friend, bot) =
        (MatrixPlayer::new().await, MatrixPlayer::new().await, Account::register("dice").await);
    let daemon = Daemon::ready(&format!("{}invites_from = [\"{}\"]", bot.settings(port()), friend.account.id)).await;
    stranger.invite(&bot).await;
    daemon.await_log("is not in `matrix.home.invites_from`").await;
    friend.welcome(&bot).await;
    assert!(!stranger.sees(&bot).await);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_wrong_password_or_token_is_reported_without_being_shown() {
    let settings = Account::register("dice").await.settings(port()).replace(PASSWORD, "wrong-4471");
    for secret in ["password", "token"] {
        let daemon = Daemon::start(&settings.replace("password", secret), &[]).await;
        daemon.await_log(&format!("check `matrix.home.{secret}`")).await;
        assert!(!daemon.log().contains("wrong-4471"));
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_keeps_trying_and_answers_what_it_missed_in_a_cut() {
    let (mut player, bot, relay) =
        (MatrixPlayer::new().await, Account::register("dice").await, Relay::to(port()).await);
    let daemon = Daemon::start(&bot.settings(relay.port), &[]).await;
    daemon.await_log("trying again").await;
    relay.set_up(true);
    player.welcome(&bot).await;
    player.expect_quiet().await;

    relay.set_up(false);
    until("the cut to show", async || daemon.get("/readyz").await.0 == 503).await;
    // More than the ten events that a sync brings by default.
    for number in 1..=12 {
        player.say(&format!("!1d1*{number}")).await;
    }
    relay.set_up(true);
    for number in 1..=12 {
        assert_eq!(player.hear().await, format!("🎲 Mira: 1d1 [1] * {number} = {number}"));
    }
}
