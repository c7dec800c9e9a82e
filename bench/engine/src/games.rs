//! The built-in games.

use std::hint::black_box;

use dicegate_engine::games::{Game, Games};
use dicegate_engine::{Budget, Fair, Limits, Plan, Reader};

use crate::jobs::{Channel, ours};
use crate::table::{Job, Table};

/// A row for the roll that each game's help offers.
pub fn usual_rolls() -> Table {
    let row = |game: &Game| {
        let text = game.example();
        (format!("`{text}`"), vec![ours(Channel::default(), &text), odds(text)])
    };
    Table { title: "games", columns: &["roll", "odds"], ratios: &[], rows: Games::built_in().all().map(row).collect() }
}

fn odds(text: String) -> Job {
    let mut dice = Fair::from_system();
    Box::new(move || {
        let plan = Plan::read(black_box(&text), Games::built_in(), Reader::default()).expect("the engine reads it");
        black_box(plan.odds(&mut dice, &mut Budget::new(Limits::default())).expect("it has odds"));
    })
}
