//! The ways in which servers say that they dropped a line.

use super::features::Features;
use super::line::Line;

#[derive(Clone)]
pub(super) struct Refusal {
    /// The words of it that may name the line's target.
    subjects: Vec<String>,
    /// It need not name the target, being about the text.
    may_name_none: bool,
    pub kind: Kind,
    /// The numeric, or the command, for the log.
    pub code: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The channel does not take the line, perhaps for its colours.
    CannotSend,
    /// The target has had too many lines, and will take more later.
    Throttled,
    Other,
}

impl Refusal {
    pub fn of(line: &Line) -> Option<Self> {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let between = || line.parameters.get(1..line.parameters.len().saturating_sub(1)).unwrap_or_default().to_vec();
        let refusal = |kind, subjects| Self { subjects, may_name_none: false, kind, code: line.verb.clone() };
        let is_servers_notice = line.verb == "NOTICE" && line.nick.is_empty();
        Some(match line.verb.as_str() {
            "404" | "408" => refusal(Kind::CannotSend, between()),
            "412" | "417" => Self { may_name_none: true, ..refusal(Kind::Other, Vec::new()) },
            "FAIL" if line.parameter(0) == "PRIVMSG" => Self { may_name_none: true, ..refusal(Kind::Other, between()) },
            // ngircd may name the player in a sentence, and not in a parameter of their own.
            _ if line.is_refusal() => {
                let last_words = line.parameter(1).rsplit(' ').take(1).map(str::to_owned);
                refusal(Kind::Other, between().into_iter().chain(last_words).collect())
            }
            _ if !is_servers_notice => return None,
            // Twitch's.
            _ if line.tag("msg-id").is_some_and(|id| id.starts_with("msg_")) => {
                refusal(Kind::Other, words(line.parameter(0)))
            }
            // Solanum and ircd-hybrid throttle, and InspIRCd's filter blocks.
            _ => {
                let (_, about) = line.last().split_once("essage to ")?;
                let (target, why) = about.split_once(' ')?;
                let kind = if why.contains("throttled") { Kind::Throttled } else { Kind::Other };
                (kind == Kind::Throttled || why.contains("blocked")).then(|| refusal(kind, words(target)))?
            }
        })
    }

    /// Which of `targets` it is about. They come newest first.
    pub fn target<'t>(
        &self,
        mut targets: impl Iterator<Item = &'t str> + Clone,
        features: &Features,
    ) -> Option<&'t str> {
        targets
            .clone()
            .find(|target| self.names(target, features))
            .or_else(|| targets.next().filter(|_| self.may_name_none))
    }

    /// Whether it says that it is about this target.
    pub fn names(&self, target: &str, features: &Features) -> bool {
        self.subjects.iter().any(|subject| features.same(subject, target))
    }

    /// What the operator can do about it.
    pub fn advice(&self) -> &'static str {
        match (self.code.as_str(), self.kind) {
            ("707" | "439", _) => "; the server limits how many it may write to, unless it has voice in their channel",
            (_, Kind::CannotSend | Kind::Throttled) => "; give the bot voice there",
            _ => "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target_of(text: &str) -> Option<&'static str> {
        Refusal::of(&Line::parse(text).unwrap())?.target(["#new", "#t", "Tam"].into_iter(), &Features::default())
    }

    #[test]
    fn each_servers_refusal_names_its_line() {
        for (text, target) in [
            (":s.t 404 bot #T :Cannot send to channel", "#t"),
            (":s.t 707 bot tam :Targets changing too fast, message dropped", "Tam"),
            (":s.t 716 bot tam :is in +g mode (server-side ignore.)", "Tam"),
            (":s.t 486 bot :Cannot send to user tam", "Tam"),
            (":s.t 936 bot #t word :Your message contained a censored word, and was blocked", "#t"),
            (":s.t 417 bot :Input line was too long", "#new"),
            (":s.t FAIL PRIVMSG INVALID_UTF8 :Message rejected", "#new"),
            (":s.t FAIL PRIVMSG CANNOT_SEND #t :No", "#t"),
            (":s.t NOTICE bot :*** Message to #t throttled due to flooding", "#t"),
            (":s.t NOTICE bot :Your message to tam was blocked: spam", "Tam"),
            ("@msg-id=msg_ratelimit :tmi.twitch.tv NOTICE #t :Your message was not sent", "#t"),
        ] {
            assert_eq!(target_of(text), Some(target), "{text}");
        }
    }

    #[test]
    fn other_lines_refuse_nothing() {
        for text in [
            ":s.t 301 bot tam :away",
            ":s.t 474 bot #other :Cannot join channel",
            ":s.t 422 bot :MOTD File is missing",
            ":s.t FAIL JOIN CHANNEL_RENAMED #t :No",
            ":tam!t@h NOTICE bot :*** Message to #t throttled due to flooding",
        ] {
            assert_eq!(target_of(text), None, "{text}");
        }
    }
}
