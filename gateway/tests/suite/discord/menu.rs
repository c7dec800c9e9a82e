//! Slash commands, autocomplete and buttons, with a menu of the test's own.

use std::sync::Arc;

use async_trait::async_trait;
use dicegate_adapters::{
    Addressing, Button, Call, Completion, Entry, Field, FieldKind, File, Label, Menu, Rights, Translation,
};
use serde_json::{Value, json};

use super::adapter::{Running, reply};
use crate::support::daemon::Daemon;
use crate::support::discord::*;
use crate::support::{Seat, until};

struct Scripted(Vec<Entry>);

#[async_trait]
impl Menu for Scripted {
    fn entries(&self) -> Vec<Entry> {
        self.0.clone()
    }

    async fn complete(&self, completion: Completion) -> Vec<String> {
        let Completion { place, within, player, rights, call, field } = completion;
        let within: Vec<_> = within.iter().map(|place| place.as_str()).collect();
        match call.fields.last().unwrap().1.as_str() {
            "many" => ["x".repeat(101), " ".into()].into_iter().chain((1..=30).map(|n| n.to_string())).collect(),
            "slow" => std::future::pending().await,
            "panic" => panic!("scripted"),
            typed => vec![format!("{place} {within:?} {} {rights:?}", player.id), format!("{field}={typed}")],
        }
    }

    fn is_open(&self, _: &Call) -> bool {
        true
    }

    fn button_is_too_old(&self, _: &str) -> String {
        "too old".into()
    }
}

fn label(name: &str, french_name: &str) -> Label {
    let french = Translation { locale: "fr", name: french_name.into(), description: format!("à propos de {name}") };
    Label { name: name.into(), description: format!("about {name}"), translations: vec![french] }
}

fn field(name: &str, required: bool, kind: FieldKind) -> Field {
    Field { label: label(name, name), required, kind }
}

fn entry(name: &str, french_name: &str, fields: Vec<Field>) -> Entry {
    Entry { label: label(name, french_name), fields, subcommands: Vec::new() }
}

async fn offering(entries: Vec<Entry>) -> (DiscordStandIn, Running) {
    let discord = DiscordStandIn::start().await;
    let running = Running::on(&discord, |link| link.with_menu(Arc::new(Scripted(entries)))).await;
    (discord, running)
}

async fn table() -> (DiscordStandIn, Running) {
    let fields = vec![
        field("player", false, FieldKind::Player),
        field("file", false, FieldKind::File),
        field("scope", false, FieldKind::Choice(vec!["my".into(), "server".into()])),
        field("name", true, FieldKind::Completed),
    ];
    let sheet = Entry { subcommands: vec![entry("give", "donner", fields)], ..entry("sheet", "fiche", Vec::new()) };
    offering(vec![entry("go", "épée", Vec::new()), sheet]).await
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|each| each["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn the_menu_is_registered_once_in_both_languages_with_required_options_first() {
    let (mut mira, mut adapter) = table().await;
    let commands = mira.commands().await;
    let expected = json!({
        "type": 1, "name": "go", "description": "about go", "options": [], "contexts": [0, 1, 2],
        "integration_types": [0, 1],
        "name_localizations": { "fr": "épée" }, "description_localizations": { "fr": "à propos de go" },
        "default_member_permissions": null, "version": "1",
    });
    assert_eq!(commands[0], expected);
    assert_eq!(names(&commands[1]["options"][0]["options"]), ["name", "player", "file", "scope"]);

    mira.world().dismiss(9);
    until("a new session", async || mira.world().identified.len() == 2).await;
    mira.say("hello").await;
    adapter.next().await.responder.send(&reply("hello")).await.unwrap();
    assert_eq!(mira.world().requests_for("PUT").len(), 1);
}

#[tokio::test]
async fn what_discord_would_refuse_is_mended_or_left_out() {
    let texts = |count| (0..count).map(|n| field(&format!("f{n}"), false, FieldKind::Text)).collect::<Vec<_>>();
    let mut wordy = entry("wordy", "Pas Valide", texts(30));
    wordy.label.description = "🎲é".repeat(80);
    wordy.label.translations[0].description.clear();
    wordy.fields[0].kind = FieldKind::Choice((0..26).map(|n| n.to_string()).collect());
    let subcommands = (0..25).map(|n| entry(&format!("s{n}"), "", texts(25))).collect();
    let huge = Entry { subcommands, ..entry("huge", "", Vec::new()) };
    let plain = [("r", "roll"), ("roll", "jet"), ("throw", "jet"), ("roll", "bis"), ("Upper", ""), ("two words", "")];
    let entries = [wordy, huge].into_iter().chain(plain.map(|(name, french)| entry(name, french, Vec::new())));
    let many = (0..100).map(|n| entry(&format!("c{n}"), "", Vec::new()));
    let (mira, _adapter) = offering(entries.chain(many).collect()).await;

    let commands = Value::from(mira.commands().await);
    assert_eq!(names(&commands)[..5], ["wordy", "r", "roll", "throw", "c0"]);
    let french = [0, 1, 2, 3].map(|at| commands[at]["name_localizations"]["fr"].as_str());
    assert_eq!(french, [None, None, Some("jet"), None]);
    assert_eq!(commands[0]["description"], format!("{}…", "🎲é".repeat(33)));
    assert_eq!((names(&commands[0]["options"]).len(), &commands[0]["options"][0]["choices"]), (25, &Value::Null));
}

#[tokio::test]
async fn a_slash_command_is_a_call_with_its_players_and_its_file() {
    let (mira, mut adapter) = table().await;
    let mut thread = mira.seat_in(THREAD);
    let fields = [("name", "Ayla"), ("player", TAM.id), ("file", "a.csv:x,y"), ("scope", "my")];
    thread.slash("sheet give", &fields).await;
    let message = adapter.next().await;
    let fields =
        [("name", "Ayla"), ("player", "<@32>"), ("scope", "my")].map(|(name, text)| (name.into(), text.into()));
    assert_eq!(message.call, Some(Call { path: vec!["sheet".into(), "give".into()], fields: fields.into() }));
    assert_eq!(
        [message.place.as_str(), message.within[0].as_str(), &message.text],
        ["discord:10/23", "discord:10/20", ""]
    );
    assert_eq!(
        (&*message.player.name, message.rights, message.addressing),
        ("Mira", Rights::Server, Addressing::Direct)
    );
    assert_eq!(message.responder.find("<@32>").await.unwrap().name, "Tam");
    assert_eq!(
        message.responder.attachment(9).await.unwrap(),
        Some(File { name: "a.csv".into(), bytes: "x,y".into() })
    );

    let mut first = reply("@everyone");
    first.file = Some(File { name: "a.txt".into(), bytes: "z".into() });
    message.responder.send(&first).await.unwrap();
    message.responder.send(&reply("further")).await.unwrap();
    assert_eq!((thread.post().await.file, thread.hear().await), (first.file, "🎲 further".into()));
    assert!(thread.world().requests_for("/channels/").is_empty());

    mira.companion().in_private().slash("go", &[]).await;
    let message = adapter.next().await;
    assert_eq!((message.player.id.as_str(), message.private, message.rights), ("discord:32", true, Rights::Channel));
}

#[tokio::test]
async fn a_slow_answer_is_deferred_and_then_edited_in() {
    let (mut mira, mut adapter) = table().await;
    let interaction = mira.slash("go", &[]).await;
    let responder = adapter.next().await.responder;
    mira.await_stage(&interaction, Stage::Thinking).await;
    mira.expire(&interaction);
    mira.world().lost_answers = 1;
    for text in ["at last", "further"] {
        responder.send(&reply(text)).await.unwrap();
        assert_eq!(mira.hear().await, format!("🎲 {text}"));
    }
    assert_eq!(mira.stage(&interaction), Stage::Answered);
}

#[tokio::test]
async fn an_interaction_that_gets_no_reply_is_still_acknowledged() {
    let (mut mira, mut adapter) = table().await;
    for is_slow in [false, true] {
        let interaction = mira.slash("go", &[]).await;
        let message = adapter.next().await;
        if is_slow {
            mira.await_stage(&interaction, Stage::Thinking).await;
        }
        drop(message);
        mira.await_stage(&interaction, Stage::Dismissed).await;
    }
    let post = with_button(&mut mira, &mut adapter, "r 1d6").await;
    let press = mira.press(&post);
    drop(adapter.next().await);
    mira.await_stage(&press, Stage::Dismissed).await;
}

#[tokio::test]
async fn an_interaction_is_answered_once_whatever_is_lost_or_late() {
    let (mut mira, mut adapter) = table().await;
    for fault in ["repeated", "refused", "lost", "expired", "lost and expired", "none"] {
        let interaction = mira.slash("go", &[]).await;
        let responder = adapter.next().await.responder;
        match fault {
            "repeated" => mira.world().dispatch("INTERACTION_CREATE", interaction.clone()),
            "refused" => mira.world().refusals.push_back(Refusal::page(503)),
            "lost" | "lost and expired" => mira.world().lost_answers = 1,
            "expired" => mira.expire(&interaction),
            _ => {}
        }
        let (answer, mut watcher) = (reply(fault), mira.companion());
        let (sent, ()) = tokio::join!(responder.send(&answer), async {
            watcher.post().await;
            if fault == "lost and expired" {
                watcher.expire(&interaction);
            }
        });
        sent.unwrap();
        assert_eq!(mira.hear().await, format!("🎲 {fault}"));
        assert_eq!(mira.stage(&interaction), if fault == "expired" { Stage::Unanswered } else { Stage::Answered });
    }
}

#[tokio::test]
async fn autocomplete_keeps_to_discords_limits_and_deadline() {
    let (mira, _adapter) = table().await;
    let suggestions = async |typed| mira.suggestions("sheet give", &[("scope", "my"), ("name", typed)]).await;
    assert_eq!(suggestions("Ay").await, ["discord:10/20 [\"discord:10\"] discord:30 Server", "name=Ay"]);
    assert_eq!(suggestions("many").await, (1..=25).map(|n| n.to_string()).collect::<Vec<_>>());
    assert!(suggestions("panic").await.is_empty() && suggestions("slow").await.is_empty());
}

async fn with_button(seat: &mut DiscordStandIn, adapter: &mut Running, command: &str) -> Post {
    let mut rolled = reply("rolled");
    rolled.button = Some(Button { label: "again ".repeat(20), command: command.into() });
    seat.say("roll").await;
    adapter.next().await.responder.send(&rolled).await.unwrap();
    seat.post().await
}

#[tokio::test]
async fn a_button_says_its_command_for_whoever_presses_it_and_a_short_one_outlives_the_daemon() {
    let (mut mira, mut adapter) = Running::start().await;
    let commands = ["é".repeat(98), "é".repeat(99)];
    let mut posts = Vec::new();
    for command in &commands {
        posts.push(with_button(&mut mira, &mut adapter, command).await);
    }
    let mut tam = mira.companion();
    for (post, command) in posts.iter().zip(&commands) {
        tam.press(post);
        let message = adapter.next().await;
        assert_eq!((&message.text, message.player.id.as_str(), &message.call), (command, "discord:32", &None));
        assert_eq!((message.addressing, message.rights), (Addressing::Direct, Rights::Player));
        message.responder.send(&reply("again")).await.unwrap();
        assert_eq!([tam.hear().await, mira.hear().await], ["🎲 again", "🎲 again"]);
    }

    drop(adapter);
    let mut adapter = Running::on(&mira, |link| link).await;
    tam.press(&posts[0]);
    assert_eq!(adapter.next().await.text, commands[0]);

    drop(adapter);
    let _daemon = Daemon::ready(&DiscordStandIn::settings(mira.port)).await;
    tam.press(&posts[1]);
    assert_eq!(tam.hear().await, "🎲 ce bouton est trop ancien\u{a0}; retapez la commande");
    mira.press(&posts[1]);
    assert_eq!(mira.hear().await, "🎲 this button is too old; type the command again");
}
