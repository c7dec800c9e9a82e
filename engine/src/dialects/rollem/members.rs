//! In Rollem every value is a list of members. Where that is known to make no difference it is read as ordinary
//! arithmetic, which has exact odds at any size and can be translated.

use crate::dialects::kit::modifiers::dice_left;
use crate::span::Span;
use crate::tree::{Expr, ExprKind, Link, Operator, Pool, Pooled, Source, Step, Test, Total};

/// The sum of its members.
pub(super) fn summed(list: Expr) -> Expr {
    let span = list.span;
    match ordinary(&list) {
        Some((sum, _)) => sum,
        None => Pool::new(Source::Members(list), Vec::new(), span).into_expr(),
    }
}

/// How many of its members pass.
pub(super) fn counted(list: Expr, test: Test, span: Span) -> Expr {
    let count = vec![Step::Count(test)];
    match for_one_die(&list) {
        Some(Expr { kind: ExprKind::Pool(pool), .. }) => {
            Pool::new(pool.source, [pool.steps, count].concat(), span).into_expr()
        }
        Some(member) => Pooled { member, steps: Vec::new(), counts_with_arithmetic: count }.into_expr(span),
        None => Pool::new(Source::Members(list), count, span).into_expr(),
    }
}

/// The same sum without `++` and `--`, if the number of members before each is known; and that of its own, if it is.
fn ordinary(list: &Expr) -> Option<(Expr, Option<i64>)> {
    let ExprKind::Chain(first, links) = &list.kind else { return Some((list.clone(), size(list))) };
    let (first, mut size) = ordinary(first)?;
    let mut plain = Vec::new();
    for link in links {
        let (mut operand, more) = ordinary(&link.operand)?;
        match link.operator {
            Operator::Add => size = size.zip(more).and_then(|(size, more)| size.checked_add(more)),
            Operator::Subtract => size = size.and_then(|size| size.checked_add(1)),
            Operator::AddToEach | Operator::SubtractFromEach if size != Some(1) => {
                let times = Expr::number(size?, operand.span);
                operand =
                    operand.chain(vec![Link { operator: Operator::Multiply, sign: Span::default(), operand: times }]);
            }
            _ => {}
        }
        plain.push(Link { operator: on_one(link.operator), sign: link.sign, operand });
    }
    Some((Expr { span: list.span, ..first.chain(plain) }, size))
}

fn size(term: &Expr) -> Option<i64> {
    match &term.kind {
        ExprKind::Pool(pool) if let (Source::Dice(dice), Total::Sum) = (&pool.source, &pool.total) => {
            dice_left(dice.count.whole_literal()?, &pool.steps)
        }
        _ => Some(1),
    }
}

/// What becomes of each die, if the members are the dice of one set and no others.
fn for_one_die(list: &Expr) -> Option<Expr> {
    match &list.kind {
        ExprKind::Pool(pool) if pool.total == Total::Sum => Some(list.clone()),
        ExprKind::Chain(first, links) => {
            let each = |link: &Link| {
                let is_each = !matches!(link.operator, Operator::Add | Operator::Subtract);
                (is_each && link.operand.literal().is_some())
                    .then(|| Link { operator: on_one(link.operator), ..link.clone() })
            };
            Some(Expr { span: list.span, ..for_one_die(first)?.chain(links.iter().map(each).collect::<Option<_>>()?) })
        }
        _ => None,
    }
}

fn on_one(operator: Operator) -> Operator {
    match operator {
        Operator::AddToEach => Operator::Add,
        Operator::SubtractFromEach => Operator::Subtract,
        other => other,
    }
}
