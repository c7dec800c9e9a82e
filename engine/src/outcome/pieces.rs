//! An outcome laid out for reading: the notation as it was typed, with each pool's dice after it.

use std::fmt;

use super::{Die, Line, Note, NoteKind, Outcome, Tally, Verdict};
use crate::number::Number;
use crate::span::Span;
use crate::tree::Critical;

/// The most rolls of one die that are written out.
const ROLLS_SHOWN: usize = 20;

/// A part of a line, tagged by its role so that each medium can style it. It displays as plain
/// text, and the pieces of a line are written with nothing between them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// Notation, as the player typed it.
    Notation(&'a str),
    /// Spaces and signs between the other pieces.
    Glue(&'static str),
    /// The dice of one pool.
    Dice(&'a [Die]),
    /// What a reference stands for.
    Value(Number),
    /// What the pool just before counted.
    Tallies(&'a [Tally]),
    /// The line's result.
    Total(Number),
    /// Whether the total passed its test.
    Verdict(Verdict),
    /// The name of a template's custom critical, in place of the verdict.
    CustomCritical(&'a str),
}

impl Outcome<'_> {
    /// The pieces of each line that has something to show. The [text](Self::text) is not among them.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Piece<'_>>> {
        self.results.lines.iter().map(|line| self.lay_out(line)).filter(|pieces| !pieces.is_empty())
    }

    fn lay_out<'a>(&'a self, line: &'a Line) -> Vec<Piece<'a>> {
        let mut layout = Layout { outcome: self, pieces: Vec::with_capacity(12), space_due: false };
        let mut notes: Vec<&Note> = line.notes.iter().collect();
        notes.sort_by_key(|note| note.span.end);
        let test = line.verdict.map_or(Span::default(), |(_, span)| span);
        let within = |span: Span| notes.iter().copied().filter(move |note| span.contains(note.span));

        // Dice outside the shown notation: those of a repeat's count, or of a block that gave a text.
        let apart = notes.iter().filter(|note| !line.span.contains(note.span) && !test.contains(note.span));
        for note in apart.filter(|note| matches!(note.kind, NoteKind::Dice(_))) {
            layout.separate();
            layout.weave(note.span, [*note]);
        }
        if !line.span.is_empty() {
            layout.separate();
            layout.weave(line.span, within(line.span));
        }
        for (index, total) in line.totals.iter().chain(&line.judged).enumerate() {
            let opening = if layout.pieces.is_empty() { "sum = " } else { " = " };
            layout.pieces.extend([Piece::Glue(if index == 0 { opening } else { ", " }), Piece::Total(*total)]);
        }
        if let Some((verdict, span)) = line.verdict {
            layout.space_due = true;
            layout.weave(span, within(span));
            let verdict = line.grounds.name.as_deref().map_or(Piece::Verdict(verdict), Piece::CustomCritical);
            layout.pieces.extend([Piece::Glue(": "), verdict]);
        }
        layout.pieces
    }
}

struct Layout<'a> {
    outcome: &'a Outcome<'a>,
    pieces: Vec<Piece<'a>>,
    space_due: bool,
}

impl<'a> Layout<'a> {
    fn separate(&mut self) {
        if !self.pieces.is_empty() {
            self.pieces.push(Piece::Glue(", "));
        }
        self.space_due = false;
    }

    /// Writes the notation under `span`, with the notes, which are in order of their ends, in it.
    fn weave(&mut self, span: Span, notes: impl IntoIterator<Item = &'a Note>) {
        let mut at = span.start;
        for note in notes {
            let piece = match &note.kind {
                // A block that ran for several dice has noted its signs several times.
                NoteKind::Sign if note.span.start < at => continue,
                NoteKind::Sign => {
                    self.notation(Span::new(at, note.span.start));
                    self.space_due = true;
                    self.notation(note.span);
                    (at, self.space_due) = (note.span.end, true);
                    continue;
                }
                NoteKind::Dice(set) => Piece::Dice(&self.outcome.results.sets[*set].dice),
                NoteKind::Value(number) => Piece::Value(*number),
                NoteKind::Tallies(tallies) => Piece::Tallies(tallies),
            };
            self.notation(Span::new(at, note.span.end));
            self.pieces.extend([Piece::Glue(" "), piece]);
            (at, self.space_due) = (note.span.end, false);
        }
        self.notation(Span::new(at, span.end));
    }

    /// Writes notation, with each run of spaces as one.
    fn notation(&mut self, span: Span) {
        for (index, word) in span.of(self.outcome.roll.notation()).split(char::is_whitespace).enumerate() {
            self.space_due |= index > 0;
            if !word.is_empty() {
                if std::mem::take(&mut self.space_due) && !self.pieces.is_empty() {
                    self.pieces.push(Piece::Glue(" "));
                }
                self.pieces.push(Piece::Notation(word));
            }
        }
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for line in self.lines() {
            f.write_str(std::mem::replace(&mut separator, "\n"))?;
            line.iter().try_for_each(|piece| piece.fmt(f))?;
        }
        self.text().map_or(Ok(()), |text| write!(f, "{separator}{text}"))
    }
}

impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Notation(text) | Self::Glue(text) | Self::CustomCritical(text) => f.write_str(text),
            Self::Dice(dice) => {
                f.write_str("[")?;
                for (index, die) in dice.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    die.rerolled().iter().try_for_each(|old| write!(f, "~{old}~ "))?;
                    if die.is_kept() { die.fmt(f) } else { write!(f, "~{die}~") }?;
                }
                f.write_str("]")
            }
            Self::Value(number) => write!(f, "({number})"),
            Self::Tallies(tallies) => {
                f.write_str("(")?;
                separated(f, tallies, ", ")?;
                f.write_str(")")
            }
            Self::Total(total) => total.fmt(f),
            Self::Verdict(verdict) => verdict.fmt(f),
        }
    }
}

/// A die's value and marks, such as `14 (6+6+2)`, `1→2`, `6!`, `8✓`, `20★` or `3 (blue)`. It leaves
/// out what a medium strikes through: whether the die is dropped, and its rerolled values.
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.as_fallen() != self.value() {
            write!(f, "{}→", self.as_fallen())?;
        }
        self.value().fmt(f)?;
        let marks = [
            (self.exploded(), "!"),
            (self.is_kept() && self.is_success(), "✓"),
            (self.is_kept() && self.is_failure(), "✗"),
            (self.critical() == Some(Critical::Success), "★"),
            (self.critical() == Some(Critical::Failure), "☠"),
        ];
        marks.iter().filter(|(marked, _)| *marked).try_for_each(|(_, mark)| f.write_str(mark))?;
        if let rolls @ [_, _, ..] = self.rolls() {
            let (shown, more) = rolls.split_at(rolls.len().min(ROLLS_SHOWN));
            f.write_str(" (")?;
            separated(f, shown, "+")?;
            if more.is_empty() { f.write_str(")") } else { write!(f, "+… {} more)", more.len()) }?;
        }
        self.paint().map_or(Ok(()), |paint| write!(f, " ({paint})"))
    }
}

fn separated(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display], separator: &str) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { separator })?;
        item.fmt(f)?;
    }
    Ok(())
}
