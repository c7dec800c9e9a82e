//! `!undo`. The store keeps the journal, so no other feature has code for it.

mod telling;

use dicegate_engine::words::Phrase;

use crate::command::{Answer, Command, Context, Feature, Record, Right, form};
use crate::reply::Refusal;
use crate::store::{Change, Entry, Reversal};
use crate::words::phrase;
use crate::work::FILES;

pub static FEATURE: Feature = Feature { commands: &[&UNDO], records: &[] };

static UNDO: Command = Command::new("undo", &[form!("", undo())]).giving_way();

async fn undo(context: &Context) -> Answer {
    let (command, restored) = FILES.run(take_back(context)).await?;
    // It may have been the language or the prefix.
    let context = context.read_anew().await;
    let command = context.typed(&command);
    context.say(match restored {
        Some(restored) => phrase!("undo-done-with", command, restored),
        None => phrase!("undo-done", command),
    })
}

/// Undoes the last change, and gives its command and what came back. A change that cannot be undone is
/// refused once, and then passed over.
async fn take_back(context: &Context) -> Result<(String, Option<Phrase>), Refusal> {
    let mut change = context.store().begin_for_good().await?;
    let entries = change.entries(&context.message.place, context.accounts()).await?;
    // What stood in the way of the last may be gone.
    let candidates = entries.iter().enumerate().filter(|(index, entry)| *index == 0 || !entry.was_refused);
    for (index, entry) in candidates {
        match reversals(context, &mut change, entry).await? {
            Ok(reversals) => {
                apply(context, &mut change, entry, &reversals).await?;
                change.commit().await?;
                return Ok((entry.command.clone(), telling::of(&reversals)));
            }
            Err(_) if entry.was_refused => {}
            Err(obstacle) => {
                change.mark_refused(entry).await?;
                change.commit().await?;
                let has_earlier = entries[index + 1..].iter().any(|entry| !entry.was_refused);
                return Err(refusal(context, entry, obstacle, has_earlier));
            }
        }
    }
    Err(if entries.is_empty() { phrase!("undo-nothing") } else { phrase!("undo-nothing-more") }.into())
}

enum Obstacle {
    Lacks(Right),
    LaterChange,
}

async fn reversals(
    context: &Context,
    change: &mut Change<'_>,
    entry: &Entry,
) -> Result<Result<Vec<Reversal>, Obstacle>, Refusal> {
    for right in Right::among(entry.needs) {
        if !context.has(right).await? {
            return Ok(Err(Obstacle::Lacks(right)));
        }
    }
    let kinds: Vec<_> = context.services.features.records().map(|record| record.kind).collect();
    let is_sound = |reversal: &Reversal| {
        !reversal.is_merged || record_of(context, reversal).is_some_and(|record| record.can_hold(&reversal.restored))
    };
    let reversals = change.reversals(entry, &kinds).await?;
    Ok(reversals.filter(|reversals| reversals.iter().all(is_sound)).ok_or(Obstacle::LaterChange))
}

async fn apply(
    context: &Context,
    change: &mut Change<'_>,
    entry: &Entry,
    reversals: &[Reversal],
) -> Result<(), Refusal> {
    change.undo(entry, reversals).await?;
    for reversal in reversals {
        if let Some(follow) = record_of(context, reversal).and_then(|record| record.after_undo) {
            follow(context, change, reversal).await?;
        }
    }
    Ok(())
}

fn record_of(context: &Context, reversal: &Reversal) -> Option<&'static Record> {
    context.services.features.records().find(|record| record.kind.name == reversal.kind.name)
}

fn refusal(context: &Context, entry: &Entry, obstacle: Obstacle, has_earlier: bool) -> Refusal {
    let command = context.typed(&entry.command);
    let next = has_earlier.then(|| phrase!("undo-goes-on", undo = context.typed("undo")));
    let with_next = |first| Phrase::joined([first].into_iter().chain(next), ". ");
    match obstacle {
        Obstacle::Lacks(right) => {
            Refusal::Denied(with_next(phrase!("undo-denied", command, denial = context.denial(right))))
        }
        Obstacle::LaterChange => with_next(phrase!("undo-overtaken", command)).into(),
    }
}
