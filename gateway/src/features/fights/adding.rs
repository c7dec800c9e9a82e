//! `!init add` and `join`: rolling for places in the turn order.

use dicegate_adapters::Reply;
use dicegate_engine::sheets::{Adjustment, Character, Moved, Template, fold};
use dicegate_engine::text::{d20_with_advantage, plain_text};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Limit, Plan, Prefix, Start};

use super::joining;
use super::turn_order::{Fighter, TurnOrder};
use super::view::is_game_master;
use crate::command::argument::{Misread, Parsed, Source};
use crate::command::text::{split_argument, split_word};
use crate::command::{Answer, Audience, Context, Right};
use crate::features::rolls::{self, publish, roll_with};
use crate::features::sheets::adjustments::{Typed, read_adjustment, split_list, without_comment, worked_out};
use crate::features::sheets::{self, Access};
use crate::reply::{Refusal, Shown, cut};
use crate::store::digest;
use crate::words::{is_typed, phrase};

/// Fighters of one kind, before they are rolled for.
struct Group {
    /// All but the roll is as each of them will be.
    like: Fighter,
    plan: Plan,
    /// With a count, they are numbered.
    count: Option<u16>,
    hit_points: Option<Typed>,
}

/// Without its word, `join` takes only what is plainly a roll.
pub fn read_own_roll(text: &str, source: &Source<'_>) -> Parsed<(Option<String>, Prefix)> {
    if source.is_implied && !is_a_roll(text) {
        return Err(Misread::Usage);
    }
    Ok(((!text.is_empty()).then(|| text.to_owned()), source.prefix))
}

fn is_a_roll(text: &str) -> bool {
    plain_text(text).starts_with(|c: char| c.is_ascii_digit() || "+-$".contains(c))
        || Start::of(text) == Start::Dice
        || d20_with_advantage(split_word(text).0).is_some()
}

/// With no roll it takes the sheet's initiative, if that has one.
pub async fn join(context: &Context, roll: Option<String>, prefix: Prefix) -> Answer {
    let sheet = sheets::find(context, None, Access::Roll).await?.map(|owned| owned.sheet).unwrap_or_default();
    let is_initiative = |name: &&String| is_typed("typed-initiative", &fold(name));
    let die =
        sheet.dice.iter().map(|die| &die.name).find(is_initiative).map(|name| format!("{} {name}", rolls::SAVED_DIE));
    let bonus =
        || sheet.statistics.iter().map(|(name, _)| name).find(is_initiative).map(|name| format!("+${{{name}}}"));
    let roll = roll.or(die).or_else(bonus).unwrap_or_default();
    let name = sheet.name.as_ref().filter(|_| !sheet.private).unwrap_or(&context.message.player.name);
    let like = Fighter {
        name: cut(name, joining::LONGEST_NAME),
        player: Some(digest(context.player().as_str())),
        ..Fighter::default()
    };
    enter(
        context,
        vec![Group { like, plan: joining::plan(context, &roll, prefix).await?, count: None, hit_points: None }],
    )
    .await
}

pub async fn add(context: &Context, name: String, rest: Option<String>, prefix: Prefix) -> Answer {
    let rest = rest.unwrap_or_default();
    if is_a_roll(&name) && !name.contains(' ') && !rest.starts_with(char::is_alphabetic) {
        return join(context, Some(format!("{name} {rest}").trim().to_owned()), prefix).await;
    }
    let (name, rest) = name.strip_suffix(',').map_or((&*name, rest.clone()), |name| (name, format!(",{rest}")));
    let listed = without_comment(&rest);
    let mut parts = split_list(listed);
    // The comment is the last one's.
    parts.last_mut().into_iter().for_each(|last| *last = &rest[listed.len() - last.len()..]);
    context.budget().afford(Limit::Repeats, parts.len() as u64)?;
    let mut groups = vec![group(context, name.to_owned(), parts[0], prefix).await?];
    for (name, rest) in parts[1..].iter().map(|part| split_argument(part)).filter(|(name, _)| !name.is_empty()) {
        groups.push(group(context, name, rest, prefix).await?);
    }
    enter(context, groups).await
}

/// `Goblin x4 +2 hp 2d6 hidden`, whose parts after the name come in any order.
async fn group(context: &Context, name: String, text: &str, prefix: Prefix) -> Result<Group, Refusal> {
    let (options, comment) = text.split_at(without_comment(text).len());
    let (mut count, mut hit_points, mut is_hidden, mut roll) = (None, None, false, Vec::new());
    let mut words = options.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let folded = fold(word);
        if let Some(number) = folded.strip_prefix(['x', '×']).and_then(|digits| digits.parse().ok()) {
            count = Some(number);
        } else if is_typed("typed-hit-points", folded.trim_start_matches('-').trim_end_matches([':', '='])) {
            let mut amount = words.next().unwrap_or_default().to_owned();
            while let Some(more) = words.next_if(|next| amount.ends_with(['+', '-']) || ["+", "-"].contains(next)) {
                amount.push_str(more);
            }
            hit_points =
                Some(read_adjustment(&amount).ok_or_else(|| phrase!("init-needs-hp", p = context.options.lead()))?);
        } else if is_typed("typed-hidden", &folded) {
            context.require(Right::ChannelOrGameMaster).await?;
            is_hidden = true;
        } else {
            roll.push(word);
        }
    }
    let (mut name, plan) = joining::name_and_plan(context, name, (roll.join(" ") + comment).trim(), prefix).await?;
    let mentioned = if name.starts_with(['@', '<']) { context.message.responder.find(&name).await } else { None };
    let player = mentioned.as_ref().map(|player| digest(player.id.as_str()));
    if let Some(mentioned) = mentioned.filter(|player| !player.name.is_empty()) {
        name = cut(&mentioned.name, joining::LONGEST_NAME);
    }
    Ok(Group { like: Fighter { name, player, is_hidden, ..Fighter::default() }, plan, count, hit_points })
}

async fn enter(context: &Context, groups: Vec<Group>) -> Answer {
    if groups.iter().any(|group| group.plan.is_private()) {
        return Err(phrase!("init-not-private").into());
    }
    let each: Vec<_> =
        groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count.unwrap_or(1).into())).collect();
    context.budget().afford(Limit::Repeats, each.len() as u64)?;
    let (mut rolled, dice) = roll_with(context, |dice, budget| {
        let roll = |group: &&Group| {
            let before = dice.drawn();
            let shown = rolls::show(&group.plan, dice, budget, context.voice())?;
            let total = shown.totals.first().ok_or_else(|| phrase!("init-needs-number"))?.to_f64();
            let bonus = if dice.drawn() == before { 0.0 } else { shown.bonus };
            Ok((Fighter { total, bonus, lot: rand::random(), ..group.like.clone() }, shown))
        };
        each.iter().map(roll).collect::<Result<Vec<_>, Refusal>>()
    })
    .await?;
    for (group, (fighter, _)) in each.iter().zip(&mut rolled) {
        let Some(typed) = &group.hit_points else { continue };
        let full = match worked_out(typed, &Character::new(&Template::default(), None, context.config.limits))?.0 {
            counter @ Adjustment::Counter(..) => counter,
            Adjustment::Set(max) => Adjustment::Counter(max.max(1.into()), max.max(1.into())),
            _ => return Err(phrase!("init-needs-hp", p = context.options.lead()).into()),
        };
        fighter.set_level(Moved::of(&fighter.name, None, full)?.new);
    }
    let is_game_master = is_game_master(context).await?;
    let place_all = |order: &mut TurnOrder| {
        let is_alone = rolled.len() == 1;
        for (group, (fighter, shown)) in each.iter().zip(&mut rolled) {
            if group.count.is_some() {
                let free =
                    (1..).map(|number| format!("{}{number}", fighter.name)).find(|name| order.position(name).is_none());
                fighter.name = free.unwrap_or_default();
            }
            let remark = place(order, fighter.clone(), context.config.quotas.entries, is_game_master)?;
            shown.remarks.extend(is_alone.then_some(remark));
        }
        Ok::<_, Refusal>(())
    };
    context.store().update(&context.channel(), place_all).await?;

    let has_hidden = rolled.iter().any(|(fighter, _)| fighter.is_hidden);
    let shown = match <[_; 1]>::try_from(rolled) {
        Ok([(fighter, shown)]) => Shown { subject: Some(fighter.name), ..shown },
        Err(all) if all.is_empty() => return Err(phrase!("init-needs-count").into()),
        Err(all) => {
            let labelled = |(fighter, shown): (Fighter, Shown)| Shown {
                subject: None,
                comment: Some(fighter.name),
                ..shown.among_many()
            };
            let together = Shown::together(all.into_iter().map(labelled).collect(), context.voice());
            Shown { remarks: Vec::new(), ..together }
        }
    };
    let context = context.for_audience(if has_hidden { Audience::Player } else { context.audience });
    Ok(Reply { personal: has_hidden, ..publish(&context, shown, &dice).await? })
}

/// Puts a fighter in the order, and says where. One of the same name keeps all but its roll.
fn place(order: &mut TurnOrder, mut fighter: Fighter, most: u32, is_game_master: bool) -> Result<Phrase, Phrase> {
    let old = order.position(&fighter.name);
    let earlier = old.map(|index| order.fighters[index].clone());
    if old.is_none() && order.fighters.len() >= most as usize {
        return Err(phrase!("entries-limit", most));
    }
    if let Some(earlier) = &earlier {
        if earlier.is_hidden && !is_game_master {
            return Err(phrase!("init-name-unusable"));
        }
        fighter.hit_points = fighter.hit_points.or(earlier.hit_points);
        fighter.player = fighter.player.or(earlier.player.clone());
        fighter.notes.clone_from(&earlier.notes);
    }
    let had_the_turn = order.current().is_some() && old == Some(order.turn);
    let index = match old {
        Some(old) => order.replace(old, fighter),
        None => order.insert(fighter),
    };
    let (before, [fighter, after @ ..]) = order.fighters.split_at(index) else { return Err(phrase!("internal-fault")) };
    let others = || before.iter().chain(after).filter(|other| !other.is_hidden);
    let tie = others().find(|other| other.total == fighter.total).map(|Fighter { name, bonus, .. }| {
        match *bonus == fighter.bonus {
            true => phrase!("init-tie-lot", name),
            false => phrase!("init-tie-bonus", name),
        }
    });
    let replaces = earlier.map(|earlier| phrase!("init-replaces", total = earlier.total.to_string()));
    let passes = (had_the_turn && old != Some(index)).then(|| phrase!("init-turn-passes"));
    let place = before.iter().filter(|other| !other.is_hidden).count() + 1;
    let place = phrase!("init-place", place, count = others().count() + 1);
    Ok(Phrase::joined([place].into_iter().chain(replaces).chain(tie).chain(passes), ", "))
}
