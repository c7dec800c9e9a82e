//! The dialects: a folder for each, with its reader, its writer and its words.

pub(crate) mod kit;

use std::fmt;
use std::sync::LazyLock;

use crate::dialects::kit::cursor::Cursor;
use crate::error::Result;
use crate::text::{Mark, Scanner, Start, Style, Vocabulary, Words};
use crate::tree::Program;
use crate::writer::Target;

macro_rules! dialects {
    ($($(#[$condition:meta])? $folder:ident,)*) => {
        $($(#[$condition])? pub(crate) mod $folder;)*
        static DIALECTS: &[Definition] = &[$($(#[$condition])? $folder::DIALECT),*];
    };
}

// In the order in which `auto` tries them.
dialects! {
    kraken,
    dicelette,
    avrae,
    roll20,
    diceparser,
    foundry,
    tilttek,
    maiden,
    rollem,
    #[cfg(test)]
    example,
}

pub(crate) struct Definition {
    /// In lower case, as a player types it.
    pub name: &'static str,
    pub title: &'static str,
    /// The prefix after which `auto` tries this dialect before those that do not own it.
    pub owns: Option<Prefix>,
    /// Reads as far as it can. Whatever it leaves is refused.
    pub read: fn(&mut Cursor<'_>) -> Result<Program>,
    pub writer: &'static dyn Target,
    pub words: Words,
    /// What players bring from elsewhere: the spelling, whose it is, and what to write here.
    pub respellings: &'static [(&'static str, &'static str, &'static str)],
    /// See [`Dialect::usual_roll`].
    pub usual_roll: Option<&'static str>,
    /// See [`Dialect::needs_no_prefix`].
    pub needs_no_prefix: bool,
    /// The characters with which a message that has no prefix is talk.
    pub starts_talk: &'static str,
    /// See [`Dialect::style`].
    pub style: Style,
    /// Every `;` starts a roll that has flags, a label and a comment of its own.
    pub parts_at_semicolons: bool,
    /// Where `auto` takes its habits. It is given the notation, and the comment with its mark.
    pub claim: Option<fn(&str, &str) -> Claim>,
    /// The game's roll that a text stands for, if it is one of the dialect's names for one.
    pub game: fn(&str) -> Option<GameCall>,
}

/// What a dialect that `auto` tries last has to say about a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    None,
    /// It may mean something else by it, so the reply says whose rule was used.
    Rival,
    /// It is tried before the others.
    First,
    /// No other is tried.
    Only,
}

/// Rolls of a built-in game.
pub(crate) struct GameCall {
    pub times: u64,
    pub label: Option<String>,
    pub game: &'static str,
    /// What follows the game's word.
    pub arguments: String,
}

impl Definition {
    /// What a dialect has where it says nothing else.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        words: Words,
        read: fn(&mut Cursor<'_>) -> Result<Program>,
        writer: &'static dyn Target,
    ) -> Self {
        Self {
            name,
            title,
            owns: None,
            read,
            writer,
            words,
            respellings: &[],
            usual_roll: None,
            needs_no_prefix: false,
            starts_talk: "",
            style: Style::Full,
            parts_at_semicolons: false,
            claim: None,
            game: |_| None,
        }
    }
}

/// The notation of one bot or virtual tabletop.
///
/// # Adding a dialect
///
/// A dialect is one folder in the engine's `src/dialects/`, and one line in the list in that folder's
/// `mod.rs`. It declares its words, reads text into the shared tree, where it settles whatever it means
/// in its own way, and writes a tree back. The scanner, the roller, `auto`, the command line and the
/// bot need no change. The tests then ask for its page, in `docs/dialects/`.
/// This one is complete, and runs among the engine's tests:
///
#[doc = concat!("```text\n", include_str!("example/mod.rs"), "```")]
#[derive(Clone, Copy)]
pub struct Dialect(&'static Definition);

impl Dialect {
    /// Every dialect.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        DIALECTS.iter().map(Self)
    }

    /// The dialect of this [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    /// Its name in commands and settings, such as `roll20`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Its name in a sentence, such as `Roll20`.
    pub fn title(self) -> &'static str {
        self.0.title
    }

    /// What its own bot rolls when it is asked to roll and given nothing.
    pub fn usual_roll(self) -> Option<&'static str> {
        self.0.usual_roll
    }

    /// Whether its own bot rolls a message that starts with dice, and dice in single square brackets.
    pub fn needs_no_prefix(self) -> bool {
        self.0.needs_no_prefix
    }

    /// How its own bot shows dice.
    pub fn style(self) -> Style {
        self.0.style
    }

    /// Whether a message with no prefix starts as a roll does, at its table.
    pub fn starts_roll(self, text: &str) -> bool {
        let is_dice = Start::of(text) == Start::Dice || self.starts_named_roll(text);
        is_dice && !text.starts_with(|first| self.0.starts_talk.contains(first))
    }

    /// Whether a text starts with one of its rolls that are not spelled with dice.
    pub(crate) fn starts_named_roll(self, text: &str) -> bool {
        (self.0.words.starts_named_roll)(vocabulary().flags(text).1)
    }

    /// The one that `auto` tries first.
    pub(crate) fn first() -> Self {
        Self(&DIALECTS[0])
    }

    /// The scanner for a text in this dialect.
    pub(crate) fn scanner(self) -> Scanner<'static> {
        Scanner { marks: self.0.words.marks, ..Scanner::default() }
    }

    pub(crate) fn definition(self) -> &'static Definition {
        self.0
    }

    pub(crate) fn in_order_for(prefix: Prefix) -> impl Iterator<Item = Self> {
        let owns = move |dialect: &Self| dialect.0.owns == Some(prefix);
        Self::all().filter(owns).chain(Self::all().filter(move |dialect| !owns(dialect)))
    }
}

/// The words of all dialects.
pub(crate) fn vocabulary() -> &'static Vocabulary {
    static ALL: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::of(DIALECTS.iter().map(|dialect| dialect.words)));
    &ALL
}

/// The scanner for a roll in any dialect.
impl Default for Scanner<'_> {
    fn default() -> Self {
        Self { vocabulary: vocabulary(), marks: &vocabulary().marks, games: None, needs_mark: false }
    }
}

impl Scanner<'_> {
    /// The scanner for a command's arguments, whose comment starts only at a word that starts with `#`.
    pub fn for_arguments() -> Self {
        const MARKS: &[Mark] = &[Mark::HASH.after_a_space()];
        Self { marks: MARKS, needs_mark: true, ..Self::default() }
    }
}

impl Start {
    /// How `text` begins.
    pub fn of(text: &str) -> Self {
        Scanner::default().start(text)
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Dialect {}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a player typed before a roll, which hints at the bot that they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    /// `!` alone, as with DiceParser.
    Bang,
    /// `!r` or `!roll`, which favours no dialect.
    #[default]
    BangR,
    /// `/r` or `/roll`, as with Roll20 and Foundry.
    SlashR,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::translate::Targets;
    use crate::{Dictated, Reader};

    #[test]
    fn the_documented_example_is_heard_read_rolled_and_written() {
        assert_eq!(Start::of("3Z6 atac"), Start::Dice);
        let roll = Reader::default().read("(3Z6m2 + 1) * 2 atac").unwrap();
        assert_eq!((roll.dialect().name(), roll.comment()), ("zaruri", Some("atac")));
        let translation = Targets::default().translate(&Reader::default().read("4d6kh3+1").unwrap(), "zaruri");
        assert_eq!(translation.unwrap().expressions(), ["4Z6m3+1"]);
        let outcome = roll.roll(&mut Dictated::new(&[4, 1, 6])).unwrap();
        assert_eq!(outcome.to_string(), "(3Z6m2 [4, ~1~, 6] + 1) * 2 = 22");
    }
}
