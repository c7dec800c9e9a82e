//! Commands as a platform offers them in a menu, such as Discord's slash commands.

use async_trait::async_trait;

use crate::ids::Place;
use crate::message::{Player, Rights};

/// The gateway's commands.
#[async_trait]
pub trait Menu: Send + Sync {
    /// Every command.
    fn entries(&self) -> Vec<Entry>;

    /// Values for the field that a player is filling in, the best first.
    async fn complete(&self, completion: Completion) -> Vec<String>;

    /// Whether the channel may see that a player has called this, and with what, before its reply is known.
    fn is_open(&self, _call: &Call) -> bool {
        false
    }

    /// What to tell a player who presses a button whose command is forgotten, in the language of a code such as `fr`.
    fn button_is_too_old(&self, locale: &str) -> String;
}

/// A name and a description.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Its English name, by which a [`Call`] knows it: lower case, with no space.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// The same in other languages.
    pub translations: Vec<Translation>,
}

/// A label in another language.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The language's code, such as `fr`.
    pub locale: &'static str,
    /// The name there.
    pub name: String,
    /// The description there.
    pub description: String,
}

/// A command. It has either fields or subcommands, and a subcommand has no subcommands.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// What it is called.
    pub label: Label,
    /// What a player fills in.
    pub fields: Vec<Field>,
    /// Its subcommands.
    pub subcommands: Vec<Entry>,
}

/// Something that a player fills in.
#[derive(Clone, Debug)]
pub struct Field {
    /// What it is called.
    pub label: Label,
    /// Whether the command needs it.
    pub required: bool,
    /// What it takes.
    pub kind: FieldKind,
}

/// What a field takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// Any text.
    Text,
    /// Any text, for which the menu has [suggestions](Menu::complete).
    Completed,
    /// One of these words.
    Choice(Vec<String>),
    /// A player, as a text that [`find`](crate::Responder::find) knows.
    Player,
    /// A file, which comes as the message's [attachment](crate::Responder::attachment).
    File,
}

/// A command that was chosen from a menu.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// The command's name, then its subcommand's.
    pub path: Vec<String>,
    /// The name and the text of each field that was filled in, files apart.
    pub fields: Vec<(String, String)>,
}

impl Call {
    /// The text of a field, unless it is blank.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, text)| text.trim()).filter(|text| !text.is_empty())
    }
}

/// A call that a player is still typing.
#[derive(Clone, Debug)]
pub struct Completion {
    /// As in a [`Message`](crate::Message).
    pub place: Place,
    /// As in a message.
    pub within: Vec<Place>,
    /// Who is typing.
    pub player: Player,
    /// What they may manage.
    pub rights: Rights,
    /// What they have typed.
    pub call: Call,
    /// The name of the field that they are in.
    pub field: String,
}
