//! The odds of the built-in games.

use std::collections::BTreeMap;

use dicegate_engine::games::Games;
use dicegate_engine::words::Phrase;
use dicegate_engine::{Budget, Dictated, Draw, ErrorKind, Faces, Limits, Plan, Problem};
use serde_json::Value;

use super::{Odds, Played, game_at, odds, odds_within, read, roll, say_in_every_language};

/// Dictated faces, which notes the die that was wanted after them.
struct Probe<'a>(std::slice::Iter<'a, i64>, Option<Faces>);

impl Draw for Probe<'_> {
    fn draw(&mut self, faces: Faces) -> Result<i64, Problem> {
        self.1 = Some(faces);
        self.0.next().copied().ok_or(Problem::TooFewFaces)
    }
}

/// Rolls every sequence of faces, and gives the chance of those too long and rare to follow.
fn every_roll(plan: &Plan, mut seen: impl FnMut(Played, f64)) -> f64 {
    let (mut open, mut left) = (vec![(Vec::new(), 1.0)], 0.0);
    while let Some((faces, chance)) = open.pop() {
        let mut probe = Probe(faces.iter(), None);
        match (roll(plan, &mut probe, Limits::default()), probe.1.unwrap()) {
            (Ok(played), _) => seen(played, chance),
            _ if chance < 1e-9 => left += chance,
            (_, die) => open.extend(
                (0..die.sides()).map(|side| ([&faces[..], &[die.on_side(side)]].concat(), chance / die.sides() as f64)),
            ),
        }
    }
    left
}

const SMALL_ROLLS: &str = "dnd +2d4kh1 vs 14; pbta -(1d2*2); dnd 3-1d4 adv ac 12 crit 19; dnd 2d3; pf2e 4 dis dc 15;
    coc 45 penalty 1; coc 70 bonus 1 hard; vtm 4 hunger 2; vtm 3 hunger 1 vs 3;
    vtm 5 hunger 1 vs 4 willpower from 10,2,3,6,1; wod 4 spec vs 7; wod 3 willpower; cofd 2; cofd 1 rote;
    cofd 2 rote noagain; cofd 0 rote; swade d4-1; swade d6+1d2 extra vs 6; swade d12 wild 8; shadowrun 3 edge vs 2;
    shadowrun 5 limit 2; blades 0; blades 4; blades 3 resist; pbta 1 adv; fate 1d8-2 vs 2; ironsworn 5 momentum -3;
    ironsworn progress 6; yze 2 stress 2 vs 2; yze 3 stress 1 push from 6,1,4,3; cpr 2 dv 9; cpr; daggerheart dis vs 9;
    daggerheart; genesys byr; genesys gkp; arsmagica +2 botch 2 vs 9; arsmagica simple; bladerunner d8 d10 adv;
    bladerunner d6 d12 dis push from 3; burningwheel 2 open grey ob 2; cairn 11; cof +2 dis vs 12 crit 18;
    cosmere +1 adv plot vs 14; cypher 4 attack; cypher ease 1; darkheresy 42 attack; deltagreen 55;
    demonlord +3 bane 2; dragonbane 12 boon 2; drawsteel +1 edge 1; drawsteel bane 2; dsa 13/12/14 skill 7; dsa 13 mod -1;
    earthdawn 9 vs 10; earthdawn 2 karma; exalted 3 double 9 vs 2; fabula d8 d10+1 dl 10; fage +1 vs 12;
    fallout 11 tag 3 range 2; fallout damage 3; fbl 2 skill -1 artifact 10; fbl 2 skill 1 gear 1 push from 1,3,1,4;
    gurps 15; heartrpg 3 risky; heartrpg 1 dangerous; htr 2 desperation 1 vs 2; l5r 2k1 vs 9; l5r 1k1 emphasis;
    l5r 3k2 unskilled vs 12; lancerrpg +2 acc 2 attack vs 12; mnm +2 vs 15; morkborg +1; mothership 45 adv;
    mothership 45 dis; mythras 50 hard; onering 2 adv weary miserable vs 12; opend6 3d+1 cancel vs 10; opend6 2d;
    pendragon 23; pendragon 12; runequest 60; soulbound 4 dn 5:2 focus 2; splittermond +9 risk vs 20; splittermond safe;
    startrek 12 focus 3 range 2; t2k d10 d8 ammo 2; t2k d10 ammo 1 push from 4,3; traveller +1 boon; wfrp 45 attack;
    wfrp2 45 attack; wildsea 4 cut 1; wildsea 1 cut 1; witcher +3 vs 12; wng 4 wrath 2 dn 3; wta 3 rage 2 attack;
    wta 3 rage 2 vs 2";

/// The entries of the odds that a verdict counts for. They leave some of its parts out, and give others besides.
fn entries_of(verdict: Option<&Phrase>, odds: &Odds) -> Vec<String> {
    let Some(verdict) = verdict.map(Phrase::to_string) else {
        return Vec::from_iter((!odds.verdicts.is_empty()).then(|| "Nothing special".to_owned()));
    };
    let listed: Vec<_> = odds.verdicts.iter().map(|(words, _)| words.to_string()).collect();
    let is_listed = |part: &&str| listed.iter().flat_map(|words| words.split(", ")).any(|listed| listed == *part);
    let (kept, others): (Vec<_>, Vec<_>) = verdict.split(", ").partition(is_listed);
    let besides = others.into_iter().filter(|_| !odds.besides.is_empty());
    besides.map(|part| format!("Any {}", part.split_once(' ').unwrap().1)).chain([kept.join(", ")]).collect()
}

#[test]
fn the_odds_of_every_game_are_those_of_rolling_every_sequence_of_faces() {
    for game in Games::built_in().all() {
        assert!(SMALL_ROLLS.split(';').any(|text| game_at(text) == Some(game)), "{game:?} has no small roll");
    }
    for text in SMALL_ROLLS.split(';') {
        let (plan, odds) = (read(text).unwrap(), odds(text));
        let mut differences: BTreeMap<_, _> = odds.totals.iter().map(|(total, p)| (total.to_string(), *p)).collect();
        differences.extend(odds.verdicts.iter().chain(&odds.besides).map(|(words, p)| (words.to_string(), *p)));
        assert_eq!(differences.len(), odds.totals.len() + odds.verdicts.len() + odds.besides.len(), "{text}");
        let mut by_verdict = BTreeMap::new();
        let left = every_roll(&plan, |played, chance| {
            *differences.entry(played.total.to_string()).or_default() -= chance;
            by_verdict.entry(played.verdict.as_ref().map(Phrase::to_string)).or_insert((played.verdict, 0.0)).1 +=
                chance;
        });
        for (verdict, chance) in by_verdict.into_values() {
            for entry in entries_of(verdict.as_ref(), &odds) {
                *differences.entry(entry).or_default() -= chance;
            }
        }
        assert!(left < 1e-6, "{text}: {left}");
        differences.iter().for_each(|(key, by)| assert!(by.abs() <= left + 1e-11, "{text}: {key} is off by {by}"));
        odds.verdicts.iter().chain(&odds.besides).for_each(|(words, _)| say_in_every_language(words));
    }
}

#[test]
fn success_is_the_sum_of_the_verdicts_that_say_so() {
    let passes = ["uccess", "Hit", " hit", "Messy critical", "Triumph", "Conflict", "tie"];
    let mut judged = 0;
    for text in SMALL_ROLLS.split(';') {
        let odds = odds(text);
        let Some(success) = odds.success else { continue };
        let is_a_success = |words: &Phrase| {
            let words = words.to_string();
            let result = words.split(", ").nth(usize::from(text.contains("fate"))).unwrap().to_owned();
            passes.iter().any(|word| result.contains(word))
        };
        let sum: f64 = odds.verdicts.iter().filter(|(words, _)| is_a_success(words)).map(|(_, chance)| chance).sum();
        assert!((sum - success).abs() < 1e-11, "{text}: {success}, and its verdicts make {sum}");
        judged += 1;
    }
    assert!(judged > 70, "{judged}");
    assert_eq!(odds("dnd +5").success, None);
}

#[test]
fn the_cases_hold() {
    let cases: Vec<_> = include_str!("../../cases/games-odds.jsonl").lines().collect();
    assert_eq!(cases.len(), 32);
    for case in cases.into_iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let totals = odds(case["input"].as_str().unwrap()).totals;
        let mut gaps: BTreeMap<String, f64> = serde_json::from_value(case["odds"].clone()).unwrap();
        totals.iter().for_each(|(total, chance)| *gaps.entry(total.to_string()).or_default() -= chance);
        assert!(gaps.values().all(|gap| gap.abs() < 1e-8), "{}: {gaps:?}", case["id"]);
        let mean: f64 = totals.iter().map(|(total, chance)| *total as f64 * chance).sum();
        assert!((mean - case["mean"].as_f64().unwrap()).abs() < 1e-6, "{}", case["id"]);
    }
}

#[test]
fn damage_is_nothing_on_a_miss_and_doubled_on_a_critical() {
    let means = [
        ("dnd +5 ac 15 dmg 1d8+3", 0.5 * 7.5 + 0.05 * 12.0),
        ("dnd +5 ac 15 dmg 2d6kh1", 0.6 * 161.0 / 36.0),
        ("dnd dmg 1d6", 0.9 * 3.5 + 0.05 * 7.0),
        ("pf2e +9 ac 15 dmg 1d8+4", 0.5 * 8.5 + 0.25 * 17.0),
    ];
    for (text, mean) in means {
        let odds = read(text).unwrap().odds(&mut Dictated::new(&[]), &mut Budget::new(Limits::default())).unwrap();
        assert!((odds.totals()[1].mean() - mean).abs() < 1e-12, "{text}: {}", odds.totals()[1].mean());
    }
}

#[test]
fn verdicts_run_from_best_to_worst() {
    let order = |text| odds(text).verdicts.iter().map(|(words, _)| words.to_string()).collect::<Vec<_>>().join("; ");
    assert_eq!(order("dnd ac 10"), "Critical hit; Hit; Miss; Miss, natural 1");
    assert_eq!(order("dnd"), "Natural 20; Nothing special; Natural 1");
    assert_eq!(order("ironsworn"), "Strong hit, match; Strong hit; Weak hit; Miss; Miss, match");
    assert!(order("blades 2 resist").starts_with("Clear 1 stress; Take 0 stress; Take 1 stress"));
    assert!(order("swade d4").ends_with("2 raises; Success, 1 raise; Success; Failure; Critical failure"));
    assert_eq!(order("fate 1d3"), "Epic; Fantastic; Superb; Great; Good; Fair; Average; Mediocre; Poor; Terrible");
}

#[test]
fn the_largest_pools_have_the_means_that_arithmetic_gives() {
    let means = [
        ("shadowrun 100 edge", 40.0),
        ("cofd 100 again 8 rote", 100.0 * 0.51 / 0.7),
        ("vtm 100 hunger 5", 60.0 - (1.0 - 0.8_f64.powi(100)) / 2.0),
        ("wod 100 vs 2 spec", 90.0),
        ("yze 100 stress 20", 20.0),
        ("blades 100", 6.0 - (5.0_f64 / 6.0).powi(100)),
        ("genesys 50y 50r", 50.0 / 12.0),
        ("dnd 50d100", 2535.5),
    ];
    for (text, mean) in means {
        let odds = odds(text);
        let seen: f64 = odds.totals.iter().map(|(total, chance)| *total as f64 * chance).sum();
        let sum: f64 = odds.verdicts.iter().map(|(_, chance)| chance).sum();
        assert!((seen - mean).abs() < 1e-8 && (sum - 1.0).abs() < 1e-11, "{text}: {seen}, {sum}");
        assert!(odds.tail < 1e-12 && (odds.tail > 0.0) == (text.contains("edge") || text.contains("again")), "{text}");
    }
}

#[test]
fn the_largest_pools_get_their_odds_within_half_the_usual_work_and_not_within_little() {
    let (mut half, mut little) = (Limits::default(), Limits::default());
    (half.odds_work, little.odds_work) = (half.odds_work / 2, 50_000);
    let largest = [
        "vtm 100 hunger 5",
        "wod 100 spec",
        "cofd 100 again 8 rote",
        "shadowrun 100 edge",
        "yze 100 stress 20",
        "genesys 50y 50r",
    ];
    for text in largest {
        let plan = read(text).unwrap();
        assert!(odds_within(&plan, half).is_ok(), "{text}");
        assert_eq!(odds_within(&plan, little).err().unwrap().kind(), ErrorKind::Limit, "{text}");
    }
}
