//! Rolls inside a sentence: `I swing [[1d20+5]] for [[2d6+3]]`.

use std::ops::Range;

use dicegate_adapters::{Line, Part, Span, Style};
use dicegate_engine::text::{self, SPOILER_BARS};
use dicegate_engine::{Budget, Certainty, Dialect, Limit, Plan, Planned, Prefix, Problem, Request, TypedRoll};
use futures_util::future::BoxFuture;

use super::{Dice, HeardRoll, planning, post, publish, roll_with, show};
use crate::command::{Again, Answer, Context, Shape, action, certain_roll};
use crate::reply::{Refusal, Shown, Voice, add_remarks, cut, list, plain, spoilers};
use crate::words::phrase;

/// A message that starts with one of these is another bot's, or a quotation.
const NOT_FOR_US: &str = "`\\/!>-#:;.,?%\"'&=§°£€¤µ";
const EMPHASIS: [char; 4] = ['*', '_', '~', ' '];
/// A longer text, or one of several lines, is a post, and is not repeated.
const LONGEST_SENTENCE: usize = 300;

/// A text with rolls in it.
pub struct Sentence {
    text: String,
    rolls: Vec<(Range<usize>, Plan)>,
}

/// What a message with no prefix rolls, in a channel that has asked for that.
pub enum Found {
    Sentence(Sentence),
    /// A message that starts with its roll.
    Direct(HeardRoll),
}

impl Found {
    pub async fn in_text(context: &Context, text: &str) -> Result<Option<Self>, Refusal> {
        if context.check_length().is_err() {
            return Ok(None);
        }
        let mut sentence = Sentence::read(context, text).await?;
        let start = text.trim_matches(EMPHASIS);
        if sentence.rolls.is_empty()
            && context.options.dialect.is_some_and(Dialect::needs_no_prefix)
            && !start.starts_with(|c| NOT_FOR_US.contains(c))
            && !start.starts_with("https://")
        {
            if context.options.dialect.is_some_and(|dialect| dialect.starts_roll(start.trim_start_matches('|')))
                && let Some(roll) = HeardRoll::if_readable(context, TypedRoll::new(start, Prefix::BangR)).await
            {
                return Ok(Some(Self::Direct(roll)));
            }
            // In single brackets, what cannot be read is somebody's aside.
            for (range, inside) in bracketed(&sentence.text, 1).take(context.config.limits.repeats as usize) {
                match meant(context, &inside, Certainty::Aside).await {
                    Ok(Some(plan)) => sentence.rolls.push((range, plan)),
                    Err(refusal) if refusal.limit() == Some(Limit::Work) => return Err(refusal),
                    Ok(None) | Err(_) => {}
                }
            }
        }
        Ok((!sentence.rolls.is_empty()).then_some(Self::Sentence(sentence)))
    }

    pub async fn answer(self, context: &Context) -> Answer {
        match self {
            Self::Direct(roll) => roll.answer(context).await,
            Self::Sentence(sentence) => {
                let (shown, dice) =
                    roll_with(context, |dice, budget| sentence.play(dice, budget, context.voice())).await?;
                let text = sentence.text.clone();
                let action = action(move |context| again(context, text.clone()));
                publish(
                    &context.remembering(Again { action, message: sentence.text, shape: Shape::Sentence }),
                    shown,
                    &dice,
                )
                .await
            }
        }
    }
}

impl Sentence {
    /// What is in double brackets and nothing like a roll, such as a wiki's link, stays text.
    pub async fn read(context: &Context, text: &str) -> Result<Self, Refusal> {
        let text = &*text.replace('［', "[").replace('］', "]");
        let mut rolls = Vec::new();
        let most = context.config.limits.repeats;
        for (count, (range, inside)) in bracketed(text, 2).enumerate() {
            if count as u64 == most {
                return Err(Problem::Limit { limit: Limit::Repeats, most }.into());
            }
            rolls.extend(meant(context, &inside, Certainty::Overheard).await?.map(|plan| (range, plan)));
            let most = context.config.limits.expanded_characters;
            if rolls.iter().map(|(_, plan)| plan.text().chars().count() as u64).sum::<u64>() > most {
                return Err(Problem::Limit { limit: Limit::ExpandedCharacters, most }.into());
            }
        }
        Ok(Self { text: text.to_owned(), rolls })
    }

    /// The sentence with each result in its place, over a line for each roll.
    pub fn play(&self, dice: &mut Dice, budget: &mut Budget, voice: Voice<'_>) -> Result<Shown, Refusal> {
        let mut whole = Shown::default();
        let mut headline = Line::new();
        let mut done = 0;
        for (range, plan) in &self.rolls {
            let shown = show(plan, dice, budget, voice)?.among_many();
            headline.extend(self.words(done..range.start));
            headline.extend(shown.results.iter().cloned());
            let mut line = [shown.label(voice), shown.in_one_line()].concat();
            add_remarks(&mut line, &shown.remarks, shown.is_hidden, voice);
            // The sentence has its result already.
            whole.lines.extend((!shown.is_short || !shown.remarks.is_empty() || self.is_a_post()).then_some(line));
            whole.is_hidden |= shown.is_hidden;
            whole.totals.extend(shown.totals);
            whole.source = shown.source;
            done = range.end;
        }
        headline.extend(self.words(done..self.text.len()));
        let is_a_post = self.is_a_post();
        let mut totals = vec![list(whole.totals.iter().map(|total| vec![Span::new(total.to_string(), Style::Strong)]))];
        if whole.is_hidden {
            spoilers::hide(&mut totals);
        }
        whole.results = match self.rolls.len() {
            _ if is_a_post => totals,
            0..=2 => headline.clone(),
            _ => [vec![plain(cut(&spoilers::left_out(&self.text), 60)), plain(" → ")], totals].concat(),
        };
        Ok(Shown { headline: (!is_a_post).then_some(headline), ..whole })
    }

    fn is_a_post(&self) -> bool {
        !self.rolls.is_empty() && (self.text.trim().contains('\n') || self.text.chars().count() > LONGEST_SENTENCE)
    }

    /// A stretch of its text, which may start or end within a spoiler.
    fn words(&self, stretch: Range<usize>) -> Line {
        let bars = |at| if is_in_a_spoiler(&self.text, at) { SPOILER_BARS } else { "" };
        let text = [bars(stretch.start), &self.text[stretch.clone()], bars(stretch.end)].concat();
        spoilers::with_spoilers(Span::plain(text)).into_iter().map(Part::Text).collect()
    }
}

async fn meant(context: &Context, text: &str, certainty: Certainty) -> Result<Option<Plan>, Refusal> {
    // Foundry writes `[[/r 1d20]]`.
    let is_hidden = text.starts_with(SPOILER_BARS);
    let open = if is_hidden { text.trim_matches('|') } else { text };
    let mut roll = if open.starts_with('/') { certain_roll(open) } else { TypedRoll::new(open, Prefix::BangR) };
    if is_hidden {
        roll = roll.in_a_spoiler();
    }
    let request = Request::Typed(TypedRoll { certainty, ..roll });
    match planning::start(context, &request).await? {
        Planned::NotARoll => Ok(None),
        planned => planning::finish(context, &request, planned).await.map(Some),
    }
}

/// Reads a message anew, since its macros and the sheet may have changed.
pub(super) fn again(context: &Context, text: String) -> BoxFuture<'_, Answer> {
    Box::pin(async move {
        let found = Found::in_text(context, &text).await?;
        found.ok_or_else(|| phrase!("again-nothing"))?.answer(context).await
    })
}

fn is_in_a_spoiler(text: &str, at: usize) -> bool {
    text::spoilers(text).any(|spoiler| spoiler.start < at && at < spoiler.end)
}

/// Each stretch of the author's own lines in one or two square brackets: its range, and what is inside. That is
/// between bars if the stretch is in a spoiler.
fn bracketed(text: &str, brackets: usize) -> impl Iterator<Item = (Range<usize>, String)> {
    let own: Vec<_> = post::own_lines(text).collect();
    let is_own = move |(range, _): &(Range<usize>, &str)| own.iter().any(|line| line.contains(&range.start));
    outside_code(text, brackets).filter(is_own).map(|(range, inside)| {
        let bars = if is_in_a_spoiler(text, range.start) { SPOILER_BARS } else { "" };
        (range, [bars, inside, bars].concat())
    })
}

fn outside_code(text: &str, brackets: usize) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut characters = text.char_indices();
    let mut in_code = false;
    std::iter::from_fn(move || {
        loop {
            let (start, first) = characters.next()?;
            in_code ^= first == '`';
            if in_code || !text[start..].starts_with(&"[["[..brackets]) {
                continue;
            }
            let mut depth = 1_usize;
            let (end, _) = characters.find(|(_, c)| {
                depth = depth + usize::from(*c == '[') - usize::from(*c == ']');
                depth == 0
            })?;
            if text[..=end].ends_with(&"]]"[..brackets]) {
                return Some((start..end + 1, &text[start + brackets..end + 1 - brackets]));
            }
        }
    })
}
