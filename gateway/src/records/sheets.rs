//! A place's template and its players' sheets, each in the JSON of its file.

use dicegate_engine::sheets::{self, Sheet, Template};
use dicegate_engine::words::Phrase;
use dicegate_formats::sheets::{read_sheet, read_template, write_sheet, write_template};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

use crate::store::Document;

#[derive(Debug, Default, PartialEq)]
pub struct StoredTemplate(pub Template);

impl Document for StoredTemplate {
    const KIND: &'static str = "template";
}

/// One player's sheets in one place.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Characters {
    #[serde(serialize_with = "write_sheets", deserialize_with = "read_sheets")]
    pub sheets: Vec<Sheet>,
    /// The player has chosen the first over a nameless one, which would otherwise be the usual.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_is_chosen: bool,
}

impl Document for Characters {
    const KIND: &'static str = "sheets";
}

impl Characters {
    /// The place of the sheet that is meant when none is named.
    pub fn usual(&self) -> Option<usize> {
        let unchosen = sheets::choose(&self.sheets, None).ok().flatten();
        unchosen.map(|place| if self.first_is_chosen { 0 } else { place })
    }

    pub fn choose(&mut self, place: usize) {
        self.sheets.get_mut(..=place).unwrap_or_default().rotate_right(1);
        self.first_is_chosen = self.sheets.iter().skip(1).any(|sheet| sheet.name.is_none());
    }

    pub fn remove(&mut self, place: usize) -> Sheet {
        let removed = self.sheets.remove(place);
        self.first_is_chosen &= place > 0 && removed.name.is_some();
        removed
    }

    /// Adds a sheet, unless the player has the `most` already.
    pub fn add(&mut self, sheet: Sheet, most: u32) -> Result<(), Phrase> {
        if self.sheets.len() >= most as usize {
            return Err(crate::words::phrase!("char-limit", most));
        }
        self.sheets.push(sheet);
        Ok(())
    }
}

impl Serialize for StoredTemplate {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(write_template(&self.0)).map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de> Deserialize<'de> for StoredTemplate {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        read_template(Box::<RawValue>::deserialize(from)?.get().as_bytes()).map(Self).map_err(de::Error::custom)
    }
}

fn write_sheets<S: Serializer>(sheets: &[Sheet], to: S) -> Result<S::Ok, S::Error> {
    let written: Result<Vec<_>, _> = sheets.iter().map(|sheet| RawValue::from_string(write_sheet(sheet))).collect();
    written.map_err(ser::Error::custom)?.serialize(to)
}

fn read_sheets<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Sheet>, D::Error> {
    Vec::<Box<RawValue>>::deserialize(from)?
        .iter()
        .map(|json| read_sheet(json.get()).map_err(de::Error::custom))
        .collect()
}
