//! What the bot says, built once for all platforms.

mod outcome;
mod page;
mod refusal;
mod shown;
pub mod spoilers;

use dicegate_adapters::{Line, Part, Reply, Span, Style};
use dicegate_engine::words::{Argument, Language, Phrase};

pub use outcome::RED;
pub use page::Page;
pub use refusal::Refusal;
pub use shown::{Shown, add_remarks};

use crate::words::phrase;

/// Whom a reply is for, and in what language.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub language: Language,
    /// The command line has no player.
    pub player: Option<&'a str>,
    /// How dice are shown, if somebody has chosen that.
    pub style: Option<dicegate_engine::Style>,
}

impl Voice<'_> {
    /// A reply of one sentence.
    pub fn remark(self, sentence: Phrase) -> Reply {
        self.reply(self.sentence(&sentence), Vec::new())
    }

    /// A reply that names the player before its first line. That line stands in for all of it where the
    /// others do not fit.
    pub fn reply(self, first: Line, rest: Vec<Line>) -> Reply {
        let first: Line =
            self.player.into_iter().flat_map(|player| [name(player), self.colon()]).chain(first).collect();
        let brief = (!rest.is_empty()).then(|| [first.clone(), vec![plain(" …")]].concat());
        self.assemble([first].into_iter().chain(rest).collect(), brief)
    }

    /// Words with their full stop.
    pub fn sentence(self, phrase: &Phrase) -> Line {
        let mut line = self.words(phrase);
        let asks =
            matches!(line.last(), Some(Part::Text(last)) if last.style == Style::Plain && last.text.ends_with('?'));
        line.extend((!asks).then(|| plain(".")));
        line
    }

    pub fn words(self, phrase: &Phrase) -> Line {
        self.spans(phrase).map(Part::Text).collect()
    }

    pub fn spans(self, phrase: &Phrase) -> impl Iterator<Item = Span> + use<> {
        phrase
            .pieces(self.language)
            .into_iter()
            .map(|(text, is_code)| Span::new(text, if is_code { Style::Code } else { Style::Plain }))
    }

    pub fn say(self, phrase: &Phrase) -> String {
        phrase.say(self.language)
    }

    pub fn colon(self) -> Part {
        plain(self.language.colon())
    }

    fn assemble(self, lines: Vec<Line>, brief: Option<Line>) -> Reply {
        let mut reply = Reply::new(lines, brief);
        reply.more = (self.language != Language::default()).then(|| self.say(&phrase!("reply-more")));
        reply
    }
}

pub fn name(player: &str) -> Part {
    strong(cut(player, 64))
}

pub fn strong(text: impl Into<String>) -> Part {
    Part::Text(Span::new(text, Style::Strong))
}

pub fn plain(text: impl Into<String>) -> Part {
    Part::Whole(Span::plain(text))
}

/// A player's text, which may be shortened.
pub fn quoted(text: impl Into<String>) -> Part {
    Part::Text(Span::plain(text))
}

/// A player's comment.
pub fn aside(text: &str) -> Line {
    spoilers::with_spoilers(Span::new(text, Style::Aside)).into_iter().map(Part::Text).collect()
}

/// Items with commas between them, of which the last may be left out.
pub fn list(items: impl IntoIterator<Item = Vec<Span>>) -> Part {
    Part::List { items: items.into_iter().collect(), omitted: 0 }
}

/// At most so many characters of a text, with a mark if there were more. A spoiler is whole or absent.
pub fn cut(text: &str, characters: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(characters) else { return text.to_owned() };
    let open = dicegate_engine::text::spoilers(text).find(|spoiler| spoiler.contains(&end));
    format!("{}…", &text[..open.map_or(end, |spoiler| spoiler.start)])
}

/// A chance to two decimals, or more near either end. Only what is certain or impossible reads as 100% or 0%.
pub fn percent(chance: f64) -> Phrase {
    let from_an_end = chance.min(1.0 - chance) * 100.0;
    if from_an_end > 0.0 && from_an_end < 1e-4 {
        return if chance < 0.5 { phrase!("percent-tiny") } else { phrase!("percent-almost-all") };
    }
    let decimals = if from_an_end > 0.0 { (1.0 - from_an_end.log10().floor()).clamp(2.0, 5.0) as usize } else { 0 };
    phrase!("percent", number = decimal(chance.clamp(0.0, 1.0) * 100.0, decimals))
}

/// A number to at most so many decimals.
pub fn decimal(number: f64, decimals: usize) -> Argument {
    let written = format!("{number:.decimals$}");
    let written = if decimals > 0 { written.trim_end_matches('0').trim_end_matches('.') } else { &written };
    Argument::decimal(if written == "-0" { "0" } else { written })
}
