//! Writes the characters' file as Dicelette does.

use csv::{Terminator, WriterBuilder};
use dicegate_engine::sheets::{Sheet, Template, fold, write_number};
use dicegate_engine::words::Language;

use super::cells::{self, guarded};

/// The file of these players' sheets, which [`read_characters`](super::read_characters) reads back
/// the same. No cell of it is a formula to a spreadsheet.
pub fn write_characters<'a, User: AsRef<str>>(
    template: &Template,
    sheets: impl IntoIterator<Item = (User, &'a Sheet)>,
    language: Language,
) -> String {
    let colon = language.colon().replace(char::is_whitespace, " ");
    let names: Vec<_> = template.statistics.iter().map(|statistic| statistic.name.as_str()).collect();
    let folded: Vec<_> = names.iter().map(|name| fold(name)).collect();
    let header = cells::LEADING.iter().chain(&names).chain(&[cells::DICE, cells::OTHERS, cells::MAXIMA]);
    let mut rows: Vec<Vec<String>> = vec![header.map(|name| guarded(name)).collect()];
    let mut any_private = false;
    let mut any_others = false;
    let mut any_maxima = false;
    for (user, sheet) in sheets {
        let others = sheet.statistics.iter().filter(|(name, _)| !folded.contains(&fold(name)));
        let others = cells::list(others.map(|(name, value)| (name.as_str(), write_number(*value))), &colon);
        let dice = cells::list(sheet.dice.iter().map(|die| (die.name.as_str(), die.text.clone())), &colon);
        let maxima = cells::list(sheet.maxima.iter().map(|(name, max)| (name.as_str(), write_number(*max))), &colon);
        any_maxima = any_maxima || !maxima.is_empty();
        any_private = any_private || sheet.private;
        any_others = any_others || !others.is_empty();
        let value = |name: &&str| sheet.value(name).map_or(cells::NOT_SET.to_owned(), |it| guarded(&write_number(it)));
        rows.push(
            leading(user.as_ref(), sheet)
                .into_iter()
                .chain(names.iter().map(value))
                .chain([dice, others, maxima])
                .collect(),
        );
    }
    for row in &mut rows {
        if !any_others {
            row.remove(row.len() - 2);
        }
        row.truncate(row.len() - usize::from(!any_maxima));
        if !any_private {
            row.remove(cells::LEADING.len() - 1);
        }
    }
    format!("\u{feff}{}", written(&rows, b';').trim_end_matches("\r\n"))
}

fn leading(user: &str, sheet: &Sheet) -> [String; cells::LEADING.len()] {
    let text = |text: &Option<String>| guarded(text.as_deref().unwrap_or_default());
    let channel = sheet.channel.as_ref().map(|channel| format!("'{channel}")).unwrap_or_default();
    [format!("'{user}"), text(&sheet.name), text(&sheet.avatar), channel, sheet.private.to_string()]
}

pub(crate) fn written(rows: &[Vec<String>], delimiter: u8) -> String {
    let mut writer = WriterBuilder::new().delimiter(delimiter).terminator(Terminator::CRLF).from_writer(Vec::new());
    // Writing to memory fails only for rows of different lengths.
    let bytes = rows.iter().try_for_each(|row| writer.write_record(row)).ok().and_then(|()| writer.into_inner().ok());
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}
