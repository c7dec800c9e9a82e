//! Whose a document is.

use dicegate_adapters::{Place, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Place(Place),
    /// A player, wherever they play.
    Player(PlayerId),
    PlayerIn(Place, PlayerId),
}

impl Owner {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Place(place) | Self::PlayerIn(place, _) => Some(place),
            Self::Player(_) => None,
        }
    }

    pub fn player(&self) -> Option<&PlayerId> {
        match self {
            Self::Player(player) | Self::PlayerIn(_, player) => Some(player),
            Self::Place(_) => None,
        }
    }

    /// Whether its place or its player has one of these [digests](super::digest).
    pub fn is_among(&self, digests: &[String]) -> bool {
        let (place, player) = self.columns();
        [place, player].iter().any(|id| !id.is_empty() && digests.contains(&super::digest(id)))
    }

    /// The columns `place` and `player`, which are empty for none.
    pub(super) fn columns(&self) -> (&str, &str) {
        (self.place().map_or("", Place::as_str), self.player().map_or("", PlayerId::as_str))
    }

    pub(super) fn from_columns(place: String, player: String) -> Option<Self> {
        match (place.is_empty(), player.is_empty()) {
            (false, false) => Some(Self::PlayerIn(Place::stored(place), PlayerId::stored(player))),
            (false, true) => Some(Self::Place(Place::stored(place))),
            (true, false) => Some(Self::Player(PlayerId::stored(player))),
            (true, true) => None,
        }
    }
}

impl std::fmt::Display for Owner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Place(place) => write!(f, "the place {place}"),
            Self::Player(player) => write!(f, "the player {player}"),
            Self::PlayerIn(place, player) => write!(f, "the player {player} in {place}"),
        }
    }
}

impl From<&Place> for Owner {
    fn from(place: &Place) -> Self {
        Self::Place(place.clone())
    }
}

impl From<&PlayerId> for Owner {
    fn from(player: &PlayerId) -> Self {
        Self::Player(player.clone())
    }
}
