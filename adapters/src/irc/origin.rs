//! Where a message came from, and so the way to answer it.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::{Instant, timeout};

use super::Network;
use super::parcel::{Addressee, Parcel, Recipient, Request};
use super::roster::{Person, Roster};
use super::session::Session;
use crate::{Channel, Player, PlayerId, Reply, Responder, Rights, SendError};

/// A line is 512 bytes with its CR LF, as others receive it. That is after the server has put
/// `:nick!user@host ` before it, and the host can change, so the longest is allowed for.
const LINE: usize = 512 - ":!@ PRIVMSG  :\r\n".len() - LONGEST_USER - LONGEST_HOST;
const LONGEST_USER: usize = 20;
const LONGEST_HOST: usize = 64;
/// A player's nick can change while a reply waits.
const LONGEST_NICK: usize = 50;
/// How long a question about a channel waits for the list of its members, just after a join.
const TIME_TO_SURVEY: Duration = Duration::from_secs(20);
/// Starts a relayed player's identity, as it starts no nick.
const RELAYED: char = '<';

#[derive(Clone)]
pub(super) struct Origin {
    network: Arc<Network>,
    /// It has none if it was said in private.
    channel: Option<String>,
    /// Whose turn the replies take: the author, or the player for whom a relay spoke.
    asker: PlayerId,
    nick: String,
    own_nick: String,
    identity: String,
    /// The author has had other nicks, which are worth noting once a command has stored something of theirs.
    has_aliases: bool,
    heard: Instant,
    /// The bytes that a line has for its target and its text.
    room: usize,
    formatting: bool,
}

impl Origin {
    pub fn new(
        network: &Arc<Network>,
        session: &Session,
        roster: &Roster,
        author: &Person,
        asker: &PlayerId,
        channel: Option<&str>,
    ) -> Self {
        Self {
            network: Arc::clone(network),
            channel: channel.map(str::to_owned),
            asker: asker.clone(),
            nick: author.nick.clone(),
            own_nick: session.nick.clone(),
            identity: author.identity(&roster.features),
            has_aliases: author.is_renamed(&roster.features) || roster.aliases.has(&author.known_as),
            heard: Instant::now(),
            room: LINE.saturating_sub(session.nick.len().max(session.settings.nick.len())),
            formatting: session.settings.formatting,
        }
    }

    fn parcel(&self, to: Recipient, reply: &Reply) -> Result<(Arc<Parcel>, Vec<String>), SendError> {
        let target = match &to {
            Recipient::Channel(name) => name.len(),
            Recipient::Player(player) => player.nick.len().max(LONGEST_NICK),
        };
        let lines = crate::render::irc::render(reply, self.room.saturating_sub(target), self.formatting);
        let lines = lines.ok_or_else(SendError::too_long)?;
        Ok((Parcel::new(self.asker.clone(), to, lines.len()), lines))
    }

    /// Waits for the list of the channel's members, unless the roster can answer without it.
    async fn await_survey(&self, can_answer: impl Fn(&Roster) -> bool) {
        let Some(channel) = &self.channel else { return };
        let is_enough = |roster: &Roster| roster.is_surveyed(channel) || can_answer(roster);
        let mut roster = self.network.roster.subscribe();
        if is_enough(&roster.borrow()) {
            return;
        }
        let survey = async {
            let _ = self.network.requests.send(Request::Survey(channel.clone())).await;
            let _ = roster.wait_for(is_enough).await;
        };
        let _ = timeout(TIME_TO_SURVEY, survey).await;
    }
}

#[async_trait]
impl Responder for Origin {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        if self.has_aliases {
            // If there is no room for it, the next reply will do.
            let _ = self.network.requests.try_send(Request::KeepMask(self.nick.clone()));
        }
        let author = || {
            let (identity, nick) = (self.identity.clone(), self.nick.clone());
            Recipient::Player(Addressee { identity, nick, asked: Some(self.heard), within: None })
        };
        let (parcel, lines) = self.parcel(self.channel.clone().map_or_else(author, Recipient::Channel), reply)?;
        parcel.send(&self.network.requests, lines).await
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        let identity = self.network.identity_of(player).filter(|identity| !identity.starts_with(RELAYED));
        let identity = identity.ok_or_else(|| SendError("the player is not on this network".into()))?;
        // A mask starts with the nick, and an account is usually named after it.
        let nick = if identity == self.identity { &self.nick } else { identity.split('!').next().unwrap_or_default() };
        self.await_survey(|roster| roster.find(identity, nick, self.channel.as_deref()).is_some()).await;
        let within = self.channel.clone();
        let to = Addressee { identity: identity.to_owned(), nick: nick.to_owned(), asked: None, within };
        let (parcel, lines) = self.parcel(Recipient::Player(to), reply)?;
        parcel.whisper(&self.network.requests, lines).await
    }

    async fn find(&self, name: &str) -> Option<Player> {
        let nick = name.trim().trim_start_matches('@').trim_end_matches([':', ',']);
        self.await_survey(|roster| roster.person(nick).is_some() && !roster.features.knows_accounts()).await;
        let roster = self.network.roster.borrow();
        let Some(channel) = &self.channel else {
            let author = Player::new(self.network.id(&self.identity), &self.nick);
            return roster.features.same(nick, &self.nick).then_some(author);
        };
        let member = roster.member(channel, nick).filter(|_| !roster.features.same(nick, &self.own_nick))?;
        Some(Player::new(self.network.id(&member.identity(&roster.features)), &member.nick))
    }

    async fn channel(&self, name: &str) -> Option<Channel> {
        let roster = self.network.roster.borrow();
        let author = roster.find(&self.identity, &self.nick, Some(name)).filter(|_| self.channel.is_none())?;
        Some(Channel {
            place: self.network.place(&roster.features.fold(name)),
            within: Vec::new(),
            rights: if roster.moderates(name, &author.nick) { Rights::Channel } else { Rights::Player },
            responder: Box::new(Self { channel: Some(name.to_owned()), ..self.clone() }),
        })
    }

    async fn channel_name(&self) -> Option<String> {
        self.channel.clone()
    }
}
