//! Nothing that is typed is dropped, and nothing in a comment acts.

use dicegate_engine::{Fair, Plan, Seed};
use proptest::prelude::*;
use proptest::sample::select;

use crate::table::{Table, budget};

fn table() -> Table {
    Table::with(&[("sword", "1d8+3"), ("bless", "+1d4"), ("hit {n}", "1d20+{n}")])
}

#[test]
fn each_roll_of_a_message_has_its_own_label_and_advantage() {
    for (typed, expected) in [
        ("!1d20+5 to hit; 1d8+3 damage", &[("1d20+5", "to hit"), ("1d8+3", "damage")][..]),
        ("!1d20+5 to hit\n1d8+3 damage", &[("1d20+5", "to hit"), ("1d8+3", "damage")]),
        ("!1d20+5 # to hit\n1d8+3 # damage", &[("1d20+5", "to hit"), ("1d8+3", "damage")]),
        ("!hit 5 the orc; sword slashing", &[("1d20+5", "the orc"), ("1d8+3", "slashing")]),
        ("!dnd +5 adv; sword", &[("dnd +5 adv", ""), ("1d8+3", "")]),
        ("!1d6 luck; pbta +1 hack; blades 2", &[("1d6", "luck"), ("pbta +1", "hack"), ("blades 2", "")]),
        ("!2#dnd +4", &[("dnd +4", ""), ("dnd +4", "")]),
        ("!1d20 in <#123>; 1d6 for <@45>", &[("1d20", "in <#123>"), ("1d6", "for <@45>")]),
        ("!1d20 <a:spin:12> at <t:1700000000>", &[("1d20", "<a:spin:12> at <t:1700000000>")]),
        ("!1d20 run; hide", &[("1d20", "run; hide")]),
    ] {
        let plan = table().plan(typed).unwrap_or_else(|refusal| panic!("{typed}: {refusal}"));
        let headings: Vec<_> = plan.heading().split("; ").collect();
        let rolls: Vec<_> =
            headings.into_iter().zip(plan.rolls().map(|each| each.comment().unwrap_or_default())).collect();
        assert_eq!(rolls, expected, "{typed}");
    }
}

#[test]
fn a_reply_says_what_was_done_and_what_was_not() {
    let cases: &[(&str, &[i64])] = &[
        ("!1d20+5 adv; 1d8+3", &[4, 17, 2]),
        ("!1d20 dis; 1d20 adv", &[4, 17, 2, 9]),
        ("!1d20+5 adv dis", &[7]),
        ("!1d20+5 (disadv) sneaking", &[7, 15]),
        ("!1d20 the guard has advantage", &[7]),
        ("!1d20+5 to hit, 1d8+3 damage", &[12]),
        ("!1d20+5 # hit; 1d8+3 # damage", &[12]),
        ("!1d8+3 fire 1d6 cold", &[5]),
        ("!1d8+3 plus 1d6", &[5]),
        ("!r 1d20+3 for atk, 1d6 dmg", &[5]),
        ("!avrae 1d8 fire 1d6 cold", &[5]),
        ("!dnd +5 then 1d8", &[5]),
        ("!2d6>=6", &[2, 5]),
        ("!3d6<=5", &[1, 6, 2]),
        ("!3d6<=$force+2", &[1, 6, 2]),
        ("!2d6>=8", &[2, 5]),
        ("!5d10>=8", &[8, 7, 10, 1, 9]),
        ("!kraken 2d6>=6", &[2, 5]),
        ("!4d6r1", &[1, 2, 3, 4, 1]),
        ("!r 4d6r1", &[1, 2, 3, 4, 1, 5]),
        ("!5d10>7", &[7, 8, 1, 2, 3]),
        ("/r 5d10>7", &[7, 8, 1, 2, 3]),
        ("!2d10!>=8", &[8, 3, 2]),
        ("!2d-1", &[2, 5]),
        ("!d66", &[40]),
        ("!r +5", &[]),
        ("!1d6*1,5", &[]),
        ("!2;50;$1i:[>0]{$2i:[>0]{\"ok $2\"}}", &[]),
        ("!1d20;$1+5;$1i:[=20]{\"crit\"}{$2i:[>=15]{\"hit $2\"}{\"miss $2\"}}", &[7]),
        ("!4d6;$1c[>4];$1c1;$2-$3;\"$4 hits [@1]\"", &[5, 6, 1, 2]),
    ];
    let lines = cases.iter().map(|(typed, faces)| format!("> {typed}\n{}\n", table().reply(typed, faces)));
    insta::assert_snapshot!(lines.collect::<String>());
}

const ROLLS: &[&str] = &[
    "1d20+5",
    "2d6>=7",
    "3d6<=12",
    "2d6>=6",
    "5d10>7",
    "4d6kh3",
    "4d6r1",
    "2d4!",
    "d%",
    "4dF",
    "1d6/2",
    "2#1d4",
    "1d4;1d6",
    "sword",
    "sword*2",
    "1d20 bless",
    "1d20+$force",
    "1d20 adv",
    "(1d4+1)*2",
    "pbta +1",
    "dnd +5 vs 15",
    "blades 2",
];

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn no_comment_changes_the_odds(
        prefix in select(&["!", "!r ", "/r "][..]),
        roll in select(ROLLS),
        (opening, closing) in select(&[(" ", ""), ("#", ""), (" # ", ""), (" // ", ""), (" **", "**"), (" ***", "***"), (" ||", "||"), (" (", ")"), (", ", ""), (" ! ", ""), (" *", "*")][..]),
        first in select(&["climb", "Fireball", "défense", "to hit", "x-ray", "kill it", "sneak attack"][..]),
        more in select(&["", " 2 goblins", " with sword", " at $force", " -1 hp", " > orc", " <@12>", " 100%"][..]),
    ) {
        let table = table();
        let plain = table.odds(&format!("{prefix}{roll}"));
        prop_assert!(plain.is_some());
        let commented = format!("{prefix}{roll}{opening}{first}{more}{closing}");
        // After a game, bare words that could be an option are refused.
        if table.plan(&commented).is_err_and(|refusal| refusal.to_string().contains("`#`")) {
            let has_number = more.trim_start_matches([' ', '-']).starts_with(['1', '2']);
            let is_bare = [" ", " (", ", ", " *"].contains(&opening);
            prop_assert!(is_bare && (has_number || first == "sneak attack"), "{commented}");
            return Ok(());
        }
        // That mark is Dice Maiden's, and so is then the roll, if Dice Maiden reads it.
        let plain = table.odds(&format!("!maiden {roll}")).filter(|_| opening == " ! " && !roll.contains('!')).or(plain);
        prop_assert_eq!(table.odds(&commented), plain, "{}: {:?}", &commented, table.plan(&commented).map(|plan| plan.heading().to_owned()));
    }

    /// Each set of dice has sides of its own, by which it is known in the outcome.
    #[test]
    fn every_die_before_a_hash_is_rolled_refused_or_reported(
        start in select(&["!", "!r ", "/r ", "!sword+", "!hit 2; ", "!dnd +", "!1d20+$force ", "!avrae ", "!kraken ", "!roll20 ", "!dicelette ", "!diceparser ", "!foundry "][..]),
        partings in prop::collection::vec(select(&["+", " + ", " - ", ";", "; ", ", ", " ", "\n", " fire ", " fire, ", " fire; ", " plus ", " adv ", " adv; ", " [fire] ", " (and ", " **big** ", " and + ", " ! ", " // ", "*2 ", " sword "][..]), 1..4),
    ) {
        let sides = [31, 37, 41, 43];
        let rest: String = partings.iter().zip(&sides[1..]).map(|(parting, sides)| format!("{parting}1d{sides}")).collect();
        let typed = format!("{start}1d{}{rest}", sides[0]);
        if let Ok(plan) = table().plan(&typed)
            && let Ok(outcome) = plan.roll(&mut Fair::from_seed(Seed([1; 32])), &mut budget())
        {
            let rolled: Vec<_> = outcome.dice().filter_map(|(_, die)| Some(die.faces()?.sides())).collect();
            let notices: String = plan.rolls().flat_map(Plan::notices).map(|notice| notice.to_string()).collect();
            for sides in &sides[..=partings.len()] {
                prop_assert!(rolled.contains(sides) || notices.contains(&format!("d{sides}")), "{typed:?}: {outcome} {notices}");
            }
        }
    }
}

#[test]
fn the_chance_beside_a_count_is_that_of_a_test_of_the_sum() {
    let odds =
        |text: &str| table().plan(text).unwrap().odds(&mut Fair::from_seed(Seed([1; 32])), &mut budget()).unwrap();
    for roll in ["2d6>=6", "2d6>4", "3d6<=5", "3d6<=4+3", "2d10<7", "2d20>=15", "2d4=3", "4dF>=1"] {
        let (counted, tested) =
            (odds(&format!("!r {roll}")), odds(&format!("!dicelette {}", roll.replace("4=", "4=="))));
        let passes = tested.totals()[0].verdicts().iter().find(|(verdict, _)| verdict.is_success()).unwrap().1;
        assert!((counted.besides()[0].1 - passes).abs() < 1e-12, "{roll}");
    }
    assert!(["5d10>=8", "100d100>=50", "4d6<=3"].iter().all(|roll| odds(&format!("!r {roll}")).besides().is_empty()));
}
