//! The console, and the monitoring beside it.

use crate::cli::run;
use crate::conversation;
use crate::support::Seat;
use crate::support::daemon::Daemon;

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
    assert_eq!((ran.status, ran.errors.lines().count(), lines.len()), (0, 1, 3_008));
    assert!(ran.errors.ends_with("dicegate.toml configures no platform, so only the console is open\n"));
    assert_eq!(lines[0], "🎲 mira, fire: 2d1 [1, 1] = 2");
    assert!(lines[1].contains("`!1d20+5 attack`") && lines[2].contains("tilttek"), "{lines:?}");
    assert_eq!(lines[3_004..], ["🎲 mira:", "• 1d1 [1] + 1 = 2", "• 1d1 [1] + 1 = 2", "• 1d1 [1] + 1 = 2"]);
}

#[tokio::test]
async fn the_limit_on_length_holds() {
    let mut daemon = Daemon::ready("").await;
    let of_length = |length: usize| format!("!1d1 # {}", "é".repeat(length - 6));
    assert!(daemon.answer(&of_length(4_000)).await.ends_with("1d1 [1] = 1"));
    for length in [4_001, 3_000_000] {
        let reply = daemon.answer(&of_length(length)).await;
        assert!(reply.ends_with("the limit of 4,000 characters in a command.") && reply.len() < 250, "{reply}");
    }
    daemon.expect_quiet().await;
}

#[tokio::test]
async fn limits_are_settings() {
    let mut daemon =
        Daemon::ready("[limits]\ndice = 5\nsides = 20\nrepeats = 2\nnesting = 1\ncommand_characters = 12").await;
    assert_eq!(daemon.answer("(5d1)").await, "(5d1 [1, 1, 1, 1, 1]) = 5");
    for (roll, limit) in [
        ("6d1", "5 dice in a command"),
        ("2#3d1", "5 dice in a command"),
        ("d21", "20 sides on a die"),
        ("3#d1", "2 repeats in a command"),
        ("((d1))", "1 levels of nesting"),
        ("1d1+1+1+1+1+1", "12 characters in a command"),
    ] {
        let reply = daemon.answer(roll).await;
        assert!(reply.ends_with(&format!("the limit of {limit}.")), "{reply}");
    }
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
