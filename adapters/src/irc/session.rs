//! The protocol's side of one connection: registering, joining, and telling chat from the rest.

use std::collections::HashSet;

use irc::proto::{Command, FormattedStringExt, Message, Prefix, Response};

use crate::{Addressing, Failure, Player};

/// A line is 512 bytes with its CR LF, as others receive it. That is after the server has put
/// `:nick!user@host ` before it, and the host can change, so the longest is allowed for.
const LINE: usize = 512 - ":!@ PRIVMSG  :\r\n".len() - LONGEST_USER - LONGEST_HOST;
const LONGEST_USER: usize = 20;
const LONGEST_HOST: usize = 64;
/// The server answers this ping after the joins that were sent before it.
const JOINED: &str = "joined";
const MOST_NICKS: u32 = 20;
const MOST_REPORTED: usize = 1_000;

pub(super) enum Heard {
    /// What to send back, which may be nothing.
    Answer(Vec<Command>),
    Ready,
    Chat(Chat),
}

pub(super) struct Chat {
    pub place: String,
    pub player: Player,
    pub text: String,
    pub addressing: Addressing,
    pub reply_to: String,
    /// The bytes of text that fit in a line to `reply_to`.
    pub room: usize,
}

pub(super) struct Session {
    network: String,
    settings: dicegate_config::Irc,
    nick: String,
    nicks_tried: u32,
    /// The server takes `[]\~` for the capitals of `{}|^`, as it does unless it says otherwise.
    folds_brackets: bool,
    stage: Stage,
    /// The channels that the bot is in, folded.
    joined: HashSet<String>,
    /// The server's refusals that have been logged; each comes again whenever a join is retried.
    reported: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Registering,
    Joining,
    Ready,
}

impl Session {
    pub fn new(network: &str, settings: &dicegate_config::Irc) -> Self {
        let (network, nick) = (network.to_owned(), settings.nick.clone());
        Self {
            network,
            settings: settings.clone(),
            nick,
            nicks_tried: 0,
            folds_brackets: true,
            stage: Stage::Registering,
            joined: HashSet::new(),
            reported: HashSet::new(),
        }
    }

    pub fn greeting(&self) -> Vec<Command> {
        let password = self.settings.password.iter().map(|password| Command::PASS(password.expose().to_owned()));
        let user = Command::USER("dicegate".into(), "0".into(), "dicegate dice bot".into());
        password.chain([Command::NICK(self.nick.clone()), user]).collect()
    }

    pub fn is_ready(&self) -> bool {
        self.stage == Stage::Ready
    }

    /// Asks for the channels and the nick that the bot should have, and has not.
    pub fn mend(&self) -> Vec<Command> {
        let nick = (self.nicks_tried > 0 && !self.is_us(&self.settings.nick))
            .then(|| Command::NICK(self.settings.nick.clone()));
        self.joins().chain(nick).collect()
    }

    fn joins(&self) -> impl Iterator<Item = Command> {
        let missing = self.settings.channels.iter().filter(|channel| self.is_missing(channel));
        missing.map(|channel| Command::JOIN(channel.clone(), None, None))
    }

    pub fn hear(&mut self, message: Message) -> Result<Heard, Failure> {
        let from_our_nick = message.source_nickname().is_some_and(|nick| self.same(nick, &self.settings.nick));
        let from_us = message.source_nickname().is_some_and(|nick| self.is_us(nick));
        match message.command {
            Command::PING(token, _) => return Ok(Heard::Answer(vec![Command::PONG(token, None)])),
            Command::PONG(..) if self.stage == Stage::Joining => {
                self.stage = Stage::Ready;
                return Ok(Heard::Ready);
            }
            Command::PRIVMSG(target, text) if !from_us => {
                return Ok(self.chat(message.prefix, target, &text).map_or(Heard::Answer(Vec::new()), Heard::Chat));
            }
            Command::Response(response, arguments) => return self.numeric(response, &arguments).map(Heard::Answer),
            Command::NICK(nick) if from_us => self.nick = nick,
            Command::NICK(_) | Command::QUIT(_) if from_our_nick && !from_us => return Ok(Heard::Answer(self.mend())),
            Command::INVITE(_, channel) if self.is_missing(&channel) => {
                return Ok(Heard::Answer(vec![Command::JOIN(channel, None, None)]));
            }
            Command::JOIN(channel, ..) if from_us => _ = self.joined.insert(self.fold(&channel)),
            Command::PART(channel, _) if from_us => _ = self.joined.remove(&self.fold(&channel)),
            Command::KICK(channel, nick, _) if self.is_us(&nick) => {
                self.joined.remove(&self.fold(&channel));
                tracing::warn!(name = self.network, "kicked from {channel}; it will be joined again");
            }
            Command::ERROR(reason) => {
                return Err(Failure::Passing(format!("the server ended the connection: {}", self.told(&reason))));
            }
            _ => {}
        }
        Ok(Heard::Answer(Vec::new()))
    }

    fn numeric(&mut self, response: Response, arguments: &[String]) -> Result<Vec<Command>, Failure> {
        let registering = self.stage == Stage::Registering;
        match response {
            Response::RPL_WELCOME if registering => {
                self.stage = Stage::Joining;
                self.nick = arguments.first().unwrap_or(&self.nick).clone();
                return Ok(self.joins().chain([Command::PING(JOINED.into(), None)]).collect());
            }
            Response::RPL_ISUPPORT => {
                if let Some(mapping) = arguments.iter().find_map(|token| token.strip_prefix("CASEMAPPING=")) {
                    self.folds_brackets = mapping.contains("rfc1459");
                }
            }
            Response::ERR_NICKNAMEINUSE | Response::ERR_UNAVAILRESOURCE if registering => return self.another_nick(),
            Response::ERR_ERRONEOUSNICKNAME if registering => {
                let (network, reason) = (&self.network, self.told(&arguments.join(" ")));
                return Err(Failure::Lasting(format!(
                    "the server refuses the nick ({reason}); change `irc.{network}.nick`"
                )));
            }
            Response::ERR_PASSWDMISMATCH => {
                return Err(Failure::Passing(format!(
                    "the server refuses the password; check `irc.{}.password`",
                    self.network
                )));
            }
            Response::ERR_NOMOTD => {}
            _ if response.is_error() => {
                let reason = self.told(&arguments.get(1..).unwrap_or_default().join(" "));
                if self.reported.len() >= MOST_REPORTED {
                    self.reported.clear();
                }
                if self.reported.insert(reason.clone()) {
                    tracing::warn!(name = self.network, "the server says: {reason}");
                }
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    /// The usual nick with a number in it, and no longer than it or than any server allows.
    fn another_nick(&mut self) -> Result<Vec<Command>, Failure> {
        self.nicks_tried += 1;
        if self.nicks_tried > MOST_NICKS {
            return Err(Failure::Passing("every nick that was tried is taken".into()));
        }
        let number = self.nicks_tried.to_string();
        let stem: String = self.settings.nick.chars().take(self.settings.nick.len().max(9) - number.len()).collect();
        self.nick = format!("{stem}{number}");
        tracing::warn!(name = self.network, "the nick is taken; trying {}", self.nick);
        Ok(vec![Command::NICK(self.nick.clone())])
    }

    fn chat(&self, prefix: Option<Prefix>, target: String, text: &str) -> Option<Chat> {
        let Prefix::Nickname(nick, user, host) = prefix? else { return None };
        let private = self.is_us(&target);
        if text.starts_with('\u{1}') || !(private || target.starts_with(['#', '&', '+', '!'])) {
            return None;
        }
        let text = text.strip_formatting();
        let (addressing, text) = Addressing::of(&text, &[&self.nick], private);
        let id = format!("irc:{}/{}!{user}@{host}", self.network, self.fold(&nick));
        let reply_to = if private { nick.clone() } else { target };
        Some(Chat {
            place: format!("irc:{}/{}", self.network, self.fold(&reply_to)),
            player: Player { id, name: nick },
            text: text.to_owned(),
            addressing,
            room: LINE.saturating_sub(self.nick.len() + reply_to.len()),
            reply_to,
        })
    }

    fn is_missing(&self, channel: &str) -> bool {
        !self.joined.contains(&self.fold(channel))
            && self.settings.channels.iter().any(|wanted| self.same(wanted, channel))
    }

    fn is_us(&self, nick: &str) -> bool {
        self.same(nick, &self.nick)
    }

    fn same(&self, one: &str, other: &str) -> bool {
        self.folded(one).eq(self.folded(other))
    }

    fn fold(&self, name: &str) -> String {
        self.folded(name).collect()
    }

    fn folded(&self, name: &str) -> impl Iterator<Item = char> {
        name.chars().map(|c| match c {
            '[' if self.folds_brackets => '{',
            ']' if self.folds_brackets => '}',
            '\\' if self.folds_brackets => '|',
            '~' if self.folds_brackets => '^',
            _ => c.to_ascii_lowercase(),
        })
    }

    /// A server's words, fit for the log: some repeat what they were sent.
    fn told(&self, words: &str) -> String {
        let hidden = self.settings.password.as_ref().map(|password| words.replace(password.expose(), "[secret]"));
        hidden.as_deref().unwrap_or(words).replace(char::is_control, " ")
    }
}
