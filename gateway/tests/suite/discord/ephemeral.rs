//! Who sees the answer to a slash command, and with it the command's options.

use dicegate_adapters::Reply;
use serde_json::json;

use super::adapter::{Running, reply};
use super::table;
use crate::conversation::UNHURRIED;
use crate::support::Seat;
use crate::support::bench;
use crate::support::discord::*;

#[tokio::test]
async fn help_and_refusals_are_for_the_asker_alone_and_a_roll_is_for_all() {
    let (mira, _daemon) = table(UNHURRIED).await;
    let (mut tam, mut witness) = (mira.companion(), mira.seat_in(CHANNEL));
    for (command, fields) in [
        ("help", &[][..]),
        ("r", &[("roll", "1d20+")]),
        ("macro add", &[("pattern", "smite"), ("replacement", "4d1")]),
        ("blind", &[("roll", "1d20")]),
    ] {
        tam.slash(command, fields).await;
        assert_eq!(tam.post().await.only_for, Some(TAM.id), "/{command}");
    }
    tam.slash("r", &[("roll", "2d1")]).await;
    assert_eq!(witness.hear().await, "🎲 Tam: 2d1 [1, 1] = 2");
}

#[tokio::test]
async fn closed_direct_messages_lose_no_secret_roll_and_the_channel_sees_no_option() {
    let (mut mira, _daemon) = table("").await;
    let mut tam = mira.companion();
    mira.close_direct_messages();
    let secret = mira.slash("sr", &[("roll", "1d1+4241")]).await;
    let result = mira.post().await;
    assert!(result.only_for == Some(MIRA.id) && result.text().contains("4242"), "{result:?}");
    let notice = tam.hear().await;
    assert!(notice.contains("the result went to Mira") && !notice.contains("424"), "{notice}");
    assert!(!mira.shows_options(&secret));

    mira.say(&format!("!gm add {}", tam.mention())).await;
    tam.post().await;
    let blind = mira.slash("blind", &[("roll", "1d1+4241")]).await;
    assert!(tam.hear_private().await.contains("4242"));
    assert!(tam.hear().await.contains("the result went to Tam"));
    assert!(!mira.shows_options(&blind));
}

#[tokio::test]
async fn a_private_sheets_values_and_a_players_data_are_shown_to_nobody_else() {
    let (mut mira, _daemon) = table(UNHURRIED).await;
    mira.close_direct_messages();
    for command in ["!template stat str", "!char create Ayla str 3", "!char private on"] {
        mira.ask(command).await;
    }
    for (command, fields, secret) in [("char set", &[("values", "str 18")][..], "18"), ("mydata", &[], "discord:10")] {
        let mut mira = mira.seat_in(CHANNEL);
        let interaction = mira.slash(command, fields).await;
        let answer = mira.post().await;
        assert!(answer.only_for == Some(MIRA.id) && answer.text().contains(secret), "{answer:?}");
        mira.post().await;
        assert!(!mira.shows_options(&interaction));
    }
}

#[tokio::test]
async fn a_slow_answer_is_seen_by_those_whom_it_is_for_whoever_saw_the_thinking() {
    let (mut mira, mut adapter) = Running::start().await;
    let mut tam = mira.companion();
    mira.world().commands = vec![json!({ "name": "go", "options": [] })];

    let hidden = mira.slash("go", &[]).await;
    let responder = adapter.next().await.responder;
    mira.await_stage(&hidden, Stage::Thinking).await;
    responder.send(&reply("for all")).await.unwrap();
    assert_eq!(tam.hear().await, "🎲 for all");
    assert!(!mira.shows_options(&hidden));

    mira.say("roll").await;
    let button = dicegate_adapters::Button { label: "again".into(), command: "!1d6".into() };
    adapter.next().await.responder.send(&Reply { button: Some(button), ..reply("rolled") }).await.unwrap();
    let post = tam.post().await;
    let open = tam.press(&post);
    let responder = adapter.next().await.responder;
    tam.await_stage(&open, Stage::Thinking).await;
    responder.whisper(&bench::player("discord:32"), &reply("secret")).await.unwrap();
    assert_eq!(tam.post().await.only_for, Some(TAM.id));
}

#[tokio::test]
async fn what_is_for_the_asker_goes_by_direct_message_once_the_interaction_has_expired() {
    let (mut mira, mut adapter) = Running::start().await;
    mira.world().commands = vec![json!({ "name": "go", "options": [] })];
    let interaction = mira.slash("go", &[]).await;
    mira.expire(&interaction);
    adapter.next().await.responder.send(&Reply { personal: true, ..reply("late") }).await.unwrap();
    assert_eq!(mira.hear_private().await, "🎲 late");
    assert!(mira.world().requests_for("/channels/20/").is_empty());
}
