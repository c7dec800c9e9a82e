//! Undoing, the last roll and forgetting, across restarts, backups and processes.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{SAMPLES, fill, prove};
use crate::support::database::Site;
use crate::support::scene::whole_reply;
use crate::support::{Seat, until};

/// `N` stands for a name and `%` for a number. Some are refused, or change nothing, as the store then is.
const CHANGES: &[&str] = &[
    "macro add N %d6",
    "macro my add N %d8",
    "macro rm N",
    "macro move N 0",
    r#"macro import [{"pattern": "N", "command": "%d4"}, {"pattern": "z%", "command": "1"}]"#,
    "dialect my foundry",
    "rounding up",
    "rounding default",
    "history off",
    "template stat N 0 9%",
    "template formula Sum = Force+%",
    "template die N = %d6",
    "template rm N",
    "template clear",
    r#"template import {"statistics": {"Force": {}, "N": {"max": 9%}}, "diceType": "1d20+$"}"#,
    "char create N",
    "char set Force=%.1",
    "char set N=%",
    "char die N = %d4",
    "char use N",
    "char rename N%",
    "char private on",
    "char rm N",
    "table add N %: gold | a gem",
    "table rm N",
    "table rm N 1",
    "init add N 1d20+%/3",
    "init next",
    "init rm N",
    "init clear",
    "deck draw %",
    "deck shuffle jokers",
    "gm add",
    "gm rm",
];

async fn count(site: &Site, query: &'static str) -> i64 {
    sqlx::query_scalar(query).fetch_one(&mut site.connection().await).await.unwrap()
}

pub async fn any_changes_and_as_many_undos_give_the_store_that_was(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    for file in ["dicelette-template.json", "dicelette-characters.csv"] {
        let map: &[&str] = if file.ends_with("csv") { &["--map", "1001=console"] } else { &[] };
        site.output(&[&["import", "--into", "console"], map, &[&format!("{SAMPLES}/{file}")]].concat()).await;
    }
    let mut daemon = site.daemon().await;
    for seed in 0..4 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut states = vec![site.documents().await];
        while states.len() <= 30 {
            let change = CHANGES.choose(&mut random).unwrap().replace('%', &random.random_range(1..4).to_string());
            whole_reply(&mut daemon, &change.replace('N', ["ogre", "wren", "Élan"].choose(&mut random).unwrap())).await;
            let now = site.documents().await;
            if states.last() != Some(&now) {
                states.push(now);
            }
        }
        daemon.stop().await;
        daemon = site.daemon().await;
        for before in states.iter().rev().skip(1) {
            let reply = whole_reply(&mut daemon, "undo").await;
            assert!(reply.contains("undid"), "seed {seed}: {reply}");
            assert_eq!(site.documents().await, *before, "seed {seed}: {reply}");
        }
        prove(&mut daemon, &[("undo", "§nothing to undo here.")]).await;
    }
}

pub async fn the_journal_is_bounded_and_lasts_for_days(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    let mut daemon = site.daemon().await;
    for number in 1..=205 {
        daemon.ask(&format!("macro add bow {number}")).await;
    }
    assert_eq!(count(&site, "SELECT COUNT(*) FROM patches").await, 200);
    daemon.stop().await;
    // All are six days old, and all but the last eight.
    site.execute("UPDATE journal SET at = at - 518400000000").await;
    site.execute("UPDATE journal SET at = at - 172800000000 WHERE revision < (SELECT MAX(revision) FROM journal)")
        .await;
    let mut daemon = site.daemon().await;
    until("the old ones to go", async || count(&site, "SELECT COUNT(*) FROM patches").await == 1).await;
    prove(&mut daemon, &[("undo", "§undid§"), ("bow", "§: 204"), ("undo", "§nothing to undo here.")]).await;
}

pub async fn a_backup_holds_the_journal_and_the_last_roll(new_site: impl AsyncFn() -> Site) {
    let (site, restored) = (new_site().await, new_site().await);
    let mut daemon = site.daemon().await;
    fill(&mut daemon).await;
    daemon.stop().await;
    site.output(&["backup", "backup.db"]).await;
    restored.output(&["restore", site.path().join("backup.db").to_str().unwrap()]).await;
    let exchanges = [
        ("again", "§3d1 [1, 1, 1] = 3 (again)"),
        ("rounding up", "§saved§"),
        ("undo", "§`?rounding`§"),
        ("undo", "§`?init next`: removed `▶` (`Ogre`)."),
    ];
    prove(&mut restored.daemon().await, &exchanges).await;
}

pub async fn another_daemon_forgets_too(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    let (mut one, mut other) = (site.daemon().await, site.daemon().await);
    prove(&mut other, &[("macro my add bow 4d1", "§saved§"), ("bow", "§= 4")]).await;
    // The other has most likely not yet written that roll.
    prove(&mut one, &[("forgetme confirm", "§forgotten§")]).await;
    until("the other to hear", async || !whole_reply(&mut other, "macro list").await.contains("macro my list")).await;
    prove(&mut other, &[("again", "§no roll of yours§")]).await;
    other.stop().await;
    let rows = "SELECT (SELECT COUNT(*) FROM rolls) + (SELECT COUNT(*) FROM notes) + (SELECT COUNT(*) FROM journal) \
                + (SELECT COUNT(*) FROM patches) + (SELECT COUNT(*) FROM changes WHERE player <> '')";
    assert_eq!(count(&site, rows).await, 0);
}

pub async fn a_code_is_not_stored_and_lasts_ten_minutes(new_site: impl AsyncFn() -> Site) {
    let site = new_site().await;
    let mut daemon = site.daemon().await;
    // The console has one player, so a code that is still good is refused as their own.
    for (ageing, expected) in [
        ("UPDATE notes SET expires = expires - 300000000", "now used up"),
        ("UPDATE notes SET expires = expires - 600000000", "wrong, used or too old"),
    ] {
        let reply = daemon.ask("link").await;
        let command = reply.split('`').nth(1).unwrap();
        let names: Vec<String> = sqlx::query_scalar("SELECT name || value FROM notes")
            .fetch_all(&mut site.connection().await)
            .await
            .unwrap();
        assert!(names.len() == 1 && !names[0].to_uppercase().contains(&command["!link ".len()..]));
        site.execute(ageing).await;
        assert!(daemon.ask(command).await.contains(expected));
    }
}
