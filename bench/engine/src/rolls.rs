//! Everyday rolls.

use dicegate_engine::Reader;

use crate::jobs::{Channel, caith, mixed_macros, named, ours, plain_macros, tyche, with_macros};
use crate::table::Table;

/// Each as we, tyche and caith spell it.
const ROLLS: [[&str; 3]; 5] = [
    ["1d20+5", "1d20+5", "1d20+5"],
    ["4d6kh3", "4d6kh3", "4d6K3"],
    ["10d10!kh4", "10d10xkh4", "10d10!10K4"],
    ["2d6+1d8+3d4+7", "2d6+1d8+3d4+7", "2d6+1d8+3d4+7"],
    ["100d6", "100d6", "100d6"],
];

/// Their like in Avrae's spelling, which the two readers before Avrae's refuse near the end.
const THIRD_READER: [&str; 5] = ["1d20mi2+5", "4d6kh3rr1", "10d10e10kh4", "2d6+1d8+3d4rr1+7", "100d6rr1"];

pub fn peers() -> Table {
    let row = |[text, for_tyche, for_caith]: [&'static str; 3]| {
        let jobs =
            vec![ours(named("kraken"), text), ours(Channel::default(), text), tyche(for_tyche), caith(for_caith)];
        (format!("`{text}`"), jobs)
    };
    let (columns, ratios) = (&["named", "auto", "tyche", "caith"], &[(2, 0), (2, 1), (3, 1)]);
    Table { title: "beside the peers", columns, ratios, rows: ROLLS.map(row).into() }
}

pub fn auto() -> Table {
    let row = |text| {
        let auto = Channel::default();
        assert_eq!(Reader::default().read(text).map(|roll| roll.dialect().name()), Ok("avrae"), "{text}");
        let both = with_macros(auto, text, &mixed_macros(500, "1d4"));
        (format!("`{text}`"), vec![ours(named("avrae"), text), ours(auto, text), both])
    };
    let (columns, ratios) = (&["named", "auto", "auto and 500 mixed"], &[(1, 0), (2, 0)]);
    Table { title: "two readers refuse", columns, ratios, rows: THIRD_READER.map(row).into() }
}

pub fn macros() -> Table {
    let channel = Channel::default();
    let row = |typed: &str, meant: &str| {
        let with = [plain_macros, mixed_macros].map(|macros| with_macros(channel, typed, &macros(500, meant)));
        (format!("`{typed}`"), [ours(channel, meant)].into_iter().chain(with).collect())
    };
    let mut rows: Vec<_> = ROLLS.map(|[text, ..]| row(text, text)).into();
    rows.extend([row("1d20+5 to hit the dragon", "1d20+5 to hit the dragon"), row("sneak", "1d20+5")]);
    Table { title: "500 macros in scope", columns: &["none", "plain", "mixed"], ratios: &[(1, 0), (2, 0)], rows }
}
