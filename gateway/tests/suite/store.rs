//! What is stored stays stored. One suite runs on SQLite and on PostgreSQL.

mod journal;

use journal::*;
use sqlx::{AnyConnection, Connection, Executor};

use crate::support::daemon::Daemon;
use crate::support::database::Site;
use crate::support::scene::{fits, whole_reply};
use crate::support::{Seat, until};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../formats/tests/sheets/samples");

/// A little of everything that can be stored. The files in `tests/stores/` were made with these.
const CHANGES: &[&str] = &[
    "dialect roll20",
    "prefix ?",
    "inline on",
    "macro add pool 2d1>1",
    "macro add (\\d)w \\1d1 True",
    "macro my add \"hit {bonus}\" 1d1+{bonus}",
    "dialect my kraken",
    "template stat Force 1 10",
    "template formula Double = Force*2",
    "template roll 2d1+$>=10",
    "char create Maëlle Force=8",
    "char die Dague = 1d1+Double",
    "gm add",
    "table add loot 3: [[2d1]] gold",
    "deck draw 2",
    "init add Ogre 12",
    "init add Mira 7",
    "init next",
    "3d1 # '; DROP TABLE rolls; --\0",
];

const PROOFS: &[(&str, &str)] = &[
    ("history 1", "§• mira (§): '; DROP TABLE rolls; --§3d1 [1, 1, 1] = 3"),
    ("settings", "§dialect `roll20`, prefix `?`, §inline `on`§your own dialect is `kraken`."),
    ("?pool", "§(2 at 1 or more) = 2"),
    ("2w", "§2d1 [1, 1] = 2"),
    ("hit 4", "§= 5"),
    ("dbroll force", "§Maëlle, Force: 2d1 [1, 1] + 8 = 10 >= 10: success"),
    ("dbd dague", "§= 17"),
    ("gm", "§the game master is mira."),
    ("table loot", "§loot: 2 gold§"),
    ("deck", "§50 cards left§"),
    ("init", "§round 1: ▶ Ogre (12), Mira (7)."),
];

/// Stores of version 4 and later were also given the first of each.
const SINCE_VERSION_4: &[(&str, (&str, &str))] = &[
    ("set HP 7/12", ("hp", "§Maëlle: HP 7/12.")),
    ("clock Alarm 2/4", ("clock", "§Alarm 2/4§")),
    ("systems add luck 1d1 | <={level}: Lucky | else: Not", ("luck 3", "§Lucky")),
    ("2d6", ("stats d6", "§2 d6§")),
];

async fn fill(daemon: &mut Daemon) {
    for change in CHANGES {
        assert!(!whole_reply(daemon, change).await.contains("cannot"), "{change}");
    }
}

async fn prove(daemon: &mut Daemon, proofs: &[(&str, &str)]) {
    for (question, expected) in proofs {
        let reply = whole_reply(daemon, question).await;
        assert!(fits(expected, &reply), "{question} gave {reply}");
    }
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test(async || super::Site::on_sqlite().await).await;
            }
        )*}
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL: run scripts/test"]
            async fn $test() {
                super::$test(async || super::Site::on_postgres().await).await;
            }
        )*}
    };
}

on_both!(
    everything_outlives_a_restart_and_a_backup,
    a_kill_loses_no_confirmed_change,
    a_newer_store_is_refused_untouched,
    a_store_is_copied_before_it_is_upgraded,
    a_running_daemon_sees_an_import_and_an_export_gives_the_same_store,
    history_is_bounded_and_a_player_can_be_forgotten,
    a_place_and_the_store_are_bounded_and_can_be_emptied,
    plain_rolls_work_while_the_store_fails,
    a_backup_replaces_only_a_backup_and_only_with_a_store,
    any_changes_and_as_many_undos_give_the_store_that_was,
    the_journal_is_bounded_and_lasts_for_days,
    a_backup_holds_the_journal_and_the_last_roll,
    another_daemon_forgets_too,
    a_code_is_not_stored_and_lasts_ten_minutes,
);

async fn everything_outlives_a_restart_and_a_backup(new_site: impl AsyncFn() -> Site) {
    let (site, restored) = (new_site().await, new_site().await);
    let mut daemon = site.daemon().await;
    fill(&mut daemon).await;
    daemon.stop().await;
    let (mut daemon, backup) = (site.daemon().await, site.path().join("backup.db"));
    site.output(&["backup", "backup.db"]).await;
    prove(&mut daemon, PROOFS).await;
    assert!(!daemon.log().contains("hush-7731"));

    assert!(
        restored.output(&["restore", backup.to_str().unwrap()]).await.starts_with("Copied 10 documents and 4 rolls")
    );
    prove(&mut restored.daemon().await, PROOFS).await;
    let again = restored.run(&["restore", backup.to_str().unwrap()]).await;
    assert!(
        again.status == 1 && again.errors.contains("is not empty") && !again.errors.contains("hush-7731"),
        "{again:?}"
    );
}

async fn a_kill_loses_no_confirmed_change(new_site: impl AsyncFn() -> Site) {
    let (site, mut confirmed) = (new_site().await, Vec::new());
    for round in 0..3 {
        let mut daemon = site.daemon().await;
        let names: Vec<_> = (0..100).map(|number| format!("m{round}x{number}")).collect();
        daemon.say(&names.iter().map(|name| format!("macro add {name} 1d6")).collect::<Vec<_>>().join("\n")).await;
        for name in &names[..10 + round * 7] {
            assert!(daemon.hear().await.contains("saved"));
            confirmed.push(format!("Pattern: {name} "));
        }
        daemon.kill().await;
    }
    let list = whole_reply(&mut site.daemon().await, "macro list").await;
    assert!(confirmed.iter().all(|name| list.contains(name)), "{list}");
}

async fn a_newer_store_is_refused_untouched(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    let mut daemon = site.daemon().await;
    daemon.ask("prefix ?").await;
    daemon.stop().await;
    site.execute("UPDATE _sqlx_migrations SET version = 99 WHERE version = 2").await;
    let (file, documents) = (site.path().join("state/dicegate.db"), site.documents().await);
    let bytes = std::fs::read(&file).ok();
    let ran = site.run(&[]).await;
    assert!(ran.status == 78 && ran.errors.contains("version 99, from a newer dicegate"), "{ran:?}");
    assert_eq!(
        site.run(&["import", "--into", "console", &format!("{SAMPLES}/dicelette-template.json")]).await.status,
        1
    );
    assert!(std::fs::read(&file).ok() == bytes && site.documents().await == documents);
}

async fn a_running_daemon_sees_an_import_and_an_export_gives_the_same_store(new_site: impl AsyncFn() -> Site) {
    let (site, copy) = (new_site().await, new_site().await);
    let mut daemon = site.daemon().await;
    assert_eq!(whole_reply(&mut daemon, "bow").await, "");
    std::fs::write(site.path().join("bow.json"), r#"[{"pattern": "bow", "command": "4d1", "replace": true}]"#).unwrap();
    let characters = format!("{SAMPLES}/dicelette-characters.csv");
    let early = site.run(&["import", "--into", "console", &characters]).await;
    assert!(early.status == 1 && early.errors.contains("there is no template here; import it first"), "{early:?}");
    site.output(&["import", "--into", "console", "bow.json"]).await;
    site.output(&["import", "--into", "console", &format!("{SAMPLES}/dicelette-template.json")]).await;
    site.output(&[
        "import",
        "--into",
        "console",
        "--map",
        "1001=console",
        "--map",
        "1002=@eloi:example.org",
        &characters,
    ])
    .await;
    until("the import to show", async || whole_reply(&mut daemon, "template").await.contains("Éloquence")).await;
    prove(&mut daemon, &[("bow", "§= 4"), ("calc PV", "§Maëlle Brisefer: 31"), ("calc Force character:éloi", "§: 4")])
        .await;

    for (what, file) in [("macros", "m.json"), ("template", "t.json"), ("sheets", "c.csv")] {
        std::fs::write(copy.path().join(file), site.output(&["export", "--from", "console", what]).await).unwrap();
        copy.output(&["import", "--into", "console", file]).await;
    }
    assert_eq!((copy.documents().await, site.documents().await.len()), (site.documents().await, 5));
}

async fn history_is_bounded_and_a_player_can_be_forgotten(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    site.add_settings("history = { days = 1, rolls_per_channel = 3 }");
    let mut daemon = site.daemon().await;
    for number in 1..=5 {
        daemon.ask(&format!("4d20*0+{number}")).await;
    }
    prove(
        &mut daemon,
        &[
            ("history 10", "§last 3 rolls§= 3\n§= 4\n§= 5"),
            ("stats", "§12 dice in 3 rolls here§On 12 d20§"),
            ("history mira 2", "§last 2 rolls of mira§= 4\n§= 5"),
            ("stats d20", "§12 d20§"),
            ("stats faces mira", "§12 d20§"),
        ],
    )
    .await;
    daemon.stop().await;
    site.execute("UPDATE rolls SET at = at - 90000000000 WHERE summary LIKE '%= 3'").await;
    let mut daemon = site.daemon().await;
    until("the old roll to go", async || whole_reply(&mut daemon, "history 10").await.contains("last 2 rolls")).await;

    fill(&mut daemon).await;
    prove(
        &mut daemon,
        &[
            ("forgetme", "§would remove your dialect `kraken`, 1 macro, 1 sheet, §`?forgetme confirm`."),
            ("hit 4", "§= 5"),
            ("forgetme confirm", "§removed your dialect `kraken`, 1 macro, 1 sheet, §"),
            ("history", "§no dice§"),
            ("again", "§no roll of yours§"),
        ],
    )
    .await;
    assert!(site.documents().await.iter().all(|(_, player, ..)| player.is_empty()));
    prove(&mut daemon, &PROOFS[2..4]).await;
}

/// A list of one macro with a one-letter pattern and a one-letter replacement counts for 1,050 bytes.
async fn a_place_and_the_store_are_bounded_and_can_be_emptied(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    site.add_settings("limits.place_bytes = 1_059\nlimits.store_bytes = 2_110");
    let (mut daemon, place, store) = (site.daemon().await, "§limit of 1,059 bytes§", "§limit of 2,110 bytes§");
    let exchanges = [
        ("macro add a 12345678901", place),
        ("macro add a 1234567890", "§saved§"),
        ("table add t x", place),
        ("macro my add b 123", store),
        ("macro my add b 12", "§saved§"),
        ("macro add a 1", "§saved§"),
        ("macro my add b 1234567890", "§saved§"),
    ];
    prove(&mut daemon, &exchanges).await;
    assert_eq!(daemon.metric("dicegate_store_errors_total").await, 1.0);
    daemon.stop().await;

    // What is over a limit that was lowered still opens, and can be made smaller.
    let file = site.path().join("dicegate.toml");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("1_059", "1").replace("2_110", "1")).unwrap();
    let exchanges = [
        ("a+b", "§= 1234567891"),
        ("macro my add b 5", "§saved§"),
        ("macro my add b 55", "§limit of 1 bytes§"),
        ("history off", "§saved§"),
        ("init add Ogre 3", "§place 1 of 1§"),
        ("macro rm a", "§removed§"),
    ];
    prove(&mut site.daemon().await, &exchanges).await;
}

async fn plain_rolls_work_while_the_store_fails(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    let mut daemon = site.daemon().await;
    prove(&mut daemon, &[("macro add bow 4d1", "§saved§"), ("bow", "§= 4")]).await;
    let mut intruder = site.connection().await;
    intruder.execute("BEGIN; UPDATE revision SET number = number").await.unwrap();
    prove(&mut daemon, &[("bow", "§= 4"), ("macro add axe 2d1", "§not saved§"), ("1d1", "§= 1"), ("axe", "")]).await;
    assert!(daemon.metric("dicegate_store_errors_total").await >= 1.0);
    intruder.execute("ROLLBACK").await.unwrap();
    prove(&mut daemon, &[("macro add axe 2d1", "§saved as§"), ("axe", "§= 2")]).await;
}

#[tokio::test]
async fn a_store_that_cannot_be_opened_is_left_alone_and_rolls_go_on() {
    let site = Site::on_sqlite().await;
    let (file, rubbish) = (site.path().join("state/dicegate.db"), "not a database ".repeat(100));
    std::fs::create_dir(site.path().join("state")).unwrap();
    std::fs::write(&file, &rubbish).unwrap();
    let mut daemon = site.daemon().await;
    prove(
        &mut daemon,
        &[
            ("1d1", "§= 1 (saved settings and macros are out of reach)"),
            ("6d10>7", "§cannot read§"),
            ("prefix ?", "§not saved§"),
            ("settings", "§cannot read§"),
        ],
    )
    .await;
    assert!(daemon.log().contains("not a database") && std::fs::read_to_string(file).unwrap() == rubbish);
}

fn site_with(site: Site, store: &std::path::Path) -> Site {
    std::fs::create_dir(site.path().join("state")).unwrap();
    std::fs::copy(store, site.path().join("state/dicegate.db")).unwrap();
    site.add_settings("history.days = 100_000");
    site
}

fn released_stores() -> Vec<std::path::PathBuf> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stores");
    let mut stores: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!stores.is_empty());
    stores.sort();
    stores
}

/// A release that changes what is stored adds a file there, and never changes one.
#[tokio::test]
async fn the_store_of_every_release_opens() {
    for store in released_stores() {
        let site = site_with(Site::on_sqlite().await, &store);
        let mut daemon = site.daemon().await;
        prove(&mut daemon, PROOFS).await;
        if !store.ends_with("version-2.db") {
            prove(&mut daemon, &SINCE_VERSION_4.iter().map(|(_, proof)| *proof).collect::<Vec<_>>()).await;
        }
    }
}

async fn a_store_is_copied_before_it_is_upgraded(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    site.output(&["restore", released_stores()[0].to_str().unwrap()]).await;
    site.execute("DROP TABLE charges; DROP TABLE rolls; DROP TABLE patches; DROP TABLE journal; DROP TABLE notes; DROP TABLE forgotten")
        .await;
    site.execute("DELETE FROM _sqlx_migrations WHERE version > 1").await;
    let (documents, kept) = (site.documents().await, Site::on_sqlite().await);
    prove(&mut site.daemon().await, &PROOFS[1..]).await;
    let kept = site_with(kept, &site.path().join("state/dicegate.version-1.db"));
    let version: i64 = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations")
        .fetch_one(&mut kept.connection().await)
        .await
        .unwrap();
    assert_eq!((version, kept.documents().await), (1, documents));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run scripts/test"]
async fn a_sqlite_store_is_copied_into_postgres() {
    let site = Site::on_postgres().await;
    site.add_settings("history.days = 100_000");
    site.output(&["copy-store", released_stores()[0].to_str().unwrap()]).await;
    prove(&mut site.daemon().await, PROOFS).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run scripts/test"]
async fn two_daemons_share_postgres_across_its_restart() {
    let mut server = crate::support::server::Server::start("postgres").await;
    let site = Site::on_postgres_at(server.port).await;
    let (mut daemons, mut confirmed) = ([site.daemon().await, site.daemon().await], Vec::new());
    for round in 0..2 {
        let change = async |daemon: &mut Daemon, own: usize| {
            let mut saved = Vec::new();
            for number in 0.. {
                let name = format!("m{round}x{own}x{number}");
                saved.extend(daemon.ask(&format!("macro add {name} 2d1")).await.contains("saved as").then_some(name));
                if saved.len() == 15 {
                    break;
                }
            }
            saved
        };
        let [one, other] = &mut daemons;
        let (first, second, ()) = tokio::join!(change(one, 0), change(other, 1), server.restart());
        confirmed.extend([first, second].concat());
        // Each has its macros in memory, and must hear of the other's change.
        for (writer, reader) in [(0, 1), (1, 0)] {
            until("the store", async || whole_reply(&mut daemons[reader], "1d1").await.ends_with("= 1")).await;
            let name = format!("late{round}x{writer}");
            until("a change", async || {
                daemons[writer].ask(&format!("macro add {name} 3d1")).await.contains("saved as")
            })
            .await;
            until("it to show", async || whole_reply(&mut daemons[reader], &name).await.ends_with("= 3")).await;
        }
    }
    let list = whole_reply(&mut daemons[0], "macro list").await;
    assert!(confirmed.iter().all(|name| list.contains(&format!("Pattern: {name} "))), "{list}");
}

async fn a_backup_replaces_only_a_backup_and_only_with_a_store(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    assert!(site.output(&["check", "--connect"]).await.contains(": ok"));
    assert!(site.run(&["backup", "good.db"]).await.status == 1 && !site.path().join("good.db").exists());
    site.daemon().await.ask("prefix ?").await;
    site.output(&["backup", "good.db"]).await;
    site.output(&["backup", "good.db"]).await;
    let (other, live) = (site.path().join("other.db"), Site::on_sqlite().await);
    let mut unrelated = AnyConnection::connect(&format!("sqlite://{}?mode=rwc", other.display())).await.unwrap();
    unrelated.execute("CREATE TABLE recipes (name TEXT)").await.unwrap();
    live.daemon().await.ask("prefix ?").await;
    for file in [site.path().join("dicegate.toml"), other, live.path().join("state/dicegate.db")] {
        let before = std::fs::read(&file).unwrap();
        let ran = site.run(&["backup", file.to_str().unwrap()]).await;
        assert!(ran.status == 1 && ran.errors.contains("is no backup"), "{ran:?}");
        assert_eq!(std::fs::read(file).unwrap(), before);
    }
}

#[tokio::test]
async fn nothing_is_called_saved_once_the_file_is_gone() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    prove(&mut daemon, &[("macro add bow 4d1", "§saved as§")]).await;
    std::fs::remove_dir_all(site.path().join("state")).unwrap();
    prove(&mut daemon, &[("macro add axe 2d1", "§not saved§")]).await;
    daemon.await_log("removed or replaced").await;
    std::fs::write(site.path().join("state"), "a file").unwrap();
    let ran = site.run(&["check", "--connect"]).await;
    assert!(ran.status == 1 && ran.output.contains("check `state_dir`"), "{ran:?}");
}
