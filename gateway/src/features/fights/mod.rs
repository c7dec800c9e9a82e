//! `!init` and `!hp`: a fight.

mod adding;
mod hit_points;
mod joining;
mod notes;
mod turn_order;
mod view;

use dicegate_adapters::{Button, Reply, Span, Style};
use dicegate_engine::Prefix;
use dicegate_engine::words::Phrase;
use futures_util::future::join_all;

use adding::{add, join, read_own_roll};
use notes::{note, unnote};
use turn_order::TurnOrder;
use view::{View, is_game_master, with_secrets};

use super::rolls::suggest;
use crate::command::argument::{Name, Rest, Word};
use crate::command::{Answer, Command, Context, Feature, Filling, Needs, Record, Suggestions, form};
use crate::reply::{Refusal, list, plain, strong};
use crate::words::phrase;

pub static FEATURE: Feature =
    Feature { commands: &[&INITIATIVE, &hit_points::HIT_POINTS], records: &[Record::of::<TurnOrder>()] };

static INITIATIVE: Command = Command::new(
    "init",
    &[
        form!("list", show()),
        form!("join", join(roll: Option<Rest> [suggest], prefix: Prefix), "[<roll>]" => read_own_roll),
        form!("add", add(name: Word, roll: Option<Rest> [suggest], prefix: Prefix)),
        form!("begin", begin()).also(&["start"]),
        form!("next", next()).also(&["n"]),
        form!("back", back()).also(&["prev", "previous", "p"]),
        form!("note", note(name: Word [suggest_fighters], condition: Rest)).also(&["effect"]),
        form!("unnote", unnote(name: Word [suggest_fighters], condition: Option<Rest>)),
        form!("hide", hide(name: Name [suggest_fighters])).needs(Needs::GameMaster),
        form!("unhide", unhide(name: Name [suggest_fighters])).needs(Needs::GameMaster),
        form!("rm", remove(name: Name [suggest_fighters])).also(&["remove"]),
        form!("clear", clear()).needs(Needs::GameMaster).also(&["end"]),
    ],
)
.otherwise("join");

async fn read(context: &Context) -> Result<TurnOrder, Refusal> {
    Ok(context.store().read(&context.channel()).await?)
}

/// Changes a fight that has fighters.
async fn change<T>(context: &Context, edit: impl FnOnce(&mut TurnOrder) -> Result<T, Phrase>) -> Result<T, Refusal> {
    let edit = |order: &mut TurnOrder| if order.fighters.is_empty() { Err(empty(context)) } else { edit(order) };
    context.store().update(&context.channel(), |order| Ok(edit(order)?)).await
}

async fn show(context: &Context) -> Answer {
    let order = read(context).await?;
    if order.fighters.iter().all(|fighter| fighter.is_hidden) && !is_game_master(context).await?
        || order.fighters.is_empty()
    {
        return context.say(empty(context));
    }
    let (view, voice) = (View::of(context, &order).await?, context.voice());
    let heading = match order.round {
        0 => phrase!("init-not-started", next = context.typed("init next")),
        round => phrase!("init-round", round),
    };
    let listing = |sees_all: bool| {
        let seen = order.fighters.iter().enumerate().filter(|(_, fighter)| sees_all || !fighter.is_hidden);
        let each = seen.map(|(index, fighter)| {
            let facts = [Phrase::text(fighter.total.to_string())].into_iter().chain(view.state(index, sees_all));
            let text = format!("{} ({})", fighter.name, voice.say(&Phrase::joined(facts, ", ")));
            match order.round > 0 && index == order.turn {
                true => vec![Span::new(format!("▶ {text}"), Style::Strong)],
                false => vec![Span::plain(text)],
            }
        });
        voice.reply([voice.words(&heading), vec![voice.colon(), list(each), plain(".")]].concat(), Vec::new())
    };
    let has_secrets = order.fighters.iter().any(|fighter| fighter.is_hidden || fighter.hit_points.is_some());
    with_secrets(context, listing(false), has_secrets.then(|| listing(true))).await
}

/// As in Avrae, it may come before anybody has joined.
async fn begin(context: &Context) -> Answer {
    match read(context).await? {
        TurnOrder { fighters, .. } if fighters.is_empty() => {
            context.say(phrase!("init-begin", p = context.options.lead()))
        }
        TurnOrder { round: 0, .. } => next(context).await,
        _ => show(context).await,
    }
}

async fn next(context: &Context) -> Answer {
    let advance = |order: &mut TurnOrder| {
        order.advance();
        Ok(order.clone())
    };
    announce(context, &change(context, advance).await?).await
}

async fn back(context: &Context) -> Answer {
    let step =
        |order: &mut TurnOrder| if order.step_back() { Ok(order.clone()) } else { Err(phrase!("init-no-earlier")) };
    announce(context, &change(context, step).await?).await
}

/// Whose turn it is. That of a hidden fighter is the game master's, who is told.
async fn announce(context: &Context, order: &TurnOrder) -> Answer {
    let (view, voice) = (View::of(context, order).await?, context.voice());
    let now = order.current().ok_or_else(|| empty(context))?;
    let mut later = order.fighters.iter().cycle().skip(order.turn + 1).take(order.fighters.len() - 1);
    let then = later.find(|fighter| !fighter.is_hidden).map(|then| phrase!("init-then", name = &then.name));
    let told = |sees_all: bool| {
        let is_seen = sees_all || !now.is_hidden;
        let turn = if is_seen { phrase!("init-turn", name = &now.name) } else { phrase!("init-turn-hidden") };
        let ended = now.notes.iter().filter(|note| note.last_round.is_some_and(|last| last + 1 == order.round));
        let ended = ended.map(|note| phrase!("init-note-ended", text = &note.text));
        let state: Vec<_> = view.state(order.turn, sees_all).chain(ended).filter(|_| is_seen).collect();
        let mut line = voice.words(&phrase!("init-round", round = order.round));
        line.extend([voice.colon(), strong(voice.say(&turn))]);
        if !state.is_empty() {
            line.extend([vec![plain(" (")], voice.words(&Phrase::joined(state, ", ")), vec![plain(")")]].concat());
        }
        line.extend(then.as_ref().map_or_else(|| vec![plain(".")], |then| voice.sentence(then)));
        voice.reply(line, Vec::new())
    };
    let sees_all = context.message.private && is_game_master(context).await?;
    if now.is_hidden && !sees_all {
        let mut hearers: Vec<_> = context.game_masters().await?.into_iter().map(|(id, _)| id).collect();
        if hearers.is_empty() && is_game_master(context).await? {
            hearers.push(context.account().clone());
        }
        let secret = told(true);
        join_all(hearers.iter().map(|id| context.whisper(id, &secret))).await;
    }
    let button = Button { label: voice.say(&phrase!("init-next-button")), command: "!init next".into() };
    Ok(Reply { button: (!context.is_from_afar).then_some(button), ..told(sees_all) })
}

async fn hide(context: &Context, name: String) -> Answer {
    change(context, |order| order.find(&name, true).map(|index| order.fighters[index].is_hidden = true)).await?;
    context.say_personally(phrase!("init-now-hidden", command = context.typed("init unhide")))
}

async fn unhide(context: &Context, name: String) -> Answer {
    let reveal = |order: &mut TurnOrder| {
        let index = order.find(&name, true)?;
        order.fighters[index].is_hidden = false;
        Ok(phrase!("init-now-seen", name = &order.fighters[index].name))
    };
    context.say(change(context, reveal).await?)
}

async fn remove(context: &Context, name: String) -> Answer {
    let is_game_master = is_game_master(context).await?;
    let take_out = |order: &mut TurnOrder| {
        let index = order.find(&name, is_game_master)?;
        let had_the_turn = order.round > 0 && index == order.turn;
        let gone = order.remove(index);
        let removed =
            if gone.is_hidden { phrase!("init-removed-hidden") } else { phrase!("init-removed", name = gone.name) };
        let Some(now) = order.current().filter(|_| had_the_turn) else { return Ok(removed) };
        let turn = if now.is_hidden { phrase!("init-turn-hidden") } else { phrase!("init-turn", name = &now.name) };
        Ok(phrase!("init-removed-turn", removed, round = order.round, turn))
    };
    context.say(change(context, take_out).await?)
}

async fn clear(context: &Context) -> Answer {
    context.store().update(&context.channel(), |order: &mut TurnOrder| Ok::<_, Refusal>(std::mem::take(order))).await?;
    context.say(phrase!("init-cleared"))
}

/// Only the asker sees them.
async fn suggest_fighters(context: &Context, _: &Filling<'_>) -> Suggestions {
    let sees_all = is_game_master(context).await?;
    let seen = read(context).await?.fighters.into_iter().filter(|fighter| sees_all || !fighter.is_hidden);
    Ok(seen.map(|fighter| fighter.name).collect())
}

fn empty(context: &Context) -> Phrase {
    phrase!("init-empty", example = context.typed("init add Ogre 1d20+2"))
}
