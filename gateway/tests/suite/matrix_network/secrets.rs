//! Spoilers, whispers, and rooms that are named in private.

use dicegate_adapters::Rights;
use reqwest::Method;
use serde_json::json;

use super::bring_bot;
use super::chat::html;
use crate::support::bench::{Bench, reply};
use crate::support::matrix::{Account, MatrixPlayer, port};
use crate::support::{Seat, unique, until};

async fn bench_at(player: &MatrixPlayer) -> (Account, Bench) {
    let bot = Account::register("dice").await;
    let bench = Bench::matrix(&bot.settings(port())).await;
    player.welcome(&bot).await;
    (bot, bench)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_spoiler_is_heard_as_one_whatever_the_plain_body_shows() {
    let mira = MatrixPlayer::new().await;
    let (_, mut bench) = bench_at(&mira).await;
    for body in ["I steal [[1d20]]", "I ||steal [[1d20]]||", "I [Spoiler](mxc://test/abc)"] {
        mira.send(html(body, "I <span data-mx-spoiler>steal [[1d20]]</span>")).await;
        assert_eq!(bench.next().await.text, "I ||steal [[1d20]]||");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_spoiler_comes_back_in_one_and_stays_out_of_the_history() {
    let mut mira = MatrixPlayer::new().await;
    let _table = bring_bot(&mira, port()).await;
    mira.ask("!inline on").await;
    for (open, hidden, is_rolled) in [
        ("", "I pocket the gem [[1d1+76]]", true),
        ("!1d1 ", "the gem", true),
        ("", "!1d1+76 # the gem", true),
        ("!r ", "1d1+76+(gem", false),
    ] {
        mira.send(html(&format!("{open}{hidden}"), &format!("{open}<span data-mx-spoiler>{hidden}</span>"))).await;
        let reply = mira.message().await;
        let formatted = reply["formatted_body"].as_str().unwrap();
        let mut pieces = formatted.split("<span data-mx-spoiler>");
        let start = pieces.next().unwrap();
        let rest: String = pieces.map(|piece| piece.split_once("</span>").unwrap().1).collect();
        let in_the_clear = format!("{} {start} {rest}", reply["body"]);
        assert!(["gem", "76", "77"].iter().all(|secret| !in_the_clear.contains(secret)), "{reply}");
        assert!(!is_rolled || formatted.contains("gem"), "{reply}");
    }
    let history = mira.ask("!history").await;
    assert!(["gem", "76", "77"].iter().all(|secret| !history.contains(secret)), "{history}");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_direct_room_is_a_players_conversation_until_a_third_has_been_there() {
    let bot = Account::register("dice").await;
    let mut mira = MatrixPlayer::with_room(json!({ "is_direct": true, "invite": [bot.id] })).await;
    let mut bench = Bench::matrix(&bot.settings(port())).await;
    until("the bot to join", async || mira.sees(&bot).await).await;
    let asked = bench.from(&mut mira).await;
    let conversations = async || asked.responder.conversations(&asked.player.id).await;
    until("the room to be direct", async || conversations().await == [asked.place.clone()]).await;

    let tam = mira.companion().await;
    tam.account.call(Method::POST, &format!("rooms/{}/leave", mira.room), json!({})).await;
    bench.from(&mut mira).await;
    assert!(conversations().await.is_empty());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_secret_reaches_no_unsigned_device_of_a_player_who_signs() {
    let mut mira = MatrixPlayer::encrypted().await;
    mira.sign_device().await;
    let (mut thief, (bot, mut bench)) = (mira.log_in_again().await, bench_at(&mira).await);
    let message = bench.from(&mut mira).await;
    message.responder.whisper(&message.player.id, &reply("secret")).await.unwrap();
    assert_eq!(mira.hear_private().await, "🎲 secret");
    message.responder.send(&reply("open")).await.unwrap();
    assert_eq!(thief.hear().await, "🎲 open");

    let rooms = bot.get("joined_rooms").await["joined_rooms"].take();
    let direct = rooms.as_array().unwrap().iter().find(|room| **room != mira.room).unwrap();
    mira.room = direct.as_str().unwrap().into();
    bench.from(&mut mira).await.responder.send(&reply("no secret")).await.unwrap();
    assert_eq!(thief.hear_private().await, "🎲 no secret");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_room_is_found_in_private_by_its_members_and_one_who_left_gets_no_secret() {
    let alias = unique("table");
    let mut mira = MatrixPlayer::with_room(json!({ "name": "The Black Tower", "room_alias_name": alias })).await;
    let (mut tam, (bot, mut bench)) = (mira.companion().await, bench_at(&mira).await);
    let (table, at_table) = (mira.room.clone(), bench.from(&mut tam).await);
    assert_eq!(at_table.responder.channel_name().await.unwrap(), "The Black Tower");
    let open_room = async |player: &mut MatrixPlayer, settings| {
        player.room =
            player.account.call(Method::POST, "createRoom", settings).await["room_id"].as_str().unwrap().into();
        player.welcome(&bot).await;
    };
    open_room(&mut mira, json!({})).await;
    let asked = bench.from(&mut mira).await;
    for name in [&table, &format!("#{alias}:test"), &format!("#{alias}"), "#the-black-tower", "#TheBlackTower"] {
        let channel = asked.responder.channel(name).await.unwrap();
        assert_eq!((&channel.place, channel.rights), (&at_table.place, Rights::Channel));
        assert_eq!(channel.responder.find("Tam").await.unwrap().id, at_table.player.id);
    }
    assert!(asked.responder.channel(&format!("#{alias}:elsewhere")).await.is_none());
    open_room(&mut mira, json!({ "name": "the black tower" })).await;
    bench.from(&mut mira).await;
    assert!(asked.responder.channel("#the-black-tower").await.is_none());
    assert_eq!(at_table.responder.channel("#the-black-tower").await.unwrap().rights, Rights::Player);

    let whisper = async || at_table.responder.whisper(&at_table.player.id, &reply("secret")).await;
    whisper().await.unwrap();
    assert_eq!(tam.hear_private().await, "🎲 secret");
    tam.account.call(Method::POST, &format!("rooms/{table}/leave"), json!({})).await;
    mira.room.clone_from(&table);
    bench.from(&mut mira).await;
    assert!(whisper().await.is_err() && at_table.responder.channel(&table).await.is_none());
}
