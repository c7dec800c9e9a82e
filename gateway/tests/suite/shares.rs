//! One player costs only that player.

use serde_json::{Value, json};

use crate::support::daemon::Daemon;
use crate::support::database::Site;
use crate::support::discord::{DiscordStandIn, OTHER_CHANNEL, private_channel};
use crate::support::{Seat, until};

async fn table(settings: &str) -> (DiscordStandIn, Daemon) {
    let mira = DiscordStandIn::start().await;
    let daemon = Daemon::ready(&format!("{settings}\n{}", DiscordStandIn::settings(mira.port))).await;
    (mira, daemon)
}

#[tokio::test]
async fn a_long_job_waits_for_one_of_another_players_and_a_roll_for_none() {
    let (mut mira, _daemon) = table("limits.odds_work = 100_000_000").await;
    for channel in 100..110 {
        mira.seat_in(&channel.to_string()).say("!odds 100d1000kh50").await;
    }
    mira.say("!odds 100d1000kh50").await;
    let mut tam = mira.companion();
    tam.say("!1d1").await;
    tam.say("!odds 2d6").await;
    let posts = || mira.world().requests_for("/messages").iter().map(Value::to_string).collect::<Vec<_>>();
    until("Tam's odds", async || posts().iter().any(|post| post.contains("2d6"))).await;
    let place_of = |words: &str| posts().iter().position(|post| post.contains(words)).unwrap();
    assert!(place_of("1d1 ") == 0 && place_of("2d6") <= 2, "{:?}", posts());
}

#[tokio::test]
async fn a_pattern_that_would_take_long_to_compile_is_refused_unless_it_is_stored_already() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    let costly = format!("(?i)z0{}", r"\p{Any}".repeat(46));
    let file = json!([{ "pattern": costly, "cmd": "1", "regexp": true }]);
    for command in [format!("macro my add {costly} 1 True"), format!("macro import {file}")] {
        assert!(daemon.ask(&command).await.contains("too many wide classes under `(?i)`"));
    }
    daemon.ask("macro add z0 1 True").await;
    daemon.ask("macro add bow 4d1").await;
    daemon.stop().await;
    let change = sqlx::query("UPDATE documents SET json = REPLACE(json, 'z0', $1)").bind(costly.replace('\\', r"\\"));
    change.execute(&mut site.connection().await).await.unwrap();
    assert!(site.daemon().await.ask("bow").await.ends_with("= 4"));
}

#[tokio::test]
async fn an_account_stores_only_its_share_wherever_it_goes_and_however_it_is_forgotten() {
    let (mut mira, _daemon) = table("limits.store_bytes = 100_000").await;
    let long = format!("!macro add bow 1d6 # {}", "x".repeat(3_000));
    assert!(mira.answer(&long).await.starts_with("saved"));
    let mut elsewhere = mira.seat_in(OTHER_CHANNEL);
    for before in ["!1d1", "!forgetme confirm"] {
        elsewhere.ask(before).await;
        assert!(elsewhere.answer(&long).await.contains("limit of 5,000 bytes for one account"));
    }
    assert!(elsewhere.answer("!prefix !").await.starts_with("saved"));
    assert!(mira.companion().answer("!macro my add axe 2d1").await.starts_with("saved"));
    let mut mira = mira.seat_in(crate::support::discord::CHANNEL);
    mira.ask("!macro add bow 1d6").await;
    assert!(elsewhere.answer(&long[..1_000]).await.starts_with("saved"));
}

#[tokio::test]
async fn a_players_data_comes_in_a_file_that_discord_takes() {
    let (site, mut mira) = (Site::on_sqlite().await, DiscordStandIn::start().await);
    site.add_settings(&DiscordStandIn::settings(mira.port));
    let _daemon = site.daemon().await;
    mira.ask("!char create Ayla").await;
    let copies = "INSERT INTO documents SELECT place || copy, player, kind, json || \
                  REPLACE(HEX(ZEROBLOB(2000000)), '0', ' ') FROM documents, (SELECT 1 AS copy UNION SELECT 2 UNION SELECT 3)";
    site.execute(copies).await;
    mira.say("!mydata").await;
    let post = mira.private_post().await;
    assert!(post.text().contains("4 sheets") && post.text().contains("Not all fits"), "{}", post.text());
    let file: Value = serde_json::from_slice(&post.file.unwrap().bytes).unwrap();
    let whole: Vec<_> = file["documents"].as_array().unwrap().iter().map(|it| !it["content"].is_null()).collect();
    assert_eq!(whole, [true, true, false, false]);
}

#[tokio::test]
async fn closed_direct_messages_are_not_tried_again_and_again() {
    let (mut mira, _daemon) = table("").await;
    mira.ask("!gm add").await;
    mira.close_direct_messages();
    let mut tam = mira.companion();
    for _ in 0..10 {
        assert!(tam.answer("!blind 1d6").await.contains("nobody has the result"));
    }
    let own = private_channel(mira.mention().trim_matches(['<', '@', '>']));
    assert_eq!(mira.world().requests_for(&format!("/channels/{own}/")).len(), 1);
}

#[tokio::test]
async fn the_log_names_a_player_who_is_over_the_limit_once() {
    let (mut mira, daemon) = table("limits.user_commands_per_minute = 2").await;
    for _ in 0..30 {
        mira.say("!1d1").await;
    }
    let limited = "dicegate_messages_rate_limited_total{platform=\"discord\"}";
    until("the limit", async || daemon.metric(limited).await == 28.0).await;
    let id = mira.mention().replace("<@", "discord:").replace('>', "");
    daemon.await_log(&format!("place=discord:10/20 player={id}")).await;
    assert_eq!(daemon.log().matches("over the rate limit").count(), 1);
}
