//! What a pool comes to, when that is not its sum.

use super::Roller;
use super::check::Among;
use super::groups::{self, Grouping};
use super::pool::Tray;
use super::value::Value;
use crate::error::{At, Result, Unlocated};
use crate::number::Number;
use crate::roll::outcome::Tally;
use crate::roll::outcome::die::{Die, Score, kept, kept_mut};
use crate::tree::{Alike, Expr, Test, Total};

impl Roller<'_> {
    /// The pool's value, or `None` when the pool is its own value.
    pub(super) fn total(&mut self, total: &Total, tray: &mut Tray) -> Result<Option<Value>> {
        let (count, tally) = match total {
            Total::Sum => return Ok(None),
            Total::SetsText(alike) => return self.sets_text(alike, tray).map(Some),
            Total::Groups { target, of_rolls, as_text } => {
                return self.groups(target, *of_rolls, *as_text, tray).map(Some);
            }
            Total::Rolls(test) => self.count_rolls(test, tray)?,
            Total::Dice(test) => {
                let (hits, check) = self.judge(test, tray, |die, passes| die.score = passes.then_some(Score::Noted))?;
                (hits, Tally::successes(hits, check))
            }
            Total::Holds(test) => {
                let check = self.check(test, Among::dice(&tray.dice, tray.span))?;
                let holds = check.holds_for(Number::ZERO);
                (holds.into(), Tally::holds(holds, check))
            }
            Total::Sets(alike) => {
                let (least, sets) = self.mark_sets(alike, tray)?;
                (sets.len(), Tally::sets(sets.len(), least))
            }
        };
        tray.tallies.push(tally);
        Ok(Some(Value::Number(Number::from_count(count))))
    }

    fn count_rolls(&mut self, test: &Test, tray: &mut Tray) -> Result<(usize, Tally)> {
        let check = self.check(test, Among::dice(&tray.dice, tray.span))?;
        let mut hits = 0;
        for die in kept_mut(&mut tray.dice) {
            let before = hits;
            for &roll in die.rolls() {
                hits += usize::from(self.passes_showing(&check, die, roll).at(tray.span)?);
            }
            die.score = (hits > before).then_some(Score::Noted);
        }
        Ok((hits, Tally::successes(hits, check)))
    }

    fn sets_text(&mut self, alike: &Alike, tray: &mut Tray) -> Result<Value> {
        let (_, sets) = self.mark_sets(alike, tray)?;
        let mut values: Vec<_> = kept(&tray.dice).map(Die::value).collect();
        values.sort_unstable();
        let sets = match sets.is_empty() {
            true => "No matching result".to_owned(),
            false => self.join(sets.iter().map(|(value, size)| format!("{size}x{value}")), ",").at(tray.span)?,
        };
        Ok(Value::plain(format!("{sets} - [{}]", self.join(values, ",").at(tray.span)?)))
    }

    fn groups(&mut self, target: &Expr, of_rolls: bool, as_text: bool, tray: &mut Tray) -> Result<Value> {
        let span = tray.span;
        let target = self.amount(target, 1)?;
        let parts =
            kept(&tray.dice).flat_map(|die| if of_rolls { die.rolls() } else { std::slice::from_ref(&die.value) });
        let values: Vec<_> = parts.map(|part| part.require_whole()).collect::<Unlocated<_>>().at(span)?;
        self.budget.hold(values.len()).at(span)?;
        let grouping = groups::form(values, target, as_text, self.budget.work_left());
        self.budget.search(grouping.work).at(span)?;
        let count = grouping.groups.len();
        tray.tallies.push(Tally::groups(count, target, grouping.is_best));
        if as_text {
            self.groups_text(&grouping).map(Value::plain).at(span)
        } else {
            Ok(Value::Number(Number::from_count(count)))
        }
    }

    fn groups_text(&mut self, grouping: &Grouping) -> Unlocated<String> {
        let groups = grouping.groups.iter().map(|group| Ok(format!("{{{}}}", self.join(group, ",")?)));
        let mut inside = groups.collect::<Unlocated<Vec<_>>>()?.join(", ");
        if !grouping.left_over.is_empty() {
            inside += &format!(" - [{}]", self.join(&grouping.left_over, ",")?);
        }
        let hedge = if grouping.is_best { "" } else { "at least " };
        Ok(format!("{hedge}{} ({inside})", grouping.groups.len()))
    }
}
