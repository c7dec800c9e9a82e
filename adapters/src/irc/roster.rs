//! Who is in the bot's channels, with their ranks and accounts, kept current from the server's lines.

use std::collections::HashMap;

use irc::proto::Command;

use super::aliases::Aliases;
use super::features::{Features, Ranks};
use super::line::Line;

/// Bounds on what a server can make the bot remember. Anybody beyond them has no rank.
const MOST_CHANNELS: usize = 2_000;
const MOST_PEOPLE: usize = 100_000;
/// Tells the answers to our WHO from any others.
const WHO_TOKEN: &str = "77";

/// All keys are folded.
#[derive(Default)]
pub(super) struct Roster {
    pub features: Features,
    pub aliases: Aliases,
    channels: HashMap<String, Channel>,
    people: HashMap<String, Person>,
}

#[derive(Default)]
struct Channel {
    members: HashMap<String, Ranks>,
    /// WHO has told the addresses and accounts of those who were there before the bot.
    is_surveyed: bool,
}

#[derive(Clone, Default)]
pub(super) struct Person {
    pub nick: String,
    /// `user@host`, or nothing while it is not known.
    pub address: String,
    pub account: Option<String>,
    /// Who they are without an account, once their address is known. It stays when their nick changes.
    pub known_as: String,
}

impl Person {
    /// What follows the network in a player's id. It is never a bare nick.
    pub fn identity(&self, features: &Features) -> String {
        self.account.as_ref().map_or_else(|| self.known_as.clone(), |account| features.fold(account))
    }

    /// Somebody who has logged in since is still the player of their mask.
    pub fn is(&self, identity: &str, features: &Features) -> bool {
        self.known_as == identity || self.account.as_ref().is_some_and(|account| features.fold(account) == identity)
    }

    pub fn is_renamed(&self, features: &Features) -> bool {
        self.account.is_none() && !self.address.is_empty() && self.known_as != self.mask(features)
    }

    pub fn mask(&self, features: &Features) -> String {
        format!("{}!{}", features.fold(&self.nick), self.address)
    }
}

/// An account's name, unless it stands for none or could pass for a mask.
pub(super) fn account(name: &str) -> Option<String> {
    let is_odd = |c: char| c == '!' || c == ' ' || c.is_control();
    (!matches!(name, "" | "*" | "0") && !name.contains(is_odd)).then(|| name.to_owned())
}

impl Roster {
    /// Forgets what is only true of a connection.
    pub fn disconnect(&mut self) {
        self.aliases.leave_all();
        *self = Self { aliases: std::mem::take(&mut self.aliases), ..Self::default() };
    }

    /// Takes note of a line. `own_nick` is the bot's as it was before the line.
    pub fn hear(&mut self, line: &Line, own_nick: &str) {
        let first = line.parameter(0);
        let is_own = |nick| self.features.same(nick, own_nick);
        match line.verb.as_str() {
            "005" => line.parameters.iter().skip(1).for_each(|token| self.features.learn(token)),
            "251" => self.features.has_other_servers = !line.last().contains(" on 1 server"),
            "421" if line.parameter(1) == "WHO" => {
                self.features.lacks_who = true;
                self.channels.values_mut().for_each(|channel| channel.is_surveyed = true);
            }
            "JOIN" => self.join(line, is_own(&line.nick)),
            "PART" if is_own(&line.nick) => self.close(first),
            "KICK" if is_own(line.parameter(1)) => self.close(first),
            "PART" => self.leave(first, &line.nick),
            "KICK" => self.leave(first, line.parameter(1)),
            "QUIT" => self.rename(&line.nick, None),
            "NICK" => {
                self.update(&line.nick, Some(line.address.clone()), None);
                self.rename(&line.nick, Some(first));
            }
            "MODE" => self.change_ranks(line),
            "ACCOUNT" => self.update(&line.nick, None, Some(first)),
            "CHGHOST" => self.update(&line.nick, Some(format!("{first}@{}", line.parameter(1))), None),
            "PRIVMSG" if self.features.has_account_tags => {
                self.update(&line.nick, Some(line.address.clone()), Some(&line.tag("account").unwrap_or_default()));
            }
            "PRIVMSG" => self.update(&line.nick, Some(line.address.clone()), None),
            _ => self.hear_list(line),
        }
    }

    /// The question whose answer tells who the members of a channel are, if one is needed.
    pub fn survey(&self, channel: &str) -> Option<Command> {
        let fields = self.features.has_whox.then(|| format!("%tuhna,{WHO_TOKEN}"));
        let parameters = [self.features.fold(channel)].into_iter().chain(fields);
        self.features.needs_who().then(|| Command::Raw("WHO".into(), parameters.collect()))
    }

    pub fn is_surveyed(&self, channel: &str) -> bool {
        self.channels.get(&self.features.fold(channel)).is_none_or(|channel| channel.is_surveyed)
    }

    /// A busy server refuses some WHOs.
    pub fn unsurveyed(&self) -> impl Iterator<Item = &str> {
        self.channels.iter().filter(|(_, channel)| !channel.is_surveyed).map(|(name, _)| name.as_str())
    }

    /// The channels that the bot is in, folded.
    pub fn channels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.channels.keys().map(String::as_str)
    }

    pub fn is_in(&self, channel: &str) -> bool {
        self.channels.contains_key(&self.features.fold(channel))
    }

    /// The sender of a line.
    pub fn author(&self, line: &Line) -> Person {
        let account = if self.features.has_account_tags {
            line.tag("account").as_deref().and_then(account)
        } else {
            self.person(&line.nick).and_then(|person| person.account.clone())
        };
        self.recognised(Person { nick: line.nick.clone(), address: line.address.clone(), account, ..Person::default() })
    }

    /// Somebody, who need not share a channel with the bot, with who they are.
    pub fn recognised(&self, person: Person) -> Person {
        let known = self.person(&person.nick).filter(|known| known.address == person.address);
        let newcomer = || self.aliases.newcomer(&person.mask(&self.features));
        Person { known_as: known.map_or_else(newcomer, |known| known.known_as.clone()), ..person }
    }

    /// Has whoever has this nick be another player from now on.
    pub fn know_as(&mut self, nick: &str, player: String) {
        if let Some(person) = self.people.get_mut(&self.features.fold(nick)) {
            self.aliases.leave(&person.known_as);
            self.aliases.enter(&player);
            person.known_as = player;
        }
    }

    /// Looks again at who everybody is, now that the aliases are known.
    pub fn recognise_all(&mut self) {
        let is_unchanged = |person: &&Person| person.known_as == person.mask(&self.features);
        let nicks: Vec<_> = self.people.values().filter(is_unchanged).map(|person| person.nick.clone()).collect();
        nicks.iter().for_each(|nick| self.recognise(nick, true));
    }

    /// The nicks of those who are known by another mask than the one that they have.
    pub fn renamed(&self) -> Vec<String> {
        let renamed = self.people.values().filter(|person| person.is_renamed(&self.features));
        renamed.map(|person| person.nick.clone()).collect()
    }

    /// Somebody who shares a channel with the bot, once it is known who they are.
    pub fn person(&self, nick: &str) -> Option<&Person> {
        self.people.get(&self.features.fold(nick)).filter(|person| !person.address.is_empty())
    }

    pub fn member(&self, channel: &str, nick: &str) -> Option<&Person> {
        self.ranks(channel, nick).and_then(|_| self.person(nick))
    }

    pub fn moderates(&self, channel: &str, nick: &str) -> bool {
        self.ranks(channel, nick).is_some_and(|ranks| self.features.moderates(ranks))
    }

    /// A player, in one channel or in any. Of several connections, it is `likely` if that is one of them.
    pub fn find(&self, identity: &str, likely: &str, within: Option<&str>) -> Option<&Person> {
        let is_them = |person: &&Person| {
            person.is(identity, &self.features)
                && within.is_none_or(|channel| self.ranks(channel, &person.nick).is_some())
        };
        let found = self.person(likely).filter(is_them);
        found.or_else(|| self.people.values().filter(is_them).min_by_key(|person| &person.nick))
    }

    fn ranks(&self, channel: &str, nick: &str) -> Option<Ranks> {
        self.channels.get(&self.features.fold(channel))?.members.get(&self.features.fold(nick)).copied()
    }

    /// The answers to NAMES and WHO.
    fn hear_list(&mut self, line: &Line) {
        let address = || Some(format!("{}@{}", line.parameter(2), line.parameter(3)));
        match line.verb.as_str() {
            "353" => {
                let channel = line.parameter(line.parameters.len().saturating_sub(2));
                for entry in line.last().split(' ').filter(|entry| !entry.is_empty()) {
                    let (ranks, name) = self.features.split_ranks(entry);
                    let (nick, address) = name.split_once('!').unwrap_or((name, ""));
                    self.add(channel, nick, ranks);
                    self.update(nick, (!address.is_empty()).then(|| address.to_owned()), None);
                }
            }
            "352" => self.update(line.parameter(5), address(), None),
            "354" if line.parameter(1) == WHO_TOKEN => {
                self.update(line.parameter(4), address(), Some(line.parameter(5)))
            }
            "315" | "366" if line.verb == "315" || !self.features.needs_who() => {
                if let Some(channel) = self.channels.get_mut(&self.features.fold(line.parameter(1))) {
                    channel.is_surveyed = true;
                }
            }
            _ => {}
        }
    }

    fn join(&mut self, line: &Line, is_own: bool) {
        if is_own && self.channels.len() < MOST_CHANNELS {
            self.close(line.parameter(0));
            self.channels.insert(self.features.fold(line.parameter(0)), Channel::default());
        }
        self.add(line.parameter(0), &line.nick, 0);
        let account =
            (line.parameters.len() >= 3).then(|| line.parameter(1).to_owned()).or_else(|| line.tag("account"));
        if self.set_address(&line.nick, line.address.clone()) {
            self.recognise(&line.nick, false);
        }
        self.update(&line.nick, None, account.as_deref());
    }

    fn add(&mut self, channel: &str, nick: &str, ranks: Ranks) {
        let key = self.features.fold(nick);
        if let Some(channel) = self.channels.get_mut(&self.features.fold(channel))
            && (self.people.len() < MOST_PEOPLE || self.people.contains_key(&key))
        {
            channel.members.insert(key.clone(), ranks);
            self.people.entry(key).or_insert_with(|| Person { nick: nick.to_owned(), ..Person::default() });
        }
    }

    fn update(&mut self, nick: &str, address: Option<String>, account_name: Option<&str>) {
        if address.is_some_and(|address| self.set_address(nick, address)) {
            self.recognise(nick, true);
        }
        // An account that cannot be kept current would give its owner two ids.
        if let Some(name) = account_name.filter(|_| self.features.knows_accounts())
            && let Some(person) = self.people.get_mut(&self.features.fold(nick))
        {
            person.account = account(name);
        }
    }

    /// Tells whether they are now to be known by it. One who has changed nick stays who they are.
    fn set_address(&mut self, nick: &str, address: String) -> bool {
        let person = self.people.get_mut(&self.features.fold(nick));
        let Some(person) = person.filter(|person| person.address != address) else { return false };
        let is_renamed = person.is_renamed(&self.features);
        person.address = address;
        !is_renamed
    }

    /// Settles who somebody is by their mask. Of two that were there before the bot with masks of one player,
    /// that player is the one who has the latest.
    fn recognise(&mut self, nick: &str, was_there: bool) {
        let Some(person) = self.people.get_mut(&self.features.fold(nick)) else { return };
        self.aliases.leave(&std::mem::take(&mut person.known_as));
        let mask = person.mask(&self.features);
        let owner = self.aliases.owner(&mask).to_owned();
        if was_there
            && self.aliases.is_latest(&mask)
            && let Some(other) = self.people.values().find(|other| other.known_as == owner)
        {
            let (other, stranger) = (other.nick.clone(), self.aliases.newcomer(&other.mask(&self.features)));
            self.know_as(&other, stranger);
        }
        self.know_as(nick, self.aliases.newcomer(&mask));
    }

    fn change_ranks(&mut self, line: &Line) {
        let Some(channel) = self.channels.get_mut(&self.features.fold(line.parameter(0))) else { return };
        let parameters = line.parameters.get(2..).unwrap_or_default();
        for (giving, rank, nick) in self.features.rank_changes(line.parameter(1), parameters) {
            if let Some(ranks) = channel.members.get_mut(&self.features.fold(nick)) {
                *ranks = if giving { *ranks | rank } else { *ranks & !rank };
            }
        }
    }

    /// Gives somebody another nick or, with none, forgets them.
    fn rename(&mut self, old: &str, new: Option<&str>) {
        let old = self.features.fold(old);
        let key = new.map(|new| self.features.fold(new));
        for channel in self.channels.values_mut() {
            let ranks = channel.members.remove(&old);
            channel.members.extend(key.clone().zip(ranks));
        }
        if let (Some(key), Some(new)) = (key, new)
            && let Some(person) = self.people.remove(&old)
        {
            self.forget(&key);
            self.people.insert(key, Person { nick: new.to_owned(), ..person });
        } else {
            self.forget(&old);
        }
    }

    fn forget(&mut self, nick: &str) {
        if let Some(person) = self.people.remove(nick) {
            self.aliases.leave(&person.known_as);
        }
    }

    fn leave(&mut self, channel: &str, nick: &str) {
        let nick = self.features.fold(nick);
        if let Some(channel) = self.channels.get_mut(&self.features.fold(channel)) {
            channel.members.remove(&nick);
        }
        self.forget_if_unseen(&nick);
    }

    fn close(&mut self, channel: &str) {
        let closed = self.channels.remove(&self.features.fold(channel)).unwrap_or_default();
        closed.members.keys().for_each(|nick| self.forget_if_unseen(nick));
    }

    /// The server tells nothing more of somebody who shares no channel with the bot.
    fn forget_if_unseen(&mut self, nick: &str) {
        if !self.channels.values().any(|channel| channel.members.contains_key(nick)) {
            self.forget(nick);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(lines: &[&str]) -> Roster {
        let mut roster = Roster::default();
        roster.features.set_capability("account-notify", true);
        let start = [
            ":s.t 005 bot PREFIX=(Yqohv)!~@%+ CHANMODES=b,k,fl,imnt WHOX :are supported",
            ":bot!b@h JOIN #T",
            ":s.t 353 bot = #t :~own @+op %half +voice plain!p@h bot",
        ];
        start.iter().chain(lines).for_each(|line| roster.hear(&Line::parse(line).unwrap(), "bot"));
        roster
    }

    fn moderators(lines: &[&str]) -> String {
        let roster = after(lines);
        let nicks = ["own", "op", "half", "voice", "plain", "new"];
        nicks.into_iter().filter(|nick| roster.moderates("#t", nick)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ranks_follow_the_servers_own_modes() {
        assert_eq!(moderators(&[]), "own op half");
        assert_eq!(moderators(&[":s.t MODE #t -l+h plain"]), "own op half plain");
        assert_eq!(moderators(&[":s.t MODE #t +fbv-ko voice voice plain half OP"]), "own half");
        assert_eq!(moderators(&[":op!o@h NICK new", ":plain!p@h NICK op"]), "own half new");
        assert_eq!(
            moderators(&[":own!o@h KICK #t op", ":half!h@h QUIT", ":op!o@h JOIN #t", ":half!h@h JOIN #t"]),
            "own"
        );
        assert_eq!(moderators(&[":bot!b@h PART #t"]), "");
    }

    fn identities<const N: usize>(roster: &Roster, nicks: [&str; N]) -> [String; N] {
        nicks.map(|nick| roster.person(nick).unwrap().identity(&roster.features))
    }

    #[test]
    fn an_identity_follows_the_account_and_not_the_nick() {
        let roster = after(&[":s.t 354 bot 77 o h op Mira[1]", ":op!o@h NICK new", ":plain!p@h NICK op"]);
        assert_eq!(roster.find("mira{1}", "op", Some("#T")).unwrap().nick, "new");
        assert_eq!(identities(&roster, ["op"]), ["plain!p@h"]);
        assert!(after(&[":a!a@h JOIN #t mira :A", ":a!a@h ACCOUNT *"]).find("mira", "a", None).is_none());
        assert!(after(&[":a!a@h JOIN #t mira :A", ":a!a@h PART #t"]).find("mira", "a", None).is_none());
    }

    #[test]
    fn the_old_mask_is_nobody_elses_until_its_owner_has_gone() {
        let mut lines = vec![":plain!p@h NICK away", ":plain!p@h JOIN #t"];
        assert_eq!(identities(&after(&lines), ["away", "plain"]), ["plain!p@h", "plain!p@h#2"]);
        lines.extend([":plain!p@h QUIT", ":away!p@h QUIT", ":plain!p@h JOIN #t"]);
        assert_eq!(identities(&after(&lines), ["plain"]), ["plain!p@h"]);
    }

    #[test]
    fn after_a_restart_a_player_is_the_one_with_their_latest_mask() {
        for names in ["a!u@h away!u@h", "away!u@h a!u@h"] {
            let mut roster = after(&[]);
            roster.aliases.add("a!u@h", "away!u@h");
            roster.hear(&Line::parse(&format!(":s.t 353 bot = #t :{names}")).unwrap(), "bot");
            assert_eq!(identities(&roster, ["away", "a"]), ["a!u@h", "a!u@h#2"]);
        }
    }
}
