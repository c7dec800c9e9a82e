//! How a sheet stands against a template, and its computed statistics.

use super::mentions::Mode;
use super::names::{self, listed};
use super::template::{named, put};
use super::{Character, Result, Sheet, Statistic, Template, notation};
use crate::dialects::dicelette;
use crate::limits::Limits;
use crate::number::{Number, Rounding};
use crate::words::{Phrase, phrase};

/// What a player should know about a sheet. Statistics are given by their saved names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The statistics that the player has yet to set.
    pub missing: Vec<String>,
    /// Those that are the sheet's own, and not the template's.
    pub unused: Vec<String>,
    /// Those whose value is outside the template's bounds.
    pub out_of_bounds: Vec<String>,
    /// Those whose formula has no result with the sheet's numbers, as when it divides by zero.
    pub uncomputed: Vec<String>,
    /// Those to which a new template's formula gave another value: the name, the old and the new.
    pub recomputed: Vec<(String, Number, Number)>,
    /// What is left of the template's total, if it has one. It is negative when overspent.
    pub points_left: Option<Number>,
}

impl Review {
    /// A remark for each thing that is worth saying; none for a sheet that is in order.
    pub fn phrases(&self) -> Vec<Phrase> {
        let lists = [
            ("sheet-review-missing", &self.missing),
            ("sheet-review-out-of-bounds", &self.out_of_bounds),
            ("sheet-review-uncomputed", &self.uncomputed),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let mut phrases: Vec<_> = lists.map(|(id, names)| phrase!(id, names = listed(names))).collect();
        phrases
            .extend(self.recomputed.iter().map(|(name, old, new)| phrase!("sheet-review-recomputed", name, old, new)));
        phrases.extend(self.points());
        phrases
    }

    /// The remarks that a change of the template has brought, since this review of `earlier`.
    pub fn news_since(&self, earlier: &Self) -> Vec<Phrase> {
        let known = earlier.phrases();
        let dropped: Vec<_> = self.unused.iter().filter(|name| !earlier.unused.contains(name)).collect();
        let dropped = (!dropped.is_empty()).then(|| phrase!("sheet-review-unused", names = listed(dropped)));
        self.phrases().into_iter().filter(|news| !known.contains(news)).chain(dropped).collect()
    }

    pub(super) fn check_total(&self, template: &Template) -> Result<()> {
        let (Some(total), Some(left), Some(points)) = (template.total, self.points_left, self.points()) else {
            return Ok(());
        };
        let gives_back = |name: &String| {
            named(&template.statistics, name).and_then(|statistic| statistic.min).is_some_and(|min| min < Number::ZERO)
        };
        let may_come_right = match left > Number::ZERO {
            true => !self.missing.is_empty(),
            false => self.missing.iter().any(gives_back),
        };
        if template.exact_total && !may_come_right { Err(phrase!("sheet-total-exact", total, points)) } else { Ok(()) }
    }

    fn points(&self) -> Option<Phrase> {
        let points = self.points_left.filter(|left| *left != Number::ZERO)?;
        Some(match points.negated() {
            Ok(points) if points > Number::ZERO => phrase!("sheet-review-overspent", points),
            _ => phrase!("sheet-review-points-left", points),
        })
    }
}

impl Sheet {
    /// How it stands against a template. Nothing is changed.
    pub fn review(&self, template: &Template) -> Review {
        let mut review = Review::default();
        let mut spent = Vec::new();
        for statistic in &template.statistics {
            let name = statistic.name.clone();
            match (&statistic.formula, self.value(&name)) {
                (Some(_), _) if self.computed(template, statistic).is_err() => review.uncomputed.push(name),
                (Some(_), _) => {}
                (None, None) => review.missing.push(name),
                (None, Some(value)) => {
                    let value = self.level(&name).and_then(|level| level.max).unwrap_or(value);
                    spent.push(value);
                    review.out_of_bounds.extend(statistic.check_value(value).err().map(|_| name));
                }
            }
        }
        let names = self.statistics.iter().map(|(name, _)| name);
        review.unused = names.filter(|name| named(&template.statistics, name).is_none()).cloned().collect();
        // Rounded, so that 0.1 and 0.2 spend exactly 0.3.
        let left = |total: Number| total.minus(Number::sum(spent)?)?.to_decimals(9);
        review.points_left = template.total.filter(|total| *total != Number::ZERO).and_then(|total| left(total).ok());
        review
    }

    /// Follows a template that has changed: works the computed statistics out again, and tells what
    /// the change means. No number is removed, and any that a formula replaces is reported.
    pub fn adopt(&mut self, template: &Template) -> Review {
        let mut recomputed = Vec::new();
        for statistic in template.computed_in_order().unwrap_or_default() {
            let Ok(Some(new)) = self.computed(template, statistic) else { continue };
            let old = self.value(&statistic.name).filter(|old| *old != new);
            recomputed.extend(old.map(|old| (statistic.name.clone(), old, new)));
            put(&mut self.statistics, (statistic.name.clone(), new));
        }
        self.arrange(template);
        Review { recomputed, ..self.review(template) }
    }

    /// Follows a change of the sheet's own numbers, after which a formula with no result has no value.
    pub(super) fn save(&mut self, template: &Template) -> Review {
        let review = Review { recomputed: Vec::new(), ..self.adopt(template) };
        self.statistics.retain(|(name, _)| !review.uncomputed.contains(name));
        // Nor has one that uses it.
        for statistic in template.computed_in_order().into_iter().flatten().filter(|_| !review.uncomputed.is_empty()) {
            if matches!(self.computed(template, statistic), Ok(None)) {
                self.statistics.retain(|(name, _)| *name != statistic.name);
            }
        }
        review
    }

    /// The value of a computed statistic; none if it is not one, or the sheet lacks what it needs.
    fn computed(&self, template: &Template, statistic: &Statistic) -> Result<Option<Number>> {
        let Some(formula) = &statistic.formula else { return Ok(None) };
        let character = Character::new(template, Some(self), Limits::default());
        let lacking = std::cell::Cell::new(false);
        let read = template.read_with(formula, Mode::Value, dicelette::FORMULA, |used| {
            character.value(used.ok_or_else(|| phrase!("sheet-formula-chosen"))?).inspect_err(|_| lacking.set(true))
        });
        if lacking.get() {
            return Ok(None);
        }
        Ok(notation::constant(&read?)?.map(|value| value.rounded(Rounding::TowardZero)))
    }

    /// Puts the numbers in the template's order and spelling, with its own last.
    fn arrange(&mut self, template: &Template) {
        let order: Vec<_> = template.statistics.iter().map(|statistic| names::fold(&statistic.name)).collect();
        let place = |name: &str| Some(names::fold(name)).and_then(|name| order.iter().position(|it| *it == name));
        self.statistics.sort_by_cached_key(|(name, _)| place(name).unwrap_or(usize::MAX));
        for (name, _) in &mut self.statistics {
            if let Some(index) = place(name) {
                name.clone_from(&template.statistics[index].name);
            }
        }
    }
}
