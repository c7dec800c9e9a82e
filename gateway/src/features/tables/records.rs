//! A channel's tables, as they are stored.

use serde::{Deserialize, Serialize};

use crate::store::Document;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables(pub Vec<Table>);

/// Its name, its entries, and whether only game masters know of it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Table(
    pub String,
    pub Vec<TableEntry>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] pub bool,
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableEntry {
    pub weight: u32,
    pub text: String,
    /// The first and the last number that were typed before it, which may be faces of the table's dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub numbers: Option<(u32, u32)>,
}

impl Document for Tables {
    const KIND: &'static str = "tables";
    const HAS_SEPARATE_ENTRIES: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        let open = self.0.iter().filter(|Table(.., is_hidden)| !is_hidden);
        open.map(|Table(name, entries, _)| {
            (name.clone(), entries.iter().map(|entry| &*entry.text).collect::<Vec<_>>().join(" | "))
        })
        .collect()
    }
}
