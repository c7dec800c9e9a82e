//! A store that is away, or damaged, changes no answer.

use crate::support::database::Site;
use crate::support::scene::expect_of;
use crate::support::{Seat, until};

const UNKNOWN: &str = "§cannot read this channel's settings§";

#[tokio::test]
async fn a_channel_in_use_keeps_what_it_has_just_written() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    for change in ["dialect dicelette", "macro add bow 4d1", "init add Cave Ogre 14", "prefix ?", "macro add axe 2d1"] {
        assert!(!daemon.ask(change).await.contains("cannot"), "{change}");
    }
    // The watcher has passed those changes once it has seen this.
    site.execute("ALTER TABLE documents RENAME TO away; ALTER TABLE revision RENAME TO gone").await;
    until("the outage", async || daemon.metric("dicegate_store_up").await == 0.0).await;
    expect_of(&mut daemon, &[("?axe+bow", "§= 6"), ("?6d1>5", "§= 6 > 5: success"), ("?macro add a 1", "§not saved§")])
        .await;
    site.execute("ALTER TABLE away RENAME TO documents; ALTER TABLE gone RENAME TO revision").await;
    until("its end", async || daemon.metric("dicegate_store_up").await == 1.0).await;
}

#[tokio::test]
async fn where_the_settings_are_unknown_only_plain_dice_are_rolled() {
    let site = Site::on_sqlite().await;
    site.daemon().await.ask("prefix ?").await;
    site.execute("ALTER TABLE documents RENAME TO away").await;
    let mut daemon = site.daemon().await;
    for text in ["6d10>7", "7/2", "odds 6d10>7", "translate roll20 4d6r1", "!r sword", "!sword", "1d1+$str", "?10d1"] {
        expect_of(&mut daemon, &[(text, UNKNOWN)]).await;
    }
    expect_of(&mut daemon, &[("2d1 + 3 # fire", "§= 5 (saved settings and macros are out of reach)")]).await;
}

#[cfg(feature = "discord")]
#[tokio::test]
async fn a_damaged_document_harms_only_its_owner_who_is_named() {
    use crate::support::discord::{DiscordStandIn, OTHER_CHANNEL};

    let (site, mut mira) = (Site::on_sqlite().await, DiscordStandIn::start().await);
    site.add_settings(&DiscordStandIn::settings(mira.port));
    let (mut tam, mut elsewhere) = (mira.companion(), mira.seat_in(OTHER_CHANNEL));
    let mut daemon = site.daemon().await;
    mira.ask("!macro add bow 4d1").await;
    elsewhere.ask("!macro add bow 3d1").await;
    for (seat, name) in [(&mut mira, "Ayla"), (&mut tam.seat_in(OTHER_CHANNEL), "Tuck")] {
        assert!(seat.ask(&format!("!char create {name}")).await.contains("saved"));
    }
    daemon.stop().await;
    site.execute("UPDATE documents SET json = '[{' WHERE place = 'discord:10/20' OR json LIKE '%Ayla%'").await;

    let daemon = site.daemon().await;
    tam = mira.companion();
    for text in ["I swing [[1d20]]", "!bow"] {
        assert!(tam.answer(text).await.starts_with("I cannot read"), "{text}");
    }
    tam.say("that is odd, isn't it?").await;
    assert!(tam.answer("!1d1").await.starts_with("1d1 [1] = 1"));
    let mut elsewhere = tam.seat_in(OTHER_CHANNEL);
    assert_eq!(elsewhere.answer("!bow").await, "3d1 [1, 1, 1] = 3");
    assert!(elsewhere.answer("!char list").await.contains("Tuck"));

    let check = site.run(&["check", "--connect"]).await;
    for named in ["`macros` of the place discord:10/20 is damaged", "in discord:10 is damaged"] {
        assert!(check.status == 1 && check.output.contains(named), "{check:?}");
    }
    daemon.await_log("`macros` of the place discord:10/20 is damaged").await;
}

#[tokio::test]
async fn an_empty_file_is_no_new_store() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    daemon.ask("macro add bow 4d1").await;
    daemon.stop().await;
    site.output(&["backup", "good.db"]).await;
    std::fs::write(site.path().join("state/dicegate.db"), "").unwrap();

    let mut daemon = site.daemon().await;
    expect_of(&mut daemon, &[("macro add axe 2d1", "§not saved§")]).await;
    daemon.await_log("its file is empty; restore a backup").await;
    daemon.stop().await;
    for command in [&["backup", "good.db"], &["check", "--connect"]] {
        assert_eq!(site.run(command).await.status, 1);
    }
    site.output(&["restore", "good.db"]).await;
    expect_of(&mut site.daemon().await, &[("bow", "§= 4")]).await;
}

#[tokio::test]
async fn a_roll_from_a_clock_that_was_ahead_is_not_the_newest() {
    let site = Site::on_sqlite().await;
    let mut daemon = site.daemon().await;
    daemon.ask("2d1").await;
    daemon.stop().await;
    site.execute("UPDATE rolls SET at = at + 2592000000000").await;
    expect_of(&mut site.daemon().await, &[("3d1", "§= 3"), ("history 1", "§3d1 [1, 1, 1] = 3")]).await;
}
