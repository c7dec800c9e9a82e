//! Solves an expression from its shape. Its parts must be independent, so whatever refers to
//! something else, or gives a text, is declined.

use super::chances::{Chances, Mixer};
use super::cost::{Tried, Unsolved, require};
use crate::budget::Budget;
use crate::error::At;
use crate::number::Number;
use crate::roll::check::Check;
use crate::roll::{call, finished, guide, operate};
use crate::span::Span;
use crate::tree::{Expr, ExprKind, Finish, Function, Instruction, Link, Operator, Source, Test, Total};

pub(super) struct Solver<'w> {
    pub budget: &'w mut Budget,
    /// The most that one endless chain may lose to its cut.
    pub tolerance: f64,
}

impl Solver<'_> {
    /// The total of an instruction that has exactly one.
    pub fn instruction(&mut self, instruction: &Instruction) -> Tried<Chances> {
        match &instruction.value.kind {
            ExprKind::Repeat(repeat) => {
                let ([body], true) = (&repeat.body[..], repeat.summed) else { return Err(Unsolved) };
                let runs = crate::roll::as_amount(self.constant(&repeat.times)?, 1)?;
                let run = self.each_of(runs, |solver| solver.line(body, instruction.finish))?;
                run.repeated(runs, self.tolerance, self.budget)
            }
            _ => self.line(&instruction.value, instruction.finish),
        }
    }

    pub fn expression(&mut self, expr: &Expr) -> Tried<Chances> {
        self.budget.compute(1, 100)?;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Chances::certain(*number)),
            ExprKind::Pool(pool) => self.pool(pool, &[]),
            ExprKind::Pooled(group) => self.pooled(group),
            ExprKind::Picks(picks) => self.picks(picks),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, expr.span),
            ExprKind::Inline(inner) | ExprKind::Formula(inner) => self.expression(inner),
            ExprKind::Reference(_)
            | ExprKind::Subject
            | ExprKind::Sentence(_)
            | ExprKind::If(_)
            | ExprKind::Switch(_)
            | ExprKind::Repeat(_) => Err(Unsolved),
        }
    }

    pub fn constant(&mut self, expr: &Expr) -> Tried<Number> {
        self.expression(expr)?.constant().ok_or(Unsolved)
    }

    /// A test that looks at nothing but the die that it judges.
    pub fn check(&mut self, test: &Test) -> Tried<Check> {
        require(is_of_one_die(test))?;
        Ok(self.budget.roller(|budget| guide::fixed_check(test, budget))??)
    }

    /// Solves something that is rolled `count` times, and so may lose that much less each time.
    pub fn each_of<T>(&mut self, count: u64, solve: impl FnOnce(&mut Solver<'_>) -> T) -> T {
        solve(&mut Solver { budget: self.budget, tolerance: self.tolerance / count.max(1) as f64 })
    }

    fn line(&mut self, expr: &Expr, finish: Finish) -> Tried<Chances> {
        let total = self.expression(expr)?;
        if finish == Finish::Exact || total.is_whole() {
            return Ok(total);
        }
        total.map(self.budget, |total| finished(total, finish).at(expr.span))
    }

    fn chain(&mut self, first: &Expr, links: &[Link]) -> Tried<Chances> {
        let (mut total, mut links) = self.with_recounts(first, links, true)?;
        while let [link, rest @ ..] = links {
            let operand;
            (operand, links) = self.with_recounts(&link.operand, rest, link.operator == Operator::Add)?;
            total = self.operate(link, &total, operand)?;
        }
        Ok(total)
    }

    /// Solves an operand together with the links that count its dice again, as in
    /// `8d10c[>5]-@c[=1]`, if these `may_join` it. Gives the links that are left.
    fn with_recounts<'t>(&mut self, operand: &Expr, links: &'t [Link], may_join: bool) -> Tried<(Chances, &'t [Link])> {
        let recount = |link: &'t Link| -> Option<(Operator, &'t Total)> {
            let ExprKind::Pool(pool) = &link.operand.kind else { return None };
            let adds = matches!(link.operator, Operator::Add | Operator::Subtract);
            (adds && matches!(pool.source, Source::Latest) && pool.steps.is_empty())
                .then_some((link.operator, &pool.total))
        };
        match &operand.kind {
            ExprKind::Pool(pool) if may_join => {
                let recounts: Vec<_> = links.iter().map_while(recount).collect();
                Ok((self.pool(pool, &recounts)?, &links[recounts.len()..]))
            }
            _ => Ok((self.expression(operand)?, links)),
        }
    }

    fn operate(&mut self, link: &Link, left: &Chances, right: Chances) -> Tried<Chances> {
        let is_positive = |side: &Chances| !side.lost.open[0] && side.ends().is_some_and(|[low, _]| low > Number::ZERO);
        let never_falls = match link.operator {
            Operator::Add => return left.plus(&right, self.budget),
            Operator::Subtract => return left.plus(&right.negated()?, self.budget),
            Operator::Multiply => is_positive(left) && is_positive(&right),
            Operator::Divide(_) => right.constant().is_some() && is_positive(&right),
            _ => false,
        };
        let operator = link.operator;
        let place = link.sign.to(link.operand.span);
        let mut result = match operator {
            Operator::Compare(_) => self.compare(operator, left, &right)?,
            _ => left.pair(&right, self.budget, |left, right| operate(operator, left, right).at(place))?,
        };
        result.lost.widen([!never_falls; 2]);
        if is_yes_or_no(operator) && result.points.len() == 2 {
            result.lost.open = [false; 2];
        }
        Ok(result)
    }

    /// Compares two values in one pass over each.
    fn compare(&mut self, operator: Operator, left: &Chances, right: &Chances) -> Tried<Chances> {
        let mut mixer = Mixer::after(left.lost_with(right));
        self.budget.compute(left.points.len() + right.points.len(), 50)?;
        for (order, chance) in [1, 0, -1].into_iter().zip(super::chances::contest(&left.points, &right.points)) {
            if chance > 0.0 {
                mixer.put(Ok(operate(operator, order.into(), Number::ZERO)?), chance, self.budget)?;
            }
        }
        mixer.finish(self.budget)
    }

    fn call(&mut self, function: Function, arguments: &[Expr], span: Span) -> Tried<Chances> {
        let [first, rest @ ..] = arguments else { return Err(Unsolved) };
        let first = self.expression(first)?;
        let mut result = match (function, rest) {
            (Function::Choose, [then, otherwise]) => return self.choose(&first, [then, otherwise]),
            (Function::Negate, []) => return first.negated(),
            (_, []) => first.map(self.budget, |value| call(function, &[value]).at(span))?,
            (Function::Min | Function::Max, _) | (_, [_]) => rest.iter().try_fold(first, |so_far, argument| {
                so_far.pair(&self.expression(argument)?, self.budget, |a, b| call(function, &[a, b]).at(span))
            })?,
            _ => return Err(Unsolved),
        };
        let never_falls = matches!((function, rest), (Function::Min | Function::Max, _) | (Function::Round(_), []));
        result.lost.widen([!never_falls; 2]);
        Ok(result)
    }

    fn choose(&mut self, condition: &Chances, branches: [&Expr; 2]) -> Tried<Chances> {
        let mut mixer = Mixer::after(condition.lost.clone());
        mixer.lost.widen([true; 2]);
        for (branch, on_zero) in branches.into_iter().zip([false, true]) {
            let branch = self.expression(branch)?;
            // In a formula the dice of both branches are rolled, so either may fail it.
            require(branch.lost.error.is_none())?;
            let taken = condition.points.iter().filter(|(value, _)| (*value == Number::ZERO) == on_zero);
            mixer.add(&branch, taken.map(|(_, chance)| chance).sum(), self.budget)?;
        }
        mixer.finish(self.budget)
    }
}

pub(super) fn is_yes_or_no(operator: Operator) -> bool {
    matches!(operator, Operator::Compare(_) | Operator::And | Operator::Or)
}

pub(super) fn is_of_one_die(test: &Test) -> bool {
    !test.contains(|test| matches!(test, Test::Rank(..) | Test::Whole(..)))
}
