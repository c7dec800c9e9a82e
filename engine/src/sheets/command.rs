//! What `!dbroll` and `!dbd` ask for, and its text form.
//!
//! ```text
//! request = [ name ] [ expression ] [ threshold [ opposition ] ] { option ":" value } [ "#" comment ]
//! ```
//!
//! A bare expression starts with `+` or `-`, and a bare threshold or opposition with its sign.

use super::{Address, Result, names, notation};
use crate::dialects::kit::cursor::append_comment;
use crate::span::Span;
use crate::text::Scanner;
use crate::text::brackets;
use crate::text::plain::PlainText;
use crate::words::{phrase, typed};

/// The two ways to roll from a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]

pub enum Subject {
    /// `!dbroll`: the template's roll, on a statistic.
    #[default]
    Statistic,
    /// `!dbd`: a saved die.
    SavedDie,
}

/// A command with its options, each as the player typed it. A blank one is not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]

pub struct SheetCommand {
    /// What it rolls.
    pub subject: Subject,
    /// The statistic, or the saved die.
    pub name: Option<String>,
    /// The sheet.
    pub character: Option<String>,
    /// A bonus, or the value of `{exp}`.
    pub expression: Option<String>,
    /// What replaces the test.
    pub threshold: Option<String>,
    /// A second test.
    pub opposition: Option<String>,
    /// The comment.
    pub comment: Option<String>,
}

impl SheetCommand {
    /// A request with no option.
    pub fn new(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    /// Reads what follows the command's word, such as `force +2 >=12 personnage:Maëlle # the door`.
    pub fn parse(subject: Subject, text: &str) -> Result<Self> {
        let mut request = Self::new(subject);
        let address = Address::find(text).filter(Address::has_a_sign);
        request.character = address.as_ref().map(Address::name);
        let text = &address.map_or_else(|| text.to_owned(), |address| address.without_all());
        let typed = PlainText::new(text);
        let plain = &*typed.text;
        let comment = Scanner::for_arguments().scan(plain).comment;
        let end = comment.map_or(plain.len(), |comment| comment.start);
        let options: Vec<_> =
            word_starts(&plain[..end]).filter_map(|at| option_at(subject, &plain[..end], at)).collect();
        let starts = || options.iter().map(|(_, name)| name.start).chain([end]);
        let bare = &plain[..starts().next().unwrap_or(end)];
        let is_notation = |at: &usize| bare[*at..].starts_with(['+', '-']) || starts_with_sign(&bare[*at..]);
        let name_end = word_starts(bare).find(is_notation).unwrap_or(bare.len());

        // Names and comments keep their punctuation, but not the backticks of a code span around them all.
        let in_code = text.trim_start().starts_with('`');
        let words =
            |span: Span| typed.as_typed(span).trim_matches(|c: char| c.is_whitespace() || (in_code && c == '`'));
        request.give(Field::Name, words(Span::new(0, name_end)))?;
        request.give_bare(&bare[name_end..])?;
        for ((field, name), next) in options.iter().zip(starts().skip(1)) {
            request.give(*field, words(Span::new(name.end, next)))?;
        }
        let comment = comment.map_or("", |comment| words(comment.words));
        if !comment.is_empty() {
            append_comment(request.comment.get_or_insert_default(), comment);
        }
        Ok(request)
    }

    /// Takes the expression, the threshold and the opposition, each of which ends at the next sign.
    fn give_bare(&mut self, text: &str) -> Result<()> {
        let mut cuts = vec![0];
        let mut sign_end = 0;
        for (at, _, depth) in brackets::outside(text) {
            let is_explosion_point = text[..at].ends_with('!');
            if depth == 0 && at >= sign_end && !is_explosion_point && starts_with_sign(&text[at..]) {
                cuts.push(at);
                sign_end = at + notation::split_sign(&text[at..]).0.len();
            }
        }
        cuts.push(text.len());
        let fields = [Field::Expression, Field::Threshold].into_iter().chain(std::iter::repeat(Field::Opposition));
        cuts.windows(2).zip(fields).try_for_each(|(cut, field)| self.give(field, text[cut[0]..cut[1]].trim()))
    }

    fn give(&mut self, field: Field, value: &str) -> Result<()> {
        let slot = match field {
            _ if value.is_empty() => return Ok(()),
            Field::Name => &mut self.name,
            Field::Character => &mut self.character,
            Field::Expression => &mut self.expression,
            Field::Threshold => &mut self.threshold,
            Field::Opposition => &mut self.opposition,
            Field::Comment => &mut self.comment,
        };
        match slot.replace(value.to_owned()) {
            Some(first) => {
                Err(phrase!("sheet-option-twice", first = names::quoted(&first), second = names::quoted(value)))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Character,
    Expression,
    Threshold,
    Opposition,
    Comment,
}

/// The option whose name and colon stand at `at`, and their span. French puts a space before a colon.
fn option_at(subject: Subject, text: &str, at: usize) -> Option<(Field, Span)> {
    let rest = &text[at..];
    let (word, after) = rest.split_at(rest.find(|c: char| c == ':' || c.is_whitespace())?);
    let value = after.trim_start().strip_prefix(':')?;
    let name = if subject == Subject::Statistic { "typed-option-statistic" } else { "typed-option-die" };
    let fields = [
        (name, Field::Name),
        ("typed-option-character", Field::Character),
        ("typed-option-expression", Field::Expression),
        ("typed-option-threshold", Field::Threshold),
        ("typed-option-opposition", Field::Opposition),
        ("typed-option-comment", Field::Comment),
    ];
    let (_, field) = fields.into_iter().find(|(words, _)| typed(words).contains(&names::fold(word)))?;
    Some((field, Span::new(at, text.len() - value.len())))
}

fn starts_with_sign(text: &str) -> bool {
    !notation::split_sign(text).0.is_empty()
}

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts = |(at, character): &(usize, char)| {
        !character.is_whitespace() && text[..*at].chars().next_back().is_none_or(char::is_whitespace)
    };
    text.char_indices().filter(starts).map(|(at, _)| at)
}
