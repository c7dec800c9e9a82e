//! What dialects declare about their notation, and whether a word is a piece of it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag};
use nom::character::complete::{digit1, multispace0, one_of};
use nom::combinator::not;
use nom::multi::many1_count;

use super::token::{self, Token, function_name, letter, recognize, strip_any_case};
use super::{Flag, Flags, brackets};

/// One dialect's words and comment marks.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// The letters between a count and its sides, in lower case. With no dialect named, `w` is one too.
    pub dice: &'static str,
    /// The letters between a count and a list to pick from.
    pub lists: &'static str,
    /// The modifiers that take a number or a test.
    pub modifiers: &'static [&'static str],
    /// Those that mean something alone, and are nobody's word.
    pub bare_modifiers: &'static [&'static str],
    pub functions: &'static [&'static str],
    pub marks: &'static [Mark],
    /// What may stand before a roll. One that ends in a letter needs a space after it.
    pub flags: &'static [(&'static str, Flag)],
    /// Whether a text starts with modifiers that the lists above do not cover.
    pub starts_modifiers: fn(&str) -> bool,
    /// Whether a text starts with a roll that is not spelled with dice, such as an alias.
    pub starts_named_roll: fn(&str) -> bool,
}

impl Words {
    /// `d`, and nothing else.
    pub const USUAL: Self = Self {
        dice: "d",
        lists: "",
        modifiers: &[],
        bare_modifiers: &[],
        functions: &[],
        marks: &[],
        flags: &[],
        starts_modifiers: |_| false,
        starts_named_roll: |_| false,
    };
}

/// What starts a comment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    pub opening: &'static str,
    /// What ends it, so that the roll can go on.
    pub closing: Option<&'static str>,
    /// It is a mark only at the start of a word.
    pub needs_space: bool,
    /// It is a mark even before an operand, as `//` is not where it may divide.
    pub is_certain: bool,
}

impl Mark {
    pub const HASH: Self = Self::new("#");
    /// With no dialect named, it is a mark only before prose.
    pub const BANG: Self = Self::new("!").after_a_space();
    pub const SLASHES: Self = Self::new("//");
    pub const BLOCK: Self = Self { closing: Some("*/"), ..Self::new("/*") };

    pub const fn new(opening: &'static str) -> Self {
        Self { opening, closing: None, needs_space: false, is_certain: true }
    }

    pub const fn to_end_of_line(self) -> Self {
        Self { closing: Some("\n"), ..self }
    }

    /// Whether it closes within its line.
    pub fn is_block(self) -> bool {
        self.closing.is_some_and(|closing| closing != "\n")
    }

    pub const fn after_a_space(self) -> Self {
        Self { needs_space: true, ..self }
    }
}

/// The words of all dialects together. Another dialect's modifier is then refused, and never taken for a comment.
#[derive(Default)]
pub(crate) struct Vocabulary {
    dice: String,
    lists: String,
    modifiers: Vec<&'static str>,
    bare_modifiers: Vec<&'static str>,
    functions: Vec<&'static str>,
    dialects: Vec<Words>,
    flags: Vec<(&'static str, Flag)>,
    /// With no dialect named, a comment that has no closing mark takes all later lines too.
    pub marks: Vec<Mark>,
}

impl Vocabulary {
    pub fn of(dialects: impl Iterator<Item = Words>) -> Self {
        let marks = vec![Mark { is_certain: false, ..Mark::BANG }];
        let mut all = Self { dice: "w".to_owned(), marks, ..Self::default() };
        for words in dialects {
            all.dice.extend(words.dice.chars().filter(|letter| !all.dice.contains(*letter)).collect::<Vec<_>>());
            all.lists.push_str(words.lists);
            all.modifiers.extend(words.modifiers);
            all.bare_modifiers.extend(words.bare_modifiers);
            all.functions.extend(words.functions);
            let anywhere = |mark: &Mark| Mark {
                closing: mark.closing.filter(|_| mark.is_block()),
                is_certain: mark.is_block(),
                ..*mark
            };
            all.marks.extend(words.marks.iter().filter(|mark| mark.opening != Mark::BANG.opening).map(anywhere));
            all.flags.extend(words.flags);
            all.dialects.push(words);
        }
        for words in [&mut all.modifiers, &mut all.bare_modifiers, &mut all.functions] {
            words.sort_unstable();
            words.dedup();
        }
        // A mark needs a space before it only if it does in every dialect.
        all.marks.sort_by_key(|mark| (mark.opening, mark.needs_space));
        all.marks.dedup_by_key(|mark| mark.opening);
        all
    }

    /// The dice that a text starts with.
    pub fn dice<'t>(&self, text: &'t str) -> Option<&'t str> {
        token::dice_with(&self.dice, text).ok().map(|(_, dice)| dice)
    }

    /// The flags that a text starts with, and the text after them. They hold in every dialect, so that no roll
    /// which asks to be private is taken for another.
    pub fn flags<'t>(&self, mut text: &'t str) -> (Flags, &'t str) {
        let mut flags = Flags::default();
        let after = |text: &'t str, (spelling, flag): &(&str, Flag)| {
            let rest = strip_any_case(text.trim_start(), spelling)?;
            let is_ended = !spelling.ends_with(char::is_alphabetic) || rest.starts_with([' ', '\t']);
            (is_ended && !rest.trim().is_empty()).then(|| (*flag, rest.trim_start()))
        };
        while text.trim_start().starts_with(char::is_alphabetic)
            && let Some((flag, rest)) = self.flags.iter().find_map(|flag| after(text, flag))
        {
            flags.set(flag);
            text = rest;
        }
        (flags, text)
    }

    /// Whether a text starts with some dialect's name for a roll. One that has no digit may be anybody's word.
    pub fn starts_named_roll(&self, text: &str) -> bool {
        let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        word.contains(|c: char| c.is_ascii_digit()) && self.dialects.iter().any(|words| (words.starts_named_roll)(text))
    }

    /// Whether a text starts with dice, or with a pick from a list.
    pub fn starts_draw(&self, text: &str) -> bool {
        self.dice(text).is_some() || token::picks_with(&self.lists, text).is_ok()
    }

    pub fn starts_call(&self, text: &str) -> bool {
        function_name(text).is_ok_and(|(_, name)| {
            self.functions.iter().any(|known| known.eq_ignore_ascii_case(name)) && text[name.len()..].starts_with('(')
        })
    }

    pub fn starts_operand(&self, text: &str) -> bool {
        text.starts_with(|c: char| c.is_ascii_digit() || c == '(') || self.starts_draw(text) || self.starts_call(text)
    }

    /// Whether the first word of `text` is a piece of notation.
    pub fn is_notation(&self, text: &str) -> bool {
        if text.starts_with(['(', ' ']) {
            let end = brackets::closing(text).unwrap_or(text.len());
            // What is in a label or a quote may be anything.
            let is_word_start = |at: &usize| *at == 0 || text[..*at].ends_with(char::is_whitespace);
            let starts = brackets::outside(&text[..end]).map(|(at, ..)| at).filter(is_word_start);
            let mut words = starts
                .filter_map(|at| text[at..end].split(char::is_whitespace).next())
                .map(|word| word.trim_start_matches('('));
            return words.all(|word| word.is_empty() || self.is_notation(word));
        }
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (Some('/'), Some('/')) => self.starts_operand(text[2..].trim_start()),
            (Some('/'), Some('*')) => text
                .split_once("*/")
                .is_some_and(|(_, after)| after.trim_start().starts_with(['+', '-', '*', '/', '<', '>'])),
            (Some('*'), Some(next)) if next.is_alphabetic() => self.starts_operand(&text[1..]),
            // Arrows, and Discord's mentions, emoji and times.
            (Some('-'), Some('>')) | (Some('<'), Some('@' | '#' | ':')) => false,
            (Some('<'), Some('a' | 't')) if chars.next() == Some(':') => false,
            (Some('.'), Some(next)) => next.is_ascii_digit(),
            (Some('0'..='9'), _) => {
                let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
                !after.starts_with(char::is_alphabetic)
                    || self.starts_draw(text)
                    || are_modifiers(after, &self.modifiers)
            }
            (Some(first), _) if "+-*/%^<>=!,;&µ|$[]{})".contains(first) => true,
            _ => {
                let word = text.split(|c: char| c.is_whitespace() || "+*/)".contains(c)).next().unwrap_or_default();
                self.starts_operand(text)
                    || are_modifiers(text, &self.modifiers)
                    || self.bare_modifiers.iter().any(|bare| bare.eq_ignore_ascii_case(word))
                    || self.dialects.iter().any(|words| (words.starts_modifiers)(text))
            }
        }
    }

    /// Whether a label or a comment holds nothing but notation, as `[0..9]` and `// 2` do.
    pub fn is_all_notation(&self, text: &str) -> bool {
        let is_part =
            |word: &str| self.is_notation(word.trim_start_matches(['?', ':', '.', '*', '/'])) && !word.starts_with('[');
        text.contains(|c: char| c.is_ascii_digit()) && text.split_whitespace().all(is_part)
    }

    /// The first dice that a comment adds or takes away, as in `fire + 1d6 cold`.
    pub fn added_dice<'t>(&self, comment: &'t str) -> Option<&'t str> {
        comment.match_indices(['+', '-']).find_map(|(at, _)| {
            let dice = |input| token::dice_with(&self.dice, input);
            recognize((one_of("+-"), multispace0, dice)).parse(&comment[at..]).ok().map(|(_, found)| found)
        })
    }
}

/// Whether a word is made of some of these modifiers, each with its number or test.
pub(crate) fn are_modifiers(text: &str, names: &[&str]) -> bool {
    let argument = |input| -> Token<'_, _> {
        alt((digit1, recognize((multispace0, is_a("<>="), multispace0, digit1)), tag("["))).parse(input)
    };
    let modifier = |input| {
        let mut found = names.iter().filter_map(|name| argument(strip_any_case(input, name)?).ok());
        found.next().ok_or(nom::Err::Error(()))
    };
    (many1_count(modifier), not(letter)).parse(text).is_ok()
}
