//! A typed roll once its macros have been applied, and the dialect that then reads it.

use super::explanation::same_meaning_as;
use super::{Setup, TypedRoll};
use crate::budget::Budget;
use crate::dialects::{Dialect, Prefix};
use crate::error::{Error, Refused};
use crate::macros::{Macros, Reading, expand_with};
use crate::reader::{Reader, Roll};
use crate::text::{Advantage, repeated};

/// A roll's text after macros.
#[derive(Clone, Debug)]
pub struct Expanded {
    /// The text, less any dialect's name.
    pub text: String,
    /// Whether it starts with a game's word.
    pub is_a_game: bool,
    pub(super) began_with_a_macro: bool,
    /// A macro that remembers no dialect wrote notation which dialects could read differently.
    pub(super) has_loose_notation: bool,
    /// The dialect in force.
    pub(super) dialect: Option<Dialect>,
    reader: Reader,
    /// What macros in it remember, where that is not the dialect in force, and the rolls that they made.
    remembered: Vec<(Reading, String)>,
}

impl TypedRoll {
    /// Applies the macros, and no more. [`plan`](super::plan) does this by itself.
    pub fn expand(&self, setup: &Setup<'_>, budget: &mut Budget) -> Result<Expanded, Refused> {
        let scopes = setup.macros.iter().copied().chain([Macros::built_in()]);
        let scanner = setup.games.scanner(self.dialect.map_or(setup.dialect, Reading::dialect));
        let made = expand_with(&self.text, scopes, scanner, budget).map_err(Refused::in_text(&self.text))?;
        // A macro may start with a dialect's name.
        let own = made.at_start.then(|| Self::new(&made.text, self.prefix));
        let named = self.dialect.or(own.as_ref().and_then(|own| own.dialect));
        let text = own.map_or_else(|| made.text.into_owned(), |own| own.text);
        let dialect = named.map_or(setup.dialect, Reading::dialect);
        let limits = budget.limits().for_expanded_text();
        // So that a macro means the same after every prefix.
        let prefix = if made.has_loose_notation { Prefix::Bang } else { self.prefix };
        let mut remembered = made.readings;
        remembered.retain(|(reading, _)| named.is_none() && dialect != reading.dialect());
        Ok(Expanded {
            is_a_game: setup.games.at_start_of(repeated(&text).map_or(&text, |(_, game)| game)).is_some(),
            text,
            began_with_a_macro: made.at_start,
            has_loose_notation: made.has_loose_notation,
            dialect,
            reader: Reader::default().prefix(prefix).rounding(setup.rounding).limits(limits),
            remembered,
        })
    }
}

impl Expanded {
    /// Macros and a sheet's names may end in a full stop, so a phone's is dropped only after they are replaced.
    pub(super) fn without_full_stop(&self, setup: &Setup<'_>) -> &str {
        setup.games.scanner(self.dialect).without_stop_after_notation(&self.text)
    }

    pub(super) fn reader(&self) -> Reader {
        self.reader.dialect(self.dialect)
    }

    /// Reads it in a dialect. That of a macro comes first, and others get a turn only at what the player
    /// added to it and it cannot read, such as a bare comment or `adv`.
    pub(super) fn read(&self, text: &str) -> Result<Roll, Error> {
        // Other macros and a sheet may have changed all of a macro's roll but its start.
        let is_here = |made: &str| text.contains(made.split([' ', '$', '{', '+', '-']).next().unwrap_or_default());
        let remembered = self.remembered.iter().find(|(_, made)| is_here(made));
        let needed = remembered.filter(|(reading, made)| made == text || !self.reads_alike(made, *reading));
        let Some((reading, _)) = needed else {
            let is_bare = text.is_empty() || Advantage::kept_by(text).is_some();
            return match self.dialect.and_then(Dialect::usual_roll).filter(|_| is_bare) {
                Some(usual) => self.reader().read(format!("{usual} {text}").trim_end()),
                None => self.reader().read(text),
            };
        };
        let Some(remembered) = reading.dialect() else { return self.reader.read(text) };
        let exact = self.reader.dialect(Some(remembered)).read(text);
        if exact.as_ref().is_ok_and(|roll| roll.comment().is_none()) {
            return exact;
        }
        match self.reader.prefer(Some(remembered)).read(text) {
            Ok(roll) if roll.dialect() == remembered => Ok(roll),
            guessed => exact.or(guessed),
        }
    }

    /// Whether the dialect in force gives a macro's roll the meaning that it remembers. What the player
    /// typed around it can then keep its own.
    fn reads_alike(&self, made: &str, reading: Reading) -> bool {
        let Ok(own) = self.reader.dialect(reading.dialect()).read(made) else { return false };
        self.reader().read(made).is_ok_and(|here| same_meaning_as(&own)(&here))
    }
}
