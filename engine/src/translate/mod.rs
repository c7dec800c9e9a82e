//! Writes a roll for another table: text with the same odds there, or every reason why there is none.
//!
//! ```
//! use dicegate_engine::translate::Targets;
//! use dicegate_engine::{Dialect, Reader};
//!
//! let roll = Reader::default().dialect(Dialect::named("tilttek")).read("4d6ro1, 6d10>=7")?;
//! let targets = Targets::default();
//! assert_eq!(targets.translate(&roll, "foundry")?.commands(), ["/r 4d6r=1", "/r 6d10cs>=7"]);
//!
//! let declined = targets.translate(&roll, "avrae").unwrap_err();
//! assert_eq!(declined.to_string(), "`>=7`: Avrae has no way to write a count of successes");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every dialect is a target. [`Target`] shows how to add another.

mod arithmetic;
mod branch;
mod clause;
mod lower;
mod order;
mod paraphrase;
mod pool;
mod set;
mod table;
mod tables;
mod target;
mod text;
mod writer;
mod written;

use std::fmt;
use std::sync::Arc;

use table::Table;
pub use target::{Modifier, Operation, Point, Target};

use crate::dialects::Dialect;
use crate::read::{Reader, Roll};
use crate::words::{Phrase, Worded, display_in_english, phrase};

/// The tables that a roll can be written for. By default, one for each [`Dialect`].
#[derive(Clone)]
pub struct Targets(Vec<Arc<dyn Table>>);

impl Default for Targets {
    fn default() -> Self {
        Self(tables::all())
    }
}

impl Targets {
    /// Adds a target, in place of any that has its name.
    pub fn with(mut self, target: impl Target + 'static) -> Self {
        self.0.retain(|table| !table.name().eq_ignore_ascii_case(target.name()));
        self.0.push(Arc::new(target::Added(target)));
        self
    }

    /// The name of each target.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|table| table.name())
    }

    /// Writes `roll` for the target of this name, in any letter case. An unknown name is declined.
    pub fn translate(&self, roll: &Roll, target: &str) -> Result<Translation, Declined> {
        let Some(table) = self.0.iter().find(|table| table.name().eq_ignore_ascii_case(target)) else {
            let names = Phrase::joined(self.names().map(Phrase::code), ", ");
            return Err(Declined(vec![Obstacle::new(target, phrase!("translate-no-target", names))]));
        };
        let table = table.as_ref();
        writer::write(roll, table)
            .and_then(|translation| read_back(translation, roll, table))
            .or_else(|declined| as_typed(roll, table).ok_or(declined))
    }
}

impl fmt::Debug for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

/// A roll as another table writes it.
#[derive(Clone, Debug)]
pub struct Translation {
    commands: Vec<String>,
    expressions: Vec<String>,
    notices: Vec<Phrase>,
}

impl Translation {
    /// What to type there, prefix included: one message each.
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// The same commands without their prefix.
    pub fn expressions(&self) -> &[String] {
        &self.expressions
    }

    /// Warnings. The translation is complete all the same.
    pub fn notices(&self) -> &[Phrase] {
        &self.notices
    }

    fn new(table: &dyn Table, expressions: Vec<String>, notices: Vec<Phrase>) -> Self {
        let commands = expressions.iter().map(|expression| format!("{}{expression}", table.prefix())).collect();
        Self { commands, expressions, notices }
    }
}

/// Why a roll has no translation. It displays as its obstacles, a line each.
#[derive(Clone, Debug)]
pub struct Declined(Vec<Obstacle>);

impl Declined {
    /// Every construct that could not be written; there is at least one.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.0
    }
}

impl Worded for Declined {
    fn phrase(&self) -> Phrase {
        Phrase::joined(self.0.iter().map(Worded::phrase), "\n")
    }
}

impl std::error::Error for Declined {}

/// A part of a roll that a target cannot say. It displays as its construct and its reason.
#[derive(Clone, Debug)]
pub struct Obstacle {
    construct: String,
    reason: Phrase,
}

impl Obstacle {
    /// The notation at fault, in the roll's own dialect; a long one is cut short.
    pub fn construct(&self) -> &str {
        &self.construct
    }

    /// Why it cannot be written.
    pub fn reason(&self) -> &Phrase {
        &self.reason
    }

    fn new(construct: &str, reason: Phrase) -> Self {
        Self { construct: writer::excerpt(construct), reason }
    }
}

impl Worded for Obstacle {
    fn phrase(&self) -> Phrase {
        phrase!("translate-obstacle", construct = &self.construct, reason = &self.reason)
    }
}

display_in_english!(Declined, Obstacle);

fn reader(dialect: Dialect, roll: &Roll) -> Reader {
    Reader::default().dialect(Some(dialect)).limits(roll.limits().for_expanded_text())
}

/// Declines what the target's own reader refuses, such as keeping no dice, or nesting too deep.
fn read_back(translation: Translation, roll: &Roll, table: &dyn Table) -> Result<Translation, Declined> {
    let Some(dialect) = table.dialect() else { return Ok(translation) };
    let refused = |expression: &String| {
        let problem = reader(dialect, roll).read(expression).err()?.phrase();
        let text = writer::excerpt(expression);
        Some(Obstacle::new(roll.notation(), phrase!("translate-refused", target = table.title(), text, problem)))
    };
    let obstacles: Vec<_> = translation.expressions.iter().filter_map(refused).collect();
    if obstacles.is_empty() { Ok(translation) } else { Err(Declined(obstacles)) }
}

/// What only its own dialect can say stays as it was typed, provided that this text alone makes
/// the same tree: `auto`, `adv` and a default rounding all add to what the text says.
fn as_typed(roll: &Roll, table: &dyn Table) -> Option<Translation> {
    let dialect = table.dialect().filter(|dialect| *dialect == roll.dialect())?;
    let again = reader(dialect, roll).read(roll.notation()).ok()?;
    let notices = (again.comment() != roll.comment()).then(|| phrase!("translate-left-out"));
    (format!("{:?}", again.program()) == format!("{:?}", roll.program()))
        .then(|| Translation::new(table, vec![roll.notation().trim().to_owned()], notices.into_iter().collect()))
}
