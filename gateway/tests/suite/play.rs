//! What the console can show of play: the operator's own additions, and rolls in a sentence.

use crate::cli::run;
use crate::support::daemon::Daemon;
use crate::support::scene::{expect, whole_reply};

const HOUSE: &str = r#"
[defaults]
dialect = "roll20"
lang = "fr"
[[macros]]
pattern = "pool {n}"
replacement = "{n}d1>1"
[systems.flat]
roll = "2d1"
[systems.luck]

roll = "{n}d1"
verdicts = [{ from = 3, text = "Lucky", fr = "Veinard" }, { to = 1, text = "Poor" }]
"#;

#[tokio::test]
async fn the_operator_sets_defaults_macros_and_systems() {
    expect(
        HOUSE,
        &[
            ("pool 2", "§(2 à 1 ou plus) = 2"),
            ("!luck 1+1 +1 # fer à cheval", "🎲 mira, fer à cheval : 2d1 [1, 1] + 1 = 3 : Veinard"),
            ("lang en", "§saved§"),
            ("luck 2", "§= 2"),
            ("luck", "§write `luck N [MOD]`."),
            ("odds luck 1 +1d2", "§Lucky 50%, no verdict 50%§"),
            ("systems", "§`flat`, `luck`, `dnd` D&D 5e, §"),
            ("macro operator rm 0", "§can only be listed here."),
            ("macro my add luck 7d1", "§saved§"),
            ("luck", "§= 7"),
        ],
    )
    .await;
    let ran = run(HOUSE, &["batch"], br#"{"input": "luck 1"}"#).await;
    assert!(ran.output.contains(r#""text":"Poor""#), "{ran:?}");
    for (wrong, right, cause) in [
        ("\"roll20\"", "\"elvish\"", "`defaults.dialect`"),
        ("{n}d1\"", "1d6+\"", "`systems.luck`"),
        ("systems.luck", "systems.odds", "`systems.odds`"),
        ("{n}d1>1", "1", "`macros`"),
    ] {
        let ran = run(&HOUSE.replace(wrong, right), &["check"], b"").await;
        assert!(ran.status == 78 && ran.errors.contains(cause), "{ran:?}");
    }
}

#[tokio::test]
async fn rolls_in_a_sentence_are_answered_only_where_asked_for() {
    expect(
        "",
        &[
            ("I swing [[2d1]]", ""),
            ("inline on", "§saved§"),
            ("I swing [[2d1[fire]+1]] at `[[1d1]]` [[it]]", "🎲 mira: I swing 3 at `[[1d1]]` [[it]]\n• fire: 2d1§= 3"),
            ("I swing [[1d20+]]", "§cannot roll§"),
            ("je frappe [2d1>1] fort", ""),
            ("dialect dicelette", "§saved§"),
            (
                "je frappe [2d1>1] puis [3d1] [note]",
                "🎲 mira: je frappe 2 success puis 3 [note]\n• 2d1 [1, 1] = 2 > 1: success\n• 3d1 [1, 1, 1] = 3",
            ),
            ("*2d1>1 je saute*", "🎲 mira, je saute: 2d1 [1, 1] = 2 > 1: success"),
            ("voir [note] et [2+3] et [1d20+]", ""),
            ("> cité [1d1]", ""),
            ("bonjour 1d20", ""),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_turn_stays_with_whoever_has_it_and_a_tie_goes_to_the_bonus() {
    expect(
        "",
        &[
            ("init next", "§the turn order is empty§"),
            ("init add Slow 3d1+2", "§place 1 of 1§"),
            ("init add Quick 1d1+4", "§place 1 of 2 in the turn order, the tie with Slow goes to the higher bonus)"),
            ("init next", "§round 1: Quick's turn§"),
            ("init next", "§round 1: Slow's turn§"),
            ("init add Goblin 2 9", "§Goblin 2§place 1 of 3§"),
            ("init", "§round 1: Goblin 2 (9), Quick (5), ▶ Slow (5)."),
            ("init rm slow", "§Slow is out of the turn order; round 2: Goblin 2's turn."),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_deck_gives_each_card_once_and_a_table_follows_its_weights() {
    let mut daemon = Daemon::ready("").await;
    let mut cards = std::collections::HashSet::new();
    for _ in 0..4 {
        let drawn = whole_reply(&mut daemon, "deck 13").await;
        cards.extend(drawn.split([':', '(']).nth(1).unwrap().split(',').map(|card| card.trim().to_owned()));
    }
    assert!(cards.len() == 52 && cards.contains("A♠") && cards.contains("10♦"));

    whole_reply(&mut daemon, "table add t 4: often | seldom").await;
    let mut seldom = 0;
    for _ in 0..100 {
        seldom += whole_reply(&mut daemon, "table t 10").await.matches("seldom").count();
    }
    // Seven standard deviations each way.
    assert!((112..=288).contains(&seldom), "{seldom}");
}

#[tokio::test]
async fn natural_ways_to_write_a_command_are_understood() {
    expect(
        "",
        &[
            ("macro add hit {bonus} 1d1+{bonus}", "§`hit {bonus}` → `1d1+{bonus}`."),
            ("macro add many rr 3 1d6", "§cannot run the command `rr`."),
            (
                "template stat Wis min=1 max=9, Str 1-8, Dex 2..7, Sang froid - 6",
                "§Wis (1 to 9), Str (1 to 8), Dex (2 to 7), Sang froid (up to 6).",
            ),
            ("char create Cy Twombly Wis 8", "§saved Cy Twombly§"),
            ("char create Bob Sang froid=2", "§saved Bob§"),
            ("char set Bob Wis=3", "§Bob: Wis 3§"),
            ("char rename Bob Robert", "§Robert§Bob§"),
            ("calc Wis*2 @robert", "§= 6"),
            ("char die Bow = 1d1+Wis", "§saved§"),
            ("rr 2 dbd bow", "§sum 18§"),
            ("init add Cy dbd bow", "§= 9 §"),
            ("init add Goblin D +30", "§Goblin D: 1d20 §"),
            ("init add Mira adv", "§Mira: 2d20kh1 §"),
            ("template formula Wis = 2+2", "§saved§"),
            ("char show", "§Wis 4§Wis (0) 8§"),
            ("rrr 2 1d1+14 DC15", "§2 of 2§"),
            ("rrr 2 dnd +5 ac 15 99", "§0 of 2 reach 99§dnd +5 ac 15 §"),
            ("odds 1d4 vs DC 3", "§higher 25%§"),
            ("odds 1d4 vs 1d6 vs 1d8", "§two rolls at a time."),
            ("table add \"wild magic\" 1-3: rain | 4:sun", "§2 entries§"),
            ("table show wild", "§rain (75%)§"),
            ("table wild magic 2", "§wild magic§"),
        ],
    )
    .await;
}

#[tokio::test]
async fn what_is_typed_around_a_macro_keeps_its_own_dialect() {
    expect(
        "",
        &[
            ("dialect kraken", "§saved§"),
            ("macro add best 3d1kh2", "§saved§as in §"),
            ("dialect roll20", "§saved§"),
            ("best+2d1>1", "§(2 at 1 or more)§= 4"),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_refusal_of_a_secret_roll_shows_no_die_and_no_macro() {
    expect(
        "",
        &[
            ("gm add", "§saved§"),
            ("blind (1d1-2000)d6", "🎲 mira: that secret roll failed as it was rolled; roll it openly to see why."),
            ("macro add trap 7d1+ False", "§: saved as§"),
            ("blind trap", "🎲 mira: that secret roll cannot be made: §"),
        ],
    )
    .await;
}

#[tokio::test]
async fn habits_from_other_tables_are_understood() {
    expect(
        "defaults.inline = true",
        &[
            ("/gmroll 2d1", "§= 2 (secret roll)"),
            ("/br 2d1", "§no game master§"),
            ("/gr is for growling", ""),
            ("I swing [[/r 1d1+5]]", "§I swing 6§"),
            ("!init add +30 Cave Ogre", "§Cave Ogre: 1d20 [§] + 30 = §"),
            ("!init n", "§round 1: Cave Ogre's turn."),
            ("!init add \"3 goblins\"", "§3 goblins: 1d20 [§"),
            ("!init add 3 Troll", "§, Troll: 1d20 [§] + 3 = §"),
            ("!1d20 # je lui dis bonjour", "§je lui dis bonjour: 1d20 [§"),
            ("!1d20 avantage", "§(with advantage)"),
            ("!macro add #axe 1d12", "§will never apply§"),
            ("!macro operator list", "§the operator has 0 macros.§"),
            ("!d+5", ""),
            ("!dialect kraken", "§saved§"),
            ("!d+5", "§d [§] + 5 = §"),
            ("!f", ""),
            ("!8ball", ""),
            ("!dialect avrae", "§saved§"),
            ("!r adv", "§1d20 [§(with advantage)"),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_operators_games_are_treated_as_the_built_in_ones() {
    expect(
        HOUSE,
        &[
            ("lang en", "§saved§"),
            ("rrr 2 luck 3 5", "§0 of 2§3d1 [1, 1, 1]§"),
            ("rrr 2 flat 4", "§0 of 2 reach 4, sum 4§"),
            ("macro add luck 1d4", "§saved§It takes the place of the game system §luck§"),
        ],
    )
    .await;
}

#[tokio::test]
async fn advantage_is_heard_in_any_letter_case_in_a_fight() {
    expect("", &[("!init add Di Adv", "§, Di: 2d20kh1 §"), ("!init add Bo DIS +2.", "§, Bo: 2d20kl1 [§] + 2 = §")])
        .await;
}

#[tokio::test]
async fn again_repeats_a_roll_whatever_prefixes_are_in_its_text() {
    expect(
        "",
        &[
            ("!prefix ?", "§saved§"),
            ("?1d1 then !1d6", "§then !1d6: 1d1 [1] = 1 (not rolled§)"),
            ("?again", "§then !1d6: 1d1 [1] = 1 §(again)§"),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_long_history_of_a_die_is_cut_in_the_channels_language() {
    expect("", &[("!lang fr", "§"), ("!kraken 30d50!!>1", "§ de plus§")]).await;
}
