//! Reads and rolls tabletop dice notation in nine dialects: DiceParser, Kraken, Dicelette, Avrae, Roll20, Foundry,
//! tilttek, Dice Maiden and Rollem. It knows no clock, socket or file, and is handed its randomness.
//!
//! A [`Reader`] turns text into a [`Roll`], which gives an [`Outcome`] each time it is rolled.
//!
//! ```
//! use dicegate_engine::{Dictated, Fair, Reader};
//!
//! let roll = Reader::default().read("4d6kh3+2 strength")?;
//! assert_eq!(roll.comment(), Some("strength"));
//!
//! let outcome = roll.roll(&mut Dictated::new(&[5, 1, 3, 6]))?;
//! assert_eq!(outcome.to_string(), "4d6kh3 [5, ~1~, 3, 6] + 2 = 16");
//!
//! let total = roll.roll(&mut Fair::from_system())?.totals().next().and_then(|total| total.whole());
//! assert!(matches!(total, Some(5..=20)));
//! # Ok::<(), dicegate_engine::Error>(())
//! ```
//!
//! By default the reader works out the dialect. Name one to read text exactly as that table does:
//!
//! ```
//! use dicegate_engine::{Dialect, Dictated, Reader};
//!
//! let total = |name| {
//!     let roll = Reader::default().dialect(Dialect::named(name)).read("3d10>7").unwrap();
//!     roll.roll(&mut Dictated::new(&[7, 8, 2])).unwrap().totals().next().unwrap().to_string()
//! };
//! assert_eq!([total("kraken"), total("roll20"), total("dicelette")], ["1", "2", "17"]);
//! ```
//!
//! A bot calls [`plan()`], which adds macros, character sheets and games, and gives one [`Plan`] for all of them.
//!
//! Every dialect is a reader into one tree, which one roller runs; [`Dialect`] shows how to add
//! one. Any text ends in a result or an [`Error`], within the [`Limits`].

pub mod games;
pub mod macros;
pub mod odds;
pub mod sheets;
pub mod text;
pub mod translate;
pub mod words;

mod budget;
mod dialects;
mod draw;
mod error;
mod limits;
mod notice;
mod number;
mod plan;
mod reader;
mod roll;
mod span;
mod tree;
mod writer;

pub use budget::Budget;
pub use dialects::{Dialect, Prefix};
pub use draw::{Dictated, Draw, Faces, Fair, Seed};
pub use error::{Error, ErrorKind, Fix, Problem, Refused, Wanted};
pub use limits::{Limit, Limits};
pub use notice::Notice;
pub use number::{Number, Rounding};
pub use plan::{Certainty, Expanded, Plan, Planned, Request, Setup, SheetState, Trial, TypedRoll, plan};
pub use reader::{Reader, Roll};
pub use roll::outcome::{Die, Outcome, Piece, Tally, Verdict};
pub use text::{Flags, Start, Style, plain_text};
pub use tree::Critical;
