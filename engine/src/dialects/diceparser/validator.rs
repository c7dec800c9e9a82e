//! DiceParser's validators.
//!
//! ```text
//! validator = "[" test { ("&" | "|" | "^") test } "]"     or without brackets, and then without ranges
//! test      = [ method ] ([ compare ] operand | integer ".." integer | "%" operand [ compare ] operand)
//! method    = "?" | "*" | "." | ":"                       the die's value; all dice; any die; the sum
//! ```

use nom::character::complete::one_of;

use super::DiceParser;
use crate::dialects::kit::cursor::Cursor;
use crate::error::{Problem, Result, Wanted};
use crate::span::Span;
use crate::text::token::{self, COMPARISONS};
use crate::tree::{Aspect, Comparison, Logic, Scope, Test, Total};

const LOGIC: &[(&str, Logic)] = &[("&", Logic::And), ("|", Logic::Or), ("^", Logic::ExactlyOne)];

/// What a test with no method looks at depends on the operator, which picks one of the `on_` forms.
pub(super) struct Validator {
    test: Test,
    span: Span,
    /// Some test has no method.
    of_rolls: bool,
}

impl Validator {
    pub fn comes_next(c: &Cursor<'_>) -> bool {
        c.sees(one_of("[=<>?%$0123456789")) || c.rest().starts_with("!=")
    }

    pub fn on_any_roll(self) -> Test {
        if self.of_rolls { self.test.of(Aspect::AnyRoll) } else { self.test }
    }

    pub fn on_last_roll(self) -> Result<Test> {
        let Self { test, of_rolls, .. } = self.of_single_dice()?;
        Ok(if of_rolls { test.of(Aspect::LastRoll) } else { test })
    }

    pub fn on_value(self) -> Test {
        self.test
    }

    /// Refuses tests of the whole pool, which only `c`, `f` and `i` take.
    pub fn of_single_dice(self) -> Result<Self> {
        if self.test.contains(|test| matches!(test, Test::Whole(..))) {
            Err(Problem::PoolTest.at(self.span))
        } else {
            Ok(self)
        }
    }

    /// `c` counts rolls; with a `?` test, dice; and with only tests of the pool, 1 or 0.
    pub fn counted(self) -> Total {
        if self.test.contains(|test| matches!(test, Test::Of(Aspect::Value, _))) {
            Total::Dice(self.on_any_roll())
        } else if self.of_rolls {
            Total::Rolls(self.test)
        } else {
            Total::Holds(self.test)
        }
    }
}

impl DiceParser {
    pub(super) fn validator(&self, c: &mut Cursor<'_>) -> Result<Validator> {
        let start = c.at();
        let bracketed = c.eat("[");
        let was_loose = std::mem::replace(&mut c.loose, bracketed);
        let mut of_rolls = false;
        let first = self.test(c, bracketed, &mut of_rolls)?;
        let mut rest = Vec::new();
        while let Some(logic) = c.pick(LOGIC) {
            rest.push((logic, self.test(c, bracketed, &mut of_rolls)?));
        }
        c.loose = was_loose;
        if bracketed {
            c.close("]")?;
        }
        Ok(Validator { test: first.joined(rest), span: c.since(start), of_rolls })
    }

    fn test(&self, c: &mut Cursor<'_>, bracketed: bool, of_rolls: &mut bool) -> Result<Test> {
        let method = c.take(one_of("?*.:"));
        *of_rolls |= method.is_none();
        let range = if bracketed { c.range()? } else { None };
        let test = match range {
            Some((low, high)) => Test::Between(low, high),
            None if c.eat("%") => Test::remainder(self.required_operand(c)?, comparison(c), self.required_operand(c)?),
            None if c.sees(token::spelling(COMPARISONS)) || c.sees(one_of("!-$0123456789")) => {
                Test::Compare(comparison(c), self.required_operand(c)?)
            }
            None => return Err(c.expected(Wanted::Test)),
        };
        Ok(match method {
            Some('?') => test.of(Aspect::Value),
            Some('*') => test.of(Aspect::AnyRoll).over(Scope::All),
            Some('.') => test.of(Aspect::AnyRoll).over(Scope::Any),
            Some(_) => test.over(Scope::Subject),
            None => test,
        })
    }
}

fn comparison(c: &mut Cursor<'_>) -> Comparison {
    if c.eat("!=") { Comparison::NotEqual } else { c.pick(COMPARISONS).unwrap_or(Comparison::Equal) }
}
