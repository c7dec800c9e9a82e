//! Each limit holds at its edge, and whatever multiplies work runs into one.

use dicegate_engine::{Limit, Limits, Problem, Reader};

/// The limit that a roll passes, or `None` if it is rolled.
fn passed(reader: Reader, text: &str) -> Option<Limit> {
    match crate::roll_seeded(reader, text).as_ref().map_err(|error| error.problem()) {
        Ok(_) => None,
        Err(Problem::Limit { limit, .. }) => Some(*limit),
        Err(other) => panic!("{text:.80}: {other}"),
    }
}

#[test]
fn each_limit_holds_at_its_edge() {
    let sum = |terms: usize| format!("{}1 ", "1+".repeat(terms - 1));
    for (within, over, limit) in [
        ("1000000d6", "1000001d6", Limit::Dice),
        ("2#500000d6", "2#500000d6+d6", Limit::Dice),
        ("500000d1ro", "500001d1ro", Limit::Dice),
        ("d1000000000000000", "d1000000000000001", Limit::Sides),
        ("100#d6", "101#d6", Limit::Repeats),
        ("repeat(d6,50);repeat(d6,50)", "repeat(d6,50);repeat(d6,51)", Limit::Repeats),
        ("repeat(repeat(d6,10),10)", "repeat(repeat(d6,10),11)", Limit::Repeats),
        (&sum(2_000), &format!("{} ", sum(2_000)), Limit::CommandCharacters),
    ] {
        assert_eq!(
            [passed(Reader::default(), within), passed(Reader::default(), over)],
            [None, Some(limit)],
            "{over:.80}"
        );
    }
}

#[test]
fn a_million_dice_can_still_be_sorted_kept_and_counted() {
    for roll in ["1000000d6k500000", "1000000d100s;$1c[>50]", "1000000d6uo2+0", "1000000d6g10", "100291D66666666s"] {
        assert_eq!(passed(crate::reader("diceparser"), roll), None);
    }
}

/// At the deepest limit that can be set, on a test's thread, whose stack is the usual 2 MiB.
#[test]
fn every_kind_of_nesting_is_counted() {
    let mut limits = Limits::default();
    (limits.nesting, limits.repeats) = (u64::MAX, u64::MAX);
    for (dialect, before, inside, after) in [
        ("kraken", "1+-(2*", "d1", ")*0"),
        ("kraken", "abs(", "d1", ")"),
        ("kraken", "{", "d1", "}k1"),
        ("kraken", "1^", "d1", ""),
        ("avrae", "(1,", "d1", ")kh1"),
        ("roll20", "[[", "1", "]]d1"),
        ("foundry", "1d1kh(", "1", ")"),
        ("diceparser", "1d1e(", "0", ")0"),
        ("diceparser", "", "d1", "i1{1}"),
        ("diceparser", "d1i2{1}{", "1", "}"),
        ("dicelette", "{{1+", "d1", "}}"),
        ("tilttek", "repeat(", "d1", ",1)"),
        ("tilttek", "d1i[1]{", "1", "}"),
    ] {
        let nested =
            |levels: u64| format!("{}{inside}{}", before.repeat(levels as usize), after.repeat(levels as usize));
        let reader = crate::reader(dialect).limits(limits);
        let found = [Limits::DEEPEST, Limits::DEEPEST + 1].map(|levels| passed(reader, &nested(levels)));
        assert_eq!(found, [None, Some(Limit::Nesting)], "{}", nested(2));
    }
}

#[test]
fn work_that_draws_few_dice_is_bounded_too() {
    let doubling: String = (1..40).map(|earlier| format!(";\"${earlier}${earlier}\"")).collect();
    let lists: String = (1..40).map(|earlier| format!(";1S[1]{{${earlier}}}[1]{{${earlier}}}")).collect();
    for (dialect, roll, limit) in [
        ("diceparser", format!("100000d6{}", ";$1s".repeat(500)), Limit::Work),
        ("diceparser", format!("100000d6c[0{}]", "|0".repeat(1_500)), Limit::Work),
        ("diceparser", "20000d6i[>0]{s}".into(), Limit::Work),
        ("diceparser", format!("100000d6T[>0]{{1{}}}", "+1".repeat(1_500)), Limit::Work),
        ("diceparser", format!("\"ab\"{doubling}"), Limit::SentenceBytes),
        ("diceparser", "1;\"$1{99999999999999999999}\"".into(), Limit::SentenceBytes),
        ("diceparser", format!("100000L[{}]", "x".repeat(3_000)), Limit::SentenceBytes),
        ("diceparser", "1d6e[?>0]".into(), Limit::Dice),
        ("tilttek", format!("\"ab\"{doubling}"), Limit::SentenceBytes),
        ("tilttek", format!("1{lists}"), Limit::Work),
        ("avrae", "1d1eh1000000".into(), Limit::Work),
    ] {
        assert_eq!(passed(crate::reader(dialect), &roll), Some(limit), "{roll:.80}");
    }
}
