//! Places, rights, private messages and files.

use dicegate_adapters::{Addressing, File, Rights};
use serde_json::{Value, json};

use super::adapter::{Running, reply};
use crate::support::Seat;
use crate::support::bench;
use crate::support::discord::*;

const MANAGE_CHANNELS: &str = "16";

async fn rights(seat: &DiscordStandIn, adapter: &mut Running) -> Rights {
    seat.write("hello", Value::Null);
    adapter.next().await.rights
}

#[tokio::test]
async fn a_thread_lies_within_its_channel_and_a_channel_within_its_server() {
    let (mira, mut adapter) = Running::start().await;
    let thread = |id, archived| {
        let state = json!({ "archived": archived });
        json!({ "id": id, "guild_id": SERVER, "type": 11, "parent_id": OTHER_CHANNEL, "thread_metadata": state })
    };
    mira.world().dispatch("THREAD_CREATE", thread("24", false));
    mira.world().dispatch("THREAD_UPDATE", thread("24", true));
    mira.world().dispatch("THREAD_UPDATE", thread("24", false));
    mira.world().dispatch("THREAD_LIST_SYNC", json!({ "guild_id": SERVER, "threads": [thread("25", false)] }));
    for (channel, within) in [
        (CHANNEL, &["discord:10"][..]),
        (THREAD, &["discord:10/20", "discord:10"]),
        ("24", &["discord:10/22", "discord:10"]),
        ("25", &["discord:10/22", "discord:10"]),
    ] {
        mira.seat_in(channel).say("hello").await;
        let message = adapter.next().await;
        assert_eq!((message.place.to_string(), message.private), (format!("discord:10/{channel}"), false));
        assert_eq!(message.within.iter().map(|place| place.as_str()).collect::<Vec<_>>(), within);
    }

    mira.companion().in_private().say("hello").await;
    let message = adapter.next().await;
    assert_eq!((message.place.as_str(), message.within.len(), message.private), ("discord:@me/732", 0, true));
    assert_eq!((message.rights, message.addressing), (Rights::Channel, Addressing::Direct));
}

#[tokio::test]
async fn rights_follow_the_roles_and_the_owner_as_they_change() {
    let (mira, mut adapter) = Running::start().await;
    let tam = mira.companion();
    assert_eq!([rights(&mira, &mut adapter).await, rights(&tam, &mut adapter).await], [Rights::Server, Rights::Player]);
    let role = |id, permissions| json!({ "guild_id": SERVER, "role": { "id": id, "permissions": permissions } });
    for (event, data, expected) in [
        ("GUILD_ROLE_UPDATE", role(PLAYERS_ROLE, MANAGE_CHANNELS), Rights::Channel),
        ("GUILD_ROLE_UPDATE", role(PLAYERS_ROLE, "8"), Rights::Server),
        ("GUILD_ROLE_DELETE", json!({ "guild_id": SERVER, "role_id": PLAYERS_ROLE }), Rights::Player),
        ("GUILD_ROLE_UPDATE", role(SERVER, MANAGE_CHANNELS), Rights::Channel),
        ("GUILD_ROLE_UPDATE", role(SERVER, "3072"), Rights::Player),
        ("GUILD_UPDATE", json!({ "id": SERVER, "owner_id": TAM.id }), Rights::Server),
        ("GUILD_DELETE", json!({ "id": SERVER }), Rights::Player),
    ] {
        mira.world().dispatch(event, data.clone());
        assert_eq!(rights(&tam, &mut adapter).await, expected, "after {event} {data}");
    }
}

#[tokio::test]
async fn a_channels_overwrites_apply_in_discords_order_and_to_its_threads() {
    let (mira, mut adapter) = Running::start().await;
    let tam = mira.companion();
    let allow = |id: &str| json!({ "id": id, "type": u8::from(id == TAM.id), "allow": MANAGE_CHANNELS, "deny": "0" });
    let deny = |id: &str| merged(allow(id), json!({ "allow": "0", "deny": MANAGE_CHANNELS }));
    for (overwrites, expected) in [
        (json!([allow(SERVER)]), Rights::Channel),
        (json!([deny(PLAYERS_ROLE), allow(SERVER)]), Rights::Player),
        (json!([allow(PLAYERS_ROLE), deny(SERVER)]), Rights::Channel),
        (json!([deny(TAM.id), allow(PLAYERS_ROLE)]), Rights::Player),
        (json!([allow(TAM.id), deny(PLAYERS_ROLE)]), Rights::Channel),
        (json!([allow(KEEPERS_ROLE)]), Rights::Player),
    ] {
        let channel = json!({ "id": CHANNEL, "guild_id": SERVER, "type": 0, "permission_overwrites": overwrites });
        mira.world().dispatch("CHANNEL_UPDATE", channel);
        for (channel, expected) in [(CHANNEL, expected), (THREAD, expected), (OTHER_CHANNEL, Rights::Player)] {
            assert_eq!(rights(&tam.seat_in(channel), &mut adapter).await, expected, "{overwrites} in {channel}");
        }
    }
}

#[tokio::test]
async fn a_whisper_reaches_one_player_or_nobody() {
    let (mut mira, mut adapter) = Running::start().await;
    let mut tam = mira.companion();
    mira.say("hello").await;
    let responder = adapter.next().await.responder;
    for (player, text) in [("discord:32", "one"), ("discord:30", "two"), ("discord:32", "three")] {
        responder.whisper(&bench::player(player), &reply(text)).await.unwrap();
    }
    assert_eq!([tam.hear_private().await, tam.hear_private().await], ["🎲 one", "🎲 three"]);
    assert_eq!(mira.hear_private().await, "🎲 two");
    assert_eq!(mira.world().requests_for("/users/@me/channels").len(), 2);

    tam.close_direct_messages();
    let refusal = responder.whisper(&bench::player("discord:32"), &reply("secret")).await.unwrap_err();
    assert_eq!(refusal.0, "the player does not take direct messages from the bot");
    assert!(responder.whisper(&bench::player("irc:net/32"), &reply("secret")).await.is_err());
    responder.send(&reply("public")).await.unwrap();
    assert_eq!([mira.hear().await, tam.hear().await], ["🎲 public", "🎲 public"]);
}

#[tokio::test]
async fn players_are_found_by_mention_id_or_name_and_bots_are_nobody() {
    let (mut mira, mut adapter) = Running::start().await;
    mira.say(&format!("hello {} and <@{BOT_ID}>", mira.companion().mention())).await;
    mira.say("hello").await;
    let (named, unnamed) = (adapter.next().await, adapter.next().await);
    let find = async |message: &dicegate_adapters::Message, name| {
        message.responder.find(name).await.map(|player| format!("{} {}", player.id, player.name))
    };
    for name in ["<@32>", "<@!32>", "32", "tam", "@Tam", "TAM_O"] {
        assert_eq!(find(&named, name).await.as_deref(), Some("discord:32 Tam"), "{name}");
    }
    for name in ["<@900>", "dicegate", "<@&41>", "<@33>", "Zed", ""] {
        assert_eq!([find(&named, name).await, find(&unnamed, name).await], [None, None], "{name}");
    }
    assert_eq!(find(&unnamed, "mira").await.as_deref(), Some("discord:30 Mira"));
    assert_eq!(find(&unnamed, "32").await.as_deref(), Some("discord:32 Tam"));

    mira.world().unknown_routes.push("/members/");
    assert_eq!([find(&unnamed, "<@32>").await, find(&unnamed, "32").await], [Some("discord:32 32".into()), None]);
}

#[tokio::test]
async fn an_attachment_is_read_within_its_bound_and_from_discord_alone() {
    let (mira, mut adapter) = Running::start().await;
    let first = mira.attach("macros.json", b"0123456789", "import");
    mira.write("import", json!({ "type": 19, "referenced_message": first }));
    for responder in [adapter.next().await.responder, adapter.next().await.responder] {
        let whole = File { name: "macros.json".into(), bytes: b"0123456789".to_vec() };
        assert_eq!(responder.attachment(10).await.unwrap(), Some(whole));
        assert_eq!(responder.attachment(3).await.unwrap().unwrap().bytes, b"0123");
    }
    mira.write("import", Value::Null);
    assert_eq!(adapter.next().await.responder.attachment(10).await.unwrap(), None);

    // Both addresses lead to the stand-in's file: one under another host name, and one by a redirection.
    let url = first["attachments"][0]["url"].as_str().unwrap();
    for (url, refusal) in [
        (url.replace("127.0.0.1", "localhost"), "the file is not on Discord's servers"),
        (url.replace("attachments/", "attachments/moved-"), "Discord answered 302"),
    ] {
        mira.write("import", json!({ "attachments": [{ "id": "1", "filename": "a.json", "url": url }] }));
        assert_eq!(adapter.next().await.responder.attachment(10).await.unwrap_err().0, refusal);
    }
}

#[tokio::test]
async fn a_file_goes_with_its_reply_unless_the_bot_may_not_attach_files() {
    let (mut mira, mut adapter) = Running::start().await;
    mira.say("export").await;
    let (responder, mut export) = (adapter.next().await.responder, reply("here it is"));
    let bytes: Vec<u8> = (0..=255).chain(*b"\r\n--\r\n").collect();
    export.file = Some(File { name: "épée\"\r\n.csv".into(), bytes: bytes.clone() });
    assert!(responder.takes_files());
    responder.send(&export).await.unwrap();
    let post = mira.post().await;
    assert_eq!((post.text(), post.file), ("🎲 here it is".into(), Some(File { name: "épée___.csv".into(), bytes })));

    mira.world().forbids_files = true;
    responder.send(&export).await.unwrap();
    let post = mira.post().await;
    assert_eq!((post.text(), post.file), ("🎲 here it is".into(), None));
}
