//! `[arguments]` and `[options]`.

use super::Result;
use super::names::{JUDGED, Names, check_name};
use super::table::{Entry, Table};
use crate::games::arguments::{LARGEST, quote};
use crate::games::damage;
use crate::games::parameters::{FROM, Kind, MOST_PARAMETERS, Parameter, Parameters, VS};
use crate::words::phrase;

const LARGEST_POOL: i64 = 100;
const LARGEST_DIE: i64 = 1_000;
const MOST_ITEMS: usize = 20;
const LONGEST_WORD: usize = 40;

const OF_ARGUMENTS: [(&str, Kind); 7] = [
    ("sum", Kind::Sum),
    ("number", Kind::Number),
    ("pool", Kind::Pool),
    ("die", Kind::Die),
    ("modifier", Kind::Modifier),
    ("letters", Kind::Letters),
    ("word", Kind::Flag),
];
const OF_OPTIONS: [(&str, Kind); 7] = [
    ("number", Kind::Number),
    ("sum", Kind::Sum),
    ("pool", Kind::Pool),
    ("die", Kind::Die),
    ("word", Kind::Flag),
    ("push", Kind::Push),
    ("damage", Kind::Damage),
];
const NUMERIC_KEYS: [&str; 6] = ["min", "max", "at_least", "choices", "default", "alone"];

/// A game that judges an ordinary roll always takes a modifier.
pub(super) fn read(file: &Table<'_>, has_roll: bool) -> Result<Parameters> {
    let mut parameters = Parameters::default();
    for entry in file.section("arguments", MOST_PARAMETERS)? {
        add(&mut parameters, &entry, true)?;
    }
    if has_roll && parameters.of_kind(Kind::Modifier).is_none() {
        // No formula can have this name, which leaves `mod` free.
        parameters.0.push(plain("MOD".into(), Kind::Modifier, true));
    }
    let options = file.section("options", MOST_PARAMETERS.saturating_sub(parameters.0.len()))?;
    options.iter().try_for_each(|entry| add(&mut parameters, entry, false))?;
    Ok(parameters)
}

/// When the option of the type `damage` is rolled, if there is one.
pub(super) fn damage(file: &Table<'_>, parameters: &Parameters, names: &mut Names<'_>) -> Result<Option<damage::Rule>> {
    let Some((_, option)) = parameters.of_kind(Kind::Damage) else { return Ok(None) };
    let entries = file.section("options", MOST_PARAMETERS)?;
    let Some(entry) = entries.iter().find(|entry| entry.name() == option.name) else { return Ok(None) };
    let table = entry.table()?;
    let mut formula = |key| table.read(key, |entry| names.formula(entry, JUDGED));
    match (formula("if")?, formula("double_dice")?, formula("double_total")?) {
        (_, Some(_), Some(_)) => {
            Err(entry.fault(phrase!("game-file-keys-clash", first = "double_dice", second = "double_total")))
        }
        (test, dice, total) => Ok(Some(damage::Rule { test, doubles_dice: dice.is_some(), critical: dice.or(total) })),
    }
}

fn add(parameters: &mut Parameters, entry: &Entry<'_>, is_main: bool) -> Result<()> {
    check_name(entry, false)?;
    let table = entry.table()?;
    let kind = kind(&table, &entry.name(), is_main)?;
    let table = table.only(&keys(kind, is_main))?;
    let mut new = plain(entry.name(), kind, is_main);
    with_numbers(&mut new, &table)?;
    with_words(&mut new, &table, parameters)?;
    let is_taken = |word: &&String| *word == FROM || parameters.0.iter().any(|other| other.is_called(word));
    let mut words = std::iter::once(&new.name).chain(&new.aliases);
    if let Some(word) = words.clone().find(is_taken) {
        return Err(entry.fault(phrase!("game-file-name-twice", name = word)));
    }
    let is_typed = new.before.is_none() && (!is_main || kind == Kind::Flag);
    if let Some(word) =
        words.find(|word| is_typed && (word.chars().count() < 2 || !word.chars().all(char::is_alphabetic)))
    {
        return Err(entry.fault(phrase!("game-file-bad-option", name = word)));
    }
    let is_single = matches!(kind, Kind::Modifier | Kind::Letters | Kind::Push | Kind::Damage);
    if is_single && parameters.of_kind(kind).is_some() {
        return Err(entry.fault(phrase!("game-file-type-twice", name = &new.name)));
    }
    if is_main && parameters.of_kind(Kind::Modifier).is_some() {
        return Err(entry.fault(phrase!("game-file-after-modifier", name = &new.name)));
    }
    parameters.0.push(new);
    Ok(())
}

fn kind(table: &Table<'_>, name: &str, is_main: bool) -> Result<Kind> {
    let kinds = if is_main { OF_ARGUMENTS } else { OF_OPTIONS };
    let Some(entry) = table.get("type") else {
        let is_numeric = is_main || name == VS || NUMERIC_KEYS.iter().any(|key| table.get(key).is_some());
        return Ok(if is_numeric { kinds[0].1 } else { Kind::Flag });
    };
    let typed = entry.text(LONGEST_WORD)?.trim();
    let found = kinds.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)).map(|(_, kind)| *kind);
    found.ok_or_else(|| {
        entry.fault(phrase!("game-file-wants-one-of", key = "type", choices = kinds.map(|(word, _)| word).join(", ")))
    })
}

fn keys(kind: Kind, is_main: bool) -> Vec<&'static str> {
    let own: &[&str] = match kind {
        Kind::Number | Kind::Sum | Kind::Pool | Kind::Die => {
            &["min", "max", "at_least", "choices", "default", "alone", "optional", "before", "after"]
        }
        Kind::Letters => &["min", "max"],
        Kind::Push => &["max"],
        Kind::Damage => &["if", "double_dice", "double_total"],
        Kind::Flag | Kind::Modifier => &[],
    };
    let of_options: &[&str] = if is_main { &[] } else { &["also", "instead_of"] };
    [&["type"], own, of_options].concat()
}

/// A parameter of which the file says nothing but its type.
fn plain(name: String, kind: Kind, is_main: bool) -> Parameter {
    let (low, high) = match kind {
        Kind::Pool | Kind::Letters => (1, LARGEST_POOL),
        Kind::Die => (2, LARGEST_DIE),
        _ if is_main => (-LARGEST, LARGEST),
        _ => (0, LARGEST),
    };
    Parameter {
        aliases: Vec::new(),
        kind,
        is_main,
        low,
        high,
        at_least: None,
        alone: None,
        choices: Vec::new(),
        letter: None,
        default: (name != VS).then_some(0),
        is_optional: !is_main || matches!(kind, Kind::Flag | Kind::Modifier),
        before: None,
        after: Vec::new(),
        decides: name.clone(),
        name,
    }
}

fn with_numbers(new: &mut Parameter, table: &Table<'_>) -> Result<()> {
    new.at_least = table.read("at_least", Entry::whole)?;
    new.alone = table.read("alone", Entry::whole)?;
    new.choices = table.items("choices", MOST_ITEMS)?.iter().map(Entry::whole).collect::<Result<_>>()?;
    let least = new.at_least.or(new.choices.iter().copied().min());
    new.low = table.read("min", Entry::whole)?.or(least).unwrap_or(new.low);
    new.high = table.read("max", Entry::whole)?.or(new.choices.iter().copied().max()).unwrap_or(new.high);
    if let Some(entry) = table.entries.last().filter(|_| new.low > new.high) {
        return Err(entry.fault(phrase!("game-file-range-backwards", low = new.low, high = new.high)));
    }
    let default = table.read("default", Entry::whole)?;
    let is_optional = table.read("optional", Entry::flag)?.unwrap_or(false);
    new.default = if is_optional { default } else { default.or(new.default) };
    new.is_optional |= is_optional || default.is_some();
    Ok(())
}

fn with_words(new: &mut Parameter, table: &Table<'_>, earlier: &Parameters) -> Result<()> {
    let word = |entry: &Entry<'_>| Ok(entry.text(LONGEST_WORD)?.trim().to_lowercase());
    let sign = |entry: &Entry<'_>| match word(entry)? {
        sign if !sign.is_empty() && sign.chars().all(|c| c.is_ascii_alphanumeric() || "/:".contains(c)) => Ok(sign),
        _ => Err(entry.fault(phrase!("game-file-bad-sign", key = quote(entry.key)))),
    };
    new.aliases = table.items("also", MOST_ITEMS)?.iter().map(word).collect::<Result<_>>()?;
    new.after = table.items("after", MOST_ITEMS)?.iter().map(sign).collect::<Result<_>>()?;
    new.after.sort_by_key(|after| std::cmp::Reverse(after.len()));
    new.before = table.read("before", sign)?;
    if let Some(entry) = table.get("before").filter(|_| earlier.0.last().is_none_or(|last| last.is_main != new.is_main))
    {
        return Err(entry.fault(phrase!("game-file-nothing-before")));
    }
    if let Some(entry) = table.get("instead_of") {
        let name = word(entry)?;
        let other = earlier.options().find(|(_, option)| option.name == name);
        new.decides = other.ok_or_else(|| entry.fault(phrase!("game-file-no-such-option", name)))?.1.decides.clone();
    }
    Ok(())
}
