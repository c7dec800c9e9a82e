//! Who can see a channel, and where the bot may post.

use dicegate_adapters::Rights;
use serde_json::{Value, json};

use super::adapter::{Running, reply};
use super::table;
use crate::conversation::UNHURRIED;
use crate::support::discord::*;
use crate::support::{Seat, bench, until};

const VIEW_CHANNEL: &str = "1024";
const SEND_MESSAGES: &str = "2048";
const UNSENT: &str = "dicegate_send_failures_total{platform=\"discord\"}";

/// Makes this the one overwrite of [`CHANNEL`].
fn deny(seat: &DiscordStandIn, id: &str, permissions: &str) {
    let overwrites = json!([{ "id": id, "type": 0, "allow": "0", "deny": permissions }]);
    let channel = json!({ "id": CHANNEL, "guild_id": SERVER, "name": "table", "permission_overwrites": overwrites });
    seat.world().dispatch("CHANNEL_UPDATE", channel);
}

async fn reaches_tam(seat: &DiscordStandIn, adapter: &mut Running) -> bool {
    seat.write("hello", Value::Null);
    adapter.next().await.responder.whisper(&bench::player("discord:32"), &reply("secret")).await.is_ok()
}

#[tokio::test]
async fn one_who_can_no_longer_see_the_channel_gets_no_whisper() {
    let (mira, mut adapter) = Running::start().await;
    deny(&mira, PLAYERS_ROLE, VIEW_CHANNEL);
    for (channel, expected) in [(CHANNEL, false), (THREAD, false), (OTHER_CHANNEL, true)] {
        assert_eq!(reaches_tam(&mira.seat_in(channel), &mut adapter).await, expected, "{channel}");
    }

    let thread = json!({ "id": "24", "guild_id": SERVER, "type": 12, "parent_id": OTHER_CHANNEL });
    mira.world().dispatch("THREAD_CREATE", thread);
    assert!(!reaches_tam(&mira.seat_in("24"), &mut adapter).await);
    mira.world().thread_members.push(TAM.id);
    assert!(reaches_tam(&mira.seat_in("24"), &mut adapter).await);

    mira.world().departed.push(TAM.id);
    assert!(!reaches_tam(&mira.seat_in(OTHER_CHANNEL), &mut adapter).await);
    assert_eq!(mira.world().requests_for("/channels/732/").len(), 2);
}

#[tokio::test]
async fn a_channel_is_named_in_private_by_one_who_can_see_it() {
    let (mira, mut adapter) = Running::start().await;
    let mut tam = mira.companion();
    mira.in_private().say("hello").await;
    let asked = adapter.next().await.responder;
    for name in ["#table", "#TABLE", "<#20>", "#20"] {
        let channel = asked.channel(name).await.unwrap();
        assert_eq!((channel.place.as_str(), channel.within[0].as_str()), ("discord:10/20", "discord:10"));
        assert_eq!((channel.rights, channel.responder.channel_name().await), (Rights::Server, Some("#table".into())));
    }
    for name in ["table", "#nowhere", "#Games", "<#table>", "#"] {
        assert!(asked.channel(name).await.is_none(), "{name}");
    }
    let there = asked.channel("#table").await.unwrap().responder;
    let found = there.find("@tam").await.unwrap();
    assert!(there.find("ta").await.is_none() && there.find("dicegate").await.is_none());
    there.whisper(&found.id, &reply("secret")).await.unwrap();
    asked.send(&reply("done")).await.unwrap();
    assert_eq!(tam.hear_private().await, "🎲 secret");
    assert_eq!(mira.world().requests_for("/channels/730/")[0]["nonce"].as_str().unwrap().split('-').count(), 2);

    let namesake = json!({ "id": "26", "guild_id": SERVER, "name": "table" });
    mira.world().dispatch("CHANNEL_CREATE", namesake);
    deny(&mira, PLAYERS_ROLE, VIEW_CHANNEL);
    tam.in_private().say("hello").await;
    let tams = adapter.next().await.responder;
    assert!(asked.channel("#table").await.is_none() && tams.channel("<#20>").await.is_none());
    let only = tams.channel("#table").await.unwrap();
    assert_eq!((only.place.as_str(), only.rights), ("discord:10/26", Rights::Player));
}

#[tokio::test]
async fn where_the_bot_may_not_post_no_text_command_is_run_and_nothing_is_requested() {
    let (mut mira, daemon) = table(UNHURRIED).await;
    deny(&mira, BOTS_ROLE, SEND_MESSAGES);
    mira.say("!deck draw 3").await;
    until("the refusal to be counted", async || daemon.metric(UNSENT).await == 1.0).await;
    daemon.await_log("give the bot the permissions").await;
    assert!(mira.world().requests_for("/messages").is_empty());
    mira.slash("r", &[("roll", "2d1")]).await;
    assert!(mira.hear().await.ends_with(" = 2"));
    deny(&mira, BOTS_ROLE, "0");
    assert!(mira.ask("!deck").await.contains("52"));
}

#[tokio::test]
async fn a_forbidden_post_is_not_tried_again_until_permissions_change() {
    let (mut mira, daemon) = table(UNHURRIED).await;
    mira.world().refusals.push_back(Refusal::new(403, 50_013, "Missing Permissions"));
    for command in ["!1d6"; 21].into_iter().chain(["!deck draw 3"]) {
        mira.say(command).await;
    }
    until("the refusals to be counted", async || daemon.metric(UNSENT).await == 22.0).await;
    assert_eq!(mira.world().requests_for("/messages").len(), 1);
    mira.seat_in(OTHER_CHANNEL).expect_quiet().await;
    mira.world()
        .dispatch("GUILD_MEMBER_UPDATE", json!({ "guild_id": SERVER, "user": BOT.user(), "roles": [BOTS_ROLE] }));
    assert!(mira.ask("!deck").await.contains("52"));
}
