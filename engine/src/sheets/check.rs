//! What makes a template faulty. Its texts are read with a number in place of each name.

use super::character::Character;
use super::mentions::{self, Meaning, Mode};
use super::names::{self, Kind};
use super::template::names_of;
use super::{CustomCritical, Result, SavedDie, Statistic, Template, notation};
use crate::dialects::{Dialect, dicelette};
use crate::limits::Limits;
use crate::number::Number;
use crate::reader::Roll;
use crate::text::{Scanner, plain_text};
use crate::tree::Comparison;
use crate::words::{Phrase, phrase};

pub(super) const LONGEST_TEXT: usize = 1_000;
const MOST_STATISTICS: usize = 200;
const MOST_IN_DICELETTE: usize = 25;
const MOST_CUSTOM_CRITICALS: usize = 22;
const MOST_DICE: usize = 25;

impl Template {
    /// Refuses a template that passes a limit, has a text that cannot be read, or contradicts itself.
    pub fn check(&self) -> Result<()> {
        names::check_all(Kind::Statistic, &names_of(&self.statistics), MOST_STATISTICS)?;
        names::check_all(Kind::Critical, &names_of(&self.custom_criticals), MOST_CUSTOM_CRITICALS)?;
        names::check_all(Kind::Die, &names_of(&self.dice), MOST_DICE)?;
        self.statistics.iter().try_for_each(|statistic| self.check_statistic(statistic))?;
        self.computed_in_order()?;
        if let Some(roll) = &self.roll {
            self.check_roll(roll).map_err(|problem| phrase!("sheet-in-roll", problem))?;
        }
        self.custom_criticals.iter().try_for_each(|critical| {
            self.check_critical(critical)
                .map_err(|problem| phrase!("sheet-in-critical", name = &critical.name, problem))
        })?;
        self.dice.iter().filter(|die| !die.text.is_empty()).try_for_each(|die| self.check_die(die))
    }

    /// What it has that Dicelette would refuse in its file.
    pub fn beyond_dicelette(&self) -> Vec<Phrase> {
        let is_nested = |each: &&Statistic| self.used_by(each).iter().any(|used| used.formula.is_some());
        let nested: Vec<_> = self.statistics.iter().filter(is_nested).map(|each| &each.name).collect();
        let texts = self.roll.iter().chain(self.dice.iter().map(|die| &die.text));
        let games: Vec<_> = texts.filter(|text| self.game_in(text).is_some()).collect();
        let all = [
            (self.statistics.len() > MOST_IN_DICELETTE)
                .then(|| phrase!("sheet-beyond-count", most = MOST_IN_DICELETTE)),
            (!nested.is_empty()).then(|| phrase!("sheet-beyond-formulas", names = names::listed(nested))),
            (!games.is_empty()).then(|| phrase!("sheet-beyond-games", names = names::listed(games))),
        ];
        all.into_iter().flatten().collect()
    }

    /// The statistics that have a formula, each after those that it uses. A circle is refused.
    pub(super) fn computed_in_order(&self) -> Result<Vec<&Statistic>> {
        let computed = self.statistics.iter().filter(|each| each.formula.is_some());
        let mut waiting: Vec<_> = computed.map(|each| (each, self.used_by(each))).collect();
        let mut order: Vec<&Statistic> = Vec::new();
        while !waiting.is_empty() {
            let is_known =
                |used: &&Statistic| used.formula.is_none() || order.iter().any(|it| std::ptr::eq(*it, *used));
            let ready: Vec<_> = waiting.extract_if(.., |(_, used)| used.iter().all(is_known)).collect();
            if ready.is_empty() {
                let names = names::listed(waiting.iter().map(|(each, _)| &each.name));
                return Err(phrase!("sheet-formula-circle", names));
            }
            order.extend(ready.into_iter().map(|(each, _)| each));
        }
        Ok(order)
    }

    fn used_by(&self, statistic: &Statistic) -> Vec<&Statistic> {
        let Some(formula) = &statistic.formula else { return Vec::new() };
        let (mentions, _) = mentions::find(&plain_text(formula), &self.statistics, Mode::Value, &Scanner::default());
        let used = |meaning| if let Meaning::Statistic(used) = meaning { Some(used) } else { None };
        mentions.into_iter().filter_map(|mention| used(mention.meaning?)).collect()
    }

    pub(super) fn check_die(&self, die: &SavedDie) -> Result<()> {
        let read = match self.game_in(&die.text) {
            Some(game) => names::check_text(game, LONGEST_TEXT).and_then(|()| self.check_game(game)),
            None => self.read_with(&die.text, Mode::Dice, dicelette::ROLL, |_| Ok(1.into())).map(drop),
        };
        read.map_err(|problem| phrase!("sheet-in-die", name = &die.name, problem))
    }

    /// Reads one of the template's texts with `value` for each statistic, or for `$` if it is given none.
    pub(super) fn read_with(
        &self,
        text: &str,
        mode: Mode,
        grammar: Dialect,
        value: impl Fn(Option<&Statistic>) -> Result<Number>,
    ) -> Result<Roll> {
        if text.chars().nth(LONGEST_TEXT).is_some() {
            return Err(phrase!("sheet-too-long", text = names::quoted(text), most = LONGEST_TEXT));
        }
        let limits = Limits::default();
        let filled = Character::new(self, None, limits).substitute(text, mode, |meaning| match meaning {
            Meaning::Chosen => value(None),
            Meaning::Statistic(statistic) => value(Some(statistic)),
        })?;
        let text = if mode == Mode::Dice { filled.notation } else { filled.whole() };
        notation::read(&text, grammar, &limits)
    }

    fn check_statistic(&self, statistic: &Statistic) -> Result<()> {
        let name = &statistic.name;
        if let (Some(min), Some(max)) = (statistic.min, statistic.max)
            && max != Number::ZERO
            && max <= min
        {
            return Err(phrase!("sheet-bounds-backwards", name, min, max));
        }
        let Some(formula) = &statistic.formula else { return Ok(()) };
        let read = self.read_with(formula, Mode::Value, dicelette::FORMULA, |used| match used {
            None => Err(phrase!("sheet-formula-chosen")),
            Some(used) if used.name == *name => Err(phrase!("sheet-formula-itself", name)),
            Some(_) => Ok(1.into()),
        });
        // With other numbers in it, the formula may well not divide by zero; dice are always a fault.
        let checked = read.and_then(|roll| match notation::constant(&roll) {
            Ok(None) => Err(phrase!("sheet-formula-dice")),
            _ => Ok(()),
        });
        checked.map_err(|problem| phrase!("sheet-in-formula", name, problem))
    }

    fn check_roll(&self, text: &str) -> Result<()> {
        if let Some(game) = self.game_in(text) {
            return names::check_text(game, LONGEST_TEXT).and_then(|()| self.check_game(game));
        }
        let roll = self.read_with(text, Mode::Dice, dicelette::ROLL, |_| Ok(1.into()))?;
        match notation::has_critical_block(roll.notation()) {
            true => Err(phrase!("sheet-roll-critical-block", success = "{cs:}", failure = "{cf:}")),
            false => Ok(()),
        }
    }

    fn check_critical(&self, critical: &CustomCritical) -> Result<()> {
        if self.roll.is_none() {
            return Err(phrase!("sheet-no-roll"));
        }
        critical.comparison()?;
        self.read_with(&critical.value, Mode::Value, dicelette::SUM, |_| Ok(1.into())).map(drop)
    }
}

impl CustomCritical {
    pub(super) fn comparison(&self) -> Result<Comparison> {
        let mut signs = dicelette::SIGNS.iter().filter(|(sign, _)| !["=", "=>", "=<"].contains(sign));
        let found = signs.find(|(sign, _)| *sign == self.sign).map(|(_, comparison)| *comparison);
        found.ok_or_else(|| phrase!("sheet-critical-sign", sign = names::quoted(&self.sign)))
    }
}
