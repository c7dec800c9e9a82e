//! `[verdict]` and `[odds]`, and the total that they judge.

use super::names::{ADJUSTMENT, JUDGED, Names, SUCCESS, TOTAL};
use super::table::{Entry, Table};
use super::{Fault, Result, formula, words};
use crate::games::arguments::quote;
use crate::games::parameters::{Kind, Parameters};
use crate::games::verdict::{MOST_PARTS, Part, Row, Verdict};
use crate::words::{Phrase, phrase};

const MOST_BESIDES: usize = 6;
/// The most rows that the help of a game lists, where its file has none.
const MOST_ROWS_IN_HELP: usize = 12;

/// A game with one counter need not say that its total is that, with what is added to it.
pub(super) fn define_total(names: &mut Names<'_>, parameters: &Parameters, line: usize) -> Result<()> {
    if names.has(TOTAL) {
        return Ok(());
    }
    let counter = names.only_counter().ok_or_else(|| Fault::at(line, phrase!("game-file-no-total")))?;
    let modifier = parameters.of_kind(Kind::Modifier).map(|(_, modifier)| modifier.name.as_str());
    let terms: Vec<_> =
        [counter].into_iter().chain(modifier).chain(names.has(ADJUSTMENT).then_some(ADJUSTMENT)).collect();
    let total = formula::read(&terms.join(" + "), line, names)?;
    names.define(TOTAL, total);
    Ok(())
}

/// The verdict, and the chances that the odds give besides.
pub(super) fn read(
    file: &Table<'_>,
    values: &[Entry<'_>],
    parameters: &Parameters,
    names: &mut Names<'_>,
) -> Result<(Verdict, Vec<Row>)> {
    let entry_of = |name: &str| values.iter().find(|entry| entry.name() == name);
    let total = entry_of(TOTAL).map_or(names.named(TOTAL, 1), |entry| names.value(TOTAL, entry, JUDGED))?;
    if let Some((entry, (_, modifier))) =
        entry_of(TOTAL).zip(parameters.of_kind(Kind::Modifier)).filter(|_| !total.reads.rolled)
    {
        return Err(entry.fault(phrase!("game-file-modifier-unused", name = &modifier.name)));
    }
    let success = entry_of(SUCCESS).map(|entry| names.value(SUCCESS, entry, JUDGED)).transpose()?;
    let entries = parts_in(file)?;
    let mut left_out = Vec::new();
    let mut besides = Vec::new();
    if let Some(odds) = file.read("odds", |odds| odds.table()?.only(&["without", "besides"]))? {
        for entry in odds.items("without", MOST_PARTS)? {
            let name = entry.text(usize::MAX)?.to_lowercase();
            let part = entries.iter().position(|part| part.name() == name);
            left_out.push(part.ok_or_else(|| entry.fault(phrase!("game-file-no-such-part", name = quote(&name))))?);
        }
        odds.items("besides", MOST_BESIDES)?;
        besides = odds.read("besides", |entry| words::worded_rows(entry, JUDGED, names))?.unwrap_or_default();
    }
    let parts = entries.iter().enumerate().map(|(index, entry)| {
        Ok(Part { rows: words::rows(entry, JUDGED, names)?, is_in_odds: !left_out.contains(&index) })
    });
    Ok((Verdict { total, success, parts: parts.collect::<Result<_>>()? }, besides))
}

/// For a file that has no help of its own: its roll, and the rows of its first part.
pub(super) fn help(file: &Table<'_>) -> Result<Phrase> {
    let rows = parts_in(file)?.first().map(|part| part.list(words::MOST_ROWS)).transpose()?.unwrap_or_default();
    let row = |entry: &Entry<'_>| {
        let table = entry.table().ok()?;
        let words = words::in_table(&table, Phrase::translated).ok()?;
        Some(match table.get("if").and_then(|test| test.value.as_str()) {
            Some(test) => phrase!("game-help-row", test = words::in_one_line(test), words),
            None => phrase!("game-help-else", words),
        })
    };
    let more = (rows.len() > MOST_ROWS_IN_HELP).then(|| Phrase::text("…"));
    let roll = file.get("roll").and_then(|roll| roll.value.as_str());
    let first =
        roll.map_or(phrase!("game-help-own-dice"), |roll| phrase!("game-help-roll", roll = words::in_one_line(roll)));
    Ok(Phrase::joined([first].into_iter().chain(rows.iter().take(MOST_ROWS_IN_HELP).filter_map(row)).chain(more), "; "))
}

/// A verdict is a table of parts, or the rows of its only part.
fn parts_in<'a>(file: &Table<'a>) -> Result<Vec<Entry<'a>>> {
    match file.get("verdict") {
        Some(only) if only.value.is_array() => Ok(vec![only.clone()]),
        _ => file.section("verdict", MOST_PARTS),
    }
}
