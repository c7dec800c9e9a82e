//! `!gm`, `!sr`, `!blind` and `!selfroll`.

use dicegate_engine::sheets::fold;
use dicegate_engine::text::without_full_stop;
use dicegate_engine::words::Phrase;

use super::rolls::{ROLL, suggest, without_secrets};
use crate::command::argument::{PlayerName, argument};
use crate::command::text::first_word;
use crate::command::{Answer, Audience, Command, Context, Feature, GameMaster, Invocation, Needs, Record, form};
use crate::reply::{Refusal, cut};
use crate::store::Owner;
use crate::words::phrase;

pub static FEATURE: Feature = Feature {
    commands: &[&GAME_MASTERS, &SECRET, &BLIND, &SELF_ROLL],
    records: &[Record::of::<GameMaster>()
        .summarised(|texts| Record::counting(texts, |_: GameMaster| 1, phrase!("mydata-game-master")))],
};

static GAME_MASTERS: Command = Command::new(
    "gm",
    &[
        form!("list", list()),
        form!("add", add(player: Option<PlayerName>)).needs(Needs::Manager),
        form!("rm", remove(player: Option<PlayerName>)).needs(Needs::Manager).also(&["remove"]),
    ],
);
static SECRET: Command =
    Command::new("sr", &[form!("", secret(roll: Rolling [suggest]))]).after_a_slash(&["gmroll", "gmr", "gr"]);
static BLIND: Command =
    Command::new("blind", &[form!("", blind(roll: Rolling [suggest]))]).after_a_slash(&["blindroll", "broll", "br"]);
/// Typed after a slash, `sr` is Foundry's word. Discord's menu has our own command of that name.
static SELF_ROLL: Command =
    Command::new("selfroll", &[form!("", self_roll(roll: Rolling [suggest]))]).after_a_slash(&["selfroll", "sr"]);

argument! {
    /// A roll, or any command that rolls, such as `dbroll force` or `table loot`.
    Rolling: Invocation, Rest, |text, source| {
        let (word, _) = first_word(text);
        let (command, text) = super::shorthands::command_in(source.context, text).unwrap_or((&ROLL, text.into()));
        // Such a command is refused before it is read, or `sr sr sr …` would nest without bound.
        let is_rolling = command.forms.iter().any(|form| form.rolls);
        let inner = is_rolling.then(|| Invocation::typed(command, &text, source.prefix, source.context)).transpose()?;
        Ok(inner.filter(|inner| inner.form.rolls).ok_or_else(|| phrase!("secret-not-a-roll", word))?)
    }
}

async fn secret(context: &Context, roll: Invocation) -> Answer {
    roll_for(&context.for_audience(Audience::PlayerAndGameMasters), &roll).await
}

async fn self_roll(context: &Context, roll: Invocation) -> Answer {
    roll_for(&context.for_audience(Audience::Player), &roll).await
}

async fn blind(context: &Context, roll: Invocation) -> Answer {
    if context.game_masters().await?.is_empty() {
        return Err(phrase!("gm-none", add = context.typed("gm add")).into());
    }
    roll_for(&context.for_audience(Audience::GameMasters), &roll).await
}

async fn roll_for(context: &Context, roll: &Invocation) -> Answer {
    roll.run(context).await.map_err(|refusal| without_secrets(context, refusal))
}

async fn list(context: &Context) -> Answer {
    let all = context.game_masters().await?;
    let names = Phrase::joined(all.iter().map(|(_, master)| Phrase::text(&master.name)), ", ");
    context.say(if all.is_empty() {
        phrase!("gm-none", add = context.typed("gm add"))
    } else {
        phrase!("gm-list", count = all.len(), names)
    })
}

async fn add(context: &Context, player: Option<String>) -> Answer {
    let player = context.player_named(&player.unwrap_or_default()).await?;
    let name = cut(if player.name.is_empty() { player.id.as_str() } else { &player.name }, 64);
    let most = context.config.quotas.entries;
    let mut change = context.store().begin().await?;
    let others = change.read_players::<GameMaster>(&context.message.place).await?;
    if others.iter().filter(|(id, _)| *id != player.id).count() >= most as usize {
        return Err(phrase!("entries-limit", most).into());
    }
    change
        .write(&Owner::PlayerIn(context.message.place.clone(), player.id), &GameMaster { name: name.clone() })
        .await?;
    change.commit().await?;
    context.say(phrase!("gm-added", name))
}

/// One who has left the channel is known by the name that they had.
async fn remove(context: &Context, player: Option<String>) -> Answer {
    let typed = player.as_deref().unwrap_or_default();
    let present = context.player_named(typed).await.ok().map(|player| player.id);
    let all = context.store().read_players::<GameMaster>(&context.message.place).await?;
    let is_named = |name: &str| {
        [typed, without_full_stop(typed)].iter().any(|typed| fold(name) == fold(typed.trim_start_matches('@')))
    };
    let by_name = || all.iter().find(|(id, master)| id.as_str() == typed || is_named(&master.name));
    let found = all.iter().find(|(id, _)| Some(id) == present.as_ref()).or_else(by_name);
    let (id, _) = found.ok_or_else(|| phrase!("gm-not-one", list = context.typed("gm")))?;
    let change = |master: &mut GameMaster| Ok::<_, Refusal>(std::mem::take(&mut master.name));
    context.say(phrase!(
        "gm-removed",
        name = context.store().update(&Owner::PlayerIn(context.message.place.clone(), id.clone()), change).await?
    ))
}
