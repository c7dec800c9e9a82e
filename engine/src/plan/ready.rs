//! A roll of any kind that is ready.

use super::explanation;
use super::sets;
use super::several::Several;
use super::sum_test::SumTest;
use crate::budget::Budget;
use crate::dialects::Dialect;
use crate::draw::{Draw, Unfinished};
use crate::error::Refused;
use crate::games::{Game, GameRoll, Games, Play, Reroll, Thrown};
use crate::limits::Limit;
use crate::number::Number;
use crate::odds::{Method, Odds};
use crate::reader::{Reader, Roll};
use crate::roll::Roller;
use crate::roll::guide::Supply;
use crate::roll::outcome::{Outcome, Row};
use crate::sheets::{Character, SheetRoll};
use crate::text::{Flags, Style};
use crate::words::{Phrase, Worded, phrase};

/// A plain roll, a sheet's or a game's, which can be rolled any number of times. Others may have been typed
/// after it: then its outcome and its odds are those of all, and what else it tells is of the [first](Self::rolls).
#[derive(Clone, Debug)]
pub struct Plan {
    /// After macros and a sheet's values. Errors point into it.
    text: String,
    heading: String,
    roll: Roll,
    play: Option<Play>,
    name: Option<String>,
    character: Option<String>,
    notices: Vec<Phrase>,
    sum_tests: Vec<SumTest>,
    further: Vec<Self>,
    is_in_a_spoiler: bool,
}

impl Plan {
    /// Reads a text as it stands, with no macros and no sheet: as a game's roll, or else as `reader` does.
    pub fn read(text: &str, games: &Games, reader: Reader) -> Result<Self, Refused> {
        Several { games, reader, is_from_a_macro: false, in_a_dialect: &|text| reader.read(text) }.read(text)
    }

    /// The plan of a reroll, from the dice that it rerolls.
    pub fn reroll(reroll: &Reroll, earlier: &Thrown) -> Result<Self, Refused> {
        reroll.complete(earlier).map(Self::from)
    }

    /// Rolls it, with faces from `source`.
    pub fn roll<'p>(&'p self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Outcome<'p>, Refused> {
        let mut roll = |plan: &'p Self, is_last| {
            let outcome =
                if is_last { plan.roll_one(source, budget) } else { plan.roll_one(&mut Unfinished(source), budget) };
            outcome.map_err(|refused| if self.is_in_a_spoiler { without_the_spoiler(refused) } else { refused })
        };
        let mut outcome = roll(self, self.further.is_empty())?;
        for (plan, number) in self.further.iter().zip(1..) {
            outcome.further.push(roll(plan, number == self.further.len())?);
        }
        Ok(outcome)
    }

    /// Works out its odds. Faces are drawn from `source` only if they have to be simulated.
    pub fn odds(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds, Refused> {
        let share = budget.left(Limit::OddsWork) / (1 + self.further.len() as u64);
        let mut odds_of =
            |plan: &Self| budget.at_most(Limit::OddsWork, share, |budget| plan.odds_of_one(source, budget));
        let mut all = odds_of(self)?;
        for plan in &self.further {
            add_odds(&mut all, odds_of(plan)?, plan.heading());
        }
        Ok(all)
    }

    /// Itself, and each roll that was typed after it.
    pub fn rolls(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.further)
    }

    /// What to keep of one of its outcomes, if its game lets the player reroll those dice.
    pub fn thrown(&self, outcome: &Outcome<'_>) -> Option<Thrown> {
        self.fallen(outcome.game_dice().filter_map(|(_, die)| die.value.whole()))
    }

    /// The same, from the [faces](Thrown::faces) of an outcome that is no longer at hand.
    pub fn fallen(&self, faces: impl IntoIterator<Item = i64>) -> Option<Thrown> {
        Thrown::of(self.play.as_ref()?, &self.roll, faces.into_iter())
    }

    /// The whole text, after macros and a sheet's values.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// All that is rolled, without comments.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// What the player wrote beside the roll.
    pub fn comment(&self) -> Option<&str> {
        self.roll.comment()
    }

    /// The statistic or the saved die that it rolls, or the label that heads it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().or(self.roll.heading.label.as_deref())
    }

    /// What the roll asks of its reply.
    pub fn flags(&self) -> Flags {
        self.roll.heading.flags
    }

    /// Whether any of its rolls is for the player alone.
    pub fn is_private(&self) -> bool {
        self.rolls().any(|each| each.flags().is_private)
    }

    /// How to show its dice: as the roll asks, or else as the player has `chosen`, or else as its own bot does.
    pub fn style(&self, chosen: Option<Style>) -> Style {
        let usual = if self.roll.dialect_was_guessed() { Style::Full } else { self.roll.dialect().style() };
        match self.flags().style.or(chosen).unwrap_or(usual) {
            Style::Sorted if explanation::has_own_order(&self.roll) => Style::Full,
            style => style,
        }
    }

    /// The character whose sheet it uses.
    pub fn character(&self) -> Option<&str> {
        self.character.as_deref()
    }

    /// What the player should know about how it was read.
    pub fn notices(&self) -> impl Iterator<Item = Phrase> {
        self.roll.notices().iter().map(Worded::phrase).chain(self.notices.iter().cloned())
    }

    /// Its game, if it has one.
    pub fn game(&self) -> Option<&Game> {
        self.play.as_ref().map(|play| &play.game)
    }

    /// Whether it was typed between spoiler bars, so that its result belongs between them too.
    pub fn is_in_a_spoiler(&self) -> bool {
        self.is_in_a_spoiler
    }

    /// Whether it rerolls the dice of an earlier roll.
    pub fn is_reroll(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.is_reroll)
    }

    /// The roll, unless it is a game's or one of several.
    pub fn in_a_dialect(&self) -> Option<&Roll> {
        (self.play.is_none() && self.further.is_empty()).then_some(&self.roll)
    }

    /// The dialect that read it, unless it is a game's that throws dice of its own.
    pub fn dialect(&self) -> Option<Dialect> {
        self.play.as_ref().is_none_or(|play| !play.test.has_own_dice()).then(|| self.roll.dialect())
    }

    /// The dialect that read its notation, where the player did not choose that.
    pub fn guessed_dialect(&self) -> Option<Dialect> {
        self.roll.dialect_was_guessed().then(|| self.roll.dialect())
    }

    /// There is a `reader` if its prefix may have chosen the dialect.
    pub(super) fn of(text: &str, roll: Roll, reader: Option<Reader>) -> Self {
        let mut plan = Self::new(text.to_owned(), roll.heading(), roll);
        if plan.roll.dialect_was_guessed() {
            plan.notices = explanation::of(&plan.roll, reader);
            plan.sum_tests = SumTest::all_in(&plan.roll);
        }
        plan
    }

    pub(super) fn in_a_spoiler(self) -> Self {
        Self { is_in_a_spoiler: true, ..self }
    }

    pub(super) fn headed(mut self, flags: Flags, label: Option<String>) -> Self {
        let heading = &mut self.roll.heading;
        heading.flags = flags.with(heading.flags);
        heading.label = label.or(heading.label.take());
        self.is_in_a_spoiler |= flags.is_in_a_spoiler;
        self
    }

    pub(super) fn followed_by(mut self, next: Self) -> Self {
        self.is_in_a_spoiler |= next.is_in_a_spoiler;
        self.text.extend(["; ", &next.text]);
        self.heading.extend(["; ", &next.heading]);
        self.further.push(next);
        self
    }

    pub(super) fn with_criticals_of(mut self, character: &Character<'_>) -> Result<Self, Refused> {
        let further = std::mem::take(&mut self.further).into_iter().map(|plan| plan.with_criticals_of(character));
        self.further = further.collect::<Result<_, _>>()?;
        if self.play.is_some() {
            return Ok(self);
        }
        let SheetRoll { roll, notices, .. } = character.with_template_criticals(self.roll)?;
        self.notices.extend(notices);
        Ok(Self { roll, ..self })
    }

    fn roll_one(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Outcome<'_>, Refused> {
        let roller = Roller::new(Supply::Dice(source), budget);
        let results = match &self.play {
            Some(play) => play.test.roll(play, &self.roll, roller),
            None => roller.run(self.roll.program()),
        };
        let mut outcome = self.roll.outcome(results).map_err(Refused::in_text(&self.text))?;
        self.sum_tests.iter().for_each(|test| test.add_to(&mut outcome.results));
        if let Some(view) = self.flags().sets {
            sets::add_to(&mut outcome.results, view);
        }
        if self.flags().adds_up {
            let sum = Number::checked_sum(outcome.totals());
            outcome.results.lines.extend(sum.map(|sum| Row { totals: vec![sum], ..Row::default() }));
        }
        Ok(outcome)
    }

    fn odds_of_one(&self, source: &mut dyn Draw, budget: &mut Budget) -> Result<Odds, Refused> {
        let odds = match &self.play {
            Some(play) => play.test.odds(play, &self.roll, source, budget),
            None => self.roll.odds_within(source, budget),
        };
        let mut odds = odds.map_err(Refused::in_text(&self.text))?;
        odds.besides.extend(self.sum_tests.iter().filter_map(|test| test.odds(self.roll.notation())));
        Ok(odds)
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    pub(super) fn rolled_by(self, character: Option<&str>) -> Self {
        Self { character: character.map(str::to_owned), ..self }
    }

    fn new(text: String, heading: String, roll: Roll) -> Self {
        Self {
            text,
            heading,
            roll,
            play: None,
            name: None,
            character: None,
            notices: Vec::new(),
            sum_tests: Vec::new(),
            further: Vec::new(),
            is_in_a_spoiler: false,
        }
    }
}

/// A cause may quote the roll, unless it is a limit.
pub(super) fn without_the_spoiler(refused: Refused) -> Refused {
    match refused.problem().limit() {
        Some(_) => Refused::Whole(refused.problem().clone()),
        None => phrase!("reading-spoiler").into(),
    }
}

/// Adds the odds of a later roll, whose verdicts and sentences go under its heading.
fn add_odds(all: &mut Odds, later: Odds, heading: &str) {
    if all.method == Method::Exact || matches!(later.method, Method::Simulated { .. }) {
        all.method = later.method;
    }
    all.totals.extend(later.totals);
    let texts = later.texts.into_iter().map(|(text, chance)| (Phrase::text(text), chance));
    let sayings = texts.chain(later.verdicts).chain(later.besides);
    all.besides.extend(sayings.map(|(words, chance)| (Phrase::joined([Phrase::code(heading), words], " "), chance)));
    if let Some((chance, error)) = later.failure {
        let earlier = all.failure.as_ref().map_or(0.0, |(chance, _)| *chance);
        all.failure = Some((earlier + chance - earlier * chance, error));
    }
}

impl From<SheetRoll> for Plan {
    fn from(SheetRoll { roll, text, name, notices }: SheetRoll) -> Self {
        Self { name, notices, ..Self::new(text.clone(), text, roll) }
    }
}

impl From<GameRoll> for Plan {
    fn from(GameRoll { play, roll, text }: GameRoll) -> Self {
        let plan = Self::new(text, play.heading.clone(), roll);
        Self { play: Some(play), ..plan }
    }
}
