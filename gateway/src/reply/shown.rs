//! The result of a roll of any kind, laid out but not yet addressed to anybody.

use dicegate_adapters::{Line, Part, Reply, Span, Style};
use dicegate_engine::Number;
use dicegate_engine::games::Thrown;
use dicegate_engine::words::Phrase;

use super::{Voice, cut, name, plain};
use crate::words::phrase;

/// The longest summary that still shows its dice.
const SUMMARY: usize = 140;
const KEPT_OF_MANY: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// Who or what rolls, when that is not simply the player: a character, or a fighter.
    pub subject: Option<String>,
    pub comment: Option<String>,
    /// What stands on the first line, above `lines`.
    pub headline: Option<Line>,
    /// The dice and the results; none when they are too long for any platform.
    pub lines: Vec<Line>,
    /// The results alone.
    pub results: Line,
    /// What the player should know besides.
    pub remarks: Vec<Phrase>,
    pub totals: Vec<Number>,
    /// What the first total owes to anything but dice.
    pub bonus: f64,
    /// What read it, for the metrics: a dialect's name, or `system`.
    pub source: &'static str,
    /// What a later reroll of these dice needs to know.
    pub thrown: Option<Thrown>,
}

impl Shown {
    /// `mira, attack: 1d20 [12] + 5 = 17`
    pub fn reply(self, voice: Voice<'_>) -> Reply {
        let Self { subject, comment, headline, mut lines, results, remarks, .. } = self;
        let comment = comment.map(|comment| Part::Text(Span::new(comment, Style::Aside)));
        let mut first = Vec::with_capacity(lines.first().map_or(0, Vec::len) + 6);
        for part in voice.player.map(name).into_iter().chain(subject.as_deref().map(name)).chain(comment) {
            first.extend((!first.is_empty()).then(|| plain(", ")));
            first.push(part);
        }
        first.extend((!first.is_empty()).then(|| voice.colon()));
        // One line of a few parts fits everywhere, once its lists are shortened.
        let is_long = headline.is_some() || lines.len() != 1 || lines.iter().any(|line| line.len() > 12);
        let brief = is_long.then(|| {
            [first.clone(), vec![plain(format!("({}) ", voice.say(&phrase!("reply-too-many-dice"))))], results].concat()
        });
        match (headline, lines.len()) {
            (Some(headline), _) => first.extend(headline),
            (None, 0) => return voice.assemble(brief.into_iter().collect(), None),
            (None, 1) => first.append(&mut lines.remove(0)),
            _ => {}
        }
        for remark in &remarks {
            let opening =
                if matches!(first.last(), Some(Part::Whole(span)) if span.text.ends_with(' ')) { "(" } else { " (" };
            first.extend([vec![plain(opening)], voice.words(remark), vec![plain(")")]].concat());
        }
        lines.splice(..0, (!first.is_empty()).then_some(first));
        voice.assemble(lines, brief)
    }

    /// Lets go of the dice that no reply would show, since this roll is one of many.
    pub fn among_many(mut self) -> Self {
        for part in self.lines.iter_mut().flatten() {
            if let Part::List { items, omitted } = part {
                *omitted += items.len().saturating_sub(KEPT_OF_MANY);
                items.truncate(KEPT_OF_MANY);
                items.shrink_to_fit();
            }
        }
        self
    }

    /// All its lines as one, to stand among those of other rolls.
    pub fn in_one_line(&self) -> Line {
        if self.lines.is_empty() { self.results.clone() } else { self.lines.join(&plain("; ")) }
    }

    /// One short line of text, for the history.
    pub fn summary(&self) -> String {
        let mut text = String::new();
        for heading in self.subject.iter().chain(&self.comment) {
            text.extend([&cut(heading, 40), ": "]);
        }
        let start = text.len();
        let mut lines = self.headline.iter().chain(&self.lines).enumerate();
        let fits = lines.all(|(index, line)| {
            text.push_str(if index == 0 { "" } else { "; " });
            write(&mut text, line, start + SUMMARY)
        });
        if !fits || text.len() == start {
            text.truncate(text.floor_char_boundary(start + SUMMARY / 3));
            text.push_str("… → ");
            let most = text.len() + SUMMARY;
            if !write(&mut text, &self.results, most) {
                text.truncate(text.floor_char_boundary(most));
                text.push('…');
            }
        }
        text
    }
}

/// Adds a line as plain text, until `out` has more than `most` bytes, and tells whether all of it fitted.
fn write(out: &mut String, line: &Line, most: usize) -> bool {
    let push = |out: &mut String, span: &Span| {
        let mark = if span.style == Style::Struck { "~" } else { "" };
        out.extend([mark, &span.text, mark]);
        out.len() <= most
    };
    line.iter().all(|part| match part {
        Part::Whole(span) | Part::Text(span) => push(out, span),
        Part::List { items, .. } => items.iter().enumerate().all(|(index, item)| {
            out.push_str(if index == 0 { "" } else { ", " });
            item.iter().all(|span| push(out, span))
        }),
    })
}
