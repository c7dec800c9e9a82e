//! What every command is built on: its declaration, its typed arguments, and the context that it runs in.
//! This layer is handed the list of features, and knows none of them.

mod afar;
pub mod argument;
mod budget;
mod config;
mod context;
mod declaration;
pub mod files;
mod games;
mod heard;
mod invocation;
mod links;
mod memory;
mod menu;
mod notebook;
pub mod options;
mod presence;
mod profiles;
mod record;
mod rights;
mod services;
pub mod text;

pub use config::Config;
pub use context::{Audience, Context};
pub(crate) use declaration::form;
pub use declaration::{Answer, Command, Feature, Features, Field, Filling, Form, Needs, Scope, Suggestions};
pub use games::GameFiles;
pub use heard::{Heard, certain_roll, without_prefix};
pub use invocation::{Action, Again, Invocation, Shape, action};
pub use links::Links;
pub use memory::{Rerollable, SavedRoll};
pub use menu::SlashCommands;
#[cfg(test)]
pub use menu::menu_entry;
pub use notebook::StoredNotebook;
pub use presence::Presence;
pub use record::{Cached, Record};
pub use rights::{GameMaster, Right};
pub use services::Services;
