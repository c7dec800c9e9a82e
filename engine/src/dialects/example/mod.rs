//! Romanian dice: `3Z6`, and `m2` to keep the best two.

use super::Definition;
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::{Grammar, count_or_one, dice_pool, up_to};
use crate::error::{Result, Wanted};
use crate::text::Words;
use crate::tree::{Choice, Dice, End, Expr, Finish, Instruction, Program, Select, Step};
use crate::writer::{Modifier, Operation, Target};

pub(super) const DIALECT: Definition =
    Definition { respellings: &[("kh", "Kraken", "m")], ..Definition::new("zaruri", "Zaruri", WORDS, read, &Zaruri) };

const WORDS: Words = Words { dice: "z", modifiers: &["m"], ..Words::USUAL };

fn read(c: &mut Cursor<'_>) -> Result<Program> {
    Ok(Instruction::new(Zaruri.expression(c)?, Finish::Exact).into())
}

struct Zaruri;

impl Grammar for Zaruri {
    fn atom(&mut self, c: &mut Cursor<'_>) -> Result<Expr> {
        if let Some(inner) = self.parenthesised(c)? {
            return Ok(inner);
        }
        let start = c.at();
        let count = c.integer()?;
        if !c.eat("z") {
            return c.require(count, Wanted::Operand);
        }
        let sides = c.integer()?;
        let dice = Dice::new(count_or_one(count, start)?, up_to(c, sides)?);
        let mut steps = Vec::new();
        if c.eat("m") {
            steps.push(Step::Select(Select::new(Choice::Keep(End::Highest), c.required_integer()?)));
        }
        Ok(dice_pool(c, start, dice, steps).into_expr())
    }
}

impl Target for Zaruri {
    fn name(&self) -> &str {
        DIALECT.name
    }

    fn dice(&self, count: u64, sides: u64) -> Option<String> {
        Some(format!("{count}Z{sides}"))
    }

    fn modifier(&self, modifier: Modifier, earlier: &[Modifier]) -> Option<String> {
        if let (Modifier::KeepHighest(count), []) = (modifier, earlier) { Some(format!("m{count}")) } else { None }
    }

    fn operation(&self, operation: Operation) -> Option<&str> {
        (operation == Operation::Add).then_some("+")
    }
}
