//! Accounts that are one player.

use dicegate_adapters::{Place, PlayerId};
use serde::{Deserialize, Serialize};

use super::Cached;
use crate::store::{self, Document, Store};

/// Each of a player's accounts has the same list of them all. An account that is not linked has none.
///
/// The first account holds what follows the player everywhere. Their sheets on a platform, or on an IRC
/// network, are held by their first account there, so that no channel learns of an account elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Links(pub Vec<PlayerId>);

impl Document for Links {
    const KIND: &'static str = "links";
    const IS_SMALL: bool = true;
}

impl Cached for Links {
    type Ready = Self;

    fn ready(self) -> store::Result<Self> {
        Ok(self)
    }

    fn bytes(links: &Self) -> usize {
        links.0.iter().map(|account| size_of::<PlayerId>() + account.as_str().len()).sum()
    }
}

impl Links {
    /// The account that holds any account's sheets in a place.
    pub async fn holder_of(store: &Store, account: &PlayerId, place: &Place) -> store::Result<PlayerId> {
        Ok(store.read::<Self>(&account.into()).await?.holder_in(place).unwrap_or(account).clone())
    }

    /// The first of these that can speak in a place.
    pub fn holder_in(&self, place: &Place) -> Option<&PlayerId> {
        self.0.iter().find(|account| account.can_be_in(place))
    }
}

impl From<Vec<String>> for Links {
    fn from(ids: Vec<String>) -> Self {
        Self(ids.into_iter().map(PlayerId::stored).collect())
    }
}

impl From<Links> for Vec<String> {
    fn from(Links(accounts): Links) -> Self {
        accounts.iter().map(PlayerId::to_string).collect()
    }
}
