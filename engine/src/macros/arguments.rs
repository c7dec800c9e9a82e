//! Macros that take arguments by name: `hit {bonus=0}` for `1d20+{bonus}`.

use crate::words::{Phrase, phrase};

/// An argument that touches a letter is a number, or `{n}w{t}` would match `sword`.
const NUMBER: &str = "[0-9]+";
/// One whose default is a number looks like notation, or it would swallow the comment.
const NOTATION: &str = r#"[+-]?(?:[dD]?[0-9]|[($])[^\s#;"]*"#;
const WORD: &str = r#""[^"]*"|[^\s#;"]+"#;

/// A piece of a replacement.
#[derive(Clone, Debug)]
pub(super) enum Piece {
    Text(String),
    /// What a group matched, counted from 1.
    Group(usize),
    /// The same, or its default, fitted to the notation around it.
    Argument(usize, String),
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Text(&'a str),
    Slot { name: &'a str, default: Option<&'a str>, written: &'a str },
}

pub(super) struct Shape<'a> {
    pattern: Vec<Token<'a>>,
    pub replacement: Vec<Piece>,
}

pub(super) fn are_in(pattern: &str) -> bool {
    tokens(pattern).iter().any(|token| matches!(token, Token::Slot { .. }))
}

impl<'a> Shape<'a> {
    pub fn new(pattern: &'a str, replacement: &str) -> Result<Self, Phrase> {
        let pattern = tokens(pattern);
        let slots = pattern.iter().filter_map(|token| match token {
            Token::Slot { name, default, .. } => Some((*name, default.unwrap_or_default())),
            Token::Text(_) => None,
        });
        let slots: Vec<_> = slots.collect();
        if !pattern.iter().any(|token| matches!(token, Token::Text(text) if !text.trim().is_empty())) {
            return Err(phrase!("macro-needs-a-name"));
        }
        let piece = |token| match token {
            Token::Text(text) => Piece::Text(text.to_owned()),
            Token::Slot { name, written, .. } => match slots.iter().position(|(known, _)| *known == name) {
                Some(index) => Piece::Argument(index + 1, slots[index].1.to_owned()),
                None => Piece::Text(written.to_owned()),
            },
        };
        let replacement: Vec<_> = tokens(replacement).into_iter().map(piece).collect();
        let is_used =
            |group| replacement.iter().any(|piece| matches!(piece, Piece::Argument(used, _) if *used == group));
        match slots.iter().zip(1..).find(|(_, group)| !is_used(*group)) {
            Some(((name, _), _)) => Err(phrase!("macro-argument-unused", name = format!("{{{name}}}"))),
            None => Ok(Self { pattern, replacement }),
        }
    }

    /// The word that the pattern starts with, if a space follows it.
    pub fn name(&self) -> Option<&'a str> {
        let Token::Text(text) = self.pattern.first()? else { return None };
        text.split_once(' ').map(|(name, _)| name)
    }

    pub fn regex(&self) -> String {
        let text = |index: Option<usize>| match index.and_then(|index| self.pattern.get(index)) {
            Some(Token::Text(text)) => *text,
            _ => "",
        };
        let mut regex = String::new();
        for (index, token) in self.pattern.iter().enumerate() {
            let before = text(index.checked_sub(1));
            let after = text(Some(index + 1));
            match *token {
                Token::Text(text) => {
                    let words: Vec<_> = text.split_whitespace().map(regex_syntax::escape).collect();
                    regex += if text.starts_with(' ') && !words.is_empty() { r"\s+" } else { "" };
                    regex += &words.join(r"\s+");
                }
                Token::Slot { default, .. } => {
                    let takes = match default {
                        _ if before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic) => NUMBER,
                        Some(default) if default.parse::<f64>().is_ok() => NOTATION,
                        _ => WORD,
                    };
                    let space = match before {
                        _ if !before.ends_with(' ') => "",
                        // The space may be left out in `hit+5`.
                        _ if before.trim_end().ends_with(char::is_alphabetic) => r"(?:\s+|\b)",
                        _ => r"\s+",
                    };
                    regex += &format!("(?:{space}({takes})){}", if default.is_some() { "?" } else { "" });
                }
            }
        }
        regex
    }

    /// The replacement, with `\1` for the first argument.
    pub fn numbered(&self) -> String {
        let written = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Group(group) | Piece::Argument(group, _) => format!("\\{group}"),
        };
        self.replacement.iter().map(written).collect()
    }
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut done = 0;
    for (start, _) in text.match_indices('{').filter(|(start, _)| !text[..*start].ends_with('$')) {
        let Some(length) = text[start + 1..].find(['{', '}']).filter(|end| text[start + 1 + end..].starts_with('}'))
        else {
            continue;
        };
        let written = &text[start..start + length + 2];
        let inside = &text[start + 1..start + 1 + length];
        let (name, default) = inside.split_once('=').map_or((inside, None), |(name, default)| (name, Some(default)));
        if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            tokens.extend((start > done).then(|| Token::Text(&text[done..start])));
            tokens.push(Token::Slot { name, default, written });
            done = start + written.len();
        }
    }
    tokens.extend((done < text.len()).then(|| Token::Text(&text[done..])));
    tokens
}

/// Writes an argument after `out`, so that it stays one operand: `1d20+{n}` with `-2` is `1d20-2`,
/// and `{n}d6` with `2+1` is `(2+1)d6`.
pub(super) fn write(out: &mut String, value: &str, next: Option<char>) {
    let value = value.strip_prefix('"').and_then(|value| value.strip_suffix('"')).unwrap_or(value);
    if !value.contains(|c: char| c.is_ascii_digit()) || out.matches('"').count() % 2 == 1 {
        return out.push_str(value);
    }
    let is_sum = value.trim_start_matches(['+', '-']).contains(['+', '-', '*', '/']);
    let binds = out.ends_with(['d', 'D', '*', '/', '-', '^']) || next.is_some_and(|next| "dD*/^".contains(next));
    if binds && (is_sum || value.starts_with('-')) {
        out.push_str(&format!("({})", value.trim_start_matches('+')));
    } else if out.ends_with('+') && value.starts_with('-') {
        out.pop();
        out.push_str(value);
    } else if binds || !out.ends_with(|c: char| c.is_alphanumeric() || " )]".contains(c)) {
        out.push_str(value.trim_start_matches('+'));
    } else {
        out.push_str(value);
    }
}
