//! A place's template, and its players' sheets.

mod arguments;
mod characters;
mod lookup;
mod records;
mod stored;
mod template;
mod template_change;
pub mod transfer;

pub use lookup::{Access, find, refuse_in_private, suggest_characters, suggest_dice, suggest_statistics, template};
use records::Characters;
pub use records::StoredTemplate;

use crate::command::{Feature, Record};
use crate::words::phrase;

pub static FEATURE: Feature = Feature {
    commands: &[&template::TEMPLATE, &characters::CHARACTER],
    records: &[
        Record::cached::<StoredTemplate>(),
        Record::of::<Characters>()
            .summarised(|texts| Record::counting(texts, |all: Characters| all.sheets.len(), phrase!("mydata-sheets"))),
    ],
};
