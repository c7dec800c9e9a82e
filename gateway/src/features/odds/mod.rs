//! `!odds`: the odds of a roll of any kind, or of two compared, in words, as a chart of text, and as a picture.

mod bars;
mod picture;
mod wording;

use dicegate_adapters::File;
use dicegate_engine::odds::{Distribution, Method};
use dicegate_engine::text::{Scanner, without_full_stop};
use dicegate_engine::words::{Phrase, Worded};
use dicegate_engine::{Budget, Expanded, Fair, Limit, Plan, Prefix, Request, Start, TypedRoll};

pub use bars::Bars;
pub use wording::reply;

use super::rolls::{self, any_roll, suggest};
use crate::command::argument::Rest;
use crate::command::text::first_word;
use crate::command::{Answer, Command, Context, Feature, form};
use crate::reply::{Refusal, cut};
use crate::words::{is_typed, phrase};
use crate::work;

pub static FEATURE: Feature = Feature { commands: &[&ODDS], records: &[] };

static ODDS: Command = Command::new("odds", &[form!("", odds(roll: Rest [suggest], prefix: Prefix)).open()]);

/// The most words `vs` that are tried as the one between two rolls.
const MOST_SPLITS: usize = 4;

async fn odds(context: &Context, text: String, prefix: Prefix) -> Answer {
    let mut plans = Vec::new();
    for side in sides(&text, prefix, |roll| async move { rolls::expand(context, &roll).await }).await? {
        plans.push(rolls::plan(context, &side).await?);
    }
    let voice = context.voice();
    let mut budget = context.budget().clone();
    let answer = async {
        let reports = Report::of_each(&plans, &mut budget)?;
        let mut reply = reply(&reports, voice)?;
        let picture =
            context.message.responder.takes_files().then(|| picture::picture(&reports, voice.language)).flatten();
        reply.file = picture.map(|bytes| File { name: "odds.png".into(), bytes });
        Ok(reply)
    };
    work::ODDS.run_aside(answer).await
}

/// The roll that a text asks about, or the two of `A vs B`. Macros decide what is a roll, so `expand` applies them.
pub async fn sides<F: Future<Output = Result<Expanded, Refusal>>>(
    text: &str,
    prefix: Prefix,
    expand: impl Fn(TypedRoll) -> F,
) -> Result<Vec<Request>, Refusal> {
    for (first, second) in splits(text) {
        let (word, number) = first_word(second);
        let second = if word == "dc" { number.trim() } else { second };
        let is_a_game = expand(TypedRoll::new(first, prefix)).await?.is_a_game;
        let other = expand(TypedRoll::new(second, prefix)).await?;
        let request = any_roll(second, prefix)?;
        let is_roll = Start::of(&other.text) == Start::Dice || other.is_a_game || matches!(request, Request::Sheet(_));
        // After a game, `vs 15` is its own option.
        if is_roll || (!is_a_game && without_full_stop(&other.text).parse::<f64>().is_ok()) {
            if splits(second).iter().any(|(_, third)| Start::of(third) == Start::Dice) {
                return Err(phrase!("odds-only-two").into());
            }
            return Ok(vec![any_roll(first, prefix)?, request]);
        }
    }
    Ok(vec![any_roll(text, prefix)?])
}

/// Each way to read a text as `A vs B`, outside a marked comment or a sentence.
fn splits(text: &str) -> Vec<(&str, &str)> {
    let words = Scanner::for_arguments().words(text).into_iter().skip(1);
    let between = words.filter(|word| is_typed("typed-versus", &first_word(&text[word.clone()]).0));
    between.take(MOST_SPLITS).map(|word| (text[..word.start].trim(), text[word.end..].trim())).collect()
}

pub struct Report {
    /// What was rolled.
    pub text: String,
    /// The dialect that read it, where that was a guess and may matter.
    pub guessed: Option<&'static str>,
    pub method: Method,
    pub totals: Vec<Distribution>,
    /// The chance of each sentence, or of each of a game's verdicts.
    pub sayings: Vec<(Phrase, f64)>,
    /// Those are a game's verdicts, which say more than success and failure do.
    pub has_degrees: bool,
    /// The chance that it cannot be rolled to its end, and one reason.
    pub failure: Option<(f64, Phrase)>,
}

impl Report {
    /// One for each roll of a command, which get equal shares of its budget. It may take seconds.
    pub fn of_each(plans: &[Plan], budget: &mut Budget) -> Result<Vec<Self>, Refusal> {
        let share = budget.left(Limit::OddsWork) / plans.len().max(1) as u64;
        plans.iter().map(|plan| budget.at_most(Limit::OddsWork, share, |budget| Self::of(plan, budget))).collect()
    }

    fn of(plan: &Plan, budget: &mut Budget) -> Result<Self, Refusal> {
        let odds = plan.odds(&mut Fair::from_system(), budget)?;
        let texts = odds.texts().iter().map(|(text, chance)| (Phrase::text(text), *chance));
        let matters = plan.game().is_none() && plan.heading().contains(['<', '>', '=']);
        Ok(Self {
            text: plan.heading().to_owned(),
            guessed: plan.guessed_dialect().filter(|_| matters).map(|dialect| dialect.title()),
            method: odds.method(),
            totals: odds.totals().to_vec(),
            sayings: texts.chain(odds.game_verdicts().iter().chain(odds.besides()).cloned()).collect(),
            has_degrees: odds.game_verdicts().len() > 2,
            failure: odds.failure().map(|(chance, error)| (chance, error.phrase())),
        })
    }

    /// The total that a comparison or a picture is about: the last.
    pub fn main(&self) -> Option<&Distribution> {
        self.totals.last()
    }

    pub fn title(&self) -> String {
        cut(&self.text, 60)
    }
}
