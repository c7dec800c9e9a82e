//! The rows of a CSV file, however it was saved, with the numbers that a spreadsheet gives them.

use csv::{ReaderBuilder, StringRecord, Trim};
use dicegate_engine::sheets::fold;

use super::{Result, cells};
use crate::phrase;

/// The header is looked for in so much of the file's start.
const HEADER_BYTES: usize = 64_000;

pub(super) struct Header {
    pub separator: char,
    /// The number of its row. Those above it are a title.
    pub row: usize,
    /// Folded.
    pub names: Vec<String>,
}

/// The row, and the separator, that give most of the columns `user` and `charName`.
pub(super) fn header_of(text: &str) -> Option<Header> {
    let (declared, text) = without_declaration(text);
    let start = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let required = [cells::USER, cells::NAME];
    let mut best: Option<((usize, usize), Header)> = None;
    for separator in declared.into_iter().chain([';', ',', '\t']) {
        for (row, record) in records(tidy(start, separator).0, separator) {
            let names: Vec<_> = record.iter().map(|cell| fold(cells::unguarded(cell))).collect();
            let found = required.iter().filter(|column| names.iter().any(|name| cells::spells(name, column))).count();
            let rank = (found, usize::MAX - row);
            if found > 0 && names.len() > 1 && best.as_ref().is_none_or(|(best, _)| rank > *best) {
                best = Some((rank, Header { separator, row, names }));
            }
        }
    }
    best.map(|(_, header)| header)
}

/// The rows below the header that are not empty, each with its number and its trimmed cells.
pub(super) fn rows(text: &str, header: &Header) -> Result<impl Iterator<Item = (usize, StringRecord)> + use<>> {
    let (tidied, unclosed) = tidy(without_declaration(text).1, header.separator);
    if let Some(row) = unclosed {
        return Err(phrase!("sheets-row", row, problem = phrase!("sheets-unclosed-quote")));
    }
    let below = records(tidied, header.separator).skip(header.row);
    Ok(below.filter(|(_, record)| record.iter().any(|cell| !cell.is_empty())))
}

/// Takes off Excel's first line `sep=;`, which it does not show as a row.
fn without_declaration(text: &str) -> (Option<char>, &str) {
    let declaration = text.split_once('\n').and_then(|(line, rest)| {
        let separator = line.trim_start_matches('"').strip_prefix("sep=")?.chars().next()?;
        Some((Some(separator).filter(|it| ";,\t|".contains(*it)), rest))
    });
    declaration.unwrap_or((None, text))
}

fn records(text: String, separator: char) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).trim(Trim::All);
    // Reading from a string, with rows of any length, cannot fail.
    (1..).zip(builder.from_reader(std::io::Cursor::new(text)).into_records().flatten())
}

/// Makes up for what the `csv` crate passes over in silence. Spaces before an opening quote go, a
/// blank line becomes an empty row so that it is counted, and a quote that is never closed gives its row.
fn tidy(text: &str, separator: char) -> (String, Option<usize>) {
    let mut tidied = String::with_capacity(text.len());
    let mut rest = text;
    let mut row = 1;
    let ends_cell = |c: char| c == separator || c == '\n' || c == '\r';
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() && !ends_cell(c));
        let Some(quoted) = quoted_length(rest) else { return (tidied, Some(row)) };
        let (cell, after) = rest.split_at(rest[quoted..].find(ends_cell).map_or(rest.len(), |end| quoted + end));
        tidied.push_str(if cell.is_empty() { "\"\"" } else { cell });
        rest = after.strip_prefix("\r\n").or_else(|| after.get(1..)).unwrap_or_default();
        let ends_row = !after.starts_with(separator);
        tidied.push(if ends_row { '\n' } else { separator });
        row += usize::from(ends_row);
    }
    (tidied, None)
}

/// The length of the quotation that a cell starts with, which is 0 if it has none.
fn quoted_length(cell: &str) -> Option<usize> {
    let mut length = 0;
    while cell[length..].starts_with('"') {
        length += cell[length + 1..].find('"')? + 2;
    }
    Some(length)
}
