//! Finds the statistics that a text names.
//!
//! This comes before any dialect reads the text, so it knows only what they have in common: a name
//! stands in the notation, where an operand could.

use unicode_normalization::char::is_combining_mark;

use super::Statistic;
use super::names::{fold, length_at_start};
use crate::dialects::{dicelette, vocabulary};

use crate::span::Span;
use crate::text::brackets;
use crate::text::token::{self, function_name};
use crate::text::{Known, Role, Scan, Scanner, SegmentKind};

/// What kind of text it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// A roll of a template or a sheet, where a name needs no `$` and a comment no mark.
    Dice,
    /// A formula or an option, where a name needs no `$`.
    Value,
    /// A roll in any dialect, where a name needs its `$` outside formulas, and `$` alone is not ours.
    Ordinary,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    /// `$` alone.
    Chosen,
    Statistic(&'a Statistic),
}

pub(super) struct Mention<'a> {
    pub span: Span,
    /// None for a name that no statistic has.
    pub meaning: Option<Meaning<'a>>,
    /// It stands in a sentence, as words.
    pub quoted: bool,
}

/// The mentions in a plain text, in order, and its parts. `ordinary` is the scanner for [`Mode::Ordinary`].
pub(super) fn find<'a>(
    text: &str,
    statistics: &'a [Statistic],
    mode: Mode,
    ordinary: &Scanner<'_>,
) -> (Vec<Mention<'a>>, Scan) {
    let mut search = Search {
        text,
        mode,
        names: statistics.iter().map(|statistic| (fold(&statistic.name), statistic)).collect(),
        mentions: Vec::new(),
        at: 0,
        formula_end: if mode == Mode::Value { text.len() } else { 0 },
        after_operand: false,
    };
    let scanner = match mode {
        Mode::Ordinary => *ordinary,
        _ => Scanner { needs_mark: mode == Mode::Value, ..dicelette::ROLL.scanner() },
    };
    let scan = scanner.scan_with(text, &|at| search.known_at(at));
    let mut own_words = scan.segments.iter().filter(|segment| segment.kind != SegmentKind::Name).peekable();
    while search.at < scan.end {
        while own_words.next_if(|segment| segment.span.start < search.at).is_some() {}
        search.at += match own_words.next_if(|segment| segment.span.start == search.at) {
            Some(segment) if segment.kind == SegmentKind::Quote => search.quotation(segment.span.of(text)),
            Some(label) => label.span.range().len(),
            None => search.step(),
        };
    }
    (search.mentions, scan)
}

struct Search<'t, 'a> {
    text: &'t str,
    mode: Mode,
    names: Vec<(String, &'a Statistic)>,
    mentions: Vec<Mention<'a>>,
    at: usize,

    formula_end: usize,
    after_operand: bool,
}

impl<'t, 'a> Search<'t, 'a> {
    /// What the scanner must know: a statistic's name may have spaces and signs in it.
    fn known_at(&self, at: usize) -> Option<Known> {
        let name = &self.text[at..];
        let name = name.strip_prefix('$').or((self.mode != Mode::Ordinary).then_some(name))?;
        let (length, _) = self.name_at(name)?;
        Some(Known { length: self.text.len() - name.len() - at + length, role: Role::Number })
    }

    /// The length of the next token.
    fn step(&mut self) -> usize {
        let rest = &self.text[self.at..];
        match rest.chars().next().unwrap_or(' ') {
            first if first.is_whitespace() => first.len_utf8(),
            '[' => self.bracket(rest),
            '{' => self.brace(rest),
            '$' => self.dollar(rest),
            first if starts_name(first) => self.word(rest),
            first => self.symbol(first),
        }
    }

    fn symbol(&mut self, symbol: char) -> usize {
        self.after_operand = match symbol {
            '0'..='9' | '.' | '&' | 'µ' | ')' | '}' | ']' => true,
            '!' => self.after_operand,
            '%' => self.follows(|c| matches!(c, 'd' | 'D')),
            _ => false,
        };

        symbol.len_utf8()
    }

    /// A sentence of DiceParser may hold `${name}`.
    fn quotation(&mut self, rest: &str) -> usize {
        let length = rest.len();
        let mut from = 0;
        while let Some(start) = rest[from..length].find("${").map(|found| from + found) {
            let Some((size, meaning)) = self.braced(&rest[start..length]) else { break };
            from = start + size;
            self.mentions.push(Mention { span: Span::new(self.at + start, self.at + from), meaning, quoted: true });
        }
        self.after_operand = true;
        length
    }

    /// An inline roll, a test of dice and a list of numbers are looked into, and a list of words is not.
    fn bracket(&mut self, rest: &str) -> usize {
        let is_inline = rest.starts_with("[[") || self.follows(|c| c == '[');
        if self.mode == Mode::Ordinary && is_inline {
            return self.symbol('[');
        }
        let own = rest[1..].split(['[', ']']).next().unwrap_or_default();
        if self.mode == Mode::Ordinary && !has_prose(own) {
            return self.symbol('[');
        }
        brackets::outside(rest).nth(1).map_or(rest.len(), |(at, ..)| at)
    }

    fn brace(&mut self, rest: &str) -> usize {
        self.symbol('{');
        if dicelette::is_exp(rest) {
            return "{exp".len();
        }
        if self.at >= self.formula_end && dicelette::stands_at(rest) {
            self.formula_end = self.at + brackets::closing(rest).unwrap_or(rest.len());
        }
        dicelette::critical_opening(rest).unwrap_or(1)
    }

    fn dollar(&mut self, rest: &str) -> usize {
        let after = &rest[1..];
        let is_ordinary = self.mode == Mode::Ordinary;
        // In `1d100<=${cs:<=5}`, the brace opens a critical.
        if let Some((length, meaning)) = self.braced(rest).filter(|(_, meaning)| is_ordinary || meaning.is_some()) {
            return self.mention(0, length, meaning);
        }
        if let Some((length, meaning)) = self.name_at(after) {
            return self.mention(0, 1 + length, Some(meaning));
        }
        let is_word = after.starts_with(starts_name);
        let is_notation = || vocabulary().is_notation(after) || self.sides_at(after).is_some();
        match (is_word, is_ordinary) {
            (false, true) => self.symbol('$'),
            (true, _) if is_ordinary || !is_notation() => self.mention(0, 1 + token_length(after), None),
            _ => self.mention(0, 1, Some(Meaning::Chosen)),
        }
    }

    fn word(&mut self, rest: &str) -> usize {
        let length = token_length(rest);
        let word = &rest[..length];
        let in_formula = self.at < self.formula_end;
        let is_one_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if in_formula && self.after_operand && is_one_of(&["mod", "and", "or"]) {
            self.after_operand = false;
            return length;
        }
        if in_formula || self.mode == Mode::Dice {
            let is_call = function_name(rest).is_ok();
            let name = self.name_at(rest).filter(|(size, _)| !self.after_operand && (!is_call || *size > length));
            if let Some((size, meaning)) = name {
                return self.mention(0, size, Some(meaning));
            }
            if let Some((size, meaning)) = self.sides_at(rest) {
                return self.mention(1, 1 + size, Some(meaning));
            }
            if !self.after_operand && !is_call && token::dice(rest).is_err() && !is_one_of(&["d"]) {
                return self.mention(0, length, None);
            }
        }
        self.after_operand = true;

        length
    }

    /// The statistic whose whole name `text` starts with, the longest first, and that name's length.
    fn name_at(&self, text: &str) -> Option<(usize, Meaning<'a>)> {
        text.chars().next().filter(|first| starts_name(*first))?;
        let whole = |(name, statistic): &(String, &'a Statistic)| {
            let length = length_at_start(text, name).filter(|length| *length > 0)?;
            let after = &text[length..];
            let counts_dice = after.starts_with(['d', 'D']) && token::dice(after).is_ok();
            let ends = !after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
            (ends || counts_dice).then_some((length, Meaning::Statistic(statistic)))
        };
        self.names.iter().filter_map(whole).max_by_key(|(length, _)| *length)
    }

    /// The statistic in `dForce`. Whatever the statistics are, `dF` is a Fudge die.
    fn sides_at(&self, text: &str) -> Option<(usize, Meaning<'a>)> {
        let name = text.strip_prefix(['d', 'D'])?;
        self.name_at(name).filter(|(length, _)| !name[..*length].eq_ignore_ascii_case("f"))
    }

    /// The length and meaning of the `${name}` that `text` starts with.
    fn braced(&self, text: &str) -> Option<(usize, Option<Meaning<'a>>)> {
        let (typed, _) = text.strip_prefix("${")?.split_once('}')?;
        let wanted = typed.trim();
        let statistic = self.names.iter().find(|(name, _)| length_at_start(wanted, name) == Some(wanted.len()));
        Some((typed.len() + "${}".len(), statistic.map(|(_, statistic)| Meaning::Statistic(statistic))))
    }

    /// Notes a mention that lies so far ahead, and gives its end.
    fn mention(&mut self, start: usize, end: usize, meaning: Option<Meaning<'a>>) -> usize {
        self.mentions.push(Mention { span: Span::new(self.at + start, self.at + end), meaning, quoted: false });
        self.after_operand = true;
        end
    }

    /// Whether the character just before is such, and is no part of a name.
    fn follows(&self, test: impl Fn(char) -> bool) -> bool {
        let before: &'t str = &self.text[..self.at];
        before.ends_with(test) && self.mentions.last().is_none_or(|mention| mention.span.end != self.at)
    }
}

fn starts_name(first: char) -> bool {
    first.is_ascii_alphabetic() || (!first.is_ascii() && first != 'µ')
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !(c.is_alphabetic() || is_combining_mark(c) || c == '_')).unwrap_or(text.len())
}

/// The length of the first word, or else of the first character, such as an emoji.
fn token_length(text: &str) -> usize {
    word_length(text).max(text.chars().next().map_or(0, char::len_utf8))
}

/// Whether a text has letters outside its `$name` and `${name}`.
fn has_prose(text: &str) -> bool {
    text.split('$').enumerate().any(|(index, piece)| {
        let name = match piece.strip_prefix('{') {
            _ if index == 0 => 0,
            Some(_) => piece.find('}').unwrap_or(0),
            None => word_length(piece),
        };
        piece[name..].contains(char::is_alphabetic)
    })
}
