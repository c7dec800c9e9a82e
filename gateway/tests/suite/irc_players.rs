//! Who an IRC player with no account is, and what a restart keeps.

use crate::support::daemon::Daemon;
use crate::support::irc::{IrcPlayer, port};
use crate::support::{Seat, unique};

const BOW: &str = "4d1 [1, 1, 1, 1] = 4";

async fn table(more_settings: &str) -> (IrcPlayer, Daemon) {
    let mira = IrcPlayer::new().await;
    let daemon = Daemon::ready(&(mira.settings("net", port("TEST_IRC_PORT")) + more_settings)).await;
    (mira, daemon)
}

async fn restart(daemon: &mut Daemon) {
    daemon.stop().await;
    *daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
}

/// Asks in private, so that the others at the table have nothing to read.
async fn ask_privately(player: &mut IrcPlayer, text: &str) -> String {
    player.send(format!("PRIVMSG {} :{text}", player.bot)).await;
    player.hear_private().await
}

async fn has_the_bow(player: &mut IrcPlayer) -> bool {
    ask_privately(player, "!macro my list").await.contains("bow")
}

async fn quit(mut player: IrcPlayer, witness: &mut IrcPlayer) {
    player.send("QUIT").await;
    while !witness.line_with(" QUIT ").await.starts_with(&format!(":{}!", player.name())) {}
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_player_keeps_all_under_a_new_nick_and_whoever_takes_the_old_gets_nothing() {
    let (mut mira, mut daemon) = table("").await;
    let mut tam = mira.companion().await;
    let old_nick = tam.name();
    ask_privately(&mut tam, "!macro my add bow 4d1").await;
    tam.rename(&unique("away")).await;
    let mut double = tam.double(&old_nick).await;
    for _ in 0..2 {
        assert!(has_the_bow(&mut tam).await && !has_the_bow(&mut double).await);
        restart(&mut daemon).await;
    }
    quit(double, &mut mira).await;
    quit(tam, &mut mira).await;
    assert!(has_the_bow(&mut mira.double(&old_nick).await).await, "the next evening");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_game_master_gets_blind_rolls_under_a_new_nick_and_none_after_a_kick() {
    let (mut mira, mut daemon) = table("").await;
    let mut tam = mira.companion().await;
    tam.rename(&unique("keeper")).await;
    mira.ask(&format!("!gm add {}", tam.name())).await;
    restart(&mut daemon).await;
    tam.rename(&unique("away")).await;
    assert!(mira.answer("!blind 4d1").await.contains("went to"));
    assert!(tam.hear_private().await.contains(BOW));

    mira.send(format!("KICK {} {}", mira.channel, tam.name())).await;
    assert!(mira.answer("!blind 4d1").await.contains("nobody has the result"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_player_who_comes_back_under_a_spare_nick_is_themselves_on_taking_their_own() {
    let (mut mira, _daemon) = table("").await;
    let mut tam = mira.companion().await;
    let own_nick = tam.name();
    ask_privately(&mut tam, "!macro my add bow 4d1").await;
    let mut back = tam.double(&format!("{own_nick}_")).await;
    assert!(!has_the_bow(&mut back).await);
    quit(tam, &mut mira).await;
    back.rename(&own_nick).await;
    assert!(has_the_bow(&mut back).await);
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn forgetting_a_player_forgets_their_nicks() {
    let (mira, mut daemon) = table("").await;
    let mut tam = mira.companion().await;
    let first_nick = tam.name().to_lowercase();
    tam.rename(&unique("away")).await;
    ask_privately(&mut tam, "!macro my add bow 4d1").await;
    restart(&mut daemon).await;
    assert!(ask_privately(&mut tam, "!mydata").await.contains(&format!("irc:net/{first_nick}!")));
    ask_privately(&mut tam, "!forgetme").await;
    ask_privately(&mut tam, "!forgetme confirm").await;
    restart(&mut daemon).await;
    assert!(ask_privately(&mut tam, "!mydata").await.contains(&format!("irc:net/{}!", tam.name())));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_channel_joined_by_invitation_outlasts_a_restart_and_not_a_kick() {
    let (mut mira, mut daemon) = table("invites_from = [\"*\"]").await;
    mira.join(&unique("#den")).await;
    let (bot, den) = (mira.bot.clone(), mira.channel.clone());
    mira.send(format!("INVITE {bot} {den}")).await;
    mira.line_with(&format!("{bot}!~dicegate@127.0.0.1 JOIN :{den}")).await;
    restart(&mut daemon).await;
    mira.expect_quiet().await;

    mira.send(format!("KICK {den} {bot}")).await;
    daemon.await_log("kicked from").await;
    restart(&mut daemon).await;
    mira.send(format!("NAMES {den}")).await;
    assert!(!mira.line_with(" 353 ").await.contains(&bot));
}
