//! Finds the statistics that a text names, and where its comment starts.
//!
//! This comes before any dialect reads the text, so it knows only what they have in common: labels,
//! quotations and comments are not notation, and a name stands where an operand could.

use unicode_normalization::char::is_combining_mark;

use super::Statistic;
use super::names::{fold, length_at_start};
use crate::dialects::dicelette;
use crate::limits::Limits;
use crate::read::expression::function_name;
use crate::read::{prose, scan};
use crate::span::Span;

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

/// The mentions in a plain text, in order, and where its notation ends.
pub(super) fn find<'a>(text: &str, statistics: &'a [Statistic], mode: Mode) -> (Vec<Mention<'a>>, usize) {
    let mut scanner = Scanner {
        text,
        mode,
        names: statistics.iter().map(|statistic| (fold(&statistic.name), statistic)).collect(),
        mentions: Vec::new(),
        at: 0,
        depth: 0,
        formula_end: if mode == Mode::Value { text.len() } else { 0 },
        after_operand: false,
        seen_letter: false,
        is_system: mode == Mode::Ordinary && is_game_system(text),
    };
    while let Some(length) = scanner.step() {
        scanner.at += length;
    }
    (scanner.mentions, scanner.at)
}

/// Whether a roll starts with a word that is no notation, as `coc 65 bonus 1` does.
pub(super) fn is_game_system(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(char::is_alphabetic) && !prose::is_notation(text) && after_advantage(text).is_none()
}

struct Scanner<'t, 'a> {
    text: &'t str,
    mode: Mode,
    names: Vec<(String, &'a Statistic)>,
    mentions: Vec<Mention<'a>>,
    at: usize,
    depth: usize,
    formula_end: usize,
    after_operand: bool,
    /// Before any letter, `#` is the mark of a repeat.
    seen_letter: bool,
    /// The words of a game system are its options, and only `#` starts its comment.
    is_system: bool,
}

impl<'t, 'a> Scanner<'t, 'a> {
    /// The length of the next token, unless the notation ends here.
    fn step(&mut self) -> Option<usize> {
        let rest = self.text.get(self.at..)?;
        let first = rest.chars().next()?;
        Some(match first {
            _ if first.is_whitespace() => return self.space(rest),
            '#' if !self.is_repeat(rest) => return None,
            '/' if rest.starts_with("//") && self.is_slashed_comment(rest) => return None,
            '/' if rest.starts_with("/*") => rest.find("*/")? + 2,
            '"' => self.quotation(rest),
            '[' => self.bracket(rest),
            '{' => self.brace(rest),
            '$' => self.dollar(rest),
            _ if starts_name(first) => self.word(rest),
            _ => self.symbol(first),
        })
    }

    fn space(&self, rest: &str) -> Option<usize> {
        let next = rest.trim_start();
        let may_end = self.depth == 0 && self.after_operand && !self.is_system && self.at >= self.formula_end;
        let goes_on = || next.starts_with('#') || self.is_advantage(next) || prose::is_notation(next);
        (!may_end || goes_on()).then_some(rest.len() - next.len())
    }

    /// Whether this is the word in `d20 adv + 5`, after which the roll goes on.
    fn is_advantage(&self, text: &str) -> bool {
        let goes_on = |after: &str| after.trim_start().starts_with(['+', '-', '*', '/', '<', '>', '=']);
        self.mode == Mode::Ordinary && after_advantage(text).is_some_and(goes_on)
    }

    fn is_repeat(&self, rest: &str) -> bool {
        let follows_count = self.mode != Mode::Value && self.after_operand && !self.seen_letter;
        follows_count && (!self.follows(char::is_whitespace) || prose::is_notation(rest[1..].trim_start()))
    }

    /// In Avrae, `//` divides.
    fn is_slashed_comment(&self, rest: &str) -> bool {
        let divides = prose::is_notation(rest) || (rest.starts_with("//$") && !self.follows(char::is_whitespace));
        self.mode != Mode::Ordinary || !divides
    }

    fn symbol(&mut self, symbol: char) -> usize {
        self.after_operand = match symbol {
            '0'..='9' | '.' | '&' | 'µ' | ')' | '}' | ']' => true,
            '!' => self.after_operand,
            '%' => self.follows(|c| matches!(c, 'd' | 'D')),
            _ => false,
        };
        self.depth = (self.depth + usize::from("({[".contains(symbol))).saturating_sub(")}]".contains(symbol).into());
        symbol.len_utf8()
    }

    /// A sentence of DiceParser may hold `${name}`.
    fn quotation(&mut self, rest: &str) -> usize {
        let length = scan::quoted_length(rest).unwrap_or(rest.len());
        let mut from = 0;
        while let Some(start) = rest[from..length].find("${").map(|found| from + found) {
            let Some((size, meaning)) = self.braced(&rest[start..length]) else { break };
            from = start + size;
            self.mentions.push(Mention { span: Span::new(self.at + start, self.at + from), meaning, quoted: true });
        }
        self.after_operand = true;
        length
    }

    /// A label is passed over; an inline roll, a test of dice or a list of numbers is looked into.
    fn bracket(&mut self, rest: &str) -> usize {
        let length = scan::outside(rest).nth(1).map_or(rest.len(), |(at, ..)| at);
        let inside = &rest[1..length];
        let is_test = inside.trim_start().starts_with(['<', '>', '=', '!', '%', ':']);
        let is_list = inside.contains(',') || inside.contains("..") || self.follows(|c| c.is_alphabetic() || c == ':');
        let is_inline = inside.starts_with('[') || self.follows(|c| c == '[');
        // No reader goes deeper, and to look into every bracket of a run would take quadratic time.
        let may_enter = self.mode == Mode::Ordinary && (self.depth as u64) < Limits::DEEPEST;
        if may_enter && (is_inline || ((is_test || is_list) && !has_prose(inside))) {
            return self.symbol('[');
        }
        length
    }

    fn brace(&mut self, rest: &str) -> usize {
        self.symbol('{');
        if dicelette::is_exp(rest) {
            return "{exp".len();
        }
        if self.at >= self.formula_end && dicelette::stands_at(rest) {
            self.formula_end = self.at + scan::closing(rest).unwrap_or(rest.len());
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
        let is_notation = || prose::is_notation(after) || self.sides_at(after).is_some();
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
                self.seen_letter = true;
                return self.mention(1, 1 + size, Some(meaning));
            }
            if !self.after_operand && !is_call && prose::dice(rest).is_err() && !is_one_of(&["d"]) {
                return self.mention(0, length, None);
            }
        }
        self.after_operand = true;
        self.seen_letter = true;
        length
    }

    /// The statistic whose whole name `text` starts with, the longest first, and that name's length.
    fn name_at(&self, text: &str) -> Option<(usize, Meaning<'a>)> {
        text.chars().next().filter(|first| starts_name(*first))?;
        let whole = |(name, statistic): &(String, &'a Statistic)| {
            let length = length_at_start(text, name).filter(|length| *length > 0)?;
            let after = &text[length..];
            let counts_dice = after.starts_with(['d', 'D']) && prose::dice(after).is_ok();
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

/// What follows the word `adv` or `dis`, if `text` starts with one.
fn after_advantage(text: &str) -> Option<&str> {
    let (word, after) = text.split_at(word_length(text));
    ["adv", "dis"].iter().any(|known| known.eq_ignore_ascii_case(word)).then_some(after)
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
