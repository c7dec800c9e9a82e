//! IRC, against ngircd.

use crate::conversation::{self, UNHURRIED};
use crate::support::daemon::Daemon;
use crate::support::irc::{IrcPlayer, port};
use crate::support::relay::Relay;
use crate::support::{Seat, from_script, unique, until};

async fn table(more_settings: &str) -> (IrcPlayer, Daemon) {
    let player = IrcPlayer::new().await;
    let daemon =
        Daemon::ready(&format!("{UNHURRIED}{}{more_settings}", player.settings("first", port("TEST_IRC_PORT")))).await;
    (player, daemon)
}

/// A player on the second server, and settings that reach it over TLS, with no authority to trust.
async fn on_the_tls_server() -> (IrcPlayer, String) {
    let password = from_script("TEST_SECOND_IRC_PASSWORD");
    let player = IrcPlayer::on(port("TEST_SECOND_IRC_PORT"), Some(&password)).await;
    let settings = player
        .settings("second", port("TEST_SECOND_IRC_TLS_PORT"))
        .replace("tls = false", &format!("password = \"{password}\""));
    (player, settings)
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn holds_the_conversation() {
    let (mut player, mut daemon) = table("").await;
    conversation::hold(&mut player).await;
    daemon.stop().await;
    assert!(player.line_with(" QUIT ").await.contains("dicegate is stopping"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn replies_are_styled_unless_that_is_turned_off() {
    for (setting, expected) in [
        ("", "🎲 \x02NICK\x02, \x1da b\x1d: 2d1kh1 [1, \x0314~1~\x0f] = \x021\x02"),
        ("formatting = false", "🎲 NICK, a b: 2d1kh1 [1, ~1~] = 1"),
    ] {
        let (mut player, _daemon) = table(setting).await;
        player.say("\x02/r 2d1kh1\x02 a\x01b").await;
        assert_eq!(player.message().await.1, expected.replace("NICK", &player.name()));
    }
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn it_answers_to_its_name_in_private_and_in_latin_1_but_not_to_notices() {
    let (mut player, _daemon) = table("").await;
    let (bot, channel) = (player.bot.clone(), player.channel.clone());
    assert_eq!(player.answer(&format!("{}: 2d1", bot.to_uppercase())).await, "2d1 [1, 1] = 2");
    player.send(format!("PRIVMSG {bot} :3d1")).await;
    let (target, text) = player.message().await;
    assert!(target == player.name() && text.contains("3d1 [1, 1, 1]"), "{text}");
    player.send([format!("PRIVMSG {channel} :!1d1 ").as_bytes(), b"\xe9p\xe9e"].concat()).await;
    assert!(player.hear().await.contains("épée"));

    player.send(format!("NOTICE {channel} :!1d1")).await;
    player.say("\x01VERSION !1d1\x01").await;
    player.send(format!("PRIVMSG {bot} :\x01ACTION waves\x01")).await;
    player.say(&format!("{bot} is lucky tonight")).await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn an_action_is_heard() {
    let (mut player, _daemon) = table("").await;
    assert_eq!(player.answer("\x01ACTION !2d1\x01").await, "2d1 [1, 1] = 2");
    player.ask("!inline on").await;
    assert!(player.answer("\x01ACTION swings [[3d1]]\x01").await.contains("3d1 [1, 1, 1] = 3"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_sentence_cannot_start_a_line_and_many_results_fit_in_four() {
    let (mut player, _daemon) = table("").await;
    player.say(r#"!"a\n!1d1\nQUIT""#).await;
    assert_eq!(player.message().await.1.replace('\x02', ""), format!("🎲 {}: a • !1d1 • QUIT", player.name()));
    player.say("!100#20d1").await;
    player.say("!1d1 # end").await;
    let mut lines = Vec::new();
    while lines.last().is_none_or(|line: &String| !line.contains("end")) {
        lines.push(player.message().await.1);
    }
    assert!(lines.len() <= 5 && lines.concat().matches("\x0220\x02").count() == 100, "{lines:?}");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn two_networks_answer_at_once_one_of_them_over_tls() {
    let (mut second, settings) = on_the_tls_server().await;
    let (mut first, mut daemon) = table(&format!("{settings}ca_file = \"{}\"", from_script("TEST_IRC_CA_FILE"))).await;
    assert_eq!([first.answer("!1d1").await, second.answer("!2d1").await], ["1d1 [1] = 1", "2d1 [1, 1] = 2"]);
    assert_eq!(daemon.get("/readyz").await.1, "irc first: connected\nirc second: connected\n");
    daemon.stop().await;
    assert!(!daemon.log().contains(&from_script("TEST_SECOND_IRC_PASSWORD")));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_certificate_from_an_unknown_authority_is_refused() {
    let daemon = Daemon::start(&on_the_tls_server().await.1, &[]).await;
    daemon.await_log("invalid peer certificate").await;
    assert_eq!(daemon.get("/readyz").await.0, 503);
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_servers_own_certificate_can_be_trusted_without_its_authority() {
    let (mut player, settings) = on_the_tls_server().await;
    let trusting = |file: &str| format!("{settings}ca_file = {file:?}");
    Daemon::start(&trusting(&from_script("TEST_IRC_BOT_CERTIFICATE")), &[]).await.await_log("in `ca_file`").await;
    let _daemon = Daemon::ready(&trusting(&from_script("TEST_IRC_CA_FILE").replace("ca.pem", "irc.pem"))).await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn it_takes_another_nick_until_its_own_is_free() {
    let mut player = IrcPlayer::new().await;
    player.bot = player.name();
    let _daemon = Daemon::ready(&player.settings("first", port("TEST_IRC_PORT"))).await;
    player.expect_quiet().await;
    player.send(format!("NICK {}", unique("tam"))).await;
    player.line_with(&format!(" NICK :{}", player.bot)).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn an_invitation_brings_it_back_to_its_channel_after_a_kick() {
    let (mut player, _daemon) = table("").await;
    let (bot, channel) = (player.bot.clone(), player.channel.clone());
    player.send(format!("KICK {channel} {bot}\r\nINVITE {bot} {channel}")).await;
    player.line_with(" KICK ").await;
    player.line_with(" JOIN ").await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn it_keeps_trying_and_comes_back_after_a_cut() {
    let (mut player, relay) = (IrcPlayer::new().await, Relay::to(port("TEST_IRC_PORT")).await);
    let daemon = Daemon::start(&player.settings("first", relay.port), &[]).await;
    daemon.await_log("trying again").await;
    for _ in 0..2 {
        relay.set_up(true);
        daemon.await_ready().await;
        player.expect_quiet().await;
        relay.set_up(false);
        until("the cut to show", async || {
            daemon.metric("dicegate_adapter_connected{platform=\"irc\",name=\"first\"}").await == 0.0
        })
        .await;
    }
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn lines_are_paced() {
    let mut player = IrcPlayer::new().await;
    let settings = player.settings("first", port("TEST_IRC_PORT")).replace("per_second = 0", "per_second = 5");
    let _daemon = Daemon::ready(&settings).await;
    let asked = std::time::Instant::now();
    for _ in 0..4 {
        player.say("!1d1").await;
    }
    for _ in 0..4 {
        player.message().await;
    }
    assert!(asked.elapsed().as_millis() >= 600, "four lines came with less than three pauses");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_channels_key_is_given_and_never_logged() {
    let mut player = IrcPlayer::new().await;
    player.send(format!("MODE {} +k sesame-91", player.channel)).await;
    player.line_with(" MODE ").await;
    let settings = player.settings("first", port("TEST_IRC_PORT"));
    let mut keyless = Daemon::ready(&settings).await;
    keyless.await_log("check `irc.first.channel_keys`").await;
    keyless.stop().await;
    let keys = format!("channel_keys = \"#other x, {} sesame-91\"", player.channel.to_uppercase());
    let daemon = Daemon::ready(&format!("{settings}{keys}")).await;
    player.expect_quiet().await;
    assert!(!daemon.log().contains("sesame-91"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn only_the_listed_may_invite_it_to_another_channel() {
    let (mut mira, daemon) = table("invites_from = [\"mira*!~mira@127.0.0.1\"]").await;
    let mut tam = mira.companion().await;
    for player in [&mut tam, &mut mira] {
        player.join(&unique("#den")).await;
        player.send(format!("INVITE {} {}", player.bot, player.channel)).await;
        daemon.await_log("is not in `irc.first.invites_from`").await;
    }
    mira.line_with(&format!("{}!~dicegate@127.0.0.1 JOIN", mira.bot)).await;
    mira.expect_quiet().await;
    tam.send(format!("NAMES {}", tam.channel)).await;
    assert!(!tam.line_with(" 353 ").await.contains(&tam.bot));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_busy_channel_does_not_starve_a_quiet_one() {
    let (mut player, quiet) = (IrcPlayer::new().await, unique("#quiet"));
    let (busy, settings) = (player.channel.clone(), player.settings("first", port("TEST_IRC_PORT")));
    let settings = settings.replace("per_second = 0", "per_second = 10").replace("\"]", &format!("\", \"{quiet}\"]"));
    player.join(&quiet).await;
    let _daemon = Daemon::ready(&format!("{UNHURRIED}{settings}")).await;
    player.send(format!("{}PRIVMSG {quiet} :!1d1", format!("PRIVMSG {busy} :!1d1\r\n").repeat(40))).await;
    let mut before = 0;
    while player.message().await.0 == busy {
        before += 1;
    }
    assert!(before < 20, "the quiet channel waited for {before} replies");
}
