//! Character sheets: a place's [`Template`], its players' [`Sheet`]s, and rolls from them.
//!
//! A [`Character`] joins a template and a sheet. It builds the roll of a [`SheetCommand`], works out a
//! formula, and puts statistics into an ordinary roll. Every refusal is a [`Phrase`].
//!
//! ```
//! use dicegate_engine::sheets::{Subject, Character, SheetCommand, Sheet, Statistic, Template};
//! use dicegate_engine::{Dictated, Limits};
//!
//! let mut template = Template::default();
//! template.set_statistic(Statistic::new("Agilité"))?;
//! template.edit(|template| template.roll = Some("1d20+$>=15".into()))?;
//!
//! let mut sheet = Sheet::new(&template, Some("Éloi"), &[])?;
//! sheet.set(&template, &[("agi", 9.into())])?;
//!
//! let request = SheetCommand::parse(Subject::Statistic, "agilite +2 >=20")?;
//! let built = Character::new(&template, Some(&sheet), Limits::default()).build(&request)?;
//! assert_eq!(built.text, "1d20+9+2>=20");
//! assert_eq!(built.roll.roll(&mut Dictated::new(&[8]))?.to_string(), "1d20 [8] + 9 + 2 = 19 >= 20: failure");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod addressing;
mod build;
mod character;
mod check;
mod command;
mod cost;
mod counter;
mod criticals;
mod draft;
mod in_games;
mod mentions;
mod names;
mod notation;
mod numbers;
mod ordinary;
mod review;
mod sheet;
mod template;

pub use addressing::{Address, words_of_the_name};
pub use build::Called;
pub use character::Character;
pub use counter::{Adjustment, Level, Moved};
pub use criticals::SheetRoll;
pub(crate) use in_games::Marked;
pub use in_games::OWN_GAME;
pub(crate) use names::folded;
pub use names::{find, fold, is_whole_name};
pub use numbers::{read_number, write_number};

pub use command::{SheetCommand, Subject};
pub use review::Review;
pub use sheet::{Name, Sheet, choose};
pub use template::{CustomCritical, SavedDie, Statistic, Template};

use crate::words::Phrase;

type Result<T> = std::result::Result<T, Phrase>;
