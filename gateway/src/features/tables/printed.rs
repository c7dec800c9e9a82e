//! A table from a book: its numbers run on with no gap, and are the faces of its dice.

use rand::RngExt;

use super::records::TableEntry;

const USUAL_SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];
const MOST_DICE: u32 = 4;

/// What a printed table is rolled with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dice {
    /// One die, with every number from the first to the last.
    One(u32, u32),
    /// So many dice of so many sides.
    Sum(u32, u32),
    /// A d6 for the tens, and one for the units.
    TensAndUnits,
}

impl Dice {
    /// The dice whose every result is the number of one entry.
    pub fn of(entries: &[TableEntry]) -> Option<Self> {
        let mut numbers =
            entries.iter().map(|entry| entry.numbers).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)?;
        // `3: gold | 2: silver | 1: gem` has weights. A book's table that counts down is longer, or has ranges.
        if numbers.len() < 6 && !numbers.is_sorted() && numbers.iter().all(|(first, last)| first == last) {
            return None;
        }
        numbers.sort_unstable();
        let first = numbers.first()?.0;
        let last = numbers.last()?.1;
        let runs_on = |next: fn(u32) -> u32| numbers.windows(2).all(|pair| next(pair[0].1) == pair[1].0);
        if (first, last) == (11, 66) && runs_on(|face| if face % 10 == 6 { face + 5 } else { face + 1 }) {
            return Some(Self::TensAndUnits);
        }
        let is_a_sum = (2..=MOST_DICE).contains(&first) && last % first == 0 && USUAL_SIDES.contains(&(last / first));
        runs_on(|face| face + 1).then(|| if is_a_sum { Self::Sum(first, last / first) } else { Self::One(first, last) })
    }

    /// Such as `2d6`.
    pub fn notation(self) -> String {
        match self {
            Self::One(1, sides) => format!("1d{sides}"),
            Self::One(first, last) => format!("1d[{first}..{last}]"),
            Self::Sum(count, sides) => format!("{count}d{sides}"),
            Self::TensAndUnits => "d66".to_owned(),
        }
    }

    /// In how many ways they give a number from the first to the last.
    pub fn ways(self, (first, last): (u32, u32)) -> u32 {
        match self {
            Self::One(..) => last - first + 1,
            Self::Sum(count, sides) => (first..=last).map(|total| ways_to_sum(count, sides, total)).sum(),
            Self::TensAndUnits => (first..=last).map(|face| u32::from((1..=6).contains(&(face % 10)))).sum(),
        }
    }

    pub fn roll(self) -> u32 {
        let die = |first, last| rand::rng().random_range(first..=last);
        match self {
            Self::One(first, last) => die(first, last),
            Self::Sum(count, sides) => (0..count).map(|_| die(1, sides)).sum(),
            Self::TensAndUnits => die(1, 6) * 10 + die(1, 6),
        }
    }
}

fn ways_to_sum(count: u32, sides: u32, total: u32) -> u32 {
    match count {
        1 => u32::from((1..=sides).contains(&total)),
        _ => (1..=sides.min(total)).map(|face| ways_to_sum(count - 1, sides, total - face)).sum(),
    }
}

/// Gives a printed table's entries the chances of their faces, and tells its dice.
pub fn weigh(entries: &mut [TableEntry]) -> Option<Dice> {
    let dice = Dice::of(entries)?;
    for entry in entries {
        entry.weight = entry.numbers.map_or(entry.weight, |numbers| dice.ways(numbers));
    }
    Some(dice)
}

/// The entry for a result. Beyond either end it is the nearest.
pub fn entry_for(entries: &[TableEntry], result: i64) -> Option<&TableEntry> {
    let reached = entries.iter().filter(|entry| entry.numbers.is_some_and(|(first, _)| i64::from(first) <= result));
    reached.max_by_key(|entry| entry.numbers).or_else(|| entries.iter().min_by_key(|entry| entry.numbers))
}
