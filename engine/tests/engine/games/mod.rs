//! The built-in games: their cases, refusals and rerolls.

mod files;
mod manual;
mod odds;

use dicegate_engine::games::{Game, Games};
use dicegate_engine::odds::Method;
use dicegate_engine::words::{Language, Phrase, Worded};
use dicegate_engine::{
    Budget, Critical, Dictated, Die, Draw, Error, ErrorKind, Fair, Limit, Limits, Plan, Problem, Reader, Refused, Seed,
    Verdict,
};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// What came of a game's roll.
struct Played {
    total: i64,
    verdict: Option<Phrase>,
    dice: Vec<(Option<Phrase>, Die)>,
    text: String,
}

struct Odds {
    totals: Vec<(i64, f64)>,
    verdicts: Vec<(Phrase, f64)>,
    besides: Vec<(Phrase, f64)>,
    success: Option<f64>,
    tail: f64,
}

fn game_at(text: &str) -> Option<&'static Game> {
    Games::built_in().at_start_of(text)
}

fn in_text(refused: Refused) -> Error {
    let Refused::InText(_, error) = refused else { panic!("{refused:?} is in no text") };
    error
}

fn read_within(text: &str, limits: Limits) -> Result<Plan, Error> {
    assert!(game_at(text).is_some(), "{text} is no game");
    Plan::read(text, Games::built_in(), Reader::default().limits(limits)).map_err(in_text)
}

fn read(text: &str) -> Result<Plan, Error> {
    read_within(text, Limits::default())
}

fn roll(plan: &Plan, source: &mut dyn Draw, limits: Limits) -> Result<Played, Error> {
    let outcome = plan.roll(source, &mut Budget::new(limits)).map_err(in_text)?;
    let [total] = outcome.totals().collect::<Vec<_>>()[..] else { panic!("{outcome} has not one total") };
    let dice = outcome.dice().map(|(role, die)| (role.cloned(), die.clone())).collect();
    Ok(Played {
        total: total.whole().unwrap(),
        verdict: outcome.game_verdict().cloned(),
        dice,
        text: outcome.to_string(),
    })
}

fn play(text: &str, faces: &[i64]) -> Played {
    let played = read(text).and_then(|plan| roll(&plan, &mut Dictated::new(faces), Limits::default()));
    played.unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn odds_within(plan: &Plan, limits: Limits) -> Result<Odds, Error> {
    let odds = plan.odds(&mut Fair::from_seed(Seed([1; 32])), &mut Budget::new(limits)).map_err(in_text)?;
    let totals = odds.totals()[0].chances().iter().map(|(total, chance)| (total.whole().unwrap(), *chance)).collect();
    let tail = match odds.method() {
        Method::Exact => 0.0,
        Method::Cut { tail } => tail,
        other => panic!("{other:?}"),
    };
    let success = odds.totals()[0].verdicts().iter().find(|(it, _)| *it == Verdict::Success).map(|(_, chance)| *chance);
    Ok(Odds { totals, verdicts: odds.game_verdicts().to_vec(), besides: odds.besides().to_vec(), success, tail })
}

fn odds(text: &str) -> Odds {
    odds_within(&read(text).unwrap(), Limits::default()).unwrap()
}

fn cases() -> impl Iterator<Item = Value> {
    let files = [include_str!("../../cases/systems.jsonl"), include_str!("../../cases/games.jsonl")];
    files.into_iter().flat_map(str::lines).map(|line| serde_json::from_str(line).unwrap())
}

fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    let lines = table.lines().map(|line| line.trim().trim_matches('|')).filter(|line| !line.is_empty());
    lines.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().try_into().unwrap())
}

fn faces(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|face| face.parse().unwrap()).collect()
}

/// A message that is missing, or that lacks a value, shows as its id or with braces.
fn say_in_every_language(phrase: &Phrase) {
    for text in Language::all().map(|language| phrase.say(language)) {
        assert!(!text.is_empty() && !text.contains("game-") && !text.contains("{$"), "{text}");
    }
}

#[test]
fn the_conformance_cases_hold() {
    assert_eq!(cases().count(), 405);
    for case in cases() {
        let input = case["input"].as_str().unwrap();
        if case["error"] == true {
            assert_ne!(read(input).expect_err(input).kind(), ErrorKind::Limit, "{input}");
            continue;
        }
        let faces: Vec<i64> = serde_json::from_value(case["faces"].clone()).unwrap();
        let played = play(input, &faces);
        let seen = json!([
            [played.total],
            played.verdict.as_ref().map(|text| text.to_string()),
            read(input).unwrap().comment()
        ]);
        assert_eq!(seen, json!([case["totals"], case["text"], case["comment"]]), "{input}");
        for (role, die) in &played.dice {
            role.iter().chain(die.symbols()).for_each(say_in_every_language);
        }
    }
}

#[test]
fn every_file_is_listed_and_loads_under_its_own_name() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    assert_eq!(folder.count(), Games::built_in().all().count());
    for game in Games::built_in().all() {
        let loaded = Game::load(game.source(), &mut Budget::new(Limits::default()));
        assert_eq!(loaded.unwrap_or_else(|fault| panic!("{game:?}: {fault}")).name(), game.name());
        assert!(game.source().contains("[examples]"), "{game:?}");
        assert_eq!(game.source().matches(" en = ").count(), game.source().matches(" fr = ").count(), "{game:?}");
    }
}

#[test]
fn help_is_short_and_ends_with_an_example_that_rolls() {
    assert_eq!(Games::built_in().all().count(), 59);
    for system in Games::built_in().all() {
        for language in Language::all() {
            assert!(system.usage().len() + system.help().say(language).len() <= 400, "{system:?}");
            let (example, _) = system.help().pieces(language).pop().unwrap();
            assert_eq!(read(&example).unwrap().game(), Some(system));
        }
    }
}

const RULES: &str = "
    dnd | 20 | 20: Natural 20
    dnd 5-1d4+d6-2 | 10 3 6 | 16
    dnd +-1 tn9 | 10 | 9: Success
    dnd adv | 1 2 | 2
    dnd attack | 19 | 19
    dnd attack | 1 | 1: Miss, natural 1
    dnd attack vs 12 | 11 | 11: Miss
    dnd crit 2 | 2 | 2: Critical hit
    pf2e dis | 1 20 | 1: Natural 1
    pf2e +9 dc 5 | 20 | 29: Critical success
    pf2e dc 30 | 1 | 1: Critical failure
    coc 1 extreme | 10 1 | 1: Critical success
    coc 200 extreme | 9 6 | 96: Fumble
    coc 60+10 | 7 10 | 70: Regular success
    coc 60 +10 bonus hard | 9 3 5 | 35: Hard success
    drawsteel edge | 5 5 | 12: Tier 2
    ironsworn +5 | 6 10 3 | 11, counts as 10: Weak hit
    coc 80 hard | 4 10 | 40: Hard success
    coc 60 bonus 2 penalty 2 | 6 10 | 60: Regular success
    coc 60 penalty 2 | 1 10 7 3 | 73: Failure
    vtm 2 hunger 1 vs 1 | 7 1 | 1: Success
    vtm 3 hunger 2 | 10 10 1 | 4: Messy critical, bestial if it fails
    vtm 2 hunger 1 | 2 10 | 1: Success
    vtm 3 willpower 10 , 10 from 10, 7, 10 vs 2 | 2 3 | 1: Failure
    wod 2 vs 10 | 9 1 | 0: Botch
    wod 2 vs 2 | 2 2 | 2: Success
    cofd -2 rote | 9 10 | 1: Success
    cofd 0 rote | 2 1 | 0: Dramatic failure
    cofd 0 rote | 10 | 1: Success
    cofd 2 rote again 9 | 9 2 9 3 4 | 2: Success
    swade D4+3 extra | 1 | 4: Success
    swade d4 - 1d6 vs 9 | 4 6 1 2 3 | 5: Failure
    shadowrun 1 vs 1 | 1 | 0: Critical glitch
    shadowrun 2 vs 1 | 1 2 | 0: Failure
    blades -1 resist | 6 6 | 6: Take 0 stress
    blades 1 | 6 | 6: Full success
    pbta adv dis | 5 5 | 10: Strong hit
    fate -1 vs - 3 | 0 0 0 0 | -1: Poor, success
    ironsworn momentum 4 | 4 3 4 | 4: Weak hit
    ironsworn 1d4 | 1 2 9 4 | 5: Weak hit
    ironsworn progress 0 | 1 1 | 0: Miss, match
    yze 1 stress 0 push from 6 | 1 | 1: Success, panic
    yze 1 stress 1 vs 2 push from 1,6 | 6 2 | 2: Success
    cpr 1d6 dv 15 | 10 5 1 | 16: Success, natural 10
    daggerheart 1d4 dis | 2 3 6 1 | 0: With Fear
    genesys 2 Y 0b rr | 12 12 12 12 | 0: Failure, 2 Triumph, 2 Despair
";

#[test]
fn the_rules_that_the_cases_leave_out_hold() {
    for [roll, dice, result] in rows(RULES) {
        assert_eq!(play(roll, &faces(dice)).text.split_once("= ").unwrap().1, result, "{roll}");
    }
}

/// The roll, the part of it that is pointed at, and the start of the message.
const REFUSALS: &str = "
    dnd +5 stealth 2 | stealth | `stealth` is not an option here
    dnd 5 5 | 5 | `5` cannot be read here
    dnd + | | a number or dice is missing
    dnd 1d0 | 0 | a die needs at least one side
    dnd 99999999999999999999 | 99999999999999999999 | this number is too large
    dnd 2305843009213693951+1 | 2305843009213693951+1 | this number is too large
    dnd adv ADV | ADV | `adv` is given twice
    dnd dc 5 tn 6 | tn | `vs` is given twice
    dnd ac 5 vs 6 | vs | `ac` and `vs` do not go together
    dnd crit 21 | 21 | `crit` takes a number from 2 to 20
    dnd dc | | `dc` takes a number of 0 or more
    dnd　＋５ dc −３ | −３ | `dc` takes a number of 0 or more
    pbta vs 7 | vs | `vs` is not an option
    fate vs | | `vs` takes a number
    coc 1000 | 1000 | `SKILL` takes a number from 1 to 999
    coc 50 bonus 3 | 3 | `bonus` takes a number from 0 to 2
    coc 50 bonus - | - | `bonus` takes a number from 0 to 2
    coc 50 spot bonus | bonus | `bonus` is an option: put it before the comment
    coc 50 hard extreme | extreme | `hard` and `extreme` do not
    vtm hunger 2 | | the number of dice comes first
    vtm 2-2 | 2-2 | a roll needs at least one die
    vtm 99+2 | 99+2 | a pool holds at most 100 dice, and this has 101
    vtm 3 vs 0 | 0 | `vs` takes a number of 1 or more
    vtm willpower 3 | vtm willpower 3 | there is no earlier roll
    vtm 2 willpower | willpower | after a number of dice, `willpower` needs `from`
    vtm 2 willpower from 1 | willpower from 1 | `from` takes one face for each die, so 2 and not 1
    vtm 1 willpower from 11 | willpower from 11 | a d10 has no face 11
    vtm 1 willpower from 6 | willpower from 6 | there is no die that `willpower` would reroll
    vtm 2 hunger 1 willpower 3,3 from 3,3 | willpower 3,3 from 3,3 | no die that `willpower` may reroll is left that shows 3
    vtm 4 willpower 1,1,1,1 from 1,1,1,1 | willpower 1,1,1,1 from 1,1,1,1 | `willpower` rerolls at most 3
    wod 5 vs 11 | 11 | `vs` takes a number from 2 to 10
    cofd 3 again 7 | 7 | `again` takes a number from 8 to 10
    cofd 3 noagain again 9 | again | `noagain` and `again` do not
    swade d20 | d20 | `DIE` takes one of d4, d6, d8, d10, d12
    swade d8 1 | 1 | `1` cannot be read here
    swade d8 wild 7 | 7 | `wild` takes one of 4, 6, 8, 10, 12
    swade d8 wild 8 extra | extra | `wild` and `extra` do not
    shadowrun 5 limit 0 | 0 | `limit` takes a number of 1 or more
    blades 101 | 101 | a pool holds at most
    ironsworn +0 progress 5 | progress 5 | progress takes no modifier
    ironsworn progress 5 momentum 2 | momentum | `progress` and `momentum` do not
    ironsworn momentum -7 | -7 | `momentum` takes a number from -6 to 10
    yze 2 stress 21 | 21 | `stress` takes a number from 0 to 20
    yze 2 push from 6,6 | push from 6,6 | there is no die that `push` would reroll
    yze 1 stress 1 push from 2,1 | push from 2,1 | a roll cannot be pushed
    yze 1 push 2 from 2 | push 2 from 2 | the rules say which dice `push` rerolls
    genesys | | a roll needs at least one die
    genesys 100g y | 100g y | a pool holds at most
    genesys gg2x | 2x | `2x` is not dice
    dnd dmg | | a number or dice is missing
    dnd dmg+1d4 | | a number or dice is missing
    dnd dmg 1d8>3 adv adv | adv | `adv` is given twice
    wfrp 1000 | 1000 | `SKILL` takes a number from 1 to 999
    dsa 13/12 | 12 | give one attribute, or three
    l5r 6 | | `k` is missing
    opend6 4 | 4 | `d` is missing
    fallout damage 3 dice 2 | dice 2 | damage takes no option
";

#[test]
fn a_refusal_points_at_the_fault_and_gives_the_usage() {
    for [roll, fault, message] in rows(REFUSALS) {
        let error = read(roll).unwrap_err();
        assert_eq!(&roll[error.span()], fault, "{roll}");
        assert!(error.to_string().starts_with(message), "{roll}: {error}");
        assert!(error.to_string().contains(game_at(roll).unwrap().usage()), "{roll}: {error}");
        say_in_every_language(&error.phrase());
    }
}

#[test]
fn only_a_whole_word_starts_a_game_and_phones_are_understood() {
    for text in ["fated", "dnd5", "coc.", "fate#", "1d20 dnd", "", "dndé"] {
        assert!(game_at(text).is_none(), "{text}");
    }
    for text in ["Pbta−1 # “go” — #2 ❤️", " `pbta-1 #“go” — #2 ❤️` ", "ｐｂｔａ\u{200b}－１＃\u{a0}“go” — #2 ❤️"]
    {
        let plan = read(text).unwrap();
        assert_eq!((&*plan.heading().to_lowercase(), plan.comment()), ("pbta-1", Some("“go” — #2 ❤️")));
    }
    assert_eq!(read("fate # ").unwrap().comment(), None);
}

#[test]
fn dice_are_marked_and_verdicts_are_translated() {
    let played = play("vtm 4 hunger 1", &[10, 6, 1, 1]);
    let marks = played.dice.iter().map(|(_, die)| (die.is_success(), die.critical()));
    let expected = [(true, Some(Critical::Success)), (true, None), (false, None), (false, Some(Critical::Failure))];
    assert_eq!(marks.collect::<Vec<_>>(), expected);
    assert!(play("wod 1", &[1]).dice[0].1.is_failure());
    let french = |text, faces| play(text, faces).verdict.unwrap().say(Language::French);
    assert_eq!(french("fate -1 vs 0", &[0; 4]), "Mauvais, échec");
    assert_eq!(french("genesys b", &[5]), "Échec, 2 avantages");
}

#[test]
fn the_limits_hold_for_explosions_and_modifiers() {
    let mut limits = Limits::default();
    (limits.dice, limits.sides, limits.command_characters) = (3, 12, 20);
    let problem = |text, faces: &[i64]| {
        let played = read_within(text, limits).and_then(|plan| roll(&plan, &mut Dictated::new(faces), limits));
        played.err().map(|error| error.problem().clone())
    };
    let over = |limit, most| Some(Problem::Limit { limit, most });
    assert_eq!(problem("cofd 1", &[10, 10, 1]), None);
    assert_eq!(problem("cofd 1", &[10; 4]), over(Limit::Dice, 3));
    assert_eq!(problem("pbta 2d4", &[1; 4]), over(Limit::Dice, 3));
    assert_eq!(problem("pbta 4d4", &[1, 1]), over(Limit::Dice, 3));
    assert_eq!(problem("pbta d13", &[1, 1]), over(Limit::Sides, 12));
    assert_eq!(problem("pbta 9000000d9", &[1, 1]), over(Limit::Dice, 3));
    assert_eq!(problem("dnd", &[1]), over(Limit::Sides, 12));
    assert_eq!(problem("pbta # a long comment", &[]), over(Limit::CommandCharacters, 20));
    assert_eq!(problem("pbta", &[1; 3]), Some(Problem::FacesLeftOver(1)));
    for text in ["dnd 1000d1000", "fate d1000000000000000"] {
        let error = odds_within(&read(text).unwrap(), Limits::default()).err().unwrap();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("modifier"), "{error}");
        say_in_every_language(&error.phrase());
    }
}

#[test]
fn any_text_ends_in_a_result_or_in_an_error_that_points_into_it() {
    let pieces = "+ - d 0 1 7 100 2d6 2305843009213693951 9223372036854775807 , # ` vs dc adv from push willpower y é − ＋ １ … “ 🎲";
    let pieces: Vec<_> = pieces.split(' ').chain([" ", " ", "\n", "\u{a0}", "\u{200b}", "\0"]).collect();
    let rolls: Vec<_> = cases().map(|case| case["input"].as_str().unwrap().to_owned()).collect();
    let (mut random, mut dice, mut limits) =
        (StdRng::seed_from_u64(1), Fair::from_seed(Seed([1; 32])), Limits::default());
    (limits.dice, limits.work) = (500, 100_000);
    let mut rolled = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = rolls.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=text.len());
            text.splice(
                start..text.len().min(start + random.random_range(0..3)),
                pieces.choose(&mut random).unwrap().chars(),
            );
        }
        let text: String = text.into_iter().collect();
        // A line break may start a second roll, which is no game's.
        if game_at(&text).is_none() || read_within(&text, limits).is_ok_and(|plan| plan.rolls().count() > 1) {
            continue;
        }
        match read_within(&text, limits).and_then(|plan| Ok((roll(&plan, &mut dice, limits)?, plan))) {
            Ok((played, plan)) => {
                rolled += 1;
                played.verdict.iter().for_each(say_in_every_language);
                assert!(
                    rolled % 20 != 0
                        || odds_within(&plan, limits).err().is_none_or(|error| error.kind() == ErrorKind::Limit)
                );
            }
            Err(error) => {
                assert!(text.get(error.span()).is_some() && error.to_string().len() < 300, "{text:?}: {error}")
            }
        }
    }
    assert!(rolled > 500, "only {rolled} of the rolls were made");
}
