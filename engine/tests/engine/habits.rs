//! What `auto` makes of the habits of other bots.

use dicegate_engine::games::Games;
use dicegate_engine::{Fair, Limits, Piece, Plan, Seed};

use crate::table::{Table, budget};
use crate::translate_odds::{differ, generated};

/// Where the manual gives `auto` one rule for good, which replies do not repeat: the usual arithmetic, `k3` for the
/// best three, and `d%` from 1 to 100.
fn has_a_fixed_rule(dialect: &str, text: &str) -> bool {
    let keeps_a_face = text.split('k').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    match dialect {
        _ if text.contains(['/', '%']) => true,
        "avrae" => keeps_a_face || text.contains('.'),
        "maiden" => text.find(['+', '-']).is_some_and(|sum| text[sum..].contains('*')),
        _ => false,
    }
}

/// Whether the reply names the dialect that read it, in a remark or beside a count, or shows that it tested the total.
fn names_its_rule(plan: &Plan) -> bool {
    let title = plan.guessed_dialect().unwrap().title();
    let outcome = plan.roll(&mut Fair::from_seed(Seed([1; 32])), &mut budget());
    let is_telling = |piece: Piece<'_>| matches!(piece, Piece::Tallies(_) | Piece::Verdict(_));
    outcome.is_ok_and(|outcome| outcome.lines().flatten().any(is_telling))
        || plan.notices().any(|notice| notice.to_string().contains(title))
}

#[test]
fn auto_gives_the_odds_of_each_dialect_or_refuses_or_names_its_rule() {
    let rolls = std::env::var("AUTO_ROLLS").map_or(150, |rolls| rolls.parse().unwrap());
    let mut limits = Limits::default();
    limits.work = 20_000;
    let mut faults = Vec::new();
    let mut compared = 0;
    for (dialect, text) in generated(rolls).into_iter().filter(|(dialect, text)| !has_a_fixed_rule(dialect, text)) {
        let Ok(meant) = crate::reader(dialect).limits(limits).read(&text) else { continue };
        for prefix in ["!", "!r", "/r"] {
            let Ok(plan) = Plan::read(&text, Games::built_in(), crate::reader(prefix).limits(limits)) else { continue };
            let Some(read) = plan.in_a_dialect() else { continue };
            compared += 1;
            if read.dialect() != meant.dialect() && !names_its_rule(&plan) && differ(read, &meant) {
                faults.push(format!("{dialect} {text}, after {prefix}, is read as {:?} in silence", read.dialect()));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(compared > 12 * rolls, "only {compared} rolls were compared");
}

#[test]
fn a_reply_says_how_a_habit_was_read() {
    let cases: &[(&str, &[i64])] = &[
        ("!r 4d6 r2", &[1, 3, 4, 5, 6]),
        ("!r 4d6r2", &[1, 3, 4, 5]),
        ("!r 4d6 e", &[6, 1, 2, 3, 6]),
        ("!r 1d10 i", &[1, 7]),
        ("!r 1d20 i attack", &[1]),
        ("!r 5d10 t6 f1 c", &[10, 1, 1, 7, 3]),
        ("!r 2 ex2", &[7, 10, 1, 2]),
        ("!r 1d20 ! hit; 2d6 ! damage", &[12, 3, 4]),
        ("!r 4d6 k3+2*3", &[]),
        ("!r 1d6+2*3 ! fire", &[]),
        ("!r -d20+5", &[12, 15]),
        ("!r -d20+5>=15", &[12, 15]),
        ("!r +d6", &[4]),
        ("!r dnd -d20", &[12, 15]),
        ("!r 2 d6", &[3, 4]),
        ("!r 4d6 p", &[]),
        ("!r attack +7", &[]),
        ("!r vtm2h1", &[7, 10]),
        ("!r 4d6--2", &[]),
        ("!r 2d6r1 ++ 1d4", &[]),
        ("!r 2d6-$malus", &[3, 4]),
        ("!r 2d6-$malus/2", &[3, 4]),
        ("!r 2d6+bless", &[3, 4, 1]),
        ("!r 1d20--3", &[12]),
        ("!r d10!8", &[9]),
        ("!r 4d6-H>=9", &[5, 1, 3, 6]),
        ("!W6+1", &[4]),
        ("!maiden 2 1d6 + 2*3 - 1 / 2", &[4, 1]),
        ("!maiden 5 + 2d10 t8 * 2", &[3, 2]),
        ("!maiden 3d10 t6 + 1 f1 b", &[1, 6, 9]),
        ("!maiden 2d6 + 1d8 t4", &[]),
        ("!maiden 2d6 e km1", &[6, 2, 4]),
        ("!maiden 3d6!", &[6, 2, 3]),
        ("!maiden 1d20 stealth", &[]),
        ("!maiden 2d6 ice", &[]),
        ("!maiden 1d20+$malus", &[9]),
        ("!maiden (sword) 1d6 ! sword", &[2]),
        ("!maiden sr3", &[1, 1, 4]),
        ("!maiden +a5e +5 ex2", &[3, 9, 6]),
        ("!maiden ed4e19", &[7, 1, 2]),
        ("!maiden ed51", &[]),
        ("!maiden fitd3+1", &[]),
        ("!maiden gb 3d8", &[]),
        ("!rollem 2d6-$malus", &[3, 4]),
        ("!rollem 2d6!++1", &[6, 2, 3]),
        ("!rollem 2#1d20>1d20", &[9, 3, 4, 8]),
        ("!rollem groupCount#5d10", &[3, 9, 3, 7, 3]),
        ("!rollem fortune#7d2", &[2, 2, 2, 2, 2, 2, 1]),
    ];
    let table = Table::with(&[("sword", "1d8+3"), ("bless", "+1d4")]);
    let lines = cases.iter().map(|(typed, faces)| format!("> {typed}\n{}\n", table.reply(typed, faces)));
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn dice_maidens_aliases_roll_our_games() {
    for (alias, game) in [
        ("sw8 + 2", "swade d8+2"),
        ("VTM5H2 vs 3", "vtm 5 hunger 2 vs 3"),
        ("fitd0", "blades 0"),
        ("alien4", "yze 4"),
        ("alien3s2p", "yze 3 stress 3"),
        ("cpr + 5!shot", "cpr +5"),
        ("dheart", "daggerheart"),
        ("wit -1", "witcher -1"),
        ("wfrp45", "wfrp 45"),
        ("wfrp2 45 attack", "wfrp2 45 attack"),
        ("wng w2 dn3 5d6", "wng 5 wrath 2 dn 3"),
        ("wng 5 dn 3", "wng 5 dn 3"),
        ("-ms45", "mothership 45 dis"),
        ("ms", "mothership 50"),
        ("cs 3", "cypher 3"),
        ("mnm + 4", "mnm +4 vs 10"),
        ("mnm +4 vs 15", "mnm +4 vs 15"),
        ("d6s3+2", "opend6 4d+2"),
        ("ww4c1", "wildsea 4 cut 1"),
        ("2 (Bite) fitd2 ! twice", "blades 2; blades 2"),
    ] {
        let plan = Table::with(&[]).plan(&format!("!maiden {alias}"));
        assert_eq!(plan.as_ref().map(Plan::heading), Ok(game), "{alias}");
    }
}

#[test]
fn a_game_takes_the_words_of_its_french_replies() {
    let dice = |text: &str| {
        let plan = Table::with(&[]).plan(text).unwrap();
        assert_eq!(plan.comment(), None, "{text}");
        plan.roll(&mut Fair::from_seed(Seed([1; 32])), &mut budget()).unwrap().dice().count()
    };
    for (french, english) in [
        ("!dnd +5 avantage", "!dnd +5 adv"),
        ("!traveller +1 Désavantage", "!traveller +1 bane"),
        ("!fbl 3 compétence 2 equipement 1", "!fbl 3 skill 2 gear 1"),
        ("!vtm 5 soif 2", "!vtm 5 hunger 2"),
    ] {
        assert_eq!(dice(french), dice(english), "{french}");
    }
}

#[test]
fn a_roll_that_asks_to_be_private_is_private_or_refused() {
    let table = Table::with(&[("sword", "1d8+3"), ("sneak", "p 1d20+7")]);
    for start in ["!", "!r ", "/r ", "!maiden ", "!kraken ", "!rollem "] {
        for roll in ["p 1d20", "P\u{a0}1d20", "s p nr 2d6", "p sword", "sneak", "p dnd +5", "1d6 ! one\np 1d8"] {
            let plan = table.plan(&format!("{start}{roll}"));
            assert!(plan.as_ref().map_or(roll.contains('!'), Plan::is_private), "{start}{roll}: {plan:?}");
        }
    }
    for roll in ["!r 1d20; p 2d6", "!r 1d20 hit; p 2d6", "!maiden 1d20;p 5cod", "!maiden (A) 1d6 ! a; p (B) sw8"] {
        assert!(table.plan(roll).unwrap().is_private(), "{roll}");
    }
    assert!(table.plan("!r 4d6 p").is_err() && table.plan("!maiden 4d6 p").is_err());
}
