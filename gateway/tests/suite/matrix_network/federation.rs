//! Two homeservers.

use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer};
use crate::support::relay::Relay;
use crate::support::server::{Server, free_port};

/// A homeserver's name is the address of the relay through which the other reaches it.
async fn federated() -> ([Server; 2], [Relay; 2]) {
    let ports = [free_port().await, free_port().await];
    let relays = [Relay::to(ports[0]).await, Relay::to(ports[1]).await];
    relays.iter().for_each(|relay| relay.set_up(true));
    let name = |index: usize| format!("127.0.0.1:{}", relays[index].port);
    let start =
        |own: usize| Server::start_with("federated_synapse", vec![ports[own].to_string(), name(own), name(1 - own)]);
    (tokio::join!(start(0), start(1)).into(), relays)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_player_of_another_server_is_answered_in_an_encrypted_room_even_late() {
    let ([near, far], [way_in, _way_out]) = federated().await;
    let (mut mira, bot) = (MatrixPlayer::encrypted_on(far.port).await, Account::register_on(near.port, "dice").await);
    let daemon = Daemon::ready(&format!("{}invites_from = [\"*\"]", bot.settings(near.port))).await;
    mira.say("!1d1 # before the invitation").await;
    mira.welcome(&bot).await;
    mira.expect_quiet().await;
    assert!(mira.answer("!sr 2d1").await.contains("Mira"));
    assert!(mira.hear_private().await.contains("2d1 [1, 1] = 2"));

    let mut tam = mira.companion_on(near.port).await;
    tam.expect_quiet().await;
    mira.hear().await;
    mira.expect_quiet().await;
    tam.hear().await;
    way_in.stall();
    mira.say("!3d1 # late").await;
    tam.expect_quiet().await;
    way_in.set_up(true);
    assert_eq!(tam.hear().await, "🎲 Mira, late: 3d1 [1, 1, 1] = 3");
    tam.expect_quiet().await;
    assert_eq!(daemon.metric("dicegate_rolls_total{platform=\"matrix\",dialect=\"diceparser\"}").await, 7.0);
}
