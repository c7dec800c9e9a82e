//! Every command of the manual, typed by somebody who has no data, with rights and without.

use crate::scenes::{on_discord, on_irc};
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::scene::{Company, Table};

const COMMANDS: &str = include_str!("../../../docs/commands.md");
const FAULT: &str = "a fault in the bot";
/// What a newcomer may put after any command: names that nothing has, a number, a roll and a switch.
const ARGUMENTS: [&str; 8] = ["", "Bob", "@Bob", "1", "1d1", "on", "Bob 1", "Bob = 1 character:Bob"];

/// The words of each form, and who may use it.
fn forms() -> Vec<(String, &'static str)> {
    let form = |row: &'static str| {
        let (usage, rest) = row.strip_prefix("| `")?.split_once("` | ")?;
        let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase() || c == '!');
        let words: Vec<_> = usage.split(' ').filter(is_word).collect();
        Some((words.join(" "), rest.strip_suffix(" |")?.rsplit(" | ").next()?))
    };
    let forms: Vec<_> = COMMANDS.lines().filter_map(form).collect();
    assert!(forms.len() > 70 && forms.contains(&("!char use".into(), "anyone")));
    forms
}

async fn try_every_command(mut table: Table<impl Company>, daemon: Daemon) {
    for (form, who) in forms() {
        let is_for_others = who.starts_with("moderators") && !who.contains("to change it");
        for arguments in ARGUMENTS {
            let typed = format!("{form} {arguments}");
            table.tam.say(&typed).await;
            let reply = table.mira.hear().await;
            assert!(!reply.contains(FAULT), "{typed} gave {reply}");
            assert!(
                !is_for_others || reply.contains("moderators may") || reply.contains("`!help "),
                "{typed} gave {reply}"
            );
        }
        table.tam.say("!forgetme confirm").await;
        table.mira.hear().await;
        assert!(!table.mira.ask("!init clear").await.contains(FAULT));
    }
    assert!(!daemon.log().contains("panicked"), "{}", daemon.log());
}

#[tokio::test]
async fn a_player_with_no_rights_is_always_answered_on_discord() {
    let (table, daemon) = on_discord().await;
    try_every_command(table, daemon).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_player_with_no_rights_is_always_answered_on_irc() {
    let (table, daemon) = on_irc().await;
    try_every_command(table, daemon).await;
}

#[tokio::test]
async fn a_moderator_of_an_empty_channel_is_always_answered() {
    for (form, _) in forms() {
        let mut console = Daemon::capped("").await;
        for arguments in ARGUMENTS {
            // A reply's later lines have no mark.
            console.say(&format!("{form} {arguments}")).await;
            let mut reply = console.hear().await;
            while !reply.starts_with('🎲') {
                reply = console.hear().await;
            }
            assert!(!reply.contains(FAULT), "{form} {arguments} gave {reply}");
        }
        assert!(!console.log().contains("panicked"), "{form}: {}", console.log());
    }
}

#[tokio::test]
async fn a_player_with_no_sheet_who_names_one_is_told_how_to_make_one() {
    let (mut table, _daemon) = on_discord().await;
    table.play("mira> !template stat Force\nsaved§\n\nmira> !template roll 1d20+$\nsaved§").await;
    for typed in [
        "char use Bob",
        "char rm Bob",
        "char set Force=1 character:Bob",
        "char show @nobody",
        "dbroll force character:Bob",
    ] {
        table.play(&format!("tam> !{typed}\n§`!char create NAME`§")).await;
    }
}
