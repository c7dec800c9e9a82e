//! A reply, as text tagged by role. No text in it is trusted: every adapter escapes all of it.

/// What the bot answers.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The reply in full.
    pub lines: Vec<Line>,
    /// One line that stands in for `lines` where even their shortest form is too long.
    pub brief: Option<Line>,
    /// A file to send with it, where the platform [takes files](crate::Responder::takes_files).
    pub file: Option<File>,
    /// A button under it, where the platform has buttons.
    pub button: Option<Button>,
    /// The command was refused and did nothing, so an edit of it may be answered.
    pub refused: bool,
    /// It is meant for the asker alone, and only they see it where the platform can do that in a channel.
    /// Elsewhere the channel sees it, so a secret is [whispered](crate::Responder::whisper) instead.
    pub personal: bool,
    /// The word after the number of items left out of a list, if it is not "more".
    pub more: Option<String>,
}

/// A file that a player sent, or that goes with a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name. That of a reply ends in `.png`, `.json`, `.csv` or `.txt`.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// A button. Whoever presses it says `command` to the bot, in the same channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// What is written on it.
    pub label: String,
    /// The text of the message that it makes.
    pub command: String,
}

/// One line of a reply.
pub type Line = Vec<Part>;

impl Reply {
    /// A reply of these lines.
    pub fn new(lines: Vec<Line>, brief: Option<Line>) -> Self {
        Self { lines, brief, ..Self::default() }
    }
}

/// A part of a line, by what may be done to it when the reply is too long.
#[derive(Clone, Debug)]
pub enum Part {
    /// It is never shortened.
    Whole(Span),
    /// It may lose its end.
    Text(Span),
    /// Items with commas between them. The last may be left out, and the reply says how many were.
    List {
        /// The items, each of which is whole or absent.
        items: Vec<Vec<Span>>,
        /// How many are left out already.
        omitted: usize,
    },
}

/// Text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The text.
    pub text: String,
    /// Its role.
    pub style: Style,
    /// Readers must choose to see it, where the platform has spoilers.
    pub spoiler: bool,
}

impl Span {
    /// Text in a style.
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style, spoiler: false }
    }

    /// Text with no style.
    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, Style::Plain)
    }

    /// The same, in a spoiler.
    pub fn in_spoiler(self) -> Self {
        Self { spoiler: true, ..self }
    }
}

/// The role of a span. Only `Struck` changes the meaning, so every medium shows it somehow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Nothing special.
    Plain,
    /// A name, a total or a verdict.
    Strong,
    /// A comment or a remark.
    Aside,
    /// Something to type.
    Code,
    /// It does not count.
    Struck,
    /// In a colour: red, green and blue.
    Coloured([u8; 3]),
}
