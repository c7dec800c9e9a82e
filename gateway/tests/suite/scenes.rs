//! Settings, macros, sheets and whole evenings, on each platform.

mod party;
mod players;

use dicegate_engine::games::Games;

use crate::conversation::UNHURRIED;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::{DiscordStandIn, OTHER_CHANNEL, THREAD};
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::{self, Account, MatrixPlayer};
use crate::support::scene::{Company, Table};

const TEMPLATE: &[u8] = include_bytes!("../../../formats/tests/sheets/samples/dicelette-template.json");
const CHARACTERS: &[u8] = include_bytes!("../../../formats/tests/sheets/samples/dicelette-characters.csv");
const MACROS: &[u8] = br#"[{"pattern": "bow", "cmd": "4d1", "regexp": false, "comment": "long"}]"#;

pub async fn on_discord() -> (Table<DiscordStandIn>, Daemon) {
    let mira = DiscordStandIn::start().await;
    let daemon = Daemon::ready(&format!("{UNHURRIED}{}", DiscordStandIn::settings(mira.port))).await;
    (Table::around(mira).await, daemon)
}

pub async fn on_irc() -> (Table<IrcPlayer>, Daemon) {
    let table = Table::around(IrcPlayer::new().await).await;
    let daemon =
        Daemon::ready(&format!("{UNHURRIED}{}", table.mira.settings("first", irc::port("TEST_IRC_PORT")))).await;
    (table, daemon)
}

async fn on_matrix(mira: MatrixPlayer) -> (Table<MatrixPlayer>, Daemon, Account) {
    let (table, bot) = (Table::around(mira).await, Account::register("dice").await);
    let daemon = Daemon::ready(&format!("{UNHURRIED}{}", bot.settings(matrix::port()))).await;
    table.mira.welcome(&bot).await;
    (table, daemon, bot)
}

async fn play_the_common_scenes(table: &mut Table<impl Company>) {
    table.play(include_str!("../scenes/settings.txt")).await;
    table.play(include_str!("../scenes/macros.txt")).await;
    table.play(include_str!("../scenes/tables.txt")).await;
    table.play(include_str!("../scenes/sheets.txt")).await;
}

#[tokio::test]
async fn settings_macros_and_sheets_on_discord() {
    let (mut table, _daemon) = on_discord().await;
    play_the_common_scenes(&mut table).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn settings_macros_and_sheets_on_irc() {
    let (mut table, _daemon) = on_irc().await;
    play_the_common_scenes(&mut table).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn settings_macros_and_sheets_on_matrix() {
    let (mut table, _daemon, _) = on_matrix(MatrixPlayer::new().await).await;
    play_the_common_scenes(&mut table).await;
}

#[tokio::test]
async fn the_habits_of_other_bots_on_discord() {
    on_discord().await.0.play(include_str!("../scenes/habits.txt")).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn the_habits_of_other_bots_on_irc() {
    on_irc().await.0.play(include_str!("../scenes/habits.txt")).await;
}

#[tokio::test]
async fn a_fight_on_discord() {
    on_discord().await.0.play(include_str!("../scenes/fight.txt")).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn turns_on_irc() {
    on_irc().await.0.play(include_str!("../scenes/turns.txt")).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn turns_on_matrix() {
    on_matrix(MatrixPlayer::new().await).await.0.play(include_str!("../scenes/turns.txt")).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_vampire_scene_in_an_encrypted_room() {
    on_matrix(MatrixPlayer::encrypted().await).await.0.play(include_str!("../scenes/vampire.txt")).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn call_of_cthulhu_on_irc() {
    let (mut table, daemon) = on_irc().await;
    table.play(include_str!("../scenes/cthulhu.txt")).await;
    assert!(!daemon.log().contains("= 1234") && !daemon.log().contains("sanity"));
}

#[tokio::test]
async fn a_thread_inherits_from_its_channel_and_that_from_its_server() {
    let (Table { mut mira, .. }, _daemon) = on_discord().await;
    let (mut other, mut thread) = (mira.seat_in(OTHER_CHANNEL), mira.seat_in(THREAD));
    assert!(mira.answer("!dialect server kraken").await.starts_with("saved: this server's dialect"));
    assert!(mira.answer("!macro server add bow 2d1").await.starts_with("saved"));
    assert!(mira.answer("!dialect roll20").await.starts_with("saved"));
    assert!(mira.answer("!macro add bow 3d1").await.starts_with("saved"));

    for _ in 0..20 {
        let (here, there, inside) =
            tokio::join!(mira.answer("!6d10>7"), other.answer("!6d10>7"), thread.answer("!6d10>7"));
        for (reply, least) in [(here, 7), (there, 8), (inside, 7)] {
            let dice = reply
                .split(['[', ']'])
                .nth(1)
                .unwrap()
                .split(", ")
                .map(|die| die.trim_end_matches('✓').parse::<u8>().unwrap());
            assert!(reply.ends_with(&format!(" = {}", dice.filter(|face| *face >= least).count())), "{reply}");
        }
    }
    assert_eq!([other.answer("!bow").await, thread.answer("!bow").await], ["2d1 [1, 1] = 2", "3d1 [1, 1, 1] = 3"]);
    assert!(other.answer("!settings").await.starts_with("this is `discord:10/22`: dialect `kraken` (the server's)"));
}

#[tokio::test]
async fn a_secret_that_cannot_be_delivered_stays_secret() {
    let (mut table, _daemon) = on_discord().await;
    table.tam.close_direct_messages();
    table.play("tam> !sr 1d1+1233\nrolled in secret, but {Tam} could not be reached in private, so nobody has the result; §").await;
    table.play("mira> !gm add\nsaved§\n\ntam> !again\n§went to {Mira}, but {Tam} could not be reached in private.\nmira< §1234§").await;
    table.play("tam> !history\nno dice have been rolled here yet.").await;
}

#[tokio::test]
async fn files_come_and_go_as_attachments_on_discord() {
    let (Table { mut mira, .. }, _daemon) = on_discord().await;
    for (bytes, caption, saved) in [
        (MACROS, "!macro import", "saved 1 macro"),
        (TEMPLATE, "!template import", "saved the template"),
        (CHARACTERS, "!char import 1001=<@30>", "saved 4 sheets"),
    ] {
        mira.attach("file", bytes, caption);
        assert!(mira.hear().await.contains(saved));
    }
    assert!(mira.answer("!dbd epee").await.starts_with("Maëlle Brisefer, Épée longue: 1d8 ["));
    assert_eq!(
        mira.suggestions("dbroll", &[("statistic", "e")]).await,
        ["Endurance", "Éloquence", "Force", "Agilité", "Défense"]
    );
    assert_eq!(mira.suggestions("dbd", &[("character", "tanc"), ("name", "d")]).await, ["Dague"]);
    for (command, held) in [
        ("!history export", "time,player,roll\r\n20"),
        ("!macro export", "\"comment\":\"long\""),
        ("!template export", "diceType"),
        ("!char export", "'30;Maëlle Brisefer"),
        ("!odds 3d6", "PNG"),
    ] {
        mira.say(command).await;
        assert!(String::from_utf8_lossy(&mira.post().await.file.unwrap().bytes).contains(held), "{command}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn files_come_and_go_in_an_encrypted_room_and_settings_follow_its_upgrade() {
    let (Table { mut mira, .. }, daemon, bot) = on_matrix(MatrixPlayer::encrypted().await).await;
    mira.attach("macros.json", MACROS, "!macro import").await;
    assert!(mira.hear().await.ends_with("saved 1 macro."));
    assert!(mira.answer("!odds 3d6").await.contains("mean 10.5"));
    assert!(mira.hear_file().await.1.starts_with(b"\x89PNG"));

    let upgrade = serde_json::json!({ "new_version": "11" });
    let upgraded = mira.account.call(reqwest::Method::POST, &format!("rooms/{}/upgrade", mira.room), upgrade).await;
    mira.room = upgraded["replacement_room"].as_str().unwrap().to_owned();
    mira.welcome(&bot).await;
    daemon.await_log("now belongs to").await;
    assert_eq!(mira.answer("!bow").await, "4d1 [1, 1, 1, 1] = 4");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_nick_does_not_give_its_owners_data_and_rights_are_kept_current() {
    let (mut table, _daemon) = on_irc().await;
    table.play("tam> !macro my add bow 4d1\nsaved§\n\nmira> !prefix ?\nsaved§").await;
    let (nick, channel, bot) = (table.tam.name(), table.mira.channel.clone(), table.mira.bot.clone());
    assert!(table.mira.answer(&format!("{bot}: prefix")).await.starts_with("prefix `?`"));
    for (mode, expected) in [("+h", "saved§"), ("-h", "only game masters and moderators§")] {
        table.mira.send(format!("MODE {channel} {mode} {nick}")).await;
        table.tam.line_with(&format!(" {mode} ")).await;
        table.play(&format!("tam> ?inline on\n{expected}")).await;
    }
    table.tam.send("QUIT").await;
    table.mira.line_with(" QUIT ").await;
    let mut stranger = table.mira.impostor(&nick).await;
    stranger.say("?bow").await;
    assert!(stranger.answer("?macro my list").await.starts_with("you have no macros"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn all_help_fits_one_message_in_both_languages() {
    let (Table { mut mira, .. }, _daemon) = on_irc().await;
    let overview = mira.answer("!help commands").await;
    let commands = overview.rsplit(": ").next().unwrap().trim_end_matches('.').split(", ");
    let dialects = dicegate_engine::Dialect::all().map(|dialect| dialect.name().to_owned());
    let topics: Vec<_> = commands
        .chain(["", "auto", "commands", "rolls", "dialects"])
        .map(str::to_owned)
        .chain(dialects)
        .chain(Games::built_in().all().map(|game| game.name().to_owned()))
        .collect();
    assert!(topics.contains(&"template".to_owned()));
    for language in ["en", "fr"] {
        mira.ask(&format!("!lang {language}")).await;
        for question in topics.iter().map(|topic| format!("!help {topic}")).chain(["!systems".into()]) {
            let help = mira.ask(&question).await.replace(":…]", "");
            assert!(!help.contains('…') && help.ends_with('.') && !help.contains("`!help` "), "{help}");
        }
    }
}

#[tokio::test]
async fn help_finds_what_a_player_means() {
    let exchanges = [
        ("!help", "§`!1d20+5 attack`§`!dnd +5 adv`.\n§`!set Dex 3`§`!macro my add axe 1d12+3`§\n§`!help commands`."),
        ("!help hp", "§`!hp Goblin2 -5`§"),
        ("!help hit points", "§`!hp Goblin2 -5`§"),
        ("!help commandes", "§macro, §"),
        ("!help advantage", "§`!d20 adv`§kraken§"),
        ("!help Call of Cthulhu", "§`!coc SKILL§"),
        ("!help blades in the dark?", "§`!blades §"),
        ("!help warhammer", "§add the game's word§wfrp§"),
        ("!help tables", "§`!table`§"),
        ("!help rename", "§`!char rename §"),
        ("!help next", "§`!init next`§"),
        ("!help odsd", "§try `!help odds`§"),
    ];
    crate::support::scene::expect("", &exchanges).await;
}

#[tokio::test]
async fn only_a_greeting_brings_the_help() {
    let (table, _daemon) = on_discord().await;
    let mut tam = table.tam.in_private();
    assert_eq!([tam.answer("Thanks a lot!").await, tam.answer("merci").await], ["you are welcome."; 2]);
    assert_eq!(tam.answer("good bot").await, "I only know dice: try `!1d20`, or `!help`.");
    assert!(tam.answer("hello").await.ends_with("`!help commands`."));
}

#[tokio::test]
async fn long_odds_hold_up_no_other_players_roll() {
    let (Table { mira, mut tam }, _daemon) = on_discord().await;
    mira.write("!odds 1000d1000kh500 vs 1000d1000kh501", serde_json::Value::Null);
    tam.expect_quiet().await;
    assert!(tam.hear().await.contains("simulated with"));
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_full_stop_after_a_private_sheets_statistic_gives_one_roll_and_no_whisper() {
    on_irc().await.0.play(include_str!("../scenes/full-stop.txt")).await;
}
