//! A player's last rolls, from memory or, after a restart, from the store.

use dicegate_engine::{Request, TypedRoll};

use super::{inline, post};
use crate::command::{Again, Answer, Audience, Context, Invocation, SavedRoll, Shape, action, without_prefix};
use crate::features::shorthands;
use crate::reply::Refusal;
use crate::words::phrase;

pub async fn last_roll(context: &Context) -> Result<Option<(Again, Audience)>, Refusal> {
    if let Some(last) = context.memory().last {
        return Ok(Some(last));
    }
    Ok(context.saved_roll().await?.map(|SavedRoll { message, shape, audience }| {
        let text = message.clone();
        let action = action(move |context| Box::pin(roll_anew(context, text.clone(), shape)));
        (Again { action, message, shape }, audience)
    }))
}

async fn roll_anew(context: &Context, message: String, shape: Shape) -> Answer {
    match shape {
        Shape::Command => run_anew(context, &message).await,
        Shape::Sentence => inline::again(context, message).await,
        Shape::Post => post::roll_anew(context, &message).await,
    }
}

async fn run_anew(context: &Context, message: &str) -> Answer {
    let (prefix, text) = without_prefix(message);
    let Some((command, rest)) = shorthands::command_in(context, text) else {
        return super::roll(context, Request::Typed(TypedRoll::new(text, prefix))).await;
    };
    // A later release may have given a macro's name to a command, which must not run in its stead.
    let invocation =
        Some(Invocation::typed(command, &rest, prefix, context)?).filter(|invocation| invocation.form.rolls);
    invocation.ok_or_else(|| phrase!("again-nothing"))?.run(context).await
}
