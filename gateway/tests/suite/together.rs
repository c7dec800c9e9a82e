//! One process on every platform at once.

use crate::support::daemon::Daemon;
use crate::support::discord::DiscordStandIn;
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::{self, Account, MatrixPlayer};
use crate::support::relay::Relay;
use crate::support::{Seat, until};

#[tokio::test]
#[ignore = "needs ngircd and Synapse: run scripts/test"]
async fn all_four_answer_while_another_network_is_down() {
    let (mut on_irc, mut on_matrix, mut on_discord) =
        (IrcPlayer::new().await, MatrixPlayer::new().await, DiscordStandIn::start().await);
    let (bot, down) = (Account::register("dice").await, Relay::to(irc::port("TEST_IRC_PORT")).await);
    let settings = [
        on_irc.settings("up", irc::port("TEST_IRC_PORT")),
        on_irc.settings("down", down.port),
        bot.settings(matrix::port()),
        DiscordStandIn::settings(on_discord.port),
    ];
    let mut daemon = Daemon::start(&settings.concat(), &["run", "--console"]).await;
    let state = "irc down: not connected\nirc up: connected\nmatrix home: connected\ndiscord discord: connected\n";
    until("three connections", async || daemon.get("/readyz").await == (503, state.into())).await;
    on_matrix.welcome(&bot).await;

    daemon.expect_quiet().await;
    // The end of the console's input does not stop the platforms.
    daemon.close_input();
    tokio::join!(on_irc.expect_quiet(), on_matrix.expect_quiet(), on_discord.expect_quiet());
    for platform in ["console", "irc", "matrix", "discord"] {
        assert_eq!(
            daemon.metric(&format!("dicegate_rolls_total{{platform=\"{platform}\",dialect=\"diceparser\"}}")).await,
            1.0
        );
    }
    assert_eq!(daemon.get("/healthz").await.0, 200);
    daemon.stop().await;
}

#[tokio::test]
#[ignore = "needs ngircd and Synapse: run scripts/test"]
async fn two_platforms_answer_while_the_third_is_stalled() {
    let (mut on_irc, mut on_matrix, mut on_discord) =
        (IrcPlayer::new().await, MatrixPlayer::new().await, DiscordStandIn::start().await);
    let (to_irc, to_matrix) = (Relay::to(irc::port("TEST_IRC_PORT")).await, Relay::to(matrix::port()).await);
    let bot = Account::register("dice").await;
    to_irc.set_up(true);
    to_matrix.set_up(true);
    let settings =
        [on_irc.settings("net", to_irc.port), bot.settings(to_matrix.port), DiscordStandIn::settings(on_discord.port)];
    let _daemon = Daemon::ready(&settings.concat()).await;
    on_matrix.welcome(&bot).await;

    to_matrix.stall();
    on_matrix.say("!2d1").await;
    tokio::join!(on_irc.expect_quiet(), on_discord.expect_quiet());
    to_irc.stall();
    to_matrix.set_up(true);
    on_irc.say("!3d1").await;
    assert!(on_matrix.hear().await.ends_with(" = 2"));
    tokio::join!(on_matrix.expect_quiet(), on_discord.expect_quiet());
    to_irc.set_up(true);
    assert!(on_irc.hear().await.ends_with(" = 3"));
}
