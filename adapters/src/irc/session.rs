//! The bot's own standing on one connection: its nick and its channels, and the asking that keeps them.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use dicegate_config::Irc as Settings;
use irc::proto::Command;

use super::line::Line;
use super::login::{self, Welcome};
use super::roster::{Person, Roster};

/// The server answers this ping after the joins that were sent before it.
const JOINED: &str = "joined";
const MOST_REPORTED: usize = 1_000;
const MOST_INVITATIONS: usize = 100;
const MOST_CHORES: usize = 4_000;
/// A player's ping is answered only while fewer chores than this wait.
const FEW_CHORES: usize = 8;

pub(super) struct Session<'a> {
    network: &'a str,
    pub settings: Arc<Settings>,
    /// The channels that it was invited to, beyond those in the settings.
    invited: &'a mut Vec<String>,
    pub nick: String,
    /// It has not had the nick in the settings yet. One that the network takes away is not fought for.
    wants_nick: bool,
    /// The first joins have been answered.
    pub is_ready: bool,
    /// Lines other than replies, which are paced as those are.
    pub chores: VecDeque<Command>,
    /// The server's refusals that have been logged; each comes again whenever a join is retried.
    reported: HashSet<String>,
}

impl<'a> Session<'a> {
    pub fn new(network: &'a str, settings: Arc<Settings>, invited: &'a mut Vec<String>, welcome: Welcome) -> Self {
        let mut session = Self {
            network,
            settings,
            invited,
            nick: welcome.nick,
            wants_nick: welcome.nicks_tried > 0,
            is_ready: false,
            chores: VecDeque::new(),
            reported: HashSet::new(),
        };
        session.join_missing(&Roster::default());
        session.chores.push_back(Command::PING(JOINED.into(), None));
        session
    }

    /// Asks for the channels, the lists of members and the nick that the bot should have, and has not.
    pub fn mend(&mut self, roster: &Roster) {
        roster.unsurveyed().for_each(|channel| self.ask(roster.survey(channel)));
        self.join_missing(roster);
        self.ask_for_nick();
    }

    /// Takes new settings that need no new connection.
    pub fn change(&mut self, settings: Arc<Settings>, roster: &Roster) {
        let old = std::mem::replace(&mut self.settings, settings);
        for channel in &old.channels {
            if !self.settings.channels.iter().any(|kept| roster.features.same(kept, channel)) {
                self.forget_invitation(channel, roster);
                self.ask(Command::PART(channel.clone(), None));
            }
        }
        self.wants_nick = (self.wants_nick || old.nick != self.settings.nick) && self.nick != self.settings.nick;
        self.mend(roster);
    }

    /// Takes note of a line, which the roster has seen already.
    pub fn hear(&mut self, line: &Line, roster: &Roster) {
        let first = line.parameter(0);
        let is_us = |nick| roster.features.same(nick, &self.nick);
        match line.verb.as_str() {
            "PONG" => self.is_ready |= line.is_pong(JOINED),
            "NICK" if is_us(&line.nick) => {
                first.clone_into(&mut self.nick);
                self.wants_nick &= !roster.features.same(first, &self.settings.nick);
            }
            "NICK" | "QUIT" if roster.features.same(&line.nick, &self.settings.nick) => self.ask_for_nick(),
            "JOIN" if is_us(&line.nick) => self.ask(roster.survey(first)),
            "KICK" if is_us(line.parameter(1)) => {
                self.forget_invitation(first, roster);
                let next = if self.wants(first, roster) { "; it will be joined again" } else { "" };
                tracing::warn!(name = self.network, "kicked from {}{next}", login::told(first, &self.settings));
            }
            "INVITE" if is_us(first) => self.consider(line.parameter(1), &roster.author(line), roster),
            "PRIVMSG" if is_us(first) => self.answer_ping(line),
            "CAP" if line.parameter(1) == "NEW" => {
                login::wanted(line.last()).for_each(|name| self.ask(login::request(&[name])));
            }
            // A missing MOTD is no fault, and a missing nick is told to whoever wrote to it.
            "422" | "401" => {}
            _ if line.is_refusal() => self.report(line, roster),
            _ => {}
        }
    }

    fn ask(&mut self, command: Command) {
        if self.chores.len() < MOST_CHORES && !self.chores.contains(&command) {
            self.chores.push_back(command);
        }
    }

    fn ask_for_nick(&mut self) {
        if self.wants_nick {
            self.ask(Command::NICK(self.settings.nick.clone()));
        }
    }

    fn join_missing(&mut self, roster: &Roster) {
        let wanted = self.settings.channels.iter().chain(self.invited.iter());
        let joins: Vec<_> = wanted.filter(|name| !roster.is_in(name)).map(|name| self.join(name, roster)).collect();
        joins.into_iter().for_each(|join| self.ask(join));
    }

    fn join(&self, channel: &str, roster: &Roster) -> Command {
        let key = self.settings.channel_keys().find(|(name, _)| roster.features.same(name, channel));
        Command::JOIN(channel.to_owned(), key.map(|(_, key)| key.to_owned()), None)
    }

    fn wants(&self, channel: &str, roster: &Roster) -> bool {
        self.settings.channels.iter().chain(self.invited.iter()).any(|wanted| roster.features.same(wanted, channel))
    }

    fn consider(&mut self, channel: &str, inviter: &Person, roster: &Roster) {
        if !roster.features.is_channel(channel) || roster.is_in(channel) {
            return;
        }
        let name = self.network;
        if !self.wants(channel, roster) {
            if !self.settings.invites_from.iter().any(|entry| allows(entry, inviter, roster)) {
                let inviter = login::told(&inviter.identity(&roster.features), &self.settings);
                return tracing::info!(name, "not joining {channel}: {inviter} is not in `irc.{name}.invites_from`");
            }
            if self.invited.len() >= MOST_INVITATIONS {
                return tracing::warn!(name, "not joining {channel}: too many invitations; add it to `channels`");
            }
            tracing::info!(name, "invited to {channel}; add it to `irc.{name}.channels` to keep it after a restart");
            self.invited.push(channel.to_owned());
        }
        self.ask(self.join(channel, roster));
    }

    fn forget_invitation(&mut self, channel: &str, roster: &Roster) {
        self.invited.retain(|invited| !roster.features.same(invited, channel));
    }

    /// Answers `/ping`, by which a player sees whether the bot lags. Only digits are sent back.
    fn answer_ping(&mut self, line: &Line) {
        let Some(token) = line.last().strip_prefix("\u{1}PING ").map(|token| token.trim_end_matches('\u{1}')) else {
            return;
        };
        let is_time = token.len() <= 32 && token.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == '.');
        if is_time && self.chores.len() < FEW_CHORES && !line.nick.is_empty() {
            self.ask(Command::NOTICE(line.nick.clone(), format!("\u{1}PING {token}\u{1}")));
        }
    }

    fn report(&mut self, refusal: &Line, roster: &Roster) {
        if !roster.is_in(refusal.parameter(1)) {
            self.forget_invitation(refusal.parameter(1), roster);
        }
        let reason = login::told(&refusal.parameters.get(1..).unwrap_or_default().join(" "), &self.settings);
        if self.reported.len() >= MOST_REPORTED {
            self.reported.clear();
        }
        if self.reported.insert(reason.clone()) {
            let name = self.network;
            let fix = if refusal.verb == "475" { format!("; check `irc.{name}.channel_keys`") } else { String::new() };
            tracing::warn!(name, "the server says: {reason}{fix}");
        }
    }
}

/// Whether an entry of `invites_from` covers somebody. A bare name is an account, since anybody can take a nick.
fn allows(entry: &str, person: &Person, roster: &Roster) -> bool {
    let features = &roster.features;
    if entry == "*" || entry.contains('!') {
        return matches_mask(&features.fold(entry), &features.fold(&person.mask(features)));
    }
    person.account.as_ref().is_some_and(|account| features.same(account, entry))
}

/// `*` stands for any text.
fn matches_mask(mask: &str, text: &str) -> bool {
    let Some((start, rest)) = mask.split_once('*') else { return mask == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inside.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_matches_the_whole() {
        let matching = |mask: &&str| matches_mask(mask, "mira!m@a.example.org");
        assert!(["*", "mira!*@*", "*!*@*.example.org", "mira!m@a.example.org"].iter().all(matching));
        assert!(!["mir!*@*", "*!*@example.org", "*!*@*.example", "mira!m@a*a.example.org"].iter().any(matching));
    }
}
