//! What the words `adv` and `dis` do to a leading d20.

use crate::draw::Faces;
use crate::notice::Notice;
use crate::text::Advantage;
use crate::tree::{Choice, End, Expr, ExprKind, Function, Pool, Program, Select, Source, Step};

impl Advantage {
    /// Rolls the leftmost term twice and keeps one, if it is a single d20.
    pub fn apply(self, program: &mut Program) -> Notice {
        let pool = program.instructions.first_mut().and_then(|first| leftmost(&mut first.value));
        let applied = pool.is_some_and(|pool| match &mut pool.source {
            Source::Dice(dice) if dice.count.whole_literal() == Some(1) && dice.sides.known() == Some(Faces::D20) => {
                let one = std::mem::replace(&mut dice.count, Expr::number(2, pool.span));
                pool.steps.insert(0, Step::Select(Select::new(Choice::Keep(self.keeps), one)));
                true
            }
            _ => false,
        });
        match (self.keeps, applied) {
            (End::Highest, true) => Notice::Advantage,
            (End::Lowest, true) => Notice::Disadvantage,
            (End::Highest, false) => Notice::AdvantageIgnored("adv"),
            (End::Lowest, false) => Notice::AdvantageIgnored("dis"),
        }
    }
}

fn leftmost(expr: &mut Expr) -> Option<&mut Pool> {
    match &mut expr.kind {
        ExprKind::Pool(pool) => match pool.source {
            Source::Totals(ref mut members) => leftmost(members.first_mut()?),
            _ => Some(pool),
        },
        ExprKind::Chain(first, _) => leftmost(first),
        ExprKind::Call(Function::Negate | Function::Round(_), arguments) => leftmost(arguments.first_mut()?),
        ExprKind::Pooled(group) => leftmost(&mut group.member),
        ExprKind::If(branch) => leftmost(&mut branch.judged.subject),
        ExprKind::Switch(switch) => leftmost(&mut switch.judged.subject),
        ExprKind::Repeat(repeat) => leftmost(repeat.body.first_mut()?),
        _ => None,
    }
}
