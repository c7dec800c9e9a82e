//! A place's own games: in chat, as files, on the command line and from the operator.

use dicegate_engine::games::Games;

use crate::cli::run;
use crate::scenes::{on_discord, on_irc};
use crate::support::Seat;
use crate::support::discord::{OTHER_CHANNEL, THREAD};
use crate::support::scene::{Table, expect};

const SCENE: &str = include_str!("../scenes/games.txt");
const ONES: &str = r#"name = "ones"
[options]
push = { type = "push" }
[dice.pair]
count = 2
sides = 1
push = "face == 1"
[verdict]
result = [{ if = "push", en = "Pushed" }, { en = "Plain", fr = "Égal" }]
"#;

#[tokio::test]
async fn a_table_makes_its_own_game_on_discord() {
    on_discord().await.0.play(SCENE).await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn a_table_makes_its_own_game_on_irc_where_every_page_of_games_fits() {
    let (mut table, _daemon) = on_irc().await;
    table.play(SCENE).await;
    table.play("mira> !systems import\n§`dicegate import --into irc:§ FILE`.").await;
    table.play("tam> !systems export brp\n§`dicegate export --from irc:§ game brp`.").await;
    table.play("mira> !lang fr\n§").await;
    let mut pages = String::new();
    for page in 1..=3 {
        pages.push_str(&table.mira.ask(&format!("!systems {page}")).await);
    }
    Games::built_in().all().for_each(|game| assert!(pages.contains(game.title()), "{game:?}: {pages}"));
}

#[tokio::test]
async fn a_file_is_exported_changed_and_imported() {
    let (Table { mut mira, mut tam }, _daemon) = on_discord().await;
    tam.say("!systems export wfrp").await;
    mira.hear().await;
    let file = String::from_utf8(tam.post().await.file.unwrap().bytes).unwrap();
    assert_eq!(file, Games::built_in().named("wfrp").unwrap().source());

    let line = 1 + file.lines().position(|line| line == "sides = 100").unwrap();
    mira.attach("wfrp.toml", file.replace("sides =", "sdies =").as_bytes(), "!systems import");
    assert!(
        mira.hear()
            .await
            .contains(&format!("nothing was imported: line {line}: `sdies` is not a key here; write `sides`"))
    );
    mira.attach("wfrp.toml", file.replace("\"wfrp\"", "\"grim\"").as_bytes(), "!systems import");
    assert!(mira.hear().await.contains("saved this channel's game `!grim SKILL [attack]`"));
    assert!(mira.answer("!odds grim 45").await.contains("success 45%"));
    assert_eq!(tam.suggestions("r", &[("roll", "gri")]).await, ["gri", "grim"]);

    assert!(mira.answer(&format!("!systems import ```toml\n{ONES}```")).await.starts_with("saved"));
    assert_eq!(mira.answer("!ones").await, "ones → [1, 1] = 2: Plain");
    assert!(mira.answer("!ones push").await.contains("= 2: Pushed"));
}

#[tokio::test]
async fn a_server_shares_a_game_and_a_channels_own_comes_first() {
    let (mut table, _daemon) = on_discord().await;
    table.play("mira> !gm add {Tam}\nsaved§\n\ntam> !systems server add luck 1d1 | 1: Shared\nonly moderators§").await;
    let mut mira = table.mira;
    let (mut other, mut thread) = (mira.seat_in(OTHER_CHANNEL), mira.seat_in(THREAD));
    assert!(mira.answer("!systems server add luck 1d1 | 1: Shared").await.starts_with("saved this server's game"));
    assert!(mira.answer("!systems rm luck").await.ends_with("write `!systems server rm luck`."));
    assert!(mira.answer("!systems add luck 1d1 | 1: Ours").await.ends_with("takes the place of the game system luck."));
    assert_eq!(
        [other.answer("!luck").await, thread.answer("!luck").await],
        ["1d1 [1] = 1: Shared", "1d1 [1] = 1: Ours"]
    );
    assert!(thread.answer("!systems rm luck").await.ends_with("remove it there."));
    assert!(other.answer("!systems server").await.ends_with("`luck`."));
}

#[tokio::test]
async fn a_place_has_room_for_a_hundred_games() {
    let (Table { mut mira, .. }, _daemon) = on_discord().await;
    for number in 0..100 {
        assert!(mira.answer(&format!("!systems add game{number} 1d1 | 1: One")).await.starts_with("saved"));
    }
    assert!(mira.answer("!systems add more 1d1 | 1: One").await.contains("the limit of 100 games"));
    assert!(mira.answer("!systems add game7 2d1 | 2: Two").await.starts_with("saved"));
}

#[tokio::test]
async fn repeats_of_an_attack_sum_the_attacks_whether_or_not_damage_follows() {
    let file = "name = 'hit'\noptions.dmg.type = 'damage'\ndice.one.sides = 1";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hit.toml"), file).unwrap();
    expect(&format!("systems_dir = {:?}", folder.path()), &[("rr 2 hit dmg 5d1", "§2 rolls, sum 2§= 5§= 5")]).await;
}

#[tokio::test]
async fn the_operator_has_a_folder_of_games_and_may_replace_a_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("Ones.TOML", &format!("\u{feff}{}", ONES.replace('\n', "\r\n")));
    write("notes.txt", "no game");
    write("._Ones.toml", "no game");
    let settings = format!("systems_dir = {:?}\n[systems.gurps]\nroll = '3d1'\n", folder.path());
    expect(&settings, &[("ones", "§= 2: Plain"), ("gurps", "§3d1 [1, 1, 1] = 3")]).await;
    let ran = run(&settings, &["batch"], br#"{"input": "ones"}"#).await;
    assert!(ran.output.contains(r#""text":"Plain""#), "{ran:?}");
    for (text, cause) in
        [(ONES, "second.toml: its name must not"), ("name = 'two'\nrol = '2d6'", "second.toml: line 2: ")]
    {
        write("second.toml", text);
        let ran = run(&settings, &["check"], b"").await;
        assert!(ran.status == 78 && ran.errors.contains(cause), "{ran:?}");
    }
}

#[tokio::test]
async fn a_game_or_a_macro_wins_over_a_command_that_gives_way() {
    let settings = "[systems.coin]\nroll = '2d1'\n[systems.flip]\nroll = '3d1'";
    let exchanges = [
        ("coin", "§2d1 [1, 1] = 2"),
        ("flip", "§3d1 [1, 1, 1] = 3"),
        ("macro add undo 1d1+3", "§It takes the place of §`undo`."),
        ("undo", "§= 4"),
    ];
    expect(settings, &exchanges).await;
}

#[tokio::test]
async fn every_die_of_a_game_has_its_sides_in_json() {
    let ran = run("", &["roll", "--json", "dnd +3+1d4"], b"").await;
    assert!(ran.output.contains(r#""sides":20"#) && ran.output.contains(r#""sides":4"#), "{ran:?}");
}

#[tokio::test]
async fn the_command_line_imports_and_exports_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let settings = format!("[store]\nurl = 'sqlite:{}'", folder.path().join("store.db").display());
    let export = async |words: &[&str]| run(&settings, &[&["export"], words].concat(), b"").await;
    let ran = run(&settings, &["import", "--into", "discord:10", "-"], ONES.as_bytes()).await;
    assert_eq!(ran.output, "-: saved the game `ones`.\n", "{ran:?}");
    assert_eq!(export(&["--from", "discord:10/20", "game", "ones"]).await.output, ONES);
    assert!(export(&["game", "ones"]).await.errors.contains("there is no game `ones`"));
    let file = folder.path().join("wfrp.toml");
    export(&[file.to_str().unwrap()]).await;
    assert_eq!(std::fs::read_to_string(file).unwrap(), Games::built_in().named("wfrp").unwrap().source());
}
