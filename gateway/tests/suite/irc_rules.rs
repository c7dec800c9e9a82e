//! IRC servers that keep a client to their rules: floods, refusals and logins.

use std::time::Duration;

use crate::support::daemon::Daemon;
use crate::support::irc::IrcPlayer;
use crate::support::scripted_irc::{Flood, PLAYERS, ScriptedIrc};
use crate::support::server::Server;
use crate::support::{Seat, until};

const FAILURES: &str = "dicegate_send_failures_total{platform=\"irc\"}";
const IRCU: Flood = Flood::Ircu { second: Duration::from_secs(1) };
/// What is safe to send does not depend on how long the server's second is.
const QUICK_IRCU: Flood = Flood::Ircu { second: Duration::from_millis(50) };
const QUICK_SOLANUM: Flood = Flood::Solanum { second: Duration::from_millis(100) };

async fn table(flood: Flood, more_settings: &str) -> (ScriptedIrc, Daemon) {
    let server = ScriptedIrc::start(flood).await;
    let daemon = Daemon::ready(&(server.settings() + more_settings)).await;
    (server, daemon)
}

async fn await_failures(daemon: &Daemon, count: f64) {
    until("the failures", async || daemon.metric(FAILURES).await >= count).await;
    assert_eq!(daemon.metric(FAILURES).await, count);
}

/// Each of five players asks for help, and rolls six times.
fn be_busy(server: &ScriptedIrc) {
    for text in ["!help"].into_iter().chain(["!1d20"; 6]) {
        PLAYERS.iter().for_each(|nick| server.say(nick, text));
    }
}

#[tokio::test]
async fn a_busy_table_overflows_neither_ircu_nor_solanum() {
    for flood in [QUICK_IRCU, QUICK_SOLANUM] {
        let (server, daemon) = table(flood, "").await;
        be_busy(&server);
        assert_eq!(server.await_replies(35).await.len(), 35);
        let failures = daemon.metric(FAILURES).await;
        assert_eq!((server.world().floods, failures), (0, 0.0));
    }
}

#[tokio::test]
async fn with_pacing_off_the_same_table_is_thrown_off_and_its_losses_are_counted() {
    let (server, daemon) = table(IRCU, "lines_per_second = 0").await;
    be_busy(&server);
    daemon.await_log("may not have arrived").await;
    assert!(server.world().floods > 0);
    until("the failures", async || daemon.metric(FAILURES).await > 0.0).await;
}

#[tokio::test]
async fn the_next_player_waits_for_one_reply_of_each_other() {
    let wait_among = async |flood, roll| {
        let (server, _daemon) = table(flood, "").await;
        (0..20).for_each(|_| ["mira", "kit"].iter().for_each(|nick| server.say(nick, roll)));
        let before = server.await_replies(3).await.len();
        server.say("tam", "!1d20");
        until("Tam's roll", async || server.replies("#t").iter().any(|reply| reply.starts_with("tam"))).await;
        let replies = server.replies("#t").split_off(before);
        for other in ["mira", "kit"] {
            let ahead = replies.iter().take_while(|reply| !reply.starts_with("tam"));
            assert!(ahead.filter(|reply| reply.starts_with(other)).count() <= 1, "{replies:?}");
        }
    };
    tokio::join!(wait_among(IRCU, "!1d20"), wait_among(IRCU, "!110d100"));
}

#[tokio::test]
async fn a_roll_goes_before_joins_and_lists_of_members() {
    let server = ScriptedIrc::start(IRCU).await;
    let channels: String = (1..50).map(|number| format!(", \"#c{number}\"")).collect();
    let _daemon = Daemon::start(&server.settings().replace("\"#t\"", &format!("\"#t\"{channels}")), &[]).await;
    server.await_line("JOIN #t,#c1,").await;
    assert_eq!(server.ask("mira", "!1d1").await, "mira: 1d1 [1] = 1");
    assert!(server.await_line("PRIVMSG #t").await < server.await_line("JOIN #c40,").await);
    assert!(server.ask("mira", "!gm add tam").await.contains("tam"));
    assert!(server.world().handled.iter().filter(|line| line.starts_with("WHO")).count() < 5);
}

#[tokio::test]
async fn a_stop_sends_the_replies_that_wait() {
    let (server, mut daemon) = table(Flood::None, "lines_per_second = 2").await;
    (0..6).for_each(|_| server.say("mira", "!1d20"));
    server.await_replies(2).await;
    daemon.stop().await;
    assert_eq!(server.replies("#t").len(), 6);
}

#[tokio::test]
async fn a_line_that_solanum_drops_is_counted_and_no_secret_is_said_to_have_arrived() {
    let (server, daemon) = table(Flood::None, "").await;
    let drop_lines_to = |target: &'static str| {
        let refusal = format!(":s.t 707 dice {target} :Targets changing too fast, message dropped");
        server.set_rule(move |line| line.starts_with(&format!("PRIVMSG {target} ")).then(|| refusal.clone()));
    };
    server.ask("mira", "!gm add tam").await;
    drop_lines_to("tam");
    assert!(server.ask("kit", "!blind 1d20").await.contains("nobody has the result"));
    await_failures(&daemon, 1.0).await;

    drop_lines_to("#t");
    server.say("kit", "!1d20");
    await_failures(&daemon, 2.0).await;
    daemon.await_log("a reply to #t was lost: the server refused the message (707)").await;

    drop_lines_to("ann");
    assert!(server.ask("kit", "!blind 1d20").await.contains("went to tam"));
    assert_eq!(server.replies("tam").len(), 1);
}

#[tokio::test]
async fn a_refusal_from_the_players_own_server_counts_though_it_comes_after_the_receipt() {
    let (server, _daemon) = table(Flood::None, "").await;
    let mut is_travelling = false;
    server.set_rule(move |line| {
        is_travelling |= line.starts_with("PRIVMSG tam ");
        let token = line.strip_prefix("PING ").filter(|_| std::mem::take(&mut is_travelling))?;
        Some(format!(":s.t PONG s.t :{token}\n:far.t 716 dice tam :is in +g mode"))
    });
    assert!(server.ask("tam", "!sr 1d20").await.contains("nobody has the result"));
}

#[tokio::test]
async fn a_throttled_reply_is_sent_again_and_arrives_once() {
    let (server, _daemon) = table(Flood::None, "").await;
    let mut notice = Some(":s.t NOTICE dice :*** Message to #t throttled due to flooding".to_owned());
    server.set_rule(move |line| notice.take_if(|_| line.starts_with("PRIVMSG #t ")));
    assert_eq!(server.ask("tam", "!1d1").await, "tam: 1d1 [1] = 1");
    assert_eq!(server.ask("tam", "!2d1").await, "tam: 2d1 [1, 1] = 2");
}

#[tokio::test]
async fn on_connect_logs_in_before_any_join_and_its_password_is_never_logged() {
    let server = ScriptedIrc::start(Flood::None).await;
    server.set_rule(|line| {
        line.starts_with("PRIVMSG Q").then(|| ":Q!q@h NOTICE dice :sesame-77 is right\n:Q!q@h PRIVMSG dice :hi".into())
    });
    let lines = "on_connect = [\"/msg Q@CServe.test AUTH dice sesame-77\", \"MODE dice +x\"]";
    let daemon = Daemon::ready(&(server.settings() + lines)).await;
    let login = server.await_line("PRIVMSG Q@CServe.test :AUTH dice sesame-77").await;
    let mode = server.await_line("MODE dice +x").await;
    assert!(login < mode && mode < server.await_line("JOIN #t").await);
    daemon.await_log("Q says: [secret] is right").await;
    assert!(!daemon.log().contains("sesame-77"));
    assert!(server.world().handled.iter().all(|line| !line.starts_with("PRIVMSG Q ")));
}

#[tokio::test]
async fn a_wrong_server_password_is_tried_once() {
    let server = ScriptedIrc::start(Flood::None).await;
    server.set_rule(|line| line.starts_with("USER").then(|| ":s.t 464 dice :Password incorrect".into()));
    let daemon = Daemon::start(&(server.settings() + "password = \"wrong\""), &[]).await;
    daemon.await_log("check `irc.net.password`; not trying again").await;
}

#[tokio::test]
async fn it_says_that_it_is_a_bot_and_answers_no_other_but_a_relay() {
    let (server, _daemon) = table(Flood::None, "relays = [\"bridge\"]").await;
    server.send(":s.t 005 dice BOT=B :are supported");
    server.await_line("MODE dice +B").await;
    server.send("@bot :other!o@h PRIVMSG #t :!1d1");
    server.send("@bot :bridge!b@h PRIVMSG #t :<dice> !2d1");
    server.send("@bot :bridge!b@h PRIVMSG #t :<Zed> !3d1");
    assert_eq!(server.await_replies(1).await, ["Zed: 3d1 [1, 1, 1] = 3"]);
}

#[tokio::test]
async fn on_twitch_the_broadcaster_and_moderators_have_rights_and_nobody_is_asked_for() {
    let server = ScriptedIrc::start(Flood::None).await;
    server.set_rule(|line| line.starts_with("USER").then(|| ":tmi.twitch.tv 001 dice :Welcome, GLHF!".into()));
    let _daemon = Daemon::ready(&server.settings()).await;
    let asked = std::time::Instant::now();
    assert!(server.ask("t", "!inline on").await.contains("saved"));
    assert!(server.ask("tam", "!inline off").await.contains("moderators may"));
    server.send("@mod=1 :tam!tam@h PRIVMSG #t :!inline off");
    assert!(server.await_replies(3).await[2].contains("saved"));
    assert!(asked.elapsed() >= Duration::from_secs(3), "Twitch takes 20 lines in 30 seconds");
    assert!(server.world().handled.iter().all(|line| !line.starts_with("WHO")));
}

/// The bot at its default pace.
async fn join(player: &IrcPlayer, server: &Server) -> Daemon {
    Daemon::ready(&player.settings("net", server.port).replace("lines_per_second = 0", "")).await
}

#[tokio::test]
#[ignore = "needs ircd-hybrid: run scripts/test"]
async fn hybrid_takes_five_players_help_at_once() {
    let server = Server::start("hybrid").await;
    let mut mira = IrcPlayer::on(server.port, None).await;
    let daemon = join(&mira, &server).await;
    let mut players = futures_util::future::join_all(PLAYERS.map(|_| mira.companion())).await;
    for player in &mut players {
        player.say("!help").await;
    }
    let mut replies = 0;
    while replies < players.len() {
        replies += usize::from(mira.message().await.1.starts_with('🎲'));
    }
    assert_eq!(daemon.metric(FAILURES).await, 0.0);
}

#[tokio::test]
#[ignore = "needs ircd-hybrid: run scripts/test"]
async fn hybrid_gets_plain_text_where_it_refuses_colours_and_no_secret_past_caller_id() {
    let server = Server::start("hybrid").await;
    let mut mira = IrcPlayer::on(server.port, None).await;
    let mut tam = mira.companion().await;
    mira.send(format!("MODE {} +c", mira.channel)).await;
    tam.line_with(" +c").await;
    let daemon = join(&mira, &server).await;
    for _ in 0..2 {
        tam.say("!2d1kh1").await;
        assert_eq!(tam.message().await.1, format!("🎲 {}: 2d1kh1 [~1~, 1] = 1", tam.name()));
    }
    assert_eq!(daemon.metric(FAILURES).await, 1.0);

    tam.send(format!("MODE {} +g", tam.name())).await;
    tam.say("!sr 1d20").await;
    assert!(tam.message().await.1.contains("nobody has the result"));
}
