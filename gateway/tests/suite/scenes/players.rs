//! A player stays who they are, and loses nothing: undoing, linking, forgetting and restarts, on each platform.

use super::{on_discord, on_irc, on_matrix};
use crate::conversation::UNHURRIED;
use crate::support::Seat;
use crate::support::daemon::Daemon;
use crate::support::discord::{DiscordStandIn, THREAD};
use crate::support::irc::{self, IrcPlayer};
use crate::support::matrix::MatrixPlayer;
use crate::support::scene::{Company, Table};

macro_rules! on_each_platform {
    ($($test:ident),* $(,)?) => {
        mod discord {$(
            #[tokio::test]
            async fn $test() {
                let (table, daemon) = super::on_discord().await;
                super::$test(table, daemon).await;
            }
        )*}
        mod on_irc {$(
            #[tokio::test]
            #[ignore = "needs ngircd: run scripts/test"]
            async fn $test() {
                let (table, daemon) = super::on_irc().await;
                super::$test(table, daemon).await;
            }
        )*}
        mod matrix {$(
            #[tokio::test]
            #[ignore = "needs Synapse: run scripts/test"]
            async fn $test() {
                let (table, daemon, _) = super::on_matrix(super::MatrixPlayer::new().await).await;
                super::$test(table, daemon).await;
            }
        )*}
    };
}

on_each_platform!(
    a_slip_is_undone,
    a_game_master_runs_the_table,
    forgetting_asks_first_and_leaves_nothing,
    linked_accounts_are_one_player_until_they_part,
    a_restart_keeps_the_last_roll_and_its_secret,
    a_muted_channel_gets_no_answer,
);

async fn a_slip_is_undone(mut table: Table<impl Company>, _daemon: Daemon) {
    table.play(include_str!("../../scenes/undo.txt")).await;
}

async fn a_game_master_runs_the_table(mut table: Table<impl Company>, _daemon: Daemon) {
    table.play(include_str!("../../scenes/game-master.txt")).await;
}

async fn forgetting_asks_first_and_leaves_nothing(mut table: Table<impl Company>, daemon: Daemon) {
    table.play(include_str!("../../scenes/privacy.txt")).await;
    let id = table.tam.handle().trim_matches(['<', '@', '>']).to_lowercase();
    // Discord's ids are short here, so they are looked for with their platform.
    let id = if id.parse::<u64>().is_ok() { format!("discord:{id}") } else { id };
    for file in ["dicegate.db", "dicegate.db-wal"] {
        let bytes = std::fs::read(daemon.folder.path().join("state").join(file)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("whisper") && !text.contains(&id), "{file}");
    }
}

async fn code_for(seat: &mut impl Company) -> String {
    seat.say("!link").await;
    let message = seat.private_message().await;
    assert!(seat.hear().await.ends_with("I have sent you a code in private."));
    message.split("`!link ").nth(1).unwrap().split('`').next().unwrap().to_owned()
}

async fn linked_accounts_are_one_player_until_they_part(mut table: Table<impl Company>, _daemon: Daemon) {
    table.play(include_str!("../../scenes/before-link.txt")).await;
    let code = code_for(&mut table.mira).await;
    table.play(&include_str!("../../scenes/link.txt").replace("{code}", &code)).await;
    let own = code_for(&mut table.mira).await;
    table.play(&format!("mira> !link {own}\n§now used up§\n\ntam> !link {own}\nthat code is wrong§")).await;
}

async fn a_restart_keeps_the_last_roll_and_its_secret(mut table: Table<impl Company>, mut daemon: Daemon) {
    table.play("mira> !gm add\nsaved§\n\nmira> !lang fr\n§\n\nmira> !3d1 # open\n§= 3").await;
    table.play("tam> !sr yze 9 # climb\n§\ntam< §\nmira< §").await;
    table.play("tam> !blind 4d1\n§\nmira< §= 4 §").await;
    daemon.stop().await;
    let daemon = Daemon::start_in(daemon.folder.clone(), &[]).await;
    daemon.await_ready().await;
    table.play("mira> !undo\nundid your `!lang`§\n\nmira> !again\nopen: §= 3 (again)").await;
    table.play("tam> !again\nrolled in secret; the result went to {Mira}.\nmira< §= 4 §(again) (blind roll)").await;
    let pushed = "§climb§yze 9 push§(secret roll)§";
    table.play(&format!("tam> !yze push\nrolled in secret§\ntam< {pushed}\nmira< {pushed}")).await;
    table.play("tam> !yze push\n§no §yze§").await;
}

async fn a_muted_channel_gets_no_answer(mut table: Table<impl Company>, _daemon: Daemon) {
    table
        .play("tam> !mute\nonly moderators may§\n\nmira> !mute on\nsaved: I answer nothing here until `!mute off`.")
        .await;
    for text in ["!1d1", "!help", "/r 1d1", "!macro my add a 1", "!r nonsense", "!undo"] {
        table.mira.say(text).await;
    }
    table.play("mira> !mute off\nsaved: I answer here again.\n\nmira> !mydata\n§\nmira< §a few notes§").await;
}

#[tokio::test]
async fn a_thread_is_muted_with_its_channel_unless_it_says_otherwise() {
    let (Table { mut mira, .. }, _daemon) = on_discord().await;
    let mut thread = mira.seat_in(THREAD);
    mira.ask("!mute").await;
    thread.say("!2d1").await;
    assert_eq!(thread.answer("!mute off").await, "saved: I answer here again.");
    thread.expect_quiet().await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn accounts_are_linked_across_platforms_and_forgotten_together() {
    let mut on_discord = DiscordStandIn::start().await;
    let Table { mira: _operator, mut tam } = Table::around(IrcPlayer::new().await).await;
    let networks =
        DiscordStandIn::settings(on_discord.port) + tam.settings("first", irc::port("TEST_IRC_PORT")).as_str();
    let _daemon = Daemon::ready(&format!("{UNHURRIED}{networks}")).await;
    on_discord.ask("!macro my add bow 4d1").await;
    tam.ask("!char create Tuck").await;
    let code = code_for(&mut on_discord).await;
    assert!(tam.answer(&format!("!link {}", code.to_lowercase())).await.starts_with("linked: your 2 accounts"));
    assert_eq!(tam.answer("!bow").await, "4d1 [1, 1, 1, 1] = 4");
    assert_eq!(tam.answer("!char").await, "Tuck.");
    assert!(tam.answer("!prefix ?").await.starts_with("only moderators"));
    assert!(on_discord.answer("!forgetme confirm").await.contains("1 macro, 1 sheet, 2 linked accounts"));
    assert!(tam.answer("!mydata").await.starts_with("I have nothing stored"));
}

#[tokio::test]
async fn a_player_exports_their_own_sheets_and_nobody_elses() {
    let (mut table, _daemon) = on_discord().await;
    table
        .play(
            "mira> !template stat Force\n§\n\nmira> !char create Ayla Force=3\n§\n\ntam> !char create Tuck Force=8\n§",
        )
        .await;
    table.tam.say("!char export").await;
    let file = String::from_utf8(table.mira.post().await.file.unwrap().bytes).unwrap();
    assert!(file.contains("Tuck") && !file.contains("Ayla"), "{file}");
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn on_irc_an_export_is_the_commands_that_make_the_sheet_again() {
    let (mut table, _daemon) = on_irc().await;
    table.play("mira> !template stat Force, Spot Hidden\n§\n\nmira> !template formula Twice = Force*2\n§").await;
    for command in ["create Tuck O'Hare Force=8 Spot Hidden=-2.5", "die Long sword = 1d1+Force", "private on"] {
        table.play(&format!("tam> !char {command}\nsaved§")).await;
    }
    let shown = "tam> !char\n§\ntam< §Tuck O'Hare: Force 8, Spot Hidden -2.5, Twice 16.§Long sword `1d1+Force`§";
    table.play(shown).await;
    table.play("tam> !char export\nI have sent you the commands that make your sheet again.").await;
    let mut commands = Vec::new();
    for _ in 0..3 {
        commands.push(table.tam.private_message().await.split('`').nth(1).unwrap().to_owned());
    }
    table.play("tam> !char rm Tuck O'Hare\nremoved§").await;
    for command in commands {
        table.play(&format!("tam> {command}\nsaved§")).await;
    }
    table.play(shown).await;
}
