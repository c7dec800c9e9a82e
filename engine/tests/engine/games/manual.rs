//! The manual's two pages on games.

use std::fs;
use std::path::{Path, PathBuf};

use dicegate_engine::games::{Game, Games};
use dicegate_engine::words::Language;
use dicegate_engine::{Budget, Dictated, Limits, Plan, Reader};

use super::{faces, rows};

const LIST: &str = "| game | what to type | how it rolls |\n| --- | --- | --- |\n";

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(page)
}

/// The result that each example of a page has, and the one that it shows.
fn examples<'p>(page: &'p str, games: &Games) -> Vec<(String, &'p str)> {
    let tables = page.split("| roll | faces | result |\n| --- | --- | --- |\n").skip(1);
    let each = tables.flat_map(|table| rows(table.split("\n\n").next().unwrap())).map(|[roll, dice, shown]| {
        let plan = Plan::read(roll.trim_matches('`'), games, Reader::default()).unwrap();
        let outcome = plan.roll(&mut Dictated::new(&faces(dice)), &mut Budget::new(Limits::default()));
        (outcome.unwrap_or_else(|refused| panic!("{roll}: {refused:?}")).to_string().replace('\n', "; "), shown)
    });
    each.collect()
}

#[test]
fn the_list_of_games_is_current() {
    let row = |game: &Game| {
        let help = game.help().say(Language::English);
        let help = help.rsplit_once(". Try").unwrap().0;
        format!("| {} | `{}` | {help} |\n", game.title(), game.usage().replace('|', "\\|"))
    };
    let mut games: Vec<_> = Games::built_in().all().collect();
    games.sort_by_key(|game| game.title().trim_start_matches("The ").to_lowercase());
    let page = fs::read_to_string(path("systems.md")).unwrap();
    let (before, rest) = page.split_once(LIST).unwrap();
    let table: String = games.into_iter().map(row).collect();
    let fresh = format!("{before}{LIST}{table}{}", &rest[rest.find("\n## ").unwrap()..]);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path("systems.md"), &fresh).unwrap();
    }
    assert!(fs::read_to_string(path("systems.md")).unwrap() == fresh, "docs/systems.md is stale; set UPDATE_DOCS=1");
}

#[test]
fn the_examples_of_the_built_in_games_hold_and_each_game_has_its_source() {
    let page = fs::read_to_string(path("systems.md")).unwrap();
    let examples = examples(&page, Games::built_in());
    assert!(examples.len() > 20);
    for (result, shown) in examples {
        assert_eq!(result.split_once(" → ").unwrap().1, shown);
    }
    let (_, sources) = page.split_once("| checked | games |").unwrap();
    for game in Games::built_in().all() {
        assert_eq!(sources.matches(&format!("`{}`", game.name())).count(), 1, "{game:?}");
    }
}

#[test]
fn the_games_that_the_manual_teaches_load_and_roll() {
    let page = fs::read_to_string(path("writing-games.md")).unwrap();
    let budget = &mut Budget::new(Limits::default());
    let mut games = Games::built_in().clone();
    for line in page.lines().filter_map(|line| line.strip_prefix("    !systems add ")) {
        let (name, line) = line.split_once(' ').unwrap();
        games.add(Game::of_line(name, line, None, budget).unwrap());
    }
    for file in page.split("```toml\n").skip(1) {
        games.add(Game::load(file.split("```").next().unwrap(), budget).unwrap());
    }
    assert_eq!(games.all().count(), Games::built_in().all().count() + 5);
    let examples = examples(&page, &games);
    assert_eq!(examples.len(), 7);
    examples.into_iter().for_each(|(result, shown)| assert_eq!(result, shown));
}
