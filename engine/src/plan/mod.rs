//! The whole way from what a player typed to what is rolled.

mod certainty;
mod expanded;
mod explanation;
mod ready;
mod request;
mod sets;
mod several;
mod sum_test;
mod trial;

pub use certainty::Certainty;
pub use expanded::Expanded;
pub use ready::Plan;
pub use request::{Request, TypedRoll};
use several::Several;
pub use trial::Trial;

use std::borrow::Cow;

use crate::budget::Budget;
use crate::dialects::{Dialect, Prefix, dicelette};
use crate::error::Refused;
use crate::games::{Games, Reroll};
use crate::macros::Macros;
use crate::number::Rounding;
use crate::sheets::{Address, Character, Marked, Sheet, SheetCommand, Template};
use crate::text::with_or_without_full_stop;

/// What holds where a roll is typed.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// Those of each scope, the nearest first. The built-in ones come after them.
    pub macros: &'a [&'a Macros],
    /// The games that can be rolled.
    pub games: &'a Games,
    /// The template of the sheets.
    pub template: &'a Template,
    /// The sheet to roll from.
    pub sheet: SheetState<'a>,
    /// The dialect in force; none is `auto`.
    pub dialect: Option<Dialect>,
    /// How tilttek's divisions round.
    pub rounding: Rounding,
}

/// Few rolls need a sheet, so the caller looks for one only when it is asked to.
#[derive(Clone, Copy)]
pub enum SheetState<'a> {
    /// Nobody has looked.
    Unknown,
    /// The one that [`Planned::NeedsSheet`] asked for, unless the player has none.
    Found(Option<&'a Sheet>),
}

/// What comes of a request that is not refused.
#[derive(Debug)]
pub enum Planned {
    /// It can be rolled.
    Ready(Box<Plan>),
    /// It was not [certain](Certainty) to be a roll, and is none.
    NotARoll,
    /// Ask again with the sheet of this name or, with none, the player's usual one. After an `@`, the name is only
    /// the first of the [words](crate::sheets::Address).
    NeedsSheet(Option<String>),
    /// It rerolls the player's last dice of a game: see [`Plan::reroll`].
    Reroll(Reroll),
}

/// Applies macros, puts in a sheet's values, and reads the result as a game's roll or in a dialect.
///
/// ```
/// use dicegate_engine::games::Games;
/// use dicegate_engine::macros::{Macro, Macros};
/// use dicegate_engine::*;
///
/// let macros = Macros::compile(&[Macro::plain("axe", "dnd +6 ac")])?;
/// let setup = Setup {
///     macros: &[&macros],
///     games: Games::built_in(),
///     template: &Default::default(),
///     sheet: SheetState::Found(None),
///     dialect: None,
///     rounding: Rounding::Down,
/// };
/// let mut budget = Budget::new(Limits::default());
/// let request = Request::Typed(TypedRoll::new("axe 11 reckless", Prefix::Bang));
/// let Ok(Planned::Ready(plan)) = plan(&request, &setup, &mut budget) else { panic!() };
/// let outcome = plan.roll(&mut Dictated::new(&[17]), &mut budget).unwrap();
/// assert_eq!(outcome.to_string(), "dnd +6 ac 11 → [17] + 6 = 23: Hit");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan(request: &Request, setup: &Setup<'_>, budget: &mut Budget) -> Result<Planned, Refused> {
    let template = match setup.sheet {
        SheetState::Found(Some(sheet)) => setup.template.including(sheet),
        _ => Cow::Borrowed(setup.template),
    };
    let setup = &Setup { template: &template, ..*setup };
    let typed = match request {
        Request::Typed(typed) => typed,
        Request::Sheet(command) => return of_command(command, setup, budget),
        Request::Formula { formula, character: named } => {
            return from_sheet(named.as_ref(), setup, budget, |character| {
                let plan = Plan::from(with_or_without_full_stop(formula, |formula| character.calc(formula))?);
                Ok(plan.rolled_by(character.name().filter(|_| named.is_some() || character.is_named_in(formula))))
            });
        }
    };

    match typed.out_of_its_spoiler() {
        None => plan_typed(typed, setup, budget),
        Some(open) => Ok(match plan_typed(&open, setup, budget).map_err(ready::without_the_spoiler)? {
            Planned::Ready(plan) => Planned::Ready(Box::new(plan.in_a_spoiler())),
            other => other,
        }),
    }
}

fn plan_typed(typed: &TypedRoll, setup: &Setup<'_>, budget: &mut Budget) -> Result<Planned, Refused> {
    // 1. Macros.
    let mut expanded = typed.expand(setup, budget)?;
    let doubt = typed.certainty.doubt_about(&expanded, typed.dialect.is_some());
    if doubt.rules_out_a_roll() {
        return Ok(Planned::NotARoll);
    }
    if let Some(reroll) = setup.games.reroll_in(expanded.without_full_stop(setup)) {
        return Ok(Planned::Reroll(reroll));
    }

    // 2. The sheet's values.
    let template = setup.template;
    let mut character = setup.character(None, expanded.dialect, budget);
    let mut marked = if doubt.allows_a_sheet() { character.marked(&expanded.text) } else { Marked::default() };
    let address = expanded.text.contains(['@', '＠', ':']).then(|| Address::find(&expanded.text)).flatten();
    let may_name_one = marked.may_name_one(&expanded.text)
        || address.iter().flat_map(Address::readings).any(|text| character.marked(&text).may_name_one(&text));
    if doubt.allows_a_sheet() && (may_name_one || character.may_need_sheet(&expanded.text)) {
        let SheetState::Found(sheet) = setup.sheet else { return Ok(Planned::NeedsSheet(address.map(|it| it.name()))) };
        // With neither, `$` may mean something to a dialect.
        if sheet.is_some() || !template.statistics.is_empty() || template.roll.is_some() {
            budget.search_names(template, [&expanded.text])?;
            let own = setup.character(sheet, expanded.dialect, budget);
            marked = own.marked(&address.map_or_else(|| expanded.text.clone(), |it| it.removed(own.name())));
            if own.may_need_sheet(&marked.text) {
                expanded.text = own.fill(&marked.text)?;
                character = own;
            }
        }
    }

    // 3. For each roll, a game or else a dialect.
    let several = Several {
        games: setup.games,
        reader: expanded.reader(),
        is_from_a_macro: expanded.has_loose_notation,
        in_a_dialect: &|text| expanded.read(text),
    };
    let read = with_or_without_full_stop(expanded.without_full_stop(setup), |text| several.read(text));
    if !doubt.is_settled_by(&read, &expanded) {
        return Ok(Planned::NotARoll);
    }
    let unknown = marked.doubt.filter(|_| !template.statistics.is_empty());
    let mut plan =
        read.map_err(|refused| unknown.filter(|_| refused.problem().limit().is_none()).map_or(refused, Refused::from))?;
    if !marked.names.is_empty() {
        plan = plan.named(&marked.names.join(", "));
    }

    // 4. The template's criticals.
    if template.roll.is_some() && plan.rolls().any(|each| each.dialect() == Some(dicelette::ROLL)) {
        budget.search_names(
            template,
            template.roll.iter().chain(template.custom_criticals.iter().map(|each| &each.value)),
        )?;
        plan = plan.with_criticals_of(&character)?;
    }
    Ok(Planned::Ready(Box::new(plan.rolled_by(character.name()))))
}

/// A statistic or a saved die, whose roll may be a game's.
fn of_command(command: &SheetCommand, setup: &Setup<'_>, budget: &mut Budget) -> Result<Planned, Refused> {
    if let SheetState::Found(sheet) = setup.sheet
        && let character = setup.character(sheet, None, budget)
        && let Some((text, name)) = character.game_of(command)?
    {
        let planned = plan_typed(&TypedRoll::new(&text, Prefix::Bang), &Setup { macros: &[], ..*setup }, budget)?;
        let Planned::Ready(plan) = planned else { return Ok(planned) };
        let plan = plan.rolled_by(character.name());
        return Ok(Planned::Ready(Box::new(if let Some(name) = name { plan.named(name) } else { plan })));
    }
    from_sheet(command.character.as_ref(), setup, budget, |character| {
        Ok(Plan::from(character.build(command)?).rolled_by(character.name()))
    })
}

/// For the requests that name what is on a sheet, and meet no macro.
fn from_sheet(
    name: Option<&String>,
    setup: &Setup<'_>,
    budget: &Budget,
    build: impl FnOnce(&Character<'_>) -> Result<Plan, Refused>,
) -> Result<Planned, Refused> {
    match setup.sheet {
        SheetState::Unknown => Ok(Planned::NeedsSheet(name.cloned())),
        SheetState::Found(sheet) => Ok(Planned::Ready(Box::new(build(&setup.character(sheet, None, budget))?))),
    }
}

impl<'a> Setup<'a> {
    fn character(&self, sheet: Option<&'a Sheet>, dialect: Option<Dialect>, budget: &Budget) -> Character<'a> {
        Character::new(self.template, sheet, *budget.limits()).with_scanner(self.games.scanner(dialect))
    }
}
