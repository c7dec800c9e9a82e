//! Adds macros to a scope, within its limits.

use dicegate_engine::macros::{Allowance, Macro};
use dicegate_engine::words::Phrase;

use super::MacroList;
use crate::reply::{Refusal, cut};
use crate::store::{Owner, Store};
use crate::words::phrase;
use crate::work::FILES;

/// Adds a macro, or replaces the one of the same pattern. Gives its id, and the one that it replaced.
pub async fn add(store: &Store, owner: &Owner, new: Macro, most: u32) -> Result<(usize, Option<Macro>), Refusal> {
    let position = |all: &[Macro]| {
        all.iter()
            .position(|old| old.pattern == new.pattern)
            .or_else(|| all.iter().position(|old| old.has_pattern_of(&new)))
    };
    let put = |all: &mut Vec<Macro>| match position(all) {
        Some(id) => (id, Some(std::mem::replace(&mut all[id], new.clone()))),
        None => {
            all.push(new.clone());
            (all.len() - 1, None)
        }
    };
    FILES.run(change(store, owner, most, put)).await
}

/// Adds a file's macros where the first that they replace was, or else after the others.
pub async fn import(store: &Store, owner: &Owner, bytes: &[u8], most: u32) -> Result<Phrase, Refusal> {
    FILES.run(merge(store, owner, bytes, most)).await
}

async fn merge(store: &Store, owner: &Owner, bytes: &[u8], most: u32) -> Result<Phrase, Refusal> {
    let file = dicegate_formats::macros::read(bytes, most as usize);
    let file = file.map_err(|cause| phrase!("import-nothing", cause))?;
    let merge = |all: &mut Vec<Macro>| {
        let is_replaced = |old: &Macro| file.macros.iter().any(|new| new.pattern == old.pattern);
        let before = all.len();
        let index = all.iter().position(is_replaced).unwrap_or(all.len());
        all.retain(|old| !is_replaced(old));
        let replaced = before - all.len();
        all.splice(index..index, file.macros.iter().cloned());
        replaced
    };
    let replaced = change(store, owner, most, merge).await.map_err(Refusal::nothing_imported)?;
    let mut sentence = vec![phrase!("import-macros", count = file.macros.len())];
    sentence.extend((replaced > 0).then(|| phrase!("import-macros-replaced", count = replaced)));
    sentence.extend((file.switched_off > 0).then(|| phrase!("import-macros-off", count = file.switched_off)));
    let disturbing = file.macros.iter().find_map(|each| Some((&each.pattern, each.disturbs()?)));
    sentence.extend(disturbing.map(|(pattern, (roll, made))| {
        phrase!("import-macros-disturb", pattern = cut(pattern, 60), roll, made = cut(&made, 60))
    }));
    Ok(Phrase::joined(sentence, ". "))
}

/// Compiling is slow, so it is tried on a copy while no other change has to wait.
async fn change<T>(store: &Store, owner: &Owner, most: u32, edit: impl Fn(&mut Vec<Macro>) -> T) -> Result<T, Refusal> {
    let counted = |MacroList(all): &mut MacroList| {
        let before = all.len();
        let result = edit(all);
        if all.len() > before.max(most as usize) {
            Err(Refusal::from(phrase!("macro-limit", most)))
        } else {
            Ok(result)
        }
    };
    let mut copy = store.read(owner).await?;
    counted(&mut copy)?;
    let mut allowance = Allowance::default();
    copy.0.iter().try_for_each(|each| allowance.admit(each))?;
    store.update(owner, counted).await
}
