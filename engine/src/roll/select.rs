//! Steps that rank dice: keeping, dropping and sorting.

use super::Roller;
use super::check::toward;
use super::pool::Tray;
use crate::error::{At, Problem, Result, Unlocated};
use crate::tree::{Choice, End, Excess, Order, Ranking, Select};

impl Roller<'_> {
    pub(super) fn select(&mut self, select: &Select, tray: &mut Tray) -> Result<()> {
        let span = select.count.span;
        let asked = self.aside(&select.count)?.require_whole().at(span)?;
        self.budget.work(tray.dice.len() * 4).at(tray.span)?;
        let dice = &mut tray.dice;
        let ranks_all = select.ranking == Ranking::AllDice;
        let (Choice::Keep(end) | Choice::Drop(end)) = select.choice;
        let mut ranked: Vec<_> = dice.iter_mut().filter(|die| ranks_all || die.kept).collect();
        // The sort is stable, so this order settles ties.
        if ranks_all && end == End::Highest {
            ranked.reverse();
        }
        ranked.sort_by(|a, b| toward(end, a.value, b.value));
        let count = chosen(select, asked, ranked.len()).at(span)?;
        let (chosen, others) = ranked.split_at_mut(count);
        let dropped = if matches!(select.choice, Choice::Keep(_)) { others } else { chosen };
        dropped.iter_mut().for_each(|die| die.kept = false);
        Ok(())
    }

    pub(super) fn keep_middle(&mut self, count: usize, tray: &mut Tray) -> Unlocated<()> {
        self.budget.work(tray.dice.len() * 4)?;
        let mut ranked: Vec<_> = tray.dice.iter_mut().filter(|die| die.kept).collect();
        ranked.sort_by_key(|die| die.value);
        let lowest = ranked.len().saturating_sub(count) / 2;
        ranked.into_iter().enumerate().for_each(|(rank, die)| die.kept = rank >= lowest && rank - lowest < count);
        Ok(())
    }

    pub(super) fn sort(&mut self, order: Order, tray: &mut Tray) -> Unlocated<()> {
        self.budget.hold(tray.dice.len())?;
        let end = if order == Order::Descending { End::Highest } else { End::Lowest };
        tray.dice.sort_by(|a, b| b.kept.cmp(&a.kept).then_with(|| toward(end, a.value, b.value)));
        Ok(())
    }
}

/// How many of the `available` dice a selection takes.
pub(crate) fn chosen(select: &Select, asked: i64, available: usize) -> Unlocated<usize> {
    let wanted = asked.unsigned_abs();
    let available = available as u64;
    let most = if matches!(select.choice, Choice::Drop(_)) { available.saturating_sub(1) } else { available };
    Ok(match select.excess {
        Excess::TakesAll if asked < 0 => return Err(Problem::TooSmall { least: 0, found: asked }),
        Excess::TakesAll => wanted.min(available),
        Excess::Refused if wanted > most => return Err(Problem::NotEnough { wanted, most }),
        Excess::Refused if asked < 0 => available - wanted,
        Excess::Refused => wanted,
    } as usize)
}
