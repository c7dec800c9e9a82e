//! A second throw: which of the earlier dice it keeps, and which it throws again.

use super::arguments::{Arguments, invalid};
use super::dice::Group;
use super::formula::{Scope, holds, whole_or};
use super::parameters::{FROM, Kind, Parameter};
use super::test::Test;
use crate::error::{Problem, Result, Unlocated};
use crate::span::Span;
use crate::words::phrase;

/// The most dice that a push may add to a group.
const MOST_ADDED: i64 = 100;

#[derive(Clone, Debug)]
pub(super) struct EarlierFaces {
    /// Those that the player wants thrown again.
    pub named: Vec<i64>,
    /// Those of the first roll, in the order of drawing.
    pub earlier: Vec<i64>,
    /// Where the option was typed, and where its word `from` is.
    pub span: Span,
    pub from: usize,
}

/// A die before the second throw, with any face that it showed earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PoolDie {
    New,
    Kept(i64),
    Rerolled(i64),
}

type Pools<'t> = Vec<(&'t Group, Vec<PoolDie>)>;

impl EarlierFaces {
    /// Reads `[FACES] from FACES`, after an option that began at `start`.
    pub fn read(arguments: &mut Arguments<'_>, start: usize, name: &str) -> Result<Self> {
        let named = arguments.faces()?;
        let from = arguments.next();
        if !arguments.take_word(|word| word == FROM) {
            return Err(arguments.fault(start, phrase!("game-needs-from", name)));
        }
        Ok(Self { named, earlier: arguments.faces()?, span: arguments.since(start), from })
    }
}

/// What becomes of each die of each of the test's lots.
pub(super) fn choose(test: &Test, faces: &EarlierFaces) -> Unlocated<Vec<Vec<PoolDie>>> {
    let (_, option) = test.rules.parameters.of_kind(Kind::Push).ok_or(Problem::NoEarlierDice)?;
    let scope = test.scope();
    let mut pools = deal(test, &faces.earlier)?;
    for (group, face) in
        pools.iter().flat_map(|(group, pool)| pool.iter().filter_map(move |die| Some((group, die.kept()?))))
    {
        let scope = scope.with_face(face);
        for refusal in &group.push.refusals {
            if refusal.applies(&scope)? {
                return Err(invalid(refusal.phrase(&scope)?));
            }
        }
    }
    if faces.named.is_empty() {
        by_rule(&mut pools, option, &scope)?;
    } else {
        by_name(&mut pools, option, &faces.named)?;
    }
    for (group, pool) in &mut pools {
        let added = whole_or(group.push.adds.as_ref(), 0, &scope)?;
        if added > MOST_ADDED {
            return Err(invalid(phrase!("game-pool-too-large", most = MOST_ADDED, pool = added)));
        }
        pool.extend((0..added).map(|_| PoolDie::New));
    }
    if pools.iter().flat_map(|(_, pool)| pool).all(|die| die.kept().is_some()) {
        return Err(invalid(phrase!("game-push-no-die", name = &option.name)));
    }
    Ok(pools.into_iter().map(|(_, pool)| pool).collect())
}

/// Shares the faces of a first throw among its lots, and refuses any that it cannot have had.
fn deal<'t>(test: &'t Test, faces: &[i64]) -> Unlocated<Pools<'t>> {
    let scope = test.scope();
    let groups = test.lots().map(|lot| (&test.rules.groups[lot.group], lot.count));
    let sets = groups.map(|(group, count)| Ok((group, group.set(count, &scope)?))).collect::<Unlocated<Vec<_>>>()?;
    let count = sets.iter().filter_map(|(_, set)| *set).fold(0, |count: usize, set| count.saturating_add(set.count));
    if faces.len() != count {
        return Err(invalid(phrase!("game-wrong-count", count, found = faces.len())));
    }
    let mut faces = faces.iter().copied();
    let each = sets.into_iter().map(|(group, set)| {
        let Some(set) = set else { return Ok((group, Vec::new())) };
        let kept = |face| match set.faces.shows(face) {
            true => Ok(PoolDie::Kept(face)),
            false => Err(invalid(phrase!("game-impossible-face", sides = set.faces.sides(), face))),
        };
        Ok((group, faces.by_ref().take(set.count).map(kept).collect::<Unlocated<_>>()?))
    });
    each.collect()
}

fn by_rule(pools: &mut Pools<'_>, option: &Parameter, scope: &Scope<'_>) -> Unlocated<()> {
    let mut left = option.most_dice().unwrap_or(usize::MAX);
    for (group, pool) in pools {
        for die in pool {
            if let Some(face) = die.kept()
                && left > 0
                && holds(group.push.faces.as_ref(), &scope.with_face(face))?
            {
                *die = PoolDie::Rerolled(face);
                left -= 1;
            }
        }
    }
    Ok(())
}

fn by_name(pools: &mut Pools<'_>, option: &Parameter, named: &[i64]) -> Unlocated<()> {
    let name = &option.name;
    let most = option.most_dice().ok_or_else(|| invalid(phrase!("game-push-names-no-dice", name)))?;
    if named.len() > most {
        return Err(invalid(phrase!("game-push-too-many", name, most)));
    }
    for &face in named {
        let mut dice = pools.iter_mut().filter(|(group, _)| group.push.faces.is_some()).flat_map(|(_, pool)| pool);
        let die = dice.find(|die| **die == PoolDie::Kept(face));
        *die.ok_or_else(|| invalid(phrase!("game-push-no-such-die", name, face)))? = PoolDie::Rerolled(face);
    }
    Ok(())
}

impl PoolDie {
    /// Its face, if it is not drawn.
    pub fn kept(&self) -> Option<i64> {
        if let Self::Kept(face) = self { Some(*face) } else { None }
    }
}
