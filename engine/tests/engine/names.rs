//! A macro that stands for a whole roll is a name.

use dicegate_engine::Trial;
use dicegate_engine::macros::Macro;
use proptest::prelude::*;
use proptest::sample::select;

use crate::table::Table;

const SAVED: &[(&str, &str)] = &[
    ("dmg", "1d8+3"),
    ("dmg2", "1d6+3"),
    ("cure1", "1d8+3"),
    ("cure10", "10d8+3"),
    ("Fireball", "8d6"),
    ("axe", "1d12+3"),
    ("sword", "1d8+3"),
    ("sword crit", "2d8+3"),
    ("crit", "dmg+1d8"),
    ("épée", "1d6+1"),
    ("check", "1d20+5>=15"),
    ("hit {bonus}", "1d20+{bonus}"),
    ("spot", "1d100<=45"),
    ("pool", "5d10>=8"),
    ("bless", "+1d4"),
    ("L", "d10K"),
    ("k", "d10k"),
    ("d6", "d6e6"),
    ("ping", "pong+1"),
    ("pong", "ping+1"),
];

#[test]
fn the_longest_name_wins_and_stays_one_operand_in_whatever_order_they_were_saved() {
    let mut saved: Vec<_> = SAVED.iter().copied().filter(|(name, _)| *name != "d6").collect();
    for _ in 0..2 {
        let table = Table::with(&saved);
        for (typed, expected) in [
            ("!dmg2", "1d6+3"),
            ("!DMG2+dmg", "1d6+3+1d8+3"),
            ("!cure10", "10d8+3"),
            ("!fireball", "8d6"),
            ("!sword crit", "2d8+3"),
            ("!Sword  Crit*2", "(2d8+3)*2"),
            ("!crit", "1d8+3+1d8"),
            ("!crit/2", "(1d8+3+1d8)/2"),
            ("!EPEE", "1d6+1"),
            ("!axe*2", "(1d12+3)*2"),
            ("!axe / 2", "(1d12+3) / 2"),
            ("!20-axe", "20-(1d12+3)"),
            ("!-axe", "-(1d12+3)"),
            ("!2*hit 5", "2*(1d20+5)"),
            ("!axe bless*2", "1d12+3 +1d4*2"),
            ("!dnd -axe", "dnd -(1d12+3)"),
            ("!fireball4", "`fireball` runs into a number"),
            ("!2axe", "`axe` runs into a number"),
            ("!dmg3", "`dmg` runs into a number"),
            ("!ping", "comes back to itself"),
        ] {
            match table.plan(typed) {
                Ok(plan) => assert_eq!(plan.heading(), expected, "{typed}"),
                Err(refusal) => assert!(refusal.contains(expected), "{typed}: {refusal}"),
            }
        }
        saved.reverse();
    }
}

#[test]
fn a_bonus_after_a_name_that_tests_helps_or_is_refused() {
    let table = Table::with(SAVED);
    assert_eq!(table.reply("!check", &[9]), "1d20 [9] + 5 = 14 >= 15: failure");
    assert!(table.reply("!check+2", &[9]).starts_with("the macro `check` ends in a test"));
    assert_eq!(table.reply("!spot+10", &[50]), "1d100 [50] = 50 <= 45 + 10: success");
    assert!(table.reply("!pool+1", &[8, 8, 1, 1, 1]).ends_with("+ 1 = 3"));
}

#[test]
fn a_weapons_name_after_a_games_arguments_is_the_comment() {
    let table = Table::with(&[("sword", "1d8+3")]);
    for (typed, comment) in
        [("!dnd +5 sword", "sword"), ("!dnd +5 adv sword cut", "sword cut"), ("!coc 65 sword", "sword")]
    {
        assert_eq!(table.plan(typed).unwrap().comment(), Some(comment), "{typed}");
    }
    for typed in ["!dnd sword", "!dnd +5 + sword", "!dnd +5 ac 12 dmg sword"] {
        assert!(table.plan(typed).unwrap().heading().contains("1d8+3"), "{typed}");
    }
}

#[test]
fn a_macro_means_the_same_after_every_prefix() {
    let table = Table::with(&[("L", "d10K"), ("g", "d6K"), ("stats", "4d6r1"), ("pool {n}", "{n}d10>7")]);
    for roll in ["3L2", "4g2", "stats", "pool 3"] {
        let [bang, others @ ..] = ["!", "!r ", "/r "].map(|prefix| table.odds(&format!("{prefix}{roll}")).unwrap());
        assert!(others.iter().all(|other| *other == bang), "{roll}");
    }
    assert_eq!(table.reply("/r 2L1", &[10, 3, 4]), "2d10K1 [14 (10+4), ~3~] = 14");
}

#[test]
fn a_games_words_are_left_alone() {
    let table = Table::with(SAVED);
    for roll in ["genesys 2g1k", "swade d6"] {
        assert_eq!(table.plan(&format!("!{roll}")).unwrap().heading(), roll);
    }
}

#[test]
fn what_cannot_be_a_roll_is_known_before_it_is_saved() {
    let table = Table::with(&[("dmg", "1d8+3"), ("ping", "pong+1")]);
    let tried = |pattern, replacement| match table.trial(&Macro::typed(pattern, replacement)) {
        Trial::Works => "works".to_owned(),
        Trial::Awaits(word) => word,
        Trial::Faulty(_) => "faulty".to_owned(),
    };
    for roll in [
        "1d20+5",
        "dmg+1d8",
        "+1d4",
        "d10K",
        "kh3",
        "adv",
        "ac 15",
        "+2 ac 15",
        "hunger 2",
        "hunger",
        "dnd +5",
        "dnd +6 ac",
        "coc",
        "1d20+$force",
        "65",
        "vtm willpower",
    ] {
        assert_eq!(tried("new", roll), "works", "{roll}");
    }
    for roll in ["1d20+", "attack 2d6", "1d20+(3", "2d6*", "1d20+3)", "1d20 5", "3d6kq", "2d6+*3", "d20+(3"] {
        assert_eq!(tried("new", roll), "faulty", "{roll}");
    }
    assert_eq!(
        [tried("new", "1d20+wits"), tried("pong", "ping+1"), tried("hit {n}", "1d20+{n}")],
        ["wits", "faulty", "works"]
    );
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_name_has_the_odds_of_its_replacement_in_parentheses(
        replacement in select(&["1d4+3", "2d4", "1d4-1", "1d4*2", "1d6/2", "-1d4", "3", "1d4+$force", "1d4-$malus", "1d4+other", "3d4kh2+1", "(1d4+1)*2", "1d4*2+1d4"][..]),
        before in select(&["", "-", "2*", "20-", "1d4+", "24/", "1d4 - ", "$force*", "other-", "2*3-", "(1+", "floor("][..]),
        after in select(&["", "*2", "/2", "-1", "+1d4", " * 3", "-other", "*$malus", "*2+1", " - 2 # note"][..]),
        name in select(&["axe", "Axe", "AXE"][..]),
        prefix in select(&["!", "!r ", "/r "][..]),
        is_saved_first: bool,
    ) {
        let mut saved = [("axe", replacement), ("other", "1d4+1"), ("ax", "100")];
        saved.rotate_left(usize::from(!is_saved_first));
        let table = Table::with(&saved);
        let closing = if before.contains('(') { ")" } else { "" };
        let by_name = table.odds(&format!("{prefix}{before}{name}{closing}{after}"));
        prop_assert_eq!(by_name, table.odds(&format!("{prefix}{before}({replacement}){closing}{after}")));
    }
}
