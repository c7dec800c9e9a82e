//! A line of chat as a message, and the way to answer it.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use irc::proto::FormattedStringExt;
use tokio::time::{Instant, timeout};

use super::Network;
use super::line::Line;
use super::outbox::{self, Recipient};
use super::roster::Roster;
use super::session::Session;
use crate::{Addressing, Message, Platform, Player, PlayerId, Reply, Responder, Rights, SendError};

/// A line is 512 bytes with its CR LF, as others receive it. That is after the server has put
/// `:nick!user@host ` before it, and the host can change, so the longest is allowed for.
const LINE: usize = 512 - ":!@ PRIVMSG  :\r\n".len() - LONGEST_USER - LONGEST_HOST;
const LONGEST_USER: usize = 20;
const LONGEST_HOST: usize = 64;
/// A player's nick can change while a reply waits.
const LONGEST_NICK: usize = 50;
const LONGEST_RELAYED_NAME: usize = 100;
/// How long a question about a channel waits for the list of its members, just after a join.
const TIME_TO_SURVEY: Duration = Duration::from_secs(10);
/// Starts a relayed player's identity, as it starts no nick.
const RELAYED: char = '<';

/// The message in a PRIVMSG, if a person wrote it to a channel or to the bot.
pub(super) fn message(line: &Line, session: &Session, roster: &Roster, network: &Arc<Network>) -> Option<Message> {
    let target = line.parameter(0);
    let features = &roster.features;
    let private = features.same(target, &session.nick);
    // A bouncer's own services have nicks that start with a star.
    let is_person = !line.nick.is_empty() && !line.nick.starts_with('*') && !features.same(&line.nick, &session.nick);
    if !is_person || line.parameter(1).starts_with('\u{1}') || !(private || features.is_channel(target)) {
        return None;
    }
    let text = line.parameter(1).strip_formatting();
    let identity = roster.author(line).identity(features);
    let (player, text, rights) = if session.settings.relays.iter().any(|relay| features.same(relay, &line.nick)) {
        let (name, text) = relayed(&text).filter(|_| !private)?;
        // With the relay's own identity in the id, taking its nick gives nobody's data.
        (network.player(&format!("{RELAYED}{}>!{identity}", name.to_lowercase()), name), text, Rights::Player)
    } else {
        let rights = if private || roster.moderates(target, &line.nick) { Rights::Channel } else { Rights::Player };
        (network.player(&identity, &line.nick), &*text, rights)
    };
    let place = network.place(&if private { format!("@{identity}") } else { features.fold(target) });
    let (addressing, text) = Addressing::of(text, &[&session.nick], private);
    let origin = Origin {
        network: Arc::clone(network),
        channel: (!private).then(|| target.to_owned()),
        nick: line.nick.clone(),
        own_nick: session.nick.clone(),
        identity,
        heard: Instant::now(),
        room: LINE.saturating_sub(session.nick.len().max(session.settings.nick.len())),
        formatting: session.settings.formatting,
    };
    let message = Message::new(Platform::Irc, place, player, text.to_owned(), Box::new(origin));
    Some(Message { addressing, private, rights, ..message })
}

/// The name and the text of `<mira> text`, which may follow a label such as `[discord]`.
fn relayed(line: &str) -> Option<(String, &str)> {
    let labelled = line.strip_prefix('[').and_then(|line| line.split_once("] "));
    let (name, text) = labelled.map_or(line, |(_, rest)| rest).strip_prefix('<')?.split_once("> ")?;
    // Relays put an invisible character in a name, so that it alerts nobody.
    let name =
        name.replace(|c: char| c.is_control() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}'), "");
    (!name.trim().is_empty() && name.len() <= LONGEST_RELAYED_NAME).then_some((name, text))
}

/// Where a message came from.
struct Origin {
    network: Arc<Network>,
    /// It has none if it was said in private.
    channel: Option<String>,
    nick: String,
    own_nick: String,
    identity: String,
    heard: Instant,
    /// The bytes that a line has for its target and its text.
    room: usize,
    formatting: bool,
}

impl Origin {
    async fn post(&self, to: Recipient, reply: &Reply) -> Result<(), SendError> {
        let target = match &to {
            Recipient::Channel(name) => name.len(),
            Recipient::Player { nick, .. } => nick.len().max(LONGEST_NICK),
        };
        let lines = crate::render::irc::render(reply, self.room.saturating_sub(target), self.formatting);
        outbox::post(&self.network.outbox, to, lines.ok_or_else(SendError::too_long)?).await
    }

    /// Waits for the list of the channel's members, unless the roster can answer without it.
    async fn await_survey(&self, can_answer: impl Fn(&Roster) -> bool) {
        let Some(channel) = &self.channel else { return };
        let mut roster = self.network.roster.subscribe();
        let _ =
            timeout(TIME_TO_SURVEY, roster.wait_for(|roster| roster.is_surveyed(channel) || can_answer(roster))).await;
    }
}

#[async_trait]
impl Responder for Origin {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        let author =
            || Recipient::Player { identity: self.identity.clone(), nick: self.nick.clone(), asked: Some(self.heard) };
        self.post(self.channel.clone().map_or_else(author, Recipient::Channel), reply).await
    }

    async fn whisper(&self, player: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        let identity = self.network.identity_of(player).filter(|identity| !identity.starts_with(RELAYED));
        let identity = identity.ok_or_else(|| SendError("the player is not on this network".into()))?;
        let nick = if identity == self.identity {
            &self.nick
        } else {
            self.await_survey(|roster| roster.nick_of(identity, "").is_some()).await;
            // A mask starts with the nick, and an account is usually named after it.
            identity.split('!').next().unwrap_or_default()
        };
        self.post(Recipient::Player { identity: identity.to_owned(), nick: nick.to_owned(), asked: None }, reply).await
    }

    async fn find(&self, name: &str) -> Option<Player> {
        let nick = name.trim().trim_start_matches('@').trim_end_matches([':', ',']);
        self.await_survey(|roster| roster.person(nick).is_some() && !roster.knows_accounts()).await;
        let roster = self.network.roster.borrow();
        let Some(channel) = &self.channel else {
            let author = self.network.player(&self.identity, &self.nick);
            return roster.features.same(nick, &self.nick).then_some(author);
        };
        let member = roster.member(channel, nick).filter(|_| !roster.features.same(nick, &self.own_nick))?;
        Some(self.network.player(&member.identity(&roster.features), &member.nick))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_name_of_a_relayed_line_counts() {
        assert_eq!(relayed("[discord] <m\u{200b}ira> <tam> !1d6"), Some(("mira".into(), "<tam> !1d6")));
        assert!(["!1d6", "<> !1d6", "mira has joined <a> !1d6"].iter().all(|line| relayed(line).is_none()));
    }
}
