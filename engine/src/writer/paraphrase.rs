//! Other ways to the same total, for a set that a target cannot write as it stands.
//!
//! The dice then differ from the roll's. That is safe because the only two targets that can take a
//! set's dice again, DiceParser and tilttek, need none of this for each other's rolls.

use super::set::{Die, Held, Modifier, Origin, Set};
use super::walk::Writer;
use super::written::{Sign, Written};
use crate::draw::Faces;
use crate::span::Span;
use crate::tree::Operator;

impl Writer<'_> {
    /// Gives the text that stands for the set, or else leaves a set to be spelled.
    pub fn paraphrase(&mut self, set: &mut Set, span: Span) -> Option<Written> {
        self.part_last_explosion(set);
        self.as_a_comparison(set, span).or_else(|| self.as_numbered_dice(set))
    }

    /// In a sum, it makes no difference which die an added roll belongs to.
    fn part_last_explosion(&self, set: &mut Set) {
        let is_lacking =
            set.modifiers.len().checked_sub(1).is_some_and(|last| self.target.modifier_of(set, last).is_err());
        if let Some(Modifier::Explode(explosion)) = set.modifiers.last_mut().filter(|_| is_lacking) {
            explosion.compounds = false;
        }
    }

    /// The successes of one die are a comparison, where the target has one.
    fn as_a_comparison(&mut self, set: &mut Set, span: Span) -> Option<Written> {
        let Some(Modifier::Successes(clause)) = set.modifiers.last() else { return None };
        let (comparison, threshold) = clause.point().ok()?;
        let operator = Operator::Compare(comparison);
        if set.end().exactly() != Some(1) || self.target.sign(operator).is_none() {
            return None;
        }
        let value = match set.as_comparison() {
            Some((value, _)) => value.clone(),
            None => {
                set.modifiers.pop();
                self.set(std::mem::replace(set, Set::new(Origin::Latest, Held::default())), span)
            }
        };
        let written = self.infix(value, operator, Written::whole(threshold));
        Some(self.or_decline(written, span))
    }

    /// `4dF` is `4d3-8`, and Avrae's `d%` is `(1d10-1)*10`.
    fn as_numbered_dice(&self, set: &Set) -> Option<Written> {
        let Origin::Dice { count, sides: Die::Other(faces) } = &set.origin else { return None };
        if *faces == Faces::SPARSE_FUDGE || !set.modifiers.is_empty() || self.target.source(set).is_ok() {
            return None;
        }
        let shift = faces.lowest().checked_sub(1)?.checked_mul(count.literal()?)?;
        let sides = Die::UpTo(Written::whole(faces.sides().try_into().ok()?));
        let dice = self.target.source(&Set::new(Origin::Dice { count: count.clone(), sides }, set.start)).ok()?;
        let operator = if shift < 0 { Operator::Subtract } else { Operator::Add };
        let dice = Written { rolls: true, ..Written::atom(dice) };
        let sum = self.infix(dice, operator, Written::whole(shift.checked_abs()?)).ok()?;
        let sum = Written { sign: if faces.lowest() < 0 { Sign::Any } else { Sign::NeverNegative }, ..sum };
        if *faces == Faces::TENS { self.infix(sum, Operator::Multiply, Written::whole(10)).ok() } else { Some(sum) }
    }
}
