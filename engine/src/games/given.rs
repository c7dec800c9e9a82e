//! The values that a player gave to a game's parameters.

use super::arguments::{Arguments, LARGEST};
use super::formula::Value;
use super::parameters::{Kind, Parameter};
use super::push::EarlierFaces;
use super::rules::Rules;
use crate::error::{ErrorKind, Problem, Result, Wanted};
use crate::span::Span;
use crate::words::{Phrase, phrase};

#[derive(Clone, Debug)]
pub(super) struct Given {
    /// One for each parameter.
    pub values: Vec<Value>,
    /// Where each was typed, if it was.
    pub spans: Vec<Option<Span>>,
    /// The groups that were asked for by their letters, each with its number of dice.
    pub lettered: Vec<(usize, usize)>,
    pub modifier: Option<Span>,
    pub damage: Option<Span>,
    pub push: Option<EarlierFaces>,
}

/// Reads a roll's arguments into a [`Given`].
pub(super) struct Reading<'r, 'a> {
    rules: &'r Rules,
    pub arguments: Arguments<'a>,
    pub given: Given,
}

impl Given {
    /// A bit for each parameter that was typed.
    pub fn bits(&self) -> u32 {
        self.spans.iter().rev().fold(0, |bits, span| bits << 1 | u32::from(span.is_some()))
    }
}

impl<'r, 'a> Reading<'r, 'a> {
    pub fn new(rules: &'r Rules, arguments: Arguments<'a>) -> Self {
        let parameters = &rules.parameters.0;
        let values = parameters.iter().map(|it| it.default.map_or(Value::Missing, Value::Whole)).collect();
        let spans = vec![None; parameters.len()];
        let given = Given { values, spans, lettered: Vec::new(), modifier: None, damage: None, push: None };
        Self { rules, arguments, given }
    }

    /// Reads the main arguments that come before any modifier.
    pub fn main(&mut self) -> Result<()> {
        for (index, parameter) in self.rules.parameters.main().filter(|(_, main)| main.kind != Kind::Modifier) {
            let is_number = |c: char| c.is_ascii_digit() || (c == '-' && parameter.low < 0);
            let is_there = match (&parameter.before, parameter.kind) {
                (Some(before), _) => self.arguments.take(before),
                (None, Kind::Flag) => self.arguments.take_word(|word| parameter.is_called(word)),
                (None, Kind::Die) => self.arguments.sides_ahead().is_some(),
                (None, _) => self.arguments.ahead().starts_with(is_number),
            };
            if let (Some(before), false, false) = (&parameter.before, is_there, parameter.is_optional) {
                return Err(self.arguments.fault(self.arguments.next(), phrase!("game-needs-text", text = before)));
            }
            if is_there || !parameter.is_optional {
                self.value(index, &parameter.name.to_uppercase(), self.arguments.next())?;
            }
        }
        Ok(())
    }

    /// Reads any modifier and the options, to the end.
    pub fn rest(&mut self) -> Result<()> {
        let parameters = &self.rules.parameters;
        if let Some((index, _)) = parameters.of_kind(Kind::Modifier) {
            let needs_sign = self.given.bits() != 0;
            self.given.modifier = self.arguments.modifier(needs_sign, parameters);
            self.given.spans[index] = self.given.modifier;
        }
        while !self.arguments.is_at_end() {
            self.option()?;
        }
        Ok(())
    }

    fn option(&mut self) -> Result<()> {
        let parameters = &self.rules.parameters;
        let start = self.arguments.next();
        let word = self.arguments.word();
        let Some((index, option)) = parameters.option(&word) else {
            return Err(self.arguments.unreadable(start, if word.is_empty() { Problem::Unexpected } else { unknown }));
        };
        let rival =
            parameters.options().find(|(other, it)| it.decides == option.decides && self.given.spans[*other].is_some());
        if let Some((_, earlier)) = rival {
            return Err(self.arguments.fault(start, clash(&earlier.name, &option.name)));
        }
        self.value(index, &word, start)?;
        for (index, joined) in parameters.0.iter().enumerate().skip(index + 1) {
            if !joined.before.as_ref().is_some_and(|before| self.arguments.take(before)) {
                break;
            }
            self.value(index, &joined.name.to_uppercase(), self.arguments.next())?;
        }
        Ok(())
    }

    /// Reads the value of a parameter that starts at `start`, and that messages call `name`.
    fn value(&mut self, index: usize, name: &str, start: usize) -> Result<()> {
        let parameter = &self.rules.parameters.0[index];
        let value = match parameter.kind {
            Kind::Flag | Kind::Modifier => 1,
            Kind::Push => {
                self.given.push = Some(EarlierFaces::read(&mut self.arguments, start, &parameter.name)?);
                1
            }
            Kind::Damage => {
                // In `dmg+1d4`, the word is meant as a macro's.
                let is_signed = self.arguments.ahead().starts_with(['+', '-']);
                let roll = if is_signed { None } else { self.arguments.modifier(false, &self.rules.parameters) };
                self.given.damage = Some(roll.ok_or_else(|| self.arguments.missing(Wanted::Operand))?);
                1
            }
            Kind::Number | Kind::Sum | Kind::Pool | Kind::Die | Kind::Letters => self.number(index, name)?,
        };
        if !parameter.after.is_empty() && !parameter.after.iter().any(|after| self.arguments.take_touching(after)) {
            let text = parameter.after.last().map_or("", String::as_str);
            return Err(self.arguments.fault(start, phrase!("game-needs-text", text)));
        }
        self.given.values[index] = Value::Whole(value);
        self.given.spans[index] = Some(self.arguments.since(start));
        Ok(())
    }

    fn number(&mut self, index: usize, name: &str) -> Result<i64> {
        let parameter = &self.rules.parameters.0[index];
        let start = self.arguments.next();
        let typed = match parameter.kind {
            Kind::Number => self.arguments.signed_number()?,
            Kind::Die => self.arguments.sides()?,
            Kind::Letters => Some(self.letters()?),
            _ if !parameter.is_main || self.rules.parameters.of_kind(Kind::Modifier).is_none() => {
                self.arguments.sum(|_| true)?
            }
            // `15 + 3` is one sum, and in `15 +3` the modifier starts, unless it would make a penalty of a bonus.
            // A roll's own number ends at any space.
            _ => self.arguments.sum(|ahead| {
                let is_meant = ahead[1..].starts_with(char::is_whitespace) || self.rules.rolls_under(index);
                self.rules.in_the_roll() >> index & 1 == 0 && is_meant && starts_with_a_number(ahead)
            })?,
        };
        let typed = typed.or(parameter.alone.filter(|_| self.arguments.next() == start));
        let number = typed.map(|number| number.max(parameter.at_least.unwrap_or(number)));
        let is_allowed = |number: &i64| {
            (parameter.low..=parameter.high).contains(number)
                && (parameter.choices.is_empty() || parameter.choices.contains(number))
        };
        let is_dice = matches!(parameter.kind, Kind::Pool | Kind::Letters);
        number.filter(is_allowed).ok_or_else(|| match number {
            Some(..=0) if is_dice && parameter.low == 1 => Problem::NoDice.at(self.arguments.since(start)),
            Some(pool) if is_dice && pool > parameter.high => {
                self.arguments.fault(start, phrase!("game-pool-too-large", most = parameter.high, pool))
            }
            None if is_dice => self.arguments.fault(start, phrase!("game-no-pool")),
            _ => self.arguments.fault(start, what_it_takes(parameter, name)),
        })
    }

    /// Reads dice such as `2g 1y pp`, and gives their number.
    fn letters(&mut self) -> Result<i64> {
        let Self { rules, arguments, given } = self;
        // In `2g by stealth`, a word that spells dice may as well start the comment.
        let last = arguments.ahead().split_whitespace().next_back().unwrap_or_default();
        let is_doubtful = !last.contains(|c: char| c.is_ascii_digit()) && rules.parameters.word_at(last).is_none();
        if arguments.has_bare_comment && !last.is_empty() && is_doubtful {
            let problem = |text| Problem::Other(ErrorKind::Syntax, phrase!("game-dice-or-comment", text));
            return Err(arguments.unreadable(arguments.next() + arguments.ahead().len() - last.len(), problem));
        }
        let letters =
            || rules.groups.iter().enumerate().filter_map(|(index, it)| Some((index, it.letter?.to_string())));
        let not_dice = |text| {
            let letters = Phrase::joined(letters().map(|(_, letter)| Phrase::code(letter)), ", ");
            Problem::Other(ErrorKind::Syntax, phrase!("game-not-letters", text, letters))
        };
        let mut pool = 0_i64;
        let is_done = |ahead: &str| ahead.starts_with(['+', '-']) || rules.parameters.word_at(ahead).is_some();
        while !arguments.is_at_end() && !is_done(arguments.ahead()) {
            let start = arguments.next();
            let count = arguments.number()?.unwrap_or(1);
            let found = letters().find(|(_, letter)| arguments.take(letter));
            let (group, _) = found.ok_or_else(|| arguments.unreadable(start, not_dice))?;
            given.lettered.push((group, usize::try_from(count).unwrap_or(usize::MAX)));
            pool = pool.saturating_add(count);
        }
        Ok(pool)
    }
}

/// Whether a sign is followed by a plain number.
fn starts_with_a_number(text: &str) -> bool {
    let mut words = text.split(|c: char| c.is_whitespace() || c == '+' || c == '-').filter(|word| !word.is_empty());
    words.next().is_some_and(|word| word.parse::<u64>().is_ok())
}

fn what_it_takes(parameter: &Parameter, name: &str) -> Phrase {
    let Parameter { low, high, .. } = *parameter;
    let lead = if parameter.kind == Kind::Die { "d" } else { "" };
    let choices = Phrase::joined(parameter.choices.iter().map(|it| Phrase::text(format!("{lead}{it}"))), ", ");
    match (low == -LARGEST, high == LARGEST) {
        _ if !parameter.choices.is_empty() => phrase!("game-takes-one-of", name, choices),
        _ if parameter.kind == Kind::Die => phrase!("game-takes-die", name, low, high),
        (true, true) => phrase!("game-takes-number", name),
        (false, true) => phrase!("game-takes-at-least", name, low),
        (true, false) => phrase!("game-takes-at-most", name, high),
        (false, false) => phrase!("game-takes-between", name, low, high),
    }
}

pub(super) fn unknown(text: String) -> Problem {
    Problem::Other(ErrorKind::Syntax, phrase!("game-unknown-option", text))
}

fn clash(first: &str, second: &str) -> Phrase {
    if first == second {
        phrase!("game-option-twice", name = first)
    } else {
        phrase!("game-options-clash", first, second)
    }
}
