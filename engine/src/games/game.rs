//! One game: its file, and the rules that are read from it when they are first needed.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::parameters::Kind;
use super::rules::Rules;
use super::{Fault, GameRoll, file, read, trial};
use crate::budget::Budget;
use crate::error::Refused;
use crate::reader::Reader;
use crate::text::{Known, Options, Start};
use crate::words::{Phrase, Worded, phrase};

/// About how much memory the rules take for a byte of their file, and for a piece of a formula.
const MEMORY_PER_BYTE: usize = 12;
const MEMORY_PER_PIECE: usize = 100;

/// One game, built in or not.
///
/// ```
/// use dicegate_engine::games::Game;
/// use dicegate_engine::{Budget, Limits};
///
/// let budget = &mut Budget::new(Limits::default());
/// let game = Game::of_line("brp", "1d100 | <={skill}: Success | else: Failure", None, budget)?;
/// assert_eq!(game.usage(), "brp SKILL [MOD]");
/// assert_eq!(Game::load(game.source(), budget)?, game);
/// # Ok::<(), dicegate_engine::games::Fault>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<File>);

struct File {
    name: String,
    source: Cow<'static, str>,
    rules: OnceLock<Result<Arc<Rules>, Fault>>,
}

impl Game {
    /// The longest file, in bytes.
    pub const LONGEST_FILE: usize = 32_000;

    /// Reads a game's file, runs its examples, and tries it out.
    pub fn load(text: &str, budget: &mut Budget) -> Result<Self, Fault> {
        let source = file::tidy(text)?;
        let rules = file::read(&source)?;
        let name = rules.name.clone();
        if Start::of(&name) != Start::Prose {
            return Err(phrase!("game-file-name-is-dice", name).into());
        }
        let game = Self(Arc::new(File { name, source: source.into(), rules: Ok(Arc::new(rules)).into() }));
        game.check(budget).map(|()| game)
    }

    /// The game of a file that was [loaded](Self::load) earlier. It costs nothing until it is used.
    pub fn unread(name: &str, source: impl Into<Cow<'static, str>>) -> Self {
        Self(Arc::new(File { name: name.to_lowercase(), source: source.into(), rules: OnceLock::new() }))
    }

    /// Runs its examples, and refuses it if it is endless or overflows.
    pub fn check(&self, budget: &mut Budget) -> Result<(), Fault> {
        trial::run(self, self.rules().map_err(Fault::clone)?, budget)
    }

    /// The word that starts its rolls.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its file.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The name of the game.
    pub fn title(&self) -> &str {
        self.rules().map_or(self.name(), |rules| &rules.title)
    }

    /// The line to type, with what may be left out in brackets.
    pub fn usage(&self) -> &str {
        self.rules().map_or(self.name(), |rules| &rules.usage)
    }

    /// Whether a number straight after its word is its own.
    pub fn takes_a_number(&self) -> bool {
        let is_number = |kind| kind != Kind::Modifier;
        self.rules()
            .is_ok_and(|rules| rules.roll.is_none() || rules.parameters.main().any(|(_, it)| is_number(it.kind)))
    }

    /// Its usual roll: that of its first example, or else one that is made up.
    pub fn example(&self) -> String {
        let arguments = self.rules().map(|rules| match rules.examples.first() {
            Some(example) => example.arguments.clone(),
            None => rules.parameters.sample(2),
        });
        format!("{} {}", self.name(), arguments.unwrap_or_default()).trim_end().to_owned()
    }

    /// What it rolls, and what its options do.
    pub fn help(&self) -> Phrase {
        match self.rules() {
            Ok(rules) if rules.examples.is_empty() => rules.help.clone(),
            Ok(rules) => phrase!("game-help", help = &rules.help, example = self.example()),
            Err(fault) => fault.phrase(),
        }
    }

    /// About how many bytes it takes. This reads its file.
    pub fn memory(&self) -> usize {
        self.source().len() * MEMORY_PER_BYTE + self.rules().map_or(0, |rules| rules.pieces * MEMORY_PER_PIECE)
    }

    /// Reads a text that starts with the game's word.
    pub(crate) fn read(&self, text: &str, reader: Reader) -> Result<GameRoll, Refused> {
        reader.own_limits().check_length(text).map_err(Refused::in_text(text))?;
        read::roll(self, self.rules().map_err(Fault::phrase)?, text, reader)
    }

    pub(super) fn rules(&self) -> Result<&Arc<Rules>, &Fault> {
        self.0.rules.get_or_init(|| file::read(self.source()).map(Arc::new)).as_ref()
    }
}

impl Options for Game {
    fn option_at(&self, text: &str) -> Option<Known> {
        self.rules().ok()?.word_at(text)
    }

    fn has_late_modifier(&self) -> bool {
        self.rules().is_ok_and(|rules| rules.parameters.main().skip(1).any(|(_, main)| main.kind == Kind::Modifier))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
