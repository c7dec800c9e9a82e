//! Has the engine plan a roll, with the macros, the games and the sheet that hold here.

use dicegate_engine::macros::Macros;
use dicegate_engine::sheets::{Called, Template};
use dicegate_engine::{
    Budget, Certainty, ErrorKind, Expanded, Plan, Planned, Request, Setup, SheetState, Start, TypedRoll,
};

use crate::command::options::Options;
use crate::command::{Config, Context};
use crate::features::macros::macros_in_scope;
use crate::features::sheets::{self, Access};
use crate::reply::Refusal;
use crate::words::phrase;

/// The plan of a request that is certainly a roll.
pub async fn plan(context: &Context, request: &Request) -> Result<Plan, Refusal> {
    finish(context, request, start(context, request).await?).await
}

/// A roll's text after macros.
pub async fn expand(context: &Context, roll: &TypedRoll) -> Result<Expanded, Refusal> {
    check_settings(context, Some(roll))?;
    with_setup(context, SheetState::Unknown, |setup, budget| Ok(roll.expand(setup, budget)?)).await
}

/// Plans as far as can be done without the store. Words that are nothing else may yet be a name on the player's sheet.
pub(super) async fn start(context: &Context, request: &Request) -> Result<Planned, Refusal> {
    let planned = without_a_sheet(context, request).await;
    if let Request::Typed(roll) = request
        && matches!(planned, Ok(Planned::NotARoll) | Err(Refusal::Roll(..)))
        // In `dex +1d4` the dice are a bonus.
        && with_label_last(roll).is_none_or(|turned| turned.text.starts_with(['+', '-']))
        && let Some(Called::Roll(command)) = Box::pin(sheets::called(context, roll)).await?
    {
        let needed = Planned::NeedsSheet(command.character.clone());
        return Ok(Planned::Ready(Box::new(Box::pin(finish(context, &Request::Sheet(command), needed)).await?)));
    }
    planned
}

async fn without_a_sheet(context: &Context, request: &Request) -> Result<Planned, Refusal> {
    check_settings(context, if let Request::Typed(roll) = request { Some(roll) } else { None })?;
    with_setup(context, SheetState::Unknown, |setup, budget| Ok(dicegate_engine::plan(request, setup, budget)?)).await
}

/// Where the settings are unknown, only a sum of plain dice is read: it has no name, and is the same in every dialect.
fn check_settings(context: &Context, roll: Option<&TypedRoll>) -> Result<(), Refusal> {
    let is_number = |text: &str| text.parse::<u32>().is_ok_and(|number| number > 0);
    let is_term = |term: &str| match term.split_once('d') {
        Some((count, sides)) => (count.is_empty() || is_number(count)) && is_number(sides),
        None => is_number(term),
    };
    let is_plain = |roll: &TypedRoll| {
        roll.text.split(" #").next().unwrap_or_default().split(['+', '-']).map(str::trim).all(is_term)
    };
    if context.is_unsure && !roll.is_some_and(is_plain) { Err(phrase!("settings-unknown").into()) } else { Ok(()) }
}

/// The same for a roll whose label may come first, as in `!roll stealth 1d20+5`. It gives the roll that it planned.
pub(super) async fn start_labelled(context: &Context, roll: TypedRoll) -> Result<(TypedRoll, Planned), Refusal> {
    let refusal = match start(context, &Request::Typed(roll.clone())).await {
        Ok(planned) => return Ok((roll, planned)),
        Err(refusal) => refusal,
    };
    let is_unread =
        matches!(&refusal, Refusal::Roll(text, error) if *text == roll.text && error.kind() == ErrorKind::Syntax);
    if let Some(turned) = with_label_last(&roll).filter(|_| is_unread)
        && !expand(context, &roll).await?.is_a_game
        && let Ok(planned) = start(context, &Request::Typed(turned.clone())).await
    {
        return Ok((turned, planned));
    }
    Err(refusal)
}

fn with_label_last(roll: &TypedRoll) -> Option<TypedRoll> {
    let is_a_word =
        |word: &&str| word.trim().trim_end_matches([':', ',']).chars().all(|c| c.is_alphabetic() || "'’".contains(c));
    let length = roll.text.split_inclusive(' ').take_while(is_a_word).map(str::len).sum();
    let (label, dice) = roll.text.split_at(length);
    let text = format!("{dice} {}", label.trim().trim_end_matches([':', ',']));
    // As a word of the label, the flag would leave the roll public.
    let asks_for_privacy = label.split_whitespace().any(|word| word.eq_ignore_ascii_case("p"));
    let is_labelled =
        length > 0 && !asks_for_privacy && roll.certainty == Certainty::Certain && Start::of(dice) == Start::Dice;
    is_labelled.then(|| TypedRoll { text, ..roll.clone() })
}

/// Only a roll that names what is on a sheet waits for the store.
pub(super) async fn finish(context: &Context, request: &Request, planned: Planned) -> Result<Plan, Refusal> {
    let Planned::NeedsSheet(name) = planned else { return ready(planned) };
    let owned = Box::pin(sheets::find(context, name.as_deref(), Access::Roll)).await?;
    sheets::template(context)?;
    let sheet = SheetState::Found(owned.as_ref().map(|owned| &owned.sheet));
    match with_setup(context, sheet, |setup, budget| ready(dicegate_engine::plan(request, setup, budget)?)).await {
        // It may list the sheet's names.
        Err(refusal) if matches!(request, Request::Sheet(_)) || !matches!(refusal, Refusal::Roll(..)) => {
            Err(sheets::refuse_in_private(context, refusal, owned.as_ref()).await)
        }
        planned => planned,
    }
}

fn ready(planned: Planned) -> Result<Plan, Refusal> {
    match planned {
        Planned::Ready(plan) => Ok(*plan),
        Planned::Reroll(reroll) => Err(reroll.without_earlier_dice().into()),
        Planned::NotARoll | Planned::NeedsSheet(_) => Err(phrase!("internal-fault").into()),
    }
}

async fn with_setup<T: Send>(
    context: &Context,
    sheet: SheetState<'_>,
    job: impl Fn(&Setup<'_>, &mut Budget) -> Result<T, Refusal> + Sync,
) -> Result<T, Refusal> {
    let macros: Vec<_> = macros_in_scope(context).collect();
    let none = Template::default();
    let template = sheets::template(context).unwrap_or(&none);
    let Options { dialect, rounding, .. } = context.options;
    let setup = Setup { macros: &macros, games: &context.games(), template, sheet, dialect, rounding };
    context.spend(|budget| job(&setup, budget)).await
}

/// The same for the command line, which has the operator's macros and games, and no sheet.
pub struct Sheetless<'a> {
    macros: [&'a Macros; 1],
    config: &'a Config,
    options: Options,
    template: Template,
}

impl<'a> Sheetless<'a> {
    pub fn new(config: &'a Config, options: Options) -> Self {
        Self { macros: [&config.macros], config, options, template: Template::default() }
    }

    pub fn expand(&self, roll: &TypedRoll, budget: &mut Budget) -> Result<Expanded, Refusal> {
        Ok(roll.expand(&self.setup(), budget)?)
    }

    pub fn plan(&self, request: &Request, budget: &mut Budget) -> Result<Plan, Refusal> {
        ready(dicegate_engine::plan(request, &self.setup(), budget)?)
    }

    fn setup(&self) -> Setup<'_> {
        let Options { dialect, rounding, .. } = self.options;
        Setup {
            macros: &self.macros,
            games: &self.config.games,
            template: &self.template,
            sheet: SheetState::Found(None),
            dialect,
            rounding,
        }
    }
}
