//! Finding the homeserver, logging in, and staying in.

use reqwest::StatusCode;
use serde_json::json;

use super::bring_bot;
use crate::cli::{Ran, run};
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer, port};
use crate::support::meddler::Meddler;
use crate::support::relay::Relay;
use crate::support::{Seat, until};

async fn check(settings: &str) -> Ran {
    run(&format!("state_dir = \"state\"\n{settings}"), &["check", "--connect"], b"").await
}

fn well_known(port: u16) -> (&'static str, StatusCode, serde_json::Value) {
    let answer = json!({ "m.homeserver": { "base_url": format!("http://127.0.0.1:{port}") } });
    ("/.well-known/matrix/client", StatusCode::OK, answer)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn the_configured_address_is_kept() {
    let (meddler, down, mut mira) = (Meddler::start().await, Relay::to(port()).await, MatrixPlayer::new().await);
    meddler.mischief().public_address = Some(format!("http://127.0.0.1:{}", down.port));
    meddler.mischief().answers = vec![well_known(down.port)];
    let (bot, _daemon) = bring_bot(&mira, meddler.port).await;
    mira.expect_quiet().await;
    let ran = check(&bot.settings(meddler.port)).await;
    assert!(ran.status == 0 && bot.bot_devices().await.len() == 1, "{ran:?}");

    // A proxy whose homeserver is away is still the right address.
    meddler.mischief().answers = vec![well_known(port()), ("/versions", StatusCode::BAD_GATEWAY, json!(null))];
    let ran = check(&bot.settings(meddler.port)).await;
    assert!(ran.output.contains(&format!("127.0.0.1:{}/ answers 502", meddler.port)), "{ran:?}");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_server_name_leads_to_the_homeserver() {
    let (site, mut mira) = (Meddler::start().await, MatrixPlayer::new().await);
    let no_page = ("", StatusCode::NOT_FOUND, json!("no such page"));
    site.mischief().answers = vec![well_known(port()), no_page.clone()];
    let (bot, _daemon) = bring_bot(&mira, site.port).await;
    mira.expect_quiet().await;

    site.mischief().answers = vec![no_page];
    let ran = check(&bot.settings(site.port)).await;
    assert!(ran.status == 1 && ran.output.contains("set `matrix.home.homeserver`"), "{ran:?}");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_refused_login_says_what_to_do() {
    let (meddler, bot) = (Meddler::start().await, Account::register("dice").await);
    let settings = bot.settings(meddler.port);
    let limit = json!({ "errcode": "M_LIMIT_EXCEEDED", "error": "Too Many Requests", "retry_after_ms": 299_500 });
    let devices = json!({ "errcode": "M_FORBIDDEN", "error": "You have reached your device limit" });
    for (status, answer, advice) in [
        (StatusCode::TOO_MANY_REQUESTS, limit, "too many logins, and will take another in 300 s"),
        (StatusCode::FORBIDDEN, devices, "your device limit"),
    ] {
        meddler.mischief().answers = vec![("/login", status, answer)];
        let ran = check(&settings).await;
        assert!(ran.status == 1 && ran.output.contains(advice), "{ran:?}");
    }
    let unknown = json!({ "errcode": "M_UNRECOGNIZED", "error": "Invalid login type" });
    meddler.mischief().answers = vec![("/login", StatusCode::BAD_REQUEST, unknown)];
    let daemon = Daemon::start(&settings, &[]).await;
    daemon.await_log("set `matrix.home.token` in place of `password`; not trying again").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_lapsed_session_keeps_its_device_and_loses_no_reply() {
    let (meddler, mut mira) = (Meddler::start().await, MatrixPlayer::encrypted().await);
    let (bot, mut daemon) = bring_bot(&mira, meddler.port).await;
    let lapse = async || {
        until("a sync", async || {
            let mischief = &mut *meddler.mischief();
            mischief.lapsed.extend(mischief.syncing.clone());
            mischief.syncing.is_some()
        })
        .await;
    };
    mira.expect_quiet().await;
    let devices = bot.bot_devices().await;
    // The sync that is being held brings the command, and the reply is the first to be refused.
    lapse().await;
    assert_eq!(mira.answer("!2d1").await, "2d1 [1, 1] = 2");
    mira.expect_quiet().await;
    assert_eq!(daemon.metric("dicegate_rolls_total{platform=\"matrix\",dialect=\"diceparser\"}").await, 3.0);

    lapse().await;
    daemon.stop().await;
    let daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    mira.expect_quiet().await;
    assert_eq!((bot.bot_devices().await, mira.signed_devices(&bot).await), (devices, vec![true]));
}
