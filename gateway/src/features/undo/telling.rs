//! Says what an undo has brought back, from the entries that anybody may see.

use dicegate_engine::words::Phrase;
use indexmap::IndexMap;

use crate::reply::{cut, spoilers};
use crate::store::Reversal;
use crate::words::phrase;

const MOST_TOLD: usize = 5;
const LONGEST_TEXT: usize = 60;

pub fn of(reversals: &[Reversal]) -> Option<Phrase> {
    let mut all: Vec<_> = reversals.iter().flat_map(differences).collect();
    let count = all.len().saturating_sub(MOST_TOLD);
    all.truncate(MOST_TOLD);
    all.extend((count > 0).then(|| phrase!("undo-more", count)));
    (!all.is_empty()).then(|| Phrase::joined(all, "; "))
}

fn differences(Reversal { kind, now, restored, .. }: &Reversal) -> Vec<Phrase> {
    let old: IndexMap<_, _> = (kind.shown)(now).into_iter().collect();
    let new: IndexMap<_, _> = (kind.shown)(restored).into_iter().collect();
    let changed = new.iter().filter_map(|(name, value)| {
        let was = old.get(name).filter(|was| *was != value)?;
        Some(phrase!("undo-changed", name = code(name), value = code(value), was = code(was)))
    });
    let back = only_in(&new, &old, now).map(|entry| phrase!("undo-restored", entry));
    let gone = only_in(&old, &new, restored).map(|entry| phrase!("undo-removed", entry));
    back.chain(gone).chain(changed).collect()
}

/// The entries that one side has and the `other`, whose text is `json`, lacks.
fn only_in<'a>(
    one: &'a IndexMap<String, String>,
    other: &'a IndexMap<String, String>,
    json: &'a str,
) -> impl Iterator<Item = Phrase> {
    let is_lacking = |name: &str| one.contains_key(name) && !other.contains_key(name);
    // `Harvey: Luck` comes and goes with `Harvey`.
    let is_a_part = move |name: &str| name.match_indices(": ").any(|(end, _)| is_lacking(&name[..end]));
    let lacking = one.iter().filter(move |(name, _)| is_lacking(name) && !is_a_part(name));
    // What the other side still holds is hidden there, and not gone.
    let is_hidden = |name: &str| json.contains(&serde_json::Value::from(name).to_string());
    let told = lacking.filter(move |(name, _)| !is_hidden(name));
    told.map(|(name, value)| match value.is_empty() {
        true => code(name),
        false => phrase!("undo-entry", name = code(name), value = code(value)),
    })
}

fn code(text: &str) -> Phrase {
    Phrase::code(if text.is_empty() { "…".to_owned() } else { cut(&spoilers::left_out(text), LONGEST_TEXT) })
}
