//! Matrix over time: encryption, edits, upgrades, and a homeserver that fails.

mod chat;
mod federation;
mod once;
mod secrets;
mod sessions;

use std::os::unix::fs::PermissionsExt;

use dicegate_adapters::Adapter;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::conversation::UNHURRIED;
use crate::support::bench::{self, Bench, reply};
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer, PASSWORD, port};
use crate::support::meddler::Meddler;
use crate::support::relay::Relay;
use crate::support::server::Server;
use crate::support::{Seat, until};

/// Brings a new bot, which reaches the homeserver at `port`, to the player's room.
async fn bring_bot(player: &MatrixPlayer, port: u16) -> (Account, Daemon) {
    let bot = Account::register("dice").await;
    let daemon = Daemon::ready(&format!("{UNHURRIED}{}", bot.settings(port))).await;
    player.welcome(&bot).await;
    (bot, daemon)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn an_encrypted_room_works_with_one_signed_device_across_a_kill() {
    let mut player = MatrixPlayer::encrypted().await;
    let (bot, mut daemon) = bring_bot(&player, port()).await;
    assert_eq!(player.answer("!2d1 # before").await, "before: 2d1 [1, 1] = 2");
    let (devices, state) = (bot.bot_devices().await, daemon.folder.path().join("state/matrix/home"));
    let recovery_key = std::fs::read(state.join("recovery-key")).unwrap();

    daemon.kill().await;
    player.say("!1d1 # while it was away").await;
    let mut daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    assert_eq!(player.answer("!3d1 # after").await, "after: 3d1 [1, 1, 1] = 3");
    assert_eq!((bot.bot_devices().await, player.signed_devices(&bot).await), (devices, vec![true]));

    // Without its store it is a new device, which the saved recovery key signs. The old one is removed.
    daemon.stop().await;
    std::fs::remove_dir_all(state.join("store")).unwrap();
    let daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    assert_eq!(player.signed_devices(&bot).await, [true]);
    player.expect_quiet().await;
    assert_eq!(std::fs::read(state.join("recovery-key")).unwrap(), recovery_key);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_new_install_is_signed_only_with_the_recovery_key() {
    let mut player = MatrixPlayer::encrypted().await;
    let (bot, mut first) = bring_bot(&player, port()).await;
    first.stop().await;
    let file = first.folder.path().join("state/matrix/home/recovery-key");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let mut second = Daemon::ready(&bot.settings(port())).await;
    second.await_log("set `matrix.home.recovery_key`").await;
    second.stop().await;
    assert_eq!(player.signed_devices(&bot).await.iter().filter(|is_signed| !**is_signed).count(), 1);

    let settings = second.folder.path().join("dicegate.toml");
    let text = std::fs::read_to_string(&settings).unwrap();
    std::fs::write(settings, format!("{text}recovery_key_file = {file:?}")).unwrap();
    let second = Daemon::start_in(second.folder.clone(), &[]).await;
    second.await_ready().await;
    assert_eq!(player.signed_devices(&bot).await, [true, true]);
    player.expect_quiet().await;
    let key = std::fs::read_to_string(file).unwrap();
    assert!(!format!("{}{}", first.log(), second.log()).contains(&key[..14]));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_command_is_answered_when_its_key_comes_late() {
    let meddler = Meddler::start().await;
    let mut player = MatrixPlayer::encrypted_on(meddler.port).await;
    let (_, daemon) = bring_bot(&player, port()).await;
    meddler.mischief().held_keys = Some(Vec::new());
    player.say("!2d1").await;
    daemon.await_log("a message waits for its key").await;
    let held = meddler.mischief().held_keys.take().unwrap();
    for request in held {
        request.send().await.unwrap().error_for_status().unwrap();
    }
    assert_eq!(player.hear().await, "🎲 Mira: 2d1 [1, 1] = 2");
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_reply_whose_answer_is_lost_is_posted_once() {
    let (meddler, mut player) = (Meddler::start().await, MatrixPlayer::encrypted().await);
    let (_, daemon) = bring_bot(&player, meddler.port).await;
    meddler.mischief().false_answers = vec![StatusCode::BAD_GATEWAY, StatusCode::TOO_MANY_REQUESTS];
    assert_eq!(player.answer("!1d1 # first").await, "first: 1d1 [1] = 1");
    player.expect_quiet().await;
    assert!(meddler.mischief().false_answers.is_empty() && !daemon.log().contains("not now"));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_repeated_event_is_rolled_once() {
    let (meddler, mut player) = (Meddler::start().await, MatrixPlayer::new().await);
    let (_, daemon) = bring_bot(&player, meddler.port).await;
    meddler.mischief().repeated = Some(Vec::new());
    for _ in 0..3 {
        player.expect_quiet().await;
    }
    assert_eq!(daemon.metric("dicegate_rolls_total{platform=\"matrix\",dialect=\"diceparser\"}").await, 3.0);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn what_a_sync_leaves_out_is_fetched() {
    let (meddler, mut player) = (Meddler::start().await, MatrixPlayer::new().await);
    let relay = Relay::to(meddler.port).await;
    relay.set_up(true);
    meddler.mischief().shortens_syncs = true;
    player.say("!1d1 # before the invitation").await;
    let _table = bring_bot(&player, relay.port).await;
    player.expect_quiet().await;
    relay.stall();
    for number in 1..=8 {
        player.say(&format!("!1d1*{number}")).await;
    }
    relay.set_up(true);
    for number in 1..=8 {
        assert_eq!(player.hear().await, format!("🎲 Mira: 1d1 [1] * {number} = {number}"));
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_goes_on_when_the_homeserver_restarts() {
    let mut server = Server::start("synapse").await;
    let (mut player, bot) =
        (MatrixPlayer::encrypted_on(server.port).await, Account::register_on(server.port, "dice").await);
    let daemon = Daemon::ready(&bot.settings(server.port)).await;
    player.welcome(&bot).await;
    player.expect_quiet().await;
    server.restart().await;
    assert_eq!(player.answer("!2d1").await, "2d1 [1, 1] = 2");
    daemon.await_ready().await;
    assert_eq!(bot.bot_devices().await.len(), 1);
}

async fn edit(player: &MatrixPlayer, original: &Value, text: &str) {
    let (new, relation) =
        (json!({ "msgtype": "m.text", "body": text }), json!({ "rel_type": "m.replace", "event_id": original }));
    player
        .send(json!({ "msgtype": "m.text", "body": "* edited", "m.new_content": new, "m.relates_to": relation }))
        .await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn only_a_refused_command_can_be_mended_and_only_by_its_author() {
    let (mut mira, bot) = (MatrixPlayer::new().await, Account::register("dice").await);
    let (tam, mut bench) = (mira.companion().await, Bench::matrix(&bot.settings(port())).await);
    mira.welcome(&bot).await;
    let mut refusal = reply("refused");
    refusal.refused = true;
    let command = mira.send(json!({ "msgtype": "m.text", "body": "!1d" })).await;
    bench.next().await.responder.send(&refusal).await.unwrap();
    edit(&tam, &command, "by another").await;
    edit(&mira, &command, "!1d+").await;
    let mended = bench.next().await;
    assert_eq!(mended.text, "!1d+");

    // This edit comes before the last one is answered.
    edit(&mira, &command, "!1d6").await;
    bench.from(&mut mira).await;
    mended.responder.send(&refusal).await.unwrap();
    let mended = bench.next().await;
    assert_eq!(mended.text, "!1d6");
    mended.responder.send(&reply("rolled")).await.unwrap();
    edit(&mira, &command, "!1d6+9").await;
    bench.from(&mut mira).await;
    for body in ["🎲 refused", "🎲 refused", "🎲 rolled"] {
        let content = mira.message().await;
        assert_eq!((&content["body"], &content["m.relates_to"]["m.in_reply_to"]["event_id"]), (&json!(body), &command));
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_follows_an_upgrade_but_not_a_room_that_only_claims_to_be_one() {
    for preset in ["public_chat", "private_chat"] {
        let (mut mira, bot) =
            (MatrixPlayer::with_room(json!({ "preset": preset })).await, Account::register("dice").await);
        let mut bench = Bench::matrix(&bot.settings(port())).await;
        mira.welcome(&bot).await;
        let old = mira.room.clone();
        let mut claimant =
            MatrixPlayer::with_room(json!({ "creation_content": { "predecessor": { "room_id": old } } })).await;
        claimant.welcome(&bot).await;
        bench.from(&mut claimant).await;

        let upgrade =
            mira.account.call(Method::POST, &format!("rooms/{old}/upgrade"), json!({ "new_version": "12" })).await;
        mira.room = upgrade["replacement_room"].as_str().unwrap().into();
        if preset == "private_chat" {
            mira.invite(&bot).await;
        }
        until("the bot to follow", async || mira.sees(&bot).await).await;
        let place = bench.from(&mut mira).await.place;
        assert_eq!(*bench.moves.lock().unwrap(), [(format!("matrix:{old}"), place.to_string())]);
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_leaves_a_room_when_the_last_player_has() {
    let mira = MatrixPlayer::new().await;
    let (mut tam, (bot, daemon)) = (mira.companion().await, bring_bot(&mira, port()).await);
    let leave = format!("rooms/{}/leave", mira.room);
    mira.account.call(Method::POST, &leave, json!({})).await;
    tam.expect_quiet().await;
    tam.account.call(Method::POST, &leave, json!({})).await;
    daemon.await_log("where nobody else is").await;
    assert_eq!(bot.get("joined_rooms").await["joined_rooms"], json!([]));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_probe_leaves_no_device_and_does_not_disturb_the_daemon() {
    let (mut player, empty) = (MatrixPlayer::encrypted().await, tempfile::tempdir().unwrap());
    let (bot, daemon) = bring_bot(&player, port()).await;
    let (settings, devices) = (bot.settings(port()), bot.bot_devices().await);
    let remarks = bench::matrix(&settings, &daemon.folder.path().join("state")).probe().await.unwrap();
    assert!(remarks.concat().contains(&devices[0]), "{remarks:?}");
    let remarks = bench::matrix(&settings, empty.path()).probe().await.unwrap().concat();
    assert!(remarks.contains("accepts the password") && remarks.contains("`matrix.home.recovery_key`"), "{remarks}");
    let refusal = bench::matrix(&settings.replace(PASSWORD, "wrong"), empty.path()).probe().await.unwrap_err();
    assert!(refusal.to_string().contains("check `matrix.home.password`"));

    assert_eq!((bot.bot_devices().await, empty.path().read_dir().unwrap().count()), (devices, 0));
    player.expect_quiet().await;
}
