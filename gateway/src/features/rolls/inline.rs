//! Rolls inside a sentence: `I swing [[1d20+5]] for [[2d6+3]]`.

use std::ops::Range;

use dicegate_adapters::{Line, Part, Span, Style};
use dicegate_engine::{Budget, Certainty, Dialect, Limit, Plan, Planned, Prefix, Problem, Request, Start, TypedRoll};
use futures_util::future::BoxFuture;

use super::{Dice, HeardRoll, planning, publish, roll_with, show};
use crate::command::{Again, Answer, Context, action, certain_roll};
use crate::reply::{Refusal, Shown, Voice, cut, list, plain, quoted};
use crate::words::phrase;

/// Dicelette leaves alone a message that starts with one of these, as another bot's or a quotation.
const NOT_FOR_DICELETTE: &str = "`\\/!>-#:;.,?%\"'&=§°£€¤µ";
const EMPHASIS: [char; 5] = ['*', '_', '~', '|', ' '];

/// A text with rolls in it.
pub struct Sentence {
    text: String,
    rolls: Vec<(Range<usize>, Plan)>,
}

/// What a message with no prefix rolls, in a channel that has asked for that.
pub enum Found {
    Sentence(Sentence),
    /// Dicelette's message that starts with its roll.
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
            && !start.starts_with(|c| NOT_FOR_DICELETTE.contains(c))
            && !start.starts_with("https://")
        {
            if Start::of(start) == Start::Dice
                && let Some(roll) = HeardRoll::if_readable(context, TypedRoll::new(start, Prefix::BangR)).await
            {
                return Ok(Some(Self::Direct(roll)));
            }
            // In single brackets, what cannot be read is somebody's aside.
            for (range, inside) in bracketed(&sentence.text, 1).take(context.config.limits.repeats as usize) {
                match meant(context, inside, Certainty::Aside).await {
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
                publish(&context.remembering(Again { action, message: sentence.text, has_button: false }), shown, &dice)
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
            rolls.extend(meant(context, inside, Certainty::Overheard).await?.map(|plan| (range, plan)));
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
            headline.push(quoted(&self.text[done..range.start]));
            headline.extend(shown.results.iter().cloned());
            let comment =
                shown.comment.iter().flat_map(|text| [Part::Text(Span::new(text, Style::Aside)), voice.colon()]);
            whole.lines.push(comment.chain(shown.in_one_line()).collect());
            whole.totals.extend(shown.totals);
            whole.source = shown.source;
            done = range.end;
        }
        headline.push(quoted(&self.text[done..]));
        let totals = list(whole.totals.iter().map(|total| vec![Span::new(total.to_string(), Style::Strong)]));
        whole.results = if self.rolls.len() <= 2 {
            headline.clone()
        } else {
            vec![quoted(cut(&self.text, 60)), plain(" → "), totals]
        };
        Ok(Shown { headline: Some(headline), ..whole })
    }
}

async fn meant(context: &Context, text: &str, certainty: Certainty) -> Result<Option<Plan>, Refusal> {
    // Foundry writes `[[/r 1d20]]`.
    let roll = if text.starts_with('/') { certain_roll(text) } else { TypedRoll::new(text, Prefix::BangR) };
    let request = Request::Typed(TypedRoll { certainty, ..roll });
    match planning::start(context, &request).await? {
        Planned::NotARoll => Ok(None),
        planned => planning::finish(context, &request, planned).await.map(Some),
    }
}

/// Reads a message anew, since its macros and the sheet may have changed.
fn again(context: &Context, text: String) -> BoxFuture<'_, Answer> {
    Box::pin(async move {
        let found = Found::in_text(context, &text).await?;
        found.ok_or_else(|| phrase!("again-nothing"))?.answer(context).await
    })
}

/// Each stretch in one or two square brackets, outside code spans: its range, and what is inside.
fn bracketed(text: &str, brackets: usize) -> impl Iterator<Item = (Range<usize>, &str)> {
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
