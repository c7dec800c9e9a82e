//! Lays out a roll of any kind: every die, and the total or the sentence.

use dicegate_adapters::{Line, Part, Span, Style};
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Critical, Dialect, Die, Number, Outcome, Piece, Plan, Style as DiceStyle, Tally};

use super::{Shown, Voice, cut, list, plain, quoted, strong};
use crate::words::phrase;

/// No platform shows more than these, so no more is prepared.
const MOST_DICE: usize = 10_000;
const MOST_PIECES: usize = 20_000;
const MOST_SENTENCE_CHARACTERS: usize = 20_000;
const MOST_REROLLS: usize = 10;
const LONGEST_WHOLE_VERDICT: usize = 30;

/// What DiceParser's bot replaces by the player's name.
const PLAYER: &str = "$user";

const GREEN: Style = Style::Coloured([0, 150, 60]);
pub const RED: Style = Style::Coloured([220, 40, 40]);

impl Shown {
    pub fn of(plan: &Plan, outcome: Outcome<'_>, voice: Voice<'_>) -> Self {
        let each = plan.rolls().zip(outcome.into_each()).map(|(plan, outcome)| Self::of_one(plan, outcome, voice));
        let is_one_of_many = plan.rolls().nth(1).is_some();
        let shown =
            Self::together(each.map(|shown| if is_one_of_many { shown.among_many() } else { shown }).collect(), voice);
        let shown = Self { subject: plan.character().map(str::to_owned), ..shown };
        if plan.is_in_a_spoiler() { shown.hidden() } else { shown }
    }

    fn of_one(plan: &Plan, mut outcome: Outcome<'_>, voice: Voice<'_>) -> Self {
        let style = plan.style(voice.style);
        let bonus = outcome.bonus();
        let thrown = plan.thrown(&outcome);
        if style == DiceStyle::Sorted {
            outcome.sort_dice();
        }
        let outcome = &outcome;
        let with_name =
            |text: &str| voice.player.map_or_else(|| text.to_owned(), |name| text.replace(PLAYER, &cut(name, 64)));
        let sentence = outcome.text().map(|text| with_name(&cut(text, MOST_SENTENCE_CHARACTERS)));
        let layout = Layout { plan, outcome, voice };
        let labels = plan.name().map(str::to_owned).into_iter().chain(plan.comment().map(with_name));
        let comment = labels.reduce(|name, comment| format!("{name}, {comment}"));
        let workings = layout.workings();
        let is_heading =
            comment.is_some() && plan.game().is_none() && workings.as_ref().is_some_and(|lines| lines.len() > 1);
        let is_short = style == DiceStyle::Short;
        let unshown = is_short.then(|| layout.left_unsaid()).into_iter().flatten();
        Self {
            subject: None,
            comment,
            headline: is_heading.then(Line::new),
            lines: workings.map(|lines| with_sentence(lines, sentence.as_deref())).unwrap_or_default(),
            results: layout.results(sentence.as_deref()),
            remarks: unshown.chain(plan.notices()).chain(plan.is_reroll().then(|| phrase!("reply-reroll"))).collect(),
            totals: outcome.totals().collect(),
            bonus,
            source: plan.dialect().filter(|_| plan.game().is_none()).map_or("system", Dialect::name),
            thrown,
            is_hidden: false,
            is_short,
        }
    }
}

/// The sentence comes first.
fn with_sentence(workings: Vec<Line>, sentence: Option<&str>) -> Vec<Line> {
    let lines = sentence.into_iter().flat_map(str::lines).map(|text| vec![strong(text)]);
    let lines: Vec<_> = lines.chain(workings).collect();
    if lines.is_empty() { vec![Line::new()] } else { lines }
}

struct Layout<'a> {
    plan: &'a Plan,
    outcome: &'a Outcome<'a>,
    voice: Voice<'a>,
}

impl Layout<'_> {
    fn results(&self, sentence: Option<&str>) -> Line {
        let of_the_game = self.outcome.game_verdict();
        let item = |(total, verdict): (Number, Option<&Phrase>)| {
            let verdict = verdict
                .filter(|_| of_the_game.is_none())
                .map(|verdict| Span::plain(format!(" {}", self.voice.say(verdict))));
            [Span::new(total.to_string(), Style::Strong)].into_iter().chain(verdict).collect()
        };
        let results = match sentence {
            Some(text) => strong(text.replace('\n', " / ")),
            None => list(self.outcome.totals().zip(self.outcome.verdict_words()).map(item)),
        };
        let verdict = of_the_game.into_iter().flat_map(|verdict| [self.voice.colon(), strong(self.voice.say(verdict))]);
        [results].into_iter().chain(verdict).collect()
    }

    /// What the workings say of how a roll was read, which a reply without them must still say.
    fn left_unsaid(&self) -> Vec<Phrase> {
        let Some(dialect) = self.plan.guessed_dialect() else { return Vec::new() };
        let counts = self.outcome.lines().flatten().any(|piece| matches!(piece, Piece::Tallies(_)));
        let sums = self
            .outcome
            .sum_verdicts()
            .map(|(sum, verdict)| phrase!("reply-short-sum", sum, verdict = verdict.phrase()));
        counts.then(|| phrase!("reply-short-count", dialect = dialect.title())).into_iter().chain(sums).collect()
    }

    /// A line for each roll, unless they are too long for any platform.
    fn workings(&self) -> Option<Vec<Line>> {
        let mut pieces = 0;
        let lines = self.outcome.lines().map(|line| {
            pieces += line.len();
            (pieces <= MOST_PIECES).then_some(line)
        });
        let mut lines: Vec<_> = lines.collect::<Option<_>>()?;
        let has_dice = |line: &Vec<Piece<'_>>| line.iter().any(|piece| matches!(piece, Piece::Dice(_)));
        if self.plan.flags().hides_total && lines.iter().any(has_dice) {
            lines.retain(has_dice);
            for line in &mut lines {
                line.truncate(line.iter().take_while(|piece| !matches!(piece, Piece::Glue(" = "))).count());
            }
        }
        let pools =
            lines.iter().flatten().filter_map(|piece| if let Piece::Dice(dice) = piece { Some(*dice) } else { None });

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
            Piece::Verdict(words) => {
                // A name that somebody gave may be of any length.
                let words = self.voice.say(words);
                line.push(if words.len() > LONGEST_WHOLE_VERDICT { strong(words) } else { whole(words) });
            }
            Piece::Notation(_) | Piece::Glue(_) | Piece::Value(_) => line.push(quoted(piece.say(self.voice.language))),
            Piece::Colon | Piece::Name(_) | Piece::Constant(_) => line.push(plain(piece.say(self.voice.language))),
        }
    }

    /// What was counted and, where the player did not choose the dialect, by whose rule.
    fn counted(&self, tallies: &[Tally]) -> String {
        let rule = self.plan.guessed_dialect().map(|dialect| phrase!("reply-as-in", dialect = dialect.title()));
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
    let text = die.say(voice.language);
    spans.push(Span::new(if text.len() > 120 { cut(&text, 120) } else { text }, style));
    spans
}
