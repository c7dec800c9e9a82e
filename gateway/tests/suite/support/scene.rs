//! Plays a scripted conversation, from `tests/scenes/`, at a table of two.
//!
//! `mira> text` and `tam> text` are messages; Mira is a moderator, and Tam is not. The lines after one
//! are its reply, less the mark and the name that start it; with none, there must be no reply.
//! `tam>> text` is said in private, once the bot has written there, and `{channel}` in it names the channel.
//! `tam< text` is a private message that Tam must then get. In what is expected, `§` stands for any
//! text, and `{Mira}` and `{Tam}` for the players' names. In a message, `{Tam}` names that player.

use super::Seat;
use super::daemon::Daemon;

/// Asks for a usage line, under any prefix and in any language, so that silence can be heard.
const KNOCK: &str = "/r rrr";
const KNOCK_ANSWER: &str = "help rrr`";

/// A seat that can have company.
pub trait Company: Seat + Sized {
    async fn company(&self) -> Self;
    async fn private_message(&mut self) -> String;
    async fn say_in_private(&mut self, text: &str);
    /// What names the channel in private.
    fn channel(&self) -> String;
    /// What another player types to name this one.
    fn handle(&self) -> String {
        self.name()
    }
}

pub struct Table<S> {
    pub mira: S,
    pub tam: S,
}

impl<S: Company> Table<S> {
    pub async fn around(mira: S) -> Self {
        Self { tam: mira.company().await, mira }
    }

    pub async fn play(&mut self, scene: &str) {
        let (mira, tam) = (self.mira.name(), self.tam.name());
        let mut faults = Vec::new();
        for step in
            scene.split("\n\n").map(|step| step.lines().filter(|line| !line.starts_with("# ")).collect::<Vec<_>>())
        {
            let Some((said, rest)) = step.split_first() else { continue };
            let (who, text) = said.split_once("> ").unwrap_or_else(|| panic!("{said} is nobody's message"));
            let (private, public): (Vec<&str>, Vec<&str>) =
                rest.iter().partition(|line| line.starts_with("mira< ") || line.starts_with("tam< "));
            let text = text.replace("{Tam}", &self.tam.handle()).replace("{Mira}", &self.mira.handle());
            let named = |expected: &str| expected.replace("{Mira}", &mira).replace("{Tam}", &tam);
            match who.strip_suffix('>') {
                Some(who) => {
                    let text = text.replace("{channel}", &self.mira.channel());
                    self.seat(who).say_in_private(&text).await;
                }
                None => faults.extend(self.exchange(who, &text, &named(&public.join("\n"))).await),
            }
            for (to, expected) in private.iter().filter_map(|line| line.split_once("< ")) {
                let message = self.seat(to).private_message().await;
                println!("(to {to}) {message}");
                if !fits(&named(expected), &message) {
                    faults.push(format!("{said}\nexpected: {expected:?}\n     got: {message:?}"));
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    /// What is wrong with the reply. With nothing expected, there must be none.
    async fn exchange(&mut self, who: &str, text: &str, expected: &str) -> Option<String> {
        let speaker = self.seat(who);
        let name = speaker.name();
        speaker.say(text).await;
        if expected.is_empty() {
            speaker.say(KNOCK).await;
        }
        let reply = self.mira.hear().await;
        println!("<{name}> {text}\n{reply}");
        let expected = if expected.is_empty() { &format!("§{KNOCK_ANSWER}§") } else { expected };
        let rest = reply
            .strip_prefix(&format!("🎲 {name}"))
            .unwrap_or(&reply)
            .trim_start_matches([':', ',', ' ', '\u{a0}', '\n']);
        (!fits(expected, rest)).then(|| format!("{who}> {text}\nexpected: {expected:?}\n     got: {rest:?}"))
    }

    fn seat(&mut self, who: &str) -> &mut S {
        if who == "mira" { &mut self.mira } else { &mut self.tam }
    }
}

/// The whole reply to a line on the console, which is empty if there is none.
pub async fn whole_reply(console: &mut impl Seat, text: &str) -> String {
    console.say(text).await;
    let mut lines = Vec::new();
    console.say(KNOCK).await;
    while let line = console.hear().await
        && !line.contains(KNOCK_ANSWER)
    {
        lines.push(line);
    }
    lines.join("\n")
}

/// Holds a conversation on a new console.
pub async fn expect(settings: &str, exchanges: &[(&str, &str)]) {
    expect_of(&mut Daemon::capped(settings).await, exchanges).await;
}

pub async fn expect_of(daemon: &mut Daemon, exchanges: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (typed, expected) in exchanges {
        let reply = whole_reply(daemon, typed).await;
        faults.extend((!fits(expected, &reply)).then(|| format!("{typed:.200} gave {reply:.600?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether a text is as expected, where `§` stands for anything, and a space for any kind of space.
pub fn fits(expected: &str, text: &str) -> bool {
    let (expected, text) = (expected.replace('\u{a0}', " "), text.replace('\u{a0}', " "));
    let mut parts = expected.split('§');
    let (Some(mut rest), last) = (text.strip_prefix(parts.next().unwrap()), parts.next_back()) else { return false };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    last.map_or(rest.is_empty(), |last| rest.ends_with(last))
}

#[test]
fn a_pattern_fits_only_what_it_says() {
    assert!(fits("a§c§e", "abcde") && fits("§", "") && fits("a", "a"));
    assert!(!fits("a§c", "abcd") && !fits("a", "ab") && !fits("ab§ba", "aba") && !fits("a§x§c", "abc"));
}

#[cfg(feature = "discord")]
impl Company for super::discord::DiscordStandIn {
    async fn company(&self) -> Self {
        self.companion()
    }

    async fn private_message(&mut self) -> String {
        self.hear_private().await
    }

    async fn say_in_private(&mut self, text: &str) {
        self.in_private().say(text).await;
    }

    fn channel(&self) -> String {
        format!("<#{}>", super::discord::CHANNEL)
    }

    fn handle(&self) -> String {
        self.mention()
    }
}

#[cfg(feature = "irc")]
impl Company for super::irc::IrcPlayer {
    async fn company(&self) -> Self {
        self.companion().await
    }

    async fn private_message(&mut self) -> String {
        self.hear_private().await
    }

    async fn say_in_private(&mut self, text: &str) {
        self.send(format!("PRIVMSG {} :{text}", self.bot)).await;
    }

    fn channel(&self) -> String {
        self.channel.clone()
    }
}

#[cfg(feature = "matrix")]
impl Company for super::matrix::MatrixPlayer {
    async fn company(&self) -> Self {
        self.companion().await
    }

    async fn private_message(&mut self) -> String {
        self.hear_private().await
    }

    async fn say_in_private(&mut self, text: &str) {
        let joined = self.account.get("joined_rooms").await;
        let mut rooms = joined["joined_rooms"].as_array().unwrap().iter().filter_map(|room| room.as_str());
        let room = rooms.find(|room| *room != self.room).unwrap();
        let path = format!("rooms/{room}/send/m.room.message/{}", super::unique("t"));
        self.account.call(reqwest::Method::PUT, &path, serde_json::json!({ "msgtype": "m.text", "body": text })).await;
    }

    fn channel(&self) -> String {
        self.room.clone()
    }
}
