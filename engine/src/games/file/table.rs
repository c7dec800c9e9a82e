//! A TOML document in which every value knows its line, and whose keys are in any letter case.

use toml::de::{DeTable, DeValue};

use super::{Fault, Result};
use crate::games::arguments::{LARGEST, quote};
use crate::words::{Phrase, phrase};

/// Where each line of a text ends.
pub(super) struct Lines(Vec<usize>);

/// A key and its value. The items of a list have the list's key.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub key: &'a str,
    pub line: usize,
    /// Its place in the file.
    pub at: usize,
    pub value: &'a DeValue<'a>,
    lines: &'a Lines,
}

/// Entries in the order of the file.
pub(super) struct Table<'a> {
    pub entries: Vec<Entry<'a>>,
    line: usize,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub fn number_at(&self, at: usize) -> usize {
        1 + self.0.partition_point(|end| *end < at)
    }
}

impl<'a> Entry<'a> {
    pub fn name(&self) -> String {
        self.key.trim().to_lowercase()
    }

    pub fn fault(&self, problem: Phrase) -> Fault {
        Fault::at(self.line, problem)
    }

    /// A text of at most `most` characters.
    pub fn text(&self, most: usize) -> Result<&'a str> {
        let text = self.value.as_str().ok_or_else(|| self.wants("game-file-wants-text"))?;
        if text.chars().count() > most {
            return Err(self.fault(phrase!("game-file-text-too-long", key = quote(self.key), most)));
        }
        Ok(text)
    }

    pub fn whole(&self) -> Result<i64> {
        let number = self.value.as_integer().and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        number
            .filter(|number| (-LARGEST..=LARGEST).contains(number))
            .ok_or_else(|| self.wants("game-file-wants-number"))
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.wants("game-file-wants-flag"))
    }

    pub fn table(&self) -> Result<Table<'a>> {
        Table::of(self.value.as_table().ok_or_else(|| self.wants("game-file-wants-table"))?, self.line, self.lines)
    }

    /// At most `most` items. One value is as good as a list of it.
    pub fn list(&self, most: usize) -> Result<Vec<Self>> {
        let Some(items) = self.value.as_array() else { return Ok(vec![self.clone()]) };
        if items.len() > most {
            return Err(self.fault(phrase!("game-file-too-many", key = quote(self.key), most)));
        }
        let each = items.iter().map(|item| {
            let at = item.span().start;
            Self { line: self.lines.number_at(at), at, value: item.get_ref(), ..*self }
        });
        Ok(each.collect())
    }

    /// The entries of its table, of which there are at most `most`.
    pub fn entries(&self, most: usize) -> Result<Vec<Self>> {
        let entries = self.table()?.entries;
        match entries.get(most) {
            Some(over) => Err(over.fault(phrase!("game-file-too-many", key = quote(self.key), most))),
            None => Ok(entries),
        }
    }

    fn wants(&self, message: &'static str) -> Fault {
        self.fault(phrase!(message, key = quote(self.key)))
    }
}

impl<'a> Table<'a> {
    pub fn of(table: &'a DeTable<'a>, line: usize, lines: &'a Lines) -> Result<Self> {
        let each = table.iter().map(|(key, value)| {
            let at = key.span().start;
            Entry { key: key.get_ref(), line: lines.number_at(at), at, value: value.get_ref(), lines }
        });
        let mut entries: Vec<_> = each.collect();
        entries.sort_by_key(|entry| entry.at);
        let mut seen = std::collections::BTreeSet::new();
        match entries.iter().find(|entry| !seen.insert(entry.name())) {
            Some(second) => Err(second.fault(phrase!("game-file-name-twice", name = quote(second.key)))),
            None => Ok(Self { entries, line }),
        }
    }

    /// Refuses any other key than these, and names the nearest.
    pub fn only(self, keys: &[&str]) -> Result<Self> {
        let Some(entry) = self.entries.iter().find(|entry| !keys.contains(&&*entry.name())) else { return Ok(self) };
        let key = quote(entry.key);
        Err(entry.fault(match nearest(&entry.name(), keys.iter().copied()) {
            Some(near) => phrase!("game-file-key-misspelt", key, near),
            None => phrase!("game-file-key-unknown", key, keys = keys.join(", ")),
        }))
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key.trim().eq_ignore_ascii_case(key))
    }

    /// What `read` makes of an entry that may be left out.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Entry<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The entries of a section that may be left out.
    pub fn section(&self, key: &str, most: usize) -> Result<Vec<Entry<'a>>> {
        Ok(self.read(key, |entry| entry.entries(most))?.unwrap_or_default())
    }

    /// The items of a list that may be left out.
    pub fn items(&self, key: &str, most: usize) -> Result<Vec<Entry<'a>>> {
        Ok(self.read(key, |entry| entry.list(most))?.unwrap_or_default())
    }

    /// The fault of lacking an entry such as `example`.
    pub fn lacks(&self, example: &str) -> Fault {
        Fault::at(self.line, phrase!("game-file-lacks", example))
    }
}

/// The word that `typed` is a slip for, if there is one.
pub(super) fn nearest<'w>(typed: &str, words: impl Iterator<Item = &'w str>) -> Option<&'w str> {
    let typed = quote(typed);
    let distances = words.map(|word| (strsim::damerau_levenshtein(&typed, word), word));
    distances.filter(|(distance, word)| *distance <= 1 + word.len() / 5).min().map(|(_, word)| word)
}
