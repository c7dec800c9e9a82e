//! The documents that linked accounts share, each as a list of named items.

use dicegate_engine::macros::{Kind, Macro};
use dicegate_engine::sheets::Sheet;
use dicegate_engine::words::Phrase;

use crate::command::options::Preferences;
use crate::command::{Config, Record};
use crate::features::macros::MacroList;
use crate::features::sheets::Characters;
use crate::reply::cut;
use crate::store::{self, Document};
use crate::words::phrase;

pub trait Belongings: Document {
    type Item: Clone + PartialEq + Send + Sync;

    fn into_items(self) -> Vec<Self::Item>;
    fn from_items(items: Vec<Self::Item>) -> Self;
    fn name(item: &Self::Item) -> &str;
    fn rename(item: &mut Self::Item, name: &str);
    /// Another name for an item whose own is taken, unless it cannot have one.
    fn numbered(item: &Self::Item, number: usize) -> Option<String>;
    /// Says that the name `was` taken, and what became of the item. It may be said in a channel.
    fn clash(item: &Self::Item, was: &str) -> Phrase;

    /// Refuses what is too much for one player.
    fn check(&self, _: &Config) -> Result<(), Phrase> {
        Ok(())
    }
}

impl Belongings for Preferences {
    type Item = (String, String);

    fn into_items(self) -> Vec<Self::Item> {
        self.0.into_iter().collect()
    }

    fn from_items(items: Vec<Self::Item>) -> Self {
        Self(items.into_iter().collect())
    }

    fn name((key, _): &Self::Item) -> &str {
        key
    }

    fn rename(_: &mut Self::Item, _: &str) {}

    fn numbered(_: &Self::Item, _: usize) -> Option<String> {
        None
    }

    fn clash((key, value): &Self::Item, _: &str) -> Phrase {
        phrase!("link-setting-aside", key, value)
    }
}

impl Belongings for MacroList {
    type Item = Macro;

    fn into_items(self) -> Vec<Macro> {
        self.0
    }

    fn from_items(items: Vec<Macro>) -> Self {
        Self(items)
    }

    fn name(item: &Macro) -> &str {
        &item.pattern
    }

    fn rename(item: &mut Macro, name: &str) {
        name.clone_into(&mut item.pattern);
    }

    /// `sword_2` and `hit_2 {bonus}`. A bare number could make it part of a roll, as `g2` is of `5g2`.
    fn numbered(item: &Macro, number: usize) -> Option<String> {
        let (words, arguments) = item.pattern.split_at(item.pattern.find('{').unwrap_or(item.pattern.len()));
        let name = words.trim_end();
        let space = &words[name.len()..];
        let has_a_name = !name.is_empty() && (arguments.is_empty() || !space.is_empty());
        (item.kind != Kind::Regex && has_a_name).then(|| format!("{name}_{number}{space}{arguments}"))
    }

    fn clash(item: &Macro, was: &str) -> Phrase {
        match item.pattern == was {
            true => phrase!("link-macro-aside", was = cut(was, 60)),
            false => phrase!("link-macro-renamed", was = cut(was, 60), name = cut(&item.pattern, 70)),
        }
    }

    fn check(&self, config: &Config) -> Result<(), Phrase> {
        let most = config.quotas.macros;
        let can_be_held = || store::text_of(self).is_ok_and(|json| Record::cached::<Self>().can_hold(&json));
        if self.0.len() <= most as usize && can_be_held() { Ok(()) } else { Err(phrase!("link-too-many-macros", most)) }
    }
}

impl Belongings for Characters {
    type Item = Sheet;

    /// The one in use comes first.
    fn into_items(mut self) -> Vec<Sheet> {
        self.usual_first();
        self.sheets
    }

    fn from_items(sheets: Vec<Sheet>) -> Self {
        let mut characters = Self { sheets, ..Self::default() };
        characters.choose(0);
        characters
    }

    fn name(sheet: &Sheet) -> &str {
        sheet.name.as_deref().unwrap_or_default()
    }

    fn rename(sheet: &mut Sheet, name: &str) {
        sheet.name = (!name.is_empty()).then(|| name.to_owned());
    }

    fn numbered(sheet: &Sheet, number: usize) -> Option<String> {
        Some(format!("{} ({number})", Self::name(sheet)).trim_start().to_owned())
    }

    fn clash(sheet: &Sheet, _: &str) -> Phrase {
        match sheet.private {
            true => phrase!("link-private-sheet-renamed"),
            false => phrase!("link-sheet-renamed", name = cut(Self::name(sheet), 110)),
        }
    }

    fn check(&self, config: &Config) -> Result<(), Phrase> {
        let most = config.quotas.sheets;
        if self.sheets.len() <= most as usize { Ok(()) } else { Err(phrase!("link-too-many-sheets", most)) }
    }
}
