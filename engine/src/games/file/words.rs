//! The words of a file, in each language, and the rows that say when they apply.

use super::Result;
use super::names::Names;
use super::table::{Entry, Table};
use crate::games::arguments::quote;
use crate::games::formula::Reads;
use crate::games::verdict::{MOST_NUMBERS, Piece, Row};
use crate::words::{Language, Phrase, phrase};

const LONGEST: usize = 500;
pub(super) const MOST_ROWS: usize = 200;

/// These keys, and the code of each language.
pub(super) fn with_languages<'k>(keys: &[&'k str]) -> Vec<&'k str> {
    keys.iter().copied().chain(Language::all().map(|language| language.code())).collect()
}

/// One text for all languages, or a table of them. `make` is given the first and the others.
pub(super) fn phrase(entry: &Entry<'_>, make: fn(String, Vec<(Language, String)>) -> Phrase) -> Result<Phrase> {
    if entry.value.is_str() {
        let text = Some(in_one_line(entry.text(LONGEST)?)).filter(|text| !text.is_empty());
        return Ok(make(
            text.ok_or_else(|| entry.fault(phrase!("game-file-empty", key = quote(entry.key))))?,
            Vec::new(),
        ));
    }
    in_table(&entry.table()?.only(&with_languages(&[]))?, make)
}

pub(super) fn in_table(table: &Table<'_>, make: fn(String, Vec<(Language, String)>) -> Phrase) -> Result<Phrase> {
    let texts = languages_in(table).map(|(language, entry)| Ok((language, in_one_line(entry.text(LONGEST)?))));
    let mut texts = texts.collect::<Result<Vec<_>>>()?.into_iter();
    let (_, first) = texts.next().ok_or_else(|| table.lacks("en = \"…\""))?;
    Ok(make(first, texts.collect()))
}

/// Rows whose tests and numbers may read what is `known`.
pub(super) fn rows(entry: &Entry<'_>, known: Reads, names: &mut Names<'_>) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    for item in entry.list(MOST_ROWS)? {
        if rows.last().is_some_and(|last| last.test.is_none()) {
            return Err(item.fault(phrase!("game-file-row-after-last")));
        }
        rows.push(row(&item, known, names)?);
    }
    Ok(rows)
}

/// The same, where each must say something, and says it before the dice are known.
pub(super) fn worded_rows(entry: &Entry<'_>, known: Reads, names: &mut Names<'_>) -> Result<Vec<Row>> {
    let each = entry.list(MOST_ROWS)?.into_iter().map(|item| match row(&item, known, names)? {
        row if row.words.is_empty() => Err(item.table()?.lacks("en = \"…\"")),
        row if row.test.is_none() => Err(item.table()?.lacks("if = \"…\"")),
        row if row.numbers.iter().any(|number| number.reads.counters != 0 || number.reads.rolled) => {
            Err(item.fault(phrase!("game-file-total-too-early", key = quote(item.key))))
        }
        row => Ok(row),
    });
    each.collect()
}

fn row(entry: &Entry<'_>, known: Reads, names: &mut Names<'_>) -> Result<Row> {
    let table = entry.table()?.only(&with_languages(&["if", "rank"]))?;
    let test = table.read("if", |test| names.formula(test, known))?;
    let rank = table.read("rank", Entry::whole)?.unwrap_or(0);
    let mut row = Row { test, rank, words: Vec::new(), numbers: Vec::new() };
    let mut named = Vec::new();
    for (language, entry) in languages_in(&table) {
        row.words.push((language, pieces(entry, &mut named)?));
        for name in &named[row.numbers.len()..] {
            row.numbers.push(names.value(name, entry, known)?);
        }
    }
    Ok(row)
}

/// Reads `{n} {raise|raises}`, and adds the names in it to `named`. Two braces stand for one.
fn pieces(entry: &Entry<'_>, named: &mut Vec<String>) -> Result<Vec<Piece>> {
    let text = in_one_line(entry.text(LONGEST)?);
    let fault = || entry.fault(phrase!("game-file-braces", most = MOST_NUMBERS));
    let mut pieces = Vec::new();
    let mut rest = text.as_str();
    let mut last = None;
    while let Some((before, after)) = rest.split_once('{') {
        pieces.push(Piece::Text(before.replace("}}", "}")));
        if let Some(after) = after.strip_prefix('{') {
            pieces.push(Piece::Text("{".into()));
            rest = after;
            continue;
        }
        let inside;
        (inside, rest) = after.split_once('}').ok_or_else(fault)?;
        if let Some((one, many)) = inside.split_once('|') {
            pieces.push(Piece::Plural(last.ok_or_else(fault)?, one.into(), many.into()));
            continue;
        }
        let name = inside.trim().to_lowercase();
        let index = named.iter().position(|known| *known == name).unwrap_or(named.len());
        named.extend((index == named.len()).then_some(name));
        last = Some(index).filter(|index| *index < MOST_NUMBERS);
        pieces.push(Piece::Number(last.ok_or_else(fault)?));
    }
    pieces.push(Piece::Text(rest.replace("}}", "}")));
    Ok(pieces)
}

/// An empty text is as good as none.
pub(super) fn languages_in<'t, 'a>(table: &'t Table<'a>) -> impl Iterator<Item = (Language, &'t Entry<'a>)> {
    let has_words = |entry: &&Entry<'_>| entry.value.as_str().is_none_or(|text| !in_one_line(text).is_empty());
    Language::all().filter_map(move |language| Some((language, table.get(language.code()).filter(has_words)?)))
}

/// Spaces that do not break are kept, as French has them before its colons.
pub(super) fn in_one_line(text: &str) -> String {
    let words = text.split(|c: char| c == ' ' || c.is_control() || c == '\u{2028}' || c == '\u{2029}');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
