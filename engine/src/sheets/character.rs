//! A template and a sheet together, and the replacement of names by their values.

use super::mentions::{self, Meaning, Mention, Mode};
use super::names::{self, Kind};
use super::template::names_of;
use super::{Result, Sheet, Statistic, Template, notation, write_number};
use crate::games::Games;
use crate::limits::Limits;
use crate::number::Number;
use crate::span::Span;
use crate::text::Scanner;
use crate::text::plain::PlainText;
use crate::words::phrase;

/// What a player rolls from: the place's template, and their sheet if they have one.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    pub(super) template: &'a Template,
    pub(super) sheet: Option<&'a Sheet>,
    pub(super) limits: Limits,
    /// For ordinary rolls.
    pub(super) scanner: Scanner<'a>,
}

impl<'a> Character<'a> {
    /// Rolls that name no statistic work with no sheet, and with the default template.
    pub fn new(template: &'a Template, sheet: Option<&'a Sheet>, limits: Limits) -> Self {
        Self { template, sheet, limits, scanner: Games::built_in().scanner(None) }
    }

    pub(crate) fn with_scanner(self, scanner: Scanner<'a>) -> Self {
        Self { scanner, ..self }
    }

    pub(crate) fn name(&self) -> Option<&'a str> {
        self.sheet?.name.as_deref()
    }

    pub(super) fn value(&self, statistic: &Statistic) -> Result<Number> {
        let name = &statistic.name;
        let sheet = self.sheet.ok_or_else(|| phrase!("sheet-needed", name))?;
        sheet.value(name).ok_or_else(|| match statistic.formula {
            Some(_) => phrase!("sheet-not-computed", name),
            None => phrase!("sheet-no-value", name),
        })
    }

    /// Replaces the statistics of a text by their values, and `$` by that of `chosen`.
    pub(super) fn filled(&self, text: &str, mode: Mode, chosen: Option<&Statistic>) -> Result<Filled> {
        self.substitute(text, mode, |meaning| match meaning {
            Meaning::Statistic(statistic) => self.value(statistic),
            Meaning::Chosen => self.value(chosen.ok_or_else(|| phrase!("sheet-nothing-chosen"))?),
        })
    }
}

/// A text with numbers in place of its names.
pub(super) struct Filled {
    pub notation: String,
    /// As it was typed, with its mark.
    pub comment: String,
    /// It had names to replace.
    pub changed: bool,
}

impl Filled {
    pub fn whole(self) -> String {
        self.notation + &self.comment
    }
}

impl Character<'_> {
    pub(super) fn substitute(
        &self,
        text: &str,
        mode: Mode,
        value: impl Fn(Meaning<'_>) -> Result<Number>,
    ) -> Result<Filled> {
        let Self { template, limits, scanner, .. } = self;
        notation::check_length(text.chars().count(), limits)?;
        let typed = PlainText::new(text);
        let plain = &*typed.text;
        let (mentions, scan) = mentions::find(plain, &template.statistics, mode, scanner);
        let end = scan.end;
        let mut edits: Vec<(Span, String)> = Vec::new();
        for mention in &mentions {
            let name = typed.as_typed(mention.span).trim_start_matches(['$', '{']).trim_end_matches('}');
            let unknown = || names::unknown(Kind::Statistic, name, &names_of(&template.statistics));
            let by_its_start = || {
                let all = names_of(&template.statistics);
                let found = names::at_start(name, &all, true)?
                    .filter(|(length, _)| mode == Mode::Ordinary && *length == name.len());
                found.map(|(_, index)| Meaning::Statistic(&template.statistics[index])).ok_or_else(unknown)
            };
            let number = value(mention.meaning.map_or_else(by_its_start, Ok)?)?;
            let follows_value = edits.last().is_some_and(|(last, _)| last.end == mention.span.start);
            if !mention.quoted && (follows_value || notation::touches_digit(plain, mention.span)) {
                return Err(phrase!("sheet-value-glued", text = names::quoted(typed.as_typed(mention.span))));
            }
            let merged = match scan.is_in_a_game(mention.span.start) {
                true => notation::with_sign_merged(number, plain, mention.span),
                false if mode == Mode::Ordinary && !mention.quoted => notation::as_a_term(number, plain, mention.span),
                false => None,
            };
            edits.push(merged.unwrap_or_else(|| (mention.span, written(number, plain, mention))));
        }
        // An ordinary roll has yet to meet its reader, which keeps sentences as they were typed.
        let source = |span: Span| if mode == Mode::Ordinary { typed.as_typed(span) } else { span.of(plain) };
        let notation = notation::splice_from(source, end, &edits, limits)?;
        Ok(Filled {
            notation,
            comment: typed.as_typed(Span::new(end, plain.len())).to_owned(),
            changed: !edits.is_empty(),
        })
    }
}

/// A negative value gets parentheses where its minus would not stay with it, as in `-2^2` and `1d-2`.
fn written(number: Number, text: &str, mention: &Mention<'_>) -> String {
    match !mention.quoted && number < Number::ZERO && notation::parts_from_minus(text, mention.span) {
        true => format!("({})", write_number(number)),
        false => write_number(number),
    }
}
