//! What an operator does: systemd, reloads, logs, Prometheus, checks and restores.

use std::process::Stdio;

use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::net::UnixDatagram;
use tokio::process::Command;

use crate::cli::{Ran, run};
use crate::support::daemon::{Daemon, dicegate};
use crate::support::database::Site;
use crate::support::discord::{DiscordStandIn, TOKEN};
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::{self, Account, MatrixPlayer};
use crate::support::server::Server;
use crate::support::{Seat, http, soon, until};

const MONITORING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../monitoring");

#[tokio::test]
async fn systemd_hears_of_each_state_and_hands_over_a_secret() {
    let (site, mut discord) = (Site::on_sqlite().await, DiscordStandIn::start().await);
    site.add_settings(
        &DiscordStandIn::settings(discord.port)
            .replace(&format!("token = \"{TOKEN}\""), "token_file = \"secrets/discord\""),
    );
    std::fs::write(site.path().join("secrets_discord"), format!("{TOKEN}\n")).unwrap();
    let socket = UnixDatagram::bind(site.path().join("notify")).unwrap();
    let mut command = dicegate(site.path());
    command
        .env("NOTIFY_SOCKET", site.path().join("notify"))
        .env("WATCHDOG_USEC", "300000")
        .env("CREDENTIALS_DIRECTORY", site.path());
    let mut daemon = Daemon::spawn(site.folder.clone(), command).await;
    let await_state = async |state: &str| {
        let mut packet = [0; 100];
        while !String::from_utf8_lossy({
            let length = soon(state, socket.recv(&mut packet)).await.unwrap();
            &packet[..length]
        })
        .starts_with(state)
        {}
    };
    for state in ["READY=1", "WATCHDOG=1", "WATCHDOG=1"] {
        await_state(state).await;
    }
    daemon.hang_up();
    await_state("RELOADING=1").await;
    await_state("READY=1").await;
    tokio::select! {
        () = async { daemon.await_ready().await; discord.expect_quiet().await } => {}
        () = await_state("never") => {}
    }
    tokio::join!(daemon.stop(), await_state("STOPPING=1"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn systemd_is_reached_at_an_abstract_socket() {
    let (site, name) = (Site::on_sqlite().await, crate::support::unique("dicegate-notify"));
    let address = <std::os::unix::net::SocketAddr as std::os::linux::net::SocketAddrExt>::from_abstract_name(&name);
    let socket = std::os::unix::net::UnixDatagram::bind_addr(&address.unwrap()).unwrap();
    socket.set_nonblocking(true).unwrap();
    let socket = UnixDatagram::from_std(socket).unwrap();
    let mut command = dicegate(site.path());
    command.env("NOTIFY_SOCKET", format!("@{name}"));
    let _daemon = Daemon::spawn(site.folder.clone(), command).await;
    let mut packet = [0; 100];
    let length = soon("readiness", socket.recv(&mut packet)).await.unwrap();
    assert_eq!(&packet[..length], b"READY=1\n");
}

#[tokio::test]
async fn sqlite_is_not_written_during_the_turn_of_another_process() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    assert!(daemon.answer("macro add axe 1d1").await.starts_with("saved"));
    let before = site.documents().await;
    let turn = std::fs::File::open(site.path().join("state")).unwrap();
    turn.lock().unwrap();
    assert!(!daemon.answer("macro add bow 4d1").await.starts_with("saved"));
    assert_eq!(site.documents().await, before);
    turn.unlock().unwrap();
    assert!(daemon.answer("macro add bow 4d1").await.starts_with("saved"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run scripts/test"]
async fn postgres_is_trusted_by_the_systems_authorities_and_a_user_with_no_rights_is_told_the_fix() {
    let server = Server::start("postgres_with_tls").await;
    let site = Site::on_postgres_at(server.port).await;
    site.execute("CREATE USER guest; REVOKE CREATE ON SCHEMA public FROM PUBLIC").await;
    let file = site.path().join("dicegate.toml");
    let settings = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, settings.replace("//dice:", "//guest:")).unwrap();
    let daemon = Daemon::start_in(site.folder.clone(), &[]).await;
    daemon.await_log("make the user the database's owner").await;

    std::fs::write(&file, format!("{}?sslmode=verify-full\"", settings.trim_end().trim_end_matches('"'))).unwrap();
    let ran = site.run(&["check", "--connect"]).await;
    assert!(ran.status == 1 && ran.output.contains("UnknownIssuer"), "{ran:?}");
    let mut check = dicegate(site.path());
    check.args(["check", "--connect"]).env("SSL_CERT_FILE", server.folder.path().join("ca.pem"));
    let ran = Ran::from(check.output().await.unwrap());
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_reload_applies_what_changed_and_drops_nothing_else() {
    let (site, mut discord) = (Site::on_sqlite().await, DiscordStandIn::start().await);
    let (mut first, mut second, mut third) = (IrcPlayer::new().await, IrcPlayer::new().await, IrcPlayer::new().await);
    let (file, port) = (site.path().join("dicegate.toml"), irc::port("TEST_IRC_PORT"));
    let common = format!("{}{}", std::fs::read_to_string(&file).unwrap(), DiscordStandIn::settings(discord.port));
    site.add_settings(&format!("{}{}", DiscordStandIn::settings(discord.port), first.settings("one", port)));
    let mut daemon = site.daemon().await;

    std::fs::write(&file, format!("{common}[limits]\ndise = 5")).unwrap();
    daemon.hang_up();
    daemon.await_log("the old ones stay: dicegate.toml: `limits.dise` is not a setting").await;
    first.expect_quiet().await;

    second.bot = first.bot.clone();
    let two_channels = first.settings("one", port).replace("\"]", &format!("\", \"{}\"]", second.channel));
    let more = "[limits]\ndice = 5\n[[macros]]\npattern = \"bow\"\nreplacement = \"4d1\"\n";
    std::fs::write(&file, [&common, &two_channels, &third.settings("two", port), more].concat()).unwrap();
    daemon.hang_up();
    tokio::join!(second.line_with(" JOIN "), third.line_with(" JOIN "));
    assert_eq!([second.answer("!bow").await, third.answer("!bow").await], ["4d1 [1, 1, 1, 1] = 4"; 2]);
    assert!(discord.answer("!6d1").await.contains("limit of 5 dice"));
    assert_eq!(
        (daemon.log().matches("connected platform=\"irc\" name=\"one\"").count(), discord.world().identified.len()),
        (1, 1)
    );

    std::fs::write(&file, [common, two_channels].concat()).unwrap();
    daemon.hang_up();
    third.line_with(" QUIT ").await;
    until("the network to go", async || {
        daemon.get("/readyz").await == (200, "irc one: connected\ndiscord discord: connected\n".into())
    })
    .await;
    assert_eq!(daemon.metric("dicegate_reloads_total{result=\"refused\"}").await, 1.0);
    daemon.stop().await;
}

#[tokio::test]
async fn a_stop_finishes_the_replies_under_way() {
    let mut discord = DiscordStandIn::start().await;
    let mut daemon = Daemon::ready(&DiscordStandIn::settings(discord.port)).await;
    discord.world().refusals.push_back(crate::support::discord::Refusal::page(502));
    discord.say("!2d1").await;
    until("the first try", async || discord.world().refusals.is_empty()).await;
    daemon.stop().await;
    assert!(discord.hear().await.ends_with("= 2"));
}

#[tokio::test]
async fn the_log_can_be_json_and_holds_no_chat() {
    let ran = run("log = { format = \"json\", level = \"debug\" }", &[], b"1d6 # hush\nmacro add hush 1d6\n").await;
    let lines: Vec<Value> = ran.errors.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["level"] == "DEBUG" && line["place"] == "console") && !ran.errors.contains("hush"),
        "{ran:?}"
    );
}

#[tokio::test]
async fn init_writes_settings_that_pass_and_never_overwrites() {
    let site = Site::on_sqlite().await;
    site.output(&["init", "--config", "new.toml"]).await;
    assert!(site.output(&["check", "--config", "new.toml"]).await.contains("are valid"));
    let ran = site.run(&["init"]).await;
    assert!(ran.status == 1 && ran.errors.contains("dicegate.toml is there already"), "{ran:?}");
}

#[tokio::test]
#[ignore = "needs ngircd and Synapse: run scripts/test"]
async fn check_tries_each_platform_and_says_what_to_fix() {
    let (discord, bot, player) =
        (DiscordStandIn::start().await, Account::register("dice").await, IrcPlayer::new().await);
    let settings = [
        DiscordStandIn::settings(discord.port),
        bot.settings(matrix::port()),
        player.settings("one", irc::port("TEST_IRC_PORT")),
    ]
    .concat();
    let ran = run(&settings, &["check", "--connect"], b"").await;
    assert!(
        ran.status == 0 && ran.output.matches(": ok").count() == 4 && ran.output.contains("oauth2/authorize"),
        "{ran:?}"
    );
    let ran = run(
        &settings.replace(TOKEN, "wrong-4471").replace(matrix::PASSWORD, "wrong-4471"),
        &["check", "--connect"],
        b"",
    )
    .await;
    let fixes = ["set `discord.token`", "check `matrix.home.password`", "irc: one: ok"];
    assert!(
        ran.status == 1 && fixes.iter().all(|fix| ran.output.contains(fix)) && !ran.output.contains("wrong-4471"),
        "{ran:?}"
    );
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_restored_bot_is_signed_and_answers_in_its_encrypted_room() {
    let (old, new, mut player, bot) = (
        Site::on_sqlite().await,
        Site::on_sqlite().await,
        MatrixPlayer::encrypted().await,
        Account::register("dice").await,
    );
    [&old, &new].iter().for_each(|site| site.add_settings(&bot.settings(matrix::port())));
    let mut daemon = old.daemon().await;
    player.welcome(&bot).await;
    assert!(player.answer("!macro add bow 4d1").await.starts_with("saved"));
    let backup = new.path().join("backup.db");
    assert!(old.output(&["backup", backup.to_str().unwrap()]).await.contains("recovery keys"));
    daemon.kill().await;

    new.output(&["restore", "backup.db"]).await;
    let _daemon = new.daemon().await;
    assert_eq!(player.signed_devices(&bot).await, [true, true]);
    assert_eq!(player.answer("!bow").await, "4d1 [1, 1, 1, 1] = 4");
}

async fn promtool(arguments: &[&str], input: &str) {
    let mut command = Command::new("promtool");
    let mut child = command
        .current_dir(MONITORING)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
    let ran = Ran::from(child.wait_with_output().await.unwrap());
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[tokio::test]
#[ignore = "needs Prometheus: run scripts/test"]
async fn prometheus_accepts_the_metrics_and_the_rules_and_answers_every_query_of_the_dashboard() {
    let mut daemon = Daemon::ready("").await;
    daemon.ask("1d6").await;
    let metrics = daemon.get("/metrics").await.1;
    promtool(&["check", "metrics"], &metrics).await;
    promtool(&["test", "rules", "alerts.test.yml"], "").await;
    let (manual, alerts) = (include_str!("../../../docs/metrics.md"), include_str!("../../../monitoring/alerts.yml"));
    for name in metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
        assert!(manual.contains(&format!("`{name}")), "{name} is not in the manual");
    }
    for name in alerts.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with("dicegate_")) {
        assert!(metrics.contains(name), "an alert watches {name}, which does not exist");
    }

    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let target = daemon.monitor.trim_start_matches("http://");
    let settings = format!(
        "{{global: {{scrape_interval: 1s}}, scrape_configs: [{{job_name: dicegate, static_configs: [{{targets: ['{target}']}}]}}]}}"
    );
    std::fs::write(daemon.folder.path().join("prometheus.yml"), settings).unwrap();
    let mut command = Command::new("prometheus");
    command.args([
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=series",
        &format!("--web.listen-address=127.0.0.1:{port}"),
    ]);
    let _prometheus =
        command.current_dir(daemon.folder.path()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();

    let dashboard: Value = serde_json::from_str(include_str!("../../../monitoring/dashboard.json")).unwrap();
    let targets = dashboard["panels"].as_array().unwrap().iter().flat_map(|panel| panel["targets"].as_array().unwrap());
    for (index, query) in
        targets.map(|target| target["expr"].as_str().unwrap().replace("$__rate_interval", "1m")).enumerate()
    {
        let url =
            url::Url::parse_with_params(&format!("http://127.0.0.1:{port}/api/v1/query"), [("query", &query)]).unwrap();
        until(&query, async || {
            daemon.ask("1d6").await;
            let Ok(response) = http().get(url.clone()).send().await else { return false };
            let value = response.json::<Value>().await.unwrap_or_default()["data"]["result"][0]["value"][1].clone();
            // The first panel is the rate of rolls.
            value
                .as_str()
                .and_then(|value| value.parse::<f64>().ok())
                .is_some_and(|value| value > 0.0 || (index > 0 && value == 0.0))
        })
        .await;
    }
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn on_irc_a_twin_is_refused_a_loss_is_counted_and_a_kick_is_mended() {
    let (site, mut mira) = (Site::on_sqlite().await, IrcPlayer::new().await);
    site.add_settings(&mira.settings("one", irc::port("TEST_IRC_PORT")));
    let (daemon, channel, bot) = (site.daemon().await, mira.channel.clone(), mira.bot.clone());
    let twin = site.run(&[]).await;
    assert!(twin.status == 78 && twin.errors.contains("another dicegate already runs irc.one"), "{twin:?}");

    mira.send(format!("PRIVMSG {bot} :!macro add plan 1d7")).await;
    assert!(mira.hear_private().await.contains("saved"));
    assert!(mira.answer("!forgetme confirm").await.contains("1 macro") && site.documents().await.is_empty());

    mira.send(format!("KICK {channel} {bot}")).await;
    mira.line_with(" KICK ").await;
    mira.line_with(" JOIN ").await;
    mira.send(format!("MODE {channel} +m")).await;
    mira.say("!1d6").await;
    until("the loss", async || daemon.metric("dicegate_send_failures_total{platform=\"irc\"}").await == 1.0).await;
}
