//! A reader's position in the text, and what it has set aside on the way.
//!
//! Tokens are nom parsers, which the cursor runs. The structure above them is plain recursive
//! descent that never goes back over an operand, so that reading takes linear time.

use nom::Parser;

use crate::dialects::vocabulary;
use crate::error::{At, Error, Problem, Result, Unlocated, Wanted};
use crate::limits::{Limit, Limits};
use crate::notice::Notice;
use crate::number::{Number, Rounding};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::text::{Flags, are_modifiers, token};
use crate::tree::{Expr, Program};

/// What a reader made of a text.
pub(crate) struct Parsed {
    pub program: Program,
    /// The text that the program's spans are of, with its comments blanked.
    pub notation: String,
    pub comment: String,
    pub heading: Heading,
    pub notices: Vec<Notice>,
    /// The player probably meant something else, so `auto` tries the other dialects first.
    pub doubtful: bool,
    /// The text has another common meaning, so `auto` refuses it with this.
    pub ambiguity: Option<Error>,
}

/// What a roll says of its reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heading {
    pub label: Option<String>,
    pub flags: Flags,
}

pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    typed: &'a PlainText<'a>,

    limits: &'a Limits,
    depth: u64,
    deepest: u64,
    /// Stretches, in order, that count as spaces.
    skipped: Vec<Span>,
    /// Where the notation gives way to the last comment.
    comment_start: usize,
    comment: String,
    /// Spaces may stand between any two tokens, and not only around signs and brackets.
    pub loose: bool,
    /// The player named no dialect. Prose is then set aside already, and all that is left is notation.
    pub guessing: bool,
    pub rounding: Rounding,
    /// How many sets of dice have been read.
    pub dice: usize,
    /// How many instructions come before this one.
    pub earlier: usize,
    pub doubtful: bool,
    pub ambiguity: Option<Error>,
    pub heading: Heading,
    pub notices: Vec<Notice>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, typed: &'a PlainText<'a>, limits: &'a Limits, rounding: Rounding) -> Self {
        Self {
            text,
            at: 0,
            typed,

            limits,
            depth: 0,
            deepest: 0,
            skipped: Vec::new(),
            comment_start: text.len(),
            comment: String::new(),
            loose: false,
            guessing: false,
            rounding,
            dice: 0,
            earlier: 0,
            doubtful: false,
            ambiguity: None,
            heading: Heading::default(),
            notices: Vec::new(),
        }
    }

    /// Checks that nothing is left unread.
    pub fn finish(mut self, program: Program) -> Result<Parsed> {
        self.spaces();
        if !self.rest().is_empty() {
            return Err(self.unexpected());
        }
        let mut notation = self.text.to_owned();
        for span in &self.skipped {
            notation.replace_range(span.range(), &" ".repeat(span.end - span.start));
        }
        notation.replace_range(self.comment_start.., &" ".repeat(self.text.len() - self.comment_start));
        let Self { comment, heading, notices, doubtful, ambiguity, .. } = self;
        Ok(Parsed { program, notation, comment, heading, notices, doubtful, ambiguity })
    }

    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Where the next token starts, after any spaces.
    pub fn next(&self) -> usize {
        let mut at = self.at;
        loop {
            at = self.text.len() - self.text.get(at..).unwrap_or_default().trim_start().len();
            match self.skipped.binary_search_by_key(&at, |span| span.start) {
                Ok(index) => at = self.skipped[index].end,
                Err(_) => return at,
            }
        }
    }

    /// The text from the next token on.
    pub fn ahead(&self) -> &'a str {
        self.text.get(self.next()..).unwrap_or_default()
    }

    /// Passes any spaces, and tells whether there were some.
    pub fn spaces(&mut self) -> bool {
        let next = self.next();
        std::mem::replace(&mut self.at, next) != next
    }

    pub fn move_to(&mut self, at: usize) {
        self.at = at;
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    /// Takes a token, after spaces if the dialect is loose.
    pub fn take<T>(&mut self, token: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        self.take_from(self.token_start(), token)
    }

    /// Takes a token, after any spaces.
    pub fn take_spaced<T>(&mut self, token: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        self.take_from(self.next(), token)
    }

    /// Takes a token that stands right here.
    pub fn take_here<T>(&mut self, token: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        self.take_from(self.at, token)
    }

    fn take_from<T>(&mut self, start: usize, mut token: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        let (rest, output) = token.parse(self.text.get(start..)?).ok()?;
        self.at = self.text.len() - rest.len();
        Some(output)
    }

    /// Where [`Self::take`] looks.
    pub fn token_start(&self) -> usize {
        if self.loose { self.next() } else { self.at }
    }

    /// Whether a token comes next, which is left where it is.
    pub fn sees<T>(&self, mut token: impl Parser<&'a str, Output = T, Error = ()>) -> bool {
        token.parse(self.text.get(self.token_start()..).unwrap_or_default()).is_ok()
    }

    pub fn pick<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.take(token::spelling(table))
    }

    pub fn pick_spaced<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.take_spaced(token::spelling(table))
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        self.pick(&[(spelling, ())]).is_some()
    }

    pub fn eat_spaced(&mut self, spelling: &str) -> bool {
        self.pick_spaced(&[(spelling, ())]).is_some()
    }

    pub fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat_spaced(symbol) { Ok(()) } else { Err(self.expected(Wanted::Symbol(symbol))) }
    }

    /// Takes a closing bracket.
    pub fn close(&mut self, bracket: &'static str) -> Result<()> {
        match self.eat_spaced(bracket) {
            true => Ok(()),
            false if self.ahead().is_empty() => Err(Problem::Unclosed(bracket).at(Span::new(self.at, self.at))),
            false => Err(self.unexpected()),
        }
    }

    /// Takes a number of the shape of `token`.
    pub fn number(&mut self, token: impl Parser<&'a str, Output = &'a str, Error = ()>) -> Result<Option<Expr>> {
        let start = self.token_start();
        let Some(text) = self.take(token) else { return Ok(None) };
        let span = Span::new(start, start + text.len());
        let number = parse_number(text).at(span)?;
        Ok(Some(Expr::number(number, span)))
    }

    pub fn integer(&mut self) -> Result<Option<Expr>> {
        self.number(token::digits)
    }

    pub fn required_integer(&mut self) -> Result<Expr> {
        self.integer()?.ok_or_else(|| self.expected(Wanted::Number))
    }

    /// Takes a count or an index. One too large for memory is the largest there is.
    pub fn index(&mut self) -> Option<usize> {
        self.take(token::digits).map(token::index)
    }

    /// Takes `low..high`.
    pub fn range(&mut self) -> Result<Option<(i64, i64)>> {
        let start = self.next();
        let Some((low, high)) = self.take_spaced(token::range) else { return Ok(None) };
        match (low.parse(), high.parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Some((low, high))),
            (Ok(_), Ok(_)) => Err(Problem::Backwards.at(self.since(start))),
            _ => Err(Problem::TooLarge.at(self.since(start))),
        }
    }

    pub fn require<T>(&self, found: Option<T>, wanted: Wanted) -> Result<T> {
        found.ok_or_else(|| self.expected(wanted))
    }

    /// Reads one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        self.deepen()?;
        let result = read(self);
        self.depth -= 1;
        self.deepest = self.deepest.max(before);
        result
    }

    /// Counts a level that goes around what has been read, as a branch does around its subject.
    pub fn deepen(&mut self) -> Result<()> {
        self.deepest += 1;
        if self.deepest > self.limits.get(Limit::Nesting) {
            return Err(Problem::over(Limit::Nesting, self.limits).at(Span::new(self.at, self.at)));
        }
        Ok(())
    }

    /// Moves on to the next instruction.
    pub fn next_instruction(&mut self) {
        self.earlier += 1;
        self.deepest = self.depth;
    }

    /// Takes a `[label]`, which is shown with the notation and means nothing.
    pub fn label(&mut self) -> Result<bool> {
        match self.take_spaced(token::bracketed) {
            Some(label) => self.doubtful |= vocabulary().is_all_notation(label),
            None if self.ahead().starts_with('[') => return Err(self.unclosed("]")),
            None => return Ok(false),
        }
        Ok(true)
    }

    pub fn labels(&mut self) -> Result<()> {
        while self.label()? {}
        Ok(())
    }

    /// Makes a stretch count as spaces. Stretches are given in order.
    pub fn skip(&mut self, span: Span) {
        self.skipped.push(span);
    }

    pub fn add_comment(&mut self, span: Span) {
        self.doubtful |= vocabulary().is_all_notation(span.of(self.text));
        append_comment(&mut self.comment, self.typed.as_typed(span));
    }

    /// Takes the rest of the text, of which `words` are the comment.
    pub fn end_with_comment(&mut self, words: Span) {
        self.comment_start = self.at;
        self.add_comment(words);
        self.at = self.text.len();
    }

    /// Takes the rest of the text as the comment, less what is skipped. Any mark has just been taken.
    pub fn rest_is_comment(&mut self) {
        let start = self.at;
        self.comment_start =
            self.text[..start].strip_suffix(|c: char| c.is_ascii_punctuation()).map_or(start, str::len);
        for skipped in self.skipped.clone().into_iter().filter(|skipped| skipped.start >= start) {
            self.add_comment(Span::new(self.at, skipped.start));
            self.at = skipped.end;
        }
        self.add_comment(Span::new(self.at, self.text.len()));
        self.at = self.text.len();
    }

    /// Takes what follows a space as the comment, unless it could be a part of the roll: it starts
    /// with a digit, a bracket or one of `signs`, or its first word is dice or some of `modifiers`.
    pub fn unmarked_comment(&mut self, signs: &str, modifiers: &[&str]) {
        let words = self.ahead();
        let is_sign = |c: char| c.is_ascii_digit() || "()[]{}".contains(c) || signs.contains(c);
        let is_notation = (words.starts_with(is_sign) && !self.sees_emphasis())
            || token::dice(words).is_ok()
            || are_modifiers(words, modifiers);
        if !self.guessing && !is_notation && self.spaces() {
            self.eat("#");
            self.rest_is_comment();
        }
    }

    /// Whether a space and stars open words in italics or bold, which are no product or power.
    pub fn sees_emphasis(&self) -> bool {
        let words = self.ahead().trim_start_matches('*');
        self.next() > self.at && words.len() < self.ahead().len() && is_prose(words)
    }

    pub fn as_typed(&self, span: Span) -> &'a str {
        self.typed.as_typed(span)
    }

    /// The error for what comes next: a whole word or number, or else one character.
    pub fn unexpected(&self) -> Error {
        let span = self.next_word();
        Problem::Unexpected(self.quote(span)).at(span)
    }

    /// The error for something missing, unless a word stands in its place: then that is at fault.
    pub fn expected(&self, wanted: Wanted) -> Error {
        let found = if wanted == Wanted::Operand { self.ahead() } else { &self.text[self.token_start()..] };
        match found.starts_with(char::is_alphabetic) {
            true => self.unexpected(),
            false => Problem::Expected(wanted).at(Span::new(self.at, self.at)),
        }
    }

    /// The error for a bracket or quotation that starts here and never ends.
    pub fn unclosed(&self, closing: &'static str) -> Error {
        Problem::Unclosed(closing).at(Span::new(self.next(), self.text.len()))
    }

    /// An error that names what has been read since `start`.
    pub fn fault(&self, start: usize, problem: fn(String) -> Problem) -> Error {
        problem(self.quote(self.since(start))).at(self.since(start))
    }

    /// The start of a stretch, short enough for a message.
    pub fn quote(&self, span: Span) -> String {
        // Half of what was typed as one character, such as the `>` of `≥`, has no text of its own.
        let typed = Some(self.as_typed(span)).filter(|typed| !typed.is_empty());
        let text = typed.unwrap_or(span.of(self.text)).trim();
        text.char_indices().nth(24).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
    }

    fn next_word(&self) -> Span {
        let (before, after) = self.text.split_at(self.next());
        let first = after.chars().next();
        let start = match first.is_some_and(char::is_alphabetic) {
            true => before.trim_end_matches(char::is_alphabetic).len(),
            false => before.len(),
        };
        let length = match first {
            Some(first) if first.is_alphanumeric() => after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()),
            _ => first.map_or(0, char::len_utf8),
        };
        Span::new(start, before.len() + length)
    }
}

/// Whether a text starts with a word that is neither dice nor a call.
pub(crate) fn is_prose(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && !vocabulary().starts_operand(text)
}

fn parse_number(text: &str) -> Unlocated<Number> {
    match text.contains(['.', 'e', 'E']) {
        true => text.parse().map_err(|_| Problem::Undefined).and_then(Number::from_f64),
        false => text.parse::<i64>().map(Number::from).map_err(|_| Problem::TooLarge),
    }
}

/// Adds words to a comment.
pub(crate) fn append_comment(comment: &mut String, words: &str) {
    let words = words.trim();
    if !comment.is_empty() && !words.is_empty() {
        comment.push(' ');
    }
    comment.push_str(words);
}
