//! Rolls: a message that is one, `!r`, `!rr`, `!rrr` and `!again`, and the way that every other feature rolls.

mod dice;
pub mod inline;
mod planning;
pub mod post;
mod publish;
mod recall;
mod repeat;

use dicegate_engine::sheets::{SheetCommand, Subject};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Certainty, Plan, Planned, Prefix, Request, TypedRoll};

pub use dice::Dice;
pub use planning::{Sheetless, expand, plan};
pub use publish::{publish, roll_with, show, without_secrets};
use repeat::{read_against, repeat, repeat_against};

use super::macros::macros_in_scope;
use crate::command::argument::{Whole, argument};
use crate::command::text::first_word;
use crate::command::{
    Again, Answer, Audience, Command, Context, Feature, Filling, Form, Rerollable, Suggestions, action, form,
};
use crate::reply::{Refusal, spoilers};
use crate::words::phrase;

pub static FEATURE: Feature =
    Feature { commands: &[&ROLL, &LONG_ROLL, &REPEAT, &REPEAT_AGAINST, &AGAIN], records: &[] };

const ONE_ROLL: &[Form] = &[form!("", roll(roll: Roll [suggest])).rolling()];
pub static ROLL: Command = Command::new("r", ONE_ROLL).after_a_slash(&["publicroll", "pr"]);
static LONG_ROLL: Command = Command::new("roll", ONE_ROLL);
static REPEAT: Command =
    Command::new("rr", &[form!("", repeat(times: Times, roll: AnyRoll [suggest])).rolling()]).also(&["multiroll"]);
static REPEAT_AGAINST: Command = Command::new(
    "rrr",
    &[form!("", repeat_against(times: Times, roll: AnyRoll [suggest], dc: Whole<i64>), "<times> <roll> <dc>" => read_against).rolling()],
).also(&["iterroll"]);
static AGAIN: Command = Command::new("again", &[form!("", again())]);

type Times = Whole<std::num::NonZeroU64>;

argument! {
    /// Notation, a macro or a game.
    Roll: Request, Rest, |text, source| Ok(Request::Typed(TypedRoll::new(text, source.prefix)))
}
argument! {
    /// The same, or a `dbroll` or a `dbd`.
    AnyRoll: Request, Rest, |text, source| Ok(any_roll(text, source.prefix)?)
}

/// The words of the commands that roll from a sheet, which may stand wherever [`AnyRoll`] does.
pub const STATISTIC: &str = "dbroll";
pub const SAVED_DIE: &str = "dbd";

pub fn any_roll(text: &str, prefix: Prefix) -> Result<Request, Phrase> {
    let roll = TypedRoll::new(text, prefix);
    let (word, rest) = first_word(&roll.text);
    match word.as_str() {
        STATISTIC => SheetCommand::parse(Subject::Statistic, rest).map(Request::Sheet),
        SAVED_DIE => SheetCommand::parse(Subject::SavedDie, rest).map(Request::Sheet),
        _ => Ok(Request::Typed(roll)),
    }
}

/// A message that has turned out to be a roll.
pub struct HeardRoll {
    roll: TypedRoll,
    planned: Planned,
}

impl HeardRoll {
    /// It is none if the message is talk, or another bot's command. The store is not asked.
    pub async fn of(context: &Context, roll: TypedRoll) -> Result<Option<Self>, Refusal> {
        let (roll, planned) = planning::start_labelled(context, roll).await?;
        let roll = TypedRoll { certainty: Certainty::Certain, ..roll };
        Ok((!matches!(planned, Planned::NotARoll)).then_some(Self { roll, planned }))
    }

    /// It is none if the message cannot be rolled, for any reason.
    async fn if_readable(context: &Context, roll: TypedRoll) -> Option<Self> {
        let plan = plan(context, &Request::Typed(roll.clone())).await.ok()?;
        Some(Self { roll, planned: Planned::Ready(Box::new(plan)) })
    }

    pub async fn answer(self, context: &Context) -> Answer {
        let Self { roll: typed, planned } = self;
        let text =
            typed.dialect.map_or_else(|| typed.text.clone(), |dialect| format!("{} {}", dialect.name(), typed.text));
        let prefix = typed.prefix;
        let request = Request::Typed(typed);
        let kept = request.clone();
        let again = Again::new(action(move |context| Box::pin(roll(context, kept.clone()))), prefix, &text);
        answer(&context.remembering(again), &request, planned).await
    }
}

pub async fn roll(context: &Context, request: Request) -> Answer {
    let Request::Typed(typed) = request else {
        return answer(context, &request, planning::start(context, &request).await?).await;
    };
    let (typed, planned) = planning::start_labelled(context, typed).await?;
    answer(context, &Request::Typed(typed), planned).await
}

async fn answer(context: &Context, request: &Request, planned: Planned) -> Answer {
    match planned {
        Planned::Reroll(reroll) => Box::pin(self::reroll(context, &reroll)).await,
        planned => {
            let plan = planning::finish(context, request, planned).await?;
            let (shown, dice) = roll_with(context, |dice, budget| show(&plan, dice, budget, context.voice())).await?;
            publish(context, shown, &dice).await
        }
    }
}

/// The reroll of a secret roll shows its dice, so it is as secret. It happens once, and is not repeated.
async fn reroll(context: &Context, reroll: &dicegate_engine::games::Reroll) -> Answer {
    let earlier = context.rerollable(reroll.game()).await?;
    let Rerollable { thrown, audience, is_hidden } =
        earlier.ok_or_else(|| phrase!("again-no-reroll", system = reroll.game().name()))?;
    let is_secret = audience != Audience::Channel;
    let mut context = context.for_audience(if is_secret { audience } else { context.audience });
    context.again = None;
    let plan = Plan::reroll(reroll, &thrown).map_err(|refused| {
        if is_secret || is_hidden { phrase!("secret-no-reroll").into() } else { Refusal::from(refused) }
    })?;
    let (shown, dice) = roll_with(&context, |dice, budget| show(&plan, dice, budget, context.voice())).await?;
    context.forget_dice(reroll.game());
    publish(&context, if is_hidden { shown.hidden() } else { shown }, &dice).await
}

async fn again(context: &Context) -> Answer {
    let (again, audience) = recall::last_roll(context).await?.ok_or_else(|| phrase!("again-nothing"))?;
    let context = context.repeating(audience);
    spoilers::kept(again.run(&context).await, &again.message).map_err(|refusal| without_secrets(&context, refusal))
}

/// What was typed comes first, so that Enter sends it.
pub async fn suggest(context: &Context, filling: &Filling<'_>) -> Suggestions {
    let scopes = macros_in_scope(context);
    let games = context.games();
    Ok(filling
        .typed
        .into_iter()
        .chain(scopes.flat_map(|macros| macros.names()))
        .chain(games.all().map(|game| game.name()))
        .map(str::to_owned)
        .collect())
}
