//! The forms in which clients and bridges write a message.

use serde_json::{Value, json};

use super::bring_bot;
use crate::conversation::UNHURRIED;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::matrix::{Account, MatrixPlayer, port};

pub fn html(body: &str, html: &str) -> Value {
    json!({ "msgtype": "m.text", "body": body, "format": "org.matrix.custom.html", "formatted_body": html })
}

fn profiled(body: &str, id: &str, name: &str) -> Value {
    let profile = json!({ "id": id, "displayname": name, "has_fallback": body.starts_with(name) });
    json!({ "msgtype": "m.text", "body": body, "com.beeper.per_message_profile": profile })
}

/// A pill as each client writes it in a plain body, with its label in the HTML.
fn pills(id: &str, name: &str) -> [(String, String); 5] {
    let link = format!("https://matrix.to/#/{id}");
    [
        (name.to_owned(), name),
        (id.to_owned(), id),
        (format!("[{name}]({link})"), name),
        (format!("[{id}]({link})"), id),
        (format!("\"{name}\" ({link})"), name),
    ]
    .map(|(plain, label)| (plain, format!("<a href=\"{link}\">{label}</a>")))
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn pills_of_every_client_and_emotes_are_heard() {
    let mut mira = MatrixPlayer::new().await;
    let (tam, (bot, _daemon)) = (mira.companion().await, bring_bot(&mira, port()).await);
    for (index, (plain, pill)) in pills(&bot.id, "Its Old Name").into_iter().enumerate() {
        let rest = [": 2d1", " 2d1"][index % 2];
        mira.send(html(&format!("{plain}{rest}"), &format!("{pill}{rest}"))).await;
        assert_eq!(mira.hear().await, "🎲 Mira: 2d1 [1, 1] = 2", "{plain}");
    }
    for (plain, pill) in pills(&tam.account.id, "Tam") {
        mira.send(html(&format!("!1d1 at {plain} now"), &format!("!1d1 at {pill} now"))).await;
        assert_eq!(mira.hear().await.replace('@', ""), "🎲 Mira, at Tam now: 1d1 [1] = 1", "{plain}");
    }
    let (plain, pill) = &pills(&tam.account.id, "Tam")[3];
    for (before, after) in [("!init add ", " 1d1"), ("!gm add ", "")] {
        mira.send(html(&format!("{before}{plain}{after}"), &format!("{before}{pill}{after}"))).await;
        let reply = mira.hear().await;
        assert!(reply.contains("Tam") && !reply.contains(":test") && !reply.contains("cannot"), "{reply}");
    }
    assert!(mira.answer("!gm").await.contains("Tam"));

    mira.ask("!inline on").await;
    for body in ["!3d1", "swings [[3d1]]"] {
        mira.send(json!({ "msgtype": "m.emote", "body": body })).await;
        assert!(mira.hear().await.contains("[1, 1, 1]"));
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_players_profile_gives_a_name_but_not_that_of_another_member() {
    let mut mira = MatrixPlayer::new().await;
    let (_tam, _table) = (mira.companion().await, bring_bot(&mira, port()).await);
    mira.ask("!macro my add bow 2d1").await;
    for (body, name, shown) in
        [("Brokk: !bow", "Brokk", "Brokk"), ("!bow", "Brokk", "Brokk"), ("tam: !bow", "tam", "Mira")]
    {
        mira.send(profiled(body, "1", name)).await;
        assert_eq!(mira.hear().await, format!("🎲 {shown}: 2d1 [1, 1] = 2"));
    }
    mira.say("<brokk> !1d1").await;
    mira.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_relay_speaks_for_players_who_have_none_of_its_rights() {
    let (mut relay, bot) = (MatrixPlayer::new().await, Account::register("dice").await);
    let bridged = format!("relays = [\"{}\"]\nnotices = false", relay.account.id);
    let _daemon = Daemon::ready(&format!("{UNHURRIED}{}{bridged}", bot.settings(port()))).await;
    relay.welcome(&bot).await;
    relay.say("!1d1 # its own words").await;
    relay.say(&format!("<{}> !1d1 # the bot's", bot.id[1..].split(':').next().unwrap())).await;
    let mut ask = async |content: Value| {
        relay.send(content).await;
        let reply = relay.message().await;
        assert_eq!(reply["msgtype"], "m.text");
        reply["body"].as_str().unwrap().to_owned()
    };
    let plain = |body: &str| json!({ "msgtype": "m.text", "body": body });
    assert_eq!(ask(plain("[irc] <brokk> !2d1")).await, "🎲 brokk: 2d1 [1, 1] = 2");
    assert!(ask(plain("<brokk> !prefix ?")).await.contains("moderator"));

    ask(profiled("Kit: !macro my add bow 3d1", "7", "Kit")).await;
    ask(profiled("!macro my add bow 4d1", "8", "Kit")).await;
    assert_eq!(ask(profiled("!bow", "7", "Kitty")).await, "🎲 Kitty: 3d1 [1, 1, 1] = 3");
}
