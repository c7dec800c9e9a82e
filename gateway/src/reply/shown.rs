//! The result of a roll of any kind, laid out but not yet addressed to anybody.

use dicegate_adapters::{Line, Part, Reply, Span, Style};
use dicegate_engine::Number;
use dicegate_engine::games::Thrown;
use dicegate_engine::words::Phrase;

use super::{Voice, aside, cut, name, plain, spoilers};
use crate::words::phrase;

/// The longest summary that still shows its dice.
const SUMMARY: usize = 140;
const KEPT_OF_MANY: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// Who or what rolls, when that is not simply the player: a character, or a fighter.
    pub subject: Option<String>,
    pub comment: Option<String>,
    /// What stands on the first line, above `lines`. Without it, the first of those does.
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
    /// It was rolled in a spoiler, and stays out of the history.
    pub is_hidden: bool,
    /// The reply has the results alone. The history still has the dice.
    pub is_short: bool,
}

impl Shown {
    /// `mira, attack: 1d20 [12] + 5 = 17`
    pub fn reply(self, voice: Voice<'_>) -> Reply {
        let Self { subject, comment, headline, mut lines, results, remarks, is_hidden, .. } = self.shortened();
        let mut first = Vec::with_capacity(lines.first().map_or(0, Vec::len) + 6);
        let subject = subject.filter(|subject| Some(subject.as_str()) != voice.player);
        let names = voice.player.into_iter().chain(subject.as_deref()).map(|each| vec![name(each)]);
        let mut comment = comment.as_deref().map(aside);
        comment.iter_mut().filter(|_| is_hidden).for_each(spoilers::hide);
        for parts in names.chain(comment) {
            first.extend((!first.is_empty()).then(|| plain(", ")));
            first.extend(parts);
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
            (None, _) => first.append(&mut lines.remove(0)),
        }
        add_remarks(&mut first, &remarks, is_hidden, voice);
        lines.splice(..0, (!first.is_empty()).then_some(first));
        voice.assemble(lines, brief)
    }

    /// Several rolls of one message, each with its own label and remarks.
    pub fn together(rolls: Vec<Self>, voice: Voice<'_>) -> Self {
        let is_alone = rolls.len() == 1;
        let mut rolls = rolls.into_iter().map(|roll| if is_alone { roll } else { roll.shortened() }).peekable();
        let first = rolls.next_if(|first| is_alone || (first.lines.len() == 1 && first.headline.is_none()));
        let mut whole = first.unwrap_or_default();
        for mut roll in rolls {
            let mut label = roll.label(voice);
            let mut lines =
                if roll.lines.is_empty() { vec![roll.results.clone()] } else { std::mem::take(&mut roll.lines) };
            // A comment that would head several lines was typed after the last of them.
            let index = if roll.headline.is_some() { lines.len() - 1 } else { 0 };
            lines[index].splice(..0, label.iter().cloned());
            add_remarks(&mut lines[index], &roll.remarks, roll.is_hidden, voice);
            whole.lines.append(&mut lines);
            whole.results.extend((!whole.results.is_empty()).then(|| plain("; ")));
            whole.results.append(&mut label);
            whole.results.append(&mut roll.results);
            whole.totals.append(&mut roll.totals);
            whole.subject = whole.subject.or(roll.subject);
            whole.thrown = roll.thrown.or(whole.thrown);
            whole.source = roll.source;
            whole.is_hidden |= roll.is_hidden;
        }
        whole
    }

    fn shortened(self) -> Self {
        if self.is_short {
            Self { headline: None, lines: vec![self.results.clone()], is_short: false, ..self }
        } else {
            self
        }
    }

    /// Its comment and a colon, to stand before its line among those of other rolls.
    pub fn label(&self, voice: Voice<'_>) -> Line {
        let mut label: Line =
            self.comment.iter().flat_map(|text| [aside(text), vec![voice.colon()]].concat()).collect();
        if self.is_hidden {
            spoilers::hide(&mut label);
        }
        label
    }

    /// The same, in a spoiler.
    pub fn hidden(mut self) -> Self {
        self.lines.iter_mut().chain(&mut self.headline).chain([&mut self.results]).for_each(spoilers::hide);
        Self { is_hidden: true, ..self }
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
        if self.lines.is_empty() || self.is_short { self.results.clone() } else { self.lines.join(&plain("; ")) }
    }

    /// One short line of text, for the history.
    pub fn summary(&self) -> String {
        let mut text = String::new();
        for heading in self.subject.iter().chain(&self.comment) {
            text.extend([&cut(&spoilers::left_out(heading), 40), ": "]);
        }
        let start = text.len();
        let mut lines = self.headline.iter().chain(&self.lines).filter(|line| !line.is_empty()).enumerate();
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

pub fn add_remarks(line: &mut Line, remarks: &[Phrase], is_hidden: bool, voice: Voice<'_>) {
    for remark in remarks {
        let is_spaced = matches!(line.last(), Some(Part::Whole(span)) if span.text.ends_with(' '));
        let mut words =
            [vec![plain(if is_spaced { "(" } else { " (" })], voice.words(remark), vec![plain(")")]].concat();
        if is_hidden {
            spoilers::hide(&mut words);
        }
        line.append(&mut words);
    }
}

/// Adds a line as plain text, until `out` has more than `most` bytes, and tells whether all of it fitted.
fn write(out: &mut String, line: &Line, most: usize) -> bool {
    let push = |out: &mut String, span: &Span| {
        let mark = if span.style == Style::Struck { "~" } else { "" };
        out.extend([mark, if span.spoiler { spoilers::LEFT_OUT } else { &span.text }, mark]);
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
