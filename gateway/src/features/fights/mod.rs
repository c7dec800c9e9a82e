//! `!init`: turn order.

mod joining;
mod turn_order;

use dicegate_adapters::{Span, Style};
use dicegate_engine::Prefix;
use dicegate_engine::sheets::{find, fold};
use dicegate_engine::words::Phrase;

use turn_order::{Fighter, TurnOrder};

use super::rolls::{self, publish, roll_with, suggest};
use crate::command::argument::{Name, Rest, Word};
use crate::command::{Answer, Command, Context, Feature, Needs, Record, form};
use crate::reply::{Refusal, cut, list, plain, strong};
use crate::words::phrase;

pub static FEATURE: Feature = Feature { commands: &[&INITIATIVE], records: &[Record::of::<TurnOrder>()] };

static INITIATIVE: Command = Command::new(
    "init",
    &[
        form!("list", show()),
        form!("add", add(name: Word, roll: Option<Rest> [suggest], prefix: Prefix)),
        form!("next", next()).also(&["n"]),
        form!("rm", remove(name: Name)).also(&["remove"]),
        form!("clear", clear()).needs(Needs::GameMaster).also(&["end"]),
    ],
);

async fn add(context: &Context, name: String, roll: Option<String>, prefix: Prefix) -> Answer {
    let (name, plan) = joining::name_and_plan(context, name, roll.as_deref().unwrap_or_default(), prefix).await?;
    let mentioned = if name.starts_with(['@', '<']) { context.message.responder.find(&name).await } else { None };
    let name = mentioned.filter(|player| !player.name.is_empty()).map_or(name, |player| cut(&player.name, 40));
    if plan.is_private() {
        return Err(phrase!("init-not-private").into());
    }
    let (mut shown, dice) =
        roll_with(context, |dice, budget| rolls::show(&plan, dice, budget, context.voice())).await?;
    let total = shown.totals.first().ok_or_else(|| phrase!("init-needs-number"))?.to_f64();
    let fighter = Fighter {
        name: name.clone(),
        total,
        bonus: if dice.drawn() == 0 { 0.0 } else { shown.bonus },
        lot: rand::random(),
    };
    let most = context.config.quotas.entries;
    let change = |order: &mut TurnOrder| {
        let earlier =
            order.fighters.iter().position(|other| fold(&other.name) == fold(&name)).map(|index| order.remove(index));
        if order.fighters.len() >= most as usize {
            return Err(Refusal::from(phrase!("entries-limit", most)));
        }
        let tied =
            order.fighters.iter().find(|other| other.total == total).map(|other| (other.name.clone(), other.bonus));
        let mut remarks =
            vec![phrase!("init-place", place = order.insert(fighter.clone()) + 1, count = order.fighters.len())];
        remarks.extend(earlier.map(|earlier| phrase!("init-replaces", total = earlier.total.to_string())));
        remarks.extend(tied.map(|(name, bonus)| {
            if bonus == fighter.bonus { phrase!("init-tie-lot", name) } else { phrase!("init-tie-bonus", name) }
        }));
        Ok(Phrase::joined(remarks, ", "))
    };
    shown.remarks.push(context.store().update(&context.channel(), change).await?);
    shown.subject = Some(name);
    publish(context, shown, &dice).await
}

async fn show(context: &Context) -> Answer {
    let order = context.store().read::<TurnOrder>(&context.channel()).await?;
    let voice = context.voice();
    let heading = match order.round {
        _ if order.fighters.is_empty() => return context.say(empty(context)),
        0 => phrase!("init-not-started", next = context.typed("init next")),
        round => phrase!("init-round", round),
    };
    let each = order.fighters.iter().enumerate().map(|(index, Fighter { name, total, .. })| {
        match order.round > 0 && index == order.turn {
            true => vec![Span::new(format!("▶ {name} ({total})"), Style::Strong)],
            false => vec![Span::plain(format!("{name} ({total})"))],
        }
    });
    Ok(voice.reply([voice.words(&heading), vec![voice.colon(), list(each), plain(".")]].concat(), Vec::new()))
}

async fn next(context: &Context) -> Answer {
    let change = |order: &mut TurnOrder| {
        order.advance();
        match order.fighters.iter().cycle().skip(order.turn).take(2).collect::<Vec<_>>()[..] {
            [now, then] => Ok::<_, Refusal>((order.round, now.name.clone(), then.name.clone())),
            _ => Err(empty(context).into()),
        }
    };
    let (round, name, then) = context.store().update(&context.channel(), change).await?;
    let voice = context.voice();
    let is_alone = name == then;
    let opening = [
        voice.words(&phrase!("init-round", round)),
        vec![voice.colon(), strong(voice.say(&phrase!("init-turn", name)))],
    ];
    let rest = if is_alone { vec![plain(".")] } else { voice.sentence(&phrase!("init-then", name = then)) };
    Ok(voice.reply([opening.concat(), rest].concat(), Vec::new()))
}

async fn remove(context: &Context, name: String) -> Answer {
    let change = |order: &mut TurnOrder| {
        if order.fighters.is_empty() {
            return Err(Refusal::from(empty(context)));
        }
        let index = find(&name, order.fighters.iter().map(|fighter| &fighter.name))?;
        let had_the_turn = order.round > 0 && index == order.turn;
        let removed = phrase!("init-removed", name = order.remove(index).name);
        Ok(match order.fighters.get(order.turn).filter(|_| had_the_turn) {
            Some(now) => phrase!("init-removed-turn", removed, round = order.round, name = &now.name),
            None => removed,
        })
    };
    context.say(context.store().update(&context.channel(), change).await?)
}

async fn clear(context: &Context) -> Answer {
    context.store().update(&context.channel(), |order: &mut TurnOrder| Ok::<_, Refusal>(std::mem::take(order))).await?;
    context.say(phrase!("init-cleared"))
}

fn empty(context: &Context) -> Phrase {
    phrase!("init-empty", example = context.typed("init add Ogre 1d20+2"))
}
