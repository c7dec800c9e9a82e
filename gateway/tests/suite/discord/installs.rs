//! The bot where only a user has installed it, and what the developer portal may have wrong.

use dicegate_adapters::{Adapter, Failure, Rights};
use serde_json::json;

use super::adapter::{Running, adapter, reply};
use super::table;
use crate::support::daemon::Daemon;
use crate::support::discord::*;
use crate::support::{Seat, bench};

#[tokio::test]
async fn a_user_who_has_installed_it_rolls_in_a_group_and_in_a_foreign_server() {
    let (mira, _daemon) = table("").await;
    for channel in [GROUP, FOREIGN_CHANNEL] {
        let mut mira = mira.seat_in(channel);
        let mut tam = mira.companion();
        mira.slash("r", &[("roll", "2d1")]).await;
        assert!(tam.hear().await.ends_with(": 2d1 [1, 1] = 2"));
        mira.post().await;

        let secret = mira.slash("sr", &[("roll", "1d1+4241")]).await;
        assert!(mira.hear().await.contains("4242"));
        assert!(!tam.hear().await.contains("424") && !mira.shows_options(&secret));
    }
    assert!(mira.world().requests_for("/channels").is_empty());
}

#[tokio::test]
async fn a_group_is_not_private_and_only_its_owner_manages_it() {
    let (mira, mut adapter) = Running::start().await;
    mira.world().commands = vec![json!({ "name": "go", "options": [] })];
    let mira = mira.seat_in(GROUP);
    for (seat, rights, other) in
        [(&mira, Rights::Channel, "discord:32"), (&mira.companion(), Rights::Player, "discord:30")]
    {
        seat.slash("go", &[]).await;
        let message = adapter.next().await;
        assert_eq!((message.place.as_str(), message.rights), ("discord:@me/60", rights));
        assert!(!message.private && message.menu_only);
        assert!(message.responder.whisper(&bench::player(other), &reply("secret")).await.is_err());
    }
}

#[tokio::test]
async fn an_application_that_users_may_not_install_keeps_its_commands_in_servers() {
    let mira = DiscordStandIn::start().await;
    mira.world().forbids_user_installs = true;
    let daemon = Daemon::ready(&DiscordStandIn::settings(mira.port)).await;
    assert_eq!(mira.commands().await[0]["integration_types"], json!([0]));
    daemon.await_log("tick User Install").await;
}

#[tokio::test]
async fn a_refused_registration_is_logged_with_the_command_and_the_field() {
    let mira = DiscordStandIn::start().await;
    let complaint = json!({ "_errors": [{ "code": "BASE_TYPE_BAD_LENGTH", "message": "Must be shorter." }] });
    mira.world().command_errors = Some(json!({ "0": { "options": { "1": { "name": complaint } } } }));
    let daemon = Daemon::ready(&DiscordStandIn::settings(mira.port)).await;
    daemon.await_log("cannot register").await;
    let name = mira.world().requests_for("PUT")[0][0]["name"].as_str().unwrap().to_owned();
    assert!(daemon.log().contains(&format!("/{name}.options.1.name: Must be shorter.")));
}

#[tokio::test]
async fn an_endpoint_that_takes_the_slash_commands_fails_the_check_and_is_logged() {
    let discord = DiscordStandIn::start().await;
    discord.world().interactions_endpoint = Some("https://old.example.org/interactions");
    let probed = adapter(&discord).probe().await;
    assert!(matches!(probed, Err(Failure::Lasting(cause)) if cause.contains("Interactions Endpoint URL")));
    Daemon::ready(&DiscordStandIn::settings(discord.port)).await.await_log("Interactions Endpoint URL").await;
}
