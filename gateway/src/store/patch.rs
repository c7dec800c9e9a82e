//! What a change did to a document's JSON, and how to take that back.
//!
//! It works on the text of each value, so what comes back is the same to the byte.

use dicegate_engine::sheets::fold;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Patch {
    Whole {
        before: String,
        after: String,
    },
    /// Each by its name.
    Entries {
        added: Vec<(String, String)>,
        /// With its place among the entries, the first first.
        removed: Vec<(String, String, usize)>,
        changed: Vec<(String, Patch)>,
    },
}

impl Patch {
    pub fn between(before: &str, after: &str) -> Self {
        let both = Entries::of(before).zip(Entries::of(after)).filter(|(old, new)| old.has_the_order_of(new));
        let Some((Entries { all: old, .. }, Entries { all: new, .. })) = both else {
            return Self::Whole { before: before.to_owned(), after: after.to_owned() };
        };
        let added = new.iter().filter(|(name, _)| !old.contains_key(*name));
        let removed = old.iter().enumerate().filter(|(_, (name, _))| !new.contains_key(*name));
        let changed = old.iter().filter_map(|(name, was)| {
            let now = new.get(name).filter(|now| *now != was)?;
            Some((name.clone(), Self::between(was, now)))
        });
        Self::Entries {
            added: added.map(|(name, text)| (name.clone(), text.clone())).collect(),
            removed: removed.map(|(index, (name, text))| (name.clone(), text.clone(), index)).collect(),
            changed: changed.collect(),
        }
    }

    /// The text without this change. It is none if what the change touched is no longer as it left it.
    pub fn undo(&self, now: &str) -> Option<String> {
        match self {
            Self::Whole { before, after } => (now == after).then(|| before.clone()),
            Self::Entries { added, removed, changed } => {
                let mut entries = Entries::of(now)?;
                for (name, text) in added {
                    entries.all.shift_remove(name).filter(|now| now == text)?;
                }
                for (name, patch) in changed {
                    let text = entries.all.get_mut(name)?;
                    *text = patch.undo(text)?;
                }
                for (name, text, index) in removed {
                    if entries.all.contains_key(name) {
                        return None;
                    }
                    entries.all.shift_insert(entries.all.len().min(*index), name.clone(), text.clone());
                }
                Some(entries.text())
            }
        }
    }

    /// Whether both touch the same value.
    pub fn meets(&self, other: &Self) -> bool {
        let Some((own, others)) = self.touched().zip(other.touched()) else { return true };
        own.iter().any(|(name, own)| match (own, others.get(name)) {
            (Some(own), Some(Some(other))) => own.meets(other),
            (_, other) => other.is_some(),
        })
    }

    /// The entries that it touches, with the patch of each that it only changes.
    fn touched(&self) -> Option<IndexMap<&str, Option<&Self>>> {
        let Self::Entries { added, removed, changed } = self else { return None };
        let whole = added.iter().map(|(name, _)| name).chain(removed.iter().map(|(name, ..)| name));
        let changed = changed.iter().map(|(name, patch)| (name.as_str(), Some(patch)));
        Some(whole.map(|name| (name.as_str(), None)).chain(changed).collect())
    }
}

/// A map, or a list whose items all have different names: the text of each value, by name.
struct Entries {
    is_list: bool,
    all: IndexMap<String, String>,
}

impl Entries {
    fn of(text: &str) -> Option<Self> {
        if let Ok(map) = serde_json::from_str::<IndexMap<String, &RawValue>>(text) {
            let all = map.into_iter().map(|(name, value)| (name, value.get().to_owned())).collect();
            return Some(Self { is_list: false, all });
        }
        let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
        let named = items.iter().map(|item| Some((name_of(item.get())?, item.get().to_owned())));
        let all: IndexMap<_, _> = named.collect::<Option<_>>()?;
        (all.len() == items.len()).then_some(Self { is_list: true, all })
    }

    /// Whether the entries that both have are in the same order.
    fn has_the_order_of(&self, other: &Self) -> bool {
        self.is_list == other.is_list && self.all.keys().filter_map(|name| other.all.get_index_of(name)).is_sorted()
    }

    fn text(&self) -> String {
        let entry = |(name, text): (&String, &String)| match self.is_list {
            true => text.clone(),
            false => format!("{}:{text}", serde_json::Value::from(name.as_str())),
        };
        let inside = self.all.iter().map(entry).collect::<Vec<_>>().join(",");
        if self.is_list { format!("[{inside}]") } else { format!("{{{inside}}}") }
    }
}

/// An item's first field, which is empty unless that is a text. A plain value has no name.
fn name_of(item: &str) -> Option<String> {
    let first = match serde_json::from_str::<IndexMap<String, &RawValue>>(item) {
        Ok(fields) => fields.values().next().copied(),
        Err(_) => serde_json::from_str::<Vec<&RawValue>>(item).ok()?.first().copied(),
    };
    let name: Option<String> = first.and_then(|first| serde_json::from_str(first.get()).ok());
    Some(fold(&name.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn an_entry_comes_back_beside_later_ones_but_never_over_one() {
        let removal = Patch::between(r#"[["a",1],["b",2],["c",3]]"#, r#"[["a",1],["c",3]]"#);
        assert_eq!(removal.undo(r#"[["a",7],["c",3],["d",4]]"#).unwrap(), r#"[["a",7],["b",2],["c",3],["d",4]]"#);
        assert_eq!(removal.undo("[]").unwrap(), r#"[["b",2]]"#);
        assert_eq!(removal.undo(r#"[["a",1],["B",9]]"#), None);

        let wound = Patch::between(r#"{"hp":20,"str":8}"#, r#"{"hp":13,"str":8}"#);
        assert_eq!(wound.undo(r#"{"hp":13,"str":9}"#).unwrap(), r#"{"hp":20,"str":9}"#);
        assert_eq!(wound.undo(r#"{"hp":12,"str":8}"#), None);
        assert!(wound.meets(&Patch::between(r#"{"hp":1}"#, "{}")));
        assert!(!wound.meets(&Patch::between(r#"{"hp":1}"#, r#"{"hp":1,"str":2}"#)));
    }

    /// Few names and values, so that two texts have much in common.
    fn json() -> impl Strategy<Value = String> {
        let name = || prop::sample::select(&[r#""a""#, r#""A""#, r#""b""#, r#""é\"\u0000""#][..]);
        let plain = prop::sample::select(&["1", "0.30000000000000004", "null", r#""a""#][..]).prop_map(str::to_owned);
        plain.prop_recursive(3, 24, 4, move |inner| {
            let list = |items: Vec<String>| format!("[{}]", items.join(","));
            let named = (name(), inner.clone()).prop_map(|(name, value)| format!("[{name},{value}]"));
            let map = vec((name(), inner.clone()), 0..4).prop_map(|fields| {
                let fields: IndexMap<_, _> = fields.into_iter().collect();
                let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}:{value}")).collect();
                format!("{{{}}}", fields.join(","))
            });
            prop_oneof![vec(inner, 0..3).prop_map(list), vec(named, 0..4).prop_map(list), map]
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn undoing_gives_the_text_that_was_there(before in json(), after in json()) {
            prop_assert_eq!(Patch::between(&before, &after).undo(&after), Some(before));
        }
    }
}
