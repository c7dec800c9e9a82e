//! What the bot does: a folder for each feature, with its commands, its records and its words.

pub mod clocks;
pub mod deck;
pub mod fights;
pub mod games;
pub mod help;
pub mod history;
pub mod link;
pub mod macros;
pub mod mute;
pub mod odds;
pub mod picks;
pub mod privacy;
#[cfg(test)]
mod reference;
pub mod rolls;
pub mod secrets;
pub mod settings;
pub mod sheet_rolls;
pub mod sheets;
pub mod shorthands;
pub mod tables;
pub mod translate;
pub mod undo;

use crate::command::Features;

/// In the order in which help lists their commands.
pub static ALL: Features = Features(&[
    &rolls::FEATURE,
    &macros::FEATURE,
    &odds::FEATURE,
    &translate::FEATURE,
    &games::FEATURE,
    &sheets::FEATURE,
    &sheet_rolls::FEATURE,
    &secrets::FEATURE,
    &fights::FEATURE,
    &clocks::FEATURE,
    &tables::FEATURE,
    &deck::FEATURE,
    &picks::FEATURE,
    &history::FEATURE,
    &settings::FEATURE,
    &mute::FEATURE,
    &undo::FEATURE,
    &link::FEATURE,
    &privacy::FEATURE,
    &help::FEATURE,
]);
