//! What a game lets a player type: its main arguments, in order, and then its options.

use super::arguments::LARGEST;
use crate::text::{Known, Role};

pub(super) const MOST_PARAMETERS: usize = 30;
/// The option for the number to reach.
pub(super) const VS: &str = "vs";
/// The word before the earlier faces of a push.
pub(super) const FROM: &str = "from";
/// These mean `vs`, where a game gives them no other meaning.
const OTHER_NAMES_OF_VS: [&str; 4] = ["dc", "dv", "tn", "diff"];

#[derive(Debug, Default)]
pub(super) struct Parameters(pub Vec<Parameter>);

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Kind,
    pub is_main: bool,
    pub low: i64,
    /// For a push, the most dice that it throws again.
    pub high: i64,
    /// A lower number counts as this.
    pub at_least: Option<i64>,
    /// The number that is meant when its word has none after it.
    pub alone: Option<i64>,
    pub choices: Vec<i64>,
    /// For dice by their letters, one that it takes.
    pub letter: Option<char>,
    /// Its value when it is left out. With none, it is missing.
    pub default: Option<i64>,
    pub is_optional: bool,
    /// What joins it to the parameter before it, as the `k` of `6k3` does.
    pub before: Option<String>,
    /// One of these must touch its end, as in `4d`. The longest comes first.
    pub after: Vec<String>,
    /// Two options that decide the same thing exclude each other.
    pub decides: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Flag,
    Number,
    Sum,
    /// A sum that is a number of dice.
    Pool,
    Die,
    Modifier,
    /// Dice by the letters of their groups.
    Letters,
    Push,
    Damage,
}

impl Parameters {
    pub fn main(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.0.iter().enumerate().filter(|(_, parameter)| parameter.is_main)
    }

    /// Those that are typed by name.
    pub fn options(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.0.iter().enumerate().filter(|(_, parameter)| !parameter.is_main && parameter.before.is_none())
    }

    pub fn of_kind(&self, kind: Kind) -> Option<(usize, &Parameter)> {
        self.0.iter().enumerate().find(|(_, parameter)| parameter.kind == kind)
    }

    /// The option of a word in lower case.
    pub fn option(&self, word: &str) -> Option<(usize, &Parameter)> {
        let named = |word| self.options().find(|(_, option)| option.is_called(word));
        named(word).or_else(|| OTHER_NAMES_OF_VS.contains(&word).then(|| named(VS)).flatten())
    }

    /// The option, or other word of the game's, that a text starts with.
    pub fn word_at(&self, text: &str) -> Option<Known> {
        let typed = text.split(|c: char| !c.is_alphabetic()).next().filter(|word| !word.is_empty())?;
        let word = typed.to_lowercase();
        let is_from = word == FROM && self.of_kind(Kind::Push).is_some();
        let is_main = || self.main().any(|(_, main)| main.kind == Kind::Flag && main.is_called(&word));
        let is_whole = |option: &Parameter| matches!(option.kind, Kind::Flag | Kind::Push) || option.alone.is_some();
        let takes_more = is_from || is_main() || !is_whole(self.option(&word)?.1);
        Some(Known { length: typed.len(), role: if takes_more { Role::Prefix } else { Role::Suffix } })
    }

    /// Whether a word could be an option misspelt, cut short or written out.
    pub fn has_one_near(&self, word: &str) -> bool {
        let is_near = |name: &String| {
            let is_part = (word.len() >= 3 && name.starts_with(word)) || (name.len() >= 4 && word.starts_with(name));
            is_part || (word.len() >= 2 && strsim::damerau_levenshtein(word, name) <= 1 + name.len() / 7)
        };
        let long_aliases = self.options().flat_map(|(_, option)| &option.aliases).filter(|alias| alias.len() > 3);
        self.options().map(|(_, option)| &option.name).chain(long_aliases).any(is_near)
    }

    /// The main arguments that are needed, with numbers as near to `number` as they can be.
    pub fn sample(&self, number: i64) -> String {
        let needed = self.main().map(|(_, main)| main).filter(|main| !main.is_optional);
        let each = needed.map(|main| {
            let after = main.after.last().map_or("", String::as_str);
            format!("{}{}{after}", main.before.as_deref().unwrap_or(" "), main.sample(number))
        });
        each.collect::<String>().trim().to_owned()
    }

    /// The line to type after the game's word.
    pub fn usage(&self) -> String {
        let mut usage = String::new();
        let mut last: Option<&Parameter> = None;
        for parameter in &self.0 {
            let text = parameter.usage();
            let is_alternative = last.is_some_and(|last| !last.is_main && last.decides == parameter.decides);
            let is_signed = parameter.kind == Kind::Modifier
                && last.is_some_and(|last| last.kind == Kind::Die || last.before.is_some() || !last.after.is_empty());
            let is_inside = !parameter.is_main && (is_alternative || parameter.before.is_some());
            usage.truncate(usage.len() - usize::from(is_inside && usage.ends_with(']')));
            usage += &match &parameter.before {
                Some(before) if is_inside => format!("[{before}{}]]", parameter.name.to_uppercase()),
                Some(before) if parameter.is_optional => format!("[{before}{text}]"),
                Some(before) => format!("{before}{text}"),
                None if is_inside => format!("|{text}]"),
                None if is_signed => format!("[{text}]"),
                None if parameter.is_optional => format!(" [{text}]"),
                None => format!(" {text}"),
            };
            last = Some(parameter);
        }
        usage
    }
}

impl Parameter {
    pub fn is_called(&self, word: &str) -> bool {
        self.name == word || self.aliases.iter().any(|alias| alias == word)
    }

    /// For a push, how many dice it takes at most. The player may then name them.
    pub fn most_dice(&self) -> Option<usize> {
        usize::try_from(self.high).ok().filter(|_| self.high < LARGEST)
    }

    /// A value that it takes, as near to `number` as can be.
    pub fn sample(&self, number: i64) -> String {
        let number = self.choices.first().copied().unwrap_or(number.clamp(self.low, self.high));
        match self.kind {
            Kind::Number | Kind::Sum | Kind::Pool => number.to_string(),
            Kind::Die => format!("d{number}"),
            Kind::Damage => "1d6".into(),
            Kind::Letters => self.letter.iter().collect(),
            Kind::Flag | Kind::Modifier | Kind::Push => String::new(),
        }
    }

    fn usage(&self) -> String {
        let name = &self.name;
        match self.kind {
            Kind::Flag => name.clone(),
            _ if self.is_main => name.to_uppercase() + self.after.last().map_or("", String::as_str),
            Kind::Push if self.most_dice().is_some() => format!("{name} [FACES] {FROM} FACES"),
            Kind::Push => format!("{name} {FROM} FACES"),
            Kind::Damage => format!("{name} ROLL"),
            Kind::Die => format!("{name} DIE"),
            _ => format!("{name} N"),
        }
    }
}
