//! `!mute`: a channel where the bot keeps quiet, as on the far side of a bridge.

use serde::{Deserialize, Serialize};

use super::shorthands;
use crate::command::argument::Switch;
use crate::command::{Answer, Cached, Command, Context, Feature, Heard, Needs, Record, form};
use crate::reply::Refusal;
use crate::store::{self, Document};
use crate::words::phrase;

pub static FEATURE: Feature = Feature { commands: &[&MUTE], records: &[Record::cached::<Muted>()] };

static MUTE: Command =
    Command::new("mute", &[form!("", mute(switch: Option<Switch>)).needs(Needs::Manager)]).giving_way();

/// A thread that has neither `true` nor `false` follows its channel.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Muted(Option<bool>);

impl Document for Muted {
    const KIND: &'static str = "muted";
    const IS_SMALL: bool = true;
}

impl Cached for Muted {
    type Ready = Option<bool>;

    fn ready(self) -> store::Result<Option<bool>> {
        Ok(self.0)
    }

    fn bytes(_: &Option<bool>) -> usize {
        0
    }
}

/// Whether the message is to be left undone. This command never is, even mistyped, and a game master still acts from private.
pub fn silences(context: &Context) -> bool {
    let message = &context.message;
    let is_this_command = || match &message.call {
        Some(call) => call.path.first().is_some_and(|name| name == MUTE.name),
        None => {
            let heard =
                Heard::of(&message.text, message.addressing, &context.options.prefix, context.services.features);
            matches!(heard.map(|heard| shorthands::settled(context, heard)), Some(Heard::Command(command, ..)) if command.name == MUTE.name)
        }
    };
    let is_muted = context.cached::<Muted>().find_map(|(_, is_muted)| *is_muted).unwrap_or(false);
    is_muted && !context.is_from_afar && !is_this_command()
}

/// A menu's command must be answered, and only its author sees that.
pub fn refusal(context: &Context) -> Option<Refusal> {
    context.message.call.is_some().then(|| phrase!("mute-refused", command = context.typed("mute off")).into())
}

async fn mute(context: &Context, switch: Option<bool>) -> Answer {
    let is_on = switch.unwrap_or(true);
    let mut is_inherited = false;
    for place in &context.message.within {
        is_inherited |= context.store().read::<Muted>(&place.into()).await?.0 == Some(true);
    }
    let change = |muted: &mut Muted| {
        muted.0 = (is_on || is_inherited).then_some(is_on);
        Ok::<_, Refusal>(())
    };
    context.store().update(&context.channel(), change).await?;
    context.say(if is_on { phrase!("mute-on", command = context.typed("mute off")) } else { phrase!("mute-off") })
}
