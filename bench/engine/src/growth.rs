//! Each job at two sizes, the second ten times the first.

use dicegate_engine::Limits;

use crate::jobs::{Channel, mixed_macros, named, ours, plain_macros, with_macros};
use crate::table::Table;

const GROWTH: &[(usize, usize)] = &[(1, 0)];

pub fn dice() -> Table {
    // Rerolls count as dice, and a sentence that lists a million is longer than the default allows.
    let mut limits = Limits::default();
    limits.dice *= 2;
    limits.sentence_bytes *= 10;
    let rolls = [
        ("sum", "kraken", "{n}d1000"),
        ("keep half", "kraken", "{n}d1000kh{half}"),
        ("sort", "kraken", "{n}d1000s"),
        ("unique, by rerolls", "kraken", "{n}d1000000000u"),
        ("unique, by dropping", "diceparser", "{n}d1000000000u"),
        ("occurrences", "diceparser", "{n}d1000o2,1s"),
        ("occurrences as text", "diceparser", "{n}d1000o2,1"),
    ];
    let row = |(name, dialect, text): (&str, &str, &str)| {
        let text = |count: u32| text.replace("{n}", &count.to_string()).replace("{half}", &(count / 2).to_string());
        (
            name.to_owned(),
            [100_000, 1_000_000].map(|count| ours(Channel { limits, ..named(dialect) }, &text(count))).into(),
        )
    };
    Table { title: "more dice", columns: &["100,000", "1,000,000"], ratios: GROWTH, rows: rolls.map(row).into() }
}

pub fn text() -> Table {
    let commands = [
        ("a sum", "", "1d6+", "1"),
        ("a spaced sum", "", "1d6 + ", "1"),
        ("brackets", "", "(1d6 + 2) + ", "1"),
        ("labels", "", "1d6 [fire] + ", "1"),
        ("unmatched brackets", "", "1d6 [[a] + ", "1"),
        ("a group", "{", "1d6,", "1}kh3"),
        ("instructions", "", "1d6;", "$1"),
        ("formulas", "1d6", "+{{1+1}}", ""),
        ("modifiers", "4d6", "rr1", ""),
        ("a comment", "1d6 ", "and then ", "more"),
        ("a sentence", "1d6;\"", "$1 and ", "\""),
        ("spaces", "1d6", " ", "+1"),
        ("typographic signs", "", "1d6−", "1"),
        ("calls of a macro", "", "sneak + ", "1"),
    ];
    let row = |(name, start, piece, end): (&str, &str, &str, &str)| {
        let text = |length: usize| {
            let pieces = (length - start.len() - end.len()) / piece.chars().count();
            format!("{start}{}{end}", piece.repeat(pieces))
        };
        let job = |length| with_macros(Channel::default(), &text(length), &plain_macros(50, "1d6"));
        (name.to_owned(), [400, 4_000].map(job).into())
    };
    Table { title: "more characters", columns: &["400", "4,000"], ratios: GROWTH, rows: commands.map(row).into() }
}

pub fn macros() -> Table {
    let mut rows = Vec::new();
    for (kind, macros) in [("plain", plain_macros as fn(_, _) -> _), ("mixed", mixed_macros)] {
        for text in ["1d20+5", "sneak + 2 to hit the dragon"] {
            let job = |count| with_macros(Channel::default(), text, &macros(count, "1d6"));
            rows.push((format!("{kind}, `{text}`"), [50, 500].map(job).into()));
        }
    }
    Table { title: "more macros", columns: &["50", "500"], ratios: GROWTH, rows }
}
