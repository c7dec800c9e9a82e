//! The template: what the sheets of a place hold, and how they are rolled.

use std::borrow::Cow;
use std::collections::HashSet;

use super::names::{self, Kind};
use super::{Result, Sheet};
use crate::number::Number;
use crate::words::phrase;

/// The rules that the sheets of a place share. Its lists keep their order.
///
/// Its methods change it only if the result passes [`Template::check`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    /// Every sheet must have a name.
    pub needs_name: bool,
    /// The numbers on a sheet.
    pub statistics: Vec<Statistic>,
    /// The points to share among the statistics that have no formula.
    pub total: Option<Number>,
    /// A sheet must spend exactly the total.
    pub exact_total: bool,
    /// What a statistic is rolled with, such as `1d20+$>=15`.
    pub roll: Option<String>,
    /// The natural face that is a critical success.
    pub critical_success: Option<i64>,
    /// The natural face that is a critical failure.
    pub critical_failure: Option<i64>,
    /// Named outcomes, of which the first that holds is shown.
    pub custom_criticals: Vec<CustomCritical>,
    /// The saved dice that everyone has.
    pub dice: Vec<SavedDie>,
}

/// One of the numbers on a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistic {
    /// Its name, as replies show it.
    pub name: String,
    /// The least that it may be.
    pub min: Option<Number>,
    /// The most that it may be. A maximum of 0 is none.
    pub max: Option<Number>,
    /// What it is computed from, if players do not set it.
    pub formula: Option<String>,
    /// It cannot be chosen for the template's roll, though formulas may use it.
    pub excluded: bool,
}

/// An outcome with a name of its own, shown in place of success or failure.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomCritical {
    /// What the reply shows.
    pub name: String,
    /// One of `<`, `>`, `<=`, `>=`, `==` and `!=`.
    pub sign: String,
    /// A sum, which may hold `$`, statistics, dice and formulas.
    pub value: String,
    /// It compares the natural die, and not the total.
    pub natural: bool,
    /// It applies to saved dice too.
    pub on_saved_dice: bool,
}

/// A roll with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedDie {
    /// Its name. A statistic in parentheses there is the `$` of its text.
    pub name: String,
    /// Its roll, in Dicelette's notation. A blank one is a slot left to fill.
    pub text: String,
}

impl Template {
    /// Makes any change, unless the template would then be faulty. As in the template's file, a
    /// blank text, and a maximum, total or critical face of 0, become none.
    pub fn edit(&mut self, change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut changed = self.clone();
        change(&mut changed);
        let trimmed = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        for statistic in &mut changed.statistics {
            statistic.max.take_if(|max| *max == Number::ZERO);
            statistic.formula = trimmed(statistic.formula.take());
        }
        changed.roll = trimmed(changed.roll.take());
        changed.total.take_if(|total| *total == Number::ZERO);
        changed.critical_success.take_if(|face| *face == 0);
        changed.critical_failure.take_if(|face| *face == 0);
        changed.check().map(|()| *self = changed)
    }

    /// The same, with a sheet's own numbers after its statistics.
    pub fn including(&self, sheet: &Sheet) -> Cow<'_, Self> {
        let shared: HashSet<_> = self.statistics.iter().map(|statistic| names::fold(&statistic.name)).collect();
        let mut all = Cow::Borrowed(self);
        for (name, _) in sheet.statistics.iter().filter(|(name, _)| !shared.contains(&names::fold(name))) {
            all.to_mut().statistics.push(Statistic::new(name));
        }
        all
    }

    /// Whether the statistic of this whole name has a formula.
    pub fn computes(&self, name: &str) -> bool {
        named(&self.statistics, name).is_some_and(|statistic| statistic.formula.is_some())
    }

    /// The statistic that a player means by `typed`.
    pub fn statistic(&self, typed: &str) -> Result<&Statistic> {
        names::find_as(Kind::Statistic, typed, &names_of(&self.statistics)).map(|index| &self.statistics[index])
    }

    /// Adds a statistic, or replaces the one of the same name.
    pub fn set_statistic(&mut self, statistic: Statistic) -> Result<()> {
        self.edit(|template| put(&mut template.statistics, statistic))
    }

    /// Gives a formula to the statistic of this name, which is added if it is new. With a blank
    /// formula, players set the statistic again.
    pub fn set_formula(&mut self, name: &str, formula: &str) -> Result<()> {
        let statistic = named(&self.statistics, name).cloned().unwrap_or_else(|| Statistic::new(name));
        self.set_statistic(Statistic { formula: Some(formula.to_owned()), ..statistic })
    }

    /// Removes a statistic that nothing else in the template uses. Sheets keep their numbers.
    pub fn remove_statistic(&mut self, typed: &str) -> Result<Statistic> {
        let removed = self.statistic(typed)?.clone();
        match self.edit(|template| template.statistics.retain(|statistic| statistic.name != removed.name)) {
            Ok(()) => Ok(removed),
            Err(problem) => Err(phrase!("sheet-statistic-in-use", name = &removed.name, problem)),
        }
    }

    /// Adds a die that everyone has, or replaces the one of the same name.
    pub fn set_die(&mut self, die: SavedDie) -> Result<()> {
        self.edit(|template| put(&mut template.dice, die))
    }

    /// Removes a die that everyone has.
    pub fn remove_die(&mut self, typed: &str) -> Result<SavedDie> {
        take(&mut self.dice, Kind::Die, typed)
    }

    /// Adds a custom critical, or replaces the one of the same name.
    pub fn set_custom_critical(&mut self, critical: CustomCritical) -> Result<()> {
        self.edit(|template| put(&mut template.custom_criticals, critical))
    }

    /// Removes a custom critical.
    pub fn remove_custom_critical(&mut self, typed: &str) -> Result<CustomCritical> {
        take(&mut self.custom_criticals, Kind::Critical, typed)
    }
}

impl Statistic {
    /// A statistic that players set, with no bounds.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().to_owned(), ..Self::default() }
    }

    pub(super) fn check_value(&self, value: Number) -> Result<()> {
        let name = &self.name;
        match (self.min, self.max) {
            (Some(min), _) if value < min => Err(phrase!("sheet-below-minimum", name, value, min)),
            (_, Some(max)) if value > max && max != Number::ZERO => {
                Err(phrase!("sheet-above-maximum", name, value, max))
            }
            _ => Ok(()),
        }
    }
}

impl CustomCritical {
    /// A critical that compares the total of the template's roll.
    pub fn new(name: &str, sign: &str, value: &str) -> Self {
        let [name, sign, value] = [name, sign, value].map(|text| text.trim().to_owned());
        Self { name, sign, value, natural: false, on_saved_dice: false }
    }
}

impl SavedDie {
    /// A die of this name and text.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.trim().to_owned(), text: text.trim().to_owned() }
    }
}

/// An entry of a list that is looked up by name.
pub(super) trait Named {
    fn name(&self) -> &str;
}

macro_rules! named_by_field {
    ($($entry:ty),*) => {$(
        impl Named for $entry {
            fn name(&self) -> &str {
                &self.name
            }
        }
    )*};
}
named_by_field!(Statistic, CustomCritical, SavedDie);

impl Named for (String, Number) {
    fn name(&self) -> &str {
        &self.0
    }
}

pub(super) fn names_of<T: Named>(list: &[T]) -> Vec<&str> {
    list.iter().map(T::name).collect()
}

pub(super) fn named<'a, T: Named>(list: &'a [T], name: &str) -> Option<&'a T> {
    list.iter().find(|entry| names::same(entry.name(), name))
}

/// Replaces the entry of the same name where it stands, or else adds one.
pub(super) fn put<T: Named>(list: &mut Vec<T>, entry: T) {
    match list.iter_mut().find(|old| names::same(old.name(), entry.name())) {
        Some(old) => *old = entry,
        None => list.push(entry),
    }
}

pub(super) fn take<T: Named>(list: &mut Vec<T>, kind: Kind, typed: &str) -> Result<T> {
    let index = names::find_as(kind, typed, &names_of(list))?;
    Ok(list.remove(index))
}
