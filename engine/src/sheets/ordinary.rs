//! Statistics in ordinary rolls, whatever their dialect, and in formulas.

use super::criticals::Criticals;
use super::draft::value_of;
use super::mentions::{self, Mode};
use super::{Character, Result, SheetRoll, notation};
use crate::dialects::dicelette;
use crate::dialects::kit::cursor::append_comment;
use crate::reader::Roll;
use crate::text::plain_text;
use crate::tree::{Instruction, Pool, Sides, Source};

impl Character<'_> {
    /// Whether [`Character::fill`] may have something to do, so that other rolls need no look at the store.
    pub fn may_need_sheet(&self, text: &str) -> bool {
        if !text.contains(['$', '{', '＄', '｛']) {
            return false;
        }
        let plain = plain_text(text);
        let (mentions, scan) = mentions::find(&plain, &[], Mode::Ordinary, &self.scanner);
        !mentions.is_empty() || plain[..scan.end].contains("{{")
    }

    /// An ordinary roll with values in place of `$name`, `${name}` and the names in `{{formulas}}`.
    /// Those formulas are then worked out, so that every dialect reads them. Labels and the comment
    /// stay as they are. Read the result with [`Limits::for_expanded_text`](crate::Limits::for_expanded_text).
    pub fn fill(&self, text: &str) -> Result<String> {
        let filled = self.filled(text, Mode::Ordinary, None)?;
        if !filled.changed {
            return Ok(text.to_owned());
        }
        let text = notation::work_out_formulas(&filled.notation, &self.limits)? + &filled.comment;
        notation::check_length(text.chars().count(), &self.limits).map(|()| text)
    }

    /// An ordinary roll with the template's criticals, if it was read as Dicelette and tests the
    /// dice of the template's roll. Any other rolls as it is.
    pub fn with_template_criticals(&self, roll: Roll) -> Result<SheetRoll> {
        if roll.dialect() != dicelette::ROLL {
            return Ok(roll.into());
        }
        let standard = self.standard_dice();
        let applies = |part: &Instruction| {
            let rolled = dice_of(part);
            let fits = |wanted: &Shape, found: &Shape| wanted.iter().zip(found).all(|(a, b)| a.is_none() || a == b);
            !standard.is_empty() && standard.iter().all(|wanted| rolled.iter().any(|found| fits(wanted, found)))
        };
        self.with_criticals(roll.into(), Criticals::All, None, applies)
    }

    /// Whether a formula names a statistic.
    pub(crate) fn is_named_in(&self, formula: &str) -> bool {
        !mentions::find(&plain_text(formula), &self.template.statistics, Mode::Value, &self.scanner).0.is_empty()
    }

    /// A formula to work out and show. Statistics stand in it by their names; it may have dice, and
    /// a comment after `#`.
    pub fn calc(&self, formula: &str) -> Result<SheetRoll> {
        let filled = self.filled(formula, Mode::Value, None)?;
        let grammars = [dicelette::SUM, dicelette::FORMULA, dicelette::ROLL];
        let mut roll = notation::read_any(&filled.notation, &grammars, &self.limits)?;
        append_comment(&mut roll.comment, notation::comment_words(&filled.comment));
        Ok(roll.into())
    }

    /// The dice of the template's roll. A count or sides that a statistic gives could be anything,
    /// which shows when the roll is read with two different values.
    fn standard_dice(&self) -> Vec<Shape> {
        let dice_with = |value: i64| {
            let text = self.template.roll.as_deref()?;
            let roll = self.template.read_with(text, Mode::Dice, dicelette::ROLL, |_| Ok(value.into())).ok()?;
            roll.program.instructions.first().map(dice_of)
        };
        let [one, other] = [1, 2].map(|value| dice_with(value).unwrap_or_default());
        let agreed = |(a, b): (Shape, Shape)| [0, 1, 2].map(|part| a[part].filter(|_| a[part] == b[part]));
        one.into_iter().zip(other).map(agreed).collect()
    }
}

/// The count, lowest face and highest face of a set of dice, where they are written out.
type Shape = [Option<i64>; 3];

fn dice_of(part: &Instruction) -> Vec<Shape> {
    let shape = |pool: &Pool| {
        let Source::Dice(dice) = &pool.source else { return None };
        let (lowest, highest) = match &dice.sides {
            Sides::UpTo(sides) => (1, sides.whole_literal()),
            Sides::Fixed(faces) => (faces.lowest(), Some(faces.highest())),
        };
        Some([dice.count.whole_literal(), Some(lowest), highest])
    };
    value_of(part).sets().into_iter().filter_map(shape).collect()
}
