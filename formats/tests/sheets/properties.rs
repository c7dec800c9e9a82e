use dicegate_engine::Number;
use dicegate_engine::sheets::{CustomCritical, SavedDie, Sheet, Statistic, Template, read_number};
use dicegate_engine::words::Language;
use dicegate_formats::sheets::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{CHARACTERS, TEMPLATE, said, template};

const HOSTILE: &[&str] = &[
    "'",
    "\"",
    "=",
    "+",
    "-",
    "@",
    ";",
    ",",
    ":",
    "\\",
    " ",
    "?",
    "#NAME?",
    "é",
    "e\u{301}",
    "🎲",
    "a",
    "B",
    "1",
    "user",
    "dice",
    "Avatar",
    "isPrivate",
    "charName",
    "otherStatistics",
    "sep=",
    "1E+17",
    "\u{feff}",
    "{",
    "[",
    "$",
    "’",
];

fn name() -> impl Strategy<Value = String> {
    vec(select(HOSTILE), 1..4)
        .prop_map(|parts| parts.concat().trim().to_owned())
        .prop_filter("blank", |it| !it.is_empty())
}

fn number() -> impl Strategy<Value = Number> {
    let fraction =
        (any::<i32>(), any::<u32>()).prop_map(|(whole, part)| read_number(&format!("{whole}.{part}")).unwrap());
    prop_oneof![(-20..20i64).prop_map(Number::from), any::<i64>().prop_map(Number::from), fraction]
}

/// Changes that the template refuses are left out, as they are for a moderator.
fn any_template() -> impl Strategy<Value = Template> {
    let statistics = vec((name(), option::of(number()), option::of(number()), any::<bool>()), 0..5);
    (statistics, vec(name(), 0..3), option::of(number()), any::<[bool; 2]>()).prop_map(
        |(statistics, names, total, flags)| {
            let mut template = Template::default();
            template.edit(|it| (it.total, it.exact_total, it.roll) = (total, flags[0], Some("1d20>9".into()))).unwrap();
            for (name, min, max, excluded) in statistics {
                let mut statistic = Statistic::new(&name);
                (statistic.min, statistic.max, statistic.excluded) = (min, max, excluded);
                template.set_statistic(statistic).ok();
            }
            for name in names {
                let mut critical = CustomCritical::new(&name, "!=", "1d4");
                [critical.natural, critical.on_saved_dice] = flags;
                template.set_custom_critical(critical).unwrap();
                template.set_die(SavedDie::new(&name, "1d6;&+1")).unwrap();
            }
            template
        },
    )
}

fn any_sheet() -> impl Strategy<Value = (Sheet, Vec<Option<Number>>)> {
    let texts = (option::of(name()), option::of(name()), option::of(name()), any::<bool>());
    let lists = (vec((name(), number()), 0..3), vec((name(), name()), 0..3), vec(option::of(number()), 5));
    (texts, lists).prop_map(|(texts, (others, dice, values))| {
        let mut sheet = Sheet::default();
        (sheet.name, sheet.avatar, sheet.channel, sheet.private) = texts;
        sheet.statistics = others;
        sheet.dice = dice.iter().map(|(name, text)| SavedDie::new(name, text)).collect();
        (sheet, values)
    })
}

/// A sample with some stretches replaced.
fn damaged(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let bytes = prop_oneof![any::<u8>(), select(b"\"';,\n\r\t{}[]:-$0 ".to_vec())];
    vec((0..sample.len(), 0..9usize, vec(bytes, 0..4)), 1..5).prop_map(move |edits| {
        let mut file = sample.as_bytes().to_vec();
        for (at, length, with) in edits {
            file.splice(at.min(file.len())..(at + length).min(file.len()), with);
        }
        file
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn export_then_import_gives_the_same(template in any_template(), drafts in vec((name(), any_sheet()), 0..4)) {
        prop_assert_eq!(read_template(write_template(&template).as_bytes()), Ok(template.clone()));
        let mut sheets = Vec::new();
        for (index, (user, (mut sheet, values))) in drafts.into_iter().enumerate() {
            sheet.statistics.extend(template.statistics.iter().zip(values).filter_map(|(it, value)| Some((it.name.clone(), value?))));
            sheet.adopt(&template);

            sheets.extend(sheet.check().is_ok().then(|| (format!("{user}{index}"), sheet)));
        }
        for language in Language::all() {
            let file = write_characters(&template, sheets.iter().map(|(user, sheet)| (user, sheet)), language);
            let mut reader = csv::ReaderBuilder::new().delimiter(b';').has_headers(false).from_reader(file.as_bytes());
            for record in reader.records() {
                prop_assert!(!record.unwrap().iter().any(|cell| cell.starts_with(['=', '+', '-', '@', '\t', '\r'])), "{}", file);
            }
            let read = read_characters(file.as_bytes(), &template);
            let read = read.map(|rows| rows.into_iter().map(|row| (row.user, row.sheet)).collect::<Vec<_>>());
            prop_assert_eq!(read, Ok(sheets.clone()), "{}", file);
        }
    }

    #[test]
    fn a_damaged_file_is_read_whole_or_refused(json in damaged(TEMPLATE), csv in damaged(CHARACTERS)) {
        prop_assert_ne!(recognise(&csv), Some(Kind::Template));
        match read_template(&json) {
            Ok(read) => prop_assert_eq!(read_template(write_template(&read).as_bytes()), Ok(read)),
            Err(fault) => prop_assert!(said(&fault).len() < 1_000),
        }
        match read_characters(&csv, &template()) {
            Ok(rows) => prop_assert!(rows.iter().all(|row| row.sheet.check().is_ok() && !row.user.is_empty())),
            Err(faults) => prop_assert!(!faults.is_empty() && faults.iter().all(|fault| said(fault).len() < 1_000)),
        }
    }
}
