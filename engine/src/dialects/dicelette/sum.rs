//! Dicelette's arithmetic and dice.
//!
//! ```text
//! atom     = (dice | group | call | argument | number) { label }
//! dice     = [ argument ] "d" (argument | "%" | "F" [ ".1" | ".2" ]) { modifier }
//! argument = integer | "(" sum ")" | "{{" formula "}}" | "{exp}" | "&"
//! ```

use super::formula;
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, Signature, at_least, count_or_one, dice_pool, up_to};
use crate::dialects::kit::modifiers::NAMED_SIDES;
use crate::dialects::kraken::{self, modifiers::Modifiers};
use crate::error::{Result, Wanted};
use crate::number::{Rounding, SignOf};
use crate::text::token;
use crate::tree::{Dice, Expr, Operator, Sides};

const FUNCTIONS: &[Signature] = &kraken::functions(Rounding::Nearest);

#[derive(Default)]
pub(super) struct Sum {
    in_braces: bool,
    /// The sets of dice read so far, those in formulas apart.
    dice: usize,
}

impl Grammar for Sum {
    const POWERS: &'static [(&'static str, Operator)] = kraken::POWERS;

    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let mut term = self.term(c)?;
        c.labels()?;
        term.span.end = c.at();
        Ok(term)
    }

    fn ends_here(&self, c: &Cursor<'_>) -> bool {
        c.ahead().starts_with("//") || c.ahead().starts_with("/*")
    }

    fn meaning(&self, operator: Operator) -> Operator {
        if matches!(operator, Operator::Remainder(_)) { Operator::Remainder(SignOf::Divisor) } else { operator }
    }
}

impl Sum {
    fn term(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        let start = c.at();
        let dice_before = self.dice;
        if !formula::stands_at(c.rest()) && c.eat("{") {
            let outside = std::mem::replace(&mut self.in_braces, true);
            let members = self.members(c, "}")?;
            self.in_braces = outside;
            return self.modifiers().group(c, start, members);
        }
        if let Some(call) = self.call(c, FUNCTIONS)? {
            return Ok(call);
        }
        let first = self.argument(c, token::decimal)?;
        if !c.eat("d") {
            return c.require(first, Wanted::Operand);
        }
        let count = kraken::constant(at_least(1, count_or_one(first, start)?)?, self.dice > dice_before)?;
        let sides = match c.pick(NAMED_SIDES) {
            Some(faces) => Sides::Fixed(faces),
            None => {
                let sides = self.argument(c, token::digits)?;
                up_to(c, sides.map(|sides| kraken::constant(sides, self.dice > dice_before)).transpose()?)?
            }
        };
        self.dice += 1;
        let steps = self.modifiers().steps(c)?;
        Ok(dice_pool(c, start, Dice { at_least_one: true, ..Dice::new(count, sides) }, steps).into_expr())
    }

    fn argument(&mut self, c: &mut Cursor<'_>, number: fn(&str) -> token::Token<'_, &str>) -> Result<Option<Expr>> {
        if let Some(value) = formula::stand_in(c)? {
            return Ok(Some(value));
        }
        self.parenthesised(c)?.map_or_else(|| c.number(number), |inner| Ok(Some(inner)))
    }

    fn modifiers(&self) -> Modifiers {
        Modifiers { shorthands: false, signs_test: !self.in_braces, stand_in: formula::stand_in }
    }
}
