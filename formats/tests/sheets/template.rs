use dicegate_engine::sheets::Template;
use dicegate_formats::sheets::{Kind, read_template, recognise, write_template};

use super::{CHARACTERS, TEMPLATE, assert_says, template};

#[test]
fn the_sample_is_written_as_it_was_read() {
    assert_eq!(write_template(&template()), TEMPLATE.trim_end());
}

#[test]
fn every_field_is_optional_and_zero_or_blank_is_none() {
    let empty =
        r#"{"$schema": [1], "total": 0, "diceType": " ", "critical": {"success": "", "failure": 0}, "damage": {}}"#;
    assert_eq!(read_template(empty.as_bytes()), Ok(Template::default()));
    let file = r#"{"statistics": {"B": {"min": 0, "max": 0, "combinaison": ""}, "A": {"max": 2.5}},
        "critical": {"success": "20"}, "damage": {"Slot": ""}}"#;
    let template = read_template(file.as_bytes()).unwrap();
    let [b, a] = &template.statistics[..] else { panic!("two statistics were given") };
    assert_eq!((b.name.as_str(), b.min, b.max, &b.formula), ("B", Some(0.into()), None, &None));
    assert_eq!((a.max.unwrap().to_f64(), template.critical_success, template.dice.len()), (2.5, Some(20), 1));
}

#[test]
fn a_faulty_template_is_refused_by_its_field() {
    for (file, part) in [
        (r#"{"statistics": {"Force": {"min": "1"}}}"#, "`statistics.Force.min` must be a number"),
        (r#"{"statistics": {"Force": null}}"#, "`statistics.Force` must be an object"),
        (r#"{"statistics": {"Force": {}, "Force": {}}}"#, "`Force` stands twice"),
        (r#"{"total": 1, "total": 2}"#, "`total` stands twice"),
        (r#"{"charName": "true"}"#, "`charName` must be `true` or `false`"),
        (r#"{"diceType": null}"#, "`diceType` must be a text"),
        (r#"{"diceType": "1d20+$+"}"#, "in the template's roll"),
        (r#"{"critical": {"failure": 1.5}}"#, "`critical.failure` must be a whole number"),
        (r#"{"diceType": "d6", "customCritical": {"A": {"sign": ">"}}}"#, "`customCritical.A` needs a `value`"),
        (r#"{"diceType": "d6", "customCritical": {"A": {"sign": "=", "value": "1"}}}"#, "`=` is not a sign"),
        ("{\n\"total\": 1,\n}", "line 3, column 1"),
        ("[]", "this is not a template"),
    ] {
        assert_says(&read_template(file.as_bytes()).unwrap_err(), part);
    }
}

#[test]
fn a_file_is_recognised_by_what_it_holds() {
    for (file, kind) in [
        (TEMPLATE, Some(Kind::Template)),
        (&TEMPLATE[..60], Some(Kind::Template)),
        ("\u{feff} {}", Some(Kind::Template)),
        ("// Ours\n{\"total\": 1}", Some(Kind::Template)),
        (CHARACTERS, Some(Kind::Characters)),
        ("[Party]\nUSER,Force\n", Some(Kind::Characters)),
        (r#"[1,"user","charName",2]"#, None),
        (r#"{"macros": [], "total": 1}"#, None),
        (r#"{"name": "a package"}"#, None),
        ("pattern;replacement\n", None),
        ("", None),
    ] {
        assert_eq!(recognise(file.as_bytes()), kind, "{file}");
    }
}
