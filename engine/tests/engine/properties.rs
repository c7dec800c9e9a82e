//! What must hold for any text. The generator is seeded, so every run tries the same rolls.

use dicegate_engine::{Dialect, Die, Fair, Limits, Piece, Reader, Seed, Start};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let test = |value| {
        check(value);
        Ok(())
    };
    runner.run(&strategy, test).unwrap();
}

const PIECES: &str = r#"d 2d6 1d20 3d1 dF d% 0 1 2 7 1.5 9223372036854775807 99999999999999999999 + - * / // % ^ ** | ( ) { } {{ }} [ ] [[ ]]
    , ; # ! !! !p = < > >= != .. ? : . & @ $1 $2 @1 %1 %2 " \ k kh kl dl K s S T t r ro rr R e x u c cs cf df f m b mt ms min max o g gs y p
    ie km ds sr3 5cod +d20 ++ -- >> aro B4 w v1 -L i i: L[ look[ floor( repeat( adv any: {exp} {cs: /* */ ` é × ÷ “ ” ＋ １ µ 🎲"#;

fn pieces() -> impl Strategy<Value = String> {
    let pieces: Vec<_> = PIECES.split_whitespace().chain([" ", " ", "\n", "\u{a0}", "\u{200b}", "\0"]).collect();
    select(pieces).prop_map(str::to_owned)
}

fn ends_well(text: &str) {
    let mut limits = Limits::default();
    (limits.dice, limits.work) = (2_000, 100_000);
    Start::of(text);
    for name in Dialect::all().map(Dialect::name).chain(["!", "/r"]) {
        if let Err(error) = crate::roll_seeded(crate::reader(name).limits(limits), text) {
            assert!(text.get(error.span()).is_some(), "{name}: {error:?} points outside {text:?}");
            assert!((10..300).contains(&error.to_string().len()), "{name}: {error}");
        }
    }
}

#[test]
fn any_text_ends_in_a_result_or_in_an_error_that_points_into_it() {
    for_all(10_000, prop::collection::vec(pieces(), 0..10), |pieces| ends_well(&pieces.concat()));
    for_all(1_000, any::<String>(), |text| ends_well(&text));
}

/// Text that is nearly right gets much further into a reader, and into the roller.
#[test]
fn so_does_any_good_roll_with_a_few_changes() {
    let files = [
        include_str!("../cases/diceparser.jsonl"),
        include_str!("../cases/dicelette.jsonl"),
        include_str!("../cases/foundry.jsonl"),
        include_str!("../cases/kraken.jsonl"),
        include_str!("../cases/maiden.jsonl"),
        include_str!("../cases/roll20.jsonl"),
        include_str!("../cases/rollem.jsonl"),
        include_str!("../cases/tilttek.jsonl"),
    ];
    let input =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["input"].as_str().unwrap().to_owned();
    let rolls: Vec<_> = files.iter().flat_map(|file| file.lines()).map(input).collect();
    let changes = prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, pieces()), 1..3);
    for_all(20_000, (select(rolls), changes), |(roll, changes)| {
        let mut text: Vec<char> = roll.chars().collect();
        for (place, removed, piece) in changes {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + removed), piece.chars());
        }
        ends_well(&text.into_iter().collect::<String>());
    });
}

/// Modifiers by dialect; a pool with any few of them is a sum of dice, or a count of them.
const MODIFIERS: &[(&str, &[&str])] = &[
    (
        "kraken",
        &[
            "kh2", "kl1", "dl1", "dh1", "!", "!!", "!p", "r<2", "ro>2", "uo", "min2", "max3", "sd", "cs", "sa>2",
            "s>2f=1",
        ],
    ),
    ("avrae", &["kh2", "pl1", "k>1", "p3", "e1", "eh1", "ra2", "rr1", "rol1", "mi2", "ma3"]),
    ("roll20", &["k2", "dh1", "!3", "!!3", "!p3", "r1", "ro<2", "sd", "m2=2", "s>3f1"]),
    ("foundry", &["kh2", "dl", "x3", "xo1", "r1", "rr1", "min2", "cs>2", "cs>2df=1", "even"]),
    (
        "diceparser",
        &["k1", "kl1", "K1", "e3", "a1", "r1", "R1", "y", "u", "f[>1]", "T[1]{9}", "sl", "p[1:red]", "o1k1"],
    ),
    ("tilttek", &["kh1", "r1", "uo", "!3", "!!p3", "min2", "t[1:7]", "f[>1]", "c[>2]f1", "sd"]),
];

#[test]
fn totals_agree_with_the_dice_shown() {
    let pool = (1..9, 4..12, prop::collection::vec(any::<prop::sample::Index>(), 0..4));
    let rolled = std::cell::Cell::new(0);
    for_all(
        4_000,
        (select(MODIFIERS), pool, -9i64..9, any::<[u8; 32]>()),
        |((dialect, names), (count, sides, picks), bonus, seed)| {
            let modifiers: String = picks.iter().map(|pick| *pick.get(names)).collect();
            let Ok(roll) = crate::reader(dialect).read(&format!("{count}d{sides}{modifiers} + {bonus}")) else {
                return;
            };
            let Ok(outcome) = roll.roll(&mut Fair::from_seed(Seed(seed))) else { return };
            let line = outcome.lines().next().unwrap();
            let counts = line.iter().any(|piece| matches!(piece, Piece::Tallies(_)));
            let worth = |die: &Die| match counts {
                true => i64::from(die.is_success()) - i64::from(die.is_failure()),
                false => die.value().whole().unwrap(),
            };
            let dice = line.iter().flat_map(|piece| if let Piece::Dice(dice) = piece { *dice } else { &[] });
            let shown: i64 = dice.clone().filter(|die| die.is_kept()).map(worth).sum();
            assert_eq!(outcome.totals().next().unwrap().whole(), Some(shown + bonus), "{dialect}: {outcome}");
            assert!(dice.clone().count() >= count as usize, "{dialect}: {outcome}");
            assert!(
                dice.clone()
                    .all(|die| die.rolls().iter().map(|roll| roll.to_f64()).sum::<f64>() == die.value().to_f64()),
                "{outcome}"
            );
            rolled.set(rolled.get() + 1);
        },
    );
    assert!(rolled.get() > 3_000, "only {} of the rolls were made", rolled.get());
}

#[test]
fn a_comment_never_changes_a_roll() {
    let rolls = ["1d20+5", "4d6kh3", "5d10>=8", "1d20+5>=15", "8d10c[>=7]", "2#d6", "{2d6,1d8}k1", "1d6;1d8"];
    for_all(2_000, (select(rolls.to_vec()), "[a-z]{4,8}( [^ ]{1,6}){0,4}"), |(roll, comment)| {
        let commented = crate::roll_seeded(Reader::default(), &format!("{roll} {comment}"));
        assert_eq!(commented, crate::roll_seeded(Reader::default(), roll), "{comment}");
    });
}
