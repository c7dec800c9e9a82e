//! The operator's own game systems: a roll, and a table of verdicts.

use std::sync::Arc;

use dicegate_config::{System, Verdict};
use dicegate_engine::words::Language;
use dicegate_engine::{Dialect, Limits, Number, Outcome, Reader, plain_text, systems};

use super::{Kind, Playable};
use crate::commands;
use crate::options::{Key, dialect_named};
use crate::replies::{Refusal, Shown, Voice};
use crate::words::phrase;

/// Stands in a system's roll for the number that the player gives.
const NUMBER: &str = "{n}";

#[derive(Clone)]
pub struct HouseSystem {
    pub word: String,
    pub settings: Arc<System>,
    dialect: Option<Dialect>,
}

impl HouseSystem {
    pub fn new(word: &str, settings: &System, limits: Limits) -> Result<Self, String> {
        let word = word.to_lowercase();
        let is_taken = commands::named(&word).is_some()
            || systems::System::named(&word).is_some()
            || dialect_named(&word).is_some();
        if is_taken || word.chars().count() < 2 || !word.chars().all(char::is_alphabetic) {
            return Err(
                "its name must be two letters or more, and not that of a command, a dialect or another system".into()
            );
        }
        let dialect = dialect_named(settings.dialect.as_deref().unwrap_or("auto"));
        let dialect =
            dialect.ok_or_else(|| format!("its `dialect` must be one of {}", Key::Dialect.values().join(", ")))?;
        if settings.verdicts.iter().any(|row| row.from.zip(row.to).is_some_and(|(from, to)| from > to)) {
            return Err("one of its `verdicts` has `from` above `to`; swap them".into());
        }
        let sample = Reader::default().dialect(dialect).limits(limits).read(&settings.roll.replace(NUMBER, "2"));
        match sample.map_err(|error| format!("its `roll` cannot be read: {error}"))?.comment() {
            Some(comment) => Err(format!("its `roll` ends in a comment, `{comment}`; remove that")),
            None => Ok(Self { word, settings: Arc::new(settings.clone()), dialect }),
        }
    }

    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(&self.word)
    }

    pub fn usage(&self) -> String {
        format!("{}{} [MOD]", self.word, if self.settings.roll.contains(NUMBER) { " N" } else { "" })
    }

    pub fn starts(&self, text: &str) -> bool {
        self.arguments(text).is_some()
    }

    pub fn read(&self, text: &str, limits: Limits) -> Result<Playable, Refusal> {
        let (mut rest, mut roll) = (self.arguments(text).unwrap_or_default().trim(), self.settings.roll.clone());
        if roll.contains(NUMBER) {
            let (number, after) =
                rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(rest.len()));
            let terms = plain_text(number).replace('-', "+-");
            let mut terms = terms.trim_start_matches('+').split('+').map(str::parse::<i32>);
            let sum = terms.try_fold(0_i64, |sum, term| term.map(|term| sum + i64::from(term)));
            let sum = sum.map_err(|_| phrase!("usage-system", usage = self.usage()))?;
            (roll, rest) =
                (roll.replace(NUMBER, &if sum < 0 { format!("({sum})") } else { sum.to_string() }), after.trim());
        }
        let joint = if rest.starts_with(|c: char| c.is_ascii_digit()) { "+" } else { " " };
        let text = format!("{roll}{joint}{rest}").trim_end().to_owned();
        // Whatever the system's dialect, a comment may follow as it does under `auto`.
        let roll =
            Reader::default().prefer(self.dialect).limits(limits).read(&text).map_err(Refusal::in_text(&text))?;
        Ok(Playable::new(&text, Kind::House(roll, self.clone())))
    }

    /// The place in its table of the verdict on a total.
    pub fn row(&self, total: Number) -> Option<usize> {
        let fits = |row: &Verdict| {
            row.from.is_none_or(|from| total >= from.into()) && row.to.is_none_or(|to| total <= to.into())
        };
        self.settings.verdicts.iter().position(fits)
    }

    pub fn verdict(&self, row: usize, language: Language) -> Option<&str> {
        let row = self.settings.verdicts.get(row)?;
        Some(row.fr.as_ref().filter(|_| language == Language::French).unwrap_or(&row.text))
    }

    /// The verdict on a roll's last total.
    pub fn verdict_on(&self, totals: &[Number], language: Language) -> Option<&str> {
        self.verdict(self.row(*totals.last()?)?, language)
    }

    pub fn show(&self, outcome: &Outcome<'_>, voice: Voice<'_>) -> Shown {
        let mut shown = Shown { source: "system", ..Shown::of(outcome, voice) };
        if let Some(verdict) = self.verdict_on(&shown.totals, voice.language) {
            shown.conclude(verdict, voice);
        }
        shown
    }

    /// What follows its word, which ends at a space, a sign or the end.
    fn arguments<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
        let is_ended = rest.chars().next().is_none_or(|next| next.is_whitespace() || "+-−#".contains(next));
        (is_ended && plain_text(word).to_lowercase() == self.word).then_some(rest)
    }
}
