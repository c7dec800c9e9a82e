//! Where Kraken counts dice, but a player who named no dialect wants the total tested.

use crate::tree::{AddTo, Choice, Comparison, Expr, ExprKind, Pool, Source, Step, Test};

/// Whether `expr` counts a single kept die, or counts against a number that is out of the dice's
/// reach, as `1d100<=45` and `3d6<=12` do.
pub(super) fn means_a_test(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Pool(pool) => {
            target(&pool.steps).is_some_and(|test| kept_in(pool) == Some(1) || out_of_reach(test, &[pool]))
        }
        ExprKind::Pooled(group) => target(&group.steps).is_some_and(|test| {
            let sets = group.member.sets();
            let dice = sets.iter().try_fold(0i64, |dice, set| dice.checked_add(kept_in(set)?));
            kept_after(dice, &group.steps) == Some(1) || out_of_reach(test, &sets)
        }),
        _ => false,
    }
}

fn target(steps: &[Step]) -> Option<&Test> {
    steps.iter().find_map(|step| if let Step::Count(test) = step { Some(test) } else { None })
}

fn out_of_reach(test: &Test, sets: &[&Pool]) -> bool {
    let highest = |set: &&Pool| match &set.source {
        Source::Dice(dice) => dice.sides.known().map(|faces| faces.highest()),
        _ => None,
    };
    let highest = sets.iter().map(highest).collect::<Option<Vec<_>>>().and_then(|faces| faces.into_iter().max());
    let (Test::Compare(comparison, value), Some(highest)) = (test, highest) else { return false };
    // At the highest face itself, no die is above it and every die is at most it.
    let splits_nothing = matches!(comparison, Comparison::Greater | Comparison::AtMost);
    value.literal().is_some_and(|value| value > highest.into() || (value == highest.into() && splits_nothing))
}

fn kept_in(pool: &Pool) -> Option<i64> {
    let dice = match &pool.source {
        Source::Dice(dice) => dice.count.whole_literal(),
        Source::Totals(members) => members.len().try_into().ok(),
        _ => None,
    };
    kept_after(dice, &pool.steps)
}

/// The most dice that these steps leave, where that is known.
fn kept_after(dice: Option<i64>, steps: &[Step]) -> Option<i64> {
    steps.iter().fold(dice, |dice, step| match step {
        Step::Explode(explode) if explode.adds_to == AddTo::Pool => None,
        Step::Select(select) => match select.choice {
            Choice::Keep(_) => select.count.whole_literal().map(|kept| dice.map_or(kept, |dice| dice.min(kept))),
            Choice::Drop(_) => dice?.checked_sub(select.count.whole_literal()?),
        },
        _ => dice,
    })
}
