//! Who may do what.

use std::sync::atomic::Ordering;

use dicegate_adapters::{PlayerId, Rights};
use dicegate_engine::words::Phrase;
use serde::{Deserialize, Serialize};

use super::{Context, Invocation, Needs, Scope};
use crate::reply::Refusal;
use crate::store::Document;
use crate::words::phrase;

/// An account is a game master of each place where it has one of these.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameMaster {
    pub name: String,
}

impl Document for GameMaster {
    const KIND: &'static str = "game master";
    const IS_SMALL: bool = true;

    fn shown(&self) -> Vec<(String, String)> {
        (!self.name.is_empty()).then(|| (self.name.clone(), String::new())).into_iter().collect()
    }
}

/// What it takes to change what is not one's own. Each is a bit in the journal, so the numbers never change.
#[derive(Clone, Copy, PartialEq)]
pub enum Right {
    Channel = 1,
    Server = 2,
    ChannelOrGameMaster = 4,
    ServerOrGameMaster = 8,
}

impl Right {
    const ALL: [Self; 4] = [Self::Channel, Self::Server, Self::ChannelOrGameMaster, Self::ServerOrGameMaster];

    /// Those that a change in the journal `needs`.
    pub fn among(needs: i64) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |right| needs & *right as i64 != 0)
    }

    /// That of a moderator of the channel or, for any other scope, of the server.
    pub fn to_manage(scope: Scope) -> Self {
        if scope == Scope::Channel { Self::Channel } else { Self::Server }
    }

    pub fn or_game_master(self) -> Self {
        if self.scope() == Scope::Channel { Self::ChannelOrGameMaster } else { Self::ServerOrGameMaster }
    }

    fn admits_game_masters(self) -> bool {
        self == self.or_game_master()
    }

    fn scope(self) -> Scope {
        match self {
            Self::Channel | Self::ChannelOrGameMaster => Scope::Channel,
            Self::Server | Self::ServerOrGameMaster => Scope::Server,
        }
    }
}

impl Context {
    pub(super) async fn check_rights(&self, invocation: &Invocation) -> Result<(), Refusal> {
        let scope = invocation.scope;
        let right = match invocation.form.needs {
            Needs::Anyone => return Ok(()),
            Needs::ManagerToChange | Needs::GameMasterToChange if !invocation.has_arguments => return Ok(()),
            Needs::TemplateManager => Right::to_manage(self.home_scope()).or_game_master(),
            Needs::SheetManager => Right::to_manage(self.home_scope()),
            _ if scope == Scope::My => return Ok(()),
            Needs::GameMaster | Needs::GameMasterToChange if scope == Scope::Channel => Right::ChannelOrGameMaster,
            _ => self.owner(scope).map(|_| Right::to_manage(scope))?,
        };
        match self.require(right).await {
            Err(Refusal::Denied(denial)) if invocation.command.scopes.contains(&Scope::My) => {
                Err(Refusal::Denied(phrase!("rights-or-own", denial)))
            }
            checked => checked,
        }
    }

    /// Refuses a player who lacks a right. Undoing the command's change will need it too.
    pub async fn require(&self, right: Right) -> Result<(), Refusal> {
        if !self.has(right).await? {
            return Err(Refusal::Denied(self.denial(right)));
        }
        if let Some(author) = self.store().author() {
            author.needs.fetch_or(right as i64, Ordering::Relaxed);
        }
        Ok(())
    }

    pub async fn has(&self, right: Right) -> Result<bool, Refusal> {
        Ok(self.manages(right.scope()).unwrap_or(false)
            || (right.admits_game_masters() && self.is_game_master().await?))
    }

    pub fn manages(&self, scope: Scope) -> Result<bool, Phrase> {
        self.owner(scope)?;
        Ok(match scope {
            Scope::My => true,
            Scope::Channel => self.message.rights >= Rights::Channel,
            _ => self.message.rights >= Rights::Server,
        })
    }

    /// The id and the name of each game master of the channel. A thread has its channel's too.
    pub async fn game_masters(&self) -> Result<Vec<(PlayerId, GameMaster)>, Refusal> {
        let mut all = Vec::new();
        for place in self.places() {
            all.extend(self.store().read_players(place).await?);
        }
        all.sort_by(|(one, _), (other, _)| one.cmp(other));
        all.dedup_by(|(one, _), (other, _)| one == other);
        Ok(all)
    }

    pub async fn is_game_master(&self) -> Result<bool, Refusal> {
        Ok(self.game_masters().await?.iter().any(|(id, _)| id == self.account()))
    }

    /// Says who may, in the platform's own terms.
    pub fn denial(&self, right: Right) -> Phrase {
        let who = phrase!("rights-who", platform = self.message.platform.name(), scope = right.scope().word());
        if right.admits_game_masters() { phrase!("rights-game-master", who) } else { phrase!("rights-moderator", who) }
    }
}
