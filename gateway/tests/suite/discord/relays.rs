//! Bridges and proxies, which speak for players as bots and webhooks.

use serde_json::{Value, json};

use crate::conversation::UNHURRIED;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::*;

const BRIDGE: &str = "800";
const WEBHOOK: &str = "801";

async fn bridged() -> (DiscordStandIn, Daemon) {
    let discord = DiscordStandIn::start().await;
    let settings = format!("{UNHURRIED}{}relays = [{BRIDGE}, {WEBHOOK}]\n", DiscordStandIn::settings(discord.port));
    (discord, Daemon::ready(&settings).await)
}

/// It has the moderators' role, which its players must not get.
fn bot(id: &str) -> Value {
    json!({ "author": { "id": id, "username": "bridge", "bot": true } })
}

fn webhook(id: &str, name: &str) -> Value {
    json!({ "author": { "id": id, "username": name, "bot": true }, "webhook_id": id, "member": null })
}

#[tokio::test]
async fn listed_bots_and_webhooks_speak_for_players_who_have_no_rights() {
    let (mut mira, _daemon) = bridged().await;
    for (text, sender) in [
        ("[irc] <Ann> !2d1", bot(BRIDGE)),
        ("**<Ann>** !2d1", bot(BRIDGE)),
        ("!2d1", webhook(WEBHOOK, "Ann")),
        ("!2d1", webhook(WEBHOOK, "[irc] <Ann>")),
        ("<Ann> !2d1", webhook(WEBHOOK, "IRC")),
        ("!2d1", merged(webhook("802", "Ann"), json!({ "application_id": BRIDGE }))),
    ] {
        mira.write(text, sender);
        assert_eq!(mira.hear().await, "🎲 Ann: 2d1 [1, 1] = 2", "{text}");
    }
    mira.write("<Ann> !prefix ?", bot(BRIDGE));
    mira.post().await;
    mira.write("<Ann> !2d1", bot("803"));
    mira.write("!2d1", webhook("802", "Ann"));
    mira.write("!2d1", bot(BRIDGE));
    mira.expect_quiet().await;
}

#[tokio::test]
async fn a_relayed_player_keeps_their_own_data_and_cannot_type_their_way_to_anothers() {
    let (mut mira, _daemon) = bridged().await;
    mira.write("!macro my add bow 7d1", webhook(WEBHOOK, "Ann"));
    mira.post().await;
    for (text, name, has_macro) in [("!r bow", "ann", true), ("!r bow", "Bob", false), ("<Ann> !r bow", "Bob", false)] {
        mira.write(text, webhook(WEBHOOK, name));
        assert_eq!(mira.hear().await.ends_with(" = 7"), has_macro, "{text} from {name}");
    }
}

#[tokio::test]
async fn its_own_relayed_words_get_no_answer() {
    let (mut mira, _daemon) = bridged().await;
    mira.ask("!inline on").await;
    mira.write("[irc] <dice> 🎲 Tam, then [[1d6]]: 1d20 [3] = 3", bot(BRIDGE));
    mira.write("[irc] <dice> • and [[1d6]]", bot(BRIDGE));
    mira.write("and [[1d6]]", webhook(WEBHOOK, BOT.username));
    mira.expect_quiet().await;
}

#[tokio::test]
async fn a_proxys_copy_is_rolled_only_if_its_original_was_not() {
    let (mut mira, _daemon) = bridged().await;
    let proxy = |mira: &DiscordStandIn, typed: &str, copy: &str| {
        let original = mira.write(typed, Value::Null);
        mira.write(copy, webhook(WEBHOOK, "Snee"));
        mira.world().dispatch("MESSAGE_DELETE", json!({ "id": original["id"], "channel_id": CHANNEL }));
    };
    proxy(&mira, "snee: !2d1", "!2d1");
    assert_eq!(mira.hear().await, "🎲 Snee: 2d1 [1, 1] = 2");
    proxy(&mira, "!3d1", "!3d1");
    assert_eq!(mira.hear().await, "🎲 Mira: 3d1 [1, 1, 1] = 3");

    // Nothing is deleted when a bridged player happens to ask for the same.
    assert_eq!(mira.ask("!1d1").await, "🎲 Mira: 1d1 [1] = 1");
    mira.write("!1d1", webhook(WEBHOOK, "Ann"));
    assert_eq!(mira.hear().await, "🎲 Ann: 1d1 [1] = 1");
}
