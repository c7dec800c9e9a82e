//! The operator's tools, and the files that they leave.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::database::Site;
use crate::support::discord::{DiscordStandIn, OTHER_CHANNEL, Refusal, SERVER};
use crate::support::irc::{self, IrcPlayer};
use crate::support::{Seat, until};

async fn on_discord() -> (Site, DiscordStandIn) {
    let (site, mira) = (Site::on_sqlite().await, DiscordStandIn::start().await);
    site.add_settings(&DiscordStandIn::settings(mira.port));
    (site, mira)
}

fn id_of(seat: &DiscordStandIn) -> String {
    seat.mention().replace("<@", "discord:").replace('>', "")
}

async fn places(site: &Site) -> Vec<Value> {
    serde_json::from_str(&site.output(&["places", "--json"]).await).unwrap()
}

fn replace_settings(site: &Site, old: &str, new: &str) {
    let file = site.path().join("dicegate.toml");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace(old, new)).unwrap();
}

async fn places_are_listed_marked_and_removed_only_on_a_yes(site: Site) {
    let mut mira = DiscordStandIn::start().await;
    site.add_settings(&DiscordStandIn::settings(mira.port));
    let daemon = site.daemon().await;
    mira.ask("!macro add bow 4d1 # with a longer text").await;
    mira.ask("!bow").await;
    mira.seat_in(OTHER_CHANNEL).ask("!macro add a 1").await;
    mira.in_private().ask("!1d1").await;
    until("the rolls", async || places(&site).await.len() == 3).await;
    let all = places(&site).await;
    let brief = |place: &Value| json!([place["place"], place["rolls"], place["left"], place["last_use"].is_i64()]);
    assert_eq!(
        [brief(&all[0]), brief(&all[1])],
        [json!(["discord:10/20", 1, false, true]), json!(["discord:10/22", 0, false, true])]
    );
    let bytes = all.iter().map(|place| place["bytes"].as_f64().unwrap()).sum::<f64>();
    until("the gauge", async || daemon.metric("dicegate_store_bytes").await == bytes).await;
    assert_eq!(daemon.metric("dicegate_active_places{platform=\"discord\"}").await, 3.0);

    mira.world().dispatch("GUILD_DELETE", json!({ "id": SERVER }));
    until("the mark", async || site.output(&["places"]).await.matches("(left)").count() == 2).await;

    let shown = site.output(&["remove", "--place", "discord:10"]).await;
    assert!(shown.contains("discord:10/22: 1050 bytes") && shown.contains("add --yes"), "{shown}");
    assert_eq!(site.documents().await.len(), 2);
    site.output(&["remove", "--place", "discord:10", "--yes"]).await;
    assert_eq!((site.documents().await.len(), places(&site).await.len()), (0, 1));
    assert!(site.run(&["remove", "--place", "discord:10", "--yes"]).await.errors.contains("nothing is stored"));
}

#[tokio::test]
async fn places_on_sqlite() {
    places_are_listed_marked_and_removed_only_on_a_yes(Site::on_sqlite().await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run scripts/test"]
async fn places_on_postgres() {
    places_are_listed_marked_and_removed_only_on_a_yes(Site::on_postgres().await).await;
}

#[tokio::test]
async fn a_player_is_removed_from_a_running_bot() {
    let (site, mut mira) = on_discord().await;
    let _daemon = site.daemon().await;
    mira.ask("!macro add bow 4d1").await;
    let mut tam = mira.companion();
    tam.ask("!macro my add bow 2d1").await;
    tam.ask("!char create Tuck").await;
    let shown = site.output(&["remove", "--player", &id_of(&tam)]).await;
    assert!(shown.contains("macros") && shown.contains("in discord:10"), "{shown}");
    assert!(tam.answer("!bow").await.ends_with("= 2"));
    site.output(&["remove", "--player", &id_of(&tam), "--yes"]).await;
    until("the bot to hear", async || tam.answer("!bow").await.ends_with("= 4")).await;
    assert_eq!(site.documents().await.len(), 1);
}

#[tokio::test]
async fn a_reload_shuts_out_a_player_a_place_and_a_server() {
    let (site, mut mira) = on_discord().await;
    let daemon = site.daemon().await;
    let mut tam = mira.companion();
    site.add_settings(&format!("[access]\nignore = [\"{}\", \"discord:*/22\"]", id_of(&tam)));
    daemon.hang_up();
    daemon.await_log("reloaded").await;
    tam.say("!2d1").await;
    mira.seat_in(OTHER_CHANNEL).say("!3d1").await;
    mira.expect_quiet().await;

    replace_settings(&site, "[discord]", "[discord]\nservers = [\"11\"]");
    daemon.hang_up();
    daemon.await_log("left the server 10").await;
    assert_eq!(mira.world().requests_for("DELETE /users/@me/guilds/10").len(), 1);
    mira.say("!4d1").await;
    mira.in_private().expect_quiet().await;
    assert_eq!(mira.world().requests_for("/messages").len(), 2);
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn on_irc_a_mask_is_ignored_a_parted_channel_is_marked_and_a_reload_keeps_the_lock() {
    let (site, mut mira) = (Site::on_sqlite().await, IrcPlayer::new().await);
    let mut tam = mira.companion().await;
    site.add_settings(&format!("access.ignore = [\"irc:one/{}!*@*\"]", tam.name().to_uppercase()));
    site.add_settings(&mira.settings("one", irc::port("TEST_IRC_PORT")));
    let daemon = site.daemon().await;
    tam.say("!2d1").await;
    mira.line_with("!2d1").await;
    mira.expect_quiet().await;
    until("the roll", async || places(&site).await.first().is_some_and(|place| place["left"] == false)).await;

    replace_settings(&site, "127.0.0.1\"", "localhost\"");
    replace_settings(&site, &mira.channel, &format!("{}-next", mira.channel));
    daemon.hang_up();
    until("the mark", async || places(&site).await[0]["left"] == true).await;
    let twin = site.run(&[]).await;
    assert!(twin.status == 78 && twin.errors.contains("another dicegate already runs irc.one"), "{twin:?}");
}

#[tokio::test]
async fn a_stop_sends_one_reply_in_each_of_many_channels_however_slowly_they_go() {
    let (site, mira) = on_discord().await;
    let mut daemon = site.daemon().await;
    let mut seats = Vec::new();
    for (channel, wait) in [("100", 4), ("101", 8)] {
        let body = json!({ "message": "You are being rate limited.", "retry_after": wait, "global": false });
        mira.world().refusals.push_back(Refusal { status: 429, headers: Vec::new(), body });
        let mut seat = mira.seat_in(channel);
        seat.say("!2d1").await;
        until("the first try", async || mira.world().refusals.is_empty()).await;
        seats.push(seat);
    }
    daemon.stop().await;
    assert_eq!(mira.world().requests_for("/messages").len(), 4);
    for seat in &mut seats {
        assert!(seat.hear().await.ends_with("= 2"));
    }
}

fn all_in(path: &Path) -> Vec<PathBuf> {
    let inside = path.read_dir().into_iter().flatten().flat_map(|entry| all_in(&entry.unwrap().path()));
    inside.chain([path.to_owned()]).collect()
}

/// Only root can give a folder away, so for anybody else the owner is themselves.
#[tokio::test]
async fn what_the_command_line_makes_is_private_and_belongs_to_the_owner_of_the_state() {
    let (old, new) = (Site::on_sqlite().await, Site::on_sqlite().await);
    old.daemon().await.ask("prefix ?").await;
    let account = "[matrix.home]\nhomeserver = \"http://127.0.0.1:1\"\nuser = \"@dice:test\"\npassword = \"none\"";
    [&old, &new].iter().for_each(|site| site.add_settings(account));
    std::fs::create_dir_all(old.path().join("state/matrix/home")).unwrap();
    std::fs::write(old.path().join("state/matrix/home/recovery-key"), "key").unwrap();
    old.output(&["backup", new.path().join("backup.db").to_str().unwrap()]).await;

    let state = new.path().join("state");
    std::fs::create_dir(&state).unwrap();
    std::fs::set_permissions(&state, PermissionsExt::from_mode(0o700)).unwrap();
    if rustix::process::geteuid().is_root() {
        std::os::unix::fs::chown(&state, Some(61_234), Some(61_234)).unwrap();
    }
    new.output(&["restore", "backup.db"]).await;
    new.output(&["init", "--config", "new.toml"]).await;
    let (owner, made) = (state.metadata().unwrap().uid(), all_in(&state));
    assert!(made.len() >= 5 && made.iter().all(|file| file.metadata().unwrap().uid() == owner), "{made:?}");
    for file in made.into_iter().chain(["backup.db", "new.toml"].map(|name| new.path().join(name))) {
        assert_eq!(file.metadata().unwrap().mode() & 0o077, 0, "{file:?}");
    }
}

#[tokio::test]
async fn a_tilde_is_the_home_folder() {
    let site = Site::on_sqlite().await;
    replace_settings(&site, "\"state\"", "\"~/dice\"");
    site.daemon().await.ask("prefix ?").await;
    assert!(site.path().join("dice/dicegate.db").exists() && !site.path().join("~").exists());
}
