//! How often each face has come, on the common dice.

use std::collections::BTreeMap;
use std::fmt;

/// The dice whose faces are counted. Those of a d100 are counted in tens.
pub const SIDES: [u64; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/// By a die's sides, a count for each of its faces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceCounts(BTreeMap<u64, Vec<u64>>);

impl FaceCounts {
    /// Counts a face, from 1, if its die is one of [`SIDES`].
    pub fn add(&mut self, sides: u64, face: u64, count: u64) {
        if SIDES.contains(&sides) && (1..=sides).contains(&face) {
            let counts = self.0.entry(sides).or_insert_with(|| vec![0; (sides / width(sides)) as usize]);
            let own = &mut counts[((face - 1) / width(sides)) as usize];
            *own = own.saturating_add(count);
        }
    }

    /// Adds those that were stored as this displays.
    pub fn add_stored(&mut self, text: &str) {
        for entry in text.split(' ') {
            let mut numbers = entry.split(':').map(str::parse);
            if let (Some(Ok(sides)), Some(Ok(face)), Some(Ok(count))) = (numbers.next(), numbers.next(), numbers.next())
            {
                self.add(sides, face, count);
            }
        }
    }

    pub fn each(&self) -> impl Iterator<Item = (u64, &[u64])> {
        self.0.iter().map(|(sides, counts)| (*sides, &counts[..]))
    }
}

/// How many faces of a die are counted as one.
pub fn width(sides: u64) -> u64 {
    if sides == 100 { 10 } else { 1 }
}

impl fmt::Display for FaceCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (sides, counts) in self.each() {
            for (count, index) in counts.iter().zip(1..).filter(|(count, _)| **count > 0) {
                write!(f, "{sides}:{}:{count} ", index * width(sides))?;
            }
        }
        Ok(())
    }
}

#[test]
fn counts_come_back_from_their_text() {
    let mut counts = FaceCounts::default();
    for (sides, face) in [(6, 1), (6, 1), (6, 6), (100, 10), (100, 11), (7, 1), (6, 7)] {
        counts.add(sides, face, 1);
    }
    assert_eq!(counts.to_string(), "6:1:2 6:6:1 100:10:1 100:20:1 ");
    let mut stored = FaceCounts::default();
    stored.add_stored(&counts.to_string());
    assert_eq!(stored, counts);
}
