//! Each limit just under and just over, in a process whose memory and processor time the system caps.

use crate::cli::Ran;
use crate::support::daemon::{Daemon, capped_dicegate};
use crate::support::scene::{expect, expect_of, fits};
use crate::support::{Seat, soon};

/// Imports a file on the command line, and waits until the daemon has seen the change.
async fn import(daemon: &Daemon, file: &str) -> Ran {
    std::fs::write(daemon.folder.path().join("file"), file).unwrap();
    let mut command = capped_dicegate(daemon.folder.path());
    soon("the import", command.args(["import", "--into", "console", "file"]).output()).await.unwrap().into()
}

fn macros(count: usize) -> String {
    let each: Vec<_> = (0..count).map(|id| format!(r#"{{"pattern": "m{id}x", "cmd": "{id}"}}"#)).collect();
    format!("[{}]", each.join(","))
}

fn sheets(count: usize, user: fn(usize) -> String) -> String {
    let rows: String = (0..count).map(|id| format!("{};Hero {id};1\n", user(id))).collect();
    format!("user;charName;Force\n{rows}")
}

#[tokio::test]
async fn the_default_limits_on_a_roll_hold_at_their_edges() {
    let nested = |levels: usize| format!("{}d1{}", "(".repeat(levels), ")".repeat(levels));
    expect(
        "",
        &[
            ("1000000d1", "§= 1000000"),
            ("1000001d1", "§limit of 1,000,000 dice in a command."),
            ("500000d1ro", "§= 500000"),
            ("500001d1ro", "§limit of 1,000,000 dice in a command."),
            ("d1000000000000000*0", "§= 0"),
            ("d1000000000000001*0", "§limit of 1,000,000,000,000,000 sides on a die."),
            (&nested(64), "§= 1"),
            (&nested(65), "§limit of 64 levels of nesting."),
            ("rr 100 d1", "§100 rolls, sum 100§"),
            ("rr 101 d1", "§limit of 100 repeats in a command."),
            (&format!("macro add long {}1", "1+".repeat(1_599)), "§saved§"),
            ("long+long+long+long+long", "§ 8000"),
            ("long+long+long+long+long+1", "§limit of 16,000 characters in a command after macros."),
            (&format!("diceparser 500L[{}]", "x".repeat(1_900)), "§xxx§"),
            (&format!("diceparser 500L[{}]", "x".repeat(2_001)), "§limit of 1,000,000 bytes of text in a result."),
            ("diceparser 1000000d1s", "§= 1000000"),
            ("diceparser 1000000d1s;$1s", "§limit of 50,000,000 steps of work in a command."),
        ],
    )
    .await;
}

/// The allocator keeps much of what a thread has freed, so each new thread would add to the last.
#[tokio::test]
async fn the_heaviest_rolls_fit_under_the_caps_however_often_they_come() {
    let heaviest = [
        ("500000d1ro", "§= 500000"),
        ("diceparser 1000000d1s;$1s", "§limit of 50,000,000 steps of work in a command."),
        ("400000d1s", "§= 400000"),
    ];
    expect("", &heaviest.repeat(8)).await;
}

#[tokio::test]
async fn the_default_limits_on_what_is_stored_hold_at_their_edges() {
    let mut daemon = Daemon::capped("").await;
    let padded =
        |bytes: usize| format!("[]{}", " ".repeat(bytes - 2)).replacen("[]", &macros(1), 1)[..bytes].to_owned();
    expect_of(&mut daemon, &[("template stat Force", "§saved§")]).await;
    for (file, status, expected) in [
        (padded(5_000_000), 0, "saved 1 macro"),
        (padded(5_000_001), 1, "limit of 5000000 bytes"),
        (macros(501), 1, "limit of 500 macros"),
        (macros(500), 0, "saved 500 macros"),
        (sheets(101, |_| "console".into()), 1, "limit of 100 sheets"),
        (sheets(100, |_| "console".into()), 0, "saved 100 sheets"),
    ] {
        let ran = import(&daemon, &file).await;
        assert!(ran.status == status && format!("{}{}", ran.output, ran.errors).contains(expected), "{ran:?}");
    }
    for table in 1..100 {
        expect_of(&mut daemon, &[(&format!("table add t{table} x"), "§saved§")]).await;
    }
    expect_of(
        &mut daemon,
        &[
            ("m499x", "§: 499"),
            ("macro add more 1", "§limit of 500 macros§"),
            ("char create More", "§limit of 100 sheets§"),
            (&format!("table add last {}", ["x"; 200].join("|")), "§`last` has 200 entries.\n• x 0.5%, §"),
            ("table add last x", "§limit of 200 entries§"),
            ("table add more x", "§limit of 100 tables§"),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_heaviest_odds_end_within_the_caps() {
    let mut daemon = Daemon::capped("").await;
    let reply = daemon.ask("odds 1000d1000kh500 vs 1000000d1000000").await;
    assert!(fits("§limit of 2,000,000,000 steps of work for one set of odds§", &reply), "{reply}");
}

#[tokio::test]
async fn two_rolls_that_are_compared_share_the_work_for_odds() {
    let mut daemon = Daemon::capped("limits.odds_work = 20_000_000").await;
    let mut simulated = async |typed: &str| {
        daemon.say(typed).await;
        loop {
            if let Some((_, rest)) = daemon.hear().await.split_once("simulated with ") {
                return rest.split(' ').next().unwrap().replace(',', "").parse::<f64>().unwrap();
            }
        }
    };
    let (alone, each) = (simulated("odds 100d1000kh50").await, simulated("odds 100d1000kh50 vs 100d1000kh50").await);
    assert!((0.3..0.6).contains(&(each / alone)), "{each} of {alone}");
}

/// One call of `yy` takes about a third of the work that is allowed here.
#[tokio::test]
async fn macros_spend_one_budget_over_all_the_rolls_of_a_command() {
    let over = "§limit of 100,000 steps of work in a command.";
    expect(
        "limits.work = 100_000\ndefaults.inline = true",
        &[
            (&format!("macro add yy {}1", "1+".repeat(900)), "§saved§"),
            ("so [[yy]] and [[yy]]", "§so 901 and 901§"),
            ("so [[yy]] [[yy]] [[yy]] [[yy]]", over),
            ("table add one [[yy]]", "§saved§"),
            ("table one 2", "§901§901§"),
            ("table one 4", over),
            ("table add four [[yy]] | [[yy]] | [[yy]] | [[yy]]", over),
            ("diceparser 3000d1s", "§= 3000"),
            ("diceparser yy+yy;3000d1s", over),
        ],
    )
    .await;
}

/// With a budget for each pair of brackets, this would pass the cap on processor time many times over.
#[tokio::test]
async fn brackets_that_hold_no_roll_are_within_the_budget_too() {
    expect(
        "[defaults]\ninline = true\ndialect = \"dicelette\"",
        &[
            (&format!("macro add yy {}", "a".repeat(3_900)), "§saved§"),
            ("macro add \"(a{1,30}){1,60}[^a]{2}\" x True", "§saved§"),
            (&format!("so {}", "[yy]".repeat(100)), "§limit of 50,000,000 steps of work in a command."),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_sheets_of_a_crowded_place_are_within_the_budget() {
    let mut daemon = Daemon::capped("limits.work = 100_000\ndefaults.inline = true").await;
    expect_of(&mut daemon, &[("template stat Force", "§saved§")]).await;
    assert_eq!(import(&daemon, &sheets(400, |id| format!("{}", 1_000 + id))).await.status, 0);
    expect_of(&mut daemon, &[("char give \"Hero 7\" me", "§"), ("char rename Bob character:Hero 7", "§Bob§")]).await;
    expect_of(
        &mut daemon,
        &[
            (&format!("so {}", "[[d1+$force @Bob]]".repeat(3)), "§so §2§"),
            (&format!("so {}", "[[d1+$force @Bob]]".repeat(6)), "§limit of 100,000 steps of work in a command."),
            // Each sheet takes 25 steps for each byte of the names.
            ("template stat Abcdef", "§400 sheets§limit of 100,000 steps§"),
            ("template stat Abcde", "§saved§"),
            ("template roll 1d20+$", "§saved§"),
        ],
    )
    .await;
}

/// For 100 sheets, the names take 5,000 steps, and each byte of the formula 3,300.
#[tokio::test]
async fn formulas_count_toward_the_work_of_a_templates_change() {
    let mut daemon = Daemon::capped("limits.work = 100_000").await;
    expect_of(&mut daemon, &[("template stat F", "§saved§")]).await;
    assert_eq!(import(&daemon, &sheets(100, |id| format!("{id}")).replace("Force", "F")).await.status, 0);
    let formula = |bytes: usize| format!("template formula G = {}1{}", "F+".repeat(13), "0".repeat(bytes - 27));
    expect_of(&mut daemon, &[(&formula(29), "§100 sheets§limit of 100,000 steps§"), (&formula(28), "§saved§")]).await;
}

#[tokio::test]
async fn a_full_place_takes_a_change_that_makes_it_smaller_on_the_whole() {
    let mut daemon = Daemon::capped("").await;
    expect_of(&mut daemon, &[("template stat F", "§saved§")]).await;
    let values = |first: u32, second: u32| format!("user;charName;F\n1;A;{first}\n2;B;{second}\n");
    assert_eq!(import(&daemon, &values(1, 10_000)).await.status, 0);
    let file = daemon.folder.path().join("dicegate.toml");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + "limits.place_bytes = 3_000").unwrap();
    for (file, status) in [(values(100, 1_000), 1), (values(100, 1), 0)] {
        let ran = import(&daemon, &file).await;
        assert!(ran.status == status && (status == 0 || ran.errors.contains("limit of 3,000 bytes")), "{ran:?}");
    }
}

#[tokio::test]
async fn the_limit_on_length_holds() {
    let mut daemon = Daemon::capped("").await;
    let of_length = |length: usize| format!("!1d1 # {}", "é".repeat(length - 6));
    assert!(daemon.answer(&of_length(4_000)).await.ends_with("1d1 [1] = 1"));
    for length in [4_001, 3_000_000] {
        let reply = daemon.answer(&of_length(length)).await;
        assert!(reply.ends_with("the limit of 4,000 characters in a command.") && reply.len() < 250, "{reply}");
    }
    daemon.expect_quiet().await;
}

#[tokio::test]
async fn limits_are_settings() {
    let mut daemon =
        Daemon::capped("[limits]\ndice = 5\nsides = 20\nrepeats = 2\nnesting = 1\ncommand_characters = 12").await;
    assert_eq!(daemon.answer("(5d1)").await, "(5d1 [1, 1, 1, 1, 1]) = 5");
    for (roll, limit) in [
        ("6d1", "5 dice in a command"),
        ("2#3d1", "5 dice in a command"),
        ("d21", "20 sides on a die"),
        ("3#d1", "2 repeats in a command"),
        ("((d1))", "1 levels of nesting"),
        ("1d1+1+1+1+1+1", "12 characters in a command"),
    ] {
        let reply = daemon.answer(roll).await;
        assert!(reply.ends_with(&format!("the limit of {limit}.")), "{reply}");
    }
}

#[tokio::test]
async fn what_players_store_is_bounded() {
    let limits = "[limits]\nmacros = 2\nsheets = 1\ntables = 1\nentries = 2\nexpanded_characters = 4100";
    let long = format!("macro add long {}1", "1+".repeat(1_000));
    expect(
        limits,
        &[
            (&long, "§saved§"),
            ("long+long", "§= 2002"),
            ("long+long+long", "§limit of 4,100 characters in a command after macros."),
            ("macro add b 2", "§saved§"),
            ("macro add c 3", "§limit of 2 macros§"),
            ("macro add b 4", "§saved§It was `2`."),
            (
                r#"macro import [{"pattern": "c", "cmd": "3"}]"#,
                "§nothing was imported: that passes the limit of 2 macros§",
            ),
            (&format!("macro add b {}", "1".repeat(4_000)), "§limit of 4,000 characters in a command."),
            ("char create One", "§saved One."),
            ("char create Two", "§limit of 1 sheets§"),
            ("table add one x | y", "§saved§"),
            ("table add one z", "§limit of 2 entries§"),
            ("table add two x", "§limit of 1 tables§"),
            ("init add Ann 1", "§place 1 of 1§"),
            ("init add Bob 2", "§place 1 of 2§"),
            ("init add Cyd 3", "§limit of 2 entries§"),
        ],
    )
    .await;
}

#[tokio::test]
async fn one_budget_covers_a_whole_command() {
    expect(
        "[limits]\ndice = 10\nrepeats = 4\nodds_work = 1000\n[defaults]\ninline = true",
        &[
            ("rr 2 5d1", "§sum 10§"),
            ("rr 2 6d1", "§limit of 10 dice in a command."),
            ("rr 2 wod 6", "§limit of 10 dice in a command."),
            ("rr 2 2#d1", "§2 rolls§"),
            ("rr 2 3#d1", "§limit of 4 repeats in a command."),
            ("rr 5 d1", "§limit of 4 repeats in a command."),
            ("so [[5d1]] and [[5d1]]", "§so 5 and 5§"),
            ("so [[5d1]] and [[6d1]]", "§limit of 10 dice in a command."),
            ("table add t [[6d1]]", "§saved§"),
            ("table t 2", "§limit of 10 dice in a command."),
            ("odds 9d1000kh4", "§limit of 1,000 §"),
            ("odds wod 9", "§limit of 1,000 §"),
        ],
    )
    .await;
    expect("[limits]\nodds_work = 50_000", &[("odds wod 1", "§Success§"), ("odds wod 30", "§limit of 50,000 §")]).await;
}

#[tokio::test]
async fn a_file_that_would_swell_is_refused_before_it_has() {
    let mut daemon = Daemon::capped("").await;
    expect_of(&mut daemon, &[("template stat F", "§saved§")]).await;
    let rows: String = (1..480_000).map(|user| format!("{user};;1\n")).collect();
    let ran = import(&daemon, &format!("user;charName;F\n{rows}")).await;
    assert!(ran.status == 1 && ran.errors.contains("the sheets pass the limit of 10,000,000 bytes"), "{ran:?}");
}

#[tokio::test]
async fn a_templates_outcomes_are_within_the_budget() {
    let outcome = format!("template outcome Wow >={}1", "F+".repeat(400));
    expect(
        "limits.work = 100_000\n[defaults]\ninline = true\ndialect = \"dicelette\"",
        &[
            ("template stat F", "§saved§"),
            ("template roll 1d20+$>=5", "§saved§"),
            (&outcome, "§saved§"),
            (&format!("so {}", "[[d1]]".repeat(4)), "§so 1111§"),
            (&format!("so {}", "[[d1]]".repeat(7)), "§limit of 100,000 steps of work in a command."),
        ],
    )
    .await;
}
