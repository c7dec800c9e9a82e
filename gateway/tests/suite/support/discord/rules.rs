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
