//! The one writer, which walks a tree and has a [`Target`] spell it. It knows no dialect.

mod arithmetic;
mod branch;
pub(crate) mod clause;
pub(crate) mod habits;
mod lower;
mod operation;
mod order;
mod paraphrase;
mod pool;
pub(crate) mod set;
pub(crate) mod spelling;
mod target;
pub(crate) mod text;
mod translation;
mod walk;
pub(crate) mod written;

pub use operation::Operation;
pub use target::{Modifier, Point, Target};
pub use translation::{Declined, Obstacle, Translation};
pub(crate) use walk::{Original, excerpt, write};
