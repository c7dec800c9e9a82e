//! A line from the server, in its parts.
//!
//! The `irc` crate's parser is not used for this. It reads MODE by a fixed table and not by the
//! server's, and runs together the parameters after the fourteenth.

use irc::proto::Prefix;

pub(super) struct Line {
    tags: String,
    /// The sender's nick, or nothing if it is a server.
    pub nick: String,
    /// The sender's `user@host`, or the server's name.
    pub address: String,
    pub verb: String,
    pub parameters: Vec<String>,
}

impl Line {
    pub fn parse(text: &str) -> Option<Self> {
        let (tags, text) = marked_word(text, '@');
        let (source, text) = marked_word(text, ':');
        let (words, last) = text.split_once(" :").map_or((text, None), |(words, last)| (words, Some(last)));
        let mut words = words.split(' ').filter(|word| !word.is_empty());
        let verb = words.next()?.to_ascii_uppercase();
        let (nick, address) = match Prefix::new_from_str(source) {
            Prefix::Nickname(nick, user, host) => (nick, format!("{user}@{host}")),
            Prefix::ServerName(name) => (String::new(), name),
        };
        Some(Self {
            tags: tags.to_owned(),
            nick,
            address,
            verb,
            parameters: words.chain(last).map(Into::into).collect(),
        })
    }

    /// A parameter, or nothing if the line has too few.
    pub fn parameter(&self, index: usize) -> &str {
        self.parameters.get(index).map_or("", String::as_str)
    }

    pub fn last(&self) -> &str {
        self.parameters.last().map_or("", String::as_str)
    }

    /// A tag's value, which is empty for one that has none.
    pub fn tag(&self, name: &str) -> Option<String> {
        let mut tags = self.tags.split(';').map(|tag| tag.split_once('=').unwrap_or((tag, "")));
        let (_, escaped) = tags.find(|(key, _)| *key == name)?;
        let mut characters = escaped.chars();
        let unescape = || match characters.next()? {
            '\\' => characters.next().map(|c| match c {
                ':' => ';',
                's' => ' ',
                'r' => '\r',
                'n' => '\n',
                _ => c,
            }),
            c => Some(c),
        };
        Some(std::iter::from_fn(unescape).collect())
    }

    /// Whether it is a numeric reply that refuses something. 707 is too many targets, 716 a player who takes
    /// no private messages, and 936 a censored word.
    pub fn is_refusal(&self) -> bool {
        matches!(self.verb.parse(), Ok(400..600_u16 | 707 | 716 | 936))
    }

    /// Whether it answers the ping of this token.
    pub fn is_pong(&self, token: &str) -> bool {
        self.verb == "PONG" && self.last() == token
    }
}

/// The first word without its mark, if it has that mark, and the rest.
fn marked_word(text: &str, mark: char) -> (&str, &str) {
    let text = text.trim_start_matches(' ');
    text.strip_prefix(mark).map_or(("", text), |text| text.split_once(' ').unwrap_or((text, "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_tags_a_source_and_any_number_of_parameters() {
        let line = Line::parse(r"@accounts=no;account=a\\b\s\:\ :Mira!m@a.b privmsg  #t :!1d6 :) ").unwrap();
        assert_eq!(line.tag("account").unwrap(), r"a\b ;");
        assert_eq!([&line.nick, &line.address, &line.verb], ["Mira", "m@a.b", "PRIVMSG"]);
        assert_eq!(line.parameters, ["#t", "!1d6 :) "]);
        assert_eq!(Line::parse(&format!(":irc.test MODE{}", " x".repeat(22))).unwrap().parameters.len(), 22);
        assert!(["", " ", "@a", ":b", "@a :b "].iter().all(|text| Line::parse(text).is_none()));
    }
}
