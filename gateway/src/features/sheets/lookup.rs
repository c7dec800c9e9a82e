//! Which sheet a command means, and who may use it.

use std::borrow::Cow;
use std::sync::LazyLock;

use dicegate_adapters::{PlayerId, Reply};
use dicegate_engine::sheets::{self, Address, Called, Character, Sheet, Template, fold, words_of_the_name};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Certainty, TypedRoll};

use super::{Characters, StoredTemplate};
use crate::command::{Answer, Context, Filling, Links, Right, Suggestions};
use crate::reply::Refusal;
use crate::store::Owner;
use crate::words::phrase;
use crate::work;

/// What a command does with a sheet that may be another player's.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// Anyone, unless it is private; then moderators.
    See,
    /// Moderators and, unless it is private, game masters.
    Roll,
    /// The same, to change its numbers and its dice.
    Numbers,
    /// Moderators.
    Change,
}

/// A sheet, and whose it is.
#[derive(Clone)]
pub struct OwnedSheet {
    pub player: PlayerId,
    pub sheet: Sheet,
}

impl OwnedSheet {
    /// Whether the reply must not name it.
    pub fn is_secret(&self, context: &Context) -> bool {
        self.sheet.private && !context.message.private
    }

    /// It is empty for a nameless sheet.
    fn name(&self) -> &str {
        self.sheet.name.as_deref().unwrap_or_default()
    }
}

pub fn template(context: &Context) -> Result<&Template, Phrase> {
    static NONE: LazyLock<Template> = LazyLock::new(Template::default);
    if context.is_unsure {
        Err(phrase!("settings-unknown"))
    } else {
        Ok(context.cached_at_home::<StoredTemplate>().unwrap_or(&NONE))
    }
}

pub fn sheets_of(context: &Context, player: &PlayerId) -> Owner {
    Owner::PlayerIn(context.home().clone(), player.clone())
}

/// The sheet of a name, the player's own before any other. With no name it is their usual one,
/// if they have any. `Name@player` tells apart those of several players. After an `@` alone, as many words
/// are the name as a sheet starts with; or else the first is a player.
pub async fn find(context: &Context, name: Option<&str>, access: Access) -> Result<Option<OwnedSheet>, Refusal> {
    let found = find_within_reach(context, name, access).await;
    // Of a sheet that they can see, a player is told who may use it.
    if matches!((&found, access), (Err(Refusal::Said(_)), Access::Roll | Access::Numbers))
        && Box::pin(find_within_reach(context, name, Access::See)).await.is_ok()
    {
        context.require(Right::to_manage(context.home_scope()).or_game_master()).await?;
    }
    found
}

async fn find_within_reach(
    context: &Context,
    name: Option<&str>,
    access: Access,
) -> Result<Option<OwnedSheet>, Refusal> {
    let own = context.player();
    let Some(name) = name else {
        let mut characters: Characters = context.store().read(&sheets_of(context, own)).await?;
        context.budget().read_sheets(&characters.sheets)?;
        return Ok(characters.usual().map(|index| OwnedSheet { player: own.clone(), sheet: characters.remove(index) }));
    };
    let mut name = name;
    let mut all = sheets_within_reach(context, access).await?;
    let is_named = |owned: &OwnedSheet, name: &str| fold(owned.name()) == fold(name);
    let leading;
    if let Some(words) = name.strip_prefix('@').filter(|_| !all.iter().any(|owned| is_named(owned, name))) {
        let count = all.iter().map(|owned| words_of_the_name(words, owned.name())).max().unwrap_or(0);
        let typed = words.split_whitespace().take(count.max(1)).collect::<Vec<_>>().join(" ");
        let typed = typed.trim_end_matches(',');
        let is_a_player = count == 0 && (typed.contains(':') || player_named(context, typed).await.is_some());
        leading = if is_a_player { format!("@{typed}") } else { typed.to_owned() };
        name = &leading;
    }
    if let Some((character, player)) = name.split_once('@').filter(|_| !all.iter().any(|owned| is_named(owned, name))) {
        let id = player_named(context, player).await.unwrap_or_else(|| PlayerId::stored(player.to_owned()));
        let holder = Links::holder_of(context.store(), &id, context.home()).await?;
        all.retain(|owned| owned.player == holder);
        name = character;
    }
    if all.is_empty() {
        return Err(phrase!("char-none", create = context.typed("char create")).into());
    }
    let names = || all.iter().map(OwnedSheet::name);
    let own_names = names().take(all.iter().filter(|owned| owned.player == *own).count());
    let exact = all.iter().position(|owned| is_named(owned, name)).or(name.trim().is_empty().then_some(0));
    let index = match exact.map_or_else(|| sheets::find(name, own_names).or_else(|_| sheets::find(name, names())), Ok) {
        Ok(index) => index,
        Err(refusal) if context.message.private => return Err(refusal.into()),
        // A refusal lists names.
        Err(_) => {
            let public = all.iter().filter(|owned| !owned.sheet.private).map(OwnedSheet::name);
            return Err(sheets::find(name, public).err().unwrap_or_else(|| phrase!("char-give-more")).into());
        }
    };
    let twins: Vec<_> = all.iter().filter(|owned| is_named(owned, all[index].name())).collect();
    if twins.len() > 1 && twins.iter().all(|owned| owned.player != *own) {
        let each = twins.iter().take(5).map(|owned| match owned.is_secret(context) {
            true => Phrase::code(format!("…@{}", owned.player)),
            false => Phrase::code(format!("{}@{}", owned.name(), owned.player)),
        });
        return Err(phrase!("char-ambiguous", names = Phrase::joined(each, ", ")).into());
    }
    Ok(Some(all.swap_remove(index)))
}

async fn player_named(context: &Context, typed: &str) -> Option<PlayerId> {
    context.player_named(&format!("@{typed}")).await.or(context.player_named(typed).await).ok().map(|player| player.id)
}

/// What a roll asks of a sheet, if it starts with a name on it. Any other text may be talk, and gets no refusal.
pub async fn called(context: &Context, roll: &TypedRoll) -> Result<Option<Called>, Refusal> {
    let may_be_a_name = roll.text.starts_with(char::is_alphabetic) && roll.dialect.is_none();
    let Some(template) = template(context).ok().filter(|_| may_be_a_name && roll.certainty != Certainty::Aside) else {
        return Ok(None);
    };
    let name = Address::find(&roll.text).map(|address| address.name());
    // A sheet that cannot be had is refused by the roll, if the player's own shows that it is one.
    let owned = match find(context, name.as_deref(), Access::Roll).await {
        Err(_) if name.is_some() => find(context, None, Access::Roll).await.unwrap_or_default(),
        found => found.unwrap_or_default(),
    };
    let sheet = owned.as_ref().map(|owned| &owned.sheet);
    let known = sheet.map_or(Cow::Borrowed(template), |sheet| template.including(sheet));
    let called =
        Character::new(&known, sheet, context.config.limits).called(&roll.text, roll.certainty == Certainty::Certain);
    match called {
        Ok(called) => Ok(called),
        Err(refusal) => Err(refuse_in_private(context, refusal.into(), owned.as_ref()).await),
    }
}

/// Sends what is private to the player alone, and tells the channel `instead`.
pub async fn reply_in_private(context: &Context, reply: Reply, is_private: bool, instead: Phrase) -> Answer {
    if !is_private || context.message.private {
        return Ok(reply);
    }
    context.say_personally(send_to_player(context, &reply, instead).await)
}

/// A refusal about a private sheet may name its dice or its numbers.
pub async fn refuse_in_private(context: &Context, refusal: Refusal, owned: Option<&OwnedSheet>) -> Refusal {
    let is_private = owned.is_some_and(|owned| owned.is_secret(context));
    if !is_private || matches!(refusal, Refusal::Store(_) | Refusal::Denied(_)) {
        return refusal;
    }
    send_to_player(context, &context.refuse(&refusal), phrase!("char-refused-private")).await.into()
}

/// Sends a reply to the player alone, and gives what the channel is told of that.
async fn send_to_player(context: &Context, reply: &Reply, instead: Phrase) -> Phrase {
    let is_sent = context.whisper(context.account(), reply).await;
    if is_sent { phrase!("char-sent", instead) } else { phrase!("char-not-sent", instead) }
}

/// Every sheet of the place that the player may use so, their own first, and each player's usual one first.
pub async fn sheets_within_reach(context: &Context, access: Access) -> Result<Vec<OwnedSheet>, Refusal> {
    let own = context.player();
    let is_moderator = context.manages(context.home_scope())?;
    let reaches_others =
        is_moderator || access == Access::See || (access != Access::Change && context.is_game_master().await?);
    let mut players = match reaches_others {
        true => work::FILES.run(context.store().read_players::<Characters>(context.home())).await?,
        false => vec![(own.clone(), context.store().read(&sheets_of(context, own)).await?)],
    };
    context.budget().read_sheets(players.iter().flat_map(|(_, characters)| &characters.sheets))?;
    players.sort_by_key(|(player, _)| player != own);
    let each = players.into_iter().flat_map(|(player, mut characters)| {
        characters.usual_first();
        characters.sheets.into_iter().map(move |sheet| OwnedSheet { player: player.clone(), sheet })
    });
    Ok(each.filter(|owned| is_moderator || owned.player == *own || !owned.sheet.private).collect())
}

pub async fn suggest_statistics(context: &Context, filling: &Filling<'_>) -> Suggestions {
    let owned = find(context, filling.call.field("character"), Access::Roll).await.unwrap_or_default();
    let sheet = owned.map(|owned| owned.sheet).unwrap_or_default();
    Ok(template(context)?
        .including(&sheet)
        .statistics
        .iter()
        .filter(|each| !each.excluded)
        .map(|each| each.name.clone())
        .collect())
}

pub async fn suggest_dice(context: &Context, filling: &Filling<'_>) -> Suggestions {
    let owned = find(context, filling.call.field("character"), Access::Roll).await.unwrap_or_default();
    let character = Character::new(template(context)?, owned.as_ref().map(|owned| &owned.sheet), context.config.limits);
    Ok(character.saved_dice().into_iter().map(|die| die.name.clone()).collect())
}

pub async fn suggest_characters(context: &Context, _: &Filling<'_>) -> Suggestions {
    Ok(sheets_within_reach(context, Access::Roll).await?.into_iter().filter_map(|owned| owned.sheet.name).collect())
}
