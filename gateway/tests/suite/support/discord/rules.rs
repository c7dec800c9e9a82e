//! What Discord refuses in the body of a request.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use dicegate_adapters::File;
use serde_json::Value;

use super::Refusal;

type Verdict = Result<(), Refusal>;

pub fn message(message: &Value, file: Option<&File>) -> Verdict {
    text(&message["content"], usize::from(file.is_none())..=2_000)?;
    require(message["nonce"].is_null() || text(&message["nonce"], 0..=25).is_ok(), "a nonce is too long")?;
    require(list(&message["attachments"], 10)?.len() <= file.iter().count(), "an attachment has no file")?;
    if file.is_some_and(|file| file.bytes.len() > 10 << 20) {
        return Err(Refusal::new(413, 40_005, "Request entity too large"));
    }
    let mut ids = HashSet::new();
    for row in list(&message["components"], 5)? {
        require(row["type"] == 1 && !list(&row["components"], 5)?.is_empty(), "a row is empty")?;
        for button in list(&row["components"], 5)? {
            text(&button["label"], 1..=80)?;
            require(ids.insert(text(&button["custom_id"], 1..=100)?), "two buttons have one id")?;
        }
    }
    Ok(())
}

pub fn commands(commands: &Value) -> Verdict {
    for command in labelled(commands, 100)? {
        options(command, true)?;
        require(size(command) <= 8_000, "a command is too large")?;
    }
    Ok(())
}

pub fn choices(choices: &Value) -> Verdict {
    let mut texts = list(choices, 25)?.iter().flat_map(|choice| [&choice["name"], &choice["value"]]);
    texts.try_for_each(|each| text(each, 1..=100).map(drop))
}

fn options(command: &Value, is_top: bool) -> Verdict {
    let all = labelled(&command["options"], 25)?;
    let subcommands = all.iter().filter(|option| option["type"] == 1).count();
    require(subcommands == 0 || (is_top && subcommands == all.len()), "a subcommand is out of place")?;
    require(all.is_sorted_by_key(|option| option["required"] != true), "required options must come first")?;
    for option in all {
        require(matches!(option["type"].as_u64(), Some(1..=11)), "an option has no type")?;
        require(option["autocomplete"] != true || option["choices"].is_null(), "choices and autocomplete clash")?;
        choices(&option["choices"])?;
        options(option, false)?;
    }
    Ok(())
}

/// Commands or options, each with names that are its own.
fn labelled(members: &Value, most: usize) -> Result<&[Value], Refusal> {
    let (members, mut taken) = (list(members, most)?, HashSet::new());
    for member in members {
        let names = versions(member, "name").map(|name| text(name, 1..=32)).collect::<Result<HashSet<_>, _>>()?;
        for name in names {
            let is_allowed = |c: char| "-_'".contains(c) || (c.is_alphanumeric() && !c.is_uppercase());
            require(name.chars().all(is_allowed), "a name does not match the pattern")?;
            require(taken.insert(name), "two names are the same")?;
        }
        versions(member, "description").try_for_each(|description| text(description, 1..=100).map(drop))?;
    }
    Ok(members)
}

/// A field and its translations.
fn versions<'a>(object: &'a Value, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let translations = object[format!("{field}_localizations")].as_object().into_iter().flat_map(|all| all.values());
    [&object[field]].into_iter().chain(translations)
}

fn size(object: &Value) -> usize {
    let longest = |field| versions(object, field).filter_map(Value::as_str).map(|text| text.chars().count()).max();
    let inner = [&object["options"], &object["choices"]].into_iter().filter_map(Value::as_array).flatten();
    ["name", "description", "value"].into_iter().filter_map(longest).chain(inner.map(size)).sum()
}

fn text(value: &Value, lengths: RangeInclusive<usize>) -> Result<&str, Refusal> {
    let text = value.as_str().filter(|text| lengths.contains(&text.chars().count()));
    text.ok_or_else(|| invalid(&format!("{value} must be a text of {lengths:?} characters")))
}

fn list(value: &Value, most: usize) -> Result<&[Value], Refusal> {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    require(items.len() <= most && (value.is_array() || value.is_null()), "a list is too long").map(|()| items)
}

fn require(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(invalid(fault)) }
}

fn invalid(fault: &str) -> Refusal {
    Refusal::new(400, 50_035, &format!("Invalid Form Body: {fault}"))
}
