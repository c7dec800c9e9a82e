//! Steps that draw again: rerolls and explosions.

use std::collections::HashSet;

use super::Roller;
use super::check::{Among, Check};
use super::pool::Tray;
use crate::draw::Faces;
use crate::error::{At, Problem, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::die::{Die, Origin, Score, kept, kept_mut};
use crate::tree::{AddTo, Aspect, Cascade, Explode, Expr, Replaces, Reroll, Step, Test};

/// The rerolls that each face of a cascade goes through before it can explode.
#[derive(Default)]
struct Settle {
    until: Option<Check>,
    once: Option<Check>,
}

/// An explosion under way.
struct Fuse<'a> {
    explode: &'a Explode,
    check: Check,
    cap_each: u64,
    left: u64,
}

impl Roller<'_> {
    pub(super) fn reroll(&mut self, reroll: &Reroll, tray: &mut Tray) -> Result<()> {
        let span = tray.span;
        let cap = self.cap(reroll.cap.as_ref())?;
        let check = self.check(&reroll.test, Among::dice(&tray.dice, span))?;
        if !reroll.once && cap.is_none() {
            if reroll.test.contains(|test| matches!(test, Test::Rank(_, 1..))) {
                return Err(Problem::Endless.at(span));
            }
            if !looks_at_sum(&reroll.test) || kept(&tray.dice).all(|die| die.rolls().len() == 1) {
                self.refuse_endless(&[&check], tray)?;
            }
        }
        let mut left = cap.unwrap_or(u64::MAX);
        let mut reroll_die = |die: &mut Die| {
            let faces = faces_of(die)?;
            while left > 0 && self.passes_showing(&check, die, die.value)? {
                left -= 1;
                let face = self.draw_until(faces, check.size * die.rolls().len(), |face| {
                    reroll.once || cap.is_some() || !would_pass(&check, die, face, reroll.replaces)
                })?;
                die.reroll(face, reroll.replaces)?;
                if reroll.once {
                    break;
                }
            }
            Ok(())
        };
        kept_mut(&mut tray.dice).try_for_each(&mut reroll_die).at(span)
    }

    pub(super) fn explode(&mut self, explode: &Explode, tray: &mut Tray) -> Result<()> {
        if explode.test.contains(|test| matches!(test, Test::Rank(..))) {
            return self.explode_in_rounds(&explode.test, tray);
        }
        self.settle_and_explode(&Settle::default(), Some(explode), tray)
    }

    pub(super) fn cascade(&mut self, cascade: &Cascade, tray: &mut Tray) -> Result<()> {
        let among = Among::dice(&tray.dice, tray.span);
        let mut check = |test: &Option<Test>| test.as_ref().map(|test| self.check(test, among)).transpose();
        let settle = Settle { until: check(&cascade.reroll)?, once: check(&cascade.reroll_once)? };
        self.settle_and_explode(&settle, cascade.explode.as_ref(), tray)
    }

    fn settle_and_explode(&mut self, settle: &Settle, explode: Option<&Explode>, tray: &mut Tray) -> Result<()> {
        let mut fuse = explode.map(|explode| self.fuse(explode, tray)).transpose()?;
        let unbounded = fuse.as_ref().filter(|fuse| {
            fuse.explode.cap.is_none() && fuse.explode.cap_each.is_none() && !looks_at_sum(&fuse.explode.test)
        });
        match (settle.until.as_ref(), unbounded.map(|fuse| &fuse.check)) {
            (Some(rerolls), Some(explodes)) => self.refuse_endless(&[rerolls, explodes], tray)?,
            (rerolls, explodes) => self.refuse_endless(rerolls.or(explodes).as_slice(), tray)?,
        }

        self.budget.work(tray.dice.len() * 2).at(tray.span)?;
        let room = Vec::with_capacity(tray.dice.len() + 4);
        for die in std::mem::replace(&mut tray.dice, room) {
            tray.dice.push(die);
            if let Some(die) = tray.dice.last_mut().filter(|die| die.kept) {
                self.settle(settle, die).at(tray.span)?;
                if let Some(fuse) = &mut fuse {
                    self.chain(fuse, settle, &mut tray.dice).at(tray.span)?;
                }
            }
        }
        Ok(())
    }

    fn fuse<'a>(&mut self, explode: &'a Explode, tray: &mut Tray) -> Result<Fuse<'a>> {
        if !tray.is_further_batch {
            tray.cap_each = self.cap(explode.cap_each.as_ref())?;
        }
        let left = self.cap(explode.cap.as_ref())?.unwrap_or(u64::MAX);
        let check = self.check(&explode.test, Among::dice(&tray.dice, tray.span))?;
        Ok(Fuse { explode, check, cap_each: tray.cap_each.unwrap_or(u64::MAX), left })
    }

    fn settle(&mut self, settle: &Settle, die: &mut Die) -> Unlocated<()> {
        let is_idle = settle.until.is_none() && settle.once.is_none() && matches!(die.origin, Origin::Rolled(_));
        if is_idle { Ok(()) } else { self.reroll_to_settle(settle, die) }
    }

    fn reroll_to_settle(&mut self, settle: &Settle, die: &mut Die) -> Unlocated<()> {
        let faces = faces_of(die)?;
        let mut fresh = true;
        loop {
            let mut passes = |check: Option<&Check>| check.map_or(Ok(false), |check| self.passes(check, die));
            if !passes(settle.until.as_ref())? && !passes(settle.once.as_ref().filter(|_| fresh))? {
                return Ok(());
            }
            fresh = false;
            let until = settle.until.as_ref();
            let face = self.draw_until(faces, until.map_or(1, |check| check.size), |face| {
                !until.is_some_and(|check| would_pass(check, die, face, Replaces::Die))
            })?;
            die.reroll(face, Replaces::Die)?;
        }
    }

    /// Explodes the last die of `pool` for as long as it will, and puts its offspring after it.
    fn chain(&mut self, fuse: &mut Fuse<'_>, settle: &Settle, pool: &mut Vec<Die>) -> Unlocated<()> {
        let Some(mut die) = pool.last_mut() else { return Ok(()) };
        let mut face = die.last_roll().unwrap_or(die.value);
        let mut added = 0;
        while added < fuse.cap_each && fuse.left > 0 && self.passes_showing(&fuse.check, die, face)? {
            added += 1;
            fuse.left -= 1;
            let mut next = self.roll_one(faces_of(die)?)?;
            self.settle(settle, &mut next)?;
            face = next.value;
            next.value = face.minus(fuse.explode.penetrates.into())?;
            match fuse.explode.adds_to {
                AddTo::SameDie => {
                    die.add_roll(next.value)?;
                    die.note_rerolled(next.rerolled().to_vec());
                }
                AddTo::Pool => {
                    die.exploded = true;
                    die = pool.push_mut(next);
                }
            }
        }
        Ok(())
    }

    /// A test of rank picks again after each round of added dice.
    fn explode_in_rounds(&mut self, test: &Test, tray: &mut Tray) -> Result<()> {
        let mut spent = HashSet::new();
        loop {
            let mut picked = Vec::new();
            self.judge(test, tray, |die, passes| {
                if passes && spent.insert(die.id) {
                    die.exploded = true;
                    picked.extend(die.faces());
                }
            })?;
            if picked.is_empty() {
                return Ok(());
            }
            for faces in picked {
                tray.dice.push(self.roll_one(faces).at(tray.span)?);
            }
        }
    }

    pub(super) fn add_one(&mut self, test: &Test, tray: &mut Tray) -> Result<()> {
        let mut faces = None;
        self.judge(test, tray, |die, passes| {
            if passes && faces.is_none() {
                die.exploded = true;
                faces = die.faces();
            }
        })?;
        tray.dice.extend(faces.map(|faces| self.roll_one(faces)).transpose().at(tray.span)?);
        Ok(())
    }

    pub(super) fn implode(&mut self, test: &Test, subtracts: bool, tray: &mut Tray) -> Result<()> {
        let last_thrown = tray.last_thrown;
        let mut picked = Vec::new();
        self.judge(test, tray, |die, passes| picked.extend(die.faces().filter(|_| passes && die.id <= last_thrown)))?;
        for faces in picked {
            let mut die = self.roll_one(faces).at(tray.span)?;
            die.score = Some(Score::MinusValue);
            die.kept = subtracts;
            tray.aside.push(die);
        }
        Ok(())
    }

    pub(super) fn rollover(&mut self, tray: &mut Tray) -> Unlocated<()> {
        let [first, others @ ..] = &tray.dice[..] else { return Ok(()) };
        if others.is_empty() || others.iter().any(|die| die.value != first.value) {
            return Ok(());
        }
        let value = first.value;
        let faces = faces_of(first)?;
        if faces.values() == 1 {
            return Err(Problem::Endless);
        }
        while tray.dice.push_mut(self.roll_one(faces)?).value == value {}
        Ok(())
    }

    pub(super) fn unique(&mut self, test: Option<&Test>, once: bool, tray: &mut Tray) -> Result<()> {
        let span = tray.span;
        let check = test.map(|test| self.check(test, Among::dice(&tray.dice, span))).transpose()?;
        let count = kept(&tray.dice).count() as u64;
        if !once && kept(&tray.dice).filter_map(Die::faces).all(|faces| count > faces.values()) {
            match &check {
                Some(check) => self.refuse_endless(&[check], tray)?,
                None if count > 0 => return Err(Problem::Endless.at(span)),
                None => {}
            }
        }
        self.budget.work(tray.dice.len() * 4).at(span)?;
        let mut seen = HashSet::new();
        let mut make_unique = |die: &mut Die| {
            let faces = faces_of(die)?;
            while seen.contains(&die.value) && check.as_ref().map_or(Ok(true), |check| self.passes(check, die))? {
                let face = self.draw_until(faces, check.as_ref().map_or(1, |check| check.size), |face| {
                    let is_spared = |check| !would_pass(check, die, face, Replaces::Die);
                    once || !seen.contains(&face) || check.as_ref().is_some_and(is_spared)
                })?;
                die.reroll(face, Replaces::Die)?;
                if once {
                    break;
                }
            }
            seen.insert(die.value);
            Ok(())
        };
        kept_mut(&mut tray.dice).try_for_each(&mut make_unique).at(span)
    }

    pub(super) fn doubles(&mut self, adds_to: AddTo, earlier: &[Step], tray: &mut Tray) -> Result<()> {
        let span = tray.span;
        let mut shown = match adds_to {
            AddTo::Pool => first_of_each_chain(&tray.dice),
            AddTo::SameDie => kept(&tray.dice).map(Die::value).collect(),
        };
        let faces: Vec<_> = kept(&tray.dice).map(faces_of).collect::<Unlocated<_>>().at(span)?;
        if shown.len() < 2 || faces.iter().all(|faces| faces.values() == 1) {
            return Err(Problem::Endless.at(span));
        }
        while shown.iter().all(|value| *value == shown[0]) {
            shown = match adds_to {
                AddTo::Pool => {
                    let dice = self.batch(shown.len() as u64, faces[0]).at(span)?;
                    let mut batch = Tray { cap_each: tray.cap_each, is_further_batch: true, ..Tray::new(dice, span) };
                    self.steps(earlier, &mut batch)?;
                    let shown = first_of_each_chain(&batch.dice);
                    tray.dice.append(&mut batch.dice);
                    shown
                }
                AddTo::SameDie => self.add_a_roll_to_each(&mut tray.dice).at(span)?,
            };
        }
        Ok(())
    }

    fn add_a_roll_to_each(&mut self, dice: &mut [Die]) -> Unlocated<Vec<Number>> {
        self.budget.work(dice.len())?;
        let add = |die: &mut Die| {
            let face = self.draw(faces_of(die)?)?;
            die.add_roll(face).map(|()| face)
        };
        kept_mut(dice).map(add).collect()
    }

    fn roll_one(&mut self, faces: Faces) -> Unlocated<Die> {
        let face = self.draw(faces)?;
        Ok(self.new_die(face, Origin::Rolled(faces)))
    }

    fn cap(&mut self, cap: Option<&Expr>) -> Result<Option<u64>> {
        cap.map(|cap| self.amount(cap, 0)).transpose()
    }

    /// Refuses a step that goes on while a die passes one of `checks`, if every face does.
    fn refuse_endless(&mut self, checks: &[&Check], tray: &Tray) -> Result<()> {
        let mut tried = None;
        for die in kept(&tray.dice) {
            if let Origin::Rolled(faces) = &die.origin
                && tried != Some(faces)
            {
                tried = Some(faces);
                if self.every_face_passes(checks, *faces).at(tray.span)? {
                    return Err(Problem::Endless.at(tray.span));
                }
            }
        }
        Ok(())
    }
}

/// Whether a die would pass, were it rerolled to `face`.
fn would_pass(check: &Check, die: &Die, face: Number, replaces: Replaces) -> bool {
    let mut die = die.clone();
    die.reroll(face, replaces).is_ok() && check.rule.holds(&die, die.value)
}

fn faces_of(die: &Die) -> Unlocated<Faces> {
    match die.origin {
        Origin::Rolled(faces) => Ok(faces),
        Origin::Given | Origin::Picked => Err(Problem::NotRolled),
    }
}

/// Whether a test looks at the sum of a die's rolls, which grows, so that faces alone tell nothing.
fn looks_at_sum(test: &Test) -> bool {
    test.contains(|test| matches!(test, Test::Of(Aspect::Value, _)))
}

/// The values of the dice that no explosion added. An added die follows the one that exploded.
fn first_of_each_chain(dice: &[Die]) -> Vec<Number> {
    let added = std::iter::once(false).chain(dice.iter().map(Die::exploded));
    dice.iter().zip(added).filter(|(_, added)| !added).map(|(die, _)| die.value).collect()
}
