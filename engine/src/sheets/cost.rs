//! What it costs to roll from sheets.

use super::{Sheet, Template};
use crate::budget::Budget;
use crate::error::Problem;
use crate::limits::Limit;

const STEPS_TO_READ_AN_ENTRY: usize = 200;
const STEPS_TO_COMPARE_A_BYTE: usize = 12;
/// However large the sheets and the template are, no one use of them costs more than this part of the whole limit.
const LARGEST_SHARE: u64 = 5;

impl Budget {
    /// Pays for sheets that were read.
    pub fn read_sheets<'s>(&mut self, sheets: impl IntoIterator<Item = &'s Sheet>) -> Result<(), Problem> {
        let steps = |sheet: &Sheet| {
            let texts: usize = sheet.dice.iter().map(|die| die.text.len()).sum();
            (1 + sheet.statistics.len() + sheet.dice.len()) * STEPS_TO_READ_AN_ENTRY + texts
        };
        self.use_sheets(sheets.into_iter().map(steps).sum())
    }

    /// Pays for the search for a template's statistics in these texts.
    pub(crate) fn search_names<'t>(
        &mut self,
        template: &Template,
        texts: impl IntoIterator<Item = &'t String>,
    ) -> Result<(), Problem> {
        let names: usize = template.statistics.iter().map(|each| each.name.len()).sum();
        let steps = |text: &String| (names + text.len() * (1 + template.statistics.len())) * STEPS_TO_COMPARE_A_BYTE;
        self.use_sheets(texts.into_iter().map(steps).sum())
    }

    fn use_sheets(&mut self, steps: usize) -> Result<(), Problem> {
        self.spend(Limit::Work, (steps as u64).min(self.limits().work / LARGEST_SHARE))
    }
}
