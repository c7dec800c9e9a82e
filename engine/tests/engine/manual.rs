//! Runs every row of the manual's tables of examples, and of `tests/cases/rules.md`.

use std::fs;
use std::path::Path;

use dicegate_engine::games::Games;
use dicegate_engine::{Dialect, Dictated, ErrorKind, Fair, Outcome, Plan, Seed};

use crate::table::budget;

#[test]
fn each_dialect_has_a_page_whose_examples_hold() {
    for dialect in Dialect::all() {
        check_page(&format!("../docs/dialects/{}.md", dialect.name()), &format!("!{} ", dialect.name()));
    }
}

#[test]
fn the_examples_for_players_hold() {
    check_page("../docs/playing.md", "");
    check_page("../docs/notation.md", "");
}

#[test]
fn the_rules_that_the_peers_cases_leave_out_hold() {
    check_page("tests/cases/rules.md", "");
}

fn check_page(page: &str, prefix: &str) {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let tables = text.split("| roll | faces | result | meaning |\n").skip(1);
    let rows: Vec<_> = tables.flat_map(|table| table.lines().take_while(|line| !line.is_empty()).skip(1)).collect();
    assert!(rows.len() >= 10, "{page} has too few examples");
    let faults: Vec<_> = rows.into_iter().filter_map(|row| fault(row, prefix)).collect();
    assert!(faults.is_empty(), "in {page}:\n{}", faults.join("\n"));
}

fn fault(row: &str, prefix: &str) -> Option<String> {
    let cells: Vec<_> = row.replace("\\|", "¦").split('|').map(|cell| cell.trim().replace('¦', "|")).collect();
    let message = format!("{prefix}{}", cells[1].trim_matches('`'));
    let faces: Vec<i64> = cells[2].split_whitespace().map(|face| face.parse().unwrap()).collect();
    let (reader, text) = crate::typed(&message);
    let rolled = Plan::read(text, Games::built_in(), reader).and_then(|plan| match cells[3].as_str() {
        "refused" => plan.roll(&mut Fair::from_seed(Seed([1; 32])), &mut budget()).map(|outcome| result(&outcome)),
        _ => plan.roll(&mut Dictated::new(&faces), &mut budget()).map(|outcome| result(&outcome)),
    });
    match rolled {
        Ok(result) if result == cells[3] => None,
        Err(refused) if cells[3] == "refused" && refused.problem().kind() != ErrorKind::Limit => None,
        other => Some(format!("{message} gives {other:?}, and not {}", cells[3])),
    }
}

fn result(outcome: &Outcome<'_>) -> String {
    let totals = outcome.totals().zip(outcome.verdicts()).map(|(total, verdict)| match verdict {
        Some(verdict) => format!("{total} {verdict}"),
        None => total.to_string(),
    });
    outcome.text().map_or_else(|| totals.collect::<Vec<_>>().join(", "), |text| format!("{text:?}"))
}
