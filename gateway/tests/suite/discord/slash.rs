//! The daemon's own commands as slash commands.

use serde_json::Value;

use super::table;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::*;

async fn slash(seat: &mut DiscordStandIn, command: &str, fields: &[(&str, &str)]) -> String {
    seat.slash(command, fields).await;
    seat.hear().await
}

/// A command or an option, with all that lies under it.
fn family(declared: &Value) -> Vec<&Value> {
    [declared].into_iter().chain(declared["options"].as_array().into_iter().flatten().flat_map(family)).collect()
}

#[tokio::test]
async fn every_command_is_registered_whole_and_described_in_french() {
    let (mira, daemon) = table("").await;
    let commands = mira.commands().await;
    let names = "r roll rr rrr help dialect prefix lang inline settings macro translate odds template char dbroll dbd \
                 gm sr blind again history stats init table deck systems mydata forgetme undo link unlink mute";
    for name in names.split(' ') {
        assert!(commands.iter().any(|command| command["name"] == name), "/{name} is missing");
    }
    for declared in commands.iter().flat_map(family) {
        let descriptions = [&declared["description"], &declared["description_localizations"]["fr"]];
        assert!(descriptions.iter().all(|text| text.as_str().is_some_and(|text| !text.ends_with('…'))), "{declared}");
    }
    daemon.await_log("registered").await;
    assert!(!daemon.log().contains("left out"));
}

#[tokio::test]
async fn a_roll_has_a_button_that_rolls_for_anybody_even_after_a_restart() {
    let (mut mira, mut daemon) = table("").await;
    assert_eq!(slash(&mut mira, "roll", &[("roll", "2d1")]).await, "🎲 Mira: 2d1 [1, 1] = 2");
    mira.slash("r", &[("roll", "3d1>1 # @everyone")]).await;
    let post = mira.post().await;
    let rolled = "@\u{200b}everyone: 3d1>1 [1✓, 1✓, 1✓] (3 at 1 or more, as in Roll20) = 3";
    assert_eq!(post.text(), format!("🎲 Mira, {rolled}"));
    daemon.stop().await;
    assert!(!daemon.log().contains("interaction-token"));

    let daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    let mut tam = mira.companion();
    tam.press(&post);
    assert_eq!(tam.hear().await, format!("🎲 Tam, {rolled}"));
}

#[tokio::test]
async fn slash_commands_work_without_the_content_intent() {
    let mut mira = DiscordStandIn::start().await;
    mira.world().withholds_message_content = true;
    let _daemon = Daemon::ready(&DiscordStandIn::settings(mira.port)).await;
    assert_eq!(slash(&mut mira, "r", &[("roll", "1d1")]).await, "🎲 Mira: 1d1 [1] = 1");
    for (command, fields) in [("help", &[][..]), ("blind", &[("roll", "1d1")])] {
        let hints = slash(&mut mira, command, fields).await;
        assert!(hints.contains("`/") && !hints.contains("`!"), "{hints}");
    }
}

#[tokio::test]
async fn text_commands_work_when_slash_commands_cannot_be_registered() {
    let mut mira = DiscordStandIn::start().await;
    mira.world().unknown_routes.push("/commands");
    let daemon = Daemon::ready(&DiscordStandIn::settings(mira.port)).await;
    daemon.await_log("cannot register slash commands: Discord answered 404").await;
    mira.expect_quiet().await;
}

#[tokio::test]
async fn a_player_over_the_limit_is_told_once_and_then_only_acknowledged() {
    let (mut mira, _daemon) = table("limits.user_commands_per_minute = 1\n").await;
    slash(&mut mira, "r", &[("roll", "1d1")]).await;
    assert!(slash(&mut mira, "r", &[("roll", "1d1")]).await.contains("over the limit"));
    let third = mira.slash("r", &[("roll", "1d1")]).await;
    mira.await_stage(&third, Stage::Dismissed).await;
}

#[tokio::test]
async fn statistics_dice_characters_and_macros_are_completed() {
    let (mut mira, _daemon) = table("").await;
    for name in ["Force", "Agilité"] {
        slash(&mut mira, "template stat", &[("name", name)]).await;
    }
    slash(&mut mira, "template roll", &[("roll", "1d1+$")]).await;
    slash(&mut mira, "char create", &[("name", "Ayla"), ("values", "Force 3, Agilité 2")]).await;
    slash(&mut mira, "char die", &[("name", "Épée"), ("roll", "2d1")]).await;
    slash(&mut mira, "macro add", &[("pattern", "smite"), ("replacement", "4d1")]).await;

    assert_eq!(mira.suggestions("dbroll", &[("statistic", "")]).await, ["Force", "Agilité"]);
    assert_eq!(mira.suggestions("dbd", &[("name", "epe")]).await, ["Épée"]);
    assert_eq!(mira.suggestions("dbroll", &[("character", "ay")]).await, ["Ayla"]);
    assert_eq!(mira.suggestions("macro rm", &[("macro", "sm")]).await, ["smite"]);
    for (command, field, total) in [("dbroll", ("statistic", "Force"), 4), ("dbd", ("name", "Épée"), 2)] {
        let reply = slash(&mut mira, command, &[field]).await;
        assert!(reply.ends_with(&format!(" = {total}")), "{reply}");
    }
}

#[tokio::test]
async fn a_file_is_exported_and_imported_by_a_moderator_alone() {
    let (mut mira, _daemon) = table("").await;
    slash(&mut mira, "macro add", &[("pattern", "smite"), ("replacement", "4d1")]).await;
    mira.slash("macro export", &[]).await;
    let file = mira.post().await.file.unwrap();
    let file = format!("{}:{}", file.name, String::from_utf8(file.bytes).unwrap());

    let mut annex = mira.seat_in(OTHER_CHANNEL);
    let mut tam = annex.companion();
    slash(&mut tam, "macro import", &[("file", &file)]).await;
    assert!(!slash(&mut annex, "r", &[("roll", "smite")]).await.ends_with(" = 4"));
    slash(&mut annex, "macro import", &[("file", &file)]).await;
    assert!(slash(&mut annex, "r", &[("roll", "smite")]).await.ends_with(" = 4"));
}

#[tokio::test]
async fn a_secret_roll_goes_to_the_player_and_the_game_master_and_not_to_the_channel() {
    let (mut mira, _daemon) = table("").await;
    let mut tam = mira.companion();
    assert!(slash(&mut mira, "gm add", &[("player", TAM.id)]).await.contains("Tam"));
    mira.slash("sr", &[("roll", "1d1+4241")]).await;
    assert!(mira.hear().await.contains("4242") && tam.hear_private().await.contains("4242"));
    tam.post().await;
    let public = tam.post().await.body.to_string();
    assert!(!public.contains("424"), "{public}");
}
