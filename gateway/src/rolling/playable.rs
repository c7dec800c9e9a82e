//! A roll of any kind that has been read.

use dicegate_engine::sheets::SheetRoll;
use dicegate_engine::systems::Preset;
use dicegate_engine::words::Language;
use dicegate_engine::{Draw, Error, Limits, Number, Outcome, Roll};

use super::{Dice, HouseSystem};
use crate::replies::{Refusal, Shown, Voice};
use crate::rules::Rules;

pub struct Playable {
    /// After macros and a sheet's values. Errors point into it.
    pub text: String,
    pub kind: Kind,
    /// The character whose sheet it uses.
    pub character: Option<String>,
}

pub enum Kind {
    Roll(Roll),
    /// With a template's criticals, or an opposition.
    Sheet(Box<SheetRoll>),
    Preset(Preset),
    House(Roll, HouseSystem),
}

impl Playable {
    pub fn new(text: &str, kind: Kind) -> Self {
        Self { text: text.to_owned(), kind, character: None }
    }

    /// Reads a game system's roll, or else has it read `in_a_dialect`.
    pub fn read(
        text: &str,
        rules: &Rules,
        limits: &Limits,
        in_a_dialect: impl FnOnce() -> Result<Roll, Error>,
    ) -> Result<Self, Refusal> {
        if let Some(system) = rules.systems.iter().find(|system| system.starts(text)) {
            return system.read(text, *limits);
        }
        let kind = Preset::read(text, limits)
            .map_or_else(|| in_a_dialect().map(Kind::Roll), |preset| preset.map(Kind::Preset));
        Ok(Self::new(text, kind.map_err(Refusal::in_text(text))?))
    }

    /// Rolls it for its totals and its English text alone.
    pub fn results(&self, faces: &mut dyn Draw) -> Result<(Vec<Number>, Option<String>), Error> {
        let of = |outcome: Outcome<'_>| (outcome.totals().collect::<Vec<_>>(), outcome.text().map(str::to_owned));
        match &self.kind {
            Kind::Roll(roll) => roll.roll(faces).map(of),
            Kind::Sheet(roll) => roll.roll(faces).map(of),
            Kind::Preset(preset) => preset
                .roll(faces)
                .map(|played| (vec![played.total().into()], played.verdict().map(|verdict| verdict.to_string()))),
            Kind::House(roll, system) => roll.roll(faces).map(of).map(|(totals, _)| {
                let verdict = system.verdict_on(&totals, Language::English).map(str::to_owned);
                (totals, verdict)
            }),
        }
    }

    pub fn of_sheet(roll: SheetRoll, character: Option<String>) -> Self {
        Self { text: roll.text().to_owned(), kind: Kind::Sheet(Box::new(roll)), character }
    }

    /// The roll, unless it is a game system's.
    pub fn in_a_dialect(&self) -> Option<&Roll> {
        match &self.kind {
            Kind::Roll(roll) => Some(roll),
            Kind::Sheet(roll) => Some(roll.for_odds()),
            Kind::Preset(_) | Kind::House(..) => None,
        }
    }

    pub fn play(&self, dice: &mut Dice, voice: Voice<'_>) -> Result<Shown, Refusal> {
        let shown = match &self.kind {
            Kind::Roll(roll) => dice.roll(roll).map(|outcome| Shown::of(&outcome, voice)),
            Kind::Sheet(roll) => dice.within_share(|dice, limits| roll.roll_within(dice, limits)).map(|outcome| {
                let mut shown = Shown::of(&outcome, voice);
                shown.comment = [roll.name(), roll.comment()]
                    .into_iter()
                    .flatten()
                    .map(str::to_owned)
                    .reduce(|name, comment| format!("{name}, {comment}"));
                shown.remarks.extend_from_slice(roll.notices());
                shown
            }),
            Kind::Preset(preset) => preset.roll(dice).map(|played| Shown::of_preset(preset, &played, voice)),
            Kind::House(roll, system) => dice.roll(roll).map(|outcome| system.show(&outcome, voice)),
        };
        Ok(Shown { subject: self.character.clone(), ..shown.map_err(Refusal::in_text(&self.text))? })
    }
}
