//! Reads a formula.
//!
//! ```text
//! formula    := all ("or" all)*
//! all        := test ("and" test)*
//! test       := "not" test | sum [("=" | "==" | "!=" | "<" | "<=" | ">" | ">=") sum]
//! sum        := product (("+" | "-") product)*
//! product    := operand (("*" | "/" | "%") operand)*
//! operand    := ("-" | "+") operand | NUMBER | NAME | FUNCTION "(" formula ("," formula)* ")" | "(" formula ")"
//! ```

use std::cmp::Ordering::{Equal, Greater, Less};

use super::names::Names;
use super::{Fault, Result};
use crate::games::arguments::quote;
use crate::games::formula::{Formula, Node, Operation};
use crate::text::plain_text;
use crate::words::{Phrase, phrase};

/// The most steps of a formula, with the values that it uses.
const LARGEST: usize = 2_000;
const DEEPEST: usize = 64;
/// The most brackets and values that may be open at once.
const MOST_OPEN: usize = 32;

/// From the loosest to the tightest. Within a level, longer signs come first.
const LEVELS: [&[(&str, Operation)]; 5] = [
    &[("or", Operation::Or)],
    &[("and", Operation::And)],
    &[
        ("==", Operation::Compare(Equal, true)),
        ("=", Operation::Compare(Equal, true)),
        ("!=", Operation::Compare(Equal, false)),
        ("≠", Operation::Compare(Equal, false)),
        ("<=", Operation::Compare(Greater, false)),
        ("≤", Operation::Compare(Greater, false)),
        (">=", Operation::Compare(Less, false)),
        ("≥", Operation::Compare(Less, false)),
        ("<", Operation::Compare(Less, true)),
        (">", Operation::Compare(Greater, true)),
    ],
    &[("+", Operation::Add), ("-", Operation::Subtract)],
    &[("*", Operation::Multiply), ("/", Operation::Divide), ("%", Operation::Remainder)],
];
const COMPARISONS: usize = 2;
const FUNCTIONS: &str = "if(TEST, A, B), min(A, B, …), max(A, B, …), abs(A), pow(A, B), pick(N, A, B, …), given(NAME)";

struct Parser<'p, 'a> {
    rest: &'p str,
    line: usize,
    names: &'p mut Names<'a>,
}

pub(super) fn read(text: &str, line: usize, names: &mut Names<'_>) -> Result<Formula> {
    let text = plain_text(text).to_lowercase();
    let mut parser = Parser { rest: &text, line, names };
    let formula = parser.nested(|parser| parser.level(0))?;
    if parser.rest.trim().is_empty() { Ok(formula) } else { Err(parser.unexpected()) }
}

pub(super) fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'p> Parser<'p, '_> {
    fn level(&mut self, level: usize) -> Result<Formula> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        if level == COMPARISONS && self.take("not") {
            let test = self.nested(|parser| parser.level(level))?;
            return self.apply(Operation::Not, vec![test]);
        }
        let mut left = self.level(level + 1)?;
        while let Some((_, operation)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let right = self.level(level + 1)?;
            left = self.apply(*operation, vec![left, right])?;
            if level == COMPARISONS && operators.iter().any(|(sign, _)| self.take(sign)) {
                return Err(self.fault(phrase!("game-file-formula-two-comparisons")));
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula> {
        if let Some((_, operation)) = LEVELS[COMPARISONS + 1].iter().find(|(sign, _)| self.take(sign)) {
            let operand = self.nested(Self::operand)?;
            return self.apply(*operation, vec![Formula::new(Node::Number(0), self.line), operand]);
        }
        if self.take("(") {
            let inner = self.nested(|parser| parser.level(0))?;
            return self.close().map(|()| inner);
        }
        let word = self.word()?;
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let number =
                word.parse().map_err(|_| self.fault(phrase!("game-file-formula-not-a-number", text = quote(word))))?;
            return Ok(Formula::new(Node::Number(number), self.line));
        }
        if self.take("(") { self.nested(|parser| parser.call(word)) } else { self.names.named(word, self.line) }
    }

    /// Reads what follows the opening bracket of a function.
    fn call(&mut self, name: &str) -> Result<Formula> {
        if name == "given" {
            let argument = self.word()?;
            return self.close().and_then(|()| self.names.given(argument, self.line));
        }
        let mut operands = vec![self.level(0)?];
        while self.take(",") {
            operands.push(self.level(0)?);
        }
        self.close()?;
        match (name, operands.len()) {
            ("if", 3) => self.apply(Operation::If, operands),
            ("abs", 1) => self.apply(Operation::Abs, operands),
            ("pow", 2) => self.apply(Operation::Power, operands),
            ("pick", 2..) => self.apply(Operation::Pick, operands),
            ("min" | "max", 2..) => {
                let operation = if name == "min" { Operation::Min } else { Operation::Max };
                let first = operands.remove(0);
                operands.into_iter().try_fold(first, |left, right| self.apply(operation, vec![left, right]))
            }
            _ => Err(self.fault(phrase!("game-file-formula-no-function", name = quote(name), functions = FUNCTIONS))),
        }
    }

    fn apply(&mut self, operation: Operation, operands: Vec<Formula>) -> Result<Formula> {
        self.names.pieces += operands.len();
        let formula = Formula::new(Node::Apply(operation, operands), self.line);
        if formula.size > LARGEST || formula.depth > DEEPEST { Err(self.too_long()) } else { Ok(formula) }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Formula>) -> Result<Formula> {
        if self.names.open == MOST_OPEN {
            return Err(self.too_long());
        }
        self.names.open += 1;
        let formula = read(self);
        self.names.open -= 1;
        formula
    }

    /// Takes a sign, or a whole word.
    fn take(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        let after = after.filter(|after| !(token.ends_with(is_in_a_name) && after.starts_with(is_in_a_name)));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn word(&mut self) -> Result<&'p str> {
        let text = self.rest.trim_start();
        match text.split_at(text.find(|c| !is_in_a_name(c)).unwrap_or(text.len())) {
            ("", _) => Err(self.unexpected()),
            (word, rest) => {
                self.rest = rest;
                Ok(word)
            }
        }
    }

    fn close(&mut self) -> Result<()> {
        if self.take(")") { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Fault {
        self.fault(match self.rest.trim() {
            "" => phrase!("game-file-formula-unfinished"),
            rest => phrase!("game-file-formula-unexpected", text = quote(rest)),
        })
    }

    fn too_long(&self) -> Fault {
        self.fault(phrase!("game-file-formula-too-long"))
    }

    fn fault(&self, problem: Phrase) -> Fault {
        Fault::at(self.line, problem)
    }
}
