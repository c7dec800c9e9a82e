//! One character's numbers, as a player keeps them in a spreadsheet: each name beside its value, or above it.

use csv::StringRecord;
use dicegate_engine::sheets::{Level, fold};

use super::cells::{unguarded, unmarked};
use super::import::{in_row, value};
use super::{Result, grid, quoted};
use crate::phrase;

/// No sheet has so many, even with a heading for each number.
const MOST_ROWS: usize = 2_000;
const LONGEST_FILE: usize = 200_000;

type Rows = Vec<(usize, StringRecord)>;

/// Rows with no number, such as a title or a heading, are passed over. A column headed `max` makes counters, as `7/12` does.
pub fn read_numbers(file: &[u8]) -> Result<Vec<(String, Level)>> {
    if file.len() > LONGEST_FILE {
        return Err(phrase!("numbers-too-long"));
    }
    let text = crate::text(file);
    let split = |separator| {
        let rows = grid::rows(&text, &grid::Header { separator, row: 0, names: Vec::new() })?;
        Ok(rows.take(MOST_ROWS + 1).collect::<Rows>())
    };
    // Of equals the last wins, and a comma may be a decimal one.
    let numbers_in = |rows: &Result<Rows>| rows.iter().flatten().filter(|(_, row)| row.iter().any(is_a_number)).count();
    let rows = [',', ';', '\t'].map(split).into_iter().max_by_key(numbers_in).unwrap_or(Ok(Vec::new()))?;
    if rows.len() > MOST_ROWS {
        return Err(phrase!("numbers-too-long"));
    }
    let numbers = match rows.iter().position(|(_, row)| row.iter().any(is_a_number)) {
        Some(first @ 1..) if is_under_its_names(&rows[first..], &rows[first - 1].1) => {
            across(&rows[first - 1].1, &rows[first])
        }
        Some(first) => down(&rows[first..], first.checked_sub(1).map(|header| &rows[header].1)),
        None => Ok(Vec::new()),
    }?;
    if numbers.is_empty() { Err(phrase!("numbers-none")) } else { Ok(numbers) }
}

fn is_a_number(cell: &str) -> bool {
    level("", cell).is_ok()
}

fn level(name: &str, cell: &str) -> Result<Level> {
    let cell = unmarked(cell).trim_end_matches('%').trim_end();
    let (now, max) = cell.split_once('/').map_or((cell, None), |(now, max)| (now, Some(max)));
    Ok(Level { value: value(name, now.trim())?, max: max.map(|max| value(name, max.trim())).transpose()? })
}

/// Whether there is just one row of numbers, and it has more of them than of names.
fn is_under_its_names(rows: &[(usize, StringRecord)], header: &StringRecord) -> bool {
    let [(_, only)] = rows else { return false };
    let (numbers, names): (Vec<_>, Vec<_>) =
        only.iter().filter(|cell| !cell.is_empty()).partition(|it| is_a_number(it));
    numbers.len() > names.len() && header.len() >= numbers.len() && (names.is_empty() || numbers.len() > 2)
}

fn across(names: &StringRecord, (number, values): &(usize, StringRecord)) -> Result<Vec<(String, Level)>> {
    let is_meant = |(_, cell): &(&str, &str)| cell.contains(|c: char| c.is_ascii_digit());
    let pairs = names
        .iter()
        .zip(values)
        .filter(is_meant)
        .map(|(name, cell)| Ok((unguarded(name).to_owned(), level(name, cell)?)));
    pairs.collect::<Result<_>>().map_err(|problem| in_row(*number, problem))
}

fn down(rows: &[(usize, StringRecord)], header: Option<&StringRecord>) -> Result<Vec<(String, Level)>> {
    let is_of_maxima =
        |column: usize| header.and_then(|header| header.get(column)).is_some_and(|it| fold(it).starts_with("max"));
    let mut all: Vec<(String, Level)> = Vec::new();
    for (number, row) in rows {
        let mut read_row = || {
            let (mut name, before) = (None, all.len());
            for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                let has_digits_first = cell.chars().find(|c| c.is_alphanumeric()).is_some_and(|c| c.is_ascii_digit());
                let is_a_value = is_a_number(cell) || (name.is_some() && has_digits_first);
                match (is_a_value, name.take(), all[before..].last_mut()) {
                    (false, ..) => name = Some(unguarded(cell)),
                    (true, Some(name), _) => all.push((name.to_owned(), level(name, cell)?)),
                    (true, None, Some((name, last))) if is_of_maxima(column) => {
                        last.max = Some(level(name, cell)?.value)
                    }
                    (true, None, _) => return Err(phrase!("numbers-no-name", cell = quoted(cell))),
                }
            }
            Ok(())
        };
        read_row().map_err(|problem| in_row(*number, problem))?;
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: &str) -> String {
        let each = |all: Vec<(String, Level)>| all.iter().map(|(name, level)| format!("{name}={level};")).collect();
        read_numbers(file.as_bytes()).map_or_else(|refusal| refusal.to_string(), each)
    }

    #[test]
    fn every_layout_gives_the_same_numbers() {
        for file in [
            "Spot Hidden,60\nLuck,1.5\nHP,7/12\n",
            "Harvey Walters\r\n\r\nSkill;Value;Max\r\nSpot Hidden;60 %;\r\nLuck;1,5;\r\n;;\r\nBody;;\r\nHP;7;12",
            "\tSpot Hidden\t60\t\tLuck\t1.5\nHP\t7/12",
            "My sheet\nName,Spot Hidden,Luck,HP\nHarvey,60,1.5,7/12\n",
        ] {
            assert_eq!(read(file), "Spot Hidden=60;Luck=1.5;HP=7/12;", "{file}");
        }
    }

    #[test]
    fn what_is_in_doubt_is_refused_by_its_row() {
        assert!(read("Skill,Value,Half\nSpot,60,30\nListen,40,20").starts_with("row 2: `30` has no name"));
        assert!(read("Spot,60\nHP,12-Jul").starts_with("row 2: "));
        assert!(read("Spot,60\nDex,(1)").starts_with("row 2: "));
        assert!(read("Spot,sixty").contains("no name with a number"));
    }
}
