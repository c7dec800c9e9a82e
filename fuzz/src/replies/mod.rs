//! A reply is rendered, and read back as its platform would: it must show its own text in its own styles.

pub mod discord;
pub mod irc;
pub mod matrix;

mod input;

use dicegate_adapters::{Line, Part, Reply, Span, Style};

/// A reply from so few bytes, none of them repeating, fits whole on every platform.
const ALWAYS_FITS: usize = 24;

/// What a reader sees: characters, each in a style.
type Seen = Vec<(char, Style)>;

/// How a platform shows a character in a style. It is `None` for one that is not compared.
type Look = fn(char, Style) -> Option<(char, Style)>;

/// Whether a character takes up ink. Spaces are free to move, and an escaper may add ones of no width.
fn is_ink(c: char) -> bool {
    !(c.is_whitespace() || c.is_control() || turns_text(c) || matches!(c, '\u{200b}' | '\u{feff}'))
}

fn turns_text(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Asserts that a line starts with a mark of ours, and has no control character but those `allowed`.
fn is_safe_line(line: &str, marks: &[char], allowed: &str) {
    assert!(line.starts_with(marks), "{line:?} starts with a player's text");
    let acts = |c: char| c.is_control() || turns_text(c) || matches!(c, '\u{2028}' | '\u{2029}');
    assert!(!line.contains(|c| acts(c) && !allowed.contains(c)), "{line:?} has a control character");
}

/// Renders the reply that `input` spells.
fn rendered<T>(input: &[u8], render: impl Fn(&Reply) -> Option<T>) -> Option<(Expected, T)> {
    let reply = input::reply(input);
    let (output, may_shorten) = (render(&reply), input.len() > ALWAYS_FITS || input.contains(&input::REPEAT));
    assert!(output.is_some() || may_shorten, "{reply:?} does not fit");
    Some((Expected { reply, may_shorten }, output?))
}

struct Expected {
    reply: Reply,
    may_shorten: bool,
}

impl Expected {
    /// Asserts that what is seen is the reply, or one of the shorter forms that its parts allow.
    fn is_shown(&self, seen: Seen, look: Look, output: &str) {
        let ink = seen.into_iter().filter_map(|(c, style)| match c {
            '\n' => Some((c, Style::Plain)),
            _ => look(c, style).filter(|_| is_ink(c)),
        });
        let reading = Reading { seen: ink.collect(), look, expected: self };
        let brief = self.reply.brief.as_slice();
        let is_shown = reading.has_lines(&self.reply.lines) || self.may_shorten && reading.has_lines(brief);
        assert!(is_shown, "{output:?} does not show {:?}", self.reply);
    }
}

/// Each place in what is seen where the reading may have got to.
type Places = Vec<usize>;

struct Reading<'a> {
    seen: Seen,
    look: Look,
    expected: &'a Expected,
}

impl Reading<'_> {
    fn has_lines(&self, lines: &[Line]) -> bool {
        let mut places = vec![0];
        for (index, line) in lines.iter().enumerate() {
            places = places.iter().map(|at| at + usize::from(matches!(self.seen.get(*at), Some(('\n', _))))).collect();
            self.step(&mut places, if index == 0 { '🎲' } else { '•' }, Style::Plain);
            places = line.iter().fold(places, |places, part| self.after_part(places, part));
        }
        places.contains(&self.seen.len())
    }

    fn after_part(&self, mut places: Places, part: &Part) -> Places {
        let mut cut = Places::new();
        match part {
            Part::Whole(span) => self.pass(&mut places, span),
            Part::Text(span) => {
                for c in span.text.chars() {
                    cut.extend(self.after_cut(&places, String::new, span.style));
                    self.step(&mut places, c, span.style);
                }
            }
            Part::List { items, .. } => {
                let more = self.expected.reply.more.as_deref().unwrap_or("more");
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.step(&mut places, ',', Style::Plain);
                        cut.extend(self.after_cut(&places, || format!("{} {more}", items.len() - index), Style::Plain));
                    }
                    item.iter().for_each(|span| self.pass(&mut places, span));
                }
            }
        }
        places.extend(cut);
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The places after an ellipsis and its `words`.
    fn after_cut(&self, places: &Places, words: impl Fn() -> String, style: Style) -> Places {
        if !self.expected.may_shorten || !places.iter().any(|at| matches!(self.seen.get(*at), Some(('…', _)))) {
            return Places::new();
        }
        let mut places = places.clone();
        self.pass(&mut places, &Span::new(format!("…{}", words()), style));
        places
    }

    fn pass(&self, places: &mut Places, span: &Span) {
        span.text.chars().for_each(|c| self.step(places, c, span.style));
    }

    fn step(&self, places: &mut Places, c: char, style: Style) {
        if let Some(wanted) = (self.look)(c, style).filter(|_| is_ink(c)) {
            places.retain(|at| self.seen.get(*at) == Some(&wanted));
            places.iter_mut().for_each(|at| *at += 1);
        }
    }
}

/// Where there are no styles, `~` and backticks stand for two of them.
fn unstyled(c: char, _: Style) -> Option<(char, Style)> {
    (c != '~' && c != '`').then_some((c, Style::Plain))
}
