//! A line of chat as a message.

use std::sync::Arc;

use irc::proto::FormattedStringExt;

use super::Network;
use super::line::Line;
use super::origin::Origin;
use super::roster::Roster;
use super::session::Session;
use crate::relay::Relayed;
use crate::{Addressing, Message, Platform, Player, PlayerId, Rights};

/// The tags by which servers mark a line of a client that has bot mode.
const BOT_TAGS: [&str; 3] = ["bot", "draft/bot", "inspircd.org/bot"];

pub(super) struct Heard {
    pub message: Message,
    /// A relayed player's id with the network that they are on, if the relay names one.
    pub labelled: Option<PlayerId>,
}

/// The message in a PRIVMSG, if a person wrote it to a channel or to the bot.
pub(super) fn hear(line: &Line, session: &Session, roster: &Roster, network: &Arc<Network>) -> Option<Heard> {
    let target = line.parameter(0);
    let features = &roster.features;
    let private = features.same(target, &session.nick);
    let is_relay = session.settings.relays.iter().any(|relay| features.same(relay, &line.nick));
    if !(is_relay || is_person(line, session, roster)) || !(private || features.is_channel(target)) {
        return None;
    }
    let (text, is_action) = words(line.parameter(1))?;
    let text = text.strip_formatting();
    let author = roster.author(line);
    let identity = author.identity(features);
    let (player, text, labelled) = if is_relay {
        let said = Relayed::read(&text).filter(|said| !private && !features.same(&said.name, &session.nick))?;
        let labelled = said.label.map(|label| said.identity(format_args!("{identity}/{}", label.to_lowercase())));
        (Player::new(network.id(&said.identity(&identity)), &said.name), said.text, labelled)
    } else {
        (Player::new(network.id(&identity), &line.nick), &*text, None)
    };
    let moderates = private || roster.moderates(target, &line.nick) || (features.is_twitch && moderates_twitch(line));
    let rights = if moderates && !is_relay { Rights::Channel } else { Rights::Player };
    let place = network.place(&if private { format!("@{identity}") } else { features.fold(target) });
    let payer = if private { player.id.without_nick() } else { player.id.clone() };
    let origin = Origin::new(network, session, roster, &author, &payer, (!private).then_some(target));
    let (addressing, text) =
        if is_action { (Addressing::Overheard, text) } else { Addressing::of(text, &[&session.nick], private) };
    let message = Message::new(Platform::Irc, place, player, text.to_owned(), Box::new(origin));
    let mask = Some(network.id(&author.mask(features)));
    let message = Message { mask, addressing, private, rights, relayed: is_relay, ..message };
    Some(Heard { message, labelled: labelled.map(|identity| network.id(&identity)) })
}

fn is_person(line: &Line, session: &Session, roster: &Roster) -> bool {
    // A bouncer's own services have nicks that start with a star.
    let is_service = line.nick.starts_with('*') || session.is_service(&line.nick, roster);
    let is_bot = roster.features.same(&line.nick, &session.nick) || BOT_TAGS.iter().any(|tag| line.tag(tag).is_some());
    !line.nick.is_empty() && !is_service && !is_bot
}

/// What was said, and whether with `/me`. Any other CTCP request says nothing.
fn words(text: &str) -> Option<(&str, bool)> {
    match text.strip_prefix('\u{1}') {
        Some(request) => Some((request.strip_prefix("ACTION ")?.trim_end_matches('\u{1}'), true)),
        None => Some((text, false)),
    }
}

/// Twitch has no modes. A channel is named after its owner, and tags tell its moderators.
fn moderates_twitch(line: &Line) -> bool {
    line.parameter(0).strip_prefix('#') == Some(&line.nick) || line.tag("mod").is_some_and(|is| is == "1")
}
