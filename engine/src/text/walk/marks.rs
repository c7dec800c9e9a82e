//! Tells the mark of a comment from the notation that looks like one.

use super::{Last, Walk};
use crate::text::{Mark, Role};

impl Walk<'_> {
    /// The mark of a comment that starts here.
    pub(super) fn mark_at(&self, at: usize) -> Option<Mark> {
        let rest = &self.text[at..];
        let is_spaced = at == 0 || self.text[..at].ends_with(char::is_whitespace);
        let mark = *self
            .scanner
            .marks
            .iter()
            .find(|mark| rest.starts_with(mark.opening) && (is_spaced || !mark.needs_space))?;
        // With no dialect named, `//` divides where an operand follows. A name or a signed number is one only if it touches both.
        let divides = || {
            let after = at + mark.opening.len();
            let is_named = || {
                self.text[after..].starts_with('$') || self.name_at(after).is_some_and(|name| name.role != Role::Suffix)
            };
            let starts_operand = |text: &str| self.scanner.vocabulary.starts_operand(text.trim_start());
            let is_signed = || self.text[after..].strip_prefix(['+', '-']).is_some_and(starts_operand);
            starts_operand(&self.text[after..]) || (!is_spaced && (is_named() || is_signed()))
        };
        // `3d6 ! + 2` explodes.
        let explodes = || {
            let after = &rest[1..];
            !after.starts_with(' ')
                || after.trim().is_empty()
                || self.scanner.vocabulary.is_notation(after.trim_start())
        };
        let is_notation = match mark.opening {
            "#" => self.is_repeat(at),
            _ if mark.is_certain => false,
            "!" => explodes(),
            _ => divides(),
        };
        (!is_notation).then_some(mark)
    }

    /// Whether the `#` here is that of `6#4d6k3`.
    pub(super) fn is_repeat(&self, at: usize) -> bool {
        if self.has_seen_dice || self.last != Last::Operand {
            return false;
        }
        let before = &self.text[self.start..at];
        let after = self.text[at + 1..].trim_start();
        let is_count = before.trim().bytes().all(|byte| byte.is_ascii_digit());
        if !before.ends_with(char::is_whitespace) {
            return is_count || self.scanner.vocabulary.is_notation(after) || self.name_at(at + 1).is_some();
        }
        let is_named = || {
            self.name_at(self.text.len() - after.len()).is_some_and(|name| matches!(name.role, Role::Roll | Role::Dice))
        };
        let has_dice = self.scanner.vocabulary.dice(after.trim_start_matches(['(', '{', ' '])).is_some();
        (is_count || before.trim_start().starts_with('$')) && (has_dice || is_named())
    }

    /// The length of the comment that starts here, if the roll may go on after it.
    pub(super) fn closed_length(&self, mark: Mark, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let closing = mark.closing.filter(|_| mark.is_block() || self.resumes_after(mark, rest))?;
        let inside = &rest[mark.opening.len()..];
        let end = inside.find(closing).map_or(inside.len(), |end| end + closing.trim().len());
        Some(mark.opening.len() + end)
    }

    /// Whether a comment that runs to the end of its line has more lines after it.
    pub(super) fn resumes_after(&self, mark: Mark, comment: &str) -> bool {
        mark.closing.is_some_and(|closing| comment.trim_end().contains(closing))
    }

    /// Whether words in bold or in spoiler bars start here, where `2**3**2` is arithmetic.
    pub(super) fn is_emphasis_at(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        let Some(bars) = ["**", "||"].into_iter().find(|bars| rest.starts_with(bars)) else { return false };
        let Some((inside, after)) = rest.trim_start_matches(['*', '|']).split_once(bars) else { return false };
        let stands_apart = self.text[..at].ends_with(char::is_whitespace)
            && (bars == "||" || !inside.starts_with(char::is_whitespace))
            && !after.starts_with(|c: char| c.is_alphanumeric() || c == '(');
        let is_prose = inside.starts_with(char::is_alphabetic) && !self.scanner.vocabulary.is_notation(inside);
        self.depth == 0 && self.last != Last::Nothing && (stands_apart || is_prose)
    }
}
