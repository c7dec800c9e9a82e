//! Tells what is said now from what a server or a bouncer plays back.

use std::collections::{HashMap, HashSet};
use std::time::{SystemTime, UNIX_EPOCH};

use irc::proto::Command;

use super::features::Features;
use super::line::Line;

/// The server answers this ping after a replay that it has announced.
const REPLAYED: &str = "replayed";
const MOST_REMEMBERED: usize = 2_000;

/// Times are in milliseconds since 1970.
pub(super) struct History {
    connected: i64,
    /// How far the server's clock is ahead of ours.
    skew: i64,
    /// When each channel was joined, by the server's clock.
    joined: HashMap<String, i64>,
    /// The open batches that hold history.
    batches: HashSet<String>,
    /// The channels whose history is coming with no tag to show it.
    replaying: HashSet<String>,
}

impl History {
    pub fn new() -> Self {
        Self { connected: now(), skew: 0, joined: HashMap::new(), batches: HashSet::new(), replaying: HashSet::new() }
    }

    /// Takes note of a line, and may have something to ask.
    pub fn hear(&mut self, line: &Line, is_own: bool, features: &Features) -> Option<Command> {
        let target = || features.fold(line.parameter(0));
        let has_room = self.batches.len().max(self.joined.len()).max(self.replaying.len()) < MOST_REMEMBERED;
        match line.verb.as_str() {
            "BATCH" => match line.parameter(0).split_at_checked(1)? {
                ("+", name) if has_room && (is_playback(line.parameter(1)) || self.is_batched(line)) => {
                    self.batches.insert(name.to_owned());
                }
                (_, name) => _ = self.batches.remove(name),
            },
            "JOIN" if is_own && has_room && !self.is_batched(line) => {
                self.joined.insert(target(), time(line).unwrap_or(whole_second(now() + self.skew)));
            }
            "PART" if is_own && !self.is_batched(line) => _ = self.joined.remove(&target()),
            "PONG" if line.is_pong(REPLAYED) => self.replaying.clear(),
            "PONG" => self.skew = time(line)? - now(),
            // This is how ZNC frames its buffer.
            "PRIVMSG" if line.nick == "***" && has_room && line.last().starts_with("Buffer Playback") => {
                self.replaying.insert(target());
            }
            "PRIVMSG" if line.nick == "***" => _ = self.replaying.remove(&target()),
            // InspIRCd announces the start of a replay, and not its end.
            "NOTICE"
                if line.nick.is_empty() && has_room && time(line).is_none() && line.last().contains("Replaying") =>
            {
                self.replaying.insert(target());
                return Some(Command::PING(REPLAYED.into(), None));
            }
            _ => {}
        }
        None
    }

    /// Whether the line is in a batch of history, which may hold joins and modes too.
    pub fn is_batched(&self, line: &Line) -> bool {
        line.tag("batch").is_some_and(|name| self.batches.contains(&name))
    }

    /// Whether a message was said before the bot was there to hear it.
    pub fn is_old(&self, message: &Line, features: &Features) -> bool {
        let target = features.fold(message.parameter(0));
        let since = self.joined.get(&target).copied().unwrap_or(whole_second(self.connected + self.skew));
        self.replaying.contains(&target) || time(message).is_some_and(|said| said < since)
    }
}

fn is_playback(kind: &str) -> bool {
    kind.ends_with("chathistory") || kind.ends_with("playback")
}

/// A server whose clock has no milliseconds dates a new message at the start of its second.
fn whole_second(time: i64) -> i64 {
    time - time.rem_euclid(1_000)
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis().try_into().unwrap_or(0))
}

/// The `time` tag, in milliseconds.
fn time(line: &Line) -> Option<i64> {
    Some(chrono::DateTime::parse_from_rfc3339(&line.tag("time")?).ok()?.timestamp_millis())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts of the messages that are taken to be said now.
    fn live(lines: &[&str]) -> String {
        let mut history = History::new();
        let features = Features::default();
        let mut live = String::new();
        for line in lines.iter().map(|line| Line::parse(line).unwrap()) {
            history.hear(&line, line.nick == "bot", &features);
            if line.nick == "a" && !history.is_batched(&line) && !history.is_old(&line, &features) {
                live += line.last();
            }
        }
        live
    }

    #[test]
    fn times_are_read() {
        let read = |text: &str| time(&Line::parse(&format!("@time={text} PING")).unwrap());
        assert_eq!(read("1970-01-01T00:00:00.001Z"), Some(1));
        assert_eq!(read("2024-02-29T23:59:59Z"), Some(1_709_251_199_000));
        assert_eq!(read("yesterday"), None);
    }

    #[test]
    fn the_servers_clock_decides_what_is_old() {
        let lines = [
            "@time=2001-01-01T10:00:00.000Z :bot!b@h JOIN #t",
            "@time=2001-01-01T09:59:59.999Z :a!a@h PRIVMSG #T 1",
            "@time=2001-01-01T10:00:00.000Z :a!a@h PRIVMSG #t 2",
            "@time=2001-01-01T10:00:01.000Z :s.t PONG s.t joined",
            "@time=2001-01-01T08:00:00.000Z :a!a@h PRIVMSG bot 3",
            "@time=2001-01-01T10:00:02.000Z :a!a@h PRIVMSG bot 4",
        ];
        assert_eq!(live(&lines), "24");
    }

    #[test]
    fn batches_and_announced_replays_are_old() {
        let lines = [
            ":s.t BATCH +x znc.in/playback #t",
            "@batch=x :s.t BATCH +y draft/multiline #t",
            "@batch=y :a!a@h PRIVMSG #t 1",
            ":s.t BATCH -x",
            ":***!znc@znc.in PRIVMSG #t :Buffer Playback...",
            ":a!a@h PRIVMSG #t 2",
            ":a!a@h PRIVMSG #other 3",
            ":***!znc@znc.in PRIVMSG #t :Playback Complete.",
            ":s.t NOTICE #other :Replaying up to 5 lines of pre-join history",
            ":a!a@h PRIVMSG #other 4",
            ":s.t PONG s.t replayed",
            "@batch=x :a!a@h PRIVMSG #t 5",
            ":a!a@h PRIVMSG #other 6",
        ];
        assert_eq!(live(&lines), "356");
    }
}
