//! What `!dbroll` and `!dbd` ask for, and its text form.
//!
//! ```text
//! request = [ name ] [ expression ] [ threshold [ opposition ] ] { option ":" value } [ "#" comment ]
//! ```
//!
//! A bare expression starts with `+` or `-`, and a bare threshold or opposition with its sign.

use super::{Result, names, notation};
use crate::read::typed::Typed;
use crate::read::{prose, scan};
use crate::span::Span;
use crate::words::phrase;

/// The two ways to roll from a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `!dbroll`: the template's roll, on a statistic.
    #[default]
    Statistic,
    /// `!dbd`: a saved die.
    SavedDie,
}

/// A command with its options, each as the player typed it. A blank one is not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// Which command it is.
    pub command: Command,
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

impl Request {
    /// A request with no option.
    pub fn new(command: Command) -> Self {
        Self { command, ..Self::default() }
    }

    /// Reads what follows the command's word, such as `force +2 >=12 personnage:Maëlle # the door`.
    pub fn parse(command: Command, text: &str) -> Result<Self> {
        let typed = Typed::new(text);
        let mut request = Self::new(command);
        let plain = &*typed.text;
        let end = word_starts(plain).find(|at| plain[*at..].starts_with('#')).unwrap_or(plain.len());
        let options: Vec<_> =
            word_starts(&plain[..end]).filter_map(|at| option_at(command, &plain[..end], at)).collect();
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
        let comment = words(Span::new((end + 1).min(plain.len()), plain.len()));
        if !comment.is_empty() {
            prose::append(request.comment.get_or_insert_default(), comment);
        }
        Ok(request)
    }

    /// Takes the expression, the threshold and the opposition, each of which ends at the next sign.
    fn give_bare(&mut self, text: &str) -> Result<()> {
        let mut cuts = vec![0];
        let mut sign_end = 0;
        for (at, _, depth) in scan::outside(text) {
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

/// The option whose name and colon stand at `at`, and their place. French puts a space before a colon.
fn option_at(command: Command, text: &str, at: usize) -> Option<(Field, Span)> {
    let rest = &text[at..];
    let (word, after) = rest.split_at(rest.find(|c: char| c == ':' || c.is_whitespace())?);
    let value = after.trim_start().strip_prefix(':')?;
    let field = match (names::fold(word).as_str(), command) {
        ("statistique" | "statistic", Command::Statistic) | ("nom" | "name", Command::SavedDie) => Field::Name,
        ("personnage" | "character", _) => Field::Character,
        ("expression", _) => Field::Expression,
        ("seuil_reussite" | "seuil" | "success_threshold" | "threshold", _) => Field::Threshold,
        ("opposition", _) => Field::Opposition,
        ("commentaires" | "commentaire" | "comments" | "comment", _) => Field::Comment,
        _ => return None,
    };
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
