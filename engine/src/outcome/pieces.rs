//! An outcome laid out for reading: the notation as it was typed, with each pool's dice after it.

use super::{Die, Line, Note, NoteKind, Outcome, Set, Tally, Verdict};
use crate::number::Number;

use crate::span::Span;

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
        let pieces = |(line, notes)| {
            let mut pieces = Vec::with_capacity(12);
            self.lay_out(line, notes, |piece| pieces.push(piece));
            pieces
        };
        self.results.lines_with_notes().map(pieces).filter(|pieces| !pieces.is_empty())
    }

    /// Hands each piece of a line to `take`, in order, and tells whether there were any.
    pub(super) fn lay_out<'a>(&'a self, line: &'a Line, notes: &'a [Note], take: impl FnMut(Piece<'a>)) -> bool {
        let notation = self.roll.notation();
        let sets = &self.results.sets[..];
        let mut layout = Layout { notation, sets, take, has_begun: false, space_due: false };
        let test = line.verdict.map_or(Span::default(), |(_, span)| span);
        let within = |span: Span| notes.iter().filter(move |note| span.contains(note.span));

        // Dice outside the shown notation: those of a repeat's count, or of a block that gave a text.
        let apart = notes.iter().filter(|note| !line.span.contains(note.span) && !test.contains(note.span));
        for note in apart.filter(|note| matches!(note.kind, NoteKind::Dice(_))) {
            layout.separate();
            layout.weave(note.span, [note]);
        }
        if !line.span.is_empty() {
            layout.separate();
            layout.weave(line.span, within(line.span));
        }
        if let [first, others @ ..] = &line.totals[..] {
            layout.total(*first, true);
            others.iter().for_each(|total| layout.total(*total, false));
        }
        if let Some(judged) = line.judged {
            layout.total(judged, line.totals.is_empty());
        }
        if let Some((verdict, span)) = line.verdict {
            layout.space_due = true;
            layout.weave(span, within(span));
            layout.put(Piece::Glue(": "));
            layout.put(line.grounds.name.as_deref().map_or(Piece::Verdict(verdict), Piece::CustomCritical));
        }
        layout.has_begun
    }
}

struct Layout<'a, Take> {
    notation: &'a str,

    sets: &'a [Set],
    take: Take,
    has_begun: bool,
    space_due: bool,
}

impl<'a, Take: FnMut(Piece<'a>)> Layout<'a, Take> {
    fn put(&mut self, piece: Piece<'a>) {
        self.has_begun = true;
        (self.take)(piece);
    }

    fn total(&mut self, total: Number, is_first: bool) {
        match (is_first, self.has_begun) {
            (true, true) => self.put(Piece::Glue(" = ")),
            (true, false) => self.put(Piece::Glue("sum = ")),
            (false, _) => self.put(Piece::Glue(", ")),
        }
        self.put(Piece::Total(total));
    }

    fn separate(&mut self) {
        if self.has_begun {
            self.put(Piece::Glue(", "));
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
                    at = note.span.end;
                    self.space_due = true;
                    continue;
                }
                NoteKind::Dice(set) => Piece::Dice(&self.sets[*set].dice),
                NoteKind::Value(number) => Piece::Value(*number),
                NoteKind::Tallies(tallies) => Piece::Tallies(tallies),
            };
            self.notation(Span::new(at, note.span.end));
            self.put(Piece::Glue(" "));
            self.put(piece);
            at = note.span.end;
            self.space_due = false;
        }
        self.notation(Span::new(at, span.end));
    }

    /// Writes notation, with each run of spaces as one.
    fn notation(&mut self, span: Span) {
        for (index, word) in span.of(self.notation).split(char::is_whitespace).enumerate() {
            self.space_due |= index > 0;
            if word.is_empty() {
                continue;
            }
            if std::mem::take(&mut self.space_due) && self.has_begun {
                self.put(Piece::Glue(" "));
            }
            self.put(Piece::Notation(word));
        }
    }
}
