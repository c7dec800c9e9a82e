//! Platforms, and the ids of their places and players. Only this file knows how those are written.

use std::fmt;
use std::str::FromStr;

/// Where a message comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Platform {
    Console,
    Discord,
    Irc,
    Matrix,
}

impl Platform {
    /// Every platform.
    pub const ALL: [Self; 4] = [Self::Console, Self::Discord, Self::Irc, Self::Matrix];

    /// Its name in ids, metrics and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Console => "console",
            Self::Discord => "discord",
            Self::Irc => "irc",
            Self::Matrix => "matrix",
        }
    }
}

/// A channel, or a Discord server: `console`, `discord:SERVER_ID`, `discord:SERVER_ID/CHANNEL_ID`,
/// `irc:NETWORK/#channel` or `matrix:ROOM_ID`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(String);

/// A player: unique across platforms, and not to be had by taking somebody's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(String);

macro_rules! ids {
    ($($id:ty),*) => {$(
        impl $id {
            /// One of a platform's, which knows it as `own`. The console has only one of each.
            pub fn new(platform: Platform, own: impl fmt::Display) -> Self {
                let name = platform.name();
                Self(if platform == Platform::Console { name.to_owned() } else { format!("{name}:{own}") })
            }

            /// The one that [`as_str`](Self::as_str) wrote.
            pub fn stored(id: String) -> Self {
                Self(id)
            }

            /// As it is stored and shown.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// Its platform.
            pub fn platform(&self) -> Option<Platform> {
                Platform::ALL.into_iter().find(|platform| self.0.split(':').next() == Some(platform.name()))
            }

            /// What a platform knows it as, if it is that one's.
            pub(crate) fn on(&self, platform: Platform) -> Option<&str> {
                self.0.strip_prefix(platform.name())?.strip_prefix(':')
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )*};
}
ids!(Place, PlayerId);

impl Place {
    /// The place that has its template and its sheets: a Discord channel's server, or else itself.
    pub fn home(&self) -> Self {
        let server =
            self.on(Platform::Discord).and_then(|ids| ids.split_once('/')).filter(|(server, _)| *server != "@me");
        server.map_or_else(|| self.clone(), |(server, _)| Self::new(Platform::Discord, server))
    }

    /// Whether its id shows it to be a private conversation, which a Matrix room's does not.
    pub fn is_a_conversation(&self) -> bool {
        self.0.starts_with("discord:@me/")
            || self.on(Platform::Irc).and_then(|own| own.split_once('/')).is_some_and(|(_, name)| name.starts_with('@'))
    }

    /// The name of its IRC network.
    pub fn irc_network(&self) -> Option<&str> {
        Some(self.on(Platform::Irc)?.split_once('/')?.0)
    }
}

/// Reads a place as an operator types it.
impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_id = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        let typed = Self(text.to_owned());
        let own = typed.platform().and_then(|platform| typed.on(platform)).unwrap_or_default();
        let place = match typed.platform() {
            Some(Platform::Console) => (text == Platform::Console.name()).then(|| typed.clone()),
            Some(Platform::Discord) => {
                own.strip_prefix("@me/").unwrap_or(own).splitn(2, '/').all(is_id).then(|| typed.clone())
            }
            Some(Platform::Matrix) => own.starts_with('!').then(|| typed.clone()),
            Some(Platform::Irc) => own
                .split_once('/')
                .filter(|(network, channel)| !network.is_empty() && channel.starts_with(['#', '&', '+', '!', '@']))
                .map(|(network, channel)| {
                    Self::new(Platform::Irc, format_args!("{network}/{}", channel.to_ascii_lowercase()))
                }),
            None => None,
        };
        let forms = "console, discord:SERVER_ID, discord:SERVER_ID/CHANNEL_ID, irc:NETWORK/#channel or matrix:!ROOM_ID";
        place.ok_or_else(|| format!("a place is {forms}; !settings shows it"))
    }
}

impl PlayerId {
    /// The player that a file for this place means by `user`: a Discord id, a Matrix user, an account on the
    /// place's IRC network, or one of our own ids.
    pub fn written_in(place: &Place, user: &str) -> Option<Self> {
        let whole = Self(user.to_owned());
        match user {
            _ if user.is_empty()
                || user.len() > 300
                || user.contains(|c: char| c.is_whitespace() || c.is_control()) =>
            {
                None
            }
            _ if user == Platform::Console.name()
                || whole.platform().is_some_and(|platform| whole.on(platform).is_some()) =>
            {
                Some(whole)
            }
            _ if user.bytes().all(|byte| byte.is_ascii_digit()) => Some(Self::new(Platform::Discord, user)),
            _ if user.starts_with('@') && user.contains(':') => Some(Self::new(Platform::Matrix, user)),
            _ if place.platform() == Some(Platform::Console) => Some(Self::new(Platform::Console, user)),
            _ => Some(Self::new(Platform::Irc, format_args!("{}/{}", place.irc_network()?, user.to_ascii_lowercase()))),
        }
    }

    /// The shortest way to write it that means it again in a file for this place.
    pub fn shortest_in(&self, place: &Place) -> &str {
        let mut shorter = self.0.match_indices([':', '/']).map(|(at, _)| &self.0[at + 1..]).rev();
        shorter.find(|user| Self::written_in(place, user).as_ref() == Some(self)).unwrap_or(&self.0)
    }

    /// Whether a place is on their platform and, on IRC, on their network.
    pub fn can_be_in(&self, place: &Place) -> bool {
        let network = self.on(Platform::Irc).and_then(|own| own.split_once('/')).map(|(network, _)| network);
        self.platform() == place.platform() && network == place.irc_network()
    }

    /// The same for all the nicks of one IRC user and host. Any other player is as they are.
    pub fn without_nick(&self) -> Self {
        let own = self.on(Platform::Irc).and_then(|own| own.split_once('/')).filter(|(_, name)| !name.starts_with('<'));
        let masked = own.and_then(|(network, name)| {
            let address = name.split_once('!')?.1.split('#').next()?;
            Some(Self::new(Platform::Irc, format_args!("{network}/*!{address}")))
        });
        masked.unwrap_or_else(|| self.clone())
    }

    /// Their private talk with the bot, where its id follows from theirs.
    pub fn private_place(&self) -> Option<Place> {
        let (network, player) = self.on(Platform::Irc)?.split_once('/')?;
        Some(Place::new(Platform::Irc, format_args!("{network}/@{player}")))
    }
}
