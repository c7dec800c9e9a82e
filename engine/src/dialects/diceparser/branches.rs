//! DiceParser's operators that take blocks: `i`, `S` and `T`.
//!
//! ```text
//! if    = "i" [ method ] validator block [ block ]
//! cases = validator plain { validator plain } [ plain ]        after "S", "S^" or "T"
//! block = "{" (expr | sign expr | operator { operator }) "}"
//! plain = "{" expr "}"
//! ```

use nom::character::complete::one_of;

use super::validator::Validator;
use super::{DiceParser, FUNCTIONS, next_sign, operators};
use crate::dialects::kit::cursor::Cursor;
use crate::dialects::kit::expression::Grammar;
use crate::error::{Result, Wanted};
use crate::span::Span;
use crate::text::token::function_name;
use crate::tree::{
    Case, Expr, ExprKind, If, Judged, Link, Replaces, Scope, Step, SubjectDice, Switch, SwitchGives, Test, Transform,
};

impl DiceParser {
    pub(super) fn branch(&mut self, c: &mut Cursor<'_>, subject: Expr) -> Result<ExprKind> {
        let method = c.take(one_of("?*.:"));
        let validator = self.validator(c)?;
        let (test, each_die) = match method {
            None => (validator.on_any_roll(), true),
            Some('?') => (validator.on_value(), true),
            Some('*') => (validator.on_any_roll().over(Scope::All), false),
            Some('.') => (validator.on_any_roll().over(Scope::Any), false),
            Some(_) => (validator.on_value(), false),
        };
        let then = self.block(c)?.ok_or_else(|| c.expected(Wanted::Symbol("{")))?;
        let judged = Judged { subject, dice: SubjectDice::PoolOrLatest, each_die };
        Ok(ExprKind::If(Box::new(If { judged, case: Case { test, then }, otherwise: self.block(c)? })))
    }

    pub(super) fn switch(&mut self, c: &mut Cursor<'_>, subject: Expr) -> Result<ExprKind> {
        let first_only = c.eat("^");
        let (cases, otherwise) = self.cases(c, |validator| Ok(validator.of_single_dice()?.on_any_roll()))?;
        let judged = Judged { subject, dice: SubjectDice::Pool, each_die: true };
        Ok(ExprKind::Switch(Box::new(Switch { judged, cases, otherwise, first_only, gives: SwitchGives::Text })))
    }

    pub(super) fn transform(&mut self, c: &mut Cursor<'_>) -> Result<Step> {
        let (cases, otherwise) = self.cases(c, Validator::on_last_roll)?;
        Ok(Step::Transform(Box::new(Transform { cases, otherwise, replaces: Replaces::LastRoll })))
    }

    fn cases(&mut self, c: &mut Cursor<'_>, test: fn(Validator) -> Result<Test>) -> Result<(Vec<Case>, Option<Expr>)> {
        let mut cases = Vec::new();
        while cases.is_empty() || Validator::comes_next(c) {
            let test = test(self.validator(c)?)?;
            let then = self.between(c, "{", "}")?.ok_or_else(|| c.expected(Wanted::Symbol("{")))?;
            cases.push(Case { test, then });
        }
        Ok((cases, self.between(c, "{", "}")?))
    }

    /// A block of `i`. One that starts with a sign or an operator acts on the current value.
    fn block(&mut self, c: &mut Cursor<'_>) -> Result<Option<Expr>> {
        if !c.eat("{") {
            return Ok(None);
        }
        c.spaces();
        let start = c.at();
        let current = Expr::new(ExprKind::Subject, Span::new(start, start));
        let is_call = function_name(c.rest())
            .is_ok_and(|(_, name)| FUNCTIONS.iter().any(|(known, ..)| name.eq_ignore_ascii_case(known)));
        let block = c.nested(|c| {
            if let Some((operator, sign)) = next_sign(c) {
                Ok(current.chain(vec![Link { operator, sign, operand: self.expression(c)? }]))
            } else if !is_call && operators::comes_next(c) {
                let first = self.operators(c, start, current, true)?;
                self.go_on(c, start, first)
            } else {
                self.expression(c)
            }
        })?;
        c.close("}")?;
        Ok(Some(block))
    }
}
