//! Templates, sheets, and rolls from them.

use dicegate_engine::sheets::*;
use dicegate_engine::words::{Language, Phrase};
use dicegate_engine::{Dictated, Fair, Limits, Number, Seed, Verdict};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const VALUES: [(&str, i64); 8] = [
    ("Force", 3),
    ("Force mentale", 7),
    ("Agilité", 5),
    ("Sang-froid", 0),
    ("Malus", -2),
    ("Or", 4),
    ("Exp", 6),
    ("Max", 9),
];

fn table(roll: &str) -> (Template, Sheet) {
    let mut template = Template::default();
    VALUES.iter().for_each(|(name, _)| template.set_statistic(Statistic::new(name)).unwrap());
    template.edit(|template| template.roll = Some(roll.into())).unwrap();
    let mut sheet = Sheet::default();
    sheet.set(&template, &VALUES.map(|(name, value)| (name, value.into()))).unwrap();
    (template, sheet)
}

fn words(outcome: &dicegate_engine::Outcome<'_>) -> Vec<String> {
    outcome.verdict_words().flatten().map(ToString::to_string).collect()
}

fn context((template, sheet): &(Template, Sheet)) -> Character<'_> {
    Character::new(template, Some(sheet), Limits::default())
}

fn dbroll(table: &(Template, Sheet), typed: &str) -> Result<SheetRoll, Phrase> {
    context(table).build(&SheetCommand::parse(Subject::Statistic, typed)?)
}

fn dbd(table: &(Template, Sheet), typed: &str) -> Result<SheetRoll, Phrase> {
    context(table).build(&SheetCommand::parse(Subject::SavedDie, typed)?)
}

fn shown(built: Result<SheetRoll, Phrase>, faces: &[i64]) -> String {
    built.unwrap().roll.roll(&mut Dictated::new(faces)).unwrap().to_string()
}

fn verdict(built: Result<SheetRoll, Phrase>, faces: &[i64]) -> String {
    shown(built, faces).rsplit_once(": ").map_or("none", |(_, verdict)| verdict).to_owned()
}

/// A phrase in English, once it has been said in French too.
fn said(phrase: &Phrase) -> String {
    assert_ne!(phrase.say(Language::French), phrase.to_string());
    phrase.to_string()
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Phrase>, part: &str) {
    let words = said(&result.unwrap_err());
    assert!(words.contains(part), "{words:?} does not say {part:?}");
}

fn remarks(review: &Review) -> Vec<String> {
    review.phrases().iter().map(said).collect()
}

#[test]
fn a_name_is_equal_or_else_the_only_beginning_or_else_the_only_part() {
    assert_eq!([" AGILITE", "Agilite\u{301}", "Coup d’Épée"].map(fold), ["agilite", "agilite", "coup d'epee"]);
    let names = ["Force mentale", "Force", "Renfort", "Agilité"];
    assert_eq!(["FORCE", "force m", "ren", "lite"].map(|typed| find(typed, names).unwrap()), [1, 0, 2, 3]);
    refused(find("for", names), "any of `Force mentale`, `Force`;");
    refused(find("agiltie", names), "did you mean `Agilité`?");
    refused(find("zzz", names), "choose among `Force mentale`, `Force`, `Renfort`, `Agilité`");
    refused(find("", ["only"]), "nothing is named");
}

#[test]
fn the_sheet_is_the_named_one_or_else_the_nameless_one_or_else_the_first() {
    let mut template = Template::default();
    let sheets = [Some("Maëlle"), Some("Tancrède"), None].map(|name| Sheet::new(&template, name, &[]).unwrap());
    let chosen = [choose(&sheets, Some("tanc")), choose(&sheets, None), choose(&sheets[..2], None), choose(&[], None)];
    assert_eq!(chosen.map(Result::unwrap), [Some(1), Some(2), Some(0), None]);
    refused(choose(&sheets, Some("Mael1e")), "no character `Mael1e`; did you mean `Maëlle`");
    refused(Sheet::new(&template, Some("MAELLE"), &sheets), "has a character `MAELLE` already");
    refused(Sheet::new(&template, None, &sheets), "with no name already");
    refused(Sheet::new(&template, Some(&"a".repeat(101)), &[]), "keep it to 100 characters");
    template.needs_name = true;
    refused(Sheet::new(&template, Some(" "), &[]), "must have a name");
}

#[test]
fn the_text_form_gives_each_option() {
    let parsed = |command, text| {
        let it = SheetCommand::parse(command, text).unwrap();
        [it.name, it.expression, it.threshold, it.opposition, it.character, it.comment]
            .map(Option::unwrap_or_default)
            .join("|")
    };
    for (text, fields) in [
        ("sang-froid +2 - 1d4 >= 12 > 1d12 + 8 # the: door #2", "sang-froid|+2 - 1d4|>= 12|> 1d12 + 8||the: door #2"),
        ("force personnage:Maëlle Brisefer Seuil_Réussite:18", "force||18||Maëlle Brisefer|"),
        ("statistic:force character: A-B comments:it’s “on” success_threshold:<3", "force||<3||A-B|it’s “on”"),
        ("force −2 ≥12 personnage\u{a0}: Éloi", "force|-2|>=12||Éloi|"),
        ("`force +1d6!>4>=12!=13 # x`", "force|+1d6!>4|>=12|!=13||x"),
        ("+{{Force > 2 ? 1 : 0}} expression: opposition:9", "|+{{Force > 2 ? 1 : 0}}||9||"),
    ] {
        assert_eq!(parsed(Subject::Statistic, text), fields);
    }
    assert_eq!(parsed(Subject::SavedDie, "nom:Épée +1 expression:2"), "Épée +1|2||||");
    refused(SheetCommand::parse(Subject::Statistic, "force +1 expression:2"), "`+1` and `2` give the same option");
}

#[test]
fn the_text_is_built_step_by_step() {
    for (roll, typed, text) in [
        ("1d6 + {{ceil($ / 2)}}", "force", "1d6+2"),
        ("1d6 > {{ceil($ / 2)}}", "force", "1d6>2"),
        ("1d20+$>=15", "sang", "1d20+0>=15"),
        ("1d20+$>=15", "malus -Malus", "1d20-2+2>=15"),
        ("1d20-$", "malus", "1d20+2"),
        ("1d100<=$", "force +10", "1d100<=3+10"),
        ("1d20+$>=15", "force +Force-3", "1d20+3>=15"),
        ("1d20+$>=15", "force expression:$/2", "1d20+3+1.5>=15"),
        ("1d20+$>=15", "force expression:Force>2?4:0", "1d20+3+4>=15"),
        ("1d20+$>=15", "force expression:1dForce", "1d20+3+1d3>=15"),
        ("$d6+Force mentale+force-SANG-FROID+$agilite", "or", "4d6+7+3-0+5"),
        ("Forced$kh1+max(Max,1)[Force de frappe]", "or", "3d4kh1+max(9,1)"),
        ("1d6+{{Or>9 or Exp mod 4>1 ? Or : 0}}+{{1d4+Or}}", "", "1d6+4+{{1d4+4}}"),
        ("{exp}d6+{exp||Exp}", "", "1d6+6"),
        ("1d6+2*{exp}+{{{exp}*2}}", "+3", "1d6+2*3+6"),
        ("1d6+2*{exp}", "+1d4+1", "1d6+2*(1d4+1)"),
        ("1d6-{exp}", "+1d4+1", "1d6-(1d4+1)"),
        ("1d6+{exp}", "+1d4+1", "1d6+1d4+1"),
        ("1d6+$^2", "malus", "1d6+(-2)^2"),
        ("1d6+{exp||5}", "+0", "1d6+0"),
        ("1d20>=15[DD]", "<Force*2", "1d20<3*2"),
        ("1d20>=1d6+2", "seuil_reussite:{{Force*2}}", "1d20>=6"),
        ("1d20", "+1 >= 1d6", "1d20+1>=1d6"),
        ("2d6!>4", "+1 >8", "2d6!>4+1>8"),
        ("2d6!", ">8", "(2d6!)>8"),
        ("{3d12>8}", "+1 >=2", "{3d12>8}+1>=2"),
        ("3#1d20>5", "+1", "3#1d20+1>5"),
        ("1d20;&>5;&<15", "+1 >=7", "1d20;&+1>=7;&<15"),
        ("1d20+Force avec Force # et $", "+1", "1d20+3+1"),
    ] {
        assert_eq!(
            dbroll(&table(roll), typed).as_ref().map(|built| built.text.as_str()),
            Ok(text),
            "{roll} with {typed}"
        );
    }
    assert_eq!(dbroll(&table("1d20 avec Force"), "# vite").unwrap().roll.comment(), Some("avec Force vite"));
}

#[test]
fn a_faulty_request_is_refused_by_name() {
    let mut table = table("1d20+$>=15");
    table.0.set_statistic(Statistic::new("Chance")).unwrap();
    table.0.set_formula("Destin", "Chance*2").unwrap();
    table.0.set_die(SavedDie::new("Arme", "")).unwrap();
    for (typed, part) in [
        ("froce", "no statistic `froce`; did you mean `Force`"),
        ("force +agi", "in the expression, there is no statistic `agi`; did you mean `Agilité`"),
        ("force +1/0", "divides by zero"),
        ("force +2$", "`$` touches a number"),
        ("force >=", "in the threshold `>=`"),
        ("force >=1 2", "in the threshold"),
        ("chance", "no value for `Chance`"),
        ("destin", "`Destin` is not computed"),
    ] {
        refused(dbroll(&table, typed), part);
    }
    refused(dbd(&table, "arme"), "left for each character to fill in");
    refused(dbd(&table, ""), "which saved die to roll: `Arme`");
    refused(dbd(&Default::default(), ""), "no saved die yet");
    refused(dbroll(&Default::default(), ""), "the template has no roll");
    refused(dbroll(&self::table("1d20"), "+$"), "there is none here");
    let huge = format!("expression:{}1d4", "1d4+".repeat(900));
    refused(dbroll(&self::table(&format!("1d6{}", "+{exp}".repeat(150))), &huge), "limit of 16,000");
}

#[test]
fn an_opposition_is_a_second_test() {
    let tested = table("1d20>=10");
    let verdicts = [9, 11, 12].map(|face| verdict(dbroll(&tested, "opposition:Force*4"), &[face]));
    assert_eq!(verdicts, ["failure", "failure", "success"]);
    assert_eq!(verdict(dbroll(&tested, ">=10 >2"), &[9]), "failure");
    assert_eq!(shown(dbroll(&table("1d20>5>6"), "opposition:<1d8"), &[6, 7]), "1d20 [6] = 6 > 5 < 1d8 [7]: success");
    let built = dbroll(&tested, ">1d4 >1d6+1").unwrap();
    let outcome = built.roll.roll(&mut Dictated::new(&[6, 1, 5])).unwrap();
    assert_eq!(outcome.verdicts().next(), Some(Some(Verdict::Failure)));
    assert!(
        outcome.to_string().ends_with("[1] + 5 (6): failure") || outcome.to_string().contains("[5] + 1 (6)"),
        "{outcome}"
    );

    let untested = dbroll(&table("1d20"), "seuil_reussite:12 opposition:>3").unwrap();
    let notices: Vec<_> = untested.notices.iter().map(said).collect();
    assert!(notices[0].contains("threshold `12` is ignored") && notices[1].contains("opposition `>3` is ignored"));
    assert_eq!(shown(Ok(untested), &[4]), "1d20 [4] = 4");
}

fn with_criticals(roll: &str) -> (Template, Sheet) {
    let mut table = table(roll);
    table.0.edit(|it| (it.critical_success, it.critical_failure) = (Some(20), Some(1))).unwrap();
    for (name, sign, value, natural, on_saved_dice) in
        [("Low", "<=", "$+2", false, true), ("High", ">=", "18", true, true), ("Odd", "==", "Force*4", false, false)]
    {
        let mut critical = CustomCritical::new(name, sign, value);
        (critical.natural, critical.on_saved_dice) = (natural, on_saved_dice);
        table.0.set_custom_critical(critical).unwrap();
    }
    table
}

#[test]
fn the_first_critical_that_holds_replaces_the_verdict() {
    let mut table = with_criticals("1d20+$>=15");
    let verdicts = [1, 2, 9, 10, 17, 18, 20].map(|face| verdict(dbroll(&table, "force"), &[face]));
    assert_eq!(verdicts, ["critical failure", "Low", "Odd", "failure", "success", "High", "critical success"]);
    assert_eq!(verdict(dbroll(&with_criticals("1d20+$"), "force"), &[20]), "none");
    assert_eq!(verdict(dbroll(&with_criticals("2d20>50"), ""), &[20, 20]), "failure");

    for (name, text) in
        [("Plain", "1d20>=15"), ("Shove (FORCE)", "1d20>=15"), ("Own", "1d20{cf:==19}"), ("Low", "1d100<=Or{cs:<2}")]
    {
        table.1.set_die(&table.0, SavedDie::new(name, text)).unwrap();
    }
    assert_eq!([1, 12, 20].map(|face| verdict(dbd(&table, "plain"), &[face])), ["failure", "failure", "High"]);
    assert_eq!(verdict(dbd(&table, "shove"), &[1]), "Low");
    assert_eq!([18, 20].map(|face| verdict(dbd(&table, "own +1 >5"), &[face])), ["critical failure", "success"]);

    let built = dbroll(&table, "force >30").unwrap();
    let outcome = built.roll.roll(&mut Dictated::new(&[18])).unwrap();
    assert_eq!((words(&outcome), outcome.verdicts().next()), (vec!["High".into()], Some(Some(Verdict::Failure))));
    let odds = built.roll.odds(&mut Dictated::new(&[])).unwrap();
    let verdicts = odds.totals()[0].verdicts();
    assert!(
        verdicts.iter().any(|(verdict, chance)| *verdict == Verdict::CriticalSuccess && (chance - 0.05).abs() < 1e-12),
        "{verdicts:?}"
    );
}

#[test]
fn a_templates_critical_looks_at_the_die_that_is_kept_and_not_at_a_bonus() {
    let with_bonus = |faces: &[i64]| verdict(dbroll(&with_criticals("1d20+$>=15"), "force +1d4"), faces);
    assert_eq!(
        [[12, 1], [1, 4], [20, 1]].map(|faces| with_bonus(&faces)),
        ["success", "critical failure", "critical success"]
    );
    let with_advantage = |faces: &[i64]| verdict(dbroll(&with_criticals("2d20kh1+$>=15"), "force"), faces);
    assert_eq!(
        [[2, 20], [1, 14], [1, 1]].map(|faces| with_advantage(&faces)),
        ["critical success", "success", "critical failure"]
    );

    let odds =
        dbroll(&with_criticals("2d20kh1+$>=15"), "force +1d4").unwrap().roll.odds(&mut Dictated::new(&[])).unwrap();
    for (critical, ways) in [(Verdict::CriticalSuccess, 39.0), (Verdict::CriticalFailure, 1.0)] {
        let verdicts = odds.totals()[0].verdicts();
        assert!(verdicts.iter().any(|(verdict, chance)| *verdict == critical && (chance - ways / 400.0).abs() < 1e-12));
    }
}

#[test]
fn a_critical_draws_its_dice_last_and_needs_no_sheet() {
    let mut table = table("2#1d20>=15");
    table.0.set_custom_critical(CustomCritical::new("Jinx", "<", "1d4+Force")).unwrap();
    let built = dbroll(&table, "opposition:1d6").unwrap();
    let outcome = built.roll.roll(&mut Dictated::new(&[6, 7, 1, 4])).unwrap();
    assert_eq!(words(&outcome), ["Jinx", "failure"]);
    let without = Character::new(&table.0, None, Limits::default()).build(&SheetCommand::default()).unwrap();
    assert!(said(&without.notices[0]).starts_with("`Jinx` is not judged: `Force` needs a character sheet"));
}

#[test]
fn an_ordinary_roll_takes_statistics_only_in_its_notation() {
    let table = table("1d20");
    for (typed, filled) in [
        ("1d20+$force+$Force Mentale", "1d20+3+7"),
        (
            "1d20 + $AGILITE [$force, at last] pay $force or {{Force}}",
            "1d20 + 5 [$force, at last] pay $force or {{Force}}",
        ),
        ("1d20×$or # “$force”", "1d20×4 # “$force”"),
        ("1d20+$or#$force", "1d20+4#$force"),
        ("1d20+$or /* $x */ + $or // $x", "1d20+4 /* $x */ + 4 // $x"),
        ("$force#1d6//$or", "3#1d6//4"),
        ("${force}d10c[>=${or}];$1+${sang-froid};\"$1 of ${force}, $or\"", "3d10c[>=4];$1+0;\"$1 of 3, $or\""),
        ("1d20+{{ceil(Force/2)}}+{{1dOr+$or}}", "1d20+2+{{1d4+4}}"),
        ("1d6+$malus^2+{{Malus^2}};&-$malus", "1d6+(-2)^2+4;&--2"),
        ("d20 adv + $force", "d20 adv + 3"),
        ("[[1d$or]]d6", "[[1d4]]d6"),
        ("coc 65 bonus $force # $or", "coc 65 bonus 3 # $or"),
        ("pbta + $malus -$malus", "pbta -2 +2"),
        ("adv 1d20+$or for $x", "adv 1d20+4 for $x"),
    ] {
        assert!(context(&table).may_need_sheet(typed), "{typed}");
        assert_eq!(context(&table).fill(typed).as_deref(), Ok(filled));
    }
    for typed in ["2d6;$1+@1", "1d20 for $money", "1d6[$force]", "1d20;&+2", "{3d12>8}", "1d20+$"] {
        assert!(!context(&table).may_need_sheet(typed), "{typed}");
    }
    for typed in ["{{1d6,1d8}kh1,{d4,2}}", "1d6+{{2*3}}", "2d6;$1"] {
        assert_eq!(context(&table).fill(typed).as_deref(), Ok(typed));
    }
    refused(context(&table).fill("1d20+$forc"), "any of `Force`, `Force mentale`");
    refused(context(&table).fill("1d20+$frce"), "no statistic `frce`; did you mean `Force`");
    refused(context(&table).fill("1d20+{{Agile}}"), "no statistic `Agile`");
    refused(Character::new(&table.0, None, Limits::default()).fill("1d20+${or}"), "`Or` needs a character sheet");
}

#[test]
fn a_negative_statistic_is_right_in_every_dialect() {
    let table = table("1d20");
    for dialect in dicegate_engine::Dialect::all() {
        for (typed, total) in
            [("1d20+$malus", 8), ("1d20-${malus}", 12), ("1d20*$malus", -20), ("1d20-{{Malus*2}}", 14)]
        {
            let roll = super::reader(dialect.name()).read(&context(&table).fill(typed).unwrap());
            // Dice Maiden has no negative numbers.
            if dialect.name() == "maiden" && typed == "1d20*$malus" {
                assert!(roll.is_err());
                continue;
            }
            let found = roll.map(|roll| roll.roll(&mut Dictated::new(&[10])).unwrap().totals().next());
            assert_eq!(found, Ok(Some(total.into())), "{typed} in {dialect:?}");
        }
    }
}

#[test]
fn a_plain_roll_of_the_templates_dice_has_its_criticals() {
    let judged = |roll, dialect, text, faces: &[i64]| {
        verdict(
            context(&with_criticals(roll)).with_template_criticals(super::reader(dialect).read(text).unwrap()),
            faces,
        )
    };
    assert_eq!(judged("1d20+$>=15", "auto", "d20+2>=30", &[20]), "critical success");
    assert_eq!(judged("1d20+$>=15", "dicelette", "1d20>=5 go", &[18]), "High");
    assert_eq!(judged("1d$>=4", "dicelette", "1d8>=1", &[1]), "critical failure");
    assert_eq!(judged("1d20+$>=15", "dicelette", "1d6>=1", &[1]), "success");
    assert_eq!(judged("1d20+$>=15", "dicelette", "1d20", &[1]), "none");
    assert_eq!(judged("1d20+$>=15", "kraken", "1d20>=1", &[1]), "none");
}

#[test]
fn a_formula_is_worked_out_with_or_without_dice() {
    let table = table("1d20");
    let total = |text, faces: &[i64]| shown(context(&table).calc(text), faces).rsplit_once(" = ").unwrap().1.to_owned();
    assert_eq!(total("force * 2 + Agilité/2 # why", &[]), "8.5");
    assert_eq!(total("Malus^2 + Force mod 2", &[]), "5");
    assert_eq!(total("Force > 2 ? 1d4 : 0", &[4]), "4");
    assert_eq!(total("2dOr + 2d6kh1", &[1, 4, 2, 3]), "8");
    assert_eq!(shown(context(&table).calc("force*2"), &[]), "3 * 2 = 6");
    assert_eq!(context(&table).calc("1 # why").unwrap().roll.comment(), Some("why"));
    refused(context(&table).calc("Frce+1"), "did you mean `Force`");
}

#[test]
fn a_template_refuses_a_change_that_would_break_it() {
    let (mut template, _) = table("1d20+$>=15");
    template.set_formula("PV", "10/(Force-1)").unwrap();
    let before = template.clone();
    refused(template.set_formula("PV", "pv+1"), "`PV` refers to itself");
    refused(template.set_formula("Force", "PV/2"), "go round in a circle");
    refused(template.set_formula("Garde", "Chance"), "no statistic `Chance`");
    refused(template.set_formula("Garde", "1d6"), "no dice");
    refused(template.set_formula("Garde", "$"), "`$` alone");
    refused(template.set_formula("Garde", "Force>1"), "true or false");
    refused(template.remove_statistic("force"), "`Force` is still needed");
    refused(template.set_statistic(Statistic::new(" ")), "cannot be blank");
    refused(template.set_die(SavedDie::new("Arc", "1d6+")), "in the die `Arc`");
    refused(template.set_custom_critical(CustomCritical::new("A", "=", "1")), "`=` is not a sign");
    refused(template.edit(|it| it.roll = Some("1d20>5{cs:>18}".into())), "no `{cs:}`");
    refused(
        template.edit(|it| (it.statistics[0].min, it.statistics[0].max) = (Some(2.into()), Some(2.into()))),
        "above its minimum",
    );
    refused(
        template.edit(|it| it.statistics.extend((0..192).map(|n| Statistic::new(&format!("s{n}"))))),
        "at most 200 statistics",
    );
    refused(
        template.edit(|it| it.dice.extend((0..26).map(|n| SavedDie::new(&n.to_string(), "")))),
        "at most 25 saved dice",
    );
    refused(template.remove_custom_critical("x"), "no custom critical `x`");
    assert_eq!(template, before);
    assert_eq!(template.remove_statistic("agi").unwrap().name, "Agilité");
    refused(Template::default().set_custom_critical(CustomCritical::new("A", ">", "1")), "has no roll");
}

fn with_points() -> Template {
    let mut template = Template::default();
    for name in ["Force", "Agilité"] {
        let mut statistic = Statistic::new(name);
        (statistic.min, statistic.max) = (Some(0.into()), Some(8.into()));
        template.set_statistic(statistic).unwrap();
    }
    template.set_formula("Garde", "(Force-9)/Agilité").unwrap();
    template.edit(|template| template.total = Some(10.into())).map(|()| template).unwrap()
}

#[test]
fn a_sheet_is_filled_in_over_several_commands() {
    let (mut template, mut sheet) = (with_points(), Sheet::default());
    let set = |sheet: &mut Sheet, template: &Template, values: &[(&str, i64)]| {
        let values: Vec<_> = values.iter().map(|(name, value)| (*name, Number::from(*value))).collect();
        sheet.set(template, &values).map(|review| remarks(&review).join("; "))
    };
    assert_eq!(set(&mut sheet, &template, &[("agi", 4)]).unwrap(), "still to set: `Force`; 6 points left");
    assert_eq!(set(&mut sheet, &template, &[("f", 2)]).unwrap(), "4 points left");
    assert_eq!(
        sheet.statistics,
        [("Force", 2), ("Agilité", 4), ("Garde", -1)].map(|(name, it)| (name.to_owned(), it.into()))
    );
    assert_eq!(set(&mut sheet, &template, &[("f", 7)]).unwrap(), "1 point too many");
    assert!(set(&mut sheet, &template, &[("agi", 0)]).unwrap().starts_with("no result from the formula of `Garde`"));
    assert_eq!(sheet.value("garde"), None);

    let before = sheet.clone();
    refused(set(&mut sheet, &template, &[("agi", 1), ("force", 9)]), "`Force` must be at most 8, not 9");
    refused(set(&mut sheet, &template, &[("force", -1)]), "`Force` must be at least 0");
    refused(set(&mut sheet, &template, &[("garde", 1)]), "`Garde` is computed");
    refused(set(&mut sheet, &template, &[("forse", 1)]), "did you mean `Force`");
    refused(set(&mut sheet, &template, &[("f", 1), ("force", 2)]), "`Force` stands twice");
    template.exact_total = true;
    refused(set(&mut sheet, &template, &[("agi", 2)]), "exactly 10 (1 point left)");
    refused(set(&mut sheet, &template, &[("agi", 5)]), "exactly 10 (2 points too many)");
    assert_eq!(sheet, before);
    assert_eq!(set(&mut sheet, &template, &[("agi", 5), ("force", 5)]).unwrap(), "");
    assert!(set(&mut Sheet::default(), &template, &[("agi", 5)]).is_ok());
}

#[test]
fn a_new_template_deletes_no_number() {
    let (mut template, mut sheet) = (with_points(), Sheet::default());
    sheet.set(&template, &[("force", 8.into()), ("agilité", 2.into())]).unwrap();
    template.set_formula("Garde", "Force*2").unwrap();
    template.remove_statistic("agi").unwrap();
    template.set_statistic(Statistic::new("Chance")).unwrap();
    template.edit(|it| (it.statistics[0].max, it.total) = (Some(5.into()), None)).unwrap();
    let expected = ["still to set: `Chance`", "out of bounds: `Force`", "`Garde` was 0 and is now computed as 16"];
    assert_eq!(remarks(&sheet.adopt(&template)), expected);
    assert_eq!(["Force", "Agilité", "Garde"].map(|name| sheet.value(name).unwrap().to_f64()), [8.0, 2.0, 16.0]);
    refused(sheet.remove_unused(&template, "force"), "is in the template");
    assert_eq!(sheet.remove_unused(&template, "agi"), Ok(("Agilité".into(), 2.into())));
}

#[test]
fn a_sheets_dice_are_checked_and_bounded() {
    let (template, mut sheet) = table("1d20");
    refused(sheet.set_die(&template, SavedDie::new("Shove", "1d20+$")), "needs a statistic in parentheses");
    refused(sheet.set_die(&template, SavedDie::new("Bow", "1d6+Luck")), "no statistic `Luck`");
    refused(sheet.set_die(&template, SavedDie::new("Bow", &format!("1d6{}", "+1".repeat(500)))), "keep it to 1000");
    (0..100).for_each(|n| sheet.set_die(&template, SavedDie::new(&format!("die {n}"), "1d6")).unwrap());
    refused(sheet.set_die(&template, SavedDie::new("more", "1d6")), "at most 100 saved dice");
    sheet.set_die(&template, SavedDie::new("DIE 7", "1d8")).unwrap();
    assert_eq!(sheet.remove_die("die 7"), Ok(SavedDie::new("DIE 7", "1d8")));
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let written = |text| read_number(text).map(write_number).unwrap_or_default();
    assert_eq!(["+8", " −1,50", ".5", "3.", "0.1234567891234"].map(written), ["8", "-1.5", "0.5", "3", "0.123456789"]);
    assert_eq!(["", "-", ".", "1e3", "inf", "1.2.3", "99999999999999999999"].map(written), [""; 7]);
}

fn notation() -> impl Strategy<Value = String> {
    let parts = "1d20 1d6 d 2 + + - * ^ $ $ Force $malus ${or} ${ Or é \u{301} {{ }} { } {exp} {exp|| {cs:>2} ( ) [ ] [a] \" \
        > >= = ! ; & µ # // /* */ : ` ≥ − \u{200b} 🎲 opposition: expression: @a";
    let parts: Vec<_> = parts.split(' ').chain([" "; 5]).collect();
    proptest::collection::vec(proptest::sample::select(parts), 0..8).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_a_roll_or_a_short_refusal(die in notation(), options in notation()) {
        static TABLE: std::sync::LazyLock<(Template, Sheet)> = std::sync::LazyLock::new(|| with_criticals("1d20+$>=15"));
        let mut table = TABLE.clone();
        table.1.dice.push(SavedDie::new("a (Force)", &format!("1d6{die}")));
        let context = context(&table);
        let filled = context.fill(&die);
        prop_assert!(context.may_need_sheet(&die) || filled == Ok(die.clone()));
        for built in [dbd(&table, "a"), dbd(&table, &format!("a {options}")), dbroll(&table, &format!("or {options}")), context.calc(&die)] {
            let words = match built {
                Ok(built) => built.roll.roll(&mut Fair::from_seed(Seed([1; 32]))).map_or_else(|error| error.to_string(), |_| built.text.to_owned()),
                Err(refusal) => refusal.say(Language::French),
            };
            prop_assert!((1..1_000).contains(&words.len()), "{}", words);
        }
    }
}
