//! What the names in a file's formulas stand for, and where each may be used.

use toml::de::DeValue;

use super::formula::{self, is_in_a_name};
use super::table::{Entry, nearest};
use super::{Fault, Result};
use crate::games::arguments::quote;
use crate::games::dice::{EVERY_COUNTER, Fold, Folds, MOST_COUNTERS};
use crate::games::formula::{Formula, Node, Operation, Reads};
use crate::games::parameters::{Kind, Parameters};
use crate::words::phrase;

pub(super) const TOTAL: &str = "total";
pub(super) const SUCCESS: &str = "success";
pub(super) const ADJUSTMENT: &str = "adjustment";
pub(super) const UNCAPPED: &str = "uncapped";
const RESERVED: [&str; 9] = ["and", "or", "not", "none", "face", "position", "repeat", "added", "failure"];
const LONGEST_FORMULA: usize = 1_000;
const LONGEST_NAME: usize = 40;

/// What is known once the arguments are.
pub(super) const FIXED: Reads = Reads { arguments: u32::MAX, counters: 0, rolled: false, die: false, order: false };
/// What the judge knows.
pub(super) const JUDGED: Reads = Reads { counters: EVERY_COUNTER, rolled: true, ..FIXED };

pub(super) struct Names<'a> {
    parameters: &'a Parameters,
    counters: Vec<(String, Fold)>,
    values: Vec<(String, Value<'a>)>,
    /// The formulas of the values that are worked out once, from the arguments.
    pub fixed: Vec<Formula>,
    /// How many brackets and values are being read.
    pub open: usize,
    /// How many pieces of formulas and of faces have been made.
    pub pieces: usize,
}

#[derive(Clone)]
enum Value<'a> {
    Unread(Entry<'a>),
    BeingRead,
    Read(Formula),
}

impl<'a> Names<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Self { parameters, counters: Vec::new(), values: Vec::new(), fixed: Vec::new(), open: 0, pieces: 0 }
    }

    /// Gives the index of a counter, which is made if it is new.
    pub fn counter(&mut self, entry: &Entry<'_>, fold: Fold) -> Result<usize> {
        let name = entry.name();
        if let Some(index) = self.counters.iter().position(|known| *known == (name.clone(), fold)) {
            return Ok(index);
        }
        self.check_new(entry, false)?;
        if self.counters.len() == MOST_COUNTERS {
            return Err(entry.fault(phrase!("game-file-too-many-counters", most = MOST_COUNTERS)));
        }
        self.counters.push((name, fold));
        Ok(self.counters.len() - 1)
    }

    pub fn folds(&self) -> Folds {
        Folds(std::array::from_fn(|index| self.counters.get(index).map_or(Fold::Sum, |(_, fold)| *fold)))
    }

    /// The name of the counter, if there is only one.
    pub fn only_counter(&self) -> Option<&str> {
        if let [(name, _)] = &self.counters[..] { Some(name) } else { None }
    }

    /// A value is read when it is first used, so values may stand in any order.
    pub fn add_value(&mut self, entry: &Entry<'a>) -> Result<()> {
        self.check_new(entry, true)?;
        self.values.push((entry.name(), Value::Unread(entry.clone())));
        Ok(())
    }

    pub fn define(&mut self, name: &str, formula: Formula) {
        self.values.push((name.to_owned(), Value::Read(formula)));
    }

    pub fn has(&self, name: &str) -> bool {
        self.all().any(|known| known == name)
    }

    /// The formula of an entry, which may read no more than is `known` there.
    pub fn formula(&mut self, entry: &Entry<'_>, known: Reads) -> Result<Formula> {
        let formula = self.unchecked(entry)?;
        self.checked(formula, entry, known)
    }

    /// The same for a name that is used in the text of an entry.
    pub fn value(&mut self, name: &str, entry: &Entry<'_>, known: Reads) -> Result<Formula> {
        let formula = self.named(name, entry.line)?;
        self.checked(formula, entry, known)
    }

    pub fn named(&mut self, name: &str, line: usize) -> Result<Formula> {
        let node = match name {
            "none" => Node::Missing,
            "face" => Node::Face,
            "position" => Node::Position,
            "repeat" => Node::Repeat,
            "added" => Node::Added,
            "failure" => Node::Apply(Operation::Not, vec![self.named(SUCCESS, line)?]),
            _ if let Some(index) = self.parameters.0.iter().position(|it| it.name == name) => {
                let is_modifier = self.parameters.0[index].kind == Kind::Modifier;
                let node = if is_modifier { Node::Rolled } else { Node::Fixed(index) };
                return Ok(Formula::new(node, line).reading_arguments(1 << index));
            }
            _ if let Some(index) = self.counters.iter().position(|(known, _)| known == name) => {
                Node::Counter(index, self.counters[index].1)
            }
            _ if let Some(index) = self.values.iter().position(|(known, _)| known == name) => {
                return self.value_at(index, line);
            }
            _ => return Err(self.unknown(name, line)),
        };
        Ok(Formula::new(node, line))
    }

    pub fn given(&self, name: &str, line: usize) -> Result<Formula> {
        let index = self.parameters.0.iter().position(|parameter| parameter.name == name);
        let index = index.ok_or_else(|| Fault::at(line, phrase!("game-file-not-an-argument", name = quote(name))))?;
        Ok(Formula::new(Node::Given(index), line).reading_arguments(1 << index))
    }

    fn unchecked(&mut self, entry: &Entry<'_>) -> Result<Formula> {
        match entry.value {
            DeValue::Integer(_) | DeValue::Float(_) => Ok(Formula::new(Node::Number(entry.whole()?), entry.line)),
            DeValue::Boolean(truth) => Ok(Formula::new(Node::Number((*truth).into()), entry.line)),
            _ => formula::read(entry.text(LONGEST_FORMULA)?, entry.line, self),
        }
    }

    fn checked(&self, formula: Formula, entry: &Entry<'_>, known: Reads) -> Result<Formula> {
        let Reads { counters, rolled, die, order, .. } = formula.reads;
        let key = quote(entry.key);
        let early = self.counters.get((counters & !known.counters).trailing_zeros() as usize);
        Err(entry.fault(match early {
            Some((name, _)) => phrase!("game-file-counter-too-early", key, name),
            None if rolled && !known.rolled => phrase!("game-file-total-too-early", key),
            None if die && !known.die => phrase!("game-file-die-unknown", key),
            None if order && !known.order => phrase!("game-file-order-unknown", key),
            None => return Ok(formula),
        }))
    }

    fn value_at(&mut self, index: usize, line: usize) -> Result<Formula> {
        let formula = match std::mem::replace(&mut self.values[index].1, Value::BeingRead) {
            Value::Read(formula) => formula,
            Value::BeingRead => {
                return Err(Fault::at(line, phrase!("game-file-circular", name = &self.values[index].0)));
            }
            Value::Unread(entry) => match self.unchecked(&entry)? {
                fixed if fixed.reads.is_fixed() => {
                    let slot = Formula::new(Node::Fixed(self.parameters.0.len() + self.fixed.len()), entry.line);
                    let slot = slot.reading_arguments(fixed.reads.arguments);
                    self.fixed.push(fixed);
                    slot
                }
                formula => formula,
            },
        };
        self.values[index].1 = Value::Read(formula.clone());
        Ok(formula)
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        let parameters = self.parameters.0.iter().map(|parameter| parameter.name.as_str());
        let counters = self.counters.iter().map(|(name, _)| name.as_str());
        parameters.chain(counters).chain(self.values.iter().map(|(name, _)| name.as_str()))
    }

    fn check_new(&self, entry: &Entry<'_>, is_a_value: bool) -> Result<()> {
        check_name(entry, is_a_value)?;
        if self.has(&entry.name()) {
            Err(entry.fault(phrase!("game-file-name-twice", name = quote(entry.key))))
        } else {
            Ok(())
        }
    }

    fn unknown(&self, typed: &str, line: usize) -> Fault {
        let name = quote(typed);
        let problem = match nearest(typed, self.all().chain(RESERVED[3..].iter().copied())) {
            Some(near) => phrase!("game-file-name-misspelt", name, near),
            None => phrase!("game-file-name-unknown", name),
        };
        Fault::at(line, problem)
    }
}

/// Refuses a key that a formula could not use as a name.
pub(super) fn check_name(entry: &Entry<'_>, is_a_value: bool) -> Result<()> {
    let name = entry.name();
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_in_a_name) || name.chars().count() > LONGEST_NAME
    {
        return Err(entry.fault(phrase!("game-file-bad-name", name = quote(entry.key), most = LONGEST_NAME)));
    }
    if RESERVED.contains(&&*name) || (!is_a_value && [TOTAL, SUCCESS, ADJUSTMENT, UNCAPPED].contains(&&*name)) {
        return Err(entry.fault(phrase!("game-file-name-reserved", name)));
    }
    Ok(())
}
