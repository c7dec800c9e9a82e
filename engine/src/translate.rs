//! Writes a roll for another dialect: text with the same odds there, or every reason why there is none.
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

use std::fmt;
use std::sync::Arc;

use crate::dialects::Dialect;
use crate::reader::{Reader, Roll};
use crate::words::{Phrase, Worded, phrase};
use crate::writer::{self, Original};
pub use crate::writer::{Declined, Modifier, Obstacle, Operation, Point, Target, Translation};

/// The targets that a roll can be written for: each [`Dialect`], and any that are added.
#[derive(Clone, Default)]
pub struct Targets {
    added: Vec<Arc<dyn Target>>,
}

impl Targets {
    /// Adds a target, in place of any that has its name.
    pub fn with(mut self, target: impl Target + 'static) -> Self {
        self.added.retain(|other| !other.name().eq_ignore_ascii_case(target.name()));
        self.added.push(Arc::new(target));
        self
    }

    /// The name of each target.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let dialects =
            Dialect::all().map(|dialect| -> &str { dialect.name() }).filter(|name| self.added_named(name).is_none());
        dialects.chain(self.added.iter().map(|target| target.name()))
    }

    /// Writes `roll` for the target of this name, in any letter case. An unknown name is declined.
    pub fn translate(&self, roll: &Roll, target: &str) -> Result<Translation, Declined> {
        let roll = &*roll.without_custom_criticals();
        if let Some(added) = self.added_named(target) {
            return write(roll, added, false);
        }
        let Some(dialect) = Dialect::named(target) else {
            let names = Phrase::joined(self.names().map(Phrase::code), ", ");
            return Err(Declined(vec![Obstacle::new(target, phrase!("translate-no-target", names))]));
        };
        write(roll, dialect.definition().writer, dialect == roll.dialect())
            .and_then(|translation| read_back(translation, roll, dialect))
            .or_else(|declined| as_typed(roll, dialect).ok_or(declined))
    }

    fn added_named(&self, name: &str) -> Option<&dyn Target> {
        self.added.iter().map(Arc::as_ref).find(|target| target.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Debug for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

fn write(roll: &Roll, target: &dyn Target, is_own_dialect: bool) -> Result<Translation, Declined> {
    let original = Original {
        program: roll.program(),
        notation: roll.notation(),
        has_comment: roll.comment().is_some(),
        writer: roll.dialect().definition().writer,
        is_in_target: is_own_dialect,
    };
    writer::write(original, target)
}

fn reader(dialect: Dialect, roll: &Roll) -> Reader {
    Reader::default().dialect(Some(dialect)).limits(roll.limits().for_expanded_text())
}

/// Declines what the target's own reader refuses, such as keeping no dice, or nesting too deep.
fn read_back(translation: Translation, roll: &Roll, dialect: Dialect) -> Result<Translation, Declined> {
    let refused = |expression: &String| {
        let problem = reader(dialect, roll).read(expression).err()?.phrase();
        let text = writer::excerpt(expression);
        Some(Obstacle::new(roll.notation(), phrase!("translate-refused", target = dialect.title(), text, problem)))
    };
    let obstacles: Vec<_> = translation.expressions().iter().filter_map(refused).collect();
    if obstacles.is_empty() { Ok(translation) } else { Err(Declined(obstacles)) }
}

/// What only its own dialect can say stays as it was typed, provided that this text alone makes
/// the same tree: `auto`, `adv` and a default rounding all add to what the text says.
fn as_typed(roll: &Roll, dialect: Dialect) -> Option<Translation> {
    if dialect != roll.dialect() {
        return None;
    }
    let again = reader(dialect, roll).read(roll.notation()).ok()?;
    let notices = (again.comment() != roll.comment()).then(|| phrase!("translate-left-out"));
    (again.program() == roll.program()).then(|| {
        Translation::new(
            dialect.definition().writer,
            vec![roll.notation().trim().to_owned()],
            notices.into_iter().collect(),
        )
    })
}
