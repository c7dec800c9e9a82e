//! Where one roll of a message ends and the next starts.

use super::Walk;
use crate::text::{Mark, Options, Role, Scanner, Start, before_hash, without_spoilers};

impl<'a> Walk<'a> {
    /// The length of the game's word that starts here, with any `3#` before it, and that game's options.
    pub(super) fn game_at(&self, at: usize) -> Option<(usize, &'a dyn Options)> {
        let rest = &self.text[at..];
        let game = repeated(rest).map_or(rest, |(_, game)| game);
        let (length, options) = self.scanner.games?.game_at(game)?;
        Some((rest.len() - game.len() + length, options))
    }

    /// Where the words after the notation end and another roll starts: at a line's end or, before any mark
    /// but `!`, at a `;`.
    pub(super) fn next_break(&self) -> Option<usize> {
        self.scanner.games?;
        let start = self.after_spaces(self.at);
        let words = without_spoilers(self.rest());
        let is_marked = self.mark_at(start).is_some_and(|mark| mark.opening != Mark::BANG.opening);
        let mark = if is_marked { 0 } else { before_hash(&words).len() };
        let mut partings = words.match_indices([';', '\n']).filter(|(at, parting)| *at < mark || *parting == "\n");
        partings.find_map(|(at, _)| Some(self.at + at).filter(|at| self.starts_roll(at + 1)))
    }

    /// Whether the notation ends at this `;`, since a game's roll is before or after it, or a roll with a heading follows.
    pub(super) fn parts_a_game(&self) -> bool {
        let is_outermost = self.depth == 0 && self.at >= self.bracket_end;
        let is_apart = |next| self.options.is_some() || self.game_at(next).is_some() || self.after_heading(next) > next;
        self.rest().starts_with(';')
            && is_outermost
            && self.scanner.games.is_some()
            && is_apart(self.after_spaces(self.at + 1))
            && self.starts_roll(self.at + 1)
    }

    /// Where a roll starts, after any flags, and any `(label)` with a count before it.
    pub(super) fn after_heading(&self, at: usize) -> usize {
        let vocabulary = self.scanner.vocabulary;
        let (_, rest) = vocabulary.flags(&self.text[at..]);
        let after_label = || {
            let inside = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().strip_prefix('(')?;
            let is_words = inside.starts_with(char::is_alphabetic) && !vocabulary.starts_operand(inside);
            let after = inside[inside.find(['(', ')']).filter(|_| is_words)?..].strip_prefix(')')?.trim_start();
            let has_count = after.starts_with(|c: char| c.is_ascii_digit()) && vocabulary.starts_draw(after);
            (has_count || vocabulary.starts_named_roll(after)).then_some(after)
        };
        self.text.len() - after_label().unwrap_or(rest).len()
    }

    /// Whether a roll of its own starts here, or what refers to one. A sign would go on from the roll before.
    pub(super) fn starts_roll(&self, at: usize) -> bool {
        let rest = self.text[at..].trim_start_matches([' ', '\t', '\r']);
        if rest.starts_with('\n') {
            return false;
        }
        let at = self.after_heading(self.text.len() - rest.len());
        let rest = &self.text[at..];
        let has_dice = || Scanner { games: None, ..self.scanner }.start(rest) == Start::Dice;
        let is_reference = rest.strip_prefix('$').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_named = |at| self.name_at(at).is_some_and(|name| matches!(name.role, Role::Roll | Role::Dice));
        let operand =
            self.text.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit() || "(#*".contains(c)).len();
        !rest.starts_with(['+', '-'])
            && (is_reference
                || self.scanner.vocabulary.starts_named_roll(rest)
                || is_named(at)
                || is_named(operand)
                || self.game_at(at).is_some()
                || has_dice())
    }
}

/// The count of `3#dnd`, and what it repeats.
pub(crate) fn repeated(text: &str) -> Option<(&str, &str)> {
    let (count, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    Some((count, rest.trim_start().strip_prefix('#')?.trim_start())).filter(|_| !count.is_empty())
}
