//! The games that a table writes: in one line, and as a file.

use dicegate_engine::games::{Fault, Game, Games};
use dicegate_engine::words::Worded;
use dicegate_engine::{Budget, Dictated, ErrorKind, Fair, Limits, Plan, Reader, Refused, Seed};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{faces, rows, say_in_every_language};

const BRP: &str = "1d100 | <={skill}/5: Special | <={skill}: Success | else: Failure";

fn budget() -> Budget {
    Budget::new(Limits::default())
}

fn of_line(line: &str) -> Result<Game, Fault> {
    Game::of_line("own", line, None, &mut budget())
}

fn plan(game: &Game, text: &str) -> Result<Plan, Refused> {
    let mut games = Games::built_in().clone();
    games.add(game.clone());
    Plan::read(text, &games, Reader::default())
}

fn rolled(game: &Game, text: &str, dice: &str) -> String {
    let plan = plan(game, text).unwrap_or_else(|refused| panic!("{text}: {}", refused.problem()));
    plan.roll(&mut Dictated::new(&faces(dice)), &mut budget()).unwrap().to_string()
}

/// The game's line with `¦` for its bars, a roll, its faces, and its result.
const LINES: &str = "
    1d100 ¦ <={skill}/5: Special ¦ <={skill}: Success ¦ else: Failure | own 45+20 | 13 | own 45+20 → 1d100 [13] = 13: Special
    1d100 ¦ <={skill}/5: Special ¦ <={skill}: Success | OWN 45 + 20 # Spot | 14 | OWN 45 + 20 → 1d100 [14] = 14: Success
    1d100 ¦ <={skill}: Success | own 45 +10 | 55 | own 45 +10 → 1d100 [55] = 55: Success
    1d100 ¦ <={skill}: Success ¦ else: Failure | own 45 -10 | 36 | own 45 -10 → 1d100 [36] = 36: Failure
    1d100 ¦ <={skill}: Success | own 45 +1d4 | 44 2 | own 45 +1d4 → 1d100 [44] + 1d4 [2] = 46
    1d20 ¦ >={dc}: Hit ¦ else: Miss | own 15 3 | 12 | own 15 +3 → 1d20 [12] + 3 = 15: Hit
    1d20 ¦ >={dc}: Hit ¦ else: Miss | own 15 +3 adv | 2 12 | own 15 +3 adv → 1d20 [~2~, 12] + 3 = 15: Hit
    {n}d6 ¦ >{vs}: Over ¦ else: Under | own 2 7 | 3 5 | own 2 7 → 2d6 [3, 5] = 8: Over
    {n}d6 ¦ 2: Two ¦ else: Other | own 1 + 1 | 1 | 1d6 [1] + 1 = 2: Two
    2d6+{stat} ¦ 6-: Miss ¦ 7..9: Weak ¦ 10+: Strong | own -1 | 3 4 | 2d6 [3, 4] + (-1) = 6: Miss
    4dF ¦ -4--1: Low ¦ 0: Even ¦ else: High | own | -1 0 0 0 | 4dF [-1, 0, 0, 0] = -1: Low
    1d20 ¦ {low}-{high}: In ¦ else: Out | own 5 10 | 10 | own 5 10 → 1d20 [10] = 10: In
    1d20 ¦ <={skill}-5: Well ¦ else: So | own 12 | 7 | own 12 → 1d20 [7] = 7: Well
    1d6 ¦ ≥4: Hit: {total} ¦ sinon: Raté | own | 5 | 1d6 [5] = 5: Hit: 5
    1d6 ¦ 1-6: \"a\" \\n b = [c] # d | own | 5 | 1d6 [5] = 5: \"a\" \\n b = [c] # d
";

#[test]
fn a_game_in_one_line_judges_its_total_and_so_does_its_file() {
    for [line, roll, dice, result] in rows(LINES) {
        let game = of_line(&line.replace('¦', "|")).unwrap_or_else(|fault| panic!("{line}: {fault}"));
        assert_eq!(rolled(&game, roll, dice), result);
        assert_eq!(rolled(&Game::load(game.source(), &mut budget()).unwrap(), roll, dice), result);
        say_in_every_language(&game.help());
    }
}

#[test]
fn a_game_in_one_line_has_exact_odds_and_asks_for_its_arguments() {
    let game = of_line(BRP).unwrap();
    let odds = plan(&game, "own 45+20").unwrap().odds(&mut Dictated::new(&[]), &mut budget()).unwrap();
    let verdicts: Vec<_> = odds.game_verdicts().iter().map(|(words, chance)| format!("{words} {chance:.6}")).collect();
    assert_eq!(verdicts, ["Special 0.130000", "Success 0.520000", "Failure 0.350000"]);
    assert_eq!(
        plan(&game, "own").unwrap_err().problem().to_string(),
        "`SKILL` takes a number; write `own SKILL [MOD]`"
    );
}

const FAULTY_LINES: &str = "
    2d6 | a game needs a roll and then its verdicts
    2d6 ¦ 7-9 Weak | `7-9 Weak` needs a test, a colon and a verdict
    2d6 ¦ high: Good | `high` is no test
    2d6 ¦ 9-7: Weak | the range `9-7` runs backwards
    2d6 ¦ 7+: Weak ¦ 10+: Strong | `10+` would never apply
    2d6 ¦ else: Miss ¦ 10+: Hit | `10+` would never apply
    2d6+ ¦ else: Miss | `own` cannot be rolled
    1d6!>0 ¦ else: Miss | `own` cannot be rolled
    2d6 luck ¦ else: Miss | ends in a comment
    2d6 ¦ <{n}/0: Miss | divides by zero
    2d6 ¦ else: {margin} | nothing is called `margin`
";

#[test]
fn a_faulty_line_is_refused_with_its_fix() {
    for [line, message] in rows(FAULTY_LINES) {
        let fault = of_line(&line.replace('¦', "|")).expect_err(line);
        assert!(fault.to_string().contains(message) && fault.line.is_none(), "{line}: {fault}");
        say_in_every_language(&fault.phrase());
    }
    for name in ["d20", "x", "my game", "8ball"] {
        assert!(Game::of_line(name, BRP, None, &mut budget()).is_err(), "{name}");
    }
}

/// What follows the name, with `¦` for a line's end; the line that is at fault; and a part of the message.
const FAULTY_FILES: &str = r#"
    title = "Mine | 2 | this is not TOML
    titel = "Mine" | 2 | write `title`
    title = "Mine" | 1 | either a `roll` or groups of dice
    [dice.one]¦sides = 6¦label = " " | 4 | `label` is empty
    [dice.one]¦count = 2 | 2 | add a line such as `sides = 6`
    [dice.one]¦sides = 6¦[values]¦success = "totl > 3" | 5 | write `total`
    [dice.one]¦sides = 6¦[values]¦a = "b"¦b = "a + 1" | 6 | depends on itself
    [dice.one]¦sides = 6¦[values]¦a = "1 < one < 4" | 5 | one comparison cannot follow another
    [dice.one]¦sides = 6¦[values]¦a = "one + 1d4" | 5 | a formula rolls no dice
    [dice.one]¦sides = 6¦[values]¦a = "(one" | 5 | ends too soon
    [dice.one]¦sides = 6¦[dice.two]¦sides = 6 | 2 | the total is not clear
    [dice.one]¦count = "two"¦sides = 6¦[dice.two]¦sides = 6¦[values]¦total = "one" | 3 | before `two` is counted
    [dice.one]¦sides = 6¦[verdict]¦a = [{ if = "face > 3", en = "High" }] | 5 | is not about one die
    [dice.one]¦sides = 6¦[verdict]¦a = [¦{ en = "A" },¦{ en = "B" }] | 7 | would never apply
    [dice.one]¦sides = 6¦[verdict]¦a = []¦b = []¦c = []¦d = []¦e = [] | 9 | has room for 4
    [arguments]¦mod = { type = "modifier" }¦[dice.one]¦sides = 6¦[values]¦total = "one" | 7 | add `+ mod`
    [options]¦edge = { min = 3, max = 1 }¦[dice.one]¦sides = 6 | 3 | no number is from 3 to 1
    [dice.one]¦sides = 6¦explode = "face > 0" | 4 | the roll never ends
    [options]¦wild = {}¦[dice.one]¦sides = 6¦compound = "wild" | 6 | the roll never ends
    [dice.one]¦sides = 6¦[values]¦total = "pow(one + 1, 99)" | 5 | too large
    [dice.one]¦sides = 6¦[values]¦total = "one / (one - one)" | 5 | divides by zero
    [dice.one]¦sides = 6¦count = 1000000000 | 2 | limit
    [dice.one]¦sides = 0 | 2 | at least one side
    [dice.one]¦sides = 6¦[examples]¦"" = { faces = [3], total = 4 } | 5 | gives the total 3
    [dice.one]¦sides = 6¦[examples]¦"" = { faces = [7] } | 5 | mend or remove the example
"#;

#[test]
fn a_faulty_file_is_refused_with_its_line_and_its_fix() {
    for [rest, line, message] in rows(FAULTY_FILES) {
        let fault = Game::load(&format!("name = \"own\"\n{}", rest.replace('¦', "\n")), &mut budget()).expect_err(rest);
        assert!(fault.to_string().contains(message), "{rest}: {fault}");
        assert_eq!(fault.line, line.parse().ok(), "{rest}: {fault}");
        say_in_every_language(&fault.phrase());
    }
}

#[test]
fn formulas_that_grow_without_bound_are_refused() {
    let doubling: String = (1..50).map(|level| format!("v{level} = \"v{0} + v{0}\"\n", level - 1)).collect();
    let nested = format!("a = \"{}1{}\"", "(".repeat(400), ")".repeat(400));
    for values in [format!("v0 = \"one\"\n{doubling}"), nested] {
        let file = format!("name = \"own\"\n[dice.one]\nsides = 6\n[values]\n{values}");
        assert!(Game::load(&file, &mut budget()).unwrap_err().to_string().contains("too long"));
    }
    let long = format!("name = \"own\"\nroll = \"1d6\"\n{}", "# …\n".repeat(Game::LONGEST_FILE));
    assert!(Game::load(&long, &mut budget()).unwrap_err().to_string().contains("at most 32,000 bytes"));
}

#[test]
fn the_odds_of_any_game_pay_from_the_budget() {
    let mut little = Limits::default();
    little.odds_work = 5_000_000;
    for dice in [
        "sides = 1000000000000",
        "count = 5000\nsides = 100",
        "count = 300\nsides = 100\nkeep = \"position < 150\"",
        "sides = 1000\nexplode = \"face > 1\"",
        "sides = 1000\ncompound = \"face > 1\"",
    ] {
        let game = Game::load(&format!("name = \"own\"\n[dice.one]\n{dice}"), &mut budget()).unwrap();
        let odds = plan(&game, "own").unwrap().odds(&mut Dictated::new(&[]), &mut Budget::new(little));
        assert_eq!(odds.unwrap_err().problem().kind(), ErrorKind::Limit, "{dice}");
    }
}

#[test]
fn a_die_that_was_added_can_be_kept_from_exploding() {
    for key in ["explode", "compound"] {
        let file = format!("name = 'own'\n[dice.one]\nsides = 6\n{key} = 'face == 6 and not added'");
        let game = Game::load(&file, &mut budget()).unwrap();
        assert_eq!(rolled(&game, "own", "6 6"), "own → [6!, 6] = 12");
        let odds = plan(&game, "own").unwrap().odds(&mut Dictated::new(&[]), &mut budget()).unwrap();
        assert!((odds.totals()[0].mean() - 3.5 * 7.0 / 6.0).abs() < 1e-12, "{key}");
    }
}

#[test]
fn a_file_as_editors_and_phones_save_it_is_the_same_game() {
    let clean = "name = \"own\"\n[dice.one]\nsides = 6\n[verdict]\na = [{ if = \"one > 3\", fr = \"Dé haut\" }]\n";
    let curled = clean.replace("= \"", "= “").replace('"', "”");
    let saved = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(" = ", "\u{a0}= "),
        clean.replace("name", "Name").replace("sides", "Sides"),
        clean.replace("one > 3", "ｏｎｅ – 1 > 2"),
        curled,
    ];
    for file in saved {
        let game = Game::load(&file, &mut budget()).unwrap_or_else(|fault| panic!("{file:?}: {fault}"));
        assert_eq!(rolled(&game, "own", "5"), "own → [5] = 5: Dé haut");
    }
}

#[test]
fn a_tables_game_hides_a_built_in_one() {
    let file = Games::built_in().named("pbta").unwrap().source().replace("Weak hit", "Yes, but");
    let game = Game::load(&file, &mut budget()).unwrap();
    assert_eq!(rolled(&game, "pbta", "3 4"), "pbta → [3, 4] = 7: Yes, but");
    let mut games = Games::built_in().clone();
    games.add(game);
    assert_eq!(games.all().count(), Games::built_in().all().count());
}

#[test]
fn dice_that_were_stored_can_be_pushed_unless_they_no_longer_fit() {
    let file = "name = 'own'\narguments.mod.type = 'modifier'\noptions.push.type = 'push'
        dice.two = { count = 2, sides = 6, push = 'face < 4' }";
    let mut games = Games::built_in().clone();
    games.add(Game::load(file, &mut budget()).unwrap());
    let read = |text: &str| Plan::read(text, &games, Reader::default()).unwrap();
    let first = read("own +1d4 # climb");
    let thrown = first.thrown(&first.roll(&mut Dictated::new(&[1, 5, 2]), &mut budget()).unwrap()).unwrap();
    let push = |faces: &[i64]| {
        Plan::reroll(&games.reroll_in("own push").unwrap(), &read(&thrown.text()).fallen(faces.to_vec()).unwrap())
    };
    let pushed = push(thrown.faces()).unwrap();
    let outcome = pushed.roll(&mut Dictated::new(&[6, 3]), &mut budget()).unwrap();
    assert_eq!(outcome.to_string(), "own +1d4 push → [~1~, 6, 5] + 1d4 [3] = 14");
    assert_eq!(pushed.comment(), Some("climb"));
    assert!(push(&[1, 5, 2]).is_err() && push(&[1, 7]).is_err());
}

#[test]
fn any_change_to_a_file_ends_in_a_game_or_in_a_fault_within_it() {
    let pieces = [
        "0",
        "1",
        "-1",
        "99999999999",
        "face",
        "total",
        "none",
        "position",
        "+",
        "*",
        "/",
        "(",
        ")",
        "\"",
        "{",
        "}",
        "[",
        "]",
        "\n",
        "=",
        "é",
        " and ",
        "pow(9, 19)",
        "",
    ];
    let games: Vec<_> = Games::built_in().all().collect();
    let (mut random, mut dice) = (StdRng::seed_from_u64(1), Fair::from_seed(Seed([1; 32])));
    let mut limits = Limits::default();
    (limits.work, limits.odds_work) = (2_000_000, 2_000_000);
    let mut loaded = 0;
    for _ in 0..3_000 {
        let source = games.choose(&mut random).unwrap().source().split("[examples]").next().unwrap();
        let mut words: Vec<_> = source.split_inclusive([' ', '"']).map(str::to_owned).collect();
        let at = random.random_range(0..words.len());
        let end = words[at].pop().unwrap();
        words[at] = format!("{}{end}", pieces.choose(&mut random).unwrap());
        let file = words.concat();
        match Game::load(&file, &mut Budget::new(limits)) {
            Ok(game) => {
                loaded += 1;
                let Ok(plan) = plan(&game, &game.example()) else { continue };
                let outcome = plan.roll(&mut dice, &mut Budget::new(limits));
                outcome.iter().filter_map(|outcome| outcome.game_verdict()).for_each(say_in_every_language);
                if let Ok(odds) = plan.odds(&mut dice, &mut Budget::new(limits)) {
                    assert!((odds.totals()[0].chance(|_| true) - 1.0).abs() < 1e-9, "{file}");
                }
            }
            Err(fault) => assert!(fault.line.is_none_or(|line| line <= file.lines().count() + 1), "{file}: {fault}"),
        }
    }
    assert!(loaded > 300, "only {loaded} of the files loaded");
}
