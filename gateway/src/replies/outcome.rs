//! Lays out a roll in a dialect: every die, and the total or the sentence.

use dicegate_adapters::{Line, Part, Span, Style};
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Critical, Die, Outcome, Piece, Tally, Verdict};

use super::{Shown, Voice, cut, list, plain, quoted, strong};
use crate::words::phrase;

/// No platform shows more than these, so no more is prepared.
pub const MOST_DICE: usize = 10_000;
const MOST_PIECES: usize = 20_000;
const MOST_SENTENCE_CHARACTERS: usize = 20_000;
const MOST_REROLLS: usize = 10;

pub const GREEN: Style = Style::Coloured([0, 150, 60]);
pub const RED: Style = Style::Coloured([220, 40, 40]);

impl Shown {
    pub fn of(outcome: &Outcome<'_>, voice: Voice<'_>) -> Self {
        let sentence = outcome.text().map(|text| cut(text, MOST_SENTENCE_CHARACTERS));
        let (roll, layout) = (outcome.roll(), Layout { outcome, voice });
        let mut fallen = 0.0;
        let workings = layout.workings(&mut fallen);
        Self {
            bonus: outcome.totals().next().map_or(0.0, |total| total.to_f64() - fallen),
            comment: roll.comment().map(str::to_owned),
            results: vec![layout.results(sentence.as_deref())],
            lines: workings.map(|lines| with_sentence(lines, sentence.as_deref())).unwrap_or_default(),
            remarks: roll.notices().iter().map(Worded::phrase).collect(),
            totals: outcome.totals().collect(),
            source: roll.dialect().name(),
            ..Self::default()
        }
    }
}

fn with_sentence(mut lines: Vec<Line>, sentence: Option<&str>) -> Vec<Line> {
    match (&mut lines[..], sentence) {
        ([only], Some(text)) if !text.is_empty() && !text.contains('\n') => only.extend([plain(" → "), strong(text)]),
        _ => lines.extend(sentence.iter().flat_map(|text| text.lines()).map(|text| vec![strong(text)])),
    }
    if lines.is_empty() { vec![Line::new()] } else { lines }
}

struct Layout<'a> {
    outcome: &'a Outcome<'a>,
    voice: Voice<'a>,
}

impl Layout<'_> {
    fn results(&self, sentence: Option<&str>) -> Part {
        let item = |((total, verdict), named): ((_, Option<Verdict>), Option<&str>)| {
            let verdict = named.map(str::to_owned).or_else(|| verdict.map(|verdict| self.voice.say(&verdict.phrase())));
            let verdict = verdict.map(|verdict| Span::plain(format!(" {verdict}")));
            [Span::new(format!("{total}"), Style::Strong)].into_iter().chain(verdict).collect()
        };
        match sentence {
            Some(text) => strong(text.replace('\n', " / ")),
            None => {
                list(self.outcome.totals().zip(self.outcome.verdicts()).zip(self.outcome.custom_criticals()).map(item))
            }
        }
    }

    /// A line for each roll, unless they are too long for any platform. It adds the kept dice to `fallen`.
    fn workings(&self, fallen: &mut f64) -> Option<Vec<Line>> {
        let mut pieces = 0;
        let lines = self.outcome.lines().map(|line| {
            pieces += line.len();
            (pieces <= MOST_PIECES).then_some(line)
        });
        let lines: Vec<_> = lines.collect::<Option<_>>()?;
        let pools =
            lines.iter().flatten().filter_map(|piece| if let Piece::Dice(dice) = piece { Some(*dice) } else { None });
        *fallen += pools.clone().flatten().filter(|die| die.is_kept()).map(|die| die.value().to_f64()).sum::<f64>();
        let room = MOST_DICE.div_ceil(pools.count().max(1));
        let line = |pieces: &Vec<Piece<'_>>| {
            let mut line = Line::with_capacity(pieces.len() + 8);
            pieces.iter().for_each(|piece| self.add(piece, room, &mut line));
            line
        };
        Some(lines.iter().map(line).collect())
    }

    fn add(&self, piece: &Piece<'_>, room: usize, line: &mut Line) {
        let whole = |text: String| Part::Whole(Span::new(text, Style::Strong));
        match piece {
            Piece::Dice(dice) => {
                let (shown, omitted) = dice.split_at(dice.len().min(room));
                let items = shown.iter().map(|each| die(each, self.voice)).collect();
                line.extend([plain("["), Part::List { items, omitted: omitted.len() }, plain("]")]);
            }
            Piece::Tallies(tallies) => line.extend([plain("("), quoted(self.counted(tallies)), plain(")")]),
            Piece::Total(total) => line.push(whole(total.to_string())),
            Piece::Verdict(verdict) => line.push(whole(self.voice.say(&verdict.phrase()))),
            Piece::CustomCritical(name) => line.push(strong(*name)),
            Piece::Glue(": ") => line.push(self.voice.colon()),
            Piece::Glue("sum = ") => line.push(plain(format!("{} = ", self.voice.say(&phrase!("reply-sum"))))),
            _ => line.push(quoted(piece.to_string())),
        }
    }

    /// What was counted and, where the player did not choose the dialect, by whose rule.
    fn counted(&self, tallies: &[Tally]) -> String {
        let roll = self.outcome.roll();
        let rule = roll.dialect_was_guessed().then(|| phrase!("reply-as-in", dialect = roll.dialect().title()));
        self.voice.say(&Phrase::joined(tallies.iter().map(Tally::phrase).chain(rule), ", "))
    }
}

fn die(die: &Die, voice: Voice<'_>) -> Vec<Span> {
    let (early, late) = die.rerolled().split_at(die.rerolled().len().saturating_sub(MOST_REROLLS));
    let skipped = (!early.is_empty()).then(|| voice.say(&phrase!("reply-rerolls", count = early.len())));
    let thrown_away = skipped.into_iter().chain(late.iter().map(ToString::to_string));
    let mut spans: Vec<_> = thrown_away.flat_map(|text| [Span::new(text, Style::Struck), Span::plain(" ")]).collect();
    let paint = die.paint().and_then(|paint| csscolorparser::parse(paint).ok()).map(|colour| colour.to_rgba8());
    let style = match (paint, die.critical()) {
        _ if !die.is_kept() => Style::Struck,
        (Some([red, green, blue, _]), _) => Style::Coloured([red, green, blue]),
        (None, Some(Critical::Success)) => GREEN,
        (None, Some(Critical::Failure)) => RED,
        (None, None) => Style::Plain,
    };
    let text = die.to_string();
    spans.push(Span::new(if text.len() > 120 { cut(&text, 120) } else { text }, style));
    spans
}
