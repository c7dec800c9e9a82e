//! The bot's own standing on one connection: its nick and its channels, and the asking that keeps them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use dicegate_config::Irc as Settings;
use irc::proto::Command;
use tokio::time::Instant;

use super::chores::Chores;
use super::line::Line;
use super::login::{self, Welcome};
use super::notes::Notes;
use super::roster::{Person, Roster};

/// The server answers these pings after the lines of `on_connect`, and after the first joins.
const INTRODUCED: &str = "introduced";
const JOINED: &str = "joined";
/// Services answer after the server does, and not all say so in a way that a program can read.
const TIME_FOR_SERVICES: Duration = Duration::from_secs(3);
/// The refusals of a join that trying again will not change: no such channel, invitation only, a ban, a key.
const SHUT_OUT: [&str; 7] = ["403", "470", "473", "474", "475", "476", "479"];
const MOST_REPORTED: usize = 1_000;
/// A player's ping is answered only while fewer chores than this wait.
const FEW_CHORES: usize = 8;

pub(super) struct Session<'a> {
    network: &'a str,
    pub settings: Arc<Settings>,
    pub notes: &'a mut Notes,
    pub nick: String,
    /// It has not had the nick in the settings yet. One that the network takes away is not fought for.
    wants_nick: bool,
    stage: Stage,
    pub chores: Chores,
    /// The server's refusals that have been logged; each comes again whenever a join is retried.
    reported: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The lines of `on_connect` are on their way.
    Introducing,
    /// Services may still be logging the bot in, until this time.
    LoggingIn(Instant),
    Joining,
    /// The first joins have been answered.
    Ready,
}

impl<'a> Session<'a> {
    pub fn new(
        network: &'a str,
        settings: Arc<Settings>,
        notes: &'a mut Notes,
        welcome: Welcome,
        roster: &Roster,
    ) -> Self {
        let mut chores = Chores::default();
        login::on_connect(&settings).for_each(|line| chores.add(Command::Raw(line, Vec::new())));
        let mut session = Self {
            network,
            settings,
            notes,
            nick: welcome.nick,
            wants_nick: welcome.nicks_tried > 0,
            stage: Stage::Introducing,
            chores,
            reported: HashSet::new(),
        };
        if session.chores.is_empty() {
            session.begin_joining(roster);
        } else {
            session.chores.add(Command::PING(INTRODUCED.into(), None));
        }
        session
    }

    pub fn is_ready(&self) -> bool {
        self.stage == Stage::Ready
    }

    /// When to [begin joining](Self::begin_joining), if it waits for a time.
    pub fn joining_time(&self) -> Option<Instant> {
        if let Stage::LoggingIn(time) = self.stage { Some(time) } else { None }
    }

    pub fn begin_joining(&mut self, roster: &Roster) {
        self.stage = Stage::Joining;
        self.join_missing(roster);
        self.chores.add(Command::PING(JOINED.into(), None));
    }

    /// Asks for the channels, the lists of members and the nick that the bot should have, and has not.
    pub fn mend(&mut self, roster: &Roster) {
        if self.is_ready() {
            let surveys = roster.unsurveyed().filter_map(|channel| roster.survey(channel));
            surveys.for_each(|survey| self.chores.add_survey(survey));
            self.join_missing(roster);
            self.ask_for_nick();
        }
    }

    /// Asks who is in a channel before all else, because a command waits to know.
    pub fn press_survey(&mut self, channel: &str, roster: &Roster) {
        roster.survey(channel).iter().for_each(|survey| self.chores.press(survey));
    }

    /// Whether `on_connect` writes to this nick.
    pub fn is_service(&self, nick: &str, roster: &Roster) -> bool {
        login::on_connect(&self.settings).any(|line| {
            let mut words = line.split([' ', '@']);
            words.next().is_some_and(|verb| verb.eq_ignore_ascii_case("PRIVMSG"))
                && words.next().is_some_and(|target| roster.features.same(target, nick))
        })
    }

    /// Takes new settings that need no new connection.
    pub fn change(&mut self, settings: Arc<Settings>, roster: &Roster) {
        let old = std::mem::replace(&mut self.settings, settings);
        for channel in &old.channels {
            if !self.settings.channels.iter().any(|kept| roster.features.same(kept, channel)) {
                self.notes.forget_invitation(channel, &roster.features);
                self.chores.add(Command::PART(channel.clone(), None));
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
            "PONG" | "900" | "396" => self.advance(line, roster),
            "005" => {
                if let Some(mode) = line.parameters.iter().find_map(|token| token.strip_prefix("BOT=")) {
                    self.chores.add(Command::Raw("MODE".into(), vec![self.nick.clone(), format!("+{mode}")]));
                }
            }
            "NOTICE" if !self.is_ready() && self.is_service(&line.nick, roster) => {
                tracing::info!(name = self.network, "{} says: {}", line.nick, login::told(line.last(), &self.settings));
            }
            "NICK" if is_us(&line.nick) => {
                first.clone_into(&mut self.nick);
                self.wants_nick &= !roster.features.same(first, &self.settings.nick);
            }
            "NICK" | "QUIT" if roster.features.same(&line.nick, &self.settings.nick) => self.ask_for_nick(),
            "JOIN" if is_us(&line.nick) => {
                roster.survey(first).into_iter().for_each(|survey| self.chores.add_survey(survey))
            }
            "KICK" if is_us(line.parameter(1)) => {
                self.notes.forget_invitation(first, &roster.features);
                let next = if self.wants(first, roster) { "; it will be joined again" } else { "" };
                tracing::warn!(name = self.network, "kicked from {}{next}", login::told(first, &self.settings));
            }
            "INVITE" if is_us(first) => self.consider(line.parameter(1), &roster.author(line), roster),
            "PRIVMSG" if is_us(first) => self.answer_ping(line),
            "CAP" if line.parameter(1) == "NEW" => {
                login::wanted(line.last()).for_each(|name| self.chores.add(login::request(&[name])));
            }
            // A missing MOTD is no fault, and a missing nick is told to whoever wrote to it.
            "422" => {}
            "401" if self.is_ready() => {}
            _ if line.is_refusal() => self.report(line, roster),
            _ => {}
        }
    }

    /// 900 says that the bot is logged in, and 396 that its host is hidden, which comes of that.
    fn advance(&mut self, line: &Line, roster: &Roster) {
        match self.stage {
            Stage::Introducing if line.is_pong(INTRODUCED) => {
                self.stage = Stage::LoggingIn(Instant::now() + TIME_FOR_SERVICES);
            }
            Stage::LoggingIn(_) if line.verb != "PONG" => self.begin_joining(roster),
            Stage::Joining if line.is_pong(JOINED) => self.stage = Stage::Ready,
            _ => {}
        }
    }

    fn ask_for_nick(&mut self) {
        if self.wants_nick {
            self.chores.add(Command::NICK(self.settings.nick.clone()));
        }
    }

    fn join_missing(&mut self, roster: &Roster) {
        let wanted = self.settings.channels.iter().chain(self.notes.invited());
        let joins: Vec<_> = wanted.filter(|name| !roster.is_in(name)).map(|name| self.join(name, roster)).collect();
        joins.into_iter().for_each(|join| self.chores.add(join));
    }

    fn join(&self, channel: &str, roster: &Roster) -> Command {
        let key = self.settings.channel_keys().find(|(name, _)| roster.features.same(name, channel));
        Command::JOIN(channel.to_owned(), key.map(|(_, key)| key.to_owned()), None)
    }

    fn wants(&self, channel: &str, roster: &Roster) -> bool {
        self.settings.channels.iter().chain(self.notes.invited()).any(|wanted| roster.features.same(wanted, channel))
    }

    fn consider(&mut self, channel: &str, inviter: &Person, roster: &Roster) {
        if !roster.features.is_channel(channel) || roster.is_in(channel) {
            return;
        }
        let name = self.network;
        if !self.wants(channel, roster) {
            if !self.settings.invites_from.iter().any(|entry| allows(entry, inviter, roster)) {
                let inviter = login::told(&inviter.identity(&roster.features), &self.settings);
                return tracing::info!(
                    name,
                    "passing over an invitation: {inviter} is not in `irc.{name}.invites_from`"
                );
            }
            if !self.notes.add_invitation(channel) {
                return tracing::warn!(name, "not joining {channel}: too many invitations; add it to `channels`");
            }
            tracing::info!(name, "invited to {channel}");
        }
        self.chores.add(self.join(channel, roster));
    }

    /// Answers `/ping`, by which a player sees whether the bot lags. Only digits are sent back.
    fn answer_ping(&mut self, line: &Line) {
        let Some(token) = line.last().strip_prefix("\u{1}PING ").map(|token| token.trim_end_matches('\u{1}')) else {
            return;
        };
        let is_time = token.len() <= 32 && token.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == '.');
        if is_time && self.chores.waiting() < FEW_CHORES && !line.nick.is_empty() {
            self.chores.add(Command::NOTICE(line.nick.clone(), format!("\u{1}PING {token}\u{1}")));
        }
    }

    fn report(&mut self, refusal: &Line, roster: &Roster) {
        if SHUT_OUT.contains(&refusal.verb.as_str()) && !roster.is_in(refusal.parameter(1)) {
            self.notes.forget_invitation(refusal.parameter(1), &roster.features);
        }
        let reason = login::told(&refusal.parameters.get(1..).unwrap_or_default().join(" "), &self.settings);
        if self.reported.len() >= MOST_REPORTED {
            self.reported.clear();
        }
        if self.reported.insert(reason.clone()) {
            let name = self.network;
            let fix = match refusal.verb.as_str() {
                "475" => format!("; check `irc.{name}.channel_keys`"),
                "477" => format!("; log the bot in with `irc.{name}.sasl_password` or `on_connect`"),
                _ => String::new(),
            };
            tracing::warn!(name, "the server says: {reason}{fix}");
        }
    }
}

/// Whether an entry of `invites_from` covers somebody. A bare name is an account, since anybody can take a nick.
fn allows(entry: &str, person: &Person, roster: &Roster) -> bool {
    let features = &roster.features;
    if entry == "*" || entry.contains('!') {
        return crate::matches_mask(&features.fold(entry), &features.fold(&person.mask(features)));
    }
    person.account.as_ref().is_some_and(|account| features.same(account, entry))
}
