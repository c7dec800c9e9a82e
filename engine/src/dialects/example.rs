//! German dice: `3W6`, and `b2` to keep the best two.

use super::Definition;
use crate::error::{Result, Wanted};
use crate::read::cursor::Cursor;
use crate::read::expression::{Grammar, count_or_one, dice_pool, up_to};
use crate::tree::{Choice, Dice, End, Expr, Finish, Instruction, Select, Step};

pub(super) const DIALECT: Definition = Definition {
    respellings: &[("kh", "Kraken", "b")],
    ..Definition::new("wuerfel", "Würfel", |c| Ok(Instruction::new(Wuerfel.expression(c)?, Finish::Exact).into()))
};

struct Wuerfel;

impl Grammar for Wuerfel {
    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        if let Some(inner) = self.parenthesised(c)? {
            return Ok(inner);
        }
        let start = c.at();
        let count = c.integer()?;
        if !c.eat("w") {
            return c.require(count, Wanted::Operand);
        }
        let sides = c.integer()?;
        let dice = Dice::new(count_or_one(count, start)?, up_to(c, sides)?);
        let mut steps = Vec::new();
        if c.eat("b") {
            steps.push(Step::Select(Select::new(Choice::Keep(End::Highest), c.required_integer()?)));
        }
        Ok(dice_pool(c, start, dice, steps).into_expr())
    }
}
