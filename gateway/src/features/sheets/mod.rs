//! A place's template, and its players' sheets.

pub mod adjustments;
mod arguments;
mod characters;
mod export;
mod lookup;
pub mod numbers;
mod records;
mod stored;
mod template;
mod template_change;
pub mod transfer;

pub use lookup::{
    Access, OwnedSheet, called, find, refuse_in_private, sheets_within_reach, suggest_characters, suggest_dice,
    suggest_statistics, template,
};
pub use records::{Characters, StoredTemplate};

use crate::command::{Feature, Record};
use crate::words::phrase;

pub static FEATURE: Feature = Feature {
    commands: &[&template::TEMPLATE, &characters::CHARACTER, &numbers::SET],
    records: &[
        Record::cached::<StoredTemplate>().followed_by(template_change::after_undo),
        Record::of::<Characters>()
            .followed_by(template_change::after_undo)
            .summarised(|texts| Record::counting(texts, |all: Characters| all.sheets.len(), phrase!("mydata-sheets"))),
    ],
};
