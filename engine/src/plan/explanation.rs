//! What `auto` did, in words, where a player may have meant something else.

use std::cell::LazyCell;

use crate::notice::Notice;
use crate::reader::{Reader, Roll, auto};
use crate::roll::check::Rule;
use crate::text::token;
use crate::translate::Targets;
use crate::tree::{
    AddTo, Comparison, End, Explode, Expr, ExprKind, Instruction, Logic, Operator, Pool, Sides, Source, Step, Test,
    Total,
};
use crate::words::{Phrase, Worded, phrase};

/// Remarks on a roll whose dialect nobody chose.
pub(super) fn of(roll: &Roll, reader: Option<Reader>) -> Vec<Phrase> {
    let pools: Vec<_> = roll.program.instructions.iter().flat_map(|each| pools_in(&each.value)).collect();
    let sides = pools.iter().find_map(|pool| unusual_sides(pool, roll.notation()));
    let needs_naming = match auto::comes_last(roll.dialect()) {
        true => {
            pools.iter().all(|pool| is_summed(pool) && pool.total == Total::Sum)
                && !roll.notices().iter().any(names_a_rule)
        }
        false => reader.is_some_and(|reader| is_disputed(roll, &pools, reader.dialect(None))),
    };
    [bare_bonus(roll.notation()), sides, needs_naming.then(|| whose_rule(roll, &pools))].into_iter().flatten().collect()
}

/// Whether its notation says in what order its dice are shown.
pub(super) fn has_own_order(roll: &Roll) -> bool {
    let mut pools = roll.program.instructions.iter().flat_map(|each| pools_in(&each.value));
    pools.any(|pool| pool.steps.iter().any(|step| matches!(step, Step::Sort(_))))
}

fn names_a_rule(notice: &Notice) -> bool {
    matches!(notice, Notice::Other(words) if words.id() == Some("reading-as-in"))
}

/// A test of whether another reading means the same as this one. Two dialects build different trees for one meaning,
/// so they are compared in the one form that the writer gives them.
pub(super) fn same_meaning_as(one: &Roll) -> impl Fn(&Roll) -> bool + use<> {
    let dialect = one.dialect().name();
    let written = move |roll: &Roll| Some(Targets::default().translate(roll, dialect).ok()?.expressions().to_vec());
    let own = written(one);
    move |other| own.is_some() && written(other) == own
}

fn pools_in(expr: &Expr) -> Vec<&Pool> {
    match &expr.kind {
        ExprKind::Repeat(repeat) => repeat.body.iter().flat_map(pools_in).collect(),
        ExprKind::Pooled(group) => pools_in(&group.member),
        ExprKind::Inline(inner) => pools_in(inner),
        ExprKind::Pool(pool) if let Source::Totals(members) = &pool.source => {
            members.iter().flat_map(pools_in).collect()
        }
        ExprKind::Chain(..) | ExprKind::Call(..) => expr.operands().flat_map(pools_in).collect(),
        _ => expr.sets(),
    }
}

/// Some bots roll a d20 for `+5`.
fn bare_bonus(notation: &str) -> Option<Phrase> {
    let bonus = notation.trim();
    (bonus.starts_with(['+', '-']) && bonus.parse::<i32>().is_ok()).then(|| phrase!("reading-no-dice", bonus))
}

/// `2d` is two d6 in GURPS, and `d66` two dice in many books.
fn unusual_sides(pool: &Pool, notation: &str) -> Option<Phrase> {
    let Source::Dice(rolled) = &pool.source else { return None };
    let (_, dice) = token::dice(pool.span.of(notation)).ok()?;
    match (rolled.sides.known()?.highest(), &rolled.sides) {
        (sides, _) if dice.ends_with(['d', 'D']) => Some(phrase!("reading-sides-left-out", dice, sides)),
        (66, Sides::UpTo(_)) => Some(phrase!("reading-d66")),
        _ => None,
    }
}

/// Whether another dialect means something else by it. A count and a verdict show by themselves what was done.
fn is_disputed(roll: &Roll, pools: &[&Pool], reader: Reader) -> bool {
    let is_everywhere_alike = |pool: &&Pool| {
        let steps: Vec<_> = pool
            .steps
            .iter()
            .filter(|step| !matches!(step, Step::Count(_) | Step::Deduct(..) | Step::Sort(_)))
            .collect();
        match steps[..] {
            _ if matches!(pool.total, Total::Sets(_) | Total::SetsText(_) | Total::Groups { .. }) => false,
            [Step::Explode(explode)] => *explode == Explode::new(Test::Face(End::Highest), AddTo::Pool),
            // `ro=1` spells out both how often and on what.
            [Step::Reroll(reroll)] => reroll.once && roll.notation().contains("ro="),
            _ => matches!(steps[..], [] | [Step::Select(_)]),
        }
    };
    let is_1_or_0 = |each: &Instruction| matches!(&each.value.kind, ExprKind::Chain(_, links) if links.iter().any(|link| matches!(link.operator, Operator::Compare(_))));
    let is_plain = pools.iter().all(is_everywhere_alike)
        && !roll.program.instructions.iter().any(is_1_or_0)
        && !["!=", "{{"].iter().any(|signs| roll.notation().contains(signs));
    let mut others = reader.other_readings(roll, is_plain);
    // The roll itself may have been changed by an `adv`, so it is read again to be compared.
    let is_same = LazyCell::new(|| reader.read(roll.notation()).ok().as_ref().map(same_meaning_as));
    let is_unlike = |other: &Roll| is_same.as_ref().is_some_and(|is_same| !is_same(other));
    let is_surprising = |pool: &&Pool| pool.steps.iter().any(|step| explodes_on_a_target(step, pool));
    others.any(|other| is_unlike(&other)) || pools.iter().any(is_surprising)
}

/// What became of the dice, and by whose rule.
fn whose_rule(roll: &Roll, pools: &[&Pool]) -> Phrase {
    let dialect = roll.dialect().title();
    let done: Vec<_> =
        pools.iter().flat_map(|pool| pool.steps.iter().flat_map(|step| in_words(step, pool))).take(3).collect();
    match done.is_empty() {
        true => phrase!("reading-other", dialect),
        false => phrase!("reading-as-in", done = Phrase::joined(done, "; "), dialect),
    }
}

/// Some bots read `8d10!>=8` as tens that explode, and a count of the dice at 8 or more.
fn explodes_on_a_target(step: &Step, pool: &Pool) -> bool {
    let test = match step {
        Step::Explode(explode) => Some(&explode.test),
        Step::Cascade(cascade) => cascade.explode.as_ref().map(|explode| &explode.test),
        _ => None,
    };
    is_summed(pool)
        && matches!(test.and_then(rule), Some(Rule::Compare(comparison, _)) if comparison != Comparison::Equal)
}

fn is_summed(pool: &Pool) -> bool {
    !pool.steps.iter().any(|step| matches!(step, Step::Count(_) | Step::Score(..)))
}

fn in_words(step: &Step, pool: &Pool) -> Vec<Phrase> {
    let explosion = if is_summed(pool) { "reading-explode-summed" } else { "reading-explode" };
    let tests = match step {
        Step::Reroll(reroll) if reroll.once => vec![("reading-reroll-once", Some(&reroll.test))],
        Step::Reroll(reroll) => vec![("reading-reroll-until", Some(&reroll.test))],
        Step::Explode(explode) if explode.cap_each.as_ref().and_then(Expr::whole_literal) == Some(1) => {
            vec![("reading-explode-once", Some(&explode.test))]
        }
        Step::Explode(explode) => vec![(explosion, Some(&explode.test))],
        Step::Cascade(cascade) => vec![
            ("reading-reroll-until", cascade.reroll.as_ref()),
            ("reading-reroll-once", cascade.reroll_once.as_ref()),
            (explosion, cascade.explode.as_ref().map(|explode| &explode.test)),
        ],
        _ => Vec::new(),
    };
    tests.into_iter().filter_map(|(id, test)| Some(phrase!(id, rule = rule(test?)?.phrase()))).collect()
}

/// A test that needs no dice to be put into words.
fn rule(test: &Test) -> Option<Rule> {
    match test {
        Test::Compare(comparison, value) => Some(Rule::Compare(*comparison, value.literal()?)),
        Test::Face(end) => Some(Rule::Face(*end)),
        Test::Of(_, inner) => rule(inner),
        Test::Joined(first, rest) => {
            let rest = rest.iter().map(|(logic, test): &(Logic, Test)| Some((*logic, rule(test)?)));
            Some(Rule::Joined(Box::new(rule(first)?), rest.collect::<Option<_>>()?))
        }
        _ => None,
    }
}
