//! Who is in the bot's channels, with their ranks and accounts, kept current from the server's lines.

use std::collections::HashMap;

use irc::proto::Command;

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
    /// Every line says its sender's account.
    pub has_account_tags: bool,
    /// The server tells when somebody logs in or out.
    pub has_account_news: bool,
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
}

impl Person {
    /// What follows the network in a player's id. It is never a bare nick.
    pub fn identity(&self, features: &Features) -> String {
        self.account.as_ref().map_or_else(|| self.mask(features), |account| features.fold(account))
    }

    /// Somebody who has logged in since is still the player of their mask.
    pub fn is(&self, identity: &str, features: &Features) -> bool {
        self.identity(features) == identity || self.mask(features) == identity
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
    /// Takes note of a line. `own_nick` is the bot's as it was before the line.
    pub fn hear(&mut self, line: &Line, own_nick: &str) {
        let first = line.parameter(0);
        let is_own = |nick| self.features.same(nick, own_nick);
        match line.verb.as_str() {
            "005" => line.parameters.iter().skip(1).for_each(|token| self.features.learn(token)),
            "JOIN" => self.join(line, is_own(&line.nick)),
            "PART" if is_own(&line.nick) => self.close(first),
            "KICK" if is_own(line.parameter(1)) => self.close(first),
            "PART" => self.leave(first, &line.nick),
            "KICK" => self.leave(first, line.parameter(1)),
            "QUIT" => self.rename(&line.nick, None),
            "NICK" => self.rename(&line.nick, Some(first)),
            "MODE" => self.change_ranks(line),
            "ACCOUNT" => self.update(&line.nick, None, Some(first)),
            "CHGHOST" => self.update(&line.nick, Some(format!("{first}@{}", line.parameter(1))), None),
            "PRIVMSG" if self.has_account_tags => {
                self.update(&line.nick, Some(line.address.clone()), Some(&line.tag("account").unwrap_or_default()));
            }
            "PRIVMSG" => self.update(&line.nick, Some(line.address.clone()), None),
            _ => self.hear_list(line),
        }
    }

    /// The question whose answer tells who the members of a channel are.
    pub fn survey(&self, channel: &str) -> Command {
        let fields = self.features.has_whox.then(|| format!("%tuhna,{WHO_TOKEN}"));
        Command::Raw("WHO".into(), [channel.to_owned()].into_iter().chain(fields).collect())
    }

    pub fn is_surveyed(&self, channel: &str) -> bool {
        self.channels.get(&self.features.fold(channel)).is_none_or(|channel| channel.is_surveyed)
    }

    /// A busy server refuses some WHOs.
    pub fn unsurveyed(&self) -> impl Iterator<Item = &str> {
        self.channels.iter().filter(|(_, channel)| !channel.is_surveyed).map(|(name, _)| name.as_str())
    }

    pub fn is_in(&self, channel: &str) -> bool {
        self.channels.contains_key(&self.features.fold(channel))
    }

    pub fn knows_accounts(&self) -> bool {
        self.has_account_tags || self.has_account_news
    }

    /// The sender of a line.
    pub fn author(&self, line: &Line) -> Person {
        let account = if self.has_account_tags {
            line.tag("account").as_deref().and_then(account)
        } else {
            self.person(&line.nick).and_then(|person| person.account.clone())
        };
        Person { nick: line.nick.clone(), address: line.address.clone(), account }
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

    /// The nick that a player has now. Of several, it is `likely` if that is one of them.
    pub fn nick_of(&self, identity: &str, likely: &str) -> Option<&str> {
        let is_them = |person: &&Person| person.is(identity, &self.features);
        let found = self.person(likely).filter(is_them);
        let found = found.or_else(|| self.people.values().filter(is_them).min_by_key(|person| &person.nick));
        found.map(|person| person.nick.as_str())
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
            "315" => {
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
        self.update(&line.nick, Some(line.address.clone()), account.as_deref());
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
        // An account that cannot be kept current would give its owner two ids.
        let account_name = account_name.filter(|_| self.knows_accounts());
        let Some(person) = self.people.get_mut(&self.features.fold(nick)) else { return };
        if let Some(address) = address {
            person.address = address;
        }
        if let Some(name) = account_name {
            person.account = account(name);
        }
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
        let person = self.people.remove(&old).zip(new).map(|(person, new)| Person { nick: new.to_owned(), ..person });
        self.people.extend(key.zip(person));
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
            self.people.remove(nick);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(lines: &[&str]) -> Roster {
        let mut roster = Roster { has_account_news: true, ..Roster::default() };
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

    #[test]
    fn an_identity_follows_the_account_and_not_the_nick() {
        let roster = after(&[":s.t 354 bot 77 o h op Mira[1]", ":op!o@h NICK new", ":plain!p@h NICK op"]);
        assert_eq!(roster.nick_of("mira{1}", "op"), Some("new"));
        assert_eq!(roster.person("op").unwrap().identity(&roster.features), "op!p@h");
        assert_eq!(after(&[":a!a@h JOIN #t mira :A", ":a!a@h ACCOUNT *"]).nick_of("mira", "a"), None);
        assert_eq!(after(&[":a!a@h JOIN #t mira :A", ":a!a@h PART #t"]).nick_of("mira", "a"), None);
    }
}
