//! A channel's tables, and how their entries are typed.

use dicegate_engine::text::{narrow, plain_text};
use dicegate_engine::words::Phrase;
use serde::{Deserialize, Serialize};

use crate::command::argument::{Misread, argument};
use crate::store::Document;
use crate::words::phrase;

const LONGEST_ENTRY: usize = 300;
const MOST_WEIGHT: u32 = 1_000_000;

/// Each table's name and entries.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables(pub Vec<(String, Vec<TableEntry>)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableEntry {
    pub weight: u32,
    pub text: String,
}

impl Document for Tables {
    const KIND: &'static str = "tables";
}

argument!(Entries: Vec<TableEntry>, Rest, |text, _| Some(entries(text)?).filter(|all| !all.is_empty()).ok_or(Misread::Usage));

/// `3: [[2d6]] gold | a dagger`. A bar inside a roll's brackets parts nothing.
fn entries(text: &str) -> Result<Vec<TableEntry>, Phrase> {
    let mut depth = 0_usize;
    let parts = text.split(|c| {
        let c = narrow(c);
        depth = (depth + usize::from(c == '[')).saturating_sub((c == ']').into());
        c == '\n' || (c == '|' && depth == 0)
    });
    let entry = |part: &str| {
        let weighted = part.split_once([':', '：']).filter(|(_, text)| text.starts_with(|c: char| !c.is_numeric()));
        let weighted = weighted.and_then(|(before, text)| Some((weight(before)?, text.trim())));
        match weighted.unwrap_or((1, part)) {
            (_, text) if text.chars().count() > LONGEST_ENTRY => {
                Err(phrase!("table-entry-too-long", most = LONGEST_ENTRY))
            }
            (weight, text) if (1..=MOST_WEIGHT.into()).contains(&weight) => {
                Ok(TableEntry { weight: weight as u32, text: text.to_owned() })
            }
            _ => Err(phrase!("table-weight", most = MOST_WEIGHT)),
        }
    };
    parts.map(str::trim).filter(|part| !part.is_empty()).map(entry).collect()
}

/// `3`, or the faces that a printed table gives an entry: `4-6`.
fn weight(text: &str) -> Option<u64> {
    let (text, number) = (plain_text(text), |text: &str| text.trim().parse::<u64>().ok());
    match text.split_once('-') {
        Some((first, last)) => number(last)?.checked_sub(number(first)?)?.checked_add(1),
        None => number(&text),
    }
}
