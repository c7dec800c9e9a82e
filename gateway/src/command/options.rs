//! A channel's settings, and how each is written.

use std::collections::BTreeMap;

use dicegate_engine::words::{Language, Phrase};
use dicegate_engine::{Dialect, Rounding, Style, plain_text};
use serde::{Deserialize, Serialize};

use super::{Cached, Record};
use crate::store::{self, Document};
use crate::words::{is_typed, phrase};

const LONGEST_PREFIX: usize = 8;
pub const ROUNDINGS: [(&str, Rounding); 5] = [
    ("down", Rounding::Down),
    ("up", Rounding::Up),
    ("toward-zero", Rounding::TowardZero),
    ("nearest", Rounding::Nearest),
    ("half-up", Rounding::NearestHalfUp),
];
const STYLES: [(&str, Style); 3] = [("full", Style::Full), ("sorted", Style::Sorted), ("short", Style::Short)];

/// The settings that hold for a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// `None` is `auto`.
    pub dialect: Option<Dialect>,
    pub prefix: String,
    pub language: Language,
    pub rounding: Rounding,
    pub inline: bool,
    pub history: bool,
    /// With none, each dialect has its own.
    pub style: Option<Style>,
    /// The bot cannot read talk here, so hints name slash commands.
    pub is_menu_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            dialect: None,
            prefix: "!".into(),
            language: Language::default(),
            rounding: Rounding::default(),
            inline: false,
            history: true,
            style: None,
            is_menu_only: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Dialect,
    Prefix,
    Lang,
    Rounding,
    Inline,
    History,
    Style,
}

impl Key {
    pub const ALL: [Self; 7] =
        [Self::Dialect, Self::Prefix, Self::Lang, Self::Rounding, Self::Inline, Self::History, Self::Style];

    /// Its name as a command, in the settings file and in the store.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dialect => "dialect",
            Self::Prefix => "prefix",
            Self::Lang => "lang",
            Self::Rounding => "rounding",
            Self::Inline => "inline",
            Self::History => "history",
            Self::Style => "style",
        }
    }

    /// The values that it takes; none if it takes any text.
    pub fn values(self) -> Vec<&'static str> {
        match self {
            Self::Dialect => ["auto"].into_iter().chain(Dialect::all().map(Dialect::name)).collect(),
            Self::Prefix => Vec::new(),
            Self::Lang => Language::all().map(Language::code).collect(),
            Self::Rounding => ROUNDINGS.map(|(name, _)| name).into(),
            Self::Inline | Self::History => vec!["on", "off"],
            Self::Style => STYLES.map(|(name, _)| name).into(),
        }
    }
}

impl Options {
    /// A setting as it is typed and stored.
    pub fn get(&self, key: Key) -> &str {
        let switch = |is_on| if is_on { "on" } else { "off" };
        match key {
            Key::Dialect => self.dialect.map_or("auto", Dialect::name),
            Key::Prefix => &self.prefix,
            Key::Lang => self.language.code(),
            Key::Rounding => ROUNDINGS.iter().find(|(_, each)| *each == self.rounding).map_or("down", |(name, _)| name),
            Key::Inline => switch(self.inline),
            Key::History => switch(self.history),
            Key::Style => {
                let style = self.style.or(self.dialect.map(Dialect::style));
                STYLES.iter().find(|(_, each)| Some(*each) == style).map_or("full", |(name, _)| name)
            }
        }
    }

    pub fn set(&mut self, key: Key, typed: &str) -> Result<(), Phrase> {
        let value = plain_text(typed).trim().to_lowercase();
        let unknown = || {
            let values = Phrase::joined(key.values().into_iter().map(Phrase::code), ", ");
            phrase!("setting-unknown-value", key = key.name(), values)
        };
        match key {
            Key::Dialect => self.dialect = dialect_named(&value).ok_or_else(unknown)?,
            Key::Prefix => self.prefix = prefix(value)?,
            Key::Lang => self.language = Language::named(&value).ok_or_else(unknown)?,
            Key::Rounding => self.rounding = rounding_named(&value).ok_or_else(unknown)?,
            Key::Inline => self.inline = switch(&value).ok_or_else(unknown)?,
            Key::History => self.history = switch(&value).ok_or_else(unknown)?,
            Key::Style => self.style = Some(STYLES.iter().find(|(name, _)| *name == value).ok_or_else(unknown)?.1),
        }
        Ok(())
    }

    /// What to type before a command or a roll: the prefix, with a space if it needs one.
    pub fn lead(&self) -> String {
        if self.is_menu_only {
            return "/".into();
        }
        format!("{}{}", self.prefix, if self.prefix.ends_with(char::is_alphanumeric) { " " } else { "" })
    }
}

/// The inner `None` is `auto`.
pub fn dialect_named(name: &str) -> Option<Option<Dialect>> {
    if name.eq_ignore_ascii_case("auto") { Some(None) } else { Dialect::named(name).map(Some) }
}

/// Besides ours, it knows the names that tilttek gives them.
pub fn rounding_named(name: &str) -> Option<Rounding> {
    let bare = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let others = [
        ("floor", Rounding::Down),
        ("NegativeInfinity", Rounding::Down),
        ("ceil", Rounding::Up),
        ("PositiveInfinity", Rounding::Up),
        ("TowardsZero", Rounding::TowardZero),
        ("round", Rounding::Nearest),
        ("HalfAwayFromZero", Rounding::Nearest),
    ];
    ROUNDINGS.into_iter().chain(others).find(|(known, _)| bare(known) == bare(name)).map(|(_, rounding)| rounding)
}

pub fn switch(word: &str) -> Option<bool> {
    let word = plain_text(word).to_lowercase();
    [("typed-on", true), ("typed-off", false)]
        .into_iter()
        .find(|(words, _)| is_typed(words, &word))
        .map(|(_, is_on)| is_on)
}

/// A prefix needs a sign, or talk would be taken for commands. It may not start as the bot's own
/// lines, a mention or a code span do.
fn prefix(text: String) -> Result<String, Phrase> {
    if text == "off" {
        return Ok("!r".into());
    }
    let is_right = text.chars().count() <= LONGEST_PREFIX
        && text.contains(|c: char| !c.is_alphanumeric())
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || c == '`')
        && !text.starts_with(|c: char| c.is_ascii_digit() || "🎲•@<".contains(c));
    if is_right { Ok(text) } else { Err(phrase!("setting-wrong-prefix", most = LONGEST_PREFIX)) }
}

/// The settings that a place or a player has set, by [`Key::name`].
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences(pub BTreeMap<String, String>);

impl Document for Preferences {
    const KIND: &'static str = "settings";
    const IS_SMALL: bool = true;
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        self.0.clone().into_iter().collect()
    }
}

impl Cached for Preferences {
    type Ready = Self;

    fn ready(self) -> store::Result<Self> {
        Ok(self)
    }

    fn bytes(_: &Self) -> usize {
        0
    }
}

impl Preferences {
    pub(super) const RECORD: Record = Record::cached::<Self>().summarised(|texts| {
        let all: Vec<Self> = texts.iter().filter_map(|json| store::parse(Some(json)).ok()).collect();
        let dialects: Vec<_> = all
            .iter()
            .filter_map(|each| each.get(Key::Dialect))
            .map(|dialect| phrase!("mydata-dialect", dialect))
            .collect();
        (!dialects.is_empty()).then(|| Phrase::joined(dialects, ", "))
    });

    pub fn get(&self, key: Key) -> Option<&str> {
        self.0.get(key.name()).map(String::as_str)
    }

    pub fn apply_to(&self, options: &mut Options) {
        for (key, value) in Key::ALL.into_iter().filter_map(|key| Some((key, self.get(key)?))) {
            // Each was checked when it was set.
            let _ = options.set(key, value);
        }
    }
}
