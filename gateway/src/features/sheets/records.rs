//! A place's template and its players' sheets.

use dicegate_engine::Number;
use dicegate_engine::sheets::{self, Sheet, Template};
use dicegate_engine::words::Phrase;
use serde::{Deserialize, Serialize};

use super::stored;
use crate::command::Cached;
use crate::store::{self, Document};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "stored::Template", into = "stored::Template")]
pub struct StoredTemplate(pub Template);

impl Cached for StoredTemplate {
    type Ready = Template;

    fn ready(self) -> store::Result<Template> {
        Ok(self.0)
    }

    fn bytes(template: &Template) -> usize {
        (template.statistics.len() + template.dice.len() + template.custom_criticals.len()) * 1_000
    }
}

impl Document for StoredTemplate {
    const KIND: &'static str = "template";

    fn shown(&self) -> Vec<(String, String)> {
        let Self(template) = self;
        let bound = |bound: Option<Number>| bound.map(|number| number.to_string()).unwrap_or_default();
        let statistics = template.statistics.iter().map(|each| {
            let bounds = each.min.or(each.max).map(|_| format!("{}..{}", bound(each.min), bound(each.max)));
            (each.name.clone(), each.formula.clone().or(bounds).unwrap_or_default())
        });
        let roll = template.roll.iter().map(|roll| (roll.clone(), String::new()));
        let dice = template.dice.iter().map(|die| (die.name.clone(), die.text.clone()));
        let outcomes =
            template.custom_criticals.iter().map(|each| (each.name.clone(), format!("{}{}", each.sign, each.value)));
        statistics.chain(roll).chain(dice).chain(outcomes).collect()
    }
}

/// One player's sheets in one place.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Characters {
    #[serde(with = "stored::sheets")]
    pub sheets: Vec<Sheet>,
    /// The player has chosen the first over a nameless one, which would otherwise be the usual.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_is_chosen: bool,
}

impl Document for Characters {
    const KIND: &'static str = "sheets";
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        let mut shown = Vec::new();
        for sheet in self.sheets.iter().filter(|sheet| !sheet.private) {
            let numbers = sheet
                .statistics
                .iter()
                .map(|(name, value)| (name, sheet.level(name).map_or(value.to_string(), |it| it.to_string())));
            let parts = numbers.chain(sheet.dice.iter().map(|die| (&die.name, die.text.clone())));
            let lead = sheet.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            shown.extend(sheet.name.clone().map(|name| (name, String::new())));
            shown.extend(parts.map(|(name, value)| (format!("{lead}{name}"), value)));
        }
        shown
    }
}

impl Characters {
    /// The index of the sheet that is meant when none is named.
    pub fn usual(&self) -> Option<usize> {
        let unchosen = sheets::choose(&self.sheets, None).ok().flatten();
        unchosen.map(|index| if self.first_is_chosen { 0 } else { index })
    }

    /// Puts the usual sheet first, if there is one.
    pub fn usual_first(&mut self) {
        if let Some(usual) = self.usual() {
            self.choose(usual);
        }
    }

    pub fn choose(&mut self, index: usize) {
        if let Some(up_to_it) = self.sheets.get_mut(..=index) {
            up_to_it.rotate_right(1);
        }
        self.first_is_chosen = self.sheets.iter().skip(1).any(|sheet| sheet.name.is_none());
    }

    pub fn remove(&mut self, index: usize) -> Sheet {
        let removed = self.sheets.remove(index);
        self.first_is_chosen &= index > 0 && removed.name.is_some();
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
