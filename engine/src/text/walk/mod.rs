//! The scanner's one pass over a text.

mod breaks;
mod marks;
mod tokens;

pub(crate) use breaks::repeated;
use nom::Parser;
use nom::character::complete::digit0;

pub(crate) use tokens::name_length;

use super::brackets::Unmatched;
use super::token::{function_name, word};
use super::{Advantage, Known, Options, Role, Scan, Scanner, Segment, SegmentKind, without_spoilers};
use crate::span::Span;

/// An operand is wanted after these.
const OPERATORS: [char; 12] = ['+', '-', '*', '/', '^', ';', ',', '<', '>', '=', '#', '|'];
/// These go on from an operand.
const ARITHMETIC: [char; 7] = ['+', '-', '*', '/', '<', '>', '='];

pub(super) struct Walk<'a> {
    scanner: Scanner<'a>,
    text: &'a str,
    names: Option<&'a dyn Fn(usize) -> Option<Known>>,
    /// Those of the game that the roll starts with.
    options: Option<&'a dyn Options>,
    found: Scan,
    at: usize,
    /// The round and curly brackets that are open.
    depth: usize,
    /// The end of the square bracket of notation that is open.
    bracket_end: usize,
    unmatched: Unmatched,
    last: Last,
    /// Until then, `#` may be the mark of a repeat.
    has_seen_dice: bool,
    /// Where the roll starts.
    start: usize,
    /// Any word of the roll may be an argument, so only a mark starts its comment.
    needs_mark: bool,
}

/// What the notation so far ends with.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    /// A number, a closing bracket or a name.
    Operand,
    Letter,
    Operator(char),
    Other,
}

impl<'a> Walk<'a> {
    pub fn new(scanner: &Scanner<'a>, text: &'a str, names: Option<&'a dyn Fn(usize) -> Option<Known>>) -> Self {
        Self {
            scanner: *scanner,
            text,
            names,
            options: None,
            found: Scan::default(),
            at: text.len() - text.trim_start().len(),
            depth: 0,
            bracket_end: 0,
            unmatched: Unmatched::default(),
            last: Last::Nothing,
            has_seen_dice: false,
            start: 0,
            needs_mark: scanner.needs_mark,
        }
    }

    pub fn run(mut self) -> Scan {
        self.notation();
        while let Some(parting) = self.next_break() {
            if parting > self.at {
                self.segment(SegmentKind::Label, parting - self.at);
            }
            self.found.breaks.push(parting);
            self.at = self.after_spaces(parting + 1);
            self.options = None;
            self.last = Last::Nothing;
            self.has_seen_dice = false;
            self.needs_mark = self.scanner.needs_mark;
            self.notation();
        }
        if !self.rest().trim().is_empty() {
            self.found.comment = Some(self.scanner.comment_from(self.text, self.at));
            if self.options.is_none() {
                self.found.advantage.extend(Advantage::in_comment(&without_spoilers(self.text), self.at));
            }
        }
        self.found
    }

    /// Takes the notation of one roll.
    fn notation(&mut self) {
        self.start = self.at;
        self.opening();
        while self.word() && self.goes_on() {}
        self.found.games.extend(self.options.map(|_| Span::new(self.start, self.at)));
    }

    /// Takes a heading, and a game's word or a leading `adv`, unless a name hides it.
    fn opening(&mut self) {
        if self.name_at(self.at).is_some_and(|name| name.role != Role::Command) {
            return;
        }
        let start = self.after_heading(self.at);
        if start > self.at && !self.needs_mark && self.starts_roll(start) {
            self.segment(SegmentKind::Label, start - self.at);
            self.start = start;
        }
        if let Some((length, options)) = self.game_at(self.at) {
            self.options = Some(options);
            self.pass_game_word(Known { length, role: Role::Prefix });
        } else if let Some(word) = Advantage::phrase_at(self.text, self.at).filter(|_| !self.needs_mark) {
            self.found.advantage.push(word);
            self.at = self.after_spaces(word.span.end);
        }
    }

    /// `(adv)` or `[adv]`, which no game takes.
    fn bracketed_advantage_at(&self, at: usize) -> Option<Advantage> {
        let may_be = self.text[at..].starts_with(['(', '[']) && self.options.is_none() && !self.needs_mark;
        may_be.then(|| Advantage::phrase_at(self.text, at)).flatten().filter(|_| self.last == Last::Operand)
    }

    /// Takes one word of notation, and tells whether a space ended it, and not a comment or the text's end.
    fn word(&mut self) -> bool {
        let start = self.at;
        let is_spaced = loop {
            let Some(next) = self.rest().chars().next() else { break false };
            let is_in_bracket = self.at < self.bracket_end;
            if next.is_whitespace() && self.depth == 0 && !is_in_bracket {
                break true;
            }
            if !is_in_bracket && (self.parts_a_game() || self.is_emphasis_at(self.at)) {
                break false;
            }
            if let Some(word) = self.bracketed_advantage_at(self.at) {
                self.found.advantage.push(word);
                self.segment(SegmentKind::Label, word.span.range().len());
                continue;
            }
            match self.mark_at(self.at).filter(|_| !is_in_bracket).map(|mark| self.closed_length(mark, self.at)) {
                Some(Some(length)) => self.segment(SegmentKind::Label, length),
                Some(None) => break false,
                None => self.token(next),
            }
        };
        if self.at > start {
            self.found.words.push(Span::new(start, self.at));
        }
        self.found.end = self.found.end.max(self.found.words.last().map_or(0, |word| word.end));
        is_spaced
    }

    /// Passes the spaces after a word, unless what follows them is the comment.
    fn goes_on(&mut self) -> bool {
        let mut next = self.after_spaces(self.at);
        let is_on_a_new_line = self.text[self.at..next].contains('\n') && self.scanner.games.is_some();
        if is_on_a_new_line && !matches!(self.last, Last::Operator(_)) && self.starts_roll(next) {
            return false;
        }
        if let Some(word) = self.interruption_at(next) {
            self.found.advantage.push(word);
            next = self.after_spaces(word.span.end);
        }
        let goes_on = next < self.text.len() && self.is_notation_at(next);
        if goes_on {
            self.at = next;
        }
        goes_on
    }

    /// The word in `d20 adv + 5`, after which the roll goes on.
    fn interruption_at(&self, at: usize) -> Option<Advantage> {
        let is_an_option = self.options.is_some_and(|options| options.option_at(&self.text[at..]).is_some());
        let is_free = !is_an_option && !self.needs_mark;
        let word = Advantage::phrase_at(self.text, at).filter(|_| is_free && self.name_at(at).is_none())?;
        let after = self.after_spaces(word.span.end);

        let is_arithmetic = self.text[after..].starts_with(ARITHMETIC) && !self.is_emphasis_at(after);
        (is_arithmetic || self.is_suffix_at(after)).then_some(word)
    }

    /// Whether the word that starts here, after a space, belongs to the roll.
    fn is_notation_at(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        let vocabulary = self.scanner.vocabulary;
        if self.is_emphasis_at(at) {
            return false;
        }
        if let Some(mark) = self.mark_at(at) {
            let is_before_a_suffix =
                || self.closed_length(mark, at).is_some_and(|length| self.is_suffix_at(self.after_spaces(at + length)));
            return if mark.is_block() {
                vocabulary.is_notation(rest) || is_before_a_suffix()
            } else {
                self.resumes_after(mark, rest)
            };
        }
        if self.needs_mark || (rest.starts_with('#') && self.is_repeat(at)) {
            return true;
        }
        if let Some(name) = self.name_at(at).filter(|_| !rest.starts_with('$')) {
            // A game's arguments need no sign between them, so there most names may be one.
            let is_too_late = self.last == Last::Operand && name.role == Role::Dice;
            let is_argument = self.last != Last::Operator(',')
                && self.options.is_some_and(|options| !is_too_late || options.has_late_modifier());
            return name.role == Role::Suffix || is_argument || self.wants_name(at + name.length);
        }
        if self
            .options
            .is_some_and(|options| rest.starts_with(|c: char| c.is_ascii_digit()) || options.option_at(rest).is_some())
        {
            return true;
        }
        // `3 ex5` is three rolls.
        if self.text[self.start..at].trim().parse::<u64>().is_ok() && vocabulary.starts_named_roll(rest) {
            return true;
        }
        // Where `//` is no mark, it divides.
        let is_notation = vocabulary.is_notation(rest) || (rest.starts_with("//") && self.names.is_some());
        let is_operand =
            || rest.starts_with(['"', '@']) || (digit0, word("f")).parse(rest).is_ok() || function_name(rest).is_ok();
        let may_be_a_name = || self.names.is_some() && self.last != Last::Operator(',');
        is_notation || (matches!(self.last, Last::Operator(_)) && (is_operand() || may_be_a_name()))
    }

    /// Whether an operand is wanted, for a name in the word that goes on from `at`. A comma may also open a
    /// comment, which it does if that word is followed by more prose: `1d20, sword swing`.
    fn wants_name(&self, at: usize) -> bool {
        let end = self.text[at..].find(char::is_whitespace).map_or(self.text.len(), |length| at + length);
        let next = self.after_spaces(end);

        let is_prose = || {
            let after = &self.text[next..];
            self.text[at..end].chars().all(char::is_alphanumeric)
                && !after.is_empty()
                && self.mark_at(next).is_none()
                && !self.scanner.vocabulary.is_notation(after)
                && !self.is_suffix_at(next)
                && Advantage::at(self.text, next).is_none()
        };
        match self.last {
            Last::Operator(',') => !is_prose(),
            last => matches!(last, Last::Operator(_)),
        }
    }

    fn segment(&mut self, kind: SegmentKind, length: usize) {
        self.found.segments.push(Segment { kind, span: Span::new(self.at, self.at + length) });
        self.at += length;
    }

    fn name_at(&self, at: usize) -> Option<Known> {
        self.names?(at).filter(|name| name.length > 0 && self.text.is_char_boundary(at + name.length))
    }

    fn is_suffix_at(&self, at: usize) -> bool {
        self.name_at(at).is_some_and(|name| name.role == Role::Suffix)
    }

    fn after_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}
