//! The whole way from a text to its plan, with macros, a sheet and games all in scope.

use dicegate_engine::games::{Band, Game, Games};
use dicegate_engine::macros::{Macro, Macros};
use dicegate_engine::sheets::{Sheet, Statistic, Template};
use dicegate_engine::words::{Language, Phrase};
use dicegate_engine::{
    Budget, Dictated, Fair, Limit, Limits, Plan, Planned, Prefix, Refused, Request, Seed, Setup, SheetState, TypedRoll,
    plan,
};
use proptest::prelude::*;

fn planned(text: &str) -> Result<Planned, Refused> {
    let macros = [
        ("s", "sword"),
        ("buffs", "bless guide"),
        ("sword", "1d8+3"),
        ("bless", "+1d4"),
        ("guide", "+1d6"),
        ("half", "2"),
        ("hit {n}", "1d20+{n}"),
        ("orc", "ac 15"),
        ("faim", "hunger"),
        ("pool", "2y"),
        ("versus {n}", "vs {n}"),
    ]
    .map(|(name, roll)| Macro::typed(name, roll));
    let macros = Macros::compile(&macros).unwrap();
    let mut games = Games::built_in().clone();
    let bands = vec![Band { from: Some(5), to: None, verdict: Phrase::text("Lucky") }];
    games.add(Game::with_bands("luck", "Luck", "{n}d6kh1", None, bands));
    let mut template = Template::default();
    template.set_statistic(Statistic::new("Sang froid")).unwrap();
    let mut sheet = Sheet::new(&template, None, &[]).unwrap();
    sheet.set(&template, &[("sang", 3.into())]).unwrap();
    let setup = Setup {
        macros: &[&macros],
        games: &games,
        template: &template,
        sheet: SheetState::Found(Some(&sheet)),
        dialect: None,
        rounding: Default::default(),
    };
    plan(&Request::Typed(TypedRoll::new(text, Prefix::Bang)), &setup, &mut Budget::new(Limits::default()))
}

fn ready(text: &str) -> Plan {
    match planned(text) {
        Ok(Planned::Ready(plan)) => *plan,
        other => panic!("{text}: {other:?}"),
    }
}

fn rolled(plan: &Plan, faces: &[i64]) -> String {
    plan.roll(&mut Dictated::new(faces), &mut Budget::new(Limits::default())).unwrap().to_string()
}

fn refusal(text: &str) -> String {
    planned(text).unwrap_err().problem().to_string()
}

#[test]
fn macros_sheets_games_and_dialects_agree_on_where_the_comment_starts() {
    for (text, heading, comment) in [
        ("1d20+5, sword swing", "1d20+5", "sword swing"),
        ("1d20+5, knife swing", "1d20+5", "knife swing"),
        ("1d20+5, sword", "1d20+5, 1d8+3", ""),
        ("1d20+5, hit 2", "1d20+5, 1d20+2", ""),
        ("1d20; hit 2 the sword", "1d20; 1d20+2", "the sword"),
        ("kraken 1d20//bless", "1d20", "bless"),
        ("kraken 1d20//sword", "1d20", "sword"),
        ("kraken 1d20 // bless\n+ sword", "1d20 + 1d8+3", "bless"),
        ("avrae 1d20 // half", "1d20 // 2", ""),
        ("1d20//half", "1d20//2", ""),
        ("1d20 [ bless ]", "1d20", "bless"),
        ("1d20 ‟bless” bless", "1d20", "‟bless” bless"),
        ("1d20 adv bless", "1d20 +1d4 adv", ""),
        ("1d20 @Bob bless", "1d20", "@Bob bless"),
        ("sword#bless", "1d8+3", "bless"),
        ("2#sword", "2#1d8+3", ""),
        ("2d6>=7#climb", "2d6>=7", "climb"),
        ("1d20+$sang froid costs $gold", "1d20+3", "costs $gold"),
        ("dnd +5 bless sneaking, bless $gold", "dnd +5 +1d4", "sneaking, bless $gold"),
        ("dnd +$sang froid adv, sword swing", "dnd +3 adv", "sword swing"),
        ("blades 3 sneaking", "blades 3", "sneaking"),
        ("blades half sneaking.", "blades 2", "sneaking."),
        ("luck 3 sneaking", "3d6kh1", "sneaking"),
        ("genesys 2g 1p sneaking by", "genesys 2g 1p", "sneaking by"),
        ("dnd +5 orc", "dnd +5 ac 15", ""),
        ("dnd +5 versus 15", "dnd +5 vs 15", ""),
        ("dnd +5 buffs", "dnd +5 +1d4 +1d6", ""),
        ("dnd +5, sword swing", "dnd +5", "sword swing"),
        ("vtm 5 faim 2 feeding", "vtm 5 hunger 2", "feeding"),
        ("genesys 1p pool", "genesys 1p 2y", ""),
        ("luck 3 half", "3d6kh1+2", ""),
        ("luck 3 sword", "3d6kh1+1d8+3", ""),
        ("1d20 buffs", "1d20 +1d4 +1d6", ""),
        ("kraken 1d20 buffs", "1d20 +1d4 +1d6", ""),
        ("1d20, sword adv", "1d20, 1d8+3 adv", ""),
        ("luck 3 adv bless", "3d6kh1 +1d4 adv", ""),
        ("1d20, s swing", "1d20", "s swing"),
        ("hit 2 /* x */ bless", "1d20+2 +1d4", "x"),
    ] {
        let plan = ready(text);
        assert_eq!((plan.heading(), plan.comment().unwrap_or_default()), (heading, comment), "{text}");
    }
}

#[test]
fn a_game_takes_a_modifier_of_any_notation() {
    for (text, faces, line) in [
        ("dnd +2d4kh1", &[10, 1, 3][..], "dnd +2d4kh1 → [10] + 2d4kh1 [~1~, 3] = 13"),
        ("dnd +(2*3)dc16", &[10], "dnd +(2*3)dc16 → [10] + (2 * 3) = 16: Success"),
        ("pbta 2 - 1d4 + 1", &[3, 4, 2], "pbta 2 - 1d4 + 1 → [3, 4] - 1d4 [2] + 3 = 8: Weak hit"),
        ("luck 2 +2d4kh1", &[1, 2, 1, 3], "2d6kh1 [~1~, 2] + 2d4kh1 [~1~, 3] = 5: Lucky"),
    ] {
        assert_eq!(rolled(&ready(text), faces), line);
    }
    for text in ["dnd +1d20>=15", "dnd +5>3"] {
        assert!(refusal(text).starts_with("the modifier must be one number"), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_games_bare_comment_hides_no_option() {
    for (text, words) in [
        ("dnd +5 avd", "`avd` is not an option"),
        ("dnd +5 advantage", "`advantage` is not an option"),
        ("blades 3 sneaking adv", "`adv` is not an option"),
        ("blades 3 resistance", "`resistance` is not an option"),
        ("vtm 5 thirst 2", "`thirst` is not an option"),
        ("dnd +5 stealth adv", "`adv` is an option"),
        ("dnd +5 stealth dc 15", "`dc` is an option"),
        ("dnd +5 [adv]", "`adv` is an option"),
        ("dnd +5[vs 15]", "`vs` is an option"),
        ("dnd +5 15", "`15` cannot be read"),
        ("genesys 2g by stealth", "`by` could be dice"),
    ] {
        assert!(refusal(text).starts_with(words), "{text}: {}", refusal(text));
    }
    assert_eq!(ready("dnd +5 # stealth adv").comment(), Some("stealth adv"));
    assert_eq!(ready("dnd +5 stealth vs the guard").comment(), Some("stealth vs the guard"));
    assert_eq!(ready("dnd +5 fire + 1d6").notices().count(), 1);
}

#[test]
fn a_reroll_is_completed_from_the_last_dice_once() {
    let thrown = |plan: &Plan, faces| {
        plan.thrown(&plan.roll(&mut Dictated::new(faces), &mut Budget::new(Limits::default())).unwrap())
    };
    let first = thrown(&ready("VTM 3+1 hunger 1 # bite from 2"), &[10, 3, 7, 2]).unwrap();
    let reroll = |text| match planned(text) {
        Ok(Planned::Reroll(reroll)) => Plan::reroll(&reroll, &first),
        other => panic!("{text}: {other:?}"),
    };
    assert_eq!(reroll("vtm willpower").unwrap().comment(), Some("bite from 2"));
    let second = reroll("Vtm Willpower 10， 3 #again").unwrap();
    assert_eq!((second.comment(), second.is_reroll()), (Some("again"), true));
    assert_eq!(
        rolled(&second, &[6, 6]),
        "VTM 3+1 hunger 1 willpower 10,3 → [~10~, 6✓, ~3~, 6✓, 7✓] hunger [2] = 3: Success"
    );
    assert!(thrown(&second, &[6, 6]).is_none() && thrown(&ready("wod 1 willpower"), &[2]).is_none());
    assert!(reroll("vtm willpower 9").unwrap_err().problem().to_string().contains('9'));
    for text in ["vtm 3 willpower", "vtm willpower vs 2", "wod willpower", "yze", "yze pushed"] {
        assert!(planned(text).is_err(), "{text}");
    }
}

#[test]
fn a_long_explosion_is_cut_short_in_the_players_language() {
    let plan = ready("kraken 1d2!!");
    let faces = [&[2; 27][..], &[1]].concat();
    let outcome = plan.roll(&mut Dictated::new(&faces), &mut Budget::new(Limits::default())).unwrap();
    let (_, die) = outcome.dice().next().unwrap();
    assert!(die.say(Language::English).ends_with("+… 8 more)") && die.say(Language::French).ends_with("+… 8 de plus)"));
}

#[test]
fn rolls_of_every_kind_draw_on_one_budget_and_name_its_whole_limit() {
    let mut limits = Limits::default();
    limits.dice = 7;
    let mut budget = Budget::new(limits);
    let mut roll = |text| ready(text).roll(&mut Fair::from_seed(Seed([1; 32])), &mut budget).map(drop);
    assert_eq!(["2d6+$sang froid", "pbta +1d4", "luck 2"].map(&mut roll), [Ok(()), Ok(()), Ok(())]);
    assert_eq!(*roll("dnd").unwrap_err().problem(), dicegate_engine::Problem::Limit { limit: Limit::Dice, most: 7 });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_comment_changes_a_roll_whatever_names_are_in_it(
        roll in prop::sample::select(&["1d20+5", "sword", "2d6>=7", "1d20 bless", "4d6kh3+$sang froid", "hit 2", "dnd +5 adv", "blades 3", "luck 2", "2#sword"][..]),
        opening in prop::sample::select(&[" # ", " #", "#", " // ", " with ", ", with "][..]),
        words in prop::collection::vec(prop::sample::select(&["sword", "bless", "half", "$sang", "$gold", "é", "luck", "[bless]"][..]), 1..4),
    ) {
        // An argument that is a word takes the comma.
        prop_assume!(!roll.starts_with("hit") || opening.starts_with(" #"));
        let comment = words.join(" ");
        let commented = ready(&format!("{roll}{opening}{comment}"));
        let line = |plan: &Plan| plan.roll(&mut Fair::from_seed(Seed([1; 32])), &mut Budget::new(Limits::default())).unwrap().to_string();
        prop_assert_eq!(line(&commented), line(&ready(roll)));
        prop_assert!(commented.comment().is_some_and(|kept| kept.ends_with(&comment)), "{:?}", commented.comment());
    }
}

#[test]
fn a_sign_that_touches_the_roll_is_not_taken_for_a_comment() {
    let read = |text| dicegate_engine::Reader::default().read(text);
    for text in [r"1d8\*2", r"2\*1d6\*3", r"1d8\+2", "2d6//-2"] {
        assert!(read(text).map_or(true, |roll| roll.comment().is_none()), "{text}");
    }
    assert_eq!(read(r"1d8 \ +5 to hit").unwrap().comment(), Some("+5 to hit"));
}
