//! Macros rewrite a roll's text before it is read.
//!
//! A plain macro that stands for a whole roll is a name. The longest wins, in any letter case and any order,
//! and it stays one operand. Pieces of notation and regular expressions are text: they are tried once each, in
//! order, and each works on what the one before left.
//!
//! ```
//! use dicegate_engine::{Budget, Limits};
//! use dicegate_engine::macros::{Macro, Macros, expand};
//!
//! let own = Macros::compile(&[Macro::typed("hit {bonus}", "1d20+{bonus}"), Macro::plain("bless", "+1d4")])?;
//! let expansion = expand("hit 5 bless # bless us", [&own], &mut Budget::new(Limits::default()))?;
//! assert_eq!(expansion.text, "1d20+5 +1d4 # bless us");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod arguments;
mod calls;
mod compiled;
mod expansion;
mod own_words;
mod parentheses;
mod pattern;
mod replacement;

use std::sync::LazyLock;

pub use allowance::Allowance;
use compiled::Compiled;
pub(crate) use compiled::with_numbers_for_values;
pub(crate) use expansion::expand_with;
pub use expansion::{Expansion, expand};

use crate::text::{Scanner, plain_text};
use crate::words::{Phrase, phrase};
use crate::{Budget, Dialect, Limits, Reader, Start};

/// Rolls that no macro should change.
const ORDINARY: &[&str] = &[
    "1d20+5",
    "d20",
    "D20",
    "4d6kh3",
    "2d20kl1",
    "4d6k3",
    "4d6dl1",
    "3d6!",
    "10d10e10",
    "2d6r1",
    "2d6ro<3",
    "4dF",
    "d%",
    "1d100<=45",
    "6d10>7",
    "5d10>=8",
    "8d10c[>=7]",
    "4d6s",
    "3d6x",
    "(1d8-1)*2",
    "floor(1d12/2)",
    "2#1d4",
    "1d6;1d8",
    "d20 adv",
    "d20 dis",
];

/// How a macro's pattern is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The text itself, but never part of a run of letters, a comment, a label or a quoted string.
    Plain,
    /// A regular expression, which sees the whole line. `\1` in the replacement is its first group.
    Regex,
    /// As `Plain`, with `{name}` or `{name=default}` for each argument.
    Arguments,
}

/// What a macro remembers of how it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Only `auto` reads it, or the dialect that `auto` chooses depends on its arguments.
    Auto,
    /// In this dialect.
    In(Dialect),
}

impl Reading {
    /// The reading of `auto` or of a dialect's name.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("auto") { Some(Self::Auto) } else { Dialect::named(name).map(Self::In) }
    }

    /// What to give [`Reader::dialect`].
    pub fn dialect(self) -> Option<Dialect> {
        if let Self::In(dialect) = self { Some(dialect) } else { None }
    }

    /// Its name in commands and files.
    pub fn name(self) -> &'static str {
        self.dialect().map_or("auto", Dialect::name)
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        self.dialect().map_or("auto", Dialect::title)
    }
}

/// A macro, as it is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Macro {
    /// What it looks for.
    pub pattern: String,
    /// What it puts there.
    pub replacement: String,
    /// How the pattern is read.
    pub kind: Kind,
    /// A note from its author.
    pub comment: String,
    /// How its replacement is read, if that is a whole roll which dialects could read differently.
    pub dialect: Option<Reading>,
}

impl Macro {
    /// A macro of this kind.
    pub fn new(pattern: impl Into<String>, replacement: impl Into<String>, kind: Kind) -> Self {
        Self { pattern: pattern.into(), replacement: replacement.into(), kind, comment: String::new(), dialect: None }
    }

    /// A plain macro.
    pub fn plain(pattern: impl Into<String>, replacement: impl Into<String>) -> Self {
        Self::new(pattern, replacement, Kind::Plain)
    }

    /// A macro that takes arguments if its pattern has any, and is otherwise plain.
    pub fn typed(pattern: &str, replacement: &str) -> Self {
        Self::new(pattern, replacement, if arguments::are_in(pattern) { Kind::Arguments } else { Kind::Plain })
    }

    /// How `reader` reads the replacement as a whole roll, with numbers for its arguments and
    /// statistics. A plain sum, such as `1d8+3`, is the same everywhere, and has nothing to remember.
    pub fn dialect_by(&self, reader: &Reader) -> Option<Reading> {
        let compiled = Compiled::new(self).ok().filter(|compiled| compiled.is_a_name || self.kind != Kind::Plain)?;
        let [small, middling, large] = ["2", "12", "101"].map(|number| compiled.sample(number));
        let dialect =
            reader.read(&small).ok().filter(|_| Start::of(&small) == Start::Dice && !is_plain_sum(&small))?.dialect();
        let is_read_alike = |sample: &String| reader.read(sample).ok().is_none_or(|roll| roll.dialect() == dialect);
        let is_its_own =
            reader.dialect(Some(dialect)).read(&small).is_ok() && [middling, large].iter().all(is_read_alike);
        Some(if is_its_own { Reading::In(dialect) } else { Reading::Auto })
    }

    /// Whether two macros are called in the same way, so that one takes the place of the other.
    pub fn has_pattern_of(&self, other: &Self) -> bool {
        let key = |each| {
            Compiled::new(each)
                .ok()
                .filter(|each| each.kind == Kind::Plain && each.is_a_name && each.key.len() > 1)
                .map(|each| each.key)
        };
        self.pattern == other.pattern
            || (crate::sheets::fold(&self.pattern) == crate::sheets::fold(&other.pattern)
                && key(self).is_some()
                && key(other).is_some())
    }

    /// Its replacement, with a number for each argument.
    pub(crate) fn sample(&self) -> String {
        Compiled::new(self).map(|compiled| compiled.replace(|_| Some("2"), usize::MAX)).unwrap_or_default()
    }

    pub(crate) fn calls_itself(&self) -> bool {
        Compiled::new(self).is_ok_and(|compiled| compiled.calls_itself)
    }

    /// An everyday roll that this macro would change, and what it would make of it.
    pub fn disturbs(&self) -> Option<(&'static str, String)> {
        let alone = Macros::compile(std::slice::from_ref(self)).ok()?;
        ORDINARY.iter().find_map(|&roll| {
            let made = expand(roll, [&alone], &mut Budget::new(Limits::default())).ok()?.text;
            (made != roll).then(|| (roll, made.into_owned()))
        })
    }

    /// The nearest that a bot which knows only plain patterns and regular expressions can do.
    pub fn without_arguments(&self) -> Self {
        match (self.kind, arguments::Shape::new(&self.pattern, &self.replacement)) {
            (Kind::Arguments, Ok(shape)) => {
                Self { pattern: shape.regex(), replacement: shape.numbered(), kind: Kind::Regex, ..self.clone() }
            }
            _ => self.clone(),
        }
    }
}

/// The macros of one scope, ready to be applied.
#[derive(Debug, Default)]
pub struct Macros(Vec<Compiled>);

impl Macros {
    /// Prepares them. A refusal names the pattern that is at fault.
    pub fn compile(macros: &[Macro]) -> Result<Self, Phrase> {
        let compile = |each: &Macro| {
            let pattern: String = each.pattern.chars().take(60).collect();
            Compiled::new(each).map_err(|cause| phrase!("macro-faulty", pattern, cause))
        };
        macros.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// The ring die and the skill die of Legend of the Five Rings, under DiceParser's names for them.
    pub fn built_in() -> &'static Self {
        const RING: &str = "L[blank,opportunity+strife,opportunity,success+strife,success,explosive+strife]";
        const SKILL: &str = "L[blank,blank,opportunity,opportunity,opportunity,success+strife,success+strife,\
                             success,success,success+opportunity,explosive+strife,explosive]";
        static MACROS: LazyLock<Macros> = LazyLock::new(|| {
            Macros::compile(&[Macro::plain("L5R5R", RING), Macro::plain("L5R5S", SKILL)]).unwrap_or_default()
        });
        &MACROS
    }

    /// The same, less the one that `new` would replace.
    pub fn without(&self, new: &Macro) -> Self {
        Self(self.0.iter().filter(|each| each.written != new.pattern).cloned().collect())
    }

    /// About how many bytes they take.
    pub fn memory(&self) -> usize {
        self.0.iter().map(Compiled::memory).sum()
    }

    /// Their patterns, for those that a player can type as they stand.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(Compiled::name)
    }
}

/// Whether its notation is only dice with no modifiers, numbers and names, with signs between them.
fn is_plain_sum(text: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_dice = |term: &str| {
        term.split_once(['d', 'D'])
            .is_some_and(|(count, sides)| is_digits(count) && is_digits(sides) && !sides.is_empty())
    };
    let is_a_name = |term: &str| term.trim_start_matches('$').chars().all(char::is_alphabetic);
    let plain = plain_text(text);
    let scan = Scanner::default().scan(&plain);
    let mut terms = plain[..scan.end].split(['+', '-']).map(str::trim);
    scan.advantage.is_empty() && terms.all(|term| is_dice(term) || is_digits(term) || is_a_name(term))
}
