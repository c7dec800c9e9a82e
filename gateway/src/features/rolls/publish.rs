//! Rolls what has been planned, and tells those who may know.

use dicegate_adapters::{Button, Platform};
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Budget, Plan, Seed};
use futures_util::future::join_all;

use super::Dice;
use crate::command::{Answer, Audience, Context, Rerollable, Shape};
use crate::monitor;
use crate::reply::{Refusal, Shown, Voice, cut};
use crate::store;
use crate::store::history::PastRoll;
use crate::words::phrase;

/// Rolls once, and lays the outcome out.
pub fn show(plan: &Plan, dice: &mut Dice, budget: &mut Budget, voice: Voice<'_>) -> Result<Shown, Refusal> {
    dice.is_private |= plan.is_private();
    Ok(Shown::of(plan, plan.roll(dice, budget)?, voice))
}

/// Hands `roll` the command's dice. One that starts again as a long job keeps its seed: fresh dice
/// would make the results that take many draws less likely than they are.
pub async fn roll_with<T: Send>(
    context: &Context,
    roll: impl Fn(&mut Dice, &mut Budget) -> Result<T, Refusal> + Sync,
) -> Result<(T, Dice), Refusal> {
    let seed = Seed::from_system();
    let rolled = context.spend(|budget| {
        let mut dice = Dice::new(seed);
        match roll(&mut dice, budget) {
            Ok(rolled) => Ok((rolled, dice)),
            // The cause may name a value that was rolled.
            Err(refusal @ Refusal::Roll(..))
                if (dice.is_private || context.audience != Audience::Channel) && refusal.limit().is_none() =>
            {
                Err(phrase!("secret-failed").into())
            }
            Err(Refusal::Roll(_, error)) if dice.is_private => Err(error.problem().clone().into()),
            Err(refusal) => Err(refusal),
        }
    });
    rolled.await
}

/// Keeps the text of a secret roll, with its macros and a sheet's values, out of a refusal.
pub fn without_secrets(context: &Context, refusal: Refusal) -> Refusal {
    match refusal {
        _ if context.audience == Audience::Channel || context.is_alone() || context.is_from_afar => refusal,
        // The roll may have been typed in private, and any of its words be in the refusal.
        Refusal::Roll(..) | Refusal::Said(_) if context.is_again => phrase!("secret-not-again").into(),
        Refusal::Roll(_, error) => phrase!("secret-refused", problem = error.phrase()).into(),
        other => other,
    }
}

/// Counts and remembers a roll, and gives the reply for the channel.
pub async fn publish(context: &Context, mut shown: Shown, dice: &Dice) -> Answer {
    let private =
        (dice.is_private && context.audience == Audience::Channel).then(|| context.for_audience(Audience::Player));
    let context = private.as_ref().unwrap_or(context);
    monitor::rolled(context.message.platform, shown.source, dice.drawn());
    shown.remarks.extend(context.is_again.then(|| phrase!("reply-again")));
    shown.remarks.extend(context.is_unsure.then(|| phrase!("reply-without-store")));
    context.remember(|memory| {
        if let Some(again) = &context.again {
            memory.last = Some((again.clone(), context.audience));
        }
        if let Some(thrown) = shown.thrown.take() {
            memory.thrown.retain(|earlier| earlier.thrown.game() != thrown.game());
            memory.thrown.push(Rerollable { thrown, audience: context.audience, is_hidden: shown.is_hidden });
        }
    });
    if context.audience != Audience::Channel {
        return Box::pin(send_secret(context, shown)).await;
    }
    if context.keeps_history() && !shown.is_hidden {
        let message = &context.message;
        context.services.history.note(PastRoll {
            place: message.place.clone(),
            at: store::now(),
            player: message.player.id.clone(),
            name: cut(&message.player.name, 64),
            summary: shown.summary(),
            luck: dice.luck(),
            faces: dice.faces().to_string(),
        });
    }
    let mut reply = shown.reply(context.voice());
    let again = context
        .again
        .as_ref()
        .filter(|again| again.shape == Shape::Command && context.message.platform == Platform::Discord);
    reply.button = again
        .map(|again| Button { label: context.voice().say(&phrase!("again-button")), command: again.message.clone() });
    Ok(reply)
}

/// Sends a result in private, and tells the channel no more than who has it.
async fn send_secret(context: &Context, mut shown: Shown) -> Answer {
    let is_blind = context.audience == Audience::GameMasters;
    shown.remarks.push(if is_blind { phrase!("reply-blind") } else { phrase!("reply-secret") });
    let is_alone = context.message.private && !context.is_from_afar;
    if !is_alone {
        let name = context.message.responder.channel_name().await;
        let channel = cut(name.as_deref().unwrap_or(context.message.place.as_str()), 64);
        shown.remarks.insert(0, phrase!("secret-from", channel));
    }
    let reply = shown.reply(context.voice());
    let player = &context.message.player;
    let is_own = context.audience == Audience::Player || (is_alone && !is_blind);
    if context.message.private && is_own {
        return Ok(reply);
    }
    let masters = if is_own { Vec::new() } else { context.game_masters().await? };
    let mut hearers: Vec<_> = masters.into_iter().map(|(id, master)| (id, master.name)).collect();
    if !is_blind && hearers.iter().all(|(id, _)| *id != player.id) {
        hearers.insert(0, (player.id.clone(), player.name.clone()));
    }
    let heard = join_all(hearers.iter().map(|(id, _)| context.whisper(id, &reply))).await;
    let names = |wanted: bool| {
        let named = hearers.iter().zip(&heard).filter(move |(_, heard)| **heard == wanted);
        Phrase::joined(named.map(|((_, name), _)| Phrase::text(cut(name, 32))), ", ")
    };
    context.say(match (heard.contains(&true), heard.contains(&false)) {
        (true, false) => phrase!("secret-sent", reached = names(true)),
        (true, true) => phrase!("secret-partly-sent", reached = names(true), missed = names(false)),
        (false, _) if context.message.relayed && !is_blind => phrase!("secret-over-a-bridge", missed = names(false)),
        (false, _) => phrase!("secret-not-sent", missed = names(false)),
    })
}
