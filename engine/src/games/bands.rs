//! A game that is an ordinary roll, and a verdict for each band of its total.

use std::sync::Arc;

use super::{Definition, Game, GameRoll, Play, Test};
use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::draw::Draw;
use crate::error::{Refused, Result};
use crate::number::Number;
use crate::odds::Odds;
use crate::reader::{Reader, Roll};
use crate::roll::Roller;
use crate::roll::outcome::{GameResult, Results};
use crate::text::plain::PlainText;
use crate::text::{Known, Options};
use crate::words::{Phrase, phrase};

/// Stands in the roll for the number that the player gives.
const NUMBER: &str = "{n}";

/// The totals that get one verdict.
#[derive(Clone, Debug)]
pub struct Band {
    /// The lowest total that fits.
    pub from: Option<i64>,
    /// The highest.
    pub to: Option<i64>,
    /// What to say.
    pub verdict: Phrase,
}

struct Banded {
    name: String,
    title: String,
    usage: String,
    roll: String,
    dialect: Option<Dialect>,
    bands: Arc<Bands>,
}

#[derive(Debug)]
struct Bands(Vec<Band>);

impl Game {
    /// A game that makes `roll`, and judges its last total by the first band that fits. `{n}` in the
    /// roll stands for a number that the player gives.
    pub fn with_bands(name: &str, title: &str, roll: &str, dialect: Option<Dialect>, bands: Vec<Band>) -> Self {
        let name = name.to_lowercase();
        let usage = format!("{name}{} [MOD]", if roll.contains(NUMBER) { " N" } else { "" });
        Self(Arc::new(Banded {
            name,
            title: title.into(),
            usage,
            roll: roll.into(),
            dialect,
            bands: Arc::new(Bands(bands)),
        }))
    }

    /// A roll for [`with_bands`](Self::with_bands), with a number in it, to try out a game before it is offered.
    pub fn sample(roll: &str) -> String {
        roll.replace(NUMBER, "2")
    }
}

impl Options for Banded {
    fn option_at(&self, _: &str) -> Option<Known> {
        None
    }
}

impl Definition for Banded {
    fn name(&self) -> &str {
        &self.name
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn usage(&self) -> &str {
        &self.usage
    }

    fn takes_a_number(&self) -> bool {
        self.roll.contains(NUMBER)
    }

    fn help(&self) -> Phrase {
        let each = self.bands.0.iter().map(|band| {
            let bounds = [band.from, band.to].map(|bound| bound.map(|bound| bound.to_string()).unwrap_or_default());
            Phrase::joined([Phrase::text(bounds.join("…")), band.verdict.clone()], " ")
        });
        phrase!("game-help-bands", roll = &self.roll, verdicts = Phrase::joined(each, ", "))
    }

    fn read(&self, game: &Game, text: &str, reader: Reader) -> std::result::Result<GameRoll, Refused> {
        let plain = PlainText::new(text);
        let mut rest = plain.text.trim_start().trim_start_matches(char::is_alphanumeric).trim_start();
        let mut roll = self.roll.clone();
        if self.takes_a_number() {
            let (number, after) =
                rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"+-.".contains(c)).unwrap_or(rest.len()));
            let number = sum(number).ok_or_else(|| phrase!("game-usage", usage = self.usage()))?;
            roll = roll.replace(NUMBER, &if number < 0 { format!("({number})") } else { number.to_string() });
            rest = after.trim_start();
        }
        let joint = match rest.chars().next() {
            Some('0'..='9') => "+",
            Some(',' | ':') => "",
            _ => " ",
        };
        let as_typed = &text[plain.offsets.original(plain.text.len() - rest.len())..];
        let text = format!("{roll}{joint}{as_typed}").trim_end().to_owned();
        // Whatever the game's dialect, a comment may follow as it does under `auto`.
        let reader = Reader::default().prefer(self.dialect).limits(*reader.own_limits());
        let roll = reader.read(&text).map_err(Refused::in_text(&text))?;
        let play = Play { game: game.clone(), test: self.bands.clone(), heading: roll.heading(), is_reroll: false };
        Ok(GameRoll { play, roll, text })
    }
}

/// `3`, or `3+2-1`.
fn sum(text: &str) -> Option<i64> {
    let signed = text.replace('-', "+-");
    signed.trim_start_matches('+').split('+').map(|term| term.parse::<i32>().ok().map(i64::from)).sum()
}

impl Bands {
    fn index_of(&self, total: Number) -> Option<usize> {
        let fits = |band: &Band| {
            band.from.is_none_or(|from| total >= from.into()) && band.to.is_none_or(|to| total <= to.into())
        };
        self.0.iter().position(fits)
    }
}

impl Test for Bands {
    fn has_own_dice(&self) -> bool {
        false
    }

    fn roll(&self, _: &Play, roll: &Roll, roller: Roller<'_>) -> Result<Results> {
        let results = roller.run(roll.program())?;
        let last = results.lines.iter().filter(|row| row.counts).flat_map(|row| &row.totals).next_back();
        let verdict = last.and_then(|total| self.index_of(*total)).map(|index| self.0[index].verdict.clone());
        Ok(Results { game: Some(GameResult { working: None, verdict }), ..results })
    }

    fn odds(&self, _: &Play, roll: &Roll, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds> {
        let odds = roll.odds_within(source, budget)?;
        let chance =
            |index| odds.totals.last().map_or(0.0, |total| total.chance(|total| self.index_of(total) == index));
        let each = self.0.iter().enumerate().map(|(index, band)| (band.verdict.clone(), chance(Some(index))));
        let verdicts =
            each.chain([(phrase!("game-odds-no-band"), chance(None))]).filter(|(_, chance)| *chance > 0.0).collect();
        Ok(Odds { verdicts, texts: Vec::new(), ..odds })
    }
}
