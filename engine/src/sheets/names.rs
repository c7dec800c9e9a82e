//! Names, which match without regard to case or accents, and are never guessed at.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Result;
use crate::text::{plain_spaces, plain_text, with_or_without_full_stop, without_full_stop};
use crate::words::{Phrase, phrase};

pub(super) const LONGEST_NAME: usize = 100;
const MOST_LISTED: usize = 10;
const MOST_WORDS_TRIED: usize = 5;
/// So many letters may stand for a word among other words.
const FEWEST_LETTERS: usize = 3;
const LONGEST_QUOTE: usize = 120;

/// A name as it is compared: trimmed, in lower case and without accents. The apostrophes, dashes
/// and spaces that a phone puts in count as the plain ones.
pub fn fold(name: &str) -> String {
    if is_plain(name) {
        return name.trim().to_ascii_lowercase();
    }
    name.chars().flat_map(folded).collect::<String>().trim().to_owned()
}

/// The index among `names` of the one that a player means: the equal one, else the only one that
/// starts with `typed`, else the only one that contains it. A refusal lists the near ones.
pub fn find<S: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = S>) -> Result<usize> {
    let names: Vec<S> = names.into_iter().collect();
    find_as(Kind::Anything, typed, &names.iter().map(AsRef::as_ref).collect::<Vec<_>>())
}

/// What a name is the name of.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Anything,
    Statistic,
    Die,
    Critical,
    Character,
}

impl Kind {
    /// The variant that a message selects.
    pub fn key(self) -> &'static str {
        match self {
            Self::Anything => "other",
            Self::Statistic => "statistic",
            Self::Die => "die",
            Self::Critical => "critical",
            Self::Character => "character",
        }
    }
}

/// Whether `typed` is the whole of a name, and not only a part that [`find`] would take.
pub fn is_whole_name(typed: &str, name: &str) -> bool {
    let name = fold(&plain_spaces(name));
    [typed, without_full_stop(typed)].iter().any(|typed| fold(typed) == name)
}

pub(super) fn find_as(kind: Kind, typed: &str, names: &[&str]) -> Result<usize> {
    with_or_without_full_stop(typed, |typed| find_as_typed(kind, typed, names))
}

fn find_as_typed(kind: Kind, typed: &str, names: &[&str]) -> Result<usize> {
    let wanted = fold(typed);
    let folded = names.iter().map(|name| fold(name)).collect::<Vec<_>>();
    if let Some(equal) = folded.iter().position(|name| *name == wanted) {
        return Ok(equal);
    }
    // Full-width letters are not folded, since two stored names may differ in nothing else.
    let narrow = |name: &String| plain_text(name).into_owned();
    let wanted = narrow(&wanted);
    let folded = folded.iter().map(narrow).collect::<Vec<_>>();
    let tests: [fn(&str, &str) -> bool; 3] =
        [|name, part| name == part, |name, part| name.starts_with(part), |name, part| name.contains(part)];
    for test in tests.iter().filter(|_| !wanted.is_empty()) {
        let found: Vec<_> = (0..names.len()).filter(|index| test(&folded[*index], &wanted)).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let names = listed(found.iter().map(|index| names[*index]));
                return Err(phrase!("sheet-name-ambiguous", typed = quoted(typed), names));
            }
        }
    }
    Err(unknown(kind, typed, names))
}

/// The length of the name that a text starts with, and its index. It is a whole name, or else the first words of only
/// one or, if it may be `short`, its first letters.
pub(super) fn at_start(text: &str, names: &[&str], short: bool) -> Result<Option<(usize, usize)>> {
    let folded: Vec<_> = names.iter().map(|name| fold(name)).collect();
    let is_an_end = |text: &str| !text.starts_with(char::is_alphanumeric);
    let whole = |(index, name): (usize, &String)| {
        length_at_start(text, name).filter(|length| is_an_end(&text[*length..])).map(|length| (length, index))
    };
    let whole = folded.iter().enumerate().filter_map(whole).max_by_key(|(length, _)| *length);
    let words = &text[..text.find(|c: char| !c.is_alphabetic() && c != ' ').unwrap_or(text.len())];
    let ends = words.match_indices(' ').map(|(at, _)| at).chain([words.len()]).take(MOST_WORDS_TRIED);
    let ends = ends.filter(|end| is_an_end(&text[*end..]) && whole.is_none_or(|(length, _)| *end > length));
    for end in ends.map(|end| text[..end].trim_end().len()).collect::<Vec<_>>().into_iter().rev() {
        let typed = fold(&text[..end]);
        let is_short = short && typed.rsplit(' ').next().is_some_and(|last| last.chars().count() >= FEWEST_LETTERS);
        let fits = |index: &usize| folded[*index].strip_prefix(&typed).is_some_and(|rest| is_short || is_an_end(rest));
        match (0..names.len()).filter(|_| !typed.is_empty()).filter(fits).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(Some((end, only))),
            ref all if whole.is_none() => {
                let names = listed(all.iter().map(|index| names[*index]));
                return Err(phrase!("sheet-name-ambiguous", typed = quoted(&text[..end]), names));
            }
            _ => {}
        }
    }
    Ok(whole)
}

/// Whether a new name may be a slip for another.
pub(super) fn is_near_miss(typed: &str, name: &str, shortest: usize) -> bool {
    let (typed, name) = (fold(typed), fold(name));
    let length = typed.chars().count().min(name.chars().count());
    let without_digits = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let is_numbered = without_digits(&typed) == without_digits(&name);
    length >= shortest && !is_numbered && strsim::damerau_levenshtein(&typed, &name) <= 1 + usize::from(length >= 8)
}

/// The refusal of a name that is none of `names`.
pub(super) fn unknown(kind: Kind, typed: &str, names: &[&str]) -> Phrase {
    let typed = quoted(typed);
    let wanted = fold(&typed);
    let likeness = |name: &str| match fold(&quoted(name)) {
        name if name.contains(&wanted) || wanted.starts_with(&name) => 1.0,
        name => {
            let start: String = name.chars().take(wanted.chars().count()).collect();
            let alike = |other: &str| strsim::normalized_damerau_levenshtein(other, &wanted);
            alike(&name).max(alike(&start) - 0.1)
        }
    };
    let mut near: Vec<_> = names.iter().map(|name| (likeness(name), *name)).filter(|(how, _)| *how >= 0.5).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let problem = phrase!("sheet-name-unknown", kind = kind.key(), typed);
    match (&near[..], names) {
        (_, []) => problem,
        ([], _) => phrase!("sheet-name-choose", problem, names = listed(names)),
        _ => phrase!("sheet-name-near", problem, names = listed(near.iter().take(3).map(|(_, name)| name))),
    }
}

/// Checks a name that is to be stored.
pub(super) fn check(name: &str) -> Result<()> {
    if fold(name).is_empty() {
        return Err(phrase!("sheet-name-blank"));
    }
    check_text(name, LONGEST_NAME)
}

/// Checks a text that is to be stored: it is one trimmed line of at most so many characters.
pub(super) fn check_text(text: &str, most: usize) -> Result<()> {
    match text {
        _ if text.chars().nth(most).is_some() => Err(phrase!("sheet-too-long", text = quoted(text), most)),
        _ if text.contains(char::is_control) || text.trim() != text => {
            Err(phrase!("sheet-not-one-line", text = quoted(text)))
        }
        _ => Ok(()),
    }
}

/// Checks the names of one list: how many they are, each of them, and that no two are one.
pub(super) fn check_all(kind: Kind, names: &[&str], most: usize) -> Result<()> {
    if names.len() > most {
        return Err(phrase!("sheet-too-many", kind = kind.key(), most));
    }
    let mut seen = std::collections::HashSet::new();
    names.iter().try_for_each(|name| {
        check(name)?;
        if seen.insert(fold(name)) { Ok(()) } else { Err(phrase!("sheet-name-twice", name)) }
    })
}

/// The length of the start of `text` that folds to `name`, with the accents of its last letter.
pub(super) fn length_at_start(text: &str, name: &str) -> Option<usize> {
    let mut wanted = name.chars();
    for (at, character) in text.char_indices() {
        if wanted.as_str().is_empty() && !is_combining_mark(character) {
            return Some(at);
        }
        if !folded(character).all(|part| wanted.next() == Some(part)) {
            return None;
        }
    }
    wanted.as_str().is_empty().then_some(text.len())
}

pub(super) fn same(a: &str, b: &str) -> bool {
    if a == b || (is_plain(a) && is_plain(b)) {
        return a.trim().eq_ignore_ascii_case(b.trim());
    }
    // Most names differ in their first letter.
    let first = |name: &str| name.chars().flat_map(folded).find(|character| *character != ' ');
    first(a) == first(b) && fold(a) == fold(b)
}

/// Whether folding can change no more than its case.
fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Names for a message, as many as are worth reading.
pub(super) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Phrase {
    let mut names = names.into_iter().map(|name| Phrase::code(quoted(name.as_ref())));
    let mut shown: Vec<_> = names.by_ref().take(MOST_LISTED).collect();
    shown.extend(names.next().map(|_| Phrase::text("…")));
    Phrase::joined(shown, ", ")
}

/// What a player typed, on one line and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(LONGEST_QUOTE).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

pub(crate) fn folded(character: char) -> impl Iterator<Item = char> {
    let plain = match character {
        '’' | '‘' | 'ʼ' => '\'',
        '−' | '‐'..='―' => '-',
        'ς' => 'σ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    std::iter::once(plain).nfd().filter(|part| !is_combining_mark(*part)).flat_map(char::to_lowercase)
}
