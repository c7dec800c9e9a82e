//! What the IRC and Matrix adapters give the gateway's commands: rights, players, whispers and files.

use dicegate_adapters::{File, Rights};
use reqwest::Method;
use serde_json::json;

use crate::support::bench::{self, Bench, reply};
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::{self, Account, MatrixPlayer};
use crate::support::{Seat, unique};

async fn irc_table(more_settings: &str) -> (IrcPlayer, IrcPlayer, Bench) {
    let mira = IrcPlayer::new().await;
    let (tam, settings) = (mira.companion().await, mira.settings("net", irc::port("TEST_IRC_PORT")));
    let bench = Bench::irc(&format!("{settings}{}", more_settings.replace("TAM", &tam.name()))).await.0;
    (mira, tam, bench)
}

async fn matrix_table(mira: &MatrixPlayer) -> (Account, Bench) {
    let bot = Account::register("dice").await;
    let bench = Bench::matrix(&bot.settings(matrix::port())).await;
    mira.welcome(&bot).await;
    (bot, bench)
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn irc_rights_follow_modes_and_not_nicks() {
    let (mut mira, mut tam, mut bench) = irc_table("").await;
    assert_eq!(
        [bench.from(&mut mira).await.rights, bench.from(&mut tam).await.rights],
        [Rights::Channel, Rights::Player]
    );
    for (modes, rights) in [("+lv 50", Rights::Player), ("-l+h", Rights::Channel), ("-h", Rights::Player)] {
        mira.send(format!("MODE {} {modes} {}", mira.channel, tam.name())).await;
        tam.line_with(" MODE ").await;
        assert_eq!(bench.from(&mut tam).await.rights, rights, "{modes}");
    }
    mira.send(format!("NICK {}", unique("away"))).await;
    tam.line_with(" NICK ").await;
    tam.send(format!("NICK {}", mira.name())).await;
    assert_eq!(
        [bench.from(&mut mira).await.rights, bench.from(&mut tam).await.rights],
        [Rights::Channel, Rights::Player]
    );

    tam.send(format!("PRIVMSG {} :hello", tam.bot)).await;
    let message = bench.next().await;
    assert_eq!(message.place.as_str(), format!("irc:net/@{}!~tam@127.0.0.1", tam.name().to_lowercase()));
    assert!(message.private && message.rights == Rights::Channel);
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn an_irc_whisper_reaches_its_player_and_nobody_who_takes_the_nick() {
    let (mut mira, mut tam, mut bench) = irc_table("").await;
    let responder = bench.from(&mut mira).await.responder;
    let found = responder.find(&tam.name().to_uppercase()).await.unwrap();
    assert_eq!((&found.id, found.name), (&bench.from(&mut tam).await.player.id, tam.name()));
    responder.whisper(&found.id, &reply("one\ntwo")).await.unwrap();
    assert_eq!(tam.hear_private().await, "🎲 one\n• two");

    tam.send(format!("PART {}", tam.channel)).await;
    bench_sees_part(&mut mira, &mut bench).await;
    assert!(responder.find(&tam.name()).await.is_none());
    responder.whisper(&found.id, &reply("has left")).await.unwrap_err();

    tam.send(format!("NICK {}", unique("away"))).await;
    tam.line_with(" NICK ").await;
    mira.send(format!("NICK {}", tam.name())).await;
    let thief = bench.from(&mut mira).await.player.id;
    responder.whisper(&found.id, &reply("stolen")).await.unwrap_err();
    responder.whisper(&thief, &reply("yours")).await.unwrap();
    assert_eq!(mira.hear_private().await, "🎲 yours");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn on_irc_a_private_message_can_name_only_a_channel_that_its_author_is_in() {
    let (mut mira, mut tam, mut bench) = irc_table("").await;
    let name = mira.channel.to_uppercase();
    let public = bench.from(&mut tam).await;
    assert_eq!(public.responder.channel_name().await.as_ref(), Some(&mira.channel));
    mira.send(format!("PRIVMSG {} :hello", mira.bot)).await;
    let channel = bench.next().await.responder.channel(&name).await.unwrap();
    assert_eq!((&channel.place, channel.rights), (&public.place, Rights::Channel));
    assert_eq!(channel.responder.find(&tam.name()).await.unwrap().id, public.player.id);

    tam.send(format!("PRIVMSG {} :hello", tam.bot)).await;
    let private = bench.next().await.responder;
    assert_eq!(private.channel(&name).await.unwrap().rights, Rights::Player);
    assert!(private.channel("#elsewhere").await.is_none() && private.channel_name().await.is_none());
    tam.send(format!("PART {}", tam.channel)).await;
    bench_sees_part(&mut mira, &mut bench).await;
    assert!(private.channel(&name).await.is_none());
}

async fn bench_sees_part(witness: &mut IrcPlayer, bench: &mut Bench) {
    witness.line_with(" PART ").await;
    bench.from(witness).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn an_irc_whisper_that_the_server_refuses_fails() {
    let (mut mira, _, mut bench) = irc_table("").await;
    // With this mode, ngircd lets only registered users write to the player.
    mira.send(format!("MODE {} +b", mira.name())).await;
    let message = bench.from(&mut mira).await;
    let refusal = message.responder.whisper(&message.player.id, &reply("secret")).await.unwrap_err();
    assert_eq!(refusal.to_string(), "the server refused the private message (486)");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_player_behind_an_irc_relay_has_no_rights_and_gets_no_whisper() {
    let (mut mira, mut relay, mut bench) = irc_table("relays = [\"TAM\"]").await;
    mira.send(format!("MODE {} +o {}", mira.channel, relay.name())).await;
    relay.line_with(" MODE ").await;
    relay.say("!1d6 of its own").await;
    relay.say(&format!("<\x0304{}\x0f> !1d20", mira.name())).await;
    let message = bench.next().await;
    assert_eq!((&*message.text, &message.player.name, message.rights), ("!1d20", &mira.name(), Rights::Player));
    assert!(message.relayed && message.player.id != bench.from(&mut mira).await.player.id);
    relay.say("[discord] <Ann> !1d20").await;
    relay.say("[matrix] <Ann> !1d20").await;
    assert_ne!(bench.next().await.player.id, bench.next().await.player.id);
    message.responder.whisper(&message.player.id, &reply("secret")).await.unwrap_err();
    mira.say("<tam> !1d20").await;
    assert_eq!(bench.next().await.text, "<tam> !1d20");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn matrix_rights_follow_power_levels_and_players_are_found() {
    let mut mira = MatrixPlayer::with_room(json!({ "room_version": "12" })).await;
    let (mut tam, (_, mut bench)) = (mira.companion().await, matrix_table(&mira).await);
    let first = bench.from(&mut mira).await;
    assert!(first.rights == Rights::Channel && !first.private);
    for (level, rights) in [(49, Rights::Player), (50, Rights::Channel)] {
        let path = format!("rooms/{}/state/m.room.power_levels", mira.room);
        mira.account.call(Method::PUT, &path, json!({ "users": { &tam.account.id: level } })).await;
        assert_eq!(bench.from(&mut tam).await.rights, rights);
    }
    let id = format!("matrix:{}", tam.account.id);
    for name in ["tam", "@Tam", &tam.account.id] {
        assert_eq!(first.responder.find(name).await.unwrap().id.as_str(), id);
    }

    let _namesake = mira.companion().await;
    assert!(bench.from(&mut mira).await.responder.find("Tam").await.is_none());
    let pill = format!("<a href=\"https://matrix.to/#/{}\">Tam</a>", tam.account.id);
    mira.send(
        json!({ "msgtype": "m.text", "body": "Tam", "format": "org.matrix.custom.html", "formatted_body": pill }),
    )
    .await;
    assert_eq!(bench.next().await.responder.find("Tam").await.unwrap().id.as_str(), id);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_matrix_whisper_goes_to_an_encrypted_room_of_just_the_two() {
    let mut mira = MatrixPlayer::encrypted().await;
    let ((bot, mut bench), mut tam) = (matrix_table(&mira).await, mira.companion().await);
    let rooms = async || bot.get("joined_rooms").await["joined_rooms"].as_array().unwrap().clone();
    let message = bench.from(&mut tam).await;
    let whisper = async |text| message.responder.whisper(&message.player.id, &reply(text)).await.unwrap();
    whisper("one").await;
    whisper("two").await;
    assert_eq!([tam.hear_private().await, tam.hear_private().await], ["🎲 one", "🎲 two"]);
    let direct: Vec<_> = rooms().await.into_iter().filter(|room| *room != mira.room).collect();
    assert_eq!(direct.len(), 1);

    let table = std::mem::replace(&mut tam.room, direct[0].as_str().unwrap().into());
    let private = bench.from(&mut tam).await;
    assert!(private.private && private.rights == Rights::Channel);
    tam.invite(&mira.account).await;
    assert!(!bench.from(&mut tam).await.private);
    tam.room = table;
    whisper("three").await;
    assert_eq!((tam.hear_private().await, rooms().await.len()), ("🎲 three".into(), 3));

    message.responder.whisper(&bench::player("matrix:@nobody:test"), &reply("lost")).await.unwrap_err();
    message.responder.send(&reply("in the open")).await.unwrap();
    assert_eq!(mira.hear().await, "🎲 in the open");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn matrix_files_come_and_go_encrypted_or_not() {
    for mut mira in [MatrixPlayer::new().await, MatrixPlayer::encrypted().await] {
        let (_, mut bench) = matrix_table(&mira).await;
        mira.attach("a.csv", b"0123456789", "!import").await;
        let message = bench.next().await;
        assert_eq!(message.text, "!import");
        for (most, bytes) in [(10, "0123456789"), (3, "0123")] {
            let file = message.responder.attachment(most).await.unwrap();
            assert_eq!(file, Some(File { name: "a.csv".into(), bytes: bytes.into() }));
        }
        let relation = json!({ "m.in_reply_to": { "event_id": mira.attach("b.json", b"{}", "").await } });
        mira.send(json!({ "msgtype": "m.text", "body": "!import", "m.relates_to": relation })).await;
        assert_eq!(bench.next().await.responder.attachment(10).await.unwrap().unwrap().bytes, b"{}");
        assert_eq!(bench.from(&mut mira).await.responder.attachment(10).await.unwrap(), None);

        for name in ["odds.png", "macros.json"] {
            let mut answer = reply(name);
            answer.file = Some(File { name: name.into(), bytes: vec![7; 40] });
            message.responder.send(&answer).await.unwrap();
            assert_eq!((mira.hear().await, mira.hear_file().await), (format!("🎲 {name}"), (name.into(), vec![7; 40])));
        }
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_player_who_cannot_decrypt_is_whispered_to_only_from_an_unencrypted_room() {
    let keyless = Account::register("keyless").await;
    for (mut mira, is_delivered) in [(MatrixPlayer::encrypted().await, false), (MatrixPlayer::new().await, true)] {
        let (_, mut bench) = matrix_table(&mira).await;
        mira.invite(&keyless).await;
        keyless.call(Method::POST, &format!("join/{}", mira.room), json!({})).await;
        let responder = bench.from(&mut mira).await.responder;
        let whispered = responder.whisper(&bench::player(&format!("matrix:{}", keyless.id)), &reply("secret")).await;
        assert_eq!(whispered.is_ok(), is_delivered, "{whispered:?}");
    }
    let sync = keyless.get("sync").await;
    let invitations: Vec<_> = sync["rooms"]["invite"].as_object().unwrap().keys().collect();
    assert_eq!(invitations.len(), 1);
    keyless.call(Method::POST, &format!("join/{}", invitations[0]), json!({})).await;
    assert!(keyless.get(&format!("rooms/{}/messages?dir=b", invitations[0])).await.to_string().contains("🎲 secret"));
}
