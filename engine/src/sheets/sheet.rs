//! A character's sheet, and the changes that its player makes to it.

use super::check::LONGEST_TEXT;
use super::names::{self, Kind};
use super::template::{named, names_of, put, take};
use super::{Adjustment, Character, Level, Moved, Result, Review, SavedDie, Statistic, Template};
use crate::limits::Limits;
use crate::number::Number;
use crate::text::{narrow, plain_text};
use crate::words::phrase;

/// Those of the template, and its own.
const MOST_STATISTICS: usize = 300;
const MOST_DICE: usize = 100;
const LONGEST_ADDRESS: usize = 2_000;

/// One character. Its methods change it wholly or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Its name. A player may have one sheet with none, unless the template asks for names.
    pub name: Option<String>,
    /// Its numbers in the template's order, then its own.
    pub statistics: Vec<(String, Number)>,
    /// The maximum of each of those that is a counter.
    pub maxima: Vec<(String, Number)>,
    /// Its own saved dice.
    pub dice: Vec<SavedDie>,
    /// Only its owner and the moderators may see it.
    pub private: bool,
    /// The address of an image, which is kept for export and never fetched.
    pub avatar: Option<String>,
    /// The channel where Dicelette posts the sheet, which is kept for export.
    pub channel: Option<String>,
}

/// A number's name, as a player typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    /// It may be short for a name, or a slip.
    Bare(String),
    /// It was in quotes, or in a file, and is meant as it stands.
    Exact(String),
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

    /// The same, with its maximum.
    pub fn level(&self, name: &str) -> Option<Level> {
        Some(Level { value: self.value(name)?, max: named(&self.maxima, name).map(|(_, max)| *max) })
    }

    /// Sets statistics, named as a player types them.
    pub fn set<S: AsRef<str>>(&mut self, template: &Template, values: &[(S, Number)]) -> Result<Review> {
        let each = values.iter().map(|(name, value)| (Name::Bare(name.as_ref().into()), Adjustment::Set(*value)));
        self.adjust(template, &each.collect::<Vec<_>>()).map(|(_, review)| review)
    }

    /// Sets, changes and adds numbers, and works the computed ones out again. It gives all that have moved.
    ///
    /// Where the template asks for an exact total, a sheet that is not filled in yet may have
    /// points left, and a full one may not.
    pub fn adjust(&mut self, template: &Template, all: &[(Name, Adjustment)]) -> Result<(Vec<Moved>, Review)> {
        if all.len() > MOST_STATISTICS {
            return Err(phrase!("sheet-too-many", kind = Kind::Statistic.key(), most = MOST_STATISTICS));
        }
        let mut changed = self.clone();
        let known = template.including(self);
        let mut moves = Vec::<Moved>::new();
        for (typed, adjustment) in all {
            let name = &self.name_meant(template, &known, typed, *adjustment)?;
            let statistic = named(&template.statistics, name);
            if let Some(formula) = statistic.and_then(|statistic| statistic.formula.as_ref()) {
                return Err(phrase!("sheet-is-computed", name, formula = names::quoted(formula)));
            }
            if moves.iter().any(|moved| names::same(&moved.name, name)) {
                return Err(phrase!("sheet-name-twice", name));
            }
            let mut moved = Moved::of(name, self.level(name), *adjustment)?;
            if let (Adjustment::Add(_) | Adjustment::Subtract(_), Some(bounds), None) =
                (adjustment, statistic, moved.new.max)
            {
                let value = bounds.min.map_or(moved.new.value, |min| min.max(moved.new.value));
                moved.new.value = bounds.max.map_or(value, |max| max.min(value));
            }
            // In play a counter falls below what a new character must have.
            let checked = moved.new.max.unwrap_or(moved.new.value);
            statistic.map_or(Ok(()), |statistic| statistic.check_value(checked))?;
            put(&mut changed.statistics, (name.clone(), moved.new.value));
            moved.new.max.into_iter().for_each(|max| put(&mut changed.maxima, (name.clone(), max)));
            moves.push(moved);
        }
        let review = changed.save(template);
        review.check_total(template)?;
        changed.check()?;
        let computed = template.statistics.iter().filter(|each| each.formula.is_some());
        moves.extend(computed.filter_map(|each| {
            let (old, new) = (self.level(&each.name), changed.level(&each.name)?);
            (old != Some(new)).then(|| Moved { name: each.name.clone(), old, new })
        }));
        *self = changed;
        Ok((moves, review))
    }

    /// The whole name of the number that a player means, which may be new.
    fn name_meant(&self, template: &Template, all: &Template, typed: &Name, adjustment: Adjustment) -> Result<String> {
        let (Name::Bare(text) | Name::Exact(text)) = typed;
        let (shared, own) = all.statistics.split_at(template.statistics.len());
        let whole = named(&all.statistics, text).map(|statistic| statistic.name.clone());
        if whole.is_some() || matches!(typed, Name::Exact(_)) {
            return Ok(whole.unwrap_or_else(|| text.clone()));
        }
        let folded = names::fold(&plain_text(text));
        let is_a_change = !matches!(adjustment, Adjustment::Set(_) | Adjustment::Counter(..));
        let starts_so = |each: &Statistic| names::fold(&each.name).starts_with(&folded);
        if shared.iter().any(starts_so) {
            return template.statistic(text).map(|statistic| statistic.name.clone());
        }
        let is_its_first_word = |each: &&Statistic| names::fold(&each.name).starts_with(&format!("{folded} "));
        let is_a_counter = |each: &Statistic| starts_so(each) && named(&self.maxima, &each.name).is_some();
        if matches!(adjustment, Adjustment::Add(_) | Adjustment::Subtract(_))
            || (is_a_change && own.iter().any(is_a_counter))
        {
            return all.statistic(text).map(|statistic| statistic.name.clone());
        }
        let of_the_template = shared.iter().filter(|each| {
            let name = names::fold(&each.name);
            let starts_alike = name.chars().take(3).eq(folded.chars().take(3));
            let is_alike = name.contains(&folded) || (starts_alike && strsim::damerau_levenshtein(&name, &folded) == 2);
            names::is_near_miss(text, &each.name, 3) || (folded.len() > 3 && is_alike)
        });
        let of_its_own = own.iter().filter(|each| is_its_first_word(each) || names::is_near_miss(text, &each.name, 5));
        match of_the_template.chain(of_its_own).map(|each| &each.name).collect::<Vec<_>>() {
            near if near.is_empty() => Ok(text.chars().map(narrow).collect()),
            near => Err(phrase!("sheet-name-near-miss", typed = names::quoted(text), names = names::listed(near))),
        }
    }

    /// Removes a number of its own, and gives it.
    pub fn remove_unused(&mut self, template: &Template, typed: &str) -> Result<(String, Number)> {
        let index = names::find_as(Kind::Statistic, typed, &names_of(&self.statistics))?;
        if let Some(statistic) = named(&template.statistics, &self.statistics[index].0) {
            return Err(phrase!("sheet-still-used", name = &statistic.name));
        }
        let removed = self.statistics.remove(index);
        self.maxima.retain(|(name, _)| !names::same(name, &removed.0));
        Ok(removed)
    }

    /// Saves a die whose text can be read, or replaces the one of the same name.
    pub fn set_die(&mut self, template: &Template, die: SavedDie) -> Result<()> {
        names::check(&die.name)?;
        let template = &template.including(self);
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
        names::check_all(Kind::Statistic, &names_of(&self.maxima), self.statistics.len())?;
        names::check_all(Kind::Die, &names_of(&self.dice), MOST_DICE)?;
        self.dice.iter().try_for_each(|die| names::check_text(&die.text, LONGEST_TEXT))?;
        self.avatar.iter().try_for_each(|avatar| names::check_text(avatar, LONGEST_ADDRESS))?;
        self.channel.iter().try_for_each(|channel| names::check_text(channel, names::LONGEST_NAME))
    }
}
