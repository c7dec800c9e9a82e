//! One command's dice: their generator, and how they fell.

use dicegate_engine::{Draw, Faces, Fair, Problem, Seed};
use rand::rngs::StdRng;

use crate::store::faces::FaceCounts;
use crate::store::history::Luck;

pub struct Dice {
    fair: Box<Fair<StdRng>>,

    drawn: u64,
    luck: Luck,
    faces: FaceCounts,
    /// Some roll that was made with them asked to be seen by its player alone.
    pub is_private: bool,
    /// The last kind of die, its mean, and a million over its standard deviation.
    last: Option<(Faces, f64, f64)>,
}

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self {
            fair: Box::new(Fair::from_seed(seed)),
            drawn: 0,
            luck: Luck::default(),
            faces: FaceCounts::default(),
            is_private: false,
            last: None,
        }
    }

    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    pub fn luck(&self) -> Luck {
        self.luck
    }

    pub fn faces(&self) -> &FaceCounts {
        &self.faces
    }

    fn note(&mut self, faces: Faces, value: i64) {
        let (_, mean, scale) = match self.last {
            Some(last) if last.0 == faces => last,
            _ => *self.last.insert(measure(faces)),
        };
        self.luck.dice += 1;
        self.luck.deviation += ((value as f64 - mean) * scale).round() as i64;
        if faces.lowest() == 1 {
            self.faces.add(faces.sides(), value.unsigned_abs(), 1);
        }
        if (faces.lowest(), faces.highest()) == (1, 20) {
            self.luck.d20s += 1;
            self.luck.d20_sum += value;
            self.luck.twenties += i64::from(value == 20);
            self.luck.ones += i64::from(value == 1);
        }
    }
}

impl Draw for Dice {
    fn draw(&mut self, faces: Faces) -> Result<i64, Problem> {
        self.drawn += 1;
        let value = self.fair.draw(faces)?;
        if faces.sides() > 1 {
            self.note(faces, value);
        }
        Ok(value)
    }
}

/// Every kind of die is symmetric, and those of more than ten sides count up by one.
fn measure(faces: Faces) -> (Faces, f64, f64) {
    let mean = (faces.lowest() as f64).midpoint(faces.highest() as f64);
    let sides = faces.sides() as f64;
    let variance = match faces.sides() {
        few @ ..=10 => (0..few).map(|side| (faces.on_side(side) as f64 - mean).powi(2)).sum::<f64>() / sides,
        _ => (sides * sides - 1.0) / 12.0,
    };
    (faces, mean, 1e6 / variance.sqrt())
}

#[cfg(test)]
mod tests {
    use dicegate_engine::Reader;

    use super::*;

    #[test]
    fn every_kind_of_die_deviates_by_one_on_the_whole() {
        for text in ["1d6", "1d20", "1dF", "1dF.1", "1d1000"] {
            let roll = Reader::default().read(text).unwrap();
            let mut dice = Dice::new(Seed([7; 32]));
            let mut squares = 0.0;
            for _ in 0..4_000 {
                let before = dice.luck().deviation;
                roll.roll(&mut dice).unwrap();
                squares += ((dice.luck().deviation - before) as f64 / 1e6).powi(2) / 4_000.0;
            }
            let mean = dice.luck().deviation as f64 / 1e6 / 4_000.0;
            assert!(mean.abs() < 0.06 && (squares - 1.0).abs() < 0.08, "{text}: {mean}, {squares}");
        }
    }
}
