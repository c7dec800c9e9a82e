//! Sums of plain dice that are rolled again for being alike.

use super::chances::{Chances, Lost};
use super::cost::{Tried, Unsolved, require};
use super::dense::{Accumulator, Dense, both};
use super::mixture::points_of;
use super::solver::Solver;
use crate::draw::Faces;
use crate::error::At;
use crate::span::Span;

impl Solver<'_> {
    /// The sum of `count` dice that are rolled again, and added, for as long as all are alike.
    pub fn doubles(&mut self, faces: Faces, count: u64) -> Tried<Chances> {
        require(count > 1 && faces.values() > 1 && faces.values() == faces.sides())?;
        let die = Chances { points: points_of(faces, self.budget)?, lost: Lost::default() };
        let chance = (0..count).fold(1.0, |chance, _| both(chance, 1.0 / faces.sides() as f64));
        let mut alike = die.map(self.budget, |face| face.times((count as i64).into()).at(Span::default()))?;
        alike.points.iter_mut().for_each(|point| point.1 = chance);
        let mut unlike = die.repeated(count, self.tolerance, self.budget)?;
        require(unlike.lost.chance() == 0.0 && alike.lost.chance() == 0.0)?;
        // Only like dice reach the two ends. Elsewhere they are at most a third, so nothing cancels.
        unlike.points.retain(|(value, _)| !alike.ends().is_some_and(|ends| ends.contains(value)));
        for (value, sum) in &mut unlike.points {
            if alike.points.binary_search_by_key(value, |(value, _)| *value).is_ok() {
                *sum = (*sum - chance).max(chance);
            }
        }
        self.series([&unlike, &alike], [&unlike, &alike], u64::MAX)
    }

    /// The sum of `count` dice that all differ. Every choice of so many faces is equally likely.
    pub fn all_different(&mut self, faces: Faces, count: u64) -> Tried<Chances> {
        require(count <= faces.sides() && faces.values() == faces.sides())?;
        let points = points_of(faces, self.budget)?;
        // The sum so far, by how many faces have been chosen.
        let mut sums = vec![Dense::zero(1.0)];
        for ((face, _), faces_left) in points.into_iter().zip((1..=faces.sides()).rev()) {
            let face = Dense::of(&[(face, 1.0)], self.budget)?;
            let mut next = Vec::new();
            let mut bytes = 0;
            let is_chosen = |chosen: usize| (count - chosen as u64) as f64 / faces_left as f64;
            for chosen in 0..=sums.len().min(count as usize) {
                let mut sum = Accumulator::default();
                self.budget.compute(1, 50)?;
                if let Some(same) = sums.get(chosen) {
                    bytes += sum.add(same, &Dense::zero(1.0), 1.0 - is_chosen(chosen), self.budget)?;
                }
                if let Some(fewer) = chosen.checked_sub(1) {
                    bytes += sum.add(&sums[fewer], &face, is_chosen(fewer), self.budget)?;
                }
                self.budget.room_for(2 * bytes)?;
                next.push(sum.finish());
            }
            sums = next;
        }
        Ok(Chances { points: sums.pop().ok_or(Unsolved)?.into_points(self.budget)?, lost: Lost::default() })
    }
}
