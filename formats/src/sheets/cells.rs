//! The columns of the characters' file, and how a cell holds its value.
//!
//! Dicelette's file cannot say all that a sheet can, so four things are ours. Each appears only
//! when it is needed: `?` for a statistic that is not set yet, the last columns `otherStatistics` for the sheet's own
//! numbers and `maxima` for those of its counters, and `\:` and `\\` in the names of a list.

pub(super) const USER: &str = "user";
pub(super) const NAME: &str = "charName";
pub(super) const AVATAR: &str = "avatar";
pub(super) const CHANNEL: &str = "channel";
pub(super) const PRIVATE: &str = "isPrivate";
pub(super) const DICE: &str = "dice";
pub(super) const OTHERS: &str = "otherStatistics";
pub(super) const MAXIMA: &str = "maxima";

/// The columns that are written before the statistics.
pub(super) const LEADING: [&str; 5] = [USER, NAME, AVATAR, CHANNEL, PRIVATE];

/// A blank statistic is a slip, and refuses its row. This one says that it is meant.
pub(super) const NOT_SET: &str = "?";

/// Whether a folded header is one of the columns above, as `char name` and `char_name` are.
pub(super) fn spells(header: &str, column: &str) -> bool {
    header.chars().filter(|c| !matches!(c, ' ' | '_')).eq(column.chars().map(|c| c.to_ascii_lowercase()))
}

/// Puts an apostrophe before what a spreadsheet would run as a formula. Text that has apostrophes
/// there already gets one more, so that [`unguarded`] can always take one away.
pub(crate) fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// An id or a number, whose apostrophe is optional.
pub(super) fn unmarked(cell: &str) -> &str {
    cell.strip_prefix(['\'', '’']).unwrap_or(cell).trim()
}

/// A cell with a line `- name: text` for each entry.
pub(super) fn list<'a>(entries: impl Iterator<Item = (&'a str, String)>, colon: &str) -> String {
    let line =
        |(name, text): (&str, String)| format!("- {}{colon}{text}", name.replace('\\', r"\\").replace(':', r"\:"));
    guarded(&entries.map(line).collect::<Vec<_>>().join("\n"))
}

/// The names and texts of such a cell. Other lines are skipped.
pub(super) fn entries(cell: &str) -> impl Iterator<Item = (String, &str)> {
    cell.split(['\n', '\r']).filter_map(|line| {
        let mut rest = line.split_once('-')?.1.chars();
        let mut name = String::new();
        loop {
            match rest.next()? {
                ':' => return Some((name.trim().to_owned(), rest.as_str().trim())),
                '\\' if rest.as_str().starts_with([':', '\\']) => name.extend(rest.next()),
                other => name.push(other),
            }
        }
    })
}

/// What a spreadsheet leaves of a text that it has run as a formula.
pub(super) fn is_error(cell: &str) -> bool {
    ["#NAME?", "#NOM?", "#ERROR!", "#VALUE!", "#VALEUR!", "#REF!"].contains(&cell)
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    is_error(text) || text.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}
