//! Tries a macro that is about to be saved, among those that hold here.

use dicegate_engine::macros::Macro;
use dicegate_engine::sheets::Template;
use dicegate_engine::{Setup, SheetState, Trial};

use super::MacroList;
use crate::command::{Context, Scope};
use crate::reply::Refusal;

pub async fn of(context: &Context, new: &Macro, scope: Scope) -> Result<Trial, Refusal> {
    let own = context.cached::<MacroList>().find(|(each, _)| *each == scope).map(|(_, macros)| macros.without(new));
    let others = context.cached::<MacroList>().filter(|(each, _)| *each != scope).map(|(_, macros)| macros);
    let macros: Vec<_> = own.iter().chain(others).chain([&context.config.macros]).collect();
    let setup = Setup {
        macros: &macros,
        games: &context.games(),
        template: &Template::default(),
        sheet: SheetState::Unknown,
        dialect: context.options.dialect,
        rounding: context.options.rounding,
    };
    context.spend(|budget| Ok(Trial::of(new, &setup, budget))).await
}
