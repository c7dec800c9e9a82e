//! Prefixes and command words: which messages are for the bot, on every platform.

use dicegate_adapters::Addressing;
use dicegate_engine::{Dialect, ErrorKind, Limits, Prefix, Reader, Start, plain_text};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help,
    Roll(Request),
    /// Several rolls, each with its prefix. Read as one, a later `!` would be an explosion.
    Several,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub text: String,
    pub dialect: Option<Dialect>,
    pub prefix: Prefix,
}

impl Request {
    pub fn reader(&self, limits: Limits) -> Reader {
        Reader::default().dialect(self.dialect).prefix(self.prefix).limits(limits)
    }

    /// A roll whose first word may name its dialect.
    fn new(text: &str, prefix: Prefix) -> Self {
        let (dialect, text) = dialect_word(text).unwrap_or((None, text));
        Self { text: text.trim().to_owned(), dialect, prefix }
    }

    /// The roll in a text that is certainly one, with or without a prefix.
    pub fn certain(text: &str) -> Self {
        let (prefix, text) = prefixed(text).unwrap_or((Prefix::BangR, text));
        Self::new(text, prefix)
    }

    /// Whether it is meant as a roll, where it could as well be talk or another bot's command.
    fn is_meant(&self, spoken_to: bool, limits: Limits) -> bool {
        let invited = spoken_to || self.dialect.is_some();
        let is_notation =
            || self.reader(limits).read(&self.text).err().is_none_or(|error| error.kind() != ErrorKind::Syntax);
        match Start::of(&self.text) {
            Start::Dice => true,
            _ if invited && self.text.contains(|c: char| c.is_ascii_digit()) => true,
            Start::Other => is_notation(),
            _ => invited && self.reader(limits).read(&self.text).is_ok(),
        }
    }
}

impl Command {
    /// The command in a message, if the bot should answer it.
    pub fn in_message(text: &str, addressing: Addressing, limits: Limits) -> Option<Self> {
        let text = without_code_span(text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        let (prefix, text, surely_ours) = match prefixed(text) {
            Some((prefix, rest)) => (prefix, rest, prefix != Prefix::Bang),
            None if addressing == Addressing::Overheard => return None,
            None => (Prefix::BangR, after_roll_word(text).unwrap_or(text), false),
        };
        let request = Request::new(text, prefix);
        if prefix == Prefix::Bang && text.starts_with(char::is_whitespace) {
            // A phone may have added the space, or the `!` may end somebody's sentence.
            return (Start::of(text) == Start::Dice).then(|| Self::for_roll(request));
        }
        let spoken_to = addressing == Addressing::Direct && prefix != Prefix::Bang;
        if word(text.trim_start(), "help").is_some() {
            Some(Self::Help)
        } else if surely_ours || request.is_meant(spoken_to, limits) {
            Some(Self::for_roll(request))
        } else {
            spoken_to.then_some(Self::Help)
        }
    }

    fn for_roll(request: Request) -> Self {
        if holds_another_roll(&request.text) { Self::Several } else { Self::Roll(request) }
    }
}

/// Whether a later word, outside a marked comment or a sentence, is a prefix with dice after it.
fn holds_another_roll(text: &str) -> bool {
    text.lines().enumerate().any(|(number, line)| {
        let line = line.split(['#', '"']).next().unwrap_or_default();
        let starts_word = |at: usize| if at == 0 { number > 0 } else { line[..at].ends_with(char::is_whitespace) };
        let mut words = line.match_indices(['!', '/']).filter(|(at, _)| starts_word(*at));
        words.any(|(at, _)| {
            let roll = prefixed(&line[at..])
                .filter(|(prefix, roll)| *prefix != Prefix::Bang || !roll.starts_with(char::is_whitespace));
            roll.is_some_and(|(_, roll)| Start::of(roll.split_whitespace().next().unwrap_or_default()) == Start::Dice)
        })
    })
}

/// The prefix that a text starts with, and what follows it.
fn prefixed(text: &str) -> Option<(Prefix, &str)> {
    let mut characters = text.chars();
    let mark = characters.next()?;
    let rest = characters.as_str();
    match mark {
        '!' | '！' => Some(after_roll_word(rest).map_or((Prefix::Bang, rest), |roll| (Prefix::BangR, roll))),
        '/' | '／' => after_roll_word(rest).map(|roll| (Prefix::SlashR, roll)),
        _ => None,
    }
}

/// What follows `r` or `roll`: after a space, or at once if it is a roll, as in `!r1d6`.
fn after_roll_word(text: &str) -> Option<&str> {
    let touching =
        |name| strip(text, name).filter(|rest| Start::of(rest) != Start::Prose && dialect_word(text).is_none());
    ["roll", "r"].into_iter().find_map(|name| word(text, name).or_else(|| touching(name)))
}

/// The dialect that a text's first word names, which is `None` for `auto`, and what follows it.
fn dialect_word(text: &str) -> Option<(Option<Dialect>, &str)> {
    let text = text.trim_start();
    let named = Dialect::all().find_map(|dialect| Some((Some(dialect), word(text, dialect.name())?)));
    named.or_else(|| Some((None, word(text, "auto")?)))
}

/// What follows a whole word, in any letter case.
fn word<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    strip(text, name).filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

fn strip<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let end = text.char_indices().nth(name.len()).map_or(text.len(), |(end, _)| end);
    plain_text(&text[..end]).eq_ignore_ascii_case(name).then(|| &text[end..])
}

/// Players wrap a whole command in a code span to keep its `*` from Markdown.
fn without_code_span(text: &str) -> &str {
    let inside = text.trim_matches('`');
    if text.starts_with('`') && text.ends_with('`') && !inside.contains('`') { inside.trim() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(text: &str, addressing: Addressing) -> String {
        match Command::in_message(text, addressing, Limits::default()) {
            None => "nothing".into(),
            Some(Command::Help) => "help".into(),
            Some(Command::Several) => "several".into(),
            Some(Command::Roll(Request { text, dialect: None, prefix })) => format!("{prefix:?} {text}"),
            Some(Command::Roll(Request { text, dialect: Some(dialect), .. })) => format!("{dialect:?} {text}"),
        }
    }

    #[test]
    fn prefixes_and_words_are_recognised() {
        for (text, expected) in [
            ("!1d6", "Bang 1d6"),
            ("!r 1d6", "BangR 1d6"),
            ("!R1d6", "BangR 1d6"),
            ("!rd20", "BangR d20"),
            ("!Roll 1d6 fire", "BangR 1d6 fire"),
            ("!roll20d6", "BangR 20d6"),
            ("!roll20 3d6>3", "roll20 3d6>3"),
            ("/r 1d6", "SlashR 1d6"),
            ("/ROLL kraken 3d6>3", "kraken 3d6>3"),
            ("!Kraken d", "kraken d"),
            ("!kraken f+1", "kraken f+1"),
            ("!kraken f", "kraken f"),
            ("!auto 1d6", "Bang 1d6"),
            ("!repeat(1d6,3)", "Bang repeat(1d6,3)"),
            ("!round(7/2)", "Bang round(7/2)"),
            ("!8+8+8", "Bang 8+8+8"),
            ("!(3+4)*2", "Bang (3+4)*2"),
            ("![10,25]k1", "Bang [10,25]k1"),
            ("!L[yes,no]", "Bang L[yes,no]"),
            ("!{4d6}k3", "Bang {4d6}k3"),
            ("!-1d6", "Bang -1d6"),
            ("!3#d20", "Bang 3#d20"),
            ("!4dF", "Bang 4dF"),
            ("!1d20+", "Bang 1d20+"),
            ("!2d6foo", "Bang 2d6foo"),
            ("!r", "BangR "),
            ("!r nonsense", "BangR nonsense"),
            ("! 1d6", "Bang 1d6"),
            ("！ｒ　１ｄ６", "BangR １ｄ６"),
            ("`!2*1d6*2`", "Bang 2*1d6*2"),
            ("!`1d6*2`", "Bang `1d6*2`"),
            ("!HELP", "help"),
            ("!1d20 attack\n!1d8 damage", "several"),
            ("!1d20 !d6", "several"),
            ("! 1d20 !d6", "several"),
            ("/r 1d20 /r 1d6", "several"),
            ("!3d6 ! + 1d4 /2 # not !1d6", "Bang 3d6 ! + 1d4 /2 # not !1d6"),
        ] {
            assert_eq!(heard(text, Addressing::Overheard), expected, "{text}");
        }
    }

    #[test]
    fn talk_and_other_bots_commands_get_no_answer() {
        for text in [
            "!play",
            "!!!",
            "!",
            "!f",
            "!d",
            "!dc",
            "!dance",
            "!8ball",
            "!1",
            "!!1d6",
            "!1!1!1",
            "!?",
            "!rank",
            "!rr",
            "!remind 1d6",
            "!play 1d6",
            "! help",
            "!helpful",
            "!foundry",
            "!foundry link",
            "!+1",
            "!100%",
            "!3days",
            "!d&d",
            "!:)",
            "1d6",
            "roll 1d6",
            "/rant",
            "/r/dnd",
            "I typed !1d6",
            "",
        ] {
            assert_eq!(heard(text, Addressing::Overheard), "nothing", "{text}");
        }
    }

    #[test]
    fn a_message_to_the_bot_needs_no_prefix() {
        for (text, likely, direct) in [
            ("1d6+2 fire", "BangR 1d6+2 fire", "BangR 1d6+2 fire"),
            ("roll 1d6", "BangR 1d6", "BangR 1d6"),
            ("kraken 3d6>3", "kraken 3d6>3", "kraken 3d6>3"),
            ("/r 1d6", "SlashR 1d6", "SlashR 1d6"),
            ("help", "help", "help"),
            ("hello there", "nothing", "help"),
            ("roll for initiative", "nothing", "help"),
            ("!play", "nothing", "nothing"),
        ] {
            assert_eq!([heard(text, Addressing::Likely), heard(text, Addressing::Direct)], [likely, direct], "{text}");
        }
    }
}
