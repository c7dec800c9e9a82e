//! The console, and the monitoring beside it.

use crate::cli::run;
use crate::conversation;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::scene::whole_reply;

#[tokio::test]
async fn holds_the_conversation() {
    let mut daemon = Daemon::ready("").await;
    conversation::hold(&mut daemon).await;
    daemon.stop().await;
}

#[tokio::test]
async fn with_no_settings_it_answers_all_its_input_and_ends() {
    let input = [b"2d1 fire\r\nhello\n\n\xe9t\xe9\nhelp\n".as_slice(), &b"1d1\n".repeat(3_000), b"!r 3#1d1+1"].concat();
    let ran = run("", &[], &input).await;
    let lines: Vec<_> = ran.output.lines().collect();
    assert_eq!((ran.status, ran.errors.lines().count(), lines.len()), (0, 1, 3_007));
    assert!(ran.errors.ends_with("dicegate.toml configures no platform, so only the console is open\n"));
    assert_eq!(lines[0], "🎲 mira, fire: 2d1 [1, 1] = 2");
    assert!(lines[1].contains("`!1d20+5 attack`") && lines[2].contains("`!set Dex 3`"), "{lines:?}");
    assert_eq!(lines[3_004..], ["🎲 mira: 1d1 [1] + 1 = 2", "• 1d1 [1] + 1 = 2", "• 1d1 [1] + 1 = 2"]);
}

#[tokio::test]
async fn metrics_count_rolls_by_dialect() {
    let mut daemon = Daemon::ready("").await;
    let rolls = |dialect| format!("dicegate_rolls_total{{platform=\"console\",dialect=\"{dialect}\"}}");
    assert_eq!(daemon.metric(&rolls("kraken")).await, 0.0);
    for roll in ["!r 1d6", "!r 2d6", "/r 1d6", "!r 1d"] {
        daemon.ask(&format!("{roll}+")).await;
        daemon.ask(roll).await;
    }
    assert_eq!([daemon.metric(&rolls("kraken")).await, daemon.metric(&rolls("roll20")).await], [3.0, 1.0]);
    assert_eq!(daemon.metric("dicegate_command_duration_seconds_bucket{le=\"+Inf\"}").await, 8.0);
    assert_eq!(daemon.metric("dicegate_adapter_connected{platform=\"console\",name=\"console\"}").await, 1.0);
    assert_eq!([daemon.get("/healthz").await.0, daemon.get("/nothing").await.0], [200, 404]);
}

#[tokio::test]
async fn the_last_roll_outlives_a_restart_unless_no_roll_is_to_be_kept() {
    for (settings, is_kept) in [("", true), ("history.days = 0", false)] {
        let mut daemon = Daemon::ready(settings).await;
        whole_reply(&mut daemon, "!1d1+1233").await;
        assert!(whole_reply(&mut daemon, "!again").await.contains("1234"));
        daemon.stop().await;
        let mut daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
        assert_eq!(whole_reply(&mut daemon, "!again").await.contains("1234"), is_kept, "{settings}");
    }
}
