//! How a game shows its dice: in groups by role, and marked by what each face means to it.

use super::dice::Set;
use super::formula::{Scope, holds, whole_or};
use super::throw::{Fallen, Throw};
use crate::error::Unlocated;
use crate::roll::outcome::die::{Origin, Score};
use crate::roll::outcome::{Die, Group, Sign};
use crate::tree::Critical;
use crate::words::Phrase;

/// Neighbours that have the same label are shown as one, unless a sign is between them.
pub(super) fn groups(throw: &Throw<'_>, scope: &Scope<'_>) -> Unlocated<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for (set, fallen) in &throw.sets {
        let mut dice = Vec::with_capacity(fallen.len());
        for die in fallen {
            lay(set, die, scope, &mut dice)?;
        }
        let sign = match whole_or(set.group.look.sign.as_ref(), 0, scope)? {
            0 => None,
            1.. => Some(Sign::Plus),
            _ => Some(Sign::Minus),
        };
        match groups.last_mut() {
            Some(last) if sign.is_none() && last.role == set.group.label => last.dice.extend(dice),
            _ => groups.push(Group { role: set.group.label.clone(), sign, dice }),
        }
    }
    Ok(groups)
}

/// Adds a die to those that are shown: any face that it replaced, and then each of its own.
fn lay(set: &Set<'_>, fallen: &Fallen, scope: &Scope<'_>, dice: &mut Vec<Die>) -> Unlocated<()> {
    let look = &set.group.look;
    let scope = scope.with_die(fallen.seen);
    if let Some(face) = fallen.replaced {
        let mut die = showing(set, face, &scope)?;
        die.kept = false;
        dice.push(die);
    }
    let is_kept = fallen.is_kept && !holds(look.strike.as_ref(), &scope)?;
    let faces = if fallen.rolls.is_empty() { std::slice::from_ref(&fallen.seen.face) } else { &fallen.rolls };
    for (face, number) in faces.iter().zip(1..) {
        let mut die = showing(set, *face, &scope)?;
        die.kept = is_kept;
        die.exploded = fallen.exploded || number < faces.len();
        if is_kept && number == faces.len() {
            mark(&mut die, set, &scope)?;
        }
        dice.push(die);
    }
    Ok(())
}

fn showing(set: &Set<'_>, face: i64, scope: &Scope<'_>) -> Unlocated<Die> {
    let look = &set.group.look;
    let die = Die::new(0, face.into(), Origin::Rolled(set.faces));
    let side = usize::try_from(face.abs_diff(set.faces.lowest())).unwrap_or(usize::MAX);
    Ok(match (look.faces.get(side), &look.show) {
        (Some(symbols), _) => die.showing(symbols.clone()),
        (None, Some(show)) => die.showing(Phrase::text(show.whole(&scope.with_face(face))?.to_string())),
        (None, None) => die,
    })
}

fn mark(die: &mut Die, set: &Set<'_>, scope: &Scope<'_>) -> Unlocated<()> {
    let look = &set.group.look;
    if holds(look.tick.as_ref(), scope)? {
        die.score = Some(Score::Worth(1));
    } else if holds(look.cross.as_ref(), scope)? {
        die.score = Some(Score::Worth(-1));
    }
    if holds(look.star.as_ref(), scope)? {
        die.critical = Some(Critical::Success);
    } else if holds(look.skull.as_ref(), scope)? {
        die.critical = Some(Critical::Failure);
    }
    Ok(())
}
