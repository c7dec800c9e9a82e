//! Character sheets: a place's [`Template`], its players' [`Sheet`]s, and rolls from them.
//!
//! A [`Context`] joins a template and a sheet. It builds the roll of a [`Request`], works out a
//! formula, and puts statistics into an ordinary roll. Every refusal is a [`Phrase`].
//!
//! ```
//! use dicegate_engine::sheets::{Command, Context, Request, Sheet, Statistic, Template};
//! use dicegate_engine::{Dictated, Limits};
//!
//! let mut template = Template::default();
//! template.set_statistic(Statistic::new("Agilité"))?;
//! template.edit(|template| template.roll = Some("1d20+$>=15".into()))?;
//!
//! let mut sheet = Sheet::new(&template, Some("Éloi"), &[])?;
//! sheet.set(&template, &[("agi", 9.into())])?;
//!
//! let request = Request::parse(Command::Statistic, "agilite +2 >=20")?;
//! let built = Context::new(&template, Some(&sheet), Limits::default()).build(&request)?;
//! assert_eq!(built.text(), "1d20+9+2>=20");
//! assert_eq!(built.roll(&mut Dictated::new(&[8]))?.to_string(), "1d20 [8] + 9 + 2 = 19 >= 20: failure");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod check;
mod context;
mod criticals;
mod draft;
mod mentions;
mod names;
mod notation;
mod numbers;
mod ordinary;
mod request;
mod review;
mod sheet;
mod template;

pub use context::Context;
pub use criticals::SheetRoll;
pub use names::{find, fold};
pub use numbers::{read_number, write_number};
pub use ordinary::{may_need_sheet, split_character};
pub use request::{Command, Request};
pub use review::Review;
pub use sheet::{Sheet, choose};
pub use template::{CustomCritical, SavedDie, Statistic, Template};

use crate::words::Phrase;

type Result<T> = std::result::Result<T, Phrase>;
