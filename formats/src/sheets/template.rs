//! Dicelette's `template.json`.

use dicegate_engine::Number;
use dicegate_engine::sheets::{CustomCritical, SavedDie, Statistic, Template};

use super::Result;
use super::json::{Field, Json};

const KEYS: &[&str] =
    &["charName", "statistics", "total", "forceDistrib", "diceType", "critical", "customCritical", "damage"];

/// Reads a template, and checks it.
pub fn read_template(file: &[u8]) -> Result<Template> {
    let json = Json::read(&crate::text(file))?;
    let root = Field::root(&json);
    let face = |key| root.get("critical", |critical| critical.get(key, read_face)).map(Option::flatten);
    let mut template = Template {
        needs_name: root.flag("charName")?,
        statistics: root.list("statistics", read_statistic)?,
        total: root.get("total", Field::number)?,
        exact_total: root.flag("forceDistrib")?,
        roll: root.get("diceType", Field::text)?,
        critical_success: face("success")?,
        critical_failure: face("failure")?,
        custom_criticals: root.list("customCritical", read_critical)?,
        dice: root.list("damage", read_die)?,
    };
    template.edit(|_| {}).map(|()| template)
}

/// The template as Dicelette writes it. It reads back the same.
pub fn write_template(template: &Template) -> String {
    let face = |face: Option<i64>| face.map(Number::from).map(Json::Number);
    let faces = Json::of([("success", face(template.critical_success)), ("failure", face(template.critical_failure))]);
    let json = Json::of([
        ("charName", Some(Json::Flag(template.needs_name))),
        ("statistics", Json::entries(template.statistics.iter().map(|it| (&it.name, statistic(it))))),
        ("total", template.total.map(Json::Number)),
        ("forceDistrib", Some(Json::Flag(template.exact_total))),
        ("diceType", Json::text(template.roll.as_ref())),
        ("critical", faces.unless_empty()),
        ("customCritical", Json::entries(template.custom_criticals.iter().map(|it| (&it.name, critical(it))))),
        ("damage", dice(&template.dice)),
    ]);
    // Writing to a string fails only for keys that are not text.
    serde_json::to_string_pretty(&json).unwrap_or_default()
}

/// Whether an object is a template. Every field is optional, but one that has only other fields is
/// some other file, and must not replace a template by an empty one.
pub(super) fn is_meant(json: &Json) -> bool {
    let Json::Object(fields) = json else { return false };
    let has = |key: &&str| fields.iter().any(|(name, _)| name == key);
    !has(&"macros") && (KEYS.iter().any(has) || fields.iter().all(|(name, _)| name == "$schema"))
}

/// Whether a text that is not valid JSON was to be a template.
pub(super) fn is_attempted(text: &str) -> bool {
    let has = |key: &&str| text.contains(&format!("\"{key}\":"));
    !has(&"macros") && KEYS.iter().any(has)
}

pub(super) fn read_die(name: &str, field: &Field<'_>) -> Result<SavedDie> {
    Ok(SavedDie::new(name, &field.text()?))
}

pub(super) fn dice(dice: &[SavedDie]) -> Option<Json> {
    Json::entries(dice.iter().map(|die| (&die.name, Json::Text(die.text.clone()))))
}

fn read_statistic(name: &str, field: &Field<'_>) -> Result<Statistic> {
    let mut statistic = Statistic::new(name);
    statistic.min = field.get("min", Field::number)?;
    statistic.max = field.get("max", Field::number)?;
    statistic.formula = field.get("combinaison", Field::text)?;
    statistic.excluded = field.flag("exclude")?;
    Ok(statistic)
}

fn statistic(statistic: &Statistic) -> Json {
    Json::of([
        ("min", statistic.min.map(Json::Number)),
        ("max", statistic.max.map(Json::Number)),
        ("combinaison", Json::text(statistic.formula.as_ref())),
        ("exclude", statistic.excluded.then_some(Json::Flag(true))),
    ])
}

fn read_critical(name: &str, field: &Field<'_>) -> Result<CustomCritical> {
    let sign = field.require("sign", Field::text)?;
    let value = field.require("value", Field::text)?;
    let mut critical = CustomCritical::new(name, &sign, &value);
    critical.natural = field.flag("onNaturalDice")?;
    critical.on_saved_dice = field.flag("affectSkill")?;
    Ok(critical)
}

fn critical(critical: &CustomCritical) -> Json {
    Json::of([
        ("sign", Json::text(Some(&critical.sign))),
        ("value", Json::text(Some(&critical.value))),
        ("onNaturalDice", Some(Json::Flag(critical.natural))),
        ("affectSkill", Some(Json::Flag(critical.on_saved_dice))),
    ])
}

/// A whole number, or its digits in a text. A blank text is 0, which is none.
fn read_face(field: &Field<'_>) -> Result<i64> {
    let face = match field.json {
        Json::Number(number) => number.whole(),
        Json::Text(text) if text.trim().is_empty() => Some(0),
        Json::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    face.ok_or_else(|| field.wants("face"))
}
