//! The start of a connection: capabilities, SASL and a nick, up to the server's welcome.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use dicegate_config::Irc as Settings;
use irc::proto::Command;

use super::line::Line;
use super::wire::Wire;
use crate::Failure;

const TIME_TO_REGISTER: Duration = Duration::from_secs(90);
const MOST_NICKS: u32 = 20;
/// SASL's data goes in pieces of this length, of which the last is shorter.
const PIECE: usize = 400;
const TWITCH: &str = "tmi.twitch.tv";
const WANTED: &[&str] = &[
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "extended-join",
    "message-tags",
    "multi-prefix",
    "server-time",
    "twitch.tv/commands",
    "twitch.tv/tags",
    "userhost-in-names",
    "znc.in/server-time-iso",
];

/// What the bot has once the server has let it in.
#[derive(Default)]
pub(super) struct Welcome {
    pub nick: String,
    pub capabilities: Vec<&'static str>,
    pub is_logged_in: bool,
    pub is_twitch: bool,
    /// How many nicks were taken.
    pub nicks_tried: u32,
}

/// `has_logged_in` says that the same account was accepted on an earlier connection.
pub(super) async fn register(
    wire: &mut Wire,
    network: &str,
    settings: &Settings,
    has_logged_in: bool,
) -> Result<Welcome, Failure> {
    let mut login = Login { network, settings, has_logged_in, offered: Vec::new(), welcome: Welcome::default() };
    let exchange = async {
        wire.send(login.greeting()).await?;
        loop {
            let line = wire.receive().await?;
            if line.verb == "001" {
                return login.finish(&line);
            }
            wire.send(login.hear(&line)?).await?;
        }
    };
    let late = |_| Failure::Passing("the server sent no welcome; check `port` and `tls`".into());
    tokio::time::timeout(TIME_TO_REGISTER, exchange).await.map_err(late)?
}

/// The capabilities in a list that the bot has a use for.
pub(super) fn wanted(list: &str) -> impl Iterator<Item = &'static str> {
    WANTED.iter().copied().filter(move |name| is_listed(list, name))
}

pub(super) fn request(capabilities: &[&str]) -> Command {
    cap(&["REQ", &capabilities.join(" ")])
}

/// The lines of `on_connect` as the server takes them. One may be written as a client's command, such as `/msg`.
pub(super) fn on_connect(settings: &Settings) -> impl Iterator<Item = String> {
    settings.on_connect.iter().map(|line| raw(line.expose()))
}

fn raw(line: &str) -> String {
    let line = line.strip_prefix('/').unwrap_or(line);
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    match (verb.to_ascii_uppercase().as_str(), rest.trim_start().split_once(' ')) {
        ("MSG" | "PRIVMSG", Some((target, text))) => {
            format!("PRIVMSG {target} :{}", text.trim_start().strip_prefix(':').unwrap_or(text))
        }
        ("QUOTE" | "RAW", _) => rest.to_owned(),
        _ => line.to_owned(),
    }
}

/// The failure that an ERROR line tells of.
pub(super) fn ended(line: &Line, settings: &Settings) -> Failure {
    Failure::Passing(format!("the server ended the connection: {}", told(line.last(), settings)))
}

/// A server's words, fit for the log: some repeat what they were sent.
pub(super) fn told(words: &str, settings: &Settings) -> String {
    let passwords = settings.password.iter().chain(settings.sasl().map(|(_, password)| password));
    let secrets = passwords.map(|secret| secret.expose()).chain(settings.channel_keys().map(|(_, key)| key));
    // Any word of a line but its command may be the password.
    let typed = settings.on_connect.iter().flat_map(|line| line.expose().split(' ').skip(1));
    let secrets = secrets.chain(typed.map(|word| word.trim_start_matches(':')).filter(|word| word.len() > 3));
    secrets.fold(words.to_owned(), |words, secret| words.replace(secret, "[secret]")).replace(char::is_control, " ")
}

struct Login<'a> {
    network: &'a str,
    settings: &'a Settings,
    has_logged_in: bool,
    offered: Vec<&'static str>,
    welcome: Welcome,
}

impl Login<'_> {
    fn greeting(&self) -> Vec<Command> {
        let password = self.settings.password.iter().map(|password| Command::PASS(password.expose().to_owned()));
        let user = Command::USER("dicegate".into(), "0".into(), "dicegate dice bot".into());
        password.chain([cap(&["LS", "302"]), Command::NICK(self.settings.nick.clone()), user]).collect()
    }

    fn hear(&mut self, line: &Line) -> Result<Vec<Command>, Failure> {
        let network = self.network;
        Ok(match line.verb.as_str() {
            "PING" => vec![Command::PONG(line.parameter(0).to_owned(), None)],
            "CAP" => self.negotiate(line).into_iter().collect(),
            "AUTHENTICATE" => self.credentials(),
            "903" | "907" => {
                self.welcome.is_logged_in = true;
                vec![cap(&["END"])]
            }
            "902" | "904" | "905" => return Err(self.refused()),
            "906" => return Err(Failure::Passing("the network broke off the SASL login".into())),
            "433" | "436" | "437" => vec![self.another_nick()?],
            "432" => {
                let reason = told(&line.parameters.join(" "), self.settings);
                return Err(Failure::Lasting(format!(
                    "the server refuses the nick ({reason}); change `irc.{network}.nick`"
                )));
            }
            "464" => {
                return Err(Failure::Lasting(format!(
                    "the server refuses the password; check `irc.{network}.password`"
                )));
            }
            // Twitch says so in words alone.
            "NOTICE" if line.address == TWITCH && line.last().contains("auth") => {
                return Err(Failure::Lasting(format!("Twitch refuses the token; check `irc.{network}.password`")));
            }
            "ERROR" => return Err(ended(line, self.settings)),
            _ => Vec::new(),
        })
    }

    fn negotiate(&mut self, line: &Line) -> Option<Command> {
        let list = line.last();
        let mechanism = self.mechanism();
        let sasl = mechanism.filter(|_| is_listed(list, "sasl")).map(|_| "sasl");
        match line.parameter(1) {
            "LS" => {
                self.offered.extend(wanted(list).chain(sasl));
                self.offered.sort_unstable();
                self.offered.dedup();
                let is_last = line.parameters.len() < 4;
                is_last.then(|| if self.offered.is_empty() { cap(&["END"]) } else { request(&self.offered) })
            }
            "ACK" => {
                self.welcome.capabilities = wanted(list).collect();
                Some(sasl.and(mechanism).map_or_else(|| cap(&["END"]), |name| Command::AUTHENTICATE(name.into())))
            }
            "NAK" => Some(cap(&["END"])),
            _ => None,
        }
    }

    fn mechanism(&self) -> Option<&'static str> {
        self.settings.sasl().map(|_| "PLAIN").or(self.settings.certificate_file.as_ref().map(|_| "EXTERNAL"))
    }

    fn credentials(&self) -> Vec<Command> {
        let plain = self.settings.sasl().map(|(account, password)| format!("\0{account}\0{}", password.expose()));
        pieces(&BASE64_STANDARD.encode(plain.unwrap_or_default())).map(Command::AUTHENTICATE).collect()
    }

    fn refused(&self) -> Failure {
        let network = self.network;
        let cause = match self.settings.sasl() {
            Some(_) => {
                format!("the network refuses the account; check `irc.{network}.sasl_password` and `sasl_account`")
            }
            None => format!(
                "the network refuses the certificate; add the fingerprint of `irc.{network}.certificate_file` to the bot's account"
            ),
        };
        // Services that are restarting refuse a good password too, which must not end the bot for good.
        if self.has_logged_in { Failure::Passing(cause) } else { Failure::Lasting(cause) }
    }

    /// The usual nick with a number in it, and no longer than it or than any server allows.
    fn another_nick(&mut self) -> Result<Command, Failure> {
        self.welcome.nicks_tried += 1;
        if self.welcome.nicks_tried > MOST_NICKS {
            return Err(Failure::Passing("every nick that was tried is taken".into()));
        }
        let number = self.welcome.nicks_tried.to_string();
        let stem: String = self.settings.nick.chars().take(self.settings.nick.len().max(9) - number.len()).collect();
        tracing::warn!(name = self.network, "the nick is taken; trying {stem}{number}");
        Ok(Command::NICK(format!("{stem}{number}")))
    }

    /// A certificate needs no SASL: some networks have none, and know it by its fingerprint alone.
    fn finish(self, welcome: &Line) -> Result<Welcome, Failure> {
        if self.settings.sasl().is_some() && !self.welcome.is_logged_in {
            return Err(Failure::Passing(format!(
                "the server offers no SASL; unless its services are down, remove `irc.{}.sasl_password` and log in with `on_connect`",
                self.network
            )));
        }
        Ok(Welcome { nick: welcome.parameter(0).to_owned(), is_twitch: welcome.address == TWITCH, ..self.welcome })
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry.split('=').next() == Some(name))
}

fn cap(words: &[&str]) -> Command {
    Command::Raw("CAP".into(), words.iter().map(|word| (*word).to_owned()).collect())
}

/// An empty piece is written `+`.
fn pieces(data: &str) -> impl Iterator<Item = String> {
    let pieces = data.as_bytes().chunks(PIECE).map(|piece| String::from_utf8_lossy(piece).into_owned());
    pieces.chain(data.len().is_multiple_of(PIECE).then(|| "+".to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_to_send_may_be_written_as_in_a_client() {
        for line in ["PRIVMSG Q :AUTH a b", "/msg Q AUTH a b", "privmsg Q AUTH a b", "/quote PRIVMSG Q :AUTH a b"] {
            assert_eq!(raw(line), "PRIVMSG Q :AUTH a b");
        }
        assert_eq!(raw("/mode dice +x"), "mode dice +x");
    }

    #[test]
    fn the_last_piece_of_a_login_is_short() {
        let lengths = |length| pieces(&"x".repeat(length)).map(|piece| piece.len()).collect::<Vec<_>>();
        assert_eq!(
            [lengths(0), lengths(399), lengths(400), lengths(404)],
            [vec![1], vec![399], vec![400, 1], vec![400, 4]]
        );
    }
}
