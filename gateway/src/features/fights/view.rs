//! What each may know of a fighter: players how hurt a monster looks, and game masters its numbers.

use dicegate_adapters::Reply;
use dicegate_engine::sheets::{Level, Sheet, fold};
use dicegate_engine::words::Phrase;

use super::turn_order::{Fighter, TurnOrder};
use crate::command::{Answer, Context, Right};
use crate::features::sheets::{Access, OwnedSheet, sheets_within_reach};
use crate::reply::Refusal;
use crate::store::digest;
use crate::words::{is_typed, phrase};

pub struct View<'a> {
    order: &'a TurnOrder,
    sheets: Vec<OwnedSheet>,
}

impl<'a> View<'a> {
    pub async fn of(context: &Context, order: &'a TurnOrder) -> Result<Self, Refusal> {
        let has_characters = order.fighters.iter().any(|fighter| fighter.hit_points.is_none());
        let sheets = if has_characters { sheets_within_reach(context, Access::See).await? } else { Vec::new() };
        Ok(Self { order, sheets })
    }

    /// The sheet of a fighter's name or else, for a player who joined, their usual one.
    pub fn sheet_of(&self, fighter: &Fighter) -> Option<&OwnedSheet> {
        let is_theirs =
            |owned: &&OwnedSheet| fighter.player.as_ref().is_none_or(|id| *id == digest(owned.player.as_str()));
        let is_named =
            |owned: &&OwnedSheet| owned.sheet.name.as_deref().is_some_and(|name| fold(name) == fold(&fighter.name));
        let theirs = || self.sheets.iter().filter(|_| fighter.hit_points.is_none()).filter(is_theirs);
        match theirs().filter(is_named).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => theirs().next().filter(|_| fighter.player.is_some()),
        }
    }

    /// A fighter's hit points and conditions.
    pub fn state(&self, index: usize, sees_all: bool) -> impl Iterator<Item = Phrase> {
        let fighter = &self.order.fighters[index];
        let own = fighter.level().map(|level| if sees_all { in_numbers(level) } else { in_words(level) });
        let open = self.sheet_of(fighter).filter(|owned| !owned.sheet.private);
        let health = own.or_else(|| Some(in_numbers(hit_points(&open?.sheet)?.1)));
        let notes = self.order.notes_of(index).map(|(text, rounds)| match rounds {
            Some(rounds) => phrase!("init-note-for", text, rounds),
            None => Phrase::text(text),
        });
        health.into_iter().chain(notes).chain(fighter.is_hidden.then(|| phrase!("init-is-hidden")))
    }
}

/// The name that a sheet has for them, and their level.
pub fn hit_points(sheet: &Sheet) -> Option<(&str, Level)> {
    let (name, _) =
        sheet.statistics.iter().find(|(name, _)| is_typed("typed-hit-points", &fold(name).replace(' ', "")))?;
    Some((name, sheet.level(name)?))
}

fn in_numbers(level: Level) -> Phrase {
    phrase!("hp-level", level = level.to_string())
}

pub fn in_words(Level { value, max }: Level) -> Phrase {
    match value.to_f64() / max.unwrap_or(value).to_f64() {
        1.0.. => phrase!("hp-unhurt"),
        share if share > 0.5 => phrase!("hp-hurt"),
        share if share > 0.25 => phrase!("hp-bloodied"),
        share if share > 0.0 => phrase!("hp-near-death"),
        _ => phrase!("hp-down"),
    }
}

pub async fn is_game_master(context: &Context) -> Result<bool, Refusal> {
    context.has(Right::ChannelOrGameMaster).await
}

/// The `open` reply. A game master who asked gets the `whole` one in private, if it says more.
pub async fn with_secrets(context: &Context, open: Reply, whole: Option<Reply>) -> Answer {
    match whole {
        Some(whole) if is_game_master(context).await? => {
            if context.message.private {
                return Ok(whole);
            }
            context.whisper(context.account(), &whole).await;
            Ok(open)
        }
        _ => Ok(open),
    }
}
