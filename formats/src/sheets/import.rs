//! Reads the characters' file: whole, or not at all.

use std::collections::HashMap;

use csv::StringRecord;
use dicegate_engine::Number;
use dicegate_engine::sheets::{SavedDie, Sheet, Template, fold, read_number};
use dicegate_engine::words::{Argument, Phrase};

use super::cells::{self, unguarded, unmarked};
use super::{Result, grid, quoted};
use crate::phrase;

const MOST_FAULTS: usize = 30;
/// What a sheet is counted for, besides its statistics' names.
const LEAST_SHEET_BYTES: u64 = 100;
const LONGEST_USER: usize = 400;
/// A spreadsheet keeps so many digits of a number.
const SPREADSHEET_DIGITS: usize = 15;

/// One sheet of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The row's number, as a spreadsheet shows it.
    pub number: usize,
    /// Its player as the file gives them, without the apostrophe: an id, a name or an account.
    pub user: String,
    /// The sheet, whose numbers are taken on trust.
    pub sheet: Sheet,
}

/// Reads the sheets of a template. A refusal has a phrase for each bad row, up to 30, and then
/// says how many more there are.
pub fn read_characters(file: &[u8], template: &Template) -> std::result::Result<Vec<Row>, Vec<Phrase>> {
    read_characters_within(file, template, u64::MAX)
}

/// The same, but it stops once the sheets would take more than about `most_bytes` to store. Each
/// repeats the template's names, so they can be hundreds of times larger than their file.
pub fn read_characters_within(
    file: &[u8],
    template: &Template,
    most_bytes: u64,
) -> std::result::Result<Vec<Row>, Vec<Phrase>> {
    let row_bytes = LEAST_SHEET_BYTES + template.statistics.iter().map(|each| each.name.len() as u64).sum::<u64>();
    let text = crate::text(file);
    let header = grid::header_of(&text).ok_or_else(|| vec![phrase!("sheets-no-header")])?;
    let columns = Columns::of(&header, template).map_err(|problem| vec![in_row(header.row, problem)])?;
    let mut rows = Vec::new();
    let mut faults = Vec::new();
    let mut more = 0usize;
    let mut seen = HashMap::new();
    for ((number, record), count) in grid::rows(&text, &header).map_err(|fault| vec![fault])?.zip(1..) {
        if row_bytes.saturating_mul(count) > most_bytes {
            return Err(vec![phrase!("sheets-too-many", row = number, most = Argument::grouped(most_bytes))]);
        }
        let row = columns.row(number, &record).and_then(|row| {
            let name = row.sheet.name.as_deref().unwrap_or_default();
            match *seen.entry((row.user.clone(), fold(name))).or_insert(number) {
                first if first == number => Ok(row),
                first if name.is_empty() => Err(phrase!("sheets-nameless-twice", first)),
                first => Err(phrase!("sheets-name-twice", name, first)),
            }
        });
        match row {
            Ok(row) => rows.push(row),
            Err(problem) if faults.len() < MOST_FAULTS => faults.push(in_row(number, problem)),
            Err(_) => more += 1,
        }
    }
    faults.extend((more > 0).then(|| phrase!("sheets-more-rows", more)));
    if faults.is_empty() { Ok(rows) } else { Err(faults) }
}

/// Where each column is.
struct Columns<'a> {
    template: &'a Template,
    statistics: Vec<usize>,
    own: Vec<(&'static str, usize)>,
    width: usize,
}

impl<'a> Columns<'a> {
    fn of(header: &grid::Header, template: &'a Template) -> Result<Self> {
        let (mut free, mut missing): (Vec<_>, _) = (header.names.iter().enumerate().collect(), Vec::new());
        // A statistic may be named `Avatar`: its column is then the one nearer the other statistics.
        let mut take = |name: &str, is_own: bool| {
            let wanted = fold(name);
            let is_wanted = |(_, found): &(usize, &String)| **found == wanted || (is_own && cells::spells(found, name));
            let leads = cells::LEADING.iter().any(|own| fold(own) == wanted);
            let place = if leads { free.iter().rposition(is_wanted) } else { free.iter().position(is_wanted) };
            let required = !is_own || [cells::USER, cells::NAME].contains(&name);
            missing.extend((required && place.is_none()).then(|| Phrase::code(name)));
            place.map(|place| free.remove(place).0)
        };
        let statistics: Vec<_> = template.statistics.iter().filter_map(|it| take(&it.name, false)).collect();
        let own = cells::LEADING.into_iter().chain([cells::DICE, cells::OTHERS, cells::MAXIMA]);
        let own: Vec<_> = own.filter_map(|name| Some((name, take(name, true)?))).collect();
        if !missing.is_empty() {
            return Err(phrase!(
                "sheets-columns-missing",
                count = missing.len(),
                names = Phrase::joined(missing, ", ")
            ));
        }
        let taken: Vec<_> =
            statistics.iter().chain(own.iter().map(|(_, at)| at)).map(|at| &header.names[*at]).collect();
        match free.iter().find(|(_, name)| taken.contains(name)) {
            Some((_, name)) => Err(phrase!("sheets-column-twice", name = quoted(name))),
            None => {
                let width = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
                Ok(Self { template, statistics, own, width })
            }
        }
    }

    fn row(&self, number: usize, record: &StringRecord) -> Result<Row> {
        if let Some(cell) = record.iter().skip(self.width).find(|cell| !cell.is_empty()) {
            return Err(phrase!("sheets-extra-cell", cell = quoted(cell)));
        }
        let cell = |name: &'static str| {
            let column = self.own.iter().find(|(own, _)| *own == name);
            let cell = column.and_then(|(_, at)| record.get(*at)).unwrap_or_default();
            if cells::is_error(cell) { Err(phrase!("sheets-formula-error", name, cell)) } else { Ok(cell) }
        };
        let optional = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
        let user = id(cells::USER, cell(cells::USER)?)?;
        if user.is_empty() || user.contains(char::is_control) || user.len() > LONGEST_USER {
            return Err(phrase!("sheets-no-user"));
        }
        let mut sheet = Sheet::default();
        sheet.rename(self.template, Some(unguarded(cell(cells::NAME)?)), &[])?;
        sheet.avatar = optional(unguarded(cell(cells::AVATAR)?));
        sheet.channel = optional(id(cells::CHANNEL, cell(cells::CHANNEL)?)?);
        sheet.private = is_private(cell(cells::PRIVATE)?)?;
        sheet.statistics = self.values(record, cell(cells::OTHERS)?)?;
        let maxima = cells::entries(cell(cells::MAXIMA)?).map(|(name, cell)| value(&name, cell).map(|max| (name, max)));
        sheet.maxima = maxima.collect::<Result<_>>()?;
        sheet.dice = cells::entries(cell(cells::DICE)?).map(|(name, text)| SavedDie::new(&name, text)).collect();
        sheet.check().map(|()| Row { number, user: user.to_owned(), sheet })
    }

    fn values(&self, record: &StringRecord, others: &str) -> Result<Vec<(String, Number)>> {
        let names = self.template.statistics.iter().map(|statistic| statistic.name.clone());
        let cells = self.statistics.iter().map(|at| unmarked(record.get(*at).unwrap_or_default()));
        let set = names.zip(cells).chain(cells::entries(others)).filter(|(_, cell)| *cell != cells::NOT_SET);
        set.map(|(name, cell)| value(&name, cell).map(|value| (name, value))).collect()
    }
}

pub(super) fn value(name: &str, cell: &str) -> Result<Number> {
    let is_ambiguous = cell
        .trim_start_matches(['+', '-'])
        .split_once(',')
        .is_some_and(|(whole, rest)| (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3);
    match read_number(cell).or_else(|| with_exponent(cell)) {
        None if cell.is_empty() => Err(phrase!("sheets-blank-statistic", name = quoted(name))),
        None => Err(phrase!("sheets-not-a-number", name = quoted(name), cell = quoted(cell))),
        Some(_) if is_ambiguous && !cell.contains(['E', 'e']) => {
            let whole = cell.replace(',', "");
            let decimal = cell.replace(',', ".");
            Err(phrase!("sheets-ambiguous-number", name = quoted(name), cell, whole, decimal))
        }
        Some(number) => Ok(number),
    }
}

/// A number such as `1.25E+01`, unless that form has lost digits before the point, as `1.2E+03` has.
fn with_exponent(cell: &str) -> Option<Number> {
    let (digits, exponent) = cell.split_once(['E', 'e'])?;
    let decimals = digits.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let is_whole_shown = exponent.parse::<i64>().ok()? <= i64::try_from(decimals).ok()?;
    let value: f64 = cell.replace(',', ".").parse().ok().filter(|_| is_whole_shown)?;
    read_number(&value.to_string())
}

/// An id, unless a spreadsheet has taken it for a number and changed it.
fn id<'a>(name: &str, cell: &'a str) -> Result<&'a str> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let has_exponent = cell.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
        read_number(digits).is_some() && exponent.strip_prefix('+').is_some_and(is_digits)
    });
    let is_reformatted = cell.contains(['.', ',']) && cell.split(['.', ',']).all(is_digits);
    let lost = cell.get(SPREADSHEET_DIGITS..).unwrap_or_default();
    let is_rounded = is_digits(cell) && lost.len() >= 3 && lost.bytes().all(|byte| byte == b'0');
    match has_exponent || is_reformatted || is_rounded {
        true => Err(phrase!("sheets-id-rounded", name, cell = quoted(cell))),
        false => Ok(unmarked(cell)),
    }
}

/// Spreadsheets write true and false in their own language.
fn is_private(cell: &str) -> Result<bool> {
    match fold(unmarked(cell)).as_str() {
        "true" | "vrai" | "yes" | "oui" | "1" => Ok(true),
        "false" | "faux" | "no" | "non" | "0" | "" => Ok(false),
        _ => Err(phrase!("sheets-not-a-flag", name = cells::PRIVATE, cell = quoted(cell))),
    }
}

pub(super) fn in_row(row: usize, problem: Phrase) -> Phrase {
    phrase!("sheets-row", row, problem)
}
