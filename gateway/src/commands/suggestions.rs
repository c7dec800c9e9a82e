//! What a menu suggests while a player fills in a field.

use std::collections::HashSet;

use dicegate_adapters::Call;
use dicegate_engine::sheets::fold;
use dicegate_engine::systems::System;

use super::{help, macros, tables};
use crate::chat::{Access, Offers, Scope, Turn};
use crate::replies::Refusal;

const MOST: usize = 25;

pub async fn suggestions(turn: &Turn, offers: Offers, call: &Call, field: &str) -> Result<Vec<String>, Refusal> {
    let given = |name: &str| {
        call.fields
            .iter()
            .find(|(field, value)| field == name && !value.trim().is_empty())
            .map(|(_, value)| value.trim())
    };
    let names: Vec<String> = match offers {
        Offers::Rolls => {
            let scopes = turn.profiles.iter().map(|(_, profile)| &profile.macros).chain([&turn.rules.macros]);
            let systems = System::all()
                .map(System::name)
                .map(str::to_owned)
                .chain(turn.rules.systems.iter().map(|system| system.word.clone()));
            // What was typed comes first, so that Enter sends it.
            given(field)
                .into_iter()
                .chain(scopes.flat_map(|macros| macros.names()))
                .map(str::to_owned)
                .chain(systems)
                .collect()
        }
        Offers::Macros => {
            let scope = [Scope::My, Scope::Server].into_iter().find(|scope| Some(scope.word()) == given("scope"));
            macros::read(turn, scope.unwrap_or_default()).await?.into_iter().map(|each| each.pattern).collect()
        }
        Offers::Tables => tables::all(turn).await?.into_iter().map(|(name, _)| name).collect(),
        Offers::Topics => help::topics(turn),
        Offers::Statistics => {
            turn.template()?.statistics.iter().filter(|each| !each.excluded).map(|each| each.name.clone()).collect()
        }
        Offers::Dice => {
            let held = turn.sheet(given("character"), Access::Roll).await.unwrap_or_default();
            turn.context(held.as_ref())?.saved_dice().into_iter().map(|die| die.name.clone()).collect()
        }
        Offers::Characters => {
            turn.sheets_within_reach(Access::Roll).await?.into_iter().filter_map(|held| held.sheet.name).collect()
        }
    };
    let typed = fold(given(field).unwrap_or_default());
    let mut found: Vec<_> = names.into_iter().filter_map(|name| Some((fold(&name).find(&typed)? > 0, name))).collect();
    found.sort_by_key(|(is_inside, _)| *is_inside);
    let mut seen = HashSet::new();
    Ok(found.into_iter().map(|(_, name)| name).filter(|name| seen.insert(name.clone())).take(MOST).collect())
}
