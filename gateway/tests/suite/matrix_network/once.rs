//! No event is acted on twice, or from before the bot was there, whatever the homeserver sends.

use std::time::Duration;

use serde_json::{Value, json};

use super::bring_bot;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer};
use crate::support::meddler::{MISDATED, Meddler};
use crate::support::relay::Relay;

async fn start_again(daemon: &mut Daemon) {
    *daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
}

/// Replies reuse their transactions, so only this shows a command that ran again.
async fn rolls(daemon: &Daemon) -> f64 {
    daemon.metric("dicegate_rolls_total{platform=\"matrix\",dialect=\"diceparser\"}").await
}

fn misdated(body: &str, seconds: i64) -> Value {
    json!({ "msgtype": "m.text", "body": body, MISDATED: seconds })
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_gap_on_a_homeserver_that_pages_past_its_end_runs_nothing_again() {
    let (meddler, mut mira) = (Meddler::start().await, MatrixPlayer::new().await);
    let relay = Relay::to(meddler.port).await;
    relay.set_up(true);
    meddler.mischief().shortens_syncs = true;
    meddler.mischief().pages_past_the_end = true;
    mira.say("!1d1 # before the invitation").await;
    let (_, mut daemon) = bring_bot(&mira, relay.port).await;
    for _ in 0..5 {
        mira.expect_quiet().await;
    }
    daemon.kill().await;
    start_again(&mut daemon).await;

    for (round, rolled) in [(1, 2.0), (2, 4.0)] {
        relay.stall();
        // The sync that is being held brings the first.
        for text in ["talk", "talk", &format!("!1d1*{round}"), "talk", "talk", "talk"] {
            mira.say(text).await;
        }
        meddler.mischief().pages = 0;
        relay.set_up(true);
        assert_eq!(mira.hear().await, format!("🎲 Mira: 1d1 [1] * {round} = {round}"));
        mira.expect_quiet().await;
        assert_eq!(rolls(&daemon).await, rolled);
        assert!((1..=3).contains(&meddler.mischief().pages));
    }
    assert!(!daemon.log().contains("could not be fetched"));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn history_that_a_bridge_fills_in_is_not_answered() {
    let (meddler, mut mira) = (Meddler::start().await, MatrixPlayer::new().await);
    let (_, daemon) = bring_bot(&mira, meddler.port).await;
    mira.expect_quiet().await;
    for seconds in [-30 * 86_400, -600] {
        mira.send(misdated("!2d1", seconds)).await;
    }
    mira.expect_quiet().await;
    assert_eq!(rolls(&daemon).await, 2.0);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn nothing_is_answered_that_comes_again_after_a_restart_or_is_from_before_the_join() {
    let (meddler, mut mira) = (Meddler::start().await, MatrixPlayer::new().await);
    let bot = Account::register("dice").await;
    let mut daemon = Daemon::ready(&bot.settings(meddler.port)).await;
    let early = mira.send(json!({ "msgtype": "m.text", "body": "!2d1 # before the invitation" })).await;
    let mut early = mira.account.get(&format!("rooms/{}/event/{}", mira.room, early.as_str().unwrap())).await;
    mira.welcome(&bot).await;
    mira.expect_quiet().await;
    early["event_id"] = json!("$never-seen");
    meddler.mischief().repeated = Some(vec![early]);
    mira.send(misdated("!3d1 # from a clock that runs ahead", 3_600)).await;
    assert!(mira.hear().await.ends_with("= 3"));
    mira.expect_quiet().await;
    assert_eq!(rolls(&daemon).await, 3.0);

    daemon.kill().await;
    mira.send(misdated("!4d1 # while it was away", 3_600)).await;
    start_again(&mut daemon).await;
    mira.expect_quiet().await;
    assert_eq!(rolls(&daemon).await, 1.0);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn the_homeservers_clock_need_not_agree_with_ours() {
    let (meddler, mut mira) = (Meddler::start().await, MatrixPlayer::new().await);
    meddler.mischief().clock_lag = Duration::from_secs(3 * 3_600);
    let _table = bring_bot(&mira, meddler.port).await;
    // The homeserver tells its time only to the second.
    mira.send(misdated("!2d1", 2)).await;
    assert_eq!(mira.hear().await, "🎲 Mira: 2d1 [1, 1] = 2");
}
