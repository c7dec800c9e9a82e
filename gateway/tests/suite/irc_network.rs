//! IRC as real networks have it: services, history, restarts and stalls.

use std::process::Stdio;

use dicegate_adapters::{Adapter, Failure};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::support::bench::{self, Bench, reply};
use crate::support::daemon::Daemon;
use crate::support::irc::{IrcPlayer, port};
use crate::support::relay::Relay;
use crate::support::server::Server;
use crate::support::{Seat, from_script, soon, unique};

const PASSWORD: &str = "sesame-4410";

/// A player on the network that has services, and the settings that bring the bot there.
async fn with_services() -> (IrcPlayer, String) {
    let player = IrcPlayer::on(port("TEST_SERVICES_IRC_PORT"), None).await;
    let settings = player.settings("net", port("TEST_SERVICES_IRC_PORT"));
    (player, settings)
}

/// Makes an account named after the player's nick, and logs them in to it.
async fn register(player: &mut IrcPlayer) {
    player.send(format!("PRIVMSG NickServ :REGISTER {PASSWORD}")).await;
    player.line_with(" 900 ").await;
}

async fn account_of_the_bot(player: &mut IrcPlayer) -> String {
    player.send(format!("WHOIS {}", player.bot)).await;
    player.line_with(" 330 ").await.split(' ').nth(4).unwrap().to_owned()
}

#[tokio::test]
#[ignore = "needs InspIRCd and Anope: run scripts/test"]
async fn it_logs_in_by_sasl_plain_and_reports_a_wrong_password_once() {
    let (mut player, settings) = with_services().await;
    let mut owner = player.companion().await;
    register(&mut owner).await;
    let settings = format!("{settings}sasl_account = \"{}\"\nsasl_password = \"{PASSWORD}\"", owner.name());
    let mut daemon = Daemon::ready(&settings).await;
    player.expect_quiet().await;
    assert_eq!(account_of_the_bot(&mut player).await, owner.name());
    daemon.stop().await;

    let refused = Daemon::start(&settings.replace(PASSWORD, "wrong-7781"), &[]).await;
    refused.await_log("check `irc.net.sasl_password` and `sasl_account`; not trying again").await;
    assert!(!daemon.log().contains(PASSWORD) && !refused.log().contains("wrong-7781"));
}

#[tokio::test]
#[ignore = "needs InspIRCd and Anope: run scripts/test"]
async fn it_logs_in_by_sasl_external_once_its_certificate_is_known() {
    let mut player = with_services().await.0;
    let (certificate, key) = (from_script("TEST_IRC_BOT_CERTIFICATE"), from_script("TEST_IRC_BOT_KEY"));
    let (tls_port, authority) = (port("TEST_SERVICES_IRC_TLS_PORT"), from_script("TEST_IRC_CA_FILE"));
    let files = format!("ca_file = {authority:?}\ncertificate_file = {certificate:?}\ncertificate_key_file = {key:?}");
    let settings = player.settings("net", tls_port).replace("tls = false", &files);
    Daemon::start(&settings, &[]).await.await_log("add the fingerprint of `irc.net.certificate_file`").await;

    let (account, mut client) = (unique("owner"), tokio::process::Command::new("openssl"));
    client.args(["s_client", "-quiet", "-cert", &certificate, "-key", &key, &format!("127.0.0.1:{tls_port}")]);
    client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
    let mut client = client.spawn().unwrap();
    let mut lines = BufReader::new(client.stdout.take().unwrap()).lines();
    for (said, awaited) in [
        (format!("NICK {account}\r\nUSER owner 0 * :Owner\r\n"), " 001 "),
        (format!("PRIVMSG NickServ :REGISTER {PASSWORD}\r\n"), " 900 "),
        ("PRIVMSG NickServ :CERT ADD\r\n".to_owned(), "certificate list"),
    ] {
        client.stdin.as_mut().unwrap().write_all(said.as_bytes()).await.unwrap();
        while !soon(awaited, lines.next_line()).await.unwrap().unwrap().contains(awaited) {}
    }
    let _daemon = Daemon::ready(&settings).await;
    player.expect_quiet().await;
    assert_eq!(account_of_the_bot(&mut player).await, account);
}

#[tokio::test]
#[ignore = "needs InspIRCd and Anope: run scripts/test"]
async fn a_player_is_their_account_under_any_nick() {
    let (mut mira, settings) = with_services().await;
    let mut tam = mira.companion().await;
    register(&mut tam).await;
    let (mut bench, id) = (Bench::irc(&settings).await.0, format!("irc:net/{}", tam.name().to_lowercase()));
    let responder = bench.from(&mut mira).await.responder;
    assert_eq!(responder.find(&tam.name()).await.unwrap().id.as_str(), id, "before Tam has said anything");

    tam.send(format!("NICK {}", unique("away"))).await;
    mira.line_with(" NICK ").await;
    mira.send(format!("NICK {}", tam.name())).await;
    assert_eq!(bench.from(&mut mira).await.player.id.as_str(), format!("irc:net/{}!mira@127.0.0.1", mira.name()));
    assert_eq!(bench.from(&mut tam).await.player.id.as_str(), id);
    responder.whisper(&bench::player(&id), &reply("secret")).await.unwrap();
    assert_eq!(tam.hear_private().await, "🎲 secret");

    tam.send(format!("PART {}\r\nPRIVMSG {} :hello", tam.channel, tam.bot)).await;
    let private = bench.next().await;
    assert_eq!((private.player.id.as_str(), private.place.to_string()), (&*id, id.replace('/', "/@")));
    responder.whisper(&bench::player(&id), &reply("not for the nick")).await.unwrap_err();
    private.responder.whisper(&bench::player(&id), &reply("after a WHOIS")).await.unwrap();
    assert_eq!(tam.hear_private().await, "🎲 after a WHOIS");
}

#[tokio::test]
#[ignore = "needs InspIRCd: run scripts/test"]
async fn history_that_the_server_plays_back_is_not_answered() {
    let (mut player, settings) = with_services().await;
    player.send(format!("MODE {0} +H 10:1h\r\nPRIVMSG {0} :!1d1 # long ago\r\nPING :kept", player.channel)).await;
    player.line_with("kept").await;
    // The server does play it back to whoever joins.
    player.companion().await.line_with("long ago").await;
    let _daemon = Daemon::ready(&settings).await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn it_comes_back_when_the_server_restarts() {
    let mut server = Server::start("ngircd").await;
    let mut before = IrcPlayer::on(server.port, None).await;
    let daemon = Daemon::ready(&before.settings("net", server.port)).await;
    before.expect_quiet().await;
    server.restart().await;
    daemon.await_log("trying again").await;
    daemon.await_ready().await;
    before.companion().await.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_stalled_connection_is_given_up() {
    let (mut player, relay) = (IrcPlayer::new().await, Relay::to(port("TEST_IRC_PORT")).await);
    relay.set_up(true);
    let daemon = Daemon::ready(&format!("{}ping_seconds = 2", player.settings("net", relay.port))).await;
    relay.stall();
    daemon.await_log("the server has stopped answering").await;
    relay.set_up(true);
    daemon.await_ready().await;
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn lines_that_wait_through_a_cut_go_out_once_and_the_doubtful_are_logged() {
    let (mut player, relay) = (IrcPlayer::new().await, Relay::to(port("TEST_IRC_PORT")).await);
    relay.set_up(true);
    let daemon = Daemon::ready(&player.settings("net", relay.port).replace("per_second = 0", "per_second = 1")).await;
    player
        .send(["!1d1", "!1d1+1", "!1d1+2"].map(|roll| format!("PRIVMSG {} :{roll}", player.channel)).join("\r\n"))
        .await;
    player.message().await;
    relay.set_up(false);
    daemon.await_log("line(s) of replies may not have arrived").await;
    relay.set_up(true);
    for expected in [" = 2", " = 3"] {
        assert!(player.message().await.1.replace('\x02', "").ends_with(expected));
    }
    player.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn new_channels_and_a_new_nick_need_no_new_connection() {
    let mut player = IrcPlayer::new().await;
    let (mut bench, remote) = Bench::irc(&player.settings("net", port("TEST_IRC_PORT"))).await;
    let apply = |settings: String| remote.apply(&bench::load(&settings).irc["net"]);
    let (old_channel, old_nick) = (player.channel.clone(), std::mem::replace(&mut player.bot, unique("dice")));
    player.join(&unique("#den")).await;
    let settings = player.settings("net", port("TEST_IRC_PORT"));
    assert!(!apply(format!("{settings}password = \"x\"")) && !apply(settings.replace("tls = false", "")));
    assert!(apply(settings));
    for change in [format!("PART {old_channel}"), format!("JOIN :{}", player.channel), format!("NICK :{}", player.bot)]
    {
        player.line_with(&format!(":{old_nick}!~dicegate@127.0.0.1 {change}")).await;
    }
    assert_eq!(bench.from(&mut player).await.place.as_str(), format!("irc:net/{}", player.channel));
}

#[tokio::test]
#[ignore = "needs InspIRCd and Anope: run scripts/test"]
async fn a_probe_logs_in_beside_a_running_bot_and_says_what_to_fix() {
    let (mut player, settings) = with_services().await;
    register(&mut player).await;
    let settings = format!("{settings}sasl_account = \"{}\"\nsasl_password = \"{PASSWORD}\"", player.name());
    let _daemon = Daemon::ready(&settings).await;
    let remarks = bench::irc(&settings).probe().await.unwrap().join("\n");
    assert!(
        ["accepts the bot's account", "is taken", "unencrypted"].iter().all(|words| remarks.contains(words)),
        "{remarks}"
    );
    player.expect_quiet().await;

    let wrong = bench::irc(&settings.replace(PASSWORD, "wrong")).probe().await;
    assert!(matches!(wrong, Err(Failure::Lasting(cause)) if cause.contains("irc.net.sasl_password")));
    let no_sasl = format!("{}sasl_password = \"x\"", player.settings("net", port("TEST_IRC_PORT")));
    assert!(bench::irc(&no_sasl).probe().await.unwrap_err().to_string().contains("offers no SASL"));
}
