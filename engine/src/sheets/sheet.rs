//! A character's sheet, and the changes that its player makes to it.

use super::check::LONGEST_TEXT;
use super::names::{self, Kind};
use super::template::{named, names_of, put, take};
use super::{Character, Result, Review, SavedDie, Template};
use crate::limits::Limits;
use crate::number::Number;
use crate::words::phrase;

/// Those of the template, and those that earlier templates left.
const MOST_STATISTICS: usize = 200;
const MOST_DICE: usize = 100;
const LONGEST_ADDRESS: usize = 2_000;

/// One character. Its methods change it wholly or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Its name. A player may have one sheet with none, unless the template asks for names.
    pub name: Option<String>,
    /// Its numbers in the template's order, then those that the template no longer has.
    pub statistics: Vec<(String, Number)>,
    /// Its own saved dice.
    pub dice: Vec<SavedDie>,
    /// Only its owner and the moderators may see it.
    pub private: bool,
    /// The address of an image, which is kept for export and never fetched.
    pub avatar: Option<String>,
    /// The channel where Dicelette posts the sheet, which is kept for export.
    pub channel: Option<String>,
}

/// The place among a player's sheets of the one that is named. With no name it is the nameless one,
/// else the first, and none only if the player has no sheet.
pub fn choose(sheets: &[Sheet], name: Option<&str>) -> Result<Option<usize>> {
    let Some(typed) = name.filter(|name| !name.trim().is_empty()) else {
        return Ok(sheets.iter().position(|sheet| sheet.name.is_none()).or((!sheets.is_empty()).then_some(0)));
    };
    let with_names = sheets.iter().enumerate().filter_map(|(index, sheet)| Some((index, sheet.name.as_deref()?)));
    let (places, names): (Vec<_>, Vec<_>) = with_names.unzip();
    names::find_as(Kind::Character, typed, &names).map(|found| Some(places[found]))
}

impl Sheet {
    /// A sheet to be filled in, for a player who has the sheets `others` already.
    pub fn new(template: &Template, name: Option<&str>, others: &[Self]) -> Result<Self> {
        let mut sheet = Self::default();
        sheet.rename(template, name, others)?;
        sheet.adopt(template);
        Ok(sheet)
    }

    /// Gives it a name that none of its player's other sheets has.
    pub fn rename(&mut self, template: &Template, name: Option<&str>, others: &[Self]) -> Result<()> {
        let name = name.map(str::trim).filter(|name| !name.is_empty());
        let folded = name.map(names::fold);
        let is_taken = others.iter().any(|other| other.name.as_deref().map(names::fold) == folded);
        match name {
            None if template.needs_name => return Err(phrase!("sheet-needs-name")),
            None if is_taken => return Err(phrase!("sheet-nameless-taken")),
            Some(name) if is_taken => return Err(phrase!("sheet-name-taken", name = names::quoted(name))),
            _ => name.map_or(Ok(()), names::check)?,
        }
        self.name = name.map(str::to_owned);
        Ok(())
    }

    /// The value of the statistic of this whole name.
    pub fn value(&self, name: &str) -> Option<Number> {
        named(&self.statistics, name).map(|(_, value)| *value)
    }

    /// Sets statistics, named as a player types them, and works the computed ones out again.
    ///
    /// Where the template asks for an exact total, a sheet that is not filled in yet may have
    /// points left, and a full one may not.
    pub fn set<S: AsRef<str>>(&mut self, template: &Template, values: &[(S, Number)]) -> Result<Review> {
        let mut changed = self.clone();
        let mut given = Vec::new();
        for (typed, value) in values {
            let statistic = template.statistic(typed.as_ref())?;
            let name = &statistic.name;
            if let Some(formula) = &statistic.formula {
                return Err(phrase!("sheet-is-computed", name, formula = names::quoted(formula)));
            }
            if given.contains(&name) {
                return Err(phrase!("sheet-name-twice", name));
            }
            statistic.check_value(*value)?;
            given.push(name);
            put(&mut changed.statistics, (name.clone(), *value));
        }
        let review = changed.save(template);
        review.check_total(template)?;
        changed.check()?;
        *self = changed;
        Ok(review)
    }

    /// Removes a number that the template no longer has, and gives it.
    pub fn remove_unused(&mut self, template: &Template, typed: &str) -> Result<(String, Number)> {
        let index = names::find_as(Kind::Statistic, typed, &names_of(&self.statistics))?;
        match named(&template.statistics, &self.statistics[index].0) {
            Some(statistic) => Err(phrase!("sheet-still-used", name = &statistic.name)),
            None => Ok(self.statistics.remove(index)),
        }
    }

    /// Saves a die whose text can be read, or replaces the one of the same name.
    pub fn set_die(&mut self, template: &Template, die: SavedDie) -> Result<()> {
        names::check(&die.name)?;
        template.check_die(&die)?;
        Character::new(template, None, Limits::default()).statistic_of(&die)?;
        let mut changed = self.clone();
        put(&mut changed.dice, die);
        changed.check().map(|()| *self = changed)
    }

    /// Removes one of its own dice.
    pub fn remove_die(&mut self, typed: &str) -> Result<SavedDie> {
        take(&mut self.dice, Kind::Die, typed)
    }

    /// Refuses a sheet that is too large to store, or has one name twice. It trusts the numbers and
    /// the dice, which an import does too.
    pub fn check(&self) -> Result<()> {
        self.name.as_deref().map_or(Ok(()), names::check)?;
        names::check_all(Kind::Statistic, &names_of(&self.statistics), MOST_STATISTICS)?;
        names::check_all(Kind::Die, &names_of(&self.dice), MOST_DICE)?;
        self.dice.iter().try_for_each(|die| names::check_text(&die.text, LONGEST_TEXT))?;
        self.avatar.iter().try_for_each(|avatar| names::check_text(avatar, LONGEST_ADDRESS))?;
        self.channel.iter().try_for_each(|channel| names::check_text(channel, names::LONGEST_NAME))
    }
}
