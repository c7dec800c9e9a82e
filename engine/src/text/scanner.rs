//! What the scanner is told, and what it finds.

use std::ops::Range;

use super::plain::PlainText;
use super::walk::Walk;
use super::{Advantage, Mark, QUOTES, Vocabulary, narrow, without_full_stop};
use crate::span::Span;

/// Finds where a roll ends and its comment starts: at a comment mark, or at the first word, outside
/// quotes and brackets, that is no piece of notation. The first word always belongs to the roll.
/// One that is given the games also finds where each further roll starts.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub(crate) vocabulary: &'static Vocabulary,
    pub(crate) marks: &'static [Mark],
    pub(crate) games: Option<&'a dyn Keywords>,
    /// Any word may be an argument, so only a mark starts the comment.
    pub(crate) needs_mark: bool,
}

/// The games, whose words and options are notation in a line that starts with one.
pub(crate) trait Keywords {
    /// The length of the game's word that `text` starts with, and that game's options.
    fn game_at(&self, text: &str) -> Option<(usize, &dyn Options)>;
}

/// One game's options.
pub(crate) trait Options {
    fn option_at(&self, text: &str) -> Option<Known>;

    /// Whether its modifier comes after another argument, as in `luck 3 1d8`.
    fn has_late_modifier(&self) -> bool;
}

/// A name or an option that a text starts with.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub length: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It stands for a whole roll. Where no operand is wanted, it is a word of the comment.
    Roll,
    /// The same, for a roll that starts as `1d8+3` does. A game can take that only as its modifier or after an option.
    Dice,
    /// The same, for a number.
    Number,
    /// It goes on from what is before it, as a macro for `+1d4` or an option does.
    Suffix,
    /// An option that takes a number.
    Prefix,
    /// It starts the text, and any word after it may be its argument.
    Command,
}

/// The parts of a plain text.
#[derive(Debug, Default)]
pub(crate) struct Scan {
    /// Where the notation ends.
    pub end: usize,
    /// What is not notation before that, in order.
    pub segments: Vec<Segment>,
    /// The words of the notation. Quotes and brackets hold a word together.
    pub words: Vec<Span>,
    pub comment: Option<Comment>,
    /// The words may stand first, within the notation, or in the comment. A game has its own.
    pub advantage: Vec<Advantage>,
    /// The notation of each game's roll.
    pub games: Vec<Span>,
    /// The words of those games, and their options.
    pub game_words: Vec<Span>,
    /// Each `;` or end of a line that parts two rolls which are read one by one. Of the comments, only
    /// that of the last roll is `comment`; the others are labels.
    pub breaks: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub kind: SegmentKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SegmentKind {
    /// `[fire]`, or a comment after which the roll goes on.
    Label,
    Quote,
    /// `$name`, `${name}` or `@name`.
    Name,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comment {
    /// Where it starts, with any mark.
    pub start: usize,
    pub words: Span,
    pub is_marked: bool,
}

impl Scanner<'_> {
    /// Scans a plain text that has no names left in it.
    pub(crate) fn scan(&self, text: &str) -> Scan {
        Walk::new(self, text, None).run()
    }

    /// Scans a plain text in which `names` tells what starts at each byte.
    pub(crate) fn scan_with(&self, text: &str, names: &dyn Fn(usize) -> Option<Known>) -> Scan {
        Walk::new(self, text, Some(names)).run()
    }

    /// The comment that starts at `from`, which is the rest of the text.
    pub(crate) fn comment_from(&self, text: &str, from: usize) -> Comment {
        let start = text.len() - text[from..].trim_start().len();
        let whole = text[start..].trim_end();
        let inside = self.marks.iter().find_map(|mark| {
            let inside = whole.strip_prefix(mark.opening)?;
            let inside = mark
                .closing
                .filter(|_| mark.is_block())
                .map_or(Some(inside), |closing| inside.strip_suffix(closing))?;
            Some(Span::new(start + mark.opening.len(), start + mark.opening.len() + inside.len()))
        });
        Comment { start, words: inside.unwrap_or(Span::new(start, start + whole.len())), is_marked: inside.is_some() }
    }

    /// A roll without the full stop that a phone puts after its notation. A comment may have one of its own.
    pub fn without_stop_after_notation<'t>(&self, text: &'t str) -> &'t str {
        let shorter = without_full_stop(text);
        if shorter.len() == text.len() {
            return text;
        }
        let plain = PlainText::new(shorter);
        let scan = self.scan(&plain.text);
        let ends_in_advantage = scan.advantage.last().is_some_and(|word| word.span.end == plain.text.len());
        if scan.comment.is_none_or(|comment| ends_in_advantage && !comment.is_marked) { shorter } else { text }
    }

    /// The words of a text before its comment. Quotes and brackets hold a word together.
    pub fn words(&self, text: &str) -> Vec<Range<usize>> {
        let plain = PlainText::new(text);
        self.scan(&plain.text).words.into_iter().map(|word| plain.offsets.original_span(word).range()).collect()
    }

    /// A text with its full-width signs made [`narrow`], except in the player's own words.
    pub fn narrow_notation(&self, text: &str) -> String {
        let plain = PlainText::new(text);
        let scan = self.scan(&plain.text);
        let quotes = scan.segments.iter().filter(|segment| segment.kind == SegmentKind::Quote).map(|quote| quote.span);
        let comment = scan.comment.map(|comment| Span::new(comment.start, plain.text.len()));
        let kept: Vec<_> = quotes.chain(comment).map(|span| plain.offsets.original_span(span).range()).collect();
        let is_kept = |at, typed| QUOTES.contains(&typed) || kept.iter().any(|range| range.contains(&at));
        text.char_indices().map(|(at, typed)| if is_kept(at, typed) { typed } else { narrow(typed) }).collect()
    }
}

impl Scan {
    /// Whether this byte is in the notation of a game's roll.
    pub fn is_in_a_game(&self, at: usize) -> bool {
        self.games.iter().any(|game| game.range().contains(&at))
    }

    /// Whether this byte is among the player's own words. The sign that opens a name is not.
    pub fn is_own_words(&self, at: usize) -> bool {
        let segment = self.segments.get(self.segments.partition_point(|segment| segment.span.end <= at));
        let covers = |segment: &Segment| segment.span.start + usize::from(segment.kind == SegmentKind::Name) <= at;
        segment.is_some_and(covers) || self.comment.is_some_and(|comment| comment.start <= at)
    }
}

/// The words of a comment before its `#`. That of Discord's link to a channel is no mark.
pub(crate) fn before_hash(words: &str) -> &str {
    let mark = words.match_indices('#').find(|(at, _)| !words[..*at].ends_with('<'));
    mark.map_or(words, |(at, _)| &words[..at])
}
